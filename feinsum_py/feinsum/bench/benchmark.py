"""Running every library on every case, and accounting for each pair."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TypeAlias

from feinsum.backends import DeviceLike, open_backend
from feinsum.bench import ours
from feinsum.bench.clock import Contender, measure
from feinsum.bench.operands import Operands, cuda_twin
from feinsum.bench.peers import PEERS, configure_environment
from feinsum.bench.report import DEFAULT, TUNED, Case, Measurement, Report, Status
from feinsum.errors import ArgumentError, DeviceMemoryError, DtypeError, TuningError
from feinsum.expr import Sizes
from feinsum.expr.spec import Spec
from feinsum.plan import complete_sizes, count_work
from feinsum.store import DatabaseLike, Layers
from feinsum.tuning import Budget, Tuner, tuning_sizes
from feinsum.tuning.ceilings import measure_ceilings
from feinsum.tuning.memory import release_memory

Entry: TypeAlias = Callable[[Operands], AbstractContextManager[Contender]]


class Benchmark:
    def __init__(
        self,
        specs: Sequence[Spec],
        device: DeviceLike = None,
        database: DatabaseLike = None,
        peers: Sequence[str] | None = None,
        tune_seconds: float | None = None,
    ) -> None:
        """Without `peers`, all take part but NumPy on a GPU."""
        for name in peers or ():
            if name not in PEERS:
                raise ArgumentError(f"there is no peer {name!r}: choose from {', '.join(PEERS)}")
        self._budget = None if tune_seconds is None else Budget(seconds=tune_seconds)
        if self._budget is None:
            with Layers.open(database):  # a mistyped path must not pass for "never tuned"
                pass
        configure_environment()
        self._backend = open_backend(device)
        self._device = self._backend.device
        self._specs = specs
        self._database = database
        self._left_out = self._leave_out(peers)
        self._tuning_errors: dict[int, Exception] = {}
        self.report = Report(self._device, [spec.name for spec in specs])

    def run(self) -> Iterator[Case]:
        """Measure the cases in turn, yielding each once it is in the report."""
        if self._budget:
            self._tune(self._budget)
        sizes = [complete_sizes(s.expr, s.sizes, self._device.kind) for s in self._specs]
        exprs = [spec.expr for spec in self._specs]
        defaults = ours.build_defaults(self._device, list(zip(exprs, sizes, strict=True)))
        self.report.ceilings = ceilings = measure_ceilings(self._device)
        for number, spec in enumerate(self._specs):
            entries: dict[str, Entry] = {
                TUNED: partial(ours.tuned, self._database),
                DEFAULT: partial(ours.default, defaults[number]),
                **PEERS,
            }
            settled = dict(self._left_out)
            if error := self._tuning_errors.get(number):
                settled[TUNED] = _failed(error)
            wanted = {name: entry for name, entry in entries.items() if name not in settled}
            settled |= self._measure_case(spec, sizes[number], wanted)
            work = count_work(spec.expr, sizes[number])
            case = Case(
                spec.name,
                spec.family,
                spec.expr.subscripts,
                sizes[number],
                work,
                ceilings.floor(work),
                {name: settled[name] for name in entries},
            )
            self.report.cases.append(case)
            yield case

    def _tune(self, budget: Budget) -> None:
        with Tuner(self._device, database=self._database) as tuner:
            for number, spec in enumerate(self._specs):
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
                operands = Operands(self._backend, spec.expr, sizes)
                return {name: self._measure(entry, operands) for name, entry in entries.items()}
        except Exception as error:  # whatever the driver raises, the case must be accounted for
            return dict.fromkeys(entries, _failed(error))

    def _measure(self, entry: Entry, operands: Operands) -> Measurement:
        try:
            release_memory(cuda_twin(self._device) or self._device)
            with entry(operands) as contender:
                return measure(contender, operands)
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
