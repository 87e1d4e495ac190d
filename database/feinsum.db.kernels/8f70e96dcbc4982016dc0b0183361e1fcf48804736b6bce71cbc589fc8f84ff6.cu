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
inline __device__ void load_async8(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 8 : 0)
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


extern "C" __global__ void __launch_bounds__(320, 1) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 320);
  double a[2];
  double b[2];
  double c[2 * 4];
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
  float *const input_tile_0 = (float *) (shared_pool + 32256);

  visits = (int) ((unsigned) (125 + -1 * bIdx(x) + 527) / 528);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 528 * loading_visit;
    start = 80 * tile;
    start_0 = 96 * loading_step;
    length = ((-1 * start_0 + 550 < 96) ? 550 + -1 * start_0 : 96);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 3
        for (int step = 0; step <= 2; ++step)
        {
          task = tIdx(x) + 320 * step;
          if (task < 672)
            load_async16(&(input_tile[2688 * (int) ((unsigned) (ahead) % 3) + 4 * task]), &(input_0[28 * start_0 + 4 * task]), 4 * task < 28 * length);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 8; ++step_0)
        {
          task_0 = tIdx(x) + 320 * step_0;
          if (task_0 < 2688)
            load_async4(&(input_tile[2688 * (int) ((unsigned) (ahead) % 3) + task_0]), &(input_0[28 * start_0 + task_0]), task_0 < 28 * length);
        }
      }
      skew_0 = misalignment(&(input[0]));
      if (tIdx(x) < 288)
      {
        if (skew_0 == 0)
        {
          #pragma unroll 14
          for (int step_1 = 0; step_1 <= 13; ++step_1)
          {
            task_1 = (int) ((unsigned) (tIdx(x)) / 48) + 6 * step_1;
            if (task_1 < 80)
              load_async8(&(input_tile_0[7996 * (int) ((unsigned) (ahead) % 3) + 100 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 48)]), &(input[550 * start + 550 * task_1 + start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 48)]), 2 * (int) ((unsigned) (tIdx(x)) % 48) < length);
          }
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_2 = 0; step_2 <= 26; ++step_2)
          {
            task_2 = (int) ((unsigned) (tIdx(x)) / 96) + 3 * step_2;
            if (task_2 < 80)
              load_async4(&(input_tile_0[7996 * (int) ((unsigned) (ahead) % 3) + 100 * task_2 + (int) ((unsigned) (tIdx(x)) % 96)]), &(input[550 * start + 550 * task_2 + start_0 + (int) ((unsigned) (tIdx(x)) % 96)]), (int) ((unsigned) (tIdx(x)) % 96) < length);
          }
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 6) ? 0 : 1);
    loading_step = ((loading_step + 1 < 6) ? loading_step + 1 : 0);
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
    for (int step_3 = 0; step_3 <= 5; ++step_3)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s23 */;
      tile_0 = bIdx(x) + 528 * loading_visit;
      start_1 = 80 * tile_0;
      start_2 = 96 * loading_step;
      length_0 = ((-1 * start_2 + 550 < 96) ? 550 + -1 * start_2 : 96);
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input_0[0]));
        if (skew_1 == 0)
        {
          #pragma unroll 3
          for (int step_4 = 0; step_4 <= 2; ++step_4)
          {
            task_3 = tIdx(x) + 320 * step_4;
            if (task_3 < 672)
              load_async16(&(input_tile[2688 * (int) ((unsigned) (turn + 2) % 3) + 4 * task_3]), &(input_0[28 * start_2 + 4 * task_3]), 4 * task_3 < 28 * length_0);
          }
        }
        if (!(skew_1 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 8; ++step_5)
          {
            task_4 = tIdx(x) + 320 * step_5;
            if (task_4 < 2688)
              load_async4(&(input_tile[2688 * (int) ((unsigned) (turn + 2) % 3) + task_4]), &(input_0[28 * start_2 + task_4]), task_4 < 28 * length_0);
          }
        }
        skew_2 = misalignment(&(input[0]));
        if (tIdx(x) < 288)
        {
          if (skew_2 == 0)
          {
            #pragma unroll 14
            for (int step_6 = 0; step_6 <= 13; ++step_6)
            {
              task_5 = (int) ((unsigned) (tIdx(x)) / 48) + 6 * step_6;
              if (task_5 < 80)
                load_async8(&(input_tile_0[7996 * (int) ((unsigned) (turn + 2) % 3) + 100 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 48)]), &(input[550 * start_1 + 550 * task_5 + start_2 + 2 * (int) ((unsigned) (tIdx(x)) % 48)]), 2 * (int) ((unsigned) (tIdx(x)) % 48) < length_0);
            }
          }
          if (!(skew_2 == 0))
          {
            #pragma unroll 1
            for (int step_7 = 0; step_7 <= 26; ++step_7)
            {
              task_6 = (int) ((unsigned) (tIdx(x)) / 96) + 3 * step_7;
              if (task_6 < 80)
                load_async4(&(input_tile_0[7996 * (int) ((unsigned) (turn + 2) % 3) + 100 * task_6 + (int) ((unsigned) (tIdx(x)) % 96)]), &(input[550 * start_1 + 550 * task_6 + start_2 + (int) ((unsigned) (tIdx(x)) % 96)]), (int) ((unsigned) (tIdx(x)) % 96) < length_0);
            }
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 6) ? 0 : 1);
      loading_step = ((loading_step + 1 < 6) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 23; ++round)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 1; ++f_1)
        {
          line = ((16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 10)) / 5) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_1 < 27) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 10)) / 5) * 1 + 0) * 16 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_1 : 27);
          a[f_1] = (double) (input_tile[2688 * (int) ((unsigned) (turn) % 3) + 112 * round + 28 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line]);
        }
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          line_0 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 10)) % 5) + 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_2] = (double) (input_tile_0[7996 * (int) ((unsigned) (turn) % 3) + 100 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]);
        }
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
      }
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 528 * visit;
    start_3 = 80 * tile_1;
    #pragma unroll
    for (int f_4 = 0; f_4 <= 1; ++f_4)
    {
      #pragma unroll
      for (int f_5 = 0; f_5 <= 3; ++f_5)
      {
        line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 10)) / 5) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_5) / 2);
        line_2 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 10)) % 5) + 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
        if (line_1 < 28)
          output[28 * start_3 + 28 * line_2 + line_1] = (float) (c[4 * f_4 + f_5]);
      }
    }
  }
}
