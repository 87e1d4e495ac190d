"""The ways in which a call's real extents may have been size parameters when it was tuned."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from feinsum.canonical import simplify
from feinsum.canonical.family import by_length, long_index, with_extents
from feinsum.expr import BatchedEinsum, Sizes

_MOST_AXES = 8
_MOST_LARGE_AXES = 4
_LARGE = 32


class Variant(NamedTuple):
    expr: BatchedEinsum
    sizes: Sizes


def usual_variant(expr: BatchedEinsum) -> Variant:
    """Make the long axis, and all that merges with it, a size parameter."""
    long = long_index(expr)
    return Variant(simplify(expr), {}) if long is None else _merged(expr, long)


def variants(expr: BatchedEinsum) -> Iterator[Variant]:
    """Return the einsum's variants, the most specific first."""
    yield Variant(expr, {})
    longest = by_length(expr)[:_MOST_AXES]
    for index, extent in longest:
        yield _with_parameters(expr, [index], shared=False)
        if extent != 1:
            yield _merged(expr, index)
    large = [index for index, extent in longest[:_MOST_LARGE_AXES] if extent >= _LARGE]
    for count in range(2, len(large) + 1):
        for indices in combinations(large, count):
            if len({expr.extents[index] for index in indices}) < count:
                yield _with_parameters(expr, indices, shared=True)
            yield _with_parameters(expr, indices, shared=False)


def stretches(variant: Variant, expr: BatchedEinsum) -> bool:
    """Tell whether the variant's one size is a multiple of the length of the long axis."""
    if (long := long_index(expr)) is None:
        return False
    return variant in (_merged(expr, long), _with_parameters(expr, [long], shared=False))


def _merged(expr: BatchedEinsum, index: str) -> Variant:
    simple, term = simplify(expr), next(term for term in expr.inputs if index in term)
    *_, leader = (one for one in term[: term.index(index) + 1] if one in simple.extents)
    return _with_parameters(simple, [leader], shared=False)


def _with_parameters(expr: BatchedEinsum, indices: Sequence[str], shared: bool) -> Variant:
    """If `shared`, axes of equal length are one parameter."""
    lengths = [int(expr.extents[index]) for index in indices]
    names = [f"N{lengths.index(n) if shared else k}" for k, n in enumerate(lengths)]
    changed = with_extents(expr, dict(zip(indices, names, strict=True)))
    return Variant(changed, dict(zip(names, lengths, strict=True)))
