"""YAML nodes into text, numbers, lists and mappings, or an error on the node's line."""

import difflib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import NamedTuple

import yaml

from feinsum.errors import FeinsumError
from feinsum.expr.limits import MAX_EXTENT
from feinsum.expr.spec.document import LineError

_MERGE_KEY = "<<"
_NUMBER = re.compile(r"\+?[0-9]+(_[0-9]+)*(\.[0-9]*)?([eE][+-]?[0-9]{1,3})?")
# 100.000 is a hundred thousand in much of the world, and 000 is what YAML leaves of [100,000].
_GROUPED_DIGITS = re.compile(r"[0-9]{1,3}([.,' ][0-9]{3})+|0[0-9]+")


class KeyValue(NamedTuple):
    key: yaml.Node
    value: yaml.Node


def error_at(node: yaml.Node, cause: str) -> LineError:
    return LineError(node.start_mark.line, cause)


@contextmanager
def blame(node: yaml.Node) -> Iterator[None]:
    """Put any of feinsum's errors down to the line of `node`."""
    try:
        yield
    except FeinsumError as error:
        raise error_at(node, str(error)) from None


def suggest(name: str, known: Sequence[str]) -> str:
    """Return the end of a message about an unknown name."""
    close = difflib.get_close_matches(name.lower(), known, n=1)
    return f"did you mean {close[0]!r}?" if close else f"expected one of {', '.join(known)}"


def is_null(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value in ("", "~", "null")


def as_text(node: yaml.Node, what: str) -> str:
    if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
        raise error_at(node, f"{what} must be text, not {_describe(node)}")
    return str(node.value.strip())


def as_count(node: yaml.Node, what: str) -> int:
    """Return a whole number from 0 up, which may be written as `100_000` or `1e5`."""
    text = node.value.strip() if isinstance(node, yaml.ScalarNode) else ""
    check_not_grouped(node)
    if not _NUMBER.fullmatch(text) or (number := Decimal(text)) != number.to_integral_value():
        raise error_at(node, f"{what} must be a whole number from 0 up, not {_describe(node)}")
    if number > MAX_EXTENT:
        raise error_at(node, f"{what} must be less than 2**63")
    return int(number)


def as_amount(node: yaml.Node, what: str) -> float:
    text = node.value.strip() if isinstance(node, yaml.ScalarNode) else ""
    if not _NUMBER.fullmatch(text) or float(text) > MAX_EXTENT:
        raise error_at(node, f"{what} must be a number from 0 to 2**63, not {_describe(node)}")
    return float(text)


def check_not_grouped(node: yaml.Node) -> None:
    if isinstance(node, yaml.ScalarNode) and _GROUPED_DIGITS.fullmatch(node.value.strip()):
        raise error_at(
            node, f"{node.value!r} is ambiguous: write numbers like 100000, 100_000 or 1e5"
        )


def as_list(node: yaml.Node, what: str, example: str) -> list[yaml.Node]:
    if not isinstance(node, yaml.SequenceNode):
        raise error_at(node, f"{what} must be a list such as {example}, not {_describe(node)}")
    return list(node.value)


def as_mapping(node: yaml.Node, what: str, example: str) -> dict[str, KeyValue]:
    """Return the entries by key, with those that `<<` merges in where they are not overridden."""
    if not isinstance(node, yaml.MappingNode):
        raise error_at(node, f"{what} must be a mapping such as {example}, not {_describe(node)}")
    own: dict[str, KeyValue] = {}
    for key, value in node.value:
        name = as_text(key, "a key")
        if name in own:
            first_line = own[name].key.start_mark.line + 1
            raise error_at(key, f"key {name!r} is repeated; it is also on line {first_line}")
        own[name] = KeyValue(key, value)
    merged: dict[str, KeyValue] = {}
    if merge := own.pop(_MERGE_KEY, None):
        bases = merge.value.value if isinstance(merge.value, yaml.SequenceNode) else [merge.value]
        for base in bases:
            for name, entry in as_mapping(base, what, example).items():
                merged.setdefault(name, entry)
    return merged | own


def as_fields(
    node: yaml.Node, what: str, required: Sequence[str], optional: Sequence[str]
) -> dict[str, yaml.Node]:
    """Return the values of a mapping with fixed keys. A key with no value counts as absent."""
    entries = as_mapping(node, what, f"'{required[0]}: ...'")
    known = [*required, *optional]
    for name, entry in entries.items():
        if name not in known:
            raise error_at(entry.key, f"unknown key {name!r}; {suggest(name, known)}")
    fields = {name: entry.value for name, entry in entries.items() if not is_null(entry.value)}
    for name in required:
        if name not in fields:
            raise error_at(entries[name].key if name in entries else node, f"{what} needs {name!r}")
    return fields


def _describe(node: yaml.Node) -> str:
    if isinstance(node, yaml.ScalarNode):
        text = node.value.strip()
        return repr(text if len(text) <= 40 else f"{text[:40]}...") if text else "empty"
    return "a list" if isinstance(node, yaml.SequenceNode) else "a mapping"
