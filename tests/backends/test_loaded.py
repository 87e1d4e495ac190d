"""Fault flags, constants and accumulators' starts, on a hand-written kernel."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from feinsum.backends import LoadedRecipe, Start, open_backend
from feinsum.recipe import (
    ENTRY_POINT,
    Argument,
    Code,
    ConstantArray,
    Grid,
    Launch,
    Recipe,
    source_digest,
)

HEADS = {
    "opencl": """__kernel void {}(__global int *picks, __global double *y, __global int *fault,
        double scale, __global double *table)""",
    "cuda": """__constant__ double table[4];
        extern "C" __global__ void {}(int *picks, double *y, int *fault, double scale)""",
}
BODY = """{
    for (int i = 0; i < 3; i++)
        if (picks[i] < 4) y[i] += scale * table[picks[i]]; else *fault = 1;
}"""
TABLE, PICKS = np.array([1.0, 2, 4, 8]), np.array([3, 0, 1], np.int32)


def load(backend):
    """Load `y[i] += scale * table[picks[i]]`, whose inputs are the table and the picks."""
    source = HEADS[backend.device.backend].format(ENTRY_POINT) + BODY
    places = [("input", 1), ("output", 0), ("fault", 1), ("scalar", 0)]
    arguments, table = tuple(Argument(*one) for one in places), Argument("input", 0)
    if backend.device.backend == "cuda":
        rest = arguments, (ConstantArray("table", table, TABLE.nbytes),)
    else:
        rest = ((*arguments, table),)
    launch = Launch(source_digest(source), Grid(()), 1, 0, *rest)
    code = Code(Recipe((launch,), scalars=("float64",)), {launch.kernel: source})
    return LoadedRecipe.build(backend, code)


def put(backend, host):
    buffer = backend.allocate(host.nbytes)
    backend.write(buffer, host)
    return buffer


def get(backend, buffer):
    backend.read(buffer, host := np.empty(3))
    return host.tolist()


@pytest.fixture
def backend(device):
    return open_backend(device)


def test_each_run_reads_its_own_constants(backend):
    loaded, picks, y = load(backend), put(backend, PICKS), put(backend, np.zeros(3))
    for table in (TABLE, 10 * TABLE):
        loaded.run([put(backend, table), picks], [y], {}, [1.0])
    assert get(backend, y) == [88, 11, 22]
    assert not loaded.faults.take()


def test_a_fault_is_taken_once(backend):
    loaded, y = load(backend), put(backend, np.zeros(3))
    loaded.run([put(backend, TABLE), put(backend, PICKS + 1)], [y], {}, [1.0])
    loaded.faults.fetch()
    assert get(backend, y) == [0, 2, 4]
    assert loaded.faults.are_raised()
    assert loaded.faults.take() == [1]
    loaded.run([put(backend, TABLE), put(backend, PICKS)], [y], {}, [1.0])
    assert not loaded.faults.take()


def test_an_accumulator_starts_from_zeros_or_from_an_input(backend):
    loaded, y = load(backend), put(backend, np.full(3, np.nan))
    inputs = [put(backend, TABLE), put(backend, PICKS)]
    loaded.bind(2, 1, {}, starts=[Start(0, 24)]).run([*inputs, y], [1.0])
    assert get(backend, y) == [8, 1, 2]
    from_input = loaded.bind(3, 1, {}, starts=[Start(0, 24, source=2)])
    from_input.run([*inputs, y, y], [1.0])
    assert get(backend, y) == [16, 2, 4]
    from_input.run([*inputs, put(backend, np.ones(3)), y], [1.0])
    assert get(backend, y) == [9, 2, 3]


def test_twins_hold_their_own_constants_and_pack_their_launches(backend):
    loaded, picks, y = load(backend), put(backend, PICKS), put(backend, np.zeros(3))
    tables = [put(backend, TABLE), put(backend, 10 * TABLE)]
    twins = [loaded.with_fixed([0]).bind(2, 1, {}, held={0: backend.handle(t)}) for t in tables]
    for twin in twins:
        twin.run([picks, y], [1.0])
    for twin in twins:
        packed = twin.packed([backend.handle(picks), backend.handle(y)])
        for scale in (2, 3):
            packed(backend.stream(), [np.float64(scale).tobytes()])
    assert get(backend, y) == [6 * 88, 6 * 11, 6 * 22]


@pytest.mark.gpu
def test_streams_and_graphs_do_not_share_constants():
    import cupy

    backend = open_backend("cuda")
    bound, picks = load(backend).bind(2, 1, {}), put(backend, PICKS)

    def work(number):
        with cupy.cuda.Stream(non_blocking=True) as stream:
            buffers = [put(backend, number * TABLE), picks, put(backend, np.zeros(3))]
            for _ in range(200):
                bound.run(buffers, [1.0])
            stream.begin_capture()
            bound.run(buffers, [1.0])
            graph = stream.end_capture()
            for _ in range(200):
                graph.launch(stream)
            return get(backend, buffers[-1]), graph

    with ThreadPoolExecutor(4) as pool:
        sums = [found for found, _ in pool.map(work, range(4))]
    assert sums == [[3200 * number, 400 * number, 800 * number] for number in range(4)]
