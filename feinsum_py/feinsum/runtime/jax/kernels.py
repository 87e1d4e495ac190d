"""A kernel as a primitive, whose derivatives, transposes and batches are kernels too."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend.core import Primitive
from jax.interpreters import ad, batching, mlir

from feinsum.errors import ArgumentError, DeviceError
from feinsum.expr import Array, Sizes
from feinsum.expr.dtypes import is_inexact
from feinsum.runtime.jax.arrays import check_width, on_one_device
from feinsum.runtime.jax.callbacks import callback_platform
from feinsum.runtime.jax.calls import Primal, TracedCall, traced_call
from feinsum.runtime.jax.staging import stage_kernel
from feinsum.runtime.relatives import Derived, Relatives

_Named: TypeAlias = Mapping[str, Any]

_kernel = Primitive("feinsum_kernel")
_kernel.multiple_results = True


def follow(
    relatives: Relatives, arguments: _Named, sizes: Sizes, primal: Primal | None = None
) -> list[Any]:
    """Call a kernel so that JAX sees it, and return the results in order."""
    call, operands = traced_call(relatives, arguments, sizes, primal)
    return list(_kernel.bind(*operands, call=call))


def _run(*operands: Any, call: TracedCall) -> list[Any]:
    """Outside `jit` it is a direct call, which XLA does not compile, with our own errors."""
    results = call.relatives.run(call.arguments(on_one_device(operands)), call.sizes, None)
    return list(map(_as_jax, results))


def _as_jax(result: Any) -> Any:
    """A call with nothing but numbers gives arrays of the kind that is bound."""
    return (
        jnp.asarray(result)
        if isinstance(result, jax.Array | np.ndarray)
        else jnp.from_dlpack(result)
    )


def _lower(context: Any, *operands: Any, call: TracedCall) -> Any:
    if (platform := callback_platform(context)) is None:
        raise DeviceError(
            "a kernel runs on one CPU or CUDA device, and cannot be sharded or exported"
        )
    stage = mlir.lower_fun(partial(stage_kernel, call, platform), multiple_results=True)
    return stage(context, *operands)


def _jvp(primals: Sequence[Any], tangents: Sequence[Any], *, call: TracedCall) -> Any:
    relatives, results = call.relatives, _kernel.bind(*primals, call=call)
    seeds = _seeds([relatives.program.inputs[name] for name in call.names], tangents)
    outputs = tuple(one.name for one in relatives.program.results if is_inexact(one.dtype))
    found = {}
    if seeds and outputs and (derived := relatives.derivative(tuple(seeds), outputs, False)):
        primal = Primal(call, derived.derivative)
        found = _run_derivative(derived, call.arguments(primals), seeds, call.sizes, primal)
    return results, [
        found.get(result.name, ad.Zero(aval.to_tangent_aval()))
        for result, aval in zip(relatives.program.results, call.results, strict=True)
    ]


def _transpose(cotangents: Sequence[Any], *operands: Any, call: TracedCall) -> list[Any]:
    """JAX's cotangents are the conjugates of PyTorch's, which a reverse derivative works with."""
    known = call.arguments(operands)
    linear = {name: known.pop(name) for name in call.names if ad.is_undefined_primal(known[name])}
    seeds = _seeds(call.relatives.program.results, cotangents)
    seeds = {name: _conjugate(seed) for name, seed in seeds.items()}
    found = _by_primal(call, list(linear), known, seeds) if seeds else {}
    if found is None:
        found = _pull_back(call, list(linear), known, seeds)
    if found is None:
        raise ArgumentError(
            f"{call} cannot be transposed, as it is not linear in {', '.join(linear)}"
        )
    found = {name: _conjugate(one).astype(linear[name].aval.dtype) for name, one in found.items()}
    return list(map(found.get, call.names))


def _by_primal(
    call: TracedCall, linear: Sequence[str], known: _Named, seeds: _Named
) -> dict[str, Any] | None:
    """Transpose a tangent's call by `vjp` of the primal, which is the program that users tune."""
    if call.primal is None:
        return None
    primal, forward = call.primal
    wrt = [name for name, tangent in forward.seeds.items() if tangent in linear]
    if len(wrt) < len(linear):
        return None
    pairs = zip(forward.results, forward.program.results, strict=True)
    seeds = {name: seeds[tangent.name] for name, tangent in pairs if tangent.name in seeds}
    found = _pull_back(primal, wrt, known, seeds)
    return found and {forward.seeds[name]: one for name, one in found.items()}


def _pull_back(
    call: TracedCall, wrt: Sequence[str], known: _Named, seeds: _Named
) -> dict[str, Any] | None:
    """Return the cotangents that are not zero, or None if they need an unknown operand."""
    derived = call.relatives.derivative(tuple(wrt), tuple(seeds), True)
    if derived is None:
        return {}
    if _inputs_of(derived).intersection([*call.names, *call.numbers]) - known.keys():
        return None
    return _run_derivative(derived, known, seeds, call.sizes)


def _seeds(arrays: Sequence[Array], values: Sequence[Any]) -> dict[str, Any]:
    """Name the tangents or cotangents that are not zero."""
    return {
        array.name: value
        for array, value in zip(arrays, values, strict=True)
        if type(value) is not ad.Zero and is_inexact(array.dtype)
    }


def _conjugate(value: Any) -> Any:
    return jnp.conj(value) if jnp.iscomplexobj(value) else value


def _inputs_of(derived: Derived) -> set[str]:
    """Name the inputs that a derivative reads, which its own totals are not."""
    return derived.relatives.needed.intersection(derived.relatives.program.declared)


def _run_derivative(
    derived: Derived, known: _Named, seeds: _Named, sizes: Sizes, primal: Primal | None = None
) -> dict[str, Any]:
    """Return the derivatives that are not zero. Both they and `seeds` go by their arrays' names."""
    relatives, derivative = derived
    wanted = _inputs_of(derived)
    arguments = {name: one for name, one in known.items() if name in wanted}
    arguments |= {seed: seeds[name] for name, seed in derivative.seeds.items()}
    return dict(zip(derivative.results, follow(relatives, arguments, sizes, primal), strict=True))


def _batch(operands: Sequence[Any], axes: Sequence[int | None], *, call: TracedCall) -> Any:
    own, arguments = call.relatives, call.arguments(operands)
    moved = {name: axis for name, axis in zip(call.names, axes, strict=True) if axis is not None}
    for name, axis in moved.items():
        arguments[name] = jnp.moveaxis(arguments[name], axis, 0)
        if scalar := own.scalars.get(name):
            check_width(name, scalar.dtype)
            arguments[name] = arguments[name].astype(scalar.dtype)
    length = len(arguments[next(iter(moved))])
    relatives, varying = own.batch(tuple(moved), length)
    for name in sorted(varying - moved.keys()):  # one first value serves each total of the batch
        bound = own.kernel._binding.arrays.get(name)
        if (start := bound.read() if bound else arguments.get(name)) is not None:
            arguments[name] = jnp.broadcast_to(start, (length, *jnp.shape(start)))
    results = follow(relatives, arguments, call.sizes)
    return results, [0 if result.name in varying else None for result in own.program.results]


_kernel.def_impl(_run)
_kernel.def_abstract_eval(lambda *operands, call: call.results)
mlir.register_lowering(_kernel, _lower)
ad.primitive_jvps[_kernel] = _jvp
ad.primitive_transposes[_kernel] = _transpose
batching.primitive_batchers[_kernel] = _batch
