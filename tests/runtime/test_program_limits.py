"""Programs at the edge of each limit, through to a running kernel."""

import numpy as np
import pytest

import feinsum as fe
from feinsum.expr import limits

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
def test_a_program_at_a_limit_runs(name, device):
    text, expected = EDGES[name]
    names = ["x", *(f"x{k}" for k in range(1, limits.MAX_READS))]
    program = fe.program(text, [fe.array(name, ("E", 8)) for name in names])
    assert not fe.query(program, device)
    (found,) = fe.compile(program, device)(**dict.fromkeys(program.arrays, X))
    np.testing.assert_allclose(found, expected, rtol=1e-12)
    assert "group 1" in str(fe.explain(program, device))
