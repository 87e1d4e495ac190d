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


extern "C" __global__ void __launch_bounds__(128, 2) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ scratch)
{
  __builtin_assume(threadIdx.x < 128);
  double a[2 * 2];
  double b[7];
  double c[2 * 7 * 4];
  int depth;
  int depth_0;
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
  int start_6;
  int start_7;
  int start_8;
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
  double *const input_tile_0 = (double *) (shared_pool + 39072);

  visits = (int) ((unsigned) (525 + -1 * bIdx(x) + 263) / 264);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 264 * loading_visit;
    split = (int) ((unsigned) (tile) / 15);
    start = 64 * (int) ((unsigned) ((int) ((unsigned) (tile) / 3)) % 5);
    length = ((-1 * start + 296 < 64) ? 296 + -1 * start : 64);
    start_0 = 104 * (int) ((unsigned) (tile) % 3);
    depth = split + 35 * loading_step;
    start_1 = (int) ((unsigned) (depth) / 13);
    length_0 = ((-1 * start_1 + 312 < 1) ? 312 + -1 * start_1 : 1);
    start_2 = 24 * (int) ((unsigned) (depth) % 13);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 6
        for (int step = 0; step <= 5; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step;
          load_async16(&(input_tile[1628 * (int) ((unsigned) (ahead) % 3) + 68 * task + 2 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input_0[92352 * start_2 + 92352 * task + 296 * start_1 + start + 2 * (int) ((unsigned) (tIdx(x)) % 32)]), 2 * (int) ((unsigned) (tIdx(x)) % 32) < length && 0 < length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 11; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step_0;
          load_async8(&(input_tile[1628 * (int) ((unsigned) (ahead) % 3) + 68 * task_0 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[92352 * start_2 + 92352 * task_0 + 296 * start_1 + start + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < length && 0 < length_0);
        }
      }
      skew_0 = misalignment(&(input[0]));
      if (tIdx(x) < 120)
      {
        if (skew_0 == 0)
        {
          #pragma unroll 11
          for (int step_1 = 0; step_1 <= 10; ++step_1)
          {
            task_1 = (int) ((unsigned) (tIdx(x)) / 12) + 10 * step_1;
            if (task_1 < 104)
              load_async16(&(input_tile_0[2908 * (int) ((unsigned) (ahead) % 3) + 28 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), &(input[97344 * start_1 + 312 * start_0 + 312 * task_1 + start_2 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), 0 < length_0);
          }
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_2 = 0; step_2 <= 20; ++step_2)
          {
            task_2 = (int) ((unsigned) (tIdx(x)) / 24) + 5 * step_2;
            if (task_2 < 104)
              load_async8(&(input_tile_0[2908 * (int) ((unsigned) (ahead) % 3) + 28 * task_2 + (int) ((unsigned) (tIdx(x)) % 24)]), &(input[97344 * start_1 + 312 * start_0 + 312 * task_2 + start_2 + (int) ((unsigned) (tIdx(x)) % 24)]), 0 < length_0);
          }
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 116) ? 0 : 1);
    loading_step = ((loading_step + 1 < 116) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 6; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[28 * f + 4 * f_0 + f_1] = (double) (0);
      }
    }
    #pragma unroll 1
    for (int step_3 = 0; step_3 <= 115; ++step_3)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s28 */;
      tile_0 = bIdx(x) + 264 * loading_visit;
      split_0 = (int) ((unsigned) (tile_0) / 15);
      start_3 = 64 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 3)) % 5);
      length_1 = ((-1 * start_3 + 296 < 64) ? 296 + -1 * start_3 : 64);
      start_4 = 104 * (int) ((unsigned) (tile_0) % 3);
      depth_0 = split_0 + 35 * loading_step;
      start_5 = (int) ((unsigned) (depth_0) / 13);
      length_2 = ((-1 * start_5 + 312 < 1) ? 312 + -1 * start_5 : 1);
      start_6 = 24 * (int) ((unsigned) (depth_0) % 13);
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input_0[0]));
        if (skew_1 == 0)
        {
          #pragma unroll 6
          for (int step_4 = 0; step_4 <= 5; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 32) + 4 * step_4;
            load_async16(&(input_tile[1628 * (int) ((unsigned) (turn + 2) % 3) + 68 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input_0[92352 * start_6 + 92352 * task_3 + 296 * start_5 + start_3 + 2 * (int) ((unsigned) (tIdx(x)) % 32)]), 2 * (int) ((unsigned) (tIdx(x)) % 32) < length_1 && 0 < length_2);
          }
        }
        if (!(skew_1 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 11; ++step_5)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step_5;
            load_async8(&(input_tile[1628 * (int) ((unsigned) (turn + 2) % 3) + 68 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[92352 * start_6 + 92352 * task_4 + 296 * start_5 + start_3 + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < length_1 && 0 < length_2);
          }
        }
        skew_2 = misalignment(&(input[0]));
        if (tIdx(x) < 120)
        {
          if (skew_2 == 0)
          {
            #pragma unroll 11
            for (int step_6 = 0; step_6 <= 10; ++step_6)
            {
              task_5 = (int) ((unsigned) (tIdx(x)) / 12) + 10 * step_6;
              if (task_5 < 104)
                load_async16(&(input_tile_0[2908 * (int) ((unsigned) (turn + 2) % 3) + 28 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), &(input[97344 * start_5 + 312 * start_4 + 312 * task_5 + start_6 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), 0 < length_2);
            }
          }
          if (!(skew_2 == 0))
          {
            #pragma unroll 1
            for (int step_7 = 0; step_7 <= 20; ++step_7)
            {
              task_6 = (int) ((unsigned) (tIdx(x)) / 24) + 5 * step_7;
              if (task_6 < 104)
                load_async8(&(input_tile_0[2908 * (int) ((unsigned) (turn + 2) % 3) + 28 * task_6 + (int) ((unsigned) (tIdx(x)) % 24)]), &(input[97344 * start_5 + 312 * start_4 + 312 * task_6 + start_6 + (int) ((unsigned) (tIdx(x)) % 24)]), 0 < length_2);
            }
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 116) ? 0 : 1);
      loading_step = ((loading_step + 1 < 116) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 5; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) / 2) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
            a[2 * f_2 + f_3] = input_tile[1628 * (int) ((unsigned) (turn) % 3) + 272 * round + 68 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 6; ++f_4)
        {
          line_0 = ((56 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) % 2) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 103) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) % 2) * 7 + f_4) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 103);
          b[f_4] = input_tile_0[2908 * (int) ((unsigned) (turn) % 3) + 28 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 1; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 6; ++f_6)
            mma_float64(&(c[28 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 264 * visit;
    split_1 = (int) ((unsigned) (tile_1) / 15);
    start_7 = 64 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 3)) % 5);
    length_3 = ((-1 * start_7 + 296 < 64) ? 296 + -1 * start_7 : 64);
    start_8 = 104 * (int) ((unsigned) (tile_1) % 3);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 1; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 6; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) / 2) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 56 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) % 2) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          if (line_1 < length_3 && line_2 < 104)
            scratch[92352 * split_1 + 296 * start_8 + 296 * line_2 + start_7 + line_1] = c[28 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
  }
}
