"""A file into YAML nodes, within limits that keep any file quick to read.

Nodes, unlike loaded values, keep their lines and repeated keys, and leave `on` and `no` as text.
"""

import codecs
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from feinsum.errors import SpecError

MAX_BYTES = 2**20
MAX_EXPANDED_LENGTH = 2 * MAX_BYTES
MAX_DEPTH = 20

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class LineError(Exception):
    """What is wrong on a line, counted from 0 as PyYAML does; `load_specs` adds the file."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def read_documents(path: Path) -> list[yaml.Node]:
    text = _plain_spaces(_decode(_read_bytes(path)))
    try:
        return list(yaml.compose_all(text, Loader=_BoundedLoader))
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position)
        cause = f"character U+{error.character:04X} is not allowed: save the file as UTF-8 text"
        raise LineError(line, cause) from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error) from None


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SpecError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise SpecError(f"{path}: a spec file may have at most {MAX_BYTES:,} bytes")
    return data


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _ENCODINGS.items() if data.startswith(mark)), "utf-8")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n")
        raise LineError(line, f"this is not {encoding.upper()}: save the file as UTF-8") from None


def _plain_spaces(text: str) -> str:
    """`text` as it looks in an editor: PyYAML stumbles on tabs and on the spaces of web pages."""
    # Files that were joined have byte-order marks in the middle too.
    return text.replace("\ufeff", "").replace("\N{NO-BREAK SPACE}", " ").expandtabs(4)


def _syntax_error(error: yaml.MarkedYAMLError) -> LineError:
    line = error.problem_mark.line if error.problem_mark else 0
    cause = f"invalid YAML: {error.problem}"
    if error.context and error.context_mark:
        cause += f" ({error.context}, line {error.context_mark.line + 1})"
    return LineError(line, cause)


class _Bulk(NamedTuple):
    """How big a node is with its aliases written out."""

    length: int
    depth: int


class _BoundedLoader(yaml.BaseLoader):
    """Refuses nesting that would overflow the stack, and aliases that multiply the work."""

    def __init__(self, stream: str) -> None:
        super().__init__(stream)
        self._depth = 0
        self._length = 0
        self._bulks: dict[yaml.Node, _Bulk] = {}

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        line, length_before = event.start_mark.line, self._length
        self._depth += 1
        self._check_limits(line, self._depth)
        node = super().compose_node(parent, index)
        assert node is not None
        self._depth -= 1
        if not isinstance(event, yaml.AliasEvent):
            self._length += len(node.value) + 1
            depth = 1 + max((self._bulks[child].depth for child in _children(node)), default=0)
            self._bulks[node] = _Bulk(self._length - length_before, depth)
        elif node in self._bulks:
            self._length += self._bulks[node].length
        else:
            raise LineError(line, f"alias *{event.anchor} is inside what it stands for")
        self._check_limits(line, self._depth + self._bulks[node].depth)
        return node

    def _check_limits(self, line: int, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise LineError(line, f"nesting is deeper than {MAX_DEPTH} levels")
        if self._length > MAX_EXPANDED_LENGTH:
            raise LineError(line, f"aliases expand to over {MAX_EXPANDED_LENGTH:,} characters")


def _children(node: yaml.Node) -> list[yaml.Node]:
    if isinstance(node, yaml.MappingNode):
        return [child for pair in node.value for child in pair]
    return node.value if isinstance(node, yaml.SequenceNode) else []
