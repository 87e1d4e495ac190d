"""Canonical labelling of a coloured graph: individualisation with automorphism pruning.

Where refinement leaves vertices alike, the search singles out each in turn and refines again.
Every leaf of that tree is a labelling, and the one with the least certificate is canonical. Two
leaves that look the same reveal an automorphism, which spares the branches that it maps together.

A branch ends early when the undecided vertices fall into separate parts, as rows do once their
shared operands are fixed. The parts are labelled one by one and sorted, so that n interchangeable
rows cost n small searches.

Stored keys depend on every choice of order here and in `partition`: see `KEY_VERSION`.
"""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from feinsum.canonical.partition import Graph, Partition

Path: TypeAlias = tuple[int, ...]
"""The vertices that were singled out on the way to a node of the search tree."""
Automorphism: TypeAlias = dict[int, int]
"""The image of each vertex that moves."""


@dataclass(frozen=True)
class Labelling:
    labels: list[int]
    """The new number of each vertex. Lesser colours get lesser numbers."""
    certificate: bytes
    """The edges under the new numbers."""


def canonical_labelling(graph: Graph) -> Labelling:
    """A numbering of the vertices under which isomorphic graphs are equal."""
    return _Search().run(Partition.by_colour(graph))


class _Search:
    def __init__(self) -> None:
        self._leaves: dict[tuple[bytes, Path], tuple[Labelling, Path]] = {}
        self._automorphisms: list[Automorphism] = []

    def run(self, root: Partition) -> Labelling:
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
                depth = self._visit_leaf(_label_by_components(partition, components), path)
                del stack[depth + 1 :]
        labellings = (labelling for labelling, _ in self._leaves.values())
        return min(labellings, key=lambda labelling: labelling.certificate)

    def _children(
        self, partition: Partition, path: Path, component: Sequence[int]
    ) -> Iterator[tuple[Partition, Path]]:
        covered: set[int] = set()
        for vertex in _target_cell(partition, component):
            if vertex not in covered:
                yield partition.individualise(vertex), (*path, vertex)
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
    """Whether to go on searching in the largest component, and not to label each by itself.

    A nested search starts with no automorphisms, so it pays only on a much smaller graph. This
    also keeps the nesting logarithmic.
    """
    return len(components) == 1 or (
        len(components) > 1 and len(components[0]) > 2 * len(components[1])
    )


def _target_cell(partition: Partition, component: Sequence[int]) -> list[int]:
    """The fewest vertices of `component` that share a cell."""
    cells: dict[int, list[int]] = {}
    for vertex in component:
        cells.setdefault(partition.cell_of[vertex], []).append(vertex)
    return cells[min(cells, key=lambda cell: (len(cells[cell]), cell))]


def _label_by_components(partition: Partition, components: Sequence[Sequence[int]]) -> Labelling:
    """Order each open cell by its vertices' components, and within one by its own labelling."""
    labelled = []
    for component in components:
        subgraph = partition.subgraph(component)
        labelling = canonical_labelling(subgraph)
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


def _orbits(vertices: set[int], automorphisms: Sequence[Automorphism]) -> set[int]:
    """Every vertex to which some product of `automorphisms` takes one of `vertices`."""
    reached, frontier = set(vertices), vertices
    while frontier:
        frontier = {a[v] for a in automorphisms for v in frontier if v in a} - reached
        reached |= frontier
    return reached
