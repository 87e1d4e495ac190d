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


extern "C" __global__ void __launch_bounds__(480, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 480);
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
  int skew_1;
  int skew_2;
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
  double *const input_tile_0 = (double *) (shared_pool + 131232);

  visits = (int) ((unsigned) (2592 + -1 * bIdx(x) + 527) / 528);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 528 * loading_visit;
    start = 2 * (int) ((unsigned) (tile) / 72);
    start_0 = (int) ((unsigned) (tile) % 72);
    start_1 = 12 * (int) ((unsigned) (loading_step) / 24);
    start_2 = 3 * (int) ((unsigned) (loading_step) % 24);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (tIdx(x) < 432)
      {
        if (skew == 0)
        {
          #pragma unroll 6
          for (int step = 0; step <= 5; ++step)
          {
            task = (int) ((unsigned) (tIdx(x)) / 432) + step;
            load_async16(&(input_tile[5468 * (int) ((unsigned) (ahead) % 3) + 76 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 36) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) % 36) + 912 * task]), &(input_0[373248 * start_2 + 373248 * (int) ((unsigned) (task) / 2) + 5184 * start + 5184 * (int) ((unsigned) (task) % 2) + 72 * start_1 + 2 * (int) ((unsigned) (tIdx(x)) % 432)]), 1);
          }
        }
        if (!(skew == 0))
        {
          #pragma unroll 1
          for (int step_0 = 0; step_0 <= 11; ++step_0)
          {
            task_0 = (int) ((unsigned) (tIdx(x)) / 72) + 6 * step_0;
            load_async8(&(input_tile[5468 * (int) ((unsigned) (ahead) % 3) + (int) ((unsigned) (tIdx(x)) % 72) + 76 * task_0]), &(input_0[373248 * start_2 + 373248 * (int) ((unsigned) (task_0) / 24) + 5184 * start + 5184 * (int) ((unsigned) ((int) ((unsigned) (task_0) / 12)) % 2) + 72 * start_1 + 72 * (int) ((unsigned) (task_0) % 12) + (int) ((unsigned) (tIdx(x)) % 72)]), 1);
          }
        }
      }
      skew_0 = misalignment(&(input[0]));
      if (tIdx(x) < 432)
      {
        if (skew_0 == 0)
        {
          #pragma unroll 3
          for (int step_1 = 0; step_1 <= 2; ++step_1)
          {
            task_1 = (int) ((unsigned) (tIdx(x)) / 108) + 4 * step_1;
            load_async16(&(input_tile_0[2636 * (int) ((unsigned) (ahead) % 3) + 220 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 108)]), &(input[373248 * start_0 + 5184 * start_1 + 5184 * task_1 + 72 * start_2 + 2 * (int) ((unsigned) (tIdx(x)) % 108)]), 1);
          }
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_2 = 0; step_2 <= 5; ++step_2)
          {
            task_2 = (int) ((unsigned) (tIdx(x)) / 216) + 2 * step_2;
            load_async8(&(input_tile_0[2636 * (int) ((unsigned) (ahead) % 3) + 220 * task_2 + (int) ((unsigned) (tIdx(x)) % 216)]), &(input[373248 * start_0 + 5184 * start_1 + 5184 * task_2 + 72 * start_2 + (int) ((unsigned) (tIdx(x)) % 216)]), 1);
          }
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 144) ? 0 : 1);
    loading_step = ((loading_step + 1 < 144) ? loading_step + 1 : 0);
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
    for (int step_3 = 0; step_3 <= 143; ++step_3)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s24 */;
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
              line = ((32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 15)) / 3) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3 < 143) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 15)) / 3) * 2 + f_2) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3 : 143);
              a[2 * f_2 + f_3] = input_tile[5468 * (int) ((unsigned) (turn) % 3) + 1824 * round + 912 * (int) ((unsigned) (line) / 72) + 304 * round_0 + 76 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line) % 72)];
            }
          }
          #pragma unroll
          for (int f_4 = 0; f_4 <= 2; ++f_4)
          {
            line_0 = 24 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 15)) % 3) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
            b[f_4] = input_tile_0[2636 * (int) ((unsigned) (turn) % 3) + 880 * round_0 + 220 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 72 * round + line_0];
          }
          #pragma unroll
          for (int f_5 = 0; f_5 <= 1; ++f_5)
          {
            #pragma unroll
            for (int f_6 = 0; f_6 <= 2; ++f_6)
              mma_float64(&(c[12 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
          }
        }
      }
      tile_0 = bIdx(x) + 528 * loading_visit;
      start_3 = 2 * (int) ((unsigned) (tile_0) / 72);
      start_4 = (int) ((unsigned) (tile_0) % 72);
      start_5 = 12 * (int) ((unsigned) (loading_step) / 24);
      start_6 = 3 * (int) ((unsigned) (loading_step) % 24);
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input_0[0]));
        if (tIdx(x) < 432)
        {
          if (skew_1 == 0)
          {
            #pragma unroll 6
            for (int step_4 = 0; step_4 <= 5; ++step_4)
            {
              task_3 = (int) ((unsigned) (tIdx(x)) / 432) + step_4;
              load_async16(&(input_tile[5468 * (int) ((unsigned) (turn + 2) % 3) + 76 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 36) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) % 36) + 912 * task_3]), &(input_0[373248 * start_6 + 373248 * (int) ((unsigned) (task_3) / 2) + 5184 * start_3 + 5184 * (int) ((unsigned) (task_3) % 2) + 72 * start_5 + 2 * (int) ((unsigned) (tIdx(x)) % 432)]), 1);
            }
          }
          if (!(skew_1 == 0))
          {
            #pragma unroll 1
            for (int step_5 = 0; step_5 <= 11; ++step_5)
            {
              task_4 = (int) ((unsigned) (tIdx(x)) / 72) + 6 * step_5;
              load_async8(&(input_tile[5468 * (int) ((unsigned) (turn + 2) % 3) + (int) ((unsigned) (tIdx(x)) % 72) + 76 * task_4]), &(input_0[373248 * start_6 + 373248 * (int) ((unsigned) (task_4) / 24) + 5184 * start_3 + 5184 * (int) ((unsigned) ((int) ((unsigned) (task_4) / 12)) % 2) + 72 * start_5 + 72 * (int) ((unsigned) (task_4) % 12) + (int) ((unsigned) (tIdx(x)) % 72)]), 1);
            }
          }
        }
        skew_2 = misalignment(&(input[0]));
        if (tIdx(x) < 432)
        {
          if (skew_2 == 0)
          {
            #pragma unroll 3
            for (int step_6 = 0; step_6 <= 2; ++step_6)
            {
              task_5 = (int) ((unsigned) (tIdx(x)) / 108) + 4 * step_6;
              load_async16(&(input_tile_0[2636 * (int) ((unsigned) (turn + 2) % 3) + 220 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 108)]), &(input[373248 * start_4 + 5184 * start_5 + 5184 * task_5 + 72 * start_6 + 2 * (int) ((unsigned) (tIdx(x)) % 108)]), 1);
            }
          }
          if (!(skew_2 == 0))
          {
            #pragma unroll 1
            for (int step_7 = 0; step_7 <= 5; ++step_7)
            {
              task_6 = (int) ((unsigned) (tIdx(x)) / 216) + 2 * step_7;
              load_async8(&(input_tile_0[2636 * (int) ((unsigned) (turn + 2) % 3) + 220 * task_6 + (int) ((unsigned) (tIdx(x)) % 216)]), &(input[373248 * start_4 + 5184 * start_5 + 5184 * task_6 + 72 * start_6 + (int) ((unsigned) (tIdx(x)) % 216)]), 1);
            }
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 144) ? 0 : 1);
      loading_step = ((loading_step + 1 < 144) ? loading_step + 1 : 0);
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 528 * visit;
    start_7 = 2 * (int) ((unsigned) (tile_1) / 72);
    start_8 = (int) ((unsigned) (tile_1) % 72);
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
            output[373248 * start_8 + 5184 * start_7 + 5184 * (int) ((unsigned) (line_1) / 72) + 72 * line_2 + (int) ((unsigned) (line_1) % 72)] = c[12 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
  }
}
