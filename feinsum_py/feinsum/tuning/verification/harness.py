"""Running a kernel on test data, and checking what it made of it."""

import math
from collections.abc import Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from feinsum.backends import Backend, Buffer, LoadedRecipe
from feinsum.expr import Array, Sizes, resolve_shape
from feinsum.expr.data import IndexArrays
from feinsum.expr.program import Computation
from feinsum.kernels import probes
from feinsum.plan import count_entries
from feinsum.tuning.verification.choice import (
    Reference,
    choose_references,
    skips_results,
    with_absent_entries,
)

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
        self, backend: Backend, result: Array, row: int, references: Sequence[Reference]
    ) -> None:
        self._backend = backend
        self._result, self._dtype = result, result.dtype
        self._data = [reference.data for reference in references]
        shape = resolve_shape(result.shape, self._data[0].sizes)
        self._entries = math.prod(shape)
        self.buffer = backend.allocate((self._entries + _GUARD_ENTRIES) * result.dtype.itemsize)
        self.is_accumulator = result in self._data[0].accumulators
        self._starts = [data.first_period(result) for data in self._data if self.is_accumulator]
        self._positions = [self._upload_positions(one, row, shape) for one in references]
        longest = max(count for count, _ in self._positions)
        self._fetched = backend.allocate(longest * result.dtype.itemsize)
        self._flag = backend.allocate(np.dtype(np.int32).itemsize)

    def _upload_positions(
        self, reference: Reference, row: int, shape: tuple[int, ...]
    ) -> tuple[int, Buffer]:
        positions = self._entries + np.arange(_GUARD_ENTRIES)
        if row in reference.rows:
            sampled = np.ravel_multi_index(np.ix_(*reference.axes(row)), shape) if shape else 0
            positions = np.concatenate([np.ravel(sampled), positions])
        buffer = self._backend.allocate(positions.nbytes)
        self._backend.write(buffer, positions)
        return len(positions), buffer

    def reset(self, number: int) -> None:
        """Poison the buffer, and give an accumulator its first values in a data set."""
        self._backend.fill(self.buffer, POISON)
        if self.is_accumulator:
            data, start = self._data[number], self._starts[number]
            data.fill_with(self._backend, self._result, self.buffer, start)

    def fetch(self, number: int) -> tuple[NDArray[Any], NDArray[Any]]:
        """Return the sample of a data set, and the guard."""
        count, positions = self._positions[number]
        fetched = np.empty(count, self._dtype)
        gather = _gather_probe(self._backend, fetched.itemsize)
        gather.run([self.buffer, positions], [self._fetched], {"n": len(fetched)})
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
        self,
        backend: Backend,
        expr: Computation,
        sizes: Sizes,
        insists: bool = True,
        references: Sequence[Reference] = (),
    ) -> None:
        """If `insists`, raise VerificationError unless the check is meaningful.

        Without `references` it chooses data for every result, with negative indices too.
        """
        self._backend = backend
        self._sizes = sizes
        self._insists = insists
        self._references = references = references or _for_every_result(expr, sizes, insists)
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
        self._results = [_Output(backend, one, k, references) for k, one in enumerate(expr.results)]
        self._outputs = [result.buffer for result in self._results]
        self._reset_outputs()
        self._check_outputs(tf32=False)  # builds the probes now, not within a candidate's deadline

    def restore_inputs(self) -> None:
        for number in [self._current] if self._takes_turns else range(len(self._references)):
            self._references[number].data.fill(self._backend, self._inputs[number])

    def run(self, recipe: LoadedRecipe) -> None:
        """Enqueue the recipe on the data that is for timing."""
        self._run(recipe, 0)

    def clear_accumulators(self) -> None:
        """Zero them, so that runs that are only timed never add up to an overflow."""
        for result in self._results:
            if result.is_accumulator:
                self._backend.fill(result.buffer, 0)

    def verify(self, recipe: LoadedRecipe) -> Finding:
        """Run the recipe once on each data set."""
        tf32, seconds = recipe.recipe.tf32, []
        for row in range(len(self._results)) if tf32 and self._insists else ():
            knowing = [reference for reference in self._references if row in reference.rows]
            if knowing and not any(reference.is_meaningful(row, tf32) for reference in knowing):
                return Finding(f"TF32's rounding would hide any error in row {row}", math.inf)
        for number in reversed(range(len(self._references))):
            self._select(number)
            self._reset_outputs()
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

    def _reset_outputs(self) -> None:
        for result in self._results:
            result.reset(self._current)

    def _check_outputs(self, tf32: bool) -> str | None:
        reference = self._references[self._current]
        for row, result in enumerate(self._results):
            sampled, guard = result.fetch(self._current)
            is_known = row in reference.rows
            if is_known and reference.shows_gaps(row) and result.has_poison():
                return f"part of row {row} was not written, at {self._sizes}"
            if (guard.view(np.uint8) != POISON).any():
                return f"it wrote past the end of row {row}, at {self._sizes}"
            if is_known and (mismatch := reference.mismatch(row, sampled, tf32)):
                return f"{mismatch}, at {self._sizes}"
        return None


class Check(NamedTuple):
    """A check is what a harness needs of the host, which any process can work out."""

    sizes: Sizes
    insists: bool
    references: Sequence[Reference]


def plan_checks(expr: Computation, sizes: Sizes, indices: IndexArrays | None = None) -> list[Check]:
    """Plan a check at ragged sizes, if those differ, and last the one at `sizes`.

    A result that would take the host long at `sizes` is checked at the largest that are quick.
    """
    ragged = ragged_sizes(expr, sizes)
    references = choose_references(expr, sizes, indices, may_skip=ragged != sizes)
    if ragged == sizes:
        references += with_absent_entries(references)
    checks = [Check(sizes, True, references)]
    if len({row for reference in references for row in reference.rows}) < len(expr.results):
        quick = _quick_sizes(expr, sizes, ragged)
        checks.append(Check(quick, True, _for_every_result(expr, quick, insists=True)))
    if ragged != sizes:
        checks.append(Check(ragged, False, _for_every_result(expr, ragged, insists=False)))
    return checks[::-1]


def make_harnesses(
    backend: Backend, expr: Computation, sizes: Sizes, indices: IndexArrays | None = None
) -> list[Harness]:
    return [Harness(backend, expr, *check) for check in plan_checks(expr, sizes, indices)]


def _for_every_result(expr: Computation, sizes: Sizes, insists: bool) -> list[Reference]:
    chosen = choose_references(expr, sizes, insists=insists)
    return [*chosen, *with_absent_entries(chosen)]


def _quick_sizes(expr: Computation, sizes: Sizes, least: Sizes) -> Sizes:
    while True:
        sizes = {name: max(n // 4 | 1, least[name]) for name, n in sizes.items()}
        if sizes == least or not skips_results(expr, sizes):
            return sizes


@cache
def _gather_probe(backend: Backend, itemsize: int) -> LoadedRecipe:
    return LoadedRecipe.build(backend, probes.gather(backend.device, itemsize))


@cache
def _poison_probe(backend: Backend, wordsize: int) -> LoadedRecipe:
    return LoadedRecipe.build(backend, probes.find_poison(backend.device, wordsize, POISON))
