"""All the workers of one run: a crew for each kind of device, here or on a cluster."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from feinsum.backends import DeviceLike, find_device
from feinsum.device import Device
from feinsum.tuning.budget import check_count
from feinsum.tuning.workers.crew import Crew, default_builders, model_of
from feinsum.tuning.workers.dispatch import Dispatcher

if TYPE_CHECKING:
    from feinsum.tuning.workers.cluster import Cluster

Scheduler: TypeAlias = Any
"""The address of a Dask scheduler, a Dask client or cluster, or None for this machine alone."""


class Workforce:
    """A context manager. Devices that are alike share a crew, and so their searches."""

    def __init__(
        self, wanted: Sequence[DeviceLike], workers: int | None, scheduler: Scheduler
    ) -> None:
        check_count("workers", workers)
        self.dispatcher = Dispatcher()
        self._cluster: Cluster | None = None
        if scheduler is None:
            self.devices = list(dict.fromkeys(map(find_device, wanted)))
            self.crews = self._local_crews(workers or default_builders())
        else:
            from feinsum.tuning.workers import cluster

            self._cluster = cluster.Cluster(scheduler, wanted, workers, self.dispatcher)
            self.devices, self.crews = self._cluster.devices, self._cluster.crews

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.dispatcher.stop()
        if self._cluster:
            self._cluster.close()

    def crew_of(self, device: Device) -> Crew:
        return next(crew for crew in self.crews if model_of(crew.device) == model_of(device))

    def _local_crews(self, builders: int) -> list[Crew]:
        alike: dict[object, list[Device]] = {}
        for device in self.devices:
            alike.setdefault(model_of(device), []).append(device)
        each = math.ceil(builders / len(alike))
        return [Crew(devices[0], each, devices, self.dispatcher) for devices in alike.values()]
