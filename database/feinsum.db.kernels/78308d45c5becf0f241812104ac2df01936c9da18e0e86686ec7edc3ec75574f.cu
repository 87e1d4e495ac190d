#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
#if __CUDA_ARCH__ >= 800
#define commit_loads() asm volatile("cp.async.commit_group;" ::: "memory")
#else
#define commit_loads()
#endif

inline __device__ void load_async8(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 8 : 0)
    : "memory");
}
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
  double b[2];
  double c[2 * 2 * 4];
  int length;
  int length_0;
  int length_1;
  int length_2;
  int line;
  int line_0;
  int line_1;
  int line_2;
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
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
  int task_5;
  int tile;
  int tile_0;
  int tile_1;
  int tile_2;
  int turn;
  int visits;
  double *const input_tile = (double *) (shared_pool + 49152);
  double *const input_tile_0 = (double *) (shared_pool + 90624);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (651 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 2; ++ahead)
  {
    tile = bIdx(x) + 132 * loading_visit;
    start = (int) ((unsigned) (tile) / 31);
    start_0 = 64 * (int) ((unsigned) (tile) % 31);
    length = ((-1 * start_0 + 1953 < 64) ? 1953 + -1 * start_0 : 64);
    start_1 = 19 * loading_step;
    if (loading_visit < visits)
    {
      #pragma unroll 4
      for (int step = 0; step <= 3; ++step)
      {
        task = (int) ((unsigned) (tIdx(x)) / 64) + 6 * step;
        if (task < 19)
          load_async8(&(input_tile[1296 * (int) ((unsigned) (ahead) % 4) + 68 * task + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[41013 * start_1 + 41013 * task + 1953 * start + start_0 + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < length);
      }
      if (tIdx(x) < 372)
      {
        #pragma unroll 5
        for (int step_0 = 0; step_0 <= 4; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 93) + 4 * step_0;
          if (task_0 < 19)
            load_async8(&(input_tile_0[1904 * (int) ((unsigned) (ahead) % 4) + 100 * task_0 + (int) ((unsigned) (tIdx(x)) % 93)]), &(input[93 * start_1 + 93 * task_0 + (int) ((unsigned) (tIdx(x)) % 93)]), 1);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 6) ? 0 : 1);
    loading_step = ((loading_step + 1 < 6) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 1; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[8 * f + 4 * f_0 + f_1] = (double) (0);
      }
    }
    #pragma unroll 1
    for (int step_1 = 0; step_1 <= 5; ++step_1)
    {
      wait_for_loads(2);
      __syncthreads() /* Barrier inserted due to s18 */;
      if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 128)) % 2) == 0)
      {
        tile_0 = bIdx(x) + 132 * loading_visit;
        start_2 = (int) ((unsigned) (tile_0) / 31);
        start_3 = 64 * (int) ((unsigned) (tile_0) % 31);
        length_0 = ((-1 * start_3 + 1953 < 64) ? 1953 + -1 * start_3 : 64);
        start_4 = 19 * loading_step;
        if (loading_visit < visits)
        {
          #pragma unroll 4
          for (int step_2 = 0; step_2 <= 3; ++step_2)
          {
            task_1 = (int) ((unsigned) (tIdx(x)) / 64) + 6 * step_2;
            if (task_1 < 19)
              load_async8(&(input_tile[1296 * (int) ((unsigned) (turn + 3) % 4) + 68 * task_1 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[41013 * start_4 + 41013 * task_1 + 1953 * start_2 + start_3 + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < length_0);
          }
          if (tIdx(x) < 372)
          {
            #pragma unroll 5
            for (int step_3 = 0; step_3 <= 4; ++step_3)
            {
              task_2 = (int) ((unsigned) (tIdx(x)) / 93) + 4 * step_3;
              if (task_2 < 19)
                load_async8(&(input_tile_0[1904 * (int) ((unsigned) (turn + 3) % 4) + 100 * task_2 + (int) ((unsigned) (tIdx(x)) % 93)]), &(input[93 * start_4 + 93 * task_2 + (int) ((unsigned) (tIdx(x)) % 93)]), 1);
            }
          }
        }
        commit_loads();
        loading_visit = loading_visit + ((loading_step + 1 < 6) ? 0 : 1);
        loading_step = ((loading_step + 1 < 6) ? loading_step + 1 : 0);
      }
      #pragma unroll
      for (int round = 0; round <= 4; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) / 6) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
            a[2 * f_2 + f_3] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 19) ? input_tile[1296 * (int) ((unsigned) (turn) % 4) + 272 * round + 68 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line] : (double) (0));
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 1; ++f_4)
        {
          line_0 = ((16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) % 6) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 92) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) % 6) * 2 + f_4) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 92);
          b[f_4] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 19) ? input_tile_0[1904 * (int) ((unsigned) (turn) % 4) + 400 * round + 100 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0] : (double) (0));
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 1; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 1; ++f_6)
            mma_float64(&(c[8 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 128)) % 2) == 1)
      {
        tile_1 = bIdx(x) + 132 * loading_visit;
        start_5 = (int) ((unsigned) (tile_1) / 31);
        start_6 = 64 * (int) ((unsigned) (tile_1) % 31);
        length_1 = ((-1 * start_6 + 1953 < 64) ? 1953 + -1 * start_6 : 64);
        start_7 = 19 * loading_step;
        if (loading_visit < visits)
        {
          #pragma unroll 4
          for (int step_4 = 0; step_4 <= 3; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 64) + 6 * step_4;
            if (task_3 < 19)
              load_async8(&(input_tile[1296 * (int) ((unsigned) (turn + 3) % 4) + 68 * task_3 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[41013 * start_7 + 41013 * task_3 + 1953 * start_5 + start_6 + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < length_1);
          }
          if (tIdx(x) < 372)
          {
            #pragma unroll 5
            for (int step_5 = 0; step_5 <= 4; ++step_5)
            {
              task_4 = (int) ((unsigned) (tIdx(x)) / 93) + 4 * step_5;
              if (task_4 < 19)
                load_async8(&(input_tile_0[1904 * (int) ((unsigned) (turn + 3) % 4) + 100 * task_4 + (int) ((unsigned) (tIdx(x)) % 93)]), &(input[93 * start_7 + 93 * task_4 + (int) ((unsigned) (tIdx(x)) % 93)]), 1);
            }
          }
        }
        commit_loads();
        loading_visit = loading_visit + ((loading_step + 1 < 6) ? 0 : 1);
        loading_step = ((loading_step + 1 < 6) ? loading_step + 1 : 0);
      }
      turn = (int) ((unsigned) (turn + 1) % 4);
    }
    tile_2 = bIdx(x) + 132 * visit;
    start_8 = (int) ((unsigned) (tile_2) / 31);
    start_9 = 64 * (int) ((unsigned) (tile_2) % 31);
    length_2 = ((-1 * start_9 + 1953 < 64) ? 1953 + -1 * start_9 : 64);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 1; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 1; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) / 6) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) % 6) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          if (line_2 < 93)
            output_tile[66 * line_2 + line_1] = c[8 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s56 */;
    #pragma unroll 16
    for (int step_6 = 0; step_6 <= 15; ++step_6)
    {
      task_5 = (int) ((unsigned) (tIdx(x)) / 64) + 6 * step_6;
      if ((int) ((unsigned) (tIdx(x)) % 64) < length_2 && task_5 < 93)
        output[181629 * start_8 + 1953 * task_5 + start_9 + (int) ((unsigned) (tIdx(x)) % 64)] = output_tile[66 * task_5 + (int) ((unsigned) (tIdx(x)) % 64)];
    }
  }
}
