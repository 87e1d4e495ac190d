"""All that differs between CUDA and OpenCL stands here, in one table for each language.

Only intrinsics are elsewhere: each has its two definitions side by side, in `definitions.py`
or `tensor_cores.py`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cgen
import loopy as lp
from cgen.cuda import CudaGlobal, CudaLaunchBounds
from cgen.opencl import CLKernel, CLRequiredWorkGroupSize
from loopy.target import cuda, opencl
from pytools.tag import Tag

from feinsum.device import Device


@dataclass(frozen=True)
class Dialect:
    """A dialect says how one language spells what our kernels need."""

    name: str
    """This is the device's backend, and the field of an intrinsic's Definition."""
    target: type
    """Our targets extend this class of loopy's, and the next two."""
    statements: type
    lowering: type

    long: str
    inline: str
    half_conversions: str
    infinity: str
    nan: str
    has_ptx: bool

    block: str
    blocks: str
    thread: str
    entry_point: Callable[[Any, int], Any]
    """This makes a function's declaration that of a kernel with so many threads."""
    caps_registers: bool
    """If set, launch bounds can ask for a number of resident blocks."""
    assume: str | None
    """This tells the optimiser that a condition holds."""

    global_qualifier: str
    shared_qualifier: str
    constant_qualifier: str | None
    """This declares an array of a module, which is filled before each launch."""
    static_shared_bytes: int | None
    """Arrays that a kernel declares end here, if that is sooner than the device's limit."""
    dynamic_shared: str | None
    """This is the type of shared memory whose size is given at the launch."""

    def bound_threads(self, threads: int) -> Any:
        """Bound the thread's number. Launch bounds do not, and with it most guards fold away."""
        return cgen.Statement(f"{self.assume}({self.thread} < {threads})")

    def declare_dynamic(self, pool: Any) -> Any:
        kind = str(self.dynamic_shared).format(alignment=pool.alignment)
        return cgen.Value(kind, f"{pool.name}[]")

    def declare_in_pool(self, array: Any, ctype: str, offset: object) -> Any:
        """Declare a pointer into the pool of shared memory.

        loopy's is restrict, though arrays that are not live together share bytes. In CUDA it
        would itself lie in shared memory.
        """
        pointer = f"{self.shared_qualifier}{ctype} *"
        address = f"({pointer}) ({array.base_storage} + {offset})"
        return cgen.Statement(f"{pointer}const {array.name} = {address}")


class TensorMapTag(Tag):
    """This marks an argument that describes an array to the copy engine."""


class CudaStatements(cuda.CUDACASTBuilder):
    """loopy's would mark a global temporary `__global__`, which is for functions."""

    def get_temporary_arg_decl(self, temporary: Any, is_written: bool) -> Any:
        return self.get_array_arg_declarator(temporary, is_written)

    def arg_to_cgen_declarator(self, kernel: Any, name: str, is_written: bool) -> Any:
        if name in kernel.arg_dict and kernel.arg_dict[name].tags_of_type(TensorMapTag):
            return cgen.Value("const __grid_constant__ tensor_map", name)
        return super().arg_to_cgen_declarator(kernel, name, is_written)


CUDA = Dialect(
    name="cuda",
    target=lp.CudaTarget,
    statements=CudaStatements,
    lowering=cuda.ExpressionToCudaCExpressionMapper,
    long="long long",
    inline="inline __device__",
    half_conversions="""
inline __device__ float half_to_float(unsigned short h)
{ float f; asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(h)); return f; }
inline __device__ unsigned short float_to_half(float f)
{ unsigned short h; asm("cvt.rn.f16.f32 %0, %1;" : "=h"(h) : "f"(f)); return h; }
""",
    infinity="__int_as_float(0x7f800000)",
    nan="__int_as_float(0x7fc00000)",
    has_ptx=True,
    block="blockIdx.x",
    blocks="gridDim.x",
    thread="threadIdx.x",
    entry_point=lambda head, threads: CudaLaunchBounds(threads, cgen.Extern("C", CudaGlobal(head))),
    caps_registers=True,
    assume="__builtin_assume",
    global_qualifier="",
    shared_qualifier="",
    constant_qualifier="__constant__",
    static_shared_bytes=48 * 1024,
    dynamic_shared="extern __shared__ __align__({alignment}) unsigned char",
)

# PoCL converts a single half in software, even where the processor has an instruction.
OPENCL = Dialect(
    name="opencl",
    target=lp.OpenCLTarget,
    statements=opencl.OpenCLCASTBuilder,
    lowering=opencl.ExpressionToOpenCLCExpressionMapper,
    long="long",
    inline="static inline",
    half_conversions="""
#if defined(__clang__) && defined(__F16C__)
typedef half __attribute__((may_alias)) any_half;
static inline float half_to_float(unsigned short h)
{ return __builtin_load_halff((any_half *) &h); }
static inline unsigned short float_to_half(float f)
{ unsigned short h; __builtin_store_halff(f, (any_half *) &h); return h; }
#else
static inline float half_to_float(unsigned short h) { return vload_half(0, (const half *) &h); }
static inline unsigned short float_to_half(float f)
{ unsigned short h; vstore_half(f, 0, (half *) &h); return h; }
#endif
""",
    infinity="INFINITY",
    nan="NAN",
    has_ptx=False,
    block="get_group_id(0)",
    blocks="get_num_groups(0)",
    thread="get_local_id(0)",
    entry_point=lambda head, threads: CLRequiredWorkGroupSize((threads,), CLKernel(head)),
    caps_registers=False,
    assume=None,
    global_qualifier="__global ",
    shared_qualifier="__local ",
    constant_qualifier=None,
    static_shared_bytes=None,
    dynamic_shared=None,
)

DIALECTS = {dialect.name: dialect for dialect in (CUDA, OPENCL)}


def dialect_of(device: Device) -> Dialect:
    return DIALECTS[device.backend]
