"""Adding up the terms of a cotangent, which come from reads of slices, diagonals and gathers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from feinsum.expr import Array, Dtype, Extent
from feinsum.expr.program import Access, Apply, Formula, Gather, Index
from feinsum.expr.program.formulas import Subscript, instantiate, unused_name
from feinsum.plan.transforms.algebra import call, only_where, total
from feinsum.plan.transforms.guards import Guards
from feinsum.plan.transforms.rewriting import Mention

_MOST_COMPONENTS = 16


class CotangentTerm(NamedTuple):
    """A term is added to the cotangent of `entry`, and has no other free indices than it."""

    entry: Mention
    value: Formula
    guards: Guards = ()
    """The value is zero where one of these fails."""


class _SliceTerm(NamedTuple):
    places: Mapping[Index, int]
    value: Formula


def dense_total(array: Array, terms: Sequence[CotangentTerm]) -> tuple[dict[str, Extent], Formula]:
    """Return indices for the array's axes, and the sum of terms that need no index array."""
    names: list[str] = []
    for axis in range(len(array.shape)):
        written = (_subscripts(term)[axis] for term in terms)
        unused = (one for one in written if isinstance(one, str) and one not in names)
        names.append(next(unused, None) or unused_name("c", names))
    axes = list(map(Index, names, array.shape))
    slices = [_on_axes(term, axes) for term in terms]
    return dict(zip(names, array.shape, strict=True)), _joined(slices, array.dtype)


def scattered_totals(terms: Sequence[CotangentTerm], dtype: Dtype) -> list[tuple[Gather, Formula]]:
    """Return one addition for each place that is gathered from."""
    values: dict[Gather, list[Formula]] = defaultdict(list)
    for entry, value, _ in terms:
        if isinstance(entry, Gather):
            values[entry].append(value)
    return [(entry, total(alike, dtype)) for entry, alike in values.items()]


def _subscripts(term: CotangentTerm) -> tuple[Subscript, ...]:
    return term.entry.subscripts if isinstance(term.entry, Access) else ()


def _on_axes(term: CotangentTerm, axes: Sequence[Index]) -> _SliceTerm:
    """Restate a term in the array's own indices. One from a diagonal is zero beside it."""
    firsts: dict[str, Index] = {}
    places, diagonals = {}, []
    for subscript, axis in zip(_subscripts(term), axes, strict=True):
        if isinstance(subscript, int):
            places[axis] = subscript
        elif firsts.setdefault(subscript, axis) != axis:
            diagonals.append(call("equal", firsts[subscript], axis))
    names = {index: axis.name for index, axis in firsts.items()}
    value = instantiate(term.value, names, {axis.name for axis in axes})
    return _SliceTerm(places, only_where(diagonals, value))


def _joined(slices: Sequence[_SliceTerm], dtype: Dtype) -> Formula:
    """Add the slices up, with those along one short axis as its components."""
    terms = [one.value for one in slices if not one.places]
    cuts: dict[Index, dict[int, list[_SliceTerm]]] = defaultdict(lambda: defaultdict(list))
    for places, value in (one for one in slices if one.places):
        (axis, place), *others = places.items()
        cuts[axis][place].append(_SliceTerm(dict(others), value))
    for axis, parts in cuts.items():
        if int(axis.extent) <= _MOST_COMPONENTS:
            choices = (_joined(parts[place], dtype) for place in range(int(axis.extent)))
            terms.append(Apply("select", (axis, *choices), dtype))
        else:
            terms += [
                only_where([call("equal", axis, place)], _joined(part, dtype))
                for place, part in parts.items()
            ]
    return total(terms, dtype)
