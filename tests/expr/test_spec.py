import re
from collections import Counter
from pathlib import Path

import pytest

from feinsum.errors import SpecError
from feinsum.expr import array, batched_einsum, einsum
from feinsum.expr.limits import MAX_ROWS, MAX_SPEC_BYTES
from feinsum.expr.spec import Spec, format_specs, load_specs

CLEAN = """\
name: gradient
subscripts: xre,rij,ej->xei
dtype: float64
arrays:
  J: [3, 3, N]
  D: [3, 35, 35]
  on: {shape: [N, 35], dtype: float32}
  no: [N, 35]
rows:
  - [J, D, on]
  - [J, D, no]
sizes: {N: 100000}
"""
J, D = array("J", (3, 3, "N")), array("D", (3, 35, 35))
ROWS = [[J, D, array("on", ("N", 35), "float32")], [J, D, array("no", ("N", 35))]]
GRADIENT = Spec("gradient", batched_einsum("xre,rij,ej->xei", ROWS), {"N": 100000}, "case")
SUM = "{subscripts: i->, arrays: {x: [4]}}"


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "case.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_specs(path)

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_byte_order_marks(load, encoding):
    assert load(f"\ufeff# café\n{CLEAN}".encode(encoding)) == [GRADIENT]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \t# comment\n\n"),
        ("\n  ", "\n\t"),
        (": ", ":\N{NO-BREAK SPACE}"),
        *(("100000", size) for size in ["1e5", "100_000", "1.0E+5", "100000.0", "'100000'"]),
        *(("float64", dtype) for dtype in ["f64", "double", "np.float64", "", "null"]),
        ("xre,rij,ej->xei", "x r e, r i j, e j -> x e i"),
        ("xre,rij,ej->xei", ">\n  xre, rij, ej\n  -> xei"),
        ("[3, 35, 35]", "\n    - 3\n    - 35\n    - 35"),
        ("[N, 35], dtype: float32}\n  no: [N, 35]", "&field [N, 35], dtype: f32}\n  no: *field"),
    ],
)
def test_reads_like_the_clean_spec(load, old, new):
    assert load(CLEAN.replace(old, new)) == [GRADIENT]


def test_defaults(load):
    assert load(SUM) == [Spec("case", einsum("i->", array("x", 4)), {}, "case")]


def test_lists_and_documents(load):
    specs = load(f"---\n- {SUM}\n- {SUM}\n---\n{CLEAN}family: dg\n---\n")
    assert [(spec.name, spec.family) for spec in specs] == [
        ("case_1", "case"),
        ("case_2", "case"),
        ("gradient", "dg"),
    ]


def test_merge_keys(load):
    _, merged = load(f"- &base {SUM}\n- <<: *base\n  subscripts: i->i\n  dtype: f32\n")
    assert merged.expr == einsum("i->i", array("x", 4, "float32"))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("subscripts:", "subscript:", 2, "unknown key 'subscript'; did you mean 'subscripts'?"),
        ("dtype: float64", "program: y = x", 2, "either 'subscripts' or 'program'"),
        ("{shape:", "{shap:", 7, "unknown key 'shap'"),
        ("dtype: float64", "name: again", 3, "key 'name' is repeated; it is also on line 1"),
        ("  no:", "  D:", 8, "key 'D' is repeated"),
        ("subscripts: xre,rij,ej->xei\n", "", 1, "a spec needs 'subscripts'"),
        ("xre,rij,ej->xei", "", 2, "a spec needs 'subscripts'"),
        ("xre,rij,ej->xei", "[xre, rij]", 2, "subscripts must be text, not a list"),
        ("->xei", "->xeq", 2, "'q' is in no operand"),
        ("float64", "real", 3, "dtype 'real' is not one of"),
        ("float32", "i8", 7, "int64 to NumPy and int8 elsewhere"),
        ("[3, 35, 35]", "[4, 35, 35]", 6, "index 'r' has extent 3 in 'J' but 4 in 'D'"),
        ("[3, 35, 35]", "[35, 35]", 6, "'D' has rank 2"),
        ("[3, 35, 35]", "(3, 35, 35)", 6, "must be a list such as [E, 35]"),
        ("[3, 35, 35]", "[3, -35, 35]", 6, "not '-35'"),
        ("[3, 35, 35]", "[3, 35,000]", 6, "'000' is ambiguous"),
        ("no: [N, 35]", "no: [N, 36]", 8, "rows must agree in shape"),
        ("no: [N, 35]", "out: [N, 35]", 8, "cannot be named 'out'"),
        ("[J, D, no]", "[J, D, u]", 11, "array 'u' is not declared"),
        ("[J, D, no]", "[J, no]", 11, "take 3 operand(s), not 2"),
        ("[J, D, no]", "J", 11, "each row must be a list"),
        ("rows:\n  - [J, D, on]\n  - [J, D, no]", "", 5, "take 3 operand(s), not 4"),
        ("\n  - [J, D, on]\n  - [J, D, no]", " []", 9, "rows must not be empty"),
        ("{N:", "{E:", 12, "'E' is not a size parameter"),
        ("{N: 100000}", "100000", 12, "sizes must be a mapping"),
        ("100000", "2.5", 12, "must be a whole number"),
        ("100000", "1e999", 12, "less than 2**63"),
        *(("100000", size, 12, "is ambiguous") for size in ["100,000", "100.000", "100 000"]),
        ("[3, 3, N]", "[3, 3, N", 6, "invalid YAML"),
        ("[3, 3, N]", "*missing", 5, "undefined alias"),
        ("float64", "\0", 3, "U+0000"),
        (CLEAN, "# nothing\n", 1, "holds no spec"),
        (CLEAN, "just text", 1, "a spec must be a mapping"),
        (CLEAN, f"{CLEAN}---\n{CLEAN}", 14, "also named 'gradient'"),
    ],
)
def test_one_message_with_file_line_and_cause(load, old, new, line, cause):
    with pytest.raises(SpecError, match=rf"^[^\n]*case\.yaml:{line}: .*{re.escape(cause)}.*\Z"):
        load(CLEAN.replace(old, new).replace("\n", "\r\n"))


def test_other_encodings_are_refused(load):
    with pytest.raises(SpecError, match=":13: this is not UTF-8"):
        load(f"{CLEAN}# café".encode("cp1252"))


@pytest.mark.parametrize("name", ["absent.yaml", "."])
def test_unreadable_files(tmp_path, name):
    with pytest.raises(SpecError, match=re.escape(f"{tmp_path / name}: cannot be read")):
        load_specs(tmp_path / name)


def alias_chain(length, link):
    return "- &a0 {x: y}\n" + "".join(
        f"- &a{k + 1} {link.replace('@', f'*a{k}')}\n" for k in range(length)
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param("#" * (MAX_SPEC_BYTES + 1), "at most 1,048,576 bytes", id="size"),
        pytest.param("[" * 5000, "deeper than", id="nesting"),
        pytest.param(alias_chain(2000, "{<<: @}"), "deeper than", id="nesting by aliases"),
        pytest.param(alias_chain(9, "[@,@,@,@,@,@,@,@,@]"), "aliases expand", id="expansion"),
        pytest.param("[" + "a," * (MAX_ROWS + 1), "too many rows", id="rows, before the end"),
        pytest.param("&a {<<: *a}", "inside what it stands for", id="cycle"),
    ],
)
def test_limits(load, content, cause):
    with pytest.raises(SpecError, match=cause):
        load(content)


@pytest.mark.parametrize(
    "program",
    [
        "\n  y[i] = a[i]\n  z[i] = y[i]",
        ">\n  y[i] = a[i]\n  z[i] = y[i]",
        ">\n  y[i] = a[i]  # would swallow z\n  z[i] = y[i]",
        "\n  - y[i] = a[i]\n  - z[i] = y[i]",
    ],
)
def test_a_program_that_lost_its_lines_is_told_how_to_keep_them(load, program):
    with pytest.raises(SpecError, match=r"write 'program: \|'"):
        load(f"arrays: {{a: [3]}}\nprogram: {program}")


def test_the_benchmarks_load_and_give_every_size():
    files = (Path(__file__).parents[2] / "benchmarks").glob("*.yaml")
    specs = [spec for file in files for spec in load_specs(file)]
    assert set(Counter(spec.name for spec in specs).values()) == {1}
    assert all(tuple(spec.sizes) == spec.expr.size_parameters for spec in specs)


def test_formatted_specs_are_read_back(tmp_path):
    (path := tmp_path / "work.yaml").write_text("""
- {subscripts: "i,i", arrays: {"on": [E], x: {shape: [E], dtype: int8}}, sizes: {E: 9}, calls: 3}
- {subscripts: ",i", family: f, arrays: {a: [], x: [2], y: [2]}, rows: [[a, x], [a, y]]}
""")
    specs = load_specs(path)
    assert [spec.calls for spec in specs] == [3, None]
    path.write_text(format_specs(specs, path.stem))
    assert load_specs(path) == specs
