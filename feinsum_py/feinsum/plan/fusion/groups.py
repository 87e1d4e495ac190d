"""Giving each batched einsum its producers and its epilogue."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from feinsum.expr import Array, Indices
from feinsum.expr.program import Access, Apply, Program, Statement
from feinsum.expr.program.formulas import accesses, depth, nodes, nominal_entries
from feinsum.plan.fusion.batches import Batch, find_batches
from feinsum.plan.fusion.phases import split_into_phases

_LARGEST_PRODUCER = 100
"""This counts a producer's nodes, with the producers within it written out."""
_DEEPEST_PRODUCER = 40
"""This counts a producer's levels, through which code generators and compilers recurse."""
_SMALL_SHARE = 0.1
_MOST_ARRAYS = 100
"""Pointwise statements that share a kernel take so many arrays. Every device takes 128."""


class FusionLevel(IntEnum):
    """A level says how much is fused."""

    NONE = 0
    """Only what would be larger than its inputs is never stored."""
    ROWS = 1
    """Producers are fused, and so are epilogues of one row each."""
    EINSUMS = 2
    """Epilogues across rows are fused too."""
    CHAINS = 3
    """Several einsums along one long axis are fused too."""


@dataclass(frozen=True)
class EpilogueStatement:
    """An epilogue statement is evaluated at each entry of a group's result."""

    statement: Statement
    along: Indices
    """`along` holds its index along each axis of that result."""
    rows: frozenset[int] = frozenset()
    """These are the rows that it depends on."""


@dataclass(frozen=True)
class Group:
    """A group is one kernel's work: an einsum with its producers and epilogue, or pointwise work.

    The statements of `program` that are neither rows nor in the epilogue are the producers.
    """

    program: Program
    batch: Batch | None
    epilogue: tuple[EpilogueStatement, ...]

    @property
    def is_plain(self) -> bool:
        batch = self.batch
        if self.program.accumulators:
            return False
        return bool(batch and len(batch.rows) == len(self.program.statements) and not batch.is_wide)

    @property
    def crosses_rows(self) -> bool:
        return any(len(member.rows) > 1 for member in self.epilogue)

    @property
    def streams_more(self) -> bool:
        """Tell whether it takes large arrays in ways that a plain schedule does not fetch ahead."""
        rows = self.batch.rows if self.batch else ()
        result = nominal_entries((rows or self.program.statements)[-1].target)
        return self.crosses_rows or any(
            array in self.program.arrays.values() and _SMALL_SHARE * result < nominal_entries(array)
            for statement in self.program.statements
            if statement not in rows and not isinstance(statement.value, Access)
            for array in statement.reads
        )


def find_groups(program: Program, level: FusionLevel = FusionLevel.EINSUMS) -> list[Group]:
    """Return the groups in an order in which they can run."""
    return [one for phase in split_into_phases(program) for one in _Grouper(phase, level).groups()]


class _Grouper:
    def __init__(self, program: Program, level: FusionLevel) -> None:
        self._program = program
        self._level = level
        self._batches = find_batches(program)
        self._members = [
            {
                row.target: EpilogueStatement(row, row.indices, frozenset([n]))
                for n, row in enumerate(rows)
            }
            for _, rows in self._batches
        ]
        self._ready = {target: n for n, rows in enumerate(self._members) for target in rows}
        """`_ready` holds the last batch that each array depends on."""
        self._loose: list[Statement] = []
        for statement in program.statements:
            if statement.einsum is None:
                self._place(statement)

    def _place(self, statement: Statement) -> None:
        last = max((self._ready.get(array, -1) for array in statement.reads), default=-1)
        self._ready[statement.target] = last
        if last >= 0 and (member := self._as_epilogue(statement, last)):
            self._members[last][statement.target] = member
        else:
            self._loose.append(statement)

    def _as_epilogue(self, statement: Statement, batch: int) -> EpilogueStatement | None:
        """An epilogue sees its batch's results at one entry, and whatever was stored before."""
        members = self._members[batch]
        late = [one for one in accesses(statement.value) if self._ready.get(one.array) == batch]
        if self._level == FusionLevel.NONE or not all(one.array in members for one in late):
            return None
        along, *others = {_along(access, members[access.array]) for access in late}
        rows = frozenset[int]().union(*(members[access.array].rows for access in late))
        if others or sorted(map(str, along)) != sorted(statement.indices):
            return None
        if len(rows) > 1 and self._level == FusionLevel.ROWS:
            return None
        return EpilogueStatement(statement, tuple(map(str, along)), rows)

    @cached_property
    def _producers(self) -> Mapping[Array, Statement]:
        """Find the loose statements that are computed wherever they are read, and never stored."""
        sizes: dict[Array, int] = {}
        depths: dict[Array, int] = {}
        searched = _searched_for_extremes(self._program)
        for statement in self._loose:
            size = sum(
                sizes.get(node.array, 1) if isinstance(node, Access) else 1
                for node in nodes(statement.value)
            )
            levels = depth(statement.value, depths) + isinstance(statement.value, Access)
            largest_read = max(map(nominal_entries, statement.reads), default=0)
            expands = nominal_entries(statement.target) > largest_read
            is_wanted = expands or (self._level > FusionLevel.NONE and size <= _LARGEST_PRODUCER)
            if (
                is_wanted
                and size <= 10 * _LARGEST_PRODUCER
                and levels <= _DEEPEST_PRODUCER
                and statement.target not in self._program.stored
                and statement.target not in searched
            ):
                sizes[statement.target], depths[statement.target] = size, levels
        return {one: self._program.definitions[one] for one in self._within_arguments(list(sizes))}

    def _within_arguments(self, producers: list[Array]) -> list[Array]:
        """Leave out the producers of a statement for which they would read too many arrays."""
        sources: dict[Array, set[Array]] = {}
        candidates = set(producers)
        for statement in self._program.statements:
            read = {one for array in statement.reads for one in sources.get(array, [array])}
            if len(read) > _MOST_ARRAYS:
                read = set(statement.reads)
                candidates -= read
            if statement.target in candidates:
                sources[statement.target] = read
        return [one for one in producers if one in candidates]

    def _pointwise_sets(self) -> dict[tuple[int, int], list[list[Statement]]]:
        """Group the stored loose statements by the batch and the round after which they can run."""
        rounds: dict[Array, int] = {}
        found: dict[tuple[int, int], list[list[Statement]]] = {}
        for statement in self._loose:
            target, ready = statement.target, self._ready[statement.target]
            waits = (
                rounds[one.array] + (not self._is_at_hand(one, statement))
                for one in accesses(statement.value)
                if one.array in rounds and self._ready[one.array] == ready
            )
            rounds[target] = max(waits, default=0)
            if target not in self._producers:
                sets = found.setdefault((ready, rounds[target]), [])
                like = next((s for s in sets[::-1] if s[0].target.shape == target.shape), None)
                if like and len(self._close([*like, statement]).readers) <= _MOST_ARRAYS:
                    like.append(statement)
                else:
                    sets.append([statement])
        return found

    def _is_at_hand(self, access: Access, reader: Statement) -> bool:
        """Tell whether the thread for an entry of `reader` may just have computed this one."""
        return access.subscripts == reader.indices and access.array not in self._producers

    def _close(self, statements: Iterable[Statement]) -> Program:
        """Add the producers that `statements` read. The program's results are still to be told."""
        chosen, pending = set(), list(statements)
        while pending:
            chosen.add((statement := pending.pop()).target)
            pending += [
                self._producers[a]
                for a in statement.reads
                if a in self._producers and a not in chosen
            ]
        return Program(tuple(s for s in self._program.statements if s.target in chosen), ())

    def groups(self) -> list[Group]:
        timed: list[tuple[tuple[int, int], Batch | None, list[EpilogueStatement]]] = [
            ((number, -1), batch, list(members.values()))
            for number, (batch, members) in enumerate(
                zip(self._batches, self._members, strict=True)
            )
        ]
        for time, sets in self._pointwise_sets().items():
            timed += [(time, None, [EpilogueStatement(s, s.indices) for s in one]) for one in sets]
        timed.sort(key=lambda entry: entry[0])
        closed = [self._close(one.statement for one in members) for _, _, members in timed]
        stored = {*self._program.stored, *(a for one in closed for a in one.arrays.values())}
        return [
            Group(
                Program(one.statements, _results(one, stored), is_normal=True),
                batch,
                tuple(members[len(batch.rows) if batch else 0 :]),
            )
            for one, (_, batch, members) in zip(closed, timed, strict=True)
        ]


def _searched_for_extremes(program: Program) -> set[Array]:
    """Find what is compared with a `max` or a `min`. Computed twice, it might round differently."""
    extremes = {one.target for one in program.statements if one.is_extreme}
    every = (node for statement in program.statements for node in statement.every_node)
    tests = (node for node in every if isinstance(node, Apply) and node.function == "equal")
    compared = ({access.array for access in accesses(test)} for test in tests)
    return {array for arrays in compared if arrays & extremes for array in arrays}


def _results(part: Program, stored: set[Array]) -> tuple[Array, ...]:
    return tuple(dict.fromkeys(one.result for one in part.statements if one.target in stored))


def _along(access: Access, member: EpilogueStatement) -> tuple[str | int, ...]:
    """Put the subscripts of an access to a member in the order of the group's result's axes."""
    return tuple(access.subscripts[member.statement.indices.index(i)] for i in member.along)
