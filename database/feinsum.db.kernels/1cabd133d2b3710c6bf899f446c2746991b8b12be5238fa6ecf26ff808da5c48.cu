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

#define store_wide16(to, from) (*(uint4 *) (to) = *(const uint4 *) (from))

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(384, 1) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 384);
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  float sum[12];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  float *const input_tile = (float *) (shared_pool + 18432);
  float *const input_tile_0 = (float *) (shared_pool + 74496);
  float *const output_tile = (float *) (shared_pool + 0);

  visits = (int) ((unsigned) (13200 + -1 * bIdx(x) + 263) / 264);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 264 * loading_visit;
    start = 64 * (int) ((unsigned) (tile) / 100);
    start_0 = (int) ((unsigned) (tile) % 100);
    if (loading_visit < visits)
    {
      if (tIdx(x) < 360)
      {
        #pragma unroll 13
        for (int step = 0; step <= 12; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 72) + 5 * step;
          if (task < 64)
            load_async4(&(input_tile[4672 * (int) ((unsigned) (ahead) % 3) + 73 * task + (int) ((unsigned) (tIdx(x)) % 72)]), &(input[7200 * start + 7200 * task + 72 * start_0 + (int) ((unsigned) (tIdx(x)) % 72)]), 1);
        }
      }
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 3
        for (int step_0 = 0; step_0 <= 2; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 16) + 24 * step_0;
          load_async16(&(input_tile_0[4608 * (int) ((unsigned) (ahead) % 3) + 64 * task_0 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), &(input_0[844800 * task_0 + 8448 * start_0 + start + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), 1);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 11; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 64) + 6 * step_1;
          load_async4(&(input_tile_0[4608 * (int) ((unsigned) (ahead) % 3) + 64 * task_1 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[844800 * task_1 + 8448 * start_0 + start + (int) ((unsigned) (tIdx(x)) % 64)]), 1);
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
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s18 */;
    tile_0 = bIdx(x) + 264 * loading_visit;
    start_1 = 64 * (int) ((unsigned) (tile_0) / 100);
    start_2 = (int) ((unsigned) (tile_0) % 100);
    if (loading_visit < visits)
    {
      if (tIdx(x) < 360)
      {
        #pragma unroll 13
        for (int step_2 = 0; step_2 <= 12; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 72) + 5 * step_2;
          if (task_2 < 64)
            load_async4(&(input_tile[4672 * (int) ((unsigned) (turn + 2) % 3) + 73 * task_2 + (int) ((unsigned) (tIdx(x)) % 72)]), &(input[7200 * start_1 + 7200 * task_2 + 72 * start_2 + (int) ((unsigned) (tIdx(x)) % 72)]), 1);
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 3
        for (int step_3 = 0; step_3 <= 2; ++step_3)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 16) + 24 * step_3;
          load_async16(&(input_tile_0[4608 * (int) ((unsigned) (turn + 2) % 3) + 64 * task_3 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), &(input_0[844800 * task_3 + 8448 * start_2 + start_1 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), 1);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 11; ++step_4)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 64) + 6 * step_4;
          load_async4(&(input_tile_0[4608 * (int) ((unsigned) (turn + 2) % 3) + 64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[844800 * task_4 + 8448 * start_2 + start_1 + (int) ((unsigned) (tIdx(x)) % 64)]), 1);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
    loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
    #pragma unroll
    for (int i = 0; i <= 11; ++i)
      sum[i] = input_tile[4672 * (int) ((unsigned) (turn) % 3) + 73 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 64) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) / 64) + 6 * i] * input_tile_0[4608 * (int) ((unsigned) (turn) % 3) + 384 * i + (int) ((unsigned) (tIdx(x)) % 384)];
    turn = (int) ((unsigned) (turn + 1) % 3);
    tile_1 = bIdx(x) + 264 * visit;
    start_3 = 64 * (int) ((unsigned) (tile_1) / 100);
    start_4 = (int) ((unsigned) (tile_1) % 100);
    #pragma unroll
    for (int i_0 = 0; i_0 <= 11; ++i_0)
      output_tile[384 * i_0 + (int) ((unsigned) (tIdx(x)) % 384)] = sum[i_0];
    __syncthreads() /* Barrier inserted due to s38 */;
    skew_1 = misalignment(&(output[0]));
    if (skew_1 == 0)
    {
      #pragma unroll 3
      for (int step_5 = 0; step_5 <= 2; ++step_5)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 16) + 24 * step_5;
        store_wide16(&(output[844800 * task_5 + 8448 * start_4 + start_3 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), &(output_tile[64 * task_5 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]));
      }
    }
    if (!(skew_1 == 0))
    {
      #pragma unroll 1
      for (int step_6 = 0; step_6 <= 11; ++step_6)
      {
        task_6 = (int) ((unsigned) (tIdx(x)) / 64) + 6 * step_6;
        output[844800 * task_6 + 8448 * start_4 + start_3 + (int) ((unsigned) (tIdx(x)) % 64)] = output_tile[64 * task_6 + (int) ((unsigned) (tIdx(x)) % 64)];
      }
    }
  }
}
