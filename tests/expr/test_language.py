"""Gathers, additions, components, functions, and indices as values."""

import re

import numpy as np
import pytest

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.errors import ProgramError
from feinsum.expr.spec import load_specs
from random_programs import interpret

ARRAYS = {
    "x": ("N",),
    "y": ["N"],
    "A": (3, 3),
    "v": 3,
    "total": (),
    "nodes": {"shape": ("E", 3), "dtype": "int32"},
    "count": {"shape": ("N",), "dtype": "int64"},
    "u": {"shape": ("E", 3), "dtype": "float32"},
    "h": {"shape": 3, "dtype": "float16"},
    "z": {"shape": 3, "dtype": "complex64"},
    "k0": {"shape": (), "dtype": "int32"},
}
A, V = np.arange(9.0).reshape(3, 3) ** 2, np.array([2.0, -3.0, 5.0])


def lines_of(text, outputs=None):
    printed = str(fe.program(text, ARRAYS, outputs)).splitlines()
    return [line for line in printed if not line.startswith(" ")]


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("@w[nodes[e,i]] += u[e,i]", "must be declared among the arrays"),
        ("y[n] += x[n] * @y[n]", "read it below its last '+='"),
        ("t[n] = @y[n]\ny[n] += x[n]", "read it below its last '+='"),
        ("y[n] += 1\nt[n] = @y[n]\ny[n] += x[n]", "read it below its last '+='"),
        ("t[n] = x[n]\n@t[n] += x[n]", "is assigned above"),
        ("@y[n] = x[n]\ny[n] += x[n]", "cannot be assigned too"),
        ("y[n] += x[n]\n@y[n] = x[n]", "cannot be assigned too"),
        ("y[nodes[e,0]] += u[e,@i]", "neither on the left nor reduced"),
        ("t[@nodes[e,i]] = u[e,i]", "only '+=' scatters"),
        ("@y[e,i] += u[e,i]", "takes 1 subscript, not 2"),
        ("A[@3,i] += v[i]", "past the end"),
        ("y[i] += v[@i]", "has extent N, but 3"),
        ("p[e,i] = nodes[e,i] + 1\nt[e,i] = x[@p[e,i]]", "is computed"),
        ("t[e,i] = x[@u[e,i]]", "with an integer dtype"),
        ("count[n] += 1\nt[n] = x[@count[n]]", "is added to"),
        ("t[e] = x[@nodes[e,0] + 1]", "no offset"),
        ("t[e] = x[@abs(nodes[e,0])]", "a subscript is an index"),
        ("t = x[@k0]", "an entry of an array with axes"),
        ("@count[n] += x[n]", "without a cast"),
        ("@count[n] += 0.5", "without a cast"),
        ("@v[i] += z[i]", "without a cast"),
        ("@nodes[e,i] += 2**40", "does not fit int32"),
        ("@h[i] += v[i]", "at least 32 bits"),
        ("@F[0,i] = v[i]\nF[2,i] = v[i]", "F[1,i] is never assigned"),
        ("@F[0,0] = v[0]; F[0,1] = 1; F[1,0] = 2", "F[1,1] is never assigned"),
        ("@F[0,i] = v[i]; F[1,0] = 1; F[1,1] = 2", "F[1,2] is never assigned"),
        ("@F[0,i] = v[i]; F[1,3] = 1", "no component 3"),
        ("@F[0,i] = v[i]\nF[4000000000,i] = 0", "F[1,i] is never assigned"),
        ("@F[0,0,i] = v[i]; F[1,i,0] = v[i]; F[i,1,1] = v[i]", "a number on no common axis"),
        ("F[0,i] = v[i]\n@F[0,j] = v[j]", "F[0,i] is assigned already"),
        ("F[0,i] = v[i]\n@F[i,0] = v[i]", "F[0,i] is assigned already"),
        ("F[0,i] = v[i]\n@F[c,i] = A[c,i]", "is assigned already"),
        ("F[0,i] = v[i]\n@F[1] = v[0]", "2 subscripts above, not 1"),
        ("F[0,i] = v[i]\n@F[1,n] = x[n]", "extent 3 above, but N here"),
        ("@F[0,i] = v[0]\nF[1,i] = i", "has no extent"),
        ("F[0,i] = @F[1,i]\nF[1,i] = v[i]", "nor assigned above"),
        ("F[0,i] = v[i]\nF[1,i] = @F[2,i]", "this component of 'F' is not assigned above"),
        ("F[0,i] = v[i]\nt[i] = sum(c, F[c,i])\n@F[1,i] = t[i]", "read as a whole above"),
        ("F[0,i] = v[i]\n@F[1,i] = sum(c, F[c,i])", "read as a whole above"),
        ("F[0] = v[0]; F[1] = 1\nt = sum(c, v[c] * F[@c])", "has extent 3, but 2 in F"),
        ("def f(a) = @f(a)\nt[i] = f(v[i])", "do not recurse"),
        ("def f(a) = @g(a)\ndef g(a) = f(a)\nt[i] = g(v[i])", "do not recurse"),
        ("t[i] = @f(v[i])\ndef f(a) = a", "before its definition"),
        ("def f(a) = a\nt[i] = @f(v[i], 1)", "takes 1 argument, not 2"),
        ("def f(a, @a) = a", "two parameters"),
        ("def f(a) = a\ndef @f(b) = b", "there is a function 'f' already"),
        ("def @exp(a) = a", "there is a function 'exp' already"),
        ("def f(a) = a * v[@i]\nt[i] = f(v[i])", "in the call of 'f' on line 2: index 'i'"),
        ("def f(a) = sum(j, @a[j])\nt[i] = f(v[i])", "takes no subscripts"),
        ("def f(a) = 2 * @a\nt[i] = f(v)", "takes 1 subscript, not 0"),
        ("def f(a) = v[0]\nt[@i] = f(v[i])", "has no extent"),
        ("t[@i] = i * v[0]", "has no extent"),
        ("t[i] = @float64(z[i])", "take real or abs first"),
        ("t[i] = v[i] * @int8(300)", "does not fit int8"),
        ("t[i] = v[i] * @int32(inf)", "does not fit int32"),
        ("t[i] = @floor(z[i])", "takes real numbers"),
        ("t[i] = v[i] * @erf(1j)", "takes real numbers"),
    ],
)
def test_an_error_points_at_its_place(marked, cause):
    before = marked[: marked.index("@")].split("\n")
    with pytest.raises(ProgramError, match=re.escape(cause)) as caught:
        fe.program(marked.replace("@", ""), ARRAYS)
    assert (caught.value.line, caught.value.column) == (len(before), len(before[-1]) + 1)


def test_what_is_added_to_is_an_output():
    text = "count[nodes[e,i]] += 1; total += sum(n, x[n]); mean[n] = total / count[n]"
    program = fe.program(text, ARRAYS)
    assert [one.name for one in program.results] == ["count", "total", "mean"]
    assert list(program.arrays) == ["nodes", "x"]
    with pytest.raises(ProgramError, match="column 25: 'total' is added to, so it must be among"):
        fe.program(text, ARRAYS, ["count", "mean"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("t[i,1] = v[i]; t[j,0] = sum(i, A[j,i] * v[i])", np.stack([A @ V, V], 1)),
        ("t[0,i] = 2; t[1,i] = sum(j, t[0,j] * A[i,j])", [[2] * 3, 2 * A.sum(1)]),
        ("t[0,i] = i; t[1,i] = v[i] * sum(j, t[0,j] * v[j])", [[0, 1, 2], 7 * V]),
        ("t[0,i] = v[i] + 1; t[1,i] = t[0,i] * t[0,2]", [V + 1, 6 * (V + 1)]),
        ("t[0,i,j] = A[i,j]; t[1,j,i] = A[i,j] + j", [A, A.T + np.arange(3)[:, None]]),
        ("t[0,0] = v[0]; t[1,1] = 1; t[0,1] = 0; t[1,0] = -t[0,0]", [[2, 0], [-2, 1]]),
        ("t[0,i] = v[i]; t[1,0] = 7; t[1,1] = 8; t[1,2] = 9", [V, [7, 8, 9]]),
        ("F[0,i] = 4; F[1,i] = v[i]; t[c] = sum(i, F[c,i] + F[0,i])", [24, 16]),
        ("def f(a) = sum(j, a * v[j] * j)\nt[j] = f(f(v[j]))", 49 * V),
        ("def f(a) = sum(j, a * v[j])\nt = f(sum(j, v[j] * j))", 28),
        (
            "def dot(p, r, m) = sum(j, p[j] * m[r,j])\nt[j] = dot(v, j, A) + dot(v, 0, A)",
            A @ V + 17,
        ),
        ("def f(v, N) = v * N\ndef g(m) = f(m[1], pi)\nt = g(v)", -3 * np.pi),
        ("t[i,j] = where(i == j, 1, 0) - A[i,j]", np.eye(3) - A),
        ("t[i] = v[i] * (sign(-2) + floor(2.5) + atan2(0, 1) + erf(inf))", 2 * V),
        ("A[i,i] += v[i]; A[0,i] += 1; t[i,j] = A[i,j]", A + np.diag(V) + [[1], [0], [0]]),
    ],
)
def test_meanings(text, expected):
    program = fe.program(text, ARRAYS)
    found = interpret(program.statements, {"A": A, "v": V})["t"]
    np.testing.assert_allclose(found, expected)
    assert program.results[-1].shape == np.shape(expected)
    again = fe.program("\n".join(lines_of(text)), ARRAYS, [one.name for one in program.results])
    np.testing.assert_allclose(interpret(again.statements, {"A": A, "v": V})["t"], expected)


@pytest.mark.parametrize(
    ("formula", "dtype"),
    [
        ("u[e,i] * i", "float32"),
        ("u[e,i] * sqrt((e + 0.5) / E)", "float32"),
        ("u[e,i] + where(i == e, 1, 0)", "float32"),
        ("where(u[e,i] > i, u[e,i], N)", "float32"),
        ("u[e,i] * (i * 1j)", "complex64"),
        ("u[e,i] * int64(i)", "float64"),
        ("u[e,i] * float64(2)", "float64"),
        ("nodes[e,i] + i", "int64"),
        ("nodes[e,i] / E", "float64"),
        ("bool(u[e,i])", "bool"),
    ],
)
def test_indices_and_sizes_widen_no_float(formula, dtype):
    assert fe.program(f"t[e,i] = {formula}", ARRAYS).results[0].dtype == dtype


def test_components_share_a_dtype_that_numbers_do_not_widen():
    text = "F[0,e] = 0.5; F[1,e] = u[e,0]; F[2,e] = e; G[0,i] = h[i]; G[1,i] = v[i]"
    found = [str(one) for one in fe.program(text, ARRAYS).results]
    assert found == ["F: float32[3, E]", "G: float64[2, 3]"]


def test_a_read_of_one_component_computes_no_other():
    text = "F[0,i] = exp(v[i]); F[1,i] = F[0,i] * A[0,i]; t[e] = F[0,nodes[e,1]]"
    assert lines_of(text) == ["F_0[i] = exp(v[i])", "t[e] = F_0[nodes[e,1]]"]


def test_a_large_argument_is_computed_once():
    large = " + ".join(f"exp({k} * v[i])" for k in range(5))
    first, second = lines_of(f"def cube(a) = a * a * a\nt[i] = cube({large})")
    assert first.count("exp") == 5
    assert second == "t[i] = cube_a[i] * cube_a[i] * cube_a[i]"


def _tower(step, height):
    lines = [f"def f{k + 1}(a) = {step.replace('f', f'f{k}')}" for k in range(height)]
    return "\n".join(["def f0(a) = a * a", *lines, f"t[i] = f{height}(v[i])"])


@pytest.mark.parametrize(
    "text",
    [
        _tower("f(f(a))", 35),
        _tower("f(a) + f(a)", 35),
        _tower("f(a)", 500),
        "def f(a) = a * a\nt[i] = " + "f(" * 35 + "v[i]" + ")" * 35,
        "t[n] = " + "count[" * 5000 + "n" + "]" * 5000,
        "t[" + "0," * 5000 + "i] = v[i]",
    ],
    ids=["squared", "doubled", "deep", "arguments", "gathers", "components"],
)
def test_what_would_expand_past_a_limit_is_refused(text):
    with pytest.raises(ProgramError, match="the limit is"):
        fe.program(text, ARRAYS)


def test_arrays_and_indices_may_be_named_like_anything_else():
    def key(a, b, c, i):
        text = f"{a}[{i}] = {b}[{i}] * {c}; t = sum({i}, {a}[{i}] * {c})"
        return canonical_form(fe.program(text, {b: ("N",), c: ()})).key

    spellings = ["a b c i", "def sign floor float32", "erf N i i", "i atan2 N def", "N pi def N"]
    assert len({key(*names.split()) for names in spellings}) == 1


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"x": {"dtype": "int32"}}, "takes the key 'shape'"),
        ({"x": {"shape": 3, "type": "int32"}}, "takes the key 'shape'"),
        ({"x": np.array([3])}, "not by its data"),
        ({"x": None}, "must be an integer or a name"),
        ({1: 3}, "must be a string"),
    ],
)
def test_a_bad_declaration_is_named(arrays, cause):
    with pytest.raises(fe.FeinsumError, match=cause):
        fe.program("t[i] = x[i]", arrays)


def test_a_spec_gathers_and_adds(tmp_path):
    text = "y[nodes[e,i]] += sum(j, A[i,j] * x[nodes[e,j]])"
    arrays = "{x: [N], y: [N], A: [3, 3], nodes: {shape: [E, 3], dtype: int32}}"
    (path := tmp_path / "case.yaml").write_text(f"program: |\n  {text}\narrays: {arrays}\n")
    assert load_specs(path)[0].expr == fe.program(text, ARRAYS)
