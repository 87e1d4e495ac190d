"""Building a kernel for the operands of a program that is being lowered, and adding it to that."""

from collections.abc import Mapping, Sequence
from typing import Any

import jax
import jax.numpy as jnp

from feinsum.backends import find_device
from feinsum.errors import DeviceError
from feinsum.runtime.arrays import DESCRIBERS, Layout
from feinsum.runtime.call import Call
from feinsum.runtime.contraction.dispatch import dispatch
from feinsum.runtime.contraction.estimates import RATES, own_kernel_seconds
from feinsum.runtime.contraction.folding import Folded
from feinsum.runtime.contraction.kernel_route import KernelRoute
from feinsum.runtime.contraction.offers import Offers
from feinsum.runtime.contraction.options import Options
from feinsum.runtime.contraction.problem import Problem
from feinsum.runtime.contraction.recording import call_counter
from feinsum.runtime.contraction.setting import setting_of
from feinsum.runtime.jax.callbacks import Callback, example_array
from feinsum.runtime.jax.calls import TracedCall
from feinsum.runtime.relatives import Relatives

_CALLS_FOR_A_CALLBACK = 3
"""An einsum that takes no longer than so many calls of a kernel is left for XLA to fuse."""


def stage_kernel(call: TracedCall, platform: str, *operands: Any) -> list[Any]:
    """Return the call's results, as values of a program for that platform."""
    results, relatives = call.results, call.relatives
    if not any(result.size for result in results):
        return [jnp.zeros(result.shape, result.dtype) for result in results]
    given = call.named(operands)
    gpu = relatives.kernel.device.index if platform == "cuda" else None
    if gpu is not None:
        relatives = _for_cuda(relatives, given)
    kernel = relatives.sized(call.sizes)
    signature, declared = kernel._signature, relatives.program.results
    passed = tuple(one.name for one in signature.accumulators if one.name in given)
    inputs = [one.name for one in signature.open_inputs(passed)]
    names = [*inputs, *(name for name in given if name in relatives.scalars)]
    places = [kernel.expr.results.index(one) for one in signature.returned]
    outputs = [results[place] for place in places]
    examples = [example_array(one, gpu) for one in (*map(given.get, inputs), *outputs)]
    prepared = kernel._prepared.find(passed, examples)
    if not isinstance(prepared, Call):  # each call has index arrays to invert
        kernel.build({name: call.sizes[name] for name in kernel.expr.size_parameters})

    fixed = signature.pack_all(call.numbers) if names == inputs else []

    def in_callers_order(arrays: Sequence[Any]) -> list[Any]:
        return [arrays[places.index(place)] for place in range(len(places))]

    def call_directly(arrays: list[Any], written: list[Any]) -> None:
        arguments = {**call.numbers, **dict(zip(names, arrays, strict=True))}
        kernel(out=in_callers_order(written), **arguments)

    def begin(scalars: Sequence[Any]) -> Sequence[bytes]:
        faults = kernel._maker.faults
        if faults and faults.are_raised() and (error := kernel._maker.take_fault()):
            raise error
        if not scalars:
            return fixed
        numbers = {**call.numbers, **dict(zip(names[len(inputs) :], scalars, strict=True))}
        return signature.pack_all(numbers)

    starts = {declared[place].name: number for number, place in enumerate(places)}
    callback = Callback(
        prepared if isinstance(prepared, Call) else None,
        gpu,
        call_directly,
        scalars=len(names) - len(inputs),
        begin=begin,
        aliases={inputs.index(name): starts[name] for name in passed if name in starts},
    )
    return in_callers_order(callback.stage([given[name] for name in names], outputs))


def _for_cuda(relatives: Relatives, given: Mapping[str, Any]) -> Relatives:
    """To read a traced scalar back makes the host wait, but a record is worth more than that."""
    if (device := relatives.kernel.device).backend != "cuda":
        raise DeviceError(f"JAX computes this on CUDA, but the kernel is for {device}")
    scalars = relatives.scalars.items()
    moved = tuple(name for name, one in scalars if name in given and given[name].dtype == one.dtype)
    if relatives.is_tuned or not moved:
        return relatives
    return relatives.with_scalars_in_memory(moved)


def stage_einsum(
    subscripts: str, options: Options, platform: str | None, operands: Sequence[Any]
) -> Any | None:
    """Return the result of the einsum's kernel, or None if JAX's own operators are to serve."""
    if platform is None:
        return None
    device_kind = "cpu" if platform == "cpu" else "gpu"
    problem = _dense_problem(subscripts, operands, options)
    folded = Folded.of(problem).expr
    if count_call := call_counter(folded, device_kind):
        count_call()
    least = _CALLS_FOR_A_CALLBACK * RATES[device_kind].call_seconds
    if options.build != "wait" and own_kernel_seconds(problem, device_kind) < least:
        return None
    arrays = [one.astype(read.dtype) for one, read in zip(operands, folded.rows[0], strict=True)]
    try:
        gpu = None if platform == "cpu" else find_device(options.device or _first_gpu()).index
        route = _own_kernel(subscripts, arrays, options, gpu)
    except DeviceError:  # there is no OpenCL, or no CuPy
        if not options.library:
            raise
        return None
    if route is None:
        return None

    def call_directly(given: list[Any], written: list[Any]) -> None:
        in_order = [given[route.positions.index(k)] for k in range(len(given))]
        dispatch(subscripts, in_order, written[0], options)

    result = jax.ShapeDtypeStruct(problem.result.shape, problem.result.dtype)
    inputs = [arrays[position] for position in route.positions]
    return Callback(route.call, gpu, call_directly).stage(inputs, [result])[0]


def _dense_problem(subscripts: str, operands: Sequence[Any], options: Options) -> Problem:
    layouts = [Layout.dense(operand.shape, operand.dtype) for operand in operands]
    return Problem.of(subscripts, layouts, None, options.dtype, "C")


def _first_gpu() -> str:
    """A program is not lowered for one GPU, so any other gets its kernel as the program runs."""
    return f"cuda:{jax.local_devices(backend='cuda')[0].local_hardware_id}"


def _own_kernel(
    subscripts: str, operands: Sequence[Any], options: Options, gpu: int | None
) -> KernelRoute | None:
    examples = (example_array(operand, gpu) for operand in operands)
    setting = setting_of(options, False, [DESCRIBERS[type(one)](one) for one in examples])
    offers = Offers(_dense_problem(subscripts, operands, options), setting)
    return offers.own_kernel(waits=options.build == "wait")
