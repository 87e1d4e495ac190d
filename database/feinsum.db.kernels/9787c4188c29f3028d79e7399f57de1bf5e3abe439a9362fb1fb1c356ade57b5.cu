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


extern "C" __global__ void __launch_bounds__(96, 5) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 96);
  int length;
  int length_0;
  int length_1;
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  int skew_2;
  int skew_3;
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  int start_7;
  double sum[9 * 2];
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
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  double *const input_tile = (double *) (shared_pool + 11520);
  double *const input_tile_0 = (double *) (shared_pool + 20736);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (1792 + -1 * bIdx(x) + 659) / 660);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 2; ++ahead)
  {
    tile = bIdx(x) + 660 * loading_visit;
    start = 9 * (int) ((unsigned) (tile) / 448);
    start_0 = 5 * (int) ((unsigned) ((int) ((unsigned) (tile) / 16)) % 28);
    start_1 = 32 * (int) ((unsigned) (tile) % 16);
    length = ((-1 * start_1 + 500 < 32) ? 500 + -1 * start_1 : 32);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0)
      {
        #pragma unroll 2
        for (int step = 0; step <= 1; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 16) + 6 * step;
          if (task < 9)
            load_async16(&(input_tile[288 * (int) ((unsigned) (ahead) % 4) + 32 * task + 2 * (int) ((unsigned) (tIdx(x)) % 16)]), &(input[500 * start + 500 * task + start_1 + 2 * (int) ((unsigned) (tIdx(x)) % 16)]), 2 * (int) ((unsigned) (tIdx(x)) % 16) < length);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 2; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 32) + 3 * step_0;
          load_async8(&(input_tile[288 * (int) ((unsigned) (ahead) % 4) + 32 * task_0 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input[500 * start + 500 * task_0 + start_1 + (int) ((unsigned) (tIdx(x)) % 32)]), (int) ((unsigned) (tIdx(x)) % 32) < length);
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0 && tIdx(x) < 80)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 80);
        load_async16(&(input_tile_0[160 * (int) ((unsigned) (ahead) % 4) + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), &(input_0[500 * start_0 + 500 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) / 16) + start_1 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) % 16)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) % 16) < length);
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 1; ++step_1)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 32) + 3 * step_1;
          if (task_2 < 5)
            load_async8(&(input_tile_0[160 * (int) ((unsigned) (ahead) % 4) + 32 * task_2 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input_0[500 * start_0 + 500 * task_2 + start_1 + (int) ((unsigned) (tIdx(x)) % 32)]), (int) ((unsigned) (tIdx(x)) % 32) < length);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
    loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s23 */;
    tile_0 = bIdx(x) + 660 * loading_visit;
    start_2 = 9 * (int) ((unsigned) (tile_0) / 448);
    start_3 = 5 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 16)) % 28);
    start_4 = 32 * (int) ((unsigned) (tile_0) % 16);
    length_0 = ((-1 * start_4 + 500 < 32) ? 500 + -1 * start_4 : 32);
    if (loading_visit < visits)
    {
      skew_1 = misalignment(&(input[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 2
        for (int step_2 = 0; step_2 <= 1; ++step_2)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 16) + 6 * step_2;
          if (task_3 < 9)
            load_async16(&(input_tile[288 * (int) ((unsigned) (turn + 3) % 4) + 32 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 16)]), &(input[500 * start_2 + 500 * task_3 + start_4 + 2 * (int) ((unsigned) (tIdx(x)) % 16)]), 2 * (int) ((unsigned) (tIdx(x)) % 16) < length_0);
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 2; ++step_3)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 32) + 3 * step_3;
          load_async8(&(input_tile[288 * (int) ((unsigned) (turn + 3) % 4) + 32 * task_4 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input[500 * start_2 + 500 * task_4 + start_4 + (int) ((unsigned) (tIdx(x)) % 32)]), (int) ((unsigned) (tIdx(x)) % 32) < length_0);
        }
      }
      skew_2 = misalignment(&(input_0[0]));
      if (skew_2 == 0 && tIdx(x) < 80)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 80);
        load_async16(&(input_tile_0[160 * (int) ((unsigned) (turn + 3) % 4) + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), &(input_0[500 * start_3 + 500 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) / 16) + start_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) % 16)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) % 16) < length_0);
      }
      if (!(skew_2 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 1; ++step_4)
        {
          task_6 = (int) ((unsigned) (tIdx(x)) / 32) + 3 * step_4;
          if (task_6 < 5)
            load_async8(&(input_tile_0[160 * (int) ((unsigned) (turn + 3) % 4) + 32 * task_6 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input_0[500 * start_3 + 500 * task_6 + start_4 + (int) ((unsigned) (tIdx(x)) % 32)]), (int) ((unsigned) (tIdx(x)) % 32) < length_0);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
    loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
    #pragma unroll
    for (int i = 0; i <= 8; ++i)
    {
      #pragma unroll
      for (int i_0 = 0; i_0 <= 1; ++i_0)
        sum[2 * i + i_0] = input_tile[288 * (int) ((unsigned) (turn) % 4) + 32 * i + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32)] * input_tile_0[160 * (int) ((unsigned) (turn) % 4) + 32 * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 32) + 3 * i_0 < 4) ? (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 32) + i_0 * 3 : 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32)];
    }
    turn = (int) ((unsigned) (turn + 1) % 4);
    tile_1 = bIdx(x) + 660 * visit;
    start_5 = 9 * (int) ((unsigned) (tile_1) / 448);
    start_6 = 5 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 16)) % 28);
    start_7 = 32 * (int) ((unsigned) (tile_1) % 16);
    length_1 = ((-1 * start_7 + 500 < 32) ? 500 + -1 * start_7 : 32);
    #pragma unroll
    for (int i_1 = 0; i_1 <= 8; ++i_1)
    {
      #pragma unroll
      for (int i_2 = 0; i_2 <= 1; ++i_2)
        if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 32) + 3 * i_2 < 5)
          output_tile[160 * i_1 + 96 * i_2 + (int) ((unsigned) (tIdx(x)) % 96)] = sum[2 * i_1 + i_2];
    }
    __syncthreads() /* Barrier inserted due to s50 */;
    skew_3 = misalignment(&(output[0]));
    if (skew_3 == 0 && tIdx(x) < 80)
    {
      #pragma unroll 9
      for (int step_5 = 0; step_5 <= 8; ++step_5)
      {
        task_7 = (int) ((unsigned) (tIdx(x)) / 80) + step_5;
        if (2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) % 16) < length_1)
          store_wide16(&(output[70000 * start_5 + 70000 * task_7 + 500 * start_6 + 500 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) / 16) + start_7 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) % 16)]), &(output_tile[160 * task_7 + 2 * (int) ((unsigned) (tIdx(x)) % 80)]));
      }
    }
    if (!(skew_3 == 0))
    {
      #pragma unroll 1
      for (int step_6 = 0; step_6 <= 14; ++step_6)
      {
        task_8 = (int) ((unsigned) (tIdx(x)) / 32) + 3 * step_6;
        if ((int) ((unsigned) (tIdx(x)) % 32) < length_1)
          output[70000 * start_5 + 70000 * (int) ((unsigned) (task_8) / 5) + 500 * start_6 + 500 * (int) ((unsigned) (task_8) % 5) + start_7 + (int) ((unsigned) (tIdx(x)) % 32)] = output_tile[(int) ((unsigned) (tIdx(x)) % 32) + 32 * task_8];
      }
    }
  }
}
