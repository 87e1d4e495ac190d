"""Evaluating a program on the host, at just the positions that a sample needs."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from typing import Any, TypeAlias

import numpy as np
import opt_einsum
from numpy.typing import NDArray

from feinsum.expr import Array, Dtype
from feinsum.expr.dtypes import float_info, is_half, is_inexact
from feinsum.expr.program import Access, Apply, Constant, Formula, Reduce, Statement
from feinsum.expr.program.formulas import COMMUTATIVE, COMPARISONS, accesses
from feinsum.plan import arithmetic_dtype
from feinsum.tuning.verification.data import RandomData
from feinsum.tuning.verification.program_sample import IndexPositions, ProgramSample, as_array
from feinsum.tuning.verification.rounding import Rounding, run_length, truncation_bias
from feinsum.tuning.verification.sample import equation

Values: TypeAlias = NDArray[Any]
"""Values are in double precision if they are inexact, else in their own dtype."""

_UNROUNDED = (*COMPARISONS, "maximum", "minimum", "negative", "conj", "real", "imag")
_EPSILONS_OF_AN_OPERAND = 4
_EPSILONS_OF_A_FUNCTION = 32
_EPSILONS_OF_A_SUM = 12
_SMALLEST_FAULT = 1 / 64
_EPSILONS_OF_A_FAULT = 64


class HostEvaluator:
    def __init__(self, data: RandomData, sample: ProgramSample) -> None:
        self._data = data
        self._sample = sample
        self._gathered: dict[tuple[Array, Access], Any] = {}
        """This holds what a statement reads: an input's values, or places in an earlier target."""
        self._known: dict[Array, Values] = {}
        self._rounding = Rounding()
        self._faulty: Formula | None = None

    def results(self, rounding: Rounding, faulty: Formula | None = None) -> list[Values]:
        """Evaluate each result on the grid of its sampled axes, with an error in the node `faulty`.

        Raises FloatingPointError if even double precision overflows.
        """
        self._known, self._rounding, self._faulty = {}, rounding, faulty
        sample = self._sample
        with np.errstate(all="ignore", over="ignore" if rounding.is_noisy or faulty else "raise"):
            for statement in sample.program.statements:
                self._known[statement.target] = np.asarray(self._statement(statement))
        return [
            np.asarray(self._known[one][self._places(one, np.ix_(*sample.axes[one]))])
            for one in sample.program.results
        ]

    def _statement(self, statement: Statement) -> Values:
        box, value = self._sample.boxes[statement.target], statement.value
        if not isinstance(value, Reduce):
            return self._pointwise(value, statement.target, box)
        if value.reduction == "sum":
            return self._with_fault(value, self._sum(statement, value, box))
        terms = self._pointwise(value.body, statement.target, box)
        terms = terms.reshape(*terms.shape[: len(statement.indices)], -1)
        if value is self._faulty and terms.shape[-1] > 1:
            lengths = self._sample.reduced_lengths(value)
            last = [(n - 1) % self._sample.period for n in lengths.values()]
            shape = [len(box[index]) for index in lengths]
            terms = np.delete(terms, np.ravel_multi_index(last, shape), axis=-1)
        return np.asarray(getattr(np, value.reduction)(terms, axis=-1))

    def _sum(self, statement: Statement, node: Reduce, box: IndexPositions) -> Values:
        """Sum pair by pair, so that rounding is judged by each pair's terms, not a network's."""
        reads, lengths = accesses(node), self._sample.reduced_lengths(node)
        inputs = [tuple(dict.fromkeys(access.indices)) for access in reads]
        operands = [
            _held(self._pointwise(access, statement.target, {i: box[i] for i in term}), node.dtype)
            for access, term in zip(reads, inputs, strict=True)
        ]
        rounding, terms = self._rounding, math.prod(lengths.values())
        is_rounded = rounding.is_noisy and is_inexact(node.dtype)
        drift = _drift(operands, reads, terms, node.dtype, rounding) if is_rounded else 0
        for index, length in lengths.items():
            if length > self._sample.period and node.dtype != bool:
                k = next(k for k, term in enumerate(inputs) if index in term)
                repeats = (length - 1 - as_array(box[index])) // self._sample.period + 1
                shape = [-1 if other == index else 1 for other in inputs[k]]
                operands[k] = operands[k] * repeats.reshape(shape).astype(operands[k].dtype)
        shapes = tuple(operand.shape for operand in operands)
        for taken, contract, count in _steps(equation(tuple(inputs), statement.indices), shapes):
            pair = [rounding.operand(operands.pop(k), node.dtype) for k in taken]
            total = np.asarray(contract(*pair), _held_as(node.dtype))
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
            value = _apply(formula, arguments, self._rounding)
        elif isinstance(formula, Constant):
            value = _held(np.asarray(formula.value, formula.dtype), formula.dtype)
            if is_half(formula.dtype) and value != formula.value:  # a kernel may keep more bits
                value = self._rounding.result(value, formula.dtype, 0)
        else:
            assert not isinstance(formula, Reduce)
            access = formula if isinstance(formula, Access) else Access(formula.array, ())
            value = self._fetch(access, target, box)
        return self._with_fault(formula, value)

    def _fetch(self, access: Access, target: Array, box: IndexPositions) -> Values:
        array, known = access.array, self._known.get(access.array)
        if (target, access) not in self._gathered:
            grids = dict(zip(box, np.ix_(*map(as_array, box.values())), strict=True))
            flat = origin = np.zeros((1,) * len(box), np.int64)
            at = [origin + (grids[s] if isinstance(s, str) else s) for s in access.subscripts]
            if known is None:
                for coordinate, extent in zip(at, array.shape, strict=True):
                    flat = flat * self._sample.length(extent) + coordinate
                self._gathered[target, access] = _held(self._data.values(array, flat), array.dtype)
            else:
                self._gathered[target, access] = self._places(array, at)
        gathered = self._gathered[target, access]
        return np.asarray(gathered if known is None else known[gathered])

    def _places(self, array: Array, at: Sequence[NDArray[np.int64]]) -> tuple[Any, ...]:
        held, period = map(as_array, self._sample.needs[array]), self._sample.period
        return tuple(np.searchsorted(axis, k % period) for axis, k in zip(held, at, strict=True))

    def _with_fault(self, part: Formula, value: Values) -> Values:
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


def _held_as(dtype: Dtype) -> Dtype:
    return np.dtype(complex if dtype.kind == "c" else float) if is_inexact(dtype) else dtype


def _held(value: NDArray[Any], dtype: Dtype) -> Values:
    return np.asarray(value).astype(_held_as(dtype), copy=False)


def _dtypes(reads: Sequence[Access]) -> list[Dtype]:
    return [access.dtype for access in reads]


def _apply(node: Apply, arguments: Sequence[Values], rounding: Rounding) -> Values:
    function = node.function
    if function == "where":
        return np.where(arguments[0], *(_held(one, node.dtype) for one in arguments[1:]))
    is_exact_comparison = function in COMPARISONS and all(x.dtype.kind in "iu" for x in arguments)
    operands = [x if is_exact_comparison else _held(x, node.operand_dtype) for x in arguments]
    evaluate: Any = np.asarray if function == "convert" else getattr(np, function)
    value = reduce(evaluate, operands) if function in COMMUTATIVE else evaluate(*operands)
    value = np.asarray(value)
    if not rounding.is_noisy:
        return value
    if function in ("equal", "not_equal") and is_inexact(node.operand_dtype):
        return _near_ties(node, operands, value)
    is_real_abs = function == "abs" and node.operand_dtype.kind != "c"
    if function in _UNROUNDED or is_real_abs or not is_inexact(node.dtype):
        return value
    has_partial_sums = function == "add" and len(operands) > 2
    size = reduce(np.add, map(abs, operands)) if has_partial_sums else abs(value)
    is_basic = function in ("add", "multiply", "convert")
    epsilons = _EPSILONS_OF_AN_OPERAND * len(operands) if is_basic else _EPSILONS_OF_A_FUNCTION
    return rounding.result(value, node.dtype, epsilons * size)


def _near_ties(node: Apply, operands: Sequence[Values], value: Values) -> Values:
    """Noise never makes two numbers equal, though rounding does."""
    a, b = operands
    is_near = abs(a - b) < float(float_info(node.operand_dtype).eps) / 2 * abs(a)
    return np.where(is_near, node.function == "equal", value)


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
