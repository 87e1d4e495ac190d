#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
inline __device__ float half_to_float(unsigned short h)
{ float f; asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(h)); return f; }
inline __device__ unsigned short float_to_half(float f)
{ unsigned short h; asm("cvt.rn.f16.f32 %0, %1;" : "=h"(h) : "f"(f)); return h; }
#if __CUDA_ARCH__ >= 800
#define commit_loads() asm volatile("cp.async.commit_group;" ::: "memory")
#else
#define commit_loads()
#endif

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif

#define shared_address(entry) ((unsigned) __cvta_generic_to_shared(entry))

inline __device__ float widen_float16(unsigned short h) { float f; asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(h)); return f; }
inline __device__ unsigned round_float16(float first, float second)
{
  unsigned word;
  asm("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(word) : "f"(first), "f"(second));
  return word;
}
inline __device__ void store_run_float16(void *to, const float *values, int count)
{
  auto word = [=](int n) { return round_float16(values[2 * n], values[2 * n + 1]); };
  if (count == 1) *(unsigned short *) to = round_float16(*values, 0);
  if (count == 2) *(unsigned *) to = word(0);
  if (count == 4) *(uint2 *) to = make_uint2(word(0), word(1));
  if (count == 8) *(uint4 *) to = make_uint4(word(0), word(1), word(2), word(3));
}
template <int count> inline __device__ void widen_run_float16(float *values, const void *from)
{
  struct __align__(2 * count) run { unsigned short entries[count]; } loaded = *(const run *) from;
  #pragma unroll
  for (int n = 0; n < count; ++n) values[n] = widen_float16(loaded.entries[n]);
}
#define load_run_float16(values, from, count) widen_run_float16<count>(values, from)
inline __device__ void split_float16(unsigned *words, const float *values)
{
  #pragma unroll
  for (int n = 0; n < 4; ++n)
  {
    float first = values[2 * n], second = values[2 * n + 1];
    asm("cvt.rz.satfinite.f16x2.f32 %0, %2, %1;"
      : "=r"(words[n]) : "f"(first * 0.99999988f), "f"(second * 0.99999988f));
    words[n + 4] =
      round_float16(first - widen_float16(words[n]), second - widen_float16(words[n] >> 16));
    asm volatile("" : "+r"(words[n]), "+r"(words[n + 4]) :: "memory");
  }
}
#define warp_number() __shfl_sync(0xffffffff, threadIdx.x / 32, 0)
inline __device__ int is_elected()
{
  int is;
  asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.b32 %0, 1, 0, p; }" : "=r"(is));
  return is;
}
#define team_barrier(number, threads) \
  asm volatile("bar.sync %0, %1;" :: "r"((number) + 1), "n"(threads) : "memory")
#define keep_in_step()
#define fence_threads() asm volatile("fence.proxy.async.shared::cta;" ::: "memory")
#define give_up_registers(left) asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" :: "n"(left))
#define take_registers(all) asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" :: "n"(all))
#define retire() return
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
inline __device__ void begin_barrier(void *barrier, int arrivals)
{
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;"
    :: "r"(shared_address(barrier)), "r"(arrivals) : "memory");
}
inline __device__ void announce_bytes(void *barrier, int bytes)
{
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
    :: "r"(shared_address(barrier)), "r"(bytes) : "memory");
}
inline __device__ void announce_loads(void *barrier)
{
  asm volatile("cp.async.mbarrier.arrive.shared::cta.b64 [%0];"
    :: "r"(shared_address(barrier)) : "memory");
}
inline __device__ void warp_arrives(void *barrier)
{
  __syncwarp();
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %1, 0; @p mbarrier.arrive.shared::cta.b64 _, [%0]; }"
    :: "r"(shared_address(barrier)), "r"(threadIdx.x % 32) : "memory");
}
inline __device__ void wait_for_phase(void *barrier, int parity)
{
  asm volatile("{ .reg .pred p; again: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1; "
    "@!p bra.uni again; }" :: "r"(shared_address(barrier)), "r"(parity) : "memory");
}
template <int count> inline __device__ void pin_sums(float *sums)
{
  #pragma unroll
  for (int n = 0; n < count; ++n) asm volatile("" : "+f"(sums[n]) :: "memory");
}
#define begin_products(sums, count) do { \
  pin_sums<count>(sums); \
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); } while (0)
#define end_products(sums, count) do { \
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); \
  asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory"); \
  pin_sums<count>(sums); } while (0)
inline __device__ unsigned long long descriptor(
  void *tile, int place, int leading, int stride, int width)
{
  unsigned long long swizzle = width == 64 ? 1 : width == 32 ? 2 : width == 16 ? 3 : 0;
  unsigned low = shared_address(tile) / 16 + (place / 8 + (leading / 8 << 16));
  return swizzle << 62 | (unsigned long long) (stride / 8) << 32 | low;
}
struct __align__(64) tensor_map { unsigned long long words[16]; };
#define commit_stores() asm volatile("cp.async.bulk.commit_group;" ::: "memory")
#define wait_for_stores(pending) \
  asm volatile("cp.async.bulk.wait_group.read %0;" :: "n"(pending) : "memory")
#define wgmma_float16_n64_held(c, adds, a, exchange, b, b_place, b_leading, b_stride, b_width, b_turned) \
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %32, 0; " \
  "wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 " \
  "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31}, " \
  "{%35, %36, %37, %38}, %33, p, 1, 1, %34; }" \
  : "+f"((c)[0]), "+f"((c)[1]), "+f"((c)[2]), "+f"((c)[3]), "+f"((c)[4]), "+f"((c)[5]), "+f"((c)[6]), "+f"((c)[7]), "+f"((c)[8]), "+f"((c)[9]), "+f"((c)[10]), "+f"((c)[11]), "+f"((c)[12]), "+f"((c)[13]), "+f"((c)[14]), "+f"((c)[15]), "+f"((c)[16]), "+f"((c)[17]), "+f"((c)[18]), "+f"((c)[19]), "+f"((c)[20]), "+f"((c)[21]), "+f"((c)[22]), "+f"((c)[23]), "+f"((c)[24]), "+f"((c)[25]), "+f"((c)[26]), "+f"((c)[27]), "+f"((c)[28]), "+f"((c)[29]), "+f"((c)[30]), "+f"((c)[31]) \
  : "r"((int) (adds)), "l"(descriptor(b, b_place, b_leading, b_stride, b_width)), "n"(b_turned), "r"((a)[0]), "r"((a)[1]), "r"((a)[2]), "r"((a)[3]))
#define load_box2(to, barrier, c0, c1, map) asm volatile( \
  "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes " \
  "[%0], [%1, {%3, %4}], [%2];" \
  :: "r"(shared_address(to)), "l"(&map), "r"(shared_address(barrier)), "r"((int) (c0)), "r"((int) (c1)) : "memory")
#define store_box2(from, c0, c1, map) asm volatile( \
  "{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy; " \
  "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group.L2::cache_hint " \
  "[%1, {%2, %3}], [%0], policy; }" \
  :: "r"(shared_address(from)), "l"(&map), "r"((int) (c0)), "r"((int) (c1)) : "memory")
#define load_box3(to, barrier, c0, c1, c2, map) asm volatile( \
  "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes " \
  "[%0], [%1, {%3, %4, %5}], [%2];" \
  :: "r"(shared_address(to)), "l"(&map), "r"(shared_address(barrier)), "r"((int) (c0)), "r"((int) (c1)), "r"((int) (c2)) : "memory")
#define store_box3(from, c0, c1, c2, map) asm volatile( \
  "{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy; " \
  "cp.async.bulk.tensor.3d.global.shared::cta.bulk_group.L2::cache_hint " \
  "[%1, {%2, %3, %4}], [%0], policy; }" \
  :: "r"(shared_address(from)), "l"(&map), "r"((int) (c0)), "r"((int) (c1)), "r"((int) (c2)) : "memory")

extern "C" __global__ void __launch_bounds__(288, 2) feinsum_kernel(long long const n0, const __grid_constant__ tensor_map map, const __grid_constant__ tensor_map map_0, float const *__restrict__ input)
{
  __builtin_assume(threadIdx.x < 288);
  long long count;
  int elected;
  int elected_0;
  int elected_1;
  int elected_2;
  int length;
  int length_0;
  unsigned parts[2 * 2 * 4];
  float peaks[2];
  float run[2];
  float scales[4];
  extern __shared__ __align__(1024) unsigned char shared_pool[];
  int start;
  long long start_0;
  int start_1;
  int start_2;
  long long start_3;
  int start_4;
  float sums_1[32];
  float sums_2[16];
  long long tile_1;
  long long tile_2;
  int turn;
  int turn_0;
  int visits;
  int visits_0;
  int visits_1;
  int visits_2;
  int visits_3;
  int warp;
  float weights[16];
  unsigned long long *const barriers = (unsigned long long *) (shared_pool + 45056);
  unsigned short *const tile = (unsigned short *) (shared_pool + 32768);
  unsigned short *const tile_0 = (unsigned short *) (shared_pool + 0);

  warp = warp_number();
  count = (n0 + 127) / 128;
  visits = (int) ((1 * 64 * count * 1 + -1 * bIdx(x) + 263) / 264);
  turn = 0;
  if (tIdx(x) == 0)
  {
    #pragma unroll
    for (int copy = 0; copy <= 2; ++copy)
    {
      begin_barrier(&(barriers[2 * copy]), 1);
      begin_barrier(&(barriers[2 * copy + 1]), 8);
    }
  }
  turn_0 = 0;
  fence_threads();
  __syncthreads() /* Barrier inserted due to s8 */;
  if (7 < warp)
  {
    #pragma unroll 1
    for (int visit = 0; visit <= visits + -1; ++visit)
    {
      tile_1 = bIdx(x) + 264 * (long long) (visit);
      start = (int) (tile_1 / (1 * count));
      start_0 = 128 * (tile_1 % count);
      length = (int) (((n0 + -1 * start_0 < 128) ? n0 + -1 * start_0 : 128));
      visits_0 = (int) ((unsigned) (1 + -1 * bIdx(x) + 263) / 264);
      #pragma unroll 1
      for (int step = 0; step <= 1; ++step)
      {
        start_1 = 32 * step;
        visits_1 = (int) ((unsigned) (1 + -1 * bIdx(x) + 263) / 264);
        keep_in_step();
        if ((int) ((unsigned) (warp) % 4) == 0)
        {
          elected = is_elected();
          if (elected != 0)
          {
            wait_for_phase(&(barriers[2 * (int) ((unsigned) (turn) % 3) + 1]), 1 + -1 * (int) ((unsigned) (turn) / 3));
            announce_bytes(&(barriers[2 * (int) ((unsigned) (turn) % 3)]), 4096);
            load_box2(&(tile[2048 * (int) ((unsigned) (turn) % 3)]), &(barriers[2 * (int) ((unsigned) (turn) % 3)]), start_1, 64 * start, map);
          }
        }
        turn = (int) ((unsigned) (turn + 1) % 6);
      }
    }
    commit_loads();
    wait_for_loads(0);
    retire();
  }
  #pragma unroll 1
  for (int visit_0 = 0; visit_0 <= visits + -1; ++visit_0)
  {
    tile_2 = bIdx(x) + 264 * (long long) (visit_0);
    start_2 = (int) (tile_2 / (1 * count));
    start_3 = 128 * (tile_2 % count);
    length_0 = (int) (((n0 + -1 * start_3 < 128) ? n0 + -1 * start_3 : 128));
    visits_2 = (int) ((unsigned) (1 + -1 * bIdx(x) + 263) / 264);
    #pragma unroll 1
    for (int step_0 = 0; step_0 <= 1; ++step_0)
    {
      start_4 = 32 * step_0;
      #pragma unroll
      for (int slot = 0; slot <= 15; ++slot)
        if (slot == slot)
          weights[slot] = ((16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + 8 * (int) ((unsigned) ((int) ((unsigned) (slot) / 2)) % 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 64 * (int) ((unsigned) (warp) / 4) < length_0) ? input[64 * (start_2 + 0) * n0 + (start_4 + 8 * (int) ((unsigned) (slot) / 4) + (int) ((unsigned) (tIdx(x)) % 4) * 2 + (int) ((unsigned) (slot) % 2)) * n0 + start_3 + 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + 8 * (int) ((unsigned) ((int) ((unsigned) (slot) / 2)) % 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 64 * (int) ((unsigned) (warp) / 4)] : (float) (0));
      #pragma unroll
      for (int slot_0 = 0; slot_0 <= 15; ++slot_0)
        sums_2[slot_0] = (float) (1);
      #pragma unroll
      for (int slot_1 = 0; slot_1 <= 15; ++slot_1)
        sums_2[slot_1] = sums_2[slot_1] * weights[slot_1];
      #pragma unroll
      for (int row = 0; row <= 1; ++row)
        peaks[row] = (float) (0);
      #pragma unroll
      for (int slot_2 = 0; slot_2 <= 15; ++slot_2)
        raise_peak(&(peaks[(int) ((unsigned) ((int) ((unsigned) (slot_2) / 2)) % 2)]), &(sums_2[slot_2]));
      row_scales(&(scales[0]), &(peaks[0]), 0);
      #pragma unroll
      for (int slot_3 = 0; slot_3 <= 15; ++slot_3)
        sums_2[slot_3] = sums_2[slot_3] * scales[(int) ((unsigned) ((int) ((unsigned) (slot_3) / 2)) % 2)];
      #pragma unroll
      for (int k = 0; k <= 1; ++k)
        split_float16(&(parts[8 * k]), &(sums_2[8 * k]));
      visits_3 = (int) ((unsigned) (1 + -1 * bIdx(x) + 263) / 264);
      keep_in_step();
      wait_for_phase(&(barriers[2 * (int) ((unsigned) (turn) % 3)]), (int) ((unsigned) (turn) / 3));
      #pragma unroll
      for (int slot_4 = 0; slot_4 <= 31; ++slot_4)
        sums_1[slot_4] = sums_1[slot_4] * scales[(int) ((unsigned) ((int) ((unsigned) (slot_4) / 2)) % 2)];
      begin_products(&(sums_1[0]), 32);
      #pragma unroll
      for (int k_0 = 0; k_0 <= 1; ++k_0)
      {
        #pragma unroll
        for (int k_1 = 0; k_1 <= 1; ++k_1)
          wgmma_float16_n64_held(&(sums_1[0]), 0 < step_0 + k_0 + k_1, &(parts[8 * k_0 + 4 * k_1]), 0, &(tile[2048 * (int) ((unsigned) (turn) % 3)]), (int) ((unsigned) (16 * k_0) / 32) * 2048 + 0 + (int) ((unsigned) (16 * k_0) % 32), 2048, 256, 32, 0);
      }
      end_products(&(sums_1[0]), 32);
      #pragma unroll
      for (int slot_5 = 0; slot_5 <= 31; ++slot_5)
        sums_1[slot_5] = sums_1[slot_5] * scales[(int) ((unsigned) ((int) ((unsigned) (slot_5) / 2)) % 2) + 2];
      warp_arrives(&(barriers[2 * (int) ((unsigned) (turn) % 3) + 1]));
      turn = (int) ((unsigned) (turn + 1) % 6);
    }
    if ((int) ((unsigned) (warp) % 4) == 0)
    {
      elected_0 = is_elected();
      if (elected_0 != 0)
        wait_for_stores(1);
    }
    team_barrier((int) ((unsigned) (warp) / 4), 128);
    #pragma unroll
    for (int slot_6 = 0; slot_6 <= 15; ++slot_6)
    {
      #pragma unroll
      for (int member = 0; member <= 1; ++member)
        run[member] = sums_1[2 * slot_6 + member];
      store_run_float16(&(tile_0[8192 * (int) ((unsigned) (warp) / 4) + 4096 * turn_0 + 4096 * (int) ((unsigned) (8 * (int) ((unsigned) (slot_6 * 2 * 1 + 0) / 4) + 2 * (int) ((unsigned) (tIdx(x)) % 4) + (int) ((unsigned) (slot_6 * 2 * 1 + 0) % 2)) / 64) + 1024 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + 512 * (int) ((unsigned) ((int) ((unsigned) (slot_6 * 2 * 1 + 0) / 2)) % 2) + 64 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * ((int) ((unsigned) ((int) ((unsigned) (8 * (int) ((unsigned) (slot_6 * 2 * 1 + 0) / 4) + 2 * (int) ((unsigned) (tIdx(x)) % 4) + (int) ((unsigned) (slot_6 * 2 * 1 + 0) % 2)) / 8)) % 8) ^ (int) ((unsigned) (16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + 8 * (int) ((unsigned) ((int) ((unsigned) (slot_6 * 2 * 1 + 0) / 2)) % 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 8)) + (int) ((unsigned) (8 * (int) ((unsigned) (slot_6 * 2 * 1 + 0) / 4) + 2 * (int) ((unsigned) (tIdx(x)) % 4) + (int) ((unsigned) (slot_6 * 2 * 1 + 0) % 2)) % 8)]), &(run[0]), 2);
    }
    fence_threads();
    team_barrier((int) ((unsigned) (warp) / 4), 128);
    if ((int) ((unsigned) (warp) % 4) == 0)
    {
      elected_1 = is_elected();
      if (elected_1 != 0)
      {
        store_box3(&(tile_0[8192 * (int) ((unsigned) (warp) / 4) + 4096 * turn_0]), 0, start_3 + 64 * (int) ((unsigned) (warp) / 4), start_2, map_0);
        commit_stores();
      }
    }
    turn_0 = (int) ((unsigned) (turn_0 + 1) % 2);
  }
  if ((int) ((unsigned) (warp) % 4) == 0)
  {
    elected_2 = is_elected();
    if (elected_2 != 0)
      wait_for_stores(0);
  }
}
