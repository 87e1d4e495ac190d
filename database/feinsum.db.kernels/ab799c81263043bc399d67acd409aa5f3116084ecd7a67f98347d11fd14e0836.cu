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
  int current;
  int length;
  int length_0;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int steps;
  float sum[10];
  int task;
  int task_0;
  int task_1;
  long long tile;
  long long tile_0;
  int visits;
  float *const input_tile = (float *) (shared_pool + 0);

  visits = (int) ((unsigned) (400 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = bIdx(x) + 132 * (long long) (current);
    length = (int) (((-1 * tile + 400 < 1) ? 400 + -1 * tile : 1));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    length_0 = (int) (((-1 * tile_0 + 400 < 1) ? 400 + -1 * tile_0 : 1));
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s8 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0 && tIdx(x) < 8)
      {
        task = (int) ((unsigned) (tIdx(x)) / 8);
        load_async16(&(input_tile[32 * (int) ((unsigned) (visit) % 4) + 4 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input[32 * tile_0 + 4 * (int) ((unsigned) (tIdx(x)) % 8)]), 4 * (int) ((unsigned) (tIdx(x)) % 8) < 32 * length_0);
      }
      if (!(skew == 0) && tIdx(x) < 32)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 32);
        load_async4(&(input_tile[32 * (int) ((unsigned) (visit) % 4) + (int) ((unsigned) (tIdx(x)) % 32)]), &(input[32 * tile_0 + (int) ((unsigned) (tIdx(x)) % 32)]), (int) ((unsigned) (tIdx(x)) % 32) < 32 * length_0);
      }
    }
    if (2 < visit)
    {
      #pragma unroll 2
      for (int step = 0; step <= 1; ++step)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 32) + 32 * step;
        if (task_1 < 40)
        {
          #pragma unroll
          for (int i = 0; i <= 9; ++i)
            sum[i] = input_tile[32 * (int) ((unsigned) (current) % 4) + (int) ((unsigned) (tIdx(x)) % 32)] * input_0[32 * task_1 + 1280 * i + (int) ((unsigned) (tIdx(x)) % 32)];
          if (0 < length)
          {
            #pragma unroll
            for (int i_0 = 0; i_0 <= 9; ++i_0)
              output[12800 * tile + 32 * task_1 + 1280 * i_0 + (int) ((unsigned) (tIdx(x)) % 32)] = sum[i_0];
          }
        }
      }
    }
    commit_loads();
  }
}
