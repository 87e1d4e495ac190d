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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  double a[6 * 2];
  double b[2];
  double c[6 * 2 * 4];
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
  double *const input_tile = (double *) (shared_pool + 99040);
  double *const input_tile_0 = (double *) (shared_pool + 141920);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (3072 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 2; ++ahead)
  {
    tile = bIdx(x) + 132 * loading_visit;
    start = 4 * (int) ((unsigned) (tile) / 32);
    start_0 = 8 * (int) ((unsigned) (tile) % 32);
    start_1 = 12 * loading_step;
    if (loading_visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0 && tIdx(x) < 252)
      {
        #pragma unroll 3
        for (int step = 0; step <= 2; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 12) + 21 * step;
          if (task < 48)
            load_async16(&(input_tile[1340 * (int) ((unsigned) (ahead) % 4) + 2 * (int) ((unsigned) (tIdx(x)) % 12) + 28 * task]), &(input[576 * start + 576 * (int) ((unsigned) (task) / 12) + 24 * start_1 + 24 * (int) ((unsigned) (task) % 12) + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), 1);
        }
      }
      if (!(skew == 0) && tIdx(x) < 240)
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 4; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 24) + 10 * step_0;
          if (task_0 < 48)
            load_async8(&(input_tile[1340 * (int) ((unsigned) (ahead) % 4) + (int) ((unsigned) (tIdx(x)) % 24) + 28 * task_0]), &(input[576 * start + 576 * (int) ((unsigned) (task_0) / 12) + 24 * start_1 + 24 * (int) ((unsigned) (task_0) % 12) + (int) ((unsigned) (tIdx(x)) % 24)]), 1);
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 3
        for (int step_1 = 0; step_1 <= 2; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_1;
          load_async16(&(input_tile_0[1558 * (int) ((unsigned) (ahead) % 4) + 130 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[4096 * start_1 + 4096 * task_1 + 256 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 4) + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 4)]), 1);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 5; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 128) + 2 * step_2;
          load_async8(&(input_tile_0[1558 * (int) ((unsigned) (ahead) % 4) + 130 * task_2 + (int) ((unsigned) (tIdx(x)) % 128)]), &(input_0[4096 * start_1 + 4096 * task_2 + 256 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 8) + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 8)]), 1);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 2) ? 0 : 1);
    loading_step = ((loading_step + 1 < 2) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 5; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 1; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[8 * f + 4 * f_0 + f_1] = (double) (0);
      }
    }
    #pragma unroll 1
    for (int step_3 = 0; step_3 <= 1; ++step_3)
    {
      wait_for_loads(2);
      __syncthreads() /* Barrier inserted due to s23 */;
      #pragma unroll
      for (int round = 0; round <= 2; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 5; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 16 * f_2 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_3;
            a[2 * f_2 + f_3] = input_tile[1340 * (int) ((unsigned) (turn) % 4) + 336 * (int) ((unsigned) (line) % 4) + 112 * round + 28 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line) / 4)];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 1; ++f_4)
        {
          line_0 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = input_tile_0[1558 * (int) ((unsigned) (turn) % 4) + 520 * round + 130 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 8 * (int) ((unsigned) (line_0) % 16) + (int) ((unsigned) (line_0) / 16)];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 5; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 1; ++f_6)
            mma_float64(&(c[8 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      tile_0 = bIdx(x) + 132 * loading_visit;
      start_2 = 4 * (int) ((unsigned) (tile_0) / 32);
      start_3 = 8 * (int) ((unsigned) (tile_0) % 32);
      start_4 = 12 * loading_step;
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input[0]));
        if (skew_1 == 0 && tIdx(x) < 252)
        {
          #pragma unroll 3
          for (int step_4 = 0; step_4 <= 2; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 12) + 21 * step_4;
            if (task_3 < 48)
              load_async16(&(input_tile[1340 * (int) ((unsigned) (turn + 3) % 4) + 2 * (int) ((unsigned) (tIdx(x)) % 12) + 28 * task_3]), &(input[576 * start_2 + 576 * (int) ((unsigned) (task_3) / 12) + 24 * start_4 + 24 * (int) ((unsigned) (task_3) % 12) + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), 1);
          }
        }
        if (!(skew_1 == 0) && tIdx(x) < 240)
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 4; ++step_5)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 24) + 10 * step_5;
            if (task_4 < 48)
              load_async8(&(input_tile[1340 * (int) ((unsigned) (turn + 3) % 4) + (int) ((unsigned) (tIdx(x)) % 24) + 28 * task_4]), &(input[576 * start_2 + 576 * (int) ((unsigned) (task_4) / 12) + 24 * start_4 + 24 * (int) ((unsigned) (task_4) % 12) + (int) ((unsigned) (tIdx(x)) % 24)]), 1);
          }
        }
        skew_2 = misalignment(&(input_0[0]));
        if (skew_2 == 0)
        {
          #pragma unroll 3
          for (int step_6 = 0; step_6 <= 2; ++step_6)
          {
            task_5 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_6;
            load_async16(&(input_tile_0[1558 * (int) ((unsigned) (turn + 3) % 4) + 130 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[4096 * start_4 + 4096 * task_5 + 256 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 4) + start_3 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 4)]), 1);
          }
        }
        if (!(skew_2 == 0))
        {
          #pragma unroll 1
          for (int step_7 = 0; step_7 <= 5; ++step_7)
          {
            task_6 = (int) ((unsigned) (tIdx(x)) / 128) + 2 * step_7;
            load_async8(&(input_tile_0[1558 * (int) ((unsigned) (turn + 3) % 4) + 130 * task_6 + (int) ((unsigned) (tIdx(x)) % 128)]), &(input_0[4096 * start_4 + 4096 * task_6 + 256 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 8) + start_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 8)]), 1);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 2) ? 0 : 1);
      loading_step = ((loading_step + 1 < 2) ? loading_step + 1 : 0);
      turn = (int) ((unsigned) (turn + 1) % 4);
    }
    tile_1 = bIdx(x) + 132 * visit;
    start_5 = 4 * (int) ((unsigned) (tile_1) / 32);
    start_6 = 8 * (int) ((unsigned) (tile_1) % 32);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 5; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 1; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 16 * f_7 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_9) / 2);
          line_2 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          output_tile[516 * (int) ((unsigned) (line_1) / 4) + 64 * (int) ((unsigned) (line_2) / 16) + 16 * (int) ((unsigned) (line_1) % 4) + (int) ((unsigned) (line_2) % 16)] = c[8 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s53 */;
    skew_3 = misalignment(&(output[0]));
    if (skew_3 == 0)
    {
      #pragma unroll 16
      for (int step_8 = 0; step_8 <= 23; ++step_8)
      {
        task_7 = (int) ((unsigned) (tIdx(x)) / 256) + step_8;
        store_wide16(&(output[1572864 * task_7 + 6144 * start_6 + 6144 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 32) + 16 * start_5 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 32)]), &(output_tile[516 * task_7 + 2 * (int) ((unsigned) (tIdx(x)) % 256)]));
      }
    }
    if (!(skew_3 == 0))
    {
      #pragma unroll 1
      for (int step_9 = 0; step_9 <= 47; ++step_9)
      {
        task_8 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_9;
        output[1572864 * (int) ((unsigned) (task_8) / 8) + 6144 * start_6 + 6144 * (int) ((unsigned) (task_8) % 8) + 16 * start_5 + (int) ((unsigned) (tIdx(x)) % 64)] = output_tile[516 * (int) ((unsigned) (task_8) / 8) + 64 * (int) ((unsigned) (task_8) % 8) + (int) ((unsigned) (tIdx(x)) % 64)];
      }
    }
  }
}
