"""All the workers of one run: a pool for each kind of device, here or on a cluster."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from feinsum.backends import DeviceLike, find_device
from feinsum.device import Device
from feinsum.tuning.budget import check_count
from feinsum.tuning.workers.dispatch import Dispatcher
from feinsum.tuning.workers.launching import default_builders
from feinsum.tuning.workers.pool import WorkerPool, model_of

if TYPE_CHECKING:
    from feinsum.tuning.workers.cluster import Cluster

Scheduler: TypeAlias = Any
"""A scheduler is a Dask address, client or cluster, or None for this machine alone."""


class WorkerPools:
    """This context manager gives devices that are alike one pool, so that they share searches."""

    def __init__(
        self, wanted: Sequence[DeviceLike], workers: int | None, scheduler: Scheduler
    ) -> None:
        check_count("workers", workers)
        self.dispatcher = Dispatcher()
        self._cluster: Cluster | None = None
        if scheduler is None:
            self.devices = list(dict.fromkeys(map(find_device, wanted)))
            self._pools = self._local_pools(workers or default_builders())
        else:
            from feinsum.tuning.workers import cluster

            self._cluster = cluster.Cluster(scheduler, wanted, workers, self.dispatcher)
            self.devices, self._pools = self._cluster.devices, self._cluster.pools

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.dispatcher.stop()
        if self._cluster:
            self._cluster.close()

    def __iter__(self) -> Iterator[WorkerPool]:
        return iter(self._pools)

    def of(self, device: Device) -> WorkerPool:
        return next(pool for pool in self._pools if model_of(pool.device) == model_of(device))

    def _local_pools(self, builders: int) -> list[WorkerPool]:
        alike: dict[object, list[Device]] = {}
        for device in self.devices:
            alike.setdefault(model_of(device), []).append(device)
        each = math.ceil(builders / len(alike))
        return [
            WorkerPool(devices[0], each, devices, self.dispatcher) for devices in alike.values()
        ]
