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


extern "C" __global__ void __launch_bounds__(448, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 448);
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
  double sum[3 * 3];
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
  double *const input_tile = (double *) (shared_pool + 27648);
  double *const input_tile_0 = (double *) (shared_pool + 110592);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) (((n0 + 383) / 384 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 384 * tile;
    length = (int) (((n0 + -1 * start < 384) ? n0 + -1 * start : 384));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 384 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 384) ? n0 + -1 * start_0 : 384));
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s10 */;
    if (2 < visit && tIdx(x) < 384)
    {
      task = (int) ((unsigned) (tIdx(x)) / 384);
      #pragma unroll
      for (int i = 0; i <= 2; ++i)
      {
        #pragma unroll
        for (int i_0 = 0; i_0 <= 2; ++i_0)
          sum[3 * i + i_0] = (double) (0);
      }
      #pragma unroll
      for (int i_1 = 0; i_1 <= 2; ++i_1)
      {
        #pragma unroll
        for (int i_2 = 0; i_2 <= 2; ++i_2)
        {
          #pragma unroll
          for (int i_3 = 0; i_3 <= 2; ++i_3)
            sum[3 * i_2 + i_3] = sum[3 * i_2 + i_3] + input_tile[3456 * (int) ((unsigned) (current) % 3) + 9 * (int) ((unsigned) (tIdx(x)) % 384) + 3 * i_2 + i_1] * input_tile_0[3456 * (int) ((unsigned) (current) % 3) + 9 * (int) ((unsigned) (tIdx(x)) % 384) + 3 * i_1 + i_3];
        }
      }
      #pragma unroll
      for (int i_4 = 0; i_4 <= 2; ++i_4)
      {
        #pragma unroll
        for (int i_5 = 0; i_5 <= 2; ++i_5)
          output_tile[9 * (int) ((unsigned) (tIdx(x)) % 384) + 3 * i_4 + i_5] = sum[3 * i_4 + i_5];
      }
    }
    __syncthreads() /* Barrier inserted due to s15 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if ((int) ((unsigned) (length_0 * 9) % 2) == 0 && skew == 0)
      {
        #pragma unroll 4
        for (int step = 0; step <= 3; ++step)
        {
          task_0 = tIdx(x) + 448 * step;
          if (task_0 < 1728)
            load_async16(&(input_tile[3456 * (int) ((unsigned) (visit) % 3) + 2 * task_0]), &(input[9 * start_0 + 2 * task_0]), 2 * task_0 < 9 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 9) % 2) == 0 && skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 7; ++step_0)
        {
          task_1 = tIdx(x) + 448 * step_0;
          if (task_1 < 3456)
            load_async8(&(input_tile[3456 * (int) ((unsigned) (visit) % 3) + task_1]), &(input[9 * start_0 + task_1]), task_1 < 9 * length_0);
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if ((int) ((unsigned) (length_0 * 9) % 2) == 0 && skew_0 == 0)
      {
        #pragma unroll 4
        for (int step_1 = 0; step_1 <= 3; ++step_1)
        {
          task_2 = tIdx(x) + 448 * step_1;
          if (task_2 < 1728)
            load_async16(&(input_tile_0[3456 * (int) ((unsigned) (visit) % 3) + 2 * task_2]), &(input_0[9 * start_0 + 2 * task_2]), 2 * task_2 < 9 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 9) % 2) == 0 && skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 7; ++step_2)
        {
          task_3 = tIdx(x) + 448 * step_2;
          if (task_3 < 3456)
            load_async8(&(input_tile_0[3456 * (int) ((unsigned) (visit) % 3) + task_3]), &(input_0[9 * start_0 + task_3]), task_3 < 9 * length_0);
        }
      }
    }
    commit_loads();
    if (2 < visit)
    {
      skew_1 = misalignment(&(output[0]));
      if ((int) ((unsigned) (length * 9) % 2) == 0 && skew_1 == 0)
      {
        #pragma unroll 4
        for (int step_3 = 0; step_3 <= 3; ++step_3)
        {
          task_4 = tIdx(x) + 448 * step_3;
          if (task_4 < 1728 && 2 * task_4 < 9 * length)
            store_wide16(&(output[9 * start + 2 * task_4]), &(output_tile[2 * task_4]));
        }
      }
      if (!((int) ((unsigned) (length * 9) % 2) == 0 && skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 7; ++step_4)
        {
          task_5 = tIdx(x) + 448 * step_4;
          if (task_5 < 3456 && task_5 < 9 * length)
            output[9 * start + task_5] = output_tile[task_5];
        }
      }
    }
  }
}
