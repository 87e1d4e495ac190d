"""Targets for kernels that loopy's own transformations made: our dtypes, on a flat launch."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import cgen
from cgen.cuda import CudaGlobal, CudaLaunchBounds
from cgen.opencl import CLKernel, CLRequiredWorkGroupSize
from loopy.schedule.tools import get_subkernel_arg_info
from loopy.target import cuda, opencl
from loopy.target.c import CFamilyASTBuilder, FunctionDeclarationWrapper
from loopy.target.c.codegen.expression import ExpressionToCExpressionMapper
from pymbolic import primitives as p

from feinsum.codegen import targets
from feinsum.codegen.geometry import Geometry
from feinsum.codegen.indexing import Expression
from feinsum.codegen.lowering import Lowering
from feinsum.device import Device
from feinsum.recipe import ENTRY_POINT


def flat_target_for(device: Device, summed_sizes: Sequence[str]) -> Any:
    """`summed_sizes` are the size parameters that are the length of a sum."""
    is_cuda = device.backend == "cuda"
    target = _CudaTarget(1) if is_cuda else _OpenCLTarget(align_complex=device.kind == "gpu")
    target.summed_sizes = tuple(summed_sizes)
    return target


class _FlatLowering(Lowering):
    # Ours take coordinates to be plain and never negative, which loopy's own need not be.
    map_subscript = ExpressionToCExpressionMapper.map_subscript
    map_comparison = ExpressionToCExpressionMapper.map_comparison
    _map_integer_div_operator = ExpressionToCExpressionMapper._map_integer_div_operator

    def map_group_hw_index(self, expr: Any, context: str | None) -> Expression:
        return p.Variable(f"_group{expr.axis}")

    def map_local_hw_index(self, expr: Any, context: str | None) -> Expression:
        return p.Variable(f"_local{expr.axis}")


class _FlatStatements(CFamilyASTBuilder):
    block: str
    blocks: str
    thread: str
    global_qualifier: str

    def preamble_generators(self) -> list[Any]:
        return [*super().preamble_generators(), targets.dtype_preambles]

    def get_function_declaration(self, state: Any, result: Any, schedule_index: int) -> Any:
        """Every launch has a file of its own, so all have one name."""
        preambles, plain = CFamilyASTBuilder.get_function_declaration(
            self, state, result, schedule_index
        )
        renamed = cgen.FunctionDeclaration(cgen.Value("void", ENTRY_POINT), plain.subdecl.arg_decls)
        declaration = self.qualified(renamed, _geometry(state).threads)
        return preambles, FunctionDeclarationWrapper(declaration)

    def generate_top_of_body(self, state: Any) -> list[Any]:
        geometry = _geometry(state)
        index_type = self.target.dtype_to_typename(state.kernel.index_dtype)
        return [
            *_coordinates(index_type, "_group", self.block, geometry.groups),
            *_coordinates(index_type, "_local", self.thread, geometry.local),
            *self._empty_sums(state, geometry.threads),
        ]

    def _empty_sums(self, state: Any, threads: int) -> Iterator[Any]:
        """A sum of no terms is 0, but it empties loopy's whole domain, so nothing is written."""
        kernel = state.kernel
        passed = get_subkernel_arg_info(kernel, state.gen_program_name)
        is_empty = " || ".join(f"{name} == 0" for name in self.target.summed_sizes)
        for output in kernel.args if is_empty else ():
            if output.name in passed.written_names:
                nbytes = math.prod(output.shape, start=output.dtype.itemsize)
                clear = cgen.For(
                    f"size_t _byte = (size_t) {self.block} * {threads} + {self.thread}",
                    f"_byte < {nbytes}",
                    f"_byte += (size_t) {self.blocks} * {threads}",
                    cgen.Statement(f"(({self.global_qualifier}char *) {output.name})[_byte] = 0"),
                )
                yield cgen.If(is_empty, clear)


def _geometry(state: Any) -> Geometry:
    return Geometry.of(state.kernel, state.callables_table)


def _coordinates(ctype: str, stem: str, flat: str, lengths: Sequence[object]) -> Iterator[Any]:
    """In 32 bits, where dividing is quick: a launch has no more blocks than that."""
    rest = f"(unsigned) {flat}"
    for axis, length in enumerate(lengths):
        value = f"{rest} % (unsigned) {length}" if axis + 1 < len(lengths) else rest
        yield cgen.Statement(f"const {ctype} {stem}{axis} = {value}")
        rest = f"{rest} / (unsigned) {length}"


class _CudaLowering(_FlatLowering, cuda.ExpressionToCudaCExpressionMapper):
    pass


class _CudaStatements(_FlatStatements, cuda.CUDACASTBuilder):
    block, blocks, thread, global_qualifier = "blockIdx.x", "gridDim.x", "threadIdx.x", ""

    def get_expression_to_c_expression_mapper(self, state: Any) -> Any:
        return _CudaLowering(state)

    def get_temporary_arg_decl(self, temporary: Any, is_written: bool) -> Any:
        return self.get_array_arg_declarator(temporary, is_written)  # loopy's is not CUDA

    def qualified(self, declaration: Any, threads: int) -> Any:
        return CudaLaunchBounds(threads, cgen.Extern("C", CudaGlobal(declaration)))


class _CudaTarget(targets.CudaTarget):
    def get_device_ast_builder(self) -> Any:
        return _CudaStatements(self)


class _OpenCLLowering(_FlatLowering, opencl.ExpressionToOpenCLCExpressionMapper):
    pass


class _OpenCLStatements(_FlatStatements, opencl.OpenCLCASTBuilder):
    block, blocks, thread = "get_group_id(0)", "get_num_groups(0)", "get_local_id(0)"
    global_qualifier = "__global "

    def get_expression_to_c_expression_mapper(self, state: Any) -> Any:
        return _OpenCLLowering(state)

    def qualified(self, declaration: Any, threads: int) -> Any:
        return CLRequiredWorkGroupSize((threads,), CLKernel(declaration))


class _OpenCLTarget(targets.OpenCLTarget):
    def get_device_ast_builder(self) -> Any:
        return _OpenCLStatements(self)
