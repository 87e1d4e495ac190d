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
#define store_wide16(to, from) (*(uint4 *) (to) = *(const uint4 *) (from))

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(128, 2) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float const *__restrict__ input_1, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 128);
  double a[5 * 2];
  double b[2];
  double c[5 * 2 * 4];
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
  int skew_3;
  int skew_4;
  int skew_5;
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  int start_7;
  int task;
  int task_0;
  int task_1;
  int task_10;
  int task_11;
  int task_12;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int task_7;
  int task_8;
  int task_9;
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  float *const input_tile = (float *) (shared_pool + 21504);
  float *const input_tile_0 = (float *) (shared_pool + 56064);
  float *const input_tile_1 = (float *) (shared_pool + 57600);
  float *const output_tile = (float *) (shared_pool + 0);

  visits = (int) ((unsigned) (12500 + -1 * bIdx(x) + 1055) / 1056);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 1056 * loading_visit;
    start = 4 * (int) ((unsigned) (tile) / 125);
    start_0 = 16 * (int) ((unsigned) ((int) ((unsigned) (tile) / 5)) % 25);
    start_1 = 80 * (int) ((unsigned) (tile) % 5);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_1[0]));
      if (skew == 0)
      {
        #pragma unroll 5
        for (int step = 0; step <= 4; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 8) + 16 * step;
          load_async16(&(input_tile[2880 * (int) ((unsigned) (ahead) % 3) + 36 * task + 4 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input_1[32 * start_1 + 32 * task + 4 * (int) ((unsigned) (tIdx(x)) % 8)]), 1);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 19; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step_0;
          load_async4(&(input_tile[2880 * (int) ((unsigned) (ahead) % 3) + 36 * task_0 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input_1[32 * start_1 + 32 * task_0 + (int) ((unsigned) (tIdx(x)) % 32)]), 1);
        }
      }
      skew_0 = misalignment(&(input[0]));
      if (skew_0 == 0 && tIdx(x) < 32)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 32);
        load_async16(&(input_tile_0[128 * (int) ((unsigned) (ahead) % 3) + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input[32 * start + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), 1);
      }
      if (!(skew_0 == 0))
      {
        task_2 = (int) ((unsigned) (tIdx(x)) / 128);
        load_async4(&(input_tile_0[128 * (int) ((unsigned) (ahead) % 3) + (int) ((unsigned) (tIdx(x)) % 128)]), &(input[32 * start + (int) ((unsigned) (tIdx(x)) % 128)]), 1);
      }
      skew_1 = misalignment(&(input_0[0]));
      if (skew_1 == 0)
      {
        task_3 = (int) ((unsigned) (tIdx(x)) / 128);
        load_async16(&(input_tile_1[576 * (int) ((unsigned) (ahead) % 3) + 36 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 8)]), &(input_0[32 * start_0 + 4 * (int) ((unsigned) (tIdx(x)) % 128)]), 1);
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 3; ++step_1)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step_1;
          load_async4(&(input_tile_1[576 * (int) ((unsigned) (ahead) % 3) + 36 * task_4 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input_0[32 * start_0 + 32 * task_4 + (int) ((unsigned) (tIdx(x)) % 32)]), 1);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
    loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 4; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 1; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[8 * f + 4 * f_0 + f_1] = (double) (0);
      }
    }
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s28 */;
    tile_0 = bIdx(x) + 1056 * loading_visit;
    start_2 = 4 * (int) ((unsigned) (tile_0) / 125);
    start_3 = 16 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 5)) % 25);
    start_4 = 80 * (int) ((unsigned) (tile_0) % 5);
    if (loading_visit < visits)
    {
      skew_2 = misalignment(&(input_1[0]));
      if (skew_2 == 0)
      {
        #pragma unroll 5
        for (int step_2 = 0; step_2 <= 4; ++step_2)
        {
          task_5 = (int) ((unsigned) (tIdx(x)) / 8) + 16 * step_2;
          load_async16(&(input_tile[2880 * (int) ((unsigned) (turn + 2) % 3) + 36 * task_5 + 4 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input_1[32 * start_4 + 32 * task_5 + 4 * (int) ((unsigned) (tIdx(x)) % 8)]), 1);
        }
      }
      if (!(skew_2 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 19; ++step_3)
        {
          task_6 = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step_3;
          load_async4(&(input_tile[2880 * (int) ((unsigned) (turn + 2) % 3) + 36 * task_6 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input_1[32 * start_4 + 32 * task_6 + (int) ((unsigned) (tIdx(x)) % 32)]), 1);
        }
      }
      skew_3 = misalignment(&(input[0]));
      if (skew_3 == 0 && tIdx(x) < 32)
      {
        task_7 = (int) ((unsigned) (tIdx(x)) / 32);
        load_async16(&(input_tile_0[128 * (int) ((unsigned) (turn + 2) % 3) + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input[32 * start_2 + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), 1);
      }
      if (!(skew_3 == 0))
      {
        task_8 = (int) ((unsigned) (tIdx(x)) / 128);
        load_async4(&(input_tile_0[128 * (int) ((unsigned) (turn + 2) % 3) + (int) ((unsigned) (tIdx(x)) % 128)]), &(input[32 * start_2 + (int) ((unsigned) (tIdx(x)) % 128)]), 1);
      }
      skew_4 = misalignment(&(input_0[0]));
      if (skew_4 == 0)
      {
        task_9 = (int) ((unsigned) (tIdx(x)) / 128);
        load_async16(&(input_tile_1[576 * (int) ((unsigned) (turn + 2) % 3) + 36 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 8)]), &(input_0[32 * start_3 + 4 * (int) ((unsigned) (tIdx(x)) % 128)]), 1);
      }
      if (!(skew_4 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 3; ++step_4)
        {
          task_10 = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step_4;
          load_async4(&(input_tile_1[576 * (int) ((unsigned) (turn + 2) % 3) + 36 * task_10 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input_0[32 * start_3 + 32 * task_10 + (int) ((unsigned) (tIdx(x)) % 32)]), 1);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
    loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
    #pragma unroll
    for (int round = 0; round <= 7; ++round)
    {
      #pragma unroll
      for (int f_2 = 0; f_2 <= 4; ++f_2)
      {
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
        {
          line = 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
          a[2 * f_2 + f_3] = (double) (input_tile[2880 * (int) ((unsigned) (turn) % 3) + 36 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]);
        }
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 1; ++f_4)
      {
        line_0 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
        b[f_4] = (double) (input_tile_0[128 * (int) ((unsigned) (turn) % 3) + 32 * (int) ((unsigned) (line_0) / 16) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] * input_tile_1[576 * (int) ((unsigned) (turn) % 3) + 36 * (int) ((unsigned) (line_0) % 16) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]);
      }
      #pragma unroll
      for (int f_5 = 0; f_5 <= 4; ++f_5)
      {
        #pragma unroll
        for (int f_6 = 0; f_6 <= 1; ++f_6)
          mma_float64(&(c[8 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
      }
    }
    turn = (int) ((unsigned) (turn + 1) % 3);
    tile_1 = bIdx(x) + 1056 * visit;
    start_5 = 4 * (int) ((unsigned) (tile_1) / 125);
    start_6 = 16 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 5)) % 25);
    start_7 = 80 * (int) ((unsigned) (tile_1) % 5);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 4; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 1; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          output_tile[line_1 + 84 * line_2] = (float) (c[8 * f_7 + 4 * f_8 + f_9]);
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s64 */;
    skew_5 = misalignment(&(output[0]));
    if (skew_5 == 0 && tIdx(x) < 120)
    {
      #pragma unroll 11
      for (int step_5 = 0; step_5 <= 10; ++step_5)
      {
        task_11 = (int) ((unsigned) (tIdx(x)) / 20) + 6 * step_5;
        if (task_11 < 64)
          store_wide16(&(output[160000 * start_5 + 160000 * (int) ((unsigned) (task_11) / 16) + 400 * start_6 + 400 * (int) ((unsigned) (task_11) % 16) + start_7 + 4 * (int) ((unsigned) (tIdx(x)) % 20)]), &(output_tile[4 * (int) ((unsigned) (tIdx(x)) % 20) + 84 * task_11]));
      }
    }
    if (!(skew_5 == 0))
    {
      #pragma unroll 1
      for (int step_6 = 0; step_6 <= 39; ++step_6)
      {
        task_12 = tIdx(x) + 128 * step_6;
        output[160000 * start_5 + 160000 * (int) ((unsigned) (task_12) / 1280) + 400 * start_6 + 400 * (int) ((unsigned) ((int) ((unsigned) (task_12) / 80)) % 16) + start_7 + (int) ((unsigned) (task_12) % 80)] = output_tile[(int) ((unsigned) (task_12) % 80) + 84 * (int) ((unsigned) (task_12) / 80)];
      }
    }
  }
}
