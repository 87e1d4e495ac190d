"""Running every library on every case, and accounting for each pair."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from feinsum.backends import DeviceLike, open_backend
from feinsum.bench.any_order import reordered
from feinsum.bench.clock import ContenderFactory, measure
from feinsum.bench.equivalents import Equivalents
from feinsum.bench.operands import Operands, cuda_twin
from feinsum.bench.peers import PEERS, configure_environment
from feinsum.bench.preparation import Prepared, Preparer
from feinsum.bench.pretuning import tune_all
from feinsum.bench.report import (
    DEFAULT,
    LIBRARY_FREE,
    OURS,
    TUNED,
    Case,
    Measurement,
    Report,
    Status,
)
from feinsum.errors import ArgumentError, DeviceMemoryError
from feinsum.expr.spec import Spec
from feinsum.plan import complete_sizes, count_work
from feinsum.recipe import Allowances
from feinsum.store import DatabaseLike, Layers
from feinsum.tuning import Budget, tuning_sizes
from feinsum.tuning.workers.ceilings import measure_ceilings
from feinsum.tuning.workers.locks import hardware_name, host_lock

_LIBRARIES = (*OURS, *PEERS)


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
        tuned_only: bool = False,
        any_order: bool = False,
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
        self._any_order = any_order
        self._left_out = self._leave_out(peers)
        if tuned_only:
            skipped = Measurement(Status.NOT_SELECTED, "left out by --tuned-only")
            self._left_out |= {LIBRARY_FREE: skipped, DEFAULT: skipped}
        self.report = Report(self._device, [spec.name for spec in specs], self._allowed)

    def run(self) -> Iterator[Case]:
        """Measure the cases in turn, yielding each once it is in the report."""
        setting = self._database, self._allowed
        tuned = [
            *self._specs,
            *filter(None, map(reordered, self._specs if self._any_order else ())),
        ]
        errors = tune_all(tuned, self._device, self._budget, *setting) if self._budget else {}
        self.report.ceilings = ceilings = measure_ceilings(self._device)
        libraries = [name for name in _LIBRARIES if name not in self._left_out]
        preparer = Preparer(self._device, *setting, self._equivalents, libraries, self._any_order)
        with preparer:
            cases = zip(self._specs, self._prepare(preparer), strict=True)
            for number, (spec, prepared) in enumerate(cases):
                if isinstance(prepared, Measurement):
                    measured = dict.fromkeys(libraries, prepared)
                else:
                    measured = self._measure_case(prepared, errors.get(number))
                measured |= self._left_out
                work = count_work(spec.expr, spec.sizes)
                case = Case(
                    spec.name,
                    spec.family,
                    spec.expr.title,
                    spec.sizes,
                    work,
                    ceilings.floor(work),
                    {name: measured[name] for name in _LIBRARIES},
                )
                self.report.cases.append(case)
                yield case

    def _scaled(self, spec: Spec, scale: float) -> Spec:
        """Give the spec a value for every size parameter. Its data fits no other scale."""
        sizes = complete_sizes(spec.expr, spec.sizes, self._device.kind)
        scaled = {name: n and max(1, round(n * scale)) for name, n in sizes.items()}
        return replace(spec, sizes=scaled, data=spec.data if scaled == sizes else {})

    def _leave_out(self, peers: Sequence[str] | None) -> dict[str, Measurement]:
        if peers is not None:
            skipped = Measurement(Status.NOT_SELECTED, "not among --peers")
            return {name: skipped for name in PEERS if name not in peers}
        if self._device.kind == "gpu":
            return {"numpy": Measurement(Status.NOT_SELECTED, "on a GPU it runs only if named")}
        return {}

    def _prepare(self, preparer: Preparer) -> Iterator[Prepared | Measurement]:
        """Yield each case, or why no library can run it.

        A batch starts once the last is used up.
        """
        for start in range(0, len(self._specs), preparer.batch_size):
            batch = [
                (s, self._refusal(s)) for s in self._specs[start : start + preparer.batch_size]
            ]
            with self._locked():  # XLA times kernels as it compiles
                prepared = preparer.prepare([spec for spec, refusal in batch if not refusal])
            for _, refusal in batch:
                yield refusal or prepared.pop(0)

    def _refusal(self, spec: Spec) -> Measurement | None:
        try:
            tuning_sizes(spec.expr, spec.sizes, self._device)
        except (ArgumentError, DeviceMemoryError) as error:
            return Measurement(Status.UNSUPPORTED, str(error))
        return None

    def _measure_case(
        self, prepared: Prepared, tuning_error: Exception | None
    ) -> dict[str, Measurement]:
        measured: dict[str, Measurement] = {}
        if tuning_error:
            measured[TUNED] = _failed(tuning_error)
        with self._locked(), self._on_peers_device():
            try:
                operands = Operands(self._backend, prepared.data())
            except Exception as error:  # whatever the driver raises, the case must be accounted for
                return dict.fromkeys(prepared.entries, _failed(error))
            for name, entry in prepared.entries.items():
                if name == LIBRARY_FREE and measured[TUNED].route != "library":
                    measured[name] = measured[TUNED]
                elif name not in measured:
                    limit = self._peer_seconds if name in PEERS else math.inf
                    measured[name] = self._measure(entry, operands, limit)
            peers = [measured[name] for name in PEERS if name in measured]
            if peers and min(peers, key=_seconds).is_view:
                for name, entry in prepared.views.items():
                    both = measured[name], self._measure(entry, operands, math.inf)
                    failures = (one for one in both if one.status == Status.FAILED)
                    measured[name] = next(failures, min(both, key=_seconds))
        return measured

    def _measure(
        self, entry: Callable[[], ContenderFactory], operands: Operands, most_seconds: float
    ) -> Measurement:
        try:
            open_backend(cuda_twin(self._device) or self._device).empty_pool()
            with entry()(operands) as contender:
                return measure(contender, operands, most_seconds)
        except NotImplementedError as error:
            return Measurement(Status.UNSUPPORTED, str(error))
        except Exception as error:  # each library has errors of its own
            return _failed(error)

    def _locked(self) -> AbstractContextManager[None]:
        return host_lock(hardware_name(self._backend))

    def _on_peers_device(self) -> AbstractContextManager[object]:
        if gpu := cuda_twin(self._device):
            import cupy

            selected: AbstractContextManager[object] = cupy.cuda.Device(gpu.index)
            return selected
        return nullcontext()


def _seconds(measurement: Measurement) -> float:
    return measurement.seconds or math.inf


def _failed(error: Exception) -> Measurement:
    return Measurement(Status.FAILED, f"{type(error).__name__}: {error}")
