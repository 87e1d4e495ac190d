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


extern "C" __global__ void __launch_bounds__(128, 2) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 128);
  double a[3 * 2];
  double b[5];
  double c[3 * 5 * 4];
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
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int task_7;
  int task_8;
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  float *const input_tile = (float *) (shared_pool + 26880);
  float *const input_tile_0 = (float *) (shared_pool + 61440);
  float *const output_tile = (float *) (shared_pool + 0);

  visits = (int) ((unsigned) (10000 + -1 * bIdx(x) + 263) / 264);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 264 * loading_visit;
    start = (int) ((unsigned) (tile) / 25);
    start_0 = 80 * (int) ((unsigned) ((int) ((unsigned) (tile) / 5)) % 5);
    start_1 = 80 * (int) ((unsigned) (tile) % 5);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0)
      {
        #pragma unroll 5
        for (int step = 0; step <= 4; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 8) + 16 * step;
          load_async16(&(input_tile[2880 * (int) ((unsigned) (ahead) % 3) + 36 * task + 4 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input[32 * start_0 + 32 * task + 4 * (int) ((unsigned) (tIdx(x)) % 8)]), 1);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 19; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step_0;
          load_async4(&(input_tile[2880 * (int) ((unsigned) (ahead) % 3) + 36 * task_0 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input[32 * start_0 + 32 * task_0 + (int) ((unsigned) (tIdx(x)) % 32)]), 1);
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0 && tIdx(x) < 120)
      {
        #pragma unroll 6
        for (int step_1 = 0; step_1 <= 5; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 20) + 6 * step_1;
          if (task_1 < 32)
            load_async16(&(input_tile_0[2816 * (int) ((unsigned) (ahead) % 3) + 88 * task_1 + 4 * (int) ((unsigned) (tIdx(x)) % 20)]), &(input_0[12800 * start + 400 * task_1 + start_1 + 4 * (int) ((unsigned) (tIdx(x)) % 20)]), 1);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 19; ++step_2)
        {
          task_2 = tIdx(x) + 128 * step_2;
          load_async4(&(input_tile_0[2816 * (int) ((unsigned) (ahead) % 3) + 88 * (int) ((unsigned) (task_2) / 80) + (int) ((unsigned) (task_2) % 80)]), &(input_0[12800 * start + 400 * (int) ((unsigned) (task_2) / 80) + start_1 + (int) ((unsigned) (task_2) % 80)]), 1);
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
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s23 */;
    tile_0 = bIdx(x) + 264 * loading_visit;
    start_2 = (int) ((unsigned) (tile_0) / 25);
    start_3 = 80 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 5)) % 5);
    start_4 = 80 * (int) ((unsigned) (tile_0) % 5);
    if (loading_visit < visits)
    {
      skew_1 = misalignment(&(input[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 5
        for (int step_3 = 0; step_3 <= 4; ++step_3)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 8) + 16 * step_3;
          load_async16(&(input_tile[2880 * (int) ((unsigned) (turn + 2) % 3) + 36 * task_3 + 4 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input[32 * start_3 + 32 * task_3 + 4 * (int) ((unsigned) (tIdx(x)) % 8)]), 1);
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 19; ++step_4)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step_4;
          load_async4(&(input_tile[2880 * (int) ((unsigned) (turn + 2) % 3) + 36 * task_4 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input[32 * start_3 + 32 * task_4 + (int) ((unsigned) (tIdx(x)) % 32)]), 1);
        }
      }
      skew_2 = misalignment(&(input_0[0]));
      if (skew_2 == 0 && tIdx(x) < 120)
      {
        #pragma unroll 6
        for (int step_5 = 0; step_5 <= 5; ++step_5)
        {
          task_5 = (int) ((unsigned) (tIdx(x)) / 20) + 6 * step_5;
          if (task_5 < 32)
            load_async16(&(input_tile_0[2816 * (int) ((unsigned) (turn + 2) % 3) + 88 * task_5 + 4 * (int) ((unsigned) (tIdx(x)) % 20)]), &(input_0[12800 * start_2 + 400 * task_5 + start_4 + 4 * (int) ((unsigned) (tIdx(x)) % 20)]), 1);
        }
      }
      if (!(skew_2 == 0))
      {
        #pragma unroll 1
        for (int step_6 = 0; step_6 <= 19; ++step_6)
        {
          task_6 = tIdx(x) + 128 * step_6;
          load_async4(&(input_tile_0[2816 * (int) ((unsigned) (turn + 2) % 3) + 88 * (int) ((unsigned) (task_6) / 80) + (int) ((unsigned) (task_6) % 80)]), &(input_0[12800 * start_2 + 400 * (int) ((unsigned) (task_6) / 80) + start_4 + (int) ((unsigned) (task_6) % 80)]), 1);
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
      for (int f_2 = 0; f_2 <= 2; ++f_2)
      {
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
        {
          line = ((48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) / 2) + 16 * f_2 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_3 < 79) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) / 2) * 3 + f_2) * 16 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_3 : 79);
          a[2 * f_2 + f_3] = (double) (input_tile[2880 * (int) ((unsigned) (turn) % 3) + 36 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]);
        }
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 4; ++f_4)
      {
        line_0 = 40 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) % 2) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
        b[f_4] = (double) (input_tile_0[2816 * (int) ((unsigned) (turn) % 3) + 352 * round + 88 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0]);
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
    tile_1 = bIdx(x) + 264 * visit;
    start_5 = (int) ((unsigned) (tile_1) / 25);
    start_6 = 80 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 5)) % 5);
    start_7 = 80 * (int) ((unsigned) (tile_1) % 5);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 2; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 4; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) / 2) + 16 * f_7 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 40 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) % 2) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          if (line_1 < 80)
            output_tile[84 * line_1 + line_2] = (float) (c[20 * f_7 + 4 * f_8 + f_9]);
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s54 */;
    skew_3 = misalignment(&(output[0]));
    if (skew_3 == 0 && tIdx(x) < 120)
    {
      #pragma unroll 14
      for (int step_7 = 0; step_7 <= 13; ++step_7)
      {
        task_7 = (int) ((unsigned) (tIdx(x)) / 20) + 6 * step_7;
        if (task_7 < 80)
          store_wide16(&(output[160000 * start_5 + 400 * start_6 + 400 * task_7 + start_7 + 4 * (int) ((unsigned) (tIdx(x)) % 20)]), &(output_tile[84 * task_7 + 4 * (int) ((unsigned) (tIdx(x)) % 20)]));
      }
    }
    if (!(skew_3 == 0))
    {
      #pragma unroll 1
      for (int step_8 = 0; step_8 <= 49; ++step_8)
      {
        task_8 = tIdx(x) + 128 * step_8;
        output[160000 * start_5 + 400 * start_6 + 400 * (int) ((unsigned) (task_8) / 80) + start_7 + (int) ((unsigned) (task_8) % 80)] = output_tile[84 * (int) ((unsigned) (task_8) / 80) + (int) ((unsigned) (task_8) % 80)];
      }
    }
  }
}
