"""Evaluating a program on the host, at just the positions that a sample needs."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
import opt_einsum
from numpy.typing import NDArray

from feinsum.expr import Array, Dtype
from feinsum.expr.dtypes import float_info, is_half, is_inexact
from feinsum.expr.program import (
    Access,
    Apply,
    Constant,
    Formula,
    Gather,
    Index,
    Reduce,
    Scalar,
    Size,
    Statement,
)
from feinsum.expr.program.formulas import accesses
from feinsum.plan import arithmetic_dtype
from feinsum.tuning.verification.data import RandomData
from feinsum.tuning.verification.pointwise import (
    Values,
    apply_function,
    held,
    held_as,
    nearly_equal,
)
from feinsum.tuning.verification.program_sample import (
    IndexPositions,
    ProgramSample,
    as_array,
    grids_of,
)
from feinsum.tuning.verification.rounding import Rounding, run_length, truncation_bias
from feinsum.tuning.verification.sample import equation

FaultSite: TypeAlias = Formula | Array
"""A fault is put in a node, what a `+=` adds (by its `into`), or an accumulator's first value."""

_EPSILONS_OF_A_SUM = 12
_SMALLEST_FAULT = 1 / 64
_EPSILONS_OF_A_FAULT = 64


class HostEvaluator:
    def __init__(self, data: RandomData, sample: ProgramSample) -> None:
        self._data = data
        self._sample = sample
        self._gathered: dict[tuple[Array, Access | Gather], Any] = {}
        """This holds what a statement reads: an input's values, or places in an earlier target."""
        self._destinations: dict[tuple[Array, Gather], tuple[Any, Any]] = {}
        self._known: dict[Array, Values] = {}
        self._added: dict[Array, tuple[NDArray[Any], NDArray[Any]]] = {}
        """This holds the number of terms in each entry of an accumulator, and their magnitude."""
        self._rounding = Rounding()
        self._faulty: FaultSite | None = None

    def results(self, rounding: Rounding, faulty: FaultSite | None = None) -> list[Values]:
        """Evaluate each result on the grid of its sampled axes, with an error in the part `faulty`.

        Raises FloatingPointError if even double precision overflows.
        """
        self._known, self._rounding, self._faulty = {}, rounding, faulty
        sample = self._sample
        with np.errstate(all="ignore", over="ignore" if rounding.is_noisy or faulty else "raise"):
            for accumulator in sample.program.accumulators:
                self._start(accumulator)
            for statement in sample.program.statements:
                self._known[statement.target] = np.asarray(self._statement(statement))
                if statement.into:
                    self._scatter(statement, statement.into)
        return [
            np.asarray(self._known[one][self._places(one, np.ix_(*sample.axes[one]))])
            for one in sample.program.results
        ]

    def _statement(self, statement: Statement) -> Values:
        box, value = self._sample.boxes[statement.target], statement.value
        if not isinstance(value, Reduce):
            shape = tuple(map(len, box.values()))
            return np.broadcast_to(self._pointwise(value, statement.target, box), shape)
        if value.reduction == "sum":
            return self._with_fault(value, self._sum(statement, value, box))
        terms = self._pointwise(value.body, statement.target, box)
        terms = terms.reshape(*terms.shape[: len(statement.indices)], -1)
        if value is self._faulty and terms.shape[-1] > 1:
            lengths = self._sample.reduced_lengths(value)
            last = [(n - 1) % self._sample.periods.of(statement, i) for i, n in lengths.items()]
            shape = tuple(len(box[index]) for index in lengths)
            terms = np.delete(terms, np.ravel_multi_index(last, shape), axis=-1)
        return np.asarray(getattr(np, value.reduction)(terms, axis=-1))

    def _start(self, accumulator: Array) -> None:
        at = np.ix_(*map(as_array, self._sample.needs[accumulator]))
        values = self._known[accumulator] = self._with_fault(
            accumulator, self._input(accumulator, at)
        )
        self._added[accumulator] = np.zeros(values.size), np.ravel(abs(1.0 * values))

    def _scatter(self, statement: Statement, into: Gather) -> None:
        """Add the contributions to the needed entries. A kernel may add them in any order."""
        accumulator, key = into.array, (statement.target, into)
        if key not in self._destinations:
            self._destinations[key] = self._destination(statement, into)
        is_kept, places = self._destinations[key]
        terms = self._with_fault(into, held(self._known[statement.target], into.dtype))[is_kept]
        total = self._known[accumulator].flatten()
        np.add.at(total, places, terms)
        if self._rounding.is_noisy and is_inexact(into.dtype):
            counts, magnitudes = self._added[accumulator]
            counts += np.bincount(places, minlength=total.size)
            magnitudes += np.bincount(places, abs(terms), total.size)
            # Like terms round alike, so the errors of additions in a row are taken to add up.
            epsilons = (_EPSILONS_OF_A_SUM + counts) * (counts > 0)
            total = self._rounding.result(total, into.dtype, epsilons * magnitudes)
        self._known[accumulator] = total.reshape(self._known[accumulator].shape)

    def _destination(self, statement: Statement, into: Gather) -> tuple[Any, Any]:
        """Return which contributions go to needed entries, and where those are held."""
        box = {i: self._sample.boxes[statement.target][i] for i in statement.indices}
        at, is_kept = self._sample.indices.locate(into, grids_of(box))
        places = np.zeros(tuple(map(len, box.values())), np.int64)
        for positions, axis in zip(at, map(as_array, self._sample.needs[into.array]), strict=True):
            nearest = np.minimum(np.searchsorted(axis, positions), len(axis) - 1)
            is_kept, places = is_kept & (axis[nearest] == positions), places * len(axis) + nearest
        is_kept = np.broadcast_to(is_kept, places.shape)
        return is_kept, places[is_kept]

    def _sum(self, statement: Statement, node: Reduce, box: IndexPositions) -> Values:
        """Sum pair by pair, so that rounding is judged by each pair's terms, not a network's."""
        reads, lengths = accesses(node), self._sample.reduced_lengths(node)
        inputs = [tuple(dict.fromkeys(access.indices)) for access in reads]
        operands = [
            held(self._pointwise(access, statement.target, {i: box[i] for i in term}), node.dtype)
            for access, term in zip(reads, inputs, strict=True)
        ]
        rounding, terms = self._rounding, math.prod(lengths.values())
        is_rounded = rounding.is_noisy and is_inexact(node.dtype)
        drift = _drift(operands, reads, terms, node.dtype, rounding) if is_rounded else 0
        for index, length in lengths.items():
            if length > self._sample.periods.of(statement, index) and node.dtype != bool:
                k = next(k for k, term in enumerate(inputs) if index in term)
                repeats = (length - 1 - as_array(box[index])) // self._sample.period + 1
                shape = [-1 if other == index else 1 for other in inputs[k]]
                operands[k] = operands[k] * repeats.reshape(shape).astype(operands[k].dtype)
        shapes = tuple(operand.shape for operand in operands)
        for taken, contract, count in _steps(equation(tuple(inputs), statement.indices), shapes):
            pair = [rounding.operand(operands.pop(k), node.dtype) for k in taken]
            total = np.asarray(contract(*pair), held_as(node.dtype))
            if is_rounded:
                # A kernel that takes another order may add far more terms in a row.
                longer = math.sqrt(max(1, run_length(terms, lenient=False) / count))
                epsilons = _EPSILONS_OF_A_SUM * (1 if operands else longer)
                epsilons += truncation_bias(count, _dtypes(reads), rounding.tf32) / count**0.5 * 4
                if float_info(node.dtype).bits == 64:  # the host's own sum is no more accurate
                    drift = max(drift, math.sqrt(count))
                magnitude = epsilons * contract(*map(abs, pair))
                magnitude = magnitude + (min(drift, count) if operands else drift) * abs(total)
                is_stored = rounding.lenient or not operands
                dtype = node.dtype if is_stored else arithmetic_dtype(node.dtype)
                total = rounding.result(total, dtype, magnitude)
            operands.append(total)
        return operands[0]

    def _pointwise(self, formula: Formula, target: Array, box: IndexPositions) -> Values:
        """Evaluate the formula with an axis for each index of the box."""
        if isinstance(formula, Apply):
            arguments = [self._pointwise(one, target, box) for one in formula.arguments]
            if self._rounding.is_noisy and self._finds_extreme(formula):
                value = nearly_equal(formula, arguments, self._rounding)
            else:
                value = apply_function(formula, arguments, self._rounding)
        elif isinstance(formula, Constant):
            value = held(np.asarray(formula.value, formula.dtype), formula.dtype)
            if is_half(formula.dtype) and value != formula.value:  # a kernel may keep more bits
                value = self._rounding.result(value, formula.dtype, 0)
        elif isinstance(formula, Index):
            value = grids_of(box)[formula.name]
        elif isinstance(formula, Size):
            value = np.asarray(self._sample.sizes[formula.name], formula.dtype)
        else:
            assert not isinstance(formula, Reduce)
            read = Access(formula.array, ()) if isinstance(formula, Scalar) else formula
            value = self._fetch(read, target, box)
        return self._with_fault(formula, value)

    def _finds_extreme(self, formula: Apply) -> bool:
        definitions = self._sample.program.definitions
        sides = (one.array for one in formula.arguments if isinstance(one, Access))
        is_test = formula.function == "equal" and is_inexact(formula.operand_dtype)
        return is_test and any(one in definitions and definitions[one].is_extreme for one in sides)

    def _fetch(self, read: Access | Gather, target: Array, box: IndexPositions) -> Values:
        array, known = read.array, self._known.get(read.array)
        if (target, read) not in self._gathered:
            grids, origin = grids_of(box), np.zeros((1,) * len(box), np.int64)
            is_present = None
            if isinstance(read, Gather):
                at, is_present = self._sample.indices.locate(read, grids)
            else:
                at = [origin + (grids[s] if isinstance(s, str) else s) for s in read.subscripts]
            found = self._input(array, at) if known is None else self._places(array, at)
            self._gathered[target, read] = found, is_present
        found, is_present = self._gathered[target, read]
        values = np.asarray(found if known is None else known[found])
        return values if is_present is None else np.where(is_present, values, values.dtype.type(0))

    def _input(self, array: Array, at: Sequence[NDArray[np.int64]]) -> Values:
        flat = np.zeros((), np.int64)
        for coordinate, extent in zip(at, array.shape, strict=True):
            flat = flat * self._sample.length(extent) + coordinate
        return held(self._data.values(array, flat), array.dtype)

    def _places(self, array: Array, at: Sequence[NDArray[np.int64]]) -> tuple[Any, ...]:
        axes = zip(self._sample.needs[array], at, self._sample.periods.along(array), strict=True)
        return tuple(np.searchsorted(as_array(axis), k % period) for axis, k, period in axes)

    def _with_fault(self, part: FaultSite, value: Values) -> Values:
        if part is not self._faulty:
            return value
        draws = np.random.default_rng(0).uniform(-1, 3, value.shape) if value.size > 1 else 1
        if part.dtype == bool:
            return np.asarray(value ^ (np.asarray(draws) >= 1))
        if not is_inexact(part.dtype):
            return np.asarray(value + np.rint(draws).astype(int).astype(value.dtype))
        share = max(_SMALLEST_FAULT, _EPSILONS_OF_A_FAULT * float(float_info(part.dtype).eps))
        ordinary = np.where(np.isinf(value) | (value == 0), 1, value)
        return np.asarray(np.where(np.isinf(value), 0, value) + share * draws * ordinary)


def _dtypes(reads: Sequence[Access]) -> list[Dtype]:
    return [access.dtype for access in reads]


def _drift(
    operands: Sequence[Values], reads: Sequence[Access], terms: int, dtype: Dtype, by: Rounding
) -> float:
    """Return the epsilons of its own size that a sum may be off by where terms do not cancel."""
    run = run_length(terms, by.lenient)
    # Equal terms round alike, so their errors add up where others' make a random walk.
    leading = (np.frexp(abs(one.flat[:: max(1, one.size // 251)]))[0] for one in operands)
    distinct = max(len(np.unique(np.rint(one * min(run, 2**12)))) for one in leading)
    bias = run_length(terms, lenient=False) / distinct
    return 1.5 * math.sqrt(run) + bias + 2 * truncation_bias(terms, _dtypes(reads), by.tf32)


@lru_cache(maxsize=1024)
def _steps(
    subscripts: str, shapes: tuple[tuple[int, ...], ...]
) -> list[tuple[tuple[int, ...], Any, int]]:
    """List each step's operands, its contraction, and its number of terms."""
    _, path = opt_einsum.contract_path(subscripts, *shapes, shapes=True)
    lengths: Mapping[str, int] = path.size_dict
    steps = []
    for taken, summed, step, *_ in path.contraction_list:
        pair = [tuple(lengths[i] for i in term) for term in step.split("->")[0].split(",")]
        contract = opt_einsum.contract_expression(step, *pair)
        steps.append((taken, contract, math.prod(lengths[index] for index in summed)))
    return steps
