"""This target gives kernels that loopy's transformations made our dtypes and a flat launch."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import cgen
from loopy.schedule.tools import get_subkernel_arg_info
from loopy.target.c import CFamilyASTBuilder, FunctionDeclarationWrapper
from loopy.target.c.codegen.expression import ExpressionToCExpressionMapper
from pymbolic import primitives as p

from feinsum.codegen.geometry import Geometry
from feinsum.codegen.indexing import Expression
from feinsum.codegen.lowering import Lowering
from feinsum.codegen.targets import OwnStatements, OwnTarget
from feinsum.device import Device
from feinsum.recipe import ENTRY_POINT


def flat_target_for(device: Device, summed_sizes: Sequence[str]) -> Any:
    """`summed_sizes` are the size parameters that are the length of a sum."""
    return _FlatTarget.on(device, summed_sizes=tuple(summed_sizes))


class _FlatLowering(Lowering):
    # Ours take coordinates to be plain and never negative, which loopy's own need not be.
    map_subscript = ExpressionToCExpressionMapper.map_subscript
    map_comparison = ExpressionToCExpressionMapper.map_comparison
    _map_integer_div_operator = ExpressionToCExpressionMapper._map_integer_div_operator

    def map_group_hw_index(self, expr: Any, context: str | None) -> Expression:
        return p.Variable(f"_group{expr.axis}")

    def map_local_hw_index(self, expr: Any, context: str | None) -> Expression:
        return p.Variable(f"_local{expr.axis}")


class _FlatStatements(OwnStatements):
    lowering = _FlatLowering

    def get_function_declaration(self, state: Any, result: Any, schedule_index: int) -> Any:
        """Every launch has a file of its own, so all have one name."""
        preambles, plain = CFamilyASTBuilder.get_function_declaration(
            self, state, result, schedule_index
        )
        renamed = cgen.FunctionDeclaration(cgen.Value("void", ENTRY_POINT), plain.subdecl.arg_decls)
        declaration = self.dialect.entry_point(renamed, _geometry(state).threads)
        return preambles, FunctionDeclarationWrapper(declaration)

    def generate_top_of_body(self, state: Any) -> list[Any]:
        geometry = _geometry(state)
        index_type = self.target.dtype_to_typename(state.kernel.index_dtype)
        return [
            *_coordinates(index_type, "_group", self.dialect.block, geometry.groups),
            *_coordinates(index_type, "_local", self.dialect.thread, geometry.local),
            *self._empty_sums(state, geometry.threads),
        ]

    def _empty_sums(self, state: Any, threads: int) -> Iterator[Any]:
        """A sum of no terms is 0, but it empties loopy's whole domain, so nothing is written."""
        kernel, dialect = state.kernel, self.dialect
        passed = get_subkernel_arg_info(kernel, state.gen_program_name)
        is_empty = " || ".join(f"{name} == 0" for name in self.target.summed_sizes)
        for output in kernel.args if is_empty else ():
            if output.name in passed.written_names:
                nbytes = math.prod(output.shape, start=output.dtype.itemsize)
                clear = cgen.For(
                    f"size_t _byte = (size_t) {dialect.block} * {threads} + {dialect.thread}",
                    f"_byte < {nbytes}",
                    f"_byte += (size_t) {dialect.blocks} * {threads}",
                    cgen.Statement(
                        f"(({dialect.global_qualifier}char *) {output.name})[_byte] = 0"
                    ),
                )
                yield cgen.If(is_empty, clear)


class _FlatTarget(OwnTarget):
    statements = _FlatStatements
    hash_fields = comparison_fields = ("align_complex", "summed_sizes")


def _geometry(state: Any) -> Geometry:
    return Geometry.of(state.kernel, state.callables_table)


def _coordinates(ctype: str, stem: str, flat: str, lengths: Sequence[object]) -> Iterator[Any]:
    """Split `flat` in 32 bits, where dividing is quick: a launch has no more blocks than that."""
    rest = f"(unsigned) {flat}"
    for axis, length in enumerate(lengths):
        value = f"{rest} % (unsigned) {length}" if axis + 1 < len(lengths) else rest
        yield cgen.Statement(f"const {ctype} {stem}{axis} = {value}")
        rest = f"{rest} / (unsigned) {length}"
