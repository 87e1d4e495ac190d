"""Turning an einsum's operand into a substitution rule."""

from numbers import Integral
from typing import Any

import loopy as lp
from pymbolic import primitives as p

from feinsum.bridge.expressions import replaced
from feinsum.bridge.operands import MatchedOperand, OperandUse
from feinsum.bridge.recognition import Recogniser
from feinsum.bridge.selection import select_kernel
from feinsum.codegen.indexing import Expression
from feinsum.errors import ArgumentError, ArgumentTypeError


def extract_operand_rule(
    t_unit: Any,
    position: int,
    rule_name: str | None = None,
    kernel_name: str | None = None,
    insn_match: Any = None,
) -> Any:
    """Have the matched instructions read their operand number `position` through a rule.

    Operands count as in `get_a_matched_einsum`, and the rule has a parameter for each axis. It is
    called `rule_name`, by default `operand<position>`. Rows with other operands in that place
    get rules of their own: `<rule_name>_0`, `<rule_name>_1` and so on.
    """
    match = Recogniser(t_unit, select_kernel(t_unit, kernel_name), insn_match).read()
    kernel, count = match.kernel, len(match.expr.inputs)
    if isinstance(position, bool) or not isinstance(position, Integral):
        raise ArgumentTypeError(f"position must be an integer, not {position!r}")
    if not 0 <= position < count:
        raise ArgumentError(f"position must be from 0 to {count - 1}, not {position}")
    fresh = kernel.get_var_name_generator()
    fresh.add_names(t_unit.callables_table.keys() - fresh.existing_names)
    if rule_name is not None and not (isinstance(rule_name, str) and rule_name.isidentifier()):
        raise ArgumentError(f"rule_name must be an identifier, not {rule_name!r}")
    if rule_name is not None and fresh.is_name_conflicting(rule_name):
        raise ArgumentError(f"kernel {kernel.name!r} has something called {rule_name!r} already")

    rules: dict[MatchedOperand, Any] = {}

    def through_rule(use: OperandUse) -> Expression:
        operand, inames = use.operand, [p.Variable(iname) for iname in use.term]
        if operand not in rules:
            name = fresh(rule_name or f"operand{position}")
            axes = tuple(fresh(f"{name}_{iname}") for iname in use.term)
            rules[operand] = lp.SubstitutionRule(
                name, axes, operand.at(list(map(p.Variable, axes)))
            )
        return replaced(use.factor, {operand.at(inames): p.Variable(rules[operand].name)(*inames)})

    changes: dict[str, dict[Expression, Expression]] = {}
    for row in match.rows:
        factors = [use.factor for use in row.uses]
        factors[position] = through_rule(row.uses[position])
        own = changes.setdefault(row.row.statement.id, {})
        own[row.row.source] = row.row.with_factors(tuple(factors))
    statements = {
        one.id: one.copy(expression=replaced(one.expression, changes[one.id]))
        for one in (row.row.statement for row in match.rows)
    }
    return t_unit.with_kernel(
        kernel.copy(
            instructions=[statements.get(one.id, one) for one in kernel.instructions],
            substitutions={**kernel.substitutions, **{one.name: one for one in rules.values()}},
        )
    )
