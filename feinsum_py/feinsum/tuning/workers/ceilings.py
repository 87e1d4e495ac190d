"""Measuring what a device can do at best."""

import math
import os
import statistics
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from feinsum.backends import Backend, DeviceLike, LoadedRecipe, open_backend
from feinsum.device import Ceilings, Device, Feature
from feinsum.kernels import probes
from feinsum.tuning.workers.locks import hardware_name, host_lock

_COPY_BYTES = {"gpu": 2**30, "cpu": 2**28}
_CYCLE_BYTES = 2**28
_LINK_STRIDE = 32
"""This many int64 words apart, a cache line and the one fetched with it hold one link."""
_HOPS = 40_000
_ARITHMETIC_SECONDS = 0.02
_REPEATS = {"gpu": 4, "cpu": 8}
"""A CPU is shared with other work, which may take a third of its speed for a while."""


def measure_ceilings(device: DeviceLike = None) -> Ceilings:
    """Measure for a few seconds, for which tuners leave the device alone. So should all else."""
    backend = open_backend(device)
    with host_lock(hardware_name(backend)):
        return ceilings_of(backend)


def ceilings_of(backend: Backend) -> Ceilings:
    """Measure the ceilings for a caller that holds the device's lock."""
    rates: dict[str, float] = {}
    for dtype, rate in (*_probe_rates(backend), *_library_rates(backend)):
        rates[dtype] = max(rate, rates.get(dtype, 0.0))
    ceilings = Ceilings(
        bytes_per_second=_bandwidth(backend),
        memory_latency=_memory_latency(backend),
        launch_latency=_launch_latency(backend),
        flops_per_second=dict(sorted(rates.items())),
    )
    backend.empty_pool()
    return ceilings


def _best_time(backend: Backend, enqueue: Callable[[], object], burst: int = 1) -> float:
    def repeatedly() -> None:
        for _ in range(burst):
            enqueue()

    enqueue()
    return min(backend.time(repeatedly) for _ in range(_REPEATS[backend.device.kind])) / burst


def _buffer_bytes(device: Device, wanted: int) -> int:
    fitting = min(wanted, device.limits.allocation_bytes, device.limits.memory_bytes // 4)
    return fitting - fitting % 4096


def _bandwidth(backend: Backend) -> float:
    nbytes = _buffer_bytes(backend.device, _COPY_BYTES[backend.device.kind])
    source, target = backend.allocate(nbytes), backend.allocate(nbytes)
    backend.fill(source, 1)
    probe = LoadedRecipe.build(backend, probes.copy(backend.device))
    ways = (
        partial(backend.copy, source, target, nbytes),
        partial(probe.run, [source], [target], {"n": nbytes // probes.widest_word(backend.device)}),
    )
    burst = 4 if backend.device.kind == "gpu" else 1
    return 2 * nbytes / min(_best_time(backend, way, burst) for way in ways)


def _memory_latency(backend: Backend) -> float:
    nbytes = _buffer_bytes(backend.device, _CYCLE_BYTES)
    links = np.zeros(nbytes // 8, np.int64)
    cycle = np.random.default_rng(0).permutation(len(links) // _LINK_STRIDE) * _LINK_STRIDE
    links[cycle] = np.roll(cycle, -1)
    chain, position = backend.allocate(nbytes), backend.allocate(8)
    backend.write(chain, links)
    backend.fill(position, 0)
    backend.fill(backend.allocate(nbytes), 0)  # pushes the links out of the caches
    probe = LoadedRecipe.build(backend, probes.pointer_chase(backend.device))
    # Each run goes on where the last one stopped, so no link is read twice.
    return _best_time(backend, partial(probe.run, [chain], [position], {"n": _HOPS})) / _HOPS


def _launch_latency(backend: Backend) -> float:
    probe = LoadedRecipe.build(backend, probes.empty(backend.device))
    output = backend.allocate(4)

    def launch_and_wait() -> float:
        start = time.perf_counter()
        probe.run([], [output], {"n": 1})
        backend.synchronize()
        return time.perf_counter() - start

    return statistics.median(launch_and_wait() for _ in range(200))


def _probe_rates(backend: Backend) -> Iterator[tuple[str, float]]:
    yield "float32", _probe_rate(backend, "float32", tensor_cores=False)
    if Feature.FLOAT64 in backend.device.features:
        yield "float64", _probe_rate(backend, "float64", tensor_cores=False)
    if Feature.TENSOR_CORES in backend.device.features:
        yield "float64", _probe_rate(backend, "float64", tensor_cores=True)


def _probe_rate(backend: Backend, dtype: str, tensor_cores: bool) -> float:
    code, flops_per_round = probes.arithmetic(backend.device, np.dtype(dtype), tensor_cores)
    probe, [launch] = LoadedRecipe.build(backend, code), code.recipe.launches
    values = np.random.default_rng(0).uniform(-1, 1, 256).astype(dtype)
    factors = backend.allocate(values.nbytes)
    backend.write(factors, values)
    results = backend.allocate(launch.grid.blocks({}) * launch.threads * values.itemsize)

    def seconds(rounds: int) -> float:
        return _best_time(backend, partial(probe.run, [factors], [results], {"n": rounds}))

    rounds = 512
    for _ in range(2):  # on a CPU the first time is mostly the launch's
        rounds = math.ceil(rounds * _ARITHMETIC_SECONDS / seconds(rounds))
    return rounds * flops_per_round / seconds(rounds)


def _library_rates(backend: Backend) -> Iterator[tuple[str, float]]:
    if backend.device.kind == "cpu":
        yield from _numpy_rates(1024 if backend.device.limits.units <= 8 else 2048)
    elif backend.device.backend == "cuda":
        try:
            yield from _cupy_rates(backend, 4096)
        except (ImportError, RuntimeError):  # feinsum itself needs no cuBLAS
            return


def _numpy_rates(n: int) -> Iterator[tuple[str, float]]:
    values = np.random.default_rng(0).uniform(-1, 1, (2, n, n))
    for dtype in ("float32", "float64"):
        multiply = partial(np.matmul, *values.astype(dtype), out=np.zeros((n, n), dtype))
        yield dtype, 2 * n**3 / min(timeit.repeat(multiply, number=1, repeat=_REPEATS["cpu"]))


def _cupy_rates(backend: Backend, n: int) -> Iterator[tuple[str, float]]:
    import cupy

    values = np.random.default_rng(0).random((n, n), np.float32) - 0.5
    uses_tf32 = os.environ.get("CUPY_TF32", "0") != "0"
    for dtype in ("float16", "float64") if uses_tf32 else ("float16", "float32", "float64"):
        with cupy.cuda.Device(backend.device.index):
            matrix = cupy.asarray(values.astype(dtype))
            seconds = _best_time(backend, partial(cupy.matmul, matrix, matrix), burst=4)
        yield dtype, 2 * n**3 / seconds
