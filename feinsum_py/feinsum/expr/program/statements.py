"""What the statements of a program mean: assignments, components and additions."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from feinsum.errors import DtypeError
from feinsum.expr.dtypes import Dtype, is_inexact
from feinsum.expr.program.components import Component, Components
from feinsum.expr.program.constants import Number
from feinsum.expr.program.formulas import Statement, Subscript
from feinsum.expr.program.functions import as_formula, converted, typed
from feinsum.expr.program.meaning import FormulaBuilder, check_size
from feinsum.expr.program.namespace import Namespace
from feinsum.expr.program.parser import Parser
from feinsum.expr.program.syntax import Assignment, Entry, Literal, Node
from feinsum.expr.program.tokens import Source, Token, did_you_mean
from feinsum.expr.values import Array


class Target(NamedTuple):
    """An array that the text assigns or adds to."""

    array: Array
    token: Token
    """Where it is first on the left."""
    is_read: bool
    is_accumulator: bool


def read_statements(
    source: Source, declared: Mapping[str, Array]
) -> tuple[list[Statement], list[Target]]:
    return _StatementReader(source, declared).read()


class _StatementReader:
    def __init__(self, source: Source, declared: Mapping[str, Array]) -> None:
        parser = Parser(source)
        self._source = source
        self._assignments = parser.assignments()
        self._definitions = parser.definitions
        self._names = Namespace(source, declared, self._assignments, parser.names)

    def read(self) -> tuple[list[Statement], list[Target]]:
        names = self._names
        first: dict[str, Token] = {}
        for assignment in self._assignments:
            token = assignment.target.token
            builder = FormulaBuilder(self._source, names, self._definitions)
            was_read = token.text in names.read
            with self._source.blaming(token):
                (self._add if assignment.adds else self._assign)(assignment, builder)
            if not was_read:  # by anything but its own components
                names.read.discard(token.text)
            first.setdefault(token.text, token)
        statements = names.statements()
        arrays = {**names.declared, **{n: names.whole(one) for n, one in names.assigned.items()}}
        return statements, [
            Target(arrays[name], token, name in names.read, name in names.additions)
            for name, token in first.items()
        ]

    def _assign(self, assignment: Assignment, builder: FormulaBuilder) -> None:
        names, target = self._names, assignment.target
        token, subscripts = target.token, tuple(map(self._left_subscript, target.subscripts))
        is_component = any(isinstance(one, int) for one in subscripts)
        self._check_assignable(token, is_component)
        bound = [one.token for one in target.subscripts if isinstance(one, Entry)]
        indices = builder.scope.bind(bound)
        value = builder.value(assignment.value)
        if not is_component:
            formula = builder.scope.require(check_size(as_formula(value)), bound)
            names.append(statement := Statement.defining(token.text, indices, formula))
            names.assigned[token.text] = statement.target
            return
        owner = names.assigned.setdefault(token.text, Components(token, len(subscripts)))
        assert isinstance(owner, Components)
        if owner.array is not None:
            cause = f"{token} is read as a whole above, so all of its components must come first"
            raise self._source.error(token, cause)
        if not isinstance(value, Number):
            value = builder.scope.settled(check_size(value), indices)
        extents = [
            builder.scope.extents[one] if isinstance(one, str) else None for one in subscripts
        ]
        owner.add(Component(subscripts, value), extents)

    def _left_subscript(self, node: Node) -> Subscript:
        if isinstance(node, Literal) and isinstance(node.value, int):
            return node.value
        if isinstance(node, Entry) and not node.subscripts:
            return node.token.text
        cause = f"expected an index or a whole number, not {node.token}"
        if isinstance(node, Entry):
            cause = "only '+=' scatters, since an index array may name an entry twice"
        raise self._source.error(node.token, cause)

    def _check_assignable(self, token: Token, is_component: bool) -> None:
        names = self._names
        if token.text in names.declared and token.text in names.additions:
            cause = f"{token} is added to, so it cannot be assigned too: use '+=' here"
            raise self._source.error(token, cause)
        earlier = names.assigned.get(token.text)
        if token.text in names and not (is_component and isinstance(earlier, Components)):
            what = "is assigned already" if earlier else "is an input"
            raise self._source.error(token, f"{token} {what}: give this result a name of its own")

    def _add(self, assignment: Assignment, builder: FormulaBuilder) -> None:
        names, target = self._names, assignment.target
        array = self._accumulator(target.token)
        indices = builder.scope.bind({one.text: one for one in _indices_in(target)}.values())
        into = builder.destination(target, array)
        value = builder.value(assignment.value)
        given = as_formula(value).dtype
        if _kind(given) > _kind(array.dtype) and not isinstance(value, int):
            raise DtypeError(f"a value of {given} cannot be added to {array} without a cast")
        formula = converted(check_size(typed(value, array.dtype)), array.dtype)
        name = f"{array.name}+{names.additions[array.name]}"
        names.append(
            Statement.defining(name, indices, builder.scope.settled(formula, indices), into)
        )
        names.additions[array.name] -= 1

    def _accumulator(self, token: Token) -> Array:
        if token.text in self._names.assigned:
            cause = f"{token} is assigned above, but '+=' adds to an array that is only declared"
            raise self._source.error(token, cause)
        if not (array := self._names.declared.get(token.text)):
            hint = did_you_mean(token.text, self._names.declared)
            cause = f"{token} is added to, so its shape must be declared among the arrays{hint}"
            raise self._source.error(token, cause)
        if array.dtype.itemsize < 4:
            raise DtypeError(f"'+=' adds to numbers of at least 32 bits, and not to {array}")
        return array


def _indices_in(entry: Entry) -> Iterator[Token]:
    for one in entry.subscripts:
        if isinstance(one, Entry):
            yield from _indices_in(one) if one.subscripts else [one.token]


def _kind(dtype: Dtype) -> int:
    """Rank integers below reals, and those below complex numbers."""
    return is_inexact(dtype) + (dtype.kind == "c")
