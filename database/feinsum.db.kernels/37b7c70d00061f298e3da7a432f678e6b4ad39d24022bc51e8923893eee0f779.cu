#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
#if __CUDA_ARCH__ >= 800
#define commit_loads() asm volatile("cp.async.commit_group;" ::: "memory")
#else
#define commit_loads()
#endif

inline __device__ void load_line_async16(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 16 : 0)
    : "memory");
}
inline __device__ void load_line_async4(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 4, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 4 : 0)
    : "memory");
}
#define misalignment(address) ((int) ((size_t) (address) % 16))

inline __device__ void mma_float64(double *c, const double *a, const double *b)
{
#if __CUDA_ARCH__ >= 900
  asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
    "{%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
    : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3]) : "d"(a[0]), "d"(a[1]), "d"(b[0]));
#else
  for (int row = 0; row < 2; ++row)
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
      : "+d"(c[2 * row]), "+d"(c[2 * row + 1]) : "d"(a[row]), "d"(b[0]));
#endif
}
#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float const *__restrict__ input_1, float *__restrict__ scratch)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2];
  double b[2];
  double c[2 * 4];
  int depth;
  int depth_0;
  int length;
  int length_0;
  int line;
  int line_0;
  int line_1;
  int line_2;
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  int skew_2;
  int skew_3;
  int skew_4;
  int split;
  int split_0;
  int split_1;
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int task;
  int task_0;
  int task_1;
  int task_10;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int task_7;
  int task_8;
  int task_9;
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  float *const input_tile = (float *) (shared_pool + 0);
  float *const input_tile_0 = (float *) (shared_pool + 104448);
  float *const input_tile_1 = (float *) (shared_pool + 122880);

  visits = (int) ((unsigned) (132 + -1 * bIdx(x) + 2111) / 2112);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 2112 * loading_visit;
    split = (int) ((unsigned) (tile) / 4);
    start = 128 * (int) ((unsigned) (tile) % 4);
    depth = split + 33 * loading_step;
    start_0 = (int) ((unsigned) (depth) / 8);
    length = ((-1 * start_0 + 512 < 1) ? 512 + -1 * start_0 : 1);
    start_1 = 64 * (int) ((unsigned) (depth) % 8);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_1[0]));
      if (skew == 0)
      {
        #pragma unroll 8
        for (int step = 0; step <= 7; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step;
          load_line_async16(&(input_tile[8704 * (int) ((unsigned) (ahead) % 3) + 68 * task + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), &(input_1[262144 * start + 262144 * task + 512 * start_0 + start_1 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), 0 < length);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 31; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_0;
          load_line_async4(&(input_tile[8704 * (int) ((unsigned) (ahead) % 3) + 68 * task_0 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_1[262144 * start + 262144 * task_0 + 512 * start_0 + start_1 + (int) ((unsigned) (tIdx(x)) % 64)]), 0 < length);
        }
      }
      skew_0 = misalignment(&(input[0]));
      if (skew_0 == 0)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 256);
        load_line_async16(&(input_tile_0[1536 * (int) ((unsigned) (ahead) % 3) + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4)]), &(input[16 * start_1 + 4 * (int) ((unsigned) (tIdx(x)) % 256)]), 1);
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 3; ++step_1)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_1;
          load_line_async4(&(input_tile_0[1536 * (int) ((unsigned) (ahead) % 3) + 24 * task_2 + (int) ((unsigned) (tIdx(x)) % 16)]), &(input[16 * start_1 + 16 * task_2 + (int) ((unsigned) (tIdx(x)) % 16)]), 1);
        }
      }
      skew_1 = misalignment(&(input_0[0]));
      if (skew_1 == 0 && tIdx(x) < 4)
      {
        task_3 = (int) ((unsigned) (tIdx(x)) / 4);
        load_line_async16(&(input_tile_1[32 * (int) ((unsigned) (ahead) % 3) + 4 * (int) ((unsigned) (tIdx(x)) % 4)]), &(input_0[16 * start_0 + 4 * (int) ((unsigned) (tIdx(x)) % 4)]), 4 * (int) ((unsigned) (tIdx(x)) % 4) < 16 * length);
      }
      if (!(skew_1 == 0) && tIdx(x) < 16)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 16);
        load_line_async4(&(input_tile_1[32 * (int) ((unsigned) (ahead) % 3) + (int) ((unsigned) (tIdx(x)) % 16)]), &(input_0[16 * start_0 + (int) ((unsigned) (tIdx(x)) % 16)]), (int) ((unsigned) (tIdx(x)) % 16) < 16 * length);
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 125) ? 0 : 1);
    loading_step = ((loading_step + 1 < 125) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 3; ++f_0)
        c[4 * f + f_0] = (double) (0);
    }
    #pragma unroll 1
    for (int step_2 = 0; step_2 <= 124; ++step_2)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s31 */;
      #pragma unroll
      for (int round = 0; round <= 15; ++round)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 1; ++f_1)
        {
          line = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_1;
          a[f_1] = (double) (input_tile[8704 * (int) ((unsigned) (turn) % 3) + 68 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]);
        }
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          line_0 = 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
          b[f_2] = (double) (input_tile_0[1536 * (int) ((unsigned) (turn) % 3) + 96 * round + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0] * input_tile_1[32 * (int) ((unsigned) (turn) % 3) + line_0]);
        }
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
      }
      tile_0 = bIdx(x) + 2112 * loading_visit;
      split_0 = (int) ((unsigned) (tile_0) / 4);
      start_2 = 128 * (int) ((unsigned) (tile_0) % 4);
      depth_0 = split_0 + 33 * loading_step;
      start_3 = (int) ((unsigned) (depth_0) / 8);
      length_0 = ((-1 * start_3 + 512 < 1) ? 512 + -1 * start_3 : 1);
      start_4 = 64 * (int) ((unsigned) (depth_0) % 8);
      if (loading_visit < visits)
      {
        skew_2 = misalignment(&(input_1[0]));
        if (skew_2 == 0)
        {
          #pragma unroll 8
          for (int step_3 = 0; step_3 <= 7; ++step_3)
          {
            task_5 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_3;
            load_line_async16(&(input_tile[8704 * (int) ((unsigned) (turn + 2) % 3) + 68 * task_5 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), &(input_1[262144 * start_2 + 262144 * task_5 + 512 * start_3 + start_4 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), 0 < length_0);
          }
        }
        if (!(skew_2 == 0))
        {
          #pragma unroll 1
          for (int step_4 = 0; step_4 <= 31; ++step_4)
          {
            task_6 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_4;
            load_line_async4(&(input_tile[8704 * (int) ((unsigned) (turn + 2) % 3) + 68 * task_6 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_1[262144 * start_2 + 262144 * task_6 + 512 * start_3 + start_4 + (int) ((unsigned) (tIdx(x)) % 64)]), 0 < length_0);
          }
        }
        skew_3 = misalignment(&(input[0]));
        if (skew_3 == 0)
        {
          task_7 = (int) ((unsigned) (tIdx(x)) / 256);
          load_line_async16(&(input_tile_0[1536 * (int) ((unsigned) (turn + 2) % 3) + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4)]), &(input[16 * start_4 + 4 * (int) ((unsigned) (tIdx(x)) % 256)]), 1);
        }
        if (!(skew_3 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 3; ++step_5)
          {
            task_8 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_5;
            load_line_async4(&(input_tile_0[1536 * (int) ((unsigned) (turn + 2) % 3) + 24 * task_8 + (int) ((unsigned) (tIdx(x)) % 16)]), &(input[16 * start_4 + 16 * task_8 + (int) ((unsigned) (tIdx(x)) % 16)]), 1);
          }
        }
        skew_4 = misalignment(&(input_0[0]));
        if (skew_4 == 0 && tIdx(x) < 4)
        {
          task_9 = (int) ((unsigned) (tIdx(x)) / 4);
          load_line_async16(&(input_tile_1[32 * (int) ((unsigned) (turn + 2) % 3) + 4 * (int) ((unsigned) (tIdx(x)) % 4)]), &(input_0[16 * start_3 + 4 * (int) ((unsigned) (tIdx(x)) % 4)]), 4 * (int) ((unsigned) (tIdx(x)) % 4) < 16 * length_0);
        }
        if (!(skew_4 == 0) && tIdx(x) < 16)
        {
          task_10 = (int) ((unsigned) (tIdx(x)) / 16);
          load_line_async4(&(input_tile_1[32 * (int) ((unsigned) (turn + 2) % 3) + (int) ((unsigned) (tIdx(x)) % 16)]), &(input_0[16 * start_3 + (int) ((unsigned) (tIdx(x)) % 16)]), (int) ((unsigned) (tIdx(x)) % 16) < 16 * length_0);
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 125) ? 0 : 1);
      loading_step = ((loading_step + 1 < 125) ? loading_step + 1 : 0);
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 2112 * visit;
    split_1 = (int) ((unsigned) (tile_1) / 4);
    start_5 = 128 * (int) ((unsigned) (tile_1) % 4);
    #pragma unroll
    for (int f_4 = 0; f_4 <= 1; ++f_4)
    {
      #pragma unroll
      for (int f_5 = 0; f_5 <= 3; ++f_5)
      {
        line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_5) / 2);
        line_2 = 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_5) % 2);
        scratch[8192 * split_1 + 16 * start_5 + 16 * line_1 + line_2] = (float) (c[4 * f_4 + f_5]);
      }
    }
  }
}
