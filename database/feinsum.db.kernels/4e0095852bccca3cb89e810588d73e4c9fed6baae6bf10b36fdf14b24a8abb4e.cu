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


extern "C" __global__ void __launch_bounds__(384, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 384);
  int current;
  int length;
  int length_0;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  long long start;
  long long start_0;
  int steps;
  double sum[4 * 4 * 2];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 3456);

  visits = (int) ((unsigned) (125 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 4 * tile;
    length = (int) (((-1 * start + 500 < 4) ? 500 + -1 * start : 4));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 4 * tile_0;
    length_0 = (int) (((-1 * start_0 + 500 < 4) ? 500 + -1 * start_0 : 4));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s10 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0 && tIdx(x) < 72)
      {
        task = (int) ((unsigned) (tIdx(x)) / 72);
        load_async16(&(input_tile[144 * (int) ((unsigned) (visit) % 3) + 2 * (int) ((unsigned) (tIdx(x)) % 72)]), &(input[500 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 2) + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 2)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 2) < length_0);
      }
      if (!(skew == 0) && tIdx(x) < 144)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 144);
        load_async8(&(input_tile[144 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 144)]), &(input[500 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 4) + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 4)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 4) < length_0);
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0 && tIdx(x) < 280)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 280);
        load_async16(&(input_tile_0[848 * (int) ((unsigned) (visit) % 3) + 6 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 280)) / 2) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 280)) % 2)]), &(input_0[500 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 280)) / 2) + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 280)) % 2)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 280)) % 2) < length_0);
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step = 0; step <= 1; ++step)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 4) + 96 * step;
          if (task_2 < 140)
            load_async8(&(input_tile_0[848 * (int) ((unsigned) (visit) % 3) + 6 * task_2 + (int) ((unsigned) (tIdx(x)) % 4)]), &(input_0[500 * task_2 + start_0 + (int) ((unsigned) (tIdx(x)) % 4)]), (int) ((unsigned) (tIdx(x)) % 4) < length_0);
        }
      }
    }
    if (1 < visit && tIdx(x) < 350)
    {
      #pragma unroll 2
      for (int step_0 = 0; step_0 <= 1; ++step_0)
      {
        task_3 = (int) ((unsigned) (tIdx(x)) / 70) + 5 * step_0;
        if (task_3 < 9)
        {
          #pragma unroll
          for (int i = 0; i <= 3; ++i)
          {
            #pragma unroll
            for (int i_0 = 0; i_0 <= 3; ++i_0)
            {
              #pragma unroll
              for (int i_1 = 0; i_1 <= 1; ++i_1)
                sum[8 * i + 2 * i_0 + i_1] = input_tile[144 * (int) ((unsigned) (current) % 3) + 4 * task_3 + 36 * i_0 + i] * input_tile_0[848 * (int) ((unsigned) (current) % 3) + 6 * (int) ((unsigned) (tIdx(x)) % 70) + 420 * i_1 + i];
            }
          }
          #pragma unroll
          for (int i_2 = 0; i_2 <= 3; ++i_2)
            if (i_2 < length)
            {
              #pragma unroll
              for (int i_3 = 0; i_3 <= 3; ++i_3)
              {
                #pragma unroll
                for (int i_4 = 0; i_4 <= 1; ++i_4)
                  output[5040 * start + 5040 * i_2 + 140 * task_3 + 1260 * i_3 + (int) ((unsigned) (tIdx(x)) % 70) + 70 * i_4] = sum[8 * i_2 + 2 * i_3 + i_4];
              }
            }
        }
      }
    }
    commit_loads();
  }
}
