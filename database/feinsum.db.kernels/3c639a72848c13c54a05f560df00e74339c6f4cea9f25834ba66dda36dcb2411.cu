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

#define store_wide16(to, from) (*(uint4 *) (to) = *(const uint4 *) (from))

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(192, 2) feinsum_kernel(long long const n0, float const *__restrict__ input, float const *__restrict__ input_0, float const *__restrict__ input_1, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 192);
  int current;
  int length;
  int length_0;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  long long start;
  long long start_0;
  int steps;
  float sum[2 * 7 * 5];
  float sum_0[2 * 7];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  long long tile;
  long long tile_0;
  int visits;
  float *const input_tile = (float *) (shared_pool + 10752);
  float *const input_tile_0 = (float *) (shared_pool + 26112);
  float *const input_tile_1 = (float *) (shared_pool + 26912);
  float *const output_tile = (float *) (shared_pool + 0);

  if (tIdx(x) < 175)
  {
    task = (int) ((unsigned) (tIdx(x)) / 175);
    input_tile_0[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 175)) % 7) + 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 175)) / 7)] = input_1[(int) ((unsigned) (tIdx(x)) % 175)];
  }
  visits = (int) (((n0 + 11) / 12 + -1 * bIdx(x) + 4223) / 4224);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 4224 * (long long) (current);
    start = 12 * tile;
    length = (int) (((n0 + -1 * start < 12) ? n0 + -1 * start : 12));
    tile_0 = bIdx(x) + 4224 * (long long) (visit);
    start_0 = 12 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 12) ? n0 + -1 * start_0 : 12));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (1 < visit)
    {
      task_0 = (int) ((unsigned) (tIdx(x)) / 192);
      #pragma unroll
      for (int i = 0; i <= 1; ++i)
      {
        #pragma unroll
        for (int i_0 = 0; i_0 <= 6; ++i_0)
        {
          #pragma unroll
          for (int i_1 = 0; i_1 <= 4; ++i_1)
            sum[35 * i + 5 * i_0 + i_1] = (float) (0);
        }
      }
      #pragma unroll
      for (int i_2 = 0; i_2 <= 1; ++i_2)
      {
        #pragma unroll
        for (int i_3 = 0; i_3 <= 6; ++i_3)
          sum_0[7 * i_2 + i_3] = (float) (0);
      }
      #pragma unroll
      for (int i_4 = 0; i_4 <= 4; ++i_4)
      {
        #pragma unroll
        for (int i_5 = 0; i_5 <= 1; ++i_5)
        {
          #pragma unroll
          for (int i_6 = 0; i_6 <= 6; ++i_6)
          {
            #pragma unroll
            for (int i_7 = 0; i_7 <= 4; ++i_7)
              sum[35 * i_5 + 5 * i_6 + i_7] = sum[35 * i_5 + 5 * i_6 + i_7] + input_tile[1920 * (int) ((unsigned) (current) % 2) + 960 * i_5 + i_4 + 5 * (int) ((unsigned) (tIdx(x)) % 192)] * input_tile_0[40 * i_4 + 8 * i_7 + i_6];
          }
        }
      }
      #pragma unroll
      for (int i_8 = 0; i_8 <= 4; ++i_8)
      {
        #pragma unroll
        for (int i_9 = 0; i_9 <= 1; ++i_9)
        {
          #pragma unroll
          for (int i_10 = 0; i_10 <= 6; ++i_10)
            sum_0[7 * i_9 + i_10] = sum_0[7 * i_9 + i_10] + input_tile_1[1920 * (int) ((unsigned) (current) % 2) + 960 * i_9 + i_8 + 5 * (int) ((unsigned) (tIdx(x)) % 192)] * sum[35 * i_9 + 5 * i_10 + i_8];
        }
      }
      #pragma unroll
      for (int i_11 = 0; i_11 <= 1; ++i_11)
      {
        #pragma unroll
        for (int i_12 = 0; i_12 <= 6; ++i_12)
          output_tile[1344 * i_11 + i_12 + 7 * (int) ((unsigned) (tIdx(x)) % 192)] = sum_0[7 * i_11 + i_12];
      }
    }
    __syncthreads() /* Barrier inserted due to s19 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0)
      {
        #pragma unroll 3
        for (int step = 0; step <= 2; ++step)
        {
          task_1 = tIdx(x) + 192 * step;
          if (task_1 < 480)
            load_async16(&(input_tile[1920 * (int) ((unsigned) (visit) % 2) + 4 * task_1]), &(input[160 * start_0 + 4 * task_1]), 4 * task_1 < 160 * length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 9; ++step_0)
        {
          task_2 = tIdx(x) + 192 * step_0;
          load_async4(&(input_tile[1920 * (int) ((unsigned) (visit) % 2) + task_2]), &(input[160 * start_0 + task_2]), task_2 < 160 * length_0);
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 3
        for (int step_1 = 0; step_1 <= 2; ++step_1)
        {
          task_3 = tIdx(x) + 192 * step_1;
          if (task_3 < 480)
            load_async16(&(input_tile_1[1920 * (int) ((unsigned) (visit) % 2) + 4 * task_3]), &(input_0[160 * start_0 + 4 * task_3]), 4 * task_3 < 160 * length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 9; ++step_2)
        {
          task_4 = tIdx(x) + 192 * step_2;
          load_async4(&(input_tile_1[1920 * (int) ((unsigned) (visit) % 2) + task_4]), &(input_0[160 * start_0 + task_4]), task_4 < 160 * length_0);
        }
      }
    }
    commit_loads();
    if (1 < visit)
    {
      skew_1 = misalignment(&(output[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 4
        for (int step_3 = 0; step_3 <= 3; ++step_3)
        {
          task_5 = tIdx(x) + 192 * step_3;
          if (task_5 < 672 && 4 * task_5 < 224 * length)
            store_wide16(&(output[224 * start + 4 * task_5]), &(output_tile[4 * task_5]));
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 13; ++step_4)
        {
          task_6 = tIdx(x) + 192 * step_4;
          if (task_6 < 224 * length)
            output[224 * start + task_6] = output_tile[task_6];
        }
      }
    }
  }
}
