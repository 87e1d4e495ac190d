import itertools
import random

import igraph
import pytest

from feinsum.canonical import labelling
from feinsum.canonical.labelling import canonical_labelling
from feinsum.canonical.partition import Graph, Partition
from feinsum.errors import LimitError


def torus(steps):
    """A Cayley graph of Z4 x Z4."""
    edges = {
        tuple(sorted((4 * x + y, 4 * ((x + dx) % 4) + (y + dy) % 4)))
        for x, y, (dx, dy) in itertools.product(range(4), range(4), steps)
    }
    return igraph.Graph(sorted(edges))


def cycles(*lengths):
    return igraph.disjoint_union([igraph.Graph.Ring(length) for length in lengths])


# Both are strongly regular with parameters (16, 6, 2, 2).
ROOKS = torus([(0, 1), (0, 2), (1, 0), (2, 0)])
SHRIKHANDE = torus([(0, 1), (1, 0), (1, 1)])
REGULAR = {
    "rooks": ROOKS,
    "shrikhande": SHRIKHANDE,
    "rooks and shrikhande": ROOKS + SHRIKHANDE,
    "rooks joined to shrikhande": (ROOKS + SHRIKHANDE).complementer(loops=False),
    "rooks joined to rooks": (ROOKS + ROOKS).complementer(loops=False),
    "petersen": igraph.Graph.Famous("Petersen"),
    "frucht": igraph.Graph.Famous("Frucht"),
    "complete": igraph.Graph.Full(16),
    "one cycle": cycles(20),
    "unequal cycles": cycles(3, 3, 14),
    "joined cycles": cycles(3, 3, 4, 4, 6).complementer(loops=False),
}


def to_graph(graph, colours=None):
    return Graph(colours or [0] * graph.vcount(), graph.get_adjlist())


def relabelled(graph):
    labels = canonical_labelling(graph).labels
    assert sorted(labels) == list(range(len(labels)))
    return frozenset(
        (labels[vertex], graph.colours[vertex], frozenset(labels[n] for n in neighbours))
        for vertex, neighbours in enumerate(graph.neighbours)
    )


def shuffled(graph, rng):
    order = rng.sample(range(len(graph.colours)), len(graph.colours))
    neighbours = [[order.index(n) for n in graph.neighbours[vertex]] for vertex in order]
    return Graph([graph.colours[vertex] for vertex in order], neighbours)


@pytest.mark.parametrize("name", REGULAR)
def test_labels_graphs_that_refinement_leaves_whole(name):
    graph, rng = to_graph(REGULAR[name]), random.Random(0)
    assert set(Partition.by_colour(graph).cell_of) == {0}
    assert len({relabelled(shuffled(graph, rng)) for _ in range(6)}) == 1


def test_tells_them_apart():
    assert len({relabelled(to_graph(graph)) for graph in REGULAR.values()}) == len(REGULAR)


@pytest.mark.parametrize(
    ("order", "degree", "marked"), [(8, 3, 0), (10, 3, 0), (12, 2, 2), (8, 4, 1)]
)
def test_agrees_with_igraph_on_random_regular_graphs(order, degree, marked):
    random.seed(0)  # igraph draws from this generator
    colours = [int(vertex < marked) for vertex in range(order)]
    graphs = [igraph.Graph.K_Regular(order, degree) for _ in range(50)]
    forms = [relabelled(to_graph(graph, colours)) for graph in graphs]
    assert 1 < len(set(forms)) < len(forms)
    for (a, form_a), (b, form_b) in itertools.combinations(zip(graphs, forms, strict=True), 2):
        assert (form_a == form_b) == a.isomorphic_bliss(b, color1=colours, color2=colours)


def test_a_search_past_the_limit_is_refused():
    random.seed(0)
    with pytest.raises(LimitError, match=r"limit of [\d,]+ steps"):
        canonical_labelling(to_graph(igraph.Graph.K_Regular(1000, 3)))


@pytest.mark.parametrize("name", [*REGULAR, "grid", "pairs"])
def test_guessed_automorphisms_change_no_certificate(name, monkeypatch):
    others = {"grid": igraph.Graph.Full_Bipartite(7, 8), "pairs": igraph.Graph.Full(11)}
    graph = to_graph((REGULAR | others)[name].linegraph())
    guessing = canonical_labelling(graph).certificate
    monkeypatch.setattr(labelling, "_guess_automorphism", lambda *_: {})
    assert canonical_labelling(graph).certificate == guessing
