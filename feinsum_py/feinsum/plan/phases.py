"""A program is cut into phases so that its accumulators are added up in a fixed order.

In a phase, a local program stores contributions as ordinary results, which are then added.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

from feinsum.expr import Array, Indices
from feinsum.expr.dtypes import is_inexact
from feinsum.expr.program import Computation, Program
from feinsum.expr.program.formulas import Access, Gather, Index, Statement, free_extents
from feinsum.expr.program.functions import converted
from feinsum.expr.program.normal import normal_form


@dataclass(frozen=True)
class Addition:
    """An addition is `into += source`, where `source` lies in memory and repeats no index."""

    into: Gather
    source: Access

    @cached_property
    def components(self) -> dict[int, str]:
        """Give the index of each axis of the accumulator that no other axis depends on."""
        positions = self.into.positions
        uses = Counter(index for position in positions for index in free_extents(position))
        plain = ((axis, one.name) for axis, one in enumerate(positions) if isinstance(one, Index))
        return {axis: index for axis, index in plain if uses[index] == 1}

    @cached_property
    def picked(self) -> tuple[int, ...]:
        """List the other axes, but for those at a constant. Together they number the rows."""
        return tuple(
            axis
            for axis, position in enumerate(self.into.positions)
            if isinstance(position, Index | Access | Gather) and axis not in self.components
        )

    @property
    def indices(self) -> Indices:
        """List the indices that the rows depend on."""
        used = (index for axis in self.picked for index in free_extents(self.into.positions[axis]))
        return tuple(dict.fromkeys(used))

    @property
    def reaches_all(self) -> bool:
        """Tell whether its rows and components make up the whole accumulator."""
        return len(self.picked) + len(self.components) == len(self.into.positions)


@dataclass(frozen=True)
class Phase:
    local: Program | None
    """There is none if the contributions are already in memory."""
    additions: tuple[Addition, ...]


def local_programs(expr: Computation) -> list[Computation]:
    """List what a deterministic kernel of `expr` looks up, which is `expr` if it has no phases."""
    phases = phases_of(expr)
    return [phase.local for phase in phases if phase.local] if phases else [expr]


@lru_cache(maxsize=64)
def phases_of(expr: Computation) -> tuple[Phase, ...]:
    """Return no phases if the order in which threads add cannot change any result."""
    if not isinstance(expr, Program) or not (contended := _contended(expr)):
        return ()
    program = normal_form(expr)
    ready: dict[Array, int] = defaultdict(int)
    statements: dict[int, list[Statement]] = defaultdict(list)
    additions: dict[int, list[Addition]] = defaultdict(list)
    for statement in program.statements:
        number = max((ready[array] for array in statement.reads), default=0)
        is_added_later = statement.result in contended
        ready[statement.result] = max(ready[statement.result], number + is_added_later)
        if is_added_later:
            stored, addition = _split(statement)
            statements[number] += stored
            additions[number].append(addition)
        else:
            statements[number].append(statement)
    phases = []
    needed = set(program.results)
    for number in sorted({*statements, *additions}, reverse=True):
        needed |= {addition.source.array for addition in additions[number]}
        own = statements[number]
        results = tuple(dict.fromkeys(one.result for one in own if one.result in needed))
        phases.append(Phase(Program(tuple(own), results) if own else None, (*additions[number],)))
        needed |= {array for one in own for array in one.reads}
    return tuple(reversed(phases))


def _contended(program: Program) -> set[Array]:
    """Find the accumulators that round, and of which one entry may get several contributions."""
    places = [one.into for one in program.statements if one.into and is_inexact(one.into.dtype)]
    counts = Counter(place.array for place in places)
    return {place.array for place in places if place.is_indirect or counts[place.array] > 1}


def _split(statement: Statement) -> tuple[list[Statement], Addition]:
    """Split a `+=` into the statement that stores its contributions, if need be, and the rest."""
    assert statement.into
    value = converted(statement.value, statement.into.dtype)
    if isinstance(value, Access) and len(set(value.indices)) == len(value.indices):
        return [], Addition(statement.into, value)
    indices = tuple(index for index in statement.indices if index in free_extents(value))
    stored = Statement.defining(statement.target.name, indices, value)
    return [stored], Addition(statement.into, stored.access)
