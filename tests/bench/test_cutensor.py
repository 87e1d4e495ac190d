from types import SimpleNamespace

import numpy as np
import pytest

from feinsum.backends import open_backend
from feinsum.bench import cutensor, peers
from feinsum.bench.clock import Contender, measure
from feinsum.bench.operands import Operands
from feinsum.tuning.verification.choice import lenient_reference
from running import make_einsum

SIZES = {"E": 30}
CHAIN = make_einsum("xre,rij,ej->xei", "J D u, K D u", x=2, r=3, i=4, j=5)
CUPY = SimpleNamespace(
    asarray=np.asarray,
    empty=np.empty,
    cuda=SimpleNamespace(get_current_stream=lambda: SimpleNamespace(synchronize=lambda: None)),
)


class StandIn:
    """It has the signatures of `cupyx.cutensor`, and only the default heuristic works."""

    def __init__(self):
        self.contractions = 0

    def create_mode(self, *numbers):
        return list(numbers)

    def contraction(self, alpha, a, mode_a, b, mode_b, beta, c, mode_c, algo=-1):
        if algo != -1:
            raise RuntimeError("CUTENSOR_STATUS_NOT_SUPPORTED")
        assert (alpha, beta) == (1, 0)
        assert a.dtype == b.dtype == c.dtype
        assert a.dtype.char in "efdFD"
        self.contractions += 1
        return np.einsum(a, mode_a, b, mode_b, mode_c, out=c)


def operands_of(expr, device="cpu"):
    return Operands(open_backend(device), lenient_reference(expr, SIZES))


@pytest.mark.parametrize(
    ("expr", "contractions", "caveat"),
    [
        (CHAIN, 3, ""),
        (make_einsum("ie,ej->ji", "A B", "bfloat16", i=3, j=4), 1, "float16 stands in"),
    ],
)
def test_pairs_are_contracted_once_each(expr, contractions, caveat):
    library, operands = StandIn(), operands_of(expr)
    operands.cupy = operands.numpy
    assert cutensor.takes(expr, SIZES)
    with cutensor.contender(CUPY, library, operands) as contender:
        before, results = library.contractions, contender.call()
    assert library.contractions - before == contractions
    assert operands.find_fault(list(map(contender.export, results))) is None
    assert contender.details == {"heuristic": "default"}
    assert contender.caveat.startswith(caveat)


@pytest.mark.parametrize(
    ("subscripts", "rows", "dtypes"),
    [
        ("ij->ji", "A", "float64"),
        ("ii,ij->j", "A B", "float64"),
        ("ij,jk->k", "A B", "float64"),
        ("ij,jk->ik", "A B", "int32"),
        ("ij,jk->ik", "A B", {"A": "float32"}),
    ],
)
def test_other_einsums_are_left_to_cupy(subscripts, rows, dtypes):
    assert not cutensor.takes(make_einsum(subscripts, rows, dtypes, i=3, j=4, k=5), {})


@pytest.mark.gpu
def test_the_library_itself_is_right():
    pytest.importorskip("cupyx.cutensor", exc_type=ImportError)
    operands = operands_of(CHAIN, "cuda")
    with peers.PEERS["cutensor"]()(operands) as contender:
        assert measure(contender, operands, 10).status == "executed"


@pytest.mark.parametrize("order", "CF")
def test_a_permuted_view_is_marked(order, monkeypatch):
    monkeypatch.setattr("feinsum.bench.clock._BURST_SECONDS", 1e-5)
    result = np.zeros((2, 3), order=order)
    checker = SimpleNamespace(caveat="", find_fault=lambda results: None)
    contender = Contender(lambda: [result], lambda results: None, np.asarray)
    assert measure(contender, checker, 10).is_view == (order == "F")
