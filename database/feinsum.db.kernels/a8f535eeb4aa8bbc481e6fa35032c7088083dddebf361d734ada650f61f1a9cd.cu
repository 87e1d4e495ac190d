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
#define wgmma_bfloat16_n256(c, adds, a, a_place, a_leading, a_stride, a_width, a_turned, b, b_place, b_leading, b_stride, b_width, b_turned) \
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %128, 0; " \
  "wgmma.mma_async.sync.aligned.m64n256k16.f32.bf16.bf16 " \
  "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127}, " \
  "%131, %129, p, 1, 1, %132, %130; }" \
  : "+f"((c)[0]), "+f"((c)[1]), "+f"((c)[2]), "+f"((c)[3]), "+f"((c)[4]), "+f"((c)[5]), "+f"((c)[6]), "+f"((c)[7]), "+f"((c)[8]), "+f"((c)[9]), "+f"((c)[10]), "+f"((c)[11]), "+f"((c)[12]), "+f"((c)[13]), "+f"((c)[14]), "+f"((c)[15]), "+f"((c)[16]), "+f"((c)[17]), "+f"((c)[18]), "+f"((c)[19]), "+f"((c)[20]), "+f"((c)[21]), "+f"((c)[22]), "+f"((c)[23]), "+f"((c)[24]), "+f"((c)[25]), "+f"((c)[26]), "+f"((c)[27]), "+f"((c)[28]), "+f"((c)[29]), "+f"((c)[30]), "+f"((c)[31]), "+f"((c)[32]), "+f"((c)[33]), "+f"((c)[34]), "+f"((c)[35]), "+f"((c)[36]), "+f"((c)[37]), "+f"((c)[38]), "+f"((c)[39]), "+f"((c)[40]), "+f"((c)[41]), "+f"((c)[42]), "+f"((c)[43]), "+f"((c)[44]), "+f"((c)[45]), "+f"((c)[46]), "+f"((c)[47]), "+f"((c)[48]), "+f"((c)[49]), "+f"((c)[50]), "+f"((c)[51]), "+f"((c)[52]), "+f"((c)[53]), "+f"((c)[54]), "+f"((c)[55]), "+f"((c)[56]), "+f"((c)[57]), "+f"((c)[58]), "+f"((c)[59]), "+f"((c)[60]), "+f"((c)[61]), "+f"((c)[62]), "+f"((c)[63]), "+f"((c)[64]), "+f"((c)[65]), "+f"((c)[66]), "+f"((c)[67]), "+f"((c)[68]), "+f"((c)[69]), "+f"((c)[70]), "+f"((c)[71]), "+f"((c)[72]), "+f"((c)[73]), "+f"((c)[74]), "+f"((c)[75]), "+f"((c)[76]), "+f"((c)[77]), "+f"((c)[78]), "+f"((c)[79]), "+f"((c)[80]), "+f"((c)[81]), "+f"((c)[82]), "+f"((c)[83]), "+f"((c)[84]), "+f"((c)[85]), "+f"((c)[86]), "+f"((c)[87]), "+f"((c)[88]), "+f"((c)[89]), "+f"((c)[90]), "+f"((c)[91]), "+f"((c)[92]), "+f"((c)[93]), "+f"((c)[94]), "+f"((c)[95]), "+f"((c)[96]), "+f"((c)[97]), "+f"((c)[98]), "+f"((c)[99]), "+f"((c)[100]), "+f"((c)[101]), "+f"((c)[102]), "+f"((c)[103]), "+f"((c)[104]), "+f"((c)[105]), "+f"((c)[106]), "+f"((c)[107]), "+f"((c)[108]), "+f"((c)[109]), "+f"((c)[110]), "+f"((c)[111]), "+f"((c)[112]), "+f"((c)[113]), "+f"((c)[114]), "+f"((c)[115]), "+f"((c)[116]), "+f"((c)[117]), "+f"((c)[118]), "+f"((c)[119]), "+f"((c)[120]), "+f"((c)[121]), "+f"((c)[122]), "+f"((c)[123]), "+f"((c)[124]), "+f"((c)[125]), "+f"((c)[126]), "+f"((c)[127]) \
  : "r"((int) (adds)), "l"(descriptor(b, b_place, b_leading, b_stride, b_width)), "n"(b_turned), "l"(descriptor(a, a_place, a_leading, a_stride, a_width)), "n"(a_turned))

extern "C" __global__ void __launch_bounds__(288, 1) feinsum_kernel(const __grid_constant__ tensor_map map, const __grid_constant__ tensor_map map_0, const __grid_constant__ tensor_map map_1)
{
  __builtin_assume(threadIdx.x < 288);
  int elected;
  int elected_0;
  int elected_1;
  int elected_2;
  int elected_3;
  float run[2];
  extern __shared__ __align__(1024) unsigned char shared_pool[];
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  float sums_0[128];
  int tile_2;
  int tile_3;
  int turn;
  int turn_0;
  int turn_1;
  int visits;
  int warp;
  unsigned long long *const barriers = (unsigned long long *) (shared_pool + 212992);
  unsigned long long *const barriers_0 = (unsigned long long *) (shared_pool + 213040);
  unsigned short *const tile = (unsigned short *) (shared_pool + 65536);
  unsigned short *const tile_0 = (unsigned short *) (shared_pool + 114688);
  unsigned short *const tile_1 = (unsigned short *) (shared_pool + 0);

  warp = warp_number();
  visits = (int) ((unsigned) (1024 + -1 * bIdx(x) + 131) / 132);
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
  if (tIdx(x) == 0)
  {
    #pragma unroll
    for (int copy_0 = 0; copy_0 <= 2; ++copy_0)
    {
      begin_barrier(&(barriers_0[2 * copy_0]), 1);
      begin_barrier(&(barriers_0[2 * copy_0 + 1]), 8);
    }
  }
  turn_1 = 0;
  fence_threads();
  __syncthreads() /* Barrier inserted due to s10 */;
  if (7 < warp)
  {
    #pragma unroll 1
    for (int visit = 0; visit <= visits + -1; ++visit)
    {
      tile_2 = bIdx(x) + 132 * visit;
      start = (int) ((unsigned) (tile_2) / 8);
      start_0 = 128 * (int) ((unsigned) ((int) ((unsigned) (tile_2) / 2)) % 4);
      start_1 = 256 * (int) ((unsigned) (tile_2) % 2);
      #pragma unroll 1
      for (int step = 0; step <= 7; ++step)
      {
        start_2 = 64 * step;
        keep_in_step();
        if ((int) ((unsigned) (warp) % 4) == 0)
        {
          elected = is_elected();
          if (elected != 0)
          {
            wait_for_phase(&(barriers[2 * (int) ((unsigned) (turn) % 3) + 1]), 1 + -1 * (int) ((unsigned) (turn) / 3));
            announce_bytes(&(barriers[2 * (int) ((unsigned) (turn) % 3)]), 16384);
            load_box2(&(tile[8192 * (int) ((unsigned) (turn) % 3)]), &(barriers[2 * (int) ((unsigned) (turn) % 3)]), start_2, 512 * start + start_0, map);
          }
        }
        keep_in_step();
        if ((int) ((unsigned) (warp) % 4) == 0)
        {
          elected_0 = is_elected();
          if (elected_0 != 0)
          {
            wait_for_phase(&(barriers_0[2 * (int) ((unsigned) (turn_0) % 3) + 1]), 1 + -1 * (int) ((unsigned) (turn_0) / 3));
            announce_bytes(&(barriers_0[2 * (int) ((unsigned) (turn_0) % 3)]), 32768);
            load_box2(&(tile_0[16384 * (int) ((unsigned) (turn_0) % 3)]), &(barriers_0[2 * (int) ((unsigned) (turn_0) % 3)]), start_2, 512 * start + start_1, map_0);
          }
        }
        turn_0 = (int) ((unsigned) (turn_0 + 1) % 6);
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
    tile_3 = bIdx(x) + 132 * visit_0;
    start_3 = (int) ((unsigned) (tile_3) / 8);
    start_4 = 128 * (int) ((unsigned) ((int) ((unsigned) (tile_3) / 2)) % 4);
    start_5 = 256 * (int) ((unsigned) (tile_3) % 2);
    #pragma unroll 1
    for (int step_0 = 0; step_0 <= 7; ++step_0)
    {
      start_6 = 64 * step_0;
      keep_in_step();
      wait_for_phase(&(barriers[2 * (int) ((unsigned) (turn) % 3)]), (int) ((unsigned) (turn) / 3));
      keep_in_step();
      wait_for_phase(&(barriers_0[2 * (int) ((unsigned) (turn_0) % 3)]), (int) ((unsigned) (turn_0) / 3));
      begin_products(&(sums_0[0]), 128);
      #pragma unroll
      for (int k = 0; k <= 3; ++k)
        wgmma_bfloat16_n256(&(sums_0[0]), 0 < step_0 + k, &(tile[8192 * (int) ((unsigned) (turn) % 3)]), (int) ((unsigned) (16 * k) / 64) * 8192 + 64 * ((int) ((unsigned) (warp) / 4) * 1 + 0) * 64 + (int) ((unsigned) (16 * k) % 64), 8192, 512, 64, 0, &(tile_0[16384 * (int) ((unsigned) (turn_0) % 3)]), (int) ((unsigned) (16 * k) / 64) * 16384 + 0 + (int) ((unsigned) (16 * k) % 64), 16384, 512, 64, 0);
      end_products(&(sums_0[0]), 128);
      warp_arrives(&(barriers_0[2 * (int) ((unsigned) (turn_0) % 3) + 1]));
      turn_0 = (int) ((unsigned) (turn_0 + 1) % 6);
      warp_arrives(&(barriers[2 * (int) ((unsigned) (turn) % 3) + 1]));
      turn = (int) ((unsigned) (turn + 1) % 6);
    }
    if ((int) ((unsigned) (warp) % 4) == 0)
    {
      elected_1 = is_elected();
      if (elected_1 != 0)
        wait_for_stores(0);
    }
    team_barrier((int) ((unsigned) (warp) / 4), 128);
    #pragma unroll
    for (int slot = 0; slot <= 63; ++slot)
    {
      #pragma unroll
      for (int member = 0; member <= 1; ++member)
        run[member] = sums_0[2 * slot + member];
      store_run_bfloat16(&(tile_1[16384 * (int) ((unsigned) (warp) / 4) + 16384 * turn_1 + 4096 * (int) ((unsigned) (8 * (int) ((unsigned) (slot * 2 * 1 + 0) / 4) + 2 * (int) ((unsigned) (tIdx(x)) % 4) + (int) ((unsigned) (slot * 2 * 1 + 0) % 2)) / 64) + 1024 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + 512 * (int) ((unsigned) ((int) ((unsigned) (slot * 2 * 1 + 0) / 2)) % 2) + 64 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * ((int) ((unsigned) ((int) ((unsigned) (8 * (int) ((unsigned) (slot * 2 * 1 + 0) / 4) + 2 * (int) ((unsigned) (tIdx(x)) % 4) + (int) ((unsigned) (slot * 2 * 1 + 0) % 2)) / 8)) % 8) ^ (int) ((unsigned) (16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + 8 * (int) ((unsigned) ((int) ((unsigned) (slot * 2 * 1 + 0) / 2)) % 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 8)) + (int) ((unsigned) (8 * (int) ((unsigned) (slot * 2 * 1 + 0) / 4) + 2 * (int) ((unsigned) (tIdx(x)) % 4) + (int) ((unsigned) (slot * 2 * 1 + 0) % 2)) % 8)]), &(run[0]), 2);
    }
    fence_threads();
    team_barrier((int) ((unsigned) (warp) / 4), 128);
    if ((int) ((unsigned) (warp) % 4) == 0)
    {
      elected_2 = is_elected();
      if (elected_2 != 0)
      {
        #pragma unroll
        for (int box = 0; box <= 3; ++box)
          store_box2(&(tile_1[16384 * (int) ((unsigned) (warp) / 4) + 16384 * turn_1 + 4096 * box]), start_5 + 64 * box, 512 * start_3 + start_4 + 64 * (int) ((unsigned) (warp) / 4), map_1);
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
