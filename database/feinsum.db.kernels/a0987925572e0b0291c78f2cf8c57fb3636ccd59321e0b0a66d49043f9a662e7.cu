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


extern "C" __global__ void __launch_bounds__(128, 2) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 128);
  double a[3 * 2];
  double b[5];
  double c[3 * 5 * 4];
  int length;
  int length_0;
  int length_1;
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
  double *const input_tile_0 = (double *) (shared_pool + 45696);

  visits = (int) ((unsigned) (630 + -1 * bIdx(x) + 263) / 264);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 264 * loading_visit;
    start = (int) ((unsigned) (tile) / 30);
    start_0 = 80 * (int) ((unsigned) (tile) % 30);
    length = ((-1 * start_0 + 2394 < 80) ? 2394 + -1 * start_0 : 80);
    start_1 = 19 * loading_step;
    if (loading_visit < visits)
    {
      #pragma unroll 15
      for (int step = 0; step <= 14; ++step)
      {
        task = tIdx(x) + 128 * step;
        if (task < 1824)
          load_async8(&(input_tile[1904 * (int) ((unsigned) (ahead) % 3) + 100 * (int) ((unsigned) (task) / 96) + (int) ((unsigned) (task) % 96)]), &(input[93 * start_1 + 93 * (int) ((unsigned) (task) / 96) + (int) ((unsigned) (task) % 96)]), (int) ((unsigned) (task) % 96) < 93);
      }
      skew = misalignment(&(input_0[0]));
      if (skew == 0 && tIdx(x) < 120)
      {
        #pragma unroll 7
        for (int step_0 = 0; step_0 <= 6; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 40) + 3 * step_0;
          if (task_0 < 19)
            load_async16(&(input_tile_0[1600 * (int) ((unsigned) (ahead) % 3) + 84 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 40)]), &(input_0[50274 * start_1 + 50274 * task_0 + 2394 * start + start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 40)]), 2 * (int) ((unsigned) (tIdx(x)) % 40) < length);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 11; ++step_1)
        {
          task_1 = tIdx(x) + 128 * step_1;
          if (task_1 < 1520)
            load_async8(&(input_tile_0[1600 * (int) ((unsigned) (ahead) % 3) + 84 * (int) ((unsigned) (task_1) / 80) + (int) ((unsigned) (task_1) % 80)]), &(input_0[50274 * start_1 + 50274 * (int) ((unsigned) (task_1) / 80) + 2394 * start + start_0 + (int) ((unsigned) (task_1) % 80)]), (int) ((unsigned) (task_1) % 80) < length);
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
    for (int f = 0; f <= 2; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 4; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[20 * f + 4 * f_0 + f_1] = (double) (0);
      }
    }
    #pragma unroll 1
    for (int step_2 = 0; step_2 <= 5; ++step_2)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s21 */;
      tile_0 = bIdx(x) + 264 * loading_visit;
      start_2 = (int) ((unsigned) (tile_0) / 30);
      start_3 = 80 * (int) ((unsigned) (tile_0) % 30);
      length_0 = ((-1 * start_3 + 2394 < 80) ? 2394 + -1 * start_3 : 80);
      start_4 = 19 * loading_step;
      if (loading_visit < visits)
      {
        #pragma unroll 15
        for (int step_3 = 0; step_3 <= 14; ++step_3)
        {
          task_2 = tIdx(x) + 128 * step_3;
          if (task_2 < 1824)
            load_async8(&(input_tile[1904 * (int) ((unsigned) (turn + 2) % 3) + 100 * (int) ((unsigned) (task_2) / 96) + (int) ((unsigned) (task_2) % 96)]), &(input[93 * start_4 + 93 * (int) ((unsigned) (task_2) / 96) + (int) ((unsigned) (task_2) % 96)]), (int) ((unsigned) (task_2) % 96) < 93);
        }
        skew_0 = misalignment(&(input_0[0]));
        if (skew_0 == 0 && tIdx(x) < 120)
        {
          #pragma unroll 7
          for (int step_4 = 0; step_4 <= 6; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 40) + 3 * step_4;
            if (task_3 < 19)
              load_async16(&(input_tile_0[1600 * (int) ((unsigned) (turn + 2) % 3) + 84 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 40)]), &(input_0[50274 * start_4 + 50274 * task_3 + 2394 * start_2 + start_3 + 2 * (int) ((unsigned) (tIdx(x)) % 40)]), 2 * (int) ((unsigned) (tIdx(x)) % 40) < length_0);
          }
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 11; ++step_5)
          {
            task_4 = tIdx(x) + 128 * step_5;
            if (task_4 < 1520)
              load_async8(&(input_tile_0[1600 * (int) ((unsigned) (turn + 2) % 3) + 84 * (int) ((unsigned) (task_4) / 80) + (int) ((unsigned) (task_4) % 80)]), &(input_0[50274 * start_4 + 50274 * (int) ((unsigned) (task_4) / 80) + 2394 * start_2 + start_3 + (int) ((unsigned) (task_4) % 80)]), (int) ((unsigned) (task_4) % 80) < length_0);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 6) ? 0 : 1);
      loading_step = ((loading_step + 1 < 6) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 4; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 2; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) / 2) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
            a[2 * f_2 + f_3] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 19) ? input_tile[1904 * (int) ((unsigned) (turn) % 3) + 400 * round + 100 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line] : (double) (0));
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 4; ++f_4)
        {
          line_0 = 40 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) % 2) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 19) ? input_tile_0[1600 * (int) ((unsigned) (turn) % 3) + 336 * round + 84 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0] : (double) (0));
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 2; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 4; ++f_6)
            mma_float64(&(c[20 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 264 * visit;
    start_5 = (int) ((unsigned) (tile_1) / 30);
    start_6 = 80 * (int) ((unsigned) (tile_1) % 30);
    length_1 = ((-1 * start_6 + 2394 < 80) ? 2394 + -1 * start_6 : 80);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 2; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 4; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) / 2) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 40 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) % 2) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          if (line_1 < 93 && line_2 < length_1)
            output[1953 * start_6 + 1953 * line_2 + 93 * start_5 + line_1] = c[20 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
  }
}
