"""The resolver of one expression's calls, which remembers what it finds.

What it generates is also cached on disk, so that only the first process to need it loads loopy.
"""

import gc
import hashlib
import json
import math
import threading
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from feinsum.expr import Sizes
from feinsum.expr.limits import MAX_EXTENT
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances, Code, Recipe
from feinsum.resolve import Resolver
from feinsum.runtime.disk_cache import cache_key, read_entry, write_entry
from feinsum.runtime.waiting import build_step
from feinsum.spaces.base import Resolution
from feinsum.store import Record, TunedPoint, WatchedRecords
from feinsum.version import __version__

_RARE_COLLECTIONS = 50_000
"""Python collects garbage after 700 allocations, which would take a tenth of a generation."""
_NEARBY_OCTAVES = sorted(range(-5, 6), key=abs)
"""Cached code is right at any sizes, but was chosen for some: it serves those about as large."""
_STANDARD_SIZES = (2**8, 2**13, 2**18, 2**23)
"""Steady code for long axes is chosen at the nearest of these, so that few kernels serve all."""
_LONGEST_SHORT_AXIS = 64
_GENERATORS = (
    *(f"{package}/**/*.py" for package in ("codegen", "kernels", "plan", "spaces")),
    "recipe.py",
    "resolve.py",
    "runtime/cached.py",
    "runtime/contraction/supply/jobs.py",
)


class _Generating:
    """One thread generates at a time, as loopy and isl need. Meanwhile, garbage waits longer."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._thresholds: list[int] = []

    def __enter__(self) -> None:
        self._lock.acquire()
        self._thresholds.append(threshold := gc.get_threshold()[0])
        gc.set_threshold(threshold and max(threshold, _RARE_COLLECTIONS))

    def __exit__(self, *_: object) -> None:
        gc.set_threshold(self._thresholds.pop())
        self._lock.release()


GENERATING = _Generating()


@dataclass(frozen=True)
class CachingResolver(Resolver):
    records: Mapping[Record, Record] = field(default_factory=dict)
    """`records` holds the expression's own records, each with its twin in the caller's names."""
    is_steady: bool = False
    """If set, untuned code depends on the sizes alone, and not on what was asked for before."""
    notes: dict[Record, str] = field(default_factory=dict)
    """The notes say why each record that was regenerated or passed over was."""
    _codes: dict[Record, Code | None] = field(default_factory=dict)
    _made: dict[object, list[Resolution]] = field(default_factory=dict)

    @property
    def _for_parts(self) -> Resolver:
        """Parts are not cached, so that a point's code does not depend on what ran before."""
        return Resolver(self.device, self.stored)

    def _own(self, expr: Computation) -> Sequence[Record]:
        return list(self.records)

    def passed_over(self, record: Record, reason: str) -> None:
        self.notes[record] = f"passed over {self.records[record]}, because {reason}"

    def _regenerated(self, record: Record, reason: str) -> None:
        self.notes[record] = f"regenerated from the record's parameters, because {reason}"

    def _code_of(self, point: TunedPoint, allowed: Allowances) -> Code | None:
        if point.record not in self._codes:
            self._codes[point.record] = super()._code_of(point, allowed)
        return self._codes[point.record]

    def regenerate(self, point: TunedPoint, allowed: Allowances) -> Code:
        record = point.record
        causes = self._causes(point.expr, allowed, [point])
        key = cache_key(causes, dict(record.sizes), record.recipe.to_json())
        if content := read_entry(key):
            return _decode(json.loads(content))
        with build_step("regenerated", point.expr), GENERATING:
            code = super().regenerate(point, allowed)
        write_entry(key, json.dumps(_encode(code)).encode())
        return code

    def _untuned(
        self, expr: Computation, sizes: Sizes, allowed: Allowances, whole: bool
    ) -> Resolution:
        sizes = {name: max(size, 1) for name, size in sizes.items()}
        if self.is_steady and allowed.scratch_bytes is None:
            standard = {name: _nearest_standard(size) for name, size in sizes.items()}
            found = self._untuned_at(expr, standard, allowed, whole)
            if not allowed.objection(found.code.recipe, sizes):
                return found
            sizes = {name: _rounded_up(size) for name, size in sizes.items()}
        return self._untuned_at(expr, sizes, allowed, whole)

    def _untuned_at(
        self, expr: Computation, sizes: Sizes, allowed: Allowances, whole: bool
    ) -> Resolution:
        exactly = list(sizes.values()) if self.is_steady else []
        made_before = self._made.setdefault(tuple(exactly), [])
        for made in made_before:
            if not allowed.objection(made.code.recipe, sizes):
                return made
        neighbours = self._neighbours(expr, sizes, allowed)
        causes = cache_key(self._causes(expr, allowed, neighbours), exactly)
        octave = math.prod(sizes.values()).bit_length()
        for distance in _NEARBY_OCTAVES:
            found = self._recall(cache_key(causes, octave + distance), neighbours)
            if found and not allowed.objection(found.code.recipe, sizes):
                break
        else:
            stored = self.stored
            watched = WatchedRecords(stored.device, stored.database) if stored else None
            with build_step("generated", expr), GENERATING:
                found = Resolver(self.device, watched)._untuned(expr, sizes, allowed, whole)
            _keep(cache_key(causes, octave), found, neighbours, watched.seen if watched else None)
        made_before.append(found)
        return found

    def _recall(self, key: str, neighbours: Sequence[TunedPoint]) -> Resolution | None:
        if not (content := read_entry(key)):
            return None
        entry = json.loads(content)
        if entry["is_composed"] and not self._are_current(entry["revisions"]):
            return None
        source = None if entry["neighbour"] is None else neighbours[entry["neighbour"]]
        return Resolution(entry["space"], entry["params"], _decode(entry), source)

    def _are_current(self, revisions: Mapping[str, str] | None) -> bool:
        """Code that was made without any database has None, and serves only without one."""
        if self.stored is None or revisions is None:
            return self.stored is None and revisions is None
        return self.stored.revisions(revisions) == revisions

    def _causes(self, expr: Computation, allowed: Allowances, points: Sequence[TunedPoint]) -> str:
        return cache_key(
            __version__,
            generator_digest(),
            expr.to_json(),
            asdict(self.device) | {"index": None, "features": sorted(self.device.features)},
            repr(allowed),
            [(e.to_json(), r.space, r.space_version, dict(r.params)) for e, r in points],
        )


def _nearest_standard(size: int) -> int:
    if size <= _LONGEST_SHORT_AXIS:
        return _rounded_up(size)
    return min(_STANDARD_SIZES, key=lambda standard: abs(math.log(standard / size)))


def _rounded_up(size: int) -> int:
    """Round up to a power of two, so that one kernel serves sizes that are alike."""
    return min(1 << (size - 1).bit_length(), MAX_EXTENT)


def _keep(
    key: str,
    made: Resolution,
    neighbours: Sequence[TunedPoint],
    revisions: Mapping[str, str] | None,
) -> None:
    """A composed space's code holds only until the records that its parts looked up change."""
    from feinsum.spaces.registry import SPACES

    entry = {
        **_encode(made.code),
        "space": made.space,
        "params": dict(made.params),
        "neighbour": neighbours.index(made.source) if made.source in neighbours else None,
        "is_composed": SPACES[made.space].is_composed,
        "revisions": revisions,
    }
    write_entry(key, json.dumps(entry).encode())


@cache
def generator_digest() -> str:
    """The digest stands for every space's version, which cannot be read without loading loopy."""
    package = Path(__file__).parents[1]
    files = sorted(path for pattern in _GENERATORS for path in package.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def _encode(code: Code) -> dict[str, Any]:
    return {"recipe": code.recipe.to_json(), "sources": dict(code.sources)}


def _decode(entry: dict[str, Any]) -> Code:
    return Code(Recipe.from_json(entry["recipe"]), entry["sources"])
