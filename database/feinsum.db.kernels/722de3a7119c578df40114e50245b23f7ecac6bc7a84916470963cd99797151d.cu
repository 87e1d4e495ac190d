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


extern "C" __global__ void __launch_bounds__(480, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ scratch)
{
  __builtin_assume(threadIdx.x < 480);
  double a[2 * 2];
  double b[3];
  double c[2 * 3 * 4];
  int depth;
  int depth_0;
  int length;
  int length_0;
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
  int skew_2;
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
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 145760);

  visits = (int) ((unsigned) (252 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 3; ++ahead)
  {
    tile = bIdx(x) + 132 * loading_visit;
    split = (int) ((unsigned) (tile) / 36);
    start = 2 * (int) ((unsigned) (tile) % 36);
    depth = split + 7 * loading_step;
    start_0 = 24 * (int) ((unsigned) (depth) / 72);
    length = ((-1 * start_0 + 72 < 24) ? 72 + -1 * start_0 : 24);
    start_1 = (int) ((unsigned) (depth) % 72);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0 && tIdx(x) < 468)
      {
        #pragma unroll 4
        for (int step = 0; step <= 3; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 36) + 13 * step;
          if (task < 48)
            load_async16(&(input_tile[3644 * (int) ((unsigned) (ahead) % 5) + 2 * (int) ((unsigned) (tIdx(x)) % 36) + 76 * task]), &(input_0[373248 * start + 373248 * (int) ((unsigned) (task) / 24) + 5184 * start_0 + 5184 * (int) ((unsigned) (task) % 24) + 72 * start_1 + 2 * (int) ((unsigned) (tIdx(x)) % 36)]), (int) ((unsigned) (task) % 24) < length);
        }
      }
      if (!(skew == 0) && tIdx(x) < 432)
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 7; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 72) + 6 * step_0;
          load_async8(&(input_tile[3644 * (int) ((unsigned) (ahead) % 5) + (int) ((unsigned) (tIdx(x)) % 72) + 76 * task_0]), &(input_0[373248 * start + 373248 * (int) ((unsigned) (task_0) / 24) + 5184 * start_0 + 5184 * (int) ((unsigned) (task_0) % 24) + 72 * start_1 + (int) ((unsigned) (tIdx(x)) % 72)]), (int) ((unsigned) (task_0) % 24) < length);
        }
      }
      skew_0 = misalignment(&(input[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 2
        for (int step_1 = 0; step_1 <= 1; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 12) + 40 * step_1;
          if (task_1 < 72)
            load_async16(&(input_tile_0[2012 * (int) ((unsigned) (ahead) % 5) + 28 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), &(input[5184 * start_1 + 72 * task_1 + start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), 2 * (int) ((unsigned) (tIdx(x)) % 12) < length);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 3; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 24) + 20 * step_2;
          if (task_2 < 72)
            load_async8(&(input_tile_0[2012 * (int) ((unsigned) (ahead) % 5) + 28 * task_2 + (int) ((unsigned) (tIdx(x)) % 24)]), &(input[5184 * start_1 + 72 * task_2 + start_0 + (int) ((unsigned) (tIdx(x)) % 24)]), (int) ((unsigned) (tIdx(x)) % 24) < length);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 31) ? 0 : 1);
    loading_step = ((loading_step + 1 < 31) ? loading_step + 1 : 0);
  }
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
    for (int step_3 = 0; step_3 <= 30; ++step_3)
    {
      wait_for_loads(3);
      __syncthreads() /* Barrier inserted due to s26 */;
      #pragma unroll
      for (int round = 0; round <= 5; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = ((32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 15)) / 3) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3 < 143) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 15)) / 3) * 2 + f_2) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3 : 143);
            a[2 * f_2 + f_3] = input_tile[3644 * (int) ((unsigned) (turn) % 5) + 1824 * (int) ((unsigned) (line) / 72) + 304 * round + 76 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line) % 72)];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 2; ++f_4)
        {
          line_0 = 24 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 15)) % 3) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = input_tile_0[2012 * (int) ((unsigned) (turn) % 5) + 28 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 1; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 2; ++f_6)
            mma_float64(&(c[12 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      tile_0 = bIdx(x) + 132 * loading_visit;
      split_0 = (int) ((unsigned) (tile_0) / 36);
      start_2 = 2 * (int) ((unsigned) (tile_0) % 36);
      depth_0 = split_0 + 7 * loading_step;
      start_3 = 24 * (int) ((unsigned) (depth_0) / 72);
      length_0 = ((-1 * start_3 + 72 < 24) ? 72 + -1 * start_3 : 24);
      start_4 = (int) ((unsigned) (depth_0) % 72);
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input_0[0]));
        if (skew_1 == 0 && tIdx(x) < 468)
        {
          #pragma unroll 4
          for (int step_4 = 0; step_4 <= 3; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 36) + 13 * step_4;
            if (task_3 < 48)
              load_async16(&(input_tile[3644 * (int) ((unsigned) (turn + 4) % 5) + 2 * (int) ((unsigned) (tIdx(x)) % 36) + 76 * task_3]), &(input_0[373248 * start_2 + 373248 * (int) ((unsigned) (task_3) / 24) + 5184 * start_3 + 5184 * (int) ((unsigned) (task_3) % 24) + 72 * start_4 + 2 * (int) ((unsigned) (tIdx(x)) % 36)]), (int) ((unsigned) (task_3) % 24) < length_0);
          }
        }
        if (!(skew_1 == 0) && tIdx(x) < 432)
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 7; ++step_5)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 72) + 6 * step_5;
            load_async8(&(input_tile[3644 * (int) ((unsigned) (turn + 4) % 5) + (int) ((unsigned) (tIdx(x)) % 72) + 76 * task_4]), &(input_0[373248 * start_2 + 373248 * (int) ((unsigned) (task_4) / 24) + 5184 * start_3 + 5184 * (int) ((unsigned) (task_4) % 24) + 72 * start_4 + (int) ((unsigned) (tIdx(x)) % 72)]), (int) ((unsigned) (task_4) % 24) < length_0);
          }
        }
        skew_2 = misalignment(&(input[0]));
        if (skew_2 == 0)
        {
          #pragma unroll 2
          for (int step_6 = 0; step_6 <= 1; ++step_6)
          {
            task_5 = (int) ((unsigned) (tIdx(x)) / 12) + 40 * step_6;
            if (task_5 < 72)
              load_async16(&(input_tile_0[2012 * (int) ((unsigned) (turn + 4) % 5) + 28 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), &(input[5184 * start_4 + 72 * task_5 + start_3 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), 2 * (int) ((unsigned) (tIdx(x)) % 12) < length_0);
          }
        }
        if (!(skew_2 == 0))
        {
          #pragma unroll 1
          for (int step_7 = 0; step_7 <= 3; ++step_7)
          {
            task_6 = (int) ((unsigned) (tIdx(x)) / 24) + 20 * step_7;
            if (task_6 < 72)
              load_async8(&(input_tile_0[2012 * (int) ((unsigned) (turn + 4) % 5) + 28 * task_6 + (int) ((unsigned) (tIdx(x)) % 24)]), &(input[5184 * start_4 + 72 * task_6 + start_3 + (int) ((unsigned) (tIdx(x)) % 24)]), (int) ((unsigned) (tIdx(x)) % 24) < length_0);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 31) ? 0 : 1);
      loading_step = ((loading_step + 1 < 31) ? loading_step + 1 : 0);
      turn = (int) ((unsigned) (turn + 1) % 5);
    }
    tile_1 = bIdx(x) + 132 * visit;
    split_1 = (int) ((unsigned) (tile_1) / 36);
    start_5 = 2 * (int) ((unsigned) (tile_1) % 36);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 1; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 2; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 15)) / 3) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 24 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 15)) % 3) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          if (line_1 < 144)
            scratch[373248 * split_1 + 5184 * start_5 + 5184 * (int) ((unsigned) (line_1) / 72) + 72 * line_2 + (int) ((unsigned) (line_1) % 72)] = c[12 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
  }
}
