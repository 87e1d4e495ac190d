"""A kernel as a primitive, whose derivatives, transposes and batches are kernels too."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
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


def follow(relatives: Relatives, arguments: _Named, sizes: Sizes) -> list[Any]:
    """Call a kernel so that JAX sees it, and return the results in order."""
    call, operands = traced_call(relatives, arguments, sizes)
    return list(_kernel.bind(*operands, call=call))


def _run(*operands: Any, call: TracedCall) -> list[Any]:
    """Outside `jit` it is a direct call, which XLA does not compile, with our own errors."""
    results = call.relatives.run(call.arguments(on_one_device(operands)), call.sizes, None)
    return list(map(_as_jax, results))


def _as_jax(result: Any) -> Any:
    """A call with nothing but numbers gives arrays of the kind that is bound."""
    is_taken = isinstance(result, jax.Array | np.ndarray)
    return jnp.asarray(result) if is_taken else jnp.from_dlpack(result)


def _lower(context: Any, *operands: Any, call: TracedCall) -> Any:
    if (platform := callback_platform(context)) is None:
        raise DeviceError(
            "a kernel runs on one CPU or CUDA device, and cannot be sharded or exported"
        )
    stage = mlir.lower_fun(partial(stage_kernel, call, platform), multiple_results=True)
    return stage(context, *operands)


def _jvp(primals: Sequence[Any], tangents: Sequence[Any], *, call: TracedCall) -> Any:
    program, results = call.relatives.program, _kernel.bind(*primals, call=call)
    values = {array.name: one for array, one in zip(program.results, results, strict=True)}
    seeds = _seeds([program.inputs[name] for name in call.names], tangents[: len(call.names)])
    outputs = tuple(one.name for one in program.results if is_inexact(one.dtype))
    found = {}
    if seeds and outputs and (derived := call.relatives.derivative(tuple(seeds), outputs, False)):
        arguments = _arguments_of(derived, call.arguments(primals), seeds)
        tangent, operands = traced_call(derived.relatives, arguments, call.sizes)
        saved = {name: values[name] for name in derived.derivative.read_originals}
        tangent = replace(tangent, primal=Primal(call, derived.derivative, tuple(saved)))
        pushed = _kernel.bind(*operands, *saved.values(), call=tangent)
        found = dict(zip(derived.derivative.results, pushed, strict=True))
    return results, [
        found.get(name, ad.Zero(aval.to_tangent_aval()))
        for name, aval in zip(values, call.results, strict=True)
    ]


def _transpose(cotangents: Sequence[Any], *operands: Any, call: TracedCall) -> list[Any]:
    """JAX's cotangents are the conjugates of PyTorch's, which a reverse derivative works with."""
    known, saved = call.arguments(operands), operands[len(call.names) :]
    linear = {name: known.pop(name) for name in call.names if ad.is_undefined_primal(known[name])}
    seeds = _seeds(call.relatives.program.results, cotangents)
    if not (seeds and linear):
        return [None] * len(operands)
    seeds = {name: _conjugate(seed) for name, seed in seeds.items()}
    found = _by_primal(call.primal, list(linear), known, saved, seeds) if call.primal else None
    if found is None:
        derived = call.relatives.derivative(tuple(linear), tuple(seeds), True)
        found = _pull_back(call, derived, known, seeds)
    if found is None:
        raise ArgumentError(
            f"{call} cannot be transposed, as it is not linear in {', '.join(linear)}"
        )
    found = {name: _conjugate(one).astype(linear[name].aval.dtype) for name, one in found.items()}
    return [*map(found.get, call.names), *[None] * len(saved)]


def _by_primal(
    primal: Primal, linear: Sequence[str], known: _Named, saved: Sequence[Any], seeds: _Named
) -> dict[str, Any] | None:
    """Transpose a tangent's call by `vjp` of the primal, which is the program that users tune."""
    relatives, forward = primal.call.relatives, primal.derivative
    wrt = tuple(name for name, tangent in forward.seeds.items() if tangent in linear)
    if len(wrt) < len(linear) or any(map(ad.is_undefined_primal, saved)):
        return None
    pairs = zip(forward.results, forward.program.results, strict=True)
    seeds = {name: seeds[tangent.name] for name, tangent in pairs if tangent.name in seeds}
    derived = relatives.backward(wrt, tuple(seeds))
    values = dict(zip(primal.saved, saved, strict=True))
    originals = derived.derivative.originals if derived else {}
    if originals.keys() <= values.keys():
        known = {**known, **{array.name: values[name] for name, array in originals.items()}}
    else:
        derived = relatives.derivative(wrt, tuple(seeds), True)
    found = _pull_back(primal.call, derived, known, seeds)
    return found and {forward.seeds[name]: one for name, one in found.items()}


def _pull_back(
    call: TracedCall, derived: Derived | None, known: _Named, seeds: _Named
) -> dict[str, Any] | None:
    """Return the cotangents that are not zero, or None if they need an unknown operand."""
    if derived is None:
        return {}
    if _inputs_of(derived).intersection([*call.names, *call.numbers]) - known.keys():
        return None
    for name, one in zip(
        derived.derivative.results, derived.derivative.program.results, strict=True
    ):
        check_width(name, one.dtype)  # by the name that the user wrote
    results = follow(derived.relatives, _arguments_of(derived, known, seeds), call.sizes)
    return dict(zip(derived.derivative.results, results, strict=True))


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


def _arguments_of(derived: Derived, known: _Named, seeds: _Named) -> dict[str, Any]:
    """Gather a derivative's arguments. `seeds` go by the names of the original's arrays."""
    wanted = _inputs_of(derived)
    arguments = {name: one for name, one in known.items() if name in wanted}
    return arguments | {seed: seeds[name] for name, seed in derived.derivative.seeds.items()}


def _batch(operands: Sequence[Any], axes: Sequence[int | None], *, call: TracedCall) -> Any:
    own, arguments = call.relatives, call.arguments(operands)
    moved = {name: axis for name, axis in call.named(axes).items() if axis is not None}
    if not moved:  # only saved results are batched
        return follow(own, arguments, call.sizes), [None] * len(own.program.results)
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
