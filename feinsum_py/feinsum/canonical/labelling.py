"""Canonical labelling of a coloured graph: individualisation with automorphism pruning.

Where refinement leaves vertices alike, the search singles out each in turn and refines again.
Every leaf of that tree is a labelling, and the one with the least certificate is canonical. Two
leaves that look the same reveal an automorphism, which spares the branches that it maps together.

A branch ends early when the undecided vertices fall into separate parts, as rows do once their
shared operands are fixed. The parts are labelled one by one and sorted, so that n interchangeable
rows cost n small searches. And where two vertices simply trade places, as two operators in a grid
of rows do, the automorphism is guessed without a descent to the leaves.

Stored keys depend on every choice of order here and in `partition`: see `KEY_VERSION`.
"""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from feinsum.canonical.partition import Graph, Partition
from feinsum.errors import LimitError
from feinsum.expr import limits

Path: TypeAlias = tuple[int, ...]
"""A path lists the vertices that were singled out on the way to a node of the search tree."""
Automorphism: TypeAlias = dict[int, int]
"""An automorphism holds the image of each vertex that moves."""

_STEPS_PER_VERTEX = {"node": 1, "guess": 6, "leaf": 16}
"""Steps are counted in rough proportion to the time that each takes."""


@dataclass(frozen=True)
class Labelling:
    labels: list[int]
    """`labels` is the new number of each vertex. Lesser colours get lesser numbers."""
    certificate: bytes
    """`certificate` is the edges under the new numbers."""


def canonical_labelling(graph: Graph) -> Labelling:
    """Return a numbering of the vertices under which isomorphic graphs are equal."""
    return _LabellingSearch(_Effort(graph)).run(graph)


class _Effort:
    """An effort counts the steps that are left to a search and to those nested in it."""

    def __init__(self, graph: Graph) -> None:
        for_size = limits.MAX_LABELLING_STEPS_PER_VERTEX * len(graph.colours)
        self._limit = self._left = limits.MAX_LABELLING_STEPS + for_size

    def spend(self, work: str, vertices: int) -> None:
        self._left -= _STEPS_PER_VERTEX[work] * vertices
        if self._left < 0:
            raise LimitError(
                "too many rows or operands of this einsum look alike: its canonical form passes "
                f"the limit of {self._limit:,} steps; split it into several einsums"
            )


class _LabellingSearch:
    def __init__(self, effort: _Effort) -> None:
        self._effort = effort
        self._leaves: dict[tuple[bytes, Path], tuple[Labelling, Path]] = {}
        self._automorphisms: list[Automorphism] = []

    def run(self, graph: Graph) -> Labelling:
        root = Partition.by_colour(graph)
        # The tree can be deeper than Python's stack. stack[d] yields the nodes at depth d.
        stack: list[Iterator[tuple[Partition, Path]]] = [iter([(root, ())])]
        while stack:
            node = next(stack[-1], None)
            if node is None:
                stack.pop()
                continue
            partition, path = node
            components = partition.open_components()
            if _first_dominates(components):
                stack.append(self._children(partition, path, components[0]))
            else:
                leaf = _label_by_components(partition, components, self._effort)
                depth = self._visit_leaf(leaf, path)
                del stack[depth + 1 :]
        labellings = (labelling for labelling, _ in self._leaves.values())
        return min(labellings, key=lambda labelling: labelling.certificate)

    def _children(
        self, partition: Partition, path: Path, component: Sequence[int]
    ) -> Iterator[tuple[Partition, Path]]:
        covered: set[int] = set()
        first: Partition | None = None
        for vertex in _target_cell(partition, component):
            if vertex not in covered:
                self._effort.spend("node", len(partition.cell_of))
                child = partition.individualise(vertex)
                if first and (guess := _guess_automorphism(first, child, self._effort)):
                    self._automorphisms.append(guess)
                else:
                    first = first or child
                    yield child, (*path, vertex)
                fixing_path = [a for a in self._automorphisms if a.keys().isdisjoint(path)]
                covered = _orbits(covered | {vertex}, fixing_path)

    def _visit_leaf(self, labelling: Labelling, path: Path) -> int:
        """Record a leaf, and return the depth at which the search goes on."""
        # With the path's labels in the key, a match also maps one path onto the other.
        key = labelling.certificate, tuple(labelling.labels[vertex] for vertex in path)
        twin, twin_path = self._leaves.setdefault(key, (labelling, path))
        if twin is labelling:
            return len(path)
        self._automorphisms.append(_automorphism(labelling, twin))
        # From where the paths part, this branch is an image of one that is already searched.
        return next(d for d, (a, b) in enumerate(zip(path, twin_path, strict=True), 1) if a != b)


def _first_dominates(components: Sequence[Sequence[int]]) -> bool:
    """Tell whether to go on searching in the largest component, and not to label each by itself.

    A nested search starts with no automorphisms, so it pays only on a much smaller graph. This
    also keeps the nesting logarithmic.
    """
    return len(components) == 1 or (
        len(components) > 1 and len(components[0]) > 2 * len(components[1])
    )


def _target_cell(partition: Partition, component: Sequence[int]) -> list[int]:
    """Return the fewest vertices of `component` that share a cell."""
    cells: dict[int, list[int]] = {}
    for vertex in component:
        cells.setdefault(partition.cell_of[vertex], []).append(vertex)
    return cells[min(cells, key=lambda cell: (len(cells[cell]), cell))]


def _label_by_components(
    partition: Partition, components: Sequence[Sequence[int]], effort: _Effort
) -> Labelling:
    """Order each open cell by its vertices' components, and within one by its own labelling."""
    effort.spend("leaf", len(partition.cell_of))
    labelled = []
    for component in components:
        subgraph = partition.subgraph(component)
        labelling = _LabellingSearch(effort).run(subgraph)
        vertices = [vertex for _, vertex in sorted(zip(labelling.labels, component, strict=True))]
        labelled.append((sorted(subgraph.colours), labelling.certificate, vertices))
    labels = partition.cell_of.copy()
    next_label = {cell: cell for cell in partition.open_cells}
    for _, _, vertices in sorted(labelled):
        for vertex in vertices:
            labels[vertex] = next_label[partition.cell_of[vertex]]
            next_label[partition.cell_of[vertex]] += 1
    return Labelling(labels, _certificate(partition.graph, labels))


def _certificate(graph: Graph, labels: Sequence[int]) -> bytes:
    edges = sorted(
        label * len(labels) + labels[neighbour]
        for label, neighbours in zip(labels, graph.neighbours, strict=True)
        for neighbour in neighbours
        if label < labels[neighbour]
    )
    return struct.pack(f">{len(edges)}Q", *edges)


def _automorphism(source: Labelling, target: Labelling) -> Automorphism:
    image = {label: vertex for vertex, label in enumerate(target.labels)}
    return {v: image[label] for v, label in enumerate(source.labels) if image[label] != v}


def _guess_automorphism(source: Partition, target: Partition, effort: _Effort) -> Automorphism:
    """Guess one that takes `source` to `target` and fixes each vertex on whose cell they agree.

    It is empty if the guess is wrong, or if so much would move that a descent is as cheap.
    """
    moved = [v for v, cell in enumerate(source.cell_of) if cell != target.cell_of[v]]
    if 2 * len(moved) > len(source.cell_of):
        return {}
    effort.spend("guess", len(moved))
    guess = dict(zip(source.sort(moved), target.sort(moved), strict=True))
    neighbours = source.graph.neighbours
    is_right = all(
        source.cell_of[vertex] == target.cell_of[image]
        and {guess.get(n, n) for n in neighbours[vertex]} == set(neighbours[image])
        for vertex, image in guess.items()
    )
    return guess if is_right else {}


def _orbits(vertices: set[int], automorphisms: Sequence[Automorphism]) -> set[int]:
    """Return every vertex to which some product of `automorphisms` takes one of `vertices`."""
    reached, frontier = set(vertices), vertices
    while frontier:
        frontier = {a[v] for a in automorphisms for v in frontier if v in a} - reached
        reached |= frontier
    return reached
