"""Every library's arrays go in without a copy, and the same kind comes out."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import opt_einsum
import pytest

import feinsum as fe
from feinsum.errors import ArgumentError, ArgumentTypeError, DeviceError
from libraries import library_fixture, open_library

generated = partial(fe.contract, library=False)
library = library_fixture(("cupy", "cuda"), ("torch", "cuda"), ("pyopencl", "opencl"))

U, M = np.random.default_rng(0).normal(size=(40, 3)), np.arange(9.0).reshape(3, 3)
assert_close = partial(np.testing.assert_allclose, atol=1e-11, strict=True)


@pytest.fixture
def no_copies(forbid):
    forbid("feinsum.runtime.arrays.kind.ArrayKind.copy")
    forbid("feinsum.runtime.arrays.pyopencl.PyOpenCLArrays.copy")


@pytest.mark.parametrize("contract", [generated, fe.contract], ids=["generated", "default"])
@pytest.mark.parametrize("elements", [40, 0])
def test_the_same_kind_comes_out(library, contract, elements, no_copies):
    u = library.put(U[:elements])
    result = contract("ej,ij->ei", u, library.put(M))
    assert type(result) is type(u)
    assert_close(library.get(result), U[:elements] @ M.T)


def test_permuted_operands_and_out_are_not_copied(library, no_copies):
    u, m, out = library.put(U), library.put(M), library.put(np.zeros((40, 3)))
    generated("je,ji->ie", u.T, m.T, out=out.T)
    assert_close(library.get(out), U @ M.T)
    assert_close(library.get(generated("je,ji->ie", u.T, m.T)), M @ U.T)


def test_a_broadcast_operand_is_not_copied(no_copies):
    m = np.broadcast_to(M, (40, 3, 3))
    assert_close(generated("ej,eij->ei", U, m), U @ M.T)


def test_gaps_casts_and_overlaps(library):
    u, m, whole = library.put(U), library.put(M.astype("int32")), library.put(np.ones((40, 3)))
    generated("ej,ij->ei", u[::2], m, out=whole[1::2])
    assert_close(library.get(whole)[1::2], U[::2] @ M.T)
    assert (library.get(whole)[::2] == 1).all()
    generated("je,ji->ie", u.T, library.put(M).T, out=u.T)
    assert_close(library.get(u), U @ M.T)
    narrow = generated("ej,ij->ei", library.put(U), m, dtype="int32", casting="unsafe")
    assert_close(library.get(narrow), U.astype("int32") @ M.T.astype("int32"))


@pytest.mark.parametrize("scalar", [2.0, np.float64(2)])
def test_a_scalar_joins_any_library(library, scalar):
    assert_close(library.get(generated(",ej->ej", scalar, library.put(U))), 2 * U)


def test_a_diagonal(library):
    assert_close(library.get(generated("ii->i", library.put(M))), M.diagonal())


def test_opt_einsum_can_use_us(library):
    subscripts, hosts = "ej,ji,ei,ek->ke", (U, M, U, U)
    result = opt_einsum.contract(subscripts, *map(library.put, hosts), backend="feinsum")
    assert_close(library.get(result), np.einsum(subscripts, *hosts))


def test_threads(library, forget):
    def work(length):
        u, m = library.put(U[:length]), library.put(M * length)
        results = [generated("ej,ij->ei", u, m) for _ in range(20)]
        for result in results:
            assert_close(library.get(result), U[:length] @ M.T * length)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(20, 36)))


def test_mixed_libraries_are_refused(library):
    other = open_library("pyopencl" if library.name == "numpy" else "numpy", "cpu")
    with pytest.raises(ArgumentTypeError, match=r"one device, but operand 0 is a \w+ array and"):
        fe.contract("ej,ij->ei", library.put(U), other.put(M))


def test_pyopencl_arrays_bring_their_own_context(cpu):
    import pyopencl as cl
    import pyopencl.array as cl_array

    usual = open_library("pyopencl", cpu).put(M)
    queue = cl.CommandQueue(cl.Context([usual.queue.device]))
    u, m = cl_array.to_device(queue, U), cl_array.to_device(queue, M)
    result = fe.contract("ej,ij->ei", u, m)
    assert result.queue == queue
    assert_close(result.get(), U @ M.T)
    with pytest.raises(ArgumentError, match="operand 1 belongs to another OpenCL context"):
        fe.contract("ej,ij->ei", u, usual)


def test_pyopencl_calls_do_not_wait(cpu):
    import pyopencl as cl

    library = open_library("pyopencl", cpu)
    u, m, out = library.put(U), library.put(M), library.put(U)
    generated("ej,ij->ei", u, m, out=out)
    gate = cl.UserEvent(u.context)
    u.events.append(gate)
    for _ in range(30):
        generated("ej,ij->ei", u, m, out=out)
    gate.set_status(cl.command_execution_status.COMPLETE)
    assert_close(out.get(), U @ M.T)


@pytest.fixture(params=["cpu", pytest.param("gpu", marks=pytest.mark.gpu)])
def to_jax(request, monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    jax = pytest.importorskip("jax")
    return lambda host, dtype="float32": jax.device_put(
        jax.numpy.asarray(host, dtype), jax.devices(request.param)[0]
    )


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_jax_arrays(to_jax, dtype, no_copies):
    m = to_jax(M, dtype)
    for result, expected in [
        (generated("ij,kj", m, m), M @ M.T),
        (generated("ii->i", m), [0, 4, 8]),
    ]:
        assert (type(result), result.dtype, result.device) == (type(m), m.dtype, m.device)
        np.testing.assert_array_equal(np.asarray(result, float), expected)


def test_a_kernel_takes_jax_arrays(to_jax):
    x = to_jax([1, 2, 3])
    declared = fe.array("x", "n", "float32")
    kernel = fe.Kernel(
        fe.einsum("i,i", declared, declared), x.device.platform.replace("gpu", "cuda")
    )
    (result,) = kernel(x=x)
    assert (type(result), float(result)) == (type(x), 14)


def test_jax_arrays_take_no_out(to_jax):
    m = to_jax(M)
    with pytest.raises(ArgumentError, match="immutable"):
        fe.contract("ij,jk", m, m, out=m)


def test_a_deleted_jax_array_is_refused(to_jax):
    m = to_jax(M)
    m.delete()
    with pytest.raises(ArgumentTypeError, match="cannot be shared through DLPack"):
        fe.contract("ij,jk", m, m)


class Exporter:
    """An array of a library that has nothing but DLPack."""

    def __init__(self, host, device=(1, 0)):
        self.host, self.device = host, device

    def __dlpack__(self, **keywords):
        return self.host.__dlpack__(**keywords)

    def __dlpack_device__(self):
        return self.device


@pytest.mark.skipif(np.__version__.startswith("2.0."), reason="its DLPack has no read-only flag")
def test_a_read_only_and_misaligned_export():
    u = np.frombuffer(b"." + U.tobytes(), offset=1).reshape(U.shape)
    assert_close(generated("ej,ij->ei", Exporter(u), M), U @ M.T)


def test_exports_that_cannot_be_used():
    with pytest.raises(ArgumentTypeError, match=r"Exporter cannot be shared.*byte order"):
        fe.contract("ij,jk", Exporter(M.astype(">f8")), M)
    with pytest.raises(DeviceError, match="no device 'cuda:99'"):
        fe.contract("ij,jk", Exporter(M, device=(2, 99)), M)
