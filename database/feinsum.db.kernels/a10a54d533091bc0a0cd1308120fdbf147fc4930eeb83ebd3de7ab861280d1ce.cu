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
  double a[2 * 2];
  double b[7];
  double c[2 * 7 * 4];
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
  double *const input_tile_0 = (double *) (shared_pool + 41472);

  visits = (int) ((unsigned) (1944 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  tile = bIdx(x) + 132 * loading_visit;
  start = 8 * (int) ((unsigned) (tile) / 216);
  start_0 = 8 * (int) ((unsigned) ((int) ((unsigned) (tile) / 24)) % 9);
  start_1 = 3 * (int) ((unsigned) (tile) % 24);
  start_2 = 12 * (int) ((unsigned) (loading_step) / 24);
  start_3 = 3 * (int) ((unsigned) (loading_step) % 24);
  if (loading_visit < visits)
  {
    #pragma unroll 9
    for (int step = 0; step <= 8; ++step)
    {
      task = (int) ((unsigned) (tIdx(x)) / 8) + 32 * step;
      load_async8(&(input_tile[(int) ((unsigned) (tIdx(x)) % 8) + 9 * task]), &(input_0[373248 * start_3 + 373248 * (int) ((unsigned) (task) / 96) + 5184 * start + 5184 * (int) ((unsigned) ((int) ((unsigned) (task) / 12)) % 8) + 72 * start_2 + 72 * (int) ((unsigned) (task) % 12) + start_0 + (int) ((unsigned) (tIdx(x)) % 8)]), 1);
    }
    skew = misalignment(&(input[0]));
    if (tIdx(x) < 216)
    {
      if (skew == 0)
      {
        #pragma unroll 16
        for (int step_0 = 0; step_0 <= 17; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 108) + 2 * step_0;
          load_async16(&(input_tile_0[652 * (int) ((unsigned) (task_0) / 3) + 216 * (int) ((unsigned) (task_0) % 3) + 2 * (int) ((unsigned) (tIdx(x)) % 108)]), &(input[373248 * start_2 + 373248 * (int) ((unsigned) (task_0) / 3) + 5184 * start_1 + 5184 * (int) ((unsigned) (task_0) % 3) + 72 * start_3 + 2 * (int) ((unsigned) (tIdx(x)) % 108)]), 1);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 35; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 216) + step_1;
          load_async8(&(input_tile_0[652 * (int) ((unsigned) (task_1) / 3) + 216 * (int) ((unsigned) (task_1) % 3) + (int) ((unsigned) (tIdx(x)) % 216)]), &(input[373248 * start_2 + 373248 * (int) ((unsigned) (task_1) / 3) + 5184 * start_1 + 5184 * (int) ((unsigned) (task_1) % 3) + 72 * start_3 + (int) ((unsigned) (tIdx(x)) % 216)]), 1);
        }
      }
    }
  }
  commit_loads();
  loading_visit = loading_visit + ((loading_step + 1 < 144) ? 0 : 1);
  loading_step = ((loading_step + 1 < 144) ? loading_step + 1 : 0);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 6; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[28 * f + 4 * f_0 + f_1] = (double) (0);
      }
    }
    #pragma unroll 1
    for (int step_2 = 0; step_2 <= 143; ++step_2)
    {
      wait_for_loads(0);
      __syncthreads() /* Barrier inserted due to s22 */;
      tile_0 = bIdx(x) + 132 * loading_visit;
      start_4 = 8 * (int) ((unsigned) (tile_0) / 216);
      start_5 = 8 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 24)) % 9);
      start_6 = 3 * (int) ((unsigned) (tile_0) % 24);
      start_7 = 12 * (int) ((unsigned) (loading_step) / 24);
      start_8 = 3 * (int) ((unsigned) (loading_step) % 24);
      if (loading_visit < visits)
      {
        #pragma unroll 9
        for (int step_3 = 0; step_3 <= 8; ++step_3)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 8) + 32 * step_3;
          load_async8(&(input_tile[2592 * (int) ((unsigned) (turn + 1) % 2) + (int) ((unsigned) (tIdx(x)) % 8) + 9 * task_2]), &(input_0[373248 * start_8 + 373248 * (int) ((unsigned) (task_2) / 96) + 5184 * start_4 + 5184 * (int) ((unsigned) ((int) ((unsigned) (task_2) / 12)) % 8) + 72 * start_7 + 72 * (int) ((unsigned) (task_2) % 12) + start_5 + (int) ((unsigned) (tIdx(x)) % 8)]), 1);
        }
        skew_0 = misalignment(&(input[0]));
        if (tIdx(x) < 216)
        {
          if (skew_0 == 0)
          {
            #pragma unroll 16
            for (int step_4 = 0; step_4 <= 17; ++step_4)
            {
              task_3 = (int) ((unsigned) (tIdx(x)) / 108) + 2 * step_4;
              load_async16(&(input_tile_0[7820 * (int) ((unsigned) (turn + 1) % 2) + 652 * (int) ((unsigned) (task_3) / 3) + 216 * (int) ((unsigned) (task_3) % 3) + 2 * (int) ((unsigned) (tIdx(x)) % 108)]), &(input[373248 * start_7 + 373248 * (int) ((unsigned) (task_3) / 3) + 5184 * start_6 + 5184 * (int) ((unsigned) (task_3) % 3) + 72 * start_8 + 2 * (int) ((unsigned) (tIdx(x)) % 108)]), 1);
            }
          }
          if (!(skew_0 == 0))
          {
            #pragma unroll 1
            for (int step_5 = 0; step_5 <= 35; ++step_5)
            {
              task_4 = (int) ((unsigned) (tIdx(x)) / 216) + step_5;
              load_async8(&(input_tile_0[7820 * (int) ((unsigned) (turn + 1) % 2) + 652 * (int) ((unsigned) (task_4) / 3) + 216 * (int) ((unsigned) (task_4) % 3) + (int) ((unsigned) (tIdx(x)) % 216)]), &(input[373248 * start_7 + 373248 * (int) ((unsigned) (task_4) / 3) + 5184 * start_6 + 5184 * (int) ((unsigned) (task_4) % 3) + 72 * start_8 + (int) ((unsigned) (tIdx(x)) % 216)]), 1);
            }
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 144) ? 0 : 1);
      loading_step = ((loading_step + 1 < 144) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 2; ++round)
      {
        #pragma unroll
        for (int round_0 = 0; round_0 <= 2; ++round_0)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            #pragma unroll
            for (int f_3 = 0; f_3 <= 1; ++f_3)
            {
              line = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
              a[2 * f_2 + f_3] = input_tile[2592 * (int) ((unsigned) (turn) % 2) + 864 * round + 108 * (int) ((unsigned) (line) % 8) + 36 * round_0 + 9 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line) / 8)];
            }
          }
          #pragma unroll
          for (int f_4 = 0; f_4 <= 6; ++f_4)
          {
            line_0 = ((56 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 215) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) * 7 + f_4) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 215);
            b[f_4] = input_tile_0[7820 * (int) ((unsigned) (turn) % 2) + 2608 * round_0 + 652 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 216 * (int) ((unsigned) (line_0) / 72) + 72 * round + (int) ((unsigned) (line_0) % 72)];
          }
          #pragma unroll
          for (int f_5 = 0; f_5 <= 1; ++f_5)
          {
            #pragma unroll
            for (int f_6 = 0; f_6 <= 6; ++f_6)
              mma_float64(&(c[28 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
          }
        }
      }
      turn = (int) ((unsigned) (turn + 1) % 2);
    }
    tile_1 = bIdx(x) + 132 * visit;
    start_9 = 8 * (int) ((unsigned) (tile_1) / 216);
    start_10 = 8 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 24)) % 9);
    start_11 = 3 * (int) ((unsigned) (tile_1) % 24);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 1; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 6; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 56 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          if (line_2 < 216)
            output[373248 * start_11 + 72 * start_10 + 72 * (int) ((unsigned) (line_1) / 8) + start_9 + (int) ((unsigned) (line_1) % 8) + 5184 * line_2] = c[28 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
  }
}
