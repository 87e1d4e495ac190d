"""This finds local memory for the intermediates of a chain."""

import math
from collections.abc import Iterable, Mapping, Sequence

from feinsum.codegen.indexing import ceil_div
from feinsum.device import Limits
from feinsum.errors import IllegalScheduleError
from feinsum.kernels.cpu.schedule import ALIASING_BYTES, LINE_BYTES, BoxTerm
from feinsum.kernels.cpu_chain.schedule import ChainStep, LocalBuffer, PointwiseStep, tensor_of
from feinsum.kernels.pieces.layout import first_fit
from feinsum.plan import Tensor


def allocate(
    shapes: Mapping[Tensor, tuple[int, ...]],
    setup: Sequence[ChainStep],
    steps: Sequence[ChainStep],
    limits: Limits,
) -> dict[Tensor, LocalBuffer]:
    """Bytes are used again as soon as they are free, so that few have to stay in the cache."""
    every = [*setup, *steps]
    last_use = {term.tensor: n for n, step in enumerate(every) for term in step.terms}
    last_use |= {term.tensor: len(every) for step in setup for term in step.terms}
    buffers: dict[Tensor, LocalBuffer] = {}
    for number, step in enumerate(every):
        spent = [
            t for t in _read_in_passing(step) if t.tensor in shapes and last_use[t.tensor] == number
        ]
        for term in step.terms:
            if (tensor := tensor_of(term)) not in shapes or tensor in buffers:
                continue
            like = (old for old in spent if (old.indices, old.dtype) == (term.indices, term.dtype))
            if old := next(like, None):
                spent.remove(old)
                buffers[tensor] = buffers[tensor_of(old)]
            else:
                live = (buffer for one, buffer in buffers.items() if last_use[one] >= number)
                buffers[tensor] = _place(shapes[tensor], tensor.dtype.itemsize, live, limits)
    return buffers


def _read_in_passing(step: ChainStep) -> list[BoxTerm]:
    """List the terms that a step may overwrite, if they have its indices.

    It reads each of their entries once, just before it stores its own.
    """
    if (
        not isinstance(step, PointwiseStep)
        or step.box.tile[step.box.lane_index] % step.box.vector.width
    ):
        return []
    tensors = [term.tensor for term in step.loads.values()]
    return [term for term in step.loads.values() if tensors.count(term.tensor) == 1]


def _place(
    shape: tuple[int, ...], itemsize: int, live: Iterable[LocalBuffer], limits: Limits
) -> LocalBuffer:
    *outer, row = shape or (1,)
    if row * itemsize > limits.vector_bytes:  # vectors then seldom straddle two cache lines
        row = _rounded_up(row, max(1, limits.vector_bytes // itemsize))
    if outer and row * itemsize % ALIASING_BYTES == 0:
        row += LINE_BYTES // itemsize
    padded = (*outer, row)
    nbytes = _rounded_up(math.prod(padded) * itemsize, LINE_BYTES)
    if nbytes % ALIASING_BYTES == 0:
        nbytes += LINE_BYTES
    start = first_fit(nbytes, ((buffer.start, buffer.end) for buffer in live))
    if start + nbytes > limits.shared_bytes_per_block:
        raise IllegalScheduleError(f"{start + nbytes:,} bytes do not fit in local memory")
    strides = tuple(math.prod(padded[axis + 1 :]) for axis in range(len(shape)))
    return LocalBuffer(shape, strides, start, start + nbytes)


def _rounded_up(number: int, unit: int) -> int:
    return int(ceil_div(number, unit)) * unit
