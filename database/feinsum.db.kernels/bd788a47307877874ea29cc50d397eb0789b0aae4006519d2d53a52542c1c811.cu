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

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(1024, 1) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 1024);
  int length;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  long long start;
  float sum[1];
  int task;
  int task_0;
  int task_1;
  long long tile;
  int visits;
  float *const input_tile = (float *) (shared_pool + 0);

  visits = (int) ((unsigned) (128 + -1 * bIdx(x) + 527) / 528);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 528 * (long long) (visit);
    start = 4 * tile;
    length = (int) (((-1 * start + 512 < 4) ? 512 + -1 * start : 4));
    __syncthreads() /* Barrier inserted due to s4 */;
    skew = misalignment(&(input_0[0]));
    if (skew == 0)
    {
      #pragma unroll 8
      for (int step = 0; step <= 7; ++step)
      {
        task = (int) ((unsigned) (tIdx(x)) / 512) + 2 * step;
        load_async16(&(input_tile[2052 * task + 4 * (int) ((unsigned) (tIdx(x)) % 512)]), &(input_0[262144 * task + 512 * start + 4 * (int) ((unsigned) (tIdx(x)) % 512)]), 4 * (int) ((unsigned) (tIdx(x)) % 512) < 512 * length);
      }
    }
    if (!(skew == 0))
    {
      #pragma unroll 1
      for (int step_0 = 0; step_0 <= 31; ++step_0)
      {
        task_0 = tIdx(x) + 1024 * step_0;
        load_async4(&(input_tile[2052 * (int) ((unsigned) (task_0) / 2048) + (int) ((unsigned) (task_0) % 2048)]), &(input_0[262144 * (int) ((unsigned) (task_0) / 2048) + 512 * start + (int) ((unsigned) (task_0) % 2048)]), (int) ((unsigned) (task_0) % 2048) < 512 * length);
      }
    }
    commit_loads();
    wait_for_loads(0);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (tIdx(x) < 64)
    {
      task_1 = (int) ((unsigned) (tIdx(x)) / 64);
      sum[0] = (float) (0);
      #pragma unroll
      for (int i = 0; i <= 511; ++i)
        sum[0] = sum[0] + input[16 * i + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 16)] * input_tile[2052 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 16) + 512 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 16) + i];
      if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 16) < length)
        output[16 * start + (int) ((unsigned) (tIdx(x)) % 64)] = sum[0];
    }
  }
}
