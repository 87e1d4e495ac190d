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


extern "C" __global__ void __launch_bounds__(192, 2) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 192);
  double a[2];
  double b[6];
  double c[6 * 4];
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
  double *const input_tile = (double *) (shared_pool + 27648);
  double *const input_tile_0 = (double *) (shared_pool + 38336);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (2592 + -1 * bIdx(x) + 263) / 264);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  tile = bIdx(x) + 264 * loading_visit;
  start = 2 * (int) ((unsigned) (tile) / 72);
  start_0 = (int) ((unsigned) (tile) % 72);
  start_1 = 24 * loading_step;
  if (loading_visit < visits)
  {
    skew = misalignment(&(input[0]));
    if (skew == 0)
    {
      #pragma unroll 2
      for (int step = 0; step <= 1; ++step)
      {
        task = (int) ((unsigned) (tIdx(x)) / 12) + 16 * step;
        if (task < 24)
          load_async16(&(input_tile[28 * task + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), &(input[72 * task + start_1 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), 1);
      }
    }
    if (!(skew == 0))
    {
      #pragma unroll 1
      for (int step_0 = 0; step_0 <= 2; ++step_0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 24) + 8 * step_0;
        load_async8(&(input_tile[28 * task_0 + (int) ((unsigned) (tIdx(x)) % 24)]), &(input[72 * task_0 + start_1 + (int) ((unsigned) (tIdx(x)) % 24)]), 1);
      }
    }
    skew_0 = misalignment(&(input_0[0]));
    if (skew_0 == 0)
    {
      #pragma unroll 9
      for (int step_1 = 0; step_1 <= 8; ++step_1)
      {
        task_1 = tIdx(x) + 192 * step_1;
        load_async16(&(input_tile_0[148 * (int) ((unsigned) (task_1) / 72) + 2 * (int) ((unsigned) (task_1) % 72)]), &(input_0[373248 * start_1 + 373248 * (int) ((unsigned) (task_1) / 72) + 5184 * start_0 + 72 * start + 2 * (int) ((unsigned) (task_1) % 72)]), 1);
      }
    }
    if (!(skew_0 == 0))
    {
      #pragma unroll 1
      for (int step_2 = 0; step_2 <= 17; ++step_2)
      {
        task_2 = tIdx(x) + 192 * step_2;
        load_async8(&(input_tile_0[148 * (int) ((unsigned) (task_2) / 144) + (int) ((unsigned) (task_2) % 144)]), &(input_0[373248 * start_1 + 373248 * (int) ((unsigned) (task_2) / 144) + 5184 * start_0 + 72 * start + (int) ((unsigned) (task_2) % 144)]), 1);
      }
    }
  }
  commit_loads();
  loading_visit = loading_visit + ((loading_step + 1 < 3) ? 0 : 1);
  loading_step = ((loading_step + 1 < 3) ? loading_step + 1 : 0);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 5; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 3; ++f_0)
        c[4 * f + f_0] = (double) (0);
    }
    #pragma unroll 1
    for (int step_3 = 0; step_3 <= 2; ++step_3)
    {
      wait_for_loads(0);
      __syncthreads() /* Barrier inserted due to s23 */;
      tile_0 = bIdx(x) + 264 * loading_visit;
      start_2 = 2 * (int) ((unsigned) (tile_0) / 72);
      start_3 = (int) ((unsigned) (tile_0) % 72);
      start_4 = 24 * loading_step;
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input[0]));
        if (skew_1 == 0)
        {
          #pragma unroll 2
          for (int step_4 = 0; step_4 <= 1; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 12) + 16 * step_4;
            if (task_3 < 24)
              load_async16(&(input_tile[668 * (int) ((unsigned) (turn + 1) % 2) + 28 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), &(input[72 * task_3 + start_4 + 2 * (int) ((unsigned) (tIdx(x)) % 12)]), 1);
          }
        }
        if (!(skew_1 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 2; ++step_5)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 24) + 8 * step_5;
            load_async8(&(input_tile[668 * (int) ((unsigned) (turn + 1) % 2) + 28 * task_4 + (int) ((unsigned) (tIdx(x)) % 24)]), &(input[72 * task_4 + start_4 + (int) ((unsigned) (tIdx(x)) % 24)]), 1);
          }
        }
        skew_2 = misalignment(&(input_0[0]));
        if (skew_2 == 0)
        {
          #pragma unroll 9
          for (int step_6 = 0; step_6 <= 8; ++step_6)
          {
            task_5 = tIdx(x) + 192 * step_6;
            load_async16(&(input_tile_0[3548 * (int) ((unsigned) (turn + 1) % 2) + 148 * (int) ((unsigned) (task_5) / 72) + 2 * (int) ((unsigned) (task_5) % 72)]), &(input_0[373248 * start_4 + 373248 * (int) ((unsigned) (task_5) / 72) + 5184 * start_3 + 72 * start_2 + 2 * (int) ((unsigned) (task_5) % 72)]), 1);
          }
        }
        if (!(skew_2 == 0))
        {
          #pragma unroll 1
          for (int step_7 = 0; step_7 <= 17; ++step_7)
          {
            task_6 = tIdx(x) + 192 * step_7;
            load_async8(&(input_tile_0[3548 * (int) ((unsigned) (turn + 1) % 2) + 148 * (int) ((unsigned) (task_6) / 144) + (int) ((unsigned) (task_6) % 144)]), &(input_0[373248 * start_4 + 373248 * (int) ((unsigned) (task_6) / 144) + 5184 * start_3 + 72 * start_2 + (int) ((unsigned) (task_6) % 144)]), 1);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 3) ? 0 : 1);
      loading_step = ((loading_step + 1 < 3) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 5; ++round)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 1; ++f_1)
        {
          line = ((16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) / 3) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_1 < 23) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) / 3) * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_1 : 23);
          a[f_1] = input_tile[668 * (int) ((unsigned) (turn) % 2) + 28 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        }
        #pragma unroll
        for (int f_2 = 0; f_2 <= 5; ++f_2)
        {
          line_0 = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) % 3) + 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_2] = input_tile_0[3548 * (int) ((unsigned) (turn) % 2) + 592 * round + 148 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0];
        }
        #pragma unroll
        for (int f_3 = 0; f_3 <= 5; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
      }
      turn = (int) ((unsigned) (turn + 1) % 2);
    }
    tile_1 = bIdx(x) + 264 * visit;
    start_5 = 2 * (int) ((unsigned) (tile_1) / 72);
    start_6 = (int) ((unsigned) (tile_1) % 72);
    #pragma unroll
    for (int f_4 = 0; f_4 <= 5; ++f_4)
    {
      #pragma unroll
      for (int f_5 = 0; f_5 <= 3; ++f_5)
      {
        line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) / 3) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
        line_2 = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) % 3) + 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
        if (line_1 < 24)
          output_tile[1728 * (int) ((unsigned) (line_2) / 72) + 72 * line_1 + (int) ((unsigned) (line_2) % 72)] = c[4 * f_4 + f_5];
      }
    }
    __syncthreads() /* Barrier inserted due to s53 */;
    skew_3 = misalignment(&(output[0]));
    if (skew_3 == 0)
    {
      #pragma unroll 9
      for (int step_8 = 0; step_8 <= 8; ++step_8)
      {
        task_7 = tIdx(x) + 192 * step_8;
        store_wide16(&(output[124416 * start_5 + 124416 * (int) ((unsigned) (task_7) / 864) + 1728 * start_6 + 2 * (int) ((unsigned) (task_7) % 864)]), &(output_tile[2 * task_7]));
      }
    }
    if (!(skew_3 == 0))
    {
      #pragma unroll 1
      for (int step_9 = 0; step_9 <= 17; ++step_9)
      {
        task_8 = tIdx(x) + 192 * step_9;
        output[124416 * start_5 + 124416 * (int) ((unsigned) (task_8) / 1728) + 1728 * start_6 + (int) ((unsigned) (task_8) % 1728)] = output_tile[task_8];
      }
    }
  }
}
