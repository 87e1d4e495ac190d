"""The grammar of a program. Its text is parsed, and never evaluated as Python."""

from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import TypeVar

from feinsum.errors import ExpressionError
from feinsum.expr import limits
from feinsum.expr.program.functions import ARITIES
from feinsum.expr.program.syntax import (
    Assignment,
    CallNode,
    ChainNode,
    DefinitionNode,
    Entry,
    FoldNode,
    Literal,
    Node,
    expanded_size,
)
from feinsum.expr.program.tokens import Source, Token, counted, tokenize
from feinsum.expr.semiring import Reduction

_Item = TypeVar("_Item")

REDUCTIONS: Mapping[str, Reduction] = {"sum": "sum", "max": "max", "min": "min"}
_LEVELS: tuple[Mapping[str, str], ...] = (
    {"|": "add"},
    {"&": "multiply"},
    {"<": "less", ">": "less", "<=": "less_equal", ">=": "less_equal"}
    | {"==": "equal", "!=": "not_equal"},
    {"+": "add", "-": "subtract"},
    {"*": "multiply", "/": "divide"},
)
"""The binary operators, from those that bind least."""


class Parser:
    """Reads statements and definitions, and refuses those that would expand past the limits."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._tokens = list(tokenize(source.text))[::-1]
        self.names = {token.text for token in self._tokens if token.kind == "name"}
        self.definitions: dict[str, DefinitionNode] = {}
        self._called: dict[str, Token] = {}
        """The first call of each function that was not defined at that place."""
        self._depth = self._deepest = 0

    def assignments(self) -> list[Assignment]:
        found: list[Assignment] = []
        size = 0
        while self._tokens:
            if (first := self._next).kind == "end":
                self._take()
                continue
            with self._source.blaming(first):
                if first.text == "def" and self._tokens[-2].kind == "name":
                    self._definition()
                else:
                    found.append(self._assignment())
                    _check_size(size := size + expanded_size(found[-1].value, self.definitions)[""])
                count = len(found) + len(self.definitions)
                limits.check_limit(count, limits.MAX_STATEMENTS, "statements in a program")
        if not found:
            raise ExpressionError("a program needs at least one statement")
        return found

    def _assignment(self) -> Assignment:
        if self._next.kind == "sign":
            cause = (
                f"a statement cannot begin with {self._next}: to go on, end the line above in it"
            )
            raise self._source.error(self._next, cause)
        target = self._entry(self._name("the name of a result"))
        if not (adds := self._accept("+=")) and not self._accept("="):
            raise self._source.error(self._next, f"expected '=' or '+=', not {self._next}")
        return Assignment(target, self._right_side(), adds)

    def _definition(self) -> None:
        _, name = self._take(), self._take()
        if name.text in (*ARITIES, *REDUCTIONS, *self.definitions):
            raise self._source.error(name, f"there is a function {name} already")
        self._expect("(")
        tokens = self._list(")", lambda: self._name("the name of a parameter"))
        parameters = tuple(token.text for token in tokens)
        for number, token in enumerate(tokens):
            if parameters.index(token.text) < number:
                raise self._source.error(token, f"{name} has two parameters named {token}")
        self._expect("=")
        self._deepest = 0
        body = self._right_side()
        if early := self._called.get(name.text):
            cause = f"{name} is called before its definition ends, and functions do not recurse"
            raise self._source.error(early, cause)
        size = expanded_size(body, self.definitions, parameters)
        _check_size(size.total())
        self.definitions[name.text] = DefinitionNode(name, parameters, body, self._deepest, size)

    def _right_side(self) -> Node:
        value = self._expression()
        if self._next.kind != "end":
            cause = f"expected an operator, not {self._next}"
            rest = takewhile(lambda token: token.kind != "end", reversed(self._tokens))
            if self._next.kind == "name" and any(token.text in ("=", "+=") for token in rest):
                cause += "; statements take a line each, in YAML after `program: |`"
            raise self._source.error(self._next, cause)
        return value

    def _expression(self, level: int = 0) -> Node:
        if level == len(_LEVELS):
            return self._unary()
        first = self._expression(level + 1)
        links: list[tuple[Token, str, Node]] = []
        while function := _LEVELS[level].get(self._next.text):
            if links and "<" in _LEVELS[level]:
                cause = "comparisons do not chain: write (a < b) & (b < c)"
                raise self._source.error(self._next, cause)
            links.append((self._take(), function, self._expression(level + 1)))
        return ChainNode(links[0][0], first, tuple(links)) if links else first

    def _unary(self) -> Node:
        token = self._next
        self._reach(token, self._depth)
        self._depth += 1
        if self._accept("+"):
            value = self._unary()
        elif self._accept("-"):
            value = CallNode(token, "negative", (self._unary(),))
        elif self._accept("~"):
            value = CallNode(token, "equal", (self._unary(), Literal(token, False)))
        else:
            value = self._primary()
            if self._next.text == "**":
                value = CallNode(self._take(), "power", (value, self._unary()))
        self._depth -= 1
        return value

    def _reach(self, token: Token, depth: int) -> None:
        self._deepest = max(self._deepest, depth)
        with self._source.blaming(token):
            limits.check_limit(depth, limits.MAX_NESTING, "levels of nesting in a formula")

    def _primary(self) -> Node:
        if self._accept("("):
            value = self._expression()
            self._expect(")")
            return value
        if self._next.kind == "number":
            return self._number(self._take())
        name = self._name("an array, a number or a function")
        if self._accept("("):
            return self._reduction(name) if name.text in REDUCTIONS else self._call(name)
        return self._entry(name)

    def _number(self, token: Token) -> Literal:
        if not token.text.isdigit():
            return Literal(token, (complex if token.text.endswith("j") else float)(token.text))
        if len(token.text) > len(str(2**64)):
            raise self._source.error(token, "this integer has more than 64 bits")
        return Literal(token, int(token.text))

    def _call(self, name: Token) -> CallNode:
        arguments = self._list(")", self._expression)
        if definition := self.definitions.get(name.text):
            self._reach(name, self._depth + definition.nesting)
            arity = len(definition.parameters)
        else:
            self._called.setdefault(name.text, name)
            arity = ARITIES.get(name.text, len(arguments))
        if len(arguments) != arity:
            cause = f"{name} takes {counted(arity, 'argument')}, not {len(arguments)}"
            raise self._source.error(name, cause)
        return CallNode(name, name.text, tuple(arguments))

    def _reduction(self, name: Token) -> FoldNode:
        usage = f"{name} takes an index or a tuple of indices first, as in {name.text}(j, x[j])"
        if name.text != "sum":
            usage += f"; for two values, write {name.text}imum(a, b)"
        if self._accept("("):
            bound = self._list(")", lambda: self._name("an index"))
        else:
            bound = [self._take()] if self._next.kind == "name" else []
        if not bound or not self._accept(","):
            raise self._source.error(name, usage)
        if self._next.kind == "name" and self._tokens[-2].text == ",":
            cause = f"several indices go in brackets: {name.text}((j,k), ...)"
            raise self._source.error(name, cause)
        body = self._expression()
        self._expect(")")
        return FoldNode(name, REDUCTIONS[name.text], tuple(bound), body)

    def _entry(self, name: Token) -> Entry:
        return Entry(name, tuple(self._list("]", self._subscript)) if self._accept("[") else ())

    def _subscript(self) -> Node:
        first = self._next
        if first.kind != "sign":
            self._reach(first, self._depth - 1)
            self._depth += 1
            subscript = self._primary()
            self._depth -= 1
            if self._next.text not in ("+", "-", "*", "/"):
                return subscript
        cause = "a subscript is an index, a whole number from 0 up or an entry of an integer input"
        raise self._source.error(first, f"{cause}, with no offset")

    def _list(self, closer: str, item: Callable[[], _Item]) -> list[_Item]:
        items = []
        while not self._accept(closer):
            items.append(item())
            if self._next.text != closer and not self._accept(","):
                cause = f"expected ',' or {closer!r}, not {self._next}"
                raise self._source.error(self._next, cause)
        return items

    def _name(self, what: str) -> Token:
        if self._next.kind != "name":
            raise self._source.error(self._next, f"expected {what}, not {self._next}")
        return self._take()

    @property
    def _next(self) -> Token:
        return self._tokens[-1]

    def _take(self) -> Token:
        return self._tokens.pop()

    def _accept(self, text: str) -> bool:
        return self._next.text == text and bool(self._take())

    def _expect(self, text: str) -> None:
        if not self._accept(text):
            raise self._source.error(self._next, f"expected {text!r}, not {self._next}")


def _check_size(characters: int) -> None:
    what = "characters in a program, with its functions expanded"
    limits.check_limit(characters, limits.MAX_PROGRAM_CHARACTERS, what)
