"""With `FEINSUM_RECORD=specs.yaml`, writing down the einsums that ran, for the tuner."""

import atexit
import os
import threading
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from feinsum.canonical import canonical_form
from feinsum.errors import SpecError
from feinsum.expr import BatchedEinsum
from feinsum.runtime.contraction.variants import usual_variant
from feinsum.runtime.disk_cache import write_atomically

if TYPE_CHECKING:
    from feinsum.expr.spec import Spec

_SECONDS_BETWEEN_WRITES = 10.0
"""Writes at intervals add to the one at exit, which a process that is killed never reaches."""
_LOCK_SECONDS = 60


def call_counter(expr: BatchedEinsum) -> Callable[[], None] | None:
    """Return what to call, if anything, each time that `expr` runs. Its extents are all fixed."""
    if not (named := os.environ.get("FEINSUM_RECORD")):
        return None
    from feinsum.expr.spec import Spec

    variant = usual_variant(expr)
    form = canonical_form(variant.expr)
    path = Path(os.path.realpath(named))
    sizes = form.canonical_sizes(variant.sizes)
    spec = Spec(f"einsum_{form.key[-12:]}", form.expr, sizes, path.stem)
    return partial(recorder_for(path).count, form.key, spec)


class Recorder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._start_afresh()
        atexit.register(self.write)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._start_afresh)

    def _start_afresh(self) -> None:
        self._lock = threading.RLock()
        self._specs: dict[str, Spec] = {}
        self._calls: Counter[str] = Counter()
        self._next_write = 0.0

    def count(self, key: str, spec: "Spec") -> None:
        with self._lock:
            self._calls[key] += 1
            known = self._specs.setdefault(key, spec)
            if known is not spec and sum(known.sizes.values()) < sum(spec.sizes.values()):
                self._specs[key] = spec
            if time.monotonic() >= self._next_write:
                self.write()

    def write(self) -> None:
        """Add the calls since the last write to the file. A fault must not stop the program."""
        with self._lock:
            try:
                if self._calls:
                    self._add([replace(self._specs[k], calls=n) for k, n in self._calls.items()])
                self._specs.clear()
                self._calls.clear()
            except (OSError, SpecError) as error:
                warnings.warn(f"FEINSUM_RECORD: nothing was written: {error}", stacklevel=1)
            self._next_write = time.monotonic() + _SECONDS_BETWEEN_WRITES

    def _add(self, specs: list["Spec"]) -> None:
        from filelock import FileLock

        from feinsum.expr.spec import format_specs

        with FileLock(f"{self._path}.lock", timeout=_LOCK_SECONDS):
            merged = _merge([*self._read(), *specs])
            write_atomically(self._path, format_specs(merged, self._path.stem).encode())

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


def _merge(specs: Iterable["Spec"]) -> list["Spec"]:
    """Return a spec for each einsum, with its calls and largest sizes; the most called first."""
    merged: dict[str, Spec] = {}
    for spec in specs:
        form = canonical_form(spec.expr)
        if (first := merged.setdefault(form.key, spec)) is not spec:
            sizes = canonical_form(first.expr).callers_sizes(form.canonical_sizes(spec.sizes))
            largest = {name: max(n, first.sizes.get(name, 0)) for name, n in sizes.items()}
            calls = (first.calls or 0) + (spec.calls or 0)
            merged[form.key] = replace(first, sizes=largest, calls=calls)
    return sorted(merged.values(), key=lambda spec: -(spec.calls or 0))
