"""Which record `compile` uses, and what `explain` says of it."""

import subprocess
import sys

import numpy as np
import pytest

from feinsum.errors import ArgumentError, DeviceError
from feinsum.plan import count_work
from feinsum.runtime import Kernel, compile, explain
from feinsum.store import default_database_path
from stored import GRADIENT, RESPELT, SUBSCRIPTS, elsewhere, store_runnable, text_code


def assert_right(kernel):
    rng = np.random.default_rng(0)
    g, r, p, q = (rng.normal(size=shape) for shape in [(3, 3, 9), (3, 4, 4), (9, 4), (9, 4)])
    expected = [np.einsum(SUBSCRIPTS, g, r, field) for field in (q, p)]
    np.testing.assert_allclose(kernel(G=g, R=r, p=p, q=q), expected, atol=1e-12)


def test_a_record_runs_under_another_spelling(device):
    store_runnable(device)
    kernel = compile(RESPELT, device)
    assert_right(kernel)
    assert kernel.record_for().sizes == {"K": 1000}


def test_the_nearest_sizes_win_and_then_the_fastest(cpu):
    small = store_runnable(cpu, 1e-6, elements=100)
    store_runnable(cpu, 2e-2, elements=10**6, params={"slower": 1})
    large = store_runnable(cpu, 1e-2, elements=10**6)
    kernel = compile(GRADIENT, cpu)
    assert [kernel.record_for({"E": n}) for n in (0, 9000, 10**4, 10**8)] == [small] * 2 + [
        large
    ] * 2
    explanation = explain(GRADIENT, cpu, sizes={"E": 50})
    assert explanation.route.record == small
    assert "nearest sizes that were tuned are E=100" in str(explanation)


def test_another_device_of_the_architecture_is_the_second_choice(cpu):
    borrowed = store_runnable(cpu, 1e-6, recorded_as=elsewhere(cpu))
    assert compile(GRADIENT, cpu).record_for() == borrowed
    assert "borrowed from Imagined 9000" in str(explain(GRADIENT, cpu))
    own = store_runnable(cpu, 1.0, elements=5)
    assert compile(GRADIENT, cpu).record_for({"E": 1000}) == own


def test_other_architectures_and_back_ends_are_a_miss(cpu):
    store_runnable(cpu, recorded_as=elsewhere(cpu, architecture="other"))
    store_runnable(cpu, recorded_as=elsewhere(cpu, backend="cuda"))
    text = str(explain(GRADIENT, cpu))
    assert "untuned default" in text
    assert "only for Imagined 9000 (cuda), Imagined 9000 (opencl)" in text


def test_a_new_driver_rebuilds_the_stored_source(cpu):
    record = store_runnable(cpu, recorded_as=elsewhere(cpu, name=cpu.name, driver="0.1"))
    explanation = explain(GRADIENT, cpu)
    assert explanation.route.record == record
    assert "timed with 0.1" in str(explanation)


def test_the_untuned_default_ignores_the_database(cpu):
    store_runnable(cpu)
    kernel = Kernel(RESPELT, cpu)
    assert_right(kernel)
    assert kernel.record_for() is None


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda path: path.unlink(), "is missing"),
        (lambda path: path.write_text("!"), "was altered"),
    ],
)
def test_a_damaged_file_is_regenerated(cpu, damage, reason):
    record = store_runnable(cpu)
    damage(record.kernel_paths[0])
    kernel = compile(RESPELT, cpu)
    assert_right(kernel)
    assert kernel.record_for().seconds == record.seconds
    (note,) = explain(GRADIENT, cpu).route.notes
    assert note.startswith("regenerated")
    assert note.endswith(f"{record.kernel_paths[0]} {reason}")


@pytest.mark.parametrize(
    ("change", "reason"), [({"space_version": 0}, "not 0"), ({"space": "gone"}, "no space 'gone'")]
)
def test_what_cannot_be_regenerated_is_passed_over(cpu, change, reason):
    fallback = store_runnable(cpu, 2e-3)
    store_runnable(cpu, 1e-3, code=text_code(), **change).kernel_paths[0].unlink()
    route = explain(GRADIENT, cpu).route
    assert route.record == fallback
    assert route.notes[0].startswith("passed over")
    assert route.notes[0].endswith(reason)


def test_source_that_no_longer_builds_is_passed_over(cpu):
    store_runnable(cpu, code=text_code("not a kernel"))
    assert_right(compile(RESPELT, cpu))
    assert "refused a kernel" in explain(GRADIENT, cpu).route.notes[0]


def test_explain_accounts_for_a_miss(cpu):
    text = str(explain(GRADIENT, cpu, sizes={"E": 500}))
    work = count_work(GRADIENT, {"E": 500})
    assert f"{work.flops:,} FLOPs, {work.bytes:,} bytes" in text
    assert f"no database yet at {default_database_path()}" in " ".join(text.split())
    assert "untuned default, generated: " in text
    assert not default_database_path().parent.exists()
    with pytest.raises(ArgumentError, match="not a size parameter"):
        explain(GRADIENT, cpu, sizes={"K": 500})


def test_explain_answers_for_an_absent_device(cpu):
    record = store_runnable(cpu, recorded_as=elsewhere(cpu))
    route = explain(GRADIENT, "Imagined 9000").route
    assert route.record == record
    assert route.sources() == [path.read_text() for path in record.kernel_paths]
    with pytest.raises(DeviceError, match="stored: Imagined 9000"):
        explain(GRADIENT, "Imagined")


STORED_RUN = """
import sys
import numpy as np
import feinsum as fe

assert not {"loopy", "optuna", "pyopencl", "cupy", "torch"} & set(sys.modules)
J, D = fe.array("J", (3, 3, "E")), fe.array("D", (3, 4, 4))
expr = fe.batched_einsum("xre,rij,ej->xei", [[J, D, fe.array(u, ("E", 4))] for u in "uv"])
u = np.ones((5, 4))
du, dv = fe.compile(expr, "cpu")(J=np.ones((3, 3, 5)), D=np.ones((3, 4, 4)), u=u, v=2 * u)
assert (du == 12).all() and (dv == 24).all()
assert not {"loopy", "optuna"} & set(sys.modules)
"""


def test_a_stored_kernel_runs_without_loopy_or_optuna(cpu):
    store_runnable(cpu)
    subprocess.run([sys.executable, "-c", STORED_RUN], check=True)
