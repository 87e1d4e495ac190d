"""Our CUDA and OpenCL targets: loopy's, with our dtypes, intrinsics and one shared-memory pool."""

from collections.abc import Iterator
from typing import Any

import cgen
import loopy as lp
import numpy as np
from loopy.target import cuda, opencl

from feinsum.codegen.dtypes import CTypes
from feinsum.codegen.functions import FUNCTIONS
from feinsum.codegen.intrinsics import INTRINSICS, Intrinsic
from feinsum.codegen.lowering import Lowering
from feinsum.device import Device

SHARED_POOL = "shared_pool"
"""The base storage of every array in shared memory."""

_CUDA_HALF = """
inline __device__ float half_to_float(unsigned short h)
{ float f; asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(h)); return f; }
inline __device__ unsigned short float_to_half(float f)
{ unsigned short h; asm("cvt.rn.f16.f32 %0, %1;" : "=h"(h) : "f"(f)); return h; }
"""

_OPENCL_HALF = """
static inline float half_to_float(unsigned short h) { return vload_half(0, (const half *) &h); }
static inline unsigned short float_to_half(float f)
{ unsigned short h; vstore_half(f, 0, (half *) &h); return h; }
"""


def target_for(device: Device, resident_blocks: int) -> Any:
    """A target; on CUDA the registers are capped so that `resident_blocks` fit in a unit."""
    if device.backend == "cuda":
        return CudaTarget(resident_blocks)
    return OpenCLTarget(align_complex=device.kind == "gpu")


def dtype_preambles(info: Any) -> Iterator[tuple[str, str]]:
    dtypes: set[np.dtype[Any]] = {dtype.numpy_dtype for dtype in info.seen_dtypes}
    yield from info.kernel.target.get_dtype_registry().definitions(dtypes)


class _Statements(lp.target.c.CFamilyASTBuilder):
    """What the two AST builders have in common."""

    @property
    def known_callables(self) -> Any:
        return {**super().known_callables, **INTRINSICS, **FUNCTIONS}

    def preamble_generators(self) -> list[Any]:
        return [*super().preamble_generators(), dtype_preambles]

    def emit_multiple_assignment(self, state: Any, instruction: Any) -> Any:
        function = state.callables_table[instruction.expression.function.name]
        if isinstance(function, Intrinsic):
            return function.emit_statement(instruction, state.expression_to_code_mapper)
        return super().emit_multiple_assignment(state, instruction)

    def emit_temp_var_decl_for_tv_with_base_storage(self, state: Any, array: Any) -> Any:
        # loopy's declares them restrict, but arrays that are not live together share bytes.
        pointer = f"{self.shared_qualifier}{self.target.dtype_to_typename(array.dtype)} *"
        address = f"({pointer}) ({array.base_storage} + {array.offset})"
        return cgen.Statement(f"{pointer}const {array.name} = {address}")


class _CudaLowering(Lowering, cuda.ExpressionToCudaCExpressionMapper):
    pass


class _CudaStatements(_Statements, cuda.CUDACASTBuilder):
    shared_qualifier = ""

    def get_expression_to_c_expression_mapper(self, state: Any) -> Any:
        return _CudaLowering(state)

    def get_function_declaration(self, state: Any, result: Any, schedule_index: int) -> Any:
        preambles, declaration = super().get_function_declaration(state, result, schedule_index)
        declaration.subdecl.min_blocks_per_mp = self.target.resident_blocks
        return preambles, declaration

    def generate_top_of_body(self, state: Any) -> list[Any]:
        # Launch bounds do not tell the optimiser this, and with it most guards fold away.
        _, (threads,) = state.kernel.get_grid_size_upper_bounds_as_exprs(state.callables_table)
        return [cgen.Statement(f"__builtin_assume(threadIdx.x < {threads})")]

    def get_temporary_var_declarator(self, state: Any, array: Any) -> Any:
        if array.name == SHARED_POOL:  # dynamic, since static arrays end at 48 KiB
            return cgen.Value("extern __shared__ __align__(16) unsigned char", f"{array.name}[]")
        return super().get_temporary_var_declarator(state, array)


class CudaTarget(lp.CudaTarget):
    hash_fields = comparison_fields = ("resident_blocks",)
    language = "cuda"

    def __init__(self, resident_blocks: int) -> None:
        super().__init__()
        self.resident_blocks = resident_blocks

    def get_device_ast_builder(self) -> Any:
        return _CudaStatements(self)

    def get_dtype_registry(self) -> CTypes:
        return CTypes("long long", "inline __device__", _CUDA_HALF, align_complex=True)


class _OpenCLLowering(Lowering, opencl.ExpressionToOpenCLCExpressionMapper):
    pass


class _OpenCLStatements(_Statements, opencl.OpenCLCASTBuilder):
    shared_qualifier = "__local "

    def get_expression_to_c_expression_mapper(self, state: Any) -> Any:
        return _OpenCLLowering(state)


class OpenCLTarget(lp.OpenCLTarget):
    hash_fields = comparison_fields = ("align_complex",)
    language = "opencl"

    def __init__(self, align_complex: bool) -> None:
        super().__init__()
        self.align_complex = align_complex

    def get_device_ast_builder(self) -> Any:
        return _OpenCLStatements(self)

    def get_dtype_registry(self) -> CTypes:
        return CTypes("long", "static inline", _OPENCL_HALF, self.align_complex)
