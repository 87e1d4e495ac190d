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

#define store_wide16(to, from) (*(uint4 *) (to) = *(const uint4 *) (from))

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(192, 2) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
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
  double sum[3 * 6];
  double sum_0[3 * 6];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 18432);
  double *const input_tile_0 = (double *) (shared_pool + 57312);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) (((n0 + 63) / 64 + -1 * bIdx(x) + 527) / 528);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 528 * (long long) (current);
    start = 64 * tile;
    length = (int) (((n0 + -1 * start < 64) ? n0 + -1 * start : 64));
    tile_0 = bIdx(x) + 528 * (long long) (visit);
    start_0 = 64 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 64) ? n0 + -1 * start_0 : 64));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s10 */;
    if (1 < visit && tIdx(x) < 128)
    {
      task = (int) ((unsigned) (tIdx(x)) / 128);
      #pragma unroll
      for (int i = 0; i <= 2; ++i)
      {
        #pragma unroll
        for (int i_0 = 0; i_0 <= 5; ++i_0)
          sum[6 * i + i_0] = (double) (0);
      }
      #pragma unroll
      for (int i_1 = 0; i_1 <= 2; ++i_1)
      {
        #pragma unroll
        for (int i_2 = 0; i_2 <= 5; ++i_2)
          sum_0[6 * i_1 + i_2] = (double) (0);
      }
      #pragma unroll
      for (int i_3 = 0; i_3 <= 5; ++i_3)
      {
        #pragma unroll
        for (int i_4 = 0; i_4 <= 2; ++i_4)
        {
          #pragma unroll
          for (int i_5 = 0; i_5 <= 5; ++i_5)
            sum[6 * i_4 + i_5] = sum[6 * i_4 + i_5] + input_tile[2430 * (int) ((unsigned) (current) % 2) + 38 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 2) + 6 * i_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 2) + 2 * i_4] * input_tile_0[2430 * (int) ((unsigned) (current) % 2) + 38 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 2) + 6 * i_3 + i_5];
        }
      }
      #pragma unroll
      for (int i_6 = 0; i_6 <= 5; ++i_6)
      {
        #pragma unroll
        for (int i_7 = 0; i_7 <= 2; ++i_7)
        {
          #pragma unroll
          for (int i_8 = 0; i_8 <= 5; ++i_8)
            sum_0[6 * i_7 + i_8] = sum_0[6 * i_7 + i_8] + input_tile[2430 * (int) ((unsigned) (current) % 2) + 38 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 2) + 6 * i_6 + i_8] * sum[6 * i_7 + i_6];
        }
      }
      #pragma unroll
      for (int i_9 = 0; i_9 <= 2; ++i_9)
      {
        #pragma unroll
        for (int i_10 = 0; i_10 <= 5; ++i_10)
          output_tile[36 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 2) + 6 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 2) + 12 * i_9 + i_10] = sum_0[6 * i_9 + i_10];
      }
    }
    __syncthreads() /* Barrier inserted due to s17 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (tIdx(x) < 180)
      {
        if (skew == 0)
        {
          #pragma unroll 7
          for (int step = 0; step <= 6; ++step)
          {
            task_0 = (int) ((unsigned) (tIdx(x)) / 18) + 10 * step;
            if (task_0 < 64)
              load_async16(&(input_tile[2430 * (int) ((unsigned) (visit) % 2) + 38 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 18)]), &(input[36 * start_0 + 36 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 18)]), task_0 < length_0);
          }
        }
        if (!(skew == 0))
        {
          #pragma unroll 1
          for (int step_0 = 0; step_0 <= 12; ++step_0)
          {
            task_1 = (int) ((unsigned) (tIdx(x)) / 36) + 5 * step_0;
            if (task_1 < 64)
              load_async8(&(input_tile[2430 * (int) ((unsigned) (visit) % 2) + 38 * task_1 + (int) ((unsigned) (tIdx(x)) % 36)]), &(input[36 * start_0 + 36 * task_1 + (int) ((unsigned) (tIdx(x)) % 36)]), task_1 < length_0);
          }
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (tIdx(x) < 180)
      {
        if (skew_0 == 0)
        {
          #pragma unroll 7
          for (int step_1 = 0; step_1 <= 6; ++step_1)
          {
            task_2 = (int) ((unsigned) (tIdx(x)) / 18) + 10 * step_1;
            if (task_2 < 64)
              load_async16(&(input_tile_0[2430 * (int) ((unsigned) (visit) % 2) + 38 * task_2 + 2 * (int) ((unsigned) (tIdx(x)) % 18)]), &(input_0[36 * start_0 + 36 * task_2 + 2 * (int) ((unsigned) (tIdx(x)) % 18)]), task_2 < length_0);
          }
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_2 = 0; step_2 <= 12; ++step_2)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 36) + 5 * step_2;
            if (task_3 < 64)
              load_async8(&(input_tile_0[2430 * (int) ((unsigned) (visit) % 2) + 38 * task_3 + (int) ((unsigned) (tIdx(x)) % 36)]), &(input_0[36 * start_0 + 36 * task_3 + (int) ((unsigned) (tIdx(x)) % 36)]), task_3 < length_0);
          }
        }
      }
    }
    commit_loads();
    if (1 < visit)
    {
      skew_1 = misalignment(&(output[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 6
        for (int step_3 = 0; step_3 <= 5; ++step_3)
        {
          task_4 = tIdx(x) + 192 * step_3;
          if (2 * task_4 < 36 * length)
            store_wide16(&(output[36 * start + 2 * task_4]), &(output_tile[2 * task_4]));
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 11; ++step_4)
        {
          task_5 = tIdx(x) + 192 * step_4;
          if (task_5 < 36 * length)
            output[36 * start + task_5] = output_tile[task_5];
        }
      }
    }
  }
}
