"""Random calls of `contract`, on operands that lie in memory in every way."""

from typing import NamedTuple

import numpy as np

from feinsum.expr.dtypes import is_half, promote

EXTENTS = (1, 2, 3, 5, 8, 17, 40, 300)


class View(NamedTuple):
    """A view is made alike of any library's copy of the memory."""

    memory: np.ndarray
    shape: tuple
    strides: tuple

    def of(self, kind, put):
        return kind.view(put(self.memory), self.shape, self.strides)


class Call(NamedTuple):
    subscripts: str
    views: list
    order: str

    def expected(self):
        """Entries are small integers, so only a 16-bit result is rounded."""
        dtype = promote(view.memory.dtype for view in self.views)
        arrays = [np.ndarray(v.shape, v.memory.dtype, v.memory, 0, v.strides) for v in self.views]
        exact = [array.astype(float if is_half(dtype) else dtype) for array in arrays]
        return np.asarray(np.einsum(self.subscripts, *exact)).astype(dtype)


def random_call(rng, dtypes, most_points=50_000):
    """`dtypes` has one for each operand."""
    extents = {index: int(rng.choice(EXTENTS)) for index in "abcdef"[: rng.integers(1, 7)]}
    while np.prod(list(extents.values())) > most_points:
        extents[max(extents, key=extents.get)] //= 3
    terms = [
        rng.choice(
            list(extents), rng.integers(min(len(extents), 4) + 1), replace=rng.random() < 0.1
        )
        for _ in dtypes
    ]
    present = sorted({index for term in terms for index in term})
    output = rng.permutation(present)[: rng.integers(len(present) + 1)]
    subscripts = ",".join(map("".join, terms)) + "->" + "".join(output)
    shapes = [tuple(extents[index] for index in term) for term in terms]
    views = [random_view(rng, *pair) for pair in zip(shapes, dtypes, strict=True)]
    return Call(subscripts, views, str(rng.choice(["C", "C", "F"])))


def random_view(rng, shape, dtype):
    """Its axes may be permuted, gapped, broadcast or overlapping."""
    strides, step = [0] * len(shape), 1
    for axis in rng.permutation(len(shape)) if rng.random() < 0.4 else reversed(range(len(shape))):
        strides[axis] = step * int(rng.choice([1, 0, 2], p=[0.8, 0.1, 0.1]))
        if rng.random() < 0.9:
            step = max(step, strides[axis] * shape[axis])
    span = 1 + sum(stride * (extent - 1) for stride, extent in zip(strides, shape, strict=True))
    values = rng.integers(-1, 2, span) + (
        1j * rng.integers(-1, 2, span) if dtype.kind == "c" else 0
    )
    return View(values.astype(dtype), shape, tuple(stride * dtype.itemsize for stride in strides))


def assert_right(call, result):
    assert result.dtype == call.expected().dtype
    assert np.array_equal(result, call.expected()), call.subscripts
