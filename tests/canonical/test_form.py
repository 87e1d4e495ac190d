import itertools
import os
import pickle
import random
import subprocess
import sys
from pathlib import Path

import igraph
import numpy as np
import pytest

from expressions import make, random_expression, respell
from feinsum.canonical import canonical_form, canonicalize_einsum, is_isomorphic
from feinsum.canonical.form import compute_form
from feinsum.errors import ArgumentTypeError
from feinsum.expr import array, einsum, resolve_shape
from feinsum.expr.spec import load_specs
from feinsum.expr.subscripts import index_names

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def oracle_graph(expr):
    """Another encoding than ours: each operand of each row is a chain of its axes."""
    colours = {("index", index): str(extent) for index, extent in expr.extents.items()}
    edges = []
    for index, extent in expr.extents.items():
        if isinstance(extent, str):
            colours["index", index], colours["size", extent] = "parametric", "size"
            edges.append((("index", index), ("size", extent)))
    for axis, index in enumerate(expr.output):
        colours["index", index] += f" output {axis}"
    for number, row in enumerate(expr.rows):
        colours["row", number] = "row"
        for place, (term, operand) in enumerate(zip(expr.inputs, row, strict=True)):
            link = (number, place, -1)
            colours[link], colours["array", operand.name] = "operand", operand.dtype.name
            edges += [(link, ("row", number)), (link, ("array", operand.name))]
            for axis, index in enumerate(term):
                previous, link = link, (number, place, axis)
                colours[link] = "axis"
                edges += [(link, previous), (link, ("index", index))]
    vertex = {name: number for number, name in enumerate(colours)}
    graph = igraph.Graph(len(vertex), [(vertex[a], vertex[b]) for a, b in edges])
    return graph, list(colours.values())


def oracle_says_isomorphic(first, second):
    (a, colours_a), (b, colours_b) = first, second
    if sorted(colours_a) != sorted(colours_b):
        return False
    number = sorted(set(colours_a)).index
    return a.isomorphic_bliss(
        b, color1=list(map(number, colours_a)), color2=list(map(number, colours_b))
    )


def test_the_form_does_not_depend_on_the_spelling():
    rng = random.Random(0)
    for _ in range(400):
        expr = random_expression(rng)
        form = compute_form(expr)
        for other in [respell(expr, rng), respell(expr, rng), form.expr]:
            assert canonicalize_einsum(other) == form.expr
            assert hash(canonicalize_einsum(other)) == hash(form.expr)
            assert compute_form(other).key == form.key


def test_agrees_with_igraph():
    rng = random.Random(1)
    exprs = {random_expression(rng, "ij", (2, "M", "N"), operands=2, rows=3) for _ in range(600)}
    cases = [(compute_form(expr).key, oracle_graph(expr)) for expr in exprs]
    matches = 0
    for (key_a, a), (key_b, b) in itertools.combinations(cases, 2):
        assert (key_a == key_b) == oracle_says_isomorphic(a, b)
        matches += key_a == key_b
    assert matches > 100


def test_the_maps_turn_canonical_results_into_the_callers():
    rng, data = random.Random(2), np.random.default_rng(2)
    for _ in range(300):
        expr = random_expression(rng)
        form = compute_form(expr)
        sizes = {name: {"M": 4, "N": 5}[name] for name in expr.size_parameters}
        values = {
            name: data.integers(-9, 10, resolve_shape(operand.shape, sizes)).astype(operand.dtype)
            for name, operand in expr.arrays.items()
        }
        assert sorted(form.rows) == list(range(len(expr.rows)))
        assert form.callers_sizes(form.canonical_sizes(sizes)) == sizes
        assert tuple(form.indices[index] for index in form.expr.output) == expr.output
        renamed_inputs = [tuple(map(form.indices.get, term)) for term in form.expr.inputs]
        assert sorted(renamed_inputs) == sorted(expr.inputs)
        for name, operand in form.expr.arrays.items():
            value = values[form.arrays[name]]
            assert value.shape == resolve_shape(operand.shape, form.canonical_sizes(sizes))
            assert value.dtype == operand.dtype
        for row, number in zip(form.expr.rows, form.rows, strict=True):
            ours = np.einsum(form.expr.subscripts, *(values[form.arrays[x.name]] for x in row))
            theirs = np.einsum(expr.subscripts, *(values[x.name] for x in expr.rows[number]))
            np.testing.assert_array_equal(ours, theirs, strict=True)


def test_same_subscript_operands_swap_within_one_row():
    assert is_isomorphic(make("i,i->i", ["ax", "ay"]), make("i,i->i", ["ax", "ya"]))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param(make("ij->i", ["A"], j=3), make("ij->i", ["A"], j=4), id="extent"),
        pytest.param(make("ij->i", ["A"], j=3), make("ij->i", ["A"], j="N"), id="parameter"),
        pytest.param(
            make("ij->", ["A"], i="N", j="N"), make("ij->", ["A"], i="M", j="N"), id="tied sizes"
        ),
        pytest.param(
            make("ij,j->i", ["Ax"], {"A": "f32"}), make("ij,j->i", ["Ax"], {"x": "f32"}), id="dtype"
        ),
        pytest.param(make("ij,j->i", ["Ax"]), make("ji,j->i", ["Ax"]), id="input axes"),
        pytest.param(make("ij->ij", ["A"]), make("ij->ji", ["A"]), id="output axes"),
        pytest.param(make("i,i->", ["xx"]), make("i,i->", ["xy"]), id="sharing in a row"),
        pytest.param(make("i,i,i->", ["xxy", "xzz"]), make("i,i,i->", ["xyy", "xzz"]), id="powers"),
        pytest.param(
            make("ij,j->i", ["Ax", "Ay"]), make("ij,j->i", ["Ax", "Bx"]), id="what is shared"
        ),
        pytest.param(
            make("i,j->", ["ax", "ay"]), make("i,j->", ["ax", "ya"]), id="swap across subscripts"
        ),
        pytest.param(make("i->", ["x"]), make("i->", ["x", "x"]), id="duplicate row"),
    ],
)
def test_keeps_apart(first, second):
    assert not is_isomorphic(first, second)
    assert canonical_form(first).key != canonical_form(second).key


def test_sharing_patterns_that_refinement_cannot_separate():
    # Rows are edges. In each group, every array is in equally many rows.
    hexagon, triangles = "ab bc cd de ef fa", "ab bc ca de ef fd"
    prism, bipartite = f"{triangles} ad be cf", f"{hexagon} ad be cf"
    exprs = [make("i,i->", rows.split()) for rows in [hexagon, triangles, prism, bipartite]]
    ring, squares = "Aw Ax Bx By Cy Cz Dz Dw", "Aw Ax Bw Bx Cy Cz Dy Dz"
    exprs += [make("ij,j->i", rows.split()) for rows in [ring, squares]]
    rng = random.Random(3)
    assert len({canonicalize_einsum(expr) for expr in exprs}) == len(exprs)
    assert all(is_isomorphic(expr, respell(expr, rng)) for expr in exprs for _ in range(10))


def test_rows_that_share_operands_are_adjacent():
    expr = make("ij,j->i", ["Au", "Bv", "Aw", "Bx", "Cy", "Az"])
    assert [expr.rows[k][0].name for k in canonical_form(expr).rows] == list("AAABBC")


def network(edges):
    """A matrix for each edge, with every index summed."""
    letters = list(itertools.islice(index_names(), 1000))
    subscripts = ",".join(letters[a] + letters[b] for a, b in edges) + "->"
    return make(subscripts, [[f"M{k}" for k in range(len(edges))]])


def names(prefix, count):
    return [f"{prefix}{k}" for k in range(count)]


LARGE = {
    "1000 symmetric rows": lambda: make("ij,j->i", itertools.product("A", names("x", 1000))),
    "1000 equal rows": lambda: make("ij,j->i", ["Ax"] * 1000),
    "3x300 grid": lambda: make("ij,j->i", itertools.product("ABC", names("x", 300))),
    "10x10 grid": lambda: make("ij,j->i", itertools.product(names("A", 10), names("x", 10))),
    "40x40 grid": lambda: make("ij,j->i", itertools.product(names("A", 40), names("x", 40))),
    "all pairs of 14": lambda: make("i,i->", itertools.combinations(names("x", 14), 2)),
    "chain of 500": lambda: network([(k, k + 1) for k in range(500)]),
    "ring of 500": lambda: network([(k, (k + 1) % 500) for k in range(500)]),
    "star of 500": lambda: network([(0, k + 1) for k in range(500)]),
    "doubled chain of 250": lambda: network([(k, k + 1) for k in range(250)] * 2),
}


@pytest.mark.parametrize("name", LARGE)
def test_large_symmetric_expressions(name):
    expr = LARGE[name]()
    assert is_isomorphic(expr, respell(expr, random.Random(4)))


def test_tccg_has_39_distinct_forms():
    specs = load_specs(BENCHMARKS / "tccg.yaml")
    assert len(specs) == 48
    assert len({canonicalize_einsum(spec.expr) for spec in specs}) == 39
    assert len({canonical_form(spec.expr).key for spec in specs}) == 39


# Databases hold these. If one changes, so must KEY_VERSION.
GOLDEN = [
    (
        "v1-5b5fd884aa17b261b2b34d07fd35249f",
        make("xre,rij,ej->xei", ["JDu", "JDv", "JDw"], x=3, r=3, e="E", i=35, j=35),
    ),
    ("v1-d1c3c61b3af3ed82820d648d37c69d77", make("ai,bj,ck,eijk->eabc", ["BBBu"], e="E")),
    (
        "v1-1d1eb87a7ee0318398b2362c8c7f4b4a",
        make("ij,jk->ik", ["AB"], {"A": "f16", "B": "c64"}, i="N", j="N", k="M"),
    ),
    ("v1-74e89c5260a605cd406bd518f2eec674", make("ij,j->i", itertools.product("ABCDE", "xyz"))),
    (
        "v1-1b5aaa581b1870e66ff376a1e87d519c",
        make("i,i->", ["ab", "bc", "ca", "de", "ef", "fg", "gd", "ad", "ad"]),
    ),
    (
        "v1-031c61dab248fea8be9a1602042d179b",
        make("i,i->", ["ab", "bc", "ca", "de", "ef", "fd", "ad", "be", "cf"]),
    ),
    ("v1-7c58fb74ee41cbd32fd026282fbeaf9f", network([(k, (k + 1) % 60) for k in range(60)])),
    ("v1-4dec4a6399804075e52e723c51901dc6", einsum("", array("s", (), "bool"))),
]


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_golden_keys_in_a_new_process(hash_seed):
    code = (
        "import pickle, sys; from feinsum.canonical import canonical_form;"
        "print(*(canonical_form(expr).key for expr in pickle.load(sys.stdin.buffer)))"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", code],
        input=pickle.dumps([expr for _, expr in GOLDEN]),
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
    )
    assert output.decode().split() == [key for key, _ in GOLDEN]


def test_sizes_may_be_partial():
    form = canonical_form(make("ij->i", ["A"], i="rows", j="columns"))
    assert form.canonical_sizes({"columns": 7}) == {"N1": 7}
    assert form.callers_sizes({"N0": 5}) == {"rows": 5}


def test_only_expressions_have_a_form():
    with pytest.raises(ArgumentTypeError, match="not a str"):
        canonical_form("ij->i")
