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

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(672, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 672);
  int current;
  int length;
  int length_0;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  long long start;
  long long start_0;
  int steps;
  double sum[1];
  int task;
  int task_0;
  int task_1;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 0);

  visits = (int) (((n0 + 191) / 192 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 192 * tile;
    length = (int) (((n0 + -1 * start < 192) ? n0 + -1 * start : 192));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 192 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 192) ? n0 + -1 * start_0 : 192));
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s10 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if ((int) ((unsigned) (length_0 * 35) % 2) == 0 && skew == 0)
      {
        #pragma unroll 5
        for (int step = 0; step <= 4; ++step)
        {
          task = tIdx(x) + 672 * step;
          load_async16(&(input_tile[6720 * (int) ((unsigned) (visit) % 4) + 2 * task]), &(input[35 * start_0 + 2 * task]), 2 * task < 35 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 35) % 2) == 0 && skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 9; ++step_0)
        {
          task_0 = tIdx(x) + 672 * step_0;
          load_async8(&(input_tile[6720 * (int) ((unsigned) (visit) % 4) + task_0]), &(input[35 * start_0 + task_0]), task_0 < 35 * length_0);
        }
      }
    }
    if (2 < visit && tIdx(x) < 192)
    {
      task_1 = (int) ((unsigned) (tIdx(x)) / 192);
      sum[0] = (double) (0);
      #pragma unroll
      for (int i = 0; i <= 34; ++i)
        sum[0] = sum[0] + input_tile[6720 * (int) ((unsigned) (current) % 4) + 35 * (int) ((unsigned) (tIdx(x)) % 192) + i];
      if ((int) ((unsigned) (tIdx(x)) % 192) < length)
        output[start + (int) ((unsigned) (tIdx(x)) % 192)] = sum[0];
    }
    commit_loads();
  }
}
