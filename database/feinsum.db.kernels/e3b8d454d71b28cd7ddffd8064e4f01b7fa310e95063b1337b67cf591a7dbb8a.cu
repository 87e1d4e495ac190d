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


extern "C" __global__ void __launch_bounds__(384, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 384);
  double a[2 * 2];
  double b[3];
  double c[2 * 3 * 4];
  int line;
  int line_0;
  int line_1;
  int line_2;
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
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
  int start_9;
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
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 150976);

  visits = (int) ((unsigned) (6144 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  tile = bIdx(x) + 132 * loading_visit;
  start = (int) ((unsigned) (tile) / 192);
  start_0 = (int) ((unsigned) ((int) ((unsigned) (tile) / 6)) % 32);
  start_1 = 8 * (int) ((unsigned) (tile) % 6);
  start_2 = 24 * loading_step;
  if (loading_visit < visits)
  {
    #pragma unroll 16
    for (int step = 0; step <= 23; ++step)
    {
      task = (int) ((unsigned) (tIdx(x)) / 48) + 8 * step;
      load_async8(&(input_tile[1180 * (int) ((unsigned) (task) / 24) + 49 * (int) ((unsigned) (task) % 24) + (int) ((unsigned) (tIdx(x)) % 48)]), &(input_0[2359296 * start_1 + 2359296 * (int) ((unsigned) (task) / 24) + 73728 * start_0 + 2304 * start + 48 * start_2 + 48 * (int) ((unsigned) (task) % 24) + (int) ((unsigned) (tIdx(x)) % 48)]), 1);
    }
    skew = misalignment(&(input[0]));
    if (skew == 0 && tIdx(x) < 288)
    {
      task_0 = (int) ((unsigned) (tIdx(x)) / 288);
      load_async16(&(input_tile_0[28 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 288)) / 12) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 288)) % 12)]), &(input[24 * start_2 + 2 * (int) ((unsigned) (tIdx(x)) % 288)]), 1);
    }
    if (!(skew == 0))
    {
      #pragma unroll 1
      for (int step_0 = 0; step_0 <= 1; ++step_0)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 24) + 16 * step_0;
        if (task_1 < 24)
          load_async8(&(input_tile_0[28 * task_1 + (int) ((unsigned) (tIdx(x)) % 24)]), &(input[24 * start_2 + 24 * task_1 + (int) ((unsigned) (tIdx(x)) % 24)]), 1);
      }
    }
  }
  commit_loads();
  loading_visit = loading_visit + ((loading_step + 1 < 2) ? 0 : 1);
  loading_step = ((loading_step + 1 < 2) ? loading_step + 1 : 0);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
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
    for (int step_1 = 0; step_1 <= 1; ++step_1)
    {
      wait_for_loads(0);
      __syncthreads() /* Barrier inserted due to s21 */;
      tile_0 = bIdx(x) + 132 * loading_visit;
      start_3 = (int) ((unsigned) (tile_0) / 192);
      start_4 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 6)) % 32);
      start_5 = 8 * (int) ((unsigned) (tile_0) % 6);
      start_6 = 24 * loading_step;
      if (loading_visit < visits)
      {
        #pragma unroll 16
        for (int step_2 = 0; step_2 <= 23; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 48) + 8 * step_2;
          load_async8(&(input_tile[9436 * (int) ((unsigned) (turn + 1) % 2) + 1180 * (int) ((unsigned) (task_2) / 24) + 49 * (int) ((unsigned) (task_2) % 24) + (int) ((unsigned) (tIdx(x)) % 48)]), &(input_0[2359296 * start_5 + 2359296 * (int) ((unsigned) (task_2) / 24) + 73728 * start_4 + 2304 * start_3 + 48 * start_6 + 48 * (int) ((unsigned) (task_2) % 24) + (int) ((unsigned) (tIdx(x)) % 48)]), 1);
        }
        skew_0 = misalignment(&(input[0]));
        if (skew_0 == 0 && tIdx(x) < 288)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 288);
          load_async16(&(input_tile_0[668 * (int) ((unsigned) (turn + 1) % 2) + 28 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 288)) / 12) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 288)) % 12)]), &(input[24 * start_6 + 2 * (int) ((unsigned) (tIdx(x)) % 288)]), 1);
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_3 = 0; step_3 <= 1; ++step_3)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 24) + 16 * step_3;
            if (task_4 < 24)
              load_async8(&(input_tile_0[668 * (int) ((unsigned) (turn + 1) % 2) + 28 * task_4 + (int) ((unsigned) (tIdx(x)) % 24)]), &(input[24 * start_6 + 24 * task_4 + (int) ((unsigned) (tIdx(x)) % 24)]), 1);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 2) ? 0 : 1);
      loading_step = ((loading_step + 1 < 2) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 5; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
            a[2 * f_2 + f_3] = input_tile[9436 * (int) ((unsigned) (turn) % 2) + 1180 * (int) ((unsigned) (line) % 8) + 196 * round + 49 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line) / 8)];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 2; ++f_4)
        {
          line_0 = 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = input_tile_0[668 * (int) ((unsigned) (turn) % 2) + 112 * round + 28 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 1; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 2; ++f_6)
            mma_float64(&(c[12 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      turn = (int) ((unsigned) (turn + 1) % 2);
    }
    tile_1 = bIdx(x) + 132 * visit;
    start_7 = (int) ((unsigned) (tile_1) / 192);
    start_8 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 6)) % 32);
    start_9 = 8 * (int) ((unsigned) (tile_1) % 6);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 1; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 2; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          output[1179648 * (int) ((unsigned) (line_1) / 8) + 36864 * start_7 + 1152 * start_8 + 48 * line_2 + start_9 + (int) ((unsigned) (line_1) % 8)] = c[12 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
  }
}
