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
#define store_wide16(to, from) (*(uint4 *) (to) = *(const uint4 *) (from))

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(512, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 512);
  double a[2];
  double b[4];
  double c[4 * 4];
  int line;
  int line_0;
  int line_1;
  int line_2;
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  double *const input_tile = (double *) (shared_pool + 73712);
  double *const input_tile_0 = (double *) (shared_pool + 123568);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (4608 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 2; ++ahead)
  {
    tile = bIdx(x) + 132 * loading_visit;
    start = 4 * (int) ((unsigned) (tile) / 48);
    start_0 = 8 * (int) ((unsigned) (tile) % 48);
    start_1 = 12 * loading_step;
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 2
        for (int step = 0; step <= 1; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 64) + 8 * step;
          if (task < 12)
            load_async16(&(input_tile[1558 * (int) ((unsigned) (ahead) % 4) + 130 * task + 2 * (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[6144 * start_1 + 6144 * task + 384 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 4) + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 4)]), 1);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 2; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 128) + 4 * step_0;
          load_async8(&(input_tile[1558 * (int) ((unsigned) (ahead) % 4) + 130 * task_0 + (int) ((unsigned) (tIdx(x)) % 128)]), &(input_0[6144 * start_1 + 6144 * task_0 + 384 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 8) + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 8)]), 1);
        }
      }
      if (tIdx(x) < 384)
      {
        #pragma unroll 2
        for (int step_1 = 0; step_1 <= 1; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 192) + 2 * step_1;
          load_async8(&(input_tile_0[816 * (int) ((unsigned) (ahead) % 4) + 204 * task_1 + 17 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 16) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 16)]), &(input[384 * start + 384 * task_1 + 16 * start_1 + (int) ((unsigned) (tIdx(x)) % 192)]), 1);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 2) ? 0 : 1);
    loading_step = ((loading_step + 1 < 2) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 3; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 3; ++f_0)
        c[4 * f + f_0] = (double) (0);
    }
    #pragma unroll 1
    for (int step_2 = 0; step_2 <= 1; ++step_2)
    {
      wait_for_loads(2);
      __syncthreads() /* Barrier inserted due to s20 */;
      #pragma unroll
      for (int round = 0; round <= 2; ++round)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 1; ++f_1)
        {
          line = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 16)) / 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_1;
          a[f_1] = input_tile[1558 * (int) ((unsigned) (turn) % 4) + 520 * round + 130 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 8 * (int) ((unsigned) (line) % 16) + (int) ((unsigned) (line) / 16)];
        }
        #pragma unroll
        for (int f_2 = 0; f_2 <= 3; ++f_2)
        {
          line_0 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 16)) % 2) + 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_2] = input_tile_0[816 * (int) ((unsigned) (turn) % 4) + 204 * (int) ((unsigned) (line_0) % 4) + 68 * round + 17 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line_0) / 4)];
        }
        #pragma unroll
        for (int f_3 = 0; f_3 <= 3; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
      }
      tile_0 = bIdx(x) + 132 * loading_visit;
      start_2 = 4 * (int) ((unsigned) (tile_0) / 48);
      start_3 = 8 * (int) ((unsigned) (tile_0) % 48);
      start_4 = 12 * loading_step;
      if (loading_visit < visits)
      {
        skew_0 = misalignment(&(input_0[0]));
        if (skew_0 == 0)
        {
          #pragma unroll 2
          for (int step_3 = 0; step_3 <= 1; ++step_3)
          {
            task_2 = (int) ((unsigned) (tIdx(x)) / 64) + 8 * step_3;
            if (task_2 < 12)
              load_async16(&(input_tile[1558 * (int) ((unsigned) (turn + 3) % 4) + 130 * task_2 + 2 * (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[6144 * start_4 + 6144 * task_2 + 384 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 4) + start_3 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 4)]), 1);
          }
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_4 = 0; step_4 <= 2; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 128) + 4 * step_4;
            load_async8(&(input_tile[1558 * (int) ((unsigned) (turn + 3) % 4) + 130 * task_3 + (int) ((unsigned) (tIdx(x)) % 128)]), &(input_0[6144 * start_4 + 6144 * task_3 + 384 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 8) + start_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 8)]), 1);
          }
        }
        if (tIdx(x) < 384)
        {
          #pragma unroll 2
          for (int step_5 = 0; step_5 <= 1; ++step_5)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 192) + 2 * step_5;
            load_async8(&(input_tile_0[816 * (int) ((unsigned) (turn + 3) % 4) + 204 * task_4 + 17 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 16) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 16)]), &(input[384 * start_2 + 384 * task_4 + 16 * start_4 + (int) ((unsigned) (tIdx(x)) % 192)]), 1);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 2) ? 0 : 1);
      loading_step = ((loading_step + 1 < 2) ? loading_step + 1 : 0);
      turn = (int) ((unsigned) (turn + 1) % 4);
    }
    tile_1 = bIdx(x) + 132 * visit;
    start_5 = 4 * (int) ((unsigned) (tile_1) / 48);
    start_6 = 8 * (int) ((unsigned) (tile_1) % 48);
    #pragma unroll
    for (int f_4 = 0; f_4 <= 3; ++f_4)
    {
      #pragma unroll
      for (int f_5 = 0; f_5 <= 3; ++f_5)
      {
        line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 16)) / 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
        line_2 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 16)) % 2) + 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
        output_tile[1152 * (int) ((unsigned) (line_1) / 16) + (int) ((unsigned) (line_1) % 16) + 18 * line_2] = c[4 * f_4 + f_5];
      }
    }
    __syncthreads() /* Barrier inserted due to s47 */;
    skew_1 = misalignment(&(output[0]));
    if (skew_1 == 0)
    {
      #pragma unroll 8
      for (int step_6 = 0; step_6 <= 7; ++step_6)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 512) + step_6;
        store_wide16(&(output[98304 * start_6 + 98304 * task_5 + 6144 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 512)) / 32) + 16 * start_5 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 512)) % 32)]), &(output_tile[1152 * task_5 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 512)) % 8) + 18 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 512)) / 8)]));
      }
    }
    if (!(skew_1 == 0))
    {
      #pragma unroll 1
      for (int step_7 = 0; step_7 <= 15; ++step_7)
      {
        task_6 = (int) ((unsigned) (tIdx(x)) / 64) + 8 * step_7;
        output[98304 * start_6 + 16 * start_5 + 6144 * task_6 + (int) ((unsigned) (tIdx(x)) % 64)] = output_tile[18 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 16) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 16) + 72 * task_6];
      }
    }
  }
}
