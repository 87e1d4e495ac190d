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

inline __device__ float infinity_float32(void)
{ return __int_as_float(0x7f800000); }

inline __device__ float maximum_float32(float a, float b)
{ 
#if __CUDA_ARCH__ >= 800
  float r; asm("max.NaN.f32 %0, %1, %2;" : "=f"(r) : "f"(a), "f"(b)); return r;
#else
  return a != a || a > b ? a : b;
#endif
 }

inline __device__ float negative_float32(float a)
{ return -a; }


extern "C" __global__ void __launch_bounds__(512, 1) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 512);
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  int skew_2;
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  int start_7;
  int start_8;
  int start_9;
  float sum[8 * 4];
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
  int tile_2;
  int turn;
  int visits;
  float *const input_tile = (float *) (shared_pool + 0);
  float *const input_tile_0 = (float *) (shared_pool + 98304);

  visits = (int) ((unsigned) (256 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 132 * loading_visit;
    start = 128 * (int) ((unsigned) (tile) / 16);
    start_0 = 128 * (int) ((unsigned) (tile) % 16);
    start_1 = 64 * loading_step;
    if (loading_visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0)
      {
        #pragma unroll 4
        for (int step = 0; step <= 3; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 16) + 32 * step;
          load_async16(&(input_tile[8192 * (int) ((unsigned) (ahead) % 3) + 64 * task + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), &(input[2048 * start + 2048 * task + start_1 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), 1);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 15; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 64) + 8 * step_0;
          load_async4(&(input_tile[8192 * (int) ((unsigned) (ahead) % 3) + 64 * task_0 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input[2048 * start + 2048 * task_0 + start_1 + (int) ((unsigned) (tIdx(x)) % 64)]), 1);
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 4
        for (int step_1 = 0; step_1 <= 3; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 32) + 16 * step_1;
          load_async16(&(input_tile_0[8192 * (int) ((unsigned) (ahead) % 3) + 128 * task_1 + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input_0[2048 * start_1 + 2048 * task_1 + start_0 + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), 1);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 15; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 128) + 4 * step_2;
          load_async4(&(input_tile_0[8192 * (int) ((unsigned) (ahead) % 3) + 128 * task_2 + (int) ((unsigned) (tIdx(x)) % 128)]), &(input_0[2048 * start_1 + 2048 * task_2 + start_0 + (int) ((unsigned) (tIdx(x)) % 128)]), 1);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 32) ? 0 : 1);
    loading_step = ((loading_step + 1 < 32) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int i = 0; i <= 7; ++i)
    {
      #pragma unroll
      for (int i_0 = 0; i_0 <= 3; ++i_0)
        sum[4 * i + i_0] = negative_float32(infinity_float32());
    }
    #pragma unroll 1
    for (int step_3 = 0; step_3 <= 31; ++step_3)
    {
      tile_0 = bIdx(x) + 132 * visit;
      start_2 = 128 * (int) ((unsigned) (tile_0) / 16);
      start_3 = 128 * (int) ((unsigned) (tile_0) % 16);
      start_4 = 64 * step_3;
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s27 */;
      #pragma unroll 8
      for (int i_1 = 0; i_1 <= 63; ++i_1)
      {
        #pragma unroll
        for (int i_2 = 0; i_2 <= 7; ++i_2)
        {
          #pragma unroll
          for (int i_3 = 0; i_3 <= 3; ++i_3)
            sum[4 * i_2 + i_3] = maximum_float32(sum[4 * i_2 + i_3], input_tile[8192 * (int) ((unsigned) (turn) % 3) + 64 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 512)) / 32) + 1024 * i_2 + i_1] + input_tile_0[8192 * (int) ((unsigned) (turn) % 3) + 128 * i_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 512)) % 32) + 32 * i_3]);
        }
      }
      tile_1 = bIdx(x) + 132 * loading_visit;
      start_5 = 128 * (int) ((unsigned) (tile_1) / 16);
      start_6 = 128 * (int) ((unsigned) (tile_1) % 16);
      start_7 = 64 * loading_step;
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input[0]));
        if (skew_1 == 0)
        {
          #pragma unroll 4
          for (int step_4 = 0; step_4 <= 3; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 16) + 32 * step_4;
            load_async16(&(input_tile[8192 * (int) ((unsigned) (turn + 2) % 3) + 64 * task_3 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), &(input[2048 * start_5 + 2048 * task_3 + start_7 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), 1);
          }
        }
        if (!(skew_1 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 15; ++step_5)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 64) + 8 * step_5;
            load_async4(&(input_tile[8192 * (int) ((unsigned) (turn + 2) % 3) + 64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input[2048 * start_5 + 2048 * task_4 + start_7 + (int) ((unsigned) (tIdx(x)) % 64)]), 1);
          }
        }
        skew_2 = misalignment(&(input_0[0]));
        if (skew_2 == 0)
        {
          #pragma unroll 4
          for (int step_6 = 0; step_6 <= 3; ++step_6)
          {
            task_5 = (int) ((unsigned) (tIdx(x)) / 32) + 16 * step_6;
            load_async16(&(input_tile_0[8192 * (int) ((unsigned) (turn + 2) % 3) + 128 * task_5 + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input_0[2048 * start_7 + 2048 * task_5 + start_6 + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), 1);
          }
        }
        if (!(skew_2 == 0))
        {
          #pragma unroll 1
          for (int step_7 = 0; step_7 <= 15; ++step_7)
          {
            task_6 = (int) ((unsigned) (tIdx(x)) / 128) + 4 * step_7;
            load_async4(&(input_tile_0[8192 * (int) ((unsigned) (turn + 2) % 3) + 128 * task_6 + (int) ((unsigned) (tIdx(x)) % 128)]), &(input_0[2048 * start_7 + 2048 * task_6 + start_6 + (int) ((unsigned) (tIdx(x)) % 128)]), 1);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 32) ? 0 : 1);
      loading_step = ((loading_step + 1 < 32) ? loading_step + 1 : 0);
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_2 = bIdx(x) + 132 * visit;
    start_8 = 128 * (int) ((unsigned) (tile_2) / 16);
    start_9 = 128 * (int) ((unsigned) (tile_2) % 16);
    #pragma unroll
    for (int i_4 = 0; i_4 <= 7; ++i_4)
    {
      #pragma unroll
      for (int i_5 = 0; i_5 <= 3; ++i_5)
        output[2048 * start_8 + 2048 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 512)) / 32) + 32768 * i_4 + start_9 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 512)) % 32) + 32 * i_5] = sum[4 * i_4 + i_5];
    }
  }
}
