#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
inline __device__ void carry_float64x1(void *totals, void *sums)
{
  volatile double *total = (double *) totals;
  double *sum = (double *) sums;
  #pragma unroll
  for (int n = 0; n < 1; ++n)
  {
    double last = total[n], next = last + sum[n];
    sum[n] = next - next == 0 ? sum[n] - (next - last) : 0;
    total[n] = next;
  }
}
#if __CUDA_ARCH__ >= 800
#define commit_loads() asm volatile("cp.async.commit_group;" ::: "memory")
#else
#define commit_loads()
#endif

inline __device__ void load_line_async16(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 16 : 0)
    : "memory");
}
inline __device__ void load_line_async8(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 8, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 8 : 0)
    : "memory");
}
#define misalignment(address) ((int) ((size_t) (address) % 16))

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
#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif

#define shared_address(entry) ((unsigned) __cvta_generic_to_shared(entry))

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

extern "C" __global__ void __launch_bounds__(384, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ scratch)
{
  __builtin_assume(threadIdx.x < 384);
  double a[2];
  double b[15];
  double c[15 * 4];
  double carried[15 * 4];
  long long count;
  long long depth;
  long long depth_0;
  long long first;
  long long first_0;
  int left;
  int left_0;
  int length;
  int length_0;
  int line;
  int line_0;
  int line_1;
  int line_2;
  long long runs;
  long long runs_0;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  long long start;
  long long start_0;
  int steps;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  int warp;
  unsigned long long *const barriers = (unsigned long long *) (shared_pool + 178944);
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 768);
  double *const input_tile_1 = (double *) (shared_pool + 89856);

  count = (((n0 < 1) ? 1 : n0) + 31) / 32;
  visits = (int) ((unsigned) (132 + -1 * bIdx(x) + 527) / 528);
  steps = (int) ((1 * count + 131) / 132);
  warp = warp_number();
  turn = 0;
  if (tIdx(x) == 0)
  {
    #pragma unroll
    for (int copy = 0; copy <= 2; ++copy)
    {
      begin_barrier(&(barriers[2 * copy]), 4);
      begin_barrier(&(barriers[2 * copy + 1]), 8);
    }
  }
  fence_threads();
  __syncthreads() /* Barrier inserted due to s8 */;
  if (7 < warp)
  {
    give_up_registers(56);
    #pragma unroll 1
    for (int visit = 0; visit <= visits + -1; ++visit)
    {
      tile = bIdx(x) + 528 * visit;
      runs = (long long) ((int) ((unsigned) (steps + 255) / 256));
      #pragma unroll 1
      for (int run = 0; run <= runs + -1; ++run)
      {
        first = 256 * (long long) (run);
        left = (int) (((steps + -1 * first < 256) ? steps + -1 * first : 256));
        #pragma unroll 1
        for (int step = 0; step <= left + -1; ++step)
        {
          depth = tile + 132 * (first + step);
          start = 32 * depth;
          length = (int) (((n0 + -1 * start < 32) ? n0 + -1 * start : 32));
          keep_in_step();
          wait_for_phase(&(barriers[2 * (int) ((unsigned) (turn) % 3) + 1]), 1 + -1 * (int) ((unsigned) (turn) / 3));
          skew = misalignment(&(input[0]));
          if ((int) ((unsigned) (length * 1) % 2) == 0 && skew == 0 && (int) ((unsigned) (tIdx(x)) % 128) < 16)
          {
            task = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 16);
            load_line_async16(&(input_tile[32 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 16)]), &(input[start + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 16)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 16) < length);
          }
          if (!((int) ((unsigned) (length * 1) % 2) == 0 && skew == 0) && (int) ((unsigned) (tIdx(x)) % 128) < 32)
          {
            task_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32);
            load_line_async8(&(input_tile[32 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 32)]), &(input[start + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 32)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 32) < length);
          }
          skew_0 = misalignment(&(input_1[0]));
          if ((int) ((unsigned) (tIdx(x)) % 128) < 114)
          {
            if (skew_0 == 0)
            {
              #pragma unroll 16
              for (int step_0 = 0; step_0 <= 15; ++step_0)
              {
                task_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 57) + 2 * step_0;
                load_line_async16(&(input_tile_0[3712 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 116 * task_1 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 57)]), &(input_1[114 * start + 114 * task_1 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 57)]), task_1 < length);
              }
            }
            if (!(skew_0 == 0))
            {
              #pragma unroll 1
              for (int step_1 = 0; step_1 <= 31; ++step_1)
              {
                task_2 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 114) + step_1;
                load_line_async8(&(input_tile_0[3712 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 116 * task_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 114)]), &(input_1[114 * start + 114 * task_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 114)]), task_2 < length);
              }
            }
          }
          skew_1 = misalignment(&(input_0[0]));
          if ((int) ((unsigned) (tIdx(x)) % 128) < 114)
          {
            if (skew_1 == 0)
            {
              #pragma unroll 16
              for (int step_2 = 0; step_2 <= 15; ++step_2)
              {
                task_3 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 57) + 2 * step_2;
                load_line_async16(&(input_tile_1[3712 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 116 * task_3 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 57)]), &(input_0[114 * start + 114 * task_3 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 57)]), task_3 < length);
              }
            }
            if (!(skew_1 == 0))
            {
              #pragma unroll 1
              for (int step_3 = 0; step_3 <= 31; ++step_3)
              {
                task_4 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 114) + step_3;
                load_line_async8(&(input_tile_1[3712 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 116 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 114)]), &(input_0[114 * start + 114 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 114)]), task_4 < length);
              }
            }
          }
          announce_loads(&(barriers[2 * (int) ((unsigned) (turn) % 3)]));
          warp_arrives(&(barriers[2 * (int) ((unsigned) (turn) % 3)]));
          turn = (int) ((unsigned) (turn + 1) % 6);
        }
      }
    }
    commit_loads();
    wait_for_loads(0);
    retire();
  }
  take_registers(224);
  #pragma unroll 1
  for (int visit_0 = 0; visit_0 <= visits + -1; ++visit_0)
  {
    tile_0 = bIdx(x) + 528 * visit_0;
    #pragma unroll
    for (int f = 0; f <= 14; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 3; ++f_0)
        c[4 * f + f_0] = (double) (0);
    }
    #pragma unroll
    for (int i = 0; i <= 14; ++i)
    {
      #pragma unroll
      for (int i_0 = 0; i_0 <= 3; ++i_0)
        carried[4 * i + i_0] = (double) (0);
    }
    runs_0 = (long long) ((int) ((unsigned) (steps + 255) / 256));
    #pragma unroll 1
    for (int run_0 = 0; run_0 <= runs_0 + -1; ++run_0)
    {
      first_0 = 256 * (long long) (run_0);
      left_0 = (int) (((steps + -1 * first_0 < 256) ? steps + -1 * first_0 : 256));
      #pragma unroll 1
      for (int step_4 = 0; step_4 <= left_0 + -1; ++step_4)
      {
        depth_0 = tile_0 + 132 * (first_0 + step_4);
        start_0 = 32 * depth_0;
        length_0 = (int) (((n0 + -1 * start_0 < 32) ? n0 + -1 * start_0 : 32));
        keep_in_step();
        wait_for_phase(&(barriers[2 * (int) ((unsigned) (turn) % 3)]), (int) ((unsigned) (turn) / 3));
        #pragma unroll
        for (int round = 0; round <= 7; ++round)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 1; ++f_1)
          {
            line = ((16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_1 < 113) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_1 : 113);
            a[f_1] = input_tile[32 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] * input_tile_0[3712 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 464 * round + 116 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line];
          }
          #pragma unroll
          for (int f_2 = 0; f_2 <= 14; ++f_2)
          {
            line_0 = ((8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 113) ? (0 + f_2) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 113);
            b[f_2] = input_tile_1[3712 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 464 * round + 116 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0];
          }
          #pragma unroll
          for (int f_3 = 0; f_3 <= 14; ++f_3)
            mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
        }
        warp_arrives(&(barriers[2 * (int) ((unsigned) (turn) % 3) + 1]));
        turn = (int) ((unsigned) (turn + 1) % 6);
      }
      #pragma unroll
      for (int i_1 = 0; i_1 <= 14; ++i_1)
      {
        #pragma unroll
        for (int i_2 = 0; i_2 <= 3; ++i_2)
          carry_float64x1(&(carried[4 * i_1 + i_2]), &(c[4 * i_1 + i_2]));
      }
    }
    #pragma unroll
    for (int i_3 = 0; i_3 <= 14; ++i_3)
    {
      #pragma unroll
      for (int i_4 = 0; i_4 <= 3; ++i_4)
        c[4 * i_3 + i_4] = carried[4 * i_3 + i_4];
    }
    tile_1 = bIdx(x) + 528 * visit_0;
    #pragma unroll
    for (int f_4 = 0; f_4 <= 14; ++f_4)
    {
      #pragma unroll
      for (int f_5 = 0; f_5 <= 3; ++f_5)
      {
        line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
        line_2 = 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
        if (line_1 < 114 && line_2 < 114)
          scratch[12996 * tile_1 + 114 * line_2 + line_1] = c[4 * f_4 + f_5];
      }
    }
  }
}
