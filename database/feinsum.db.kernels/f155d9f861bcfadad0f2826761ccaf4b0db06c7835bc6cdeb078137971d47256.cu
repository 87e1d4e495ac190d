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


extern "C" __global__ void __launch_bounds__(96, 4) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1)
{
  __builtin_assume(threadIdx.x < 96);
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
  double sum[2 * 4 * 3];
  double sum_0[2];
  double sum_1[2];
  double sum_2[2];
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
  double *const input_tile_0 = (double *) (shared_pool + 384);
  double *const input_tile_1 = (double *) (shared_pool + 10752);
  double *const input_tile_2 = (double *) (shared_pool + 24576);
  double *const input_tile_3 = (double *) (shared_pool + 38400);

  if (tIdx(x) < 48)
  {
    task = (int) ((unsigned) (tIdx(x)) / 48);
    input_tile[(int) ((unsigned) (tIdx(x)) % 48)] = input[(int) ((unsigned) (tIdx(x)) % 48)];
  }
  visits = (int) (((n0 + 47) / 48 + -1 * bIdx(x) + 527) / 528);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 528 * (long long) (current);
    start = 48 * tile;
    length = (int) (((n0 + -1 * start < 48) ? n0 + -1 * start : 48));
    tile_0 = bIdx(x) + 528 * (long long) (visit);
    start_0 = 48 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 48) ? n0 + -1 * start_0 : 48));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 72)
      {
        #pragma unroll 3
        for (int step = 0; step <= 2; ++step)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 72) + step;
          load_async16(&(input_tile_0[432 * (int) ((unsigned) (visit) % 3) + 144 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 72)]), &(input_0[3 * (0 + task_0) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 24)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 24)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 24) < length_0);
        }
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 4; ++step_0)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 48) + 2 * step_0;
          if (task_1 < 9)
            load_async8(&(input_tile_0[432 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 48) + 48 * task_1]), &(input_0[3 * (0 + (int) ((unsigned) (task_1) / 3)) * n0 + (0 + (int) ((unsigned) (task_1) % 3)) * n0 + start_0 + (int) ((unsigned) (tIdx(x)) % 48)]), (int) ((unsigned) (tIdx(x)) % 48) < length_0);
        }
      }
      skew_0 = misalignment(&(input_1[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 3
        for (int step_1 = 0; step_1 <= 2; ++step_1)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 96) + step_1;
          load_async16(&(input_tile_1[576 * (int) ((unsigned) (visit) % 3) + 192 * task_2 + 2 * (int) ((unsigned) (tIdx(x)) % 96)]), &(input_1[4 * (0 + task_2) * n0 + 4 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 96)]), 2 * (int) ((unsigned) (tIdx(x)) % 96) < 4 * length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 5; ++step_2)
        {
          task_3 = tIdx(x) + 96 * step_2;
          load_async8(&(input_tile_1[576 * (int) ((unsigned) (visit) % 3) + task_3]), &(input_1[4 * (0 + (int) ((unsigned) (task_3) / 192)) * n0 + 4 * start_0 + (int) ((unsigned) (task_3) % 192)]), (int) ((unsigned) (task_3) % 192) < 4 * length_0);
        }
      }
      skew_1 = misalignment(&(input_2[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 3
        for (int step_3 = 0; step_3 <= 2; ++step_3)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 96) + step_3;
          load_async16(&(input_tile_2[576 * (int) ((unsigned) (visit) % 3) + 192 * task_4 + 2 * (int) ((unsigned) (tIdx(x)) % 96)]), &(input_2[4 * (0 + task_4) * n0 + 4 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 96)]), 2 * (int) ((unsigned) (tIdx(x)) % 96) < 4 * length_0);
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 5; ++step_4)
        {
          task_5 = tIdx(x) + 96 * step_4;
          load_async8(&(input_tile_2[576 * (int) ((unsigned) (visit) % 3) + task_5]), &(input_2[4 * (0 + (int) ((unsigned) (task_5) / 192)) * n0 + 4 * start_0 + (int) ((unsigned) (task_5) % 192)]), (int) ((unsigned) (task_5) % 192) < 4 * length_0);
        }
      }
      skew_2 = misalignment(&(input_3[0]));
      if (skew_2 == 0)
      {
        #pragma unroll 3
        for (int step_5 = 0; step_5 <= 2; ++step_5)
        {
          task_6 = (int) ((unsigned) (tIdx(x)) / 96) + step_5;
          load_async16(&(input_tile_3[576 * (int) ((unsigned) (visit) % 3) + 192 * task_6 + 2 * (int) ((unsigned) (tIdx(x)) % 96)]), &(input_3[4 * (0 + task_6) * n0 + 4 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 96)]), 2 * (int) ((unsigned) (tIdx(x)) % 96) < 4 * length_0);
        }
      }
      if (!(skew_2 == 0))
      {
        #pragma unroll 1
        for (int step_6 = 0; step_6 <= 5; ++step_6)
        {
          task_7 = tIdx(x) + 96 * step_6;
          load_async8(&(input_tile_3[576 * (int) ((unsigned) (visit) % 3) + task_7]), &(input_3[4 * (0 + (int) ((unsigned) (task_7) / 192)) * n0 + 4 * start_0 + (int) ((unsigned) (task_7) % 192)]), (int) ((unsigned) (task_7) % 192) < 4 * length_0);
        }
      }
    }
    if (1 < visit)
    {
      task_8 = (int) ((unsigned) (tIdx(x)) / 96);
      #pragma unroll
      for (int i = 0; i <= 1; ++i)
      {
        #pragma unroll
        for (int i_0 = 0; i_0 <= 3; ++i_0)
        {
          #pragma unroll
          for (int i_1 = 0; i_1 <= 2; ++i_1)
            sum[12 * i + 3 * i_0 + i_1] = (double) (0);
        }
      }
      #pragma unroll
      for (int i_2 = 0; i_2 <= 1; ++i_2)
      {
        sum_0[i_2] = (double) (0);
        sum_1[i_2] = (double) (0);
        sum_2[i_2] = (double) (0);
      }
      #pragma unroll
      for (int i_3 = 0; i_3 <= 2; ++i_3)
      {
        #pragma unroll
        for (int i_4 = 0; i_4 <= 1; ++i_4)
        {
          #pragma unroll
          for (int i_5 = 0; i_5 <= 3; ++i_5)
          {
            #pragma unroll
            for (int i_6 = 0; i_6 <= 2; ++i_6)
              sum[12 * i_4 + 3 * i_5 + i_6] = sum[12 * i_4 + 3 * i_5 + i_6] + input_tile[16 * i_3 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 4) + i_5] * input_tile_0[432 * (int) ((unsigned) (current) % 3) + 144 * i_6 + 48 * i_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 4) + 24 * i_4];
          }
        }
      }
      #pragma unroll
      for (int i_7 = 0; i_7 <= 2; ++i_7)
      {
        #pragma unroll
        for (int i_8 = 0; i_8 <= 3; ++i_8)
        {
          #pragma unroll
          for (int i_9 = 0; i_9 <= 1; ++i_9)
          {
            sum_0[i_9] = sum_0[i_9] + input_tile_1[576 * (int) ((unsigned) (current) % 3) + 192 * i_7 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 4) + 96 * i_9 + i_8] * sum[12 * i_9 + 3 * i_8 + i_7];
            sum_1[i_9] = sum_1[i_9] + input_tile_2[576 * (int) ((unsigned) (current) % 3) + 192 * i_7 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 4) + 96 * i_9 + i_8] * sum[12 * i_9 + 3 * i_8 + i_7];
            sum_2[i_9] = sum_2[i_9] + input_tile_3[576 * (int) ((unsigned) (current) % 3) + 192 * i_7 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 4) + 96 * i_9 + i_8] * sum[12 * i_9 + 3 * i_8 + i_7];
          }
        }
      }
      #pragma unroll
      for (int i_10 = 0; i_10 <= 1; ++i_10)
        if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 4) + 24 * i_10 < length)
        {
          output[4 * start + 96 * i_10 + (int) ((unsigned) (tIdx(x)) % 96)] = sum_0[i_10];
          output_0[4 * start + 96 * i_10 + (int) ((unsigned) (tIdx(x)) % 96)] = sum_1[i_10];
          output_1[4 * start + 96 * i_10 + (int) ((unsigned) (tIdx(x)) % 96)] = sum_2[i_10];
        }
    }
    commit_loads();
  }
}
