"""A warpgroup of four warps computes C[64, columns] += A[64, 16] B[16, columns] with `wgmma`.

B lies in shared memory, and A there or in registers. Layouts are those of NVIDIA's PTX manual.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from feinsum.codegen.definitions import Definition
from feinsum.codegen.hopper.copies import SHARED_MEMORY

WARPGROUP = 128
ROWS, DEPTH = 64, 16
COLUMNS = range(8, 257, 8)


class _Spelling(NamedTuple):
    ptx: str
    c: str
    widen: str
    """In CUDA, this makes a float of the unsigned short `h`."""


_SPELLINGS = {
    "float16": _Spelling(
        "f16", "half", 'float f; asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(h)); return f;'
    ),
    "bfloat16": _Spelling("bf16", "bfloat16", "return __uint_as_float((unsigned) h << 16);"),
}
DTYPES = tuple(_SPELLINGS)

# The empty statements keep the compiler from touching sums while the tensor cores have them.
_WARPGROUPS = Definition(
    cuda="""
template <int count> inline __device__ void pin_sums(float *sums)
{
  #pragma unroll
  for (int n = 0; n < count; ++n) asm volatile("" : "+f"(sums[n]) :: "memory");
}
#define begin_products(sums, count) do { \\
  pin_sums<count>(sums); \\
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); } while (0)
#define end_products(sums, count) do { \\
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); \\
  asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory"); \\
  pin_sums<count>(sums); } while (0)
inline __device__ unsigned long long descriptor(
  void *tile, int place, int leading, int stride, int width)
{
  unsigned long long swizzle = width == 64 ? 1 : width == 32 ? 2 : width == 16 ? 3 : 0;
  unsigned low = shared_address(tile) / 16 + (place / 8 + (leading / 8 << 16));
  return swizzle << 62 | (unsigned long long) (stride / 8) << 32 | low;
}
""",
    opencl="""
#define begin_products(sums, count)
#define end_products(sums, count)
typedef struct { int place, leading, stride, width, is_transposed; } matrix;
static inline ushort matrix_entry(__local void *pool, matrix m, int line, int step)
{
  int along = m.is_transposed ? line : step, across = m.is_transposed ? step : line;
  bool swaps = m.is_transposed && m.width == 8;
  int place = m.place + along / m.width * (swaps ? m.stride : m.leading) + along % m.width
    + across / 8 * (swaps ? m.leading : m.stride) + across % 8 * m.width;
  return ((__local ushort *) pool)[swizzled(place, m.width)];
}
""",
)

_ROW_SCALES = Definition(
    cuda="""
inline __device__ void row_scales(float *scales, const float *peaks, int)
{
  #pragma unroll
  for (int row = 0; row < 2; ++row)
  {
    float peak = fmaxf(peaks[row], __shfl_xor_sync(0xffffffff, peaks[row], 1));
    peak = fmaxf(peak, __shfl_xor_sync(0xffffffff, peak, 2));
    int exponent = max(__float_as_int(peak) >> 23, 101);
    scales[row] = __int_as_float((268 - exponent) << 23);
    scales[row + 2] = __int_as_float((exponent - 14) << 23);
  }
}
#define raise_peak(peak, value) (*(peak) = fmaxf(*(peak), fabsf(*(value))))
""",
    opencl="""
static inline void row_scales(float *scales, const float *peaks, __local void *exchange)
{
  __local float *all = exchange;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int row = 0; row < 2; ++row) all[2 * get_local_id(0) + row] = peaks[row];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int row = 0; row < 2; ++row)
  {
    int exponent = 101;
    for (int lane = 0; lane < 4; ++lane)
      exponent = max(exponent, as_int(all[get_local_id(0) / 4 * 8 + 2 * lane + row]) >> 23);
    scales[row] = as_float((268 - exponent) << 23);
    scales[row + 2] = as_float((exponent - 14) << 23);
  }
}
#define raise_peak(peak, value) (*(peak) = fmax(*(peak), fabs(*(value))))
""",
)
"""`row_scales` gives the powers of two that bring a thread's two rows to just under 2**15, and then
their inverses. None is over 2**40, since sums are scaled too."""

_ADD_COLUMNS = Definition(
    cuda="""
inline __device__ void add_columns(float *sums, int)
{
  #pragma unroll
  for (int slot = 0; slot < 4; slot += 2)
  {
    sums[slot] += sums[slot + 1];
    sums[slot] += __shfl_xor_sync(0xffffffff, sums[slot], 1);
    sums[slot] += __shfl_xor_sync(0xffffffff, sums[slot], 2);
  }
}
""",
    opencl="""
static inline void add_columns(float *sums, __local void *exchange)
{
  __local float2 *all = exchange, *four = all + get_local_id(0) / 4 * 4;
  barrier(CLK_LOCAL_MEM_FENCE);
  all[get_local_id(0)] = (float2) (sums[0] + sums[1], sums[2] + sums[3]);
  barrier(CLK_LOCAL_MEM_FENCE);
  float2 totals = (four[0] + four[1]) + (four[2] + four[3]);
  sums[0] = totals.x;
  sums[2] = totals.y;
}
""",
)

_FLOAT32_RUNS = Definition(
    cuda="""
template <int count> struct __align__(4 * count) float_run { float entries[count]; };
template <int count> inline __device__ void store_floats(void *to, const float *values)
{
  float_run<count> run;
  for (int n = 0; n < count; ++n) run.entries[n] = values[n];
  *(float_run<count> *) to = run;
}
template <int count> inline __device__ void load_floats(float *values, const void *from)
{
  float_run<count> run = *(const float_run<count> *) from;
  for (int n = 0; n < count; ++n) values[n] = run.entries[n];
}
#define store_run_float32(to, values, count) store_floats<count>(to, values)
#define load_run_float32(values, from, count) load_floats<count>(values, from)
""",
    opencl="""
static inline void store_run_float32(__local void *to, const float *values, int count)
{ for (int n = 0; n < count; ++n) ((__local float *) to)[n] = values[n]; }
static inline void load_run_float32(float *values, __local void *from, int count)
{ for (int n = 0; n < count; ++n) values[n] = ((__local float *) from)[n]; }
""",
)


def _roundings(dtype: str) -> Definition:
    """Define `store_run` and `load_run` for runs, and `split(words, values)` for 8 values.

    That gives four words of high parts, and four of low ones. A high part is smaller than its
    value and finite, so both parts have the value's sign, and infinities multiply as they should.
    """
    ptx, c, widen = _SPELLINGS[dtype]
    cuda = f"""
inline __device__ float widen_{dtype}(unsigned short h) {{ {widen} }}
inline __device__ unsigned round_{dtype}(float first, float second)
{{
  unsigned word;
  asm("cvt.rn.{ptx}x2.f32 %0, %2, %1;" : "=r"(word) : "f"(first), "f"(second));
  return word;
}}
inline __device__ void store_run_{dtype}(void *to, const float *values, int count)
{{
  auto word = [=](int n) {{ return round_{dtype}(values[2 * n], values[2 * n + 1]); }};
  if (count == 1) *(unsigned short *) to = round_{dtype}(*values, 0);
  if (count == 2) *(unsigned *) to = word(0);
  if (count == 4) *(uint2 *) to = make_uint2(word(0), word(1));
  if (count == 8) *(uint4 *) to = make_uint4(word(0), word(1), word(2), word(3));
}}
template <int count> inline __device__ void widen_run_{dtype}(float *values, const void *from)
{{
  struct __align__(2 * count) run {{ unsigned short entries[count]; }} loaded = *(const run *) from;
  #pragma unroll
  for (int n = 0; n < count; ++n) values[n] = widen_{dtype}(loaded.entries[n]);
}}
#define load_run_{dtype}(values, from, count) widen_run_{dtype}<count>(values, from)
inline __device__ void split_{dtype}(unsigned *words, const float *values)
{{
  #pragma unroll
  for (int n = 0; n < 4; ++n)
  {{
    float first = values[2 * n], second = values[2 * n + 1];
    asm("cvt.rz.satfinite.{ptx}x2.f32 %0, %2, %1;"
      : "=r"(words[n]) : "f"(first * 0.99999988f), "f"(second * 0.99999988f));
    words[n + 4] =
      round_{dtype}(first - widen_{dtype}(words[n]), second - widen_{dtype}(words[n] >> 16));
    asm volatile("" : "+r"(words[n]), "+r"(words[n + 4]) :: "memory");
  }}
}}
"""
    opencl = f"""
static inline void store_run_{dtype}(__local ushort *to, const float *values, int count)
{{ for (int n = 0; n < count; ++n) to[n] = float_to_{c}(values[n]); }}
static inline void load_run_{dtype}(float *values, __local ushort *from, int count)
{{ for (int n = 0; n < count; ++n) values[n] = {c}_to_float(from[n]); }}
static inline void split_{dtype}(unsigned *words, const float *values)
{{
  ushort *parts = (ushort *) words;
  for (int n = 0; n < 8; ++n)
  {{
    parts[n] = float_to_{c}(values[n]);
    parts[n] -= values[n] != 0 && fabs({c}_to_float(parts[n])) >= fabs(values[n]);
    parts[n + 8] = float_to_{c}(values[n] - {c}_to_float(parts[n]));
  }}
}}
"""
    return Definition(cuda, opencl)


def _portable_products(dtype: str) -> Definition:
    """Lanes pass an A in registers to each other through `exchange`."""
    widen = f"{_SPELLINGS[dtype].c}_to_float"
    opencl = f"""
static inline void multiply_{dtype}(float *c, int columns, bool adds,
  __local void *pool, __local ushort *exchange, matrix a, matrix b)
{{
  int thread = get_local_id(0), lane = thread % 32;
  for (int slot = 0; slot < columns / 2; ++slot)
  {{
    int lower = slot / 2 % 2, row = thread % 128 / 32 * 16 + lane / 4 + 8 * lower;
    if (!adds) c[slot] = 0;
    for (int k = 0; k < 16; ++k)
    {{
      int held = (thread / 4 * 4 + k % 8 / 2) * 8 + k / 8 * 4 + 2 * lower + k % 2;
      c[slot] += {widen}(exchange ? exchange[held] : matrix_entry(pool, a, row, k))
        * {widen}(matrix_entry(pool, b, slot / 4 * 8 + lane % 4 * 2 + slot % 2, k));
    }}
  }}
}}
"""
    return Definition("", opencl)


def wgmma_intrinsic(dtype: str, columns: int, from_registers: bool) -> str:
    """Name `wgmma(c, adds, a, b)`. Unless it `adds`, it overwrites C.

    A matrix is a tile, a place in it, the leading and stride offsets, the width of its lines, and
    whether they run across the sum. An A in registers is four words, and the portable `exchange`.
    """
    return f"wgmma_{dtype}_n{columns}{'_held' * from_registers}"


def _wgmma(dtype: str, columns: int, from_registers: bool) -> list[Definition]:
    ptx, slots = _SPELLINGS[dtype].ptx, columns // 2
    a, b = (f"{x}, {x}_place, {x}_leading, {x}_stride, {x}_width" for x in "ab")
    inputs = ['"r"((int) (adds))', f'"l"(descriptor({b}))', '"n"(b_turned)']
    adds, b_operand, turned, *rest = (f"%{slots + n}" for n in range(7))
    b_matrix = "(matrix) {pool_place(b) + b_place, b_leading, b_stride, b_width, b_turned}"
    if from_registers:
        a_parameters, a_operand = "a, exchange", f"{{{', '.join(rest)}}}"
        inputs += [f'"r"((a)[{n}])' for n in range(4)]
        share = "vstore4(vload4(0, a), get_local_id(0), (__local unsigned *) (exchange))"
        before = f"barrier(CLK_LOCAL_MEM_FENCE); {share}; barrier(CLK_LOCAL_MEM_FENCE);"
        a_matrix = "(__local ushort *) (exchange), (matrix) {0}"
    else:
        a_parameters, a_operand, turned = f"{a}, a_turned", rest[0], f"{rest[1]}, {turned}"
        inputs += [f'"l"(descriptor({a}))', '"n"(a_turned)']
        before, a_matrix = (
            "",
            "0, (matrix) {pool_place(a) + a_place, a_leading, a_stride, a_width, a_turned}",
        )
    name = wgmma_intrinsic(dtype, columns, from_registers)
    head = f"#define {name}(c, adds, {a_parameters}, {b}, b_turned)"
    cuda = f"""
{head} \\
  asm volatile("{{ .reg .pred p; setp.ne.b32 p, {adds}, 0; " \\
  "wgmma.mma_async.sync.aligned.m64n{columns}k16.f32.{ptx}.{ptx} " \\
  "{{{", ".join(f"%{n}" for n in range(slots))}}}, " \\
  "{a_operand}, {b_operand}, p, 1, 1, {turned}; }}" \\
  : {", ".join(f'"+f"((c)[{n}])' for n in range(slots))} \\
  : {", ".join(inputs)})
"""
    opencl = f"""
{head} do {{ {before} \\
  multiply_{dtype}(c, {columns}, adds, shared_pool, {a_matrix}, {b_matrix}); }} while (0)
"""
    return [SHARED_MEMORY, _WARPGROUPS, _portable_products(dtype), Definition(cuda, opencl)]


DEFINITIONS: Mapping[str, Callable[[], list[Definition]]] = {
    **dict.fromkeys(
        ("begin_products", "end_products"),
        lambda: [SHARED_MEMORY, _WARPGROUPS],
    ),
    **dict.fromkeys(("store_run_float32", "load_run_float32"), lambda: [_FLOAT32_RUNS]),
    **dict.fromkeys(("row_scales", "raise_peak"), lambda: [_ROW_SCALES]),
    "add_columns": lambda: [_ADD_COLUMNS],
    **{
        f"{verb}_{dtype}": partial(lambda dtype: [_roundings(dtype)], dtype)
        for verb in ("store_run", "load_run", "split")
        for dtype in DTYPES
    },
    **{
        wgmma_intrinsic(dtype, columns, held): partial(_wgmma, dtype, columns, held)
        for dtype in DTYPES
        for columns in COLUMNS
        for held in (False, True)
    },
}
