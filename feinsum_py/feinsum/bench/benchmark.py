"""Running every library on every case, and accounting for each pair."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

from feinsum.backends import DeviceLike, open_backend
from feinsum.bench import ours
from feinsum.bench.clock import Contender, measure
from feinsum.bench.equivalents import Equivalents
from feinsum.bench.operands import Operands, cuda_twin
from feinsum.bench.peers import PEERS, configure_environment
from feinsum.bench.report import DEFAULT, LIBRARY_FREE, TUNED, Case, Measurement, Report, Status
from feinsum.errors import ArgumentError, DeviceMemoryError, DtypeError, TuningError
from feinsum.expr import Sizes
from feinsum.expr.spec import Spec
from feinsum.plan import complete_sizes, count_work
from feinsum.recipe import Allowances
from feinsum.store import DatabaseLike, Layers
from feinsum.tuning import Budget, Tuner, first_equals, tuning_sizes
from feinsum.tuning.ceilings import measure_ceilings

Entry: TypeAlias = Callable[[Operands], AbstractContextManager[Contender]]


class Benchmark:
    def __init__(
        self,
        specs: Sequence[Spec],
        device: DeviceLike = None,
        database: DatabaseLike = None,
        peers: Sequence[str] | None = None,
        tune_seconds: float | None = None,
        allowed: Allowances | None = None,
        scale: float = 1.0,
        peer_seconds: float = math.inf,
        equivalents: Path | None = None,
    ) -> None:
        """Without `peers`, all take part but NumPy on a GPU."""
        if not 0 < scale < math.inf:
            raise ArgumentError(f"the scale must be a positive number, not {scale}")
        if not peer_seconds > 0:
            raise ArgumentError(f"a peer's seconds must be positive, not {peer_seconds}")
        for name in peers or ():
            if name not in PEERS:
                raise ArgumentError(f"there is no peer {name!r}: choose from {', '.join(PEERS)}")
        self._budget = None if tune_seconds is None else Budget(seconds=tune_seconds)
        if self._budget is None:
            with Layers.open(database):  # a mistyped path must not pass for "never tuned"
                pass
        configure_environment()
        self._equivalents = Equivalents(equivalents)
        self._backend = open_backend(device)
        self._device = self._backend.device
        self._specs = [self._scaled(spec, scale) for spec in specs]
        self._peer_seconds = peer_seconds
        self._allowed = allowed or Allowances()
        self._database = database
        self._left_out = self._leave_out(peers)
        self._tuning_errors: dict[int, Exception] = {}
        self.report = Report(self._device, [spec.name for spec in specs], self._allowed)

    def run(self) -> Iterator[Case]:
        """Measure the cases in turn, yielding each once it is in the report."""
        sizes = [spec.sizes for spec in self._specs]
        problems = [(spec.expr, at) for spec, at in zip(self._specs, sizes, strict=True)]
        if self._budget:
            self._tune(self._budget, first_equals(problems))
        defaults = ours.build_defaults(self._device, problems, self._allowed)
        self.report.ceilings = ceilings = measure_ceilings(self._device)
        library_free = replace(self._allowed, library=False)
        for number, spec in enumerate(self._specs):
            entries: dict[str, Entry] = {
                TUNED: partial(ours.tuned, self._database, self._allowed),
                LIBRARY_FREE: partial(ours.tuned, self._database, library_free),
                DEFAULT: partial(ours.default, defaults[number]),
                **{name: partial(peer, self._equivalents) for name, peer in PEERS.items()},
            }
            settled = dict(self._left_out)
            if error := self._tuning_errors.get(number):
                settled[TUNED] = settled[LIBRARY_FREE] = _failed(error)
            wanted = {name: entry for name, entry in entries.items() if name not in settled}
            settled |= self._measure_case(spec, sizes[number], wanted)
            work = count_work(spec.expr, sizes[number])
            case = Case(
                spec.name,
                spec.family,
                spec.expr.title,
                sizes[number],
                work,
                ceilings.floor(work),
                {name: settled[name] for name in entries},
            )
            self.report.cases.append(case)
            yield case

    def _scaled(self, spec: Spec, scale: float) -> Spec:
        """With a value for every size parameter."""
        sizes = complete_sizes(spec.expr, spec.sizes, self._device.kind)
        return replace(
            spec, sizes={name: n and max(1, round(n * scale)) for name, n in sizes.items()}
        )

    def _tune(self, budget: Budget, firsts: Sequence[int]) -> None:
        with Tuner(self._device, database=self._database, allowed=self._allowed) as tuner:
            for number, (spec, first) in enumerate(zip(self._specs, firsts, strict=True)):
                if first != number:
                    if first in self._tuning_errors:
                        self._tuning_errors[number] = self._tuning_errors[first]
                    continue
                try:
                    tuner.tune(spec.expr, spec.sizes, budget, label=spec.name)
                except (ArgumentError, DeviceMemoryError, DtypeError, TuningError) as error:
                    self._tuning_errors[number] = error

    def _leave_out(self, peers: Sequence[str] | None) -> dict[str, Measurement]:
        if peers is not None:
            skipped = Measurement(Status.NOT_SELECTED, "not among --peers")
            return {name: skipped for name in PEERS if name not in peers}
        if self._device.kind == "gpu":
            return {"numpy": Measurement(Status.NOT_SELECTED, "on a GPU it runs only if named")}
        return {}

    def _measure_case(
        self, spec: Spec, sizes: Sizes, entries: dict[str, Entry]
    ) -> dict[str, Measurement]:
        try:
            tuning_sizes(spec.expr, sizes, self._device)
        except (ArgumentError, DeviceMemoryError) as error:
            return dict.fromkeys(entries, Measurement(Status.UNSUPPORTED, str(error)))
        try:
            with self._on_peers_device():
                return self._measure_all(entries, Operands(self._backend, spec))
        except Exception as error:  # whatever the driver raises, the case must be accounted for
            return dict.fromkeys(entries, _failed(error))

    def _measure_all(self, entries: dict[str, Entry], operands: Operands) -> dict[str, Measurement]:
        measured: dict[str, Measurement] = {}
        for name, entry in entries.items():
            is_repeat = name == LIBRARY_FREE and measured[TUNED].route != "library"
            limit = self._peer_seconds if name in PEERS else math.inf
            measured[name] = measured[TUNED] if is_repeat else self._measure(entry, operands, limit)
        return measured

    def _measure(self, entry: Entry, operands: Operands, most_seconds: float) -> Measurement:
        try:
            open_backend(cuda_twin(self._device) or self._device).empty_pool()
            with entry(operands) as contender:
                return measure(contender, operands, most_seconds)
        except NotImplementedError as error:
            return Measurement(Status.UNSUPPORTED, str(error))
        except Exception as error:  # each library has errors of its own
            return _failed(error)

    def _on_peers_device(self) -> AbstractContextManager[object]:
        if gpu := cuda_twin(self._device):
            import cupy

            selected: AbstractContextManager[object] = cupy.cuda.Device(gpu.index)
            return selected
        return nullcontext()


def _failed(error: Exception) -> Measurement:
    return Measurement(Status.FAILED, f"{type(error).__name__}: {error}")
