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
#define store_wide16(to, from) (*(uint4 *) (to) = *(const uint4 *) (from))

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(128, 2) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 128);
  double a[2 * 2];
  double b[3];
  double c[2 * 3 * 4];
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
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int task_7;
  int task_8;
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  double *const input_tile = (double *) (shared_pool + 26592);
  double *const input_tile_0 = (double *) (shared_pool + 78752);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (780 + -1 * bIdx(x) + 263) / 264);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  tile = bIdx(x) + 264 * loading_visit;
  start = 2 * (int) ((unsigned) (tile) / 5);
  start_0 = 64 * (int) ((unsigned) (tile) % 5);
  length = ((-1 * start_0 + 312 < 64) ? 312 + -1 * start_0 : 64);
  start_1 = 24 * loading_step;
  if (loading_visit < visits)
  {
    skew = misalignment(&(input_0[0]));
    if (skew == 0)
    {
      #pragma unroll 12
      for (int step = 0; step <= 11; ++step)
      {
        task = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step;
        load_async16(&(input_tile[2 * (int) ((unsigned) (tIdx(x)) % 32) + 68 * task]), &(input_0[97344 * start + 97344 * (int) ((unsigned) (task) / 24) + 312 * start_1 + 312 * (int) ((unsigned) (task) % 24) + start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 32)]), 2 * (int) ((unsigned) (tIdx(x)) % 32) < length);
      }
    }
    if (!(skew == 0))
    {
      #pragma unroll 1
      for (int step_0 = 0; step_0 <= 23; ++step_0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step_0;
        load_async8(&(input_tile[(int) ((unsigned) (tIdx(x)) % 64) + 68 * task_0]), &(input_0[97344 * start + 97344 * (int) ((unsigned) (task_0) / 24) + 312 * start_1 + 312 * (int) ((unsigned) (task_0) % 24) + start_0 + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < length);
      }
    }
    skew_0 = misalignment(&(input[0]));
    if (tIdx(x) < 120)
    {
      if (skew_0 == 0)
      {
        #pragma unroll 3
        for (int step_1 = 0; step_1 <= 2; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 12) + 10 * step_1;
          if (task_1 < 24)
            load_async16(&(input_tile_0[28 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), &(input[24 * start_1 + 24 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), 1);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 4; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 24) + 5 * step_2;
          if (task_2 < 24)
            load_async8(&(input_tile_0[28 * task_2 + (int) ((unsigned) (tIdx(x)) % 24)]), &(input[24 * start_1 + 24 * task_2 + (int) ((unsigned) (tIdx(x)) % 24)]), 1);
        }
      }
    }
  }
  commit_loads();
  loading_visit = loading_visit + ((loading_step + 1 < 13) ? 0 : 1);
  loading_step = ((loading_step + 1 < 13) ? loading_step + 1 : 0);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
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
    for (int step_3 = 0; step_3 <= 12; ++step_3)
    {
      wait_for_loads(0);
      __syncthreads() /* Barrier inserted due to s24 */;
      tile_0 = bIdx(x) + 264 * loading_visit;
      start_2 = 2 * (int) ((unsigned) (tile_0) / 5);
      start_3 = 64 * (int) ((unsigned) (tile_0) % 5);
      length_0 = ((-1 * start_3 + 312 < 64) ? 312 + -1 * start_3 : 64);
      start_4 = 24 * loading_step;
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input_0[0]));
        if (skew_1 == 0)
        {
          #pragma unroll 12
          for (int step_4 = 0; step_4 <= 11; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step_4;
            load_async16(&(input_tile[3260 * (int) ((unsigned) (turn + 1) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 32) + 68 * task_3]), &(input_0[97344 * start_2 + 97344 * (int) ((unsigned) (task_3) / 24) + 312 * start_4 + 312 * (int) ((unsigned) (task_3) % 24) + start_3 + 2 * (int) ((unsigned) (tIdx(x)) % 32)]), 2 * (int) ((unsigned) (tIdx(x)) % 32) < length_0);
          }
        }
        if (!(skew_1 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 23; ++step_5)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step_5;
            load_async8(&(input_tile[3260 * (int) ((unsigned) (turn + 1) % 2) + (int) ((unsigned) (tIdx(x)) % 64) + 68 * task_4]), &(input_0[97344 * start_2 + 97344 * (int) ((unsigned) (task_4) / 24) + 312 * start_4 + 312 * (int) ((unsigned) (task_4) % 24) + start_3 + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < length_0);
          }
        }
        skew_2 = misalignment(&(input[0]));
        if (tIdx(x) < 120)
        {
          if (skew_2 == 0)
          {
            #pragma unroll 3
            for (int step_6 = 0; step_6 <= 2; ++step_6)
            {
              task_5 = (int) ((unsigned) (tIdx(x)) / 12) + 10 * step_6;
              if (task_5 < 24)
                load_async16(&(input_tile_0[668 * (int) ((unsigned) (turn + 1) % 2) + 28 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), &(input[24 * start_4 + 24 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), 1);
            }
          }
          if (!(skew_2 == 0))
          {
            #pragma unroll 1
            for (int step_7 = 0; step_7 <= 4; ++step_7)
            {
              task_6 = (int) ((unsigned) (tIdx(x)) / 24) + 5 * step_7;
              if (task_6 < 24)
                load_async8(&(input_tile_0[668 * (int) ((unsigned) (turn + 1) % 2) + 28 * task_6 + (int) ((unsigned) (tIdx(x)) % 24)]), &(input[24 * start_4 + 24 * task_6 + (int) ((unsigned) (tIdx(x)) % 24)]), 1);
            }
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 13) ? 0 : 1);
      loading_step = ((loading_step + 1 < 13) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 5; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 16 * f_2 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_3;
            a[2 * f_2 + f_3] = input_tile[3260 * (int) ((unsigned) (turn) % 2) + 1632 * (int) ((unsigned) (line) % 2) + 272 * round + 68 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line) / 2)];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 2; ++f_4)
        {
          line_0 = 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = input_tile_0[668 * (int) ((unsigned) (turn) % 2) + 112 * round + 28 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 1; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 2; ++f_6)
            mma_float64(&(c[12 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      turn = (int) ((unsigned) (turn + 1) % 2);
    }
    tile_1 = bIdx(x) + 264 * visit;
    start_5 = 2 * (int) ((unsigned) (tile_1) / 5);
    start_6 = 64 * (int) ((unsigned) (tile_1) % 5);
    length_1 = ((-1 * start_6 + 312 < 64) ? 312 + -1 * start_6 : 64);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 1; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 2; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 16 * f_7 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_9) / 2);
          line_2 = 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          output_tile[52 * (int) ((unsigned) (line_1) / 2) + 24 * (int) ((unsigned) (line_1) % 2) + line_2] = c[12 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s56 */;
    skew_3 = misalignment(&(output[0]));
    if (skew_3 == 0 && tIdx(x) < 120)
    {
      #pragma unroll 13
      for (int step_8 = 0; step_8 <= 12; ++step_8)
      {
        task_7 = (int) ((unsigned) (tIdx(x)) / 24) + 5 * step_8;
        if (task_7 < 64 && task_7 < length_1)
          store_wide16(&(output[7488 * start_6 + 7488 * task_7 + 24 * start_5 + 2 * (int) ((unsigned) (tIdx(x)) % 24)]), &(output_tile[52 * task_7 + 2 * (int) ((unsigned) (tIdx(x)) % 24)]));
      }
    }
    if (!(skew_3 == 0))
    {
      #pragma unroll 1
      for (int step_9 = 0; step_9 <= 23; ++step_9)
      {
        task_8 = tIdx(x) + 128 * step_9;
        if ((int) ((unsigned) (task_8) / 48) < length_1)
          output[7488 * start_6 + 7488 * (int) ((unsigned) (task_8) / 48) + 24 * start_5 + (int) ((unsigned) (task_8) % 48)] = output_tile[52 * (int) ((unsigned) (task_8) / 48) + (int) ((unsigned) (task_8) % 48)];
      }
    }
  }
}
