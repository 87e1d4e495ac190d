"""The routes that could compute a call, and the choice among them under each value of `build`."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from feinsum.errors import BuildError, DeviceError
from feinsum.runtime.arrays.cuda import CudaArrays
from feinsum.runtime.contraction import estimates
from feinsum.runtime.contraction.cuda_route import CudaRoute, can_compute
from feinsum.runtime.contraction.folding import Folded
from feinsum.runtime.contraction.kernel_route import KernelRoute
from feinsum.runtime.contraction.numpy_route import NumPyRoute
from feinsum.runtime.contraction.options import Build
from feinsum.runtime.contraction.problem import Problem, swells
from feinsum.runtime.contraction.setting import Setting
from feinsum.runtime.contraction.strided_route import StridedPlan
from feinsum.runtime.contraction.supply.jobs import EinsumJob, ReadyKernel, StridedJob
from feinsum.runtime.contraction.supply.shelf import Demand
from feinsum.runtime.contraction.supply.tuned import Suspect, open_index
from feinsum.runtime.contraction.switching import Clock, HostClock, Offer, Route, first_ready
from feinsum.store import Database

_KernelGetter = Callable[[Demand, float], ReadyKernel | None]
"""This gets a demand's kernel if it can, given the seconds that it would have saved lately."""

_OWN = "its own kernel"
_SMALL_SECONDS = 3e-4
"""What NumPy is reckoned to do in less, it does about as soon as a kernel starts and ends."""
_NOTABLE_SECONDS = 2e-3
"""A smaller saving is not worth the time that it takes to note it."""
_PLANNING_SECONDS = 2e-4
"""A new shape takes this much longer to plan for a GPU's library than for the strided kernel."""
_WAIT_SECONDS = 0.5
"""A call waits for its own kernel once that would have saved about what it costs to build."""
_MARGIN = 1.3
"""An einsum's own kernel must promise to be this much faster than the strided one."""
_SHAPES_BEFORE_A_SWEEP = 3
_SWEEP_CALLS = 4
"""In a sweep, the strided kernel has the shapes that take it as long as this many launches."""


class Offers:
    def __init__(self, problem: Problem, setting: Setting) -> None:
        self._problem, self._setting = problem, setting
        self._allowed, self._shelf = setting.allowed, setting.shelf
        self._device_kind = setting.device_kind

    def choose(self, build: Build) -> Route:
        setting = self._setting
        if setting.host_kind:
            return self._on_host(NumPyRoute(setting.host_kind, self._problem), build)
        if build == "wait" or self._allowed.scratch_bytes is not None:
            return self._waited_for()
        kind = setting.arrays
        return self._on_cuda(kind, build) if isinstance(kind, CudaArrays) else self._waited_for()

    def own_kernel(self, waits: bool) -> KernelRoute | None:
        """Return the kernel for a call that is compiled once, and so cannot switch later."""
        if waits:
            return self._own_route(_wait, 0)
        return self._tuned_route("never") or self._own_route(lambda one, _: one.look(), 0)

    def _on_host(self, numpy_route: Route, build: Build) -> Route:
        problem, waits = self._problem, build == "wait" or self._shelf.place != "cpu"
        seconds = estimates.slow_numpy_seconds(problem)
        if seconds < _SMALL_SECONDS or self._is_best_in_place:
            return numpy_route
        with suppress(DeviceError):  # there is no OpenCL for this CPU, or this is a forked child
            if tuned := self._tuned_route("wait" if waits else build):
                return tuned
        get = _wait_if_possible if waits else _taker(build)

        def claim(saved: float) -> Route | None:
            if not waits and saved < _NOTABLE_SECONDS:
                return None
            return self._own_route(get, saved)

        guess = estimates.own_kernel_seconds(problem, "cpu")
        if not waits:
            seconds = estimates.library_seconds(problem, "cpu")
        offers = (
            Offer("NumPy", seconds, lambda _: numpy_route),
            Offer(_OWN, guess, claim, self._decline),
        )
        return self._first_ready(offers, None if waits else HostClock())

    def _on_cuda(self, kind: CudaArrays, build: Build) -> Route:
        take = _taker(build)
        offers = [self._strided(take)] if self._plan else []
        if self._wants_own_kernel:
            with suppress(DeviceError):  # there is no CuPy to compile with
                if tuned := self._tuned_route(build):
                    return tuned
            offers.append(self._own(take))
        elif route := offers[0].claim(_PLANNING_SECONDS):
            return route
        seconds = estimates.library_seconds(self._problem, "gpu")
        library = Offer(kind.library, seconds, lambda _: self._cuda_route(kind))
        return self._first_ready([*offers, library], kind)

    def _waited_for(self) -> Route:
        if not self._is_best_in_place and (tuned := self._tuned_route("wait")):
            return tuned
        if not self._wants_own_kernel:
            return self._first_ready([self._strided(_wait)], None)
        if self._is_in_sweep():
            return self._first_ready([self._strided(_wait), self._own(_wait_once_repaid)], None)
        return self._first_ready([self._own(_wait)], None)

    def _first_ready(self, offers: Sequence[Offer], clock: Clock | None) -> Route:
        return first_ready(self._problem, offers, clock)

    def _cuda_route(self, kind: CudaArrays) -> Route:
        with suppress(BuildError):  # there is no cuBLAS
            if can_compute(self._problem):
                return CudaRoute(kind, self._problem, self._allowed.tf32)
        return self._waited_for()

    # The strided kernel

    @cached_property
    def _plan(self) -> StridedPlan | None:
        if 0 in self._problem.extents.values():
            return None
        plan = StridedPlan(self._problem, self._device_kind)
        return plan if plan.fits(self._allowed) else None

    @cached_property
    def _strided_seconds(self) -> float:
        if self._plan is None:
            return math.inf
        return estimates.strided_seconds(self._problem, self._plan, self._device_kind)

    def _strided(self, fetch: _KernelGetter) -> Offer:
        plan = self._plan
        assert plan

        def claim(saved: float) -> Route | None:
            kernels = [fetch(self._shelf.demand(StridedJob(one)), saved) for one in plan.patterns]
            loaded = [kernel.loaded for kernel in kernels if kernel]
            return plan.route(self._setting.arrays, loaded) if len(loaded) == len(kernels) else None

        return Offer("the strided kernel", self._strided_seconds, claim)

    def _is_in_sweep(self) -> bool:
        most = _SWEEP_CALLS * estimates.RATES[self._device_kind].call_seconds
        is_small = self._strided_seconds <= most
        return is_small and self._shelf.is_late(self._job, _SHAPES_BEFORE_A_SWEEP)

    # The einsum's own kernel

    @cached_property
    def _folded(self) -> Folded:
        return Folded.of(self._problem)

    @cached_property
    def _own_seconds(self) -> float:
        return estimates.own_kernel_seconds(self._problem, self._device_kind, self._folded)

    @cached_property
    def _wants_own_kernel(self) -> bool:
        least = estimates.RATES[self._device_kind].call_seconds  # which is known without folding
        limit = self._strided_seconds / _MARGIN
        return least < limit and self._own_seconds < limit

    @property
    def _is_best_in_place(self) -> bool:
        """Tell whether even a tuned kernel would not repay the copies that it needs."""
        problem = self._problem
        if not any(swells(operand, problem.result.dtype) for operand in problem.operands):
            return False
        return bool(self._folded.copies) and not self._wants_own_kernel

    @cached_property
    def _suspects(self) -> list[Suspect]:
        backend = "cuda" if self._shelf.is_cuda else "opencl"
        index = open_index(self._setting.database, backend, Database.records_added)
        problem = self._problem
        dtypes = [operand.dtype for operand in problem.operands]
        if {*dtypes} == {problem.result.dtype} and all(all(s.values()) for s in problem.strides):
            return index.suspects(problem, dtypes)  # folding would only reorder its axes
        return index.suspects(self._folded.expr, [one.dtype for one in self._folded.expr.rows[0]])

    @cached_property
    def _job(self) -> EinsumJob:
        suspects = self._suspects if self._setting.has_own_database else []
        records = tuple(suspect.revision for suspect in suspects if not suspect.is_shipped)
        return EinsumJob(self._folded.expr, self._setting.database, self._allowed, records)

    def _own(self, fetch: _KernelGetter) -> Offer:
        claim = partial(self._own_route, fetch)
        return Offer(_OWN, self._own_seconds, claim, self._decline)

    def _own_route(self, fetch: _KernelGetter, saved: float) -> KernelRoute | None:
        """The kernel that was built for another length may not serve this one."""
        objection = self._allowed.objection
        for is_exact in (False, True):
            job = replace(self._job, is_exact=True) if is_exact else self._job
            if (kernel := fetch(self._shelf.demand(job), saved)) is None:
                return None
            built, loaded = kernel
            sizes = built.sizes_at(job.length)
            if job.length == built.length or (sizes and not objection(built.recipe, sizes)):
                arrays = self._setting.arrays, self._problem, self._folded
                return KernelRoute.of(*arrays, loaded, sizes, built.positions)
        return None

    def _decline(self) -> None:
        self._shelf.demand(self._job).decline()

    def _tuned_route(self, build: Build) -> KernelRoute | None:
        """A shipped record is compiled as any other kernel is, and the user's own at once."""
        if build == "background":
            has_records = self._setting.has_own_database and bool(self._job.records)
        else:
            has_records = bool(self._suspects)
        if not has_records:
            return None
        if build == "wait":
            return self._own_route(_wait_if_tuned, 0)
        return self._own_route(lambda one, _: one.look() or _wait_if_tuned(one, 0), 0)


def _taker(build: Build) -> _KernelGetter:
    return partial(Demand.take, may_order=build == "background")


def _wait(demand: Demand, saved: float) -> ReadyKernel:
    return demand.wait()


def _wait_if_tuned(demand: Demand, saved: float) -> ReadyKernel | None:
    return demand.wait() if demand.is_tuned else None


def _wait_once_repaid(demand: Demand, saved: float) -> ReadyKernel | None:
    return demand.wait_once_repaid(saved, _WAIT_SECONDS)


def _wait_if_possible(demand: Demand, saved: float) -> ReadyKernel | None:
    with suppress(DeviceError):
        return _wait_once_repaid(demand, saved)
    return None
