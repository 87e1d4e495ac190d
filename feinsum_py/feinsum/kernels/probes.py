"""With these small, fixed kernels the tuner checks results and measures a device.

Each is launched with the size parameter `n`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from feinsum.codegen import fragments
from feinsum.codegen.builder import KernelBuilder, Variable
from feinsum.codegen.dtypes import cast
from feinsum.codegen.emit import assemble, emit
from feinsum.codegen.indexing import Expression, ceil_div, equal, less
from feinsum.codegen.tensor_cores import MMA_INSTRUCTIONS
from feinsum.codegen.vectors import widest_vector
from feinsum.device import Device, Feature
from feinsum.expr import Dtype
from feinsum.recipe import Argument, Code, Grid

_INT64 = np.dtype(np.int64)
_CHAINS = 16
"""A thread has enough independent sums to hide the latency of one multiply-add."""
_VECTOR_CHAINS = 12
"""So has a core, whose 16 registers also hold the factor."""


def _builder(device: Device, grid: Grid, threads: int) -> KernelBuilder:
    return KernelBuilder(device, grid, threads, ["n"])


def _block_size(device: Device) -> int:
    return min(256, device.limits.threads_per_block)


def _input(builder: KernelBuilder, position: int, dtype: Dtype) -> Variable:
    return builder.global_array(Argument("input", position), ["n"], dtype)


def _output(builder: KernelBuilder, dtype: Dtype) -> Variable:
    return builder.global_array(Argument("output", 0), ["n"], dtype)


def _finish(builder: KernelBuilder) -> Code:
    return assemble([emit(builder, index_dtype=np.int64)])


def _sweeping_builder(device: Device) -> KernelBuilder:
    threads = _block_size(device)
    return _builder(device, Grid(("n",), threads, limit=2**22), threads)


@contextmanager
def _each_entry(builder: KernelBuilder) -> Iterator[Expression]:
    n, sweep = builder.extent("n"), builder.grid.limit * builder.threads
    with builder.loop("sweep", builder.let("sweeps", ceil_div(n, sweep)), unroll=1) as step:
        position = step * sweep + builder.block * builder.threads + builder.thread
        entry = builder.let("entry", position, np.int64)
        with builder.when(less(entry, n)):
            yield entry


def _word(itemsize: int) -> Dtype:
    return np.dtype(np.complex128 if itemsize == 16 else f"u{itemsize}")


def gather(device: Device, itemsize: int) -> Code:
    """Set `output[k] = input0[input1[k]]` for k < n, with int64 positions."""
    builder = _sweeping_builder(device)
    values, positions = _input(builder, 0, _word(itemsize)), _input(builder, 1, _INT64)
    with _each_entry(builder) as entry:
        position = builder.let("position", positions[[entry]], np.int64)
        builder.assign(_output(builder, _word(itemsize))[[entry]], values[[position]])
    return _finish(builder)


def find_poison(device: Device, wordsize: int, byte: int) -> Code:
    """Set the int32 `output[0]` to 1 if one of the n words of `input0` is `byte` throughout."""
    builder = _sweeping_builder(device)
    words, flag = _input(builder, 0, _word(wordsize)), _output(builder, np.dtype(np.int32))
    poison = np.full(wordsize, byte, np.uint8).view(_word(wordsize))[0]
    with _each_entry(builder) as entry, builder.when(equal(words[[entry]], poison)):
        builder.assign(flag[[0]], 1)
    return _finish(builder)


def widest_word(device: Device) -> int:
    """Give the bytes of the widest word. One of 16 is a pair of float64."""
    return 16 if Feature.FLOAT64 in device.features else 8


def copy(device: Device) -> Code:
    """Copy n of the widest words from `input0` to `output`."""
    builder, word = _sweeping_builder(device), _word(widest_word(device))
    with _each_entry(builder) as entry:
        builder.assign(_output(builder, word)[[entry]], _input(builder, 0, word)[[entry]])
    return _finish(builder)


def pointer_chase(device: Device) -> Code:
    """One thread follows n links of the int64 `input0` from `output[0]`, and stores the last."""
    builder = _builder(device, Grid((1,), limit=1), 1)
    links, last = _input(builder, 0, _INT64), _output(builder, _INT64)
    here = builder.private_array("here", (), _INT64)[()]
    builder.assign(here, last[[0]])
    with builder.loop("hop", builder.extent("n"), unroll=1):
        builder.assign(here, links[[here]])
    builder.assign(last[[0]], here)
    return _finish(builder)


def empty(device: Device) -> Code:
    """One thread stores one int32 in `output`."""
    builder = _builder(device, Grid((1,), limit=1), 1)
    builder.assign(_output(builder, np.dtype(np.int32))[[0]], 0)
    return _finish(builder)


def arithmetic(device: Device, dtype: Dtype, tensor_cores: bool = False) -> tuple[Code, int]:
    """Give a kernel that fills the device with n rounds of multiply-adds, and a round's FLOPs.

    It reads 256 values in (-1, 1) from `input0`, and stores one for each thread in `output`.
    """
    if device.kind == "cpu":
        return _vector_arithmetic(device, dtype)
    mma = MMA_INSTRUCTIONS["mma_float64"]
    threads, blocks = _block_size(device), 8 * device.limits.units
    builder = _builder(device, Grid((blocks,), limit=blocks), threads)
    values = builder.global_array(Argument("input", 0), [256], dtype)
    results = builder.global_array(Argument("output", 0), [blocks, threads], dtype)
    sums, factors = (builder.private_array(name, [_CHAINS], dtype) for name in ("sums", "factors"))
    with builder.loop("chain", _CHAINS) as chain:
        builder.assign(sums[[chain]], cast(chain, dtype))
        builder.assign(factors[[chain]], values[[(builder.thread + chain) % 256]])
    with builder.loop("round", builder.extent("n"), unroll=8):
        if tensor_cores:
            with builder.loop("chain", _CHAINS // fragments.ACCUMULATOR_SLOTS) as chain:
                target = sums[[chain * fragments.ACCUMULATOR_SLOTS]]
                builder.call(mma.name, [target], factors[[0]], factors[[8]])
        else:
            with builder.loop("chain", _CHAINS) as chain:
                builder.assign(sums[[chain]], sums[[chain]] * factors[[0]] + factors[[1]])
    builder.assign(results[[builder.block, builder.thread]], sum(sums[[n]] for n in range(_CHAINS)))
    return _finish(builder), 2 * _CHAINS * (mma.depth if tensor_cores else 1) * threads * blocks


def _vector_arithmetic(device: Device, dtype: Dtype) -> tuple[Code, int]:
    """A CPU's compiler would not fill the widest registers by itself."""
    vector, blocks = widest_vector(dtype, device.limits.vector_bytes), 8 * device.limits.units
    entries = _VECTOR_CHAINS * vector.width
    builder = _builder(device, Grid((blocks,), limit=blocks), 1)
    values = builder.global_array(Argument("input", 0), [256], dtype)
    results = builder.global_array(Argument("output", 0), [blocks], dtype)
    sums = builder.private_array("sums", [entries], dtype)
    factor = builder.private_array("factor", [vector.width], dtype)
    with builder.loop("entry", entries) as entry:
        builder.assign(sums[[entry]], values[[entry]])
    with builder.loop("lane", vector.width) as lane:  # so small that no sum ever leaves the range
        builder.assign(factor[[lane]], values[[lane]] * dtype.type(2.0**-60))
    with (
        builder.loop("round", builder.extent("n"), unroll=1),
        builder.loop("chain", _VECTOR_CHAINS) as chain,
    ):
        own = sums[[chain * vector.width]]
        builder.call(vector.intrinsic("multiply_add"), [own], own, factor[[0]])
    total = results[[builder.block]]
    builder.assign(total, 0)
    with builder.loop("entry", entries) as entry:
        builder.assign(total, total + sums[[entry]])
    return _finish(builder), 2 * entries * blocks
