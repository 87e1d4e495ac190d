"""Each intrinsic has a CUDA definition and a portable one in OpenCL."""

from collections.abc import Mapping
from typing import NamedTuple

from feinsum.codegen.fragments import FORMATS
from feinsum.expr import Dtype

_WORDS = {4: "unsigned", 8: "uint2", 16: "uint4"}
"""Both languages have these types, by their width in bytes."""
COPY_WIDTHS = tuple(_WORDS)


class Definition(NamedTuple):
    cuda: str
    opencl: str


def _load(name: str, width: int, shared: str = "", source: str = "") -> str:
    word = _WORDS[width]
    zero = f"({word}) (0)" if shared else "0" if width == 4 else f"{word}()"
    return (
        f"#define {name}{width}(to, from, inside) "
        f"(*({shared}{word} *) (to) = (inside) ? *({source}const {word} *) (from) : {zero})\n"
    )


def _store(width: int, target: str = "", shared: str = "") -> str:
    to, source = f"({target}{_WORDS[width]} *)", f"({shared}const {_WORDS[width]} *)"
    return f"#define store_wide{width}(to, from) (*{to} (to) = *{source} (from))\n"


def _load_async(width: int) -> str:
    level = "cg" if width == 16 else "ca"  # only the widest copy can bypass the L1 cache
    return f"""
inline __device__ void load_async{width}(void *shared, const void *global, bool inside)
{{
  asm volatile("cp.async.{level}.shared.global [%0], [%1], {width}, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? {width} : 0)
    : "memory");
}}
"""


def _where_async(head: str, assembly: str) -> Definition:
    """Define a macro that is empty in OpenCL and before sm_80, where loads are synchronous."""
    macro = f"#define {head}"
    cuda = f"#if __CUDA_ARCH__ >= 800\n{macro} asm volatile({assembly})\n#else\n{macro}\n#endif\n"
    return Definition(cuda, f"{macro}\n")


def _copies(width: int) -> dict[str, Definition]:
    """A load that is not `inside` its array reads nothing and gives zeros."""
    spaces = ("__local ", "__global ")
    return {
        f"load_async{width}": Definition(_load_async(width), _load("load_async", width, *spaces)),
        f"load_wide{width}": Definition(
            _load("load_wide", width), _load("load_wide", width, *spaces)
        ),
        f"store_wide{width}": Definition(_store(width), _store(width, *reversed(spaces))),
    }


_MMA_FLOAT64 = """
inline __device__ void mma_float64(double *c, const double *a, const double *b)
{
#if __CUDA_ARCH__ >= 900
  asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
    "{%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
    : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3]) : "d"(a[0]), "d"(a[1]), "d"(b[0]));
#else
  for (int row = 0; row < 2; ++row)
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
      : "+d"(c[2 * row]), "+d"(c[2 * row + 1]) : "d"(a[row]), "d"(b[0]));
#endif
}
"""

_TF32_WORD = 'unsigned w; asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(w) : "f"(x[n])); return w;'
_PAIR_WORD = """unsigned w;
  asm("mov.b32 %0, {%1,%2};" : "=r"(w) : "h"(x[2 * n]), "h"(x[2 * n + 1])); return w;"""


def _mma_into_float32(dtype: str, stored: str, ptx: str, word: str) -> str:
    """A is four words, two from each of a lane's rows, and B is two."""
    name, depth = FORMATS[dtype].intrinsic, FORMATS[dtype].depth
    return f"""
inline __device__ unsigned {ptx}_word(const {stored} *x, int n)
{{ {word} }}
inline __device__ void {name}(float *c, const {stored} *a, const {stored} *b)
{{
  asm volatile("mma.sync.aligned.m16n8k{depth}.row.col.f32.{ptx}.{ptx}.f32 "
    "{{%0,%1,%2,%3}}, {{%4,%5,%6,%7}}, {{%8,%9}}, {{%0,%1,%2,%3}};"
    : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
    : "r"({ptx}_word(a, 0)), "r"({ptx}_word(a, 2)), "r"({ptx}_word(a, 1)), "r"({ptx}_word(a, 3)),
      "r"({ptx}_word(b, 0)), "r"({ptx}_word(b, 1)));
}}
"""


def _portable_mma(dtype: str, stored: str, summed: str, widen: str = "") -> str:
    name, depth = FORMATS[dtype].intrinsic, FORMATS[dtype].depth
    return f"""
static inline void {name}({summed} *c, const {stored} *a, const {stored} *b)
{{
  for (int slot = 0; slot < 4; ++slot)
    for (int k = 0; k < {depth}; ++k)
      c[slot] += {widen}(a[slot / 2 * {depth} + k]) * {widen}(b[slot % 2 * {depth} + k]);
}}
"""


def carry_intrinsic(dtype: Dtype, entries: int) -> str:
    """Name what adds so many entries to their totals, and leaves the errors in their place."""
    parts = 2 if dtype.kind == "c" else 1
    return f"carry_float{8 * dtype.itemsize // parts}x{entries * parts}"


def _carry(bits: int, count: int) -> Definition:
    """A total that is not finite leaves no error, which would turn its infinity into a NaN.

    CUDA's totals are volatile, so that they stay in local memory and leave the registers to sums.
    """
    name, real = f"carry_float{bits}x{count}", {32: "float", 64: "double"}[bits]
    vector = f"{real}{count if count > 1 else ''}"
    cuda = f"""
inline __device__ void {name}(void *totals, void *sums)
{{
  volatile {real} *total = ({real} *) totals;
  {real} *sum = ({real} *) sums;
  #pragma unroll
  for (int n = 0; n < {count}; ++n)
  {{
    {real} last = total[n], next = last + sum[n];
    sum[n] = next - next == 0 ? sum[n] - (next - last) : 0;
    total[n] = next;
  }}
}}
"""
    opencl = f"""
typedef {vector} __attribute__((aligned({bits // 8}))) {name}_t;
static inline void {name}(void *totals, void *sums)
{{
  {vector} total = *({name}_t *) totals, sum = *({name}_t *) sums, next = total + sum, zero = 0;
  *({name}_t *) sums = next - next == zero ? sum - (next - total) : zero;
  *({name}_t *) totals = next;
}}
"""
    return Definition(cuda, opencl)


_MISALIGNMENT = "#define misalignment(address) ((int) ((size_t) (address) % 16))\n"

# PoCL's own `prefetch` does nothing.
_PREFETCH = """
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define prefetch_line(from, bytes) __builtin_prefetch((void *) ((size_t) (from) + (bytes)), 0, 2)
#else
#define prefetch_line(from, bytes)
#endif
"""

DEFINITIONS: Mapping[str, Definition] = {
    **{name: one for width in COPY_WIDTHS for name, one in _copies(width).items()},
    **{f"carry_float{bits}x{n}": _carry(bits, n) for bits in (32, 64) for n in (1, 2, 4, 8, 16)},
    "commit_loads": _where_async("commit_loads()", '"cp.async.commit_group;" ::: "memory"'),
    "wait_for_loads": _where_async(
        "wait_for_loads(pending)", '"cp.async.wait_group %0;" :: "n"(pending) : "memory"'
    ),
    "prefetch_line": Definition("#define prefetch_line(from, bytes)\n", _PREFETCH),
    "misalignment": Definition(_MISALIGNMENT, _MISALIGNMENT),
    "mma_float64": Definition(_MMA_FLOAT64, _portable_mma("float64", "double", "double")),
    "mma_tf32": Definition(
        _mma_into_float32("float32", "float", "tf32", _TF32_WORD),
        _portable_mma("float32", "float", "float"),
    ),
    "mma_float16": Definition(
        _mma_into_float32("float16", "unsigned short", "f16", _PAIR_WORD),
        _portable_mma("float16", "unsigned short", "float", "half_to_float"),
    ),
    "mma_bfloat16": Definition(
        _mma_into_float32("bfloat16", "unsigned short", "bf16", _PAIR_WORD),
        _portable_mma("bfloat16", "unsigned short", "float", "bfloat16_to_float"),
    ),
}
