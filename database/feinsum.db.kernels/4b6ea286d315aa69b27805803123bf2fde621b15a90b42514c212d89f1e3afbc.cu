#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
#if __CUDA_ARCH__ >= 800
#define commit_loads() asm volatile("cp.async.commit_group;" ::: "memory")
#else
#define commit_loads()
#endif

inline __device__ void load_async4(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 4 : 0)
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


extern "C" __global__ void __launch_bounds__(192, 1) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 192);
  int length;
  int length_0;
  int length_1;
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int start;
  int start_0;
  int start_1;
  int start_10;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  int start_7;
  int start_8;
  int start_9;
  float sum[6 * 6];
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
  float *const input_tile_0 = (float *) (shared_pool + 74112);

  visits = (int) ((unsigned) (10800 + -1 * bIdx(x) + 2111) / 2112);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 2112 * loading_visit;
    start = (int) ((unsigned) (tile) / 108);
    start_0 = 16 * (int) ((unsigned) ((int) ((unsigned) (tile) / 18)) % 6);
    start_1 = 24 * (int) ((unsigned) ((int) ((unsigned) (tile) / 6)) % 3);
    start_2 = 16 * (int) ((unsigned) (tile) % 6);
    length = ((-1 * start_2 + 88 < 16) ? 88 + -1 * start_2 : 16);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0)
      {
        #pragma unroll 16
        for (int step = 0; step <= 15; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 192) + step;
          load_async8(&(input_tile[6176 * (int) ((unsigned) (ahead) % 3) + 386 * task + 2 * (int) ((unsigned) (tIdx(x)) % 192)]), &(input[691200 * start_2 + 691200 * task + 7200 * start_0 + 7200 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 12) + 72 * start + start_1 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 12)]), task < length);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 31; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 24) + 8 * step_0;
          load_async4(&(input_tile[6176 * (int) ((unsigned) (ahead) % 3) + 386 * (int) ((unsigned) (task_0) / 16) + 24 * (int) ((unsigned) (task_0) % 16) + (int) ((unsigned) (tIdx(x)) % 24)]), &(input[691200 * start_2 + 691200 * (int) ((unsigned) (task_0) / 16) + 7200 * start_0 + 7200 * (int) ((unsigned) (task_0) % 16) + 72 * start + start_1 + (int) ((unsigned) (tIdx(x)) % 24)]), (int) ((unsigned) (task_0) / 16) < length);
        }
      }
      #pragma unroll 16
      for (int step_1 = 0; step_1 <= 31; ++step_1)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 16) + 12 * step_1;
        load_async4(&(input_tile_0[6528 * (int) ((unsigned) (ahead) % 3) + (int) ((unsigned) (tIdx(x)) % 16) + 17 * task_1]), &(input_0[844800 * start_1 + 844800 * (int) ((unsigned) (task_1) / 16) + 8448 * start + 96 * start_2 + 96 * (int) ((unsigned) (task_1) % 16) + start_0 + (int) ((unsigned) (tIdx(x)) % 16)]), (int) ((unsigned) (task_1) % 16) < length);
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
    __syncthreads() /* Barrier inserted due to s21 */;
    #pragma unroll
    for (int i = 0; i <= 5; ++i)
    {
      #pragma unroll
      for (int i_0 = 0; i_0 <= 5; ++i_0)
        sum[6 * i + i_0] = input_tile[6176 * (int) ((unsigned) (turn) % 3) + 386 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 16) + 24 * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 64) + 3 * i < 15) ? (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 64) + i * 3 : 15) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 16)) % 4) + 4 * i_0] * input_tile_0[6528 * (int) ((unsigned) (turn) % 3) + 1088 * i_0 + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 64) + 3 * i < 15) ? (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 64) + i * 3 : 15) + 17 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 64)];
    }
    tile_0 = bIdx(x) + 2112 * loading_visit;
    start_3 = (int) ((unsigned) (tile_0) / 108);
    start_4 = 16 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 18)) % 6);
    start_5 = 24 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 6)) % 3);
    start_6 = 16 * (int) ((unsigned) (tile_0) % 6);
    length_0 = ((-1 * start_6 + 88 < 16) ? 88 + -1 * start_6 : 16);
    if (loading_visit < visits)
    {
      skew_0 = misalignment(&(input[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 16
        for (int step_2 = 0; step_2 <= 15; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 192) + step_2;
          load_async8(&(input_tile[6176 * (int) ((unsigned) (turn + 2) % 3) + 386 * task_2 + 2 * (int) ((unsigned) (tIdx(x)) % 192)]), &(input[691200 * start_6 + 691200 * task_2 + 7200 * start_4 + 7200 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 12) + 72 * start_3 + start_5 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 12)]), task_2 < length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 31; ++step_3)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 24) + 8 * step_3;
          load_async4(&(input_tile[6176 * (int) ((unsigned) (turn + 2) % 3) + 386 * (int) ((unsigned) (task_3) / 16) + 24 * (int) ((unsigned) (task_3) % 16) + (int) ((unsigned) (tIdx(x)) % 24)]), &(input[691200 * start_6 + 691200 * (int) ((unsigned) (task_3) / 16) + 7200 * start_4 + 7200 * (int) ((unsigned) (task_3) % 16) + 72 * start_3 + start_5 + (int) ((unsigned) (tIdx(x)) % 24)]), (int) ((unsigned) (task_3) / 16) < length_0);
        }
      }
      #pragma unroll 16
      for (int step_4 = 0; step_4 <= 31; ++step_4)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 16) + 12 * step_4;
        load_async4(&(input_tile_0[6528 * (int) ((unsigned) (turn + 2) % 3) + (int) ((unsigned) (tIdx(x)) % 16) + 17 * task_4]), &(input_0[844800 * start_5 + 844800 * (int) ((unsigned) (task_4) / 16) + 8448 * start_3 + 96 * start_6 + 96 * (int) ((unsigned) (task_4) % 16) + start_4 + (int) ((unsigned) (tIdx(x)) % 16)]), (int) ((unsigned) (task_4) % 16) < length_0);
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
    loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
    turn = (int) ((unsigned) (turn + 1) % 3);
    tile_1 = bIdx(x) + 2112 * visit;
    start_7 = (int) ((unsigned) (tile_1) / 108);
    start_8 = 16 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 18)) % 6);
    start_9 = 24 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 6)) % 3);
    start_10 = 16 * (int) ((unsigned) (tile_1) % 6);
    length_1 = ((-1 * start_10 + 88 < 16) ? 88 + -1 * start_10 : 16);
    if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 16) < length_1)
    {
      #pragma unroll
      for (int i_1 = 0; i_1 <= 5; ++i_1)
        if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 64) + 3 * i_1 < 16)
        {
          #pragma unroll
          for (int i_2 = 0; i_2 <= 5; ++i_2)
            output[608256 * start_7 + 6336 * start_8 + 6336 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 64) + 19008 * i_1 + 88 * start_9 + 88 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 16)) % 4) + 352 * i_2 + start_10 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 16)] = sum[6 * i_1 + i_2];
        }
    }
  }
}
