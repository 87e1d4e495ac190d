"""The same workers on the machines of a Dask cluster, with no file system in common."""

from importlib.util import find_spec

from feinsum.errors import DeviceError

if find_spec("distributed") is None:
    raise DeviceError("a scheduler needs Dask: install feinsum-py[cluster]")

from feinsum.tuning.workers.cluster.worker_list import Cluster

__all__ = ["Cluster"]
