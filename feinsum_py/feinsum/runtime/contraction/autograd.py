"""`contract` as PyTorch sees it: an autograd function, and an operator for its compilers.

What the function cannot follow goes to the operator. What that cannot follow either, PyTorch's
dispatcher hands to the decomposition, whether the call is a user's or comes from a traced graph.
"""

import os
import sys
from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

import torch
from torch._C import _functorch

from feinsum.errors import ArgumentTypeError
from feinsum.expr import array, einsum
from feinsum.plan import count_work
from feinsum.runtime.arrays.torch import numpy_dtype, torch_dtype
from feinsum.runtime.contraction.autocast import autocast
from feinsum.runtime.contraction.decomposition import decomposed
from feinsum.runtime.contraction.dispatch import as_arrays, dispatch
from feinsum.runtime.contraction.gradients import batched, operand_gradients
from feinsum.runtime.contraction.options import Options, RawOptions
from feinsum.runtime.contraction.problem import common_dtype, explicit_terms
from feinsum.runtime.contraction.watching import is_watched, needs_operator
from feinsum.runtime.torch.flops import register_flops, tell_running_counters
from feinsum.runtime.torch.tensors import as_tensor, copy_into


def contract_watched(subscripts: str, operands: Sequence[Any], out: Any, raw: RawOptions) -> Any:
    tensors, options = _as_tensors(operands), Options(*raw)
    if out is None and options.dtype is None:
        tensors = autocast(subscripts, tensors)
    # Older releases of torch.compile cannot trace `_replace`.
    result = _einsum(Options(options.dtype, "C", *raw[2:]), subscripts, tensors)
    if out is not None:
        return copy_into(out, result)
    if options.wanted_order() == "F":
        backwards = list(reversed(range(result.ndim)))
        return result.permute(backwards).contiguous().permute(backwards)
    return result


def _as_tensors(operands: Sequence[Any]) -> list[Any]:
    device = next(one.device for one in operands if isinstance(one, torch.Tensor))
    return [_as_tensor(operand, device) for operand in operands]


def _as_tensor(operand: Any, device: Any) -> Any:
    if isinstance(operand, torch.Tensor) or type(operand) in (bool, int, float, complex):
        return as_tensor(operand, device)
    tensor = as_arrays([operand, torch.empty(0, device=device)])[0]
    if not isinstance(tensor, torch.Tensor):
        raise ArgumentTypeError(
            f"the arrays must be of one kind, not tensors and a {type(operand).__name__}"
        )
    return tensor


def _einsum(options: Options, subscripts: str, tensors: list[Any]) -> Any:
    if needs_operator(torch, tensors) or not _function_can_follow():
        if not torch.compiler.is_dynamo_compiling():
            tell_running_counters(torch.ops.feinsum.contract)
        return torch.ops.feinsum.contract.default(subscripts, tensors, *_as_schema(options))
    # Where torch.compile gives up on a function, it still tries those that it calls.
    run = _run_uncompiled if "torch._dynamo" in sys.modules else _run_eagerly
    return run(options, subscripts, tensors)


def _run_eagerly(options: Options, subscripts: str, tensors: list[Any]) -> Any:
    if is_watched(torch, tensors):
        return _Contract.apply(subscripts, options, *tensors)
    return dispatch(subscripts, tensors, None, options)


_run_uncompiled = torch._disable_dynamo(_run_eagerly)


def _function_can_follow() -> bool:
    """PyTorch hides a function's tangent from a second forward level, which then gets zero."""
    transforms = [level.key().name for level in _functorch.get_interpreter_stack() or ()]
    return transforms.count("Jvp") <= 1 and set(transforms) <= {"Grad", "Jvp", "Vmap"}


def _backward(
    options: Options, subscripts: str, tensors: Sequence[Any], wanted: Sequence[bool], seed: Any
) -> list[Any]:
    run = partial(_einsum, options._replace(dtype=None, casting="unsafe"))
    return operand_gradients(run, subscripts, tensors, wanted, seed)


class _Contract(torch.autograd.Function):  # type: ignore[misc]
    """This einsum's derivatives and batches are einsums that run on our kernels too."""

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


class _TracedContract(_Contract):
    """This differentiates the operator. The value comes from the operator, which tracers record."""

    @staticmethod
    def forward(subscripts: str, options: Options, *tensors: Any) -> Any:
        with torch._C._AutoDispatchBelowAutograd():
            return torch.ops.feinsum.contract.default(subscripts, tensors, *_as_schema(options))


_SCHEMA = (
    "(str subscripts, Tensor[] operands, str? dtype, str casting, str? device, str? database, "
    "bool library, bool tf32, int? scratch_bytes, str? build=None) -> Tensor"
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


def _differentiate(subscripts: str, operands: list[Any], *schema: Any) -> Any:
    return _TracedContract.apply(subscripts, _from_schema(*schema), *operands)


def _decompose(subscripts: str, operands: list[Any], *schema: Any) -> Any:
    return decomposed(subscripts, operands, _result_dtype(operands, _from_schema(*schema)))


def _result_dtype(operands: Sequence[Any], options: Options) -> Any:
    return torch_dtype(common_dtype([numpy_dtype(one.dtype) for one in operands], None, options))


def _fake(subscripts: str, operands: list[Any], *schema: Any) -> Any:
    inputs, output = explicit_terms(subscripts, [operand.shape for operand in operands])
    extents = {
        index: extent
        for term, operand in zip(inputs, operands, strict=True)
        for index, extent in zip(term, operand.shape, strict=True)
    }
    dtype = _result_dtype(operands, _from_schema(*schema))
    return operands[0].new_empty([extents[index] for index in output], dtype=dtype)


def _flops(subscripts: str, operands: list[Any], *schema: Any) -> int:
    """A symbolic length counts as its example's, and is not fixed to that."""
    shapes = (
        [n if isinstance(n, int) else n.node.hint or 1 for n in one.shape] for one in operands
    )
    arrays = (array(f"x{k}", shape) for k, shape in enumerate(shapes))
    return count_work(einsum(subscripts, *arrays), {}).flops


_library = torch.library.Library("feinsum", "FRAGMENT")
_library.define(f"contract{_SCHEMA}", tags=(torch.Tag.pt2_compliant_tag,))
torch.library.register_fake("feinsum::contract", _fake, lib=_library)
register_flops(torch.ops.feinsum.contract, _flops)
_KERNELS = {
    "CompositeExplicitAutograd": _run,
    "Autograd": _differentiate,
    "FuncTorchDynamicLayerFrontMode": _decompose,  # under any transformation of `torch.func`
    "Batched": _decompose,  # under the older vmap, which `torch.autograd` uses
}
for _key, _kernel in _KERNELS.items():
    _library.impl("contract", torch._disable_dynamo(_kernel), _key)
