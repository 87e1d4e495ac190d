#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
#if __CUDA_ARCH__ >= 800
#define commit_loads() asm volatile("cp.async.commit_group;" ::: "memory")
#else
#define commit_loads()
#endif

inline __device__ void load_async16(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 16 : 0)
    : "memory");
}
inline __device__ void load_async8(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;"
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

extern "C" __global__ void __launch_bounds__(512, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ scratch)
{
  __builtin_assume(threadIdx.x < 512);
  double a[3 * 2];
  double b[3];
  double c[3 * 3 * 4];
  int depth;
  int depth_0;
  int line;
  int line_0;
  int line_1;
  int line_2;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int split;
  int split_0;
  int split_1;
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  int start_7;
  int start_8;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  int warp;
  unsigned long long *const barriers = (unsigned long long *) (shared_pool + 85152);
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 64416);

  visits = (int) ((unsigned) (108 + -1 * bIdx(x) + 131) / 132);
  warp = warp_number();
  turn = 0;
  if (tIdx(x) == 0)
  {
    #pragma unroll
    for (int copy = 0; copy <= 2; ++copy)
    {
      begin_barrier(&(barriers[2 * copy]), 4);
      begin_barrier(&(barriers[2 * copy + 1]), 12);
    }
  }
  fence_threads();
  __syncthreads() /* Barrier inserted due to s6 */;
  if (11 < warp)
  {
    give_up_registers(56);
    #pragma unroll 1
    for (int visit = 0; visit <= visits + -1; ++visit)
    {
      tile = bIdx(x) + 132 * visit;
      split = (int) ((unsigned) (tile) / 27);
      start = 8 * (int) ((unsigned) ((int) ((unsigned) (tile) / 3)) % 9);
      start_0 = 24 * (int) ((unsigned) (tile) % 3);
      #pragma unroll 1
      for (int step = 0; step <= 107; ++step)
      {
        depth = split + 4 * step;
        start_1 = 12 * (int) ((unsigned) (depth) / 72);
        start_2 = (int) ((unsigned) (depth) % 72);
        keep_in_step();
        wait_for_phase(&(barriers[2 * (int) ((unsigned) (turn) % 3) + 1]), 1 + -1 * (int) ((unsigned) (turn) / 3));
        skew = misalignment(&(input_0[0]));
        if ((int) ((unsigned) (tIdx(x)) % 128) < 120)
        {
          if (skew == 0)
          {
            #pragma unroll 10
            for (int step_0 = 0; step_0 <= 9; ++step_0)
            {
              task = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 12) + 10 * step_0;
              if (task < 96)
                load_async16(&(input_tile[2684 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 12) + 28 * task]), &(input_0[373248 * start + 373248 * (int) ((unsigned) (task) / 12) + 5184 * start_1 + 5184 * (int) ((unsigned) (task) % 12) + 72 * start_2 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 12)]), 1);
            }
          }
          if (!(skew == 0))
          {
            #pragma unroll 1
            for (int step_1 = 0; step_1 <= 19; ++step_1)
            {
              task_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 24) + 5 * step_1;
              if (task_0 < 96)
                load_async8(&(input_tile[2684 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 24) + 28 * task_0]), &(input_0[373248 * start + 373248 * (int) ((unsigned) (task_0) / 12) + 5184 * start_1 + 5184 * (int) ((unsigned) (task_0) % 12) + 72 * start_2 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 24)]), 1);
            }
          }
        }
        skew_0 = misalignment(&(input[0]));
        if (skew_0 == 0 && (int) ((unsigned) (tIdx(x)) % 128) < 126)
        {
          #pragma unroll 4
          for (int step_2 = 0; step_2 <= 3; ++step_2)
          {
            task_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 6) + 21 * step_2;
            if (task_1 < 72)
              load_async16(&(input_tile_0[864 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 12 * task_1 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 6)]), &(input[5184 * start_2 + 72 * task_1 + start_1 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 6)]), 1);
          }
        }
        if (!(skew_0 == 0) && (int) ((unsigned) (tIdx(x)) % 128) < 120)
        {
          #pragma unroll 1
          for (int step_3 = 0; step_3 <= 7; ++step_3)
          {
            task_2 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 12) + 10 * step_3;
            if (task_2 < 72)
              load_async8(&(input_tile_0[864 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 12 * task_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 12)]), &(input[5184 * start_2 + 72 * task_2 + start_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 12)]), 1);
          }
        }
        announce_loads(&(barriers[2 * (int) ((unsigned) (turn) % 3)]));
        warp_arrives(&(barriers[2 * (int) ((unsigned) (turn) % 3)]));
        turn = (int) ((unsigned) (turn + 1) % 6);
      }
    }
    commit_loads();
    wait_for_loads(0);
    retire();
  }
  take_registers(152);
  #pragma unroll 1
  for (int visit_0 = 0; visit_0 <= visits + -1; ++visit_0)
  {
    tile_0 = bIdx(x) + 132 * visit_0;
    split_0 = (int) ((unsigned) (tile_0) / 27);
    start_3 = 8 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 3)) % 9);
    start_4 = 24 * (int) ((unsigned) (tile_0) % 3);
    #pragma unroll
    for (int f = 0; f <= 2; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 2; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[12 * f + 4 * f_0 + f_1] = (double) (0);
      }
    }
    #pragma unroll 1
    for (int step_4 = 0; step_4 <= 107; ++step_4)
    {
      depth_0 = split_0 + 4 * step_4;
      start_5 = 12 * (int) ((unsigned) (depth_0) / 72);
      start_6 = (int) ((unsigned) (depth_0) % 72);
      keep_in_step();
      wait_for_phase(&(barriers[2 * (int) ((unsigned) (turn) % 3)]), (int) ((unsigned) (turn) / 3));
      #pragma unroll
      for (int round = 0; round <= 2; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 2; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) / 3) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
            a[2 * f_2 + f_3] = input_tile[2684 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 336 * (int) ((unsigned) (line) / 24) + 112 * round + 28 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line) % 24)];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 2; ++f_4)
        {
          line_0 = 24 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) % 3) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = input_tile_0[864 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 12 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 2; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 2; ++f_6)
            mma_float64(&(c[12 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      warp_arrives(&(barriers[2 * (int) ((unsigned) (turn) % 3) + 1]));
      turn = (int) ((unsigned) (turn + 1) % 6);
    }
    tile_1 = bIdx(x) + 132 * visit_0;
    split_1 = (int) ((unsigned) (tile_1) / 27);
    start_7 = 8 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 3)) % 9);
    start_8 = 24 * (int) ((unsigned) (tile_1) % 3);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 2; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 2; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) / 3) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 24 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) % 3) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          scratch[373248 * split_1 + 5184 * start_7 + 5184 * (int) ((unsigned) (line_1) / 24) + 72 * line_2 + start_8 + (int) ((unsigned) (line_1) % 24)] = c[12 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
  }
}
