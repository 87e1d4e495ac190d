"""A real scheduler and real workers, on loopback."""

import importlib
import json
import pickle
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import pytest
from typer.testing import CliRunner

import feinsum as fe
from feinsum.cli import tune_main
from feinsum.errors import ArgumentError, ArgumentTypeError, DeviceError
from feinsum.store import default_database_path
from feinsum.tuning import Tuner
from own_spaces import write_space
from toy_spaces import PRODUCT, SIZES, StallsIfTold, Toy
from tuning_runs import (
    ALL,
    children_of,
    is_running,
    open_tuner,
    outcomes,
    python,
    reads_proc,
    store_ceilings,
    stored_trials,
    wait_until,
)

distributed = pytest.importorskip("distributed")
worker_list = importlib.import_module("feinsum.tuning.workers.cluster.worker_list")

LOOPBACK = "127.0.0.1"
NO_DEVICE = {"POCL_DEVICES": "none"}
UNLIKE_DEVICE = {"POCL_DEVICES": "basic"}


class Machines:
    def __init__(self, exits, folder):
        self._exits, self._folder = exits, folder
        self.cluster = distributed.LocalCluster(
            n_workers=0,
            host=LOOPBACK,
            dashboard_address=f"{LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
        )
        exits.enter_context(self.cluster)
        self.address = self.cluster.scheduler_address
        self.client = exits.enter_context(distributed.Client(self.address, set_as_default=False))

    def add_worker(self, **environment):
        options = f"--host {LOOPBACK} --dashboard-address {LOOPBACK}:0 --no-dashboard --no-nanny"
        command = "-m", "distributed.cli.dask_worker", self.address, *options.split()
        command += "--nthreads", 2, "--local-directory", self._folder
        return self._exits.enter_context(python(*command, **environment))


@pytest.fixture
def machines(tmp_path):
    with ExitStack() as exits:
        yield Machines(exits, tmp_path)


@pytest.mark.slow
def test_a_lost_worker_costs_nothing_that_another_can_do(machines, cpu, tmp_path):
    """The only worker with a device dies in the midst of a build, and a new one joins."""
    marker = tmp_path / "stalled"
    victim = machines.add_worker(TOY_STALL=str(marker))
    machines.add_worker(**NO_DEVICE)
    machines.client.wait_for_workers(2, timeout=120)

    def replace_victim():
        wait_until(marker.exists)
        victim.kill()
        machines.add_worker()

    with open_tuner(cpu, scheduler=machines.client) as tuner, ThreadPoolExecutor() as pool:
        assert (len(tuner._pool.timing), len(tuner._pool.building)) == (1, 2)
        replaced = pool.submit(replace_victim)
        result = tuner.tune(PRODUCT, SIZES, ALL, spaces=[StallsIfTold])
    replaced.result()
    assert sorted(trial.params["kind"] for trial in result.trials) == sorted(Toy.kinds)
    assert set(outcomes(result).values()) <= {"ok", "slow"}
    assert fe.query(PRODUCT, cpu)[0] == result.best
    assert machines.client.status == "running"


@pytest.mark.slow
def test_an_unlike_device_never_stands_in_for_a_lost_one(machines, cpu, monkeypatch):
    workers = [machines.add_worker(**each) for each in (UNLIKE_DEVICE, {}, {})]
    machines.client.wait_for_workers(3, timeout=120)
    with open_tuner(cpu, scheduler=machines.address) as tuner:
        monkeypatch.setattr(worker_list, "CONNECT_SECONDS", 3)  # to close without a scheduler
        pool = tuner._pool
        assert (len(pool.timing), len(pool.building)) == (1, 3)
        workers[1].kill()
        workers[2].kill()
        monkeypatch.setattr(worker_list, "WORKER_WAIT_SECONDS", 0.5)
        with pytest.raises(DeviceError, match="the cluster has had no"):
            tuner.tune(PRODUCT, SIZES, ALL, spaces=[Toy])
        assert stored_trials(cpu) == []

        machines.cluster.close()
        wait_until(lambda: not pool.building)
        monkeypatch.setattr(worker_list, "WORKER_WAIT_SECONDS", 300)
        pool.stop()
        with pytest.raises(DeviceError, match="the scheduler was lost"):
            tuner.tune(PRODUCT, SIZES, ALL, spaces=[Toy])


@reads_proc
@pytest.mark.slow
def test_the_command_resumes_after_a_kill_that_leaves_no_process(machines, cpu, tmp_path):
    worker = machines.add_worker()
    spec = tmp_path / "product.yaml"
    spec.write_text(f"subscripts: e,e->e\narrays: {{a: [E], b: [E]}}\nsizes: {SIZES}")
    arguments = [str(spec), "--scheduler", machines.address, "--device", "cpu", "--json"]
    store_ceilings(cpu)
    with python("-c", "from feinsum.cli import tune_main; tune_main()", *arguments):
        wait_until(lambda: stored_trials(cpu))
        children = children_of(worker.pid)
    assert len(children) == 2
    wait_until(lambda: not any(map(is_running, children)))

    [report] = json.loads(CliRunner().invoke(tune_main, [*arguments, "--trials", "1"]).stdout)
    assert report["best"]["device"] == cpu.name
    points = [json.dumps([trial.space, trial.params]) for trial in stored_trials(cpu)]
    assert len(set(points)) == len(points) > 1
    wait_until(lambda: not any(map(is_running, children_of(worker.pid))))

    with pytest.raises(DeviceError, match="no device 'opencl:99'"):
        Tuner("opencl:99", scheduler=machines.cluster)


@pytest.mark.slow
def test_a_users_space_reaches_a_worker_that_lacks_its_file(machines, cpu, tmp_path):
    machines.add_worker()
    store_ceilings(cpu)
    vanish = "import pathlib; pathlib.Path(__file__).unlink(missing_ok=True)"
    path = write_space(tmp_path / "mine.py", last=vanish)
    fe.tune(PRODUCT, cpu, sizes=SIZES, trials=2, scheduler=machines.address, spaces=path)
    assert not path.exists()
    assert any(record.space.startswith(str(path)) for record in fe.query(PRODUCT, cpu))


def test_a_bad_scheduler_is_refused(monkeypatch):
    monkeypatch.setattr(worker_list, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        address = f"tcp://{LOOPBACK}:{closed.getsockname()[1]}"
        with pytest.raises(DeviceError, match=f"cannot reach the scheduler at {address}"):
            fe.tune(PRODUCT, scheduler=address)
    with pytest.raises(ArgumentTypeError, match="scheduler"):
        fe.tune(PRODUCT, scheduler=8786)
    with pytest.raises(ArgumentError, match="empty"):
        fe.tune(PRODUCT, scheduler="")
    assert not default_database_path().exists()


def test_index_arrays_travel_to_a_worker_once(machines, cpu, monkeypatch):
    machines.add_worker()
    arrays = {"x": ("N",), "at": {"shape": ("E",), "dtype": "int64"}}
    at, sent, perform = np.arange(200_000)[::-1], [], worker_list.RemoteChild.perform

    def spy(child, job):
        sent.append(len(pickle.dumps(job)))
        return perform(child, job)

    monkeypatch.setattr(worker_list.RemoteChild, "perform", spy)
    store_ceilings(cpu)
    expr = fe.program("y[e] = x[at[e]]", arrays)
    best = fe.tune(expr, cpu, data={"at": at}, trials=1, scheduler=machines.address)
    assert best.sizes == {"N": 200_000, "E": 200_000}
    assert sum(size > at.nbytes for size in sent) == 1
