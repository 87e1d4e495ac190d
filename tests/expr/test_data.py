import pickle
from pathlib import Path

import numpy as np
import pytest

import feinsum as fe
from feinsum.errors import ArgumentError, ArgumentTypeError, DtypeError, SpecError
from feinsum.expr.data import GivenData
from feinsum.expr.spec import load_specs
from feinsum.store import default_database_path
from operators import OPERATORS

STIFFNESS = OPERATORS["stiffness"].program
NODES = np.arange(-1, 39, dtype=np.int32).reshape(5, 8)
SPEC = """\
program: y[nodes[e,i]] += x[nodes[e,i]]
arrays: {x: [N], y: [N], nodes: {shape: [E, 8], dtype: int32}}
data:
  nodes: meshes/mesh.npy
"""


@pytest.mark.parametrize(
    ("sizes", "others", "unknowns"),
    [(None, {}, 39), ({"N": 50}, {}, 50), (None, {"y": np.zeros(60)}, 60)],
)
def test_sizes_follow_from_the_data(sizes, others, unknowns):
    given = GivenData.of(STIFFNESS, sizes, {"nodes": NODES, **others})
    assert given.sizes == {"E": 5, "N": unknowns}
    assert list(given.indices) == ["nodes"]


def test_each_column_counts_only_for_what_it_indexes():
    arrays = {"x": ("N",), "w": (3,), "pair": {"shape": ("E", 2), "dtype": "int64"}}
    expr = fe.program("y[e] = x[pair[e,0]] * w[pair[e,1]]", arrays)
    assert GivenData.of(expr, None, {"pair": np.array([[9, 2], [4, 0]])}).sizes["N"] == 10


def in_pyopencl(array):
    import pyopencl.array

    from feinsum.backends import open_backend

    return pyopencl.array.to_device(open_backend("cpu").queue, array)


@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        pytest.param(lambda x: x.astype(">i4"), id="big-endian"),
        pytest.param(lambda x: pytest.importorskip("torch").from_numpy(x), id="torch"),
        pytest.param(lambda x: pytest.importorskip("jax.numpy").asarray(x), id="jax"),
        in_pyopencl,
        pytest.param(lambda x: pytest.importorskip("cupy").asarray(x), marks=pytest.mark.gpu),
        pytest.param(
            lambda x: pytest.importorskip("torch").tensor(x).cuda(), marks=pytest.mark.gpu
        ),
    ],
)
def test_any_librarys_array_is_taken(convert):
    found = GivenData.of(STIFFNESS, None, {"nodes": convert(NODES)}).indices["nodes"]
    assert found.flags.c_contiguous
    assert found.tobytes() == NODES.tobytes()


@pytest.mark.parametrize(
    ("sizes", "data", "error", "words"),
    [
        ({"N": 38}, {"nodes": NODES}, IndexError, "nodes has the index 38, which is past"),
        (None, {"nodes": NODES, "x": np.zeros(9)}, IndexError, "past the end of x, of length 9"),
        ({"E": 6}, {"nodes": NODES}, ArgumentError, r"shape \[5, 8\], but E is 6"),
        (None, {"nodes": NODES.T}, ArgumentError, r"int32\[E, 8\] has the shape \[8, 5\]"),
        (None, {"nodes": NODES[:0]}, ArgumentError, "length 0"),
        (None, {"nodes": NODES.astype(int)}, DtypeError, "int32, but its data is int64"),
        (None, {"node": NODES}, ArgumentError, "data for 'node', but the arrays are"),
        (None, {"nodes": NODES.tolist()}, ArgumentTypeError, "an array or a path, not list"),
        (None, {"nodes": "absent.npy"}, ArgumentError, "absent.npy: No such file"),
        (None, NODES, ArgumentTypeError, "must be a mapping"),
    ],
)
def test_bad_data_is_refused_before_anything_is_stored(sizes, data, error, words):
    with pytest.raises(error, match=words) as raised:
        fe.tune(STIFFNESS, "cpu", sizes=sizes, data=data)
    assert isinstance(raised.value, fe.FeinsumError)
    assert not default_database_path().exists()


@pytest.fixture
def spec(tmp_path):
    (tmp_path / "meshes").mkdir()
    (tmp_path / "spec.yaml").write_text(SPEC)
    return tmp_path / "spec.yaml"


def saved(save, *arguments, **members):
    def write(path):
        with path.open("wb") as file:
            save(file, *arguments, **members)

    return write


def cut_short(write, length):
    return lambda path: (write(path), path.write_bytes(path.read_bytes()[:length]))


@pytest.mark.parametrize(
    "write", [saved(np.save, NODES), saved(np.savez_compressed, points=[0.5], nodes=NODES)]
)
def test_a_spec_reads_its_data_beside_itself(spec, write):
    write(spec.parent / "meshes" / "mesh.npy")
    [loaded] = load_specs(spec)
    assert loaded.sizes == {"N": 39, "E": 5}
    assert (loaded.data["nodes"] == NODES).all()


class Unpickled:
    def __reduce__(self):
        return pytest.fail, ("it was unpickled",)


BAD_FILES = {
    "No such file": lambda path: None,
    "Is a directory": Path.mkdir,
    "neither a .npy nor": lambda path: path.write_bytes(pickle.dumps(Unpickled())),
    "cut short": cut_short(saved(np.save, NODES), -4),
    "cut short or": cut_short(saved(np.save, NODES), 30),
    "or damaged": cut_short(saved(np.savez, nodes=NODES), -40),
    "Python objects": saved(np.save, np.array([Unpickled()])),
    "holds Python objects": saved(np.savez, nodes=np.array([Unpickled()])),
    "no member 'nodes', only arr_0": saved(np.savez, NODES),
    r"has the shape \[40\]": saved(np.save, NODES.ravel()),
    "its data is float64": saved(np.save, NODES / 2),
}


@pytest.mark.parametrize("words", BAD_FILES)
def test_a_bad_file_is_blamed_on_its_line(spec, words):
    BAD_FILES[words](spec.parent / "meshes" / "mesh.npy")
    with pytest.raises(SpecError, match=f"spec.yaml:4: .*{words}"):
        load_specs(spec)


def test_a_file_with_an_index_past_the_end_is_blamed_on_its_line(spec):
    np.save(spec.parent / "meshes" / "mesh.npy", NODES)
    spec.write_text(SPEC + "sizes: {N: 20}")
    with pytest.raises(SpecError, match="yaml:4: nodes has the index 38"):
        load_specs(spec)
