"""What the timer process does: it alone runs kernels on the device."""

import math
import pickle
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from feinsum.backends import LoadedRecipe, open_backend
from feinsum.device import Ceilings, Device
from feinsum.errors import BuildError
from feinsum.expr import Sizes
from feinsum.expr.data import IndexArrays
from feinsum.expr.program import Computation
from feinsum.recipe import Code
from feinsum.store import Outcome
from feinsum.tuning.verification.harness import Harness, plan_checks
from feinsum.tuning.workers.builder import Built, compile_code
from feinsum.tuning.workers.ceilings import ceilings_of
from feinsum.tuning.workers.child import Failure
from feinsum.tuning.workers.locks import hardware_name

_BURST_SECONDS = 1e-3
_LONGEST_BURST = 200
_SAMPLES = 3
_WARMED_RUN_SECONDS = 0.02
_LONG_RUN_SECONDS = 0.1
"""One run this long will do for a trial, as the finals repeat it."""
_SLOWDOWN = 3
_START_UP_SECONDS = 2e-4
"""A single run may lose this long to launching and cold caches."""
_FINAL_SECONDS = {"gpu": 0.2, "cpu": 2.0}
_FINAL_ROUNDS = range(3, 16)


@dataclass(frozen=True)
class Timing:
    outcome: Outcome
    seconds: float


class Timer:
    def __init__(self, device: Device) -> None:
        self._backend = open_backend(device)
        self._harnesses: list[Harness] = []
        """The harness to time comes last."""

    def ceilings(self) -> Ceilings:
        return ceilings_of(self._backend)

    def hardware(self) -> str:
        return hardware_name(self._backend)

    def compile(self, code: Code) -> Built | Failure:
        return compile_code(code, self._backend.compile)

    def prepare(
        self,
        expr: Computation,
        sizes: Sizes,
        indices: IndexArrays | None = None,
        checks: bytes | None = None,
    ) -> None:
        self.release()
        planned = pickle.loads(checks) if checks else plan_checks(expr, sizes, indices)
        self._harnesses = [Harness(self._backend, expr, *check) for check in planned]

    def release(self) -> None:
        self._harnesses = []
        self._backend.empty_pool()

    def measure(self, built: Built, best_seconds: float) -> Timing | Failure:
        """Verify a candidate and time it, briefly if it is far behind `best_seconds`."""
        try:
            return self._verify_and_time(self._load(built), best_seconds)
        except BuildError as error:
            return Failure.of(Outcome.BUILD_FAILED, error)
        except Exception as error:  # each driver has errors of its own
            return Failure.of(Outcome.LAUNCH_FAILED, error)

    def compare(self, finalists: Sequence[Built], seconds: float = math.inf) -> list[float]:
        """Return median times, taken in turns so that a drifting clock favours nobody."""
        runs = [partial(self._harnesses[-1].run, self._load(built)) for built in finalists]
        for run in runs:
            run()
        estimates = [self._backend.time(run) for run in runs]
        one_round = sum(max(estimate, _BURST_SECONDS) for estimate in estimates)
        rounds = int(min(seconds, _FINAL_SECONDS[self._backend.device.kind]) / one_round)
        fewest = _FINAL_ROUNDS[0] if _FINAL_ROUNDS[0] * one_round <= max(seconds, 1) else 1
        samples = [
            [self._time_burst(*pair) for pair in zip(runs, estimates, strict=True)]
            for _ in range(min(max(rounds, fewest), _FINAL_ROUNDS[-1]))
        ]
        return [statistics.median(times) for times in zip(*samples, strict=True)]

    def _load(self, built: Built) -> LoadedRecipe:
        return LoadedRecipe(self._backend, built.code.recipe, built.binaries)

    def _verify_and_time(self, recipe: LoadedRecipe, best_seconds: float) -> Timing | Failure:
        for harness in self._harnesses:
            fault, first = harness.verify(recipe)
            if fault:
                for damaged in self._harnesses:  # a stray write may have hit anything
                    damaged.restore_inputs()
                return Failure(Outcome.WRONG, fault)
        run = partial(harness.run, recipe)
        if self._backend.device.kind == "cpu" and first < 1:
            first = self._backend.time(run)  # the first launch may have included compiling
        if first > _SLOWDOWN * best_seconds + _START_UP_SECONDS:
            return Timing(Outcome.SLOW, first)
        if first > _LONG_RUN_SECONDS:
            return Timing(Outcome.OK, first)
        samples = [self._time_burst(run, first) for _ in range(_SAMPLES)]
        return Timing(Outcome.OK, statistics.median(samples))

    def _time_burst(self, run: Callable[[], None], estimate: float) -> float:
        """Return the seconds for each of enough back-to-back runs to hide the cost of timing."""
        count = math.ceil(_BURST_SECONDS / max(estimate, _BURST_SECONDS / _LONGEST_BURST))

        def burst() -> None:
            for _ in range(count):
                run()

        self._harnesses[-1].clear_accumulators()
        if estimate < _WARMED_RUN_SECONDS:
            run()  # keeps the device busy while the first timed launch is on its way
        return self._backend.time(burst) / count
