"""Each side of the operator benchmark, set up for a case: our kernels, libCEED, JAX and PyTorch."""

import time
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import operators_peers as peers
from operators_ceed import Ceed

import feinsum as fe
from feinsum.bench.clock import Contender, measure
from feinsum.bench.peers import import_peer, open_jax
from feinsum.bench.report import Measurement, Status

OURS = UNTUNED, TUNED, DETERMINISTIC = "untuned", "tuned", "deterministic"
PEERS = LIBCEED, JAX, TORCH = "libceed", "jax", "torch"


def entries(side, case, database=None, libceed=None):
    """The side's ways to compute the case. Each gives a context in which there is a contender."""
    if side in OURS:
        return [partial(_ours, case, side, database)]
    if side == LIBCEED:
        return [partial(_libceed, case, libceed)]
    start = _jax if side == JAX else _torch
    return [partial(start, case, name) for name in case.workload.formulations]


def first_call(entry, case):
    """The seconds from nothing to the first result."""
    with _started(entry, case) as (_, seconds):
        return seconds


def fastest(entries, case, first_calls):
    """The measurement of the fastest entry, with the times or the faults of the others.

    `first_calls` has the seconds of each entry's first call if another process made it, else None.
    """
    best, *others = sorted(map(partial(_measure, case), entries, first_calls), key=_rank)
    if not others:
        return best
    outcomes = [(one.details.get("formulation"), one.seconds or one.reason) for one in others]
    return replace(best, details={**best.details, "other_formulations": outcomes})


def _rank(measurement):
    return measurement.status != Status.EXECUTED, measurement.seconds or 0


def _measure(case, entry, first_seconds):
    try:
        with _started(entry, case) as (contender, seconds):
            measured = measure(contender, case, most_seconds=float("inf"))
    except NotImplementedError as error:
        return Measurement(Status.UNSUPPORTED, str(error))
    except Exception as error:  # each library has errors of its own
        return Measurement(Status.FAILED, f"{type(error).__name__}: {error}")
    starts = {"first_call_seconds": first_seconds or seconds}
    if first_seconds:
        starts["cached_first_call_seconds"] = seconds
    return replace(measured, details={**measured.details, **starts})


@contextmanager
def _started(entry, case):
    case.wait(case.arrays)  # making the data is no part of the call
    start = time.perf_counter()
    with entry() as contender:
        contender.wait(contender.call())
        yield contender, time.perf_counter() - start


@contextmanager
def _ours(case, side, database):
    expr, sizes = case.spec.expr, case.spec.sizes
    if side == UNTUNED:
        kernel = fe.Kernel(expr, case.device)  # which has no records
    elif side == TUNED and not fe.query(expr, case.device, database):
        raise NotImplementedError("it has no record: give --tune-seconds")
    else:
        kernel = fe.compile(expr, case.device, database, deterministic=side == DETERMINISTIC)
    state = {name: case.arrays[name] for name in case.workload.state}
    bound = kernel.bind(**{name: one for name, one in case.arrays.items() if name not in state})
    call = partial(bound, **state, **case.scalars, out=case.empty_results())
    # `explain` would take the records of the untuned kernel's expression, so ask the kernel itself.
    chooser = kernel._chooser
    choice, *_ = chooser.choices(sizes) if side == DETERMINISTIC else [chooser.choose(sizes)]
    found = choice.resolution
    details = {
        "space": found.space,
        "params": dict(found.params),
        "parts": [grouping.origin for grouping in found.code.recipe.groupings],
        "launches": len(found.code.recipe.launches),
        "is_recorded": choice.record is not None,
    }
    yield Contender(call, case.wait, case.xp.asarray, details)


@contextmanager
def _libceed(case, path):
    if not case.is_on_hexahedra:
        raise NotImplementedError("its gallery has no such operator")
    results = case.empty_results()
    with Ceed(path, case.device.kind) as ceed:
        apply = ceed.operator(case.mesh["nodes"], case.arrays["G"], case.arrays["x"], *results)

        def call():
            apply()
            return results

        yield Contender(call, case.wait, case.xp.asarray, {"backend": ceed.backend})


@contextmanager
def _jax(case, formulation):
    jax, place = open_jax(case.device)
    function = partial(case.workload.formulations[formulation], peers.Jax(jax.numpy))
    arrays = case.arrays
    if case.device.kind == "gpu":
        arrays = {name: jax.numpy.from_dlpack(array) for name, array in arrays.items()}
    inputs = jax.device_put(arrays | case.scalars, place)
    with jax.default_matmul_precision("highest"):
        compiled = jax.jit(function).lower(**inputs).compile()
    call, details = partial(compiled, **inputs), {"formulation": formulation}
    yield Contender(call, jax.block_until_ready, case.xp.from_dlpack, details)


@contextmanager
def _torch(case, formulation):
    torch = import_peer("torch")
    from torch.fx.experimental.proxy_tensor import make_fx

    torch.set_float32_matmul_precision("highest")
    # As tensors, scalars are not compiled into the code.
    arrays = case.arrays | {name: case.xp.asarray(value) for name, value in case.scalars.items()}
    tensors = [torch.from_dlpack(array) for array in arrays.values()]

    def positional(*values):
        arguments = dict(zip(arrays, values, strict=True))
        results = case.workload.formulations[formulation](peers.Torch(torch), **arguments)
        return [result.contiguous() for result in results]

    # The graph is traced apart, to spare each call the guards on the Python that made it. Block
    # sizes are chosen anew, since the cached ones may have been timed beside other processes.
    graph = make_fx(positional, tracing_mode="fake")(*tensors)
    options = {"autotune_local_cache": False}
    compiled = torch.compile(graph, fullgraph=True, dynamic=False, options=options)
    try:
        call, details = partial(compiled, *tensors), {"formulation": formulation}
        yield Contender(call, case.wait, case.xp.from_dlpack, details)
    finally:
        torch.compiler.reset()
        if case.device.kind == "gpu":
            torch.cuda.empty_cache()
