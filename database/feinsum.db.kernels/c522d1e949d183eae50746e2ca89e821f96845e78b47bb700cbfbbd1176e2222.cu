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


extern "C" __global__ void __launch_bounds__(384, 1) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 384);
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  int start_7;
  float sum[6 * 3];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  float *const input_tile = (float *) (shared_pool + 0);
  float *const input_tile_0 = (float *) (shared_pool + 79680);

  visits = (int) ((unsigned) (10000 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 132 * loading_visit;
    start = 80 * (int) ((unsigned) (tile) / 2000);
    start_0 = (int) ((unsigned) ((int) ((unsigned) (tile) / 5)) % 400);
    start_1 = 80 * (int) ((unsigned) (tile) % 5);
    if (loading_visit < visits)
    {
      if (tIdx(x) < 320)
      {
        #pragma unroll 16
        for (int step = 0; step <= 19; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 80) + 4 * step;
          load_async4(&(input_tile[6640 * (int) ((unsigned) (ahead) % 3) + 83 * task + (int) ((unsigned) (tIdx(x)) % 80)]), &(input[160000 * start_1 + 160000 * task + 400 * start_0 + start + (int) ((unsigned) (tIdx(x)) % 80)]), 1);
        }
      }
      skew = misalignment(&(input_0[0]));
      if (skew == 0 && tIdx(x) < 380)
      {
        #pragma unroll 5
        for (int step_0 = 0; step_0 <= 4; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 20) + 19 * step_0;
          if (task_0 < 80)
            load_async16(&(input_tile_0[6400 * (int) ((unsigned) (ahead) % 3) + 80 * task_0 + 4 * (int) ((unsigned) (tIdx(x)) % 20)]), &(input_0[160000 * start + 160000 * task_0 + 400 * start_0 + start_1 + 4 * (int) ((unsigned) (tIdx(x)) % 20)]), 1);
        }
      }
      if (!(skew == 0) && tIdx(x) < 320)
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 19; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 80) + 4 * step_1;
          load_async4(&(input_tile_0[6400 * (int) ((unsigned) (ahead) % 3) + 80 * task_1 + (int) ((unsigned) (tIdx(x)) % 80)]), &(input_0[160000 * start + 160000 * task_1 + 400 * start_0 + start_1 + (int) ((unsigned) (tIdx(x)) % 80)]), 1);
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
    __syncthreads() /* Barrier inserted due to s19 */;
    tile_0 = bIdx(x) + 132 * loading_visit;
    start_2 = 80 * (int) ((unsigned) (tile_0) / 2000);
    start_3 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 5)) % 400);
    start_4 = 80 * (int) ((unsigned) (tile_0) % 5);
    if (loading_visit < visits)
    {
      if (tIdx(x) < 320)
      {
        #pragma unroll 16
        for (int step_2 = 0; step_2 <= 19; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 80) + 4 * step_2;
          load_async4(&(input_tile[6640 * (int) ((unsigned) (turn + 2) % 3) + 83 * task_2 + (int) ((unsigned) (tIdx(x)) % 80)]), &(input[160000 * start_4 + 160000 * task_2 + 400 * start_3 + start_2 + (int) ((unsigned) (tIdx(x)) % 80)]), 1);
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0 && tIdx(x) < 380)
      {
        #pragma unroll 5
        for (int step_3 = 0; step_3 <= 4; ++step_3)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 20) + 19 * step_3;
          if (task_3 < 80)
            load_async16(&(input_tile_0[6400 * (int) ((unsigned) (turn + 2) % 3) + 80 * task_3 + 4 * (int) ((unsigned) (tIdx(x)) % 20)]), &(input_0[160000 * start_2 + 160000 * task_3 + 400 * start_3 + start_4 + 4 * (int) ((unsigned) (tIdx(x)) % 20)]), 1);
        }
      }
      if (!(skew_0 == 0) && tIdx(x) < 320)
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 19; ++step_4)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 80) + 4 * step_4;
          load_async4(&(input_tile_0[6400 * (int) ((unsigned) (turn + 2) % 3) + 80 * task_4 + (int) ((unsigned) (tIdx(x)) % 80)]), &(input_0[160000 * start_2 + 160000 * task_4 + 400 * start_3 + start_4 + (int) ((unsigned) (tIdx(x)) % 80)]), 1);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
    loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
    if (tIdx(x) < 378)
    {
      #pragma unroll
      for (int i = 0; i <= 5; ++i)
      {
        #pragma unroll
        for (int i_0 = 0; i_0 <= 2; ++i_0)
          sum[3 * i + i_0] = input_tile[6640 * (int) ((unsigned) (turn) % 3) + 83 * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 378)) % 27) + 27 * i_0 < 79) ? (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 378)) % 27) + i_0 * 27 : 79) + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 378)) / 27) + 14 * i < 79) ? (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 378)) / 27) + i * 14 : 79)] * input_tile_0[6400 * (int) ((unsigned) (turn) % 3) + 80 * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 378)) / 27) + 14 * i < 79) ? (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 378)) / 27) + i * 14 : 79) + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 378)) % 27) + 27 * i_0 < 79) ? (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 378)) % 27) + i_0 * 27 : 79)];
      }
    }
    turn = (int) ((unsigned) (turn + 1) % 3);
    tile_1 = bIdx(x) + 132 * visit;
    start_5 = 80 * (int) ((unsigned) (tile_1) / 2000);
    start_6 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 5)) % 400);
    start_7 = 80 * (int) ((unsigned) (tile_1) % 5);
    if (tIdx(x) < 378)
    {
      #pragma unroll
      for (int i_1 = 0; i_1 <= 5; ++i_1)
        if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 378)) / 27) + 14 * i_1 < 80)
        {
          #pragma unroll
          for (int i_2 = 0; i_2 <= 2; ++i_2)
            if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 378)) % 27) + 27 * i_2 < 80)
              output[160000 * start_5 + 160000 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 378)) / 27) + 2240000 * i_1 + 400 * start_6 + start_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 378)) % 27) + 27 * i_2] = sum[3 * i_1 + i_2];
        }
    }
  }
}
