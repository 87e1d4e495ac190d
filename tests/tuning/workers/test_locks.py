import fcntl
import os
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor

import pytest

from feinsum.backends import devices, open_backend
from feinsum.errors import DeviceError
from feinsum.tuning.workers.locks import hardware_name, host_lock
from toy_spaces import PRODUCT, SIZES, Toy
from tuning_runs import ALL, open_tuner, outcomes, python, stored_trials, wait_until

HOLDER = """
import time
from feinsum.tuning.workers.locks import host_lock
with host_lock("cpu"):
    print("held", flush=True)
    time.sleep(600)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FEINSUM_LOCKS", str(tmp_path))
    return tmp_path


def is_taken(name):
    impatient = threading.Event()
    impatient.set()
    try:
        with host_lock(name, impatient):
            return False
    except CancelledError:
        return True


def has_waiter(folder, name):
    with (folder / f"feinsum-{name}.door").open() as door:
        try:
            fcntl.flock(door, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def test_a_tuner_waits_for_another_until_that_one_is_killed(cpu, folder):
    with python("-c", HOLDER) as holder, open_tuner(cpu) as tuner, ThreadPoolExecutor() as pool:
        assert holder.stdout.readline() == "held\n"

        def trials_while_held():
            try:
                wait_until(lambda: has_waiter(folder, "cpu"))
                return stored_trials(cpu)
            finally:
                holder.kill()

        early = pool.submit(trials_while_held)
        result = tuner.tune(PRODUCT, SIZES, ALL, spaces=[Toy])
    assert early.result() == []
    assert set(outcomes(result).values()) <= {"ok", "slow"}
    assert not is_taken("cpu")


def test_who_waits_goes_before_who_has_just_had_a_turn(folder):
    turns = []

    def take_turn(name):
        with host_lock("device"):
            turns.append(name)

    with ThreadPoolExecutor() as pool:
        with host_lock("device"):
            assert (is_taken("device"), is_taken("another")) == (True, False)
            pool.submit(take_turn, "waiter")
            wait_until(lambda: has_waiter(folder, "device"))
        take_turn("holder")
    assert turns == ["waiter", "holder"]


def test_other_users_can_lock_whatever_our_umask(folder):
    umask = os.umask(0o077)
    try:
        assert not is_taken("device")
    finally:
        os.umask(umask)
    assert {file.stat().st_mode & 0o777 for file in folder.glob("feinsum-*")} == {0o444}


def test_an_unusable_folder_is_named(folder, monkeypatch):
    monkeypatch.setenv("FEINSUM_LOCKS", str(folder / "absent"))
    with pytest.raises(DeviceError, match=r"absent.*FEINSUM_LOCKS"):
        is_taken("device")


@pytest.mark.gpu
def test_cuda_and_opencl_name_a_gpu_alike():
    names = {"cuda": set(), "opencl": set()}
    for device in devices():
        if device.architecture.startswith("sm_"):
            names[device.backend].add(hardware_name(open_backend(device)))
    if not names["opencl"]:
        pytest.skip("no OpenCL GPU")
    assert names["cuda"] == names["opencl"]
