"""Calling a kernel. Every kind of array must pass the tests that take `library`."""

from functools import cache

import numpy as np
import pytest

from feinsum.backends import open_backend
from feinsum.errors import ArgumentError, ArgumentTypeError, DtypeError
from feinsum.expr import array, batched_einsum, einsum
from feinsum.runtime import Kernel
from libraries import Library, library_fixture, open_library

M = array("M", (3, 3))
# The rows differ in dtype, so that a wrong order of results cannot hide.
APPLY = batched_einsum(
    "ej,ij->ei", [[array("u", ("E", 3)), M], [array("z", ("E", 3), "complex128"), M]]
)
DOT = einsum("i,i->", array("self", ("n",)), array("double", ("n",)))

kernel_of = cache(Kernel)


library = library_fixture(
    ("numpy", "cuda"),
    ("cupy", "cuda"),
    ("torch", "cuda"),
    ("numpy", "opencl"),
    ("pyopencl", "opencl"),
)


def operands(elements=37):
    rng = np.random.default_rng(elements)
    u, real, imaginary = rng.normal(size=(3, elements, 3))
    return {"M": rng.normal(size=(3, 3)), "u": u, "z": real + 1j * imaginary}


def on_device(library, host):
    return {name: library.put(value) for name, value in host.items()}


def assert_applied(library, results, host):
    assert type(results) is tuple
    for result, name in zip(results, "uz", strict=True):
        expected = host[name] @ host["M"].T
        np.testing.assert_allclose(library.get(result), expected, atol=1e-12, strict=True)


@pytest.mark.parametrize("elements", [37, 1, 0, 1030])
def test_results_are_of_the_kind_given(library, elements):
    host = operands(elements)
    given = on_device(library, host)
    results = kernel_of(APPLY, library.device)(**given)
    assert_applied(library, results, host)
    assert {type(result) for result in results} == {type(given["u"])}


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 2, 0), (2, 0, 1)])
def test_results_and_out_are_in_the_callers_order(cpu, order):
    names = [("a", "b"), ("a", "a"), ("b", "c")]
    rows = [[array(name, ("n",)) for name in names[row]] for row in order]
    kernel = Kernel(batched_einsum("i,i->i", rows), cpu)
    given = {"a": np.full(2, 2.0), "b": np.full(2, 3.0), "c": np.full(2, 5.0)}
    expected = [[[6, 4, 15][row]] * 2 for row in order]
    np.testing.assert_array_equal(kernel(**given), expected)
    out = np.zeros((3, 2))
    kernel(**given, out=list(out))
    np.testing.assert_array_equal(out, expected)


def test_out_is_written_and_returned(library):
    host = operands()
    out = tuple(library.put(np.full_like(host[name], np.nan)) for name in "uz")
    results = kernel_of(APPLY, library.device)(**on_device(library, host), out=out)
    assert all(result is given for result, given in zip(results, out, strict=True))
    assert_applied(library, out, host)


def test_out_may_be_an_input(library):
    host = operands()
    given = on_device(library, host)
    kernel_of(APPLY, library.device)(**given, out=(given["u"], given["z"]))
    assert_applied(library, (given["u"], given["z"]), host)


def test_views_at_an_offset_that_overlap_in_part(library):
    host = operands()
    given = on_device(library, host)
    u, z = given["u"], given["z"]
    kernel_of(APPLY, library.device)(M=given["M"], u=u[1:30], z=z[3:32], out=(u[5:34], z[:29]))
    viewed = {"M": host["M"], "u": host["u"][1:30], "z": host["z"][3:32]}
    assert_applied(library, (u[5:34], z[:29]), viewed)
    np.testing.assert_array_equal(library.get(u)[:5], host["u"][:5])
    np.testing.assert_array_equal(library.get(u)[34:], host["u"][34:])


def test_strided_inputs(library):
    def views(arrays):
        step = 2 if library.name == "torch" else -2  # PyTorch has no negative strides
        return {"M": arrays["M"].T, "u": arrays["u"][::2], "z": arrays["z"][::step]}

    host = operands()
    results = kernel_of(APPLY, library.device)(**views(on_device(library, host)))
    assert_applied(library, results, views(host))


def test_an_out_that_cannot_be_written_is_refused(library):
    kernel, given = kernel_of(APPLY, library.device), on_device(library, operands(4))
    with pytest.raises(ArgumentError, match=r"out\[0\] must be C-contiguous"):
        kernel(**given, out=(library.put(np.zeros((8, 3)))[::2], given["z"]))
    twice = batched_einsum("i->i", [[array(name, ("n",))] for name in "ab"])
    a, memory = library.put(np.ones(4)), library.put(np.zeros(7))
    with pytest.raises(ArgumentError, match="overlaps another array of out"):
        kernel_of(twice, library.device)(a=a, b=a, out=(memory[:4], memory[3:]))


@pytest.mark.parametrize(("length", "expected"), [(4, 14.0), (0, 0.0)])
def test_a_scalar_result_and_an_empty_sum(library, length, expected):
    x, out = library.put(np.arange(float(length))), library.put(np.array(np.nan))
    kernel = kernel_of(DOT, library.device)
    for (result,) in (kernel(self=x, double=x), kernel(self=x, double=x, out=(out,))):
        np.testing.assert_array_equal(library.get(result), np.array(expected), strict=True)


def test_awkward_names_and_a_numpy_scalar(cpu):
    micro = "\N{MICRO SIGN}"
    arrays = array("positional", ()), array("ü", (2,)), array(micro, (2,))
    kernel, x = Kernel(einsum(",i,i->i", *arrays), cpu), np.array([1.0, 2.0])
    for spelling in (micro, "\N{GREEK SMALL LETTER MU}"):
        (result,) = kernel(positional=np.float64(3), ü=x, **{spelling: x})
        np.testing.assert_array_equal(result, [3, 12])


@pytest.mark.parametrize("offset", [1, 8])
def test_numpy_arrays_that_are_read_only_or_oddly_placed(cpu, offset):
    def placed(value):
        content = bytes(offset) + value.tobytes()
        return np.frombuffer(content, value.dtype, offset=offset).reshape(value.shape)

    host = operands(1030)
    results = kernel_of(APPLY, cpu)(**{name: placed(value) for name, value in host.items()})
    assert_applied(open_library("numpy", cpu), results, host)


def test_a_cpu_uses_numpy_memory_in_place(cpu, monkeypatch):
    kernel, host = kernel_of(APPLY, cpu), operands()
    monkeypatch.delattr(type(open_backend(cpu)), "write")
    assert_applied(open_library("numpy", cpu), kernel(**host), host)


REAL, COMPLEX = np.zeros((37, 3)), np.zeros((37, 3), complex)


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"w": REAL}, ArgumentTypeError, "takes the arrays u, M, z by name: w is not one of them"),
        ({"u": REAL.tolist()}, ArgumentTypeError, "u must be a NumPy.* not list"),
        ({"u": REAL.astype("float32")}, DtypeError, "u must have dtype float64, not float32"),
        ({"u": REAL.astype(">f8")}, DtypeError, "not >f8"),
        ({"M": np.zeros((3, 4))}, ArgumentError, r"M must have shape \(3, 3\), not \(3, 4\)"),
        ({"u": np.zeros(37)}, ArgumentError, r"u must have shape \(E, 3\), not \(37,\)"),
        ({"u": np.zeros((36, 3))}, ArgumentError, "E is 3[67] in [uz]"),
        ({"out": REAL}, ArgumentTypeError, "out must be a tuple"),
        ({"out": (REAL,)}, ArgumentError, "2, not 1"),
        ({"out": (REAL, None)}, ArgumentTypeError, r"out\[1\] must be a NumPy"),
        ({"out": (REAL, REAL)}, DtypeError, r"out\[1\] must have dtype complex128"),
        ({"out": (REAL[1:], COMPLEX)}, ArgumentError, r"out\[0\] must have shape"),
        ({"out": (np.broadcast_to(REAL, (37, 3)), COMPLEX)}, ArgumentError, "read-only"),
    ],
)
def test_a_wrong_argument(cpu, change, error, message):
    with pytest.raises(error, match=message):
        kernel_of(APPLY, cpu)(**operands() | change)


def test_missing_positional_and_mixed_arguments(cpu):
    kernel, host = kernel_of(APPLY, cpu), operands()
    with pytest.raises(ArgumentTypeError, match="z is missing, Z is not one of them"):
        kernel(M=host["M"], u=host["u"], Z=host["z"])
    with pytest.raises(ArgumentTypeError, match="not by position"):
        kernel(*host.values())
    with pytest.raises(ArgumentTypeError, match="must be of one kind"):
        kernel(**host | {"u": open_library("pyopencl", cpu).put(host["u"])})


def test_pyopencl_arrays_on_the_callers_own_queues(cpu):
    import pyopencl as cl
    import pyopencl.array as cl_array

    context = cl.Context([open_backend(cpu).queue.device])
    queue, host = cl.CommandQueue(context), operands()
    library = Library(
        "", context, lambda one: cl_array.to_device(queue, one), lambda one: one.get()
    )
    given, late = on_device(library, host | {"u": REAL}), library.put(host["u"])
    with pytest.raises(ArgumentError, match="another OpenCL context"):
        kernel_of(APPLY, cpu)(**given)

    kernel = Kernel(APPLY, context)
    kernel(**given)[0].finish()
    gate = cl.UserEvent(context)
    cl.enqueue_copy(queue, given["u"].data, late.data, wait_for=[gate])
    results = kernel(**given)
    cl.enqueue_fill_buffer(queue, given["u"].data, np.float64(0), 0, late.nbytes)
    gate.set_status(cl.command_execution_status.COMPLETE)
    assert_applied(library, results, host)


@pytest.mark.gpu
def test_cupy_work_goes_to_the_current_stream_without_waiting():
    import cupy

    library, host = open_library("cupy", "cuda"), operands()
    kernel, given = kernel_of(APPLY, library.device), on_device(library, host)
    out = kernel(**given)
    cupy.cuda.Device().synchronize()
    with cupy.cuda.Stream(non_blocking=True) as stream:
        for result in out:
            result.fill(0)
        stream.begin_capture()  # fails on a wait, and misses work on any other stream
        kernel(**given, out=out)
        graph = stream.end_capture()
        assert not out[0].any()
        graph.launch(stream)
        assert_applied(library, out, host)


@pytest.mark.gpu
def test_cupy_arrays_need_a_cuda_kernel(cpu):
    given = on_device(open_library("cupy", None), operands())
    with pytest.raises(ArgumentTypeError, match="cannot take CuPy arrays"):
        kernel_of(APPLY, cpu)(**given)
