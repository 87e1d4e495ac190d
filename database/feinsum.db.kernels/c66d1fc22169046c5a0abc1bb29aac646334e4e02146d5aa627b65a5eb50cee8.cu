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
  double a[4 * 2];
  double b[3];
  double c[4 * 3 * 4];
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
  double *const input_tile = (double *) (shared_pool + 98672);
  double *const input_tile_0 = (double *) (shared_pool + 201488);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (4608 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 132 * loading_visit;
    start = (int) ((unsigned) (tile) / 96);
    start_0 = (int) ((unsigned) ((int) ((unsigned) (tile) / 3)) % 32);
    start_1 = 16 * (int) ((unsigned) (tile) % 3);
    start_2 = 8 * loading_step;
    if (loading_visit < visits)
    {
      #pragma unroll 16
      for (int step = 0; step <= 15; ++step)
      {
        task = (int) ((unsigned) (tIdx(x)) / 256) + step;
        load_async8(&(input_tile[4284 * (int) ((unsigned) (ahead) % 3) + 268 * task + 33 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 32) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 32)]), &(input_0[1572864 * start_1 + 1572864 * task + 49152 * start_2 + 49152 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 32) + 1536 * start_0 + 32 * start + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 32)]), 1);
      }
      skew = misalignment(&(input[0]));
      if (skew == 0 && tIdx(x) < 96)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 96);
        load_async16(&(input_tile_0[284 * (int) ((unsigned) (ahead) % 3) + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 4) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 4)]), &(input[32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 4) + start_2 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 4)]), 1);
      }
      if (!(skew == 0) && tIdx(x) < 192)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 192);
        load_async8(&(input_tile_0[284 * (int) ((unsigned) (ahead) % 3) + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 8)]), &(input[32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 8) + start_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 8)]), 1);
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 4) ? 0 : 1);
    loading_step = ((loading_step + 1 < 4) ? loading_step + 1 : 0);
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
    for (int step_0 = 0; step_0 <= 3; ++step_0)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s21 */;
      tile_0 = bIdx(x) + 132 * loading_visit;
      start_3 = (int) ((unsigned) (tile_0) / 96);
      start_4 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 3)) % 32);
      start_5 = 16 * (int) ((unsigned) (tile_0) % 3);
      start_6 = 8 * loading_step;
      if (loading_visit < visits)
      {
        #pragma unroll 16
        for (int step_1 = 0; step_1 <= 15; ++step_1)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 256) + step_1;
          load_async8(&(input_tile[4284 * (int) ((unsigned) (turn + 2) % 3) + 268 * task_2 + 33 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 32) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 32)]), &(input_0[1572864 * start_5 + 1572864 * task_2 + 49152 * start_6 + 49152 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 32) + 1536 * start_4 + 32 * start_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 32)]), 1);
        }
        skew_0 = misalignment(&(input[0]));
        if (skew_0 == 0 && tIdx(x) < 96)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 96);
          load_async16(&(input_tile_0[284 * (int) ((unsigned) (turn + 2) % 3) + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 4) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 4)]), &(input[32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 4) + start_6 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 4)]), 1);
        }
        if (!(skew_0 == 0) && tIdx(x) < 192)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 192);
          load_async8(&(input_tile_0[284 * (int) ((unsigned) (turn + 2) % 3) + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 8)]), &(input[32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 8) + start_6 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 8)]), 1);
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 4) ? 0 : 1);
      loading_step = ((loading_step + 1 < 4) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 1; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 3; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 64 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
            a[2 * f_2 + f_3] = input_tile[4284 * (int) ((unsigned) (turn) % 3) + 268 * (int) ((unsigned) (line) % 16) + 132 * round + 33 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line) / 16)];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 2; ++f_4)
        {
          line_0 = 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = input_tile_0[284 * (int) ((unsigned) (turn) % 3) + 12 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 2; ++f_6)
            mma_float64(&(c[12 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 132 * visit;
    start_7 = (int) ((unsigned) (tile_1) / 96);
    start_8 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 3)) % 32);
    start_9 = 16 * (int) ((unsigned) (tile_1) % 3);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 3; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 2; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 64 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          output_tile[514 * line_2 + line_1] = c[12 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s50 */;
    skew_1 = misalignment(&(output[0]));
    if (skew_1 == 0)
    {
      #pragma unroll 16
      for (int step_2 = 0; step_2 <= 23; ++step_2)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 256) + step_2;
        store_wide16(&(output[1179648 * start_7 + 49152 * task_5 + 1536 * start_8 + 48 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 8) + start_9 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 8)]), &(output_tile[514 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 256)]));
      }
    }
    if (!(skew_1 == 0))
    {
      #pragma unroll 1
      for (int step_3 = 0; step_3 <= 47; ++step_3)
      {
        task_6 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_3;
        output[1179648 * start_7 + 49152 * (int) ((unsigned) (task_6) / 32) + 1536 * start_8 + 48 * (int) ((unsigned) (task_6) % 32) + start_9 + (int) ((unsigned) (tIdx(x)) % 16)] = output_tile[514 * (int) ((unsigned) (task_6) / 32) + 16 * (int) ((unsigned) (task_6) % 32) + (int) ((unsigned) (tIdx(x)) % 16)];
      }
    }
  }
}
