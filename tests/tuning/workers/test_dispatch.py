import threading
from concurrent.futures import CancelledError

import pytest

from feinsum.errors import DeviceError
from feinsum.tuning.workers.dispatch import Dispatcher, Request, Slot, WorkerLostError


class Worker:
    """Runs its jobs in the dispatcher's thread."""

    def __init__(self):
        self.released = threading.Event()

    def perform(self, job):
        return job(self)

    def kill(self):
        self.released.set()

    def stop(self):
        self.released.clear()


def block(worker):
    return worker.released.wait(60)


def lose(worker):
    raise WorkerLostError


@pytest.fixture
def dispatcher():
    yield (made := Dispatcher())
    made.stop()


def slots_on(dispatcher, *hosts):
    slots = []
    for host in hosts:
        dispatcher.add_slot(slots, Slot(Worker(), host))
    return slots


def test_urgent_requests_go_first_and_withdrawn_ones_never(dispatcher):
    slots, served = slots_on(dispatcher, "a"), []
    running = dispatcher.submit(Request(slots, block))
    plain, unwanted, urgent = (
        dispatcher.submit(Request(slots, lambda _, n=n: served.append(n), is_urgent=n == 2))
        for n in range(3)
    )
    assert (dispatcher.withdraw(running), dispatcher.withdraw(unwanted)) == (False, True)
    slots[0].worker.released.set()
    assert plain.reply.result(60) is urgent.reply.result(60) is None
    assert served == [2, 0]


def test_timing_on_a_cpu_drains_its_own_host_and_no_other(dispatcher):
    builders, [timer] = slots_on(dispatcher, "a", "a", "b"), (timers := slots_on(dispatcher, "a"))
    early = dispatcher.submit(Request(builders, block))
    timing = dispatcher.submit(Request(timers, block, needs_host=True))
    elsewhere, late = (dispatcher.submit(Request(builders, block)) for _ in range(2))
    assert [slot.request for slot in (*builders, timer)] == [early, None, elsewhere, None]
    builders[0].worker.released.set()
    early.reply.result(60)
    assert dispatcher.withdraw(timing) is False
    assert [slot.request for slot in (*builders, timer)] == [None, None, elsewhere, timing]
    timer.worker.released.set()
    assert late.reply.result(60)


def test_a_request_outlives_a_lost_worker_but_not_three(dispatcher):
    slots = slots_on(dispatcher, *"abcde")
    doomed = slots[0].worker
    survivor = dispatcher.submit(
        Request(slots, lambda worker: worker is not doomed or lose(worker))
    )
    assert survivor.reply.result(60) is True
    assert dispatcher.submit(Request(slots, lose)).reply.result(60).outcome == "crashed"
    assert len(slots) == 1


def test_abandoning_concerns_one_owner(dispatcher):
    slots = slots_on(dispatcher, "a")
    mine = dispatcher.submit(Request(slots, block, "me"))
    yours = dispatcher.submit(Request(slots, lambda worker: worker.released.is_set(), "you"))
    dispatcher.abandon(slots, "me", kill=True)
    assert isinstance(mine.reply.exception(60), CancelledError)
    assert yours.reply.result(60) is False


def test_a_halt_reaches_everyone_until_the_stop(dispatcher):
    slots, error = slots_on(dispatcher, "a"), DeviceError("gone")
    requests = [dispatcher.submit(Request(slots, block)) for _ in range(2)]
    dispatcher.halt(error)
    assert [request.reply.exception(60) for request in requests] == [error, error]
    with pytest.raises(DeviceError):
        dispatcher.submit(Request(slots, block))
    dispatcher.stop()
    assert dispatcher.submit(Request(slots, lambda _: 1)).reply.result(60) == 1
