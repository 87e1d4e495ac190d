"""With `FEINSUM_RECORD=specs.yaml`, writing down the einsums that ran, for the tuner."""

import atexit
import os
import threading
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from feinsum.canonical import canonical_form
from feinsum.errors import SpecError
from feinsum.expr import BatchedEinsum
from feinsum.plan import complete_sizes, count_work
from feinsum.runtime.contraction.sweeps import merge_sweeps
from feinsum.runtime.contraction.variants import usual_variant
from feinsum.runtime.disk_cache import write_atomically
from feinsum.spaces.cost.nominal import Nominal

if TYPE_CHECKING:
    from feinsum.expr.spec import Spec

_SECONDS_BETWEEN_WRITES = 10.0
"""Writes at intervals add to the one at exit, which a process that is killed never reaches."""
_LOCK_SECONDS = 60
_PREFIX = "einsum_"


@dataclass(frozen=True, eq=False)
class _Shape:
    """It is compared by identity, which is quick."""

    expr: BatchedEinsum
    device_kind: str


def is_recording() -> bool:
    return bool(os.environ.get("FEINSUM_RECORD"))


def call_counter(expr: BatchedEinsum, device_kind: str = "gpu") -> Callable[[], None] | None:
    """Return what to call, if anything, each time that `expr` runs. Its extents are all fixed."""
    if not (named := os.environ.get("FEINSUM_RECORD")):
        return None
    return partial(recorder_for(Path(os.path.realpath(named))).count, _Shape(expr, device_kind))


class Recorder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._start_afresh()
        atexit.register(self.write)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._start_afresh)

    def _start_afresh(self) -> None:
        self._lock = threading.RLock()
        self._calls: Counter[_Shape] = Counter()
        self._next_write = 0.0

    def count(self, shape: _Shape) -> None:
        with self._lock:
            self._calls[shape] += 1
            if time.monotonic() >= self._next_write:
                self.write()

    def write(self) -> None:
        """Add the calls since the last write to the file. A fault must not stop the program."""
        with self._lock:
            try:
                if self._calls:
                    self._add_calls()
                self._calls.clear()
            except (OSError, SpecError) as error:
                warnings.warn(f"FEINSUM_RECORD: nothing was written: {error}", stacklevel=1)
            self._next_write = time.monotonic() + _SECONDS_BETWEEN_WRITES

    def _add_calls(self) -> None:
        from filelock import FileLock

        from feinsum.expr.spec import Spec, format_specs

        specs, stem = [], self._path.stem
        for shape, calls in self._calls.items():
            kind = shape.device_kind
            specs.append(_timed(Spec("", *usual_variant(shape.expr), stem, calls), kind))
        with FileLock(f"{self._path}.lock", timeout=_LOCK_SECONDS):
            merged = merge_sweeps([*(_timed(spec, kind) for spec in self._read()), *specs])
            write_atomically(self._path, format_specs(_named(merged), stem).encode())

    def _read(self) -> list["Spec"]:
        from feinsum.expr.spec import load_specs

        path = self._path
        if not path.exists():
            return []
        if not path.is_file():
            raise SpecError(f"{path} is not a regular file")
        specs = load_specs(path) if path.stat().st_size else []
        if any(spec.calls is None for spec in specs):
            raise SpecError(f"{path} has specs without `calls`, so it was not recorded")
        return specs


recorder_for = cache(Recorder)


def _timed(spec: "Spec", device_kind: str) -> "Spec":
    """Estimate the time of a spec that has none. Measuring it would mean waiting for the device."""
    if spec.seconds is not None:
        return spec
    work = count_work(spec.expr, complete_sizes(spec.expr, spec.sizes, "gpu"))
    return replace(spec, seconds=(spec.calls or 0) * Nominal.typical(device_kind).seconds(work))


def _named(specs: Iterable["Spec"]) -> list["Spec"]:
    """Name the specs by their keys, unless a user has named them. Those of one key are numbered."""
    named, counts = [], Counter[str]()
    for spec in specs:
        name = spec.name
        if not name or name.startswith(_PREFIX):
            name = _PREFIX + canonical_form(spec.expr).key[-12:]
        counts[name] += 1
        named.append(replace(spec, name=f"{name}_{counts[name]}" if counts[name] > 1 else name))
    return named
