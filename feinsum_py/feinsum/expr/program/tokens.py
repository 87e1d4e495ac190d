"""The text of a program as tokens, each of which knows its place."""

import difflib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from feinsum.errors import (
    DtypeError,
    ExpressionError,
    FeinsumError,
    LimitError,
    ProgramError,
    ProgramTypeError,
)

_TOKEN = re.compile(
    r"""(?P<space>[^\S\n]+|\\\s*?\n|\#.*)
    |(?P<end>[\n;])
    |(?P<number>([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?j?)
    |(?P<name>[^\W0-9]\w*)
    |(?P<sign>\*\*|[<>=!+]=|[-+*/<>=&|~,()\[\]])""",
    re.VERBOSE,
)
_CLOSERS = {"(": ")", "[": "]"}
_HINTS = {
    "^": "a power is written **",
    "@": "a matrix product is written sum(j, A[i,j] * B[j,k])",
    ":": "give each axis an index",
    ".": "functions have no prefix, and arrays no attributes",
}
_EXCERPT = 60
"""This many characters are shown on each side of a fault."""


class Token(NamedTuple):
    kind: str
    text: str
    start: int

    def __str__(self) -> str:
        return "the end of the statement" if self.kind == "end" else repr(self.text)


class Source(NamedTuple):
    """The text of a program, in which errors are shown."""

    text: str
    call: Token | None = None
    """The call in a statement that is being expanded."""

    def within(self, call: Token) -> "Source":
        return Source(self.text, self.call or call)

    def error(self, token: Token, cause: str | FeinsumError) -> ProgramError:
        note = ""
        if self.call:
            line = self.text.count("\n", 0, self.call.start) + 1
            note = f", in the call of {self.call} on line {line}"
        return error_at(self.text, token.start, cause, note)

    @contextmanager
    def blaming(self, token: Token) -> Iterator[None]:
        """Give a place to the errors that have none."""
        try:
            yield
        except ProgramError:
            raise
        except (DtypeError, ExpressionError, LimitError) as error:
            raise self.error(token, error) from None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, list(known), n=1)
    return f"; did you mean {close[0]!r}?" if close else ""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def error_at(text: str, start: int, cause: str | FeinsumError, note: str = "") -> ProgramError:
    """Return an error that shows the line, with a caret under the character `start`."""
    before, after = text[:start].rpartition("\n")[2], text[start:].partition("\n")[0]
    line, column = text.count("\n", 0, start) + 1, len(before) + 1
    lead = before.expandtabs().lstrip()[-_EXCERPT:]
    excerpt = f"    {lead}{after[:_EXCERPT].rstrip()}\n    {' ' * len(lead)}^"
    kind = ProgramTypeError if isinstance(cause, TypeError) else ProgramError
    return kind(f"line {line}, column {column}{note}: {cause}\n{excerpt}", line, column)


def tokenize(text: str) -> Iterator[Token]:
    """A statement goes on past the end of a line within brackets, and after an operator."""
    opened: list[Token] = []
    place, awaits_operand = 0, False
    while place < len(text):
        if not (match := _TOKEN.match(text, place)):
            hint = f"; {_HINTS[text[place]]}" if text[place] in _HINTS else ""
            raise error_at(text, place, f"{text[place]!r} has no meaning here{hint}")
        token, place = Token(str(match.lastgroup), match[0], place), match.end()
        if token.kind == "space" or (token.text == "\n" and (opened or awaits_operand)):
            continue
        is_closer = token.text in _CLOSERS.values()
        if token.text in _CLOSERS:
            opened.append(token)
        elif is_closer and (not opened or _CLOSERS[opened.pop().text] != token.text):
            raise error_at(text, token.start, f"{token} closes no bracket of its kind")
        awaits_operand = token.kind == "sign" and not is_closer
        yield token
    if opened:
        raise error_at(text, opened[-1].start, f"{opened[-1]} is never closed")
    yield Token("end", "", len(text.rstrip()))
