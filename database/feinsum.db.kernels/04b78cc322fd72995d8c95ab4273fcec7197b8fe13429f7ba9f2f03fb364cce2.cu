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


extern "C" __global__ void __launch_bounds__(192, 4) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float *__restrict__ scratch)
{
  __builtin_assume(threadIdx.x < 192);
  double a[2];
  double b[1];
  double c[4];
  int depth;
  int depth_0;
  int depth_1;
  int length;
  int length_0;
  int length_1;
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
  int split_2;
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
  int tile_2;
  int turn;
  int visits;
  float *const input_tile = (float *) (shared_pool + 0);
  float *const input_tile_0 = (float *) (shared_pool + 21504);

  visits = (int) ((unsigned) (220 + -1 * bIdx(x) + 527) / 528);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 2; ++ahead)
  {
    tile = bIdx(x) + 528 * loading_visit;
    split = (int) ((unsigned) (tile) / 20);
    start = (int) ((unsigned) (tile) % 20);
    depth = split + 11 * loading_step;
    start_0 = 48 * depth;
    length = ((-1 * start_0 + 500 < 48) ? 500 + -1 * start_0 : 48);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 2
        for (int step = 0; step <= 1; ++step)
        {
          task = tIdx(x) + 192 * step;
          if (task < 336)
            load_async16(&(input_tile[1344 * (int) ((unsigned) (ahead) % 4) + 4 * task]), &(input_0[14000 * start + 28 * start_0 + 4 * task]), 4 * task < 28 * length);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 6; ++step_0)
        {
          task_0 = tIdx(x) + 192 * step_0;
          load_async4(&(input_tile[1344 * (int) ((unsigned) (ahead) % 4) + task_0]), &(input_0[14000 * start + 28 * start_0 + task_0]), task_0 < 28 * length);
        }
      }
      skew_0 = misalignment(&(input[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 2
        for (int step_1 = 0; step_1 <= 1; ++step_1)
        {
          task_1 = tIdx(x) + 192 * step_1;
          if (task_1 < 288)
            load_async16(&(input_tile_0[1152 * (int) ((unsigned) (ahead) % 4) + 4 * task_1]), &(input[24 * start_0 + 4 * task_1]), 4 * task_1 < 24 * length);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 5; ++step_2)
        {
          task_2 = tIdx(x) + 192 * step_2;
          load_async4(&(input_tile_0[1152 * (int) ((unsigned) (ahead) % 4) + task_2]), &(input[24 * start_0 + task_2]), task_2 < 24 * length);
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
    #pragma unroll
    for (int f = 0; f <= 3; ++f)
      c[f] = (double) (0);
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s25 */;
    if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 128)) % 2) == 0)
    {
      tile_0 = bIdx(x) + 528 * loading_visit;
      split_0 = (int) ((unsigned) (tile_0) / 20);
      start_1 = (int) ((unsigned) (tile_0) % 20);
      depth_0 = split_0 + 11 * loading_step;
      start_2 = 48 * depth_0;
      length_0 = ((-1 * start_2 + 500 < 48) ? 500 + -1 * start_2 : 48);
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input_0[0]));
        if (skew_1 == 0)
        {
          #pragma unroll 2
          for (int step_3 = 0; step_3 <= 1; ++step_3)
          {
            task_3 = tIdx(x) + 192 * step_3;
            if (task_3 < 336)
              load_async16(&(input_tile[1344 * (int) ((unsigned) (turn + 3) % 4) + 4 * task_3]), &(input_0[14000 * start_1 + 28 * start_2 + 4 * task_3]), 4 * task_3 < 28 * length_0);
          }
        }
        if (!(skew_1 == 0))
        {
          #pragma unroll 1
          for (int step_4 = 0; step_4 <= 6; ++step_4)
          {
            task_4 = tIdx(x) + 192 * step_4;
            load_async4(&(input_tile[1344 * (int) ((unsigned) (turn + 3) % 4) + task_4]), &(input_0[14000 * start_1 + 28 * start_2 + task_4]), task_4 < 28 * length_0);
          }
        }
        skew_2 = misalignment(&(input[0]));
        if (skew_2 == 0)
        {
          #pragma unroll 2
          for (int step_5 = 0; step_5 <= 1; ++step_5)
          {
            task_5 = tIdx(x) + 192 * step_5;
            if (task_5 < 288)
              load_async16(&(input_tile_0[1152 * (int) ((unsigned) (turn + 3) % 4) + 4 * task_5]), &(input[24 * start_2 + 4 * task_5]), 4 * task_5 < 24 * length_0);
          }
        }
        if (!(skew_2 == 0))
        {
          #pragma unroll 1
          for (int step_6 = 0; step_6 <= 5; ++step_6)
          {
            task_6 = tIdx(x) + 192 * step_6;
            load_async4(&(input_tile_0[1152 * (int) ((unsigned) (turn + 3) % 4) + task_6]), &(input[24 * start_2 + task_6]), task_6 < 24 * length_0);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
      loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
    }
    #pragma unroll
    for (int round = 0; round <= 11; ++round)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 1; ++f_0)
      {
        line = ((16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) / 3) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_0 < 27) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) / 3) * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_0 : 27);
        a[f_0] = (double) (input_tile[1344 * (int) ((unsigned) (turn) % 4) + 112 * round + 28 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line]);
      }
      line_0 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) % 3) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
      b[0] = (double) (input_tile_0[1152 * (int) ((unsigned) (turn) % 4) + 96 * round + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0]);
      mma_float64(&(c[0]), &(a[0]), &(b[0]));
    }
    if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 128)) % 2) == 1)
    {
      tile_1 = bIdx(x) + 528 * loading_visit;
      split_1 = (int) ((unsigned) (tile_1) / 20);
      start_3 = (int) ((unsigned) (tile_1) % 20);
      depth_1 = split_1 + 11 * loading_step;
      start_4 = 48 * depth_1;
      length_1 = ((-1 * start_4 + 500 < 48) ? 500 + -1 * start_4 : 48);
      if (loading_visit < visits)
      {
        skew_3 = misalignment(&(input_0[0]));
        if (skew_3 == 0)
        {
          #pragma unroll 2
          for (int step_7 = 0; step_7 <= 1; ++step_7)
          {
            task_7 = tIdx(x) + 192 * step_7;
            if (task_7 < 336)
              load_async16(&(input_tile[1344 * (int) ((unsigned) (turn + 3) % 4) + 4 * task_7]), &(input_0[14000 * start_3 + 28 * start_4 + 4 * task_7]), 4 * task_7 < 28 * length_1);
          }
        }
        if (!(skew_3 == 0))
        {
          #pragma unroll 1
          for (int step_8 = 0; step_8 <= 6; ++step_8)
          {
            task_8 = tIdx(x) + 192 * step_8;
            load_async4(&(input_tile[1344 * (int) ((unsigned) (turn + 3) % 4) + task_8]), &(input_0[14000 * start_3 + 28 * start_4 + task_8]), task_8 < 28 * length_1);
          }
        }
        skew_4 = misalignment(&(input[0]));
        if (skew_4 == 0)
        {
          #pragma unroll 2
          for (int step_9 = 0; step_9 <= 1; ++step_9)
          {
            task_9 = tIdx(x) + 192 * step_9;
            if (task_9 < 288)
              load_async16(&(input_tile_0[1152 * (int) ((unsigned) (turn + 3) % 4) + 4 * task_9]), &(input[24 * start_4 + 4 * task_9]), 4 * task_9 < 24 * length_1);
          }
        }
        if (!(skew_4 == 0))
        {
          #pragma unroll 1
          for (int step_10 = 0; step_10 <= 5; ++step_10)
          {
            task_10 = tIdx(x) + 192 * step_10;
            load_async4(&(input_tile_0[1152 * (int) ((unsigned) (turn + 3) % 4) + task_10]), &(input[24 * start_4 + task_10]), task_10 < 24 * length_1);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
      loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
    }
    turn = (int) ((unsigned) (turn + 1) % 4);
    tile_2 = bIdx(x) + 528 * visit;
    split_2 = (int) ((unsigned) (tile_2) / 20);
    start_5 = (int) ((unsigned) (tile_2) % 20);
    #pragma unroll
    for (int f_1 = 0; f_1 <= 3; ++f_1)
    {
      line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) / 3) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_1) / 2);
      line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) % 3) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_1) % 2);
      if (line_1 < 28)
        scratch[13440 * split_2 + 672 * start_5 + 28 * line_2 + line_1] = (float) (c[f_1]);
    }
  }
}
