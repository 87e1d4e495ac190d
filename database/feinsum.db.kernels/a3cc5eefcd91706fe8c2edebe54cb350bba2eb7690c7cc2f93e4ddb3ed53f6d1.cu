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
#define load_box2(to, barrier, c0, c1, map) asm volatile( \
  "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes " \
  "[%0], [%1, {%3, %4}], [%2];" \
  :: "r"(shared_address(to)), "l"(&map), "r"(shared_address(barrier)), "r"((int) (c0)), "r"((int) (c1)) : "memory")
#define store_box2(from, c0, c1, map) asm volatile( \
  "{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy; " \
  "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group.L2::cache_hint " \
  "[%1, {%2, %3}], [%0], policy; }" \
  :: "r"(shared_address(from)), "l"(&map), "r"((int) (c0)), "r"((int) (c1)) : "memory")
#define wgmma_float16_n24(c, adds, a, a_place, a_leading, a_stride, a_width, a_turned, b, b_place, b_leading, b_stride, b_width, b_turned) \
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %12, 0; " \
  "wgmma.mma_async.sync.aligned.m64n24k16.f32.f16.f16 " \
  "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11}, " \
  "%15, %13, p, 1, 1, %16, %14; }" \
  : "+f"((c)[0]), "+f"((c)[1]), "+f"((c)[2]), "+f"((c)[3]), "+f"((c)[4]), "+f"((c)[5]), "+f"((c)[6]), "+f"((c)[7]), "+f"((c)[8]), "+f"((c)[9]), "+f"((c)[10]), "+f"((c)[11]) \
  : "r"((int) (adds)), "l"(descriptor(b, b_place, b_leading, b_stride, b_width)), "n"(b_turned), "l"(descriptor(a, a_place, a_leading, a_stride, a_width)), "n"(a_turned))
#define load_box3(to, barrier, c0, c1, c2, map) asm volatile( \
  "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes " \
  "[%0], [%1, {%3, %4, %5}], [%2];" \
  :: "r"(shared_address(to)), "l"(&map), "r"(shared_address(barrier)), "r"((int) (c0)), "r"((int) (c1)), "r"((int) (c2)) : "memory")
#define store_box3(from, c0, c1, c2, map) asm volatile( \
  "{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy; " \
  "cp.async.bulk.tensor.3d.global.shared::cta.bulk_group.L2::cache_hint " \
  "[%1, {%2, %3, %4}], [%0], policy; }" \
  :: "r"(shared_address(from)), "l"(&map), "r"((int) (c0)), "r"((int) (c1)), "r"((int) (c2)) : "memory")

extern "C" __global__ void __launch_bounds__(160, 1) feinsum_kernel(const __grid_constant__ tensor_map map, const __grid_constant__ tensor_map map_0, const __grid_constant__ tensor_map map_1)
{
  __builtin_assume(threadIdx.x < 160);
  int elected;
  int elected_0;
  int elected_1;
  int elected_2;
  int elected_3;
  float run[1];
  extern __shared__ __align__(1024) unsigned char shared_pool[];
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  float sums_0[192];
  int tile_2;
  int tile_3;
  int turn;
  int turn_0;
  int turn_1;
  int visits;
  int warp;
  unsigned long long *const barriers = (unsigned long long *) (shared_pool + 184352);
  unsigned long long *const barriers_0 = (unsigned long long *) (shared_pool + 184320);
  unsigned short *const tile = (unsigned short *) (shared_pool + 49152);
  unsigned short *const tile_0 = (unsigned short *) (shared_pool + 180224);
  unsigned short *const tile_1 = (unsigned short *) (shared_pool + 0);

  warp = warp_number();
  visits = (int) ((unsigned) (864 + -1 * bIdx(x) + 527) / 528);
  turn = 0;
  if (tIdx(x) == 0)
  {
    #pragma unroll
    for (int copy = 0; copy <= 1; ++copy)
    {
      begin_barrier(&(barriers[2 * copy]), 1);
      begin_barrier(&(barriers[2 * copy + 1]), 4);
    }
  }
  turn_0 = 0;
  if (tIdx(x) == 0)
  {
    #pragma unroll
    for (int copy_0 = 0; copy_0 <= 1; ++copy_0)
    {
      begin_barrier(&(barriers_0[2 * copy_0]), 1);
      begin_barrier(&(barriers_0[2 * copy_0 + 1]), 4);
    }
  }
  turn_1 = 0;
  fence_threads();
  __syncthreads() /* Barrier inserted due to s10 */;
  if (3 < warp)
  {
    #pragma unroll 1
    for (int visit = 0; visit <= visits + -1; ++visit)
    {
      tile_2 = bIdx(x) + 528 * visit;
      start = 32 * (int) ((unsigned) (tile_2) / 288);
      start_0 = (int) ((unsigned) ((int) ((unsigned) (tile_2) / 3)) % 96);
      start_1 = 32 * (int) ((unsigned) (tile_2) % 3);
      #pragma unroll 1
      for (int step = 0; step <= 2; ++step)
      {
        start_2 = 32 * step;
        keep_in_step();
        if ((int) ((unsigned) (warp) % 4) == 0)
        {
          elected = is_elected();
          if (elected != 0)
          {
            wait_for_phase(&(barriers[2 * (int) ((unsigned) (turn) % 2) + 1]), 1 + -1 * (int) ((unsigned) (turn) / 2));
            announce_bytes(&(barriers[2 * (int) ((unsigned) (turn) % 2)]), 65536);
            load_box3(&(tile[32768 * (int) ((unsigned) (turn) % 2)]), &(barriers[2 * (int) ((unsigned) (turn) % 2)]), start_1, 96 * start_0 + start_2, start, map);
          }
        }
        keep_in_step();
        if ((int) ((unsigned) (warp) % 4) == 0)
        {
          elected_0 = is_elected();
          if (elected_0 != 0)
          {
            wait_for_phase(&(barriers_0[2 * (int) ((unsigned) (turn_0) % 2) + 1]), 1 + -1 * (int) ((unsigned) (turn_0) / 2));
            announce_bytes(&(barriers_0[2 * (int) ((unsigned) (turn_0) % 2)]), 1536);
            #pragma unroll
            for (int box = 0; box <= 2; ++box)
              load_box2(&(tile_0[1024 * (int) ((unsigned) (turn_0) % 2) + 256 * box]), &(barriers_0[2 * (int) ((unsigned) (turn_0) % 2)]), 8 * box, start_2, map_0);
          }
        }
        turn_0 = (int) ((unsigned) (turn_0 + 1) % 4);
        turn = (int) ((unsigned) (turn + 1) % 4);
      }
    }
    commit_loads();
    wait_for_loads(0);
    retire();
  }
  #pragma unroll 1
  for (int visit_0 = 0; visit_0 <= visits + -1; ++visit_0)
  {
    tile_3 = bIdx(x) + 528 * visit_0;
    start_3 = 32 * (int) ((unsigned) (tile_3) / 288);
    start_4 = (int) ((unsigned) ((int) ((unsigned) (tile_3) / 3)) % 96);
    start_5 = 32 * (int) ((unsigned) (tile_3) % 3);
    #pragma unroll 1
    for (int step_0 = 0; step_0 <= 2; ++step_0)
    {
      start_6 = 32 * step_0;
      keep_in_step();
      wait_for_phase(&(barriers[2 * (int) ((unsigned) (turn) % 2)]), (int) ((unsigned) (turn) / 2));
      keep_in_step();
      wait_for_phase(&(barriers_0[2 * (int) ((unsigned) (turn_0) % 2)]), (int) ((unsigned) (turn_0) / 2));
      begin_products(&(sums_0[0]), 192);
      #pragma unroll
      for (int k = 0; k <= 1; ++k)
      {
        #pragma unroll
        for (int k_0 = 0; k_0 <= 15; ++k_0)
          wgmma_float16_n24(&(sums_0[12 * k_0]), 0 < step_0 + k, &(tile[32768 * (int) ((unsigned) (turn) % 2)]), (int) ((unsigned) (64 * (0 + k_0)) / 32) * 1024 + 16 * k * 32 + (int) ((unsigned) (64 * (0 + k_0)) % 32), 1024, 256, 32, 1, &(tile_0[1024 * (int) ((unsigned) (turn_0) % 2)]), 0 + 16 * k * 8 + 0, 64, 256, 8, 1);
      }
      end_products(&(sums_0[0]), 192);
      warp_arrives(&(barriers_0[2 * (int) ((unsigned) (turn_0) % 2) + 1]));
      turn_0 = (int) ((unsigned) (turn_0 + 1) % 4);
      warp_arrives(&(barriers[2 * (int) ((unsigned) (turn) % 2) + 1]));
      turn = (int) ((unsigned) (turn + 1) % 4);
    }
    if ((int) ((unsigned) (warp) % 4) == 0)
    {
      elected_1 = is_elected();
      if (elected_1 != 0)
        wait_for_stores(0);
    }
    team_barrier(0, 128);
    #pragma unroll
    for (int slot = 0; slot <= 191; ++slot)
    {
      run[0] = sums_0[slot];
      store_run_float16(&(tile_1[24576 * turn_1 + 24576 * (int) ((unsigned) ((int) ((unsigned) (8 * (int) ((unsigned) (slot * 1 * 1 + 0) / 12) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + (int) ((unsigned) ((int) ((unsigned) (slot * 1 * 1 + 0) / 2)) % 2)) / 4)) / 32) + 8192 * (int) ((unsigned) ((int) ((unsigned) (slot * 1 * 1 + 0) / 4)) % 3) + 2048 * (int) ((unsigned) (tIdx(x)) % 4) + 1024 * (int) ((unsigned) (slot * 1 * 1 + 0) % 2) + 256 * (int) ((unsigned) (8 * (int) ((unsigned) (slot * 1 * 1 + 0) / 12) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + (int) ((unsigned) ((int) ((unsigned) (slot * 1 * 1 + 0) / 2)) % 2)) % 4) + 32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (8 * (int) ((unsigned) (slot * 1 * 1 + 0) / 12) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + (int) ((unsigned) ((int) ((unsigned) (slot * 1 * 1 + 0) / 2)) % 2)) / 4)) / 8)) % 4) ^ (int) ((unsigned) ((int) ((unsigned) (256 * (int) ((unsigned) ((int) ((unsigned) (slot * 1 * 1 + 0) / 4)) % 3) + 64 * (int) ((unsigned) (tIdx(x)) % 4) + 32 * (int) ((unsigned) (slot * 1 * 1 + 0) % 2) + 8 * (int) ((unsigned) (8 * (int) ((unsigned) (slot * 1 * 1 + 0) / 12) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + (int) ((unsigned) ((int) ((unsigned) (slot * 1 * 1 + 0) / 2)) % 2)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) / 2)) % 4)) + (int) ((unsigned) ((int) ((unsigned) (8 * (int) ((unsigned) (slot * 1 * 1 + 0) / 12) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + (int) ((unsigned) ((int) ((unsigned) (slot * 1 * 1 + 0) / 2)) % 2)) / 4)) % 8)]), &(run[0]), 1);
    }
    fence_threads();
    team_barrier(0, 128);
    if ((int) ((unsigned) (warp) % 4) == 0)
    {
      elected_2 = is_elected();
      if (elected_2 != 0)
      {
        store_box3(&(tile_1[24576 * turn_1]), start_3, start_5, 24 * start_4, map_1);
        commit_stores();
      }
    }
    turn_1 = 0;
  }
  if ((int) ((unsigned) (warp) % 4) == 0)
  {
    elected_3 = is_elected();
    if (elected_3 != 0)
      wait_for_stores(0);
  }
}
