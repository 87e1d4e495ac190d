"""Intrinsics add what loopy lacks, as loopy callables.

Those for GPUs have a CUDA definition and a portable OpenCL one, so the schedules that run on a GPU
are also tested on a CPU. An intrinsic works on addresses: an array entry stands for the run of
entries that starts there.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import cgen
import loopy as lp
import numpy as np
from constantdict import constantdict
from pymbolic import primitives as p

from feinsum.codegen.definitions import DEFINITIONS
from feinsum.codegen.hopper import HOPPER_DEFINITIONS
from feinsum.codegen.indexing import Expression, equal
from feinsum.codegen.indirect import HELPERS
from feinsum.codegen.lowering import join_choice
from feinsum.codegen.vectors import VECTOR_OF_INTRINSIC
from feinsum.expr.dtypes import parse_dtype
from feinsum.recipe import source_digest


class Intrinsic(lp.ScalarCallable):
    """As a statement, `target = name(selector, *operands)` becomes `name(&target, &operands...)`.

    With several assignees, the selector says which one is meant.
    """

    def with_types(self, dtypes: Mapping[int, Any], context: Any) -> Any:
        # No signature: one callable then serves every dtype, and type inference stays quick.
        result = constantdict({-1: lp.to_loopy_type(np.int32)})
        return self.copy(arg_id_to_dtype=result, name_in_target=self.name), context

    def with_descrs(self, descriptors: Mapping[int, Any], context: Any) -> Any:
        return super().with_descrs({}, context)

    def generate_preambles(self, target: Any) -> Iterator[tuple[str, str]]:
        if self.name in DEFINITIONS:
            yield f"20_{self.name}", getattr(DEFINITIONS[self.name], target.language)
        elif spell := HOPPER_DEFINITIONS.get(self.name):
            for level, definition in enumerate(spell()):  # loopy sorts them, and drops repeats
                if text := getattr(definition, target.language):
                    yield f"{30 + level}_{source_digest(text)}", text
        elif vector := VECTOR_OF_INTRINSIC.get(self.name):
            yield from vector.preambles(self.name)

    def emit_call(self, expression_to_code_mapper: Any, expression: Any, target: Any) -> Expression:
        entries = expression_to_code_mapper.rec(expression.parameters)
        return p.Variable(self.name)(*map(_address, entries))

    def emit_statement(self, instruction: Any, lower: Any) -> Any:
        selector, *operands = instruction.expression.parameters
        entries = [_chosen_target(instruction, selector, lower)] if instruction.assignees else []
        entries += [lower.rec(operand, "i") for operand in operands]
        return cgen.Statement(_c_text(p.Variable(self.name)(*map(_address, entries)), lower))


class _Store(Intrinsic):
    """This is a plain assignment to the one assignee that the selector picks."""

    def emit_statement(self, instruction: Any, lower: Any) -> Any:
        selector, value = instruction.expression.parameters
        target = _chosen_target(instruction, selector, lower)
        return cgen.Assign(_c_text(target, lower), lower(value))


class _HelperCall(Intrinsic):
    """It calls one of the helpers for indirect access, which take most operands by value."""

    def with_types(self, dtypes: Mapping[int, Any], context: Any) -> Any:
        result = constantdict({-1: lp.to_loopy_type(parse_dtype(HELPERS[self.name].result))})
        return self.copy(arg_id_to_dtype=result, name_in_target=self.name), context

    def generate_preambles(self, target: Any) -> Iterator[tuple[str, str]]:
        helper, types = HELPERS[self.name], target.get_dtype_registry()
        dtype = parse_dtype(helper.dtype)
        yield from types.definitions([dtype])
        for needed in helper.needs:
            yield from INTRINSICS[needed].generate_preambles(target)
        text = getattr(helper, target.language).format(
            name=self.name,
            type=types.dtype_to_ctype(dtype),
            long=types.long,
            inline=types.inline,
            global_=target.dialect.global_qualifier,
        )
        yield f"{25 + bool(helper.needs)}_{self.name}", text

    def emit_call(self, expression_to_code_mapper: Any, expression: Any, target: Any) -> Expression:
        return self._call(expression_to_code_mapper.rec(one, "i") for one in expression.parameters)

    def emit_statement(self, instruction: Any, lower: Any) -> Any:
        """Such a helper takes the entry that it changes, a place, and the source."""
        _, place, source = instruction.expression.parameters
        operands = lower.rec(instruction.assignees[0]), lower.rec(place, "i"), lower.rec(source)
        return cgen.Statement(_c_text(self._call(operands), lower))

    def _call(self, operands: Iterable[Expression]) -> Expression:
        by_address = HELPERS[self.name].by_address
        return p.Variable(self.name)(
            *(_address(one) if k in by_address else one for k, one in enumerate(operands))
        )


def _address(operand: Expression) -> Expression:
    """Take the address of an entry, or of the one that a conditional picks. Others go by value."""
    if isinstance(operand, p.If):
        return p.If(operand.condition, _address(operand.then), _address(operand.else_))
    return p.Variable("&")(operand) if isinstance(operand, p.Subscript) else operand


def _chosen_target(instruction: Any, selector: Expression, lower: Any) -> Expression:
    *others, chosen = lower.rec(instruction.assignees)
    for number, other in reversed(list(enumerate(others))):
        chosen = join_choice(lower.rec(equal(selector, number)), other, chosen)
    return chosen


def _c_text(expression: Expression, lower: Any) -> str:
    printer = lower.codegen_state.ast_builder.get_c_expression_to_code_mapper()
    return str(lp.target.c.CExpression(printer, expression))


INTRINSICS = {
    name: Intrinsic(name) for name in (*DEFINITIONS, *HOPPER_DEFINITIONS, *VECTOR_OF_INTRINSIC)
}
INTRINSICS |= {name: _HelperCall(name) for name in HELPERS}
INTRINSICS["store"] = _Store("store")
