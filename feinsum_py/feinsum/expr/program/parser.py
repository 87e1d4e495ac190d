"""Reading a program. Its text is parsed, and never evaluated as Python."""

import difflib
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import takewhile
from typing import TypeVar

from feinsum.errors import DtypeError, ExpressionError, LimitError, ProgramError
from feinsum.expr import limits
from feinsum.expr.program import functions
from feinsum.expr.program.constants import Number
from feinsum.expr.program.formulas import (
    Access,
    Formula,
    Scalar,
    Statement,
    Subscript,
    children,
)
from feinsum.expr.program.functions import ARITIES, FormulaOrNumber
from feinsum.expr.program.tokens import Token, error_at, tokenize
from feinsum.expr.semiring import Reduction
from feinsum.expr.values import Array, Extent, Indices

_Item = TypeVar("_Item")

_REDUCTIONS: Mapping[str, Reduction] = {"sum": "sum", "max": "max", "min": "min"}
_CONSTANTS = {"inf": math.inf, "pi": math.pi}
_LEVELS: tuple[Mapping[str, str], ...] = (
    {"|": "add"},
    {"&": "multiply"},
    {"<": "less", ">": "less", "<=": "less_equal", ">=": "less_equal"}
    | {"==": "equal", "!=": "not_equal"},
    {"+": "add", "-": "subtract"},
    {"*": "multiply", "/": "divide"},
)
"""`_LEVELS` holds the binary operators, from those that bind least."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, list(known), n=1)
    return f"; did you mean {close[0]!r}?" if close else ""


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


class Parser:
    def __init__(self, text: str, inputs: Mapping[str, Array]) -> None:
        self._text = text
        self._tokens = list(tokenize(text))[::-1]
        self._inputs = inputs
        self._results: dict[str, Array] = {}
        self._scope: dict[str, Extent | None] = {}
        """These indices are bound here, with their extents once an array has told them."""
        self._depth = 0

    def statements(self) -> list[Statement]:
        found = []
        while self._tokens:
            if self._next.kind == "end":
                self._take()
                continue
            with self._blaming(self._next):
                found.append(self._statement())
                limits.check_limit(len(found), limits.MAX_STATEMENTS, "statements in a program")
        if not found:
            raise ExpressionError("a program needs at least one statement")
        return found

    def _statement(self) -> Statement:
        if self._next.kind == "sign":
            cause = (
                f"a statement cannot begin with {self._next}: to go on, end the line above in it"
            )
            raise self._error(self._next, cause)
        target = self._name("the name of a result")
        if target.text in self._inputs or target.text in self._results:
            what = "is an input" if target.text in self._inputs else "is assigned already"
            raise self._error(target, f"{target} {what}: give this result a name of its own")
        bound = self._list("]", self._index) if self._accept("[") else []
        self._expect("=")
        with self._binding(bound) as indices:
            value = self._checked(self._expression())
            if self._next.kind != "end":
                cause = f"expected an operator, not {self._next}"
                rest = takewhile(lambda token: token.kind != "end", reversed(self._tokens))
                if self._next.kind == "name" and any(token.text == "=" for token in rest):
                    cause += "; statements take a line each, in YAML after `program: |`"
                raise self._error(self._next, cause)
        statement = Statement.defining(target.text, indices, value)
        limits.check_limit(len(statement.reads), limits.MAX_READS, "arrays in a statement")
        self._results[target.text] = statement.target
        return statement

    @contextmanager
    def _binding(self, tokens: list[Token]) -> Iterator[Indices]:
        for token in tokens:
            if token.text in self._scope:
                raise self._error(token, f"index {token} is in use here already")
            self._scope[token.text] = None
        yield tuple(token.text for token in tokens)
        for token in tokens:
            if self._scope.pop(token.text) is None:
                raise self._error(token, f"no array has the index {token}, so it has no extent")

    def _expression(self, level: int = 0) -> FormulaOrNumber:
        if level == len(_LEVELS):
            return self._unary()
        left, count = self._expression(level + 1), 0
        while function := _LEVELS[level].get(self._next.text):
            sign, right = self._take(), self._expression(level + 1)
            if (count := count + 1) > 1 and "<" in _LEVELS[level]:
                raise self._error(sign, "comparisons do not chain: write (a < b) & (b < c)")
            operands = (right, left) if sign.text[0] == ">" else (left, right)
            left = self._apply(sign, function, *operands)
        return left

    def _unary(self) -> FormulaOrNumber:
        token = self._next
        with self._blaming(token):
            limits.check_limit(self._depth, limits.MAX_NESTING, "levels of nesting in a formula")
        self._depth += 1
        if self._accept("+"):
            value = self._unary()
        elif self._accept("-"):
            value = self._apply(token, "negative", self._unary())
        elif self._accept("~"):
            value = self._apply(token, "equal", self._unary(), False)
        else:
            value = self._primary()
            if self._next.text == "**":
                value = self._apply(self._take(), "power", value, self._unary())
        self._depth -= 1
        return value

    def _primary(self) -> FormulaOrNumber:
        if self._accept("("):
            value = self._expression()
            self._expect(")")
            return value
        if self._next.kind == "number":
            return self._number(self._take())
        name = self._name("an array, a number or a function")
        if self._accept("("):
            return self._reduction(name) if name.text in _REDUCTIONS else self._call(name)
        if array := self._inputs.get(name.text) or self._results.get(name.text):
            return self._access(name, array)
        if name.text in _CONSTANTS:
            return _CONSTANTS[name.text]
        if name.text in self._scope:
            raise self._error(name, f"{name} is an index, and has a meaning only in brackets")
        if any(name.text in array.shape for array in self._inputs.values()):
            raise self._error(name, f"{name} is a size parameter: pass its value as a scalar")
        hint = did_you_mean(name.text, [*self._inputs, *self._results])
        raise self._error(name, f"{name} is neither among the arrays nor assigned above{hint}")

    def _number(self, token: Token) -> Number:
        if not token.text.isdigit():
            return complex(token.text) if token.text.endswith("j") else float(token.text)
        if len(token.text) > len(str(2**64)):
            raise self._error(token, "this integer has more than 64 bits")
        return int(token.text)

    def _call(self, name: Token) -> FormulaOrNumber:
        if name.text not in ARITIES and (name.text in self._inputs or name.text in self._results):
            raise self._error(name, f"{name} is an array: its subscripts go in square brackets")
        if name.text not in ARITIES:
            known = ", ".join([*ARITIES, *_REDUCTIONS])
            raise self._error(name, f"there is no function {name}: choose from {known}")
        arguments = self._list(")", self._expression)
        if len(arguments) != ARITIES[name.text]:
            wanted = _counted(ARITIES[name.text], "argument")
            raise self._error(name, f"{name} takes {wanted}, not {len(arguments)}")
        return self._apply(name, name.text, *arguments)

    def _reduction(self, name: Token) -> Formula:
        usage = f"{name} takes an index or a tuple of indices first, as in {name.text}(j, x[j])"
        if name.text != "sum":
            usage += f"; for two values, write {name.text}imum(a, b)"
        if self._accept("("):
            bound = self._list(")", self._index)
        else:
            bound = [self._take()] if self._next.kind == "name" else []
        if not bound or not self._accept(","):
            raise self._error(name, usage)
        if self._next.kind == "name" and self._tokens[-2].text == ",":
            raise self._error(name, f"several indices go in brackets: {name.text}((j,k), ...)")
        with self._binding(bound) as indices:
            body = functions.as_formula(self._expression())
            self._expect(")")
        with self._blaming(name):
            return functions.reduction_of(_REDUCTIONS[name.text], indices, body)

    def _access(self, name: Token, array: Array) -> Formula:
        tokens = self._list("]", self._lone_token) if self._accept("[") else []
        if len(tokens) != len(array.shape):
            wanted = _counted(len(array.shape), "subscript")
            raise self._error(name, f"{array} takes {wanted}, not {len(tokens)}")
        if not tokens and name.text in self._inputs:
            return Scalar(array)
        axes = zip(tokens, array.shape, strict=True)
        return Access(array, tuple(self._subscript(token, n, array) for token, n in axes))

    def _lone_token(self) -> Token:
        token = self._take()
        if token.kind == "sign" or self._next.text in ("+", "-", "*", "/", "["):
            cause = "a subscript is an index or a whole number from 0 up, with no offset or gather"
            raise self._error(token, cause)
        return token

    def _subscript(self, token: Token, extent: Extent, array: Array) -> Subscript:
        if token.kind == "number" and token.text.isdigit():
            position = int(self._number(token).real)
            if isinstance(extent, str):
                cause = f"a number needs an axis of fixed length, not {extent} in {array}"
                raise self._error(token, cause)
            if position >= extent:
                raise self._error(token, f"{position} is past the end of this axis of {array}")
            return position
        if token.kind != "name":
            raise self._error(token, f"a subscript is an index or a whole number, not {token}")
        if token.text not in self._scope:
            raise self._error(token, f"index {token} is neither on the left nor reduced over")
        if (known := self._scope[token.text]) not in (None, extent):
            raise self._error(token, f"index {token} has extent {known}, but {extent} in {array}")
        self._scope[token.text] = extent
        return token.text

    def _apply(self, token: Token, function: str, *operands: FormulaOrNumber) -> FormulaOrNumber:
        with self._blaming(token):
            if token.text in "&|~" and any(functions.as_formula(x).dtype != bool for x in operands):
                raise DtypeError(f"{token} takes bools, such as comparisons")
            result = functions.apply(function, *operands)
            return result if isinstance(result, Number) else self._checked(result)

    def _checked(self, operand: FormulaOrNumber) -> Formula:
        """Operators nest without brackets too, as in a / b / c."""
        formula = functions.as_formula(operand)
        layer, depth = [formula], 0
        while layer := [child for node in layer for child in children(node)]:
            limits.check_limit(
                depth := depth + 1, limits.MAX_NESTING, "levels of nesting in a formula"
            )
            limits.check_limit(len(layer), limits.MAX_TERMS, "terms in a formula")
        return formula

    def _list(self, closer: str, item: Callable[[], _Item]) -> list[_Item]:
        items = []
        while not self._accept(closer):
            items.append(item())
            if self._next.text != closer and not self._accept(","):
                raise self._error(self._next, f"expected ',' or {closer!r}, not {self._next}")
        return items

    def _index(self) -> Token:
        return self._name("an index")

    def _name(self, what: str) -> Token:
        if self._next.kind != "name":
            raise self._error(self._next, f"expected {what}, not {self._next}")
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
            raise self._error(self._next, f"expected {text!r}, not {self._next}")

    def _error(self, token: Token, cause: str) -> ProgramError:
        return error_at(self._text, token.start, cause)

    @contextmanager
    def _blaming(self, token: Token) -> Iterator[None]:
        try:
            yield
        except ProgramError:
            raise
        except (DtypeError, ExpressionError, LimitError) as error:
            raise error_at(self._text, token.start, error) from None
