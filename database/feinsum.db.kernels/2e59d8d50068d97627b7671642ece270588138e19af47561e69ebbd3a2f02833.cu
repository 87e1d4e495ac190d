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


extern "C" __global__ void __launch_bounds__(128, 2) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 128);
  double a[4 * 2];
  double b[4];
  double c[4 * 4 * 4];
  int length;
  int length_0;
  int length_1;
  int length_2;
  int length_3;
  int length_4;
  int length_5;
  int length_6;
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
  int start_4;
  int start_5;
  int start_6;
  int start_7;
  int start_8;
  int start_9;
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
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 73664);

  visits = (int) ((unsigned) (3900 + -1 * bIdx(x) + 527) / 528);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  tile = bIdx(x) + 528 * loading_visit;
  start = 2 * (int) ((unsigned) (tile) / 25);
  start_0 = 64 * (int) ((unsigned) ((int) ((unsigned) (tile) / 5)) % 5);
  length = ((-1 * start_0 + 296 < 64) ? 296 + -1 * start_0 : 64);
  start_1 = 64 * (int) ((unsigned) (tile) % 5);
  length_0 = ((-1 * start_1 + 296 < 64) ? 296 + -1 * start_1 : 64);
  start_2 = 32 * loading_step;
  length_1 = ((-1 * start_2 + 312 < 32) ? 312 + -1 * start_2 : 32);
  if (loading_visit < visits)
  {
    skew = misalignment(&(input_0[0]));
    if (skew == 0)
    {
      #pragma unroll 16
      for (int step = 0; step <= 15; ++step)
      {
        task = (int) ((unsigned) (tIdx(x)) / 16) + 8 * step;
        load_async16(&(input_tile[2 * (int) ((unsigned) (tIdx(x)) % 16) + 36 * task]), &(input_0[92352 * start + 92352 * (int) ((unsigned) (task) / 64) + 312 * start_1 + 312 * (int) ((unsigned) (task) % 64) + start_2 + 2 * (int) ((unsigned) (tIdx(x)) % 16)]), 2 * (int) ((unsigned) (tIdx(x)) % 16) < length_1 && (int) ((unsigned) (task) % 64) < length_0);
      }
    }
    if (!(skew == 0))
    {
      #pragma unroll 1
      for (int step_0 = 0; step_0 <= 31; ++step_0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step_0;
        load_async8(&(input_tile[(int) ((unsigned) (tIdx(x)) % 32) + 36 * task_0]), &(input_0[92352 * start + 92352 * (int) ((unsigned) (task_0) / 64) + 312 * start_1 + 312 * (int) ((unsigned) (task_0) % 64) + start_2 + (int) ((unsigned) (tIdx(x)) % 32)]), (int) ((unsigned) (tIdx(x)) % 32) < length_1 && (int) ((unsigned) (task_0) % 64) < length_0);
      }
    }
    skew_0 = misalignment(&(input[0]));
    if (skew_0 == 0)
    {
      #pragma unroll 8
      for (int step_1 = 0; step_1 <= 7; ++step_1)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step_1;
        load_async16(&(input_tile_0[68 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input[296 * start_2 + 296 * task_1 + start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 32)]), 2 * (int) ((unsigned) (tIdx(x)) % 32) < length && task_1 < length_1);
      }
    }
    if (!(skew_0 == 0))
    {
      #pragma unroll 1
      for (int step_2 = 0; step_2 <= 15; ++step_2)
      {
        task_2 = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step_2;
        load_async8(&(input_tile_0[68 * task_2 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input[296 * start_2 + 296 * task_2 + start_0 + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < length && task_2 < length_1);
      }
    }
  }
  commit_loads();
  loading_visit = loading_visit + ((loading_step + 1 < 10) ? 0 : 1);
  loading_step = ((loading_step + 1 < 10) ? loading_step + 1 : 0);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 3; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 3; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[16 * f + 4 * f_0 + f_1] = (double) (0);
      }
    }
    #pragma unroll 1
    for (int step_3 = 0; step_3 <= 9; ++step_3)
    {
      wait_for_loads(0);
      __syncthreads() /* Barrier inserted due to s27 */;
      tile_0 = bIdx(x) + 528 * loading_visit;
      start_3 = 2 * (int) ((unsigned) (tile_0) / 25);
      start_4 = 64 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 5)) % 5);
      length_2 = ((-1 * start_4 + 296 < 64) ? 296 + -1 * start_4 : 64);
      start_5 = 64 * (int) ((unsigned) (tile_0) % 5);
      length_3 = ((-1 * start_5 + 296 < 64) ? 296 + -1 * start_5 : 64);
      start_6 = 32 * loading_step;
      length_4 = ((-1 * start_6 + 312 < 32) ? 312 + -1 * start_6 : 32);
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input_0[0]));
        if (skew_1 == 0)
        {
          #pragma unroll 16
          for (int step_4 = 0; step_4 <= 15; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 16) + 8 * step_4;
            load_async16(&(input_tile[4604 * (int) ((unsigned) (turn + 1) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 16) + 36 * task_3]), &(input_0[92352 * start_3 + 92352 * (int) ((unsigned) (task_3) / 64) + 312 * start_5 + 312 * (int) ((unsigned) (task_3) % 64) + start_6 + 2 * (int) ((unsigned) (tIdx(x)) % 16)]), 2 * (int) ((unsigned) (tIdx(x)) % 16) < length_4 && (int) ((unsigned) (task_3) % 64) < length_3);
          }
        }
        if (!(skew_1 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 31; ++step_5)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step_5;
            load_async8(&(input_tile[4604 * (int) ((unsigned) (turn + 1) % 2) + (int) ((unsigned) (tIdx(x)) % 32) + 36 * task_4]), &(input_0[92352 * start_3 + 92352 * (int) ((unsigned) (task_4) / 64) + 312 * start_5 + 312 * (int) ((unsigned) (task_4) % 64) + start_6 + (int) ((unsigned) (tIdx(x)) % 32)]), (int) ((unsigned) (tIdx(x)) % 32) < length_4 && (int) ((unsigned) (task_4) % 64) < length_3);
          }
        }
        skew_2 = misalignment(&(input[0]));
        if (skew_2 == 0)
        {
          #pragma unroll 8
          for (int step_6 = 0; step_6 <= 7; ++step_6)
          {
            task_5 = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step_6;
            load_async16(&(input_tile_0[2172 * (int) ((unsigned) (turn + 1) % 2) + 68 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input[296 * start_6 + 296 * task_5 + start_4 + 2 * (int) ((unsigned) (tIdx(x)) % 32)]), 2 * (int) ((unsigned) (tIdx(x)) % 32) < length_2 && task_5 < length_4);
          }
        }
        if (!(skew_2 == 0))
        {
          #pragma unroll 1
          for (int step_7 = 0; step_7 <= 15; ++step_7)
          {
            task_6 = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step_7;
            load_async8(&(input_tile_0[2172 * (int) ((unsigned) (turn + 1) % 2) + 68 * task_6 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input[296 * start_6 + 296 * task_6 + start_4 + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < length_2 && task_6 < length_4);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 10) ? 0 : 1);
      loading_step = ((loading_step + 1 < 10) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 7; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 3; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 64 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) / 2) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
            a[2 * f_2 + f_3] = input_tile[4604 * (int) ((unsigned) (turn) % 2) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 36 * line];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 3; ++f_4)
        {
          line_0 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) % 2) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = input_tile_0[2172 * (int) ((unsigned) (turn) % 2) + 272 * round + 68 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 3; ++f_6)
            mma_float64(&(c[16 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      turn = (int) ((unsigned) (turn + 1) % 2);
    }
    tile_1 = bIdx(x) + 528 * visit;
    start_7 = 2 * (int) ((unsigned) (tile_1) / 25);
    start_8 = 64 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 5)) % 5);
    length_5 = ((-1 * start_8 + 296 < 64) ? 296 + -1 * start_8 : 64);
    start_9 = 64 * (int) ((unsigned) (tile_1) % 5);
    length_6 = ((-1 * start_9 + 296 < 64) ? 296 + -1 * start_9 : 64);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 3; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 3; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 64 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) / 2) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) % 2) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          if ((int) ((unsigned) (line_1) % 64) < length_6 && line_2 < length_5)
            output[87616 * start_7 + 87616 * (int) ((unsigned) (line_1) / 64) + 296 * start_8 + 296 * line_2 + start_9 + (int) ((unsigned) (line_1) % 64)] = c[16 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
  }
}
