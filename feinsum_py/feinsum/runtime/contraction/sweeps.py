"""A sweep is one einsum at many shapes, which one record serves if what varies is a size parameter.

`merge_sweeps` makes such specs of recorded calls, and `swept_variants` finds them again for a call.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from feinsum.canonical import canonical_form, simplify
from feinsum.canonical.family import with_extents
from feinsum.canonical.structure import structure_of
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.plan import concrete_extents
from feinsum.runtime.contraction.variants import Variant
from feinsum.store import StoredRecords
from feinsum.store.winners import nearest_winners

if TYPE_CHECKING:
    from feinsum.expr.spec import Spec

_TINY_TERMS = 2**18
"""Any kernel does this little work in about the time of its launch."""
_SHORT = 32
"""Fast kernels are unrolled along axes shorter than this, so those must stay fixed."""
_NEAR, _FAR = 4, 512
_HOT_SHARE, _HOT_CALLS = 0.1, 100
"""A shape with so much of the time and so many calls keeps a spec of its own."""


@dataclass(frozen=True)
class _Extents:
    """These are an einsum's extents, in the order in which its structure lists the indices."""

    lengths: tuple[int, ...]
    varying: frozenset[int]
    """These places have size parameters."""

    @classmethod
    def of(cls, expr: BatchedEinsum, sizes: Sizes) -> Self:
        indices, lengths = _indices(expr), concrete_extents(expr, sizes)
        varying = (k for k, index in enumerate(indices) if isinstance(expr.extents[index], str))
        return cls(tuple(lengths[index] for index in indices), frozenset(varying))

    def is_near(self, other: Self) -> bool:
        """Tell whether a kernel that was tuned for one would suit the other."""
        if max(math.prod(self.lengths), math.prod(other.lengths)) <= _TINY_TERMS:
            return True
        pairs = map(sorted, zip(self.lengths, other.lengths, strict=True))
        return all(less == more or max(_SHORT, more / _NEAR) <= less for less, more in pairs)

    def joined(self, other: Self) -> "_Extents":
        """Let all that differs vary. One long axis takes the greater length; several keep ours."""
        pairs = list(zip(self.lengths, other.lengths, strict=True))
        differing = {place for place, (ours, theirs) in enumerate(pairs) if ours != theirs}
        varying = self.varying | other.varying | differing
        return _Extents(self.lengths if len(varying) > 1 else tuple(map(max, pairs)), varying)

    def given_to(self, expr: BatchedEinsum) -> Variant:
        names = {place: f"N{place}" for place in sorted(self.varying)}
        extents = (names.get(place, length) for place, length in enumerate(self.lengths))
        changed = with_extents(expr, dict(zip(_indices(expr), extents, strict=True)))
        return Variant(changed, {name: self.lengths[place] for place, name in names.items()})


@dataclass
class _Sweep:
    spec: "Spec"
    extents: _Extents
    is_hot: bool

    def takes(self, extents: _Extents, is_hot: bool) -> bool:
        """One long axis may have any length, as that changes little but the number of blocks."""
        varying = self.extents.joined(extents).varying
        is_same_einsum = varying == self.extents.varying == extents.varying
        if is_same_einsum and len(varying) <= 1:
            return True
        return self.extents.is_near(extents) and (is_same_einsum or not (self.is_hot or is_hot))

    def add(self, spec: "Spec", extents: _Extents) -> None:
        calls, seconds = (self.spec.calls or 0), (self.spec.seconds or 0)
        self.extents = self.extents.joined(extents)
        self.spec = replace(
            self.spec, calls=calls + (spec.calls or 0), seconds=seconds + (spec.seconds or 0)
        )

    def as_spec(self) -> "Spec":
        assert isinstance(self.spec.expr, BatchedEinsum)
        expr, sizes = self.extents.given_to(self.spec.expr)
        form = canonical_form(expr)
        return replace(self.spec, expr=form.expr, sizes=form.canonical_sizes(sizes))


def merge_sweeps(specs: Sequence["Spec"]) -> list["Spec"]:
    """Merge the specs that one record could serve. Those that take longest come first."""
    hot_seconds = _HOT_SHARE * sum(spec.seconds or 0 for spec in specs)
    by_pattern: defaultdict[object, list[_Sweep]] = defaultdict(list)
    merged = []
    for spec in _longest_first(specs):
        if not (isinstance(spec.expr, BatchedEinsum) and _is_plain(spec.expr, spec.sizes)):
            merged.append(spec)
            continue
        extents, sweeps = _Extents.of(spec.expr, spec.sizes), by_pattern[_pattern(spec.expr)]
        is_hot = (spec.seconds or 0) >= hot_seconds and (spec.calls or 0) >= _HOT_CALLS
        is_hot &= len(extents.varying) <= 1
        if sweep := next((one for one in sweeps if one.takes(extents, is_hot)), None):
            sweep.add(spec, extents)
        else:
            sweeps.append(_Sweep(spec, extents, is_hot))
    merged += [sweep.as_spec() for sweeps in by_pattern.values() for sweep in sweeps]
    return _longest_first(merged)


def swept_variants(expr: BatchedEinsum, stored: StoredRecords) -> Iterator[Variant]:
    """Give the einsum the size parameters of each stored one that was tuned near its extents."""
    simple = simplify(expr)
    if 0 in simple.extents.values():
        return
    ours, seen = _Extents.of(simple, {}), set()
    for winner in nearest_winners(simple, {}, stored.device, stored.database):
        theirs = _Extents.of(winner.expr, winner.sizes)
        fits = ours.joined(theirs).varying == theirs.varying
        if fits and ours.is_near(theirs) and theirs.varying not in seen:
            seen.add(theirs.varying)
            yield replace(ours, varying=theirs.varying).given_to(simple)


def outgrows(sizes: Sizes, tuned_sizes: Iterable[Sizes]) -> bool:
    """Tell whether a call is so much larger than a sweep that its records say nothing of it."""
    largest = max((math.prod(one.values()) for one in tuned_sizes), default=math.inf)
    return len(sizes) > 1 and math.prod(sizes.values()) > _FAR * largest


def _longest_first(specs: Iterable["Spec"]) -> list["Spec"]:
    return sorted(specs, key=lambda spec: -(spec.seconds or 0))


def _is_plain(expr: BatchedEinsum, sizes: Sizes) -> bool:
    """Tell whether it is as `contract` records it. A user may have edited the file."""
    names = [extent for extent in expr.extents.values() if isinstance(extent, str)]
    is_one_row = len(expr.rows) == 1 and len(expr.arrays) == len(expr.inputs)
    return is_one_row and sorted(names) == sorted(sizes)


def _indices(expr: BatchedEinsum) -> Sequence[str]:
    return structure_of(expr.inputs, expr.output).indices


def _pattern(expr: BatchedEinsum) -> object:
    structure = structure_of(expr.inputs, expr.output)
    return structure.key, tuple(expr.rows[0][place].dtype for place in structure.operands)
