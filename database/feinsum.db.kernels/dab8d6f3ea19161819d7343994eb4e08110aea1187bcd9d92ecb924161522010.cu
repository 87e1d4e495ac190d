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


extern "C" __global__ void __launch_bounds__(384, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 384);
  double a[8 * 2];
  double b[1];
  double c[8 * 4];
  int line;
  int line_0;
  int line_1;
  int line_2;
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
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
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 200016);

  visits = (int) ((unsigned) (4608 + -1 * bIdx(x) + 527) / 528);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 528 * loading_visit;
    start = 2 * (int) ((unsigned) (tile) / 192);
    start_0 = (int) ((unsigned) ((int) ((unsigned) (tile) / 6)) % 32);
    start_1 = 8 * (int) ((unsigned) (tile) % 6);
    start_2 = 16 * loading_step;
    if (loading_visit < visits)
    {
      #pragma unroll 16
      for (int step = 0; step <= 21; ++step)
      {
        task = (int) ((unsigned) (tIdx(x)) / 64) + 6 * step;
        if (task < 128)
          load_async8(&(input_tile[8334 * (int) ((unsigned) (ahead) % 3) + 1042 * (int) ((unsigned) (task) / 16) + 65 * (int) ((unsigned) (task) % 16) + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[1572864 * start_1 + 1572864 * (int) ((unsigned) (task) / 16) + 49152 * start_2 + 49152 * (int) ((unsigned) (task) % 16) + 1536 * start_0 + 32 * start + (int) ((unsigned) (tIdx(x)) % 64)]), 1);
      }
      skew = misalignment(&(input[0]));
      if (skew == 0 && tIdx(x) < 192)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 192);
        load_async16(&(input_tile_0[476 * (int) ((unsigned) (ahead) % 3) + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 8) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 8)]), &(input[32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 8) + start_2 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 8)]), 1);
      }
      if (!(skew == 0))
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 384);
        load_async8(&(input_tile_0[476 * (int) ((unsigned) (ahead) % 3) + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) / 16) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 16)]), &(input[32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) / 16) + start_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 16)]), 1);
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
    for (int f = 0; f <= 7; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 3; ++f_0)
        c[4 * f + f_0] = (double) (0);
    }
    #pragma unroll 1
    for (int step_0 = 0; step_0 <= 1; ++step_0)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s21 */;
      tile_0 = bIdx(x) + 528 * loading_visit;
      start_3 = 2 * (int) ((unsigned) (tile_0) / 192);
      start_4 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 6)) % 32);
      start_5 = 8 * (int) ((unsigned) (tile_0) % 6);
      start_6 = 16 * loading_step;
      if (loading_visit < visits)
      {
        #pragma unroll 16
        for (int step_1 = 0; step_1 <= 21; ++step_1)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 64) + 6 * step_1;
          if (task_2 < 128)
            load_async8(&(input_tile[8334 * (int) ((unsigned) (turn + 2) % 3) + 1042 * (int) ((unsigned) (task_2) / 16) + 65 * (int) ((unsigned) (task_2) % 16) + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[1572864 * start_5 + 1572864 * (int) ((unsigned) (task_2) / 16) + 49152 * start_6 + 49152 * (int) ((unsigned) (task_2) % 16) + 1536 * start_4 + 32 * start_3 + (int) ((unsigned) (tIdx(x)) % 64)]), 1);
        }
        skew_0 = misalignment(&(input[0]));
        if (skew_0 == 0 && tIdx(x) < 192)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 192);
          load_async16(&(input_tile_0[476 * (int) ((unsigned) (turn + 2) % 3) + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 8) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 8)]), &(input[32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 8) + start_6 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 8)]), 1);
        }
        if (!(skew_0 == 0))
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 384);
          load_async8(&(input_tile_0[476 * (int) ((unsigned) (turn + 2) % 3) + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) / 16) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 16)]), &(input[32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) / 16) + start_6 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 16)]), 1);
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 2) ? 0 : 1);
      loading_step = ((loading_step + 1 < 2) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 3; ++round)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 7; ++f_1)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line = 128 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) / 3) + 16 * f_1 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_2;
            a[2 * f_1 + f_2] = input_tile[8334 * (int) ((unsigned) (turn) % 3) + 1042 * (int) ((unsigned) (line) % 8) + 260 * round + 65 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line) / 8)];
          }
        }
        line_0 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) % 3) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
        b[0] = input_tile_0[476 * (int) ((unsigned) (turn) % 3) + 20 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        #pragma unroll
        for (int f_3 = 0; f_3 <= 7; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[2 * f_3]), &(b[0]));
      }
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 528 * visit;
    start_7 = 2 * (int) ((unsigned) (tile_1) / 192);
    start_8 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 6)) % 32);
    start_9 = 8 * (int) ((unsigned) (tile_1) % 6);
    #pragma unroll
    for (int f_4 = 0; f_4 <= 7; ++f_4)
    {
      #pragma unroll
      for (int f_5 = 0; f_5 <= 3; ++f_5)
      {
        line_1 = 128 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) / 3) + 16 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_5) / 2);
        line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) % 3) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
        output[1179648 * start_7 + 1179648 * (int) ((unsigned) (line_1) / 256) + 36864 * start_8 + 1536 * line_2 + 48 * (int) ((unsigned) ((int) ((unsigned) (line_1) / 8)) % 32) + start_9 + (int) ((unsigned) (line_1) % 8)] = c[4 * f_4 + f_5];
      }
    }
  }
}
