"""Threads move 16 bytes of a line that begins at any entry, by shifting two aligned runs.

Both intrinsics take the `count` of entries that the line has from the given one on.
"""

from collections.abc import Callable, Mapping

from feinsum.codegen.definitions import Definition

_SHIFTS = Definition(
    cuda="""
inline __device__ uint4 shifted(uint4 a, uint4 b, unsigned bytes)
{
  unsigned w[] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
  #pragma unroll
  for (int n = 0; n < 6; ++n) w[n] = bytes & 8 ? w[n + 2] : w[n];
  #pragma unroll
  for (int n = 0; n < 5; ++n) w[n] = bytes & 4 ? w[n + 1] : w[n];
  auto word = [&](int n) { return __funnelshift_r(w[n], w[n + 1], bytes & 2 ? 16 : 0); };
  return make_uint4(word(0), word(1), word(2), word(3));
}
inline __device__ uint4 run_if(size_t address, bool is_needed)
{
  uint4 run = {};
  asm("{ .reg .pred p; setp.ne.b32 p, %5, 0; @p ld.global.nc.v4.b32 {%0, %1, %2, %3}, [%4]; }"
    : "+r"(run.x), "+r"(run.y), "+r"(run.z), "+r"(run.w) : "l"(address), "r"((int) is_needed));
  return run;
}
inline __device__ void load_shifted(void *to, const void *from, int count)
{
  int skew = (size_t) from % 16;
  size_t first = (size_t) from - skew;
  bool has_second = skew + 2 * min(count, 8) > 16;
  uint4 run = shifted(run_if(first, count > 0), run_if(first + 16, has_second), skew);
  auto mask = [=](int n) { return __funnelshift_lc(~0u, 0, 16 * min(max(count - 2 * n, 0), 2)); };
  *(uint4 *) to = make_uint4(run.x & mask(0), run.y & mask(1), run.z & mask(2), run.w & mask(3));
}
inline __device__ void store_shifted(void *to, const void *first, const void *second, int count)
{
  int gap = -(size_t) to % 16;
  uint4 run = shifted(*(const uint4 *) first, *(const uint4 *) second, gap);
  if (gap / 2 + 8 <= count) *(uint4 *) ((char *) to + gap) = run;
}
""",
    opencl="""
static inline void load_shifted(__local void *to, __global const void *from, int count)
{
  for (int n = 0; n < 8; ++n)
    ((__local ushort *) to)[n] = n < count ? ((__global const ushort *) from)[n] : 0;
}
static inline void store_shifted(
  __global void *to, __local void *first, __local void *second, int count)
{
  int gap = -(size_t) to % 16 / 2;
  for (int n = gap; n < gap + 8 && gap + 8 <= count; ++n)
    ((__global ushort *) to)[n] = ((__local ushort *) (n < 8 ? first : second))[n % 8];
}
""",
)
"""`load_shifted` gives zeros past the line's end. `store_shifted` writes the first aligned run from
`to` on, if that lies within the line."""

DEFINITIONS: Mapping[str, Callable[[], list[Definition]]] = dict.fromkeys(
    ("load_shifted", "store_shifted"), lambda: [_SHIFTS]
)
