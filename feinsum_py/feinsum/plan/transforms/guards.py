"""Where a cotangent counts. Elsewhere it must stay zero, even if a factor is infinite or NaN."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from feinsum.expr import Indices
from feinsum.expr.program import Access, Apply, Constant, Formula, Gather, Scalar
from feinsum.expr.program.formulas import axis_order, instantiate, nodes
from feinsum.plan.transforms.algebra import call, only_where

_LINEAR = ("add", "negative", "where", "convert", "cast", "real", "conj")


class Guard(NamedTuple):
    condition: Formula
    is_due: bool = True
    """If it is not due, the cotangent is still zero wherever the condition fails."""
    is_of_entry: bool = False
    """It tells that the entry of a `+=` exists, and not which branch was chosen."""


Guards: TypeAlias = tuple[Guard, ...]


def entry_guards(entry: Formula) -> Guards:
    """Return the guards under which an entry exists. A gather of a cotangent obeys them."""
    places = (one for one in list(nodes(entry))[1:] if isinstance(one, Access | Gather))
    signed = dict.fromkeys(one for one in places if one.dtype.kind == "i")
    return tuple(Guard(call("less_equal", 0, one), False, True) for one in signed)


def guarded(guards: Iterable[Guard], term: Formula) -> Formula:
    return only_where(list(dict.fromkeys(one.condition for one in guards if one.is_due)), term)


def past_function(guards: Guards, formula: Apply, place: int) -> Guards:
    """Return the guards of an argument. They fall due at a factor that may not be finite."""
    if formula.function in _LINEAR:
        return guards
    others = (*formula.arguments[:place], *formula.arguments[place + 1 :])
    return tuple(
        guard
        if formula.function == "multiply" and all(_is_harmless(one, guard) for one in others)
        else guard._replace(is_due=True)
        for guard in guards
    )


def _is_harmless(factor: Formula, guard: Guard) -> bool:
    """A table that all rows of an index array share needs no guard, which keeps einsums whole."""
    if not guard.is_of_entry or not isinstance(factor, Access | Scalar):
        return isinstance(factor, Constant)
    row = axis_order(guard.condition)[:1]
    return bool(row) and row[0] not in axis_order(factor)


def shared_guards(reads: Sequence[tuple[Formula, Guards]], indices: Indices) -> Guards:
    """Return the guards that all reads of an array have, in the indices of its statement."""
    first, *others = (_restated(entry, guards, indices) for entry, guards in reads)
    return tuple(guard for guard in first if all(guard in other for other in others))


def _restated(entry: Formula, guards: Guards, indices: Indices) -> Guards:
    if isinstance(entry, Gather):
        return ()
    subscripts = entry.subscripts if isinstance(entry, Access) else ()
    pairs = zip(subscripts, indices, strict=True)
    names: Mapping[str, str] = {old: new for old, new in pairs if isinstance(old, str)}
    return tuple(
        Guard(instantiate(one.condition, names, {*indices}), False, one.is_of_entry)
        for one in guards
    )
