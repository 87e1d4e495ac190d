"""The indices of one statement, which learn their extents from the arrays that they subscript."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field

from feinsum.errors import FeinsumError, ProgramError
from feinsum.expr.program.formulas import (
    Access,
    Constant,
    Formula,
    Gather,
    Index,
    Subscript,
    free_extents,
    unused_name,
    with_extents,
)
from feinsum.expr.program.functions import FormulaOrNumber
from feinsum.expr.program.syntax import Entry
from feinsum.expr.program.tokens import Source, Token
from feinsum.expr.values import Array, Extent, Indices


@dataclass(frozen=True)
class _Frame:
    """The local names of a statement, or of one call of a function."""

    source: Source
    arguments: Mapping[str, FormulaOrNumber | Token] = field(default_factory=dict)
    """A token names an array that was passed whole."""
    indices: dict[str, str] = field(default_factory=dict)
    """The name that each written index has in the formula."""


class Scope:
    def __init__(self, source: Source, taken: Collection[str]) -> None:
        """An index that has to be renamed avoids the `taken` names."""
        self.frame = self._outermost = _Frame(source)
        self._taken = taken
        self.extents: dict[str, Extent | None] = {}
        """Of every index that has been bound, once an array has told it."""

    @contextmanager
    def calling(
        self, call: Token, arguments: Mapping[str, FormulaOrNumber | Token]
    ) -> Iterator[None]:
        """Enter a function, which sees none of its caller's local names."""
        caller = self.frame
        self.frame = _Frame(caller.source.within(call), arguments)
        yield
        self.frame = caller

    def bind(self, tokens: Iterable[Token]) -> Indices:
        """Bring indices into scope. Those within a function take names that no other has."""
        frame, bound = self.frame, []
        for token in tokens:
            if (name := token.text) in frame.indices or name in frame.arguments:
                raise self.error(token, f"index {token} is in use here already")
            if frame is not self._outermost and name in self.extents:
                name = unused_name(name, {*self.extents, *self._taken})
            frame.indices[token.text], self.extents[name] = name, None
            bound.append(name)
        return tuple(bound)

    def settled(self, value: Formula, indices: Iterable[str]) -> Formula:
        """Give the values of these indices the extents that are known by now."""
        known = {index: n for index in indices if (n := self.extents[index]) is not None}
        return with_extents(value, known)

    def require(self, value: Formula, tokens: Sequence[Token]) -> Formula:
        """Return `value` settled, which must have each of these indices with an extent."""
        indices = [self.frame.indices[token.text] for token in tokens]
        present = free_extents(value)
        for token, index in zip(tokens, indices, strict=True):
            if self.extents[index] is None or index not in present:
                raise self.error(token, f"no array has the index {token}, so it has no extent")
        return self.settled(value, indices)

    def on_axes(
        self, entry: Entry, positions: Sequence[Formula], shape: Sequence[Extent | None], array: str
    ) -> tuple[Formula, ...]:
        """Check each position against its axis, from which an index takes its extent."""
        placed = list(positions)
        for axis, (position, extent) in enumerate(zip(positions, shape, strict=True)):
            token, subscript = entry.subscripts[axis].token, subscript_of(position)
            if extent is None or subscript is None:
                continue
            if isinstance(subscript, str):
                if (known := self.extents[subscript]) not in (None, extent):
                    cause = f"index {token} has extent {known}, but {extent} in {array}"
                    raise self.error(token, cause)
                self.extents[subscript], placed[axis] = extent, Index(subscript, extent)
            elif isinstance(extent, str):
                cause = f"a number needs an axis of fixed length, not {extent} in {array}"
                raise self.error(token, cause)
            elif subscript >= extent:
                raise self.error(token, f"{subscript} is past the end of this axis of {array}")
        return tuple(placed)

    def error(self, token: Token, cause: str | FeinsumError) -> ProgramError:
        return self.frame.source.error(token, cause)

    def blaming(self, token: Token) -> AbstractContextManager[None]:
        return self.frame.source.blaming(token)


def fixed_position(place: int) -> Constant:
    return Constant(place, Index.dtype)


def subscript_of(position: Formula) -> Subscript | None:
    """Return None for a position that is read from an index array."""
    if isinstance(position, Constant):
        return int(position.value.real)
    return position.name if isinstance(position, Index) else None


def entry_of(array: Array, positions: tuple[Formula, ...]) -> Formula:
    subscripts = tuple(one for one in map(subscript_of, positions) if one is not None)
    is_direct = len(subscripts) == len(positions)
    return Access(array, subscripts) if is_direct else Gather(array, positions)
