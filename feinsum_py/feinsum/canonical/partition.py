"""Coloured graphs, and colour refinement on them."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Graph:
    """A graph is undirected, has the vertices 0 to n - 1, and has colours that can be sorted."""

    colours: Sequence[Any]
    neighbours: Sequence[Sequence[int]]


@dataclass
class Partition:
    """A partition is an ordered list of cells, whose vertices look alike so far.

    It is equitable: two vertices of a cell have equally many neighbours in any cell. No step
    looks at a vertex's number, so isomorphic graphs get corresponding partitions.
    """

    graph: Graph
    cell_of: list[int]
    """Each vertex's cell is named by the number of vertices in the cells before it."""
    open_cells: dict[int, set[int]]
    """`open_cells` holds the cells with more than one vertex."""

    @classmethod
    def by_colour(cls, graph: Graph) -> Self:
        groups = defaultdict(set)
        for vertex, colour in enumerate(graph.colours):
            groups[colour].add(vertex)
        partition = cls(graph, [0] * len(graph.colours), {})
        partition._refine(partition._place(0, [groups[colour] for colour in sorted(groups)]))
        return partition

    def individualise(self, vertex: int) -> Self:
        """Return the refinement in which `vertex` has a cell to itself."""
        open_cells = {cell: members.copy() for cell, members in self.open_cells.items()}
        child = type(self)(self.graph, self.cell_of.copy(), open_cells)
        splitters: dict[int, set[int]] = {}
        child._split(self.cell_of[vertex], [{vertex}], splitters)
        child._refine(splitters)
        return child

    def open_components(self) -> list[list[int]]:
        """Return the connected parts, largest first, of the vertices that still share a cell."""
        unseen = set().union(*self.open_cells.values())
        components = []
        while unseen:
            component = [unseen.pop()]
            for vertex in component:
                for neighbour in self.graph.neighbours[vertex]:
                    if neighbour in unseen:
                        unseen.remove(neighbour)
                        component.append(neighbour)
            components.append(component)
        return sorted(components, key=len, reverse=True)

    def subgraph(self, vertices: Sequence[int]) -> Graph:
        """Return the graph on `vertices`, numbered in that order and coloured by cell."""
        number = {vertex: position for position, vertex in enumerate(vertices)}
        return Graph(
            [self.cell_of[vertex] for vertex in vertices],
            [[number[n] for n in self.graph.neighbours[v] if n in number] for v in vertices],
        )

    def sort(self, vertices: Sequence[int]) -> list[int]:
        """Put `vertices` in an order that follows from their cells and from all other vertices."""
        subgraph, inside = self.subgraph(vertices), set(vertices)
        colours = [
            (cell, *sorted(set(self.graph.neighbours[vertex]) - inside))
            for cell, vertex in zip(subgraph.colours, vertices, strict=True)
        ]
        refined = Partition.by_colour(Graph(colours, subgraph.neighbours))
        return [vertex for _, vertex in sorted(zip(refined.cell_of, vertices, strict=True))]

    def _refine(self, splitters: dict[int, set[int]]) -> None:
        """Split cells by their vertices' numbers of neighbours in each splitter."""
        neighbours_of = self.graph.neighbours.__getitem__
        while splitters and self.open_cells:
            _, splitter = splitters.popitem()
            counts = Counter(itertools.chain.from_iterable(map(neighbours_of, splitter)))
            touched: dict[int, dict[int, set[int]]] = {}
            for vertex, count in counts.items():
                if (cell := self.cell_of[vertex]) in self.open_cells:
                    touched.setdefault(cell, {}).setdefault(count, set()).add(vertex)
            for cell, by_count in sorted(touched.items()):
                self._split(cell, [by_count[count] for count in sorted(by_count)], splitters)

    def _split(self, cell: int, groups: list[set[int]], splitters: dict[int, set[int]]) -> None:
        """Move `groups` to new cells at the end of `cell`, at a cost of their size alone."""
        rest = self.open_cells[cell]
        if len(groups[0]) == len(rest):
            return
        rest.difference_update(*groups)
        if len(rest) < 2:
            del self.open_cells[cell]
        parts = {cell: rest} | self._place(cell + len(rest), groups)
        if cell not in splitters:
            # Hopcroft's saving: counts in one part follow from those in the whole and the others.
            del parts[max(parts, key=lambda part: len(parts[part]))]
        splitters.update(parts)

    def _place(self, start: int, groups: list[set[int]]) -> dict[int, set[int]]:
        """Make `groups` consecutive cells from `start` on, and return those cells."""
        cells = {}
        for group in groups:
            cells[start] = group
            for vertex in group:
                self.cell_of[vertex] = start
            if len(group) > 1:
                self.open_cells[start] = group
            start += len(group)
        return cells
