"""The inputs whose entries are positions in other arrays."""

from collections.abc import Mapping

from feinsum.expr.program.formulas import Access, Gather
from feinsum.expr.program.values import Program
from feinsum.expr.values import Array, BatchedEinsum


def indexed_axes(expr: BatchedEinsum | Program) -> Mapping[Array, list[tuple[Array, int]]]:
    """Return each index array, with the arrays that it indexes and the number of the axis."""
    found: dict[Array, list[tuple[Array, int]]] = {}
    for gather in expr.gathers if isinstance(expr, Program) else ():
        for axis, position in enumerate(gather.positions):
            if isinstance(position, Access | Gather):
                found.setdefault(position.array, []).append((gather.array, axis))
    return found
