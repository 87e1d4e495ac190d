"""The search for data on which an error in any part of a program would show in its results.

Plain signed data may give NaNs, overflow, saturate a `tanh`, or never take a branch. So each
attempt is judged by making small errors on the host, and seeing which of them a check would find.
"""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, TypeAlias

import numpy as np

from feinsum.expr.dtypes import is_inexact
from feinsum.expr.program import (
    Access,
    Apply,
    Computation,
    Constant,
    Formula,
    Gather,
    Program,
    Reduce,
    Scalar,
    as_program,
)
from feinsum.expr.program.formulas import accesses, nodes, nominal_entries
from feinsum.expr.program.functions import is_weak
from feinsum.expr.program.normal import normal_form
from feinsum.tuning.verification.data import (
    NARROW,
    POSITIVE,
    SIGNED,
    Dominant,
    Interval,
    RandomData,
)
from feinsum.tuning.verification.evaluation import FaultSite
from feinsum.tuning.verification.index_data import IndexData
from feinsum.tuning.verification.program_reference import ProgramReference
from feinsum.tuning.verification.program_sample import ProgramSample
from feinsum.tuning.verification.reference import LONG_SUM
from feinsum.tuning.verification.rounding import NOISY_RUNS

_Goal: TypeAlias = tuple[Literal["checked", "finite", "part"], int]
"""A goal is a result that is checked or is free of NaNs, or a part whose errors show."""

_SEARCH_WORK, FINAL_WORK = 8e3, 1e5
"""These are the sizes of the samples."""
_ELEMENTS_PER_NODE = 5
"""An entry of an accumulator needs several elements, so its sample may take more work."""
_WORK_OF_A_NODE = 1000
_BUDGET, _BUDGET_WHILE_UNCHECKED = 1.5e7, 1e8
"""A whole search may do this much work: about half a second, and several."""
_FEWEST_ATTEMPTS, _FEWEST_WHILE_UNCHECKED, _MOST_ATTEMPTS = 6, 24, 300
_MOST_PARTS = 24
_MOST_COMPONENTS = 16
_MOST_DATA_SETS = 4
_NOTICED_SHARE = 0.1
_SCALES = (4, 1 / 4, 16, 1 / 16, 256, 1 / 256, 2**16, 2**-16)


@dataclass(frozen=True)
class _Attempt:
    data: RandomData
    met: set[_Goal]
    finite_share: float


def program_of(expr: Computation, rows: Sequence[int]) -> Program:
    """Return the statements in normal form that some of the results need."""
    whole = normal_form(as_program(expr))
    return Program.of(whole.statements, [whole.results[row] for row in rows], is_normal=True)


def _subscripts(read: Access | Gather) -> Sequence[object]:
    return read.subscripts if isinstance(read, Access) else read.positions


def _is_masked(value: Formula) -> bool:
    """Tell whether it is zero wherever a test of its indices fails."""
    match value:
        case Apply("where", (test, _, Constant(0))):
            return is_weak(test)
        case Apply("select", (_, *choices)):
            return any(isinstance(one, Constant) or _is_masked(one) for one in choices)
        case Apply("add" | "convert", terms):
            return all(map(_is_masked, terms))
    return False


class DataSearch:
    def __init__(
        self, expr: Computation, rows: Sequence[int], indices: IndexData, lenient: bool
    ) -> None:
        """Prepare a search for the results `rows`, which keeps to the index arrays `indices`."""
        self._program = program = program_of(expr, rows)
        self._results = dict(zip(rows, program.results, strict=True))
        self._lenient = lenient
        self._sample = ProgramSample.within(program, indices, _SEARCH_WORK)
        self._nodes = [node for one in program.statements for node in nodes(one.value)]
        reductions = {node.reduction for node in self._nodes if isinstance(node, Reduce)}
        peak = 1 if "max" in reductions else -1 if "min" in reductions else 0
        self._plain = RandomData(
            expr,
            indices.sizes,
            period=self._sample.period,
            peak=peak,
            is_even=False,
            indices=indices,
            starts_at_zero=lenient,
        )
        inputs = (*program.arrays.values(), *program.scalars, *program.accumulators)
        self._inputs = {one.name: one for one in inputs if one.name not in indices.arrays}
        self._scatters = [one.into for one in program.statements if one.into]
        alone = {row: Program.of(program.statements, [one]) for row, one in self._results.items()}
        self._constant = {row for row, one in alone.items() if not one.inputs}
        """These results read nothing, as a derivative that is always zero."""
        self._sparse = {row for row, one in alone.items() if _is_masked(one.statements[-1].value)}
        """Most entries of these may be zero whatever the data, as in the derivative of a slice."""
        self._parts = self._choose_parts()
        self._required: set[_Goal] = {("checked", row) for row in rows}
        self._sound = self._required | {("finite", row) for row in rows}
        self._goals = self._sound | {("part", number) for number in range(len(self._parts))}
        self._attempts: list[_Attempt] = []
        self._spent = 0.0

    def run(self, insists: bool) -> tuple[list[ProgramReference], list[int]]:
        """Return references that together meet the most goals, and the results that none checks."""
        met: set[_Goal] = set()
        for count, data in enumerate(islice(self._candidates(), _MOST_ATTEMPTS), 1):
            self._attempts.append(self._assess(data))
            met |= self._attempts[-1].met
            fewest, budget = (
                (_FEWEST_WHILE_UNCHECKED, _BUDGET_WHILE_UNCHECKED)
                if insists and not self._required <= met
                else (_FEWEST_ATTEMPTS, _BUDGET)
            )
            if met == self._goals or (count >= fewest and self._spent > budget):
                break
        work = FINAL_WORK * (_ELEMENTS_PER_NODE if self._program.accumulators else 1)
        final = ProgramSample.within(self._program, self._sample.indices, work)
        references, checked = [], set()
        for attempt in (*self._cover(met), *islice(self._like_signed(), 1)):
            with suppress(FloatingPointError):
                references.append(reference := ProgramReference(attempt.data, final, self._lenient))
                rows = (row for _, row in attempt.met & self._required)
                checked |= set(filter(reference.is_meaningful, rows))
        return references, sorted({row for _, row in self._required} - checked)

    def _choose_parts(self) -> list[FaultSite]:
        """Choose reads of inputs, reductions and branches, and all that makes an accumulator."""
        parts: list[FaultSite] = []
        for node in self._nodes:
            is_input = (
                isinstance(node, Access | Gather | Scalar) and node.array.name in self._inputs
            )
            if is_input or isinstance(node, Reduce):
                parts.append(node)
            elif isinstance(node, Apply) and node.function in ("where", "maximum", "minimum"):
                parts += node.arguments[node.function == "where" :]
        some = parts[:: -(-len(parts) // _MOST_PARTS) or 1]
        return [*some, *self._scatters, *self._program.accumulators]

    def _assess(self, data: RandomData) -> _Attempt:
        cost = self._sample.work + _WORK_OF_A_NODE * len(self._nodes)
        self._spent += cost
        try:
            reference = ProgramReference(data, self._sample, self._lenient)
        except FloatingPointError:
            return _Attempt(data, set(), -1)
        finite = {row: float(np.isfinite(x).mean()) for row, x in reference.values.items()}
        self._spent += NOISY_RUNS * cost * any(finite.values())
        rows = list(filter(reference.is_meaningful, finite))
        varied = [row for row in rows if reference.share_distinct(row) > _NOTICED_SHARE]
        # An accumulator varies with its first value, which says nothing of what is added.
        added = {row for row in rows if self._results[row] in self._program.accumulators}
        met: set[_Goal] = {("checked", row) for row in varied if row not in added}
        met |= {("checked", row) for row in rows if row in self._constant}
        filled = finite | {row: float(np.mean(reference.values[row] != 0)) for row in self._sparse}
        for number, part in enumerate(self._parts if rows else ()):
            self._spent += cost
            shares = reference.shares_changed(part)
            is_scatter = any(part is into for into in self._scatters)
            is_rare = is_scatter or (isinstance(part, Reduce) and part.reduction != "sum")
            for row in rows:
                if shares[row] <= (0 if is_rare else _NOTICED_SHARE * filled[row]):
                    continue
                if is_scatter if row in added else not isinstance(part, Constant):
                    met.add(("checked", row))
                # Where the entries are all alike, a wrong index does not show.
                if row in varied or reference.values[row].size == 1 or isinstance(part, Constant):
                    met.add(("part", number))
        for row in rows:
            is_exact = not is_inexact(self._results[row].dtype)
            if ("checked", row) in met and (is_exact or reference.shows_gaps(row)):
                met.add(("finite", row))
        return _Attempt(data, met, sum(finite.values()))

    def _cover(self, goals: set[_Goal]) -> Iterator[_Attempt]:
        """Choose few attempts that meet the goals, the best first."""
        for count in range(len(self._attempts)):
            best = max(
                self._attempts,
                key=lambda one: (
                    len(one.met & goals & self._required),
                    len(one.met & goals),
                    one.finite_share,
                ),
            )
            yield best
            goals = goals - best.met
            if not goals or (count + 1 >= _MOST_DATA_SETS and not goals & self._required):
                return

    def _like_signed(self) -> Iterator[_Attempt]:
        """Make data on which a long sum would drift, if there is such a sum."""
        if self._lenient or all(terms <= LONG_SUM for _, terms in self._sums()):
            return
        candidates = [
            self._with_counts(NARROW),
            self._everywhere(NARROW),
            self._by_fan_in(NARROW, 1),
        ]
        candidates += [self._everywhere(NARROW.scaled(scale)) for scale in _SCALES]
        candidates += [self._everywhere(POSITIVE), self._by_fan_in(POSITIVE, 1)]
        yield from (one for one in map(self._assess, candidates) if self._required <= one.met)

    def _candidates(self) -> Iterator[RandomData]:
        yield self._plain
        yield self._by_fan_in(SIGNED, 1.7)
        if self._divisors():
            yield self._with_counts(SIGNED)
        yield self._everywhere(POSITIVE)
        for component in self._components():
            if not any(self._sound <= one.met for one in self._attempts):
                yield replace(self._everywhere(POSITIVE), dominant=component)
        if self._plain.peak:
            yield replace(self._plain, peak=-self._plain.peak)
        yield from (self._by_fan_in(SIGNED, gain) for gain in (2.4, 1.2))
        yield self._by_fan_in(POSITIVE, 1.6)
        constants = (abs(node.value) for node in self._nodes if isinstance(node, Constant))
        # A threshold in the program is crossed by data of about its size.
        limits = sorted({c for c in constants if 0 < c < 1e300 and not 0.1 < c < 1})[:8]
        scales = [*(scale for c in limits for scale in (2 * c, math.sqrt(c))), *_SCALES]
        generator = random.Random(0)
        for scale in scales:
            yield from (self._everywhere(one.scaled(scale)) for one in (POSITIVE, SIGNED))
            yield self._mutation(generator, [1, *scales])
        while True:
            yield self._mutation(generator, [1, *scales])

    def _components(self) -> list[Dominant]:
        """List the positions along short axes that are read one by one, the last first."""
        lengths = {
            length
            for node in self._nodes
            if isinstance(node, Access | Gather)
            for length, at in zip(node.array.shape, _subscripts(node), strict=True)
            if isinstance(at, int | Constant) and isinstance(length, int)
        }
        short = sorted((n for n in lengths if 1 < n <= _MOST_COMPONENTS), reverse=True)
        return [Dominant(length, k) for length in short for k in range(length - 1, -1, -1)]

    def _mutation(self, generator: random.Random, scales: list[float]) -> RandomData:
        """Return one of the best attempts so far, with other intervals for some inputs."""
        attempts = generator.sample(self._attempts, len(self._attempts))
        parent = max(attempts, key=lambda one: len(one.met) + one.finite_share).data
        intervals = dict(parent.intervals)
        count = generator.choice((1, 1, 2, len(self._inputs)))
        for name in generator.sample(list(self._inputs), min(count, len(self._inputs))):
            if generator.random() < 1 / 3:  # a small step, for a narrow window
                factor = 2 ** generator.uniform(-2, 2)
                intervals[name] = intervals.get(name, SIGNED).scaled(factor)
            else:
                shape = generator.choice((SIGNED, POSITIVE, POSITIVE, NARROW))
                intervals[name] = shape.scaled(generator.choice(scales) * generator.choice((1, -1)))
        return replace(parent, intervals=intervals, peak=parent.peak * generator.choice((1, -1)))

    def _everywhere(self, interval: Interval) -> RandomData:
        return replace(self._plain, intervals=dict.fromkeys(self._inputs, interval))

    def _with_counts(self, interval: Interval) -> RandomData:
        """Make each scalar divisor about as large as the longest sum, as in a mean."""
        count = NARROW.scaled(max((terms for _, terms in self._sums()), default=1))
        intervals = dict.fromkeys(self._inputs, interval) | dict.fromkeys(self._divisors(), count)
        return replace(self._plain, intervals=intervals)

    def _divisors(self) -> list[str]:
        quotients = (x for x in self._nodes if isinstance(x, Apply) and x.function == "divide")
        below = (node for quotient in quotients for node in nodes(quotient.arguments[1]))
        return [node.array.name for node in below if isinstance(node, Scalar)]

    def _by_fan_in(self, interval: Interval, gain: float) -> RandomData:
        """Choose weights that keep each sum about as large as its other factor, as in a network."""
        intervals = dict.fromkeys(self._inputs, interval)
        for node, terms in self._sums():
            reads = {access.array for access in accesses(node)}
            factors = [x for x in self._inputs.values() if x in reads and is_inexact(x.dtype)]
            weights = sorted(factors, key=nominal_entries)[: max(1, len(reads) - 1)]
            growth = math.sqrt(terms) if interval is SIGNED else terms
            for weight in weights:
                intervals[weight.name] = interval.scaled(gain / growth ** (1 / len(weights)))
        return replace(self._plain, intervals=intervals)

    def _sums(self) -> Iterator[tuple[Reduce, int]]:
        """Return the inexact sums, each with its number of terms."""
        for node in self._nodes:
            if isinstance(node, Reduce) and node.reduction == "sum" and is_inexact(node.dtype):
                yield node, math.prod(self._sample.reduced_lengths(node).values())
