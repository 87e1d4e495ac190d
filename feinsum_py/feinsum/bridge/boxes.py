"""Reading a box out of a kernel's domains."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import islpy as isl
import loopy as lp
from pymbolic import primitives as p

from feinsum.bridge.errors import refusal
from feinsum.codegen.indexing import Expression, offset

_CONSTANT = 1
"""This is the key of the constant term among an isl constraint's coefficients."""


class Range(NamedTuple):
    """A range holds an iname's values. Both parts are numbers, or affine in the parameters."""

    start: Expression
    extent: Expression


def domain_of(kernel: Any, inames: Collection[str]) -> Any:
    domain = kernel.get_inames_domain(frozenset(inames))
    return domain.project_out_except(list(inames), [isl.dim_type.set]).remove_redundancies()


def box_of(kernel: Any, instruction: Any, inames: Collection[str]) -> dict[str, Range]:
    """Return the range of each of an instruction's `inames`, or raise MatchError."""
    domain = domain_of(kernel, inames)
    if domain.is_empty():
        raise refusal(instruction, "has an empty domain")
    not_a_box = refusal(instruction, f"has a domain that is not a box: {domain}")
    if domain.dim(isl.dim_type.div):
        raise not_a_box
    bounds: dict[tuple[str, int], dict[Any, int]] = {}
    for terms in _inequalities(domain):
        signs = [(name, terms.pop(name)) for name in inames if name in terms]
        if signs and (signs[1:] or abs(signs[0][1]) != 1 or signs[0] in bounds):
            raise not_a_box
        if signs:
            _check_parameters(kernel, instruction, terms)
            bounds[signs[0]] = terms
    if len(bounds) < 2 * len(inames):
        raise not_a_box
    _check_unconditional(kernel, instruction, inames)
    return {name: _range(bounds[name, 1], bounds[name, -1]) for name in inames}


def _inequalities(domain: Any) -> list[dict[Any, int]]:
    """Return the coefficients of each sum that must not be negative."""
    return [
        {name: sign * value.to_python() for name, value in one.get_coefficients_by_name().items()}
        for one in domain.get_constraints()
        for sign in ((1, -1) if one.is_equality() else (1,))
    ]


def _range(lower: Mapping[Any, int], upper: Mapping[Any, int]) -> Range:
    """Solve `iname + lower >= 0` and `upper - iname >= 0`."""

    def total(*parts: Mapping[Any, int]) -> Expression:
        terms = sorted((item for part in parts for item in part.items()), key=lambda t: str(t[0]))
        atoms = [1 if name == _CONSTANT else p.Variable(name) for name, _ in terms]
        return offset(atoms, [factor for _, factor in terms])

    start = {name: -factor for name, factor in lower.items()}
    return Range(total(start), total(lower, upper, {_CONSTANT: 1}))


def _check_parameters(kernel: Any, instruction: Any, terms: Mapping[Any, int]) -> None:
    for name in terms.keys() - {_CONSTANT}:
        if not isinstance(kernel.arg_dict.get(name), lp.ValueArg):
            raise refusal(instruction, f"has a domain that is not a box: it depends on {name!r}")


def _check_unconditional(kernel: Any, instruction: Any, inames: Collection[str]) -> None:
    """A condition on parameters alone is a predicate, unless it only says that one is positive."""
    domain = kernel.get_inames_domain(frozenset(inames))
    parameters = domain.get_var_names(isl.dim_type.param)
    loops = domain.drop_constraints_not_involving_dims(
        isl.dim_type.set, 0, domain.dim(isl.dim_type.set)
    )
    given, assumed = isl.align_two(loops.params(), kernel.assumptions)
    for name in parameters:
        positive = isl.Constraint.ineq_from_names(assumed.space, {name: 1, _CONSTANT: -1})
        assumed = assumed.add_constraint(positive)
    given, needed = isl.align_two(given & assumed, domain.params())
    if not given <= needed:
        raise refusal(instruction, f"runs only for some values of its parameters: {domain}")
