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


extern "C" __global__ void __launch_bounds__(128, 2) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 128);
  double a[4 * 2];
  double b[3];
  double c[4 * 3 * 4];
  int length;
  int length_0;
  int length_1;
  int length_2;
  int length_3;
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
  float *const input_tile_0 = (float *) (shared_pool + 50592);

  visits = (int) ((unsigned) (1075 + -1 * bIdx(x) + 1055) / 1056);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 1056 * loading_visit;
    start = 256 * tile;
    length = ((-1 * start + 275000 < 256) ? 275000 + -1 * start : 256);
    start_0 = 16 * loading_step;
    length_0 = ((-1 * start_0 + 450 < 16) ? 450 + -1 * start_0 : 16);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 8
        for (int step = 0; step <= 7; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step;
          load_async16(&(input_tile[4216 * (int) ((unsigned) (ahead) % 3) + 264 * task + 4 * (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[275000 * start_0 + 275000 * task + start + 4 * (int) ((unsigned) (tIdx(x)) % 64)]), 4 * (int) ((unsigned) (tIdx(x)) % 64) < length && task < length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 31; ++step_0)
        {
          task_0 = tIdx(x) + 128 * step_0;
          load_async4(&(input_tile[4216 * (int) ((unsigned) (ahead) % 3) + 264 * (int) ((unsigned) (task_0) / 256) + (int) ((unsigned) (task_0) % 256)]), &(input_0[275000 * start_0 + 275000 * (int) ((unsigned) (task_0) / 256) + start + (int) ((unsigned) (task_0) % 256)]), (int) ((unsigned) (task_0) % 256) < length && (int) ((unsigned) (task_0) / 256) < length_0);
        }
      }
      skew_0 = misalignment(&(input[0]));
      if (skew_0 == 0 && tIdx(x) < 80)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 80);
        load_async16(&(input_tile_0[380 * (int) ((unsigned) (ahead) % 3) + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) / 5) + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) % 5)]), &(input[20 * start_0 + 4 * (int) ((unsigned) (tIdx(x)) % 80)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) / 5) < length_0);
      }
      if (!(skew_0 == 0) && tIdx(x) < 120)
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 2; ++step_1)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 20) + 6 * step_1;
          if (task_2 < 16)
            load_async4(&(input_tile_0[380 * (int) ((unsigned) (ahead) % 3) + 24 * task_2 + (int) ((unsigned) (tIdx(x)) % 20)]), &(input[20 * start_0 + 20 * task_2 + (int) ((unsigned) (tIdx(x)) % 20)]), task_2 < length_0);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 29) ? 0 : 1);
    loading_step = ((loading_step + 1 < 29) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 3; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 2; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[12 * f + 4 * f_0 + f_1] = (double) (0);
      }
    }
    #pragma unroll 1
    for (int step_2 = 0; step_2 <= 28; ++step_2)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s24 */;
      #pragma unroll
      for (int round = 0; round <= 3; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 3; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 64 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
            a[2 * f_2 + f_3] = (double) (input_tile[4216 * (int) ((unsigned) (turn) % 3) + 1056 * round + 264 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line]);
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 2; ++f_4)
        {
          line_0 = ((8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 19) ? (0 + f_4) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 19);
          b[f_4] = (double) (input_tile_0[380 * (int) ((unsigned) (turn) % 3) + 96 * round + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0]);
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 2; ++f_6)
            mma_float64(&(c[12 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      tile_0 = bIdx(x) + 1056 * loading_visit;
      start_1 = 256 * tile_0;
      length_1 = ((-1 * start_1 + 275000 < 256) ? 275000 + -1 * start_1 : 256);
      start_2 = 16 * loading_step;
      length_2 = ((-1 * start_2 + 450 < 16) ? 450 + -1 * start_2 : 16);
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input_0[0]));
        if (skew_1 == 0)
        {
          #pragma unroll 8
          for (int step_3 = 0; step_3 <= 7; ++step_3)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step_3;
            load_async16(&(input_tile[4216 * (int) ((unsigned) (turn + 2) % 3) + 264 * task_3 + 4 * (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[275000 * start_2 + 275000 * task_3 + start_1 + 4 * (int) ((unsigned) (tIdx(x)) % 64)]), 4 * (int) ((unsigned) (tIdx(x)) % 64) < length_1 && task_3 < length_2);
          }
        }
        if (!(skew_1 == 0))
        {
          #pragma unroll 1
          for (int step_4 = 0; step_4 <= 31; ++step_4)
          {
            task_4 = tIdx(x) + 128 * step_4;
            load_async4(&(input_tile[4216 * (int) ((unsigned) (turn + 2) % 3) + 264 * (int) ((unsigned) (task_4) / 256) + (int) ((unsigned) (task_4) % 256)]), &(input_0[275000 * start_2 + 275000 * (int) ((unsigned) (task_4) / 256) + start_1 + (int) ((unsigned) (task_4) % 256)]), (int) ((unsigned) (task_4) % 256) < length_1 && (int) ((unsigned) (task_4) / 256) < length_2);
          }
        }
        skew_2 = misalignment(&(input[0]));
        if (skew_2 == 0 && tIdx(x) < 80)
        {
          task_5 = (int) ((unsigned) (tIdx(x)) / 80);
          load_async16(&(input_tile_0[380 * (int) ((unsigned) (turn + 2) % 3) + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) / 5) + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) % 5)]), &(input[20 * start_2 + 4 * (int) ((unsigned) (tIdx(x)) % 80)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) / 5) < length_2);
        }
        if (!(skew_2 == 0) && tIdx(x) < 120)
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 2; ++step_5)
          {
            task_6 = (int) ((unsigned) (tIdx(x)) / 20) + 6 * step_5;
            if (task_6 < 16)
              load_async4(&(input_tile_0[380 * (int) ((unsigned) (turn + 2) % 3) + 24 * task_6 + (int) ((unsigned) (tIdx(x)) % 20)]), &(input[20 * start_2 + 20 * task_6 + (int) ((unsigned) (tIdx(x)) % 20)]), task_6 < length_2);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 29) ? 0 : 1);
      loading_step = ((loading_step + 1 < 29) ? loading_step + 1 : 0);
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 1056 * visit;
    start_3 = 256 * tile_1;
    length_3 = ((-1 * start_3 + 275000 < 256) ? 275000 + -1 * start_3 : 256);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 3; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 2; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 64 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          if (line_1 < length_3 && line_2 < 20)
            output[275000 * line_2 + start_3 + line_1] = (float) (c[12 * f_7 + 4 * f_8 + f_9]);
        }
      }
    }
  }
}
