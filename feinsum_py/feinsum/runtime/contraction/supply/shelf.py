"""The kernels of one device that calls want, and how far each is from being ready."""

import threading
import time
from collections import OrderedDict, defaultdict
from collections.abc import Hashable
from functools import cached_property, lru_cache

from feinsum.backends import Backend, DeviceLike, LoadedRecipe, open_backend, open_runner
from feinsum.errors import BuildError, DeviceError
from feinsum.runtime.cached import generator_digest
from feinsum.runtime.contraction.supply.background import BUILDER
from feinsum.runtime.contraction.supply.jobs import CompiledJob, EinsumJob, Job, ReadyKernel
from feinsum.runtime.disk_cache import cache_key, read_entry, write_entry
from feinsum.store import DeviceIdentity
from feinsum.version import __version__

_REMEMBERED_JOBS = 512
_DECLINED = b"slower than the library on day "
_CPU_LOAD_SECONDS = 0.5
"""A CPU's kernel is loaded once it would have saved this, a few times what loading costs."""


class Shelf:
    """`place` is "cpu" or "cuda:N" for arrays whose library can compute; else any device."""

    def __init__(self, place: DeviceLike) -> None:
        self.place = place
        self._demands: OrderedDict[Hashable, Demand] = OrderedDict()
        self._shapes: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        self._lock = threading.Lock()

    @cached_property
    def is_cuda(self) -> bool:
        return isinstance(self.place, str) and self.place.startswith("cuda:")

    @cached_property
    def runner(self) -> Backend:
        """This back end can load and launch, and is the quickest to open."""
        return open_runner(int(self.place[5:])) if self.is_cuda else open_backend(self.place)

    @cached_property
    def _causes(self) -> str | None:
        """A CPU is not opened to be named, so its entries say themselves which they are for."""
        if self.is_cuda:
            device = self.runner.device
            hardware = [device.name, device.driver, device.limits.units]
            return cache_key(__version__, generator_digest(), hardware)
        return cache_key(__version__, generator_digest()) if self.place == "cpu" else None

    def demand(self, job: Job) -> "Demand":
        key = job.key
        with self._lock:
            if key in self._demands:
                self._demands.move_to_end(key)
                return self._demands[key]
            if len(self._demands) >= _REMEMBERED_JOBS:
                self._demands.popitem(last=False)
            demand = self._demands[key] = Demand(self, job)
            return demand

    def is_late(self, job: EinsumJob, count: int) -> bool:
        """Tell whether `count` other shapes of its pattern came before it."""
        with self._lock:
            if len(self._shapes) >= _REMEMBERED_JOBS:
                self._shapes.clear()
            if len(first := self._shapes[job.pattern]) < count:
                first.add(job.key)
            return job.key not in first

    def read(self, job: Job) -> bytes | None:
        return read_entry(cache_key(self._causes, repr(job.key))) if self._causes else None

    def write(self, job: Job, content: bytes) -> None:
        if self._causes:
            write_entry(cache_key(self._causes, repr(job.key)), content)


@lru_cache(maxsize=16)
def open_shelf(place: DeviceLike, records_added: int) -> Shelf:
    """Open the shelf, which is a new one after this process has tuned something."""
    return Shelf(place)


class Demand:
    """A demand is for one kernel, and adds up what it would have saved the calls so far."""

    def __init__(self, shelf: Shelf, job: Job) -> None:
        self._shelf, self.job = shelf, job
        self._saved = 0.0
        self._has_looked = self._is_ordered = False
        self._built: CompiledJob | None = None
        self._kernel: ReadyKernel | None = None
        self._waited_for: ReadyKernel | None = None

    @cached_property
    def is_tuned(self) -> bool:
        job, backend = self.job, open_backend(self._shelf.place)
        return isinstance(job, EinsumJob) and job.find(backend).entry.is_tuned

    def wait(self) -> ReadyKernel:
        """Build the kernel in this process, as if there were no other way to get it."""
        if self._waited_for is None:
            kernel = self.job.load(open_backend(self._shelf.place))
            if self._shelf.read(self.job) not in (content := kernel.built.encode(), _verdict()):
                self._shelf.write(self.job, content)
            self._waited_for = self._kernel = kernel
        return self._waited_for

    def wait_once_repaid(self, saved: float, price: float) -> ReadyKernel | None:
        self._saved += saved
        return self.wait() if self._waited_for or self._saved >= price else None

    def take(self, saved: float, may_order: bool) -> ReadyKernel | None:
        """Return the kernel if it is ready. Else order it, if it would have paid by now."""
        self._saved += saved
        if self._kernel or not (self._shelf.is_cuda or self._saved >= _CPU_LOAD_SECONDS):
            return self._kernel
        self.look()
        if may_order and not (self._kernel or self._is_ordered) and self._saved >= BUILDER.price:
            self._is_ordered = True
            BUILDER.submit(self._shelf.place, self.job, self._deliver)
        return self._kernel

    def look(self) -> ReadyKernel | None:
        """Load the kernel if it is on the disk, or has been delivered."""
        if not self._has_looked:
            self._has_looked, content = True, self._shelf.read(self.job)
            if content == _verdict():
                self._is_ordered = True
            elif content and not content.startswith(_DECLINED):
                self._built = CompiledJob.decode(content)
        if built := self._built:
            self._built = None
            try:
                self._load(built)
            except (BuildError, DeviceError):  # as in a forked child, where none would load
                self._is_ordered = True
        return self._kernel

    def decline(self) -> None:
        """Keep later shapes and processes from a kernel that proved slower."""
        self._kernel, self._is_ordered = None, True
        self._shelf.write(self.job, _verdict())

    def _deliver(self, built: CompiledJob) -> None:
        self._shelf.write(self.job, built.encode())
        self._built = built

    def _load(self, built: CompiledJob) -> None:
        runner = self._shelf.runner
        if self._shelf.is_cuda or built.device == DeviceIdentity.of(runner.device):
            self._kernel = ReadyKernel(built, LoadedRecipe(runner, built.recipe, built.binaries))


def _verdict() -> bytes:
    """It holds for a day, since a busy machine may have been to blame."""
    return b"%s%d" % (_DECLINED, time.time() // 86_400)
