#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
#if __CUDA_ARCH__ >= 800
#define commit_loads() asm volatile("cp.async.commit_group;" ::: "memory")
#else
#define commit_loads()
#endif

inline __device__ void load_async8(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 8 : 0)
    : "memory");
}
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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2 * 2];
  double b[4];
  double c[2 * 4 * 4];
  int line;
  int line_0;
  int line_1;
  int line_2;
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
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
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 18720);

  visits = (int) ((unsigned) (4608 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 132 * loading_visit;
    start = (int) ((unsigned) (tile) / 192);
    start_0 = 4 * (int) ((unsigned) ((int) ((unsigned) (tile) / 48)) % 4);
    start_1 = 8 * (int) ((unsigned) (tile) % 48);
    start_2 = 12 * loading_step;
    if (loading_visit < visits)
    {
      #pragma unroll 3
      for (int step = 0; step <= 2; ++step)
      {
        task = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step;
        load_async8(&(input_tile[780 * (int) ((unsigned) (ahead) % 3) + 65 * task + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[6144 * start_2 + 6144 * task + 384 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 4) + 16 * start + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 4)]), 1);
      }
      #pragma unroll 6
      for (int step_0 = 0; step_0 <= 5; ++step_0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_0;
        load_async8(&(input_tile_0[1632 * (int) ((unsigned) (ahead) % 3) + (int) ((unsigned) (tIdx(x)) % 16) + 17 * task_0]), &(input[384 * start_1 + 384 * (int) ((unsigned) (task_0) / 12) + 16 * start_2 + 16 * (int) ((unsigned) (task_0) % 12) + (int) ((unsigned) (tIdx(x)) % 16)]), 1);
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
    for (int f = 0; f <= 1; ++f)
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
    for (int step_1 = 0; step_1 <= 1; ++step_1)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s18 */;
      #pragma unroll
      for (int round = 0; round <= 2; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
            a[2 * f_2 + f_3] = input_tile[780 * (int) ((unsigned) (turn) % 3) + 260 * round + 65 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (line) % 16) + (int) ((unsigned) (line) / 16)];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 3; ++f_4)
        {
          line_0 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = input_tile_0[1632 * (int) ((unsigned) (turn) % 3) + 204 * (int) ((unsigned) (line_0) % 8) + 68 * round + 17 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line_0) / 8)];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 1; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 3; ++f_6)
            mma_float64(&(c[16 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      tile_0 = bIdx(x) + 132 * loading_visit;
      start_3 = (int) ((unsigned) (tile_0) / 192);
      start_4 = 4 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 48)) % 4);
      start_5 = 8 * (int) ((unsigned) (tile_0) % 48);
      start_6 = 12 * loading_step;
      if (loading_visit < visits)
      {
        #pragma unroll 3
        for (int step_2 = 0; step_2 <= 2; ++step_2)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_2;
          load_async8(&(input_tile[780 * (int) ((unsigned) (turn + 2) % 3) + 65 * task_1 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_0[6144 * start_6 + 6144 * task_1 + 384 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 4) + 16 * start_3 + start_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 4)]), 1);
        }
        #pragma unroll 6
        for (int step_3 = 0; step_3 <= 5; ++step_3)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_3;
          load_async8(&(input_tile_0[1632 * (int) ((unsigned) (turn + 2) % 3) + (int) ((unsigned) (tIdx(x)) % 16) + 17 * task_2]), &(input[384 * start_5 + 384 * (int) ((unsigned) (task_2) / 12) + 16 * start_6 + 16 * (int) ((unsigned) (task_2) % 12) + (int) ((unsigned) (tIdx(x)) % 16)]), 1);
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 2) ? 0 : 1);
      loading_step = ((loading_step + 1 < 2) ? loading_step + 1 : 0);
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 132 * visit;
    start_7 = (int) ((unsigned) (tile_1) / 192);
    start_8 = 4 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 48)) % 4);
    start_9 = 8 * (int) ((unsigned) (tile_1) % 48);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 1; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 3; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          output[1572864 * start_7 + 98304 * (int) ((unsigned) (line_2) / 8) + 6144 * start_8 + 6144 * (int) ((unsigned) (line_1) / 16) + 16 * start_9 + 16 * (int) ((unsigned) (line_2) % 8) + (int) ((unsigned) (line_1) % 16)] = c[16 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
  }
}
