"""Looking into loopy's expressions, and exchanging their parts."""

from collections.abc import Callable, Iterable, Mapping
from types import UnionType
from typing import Any, NamedTuple, TypeAlias

import loopy as lp
from loopy.symbolic import IdentityMapper, SubstitutionRuleExpander, WalkMapper
from pymbolic import primitives as p

from feinsum.codegen.indexing import Expression

EntryRule: TypeAlias = Callable[[tuple[Expression, ...]], Expression]


class VariableAccess(NamedTuple):
    name: str
    at: tuple[Expression, ...]
    """This is empty for a scalar, and for an array that is used other than by a subscript."""


class _PartFinder(WalkMapper):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[Expression] = []
        self.accesses: list[VariableAccess] = []

    def visit(self, expr: Expression) -> bool:
        self.parts.append(expr)
        return True

    def map_variable(self, expr: Any) -> None:
        self.accesses.append(VariableAccess(expr.name, ()))

    map_tagged_variable = map_variable

    def map_subscript(self, expr: Any) -> None:
        self.accesses.append(VariableAccess(expr.aggregate.name, expr.index_tuple))
        self.rec(expr.index_tuple)

    def map_sub_array_ref(self, expr: Any) -> None:
        self.rec(expr.subscript)

    def map_call(self, expr: Any) -> None:
        self.parts.append(expr)
        self.rec(expr.parameters)


def _walk(expression: Expression) -> _PartFinder:
    walk = _PartFinder()
    walk(expression)
    return walk


def accesses_in(expression: Expression) -> list[VariableAccess]:
    """Return the accesses to arrays and scalars, inames included, from left to right."""
    return _walk(expression).accesses


def parts_of_type(expression: Expression, kind: type | UnionType) -> list[Expression]:
    """Return the distinct parts, outer before inner. `accesses_in` has variables and subscripts."""
    return list(dict.fromkeys(one for one in _walk(expression).parts if isinstance(one, kind)))


def names_in(expression: Expression) -> list[str]:
    return list(dict.fromkeys(access.name for access in accesses_in(expression)))


class _Replacer(IdentityMapper):  # type: ignore[misc]
    def __init__(self, replacements: Mapping[Expression, Expression]) -> None:
        super().__init__()
        self._replacements = replacements

    def rec(self, expr: Expression) -> Expression:
        if isinstance(expr, p.ExpressionNode) and expr in self._replacements:
            return self._replacements[expr]
        return super().rec(expr)


def replaced(expression: Expression, replacements: Mapping[Expression, Expression]) -> Expression:
    """Replace all at once: what a replacement brings in is left alone."""
    return _Replacer(replacements).rec(expression)


def with_values(
    expression: Expression, names: Iterable[str], values: Iterable[Expression]
) -> Expression:
    return replaced(expression, dict(zip(map(p.Variable, names), values, strict=True)))


class _EntryReplacer(IdentityMapper):  # type: ignore[misc]
    def __init__(self, name: str, entry: EntryRule) -> None:
        super().__init__()
        self._name = name
        self._entry = entry

    def map_variable(self, expr: Any) -> Expression:
        return self._entry(()) if expr.name == self._name else expr

    map_tagged_variable = map_variable

    def map_subscript(self, expr: Any) -> Expression:
        if expr.aggregate.name == self._name:
            return self._entry(self.rec(expr.index_tuple))
        return super().map_subscript(expr)


def with_entries(expression: Expression, name: str, entry: EntryRule) -> Expression:
    """Replace each access to a variable by what `entry` gives for its subscripts."""
    return _EntryReplacer(name, entry)(expression)


def expanded(kernel: Any, expression: Expression) -> Expression:
    """Expand the calls of substitution rules."""
    rules = kernel.substitutions
    return SubstitutionRuleExpander(rules)(expression) if rules else expression


def with_pointwise_rules(kernel: Any, expression: Expression) -> Expression:
    """Expand the rules that hide a reduction, or an iname that is not among their parameters."""

    def hides_loops(rule: Any) -> bool:
        body = expanded(kernel, rule.expression)
        free = set(names_in(body)) - set(rule.arguments)
        return bool(free & kernel.all_inames() or parts_of_type(body, lp.Reduction))

    hiding = {name: rule for name, rule in kernel.substitutions.items() if hides_loops(rule)}
    return SubstitutionRuleExpander(hiding)(expression)
