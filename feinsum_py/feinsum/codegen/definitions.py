"""Each intrinsic has a CUDA definition and a portable one in OpenCL."""

from collections.abc import Mapping
from typing import NamedTuple

from feinsum.codegen.tensor_cores import MMA_INSTRUCTIONS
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


def _load_async(name: str, width: int, hint: str = "") -> Definition:
    level = "cg" if width == 16 else "ca"  # only the widest copy can bypass the L1 cache
    cuda = f"""
inline __device__ void {name}{width}(void *shared, const void *global, bool inside)
{{
  asm volatile("cp.async.{level}.shared.global{hint} [%0], [%1], {width}, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? {width} : 0)
    : "memory");
}}
"""
    return Definition(cuda, _load(name, width, "__local ", "__global "))


def _where_async(head: str, assembly: str) -> Definition:
    """Define a macro that is empty in OpenCL and before sm_80, where loads are synchronous."""
    macro = f"#define {head}"
    cuda = f"#if __CUDA_ARCH__ >= 800\n{macro} asm volatile({assembly})\n#else\n{macro}\n#endif\n"
    return Definition(cuda, f"{macro}\n")


def _copies(width: int) -> dict[str, Definition]:
    """A load that is not `inside` its array reads nothing and gives zeros."""
    spaces = ("__local ", "__global ")
    return {
        f"load_async{width}": _load_async("load_async", width),
        f"load_line_async{width}": _load_async("load_line_async", width, ".L2::128B"),
        f"load_wide{width}": Definition(
            _load("load_wide", width), _load("load_wide", width, *spaces)
        ),
        f"store_wide{width}": Definition(_store(width), _store(width, *reversed(spaces))),
    }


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

_CUDA_PREFETCH = """
#define prefetch_line(from, bytes) \\
  asm volatile("prefetch.global.L2 [%0];" :: "l"((const char *) (from) + (bytes)))
"""
# PoCL's own `prefetch` does nothing.
_PREFETCH = """
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define {name}(from, bytes) __builtin_prefetch((void *) ((size_t) (from) + (bytes)), 0, {locality})
#else
#define {name}(from, bytes)
#endif
"""
# A line that is streamed is not read first, and evicts nothing. Clang takes the alignment of such a
# store from the value's type.
_STORE_RUN = """
#if defined(__clang__) && defined(__x86_64__)
#define stream_line(line, to) __builtin_nontemporal_store(line, to)
#else
#define stream_line(line, to) (*(to) = (line))
#endif
typedef uint16 __attribute__((aligned(1), may_alias)) any_line;
static inline void copy_run(__global uchar *to, __local const uchar *from, long bytes, int streams)
{
  long at = 0;
  for (; at < bytes && (size_t) (to + at) % 64; ++at) to[at] = from[at];
  for (; streams && at + 64 <= bytes; at += 64)
  {
    uint16 line = *(__local const any_line *) (from + at);
    stream_line(line, (__global uint16 *) (to + at));
  }
  for (; at + 64 <= bytes; at += 64)
    *(__global any_line *) (to + at) = *(__local const any_line *) (from + at);
  for (; at < bytes; ++at) to[at] = from[at];
}
#define store_run(to, from, bytes, streams) \\
  copy_run((__global uchar *) (to), (__local const uchar *) (from), bytes, streams)
"""
_FINISH_STREAMING = """
#if defined(__clang__) && defined(__x86_64__)
#define finish_streaming() __builtin_ia32_sfence()
#else
#define finish_streaming()
#endif
"""

DEFINITIONS: Mapping[str, Definition] = {
    **{name: one for width in COPY_WIDTHS for name, one in _copies(width).items()},
    **{f"carry_float{bits}x{n}": _carry(bits, n) for bits in (32, 64) for n in (1, 2, 4, 8, 16)},
    "commit_loads": _where_async("commit_loads()", '"cp.async.commit_group;" ::: "memory"'),
    "wait_for_loads": _where_async(
        "wait_for_loads(pending)", '"cp.async.wait_group %0;" :: "n"(pending) : "memory"'
    ),
    "prefetch_line": Definition(_CUDA_PREFETCH, _PREFETCH.format(name="prefetch_line", locality=3)),
    "prefetch_to_l2": Definition("", _PREFETCH.format(name="prefetch_to_l2", locality=2)),
    "store_run": Definition("", _STORE_RUN),
    "finish_streaming": Definition("", _FINISH_STREAMING),
    "misalignment": Definition(_MISALIGNMENT, _MISALIGNMENT),
    **{name: Definition(one.cuda, one.opencl) for name, one in MMA_INSTRUCTIONS.items()},
}
