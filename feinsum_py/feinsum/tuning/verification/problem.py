"""An einsum's arrays on the device, and the checks of what a kernel made of them."""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.backends import Backend, LoadedRecipe
from feinsum.expr import BatchedEinsum, Dtype, Sizes, resolve_shape
from feinsum.expr.program import Computation
from feinsum.spaces import probes
from feinsum.tuning.verification.data import RandomData
from feinsum.tuning.verification.program_reference import ProgramReference
from feinsum.tuning.verification.reference import Reference

_POISON = 0xFF
"""Makes a NaN, an odd integer or an invalid bool, none of which the data can give."""
_GUARD_ENTRIES = 8192
_LONE_RAGGED_SIZE = 331
_RAGGED_SIZE = 37


def ragged_sizes(expr: Computation, sizes: Sizes) -> dict[str, int]:
    """Small odd sizes, all different, that span some tiles and end within one."""
    shapes = (array.shape for array in (*expr.arrays.values(), *expr.results))
    is_lone = len(sizes) == 1 and all(sum(isinstance(n, str) for n in one) <= 1 for one in shapes)
    first = _LONE_RAGGED_SIZE if is_lone else _RAGGED_SIZE
    return {
        name: min(first + 4 * number, max(sizes[name] - 2, 0) | 1)
        for number, name in enumerate(expr.size_parameters)
    }


def make_problem_data(
    expr: Computation, sizes: Sizes, lenient: bool = False
) -> tuple[RandomData, Reference | ProgramReference]:
    """Operands, and the right results for them."""
    data = RandomData(expr, sizes)
    if isinstance(expr, BatchedEinsum) and expr.semiring.is_ordinary:
        return data, Reference(data, lenient)
    if (reference := ProgramReference(data, lenient)).is_finite:
        return data, reference
    data = RandomData(expr, sizes, is_positive=True)  # any kernel would agree with a NaN
    return data, ProgramReference(data, lenient)


class _Output:
    """A result's buffer, with a guard after it."""

    def __init__(
        self, backend: Backend, shape: tuple[int, ...], dtype: Dtype, axes: list[NDArray[np.int64]]
    ) -> None:
        self._backend = backend
        self._dtype = dtype
        self._entries = math.prod(shape)
        self.buffer = backend.allocate((self._entries + _GUARD_ENTRIES) * dtype.itemsize)
        sampled = np.ravel_multi_index(np.ix_(*axes), shape) if shape else 0
        positions = np.concatenate([np.ravel(sampled), self._entries + np.arange(_GUARD_ENTRIES)])
        self._count = len(positions)
        self._positions = backend.allocate(positions.nbytes)
        backend.write(self._positions, positions)
        self._fetched = backend.allocate(len(positions) * dtype.itemsize)
        self._flag = backend.allocate(np.dtype(np.int32).itemsize)

    def fetch(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The sample and the guard."""
        fetched = np.empty(self._count, self._dtype)
        gather = _gather_probe(self._backend, fetched.itemsize)
        gather.run([self.buffer, self._positions], [self._fetched], {"n": len(fetched)})
        self._backend.read(self._fetched, fetched)
        return fetched[:-_GUARD_ENTRIES], fetched[-_GUARD_ENTRIES:]

    def has_poison(self) -> bool:
        parts = 2 if self._dtype.kind == "c" else 1
        probe = _poison_probe(self._backend, self._dtype.itemsize // parts)
        self._backend.fill(self._flag, 0)
        probe.run([self.buffer], [self._flag], {"n": parts * self._entries})
        flag = np.empty(1, np.int32)
        self._backend.read(self._flag, flag)
        return bool(flag[0])


class Problem:
    def __init__(self, backend: Backend, expr: Computation, sizes: Sizes) -> None:
        self._backend = backend
        self._sizes = sizes
        self._data, self._reference = make_problem_data(expr, sizes)
        self._inputs, self._scalars = self._data.allocate(backend), self._data.scalars()
        self._results = [
            _Output(backend, resolve_shape(one.shape, sizes), one.dtype, self._reference.axes(row))
            for row, one in enumerate(expr.results)
        ]
        self._outputs = [result.buffer for result in self._results]
        self.poison()
        self.find_fault()  # builds the probes now, not within the first candidate's deadline

    def restore_inputs(self) -> None:
        self._data.fill(self._backend, self._inputs)

    def poison(self) -> None:
        for output in self._outputs:
            self._backend.fill(output, _POISON)

    def run(self, recipe: LoadedRecipe) -> None:
        recipe.run(self._inputs, self._outputs, self._sizes, self._scalars)

    def find_fault(self, tf32: bool = False) -> str | None:
        """What is wrong with the outputs, which were poisoned before the run, if anything."""
        for row, result in enumerate(self._results):
            sampled, guard = result.fetch()
            if self._reference.shows_gaps(row) and result.has_poison():
                return f"part of row {row} was not written, at {self._sizes}"
            if (guard.view(np.uint8) != _POISON).any():
                return f"it wrote past the end of row {row}, at {self._sizes}"
            if mismatch := self._reference.mismatch(row, sampled, tf32):
                return f"{mismatch}, at {self._sizes}"
        return None


@cache
def _gather_probe(backend: Backend, itemsize: int) -> LoadedRecipe:
    return LoadedRecipe.build(backend, probes.gather(backend.device, itemsize))


@cache
def _poison_probe(backend: Backend, wordsize: int) -> LoadedRecipe:
    return LoadedRecipe.build(backend, probes.find_poison(backend.device, wordsize, _POISON))
