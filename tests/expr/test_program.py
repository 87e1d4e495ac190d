import re

import pytest

import feinsum as fe
from feinsum.errors import ProgramError, SpecError
from feinsum.expr.spec import load_specs
from programs import CASES

ARRAYS = [
    fe.array("A", (3, 4)),
    fe.array("x", 4),
    fe.array("u", ("E", 4), "float32"),
    fe.array("z", 4, "complex64"),
    fe.array("n", 4, "int8"),
    fe.array("s", ()),
]


@pytest.mark.parametrize("name", CASES)
def test_a_program_survives_printing_and_storing(name):
    program = CASES[name].program
    text = "\n".join(line for line in str(program).splitlines() if not line.startswith(" "))
    inputs, outputs = (
        [*program.arrays.values(), *program.scalars],
        [r.name for r in program.results],
    )
    assert fe.program(text, inputs, outputs) == program
    assert fe.Program.from_json(program.to_json()) == program


@pytest.mark.parametrize(
    ("formula", "printed", "dtype"),
    [
        ("-x[j]**2 - (x[j] - 1) / 2 / s", "-x[j]**2.0 - (x[j] - 1.0) / 2.0 / s", "float64"),
        ("(1 + 2) * n[j] * 2**-1", "(3 * n[j]) * 0.5", "float64"),
        ("n[j] * (7 - 2**2)", "n[j] * 3", "int8"),
        ("n[j] * 1**-1", "n[j] * 1.0", "float64"),
        ("n[j] * (2**64 + 3 - 2**64)", "n[j] * 3", "int8"),
        ("n[j] * 10**19", "n[j] * 1e+19", "float64"),
        ("n[j] * (real(2) + imag(2) + where(0, 1, 3))", "n[j] * 5", "int8"),
        ("n[j] * ((1 < 2) | (2**53 + 1 > 2**53))", "n[j] * 1", "int8"),
        ("sum(e, u[e,j]) * pi", "sum(e, u[e,j]) * 3.141592653589793", "float32"),
        ("abs(z[j]) >= A[2,j]", "A[2,j] <= abs(z[j])", "bool"),
        ("sum((e,), u[e,j] > 0)", "sum(e, 0.0 < u[e,j])", "int64"),
        ("x[j] +  # a comment\n  (s[] *\n x[j])", "x[j] + s * x[j]", "float64"),
    ],
)
def test_precedence_and_dtypes_are_numpys(formula, printed, dtype):
    program = fe.program(f"y[j] = {formula}", ARRAYS)
    found = str(program).splitlines()[0]
    assert found.replace("(", "").replace(")", "") == f"y[j] = {printed}".replace("(", "").replace(
        ")", ""
    )
    assert program.results[0].dtype == dtype


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("y[i] = sum(j, A[i,j] * @w[j])", "'w' is neither among the arrays"),
        ("y[i] = A[i,@j]", "neither on the left nor reduced"),
        ("y[i] = sum(j, A[j,i] * x[@j])", "extent 3, but 4 in x"),
        ("y[i,@k] = x[i]", "no array has the index 'k'"),
        ("y[i] = sum(@k, x[i])", "no array has the index 'k'"),
        ("y[i] = sum(@i, x[i])", "in use here already"),
        ("y[i] = @A[i]", "takes 2 subscripts, not 1"),
        ("y[i] = A[@3,i]", "past the end"),
        ("y[i] = u[@0,i]", "an axis of fixed length"),
        ("y[i] = @x", "takes 1 subscript, not 0"),
        ("y[i] = x[@i+1]", "no offset"),
        ("y[i] = x[i] - x[@-1]", "from 0 up"),
        ("y[i] = A[@:,i]", "give each axis an index"),
        ("y[i] = @x(i)", "square brackets"),
        ("y = @sum(i, j, A[i,j])", "sum((j,k), ...)"),
        ("y[i] = x[i]\n  @+ x[i]", "end the line above in it"),
        ("y[i] = @max(x[i], 0)", "write maximum(a, b)"),
        ("y[i] = @exp(x[i], 1)", "takes 1 argument, not 2"),
        ("y[i] = @__import__(x[i])", "there is no function"),
        ("y[i] = x[i] @^ 2", "a power is written **"),
        ("y[i] = x[i]@.T", "has no meaning"),
        ("y[i] = exp@(x[i]", "is never closed"),
        ("y[i] = x[i] @x[i]", "expected an operator"),
        ("y[i] = x[i] @t[i] = x[i]", "statements take a line each"),
        ("y[i] @-= x[i]", "expected '=' or '+='"),
        ("@x[i] = 2 * x[i]", "is an input"),
        ("y[i] = x[i]\n\n  @y[i] = s * x[i]", "is assigned already"),
        ("y[i] = @t[i]\nt[i] = x[i]", "nor assigned above"),
        ("y[i] = 0 < x[i] @< 1", "do not chain"),
        ("y[i] = @maximum(z[i], 0)", "have no order"),
        ("y[i] = n[i] @+ 300", "does not fit int8"),
        ("y[i] = n[i]@**-1", "power of an integer"),
        ("y[i] = x[i] @& x[i]", "takes bools"),
        ("y[i] = x[i] * 9@**9**9", "give no number"),
        ("y[i] = x[i] * 0@**-1", "give no number"),
        ("y[i] = x[i] * (10**308 @* 10)", "give no number"),
        ("y[i] = x[i] * @maximum(1j, 2)", "have no order"),
        ("y[i] = A[@²,i]", "neither on the left nor reduced"),
    ],
)
def test_an_error_points_at_its_place(marked, cause):
    before = marked[: marked.index("@")].split("\n")
    with pytest.raises(ProgramError, match=re.escape(cause)) as caught:
        fe.program(marked.replace("@", ""), ARRAYS)
    assert (caught.value.line, caught.value.column) == (len(before), len(before[-1]) + 1)
    *_, shown, caret = str(caught.value).splitlines()
    assert shown[caret.index("^")] == marked[marked.index("@") + 1]


@pytest.mark.parametrize(
    "text",
    [
        "y[i] = " + "(" * 5000 + "x[i]" + ")" * 5000,
        "y[i] = " + "-" * 5000 + "x[i]",
        "y[i] = " + "/".join(["x[i]"] * 5000),
        "y[i] = " + "+".join(["x[i]"] * 5000),
        "\n".join(f"y{k}[i] = x[i]" for k in range(5000)),
        "#" * 10**6,
    ],
    ids=["brackets", "signs", "divisions", "terms", "statements", "characters"],
)
def test_a_program_past_a_limit_is_refused(text):
    with pytest.raises(fe.FeinsumError, match="the limit is"):
        fe.program(text, ARRAYS)


def test_outputs_are_chosen_and_dead_statements_dropped():
    text = "t[j] = 2 * x[j]; a[j] = t[j] + 1; b[j] = z[j]"
    assert [one.name for one in fe.program(text, ARRAYS).results] == ["a", "b"]
    assert list(fe.program(text, ARRAYS, "t").arrays) == ["x"]
    for outputs, cause in (
        (["aa"], "did you mean 'a'"),
        (["a", "a"], "twice"),
        ([], "at least one"),
    ):
        with pytest.raises(ValueError, match=cause):
            fe.program(text, ARRAYS, outputs)


def test_a_spec_holds_a_program_and_blames_its_line(tmp_path):
    path = tmp_path / "case.yaml"
    text = "arrays: {x: [N], s: []}\nprogram: |\n  t[i] = s * x[i]\n  y = sum(i, t[i])\n"
    text += "outputs: [y, t]\n"
    path.write_text(text)
    (spec,) = load_specs(path)
    assert [str(one) for one in spec.expr.results] == ["y: float64[]", "t: float64[N]"]
    for fault, line in (("t[i])", 4), ("[y,", 5)):
        path.write_text(text.replace(fault, fault.replace("t", "q").replace("y", "q")))
        with pytest.raises(SpecError, match=f"case.yaml:{line}: .*'q'"):
            load_specs(path)
