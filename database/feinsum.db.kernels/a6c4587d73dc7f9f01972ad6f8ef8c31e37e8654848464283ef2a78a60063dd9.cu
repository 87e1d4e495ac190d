#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
inline __device__ void carry_float32x1(void *totals, void *sums)
{
  volatile float *total = (float *) totals;
  float *sum = (float *) sums;
  #pragma unroll
  for (int n = 0; n < 1; ++n)
  {
    float last = total[n], next = last + sum[n];
    sum[n] = next - next == 0 ? sum[n] - (next - last) : 0;
    total[n] = next;
  }
}
#if __CUDA_ARCH__ >= 800
#define commit_loads() asm volatile("cp.async.commit_group;" ::: "memory")
#else
#define commit_loads()
#endif

inline __device__ void load_async4(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 4 : 0)
    : "memory");
}
inline __device__ void load_async8(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 8 : 0)
    : "memory");
}
#define misalignment(address) ((int) ((size_t) (address) % 16))

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(512, 3) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 512);
  float carried[1];
  int current;
  long long first;
  int left;
  int length;
  int length_0;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  long long start;
  long long start_0;
  int steps;
  float sum[1];
  int task;
  int task_0;
  int task_1;
  long long tile;
  long long tile_0;
  int visits;
  float *const input_tile = (float *) (shared_pool + 0);

  visits = (int) ((unsigned) (120 + -1 * bIdx(x) + 395) / 396);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 396 * (long long) (current);
    start = 4 * tile;
    length = (int) (((-1 * start + 480 < 4) ? 480 + -1 * start : 4));
    tile_0 = bIdx(x) + 396 * (long long) (visit);
    start_0 = 4 * tile_0;
    length_0 = (int) (((-1 * start_0 + 480 < 4) ? 480 + -1 * start_0 : 4));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s10 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0)
      {
        #pragma unroll 3
        for (int step = 0; step <= 2; ++step)
        {
          task = tIdx(x) + 512 * step;
          if (task < 1100)
            load_async8(&(input_tile[2208 * (int) ((unsigned) (visit) % 3) + 552 * (int) ((unsigned) (task) / 275) + 2 * (int) ((unsigned) (task) % 275)]), &(input[550 * start_0 + 2 * task]), (int) ((unsigned) (task) / 275) < length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 4; ++step_0)
        {
          task_0 = tIdx(x) + 512 * step_0;
          if (task_0 < 2200)
            load_async4(&(input_tile[2208 * (int) ((unsigned) (visit) % 3) + 552 * (int) ((unsigned) (task_0) / 550) + (int) ((unsigned) (task_0) % 550)]), &(input[550 * start_0 + task_0]), (int) ((unsigned) (task_0) / 550) < length_0);
        }
      }
    }
    if (1 < visit && tIdx(x) < 112)
    {
      task_1 = (int) ((unsigned) (tIdx(x)) / 112);
      sum[0] = (float) (0);
      carried[0] = (float) (0);
      #pragma unroll 1
      for (int run = 0; run <= 2; ++run)
      {
        first = 256 * (long long) (run);
        left = (int) (((-1 * first + 550 < 256) ? 550 + -1 * first : 256));
        #pragma unroll 4
        for (int i = 0; i <= left + -1; ++i)
          sum[0] = sum[0] + input_tile[2208 * (int) ((unsigned) (current) % 3) + 552 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 112)) / 28) + first + i] * input_0[28 * first + 28 * i + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 112)) % 28)];
        carry_float32x1(&(carried[0]), &(sum[0]));
      }
      sum[0] = carried[0];
      if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 112)) / 28) < length)
        output[28 * start + (int) ((unsigned) (tIdx(x)) % 112)] = sum[0];
    }
    commit_loads();
  }
}
