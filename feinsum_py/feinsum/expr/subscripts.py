"""NumPy's subscript grammar: text into terms, then terms and shapes into plain indices."""

import itertools
import operator
import re
import string
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

from feinsum.errors import ArgumentTypeError, ExpressionError, LimitError
from feinsum.expr import limits
from feinsum.expr.values import Extent, Indices

ELLIPSIS = "..."

_SORTED_LETTERS = string.ascii_uppercase + string.ascii_lowercase
# Letters in every version of Unicode, so that canonical names do not depend on Python's.
_IDEOGRAPHS = range(0x4E00, 0x9FA6)
# `opt_einsum.get_symbol` counts through these code points, of which a few are not letters.
_OPT_EINSUM_SYMBOLS = range(0xC0, 0x2000)


class ShapedOperand(Protocol):
    """This is what the grammar needs to know of an operand; the name is for messages."""

    @property
    def name(self) -> str: ...

    @property
    def shape(self) -> tuple[Extent, ...]: ...


class OperandError(ExpressionError):
    """An operand's shape does not fit; `operand` is its name."""

    def __init__(self, message: str, operand: str = "") -> None:
        super().__init__(message)
        self.operand = operand


@dataclass(frozen=True)
class Subscripts:
    """Subscripts are kept as written, with the output explicit. A term may hold one `ELLIPSIS`."""

    inputs: tuple[Indices, ...]
    output: Indices


def index_names(taken: Container[str] = ()) -> Iterator[str]:
    """Return indices that are not `taken`, in a fixed order."""
    names = itertools.chain(string.ascii_letters, map(chr, _IDEOGRAPHS))
    yield from (name for name in names if name not in taken)
    raise LimitError(f"too many indices: the limit is {limits.MAX_INDICES:,}")


def parse_subscripts(text: str) -> Subscripts:
    if not isinstance(text, str):
        raise ArgumentTypeError(f"subscripts must be a string such as 'ij,jk->ik', not {text!r}")
    limits.check_limit(len(text), limits.MAX_SUBSCRIPT_CHARACTERS, "characters in the subscripts")
    return _parse(text)


@lru_cache(maxsize=1024)
def _parse(text: str) -> Subscripts:
    limits.check_limit(text.count(",") + 1, limits.MAX_OPERANDS, "operands in a row")
    left, arrow, right = text.partition("->")
    if "->" in right or "," in right:
        raise ExpressionError(f"subscripts {text!r} have more than one output")
    inputs = tuple(_parse_term(term, text) for term in left.split(","))
    uses = Counter(index for term in inputs for index in term if index != ELLIPSIS)
    limits.check_limit(len(uses), limits.MAX_INDICES, "indices")
    if not arrow:
        return Subscripts(inputs, (ELLIPSIS, *sorted(i for i in uses if uses[i] == 1)))
    output = _parse_term(right, text)
    for index, count in Counter(output).items():
        if count > 1:
            raise ExpressionError(f"output index {index!r} is repeated in {text!r}")
        if index not in uses and index != ELLIPSIS:
            raise ExpressionError(f"output index {index!r} is in no operand of {text!r}")
    return Subscripts(inputs, output)


def split_interleaved(arguments: Sequence[Any]) -> tuple[str, tuple[Any, ...]]:
    """Split `operand, axes, operand, axes, ..., [output axes]` into subscripts and operands."""
    if isinstance(arguments[0], bytes):
        return arguments[0].decode("latin-1"), tuple(arguments[1:])
    if len(arguments) < 2:
        raise ExpressionError("an einsum takes subscripts, or a list of axes after each operand")
    has_output = len(arguments) % 2 == 1
    lists = [*arguments[1::2], arguments[-1]] if has_output else arguments[1::2]
    try:
        terms = ["".join([_spell_axis(axis) for axis in axes]) for axes in lists]
    except (TypeError, IndexError):  # not all are integers that have a letter
        terms = _spell_labels(lists, has_output)
    if has_output:
        return f"{','.join(terms[:-1])}->{terms[-1]}", tuple(arguments[:-1:2])
    return ",".join(terms), tuple(arguments[::2])


def _spell_axis(axis: Any) -> str:
    """Larger numbers get later letters, since an implicit output is sorted."""
    if axis is Ellipsis:
        return ELLIPSIS
    number = operator.index(axis)
    if number < 0:
        raise ExpressionError(f"axis number {number} is out of range")
    if number < len(_SORTED_LETTERS):
        return _SORTED_LETTERS[number]
    return chr(_IDEOGRAPHS[number - len(_SORTED_LETTERS)])


def _spell_labels(lists: Sequence[Any], has_output: bool) -> list[str]:
    """Spell lists of any hashable labels, as opt_einsum takes them."""
    for axes in lists:
        if not isinstance(axes, Sequence):
            raise ArgumentTypeError(
                "without subscripts, each operand is followed by a list of integers, other labels "
                f"and Ellipsis, not by this {type(axes).__name__}"
            )
    try:
        labels = dict.fromkeys(label for axes in lists for label in axes if label is not Ellipsis)
    except TypeError as error:
        raise ArgumentTypeError(f"the labels of axes must be hashable ({error})") from None
    limits.check_limit(len(labels), limits.MAX_INDICES, "indices")
    try:
        ordered = list(labels) if has_output else sorted(labels)
    except TypeError as error:
        raise ArgumentTypeError(
            f"give the output's labels, since these cannot be sorted ({error})"
        ) from None
    letters = {label: _spell_axis(number) for number, label in enumerate(ordered)}
    letters[Ellipsis] = ELLIPSIS
    return ["".join([letters[label] for label in axes]) for axes in lists]


def _parse_term(term: str, text: str) -> Indices:
    tokens = tuple(re.findall(r"\.\.\.|\S", term))
    for token in tokens:
        if not (token == ELLIPSIS or token.isalpha() or ord(token) in _OPT_EINSUM_SYMBOLS):
            raise ExpressionError(
                f"subscripts {text!r} have {token!r}, which is not a letter, ',', '->' or '...'"
            )
    if tokens.count(ELLIPSIS) > 1:
        raise ExpressionError(f"subscripts {text!r} have more than one '...' in {term.strip()!r}")
    return tokens


def bind_subscripts(
    subscripts: Subscripts, operands: Sequence[ShapedOperand]
) -> tuple[tuple[Indices, ...], Indices]:
    """Return the inputs' and the output's indices: one for each axis, each with one extent."""
    check_operand_count(subscripts, operands)
    fresh = index_names(taken={index for term in subscripts.inputs for index in term})
    widths = list(map(_ellipsis_width, subscripts.inputs, operands))
    hidden = tuple(itertools.islice(fresh, max(widths)))
    if hidden and ELLIPSIS not in subscripts.output:
        raise ExpressionError("the operands have axes under '...', so the output needs '...' too")
    # Axes under an ellipsis line up from the right.
    inputs = [
        _expand(term, hidden[len(hidden) - width :])
        for term, width in zip(subscripts.inputs, widths, strict=True)
    ]
    extents = _broadcast_extents(inputs, operands, hidden)
    # To sum over an axis of length 1 is to broadcast it.
    bound = tuple(
        tuple(
            index if extent == extents[index] else next(fresh)
            for index, extent in zip(term, operand.shape, strict=True)
        )
        for term, operand in zip(inputs, operands, strict=True)
    )
    limits.check_limit(len(set().union(*bound)), limits.MAX_INDICES, "indices")
    return bound, _expand(subscripts.output, hidden)


def check_operand_count(subscripts: Subscripts, operands: Sequence[ShapedOperand]) -> None:
    if len(operands) != len(subscripts.inputs):
        raise ExpressionError(
            f"the subscripts take {len(subscripts.inputs)} operand(s), not {len(operands)}"
            + (f" ({', '.join(operand.name for operand in operands)})" if operands else "")
        )


def _ellipsis_width(term: Indices, operand: ShapedOperand) -> int:
    named = len(term) - term.count(ELLIPSIS)
    width = len(operand.shape) - named
    if width < 0 or (width > 0 and ELLIPSIS not in term):
        raise OperandError(
            f"{operand.name!r} has rank {len(operand.shape)}, "
            f"but its subscripts {''.join(term)!r} are for rank {named}",
            operand.name,
        )
    return width


def _expand(term: Indices, hidden: Indices) -> Indices:
    return tuple(index for token in term for index in (hidden if token == ELLIPSIS else [token]))


def _broadcast_extents(
    inputs: Sequence[Indices], operands: Sequence[ShapedOperand], hidden: Indices
) -> dict[str, Extent]:
    extents: dict[str, Extent] = {}
    sources: dict[str, str] = {}
    for term, operand in zip(inputs, operands, strict=True):
        for index, extent in _own_extents(term, operand).items():
            if extents.get(index, 1) == 1:
                extents[index], sources[index] = extent, operand.name
            elif extent not in (1, extents[index]):
                axis = "an axis under '...'" if index in hidden else f"index {index!r}"
                raise OperandError(
                    f"{axis} has extent {extents[index]} in {sources[index]!r} "
                    f"but {extent} in {operand.name!r}",
                    operand.name,
                )
    return extents


def _own_extents(term: Indices, operand: ShapedOperand) -> dict[str, Extent]:
    """Return the extents in one operand, within which NumPy does not broadcast."""
    extents: dict[str, Extent] = {}
    for index, extent in zip(term, operand.shape, strict=True):
        if extents.setdefault(index, extent) != extent:
            raise OperandError(
                f"index {index!r} has extents {extents[index]} and {extent} in {operand.name!r}",
                operand.name,
            )
    return extents
