"""An einsum's arrays on the device, and the checks of what a kernel made of them."""

import math
from functools import cache

import numpy as np

from feinsum.backends import Backend, LoadedRecipe
from feinsum.expr import BatchedEinsum, Sizes, resolve_shape
from feinsum.spaces import probes
from feinsum.tuning.data import RandomData
from feinsum.tuning.reference import Reference

_POISON = 0xFF
"""Makes a NaN, an odd integer or an invalid bool, none of which the data can give."""
_GUARD_ENTRIES = 8192
_LONE_RAGGED_SIZE = 331
_RAGGED_SIZE = 37


def ragged_sizes(expr: BatchedEinsum, sizes: Sizes) -> dict[str, int]:
    """Small odd sizes, all different, that span some tiles and end within one."""
    parametric_indices = sum(isinstance(extent, str) for extent in expr.extents.values())
    first = _LONE_RAGGED_SIZE if parametric_indices == 1 else _RAGGED_SIZE
    return {
        name: min(first + 4 * number, max(sizes[name] - 2, 0) | 1)
        for number, name in enumerate(expr.size_parameters)
    }


class Problem:
    def __init__(self, backend: Backend, expr: BatchedEinsum, sizes: Sizes) -> None:
        self._backend = backend
        self._sizes = sizes
        self._dtypes = expr.output_dtypes
        self._entries = math.prod(resolve_shape(expr.output_shape, sizes))
        self._data = RandomData(expr, sizes)
        self._inputs = self._data.allocate(backend)
        self._outputs = [
            backend.allocate((self._entries + _GUARD_ENTRIES) * dtype.itemsize)
            for dtype in self._dtypes
        ]
        self._reference = Reference(self._data)

        guard = self._entries + np.arange(_GUARD_ENTRIES)
        positions = np.concatenate([self._reference.positions, guard])
        self._fetched_count = len(positions)
        self._positions = backend.allocate(positions.nbytes)
        backend.write(self._positions, positions)
        self._fetched = backend.allocate(len(positions) * max(d.itemsize for d in self._dtypes))
        self._flag = backend.allocate(np.dtype(np.int32).itemsize)
        self.poison()
        self.find_fault()  # builds the probes now, not within the first candidate's deadline

    def restore_inputs(self) -> None:
        self._data.fill(self._backend, self._inputs)

    def poison(self) -> None:
        for output in self._outputs:
            self._backend.fill(output, _POISON)

    def run(self, recipe: LoadedRecipe) -> None:
        recipe.run(self._inputs, self._outputs, self._sizes)

    def find_fault(self, tf32: bool = False) -> str | None:
        """What is wrong with the outputs, which were poisoned before the run, if anything."""
        for row in range(len(self._outputs)):
            fetched = self._fetch(row)
            sampled, guard = fetched[:-_GUARD_ENTRIES], fetched[-_GUARD_ENTRIES:]
            if self._has_poison(row):
                return f"part of row {row} was not written, at {self._sizes}"
            if (guard.view(np.uint8) != _POISON).any():
                return f"it wrote past the end of row {row}, at {self._sizes}"
            if mismatch := self._reference.mismatch(row, sampled, tf32):
                return f"{mismatch}, at {self._sizes}"
        return None

    def _fetch(self, row: int) -> np.ndarray:
        fetched = np.empty(self._fetched_count, self._dtypes[row])
        gather = _gather_probe(self._backend, fetched.itemsize)
        gather.run([self._outputs[row], self._positions], [self._fetched], {"n": len(fetched)})
        self._backend.read(self._fetched, fetched)
        return fetched

    def _has_poison(self, row: int) -> bool:
        dtype = self._dtypes[row]
        parts = 2 if dtype.kind == "c" else 1
        probe = _poison_probe(self._backend, dtype.itemsize // parts)
        self._backend.fill(self._flag, 0)
        probe.run([self._outputs[row]], [self._flag], {"n": parts * self._entries})
        flag = np.empty(1, np.int32)
        self._backend.read(self._flag, flag)
        return bool(flag[0])


@cache
def _gather_probe(backend: Backend, itemsize: int) -> LoadedRecipe:
    return LoadedRecipe.build(backend, probes.gather(backend.device, itemsize))


@cache
def _poison_probe(backend: Backend, wordsize: int) -> LoadedRecipe:
    return LoadedRecipe.build(backend, probes.find_poison(backend.device, wordsize, _POISON))
