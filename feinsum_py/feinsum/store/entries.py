"""Whole rows with their parents, as the tools and the report see them. Names are canonical."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from feinsum.device import Ceilings
from feinsum.expr import Sizes
from feinsum.plan import Work
from feinsum.store.expressions import StoredExpression
from feinsum.store.values import DeviceIdentity, Record, Trial


@dataclass(frozen=True)
class StudyEntry:
    id: int
    uuid: str
    key: str
    expression: StoredExpression
    device: DeviceIdentity
    sizes: Sizes
    work: Work
    feinsum_version: str
    started_at: str

    @property
    def workload(self) -> Hashable:
        """Return a key that is equal for the studies whose times compare."""
        return self.key, self.device.model, frozenset(self.sizes.items())


@dataclass(frozen=True)
class TrialEntry:
    id: int
    study: StudyEntry
    trial: Trial
    measured_at: str


@dataclass(frozen=True)
class RecordEntry:
    id: int
    study: StudyEntry
    record: Record
    measured_at: str

    @property
    def point(self) -> Hashable:
        record = self.record
        space = record.space, record.space_version
        return self.study.workload, space, frozenset(record.params.items())


@dataclass(frozen=True)
class CeilingsEntry:
    id: int
    device: DeviceIdentity
    ceilings: Ceilings
    measured_at: str


@dataclass(frozen=True)
class Workload:
    """A workload is one einsum at some sizes on one model of device, over all of its studies."""

    studies: list[StudyEntry] = field(default_factory=list)
    """The oldest study comes first."""
    records: list[RecordEntry] = field(default_factory=list)
    """This holds the latest measurement of each point, fastest first."""

    @property
    def latest(self) -> StudyEntry:
        return self.studies[-1]

    @property
    def best(self) -> Record | None:
        return self.records[0].record if self.records else None
