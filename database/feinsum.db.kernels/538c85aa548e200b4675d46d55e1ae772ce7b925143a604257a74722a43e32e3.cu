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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  double a[3 * 2];
  double b[3];
  double c[3 * 3 * 4];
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
  int start_10;
  int start_11;
  int start_12;
  int start_13;
  int start_14;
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
  double *const input_tile_0 = (double *) (shared_pool + 117696);

  visits = (int) ((unsigned) (2916 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  tile = bIdx(x) + 132 * loading_visit;
  start = 4 * (int) ((unsigned) (tile) / 162);
  start_0 = 24 * (int) ((unsigned) ((int) ((unsigned) (tile) / 54)) % 3);
  start_1 = 4 * (int) ((unsigned) ((int) ((unsigned) (tile) / 3)) % 18);
  start_2 = 24 * (int) ((unsigned) (tile) % 3);
  start_3 = 4 * (int) ((unsigned) (loading_step) / 4);
  start_4 = 18 * (int) ((unsigned) (loading_step) % 4);
  if (loading_visit < visits)
  {
    if (tIdx(x) < 252)
    {
      #pragma unroll 16
      for (int step = 0; step <= 27; ++step)
      {
        task = (int) ((unsigned) (tIdx(x)) / 18) + 14 * step;
        if (task < 384)
          load_async8(&(input_tile[19 * (int) ((unsigned) (task) % 24) + (int) ((unsigned) (tIdx(x)) % 18) + 460 * (int) ((unsigned) (task) / 24)]), &(input[373248 * start_1 + 373248 * (int) ((unsigned) (task) / 96) + 5184 * start_3 + 5184 * (int) ((unsigned) ((int) ((unsigned) (task) / 24)) % 4) + 72 * start_2 + 72 * (int) ((unsigned) (task) % 24) + start_4 + (int) ((unsigned) (tIdx(x)) % 18)]), 1);
      }
    }
    skew = misalignment(&(input_0[0]));
    if (skew == 0 && tIdx(x) < 240)
    {
      #pragma unroll 15
      for (int step_0 = 0; step_0 <= 14; ++step_0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 48) + 5 * step_0;
        if (task_0 < 72)
          load_async16(&(input_tile_0[96 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 48)]), &(input_0[373248 * start + 373248 * (int) ((unsigned) (task_0) / 18) + 5184 * start_4 + 5184 * (int) ((unsigned) (task_0) % 18) + 72 * start_0 + 72 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 48)) / 2) + start_3 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 48)) % 2)]), 1);
      }
    }
    if (!(skew == 0))
    {
      #pragma unroll 1
      for (int step_1 = 0; step_1 <= 26; ++step_1)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 4) + 64 * step_1;
        load_async8(&(input_tile_0[(int) ((unsigned) (tIdx(x)) % 4) + 4 * task_1]), &(input_0[373248 * start + 373248 * (int) ((unsigned) (task_1) / 432) + 5184 * start_4 + 5184 * (int) ((unsigned) ((int) ((unsigned) (task_1) / 24)) % 18) + 72 * start_0 + 72 * (int) ((unsigned) (task_1) % 24) + start_3 + (int) ((unsigned) (tIdx(x)) % 4)]), 1);
      }
    }
  }
  commit_loads();
  loading_visit = loading_visit + ((loading_step + 1 < 72) ? 0 : 1);
  loading_step = ((loading_step + 1 < 72) ? loading_step + 1 : 0);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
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
    for (int step_2 = 0; step_2 <= 71; ++step_2)
    {
      wait_for_loads(0);
      __syncthreads() /* Barrier inserted due to s23 */;
      tile_0 = bIdx(x) + 132 * loading_visit;
      start_5 = 4 * (int) ((unsigned) (tile_0) / 162);
      start_6 = 24 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 54)) % 3);
      start_7 = 4 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 3)) % 18);
      start_8 = 24 * (int) ((unsigned) (tile_0) % 3);
      start_9 = 4 * (int) ((unsigned) (loading_step) / 4);
      start_10 = 18 * (int) ((unsigned) (loading_step) % 4);
      if (loading_visit < visits)
      {
        if (tIdx(x) < 252)
        {
          #pragma unroll 16
          for (int step_3 = 0; step_3 <= 27; ++step_3)
          {
            task_2 = (int) ((unsigned) (tIdx(x)) / 18) + 14 * step_3;
            if (task_2 < 384)
              load_async8(&(input_tile[7356 * (int) ((unsigned) (turn + 1) % 2) + 19 * (int) ((unsigned) (task_2) % 24) + (int) ((unsigned) (tIdx(x)) % 18) + 460 * (int) ((unsigned) (task_2) / 24)]), &(input[373248 * start_7 + 373248 * (int) ((unsigned) (task_2) / 96) + 5184 * start_9 + 5184 * (int) ((unsigned) ((int) ((unsigned) (task_2) / 24)) % 4) + 72 * start_8 + 72 * (int) ((unsigned) (task_2) % 24) + start_10 + (int) ((unsigned) (tIdx(x)) % 18)]), 1);
          }
        }
        skew_0 = misalignment(&(input_0[0]));
        if (skew_0 == 0 && tIdx(x) < 240)
        {
          #pragma unroll 15
          for (int step_4 = 0; step_4 <= 14; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 48) + 5 * step_4;
            if (task_3 < 72)
              load_async16(&(input_tile_0[6912 * (int) ((unsigned) (turn + 1) % 2) + 96 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 48)]), &(input_0[373248 * start_5 + 373248 * (int) ((unsigned) (task_3) / 18) + 5184 * start_10 + 5184 * (int) ((unsigned) (task_3) % 18) + 72 * start_6 + 72 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 48)) / 2) + start_9 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 48)) % 2)]), 1);
          }
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 26; ++step_5)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 4) + 64 * step_5;
            load_async8(&(input_tile_0[6912 * (int) ((unsigned) (turn + 1) % 2) + (int) ((unsigned) (tIdx(x)) % 4) + 4 * task_4]), &(input_0[373248 * start_5 + 373248 * (int) ((unsigned) (task_4) / 432) + 5184 * start_10 + 5184 * (int) ((unsigned) ((int) ((unsigned) (task_4) / 24)) % 18) + 72 * start_6 + 72 * (int) ((unsigned) (task_4) % 24) + start_9 + (int) ((unsigned) (tIdx(x)) % 4)]), 1);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 72) ? 0 : 1);
      loading_step = ((loading_step + 1 < 72) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 17; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 2; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
            a[2 * f_2 + f_3] = input_tile[7356 * (int) ((unsigned) (turn) % 2) + 1840 * (int) ((unsigned) (line) / 24) + 460 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 19 * (int) ((unsigned) (line) % 24) + round];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 2; ++f_4)
        {
          line_0 = 24 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = input_tile_0[6912 * (int) ((unsigned) (turn) % 2) + 1728 * (int) ((unsigned) (line_0) / 24) + 96 * round + 4 * (int) ((unsigned) (line_0) % 24) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 2; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 2; ++f_6)
            mma_float64(&(c[12 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      turn = (int) ((unsigned) (turn + 1) % 2);
    }
    tile_1 = bIdx(x) + 132 * visit;
    start_11 = 4 * (int) ((unsigned) (tile_1) / 162);
    start_12 = 24 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 54)) % 3);
    start_13 = 4 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 3)) % 18);
    start_14 = 24 * (int) ((unsigned) (tile_1) % 3);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 2; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 2; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 24 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          output[373248 * start_13 + 373248 * (int) ((unsigned) (line_1) / 24) + 5184 * start_11 + 5184 * (int) ((unsigned) (line_2) / 24) + 72 * start_14 + 72 * (int) ((unsigned) (line_1) % 24) + start_12 + (int) ((unsigned) (line_2) % 24)] = c[12 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
  }
}
