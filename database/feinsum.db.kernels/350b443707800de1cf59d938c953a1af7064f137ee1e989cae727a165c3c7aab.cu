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


extern "C" __global__ void __launch_bounds__(480, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 480);
  double a[2];
  double b[3];
  double c[3 * 4];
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
  int start_10;
  int start_11;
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
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 82944);

  visits = (int) ((unsigned) (5184 + -1 * bIdx(x) + 527) / 528);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  tile = bIdx(x) + 528 * loading_visit;
  start = 4 * (int) ((unsigned) (tile) / 288);
  start_0 = (int) ((unsigned) ((int) ((unsigned) (tile) / 4)) % 72);
  start_1 = 18 * (int) ((unsigned) (tile) % 4);
  start_2 = 8 * (int) ((unsigned) (loading_step) / 9);
  start_3 = 8 * (int) ((unsigned) (loading_step) % 9);
  if (loading_visit < visits)
  {
    #pragma unroll 10
    for (int step = 0; step <= 9; ++step)
    {
      task = (int) ((unsigned) (tIdx(x)) / 8) + 60 * step;
      if (task < 576)
        load_async8(&(input_tile[(int) ((unsigned) (tIdx(x)) % 8) + 9 * task]), &(input[373248 * start_0 + 5184 * start_2 + start_3 + (int) ((unsigned) (tIdx(x)) % 8) + 72 * task]), 1);
    }
    if (tIdx(x) < 432)
    {
      #pragma unroll 11
      for (int step_0 = 0; step_0 <= 10; ++step_0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 144) + 3 * step_0;
        if (task_0 < 32)
          load_async8(&(input_tile_0[9 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 8) + 164 * task_0]), &(input_0[373248 * start + 373248 * (int) ((unsigned) (task_0) / 8) + 5184 * start_3 + 5184 * (int) ((unsigned) (task_0) % 8) + 72 * start_1 + 72 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 8) + start_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 8)]), 1);
      }
    }
  }
  commit_loads();
  loading_visit = loading_visit + ((loading_step + 1 < 81) ? 0 : 1);
  loading_step = ((loading_step + 1 < 81) ? loading_step + 1 : 0);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 2; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 3; ++f_0)
        c[4 * f + f_0] = (double) (0);
    }
    #pragma unroll 1
    for (int step_1 = 0; step_1 <= 80; ++step_1)
    {
      wait_for_loads(0);
      __syncthreads() /* Barrier inserted due to s19 */;
      tile_0 = bIdx(x) + 528 * loading_visit;
      start_4 = 4 * (int) ((unsigned) (tile_0) / 288);
      start_5 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 4)) % 72);
      start_6 = 18 * (int) ((unsigned) (tile_0) % 4);
      start_7 = 8 * (int) ((unsigned) (loading_step) / 9);
      start_8 = 8 * (int) ((unsigned) (loading_step) % 9);
      if (loading_visit < visits)
      {
        #pragma unroll 10
        for (int step_2 = 0; step_2 <= 9; ++step_2)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 8) + 60 * step_2;
          if (task_1 < 576)
            load_async8(&(input_tile[5184 * (int) ((unsigned) (turn + 1) % 2) + (int) ((unsigned) (tIdx(x)) % 8) + 9 * task_1]), &(input[373248 * start_5 + 5184 * start_7 + start_8 + (int) ((unsigned) (tIdx(x)) % 8) + 72 * task_1]), 1);
        }
        if (tIdx(x) < 432)
        {
          #pragma unroll 11
          for (int step_3 = 0; step_3 <= 10; ++step_3)
          {
            task_2 = (int) ((unsigned) (tIdx(x)) / 144) + 3 * step_3;
            if (task_2 < 32)
              load_async8(&(input_tile_0[5246 * (int) ((unsigned) (turn + 1) % 2) + 9 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 8) + 164 * task_2]), &(input_0[373248 * start_4 + 373248 * (int) ((unsigned) (task_2) / 8) + 5184 * start_8 + 5184 * (int) ((unsigned) (task_2) % 8) + 72 * start_6 + 72 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 8) + start_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 8)]), 1);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 81) ? 0 : 1);
      loading_step = ((loading_step + 1 < 81) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 7; ++round)
      {
        #pragma unroll
        for (int round_0 = 0; round_0 <= 1; ++round_0)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 1; ++f_1)
          {
            line = ((16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 15)) / 3) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_1 < 71) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 15)) / 3) * 1 + 0) * 16 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_1 : 71);
            a[f_1] = input_tile[5184 * (int) ((unsigned) (turn) % 2) + 648 * round + 9 * line + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          }
          #pragma unroll
          for (int f_2 = 0; f_2 <= 2; ++f_2)
          {
            line_0 = 24 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 15)) % 3) + 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
            b[f_2] = input_tile_0[5246 * (int) ((unsigned) (turn) % 2) + 1312 * (int) ((unsigned) (line_0) / 18) + 656 * round_0 + 164 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 9 * (int) ((unsigned) (line_0) % 18) + round];
          }
          #pragma unroll
          for (int f_3 = 0; f_3 <= 2; ++f_3)
            mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
        }
      }
      turn = (int) ((unsigned) (turn + 1) % 2);
    }
    tile_1 = bIdx(x) + 528 * visit;
    start_9 = 4 * (int) ((unsigned) (tile_1) / 288);
    start_10 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 4)) % 72);
    start_11 = 18 * (int) ((unsigned) (tile_1) % 4);
    #pragma unroll
    for (int f_4 = 0; f_4 <= 2; ++f_4)
    {
      #pragma unroll
      for (int f_5 = 0; f_5 <= 3; ++f_5)
      {
        line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 15)) / 3) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_5) / 2);
        line_2 = 24 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 15)) % 3) + 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
        if (line_1 < 72)
          output[373248 * start_9 + 373248 * (int) ((unsigned) (line_2) / 18) + 5184 * start_10 + 72 * line_1 + start_11 + (int) ((unsigned) (line_2) % 18)] = c[4 * f_4 + f_5];
      }
    }
  }
}
