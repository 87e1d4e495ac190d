"""Our targets are loopy's, with our dtypes and lowering. Each is written once, for any dialect.

The builder's kernels also get intrinsics, and one pool of shared memory.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, ClassVar

from loopy.target.c import CFamilyASTBuilder, CFamilyTarget

from feinsum.codegen.dialects import DIALECTS, Dialect, dialect_of
from feinsum.codegen.dtypes import CTypes
from feinsum.codegen.functions import FUNCTIONS
from feinsum.codegen.intrinsics import INTRINSICS, Intrinsic
from feinsum.codegen.lowering import DisplacedLowering, Lowering
from feinsum.device import Device

SHARED_POOL = "shared_pool"
"""This is the base storage of every array in shared memory."""


@cache
def _joined(ours: type, loopys: type) -> Any:
    """Put a class of ours in front of loopy's class for one language."""

    def reduce(instance: object) -> tuple[Any, ...]:
        # loopy's caches pickle instances, and the joined class cannot be found by its name.
        return _blank, (ours, loopys), vars(instance)

    return type(f"{ours.__name__}On{loopys.__name__}", (ours, loopys), {"__reduce__": reduce})


def _blank(ours: type, loopys: type) -> Any:
    return object.__new__(_joined(ours, loopys))


def _dtype_preambles(info: Any) -> Iterator[tuple[str, str]]:
    dtypes = {dtype.numpy_dtype for dtype in info.seen_dtypes}
    yield from info.kernel.target.get_dtype_registry().definitions(dtypes)


class OwnStatements(CFamilyASTBuilder):
    lowering: ClassVar[type] = Lowering

    @property
    def dialect(self) -> Dialect:
        return DIALECTS[self.target.language]

    def preamble_generators(self) -> list[Any]:
        return [*super().preamble_generators(), _dtype_preambles]

    def get_expression_to_c_expression_mapper(self, state: Any) -> Any:
        return _joined(self.lowering, self.dialect.lowering)(state)


class OwnTarget(CFamilyTarget):
    """A subclass names its OwnStatements, and `on` makes it a target in a device's language."""

    statements: ClassVar[type]
    language: str
    align_complex: bool

    @classmethod
    def on(cls, device: Device, **fields: Any) -> Any:
        kind: type = cls
        target = _joined(kind, dialect_of(device).target)()
        vars(target).update(fields, language=device.backend, align_complex=device.kind == "gpu")
        return target

    @property
    def dialect(self) -> Dialect:
        return DIALECTS[self.language]

    def get_device_ast_builder(self) -> Any:
        return _joined(self.statements, self.dialect.statements)(self)

    def get_dtype_registry(self) -> CTypes:
        dialect = self.dialect
        return CTypes(dialect.long, dialect.inline, dialect.half_conversions, self.align_complex)


class _BuilderStatements(OwnStatements):
    @property
    def known_callables(self) -> Any:
        return {**super().known_callables, **INTRINSICS, **FUNCTIONS}

    def emit_multiple_assignment(self, state: Any, instruction: Any) -> Any:
        function = state.callables_table[instruction.expression.function.name]
        if isinstance(function, Intrinsic):
            return function.emit_statement(instruction, state.expression_to_code_mapper)
        return super().emit_multiple_assignment(state, instruction)

    def get_function_declaration(self, state: Any, result: Any, schedule_index: int) -> Any:
        preambles, declaration = super().get_function_declaration(state, result, schedule_index)
        if self.dialect.caps_registers:
            declaration.subdecl.min_blocks_per_mp = self.target.resident_blocks
        return preambles, declaration

    def generate_top_of_body(self, state: Any) -> list[Any]:
        if not self.dialect.assume:
            return []
        _, (threads,) = state.kernel.get_grid_size_upper_bounds_as_exprs(state.callables_table)
        return [self.dialect.bound_threads(threads)]

    def get_temporary_var_declarator(self, state: Any, array: Any) -> Any:
        if array.name == SHARED_POOL and self.dialect.dynamic_shared:
            return self.dialect.declare_dynamic(array)
        return super().get_temporary_var_declarator(state, array)

    def emit_temp_var_decl_for_tv_with_base_storage(self, state: Any, array: Any) -> Any:
        ctype = self.target.dtype_to_typename(array.dtype)
        return self.dialect.declare_in_pool(array, ctype, array.offset)


class _BuilderTarget(OwnTarget):
    statements = _BuilderStatements
    hash_fields = comparison_fields = ("align_complex", "resident_blocks")


class _DisplacedStatements(_BuilderStatements):
    lowering = DisplacedLowering


class _DisplacedTarget(_BuilderTarget):
    statements = _DisplacedStatements


def target_for(device: Device, resident_blocks: int, displaces: bool = False) -> Any:
    """Make the builder's target. CUDA caps the registers so that `resident_blocks` fit a unit."""
    kind = _DisplacedTarget if displaces else _BuilderTarget
    return kind.on(device, resident_blocks=resident_blocks)
