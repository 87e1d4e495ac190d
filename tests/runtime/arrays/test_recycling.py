import pickle

import numpy as np
import pytest

import feinsum as fe
from feinsum.runtime.arrays import Layout, recycling
from running import make_einsum

LAYOUT = Layout.dense((512, 300), np.dtype(np.float64))


@pytest.fixture(autouse=True)
def pool(monkeypatch):
    monkeypatch.setattr(recycling, "_POOL", recycling._Pool())
    return recycling._POOL


def repeated(layout=LAYOUT):
    allocate = recycling.recycling_allocator(layout)
    assert allocate().flags.owndata
    return allocate


@pytest.mark.parametrize("order", ["C", "F"])
def test_a_dropped_array_is_the_next_one(order):
    layout = Layout.dense(LAYOUT.shape, LAYOUT.dtype, order)
    allocate = repeated(layout)
    allocate().fill(7)
    array = allocate()
    assert (array == 7).all()
    assert (array.strides, array.ctypes.data % 64) == (layout.strides, 0)
    assert (pickle.loads(pickle.dumps(array)) == 7).all()


@pytest.mark.parametrize(
    "keep", [lambda x: x, lambda x: x[3:].T[::2], memoryview, np.from_dlpack, lambda x: x.base]
)
def test_memory_that_anything_still_sees_is_not_handed_out(keep):
    allocate = repeated()
    kept = keep(allocate())
    assert not np.may_share_memory(np.asarray(kept), allocate())


def test_the_longest_idle_memory_goes_when_there_is_too_much(pool, monkeypatch):
    monkeypatch.setattr(recycling, "_MOST_IDLE_BYTES", 2.5 * LAYOUT.nbytes)
    allocate = repeated()
    arrays = [allocate() for _ in range(5)]
    addresses = [array.ctypes.data for array in arrays]
    while arrays:
        del arrays[0]
    assert [block.ctypes.data for block in pool._idle.values()] == addresses[-2:]


@pytest.mark.parametrize("layout", [((9,), "f8"), ((2**18,), object)])
def test_small_arrays_and_those_of_objects_are_ordinary(layout):
    assert repeated(Layout.dense(layout[0], np.dtype(layout[1])))().flags.owndata


def test_results_that_are_kept_stay_right_while_others_are_recycled(cpu):
    kernel = fe.compile(make_einsum("ij,jk->ik", "A B", i=400, j=400, k=400), cpu)
    ones, kept = np.ones((400, 400)), []
    for n in range(6):
        kernel(A=ones, B=-ones)
        kept.append(kernel(A=ones, B=n * ones)[0][::100, ::100])
    assert [set(one.flat) for one in kept] == [{400 * n} for n in range(6)]
