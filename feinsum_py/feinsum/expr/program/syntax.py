"""The syntax tree of a program, which says how it is written and not yet what it means."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from feinsum.expr.program.constants import Number
from feinsum.expr.program.tokens import Token
from feinsum.expr.semiring import Reduction


@dataclass(frozen=True)
class Literal:
    token: Token
    value: Number


@dataclass(frozen=True)
class Entry:
    """A name, with its subscripts if it has any."""

    token: Token
    subscripts: tuple["Node", ...] = ()


@dataclass(frozen=True)
class CallNode:
    """A function, or an operator that does not chain."""

    token: Token
    function: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True)
class ChainNode:
    """Operands that are joined from the left, as in `a - b + c`. It is flat, however long."""

    token: Token
    first: "Node"
    links: tuple[tuple[Token, str, "Node"], ...]
    """Each has an operator, its function and the next operand."""


@dataclass(frozen=True)
class FoldNode:
    """A reduction."""

    token: Token
    reduction: Reduction
    indices: tuple[Token, ...]
    body: "Node"


Node: TypeAlias = Literal | Entry | CallNode | ChainNode | FoldNode


@dataclass(frozen=True)
class Assignment:
    target: Entry
    value: Node
    adds: bool
    """This says whether it is written with `+=`."""


@dataclass(frozen=True)
class DefinitionNode:
    """A function of the program's own."""

    token: Token
    parameters: tuple[str, ...]
    body: Node
    nesting: int
    size: Counter[str]
    """This is what `expanded_size` gives for the body."""


def expanded_size(
    node: Node, definitions: Mapping[str, DefinitionNode], parameters: tuple[str, ...] = ()
) -> Counter[str]:
    """Count the uses of each parameter, and under "" the other characters, without expanding."""
    size = Counter({"": len(node.token.text)})
    parts: list[tuple[int, Node]] = []
    match node:
        case Entry(token, subscripts):
            size = Counter({token.text: 1}) if token.text in parameters else size
            parts = [(1, one) for one in subscripts]
        case CallNode(_, function, arguments) if node.token.text in definitions:
            called = definitions[function]
            size[""] += called.size[""]
            uses = (max(1, called.size[name]) for name in called.parameters)
            parts = list(zip(uses, arguments, strict=True))
        case CallNode(_, _, arguments):
            parts = [(1, one) for one in arguments]
        case ChainNode(_, first, links):
            parts = [(1, first), *((1, operand) for _, _, operand in links)]
        case FoldNode(body=body):
            parts = [(1, body)]
    for times, part in parts:
        for name, count in expanded_size(part, definitions, parameters).items():
            size[name] += times * count
    return size
