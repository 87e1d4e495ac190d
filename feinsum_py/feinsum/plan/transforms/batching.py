"""A program for a whole batch of inputs at once, which is what a framework's `vmap` asks for."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from feinsum.expr import Array, Extent
from feinsum.expr.program import Access, Computation, Gather, Index, Program
from feinsum.expr.program.formulas import unused_name, used_indices
from feinsum.plan.transforms.rewriting import Mention, map_entries, named_program

_LONGEST_FIXED_BATCH = 16


class Batched(NamedTuple):
    program: Program
    names: frozenset[str]
    """These arrays have the batch as their first axis. Other results are the same for all of it.

    The target of a `+=` may be among them unasked. A value passed for it must then be broadcast.
    """


def batched(expr: Computation, names: Collection[str], length: int | None = None) -> Batched:
    """Give the named inputs, and all that depends on them, a new first axis.

    Its extent is a size parameter, unless `length` is short and the program has a long axis
    already, since a chain fuses along one size parameter only.
    """
    program = named_program(expr)
    varying = _dependants(program, names)
    extent = batch_extent(program, length)
    taken = {i for one in program.statements for i in (*one.indices, *used_indices(one.value))}
    index = unused_name("b", taken)

    def array(old: Array) -> Array:
        return replace(old, shape=(extent, *old.shape)) if old.name in varying else old

    def in_batch(entry: Mention) -> Mention:
        if entry.array.name not in varying:
            return entry
        if isinstance(entry, Gather):
            return Gather(array(entry.array), (Index(index, extent), *entry.positions))
        subscripts = entry.subscripts if isinstance(entry, Access) else ()
        return Access(array(entry.array), (index, *subscripts))

    results, declarations = map(array, program.results), map(array, program.inputs.values())
    whole = Program.of(map_entries(program, in_batch), results, declarations)
    return Batched(whole, frozenset(varying))


def batch_extent(program: Program, length: int | None) -> Extent:
    if length is not None and 0 < length <= _LONGEST_FIXED_BATCH and program.size_parameters:
        return length
    return unused_name("B", {str(n) for one in program.inputs.values() for n in one.shape})


def _dependants(program: Program, names: Collection[str]) -> set[str]:
    found = set(names)
    for statement in program.statements:
        if any(isinstance(n, Mention) and n.array.name in found for n in statement.every_node):
            found.add(statement.result.name)
    return found | {one.target.name for one in program.statements if one.result.name in found}
