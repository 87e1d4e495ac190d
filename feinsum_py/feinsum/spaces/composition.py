"""Joining the code of several einsums into that of one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from feinsum.codegen.dtypes import working_dtype
from feinsum.expr import BatchedEinsum, Dtype, Extent, Indices
from feinsum.expr.program import Computation
from feinsum.plan import Tensor
from feinsum.recipe import Argument, Code, Count, Gemm, Launch, Recipe, Scratch


class Composition:
    """The code of `expr`, written part by part in the order in which it runs."""

    def __init__(self, expr: Computation) -> None:
        self._expr = expr
        self._steps: list[Launch | Gemm] = []
        self._scratch: list[Scratch] = []
        self._sources: dict[str, str] = {}
        self._intermediates: dict[Tensor, Argument] = {}
        self._tf32 = False

    def scratch(self, indices: Indices, dtype: Dtype) -> Argument:
        assert isinstance(self._expr, BatchedEinsum)
        return self.scratch_of(tuple(self._expr.extents[index] for index in indices), dtype)

    def scratch_of(self, shape: tuple[Extent, ...], dtype: Dtype) -> Argument:
        """A new array. Its memory is shared with others that do not live at the same time."""
        self._scratch.append(Scratch(shape, dtype.itemsize))
        return Argument("scratch", len(self._scratch) - 1)

    def array(self, tensor: Tensor, indices: Indices) -> Argument:
        """Where a tensor of a plan is. An intermediate gets its scratch when first named."""
        if tensor.role != "intermediate":
            return Argument(tensor.role, tensor.position)
        if tensor not in self._intermediates:
            self._intermediates[tensor] = self.scratch(indices, tensor.dtype)
        return self._intermediates[tensor]

    def add(
        self,
        code: Code,
        inputs: Sequence[Argument],
        outputs: Sequence[Argument],
        sizes: Mapping[str, str] | None = None,
        scalars: Sequence[Argument] = (),
    ) -> None:
        """Run `code` on these arrays.

        `sizes` has our name for each of its size parameters, in its order, if they are not ours.
        """
        ours, recipe = self._expr.size_parameters, code.recipe
        sizes = dict(zip(ours, ours, strict=True)) if sizes is None else sizes
        first = len(self._scratch)
        self._scratch += [replace(one, shape=_rename(one.shape, sizes)) for one in recipe.scratch]
        actual = {
            "input": inputs,
            "output": outputs,
            "scalar": scalars,
            "scratch": [Argument("scratch", n) for n in range(first, len(self._scratch))],
            "size": [Argument("size", ours.index(name)) for name in sizes.values()],
        }
        for step in recipe.steps:
            arguments = tuple(actual[one.kind][one.position] for one in step.arguments)
            self._steps.append(replace(_rename_step(step, sizes), arguments=arguments))
        self._sources |= code.sources
        self._tf32 |= recipe.tf32

    def finish(self) -> Code:
        recipe = Recipe(tuple(self._steps), tuple(self._scratch), self._tf32)
        return taking_scalars(Code(recipe, self._sources), self._expr)


def taking_scalars(code: Code, expr: Computation) -> Code:
    scalars = tuple(working_dtype(one.dtype).name for one in expr.scalars)
    return Code(replace(code.recipe, scalars=scalars), code.sources)


def _rename(count: Count, sizes: Mapping[str, str]) -> Count:
    return tuple(sizes[extent] if isinstance(extent, str) else extent for extent in count)


def _rename_step(step: Launch | Gemm, sizes: Mapping[str, str]) -> Launch | Gemm:
    if isinstance(step, Launch):
        return replace(step, grid=replace(step.grid, work=_rename(step.grid.work, sizes)))
    return replace(
        step,
        shape=tuple(_rename(count, sizes) for count in step.shape),
        strides=tuple(tuple(_rename(count, sizes) for count in one) for one in step.strides),
    )
