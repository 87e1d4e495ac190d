"""On Hopper, some warps may only load, and hand their tiles to those that multiply."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from pymbolic.primitives import Comparison, Variable

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dialects import dialect_of
from feinsum.codegen.fragments import LANES
from feinsum.codegen.hopper.products import WARPGROUP
from feinsum.codegen.indexing import Expression, equal, less
from feinsum.device import Device

_BARRIER = np.dtype(np.uint64)
BARRIER_BYTES = 2 * _BARRIER.itemsize
"""Each copy in a ring takes this much for its barriers."""


def threads_in_block(device: Device, multipliers: int, loaders: int) -> int:
    """Without PTX no warp can run ahead, so there the first of the multipliers load too."""
    return multipliers + loaders * dialect_of(device).has_ptx


class Warps:
    """Both kinds of warp go through the same loops, each with its own part of the statements."""

    def __init__(self, builder: KernelBuilder, multipliers: int, loaders: int) -> None:
        self.builder, self.multipliers = builder, multipliers
        self.are_apart = builder.threads > multipliers
        self.loaders = loaders if self.are_apart else min(loaders, multipliers)
        self.number = builder.let("warp", Variable("warp_number")())
        self.load = self.multiply = True
        """These say whose statements are being written."""

    def duties(self, registers: tuple[int, int] | None = None) -> Iterator[None]:
        """Go round once for each kind of warp. Each may get its own number of `registers`."""
        builder = self.builder
        builder.call("fence_threads")
        builder.barrier()
        if self.are_apart:
            self.load, self.multiply = True, False
            with builder.when(less(self.multipliers // LANES - 1, self.number)):
                if registers:
                    builder.call("give_up_registers", (), registers[0])
                yield
                builder.call("commit_loads")
                builder.call("wait_for_loads", (), 0)
                builder.call("retire")  # or the compiler doubts that the others keep in step
            self.load, self.multiply = False, True
            if registers:
                builder.call("take_registers", (), registers[1])
        yield

    @contextmanager
    def loading(self) -> Iterator[None]:
        is_loader = [] if self.are_apart else [less(self.number, self.loaders // LANES)]
        with self.builder.when(*is_loader):
            yield

    @contextmanager
    def one_of_group(self) -> Iterator[None]:
        """Elect a thread of each warpgroup, always the same, to deal with the copy engine."""
        builder = self.builder
        with (
            builder.when(equal(self.number % (WARPGROUP // LANES), 0)),
            builder.when(Comparison(builder.let("elected", Variable("is_elected")()), "!=", 0)),
        ):
            yield


class Handover:
    """Each copy in a ring has a barrier that says when it is full, and one for when it is free.

    The copy engine fills it if that is to move `engine_bytes`, and else the loading warps do.
    """

    def __init__(self, warps: Warps, copies: int, start: int, engine_bytes: int = 0) -> None:
        self._warps, self._copies, self._engine_bytes = warps, copies, engine_bytes
        self._builder = builder = warps.builder
        self._barriers = builder.shared_array("barriers", (copies, 2), (2, 1), _BARRIER, start)
        self._turn = builder.counter("turn")
        arrivals = 1 if engine_bytes else warps.loaders // LANES, warps.multipliers // LANES
        with builder.when(equal(builder.thread, 0)), builder.loop("copy", copies) as copy:
            for kind, count in enumerate(arrivals):
                builder.call("begin_barrier", [self._barriers[copy, kind]], count)

    @contextmanager
    def holding(self, fill: Callable[[Expression, Expression], None]) -> Iterator[Expression]:
        """Give the number of the next copy, which stays full until the warps have done with it.

        `fill` starts the loads, given that number and the barrier that they complete on.
        """
        builder, warps = self._builder, self._warps
        copy, lap = self._turn % self._copies, self._turn // self._copies
        full, free = self._barriers[copy, 0], self._barriers[copy, 1]
        if warps.load:
            builder.call("keep_in_step")
            with warps.loading(), self._filling(full, free, lap):
                fill(copy, full)
        if warps.multiply:
            builder.call("keep_in_step")
            builder.call("wait_for_phase", [full], lap)
        yield copy
        if warps.multiply:
            builder.call("warp_arrives", [free])
        builder.assign(self._turn, (self._turn + 1) % (2 * self._copies))

    @contextmanager
    def _filling(self, full: Expression, free: Expression, lap: Expression) -> Iterator[None]:
        """Only threads that fill a copy may wait for it: others could fall two laps behind."""
        builder = self._builder
        if self._engine_bytes:
            with self._warps.one_of_group():
                builder.call("wait_for_phase", [free], 1 - lap)  # the first lap does not wait
                builder.call("announce_bytes", [full], self._engine_bytes)
                yield
            return
        builder.call("wait_for_phase", [free], 1 - lap)
        with builder.in_teams_of(self._warps.loaders):
            yield
        builder.call("announce_loads", [full])
        builder.call("warp_arrives", [full])
