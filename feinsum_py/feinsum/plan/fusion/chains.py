"""Stretches of a program in which each element of one long axis is on its own."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from feinsum.expr import Array, Extent
from feinsum.expr.program import Access, Program, Statement
from feinsum.plan.fusion.phases import split_into_phases

_SHORTEST_LONG_AXIS = 32


class Chain(NamedTuple):
    program: Program
    is_by_element: bool
    """This is false for what lies between the chains."""


def long_extent(program: Program) -> Extent | None:
    """Return the extent along which most statements go element by element, if any does."""
    extents = dict.fromkeys(extent for target in program.definitions for extent in target.shape)
    longest = max((n for n in extents if isinstance(n, int)), default=0)
    candidates = [n for n in extents if isinstance(n, str) or n == longest >= _SHORTEST_LONG_AXIS]
    counts = {n: sum(is_by_element(one, n) for one in program.statements) for n in candidates}
    return max((n for n in counts if counts[n]), key=counts.__getitem__, default=None)


def split_into_chains(program: Program) -> list[Chain]:
    """Return the whole program in parts, in an order in which they can run."""
    return [chain for phase in split_into_phases(program) for chain in _split_phase(phase)]


def _split_phase(program: Program) -> list[Chain]:
    long = long_extent(program)
    chains = [] if long is None else _find_chains(program, long)
    numbers = {target: number for number, chain in enumerate(chains) for target in chain}
    slots: dict[Array, int] = {}
    for statement in program.statements:  # the chains have the odd slots
        after = max((slots.get(array, 0) for array in statement.reads), default=0)
        is_chained = statement.target in numbers
        slots[statement.target] = (
            2 * numbers[statement.target] + 1 if is_chained else after + after % 2
        )
    return [
        Chain(program.part(s for s in program.statements if slots[s.target] == slot), slot % 2 == 1)
        for slot in sorted(set(slots.values()))
    ]


def is_by_element(statement: Statement, long: Extent) -> bool:
    if statement.target.shape.count(long) != 1:
        return False
    index = statement.indices[statement.target.shape.index(long)]
    every = [statement.access, *(one for one in statement.every_node if isinstance(one, Access))]
    return all(
        (subscript == index) if extent == long else (isinstance(extent, int) and extent > 0)
        for access in every
        for subscript, extent in zip(access.subscripts, access.array.shape, strict=True)
    ) and all(access.array.shape.count(long) <= 1 for access in every)


def _find_chains(program: Program, long: Extent) -> list[set[Array]]:
    """Join statements that share arrays, unless work that spans the elements comes between."""
    local = {one.target for one in program.statements if is_by_element(one, long)}
    epochs: dict[Array, int] = {}
    by_epoch: dict[int, list[Statement]] = {}
    for one in program.statements:
        waits = (epochs.get(a, 0) + (a in local and one.target not in local) for a in one.reads)
        epochs[one.target] = max(waits, default=0)
        if one.target in local:
            by_epoch.setdefault(epochs[one.target], []).append(one)
    chains = [
        {one.target for one in component}
        for _, statements in sorted(by_epoch.items())
        for component in connected(statements, lambda array: long in array.shape)
        if any(one.einsum for one in component)
    ]
    for statement in reversed(program.statements):
        if _is_constant(statement, long) and statement.target not in program.stored:
            readers = {reader.target for reader in program.readers[statement.target]}
            next((chain for chain in chains if readers <= chain), set()).add(statement.target)
    return chains


def _is_constant(statement: Statement, long: Extent) -> bool:
    """Tell whether it is pointwise work on operators, which each block can do for itself."""
    extents = [extent for array in (statement.target, *statement.reads) for extent in array.shape]
    is_fixed = all(isinstance(extent, int) and extent not in (0, long) for extent in extents)
    return is_fixed and statement.einsum is None


def connected(
    statements: Iterable[Statement], links: Callable[[Array], bool]
) -> list[list[Statement]]:
    """Return the sets of statements that are joined by arrays that `links` accepts.

    Order is kept.
    """
    ordered = list(statements)
    sets: list[set[Array]] = []
    for statement in ordered:
        arrays = {statement.target, *filter(links, statement.reads)}
        joined = arrays.union(*(one for one in sets if one & arrays))
        sets = [*(one for one in sets if not one & arrays), joined]
    components = ([s for s in ordered if s.target in one] for one in sets)
    return sorted(components, key=lambda component: ordered.index(component[0]))
