"""Running a kernel on test data, and checking what it made of it."""

import math
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from feinsum.backends import Backend, Buffer, LoadedRecipe
from feinsum.expr import Dtype, Sizes, resolve_shape
from feinsum.expr.program import Computation
from feinsum.kernels import probes
from feinsum.plan import count_entries
from feinsum.tuning.verification.choice import choose_references

POISON = 0xFF
"""This byte makes a NaN, an odd integer or an invalid bool, none of which the data can give."""
_GUARD_ENTRIES = 8192
_LONE_RAGGED_SIZE = 331
_RAGGED_SIZE = 37
_SPARE_MEMORY = 1 / 8
"""This share of a device may hold further data sets. Larger ones take turns in one place."""


def ragged_sizes(expr: Computation, sizes: Sizes) -> dict[str, int]:
    """Return small odd sizes, all different, that span some tiles and end within one."""
    shapes = (array.shape for array in (*expr.arrays.values(), *expr.results))
    is_lone = len(sizes) == 1 and all(sum(isinstance(n, str) for n in one) <= 1 for one in shapes)
    first = _LONE_RAGGED_SIZE if is_lone else _RAGGED_SIZE
    return {
        name: min(first + 4 * number, max(sizes[name] - 2, 0) | 1)
        for number, name in enumerate(expr.size_parameters)
    }


class Finding(NamedTuple):
    fault: str | None
    seconds: float
    """This is the time of the quickest run."""


class _Output:
    """An output is a result's buffer, with a guard after it."""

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
        """Return the sample and the guard."""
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


class Harness:
    """A harness holds a computation's data sets and outputs on a device, at some sizes."""

    def __init__(
        self, backend: Backend, expr: Computation, sizes: Sizes, insists: bool = True
    ) -> None:
        """If `insists`, raise VerificationError unless the check is meaningful."""
        self._backend = backend
        self._sizes = sizes
        self._insists = insists
        self._references = choose_references(expr, sizes, insists=insists)
        first, *others = (reference.data for reference in self._references)
        nbytes = sum(count_entries(x, sizes) * x.dtype.itemsize for x in expr.arrays.values())
        spare = _SPARE_MEMORY * backend.device.limits.memory_bytes
        self._takes_turns = nbytes * len(others) > spare
        self._inputs: list[list[Buffer]] = [first.allocate(backend)]
        self._inputs += [
            self._inputs[0] if self._takes_turns else data.allocate(backend) for data in others
        ]
        self._scalars = [data.scalars() for data in (first, *others)]
        self._current = 0
        axes = self._references[0].axes  # which all the data sets share
        self._results = [
            _Output(backend, resolve_shape(one.shape, sizes), one.dtype, axes(row))
            for row, one in enumerate(expr.results)
        ]
        self._outputs = [result.buffer for result in self._results]
        self._poison()
        self._check_outputs(tf32=False)  # builds the probes now, not within a candidate's deadline

    def restore_inputs(self) -> None:
        for number in [self._current] if self._takes_turns else range(len(self._references)):
            self._references[number].data.fill(self._backend, self._inputs[number])

    def run(self, recipe: LoadedRecipe) -> None:
        """Enqueue the recipe on the data that is for timing."""
        self._run(recipe, 0)

    def verify(self, recipe: LoadedRecipe) -> Finding:
        """Run the recipe once on each data set."""
        tf32, seconds = recipe.recipe.tf32, []
        for row in range(len(self._results)) if tf32 and self._insists else ():
            if not any(reference.is_meaningful(row, tf32) for reference in self._references):
                return Finding(f"TF32's rounding would hide any error in row {row}", math.inf)
        for number in reversed(range(len(self._references))):
            self._select(number)
            self._poison()
            seconds.append(self._backend.time(partial(self._run, recipe, number)))
            if fault := self._check_outputs(tf32):
                return Finding(fault, math.inf)
        return Finding(None, min(seconds))

    def _select(self, number: int) -> None:
        is_missing, self._current = self._takes_turns and number != self._current, number
        if is_missing:
            self.restore_inputs()

    def _run(self, recipe: LoadedRecipe, number: int) -> None:
        self._select(number)
        recipe.run(self._inputs[number], self._outputs, self._sizes, self._scalars[number])

    def _poison(self) -> None:
        for output in self._outputs:
            self._backend.fill(output, POISON)

    def _check_outputs(self, tf32: bool) -> str | None:
        reference = self._references[self._current]
        for row, result in enumerate(self._results):
            sampled, guard = result.fetch()
            if reference.shows_gaps(row) and result.has_poison():
                return f"part of row {row} was not written, at {self._sizes}"
            if (guard.view(np.uint8) != POISON).any():
                return f"it wrote past the end of row {row}, at {self._sizes}"
            if mismatch := reference.mismatch(row, sampled, tf32):
                return f"{mismatch}, at {self._sizes}"
        return None


def make_harnesses(backend: Backend, expr: Computation, sizes: Sizes) -> list[Harness]:
    """Make a harness at ragged sizes, if those differ, and last the one at `sizes`."""
    full, ragged = Harness(backend, expr, sizes), ragged_sizes(expr, sizes)
    return [full] if ragged == sizes else [Harness(backend, expr, ragged, insists=False), full]


@cache
def _gather_probe(backend: Backend, itemsize: int) -> LoadedRecipe:
    return LoadedRecipe.build(backend, probes.gather(backend.device, itemsize))


@cache
def _poison_probe(backend: Backend, wordsize: int) -> LoadedRecipe:
    return LoadedRecipe.build(backend, probes.find_poison(backend.device, wordsize, POISON))
