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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ scratch)
{
  __builtin_assume(threadIdx.x < 256);
  double a[4 * 2];
  double b[4];
  double c[4 * 4 * 4];
  int depth;
  int depth_0;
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
  double *const input_tile_0 = (double *) (shared_pool + 85952);

  visits = (int) ((unsigned) (128 + -1 * bIdx(x) + 263) / 264);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 2; ++ahead)
  {
    tile = bIdx(x) + 264 * loading_visit;
    split = (int) ((unsigned) (tile) / 64);
    start = 128 * (int) ((unsigned) ((int) ((unsigned) (tile) / 16)) % 4);
    start_0 = 2 * (int) ((unsigned) ((int) ((unsigned) (tile) / 8)) % 2);
    start_1 = 64 * (int) ((unsigned) (tile) % 8);
    depth = split + 2 * loading_step;
    start_2 = 20 * depth;
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (tIdx(x) < 240)
      {
        if (skew == 0)
        {
          #pragma unroll 6
          for (int step = 0; step <= 5; ++step)
          {
            task = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step;
            if (task < 64)
              load_async16(&(input_tile[2686 * (int) ((unsigned) (ahead) % 4) + 42 * task + 2 * (int) ((unsigned) (tIdx(x)) % 20)]), &(input_0[10240 * start_1 + 10240 * task + 2560 * start_0 + 2560 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 20)) / 10) + start_2 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 20)) % 10)]), 1);
          }
        }
        if (!(skew == 0))
        {
          #pragma unroll 1
          for (int step_0 = 0; step_0 <= 10; ++step_0)
          {
            task_0 = (int) ((unsigned) (tIdx(x)) / 40) + 6 * step_0;
            if (task_0 < 64)
              load_async8(&(input_tile[2686 * (int) ((unsigned) (ahead) % 4) + 42 * task_0 + (int) ((unsigned) (tIdx(x)) % 40)]), &(input_0[10240 * start_1 + 10240 * task_0 + 2560 * start_0 + 2560 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 20) + start_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) % 20)]), 1);
          }
        }
      }
      skew_0 = misalignment(&(input[0]));
      if (skew_0 == 0 && tIdx(x) < 250)
      {
        #pragma unroll 6
        for (int step_1 = 0; step_1 <= 5; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 10) + 25 * step_1;
          if (task_1 < 128)
            load_async16(&(input_tile_0[2560 * (int) ((unsigned) (ahead) % 4) + 20 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 10)]), &(input[2560 * start + 2560 * task_1 + start_2 + 2 * (int) ((unsigned) (tIdx(x)) % 10)]), 1);
        }
      }
      if (!(skew_0 == 0) && tIdx(x) < 240)
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 10; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step_2;
          if (task_2 < 128)
            load_async8(&(input_tile_0[2560 * (int) ((unsigned) (ahead) % 4) + 20 * task_2 + (int) ((unsigned) (tIdx(x)) % 20)]), &(input[2560 * start + 2560 * task_2 + start_2 + (int) ((unsigned) (tIdx(x)) % 20)]), 1);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 64) ? 0 : 1);
    loading_step = ((loading_step + 1 < 64) ? loading_step + 1 : 0);
  }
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
    for (int step_3 = 0; step_3 <= 63; ++step_3)
    {
      wait_for_loads(2);
      __syncthreads() /* Barrier inserted due to s26 */;
      #pragma unroll
      for (int round = 0; round <= 4; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 3; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 64 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_2 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_3;
            a[2 * f_2 + f_3] = input_tile[2686 * (int) ((unsigned) (turn) % 4) + 42 * (int) ((unsigned) (line) % 64) + 20 * (int) ((unsigned) (line) / 64) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 3; ++f_4)
        {
          line_0 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = input_tile_0[2560 * (int) ((unsigned) (turn) % 4) + 20 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 3; ++f_6)
            mma_float64(&(c[16 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      tile_0 = bIdx(x) + 264 * loading_visit;
      split_0 = (int) ((unsigned) (tile_0) / 64);
      start_3 = 128 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 16)) % 4);
      start_4 = 2 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 8)) % 2);
      start_5 = 64 * (int) ((unsigned) (tile_0) % 8);
      depth_0 = split_0 + 2 * loading_step;
      start_6 = 20 * depth_0;
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input_0[0]));
        if (tIdx(x) < 240)
        {
          if (skew_1 == 0)
          {
            #pragma unroll 6
            for (int step_4 = 0; step_4 <= 5; ++step_4)
            {
              task_3 = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step_4;
              if (task_3 < 64)
                load_async16(&(input_tile[2686 * (int) ((unsigned) (turn + 3) % 4) + 42 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 20)]), &(input_0[10240 * start_5 + 10240 * task_3 + 2560 * start_4 + 2560 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 20)) / 10) + start_6 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 20)) % 10)]), 1);
            }
          }
          if (!(skew_1 == 0))
          {
            #pragma unroll 1
            for (int step_5 = 0; step_5 <= 10; ++step_5)
            {
              task_4 = (int) ((unsigned) (tIdx(x)) / 40) + 6 * step_5;
              if (task_4 < 64)
                load_async8(&(input_tile[2686 * (int) ((unsigned) (turn + 3) % 4) + 42 * task_4 + (int) ((unsigned) (tIdx(x)) % 40)]), &(input_0[10240 * start_5 + 10240 * task_4 + 2560 * start_4 + 2560 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 20) + start_6 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) % 20)]), 1);
            }
          }
        }
        skew_2 = misalignment(&(input[0]));
        if (skew_2 == 0 && tIdx(x) < 250)
        {
          #pragma unroll 6
          for (int step_6 = 0; step_6 <= 5; ++step_6)
          {
            task_5 = (int) ((unsigned) (tIdx(x)) / 10) + 25 * step_6;
            if (task_5 < 128)
              load_async16(&(input_tile_0[2560 * (int) ((unsigned) (turn + 3) % 4) + 20 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 10)]), &(input[2560 * start_3 + 2560 * task_5 + start_6 + 2 * (int) ((unsigned) (tIdx(x)) % 10)]), 1);
          }
        }
        if (!(skew_2 == 0) && tIdx(x) < 240)
        {
          #pragma unroll 1
          for (int step_7 = 0; step_7 <= 10; ++step_7)
          {
            task_6 = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step_7;
            if (task_6 < 128)
              load_async8(&(input_tile_0[2560 * (int) ((unsigned) (turn + 3) % 4) + 20 * task_6 + (int) ((unsigned) (tIdx(x)) % 20)]), &(input[2560 * start_3 + 2560 * task_6 + start_6 + (int) ((unsigned) (tIdx(x)) % 20)]), 1);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 64) ? 0 : 1);
      loading_step = ((loading_step + 1 < 64) ? loading_step + 1 : 0);
      turn = (int) ((unsigned) (turn + 1) % 4);
    }
    tile_1 = bIdx(x) + 264 * visit;
    split_1 = (int) ((unsigned) (tile_1) / 64);
    start_7 = 128 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 16)) % 4);
    start_8 = 2 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 8)) % 2);
    start_9 = 64 * (int) ((unsigned) (tile_1) % 8);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 3; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 3; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 64 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_7 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          scratch[1048576 * split_1 + 2048 * start_7 + 2048 * line_2 + 512 * start_8 + 512 * (int) ((unsigned) (line_1) / 64) + start_9 + (int) ((unsigned) (line_1) % 64)] = c[16 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
  }
}
