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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1)
{
  __builtin_assume(threadIdx.x < 256);
  int current;
  int length;
  int length_0;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  int skew_2;
  long long start;
  long long start_0;
  int steps;
  double sum[8 * 8];
  double sum_0[8];
  double sum_1[8];
  double sum_2[8];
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
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 512);
  double *const input_tile_1 = (double *) (shared_pool + 49664);
  double *const input_tile_2 = (double *) (shared_pool + 98816);
  double *const input_tile_3 = (double *) (shared_pool + 147968);

  if (tIdx(x) < 64)
  {
    task = (int) ((unsigned) (tIdx(x)) / 64);
    input_tile[(int) ((unsigned) (tIdx(x)) % 64)] = input[(int) ((unsigned) (tIdx(x)) % 64)];
  }
  visits = (int) (((n0 + 3) / 4 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 4 * tile;
    length = (int) (((n0 + -1 * start < 4) ? n0 + -1 * start : 4));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 4 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 4) ? n0 + -1 * start_0 : 4));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 4
        for (int step = 0; step <= 3; ++step)
        {
          task_0 = tIdx(x) + 256 * step;
          load_async16(&(input_tile_0[2048 * (int) ((unsigned) (visit) % 3) + 2 * task_0]), &(input_0[512 * start_0 + 2 * task_0]), 2 * task_0 < 512 * length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 7; ++step_0)
        {
          task_1 = tIdx(x) + 256 * step_0;
          load_async8(&(input_tile_0[2048 * (int) ((unsigned) (visit) % 3) + task_1]), &(input_0[512 * start_0 + task_1]), task_1 < 512 * length_0);
        }
      }
      skew_0 = misalignment(&(input_1[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 4
        for (int step_1 = 0; step_1 <= 3; ++step_1)
        {
          task_2 = tIdx(x) + 256 * step_1;
          load_async16(&(input_tile_1[2048 * (int) ((unsigned) (visit) % 3) + 2 * task_2]), &(input_1[512 * start_0 + 2 * task_2]), 2 * task_2 < 512 * length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 7; ++step_2)
        {
          task_3 = tIdx(x) + 256 * step_2;
          load_async8(&(input_tile_1[2048 * (int) ((unsigned) (visit) % 3) + task_3]), &(input_1[512 * start_0 + task_3]), task_3 < 512 * length_0);
        }
      }
      skew_1 = misalignment(&(input_2[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 4
        for (int step_3 = 0; step_3 <= 3; ++step_3)
        {
          task_4 = tIdx(x) + 256 * step_3;
          load_async16(&(input_tile_2[2048 * (int) ((unsigned) (visit) % 3) + 2 * task_4]), &(input_2[512 * start_0 + 2 * task_4]), 2 * task_4 < 512 * length_0);
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 7; ++step_4)
        {
          task_5 = tIdx(x) + 256 * step_4;
          load_async8(&(input_tile_2[2048 * (int) ((unsigned) (visit) % 3) + task_5]), &(input_2[512 * start_0 + task_5]), task_5 < 512 * length_0);
        }
      }
      skew_2 = misalignment(&(input_3[0]));
      if (skew_2 == 0)
      {
        #pragma unroll 4
        for (int step_5 = 0; step_5 <= 3; ++step_5)
        {
          task_6 = tIdx(x) + 256 * step_5;
          load_async16(&(input_tile_3[2048 * (int) ((unsigned) (visit) % 3) + 2 * task_6]), &(input_3[512 * start_0 + 2 * task_6]), 2 * task_6 < 512 * length_0);
        }
      }
      if (!(skew_2 == 0))
      {
        #pragma unroll 1
        for (int step_6 = 0; step_6 <= 7; ++step_6)
        {
          task_7 = tIdx(x) + 256 * step_6;
          load_async8(&(input_tile_3[2048 * (int) ((unsigned) (visit) % 3) + task_7]), &(input_3[512 * start_0 + task_7]), task_7 < 512 * length_0);
        }
      }
    }
    if (1 < visit)
    {
      task_8 = (int) ((unsigned) (tIdx(x)) / 256);
      #pragma unroll
      for (int i = 0; i <= 7; ++i)
      {
        sum_0[i] = (double) (0);
        sum_1[i] = (double) (0);
        sum_2[i] = (double) (0);
      }
      #pragma unroll
      for (int i_0 = 0; i_0 <= 7; ++i_0)
      {
        #pragma unroll
        for (int i_1 = 0; i_1 <= 7; ++i_1)
          sum[8 * i_0 + i_1] = input_tile[8 * i_0 + i_1] * input_tile_0[2048 * (int) ((unsigned) (current) % 3) + 512 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 64) + 64 * i_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 64)];
      }
      #pragma unroll
      for (int i_2 = 0; i_2 <= 7; ++i_2)
      {
        #pragma unroll
        for (int i_3 = 0; i_3 <= 7; ++i_3)
        {
          sum_0[i_3] = sum_0[i_3] + input_tile_1[2048 * (int) ((unsigned) (current) % 3) + 512 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 64) + 64 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 64)] * sum[8 * i_3 + i_2];
          sum_1[i_3] = sum_1[i_3] + input_tile_2[2048 * (int) ((unsigned) (current) % 3) + 512 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 64) + 64 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 64)] * sum[8 * i_3 + i_2];
          sum_2[i_3] = sum_2[i_3] + input_tile_3[2048 * (int) ((unsigned) (current) % 3) + 512 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 64) + 64 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 64)] * sum[8 * i_3 + i_2];
        }
      }
      if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 64) < length)
      {
        #pragma unroll
        for (int i_4 = 0; i_4 <= 7; ++i_4)
        {
          output[512 * start + 512 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 64) + 64 * i_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 64)] = sum_0[i_4];
          output_0[512 * start + 512 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 64) + 64 * i_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 64)] = sum_1[i_4];
          output_1[512 * start + 512 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 64) + 64 * i_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 64)] = sum_2[i_4];
        }
      }
    }
    commit_loads();
  }
}
