"""What the tests of generated kernels share."""

import os

import numpy as np

from feinsum.backends import LoadedRecipe, open_backend
from feinsum.device import Device, Feature, Limits
from feinsum.errors import IllegalScheduleError
from feinsum.expr import array, batched_einsum, resolve_shape
from feinsum.expr.dtypes import float_info
from feinsum.recipe import Allowances
from feinsum.resolve import Resolver
from feinsum.spaces import base
from feinsum.spaces.registry import SPACES

H100 = Device(
    backend="cuda",
    index=0,
    name="NVIDIA H100 80GB HBM3",
    kind="gpu",
    architecture="sm_90",
    driver="CUDA 13.0",
    compiler="NVRTC 13.0",
    limits=Limits(
        units=132,
        lanes=32,
        threads_per_block=1024,
        threads_per_unit=2048,
        shared_bytes_per_block=232448,
        shared_bytes_per_unit=233472,
        registers_per_unit=65536,
        arguments=512,
        memory_bytes=80 * 2**30,
        allocation_bytes=80 * 2**30,
    ),
    features=frozenset(Feature),
)

_GUARD_BYTES = 256

IS_THOROUGH = bool(os.environ.get("FEINSUM_TEST_ALL"))


def points_on(device):
    """How many random points of a space to check. A CPU is slow to build GPU schedules."""
    return 2 if IS_THOROUGH or device.kind == "gpu" else 1


def make_einsum(subscripts, rows, dtypes="float64", **extents):
    """`rows` is such as "J D u, J D v". An index without an extent is a size parameter."""
    terms = subscripts.split("->")[0].split(",")

    def operand(name, term):
        dtype = dtypes if isinstance(dtypes, str) else dtypes.get(name, "float64")
        return array(name, [extents.get(index, index.upper()) for index in term], dtype)

    return batched_einsum(
        subscripts, [list(map(operand, row.split(), terms)) for row in rows.split(",")]
    )


def random_inputs(expr, sizes, seed=0):
    generator = np.random.default_rng(seed)

    def draw(shape, dtype):
        if dtype.kind == "b":
            return generator.random(shape) < 0.4
        if dtype.kind in "iu":
            return generator.integers(-100, 100, shape).astype(dtype)
        real, imaginary = generator.uniform(-1, 1, (2, *shape))
        return (real + 1j * imaginary if dtype.kind == "c" else real).astype(dtype)

    return {
        name: np.asarray(draw(resolve_shape(operand.shape, sizes), operand.dtype))
        for name, operand in expr.arrays.items()
    }


def run_code(device, code, expr, sizes, inputs):
    """The outputs. They start poisoned, and nothing may be written past their ends."""
    backend = open_backend(str(device))
    buffers = [backend.allocate(host.nbytes) for host in inputs.values()]
    for buffer, host in zip(buffers, inputs.values(), strict=True):
        backend.write(buffer, host)
    shape = resolve_shape(expr.output_shape, sizes)
    hosts = [
        np.empty(np.empty(shape, t).nbytes + _GUARD_BYTES, np.uint8) for t in expr.output_dtypes
    ]
    outputs = [backend.allocate(host.nbytes) for host in hosts]
    for buffer in outputs:
        backend.fill(buffer, 0xFF)
    LoadedRecipe.build(backend, code).run(
        buffers, outputs, {n: sizes[n] for n in expr.size_parameters}
    )
    for buffer, host in zip(outputs, hosts, strict=True):
        backend.read(buffer, host)
        assert (host[-_GUARD_BYTES:] == 0xFF).all()
    return [
        host[:-_GUARD_BYTES].view(dtype).reshape(shape)
        for host, dtype in zip(hosts, expr.output_dtypes, strict=True)
    ]


def assert_matches_numpy(outputs, expr, inputs):
    for row, actual in zip(expr.rows, outputs, strict=True):
        operands = [inputs[operand.name] for operand in row]
        if actual.dtype.kind in "biu":
            np.testing.assert_array_equal(actual, np.einsum(expr.subscripts, *operands))
            continue
        widest = np.complex128 if actual.dtype.kind == "c" else np.float64
        wide = [operand.astype(widest) for operand in operands]
        expected = np.einsum(expr.subscripts, *wide, optimize=True)
        scale = np.abs(expected[np.isfinite(expected)]).max(initial=1)
        tolerance = 16 * float(float_info(actual.dtype).eps) * scale
        np.testing.assert_allclose(actual.astype(widest), expected, rtol=0, atol=tolerance)


def check_code(device, code, expr, sizes):
    inputs = random_inputs(expr, sizes)
    assert_matches_numpy(run_code(device, code, expr, sizes, inputs), expr, inputs)


def random_point(space, generator, largest=32):
    """A legal point with few and small blocks, so that short axes still take several visits."""
    choices = dict(space.parameters())
    choices |= {name: (n,) for name, n in (("waves", 1), ("headroom", 280)) if name in choices}
    for name, values in choices.items():
        if name.startswith(("tile", "threads")) or name.endswith("warps"):
            choices[name] = [n for n in values if n <= (5 if "warps" in name else largest)]
    while True:
        try:
            return space.assess({k: generator.choice(v) for k, v in choices.items()}).params
        except IllegalScheduleError:
            continue


def spaces_for(expr, sizes, device, allowed=None):
    """The spaces that apply, as they are without any records."""
    return Resolver(device).spaces(expr, sizes, allowed or Allowances())


def default_point(expr, sizes, device, allowed=None):
    return base.default_point(spaces_for(expr, sizes, device, allowed))


def open_space(kind, expr, sizes, device, allowed=None):
    """A space, by its class or its name, as it is without any records."""
    kind = SPACES[kind] if isinstance(kind, str) else kind
    return kind(expr, sizes, device, allowed, Resolver(device))
