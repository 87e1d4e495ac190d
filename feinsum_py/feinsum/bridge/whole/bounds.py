"""Putting the bounds that a kernel computes back into its domains.

pytato assigns the bounds of each reduction to temporaries, even if they are numbers. Of an
empty result it leaves out the loops and the store, but not those bounds, the reductions' domains
or the dependencies on that store. loopy would refuse these remains, so they go too.
"""

from collections.abc import Mapping
from typing import Any

import islpy as isl
import loopy as lp
from loopy.diagnostic import ExpressionToAffineConversionError
from loopy.symbolic import guarded_aff_from_expr
from pymbolic import primitives as p

from feinsum.bridge.expressions import names_in
from feinsum.bridge.whole.loops import domains_in_use
from feinsum.codegen.indexing import Expression


def inline_bounds(kernel: Any) -> Any:
    """Inline the bounds that depend on arguments by value alone, and drop their instructions."""
    values = _fixed_bounds(kernel)
    domains = [_inlined(domain, values) for domain in domains_in_use(kernel)]
    needed = {name for domain in domains for name in domain.get_var_names(isl.dim_type.param)}
    needed.update(*(one.read_dependency_names() for one in kernel.instructions))
    unneeded = values.keys() - needed
    dropped = {one for name in unneeded for one in kernel.writer_map()[name]}
    return kernel.copy(
        domains=domains,
        instructions=[
            _without(kernel, one, dropped) for one in kernel.instructions if one.id not in dropped
        ],
        temporary_variables={
            name: one for name, one in kernel.temporary_variables.items() if name not in unneeded
        },
    )


def _fixed_bounds(kernel: Any) -> dict[str, Expression]:
    values, by_value = {}, kernel.get_unwritten_value_args()
    for name in kernel.all_params() & kernel.temporary_variables.keys():
        writer, *others = (kernel.id_to_insn[one] for one in kernel.writer_map()[name])
        is_plain = isinstance(writer, lp.Assignment) and not writer.predicates and not others
        if is_plain and by_value.issuperset(names_in(writer.expression)):
            values[name] = writer.expression
    return values


def _inlined(domain: Any, values: Mapping[str, Expression]) -> Any:
    """A domain that would be empty stays as it is, since loopy cannot loop over that."""
    inlined, parameter = domain, isl.dim_type.param
    for name in sorted(values.keys() & set(domain.get_var_names(parameter))):
        for new in sorted(set(names_in(values[name])) - inlined.get_var_dict().keys()):
            last = inlined.dim(parameter)
            inlined = inlined.add_dims(parameter, 1).set_dim_name(parameter, last, new)
        try:
            difference = guarded_aff_from_expr(inlined.space, p.Variable(name) - values[name])
        except ExpressionToAffineConversionError:
            return domain
        inlined = inlined.add_constraint(isl.Constraint.equality_from_aff(difference))
        inlined = inlined.project_out(*inlined.get_var_dict()[name], 1)
    return domain if inlined.is_empty() else inlined


def _without(kernel: Any, instruction: Any, dropped: set[str]) -> Any:
    """Let an instruction wait for what the dropped ones waited for."""
    earlier = set(instruction.depends_on)
    while gone := earlier & dropped:
        earlier = (earlier - gone).union(*(kernel.id_to_insn[one].depends_on for one in gone))
    return instruction.copy(depends_on=frozenset(earlier & kernel.id_to_insn.keys()))
