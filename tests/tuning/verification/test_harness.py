import math
from dataclasses import replace

import pytest

import feinsum as fe
from feinsum.backends import LoadedRecipe, open_backend
from feinsum.errors import VerificationError
from feinsum.expr import array, batched_einsum, einsum
from feinsum.tuning.verification import harness as harness_module
from feinsum.tuning.verification.harness import Harness, ragged_sizes
from feinsum.tuning.workers.builder import Built
from feinsum.tuning.workers.timer import Timer
from running import default_point
from toy_spaces import PRODUCT, SIZES, toy_code


def measure(timer, device, kind):
    code = toy_code(PRODUCT, device, kind)
    binaries = {key: open_backend(device).compile(text) for key, text in code.sources.items()}
    return timer.measure(Built(code, binaries), best_seconds=math.inf)


@pytest.mark.parametrize(
    ("kind", "fault"),
    [
        ("half", "not written"),
        ("whole_tiles", "not written"),
        ("overrun", "past the end"),
        ("imprecise", "should be"),
        ("spoils_input", "should be"),
    ],
)
def test_a_wrong_kernel_is_caught_between_right_ones(device, kind, fault):
    timer = Timer(device)
    timer.prepare(PRODUCT, SIZES)
    before, wrong, after = (measure(timer, device, each) for each in ("right", kind, "right"))
    assert (before.outcome, wrong.outcome, after.outcome) == ("ok", "wrong", "ok")
    assert fault in wrong.message


def test_a_generated_kernel_passes_in_every_kind_of_dtype(device):
    dtypes = ["bool", "int8", "uint16", "float16", "complex64", "complex128"]
    rows = [[array(f"a_{t}", ("E", 9), t), array(f"b_{t}", (9, 5), t)] for t in dtypes]
    expr, sizes, backend = batched_einsum("ej,jk->ek", rows), {"E": 3001}, open_backend(device)
    space, params = default_point(expr, sizes, device)
    loaded = LoadedRecipe.build(backend, space.generate(params))
    assert Harness(backend, expr, sizes).verify(loaded).fault is None


_DRIFTING = (
    "if (e == 0) { float s = 0; for (long k = 0; k < n; k++) s += a[k] * b[k]; out[0] = s; }"
)


@pytest.mark.parametrize("spare_memory", [0, 1])
def test_a_drifting_sum_is_caught_whether_or_not_two_data_sets_fit(cpu, monkeypatch, spare_memory):
    monkeypatch.setattr(harness_module, "_SPARE_MEMORY", spare_memory)
    dot = einsum("e,e->", array("a", ("E",), "float32"), array("b", ("E",), "float32"))
    backend, code = open_backend(cpu), toy_code(dot, cpu, "right")
    [(digest, source)] = code.sources.items()
    head = source[: source.index("if (e < n)")].replace("double", "float")
    harness = Harness(backend, dot, {"E": 2**21})

    def fault(total):
        body = _DRIFTING.replace("float", total)
        summing = replace(code, sources={digest: f"{head}{body} }}"})
        return harness.verify(LoadedRecipe.build(backend, summing)).fault

    assert "should be" in fault("float")
    assert fault("double") is None


def test_what_cannot_be_verified_is_not_tuned(cpu):
    program = fe.program("y[e] = sqrt(-1 - x[e]**2)", [array("x", ("E",))])
    with pytest.raises(VerificationError, match="cannot be verified"):
        fe.tune(program, cpu, sizes={"E": 100}, trials=1, workers=1)
    assert fe.compile(program, cpu).record_for({"E": 100}) is None


def test_ragged_sizes_are_odd_distinct_and_no_larger():
    matmul = einsum("ij,jk->ik", array("a", ("M", "K")), array("b", ("K", "N")))
    assert ragged_sizes(matmul, {"M": 512, "K": 512, "N": 512}) == {"M": 37, "K": 41, "N": 45}
    assert ragged_sizes(matmul, {"M": 1, "K": 2, "N": 16}) == {"M": 1, "K": 1, "N": 15}
