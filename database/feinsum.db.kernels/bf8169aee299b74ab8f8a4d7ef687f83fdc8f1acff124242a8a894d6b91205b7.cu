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


extern "C" __global__ void __launch_bounds__(256, 2) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float *__restrict__ scratch)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2];
  double b[1];
  double c[4];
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
  int split;
  int split_0;
  int split_1;
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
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
  float *const input_tile = (float *) (shared_pool + 0);
  float *const input_tile_0 = (float *) (shared_pool + 76752);

  visits = (int) ((unsigned) (264 + -1 * bIdx(x) + 263) / 264);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 264 * loading_visit;
    split = (int) ((unsigned) (tile) / 8);
    start = 64 * (int) ((unsigned) (tile) % 8);
    depth = split + 33 * loading_step;
    start_0 = 96 * depth;
    length = ((-1 * start_0 + 262144 < 96) ? 262144 + -1 * start_0 : 96);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0 && tIdx(x) < 240)
      {
        #pragma unroll 7
        for (int step = 0; step <= 6; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 24) + 10 * step;
          if (task < 64)
            load_async16(&(input_tile[6396 * (int) ((unsigned) (ahead) % 3) + 100 * task + 4 * (int) ((unsigned) (tIdx(x)) % 24)]), &(input[262144 * start + 262144 * task + start_0 + 4 * (int) ((unsigned) (tIdx(x)) % 24)]), 4 * (int) ((unsigned) (tIdx(x)) % 24) < length);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 23; ++step_0)
        {
          task_0 = tIdx(x) + 256 * step_0;
          load_async4(&(input_tile[6396 * (int) ((unsigned) (ahead) % 3) + 100 * (int) ((unsigned) (task_0) / 96) + (int) ((unsigned) (task_0) % 96)]), &(input[262144 * start + 262144 * (int) ((unsigned) (task_0) / 96) + start_0 + (int) ((unsigned) (task_0) % 96)]), (int) ((unsigned) (task_0) % 96) < length);
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 2
        for (int step_1 = 0; step_1 <= 1; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 4) + 64 * step_1;
          if (task_1 < 96)
            load_async16(&(input_tile_0[2296 * (int) ((unsigned) (ahead) % 3) + 24 * task_1 + 4 * (int) ((unsigned) (tIdx(x)) % 4)]), &(input_0[16 * start_0 + 16 * task_1 + 4 * (int) ((unsigned) (tIdx(x)) % 4)]), task_1 < length);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 5; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_2;
          load_async4(&(input_tile_0[2296 * (int) ((unsigned) (ahead) % 3) + 24 * task_2 + (int) ((unsigned) (tIdx(x)) % 16)]), &(input_0[16 * start_0 + 16 * task_2 + (int) ((unsigned) (tIdx(x)) % 16)]), task_2 < length);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 83) ? 0 : 1);
    loading_step = ((loading_step + 1 < 83) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 3; ++f)
      c[f] = (double) (0);
    #pragma unroll 1
    for (int step_3 = 0; step_3 <= 82; ++step_3)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s25 */;
      tile_0 = bIdx(x) + 264 * loading_visit;
      split_0 = (int) ((unsigned) (tile_0) / 8);
      start_1 = 64 * (int) ((unsigned) (tile_0) % 8);
      depth_0 = split_0 + 33 * loading_step;
      start_2 = 96 * depth_0;
      length_0 = ((-1 * start_2 + 262144 < 96) ? 262144 + -1 * start_2 : 96);
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input[0]));
        if (skew_1 == 0 && tIdx(x) < 240)
        {
          #pragma unroll 7
          for (int step_4 = 0; step_4 <= 6; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 24) + 10 * step_4;
            if (task_3 < 64)
              load_async16(&(input_tile[6396 * (int) ((unsigned) (turn + 2) % 3) + 100 * task_3 + 4 * (int) ((unsigned) (tIdx(x)) % 24)]), &(input[262144 * start_1 + 262144 * task_3 + start_2 + 4 * (int) ((unsigned) (tIdx(x)) % 24)]), 4 * (int) ((unsigned) (tIdx(x)) % 24) < length_0);
          }
        }
        if (!(skew_1 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 23; ++step_5)
          {
            task_4 = tIdx(x) + 256 * step_5;
            load_async4(&(input_tile[6396 * (int) ((unsigned) (turn + 2) % 3) + 100 * (int) ((unsigned) (task_4) / 96) + (int) ((unsigned) (task_4) % 96)]), &(input[262144 * start_1 + 262144 * (int) ((unsigned) (task_4) / 96) + start_2 + (int) ((unsigned) (task_4) % 96)]), (int) ((unsigned) (task_4) % 96) < length_0);
          }
        }
        skew_2 = misalignment(&(input_0[0]));
        if (skew_2 == 0)
        {
          #pragma unroll 2
          for (int step_6 = 0; step_6 <= 1; ++step_6)
          {
            task_5 = (int) ((unsigned) (tIdx(x)) / 4) + 64 * step_6;
            if (task_5 < 96)
              load_async16(&(input_tile_0[2296 * (int) ((unsigned) (turn + 2) % 3) + 24 * task_5 + 4 * (int) ((unsigned) (tIdx(x)) % 4)]), &(input_0[16 * start_2 + 16 * task_5 + 4 * (int) ((unsigned) (tIdx(x)) % 4)]), task_5 < length_0);
          }
        }
        if (!(skew_2 == 0))
        {
          #pragma unroll 1
          for (int step_7 = 0; step_7 <= 5; ++step_7)
          {
            task_6 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_7;
            load_async4(&(input_tile_0[2296 * (int) ((unsigned) (turn + 2) % 3) + 24 * task_6 + (int) ((unsigned) (tIdx(x)) % 16)]), &(input_0[16 * start_2 + 16 * task_6 + (int) ((unsigned) (tIdx(x)) % 16)]), task_6 < length_0);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 83) ? 0 : 1);
      loading_step = ((loading_step + 1 < 83) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 23; ++round)
      {
        #pragma unroll
        for (int f_0 = 0; f_0 <= 1; ++f_0)
        {
          line = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_0;
          a[f_0] = (double) (input_tile[6396 * (int) ((unsigned) (turn) % 3) + 100 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]);
        }
        line_0 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
        b[0] = (double) (input_tile_0[2296 * (int) ((unsigned) (turn) % 3) + 96 * round + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0]);
        mma_float64(&(c[0]), &(a[0]), &(b[0]));
      }
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 264 * visit;
    split_1 = (int) ((unsigned) (tile_1) / 8);
    start_3 = 64 * (int) ((unsigned) (tile_1) % 8);
    #pragma unroll
    for (int f_1 = 0; f_1 <= 3; ++f_1)
    {
      line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_1) / 2);
      line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 2) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_1) % 2);
      scratch[8192 * split_1 + 16 * start_3 + 16 * line_1 + line_2] = (float) (c[f_1]);
    }
  }
}
