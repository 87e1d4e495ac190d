"""`contract` as PyTorch sees it: an autograd function, and an operator for its compilers."""

import os
from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

import torch

from feinsum.errors import ArgumentError, ArgumentTypeError
from feinsum.runtime.arrays.torch import numpy_dtype, torch_dtype
from feinsum.runtime.contraction.dispatch import as_arrays, dispatch
from feinsum.runtime.contraction.entry import is_traced, is_watched
from feinsum.runtime.contraction.gradients import batched, explicit_terms, operand_gradients
from feinsum.runtime.contraction.options import Options, RawOptions
from feinsum.runtime.contraction.problem import common_dtype


def contract_watched(subscripts: str, operands: Sequence[Any], out: Any, raw: RawOptions) -> Any:
    tensors, options = _as_tensors(operands), Options(*raw)
    # Older releases of torch.compile cannot trace `_replace`.
    result = _einsum(Options(options.dtype, "C", *raw[2:]), subscripts, tensors)
    if out is not None:
        if (out.shape, out.dtype) != (result.shape, result.dtype):
            raise ArgumentError(
                f"for PyTorch to follow it, out must have the result's shape and dtype, "
                f"{tuple(result.shape)} and {result.dtype}"
            )
        return out.copy_(result)
    if options.wanted_order() == "F":
        backwards = list(reversed(range(result.ndim)))
        return result.permute(backwards).contiguous().permute(backwards)
    return result


def _as_tensors(operands: Sequence[Any]) -> list[Any]:
    device = next(one.device for one in operands if isinstance(one, torch.Tensor))
    return [_as_tensor(operand, device) for operand in operands]


def _as_tensor(operand: Any, device: Any) -> Any:
    if isinstance(operand, torch.Tensor):
        return operand
    if type(operand) in _SCALAR_DTYPES:
        return torch.full((), operand, dtype=_SCALAR_DTYPES[type(operand)], device=device)
    tensor = as_arrays([operand, torch.empty(0, device=device)])[0]
    if not isinstance(tensor, torch.Tensor):
        raise ArgumentTypeError(
            f"the arrays must be of one kind, not tensors and a {type(operand).__name__}"
        )
    return tensor


_SCALAR_DTYPES = {bool: torch.bool, int: torch.int64, float: torch.float64, complex: torch.cdouble}


def _einsum(options: Options, subscripts: str, tensors: list[Any]) -> Any:
    if is_traced(torch) or any(tensor.is_meta for tensor in tensors):
        return _operator(subscripts, tensors, *_as_schema(options))
    if is_watched(torch, tensors):
        return _Contract.apply(subscripts, options, *tensors)
    return dispatch(subscripts, tensors, None, options)


def _backward(
    options: Options, subscripts: str, tensors: Sequence[Any], wanted: Sequence[bool], seed: Any
) -> list[Any]:
    einsum = partial(_einsum, options._replace(dtype=None, casting="unsafe"))
    return operand_gradients(einsum, subscripts, tensors, wanted, seed)


class _Contract(torch.autograd.Function):  # type: ignore[misc]
    """Unlike an operator, this also serves forward mode and `torch.func`."""

    @staticmethod
    def forward(subscripts: str, options: Options, *tensors: Any) -> Any:
        return dispatch(subscripts, tensors, None, options)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        ctx.subscripts, ctx.options, *tensors = inputs
        ctx.set_materialize_grads(False)
        ctx.save_for_backward(*tensors)
        ctx.save_for_forward(*tensors)

    @staticmethod
    def backward(ctx: Any, seed: Any) -> tuple[Any, ...]:
        wanted = [wants and seed is not None for wants in ctx.needs_input_grad[2:]]
        return None, None, *_backward(ctx.options, ctx.subscripts, ctx.saved_tensors, wanted, seed)

    @staticmethod
    def jvp(ctx: Any, _subscripts: None, _options: Any, *tangents: Any) -> Any:
        tensors = ctx.saved_tensors
        terms = (
            _einsum(ctx.options, ctx.subscripts, [*tensors[:k], tangent, *tensors[k + 1 :]])
            for k, tangent in enumerate(tangents)
            if tangent is not None
        )
        return reduce(torch.add, terms)

    @staticmethod
    def vmap(info: Any, axes: Any, subscripts: str, options: Options, *tensors: Any) -> Any:
        return batched(partial(_einsum, options), subscripts, tensors, axes[2:]), 0


_SCHEMA = (
    "(str subscripts, Tensor[] operands, str? dtype, str casting, str? device, str? database, "
    "bool library, bool tf32, int? scratch_bytes) -> Tensor"
)


def _as_schema(options: Options) -> tuple[Any, ...]:
    dtype, _, casting, device, database, *allowances = options
    if dtype is not None and not isinstance(dtype, str):
        is_torch = isinstance(dtype, torch.dtype)
        dtype = str(dtype).removeprefix("torch.") if is_torch else str(options.wanted_dtype())
    device = None if device is None else str(device)
    return dtype, casting, device, None if database is None else os.fspath(database), *allowances


def _from_schema(dtype: str | None, *others: Any) -> Options:
    return Options(dtype, "C", *others)


def _run(subscripts: str, operands: list[Any], *schema: Any) -> Any:
    with torch.no_grad():
        return dispatch(subscripts, operands, None, _from_schema(*schema))


def _fake(subscripts: str, operands: list[Any], *schema: Any) -> Any:
    inputs, output = explicit_terms(subscripts, [operand.shape for operand in operands])
    extents = {
        index: extent
        for term, operand in zip(inputs, operands, strict=True)
        for index, extent in zip(term, operand.shape, strict=True)
    }
    dtypes = [numpy_dtype(operand.dtype) for operand in operands]
    dtype = torch_dtype(common_dtype(dtypes, None, _from_schema(*schema)))
    return operands[0].new_empty([extents[index] for index in output], dtype=dtype)


def _save(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
    ctx.subscripts, operands, *ctx.schema = inputs
    ctx.save_for_backward(*operands)


def _operator_backward(ctx: Any, seed: Any) -> tuple[Any, ...]:
    options, wanted = _from_schema(*ctx.schema), ctx.needs_input_grad[1]
    gradients = _backward(options, ctx.subscripts, ctx.saved_tensors, wanted, seed)
    return None, gradients, *[None] * len(ctx.schema)


_operator = torch.library.custom_op("feinsum::contract", _run, mutates_args=(), schema=_SCHEMA)
_operator.register_fake(_fake)
_operator.register_autograd(_operator_backward, setup_context=_save)
