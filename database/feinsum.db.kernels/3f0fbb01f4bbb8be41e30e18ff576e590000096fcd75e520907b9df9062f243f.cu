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
inline __device__ void load_async4(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 4 : 0)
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


extern "C" __global__ void __launch_bounds__(256, 2) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2 * 2];
  double b[1];
  double c[2 * 4];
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
  float *const input_tile = (float *) (shared_pool + 0);
  float *const input_tile_0 = (float *) (shared_pool + 92000);

  visits = (int) ((unsigned) (2048 + -1 * bIdx(x) + 263) / 264);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 3; ++ahead)
  {
    tile = bIdx(x) + 264 * loading_visit;
    start = 2 * (int) ((unsigned) (tile) / 8);
    start_0 = 64 * (int) ((unsigned) (tile) % 8);
    start_1 = 32 * loading_step;
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 4
        for (int step = 0; step <= 3; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step;
          load_async16(&(input_tile[4600 * (int) ((unsigned) (ahead) % 5) + 4 * (int) ((unsigned) (tIdx(x)) % 16) + 72 * task]), &(input_0[262144 * start + 262144 * (int) ((unsigned) (task) / 32) + 512 * start_1 + 512 * (int) ((unsigned) (task) % 32) + start_0 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), 1);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 15; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_0;
          load_async4(&(input_tile[4600 * (int) ((unsigned) (ahead) % 5) + (int) ((unsigned) (tIdx(x)) % 64) + 72 * task_0]), &(input_0[262144 * start + 262144 * (int) ((unsigned) (task_0) / 32) + 512 * start_1 + 512 * (int) ((unsigned) (task_0) % 32) + start_0 + (int) ((unsigned) (tIdx(x)) % 64)]), 1);
        }
      }
      skew_0 = misalignment(&(input[0]));
      if (skew_0 == 0 && tIdx(x) < 128)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 128);
        load_async16(&(input_tile_0[760 * (int) ((unsigned) (ahead) % 5) + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 4) + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 4)]), &(input[16 * start_1 + 4 * (int) ((unsigned) (tIdx(x)) % 128)]), 1);
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 1; ++step_1)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_1;
          load_async4(&(input_tile_0[760 * (int) ((unsigned) (ahead) % 5) + 24 * task_2 + (int) ((unsigned) (tIdx(x)) % 16)]), &(input[16 * start_1 + 16 * task_2 + (int) ((unsigned) (tIdx(x)) % 16)]), 1);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 16) ? 0 : 1);
    loading_step = ((loading_step + 1 < 16) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 3; ++f_0)
        c[4 * f + f_0] = (double) (0);
    }
    #pragma unroll 1
    for (int step_2 = 0; step_2 <= 15; ++step_2)
    {
      wait_for_loads(3);
      __syncthreads() /* Barrier inserted due to s23 */;
      #pragma unroll
      for (int round = 0; round <= 7; ++round)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 1; ++f_1)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 2) + 16 * f_1 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_2;
            a[2 * f_1 + f_2] = (double) (input_tile[4600 * (int) ((unsigned) (turn) % 5) + 2304 * (int) ((unsigned) (line) / 64) + 288 * round + 72 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line) % 64)]);
          }
        }
        line_0 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
        b[0] = (double) (input_tile_0[760 * (int) ((unsigned) (turn) % 5) + 96 * round + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0]);
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[2 * f_3]), &(b[0]));
      }
      tile_0 = bIdx(x) + 264 * loading_visit;
      start_2 = 2 * (int) ((unsigned) (tile_0) / 8);
      start_3 = 64 * (int) ((unsigned) (tile_0) % 8);
      start_4 = 32 * loading_step;
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input_0[0]));
        if (skew_1 == 0)
        {
          #pragma unroll 4
          for (int step_3 = 0; step_3 <= 3; ++step_3)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_3;
            load_async16(&(input_tile[4600 * (int) ((unsigned) (turn + 4) % 5) + 4 * (int) ((unsigned) (tIdx(x)) % 16) + 72 * task_3]), &(input_0[262144 * start_2 + 262144 * (int) ((unsigned) (task_3) / 32) + 512 * start_4 + 512 * (int) ((unsigned) (task_3) % 32) + start_3 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), 1);
          }
        }
        if (!(skew_1 == 0))
        {
          #pragma unroll 1
          for (int step_4 = 0; step_4 <= 15; ++step_4)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_4;
            load_async4(&(input_tile[4600 * (int) ((unsigned) (turn + 4) % 5) + (int) ((unsigned) (tIdx(x)) % 64) + 72 * task_4]), &(input_0[262144 * start_2 + 262144 * (int) ((unsigned) (task_4) / 32) + 512 * start_4 + 512 * (int) ((unsigned) (task_4) % 32) + start_3 + (int) ((unsigned) (tIdx(x)) % 64)]), 1);
          }
        }
        skew_2 = misalignment(&(input[0]));
        if (skew_2 == 0 && tIdx(x) < 128)
        {
          task_5 = (int) ((unsigned) (tIdx(x)) / 128);
          load_async16(&(input_tile_0[760 * (int) ((unsigned) (turn + 4) % 5) + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 4) + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 4)]), &(input[16 * start_4 + 4 * (int) ((unsigned) (tIdx(x)) % 128)]), 1);
        }
        if (!(skew_2 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 1; ++step_5)
          {
            task_6 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_5;
            load_async4(&(input_tile_0[760 * (int) ((unsigned) (turn + 4) % 5) + 24 * task_6 + (int) ((unsigned) (tIdx(x)) % 16)]), &(input[16 * start_4 + 16 * task_6 + (int) ((unsigned) (tIdx(x)) % 16)]), 1);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 16) ? 0 : 1);
      loading_step = ((loading_step + 1 < 16) ? loading_step + 1 : 0);
      turn = (int) ((unsigned) (turn + 1) % 5);
    }
    tile_1 = bIdx(x) + 264 * visit;
    start_5 = 2 * (int) ((unsigned) (tile_1) / 8);
    start_6 = 64 * (int) ((unsigned) (tile_1) % 8);
    #pragma unroll
    for (int f_4 = 0; f_4 <= 1; ++f_4)
    {
      #pragma unroll
      for (int f_5 = 0; f_5 <= 3; ++f_5)
      {
        line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 2) + 16 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_5) / 2);
        line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 2) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
        output[8192 * start_5 + 8192 * (int) ((unsigned) (line_1) / 64) + 512 * line_2 + start_6 + (int) ((unsigned) (line_1) % 64)] = (float) (c[4 * f_4 + f_5]);
      }
    }
  }
}
