"""A file into YAML nodes, within limits that keep any file quick to read.

Nodes, unlike loaded values, keep their lines and repeated keys, and leave `on` and `no` as text.
"""

import codecs
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from feinsum.errors import SpecError
from feinsum.expr.limits import (
    MAX_ROWS,
    MAX_SPEC_BYTES,
    MAX_SPEC_DEPTH,
    MAX_SPEC_EXPANDED_CHARACTERS,
)

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class LineError(Exception):
    """A line is wrong. It is counted from 0 as PyYAML does; `load_specs` adds the file."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def read_documents(path: Path) -> list[yaml.Node]:
    text = _plain_spaces(_decode(_read_bytes(path)))
    if yaml.__with_libyaml__:
        # libyaml is many times as fast, but PyYAML's own parser accepts more and explains better.
        with suppress(yaml.YAMLError):
            return _compose(text, yaml.CBaseLoader)
    try:
        return _compose(text, yaml.BaseLoader)
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position)
        cause = f"character U+{error.character:04X} is not allowed: save the file as UTF-8 text"
        raise LineError(line, cause) from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error) from None


def _compose(text: str, loader: Any) -> list[yaml.Node]:
    _check_bulk(yaml.parse(text, loader))
    return list(yaml.compose_all(text, loader))


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SPEC_BYTES + 1)
    except OSError as error:
        raise SpecError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > MAX_SPEC_BYTES:
        raise SpecError(f"{path}: a spec file may have at most {MAX_SPEC_BYTES:,} bytes")
    return data


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _ENCODINGS.items() if data.startswith(mark)), "utf-8")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n")
        raise LineError(line, f"this is not {encoding.upper()}: save the file as UTF-8") from None


def _plain_spaces(text: str) -> str:
    """Return `text` as it looks in an editor: PyYAML stumbles on tabs and on the web's spaces."""
    # Files that were joined have byte-order marks in the middle too.
    return text.replace("\ufeff", "").replace("\N{NO-BREAK SPACE}", " ").expandtabs(4)


def _syntax_error(error: yaml.MarkedYAMLError) -> LineError:
    line = error.problem_mark.line if error.problem_mark else 0
    cause = f"invalid YAML: {error.problem}"
    if error.context and error.context_mark:
        cause += f" ({error.context}, line {error.context_mark.line + 1})"
    return LineError(line, cause)


@dataclass
class _Bulk:
    """A node's bulk is its size with its aliases written out."""

    length: int
    depth: int = 1
    is_list: bool = False
    items: int = 0


def _check_bulk(events: Iterable[Any]) -> None:
    """Refuse nesting that would overflow the stack, and aliases or lists that are too large."""
    anchored: dict[str | None, _Bulk] = {}
    unclosed = [_Bulk(0)]  # the file itself comes first
    length = 0
    for event in events:
        if isinstance(event, yaml.CollectionEndEvent):
            node = unclosed.pop()
        elif isinstance(event, yaml.AliasEvent):
            node = anchored.get(event.anchor) or _Bulk(0)  # composing reports an unknown one
            if any(node is outer for outer in unclosed):
                raise _error_at(event, f"alias *{event.anchor} is inside what it stands for")
            length += node.length
        elif isinstance(event, yaml.NodeEvent):
            node = anchored[event.anchor] = _Bulk(1 + len(getattr(event, "value", "")))
            node.is_list = isinstance(event, yaml.SequenceStartEvent)
            length += node.length
        else:
            continue
        _check_limits(event, len(unclosed) - 1 + node.depth, length)
        if isinstance(event, yaml.CollectionStartEvent):
            unclosed.append(node)
        else:
            parent = unclosed[-1]
            parent.length += node.length
            parent.depth = max(parent.depth, node.depth + 1)
            parent.items += parent.is_list
            if parent.items > MAX_ROWS:
                raise _error_at(
                    event, f"too many rows or items in a list: the limit is {MAX_ROWS:,}"
                )


def _check_limits(event: Any, depth: int, length: int) -> None:
    if depth > MAX_SPEC_DEPTH:
        raise _error_at(event, f"nesting is deeper than {MAX_SPEC_DEPTH} levels")
    if length > MAX_SPEC_EXPANDED_CHARACTERS:
        raise _error_at(
            event, f"aliases expand to over {MAX_SPEC_EXPANDED_CHARACTERS:,} characters"
        )


def _error_at(event: Any, cause: str) -> LineError:
    return LineError(event.start_mark.line, cause)
