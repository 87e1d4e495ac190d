"""From real shapes to a record, a default or NumPy."""

import gc
import subprocess
import sys
import tracemalloc
from functools import partial

import numpy as np
import pytest

import feinsum as fe
from feinsum.errors import DatabaseError
from feinsum.runtime.contraction import offers
from feinsum.store import editions, read_code
from stored import store_default

generated = partial(fe.contract, library=False)
UNTUNED = "feinsum.runtime.cached.CachingResolver._untuned"
BY_NUMPY = "feinsum.runtime.contraction.numpy_route.NumPyRoute.__call__"
pytestmark = pytest.mark.usefixtures("forget", "own_kernels")


def check(contract, subscripts, *shapes):
    operands = [np.random.default_rng(0).normal(size=shape) for shape in shapes]
    expected = np.einsum(subscripts, *operands)
    np.testing.assert_allclose(contract(subscripts, *operands), expected, atol=1e-10)


def declare(subscripts, *shapes):
    return fe.einsum(subscripts, *(fe.array(f"x{k}", shape) for k, shape in enumerate(shapes)))


def test_real_lengths_find_the_record_with_a_size_parameter(cpu, forbid):
    store_default(cpu, declare("ej,ij->ei", ("E", 5), (4, 5)))
    forbid(UNTUNED)
    for elements in (2, 1):
        check(generated, "ba,ca->cb", (4, 5), (elements, 5))
    forbid(BY_NUMPY)
    check(fe.contract, "ba,ca->cb", (4, 5), (123_457, 5))


@pytest.mark.parametrize("shape", [(300, 300), (300, "N"), ("M", "N"), ("N", "N")], ids=str)
def test_other_axes_may_have_been_parameters(cpu, forbid, shape):
    store_default(cpu, declare("ij->i", shape))
    forbid(UNTUNED)
    check(generated, "ij->i", (300, 300))


def test_what_this_process_tunes_is_used_at_once(cpu, monkeypatch):
    check(generated, "i,i", 50, 50)
    record, read = store_default(cpu, declare("i,i", "N", "N")), []
    monkeypatch.setattr(editions, "read_code", lambda one: read.append(one) or read_code(one))
    check(generated, "i,i", 50, 50)
    assert [found.kernel_paths for found in read] == [record.kernel_paths]


def test_a_new_length_builds_nothing(forbid):
    check(generated, "eij,jk->eik", (100, 2, 3), (3, 4))
    forbid("feinsum.backends.opencl.OpenCLBackend.load")
    for elements in (101, 9_999, 2):
        check(generated, "eij,jk->eik", (elements, 2, 3), (3, 4))


def test_a_mistyped_database_is_an_error(tmp_path):
    with pytest.raises(DatabaseError, match=r"typo\.db"):
        generated("i,i", np.ones(3), np.ones(3), database=tmp_path / "typo.db")


def test_numpy_serves_until_a_kernel_would_have_paid(forbid, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(UNTUNED, None)
        check(fe.contract, "ej,ej->e", (100_000, 3), (100_000, 3))
    monkeypatch.setattr(offers, "_WAIT_SECONDS", 0.001)
    for _ in range(4):
        check(fe.contract, "ej,ej->e", (100_000, 3), (100_000, 3))
    forbid(BY_NUMPY)
    check(fe.contract, "ej,ej->e", (100_001, 3), (100_001, 3))


def run(script):
    header = "import sys, numpy as np, feinsum as fe\n"
    subprocess.run([sys.executable, "-c", header + script], check=True)


def test_a_tiny_call_loads_no_compiler():
    run("""
for _ in range(1000):
    assert fe.contract("ij,jk", np.eye(3), np.eye(3)).trace() == 3
assert not {"loopy", "pyopencl", "torch"} & set(sys.modules)
""")


def test_a_second_process_loads_no_loopy():
    check(generated, "i,i", 10**6, 10**6)
    run("""
assert fe.contract("k,k", *np.ones((2, 3_000_000)), library=False) == 3_000_000
assert "loopy" not in sys.modules
""")


@pytest.mark.slow
def test_memory_is_flat_over_many_shapes():
    def bytes_after(lengths):
        for length in lengths:
            generated("i,i", np.ones(length), np.ones(length))
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    bytes_after([100])
    tracemalloc.start()
    try:
        full, later = bytes_after(range(300, 5000)), bytes_after(range(5000, 9700))
    finally:
        tracemalloc.stop()
    assert later < 1.1 * full
