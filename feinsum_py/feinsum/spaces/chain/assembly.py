"""Joining the steps' code, with conversions where a step computes in a wider dtype."""

from collections.abc import Mapping

from feinsum.device import Device
from feinsum.expr import Array, BatchedEinsum, Dtype, Indices, Sizes
from feinsum.plan import Tensor
from feinsum.recipe import Argument, Code
from feinsum.spaces.chain.steps import Step
from feinsum.spaces.composition import Composition
from feinsum.spaces.transpose import Permutation, default_tile, transpose_code


class Assembly:
    def __init__(self, expr: BatchedEinsum, sizes: Sizes, device: Device) -> None:
        self._expr = expr
        self._sizes = sizes
        self._device = device
        self._whole = Composition(expr)
        self._widened: dict[Array, Argument] = {}

    def add(self, step: Step, code: Code) -> None:
        """`code` is that of the step's canonical form."""
        form, indices = step.form, step.stage.output
        arrays: Mapping[str, Argument] = {
            array.name: self._operand(array, *source) for array, source in step.operands.items()
        }
        results = [product.result for product in step.stage.products]
        dtypes = step.expr.output_dtypes
        written = [
            self._whole.array(result, indices)
            if dtype == result.dtype
            else self._whole.scratch(indices, dtype)
            for result, dtype in zip(results, dtypes, strict=True)
        ]
        inputs = [arrays[form.arrays[name]] for name in form.expr.arrays]
        self._whole.add(code, inputs, [written[row] for row in form.rows], form.size_parameters)
        for result, dtype, wide in zip(results, dtypes, written, strict=True):
            if dtype != result.dtype:
                narrow = self._whole.array(result, indices)
                self._whole.add(self._conversion(indices, dtype, result.dtype), [wide], [narrow])

    def finish(self) -> Code:
        return self._whole.finish()

    def _operand(self, array: Array, tensor: Tensor, indices: Indices) -> Argument:
        stored = self._whole.array(tensor, indices)
        if array.dtype == tensor.dtype:
            return stored
        if array not in self._widened:
            wide = self._widened[array] = self._whole.scratch(indices, array.dtype)
            self._whole.add(self._conversion(indices, tensor.dtype, array.dtype), [stored], [wide])
        return self._widened[array]

    def _conversion(self, indices: Indices, source: Dtype, target: Dtype) -> Code:
        # An index may be repeated, so the axes get names of their own.
        axes = {str(axis): self._expr.extents[index] for axis, index in enumerate(indices)}
        copy = Permutation.of(tuple(axes), tuple(axes), axes, source, target)
        names, tile = self._expr.size_parameters, default_tile(self._device)
        return transpose_code(copy, self._sizes, names, self._device, tile)
