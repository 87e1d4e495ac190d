import json
import subprocess
import sys

import pytest

from feinsum.errors import ExpressionError
from feinsum.expr import BatchedEinsum, array, batched_einsum, einsum

J, D = array("J", (3, 3, "E")), array("D", (3, 35, 35), "f32")
GRADIENT = batched_einsum("xre,rij,ej->xei", [[J, D, array(n, ("E", 35))] for n in "uv"])
SCALED_SUM = einsum(",λ->", array("ü", ()), array("x", 4, "c64"))


def test_prints_in_index_notation():
    assert str(GRADIENT).splitlines() == [
        "out0[x,e,i] = sum((r,j), J[x,r,e] * D[r,i,j] * u[e,j])",
        "out1[x,e,i] = sum((r,j), J[x,r,e] * D[r,i,j] * v[e,j])",
        "  J: float64[3, 3, E]",
        "  D: float32[3, 35, 35]",
        "  u, v: float64[E, 35]",
    ]
    assert str(SCALED_SUM).splitlines()[0] == "out = sum(λ, ü * x[λ])"
    assert str(einsum("ijk->kji", J)).splitlines()[0] == "out[k,j,i] = J[i,j,k]"


@pytest.mark.parametrize("expr", [GRADIENT, SCALED_SUM, einsum("", array("s", ()))])
def test_survives_json(expr):
    copy = BatchedEinsum.from_json(json.loads(json.dumps(expr.to_json())))
    assert copy == expr
    assert hash(copy) == hash(expr)


@pytest.mark.parametrize("data", [{}, [], GRADIENT.to_json() | {"rows": [["J", "D", "w"]]}])
def test_other_json_is_refused(data):
    with pytest.raises(ExpressionError, match="not a stored expression"):
        BatchedEinsum.from_json(data)


def test_expressions_do_not_load_yaml():
    code = "import sys, feinsum.expr, feinsum.canonical; assert 'yaml' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
