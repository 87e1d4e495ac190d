"""An expression as a coloured graph, which keeps its meaning and forgets its spelling.

    size -- index -- axis -- term -- use -- row
                                      |
                                    array

A term is a distinct tuple of input indices, so operands with the same subscripts have no order
within a row. A use says that a row has an array under a term.
"""

from collections import Counter
from collections.abc import Hashable
from typing import Literal, TypeAlias

from feinsum.canonical.labelling import canonical_labelling
from feinsum.canonical.partition import Graph
from feinsum.expr import BatchedEinsum

Kind: TypeAlias = Literal["size", "index", "axis", "term", "array", "row", "use", "node"]
GraphPart: TypeAlias = tuple[Kind, Hashable]
"""A part is a vertex: its kind, and which of that kind it is in the caller's spelling."""


def rank_parts(expr: BatchedEinsum) -> dict[GraphPart, int]:
    """Return a number for each part of `expr` that does not depend on its spelling."""
    builder = GraphBuilder()
    _add_subscripts(builder, expr)
    _add_rows(builder, expr)
    return builder.ranks()


class GraphBuilder:
    def __init__(self) -> None:
        self.vertices: dict[GraphPart, int] = {}
        self.colours: list[tuple[Kind, tuple[int | str, ...]]] = []
        self.neighbours: list[list[int]] = []

    def add(self, part: GraphPart, colour: tuple[int | str, ...], *adjacent: GraphPart) -> None:
        vertex = self.vertices[part] = len(self.vertices)
        self.colours.append((part[0], colour))
        self.neighbours.append([self.vertices[other] for other in adjacent])
        for neighbour in self.neighbours[vertex]:
            self.neighbours[neighbour].append(vertex)

    def ranks(self) -> dict[GraphPart, int]:
        labels = canonical_labelling(Graph(self.colours, self.neighbours)).labels
        return dict(zip(self.vertices, labels, strict=True))


def _add_subscripts(builder: GraphBuilder, expr: BatchedEinsum) -> None:
    for name in expr.size_parameters:
        builder.add(("size", name), ())
    output_axes = {index: axis for axis, index in enumerate(expr.output)}
    for index, extent in expr.extents.items():
        output_axis = output_axes.get(index, -1)
        if isinstance(extent, str):
            builder.add(("index", index), (output_axis, -1), ("size", extent))
        else:
            builder.add(("index", index), (output_axis, extent))
    for term in dict.fromkeys(expr.inputs):
        builder.add(("term", term), (len(term),))
        for axis, index in enumerate(term):
            builder.add(("axis", (term, axis)), (axis,), ("term", term), ("index", index))


def _add_rows(builder: GraphBuilder, expr: BatchedEinsum) -> None:
    for name, operand in expr.arrays.items():
        builder.add(("array", name), (operand.dtype.kind, operand.dtype.itemsize))
    for number, row in enumerate(expr.rows):
        builder.add(("row", number), ())
        uses = Counter(zip(expr.inputs, (operand.name for operand in row), strict=True))
        for (term, name), count in uses.items():
            use: GraphPart = ("use", (number, term, name))
            builder.add(use, (count,), ("row", number), ("term", term), ("array", name))
