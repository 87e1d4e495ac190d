"""What a call does while its kernel is not ready, and how that takes over."""

import subprocess
import sys
import time
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

import feinsum as fe
from feinsum.errors import ArgumentError
from feinsum.kernels.strided.planning import Pattern
from feinsum.runtime.contraction import offers
from feinsum.runtime.contraction.supply import background, shelf
from feinsum.runtime.contraction.supply.jobs import StridedJob
from feinsum.runtime.contraction.supply.tuned import TunedIndex
from feinsum.runtime.contraction.switching import Offer, first_ready
from feinsum.tuning.workers.child import Child
from libraries import open_library
from running import make_einsum
from stored import store_default

pytestmark = pytest.mark.usefixtures("forget")

U = np.random.default_rng(0).integers(0, 3, (200_000, 3)).astype(float)
NORMS = (U * U).sum(1)
BY_NUMPY = "feinsum.runtime.contraction.numpy_route.NumPyRoute.__call__"


@pytest.fixture
def eager(monkeypatch, caplog):
    """A builder of the test's own, for which any call repays a kernel. It lists its processes."""
    monkeypatch.delenv("FEINSUM_BUILD")
    monkeypatch.setattr(background, "_START_SECONDS", 0)
    monkeypatch.setattr(background, "_FIRST_GUESS_SECONDS", 0)
    monkeypatch.setattr(background, "_IDLE_SECONDS", 0.1)
    monkeypatch.setattr(background, "_NICENESS", 0)
    monkeypatch.setattr(shelf, "_CPU_LOAD_SECONDS", 1e-9)
    monkeypatch.setattr(offers, "_NOTABLE_SECONDS", 0)
    monkeypatch.setattr(offers.estimates, "own_kernel_seconds", lambda *_: 1e-5)
    monkeypatch.setattr(shelf, "BUILDER", background.BackgroundBuilder())
    caplog.set_level("INFO", "feinsum")


def call_until(caplog, words, call, expected):
    deadline = time.monotonic() + 120
    while words not in caplog.text:
        assert time.monotonic() < deadline, caplog.text
        np.testing.assert_array_equal(call(), expected)
        time.sleep(0.1)


def norms(rows=None, **options):
    return fe.contract("ej,ej->e", U[:rows], U[:rows], **options)


def test_a_kernel_is_built_beside_the_calls_and_takes_over(eager, caplog, forbid, forget):
    forbid("feinsum.runtime.cached.CachingResolver._untuned")
    call_until(caplog, "now runs by its own kernel", norms, NORMS)
    forbid(BY_NUMPY)
    np.testing.assert_array_equal(norms(), NORMS)
    np.testing.assert_array_equal(norms(199_999), NORMS[:-1])


def test_the_calls_go_on_if_the_builder_dies(eager, caplog, monkeypatch):
    def submit_and_kill(child, *arguments):
        submit(child, *arguments)
        child.kill()

    submit = Child.submit
    monkeypatch.setattr(Child, "submit", submit_and_kill)
    call_until(caplog, "the process died", norms, NORMS)
    np.testing.assert_array_equal(norms(), NORMS)


def test_never_builds_nothing_but_uses_what_is_cached(eager, caplog, forget, forbid, monkeypatch):
    forbid("feinsum.runtime.contraction.supply.background.BackgroundBuilder.submit")
    for _ in range(10):
        np.testing.assert_array_equal(norms(build="never"), NORMS)
    assert not caplog.text
    monkeypatch.setattr(offers, "_WAIT_SECONDS", 0)
    norms(build="wait")
    forget()
    forbid(BY_NUMPY)
    np.testing.assert_array_equal(norms(build="never"), NORMS)


def test_a_kernel_that_proved_slower_is_left_alone_for_a_day(monkeypatch):
    job = StridedJob(Pattern((U.dtype,) * 2, U.dtype, 6, 4))
    shelf.Shelf("cpu").demand(job).decline()
    monkeypatch.setattr(shelf, "BUILDER", builder := Mock(price=0))
    assert shelf.Shelf("cpu").demand(job).take(100, may_order=True) is None
    assert not builder.submit.called
    monkeypatch.setattr(shelf, "time", Mock(time=lambda: time.time() + 86_400))
    assert shelf.Shelf("cpu").demand(job).take(100, may_order=True) is None
    assert builder.submit.called


def test_the_users_record_runs_at_once(cpu, forbid):
    store_default(cpu, make_einsum("ej,ej->e", "a b", e="E", j=3))
    forbid(BY_NUMPY)
    np.testing.assert_array_equal(norms(build="background"), NORMS)


def test_a_script_needs_no_guard_and_its_builder_ends_with_it(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("""
import os, subprocess, time, numpy as np, feinsum as fe
from feinsum.runtime.contraction import estimates, offers
from feinsum.runtime.contraction.supply import background, shelf
estimates.own_kernel_seconds, offers._NOTABLE_SECONDS = lambda *_: 1e-5, 0
background.BUILDER._job_seconds = background._START_SECONDS = shelf._CPU_LOAD_SECONDS = 0
def spy(*arguments, **options):
    print((process := start(*arguments, **options)).pid, flush=True)
    started.append(process)
    return process
start, started, subprocess.Popen = subprocess.Popen, [], spy
while not started:
    fe.contract("ej,ej->e", *np.ones((2, 200_000, 3)), build="background")
""")
    ended = subprocess.run([sys.executable, script], capture_output=True, check=True, timeout=120)
    assert not ended.stderr
    builder, deadline = int(ended.stdout), time.monotonic() + 60
    while is_alive(builder):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_alive(process):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(process)], capture_output=True).stdout
    return bool(state.strip()) and not state.strip().startswith(b"Z")


def test_a_bad_value_is_refused(monkeypatch):
    with pytest.raises(ArgumentError, match="build must be one of 'background', 'wait', 'never'"):
        norms(build="later")
    monkeypatch.setenv("FEINSUM_BUILD", "Wait")
    with pytest.raises(ArgumentError, match=r"FEINSUM_BUILD must be one of .* not 'Wait'"):
        norms()


TOY = SimpleNamespace(title="a toy")


class ToyClock:
    """A toy route returns the seconds that it takes."""

    capturing = False

    def is_capturing(self):
        return self.capturing

    def timed(self, function):
        return (seconds := function()), lambda: seconds


def toy(seconds, guess, price=0.0, declined=None):
    saved = []

    def claim(lately):
        saved.append(lately)
        return (lambda operands, out: seconds) if sum(saved) >= price else None

    return Offer("a toy", guess, claim, declined and (lambda: declined.append(seconds)))


def test_a_route_takes_over_once_it_would_have_paid():
    route = first_ready(TOY, [toy(0.01, 0.01), toy(0.002, 0.002, price=0.8)], ToyClock())
    seconds = [route((), None) for _ in range(200)]
    assert 99 <= seconds.index(0.002) <= 106
    assert seconds == sorted(seconds, reverse=True)


def test_a_route_that_proves_slower_is_dropped():
    declined = ["nothing"]
    route = first_ready(TOY, [toy(0.01, 0.01), toy(0.0105, 0.002, 0.1, declined)], ToyClock())
    assert [route((), None) for _ in range(200)].count(0.0105) == 3
    assert declined == ["nothing", 0.0105]


def test_nothing_takes_over_while_a_graph_is_captured():
    route = first_ready(TOY, [toy(0.01, 0.01), toy(0.002, 0.002, 0.01)], clock := ToyClock())
    clock.capturing = True
    assert {route((), None) for _ in range(5)} == {0.01}
    clock.capturing = False
    assert route((), None) == 0.002


def test_the_index_rules_out_einsums_without_records(cpu):
    store_default(cpu, make_einsum("ej,ij->ei", "a b", e="E", i=4, j=6))
    index = TunedIndex(None, "opencl")

    def is_suspected(subscripts, dtype="float64", **extents):
        return bool(
            index.suspects(make_einsum(subscripts, "a b", **extents), [np.dtype(dtype)] * 2)
        )

    assert is_suspected("ba,ca->cb", a=6, b=4, c=1000)
    assert is_suspected("xyab,iab->xyi", x=7, y=9, a=2, b=3, i=4)
    assert is_suspected("ej,ij->ei", e=1, i=4, j=6)
    assert not is_suspected("ej,ij->ei", e=1000, i=4, j=5)
    assert not is_suspected("ej,ij->ei", "float32", e=1000, i=4, j=6)
    assert not is_suspected("bej,bij->bei", b=2, e=1000, i=4, j=6)


@pytest.mark.gpu
@pytest.mark.parametrize("name", ["cupy", "torch"])
@pytest.mark.parametrize(("rows", "route"), [(100, "the strided kernel"), (None, "its own kernel")])
def test_on_cuda_a_kernel_takes_over(name, rows, route, eager, caplog):
    library, matrix = open_library(name, "cuda"), np.ones((40, 3))
    u, m = library.put(U[:rows]), library.put(matrix)
    call = lambda: library.get(fe.contract("ej,ij->ei", u, m))  # noqa: E731
    call_until(caplog, f"now runs by {route}", call, U[:rows] @ matrix.T)
    np.testing.assert_array_equal(call(), U[:rows] @ matrix.T)


@pytest.mark.gpu
def test_pytorch_waits_for_no_cupy():
    pytest.importorskip("torch")
    script = """
import sys, torch, feinsum as fe
a = torch.ones(3, 40, 40, device="cuda")
assert fe.contract("bij,bkj->kib", a, a, build=sys.argv[1]).sum() == 3 * 40**3
assert ("cupy" in sys.modules) == (sys.argv[1] == "wait")
"""
    for build in ("background", "wait", "background"):
        subprocess.run([sys.executable, "-c", script, build], check=True)
