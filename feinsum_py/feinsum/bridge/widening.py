"""Giving a temporary that each iteration of a loop fills anew an axis for that loop.

The loop can then be divided between the instruction that writes it and those that read it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import loopy as lp
from pymbolic import primitives as p

from feinsum.bridge.boxes import Range, box_of
from feinsum.bridge.dependencies import DependencyOrder, Footprint
from feinsum.bridge.expressions import names_in, with_entries
from feinsum.codegen.hosted import Scheduled
from feinsum.codegen.indexing import Expression, offset


def widen_temporaries(kernel: Any, instructions: Sequence[Any]) -> Any:
    """Widen the temporaries of `instructions`, where that keeps the meaning. They become global."""
    used = {name for one in instructions for name in Footprint(kernel, one).names}
    for name in sorted(used & kernel.temporary_variables.keys()):
        if ranges := refilling_loops(kernel, name):
            kernel = with_loop_axes(kernel, name, ranges)
    return kernel


def refilling_loops(kernel: Any, name: str) -> dict[str, Range]:
    """Return the loops in each iteration of which a temporary is written before it is read."""
    temporary, writers = kernel.temporary_variables[name], kernel.writer_map().get(name, ())
    if len(writers) != 1 or temporary.base_storage or temporary.storage_shape:
        return {}
    (writer,) = map(kernel.id_to_insn.get, writers)
    footprints = (Footprint(kernel, one) for one in kernel.instructions)
    readers = [one.instruction for one in footprints if any(a.name == name for a in one.reads)]
    is_plain = all(isinstance(one, lp.Assignment) for one in (writer, *readers))
    if not is_plain or writer.predicates or writer.atomicity or writer.tags_of_type(Scheduled):
        return {}
    loops = writer.within_inames - set(names_in(writer.assignee))
    later = DependencyOrder(kernel).after(writers)
    if not loops or not all(one.id in later and loops <= one.within_inames for one in readers):
        return {}
    box = box_of(kernel, writer, writer.within_inames)
    as_targets_have_them = [*names_in(tuple(one.assignee for one in readers)), *sorted(loops)]
    return {iname: box[iname] for iname in as_targets_have_them if iname in loops}


def with_loop_axes(kernel: Any, name: str, ranges: Mapping[str, Range]) -> Any:
    leading = [offset([p.Variable(iname), one.start], [1, -1]) for iname, one in ranges.items()]

    def widen(expression: Expression) -> Expression:
        return with_entries(expression, name, lambda at: p.Variable(name)[(*leading, *at)])

    old = kernel.temporary_variables[name]
    extents = (one.extent for one in ranges.values())
    bases = (*[0] * len(ranges), *(old.base_indices or [0] * len(old.shape)))
    new = lp.TemporaryVariable(
        name, old.dtype, (*extents, *old.shape), lp.AddressSpace.GLOBAL, base_indices=bases
    )
    rules = kernel.substitutions.values()
    return kernel.copy(
        instructions=[one.with_transformed_expressions(widen) for one in kernel.instructions],
        substitutions={one.name: one.copy(expression=widen(one.expression)) for one in rules},
        temporary_variables={**kernel.temporary_variables, name: new},
    )
