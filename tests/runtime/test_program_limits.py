"""Programs at the edge of each limit, through to a running kernel."""

import numpy as np
import pytest

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.expr import limits
from feinsum.plan.fusion import FusionLevel, find_groups
from random_programs import interpret

X = np.linspace(0.5, 1, 5 * 8).reshape(5, 8)
LEVELS, TERMS = limits.MAX_NESTING, limits.MAX_TERMS


def nested(template, times, innermost="x[e,j]"):
    for _ in range(times):
        innermost = template.format(innermost)
    return innermost


def chain(template, length):
    lines = (f"t{k}[e,j] = " + template.format(f"t{k - 1}[e,j]") for k in range(1, length))
    return "\n".join(["t0[e,j] = x[e,j]", *lines])


def repeated(function, times):
    value = X
    for _ in range(times):
        value = function(value)
    return value


EDGES = {
    "characters": ("y[e,j] = x[e,j] #".ljust(limits.MAX_PROGRAM_CHARACTERS), X),
    "statements": (chain("{}", limits.MAX_STATEMENTS), X),
    "terms": ("y[e,j] = " + " + ".join(["x[e,j]"] * TERMS), TERMS * X),
    "levels": (
        f"t[e,j] = {nested('tanh({})', LEVELS - 1)}\n"
        f"y[e] = sum(j, {nested('tanh({})', LEVELS - 2, 't[e,j]')})",
        repeated(np.tanh, 2 * LEVELS - 3).sum(1),
    ),
    "arrays": (
        "y[e,j] = x[e,j] + " + " + ".join(f"x{k}[e,j]" for k in range(1, limits.MAX_READS)),
        limits.MAX_READS * X,
    ),
}


@pytest.mark.parametrize("name", EDGES)
@pytest.mark.slow
def test_a_program_at_a_limit_runs(name, device):
    text, expected = EDGES[name]
    names = ["x", *(f"x{k}" for k in range(1, limits.MAX_READS))]
    program = fe.program(text, [fe.array(name, ("E", 8)) for name in names])
    assert not fe.query(program, device)
    (found,) = fe.compile(program, device)(**dict.fromkeys(program.arrays, X))
    np.testing.assert_allclose(found, expected, rtol=1e-12)
    assert "group 1" in str(fe.explain(program, device))


@pytest.mark.parametrize("named", [False, True], ids=["sums", "producers"])
def test_no_kernel_needs_more_arguments_than_a_device_takes(named):
    arrays = [fe.array(f"x{k}", ("E", 8)) for k in range(150)]
    if named:
        lines = [f"t{k}[e] = x{k}[e,0] * x{k + 50}[e,1] * x{k + 100}[e,2]" for k in range(50)]
        text = "\n".join([*lines, "y[e] = " + " + ".join(f"t{k}[e]" for k in range(50))])
    else:
        text = "y[e] = " + " + ".join(f"sum(j, x0[e,j]**{k})" for k in range(150))
    program = fe.program(text, arrays)
    canonical = canonical_form(program).expr
    pointwise = [
        one.program for one in find_groups(canonical, FusionLevel.ROWS) if one.batch is None
    ]
    assert max(len(one.arrays) + len(one.results) for one in pointwise) < 128
    found, expected = (
        interpret(one.statements, dict.fromkeys(one.arrays, X))[one.results[0].name]
        for one in (canonical, program)
    )
    np.testing.assert_allclose(found, expected)
