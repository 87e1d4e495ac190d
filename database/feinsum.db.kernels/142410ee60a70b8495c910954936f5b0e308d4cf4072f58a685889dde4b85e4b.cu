#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
typedef union { unsigned bits; float value; } float_bits;
inline __device__ float bfloat16_to_float(unsigned short h)
{ float_bits f; f.bits = (unsigned) h << 16; return f.value; }
inline __device__ unsigned short float_to_bfloat16(float value)
{
  float_bits f; f.value = value;
  return (value != value ? f.bits | 0x400000u : f.bits + 0x7fffu + (f.bits >> 16 & 1u)) >> 16;
}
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

inline __device__ float widen_bfloat16(unsigned short h) { return __uint_as_float((unsigned) h << 16); }
inline __device__ unsigned round_bfloat16(float first, float second)
{
  unsigned word;
  asm("cvt.rn.bf16x2.f32 %0, %2, %1;" : "=r"(word) : "f"(first), "f"(second));
  return word;
}
inline __device__ void store_run_bfloat16(void *to, const float *values, int count)
{
  auto word = [=](int n) { return round_bfloat16(values[2 * n], values[2 * n + 1]); };
  if (count == 1) *(unsigned short *) to = round_bfloat16(*values, 0);
  if (count == 2) *(unsigned *) to = word(0);
  if (count == 4) *(uint2 *) to = make_uint2(word(0), word(1));
  if (count == 8) *(uint4 *) to = make_uint4(word(0), word(1), word(2), word(3));
}
template <int count> inline __device__ void widen_run_bfloat16(float *values, const void *from)
{
  struct __align__(2 * count) run { unsigned short entries[count]; } loaded = *(const run *) from;
  #pragma unroll
  for (int n = 0; n < count; ++n) values[n] = widen_bfloat16(loaded.entries[n]);
}
#define load_run_bfloat16(values, from, count) widen_run_bfloat16<count>(values, from)
inline __device__ void split_bfloat16(unsigned *words, const float *values)
{
  #pragma unroll
  for (int n = 0; n < 4; ++n)
  {
    float first = values[2 * n], second = values[2 * n + 1];
    asm("cvt.rz.satfinite.bf16x2.f32 %0, %2, %1;"
      : "=r"(words[n]) : "f"(first * 0.99999988f), "f"(second * 0.99999988f));
    words[n + 4] =
      round_bfloat16(first - widen_bfloat16(words[n]), second - widen_bfloat16(words[n] >> 16));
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
#define wgmma_bfloat16_n64_held(c, adds, a, exchange, b, b_place, b_leading, b_stride, b_width, b_turned) \
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %32, 0; " \
  "wgmma.mma_async.sync.aligned.m64n64k16.f32.bf16.bf16 " \
  "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31}, " \
  "{%35, %36, %37, %38}, %33, p, 1, 1, %34; }" \
  : "+f"((c)[0]), "+f"((c)[1]), "+f"((c)[2]), "+f"((c)[3]), "+f"((c)[4]), "+f"((c)[5]), "+f"((c)[6]), "+f"((c)[7]), "+f"((c)[8]), "+f"((c)[9]), "+f"((c)[10]), "+f"((c)[11]), "+f"((c)[12]), "+f"((c)[13]), "+f"((c)[14]), "+f"((c)[15]), "+f"((c)[16]), "+f"((c)[17]), "+f"((c)[18]), "+f"((c)[19]), "+f"((c)[20]), "+f"((c)[21]), "+f"((c)[22]), "+f"((c)[23]), "+f"((c)[24]), "+f"((c)[25]), "+f"((c)[26]), "+f"((c)[27]), "+f"((c)[28]), "+f"((c)[29]), "+f"((c)[30]), "+f"((c)[31]) \
  : "r"((int) (adds)), "l"(descriptor(b, b_place, b_leading, b_stride, b_width)), "n"(b_turned), "r"((a)[0]), "r"((a)[1]), "r"((a)[2]), "r"((a)[3]))
#define wgmma_bfloat16_n64(c, adds, a, a_place, a_leading, a_stride, a_width, a_turned, b, b_place, b_leading, b_stride, b_width, b_turned) \
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %32, 0; " \
  "wgmma.mma_async.sync.aligned.m64n64k16.f32.bf16.bf16 " \
  "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31}, " \
  "%35, %33, p, 1, 1, %36, %34; }" \
  : "+f"((c)[0]), "+f"((c)[1]), "+f"((c)[2]), "+f"((c)[3]), "+f"((c)[4]), "+f"((c)[5]), "+f"((c)[6]), "+f"((c)[7]), "+f"((c)[8]), "+f"((c)[9]), "+f"((c)[10]), "+f"((c)[11]), "+f"((c)[12]), "+f"((c)[13]), "+f"((c)[14]), "+f"((c)[15]), "+f"((c)[16]), "+f"((c)[17]), "+f"((c)[18]), "+f"((c)[19]), "+f"((c)[20]), "+f"((c)[21]), "+f"((c)[22]), "+f"((c)[23]), "+f"((c)[24]), "+f"((c)[25]), "+f"((c)[26]), "+f"((c)[27]), "+f"((c)[28]), "+f"((c)[29]), "+f"((c)[30]), "+f"((c)[31]) \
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

extern "C" __global__ void __launch_bounds__(160, 2) feinsum_kernel(long long const n0, const __grid_constant__ tensor_map map, const __grid_constant__ tensor_map map_0, const __grid_constant__ tensor_map map_1, const __grid_constant__ tensor_map map_2)
{
  __builtin_assume(threadIdx.x < 160);
  int elected;
  int elected_0;
  int elected_1;
  int elected_2;
  int elected_3;
  int elected_4;
  int length;
  int length_0;
  unsigned parts[4 * 2 * 4];
  float run[2];
  extern __shared__ __align__(1024) unsigned char shared_pool[];
  long long start;
  long long start_0;
  float sums_1[32];
  float sums_2[32];
  long long tile_3;
  long long tile_4;
  int turn;
  int turn_0;
  int turn_1;
  int turn_2;
  int visits;
  int visits_0;
  int visits_1;
  int visits_2;
  int visits_3;
  int warp;
  unsigned long long *const barriers = (unsigned long long *) (shared_pool + 49168);
  unsigned long long *const barriers_0 = (unsigned long long *) (shared_pool + 49184);
  unsigned long long *const barriers_1 = (unsigned long long *) (shared_pool + 49152);
  unsigned short *const tile = (unsigned short *) (shared_pool + 16384);
  unsigned short *const tile_0 = (unsigned short *) (shared_pool + 24576);
  unsigned short *const tile_1 = (unsigned short *) (shared_pool + 40960);
  unsigned short *const tile_2 = (unsigned short *) (shared_pool + 0);

  warp = warp_number();
  visits = (int) ((1 * 1 * n0 * 1 * 1 + -1 * bIdx(x) + 263) / 264);
  turn = 0;
  if (tIdx(x) == 0)
  {
    begin_barrier(&(barriers[0]), 1);
    begin_barrier(&(barriers[1]), 4);
  }
  turn_0 = 0;
  if (tIdx(x) == 0)
  {
    #pragma unroll
    for (int copy = 0; copy <= 1; ++copy)
    {
      begin_barrier(&(barriers_0[2 * copy]), 1);
      begin_barrier(&(barriers_0[2 * copy + 1]), 4);
    }
  }
  turn_1 = 0;
  if (tIdx(x) == 0)
  {
    begin_barrier(&(barriers_1[0]), 1);
    begin_barrier(&(barriers_1[1]), 4);
  }
  turn_2 = 0;
  fence_threads();
  __syncthreads() /* Barrier inserted due to s13 */;
  if (3 < warp)
  {
    keep_in_step();
    if ((int) ((unsigned) (warp) % 4) == 0)
    {
      elected = is_elected();
      if (elected != 0)
      {
        wait_for_phase(&(barriers[2 * 0 + 1]), 1 + -1 * turn);
        announce_bytes(&(barriers[2 * 0]), 8192);
        load_box2(&(tile[4096 * 0]), &(barriers[2 * 0]), 0, 0, map);
      }
    }
    keep_in_step();
    if ((int) ((unsigned) (warp) % 4) == 0)
    {
      elected_0 = is_elected();
      if (elected_0 != 0)
      {
        wait_for_phase(&(barriers_1[2 * 0 + 1]), 1 + -1 * turn_1);
        announce_bytes(&(barriers_1[2 * 0]), 8192);
        load_box2(&(tile_1[4096 * 0]), &(barriers_1[2 * 0]), 0, 0, map_1);
      }
    }
    #pragma unroll 1
    for (int visit = 0; visit <= visits + -1; ++visit)
    {
      tile_3 = bIdx(x) + 264 * (long long) (visit);
      start = tile_3;
      length = (int) (((n0 + -1 * start < 1) ? n0 + -1 * start : 1));
      visits_0 = (int) ((unsigned) (1 + -1 * bIdx(x) + 263) / 264);
      keep_in_step();
      if ((int) ((unsigned) (warp) % 4) == 0)
      {
        elected_1 = is_elected();
        if (elected_1 != 0)
        {
          wait_for_phase(&(barriers_0[2 * (int) ((unsigned) (turn_0) % 2) + 1]), 1 + -1 * (int) ((unsigned) (turn_0) / 2));
          announce_bytes(&(barriers_0[2 * (int) ((unsigned) (turn_0) % 2)]), 8192);
          load_box3(&(tile_0[4096 * (int) ((unsigned) (turn_0) % 2)]), &(barriers_0[2 * (int) ((unsigned) (turn_0) % 2)]), 0, 0, start, map_0);
        }
      }
      turn_0 = (int) ((unsigned) (turn_0 + 1) % 4);
      visits_1 = (int) ((unsigned) (1 + -1 * bIdx(x) + 263) / 264);
    }
    turn_1 = (int) ((unsigned) (turn_1 + 1) % 2);
    turn = (int) ((unsigned) (turn + 1) % 2);
    commit_loads();
    wait_for_loads(0);
    retire();
  }
  keep_in_step();
  wait_for_phase(&(barriers[2 * 0]), turn);
  keep_in_step();
  wait_for_phase(&(barriers_1[2 * 0]), turn_1);
  #pragma unroll 1
  for (int visit_0 = 0; visit_0 <= visits + -1; ++visit_0)
  {
    tile_4 = bIdx(x) + 264 * (long long) (visit_0);
    start_0 = tile_4;
    length_0 = (int) (((n0 + -1 * start_0 < 1) ? n0 + -1 * start_0 : 1));
    visits_2 = (int) ((unsigned) (1 + -1 * bIdx(x) + 263) / 264);
    #pragma unroll
    for (int slot = 0; slot <= 31; ++slot)
      sums_2[slot] = (float) (0);
    keep_in_step();
    wait_for_phase(&(barriers_0[2 * (int) ((unsigned) (turn_0) % 2)]), (int) ((unsigned) (turn_0) / 2));
    begin_products(&(sums_2[0]), 32);
    #pragma unroll
    for (int k = 0; k <= 3; ++k)
      wgmma_bfloat16_n64(&(sums_2[0]), 0 < k, &(tile[4096 * 0]), (int) ((unsigned) (16 * k) / 64) * 4096 + 0 + (int) ((unsigned) (16 * k) % 64), 4096, 512, 64, 0, &(tile_0[4096 * (int) ((unsigned) (turn_0) % 2)]), 0 + 16 * k * 64 + 0, 4096, 512, 64, 1);
    end_products(&(sums_2[0]), 32);
    warp_arrives(&(barriers_0[2 * (int) ((unsigned) (turn_0) % 2) + 1]));
    turn_0 = (int) ((unsigned) (turn_0 + 1) % 4);
    #pragma unroll
    for (int k_0 = 0; k_0 <= 3; ++k_0)
      split_bfloat16(&(parts[8 * k_0]), &(sums_2[8 * k_0]));
    visits_3 = (int) ((unsigned) (1 + -1 * bIdx(x) + 263) / 264);
    begin_products(&(sums_1[0]), 32);
    #pragma unroll
    for (int k_1 = 0; k_1 <= 3; ++k_1)
    {
      #pragma unroll
      for (int k_2 = 0; k_2 <= 1; ++k_2)
        wgmma_bfloat16_n64_held(&(sums_1[0]), 0 < k_1 + k_2, &(parts[8 * k_1 + 4 * k_2]), 0, &(tile_1[4096 * 0]), (int) ((unsigned) (16 * k_1) / 64) * 4096 + 0 + (int) ((unsigned) (16 * k_1) % 64), 4096, 512, 64, 0);
    }
    end_products(&(sums_1[0]), 32);
    if ((int) ((unsigned) (warp) % 4) == 0)
    {
      elected_2 = is_elected();
      if (elected_2 != 0)
        wait_for_stores(1);
    }
    team_barrier(0, 128);
    #pragma unroll
    for (int slot_0 = 0; slot_0 <= 15; ++slot_0)
    {
      #pragma unroll
      for (int member = 0; member <= 1; ++member)
        run[member] = sums_1[2 * slot_0 + member];
      store_run_bfloat16(&(tile_2[4096 * turn_2 + 4096 * (int) ((unsigned) (8 * (int) ((unsigned) (slot_0 * 2 * 1 + 0) / 4) + 2 * (int) ((unsigned) (tIdx(x)) % 4) + (int) ((unsigned) (slot_0 * 2 * 1 + 0) % 2)) / 64) + 1024 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + 512 * (int) ((unsigned) ((int) ((unsigned) (slot_0 * 2 * 1 + 0) / 2)) % 2) + 64 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * ((int) ((unsigned) ((int) ((unsigned) (8 * (int) ((unsigned) (slot_0 * 2 * 1 + 0) / 4) + 2 * (int) ((unsigned) (tIdx(x)) % 4) + (int) ((unsigned) (slot_0 * 2 * 1 + 0) % 2)) / 8)) % 8) ^ (int) ((unsigned) (16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + 8 * (int) ((unsigned) ((int) ((unsigned) (slot_0 * 2 * 1 + 0) / 2)) % 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 8)) + (int) ((unsigned) (8 * (int) ((unsigned) (slot_0 * 2 * 1 + 0) / 4) + 2 * (int) ((unsigned) (tIdx(x)) % 4) + (int) ((unsigned) (slot_0 * 2 * 1 + 0) % 2)) % 8)]), &(run[0]), 2);
    }
    fence_threads();
    team_barrier(0, 128);
    if ((int) ((unsigned) (warp) % 4) == 0)
    {
      elected_3 = is_elected();
      if (elected_3 != 0)
      {
        store_box3(&(tile_2[4096 * turn_2]), 0, 0, start_0, map_2);
        commit_stores();
      }
    }
    turn_2 = (int) ((unsigned) (turn_2 + 1) % 2);
  }
  warp_arrives(&(barriers_1[2 * 0 + 1]));
  turn_1 = (int) ((unsigned) (turn_1 + 1) % 2);
  warp_arrives(&(barriers[2 * 0 + 1]));
  turn = (int) ((unsigned) (turn + 1) % 2);
  if ((int) ((unsigned) (warp) % 4) == 0)
  {
    elected_4 = is_elected();
    if (elected_4 != 0)
      wait_for_stores(0);
  }
}
