"""Generating stored kernels again, and verifying them as the tuner did."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path

from feinsum import backends
from feinsum.backends import LoadedRecipe
from feinsum.device import Device
from feinsum.errors import DeviceError, FeinsumError, VerificationError
from feinsum.recipe import Allowances, Code
from feinsum.resolve import Resolver
from feinsum.store import DeviceIdentity, StoredRecords, TunedPoint, known_flaw, read_code
from feinsum.store.contents import Contents
from feinsum.store.entries import RecordEntry, StudyEntry
from feinsum.tuning.memory import check_fits
from feinsum.tuning.verification.harness import Harness, make_harnesses
from feinsum.tuning.workers.child import Child, Failure
from feinsum.tuning.workers.locks import hardware_name, host_lock


class Verdict(StrEnum):
    RIGHT = "right"
    FAILED = "failed"
    NOT_RUN = "not_run"


@dataclass(frozen=True)
class Rerun:
    entry: RecordEntry
    verdict: Verdict
    detail: str


def rerun_records(
    contents: Contents, limit_seconds: float, sample: int | None = None, seed: int = 0
) -> Iterator[Rerun]:
    """Rerun the records that count, or a sample of those that a device here can run."""
    present = backends.devices()
    runnable: list[tuple[Device, RecordEntry]] = []
    for workload in contents.workloads:
        stored = workload.latest.device
        if device := _able_to_run(stored, present):
            runnable += [(device, entry) for entry in workload.records]
        else:
            absent = f"no device here can run the kernels of {stored}"
            yield from (Rerun(entry, Verdict.NOT_RUN, absent) for entry in workload.records)
    if sample is not None and sample < len(runnable):
        chosen = random.Random(seed).sample(range(len(runnable)), sample)
        runnable = [runnable[number] for number in sorted(chosen)]
    for device in dict.fromkeys(device for device, _ in runnable):
        entries = [entry for runner, entry in runnable if runner == device]
        yield from _rerun_on(device, entries, contents.path, limit_seconds)


def _rerun_on(
    device: Device, entries: Sequence[RecordEntry], database: Path, limit_seconds: float
) -> Iterator[Rerun]:
    """Rerun in another process, since a stranger's kernel may crash or never end."""
    hardware = hardware_name(backends.open_backend(device))
    child = Child(partial(_RecordChecker, device, database), {})
    try:
        for entry in entries:
            with host_lock(hardware):  # a tuner may be timing on this device
                reply = child.call(limit_seconds, _RecordChecker.check, entry)
            if isinstance(reply, Failure):
                reply = Verdict.FAILED, reply.message
            verdict, detail = reply
            if verdict == Verdict.FAILED:
                child.stop()  # a stray write may have hit anything
            yield Rerun(entry, verdict, detail)
    finally:
        child.stop()


def _able_to_run(stored: DeviceIdentity, present: Sequence[Device]) -> Device | None:
    kind = stored.backend, stored.architecture
    able = [device for device in present if (device.backend, device.architecture) == kind]
    return max(able, key=stored.is_model_of, default=None)


class _RecordChecker:
    def __init__(self, device: Device, database: Path) -> None:
        self._backend = backends.open_backend(device)
        self._resolver = Resolver(device, StoredRecords(device, database))
        self._workload: object = None
        self._harnesses: list[Harness] = []

    def check(self, entry: RecordEntry) -> tuple[Verdict, str]:
        try:
            self._prepare(entry.study)
        except (DeviceError, VerificationError) as error:
            return Verdict.NOT_RUN, str(error)
        if flaw := known_flaw(entry.record, entry.study.expression.expr):
            return self._examine_regenerated(entry, flaw)
        code = read_code(entry.record)
        if fault := self._find_fault(code):
            return Verdict.FAILED, fault
        try:
            regenerated = self._regenerate(entry)
        except FeinsumError as reason:
            return Verdict.RIGHT, f"not regenerated, because {reason}"
        if regenerated == code:
            return Verdict.RIGHT, "regenerated to the same code"
        if fault := self._find_fault(regenerated):
            return Verdict.FAILED, f"its files are right, but once regenerated, {fault}"
        return Verdict.RIGHT, "regenerated to other code, which is right too"

    def _examine_regenerated(self, entry: RecordEntry, flaw: str) -> tuple[Verdict, str]:
        """Check what runs in place of the record's files."""
        try:
            regenerated = self._regenerate(entry)
        except FeinsumError as reason:
            return Verdict.NOT_RUN, f"it is passed over, because {flaw}, and {reason}"
        if fault := self._find_fault(regenerated):
            return Verdict.FAILED, f"once regenerated, {fault}"
        return Verdict.RIGHT, f"regenerated, because {flaw}"

    def _prepare(self, study: StudyEntry) -> None:
        if study.workload == self._workload:
            return
        self._workload, self._harnesses = None, []
        self._backend.empty_pool()
        expr = study.expression.expr
        check_fits(expr, study.sizes, self._backend.device)
        sizes = study.expression.form.canonical_sizes(study.sizes)  # in the kernel's order
        self._harnesses = make_harnesses(self._backend, expr, sizes)
        self._workload = study.workload

    def _regenerate(self, entry: RecordEntry) -> Code:
        """Regenerate only with a space that is built in: a name in a database imports nothing."""
        point = TunedPoint(entry.study.expression.expr, entry.record)
        return self._resolver.regenerate(point, Allowances())

    def _find_fault(self, code: Code) -> str | None:
        try:
            loaded = LoadedRecipe.build(self._backend, code)
            for harness in self._harnesses:
                if fault := harness.verify(loaded).fault:
                    return fault
        except Exception as error:  # each driver has errors of its own
            return f"{type(error).__name__}: {error}"
        return None
