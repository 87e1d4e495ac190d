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


extern "C" __global__ void __launch_bounds__(448, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double const *__restrict__ input_4, double const *__restrict__ input_5, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1, double *__restrict__ output_2, double *__restrict__ output_3)
{
  __builtin_assume(threadIdx.x < 448);
  int current;
  int length;
  int length_0;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  long long start;
  long long start_0;
  int steps;
  double sum[3];
  double sum_0[3];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 49152);
  double *const input_tile_1 = (double *) (shared_pool + 49536);

  if (tIdx(x) < 48)
  {
    task = (int) ((unsigned) (tIdx(x)) / 48);
    input_tile_0[(int) ((unsigned) (tIdx(x)) % 48)] = input_5[(int) ((unsigned) (tIdx(x)) % 48)];
  }
  visits = (int) (((n0 + 511) / 512 + -1 * (int) ((unsigned) (bIdx(x)) / 5) + 104) / 105);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = (int) ((unsigned) (bIdx(x)) / 5) + 105 * (long long) (current);
    start = 512 * tile;
    length = (int) (((n0 + -1 * start < 512) ? n0 + -1 * start : 512));
    tile_0 = (int) ((unsigned) (bIdx(x)) / 5) + 105 * (long long) (visit);
    start_0 = 512 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 512) ? n0 + -1 * start_0 : 512));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (visit < visits)
    {
      skew = misalignment(&((((int) ((unsigned) (bIdx(x)) % 5) == 0) ? input : (((int) ((unsigned) (bIdx(x)) % 5) == 1) ? input_0 : (((int) ((unsigned) (bIdx(x)) % 5) == 2) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 5) == 3) ? input_2 : input_3))))[0]));
      if (skew == 0)
      {
        #pragma unroll 3
        for (int step = 0; step <= 2; ++step)
        {
          task_0 = tIdx(x) + 448 * step;
          if (task_0 < 1024)
            load_async16(&(input_tile[2048 * (int) ((unsigned) (visit) % 3) + 2 * task_0]), &((((int) ((unsigned) (bIdx(x)) % 5) == 0) ? input : (((int) ((unsigned) (bIdx(x)) % 5) == 1) ? input_0 : (((int) ((unsigned) (bIdx(x)) % 5) == 2) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 5) == 3) ? input_2 : input_3))))[4 * start_0 + 2 * task_0]), 2 * task_0 < 4 * length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 4; ++step_0)
        {
          task_1 = tIdx(x) + 448 * step_0;
          if (task_1 < 2048)
            load_async8(&(input_tile[2048 * (int) ((unsigned) (visit) % 3) + task_1]), &((((int) ((unsigned) (bIdx(x)) % 5) == 0) ? input : (((int) ((unsigned) (bIdx(x)) % 5) == 1) ? input_0 : (((int) ((unsigned) (bIdx(x)) % 5) == 2) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 5) == 3) ? input_2 : input_3))))[4 * start_0 + task_1]), task_1 < 4 * length_0);
        }
      }
      skew_0 = misalignment(&(input_4[0]));
      if ((n0 * 1) % 2 == 0 && skew_0 == 0)
      {
        #pragma unroll 6
        for (int step_1 = 0; step_1 <= 5; ++step_1)
        {
          task_2 = tIdx(x) + 448 * step_1;
          if (task_2 < 2304)
            load_async16(&(input_tile_1[4608 * (int) ((unsigned) (visit) % 3) + 2 * task_2]), &(input_4[3 * (0 + (int) ((unsigned) (task_2) / 768)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (task_2) / 256)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) (task_2) % 256)]), 2 * (int) ((unsigned) (task_2) % 256) < length_0);
        }
      }
      if (!((n0 * 1) % 2 == 0 && skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 10; ++step_2)
        {
          task_3 = tIdx(x) + 448 * step_2;
          if (task_3 < 4608)
            load_async8(&(input_tile_1[4608 * (int) ((unsigned) (visit) % 3) + task_3]), &(input_4[3 * (0 + (int) ((unsigned) (task_3) / 1536)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (task_3) / 512)) % 3)) * n0 + start_0 + (int) ((unsigned) (task_3) % 512)]), (int) ((unsigned) (task_3) % 512) < length_0);
        }
      }
    }
    if (1 < visit)
    {
      #pragma unroll 5
      for (int step_3 = 0; step_3 <= 4; ++step_3)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 4) + 112 * step_3;
        if (task_4 < 512)
        {
          #pragma unroll
          for (int i = 0; i <= 2; ++i)
            sum[i] = (double) (0);
          #pragma unroll
          for (int i_0 = 0; i_0 <= 2; ++i_0)
            sum_0[i_0] = (double) (0);
          #pragma unroll
          for (int i_1 = 0; i_1 <= 3; ++i_1)
          {
            #pragma unroll
            for (int i_2 = 0; i_2 <= 2; ++i_2)
              sum[i_2] = sum[i_2] + input_tile[2048 * (int) ((unsigned) (current) % 3) + 4 * task_4 + i_1] * input_tile_0[16 * i_2 + 4 * (int) ((unsigned) (tIdx(x)) % 4) + i_1];
          }
          #pragma unroll
          for (int i_3 = 0; i_3 <= 2; ++i_3)
          {
            #pragma unroll
            for (int i_4 = 0; i_4 <= 2; ++i_4)
              sum_0[i_4] = sum_0[i_4] + input_tile_1[4608 * (int) ((unsigned) (current) % 3) + 1536 * i_4 + 512 * i_3 + task_4] * sum[i_3];
          }
          if (task_4 < length)
          {
            #pragma unroll
            for (int i_5 = 0; i_5 <= 2; ++i_5)
              (((int) ((unsigned) (bIdx(x)) % 5) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 5) == 1) ? output_0 : (((int) ((unsigned) (bIdx(x)) % 5) == 2) ? output_1 : (((int) ((unsigned) (bIdx(x)) % 5) == 3) ? output_2 : output_3))))[4 * (0 + 0 + i_5 * 1) * n0 + 4 * start + 4 * task_4 + (int) ((unsigned) (tIdx(x)) % 4)] = sum_0[i_5];
          }
        }
      }
    }
    commit_loads();
  }
}
