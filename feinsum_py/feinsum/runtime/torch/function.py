"""A kernel as an autograd function, whose derivatives and batches are kernels too.

Tracers record the operator `feinsum::kernel` in its place, and that hands back to the function
whatever is to be differentiated or batched.
"""

import inspect
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch._C import _functorch
from torch.autograd import forward_ad

from feinsum.errors import ArgumentError
from feinsum.expr.dtypes import is_inexact
from feinsum.runtime.adapters import refuse_gradients
from feinsum.runtime.contraction.watching import is_watched, needs_operator
from feinsum.runtime.relatives import Derived, Relatives
from feinsum.runtime.torch.calls import TensorCall, as_array, split_call
from feinsum.runtime.torch.keys import local_key, portable_key
from feinsum.runtime.torch.tensors import as_tensor, kernel_operator


def follow(
    relatives: Relatives, arguments: Mapping[str, Any], sizes: Mapping[str, Any], device: Any = None
) -> Sequence[Any]:
    """Call a kernel so that PyTorch sees it."""
    call, tensors = split_call(relatives, arguments, sizes, device)
    if needs_operator(torch, tensors):
        return _call_operator(call, tensors)
    # Where torch.compile gives up on a function, it still tries those that it calls.
    run = _run_uncompiled if "torch._dynamo" in sys.modules else _run_eagerly
    return run(call, tensors)


def _run_eagerly(call: TensorCall, tensors: Sequence[Any]) -> Sequence[Any]:
    return apply(KernelFunction, call, tensors) if is_watched(torch, tensors) else call.run(tensors)


_run_uncompiled = torch._disable_dynamo(_run_eagerly)


def apply(function: Any, call: TensorCall, tensors: Sequence[Any]) -> list[Any]:
    if "Functionalize" in (level.key().name for level in _functorch.get_interpreter_stack() or ()):
        raise ArgumentError("torch.func.functionalize cannot follow a kernel: use `contract`")
    refuse_gradients(call.relatives.bound)
    return list(function.apply(_Opaque(call), *tensors))


class _Opaque:
    """This keeps `torch.func` from looking for tensors within a call."""

    def __init__(self, call: TensorCall) -> None:
        self.call = call


class KernelFunction(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(opaque: _Opaque, *tensors: Any) -> Any:
        return opaque.call.run(tensors)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        call, tensors = inputs[0].call, inputs[1:]
        ctx.call, ctx.are_complex = call, [tensor.is_complex() for tensor in tensors]
        ctx.set_materialize_grads(False)
        ctx.save_for_backward(*_needed_by_backward(call, tensors, output))
        ctx.save_for_forward(*tensors)

    @staticmethod
    def backward(ctx: Any, *seeds: Any) -> tuple[Any, ...]:
        call: TensorCall = ctx.call
        wrt, outputs = _differentiable(call, ctx.needs_input_grad[1:]), _outputs(call, seeds)
        found = {}
        if derived := wrt and outputs and call.relatives.backward(wrt, outputs):
            saved, count = ctx.saved_tensors, len(call.names)
            results, originals = call.by_result(saved[count:]), derived.derivative.originals
            known = call.arguments(saved[:count])
            known |= {array.name: results[name] for name, array in originals.items()}
            found = _run_derivative(call, derived, known, call.by_result(seeds))
        # A real tensor may have stood for a complex scalar.
        gradients = zip(map(found.get, call.names), ctx.are_complex, strict=True)
        return None, *(
            x.real if x is not None and x.is_complex() > was else x for x, was in gradients
        )

    @staticmethod
    def jvp(ctx: Any, _: None, *tangents: Any) -> tuple[Any, ...]:
        call: TensorCall = ctx.call
        wrt = _differentiable(call, [tangent is not None for tangent in tangents])
        derived = wrt and call.relatives.derivative(wrt, None, False)
        given = dict(zip(call.names, tangents, strict=True))
        # PyTorch turns forward mode off here, which would hide this step from outer levels.
        with forward_ad._set_fwd_grad_enabled(True):
            primals = [forward_ad.unpack_dual(one, level=0).primal for one in ctx.saved_tensors]
            found = (
                _run_derivative(call, derived, call.arguments(primals), given) if derived else {}
            )
        for result in call.relatives.program.results:
            if is_inexact(result.dtype) and result.name not in found:
                found[result.name] = call.new(torch.zeros, result)
        return tuple(found.get(result.name) for result in call.relatives.program.results)

    @staticmethod
    def vmap(info: Any, axes: Any, opaque: _Opaque, *tensors: Any) -> Any:
        results, are_batched = run_batch(opaque.call, tensors, axes[1:], info.batch_size)
        return tuple(results), tuple(0 if is_batched else None for is_batched in are_batched)


class TracedKernelFunction(KernelFunction):
    """This differentiates the operator. The value comes from the operator, which tracers record."""

    @staticmethod
    def forward(opaque: _Opaque, *tensors: Any) -> Any:
        with torch._C._AutoDispatchBelowAutograd():
            return tuple(_call_operator(opaque.call, tensors))


for _function in KernelFunction, TracedKernelFunction:  # `apply` would work it out in each call
    vars(_function.forward)["__signature__"] = inspect.signature(_function.forward)


def _needed_by_backward(call: TensorCall, tensors: Sequence[Any], results: Any) -> list[Any]:
    """List the tensors and the results, with None for those that no backward pass will read."""
    wrt = _differentiable(call, [tensor.requires_grad for tensor in tensors])
    outputs = _outputs(call, results)
    if not (derived := wrt and outputs and call.relatives.derivative(wrt, outputs, True)):
        return [None] * (len(tensors) + len(results))
    inputs, read = derived.relatives.needed, derived.derivative.read_originals
    return [
        *(one if name in inputs else None for name, one in zip(call.names, tensors, strict=True)),
        *(one if name in read else None for name, one in call.by_result(results).items()),
    ]


def _differentiable(call: TensorCall, are_wanted: Sequence[bool]) -> tuple[str, ...]:
    inputs = call.relatives.program.inputs
    pairs = zip(call.names, are_wanted, strict=True)
    return tuple(name for name, is_wanted in pairs if is_wanted and is_inexact(inputs[name].dtype))


def _outputs(call: TensorCall, seeds: Sequence[Any]) -> tuple[str, ...]:
    pairs = zip(call.relatives.program.results, seeds, strict=True)
    return tuple(one.name for one, seed in pairs if seed is not None and is_inexact(one.dtype))


def _run_derivative(
    call: TensorCall, derived: Derived, known: Mapping[str, Any], seeds: Mapping[str, Any]
) -> dict[str, Any]:
    """Return the derivatives that are not zero. Both they and `seeds` go by their arrays' names."""
    relatives, derivative = derived
    wanted = relatives.needed.intersection(relatives.program.declared)
    arguments = {name: one for name, one in known.items() if name in wanted}
    arguments |= {seed: seeds[name] for name, seed in derivative.seeds.items()}
    results = follow(relatives, arguments, call.sizes, call.device)
    return dict(zip(derivative.results, results, strict=True))


def run_batch(
    call: TensorCall, tensors: Sequence[Any], axes: Sequence[int | None], length: Any
) -> tuple[Sequence[Any], list[bool]]:
    """Return the results, and whether each has the batch as its first axis."""
    own, arguments = call.relatives, call.arguments(tensors)
    moved = {name: axis for name, axis in zip(call.names, axes, strict=True) if axis is not None}
    relatives, varying = own.batch(tuple(moved), length if isinstance(length, int) else None)
    for name, axis in moved.items():
        arguments[name] = arguments[name].movedim(axis, 0)
        if name in own.scalars:
            arguments[name] = as_array(arguments[name], own.scalars[name], call.device)
    for name in varying - moved.keys():  # one first value serves each total of the batch
        if (start := arguments.get(name, own.bound.get(name))) is not None:
            arguments[name] = as_tensor(start, call.device).expand(length, *start.shape)
    results = follow(relatives, arguments, call.sizes, call.device)
    return results, [result.name in varying for result in own.program.results]


def _call_operator(call: TensorCall, tensors: Sequence[Any]) -> list[Any]:
    relatives, arguments = call.relatives, call.arguments(tensors)
    if torch.jit.is_tracing() or getattr(torch.compiler, "is_exporting", bool)():
        arguments |= {
            name: one for name, one in relatives.bound.items() if name in relatives.needed
        }
        key = portable_key(relatives.unbound.kernel)
    else:
        key = local_key(relatives.kernel)
    places = {name: "cpu" if name in relatives.scalars else call.device for name in arguments}
    operands = {name: as_tensor(value, places[name]) for name, value in arguments.items()}
    sizes = {name: call.sizes[name] for name in relatives.signature.untold}
    return kernel_operator(key, operands, sizes, call.device)
