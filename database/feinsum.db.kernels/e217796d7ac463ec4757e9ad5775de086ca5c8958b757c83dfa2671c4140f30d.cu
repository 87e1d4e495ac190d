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


extern "C" __global__ void __launch_bounds__(512, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 512);
  double a[2];
  double b[3];
  double c[3 * 4];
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
  double *const input_tile = (double *) (shared_pool + 36864);
  double *const input_tile_0 = (double *) (shared_pool + 50688);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (1944 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  tile = bIdx(x) + 132 * loading_visit;
  start = 24 * (int) ((unsigned) (tile) / 648);
  start_0 = (int) ((unsigned) ((int) ((unsigned) (tile) / 9)) % 72);
  start_1 = 8 * (int) ((unsigned) (tile) % 9);
  start_2 = 36 * loading_step;
  if (loading_visit < visits)
  {
    skew = misalignment(&(input[0]));
    if (skew == 0 && tIdx(x) < 432)
    {
      task = (int) ((unsigned) (tIdx(x)) / 432);
      load_async16(&(input_tile[2 * (int) ((unsigned) (tIdx(x)) % 432)]), &(input[72 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 18) + start_2 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) % 18)]), 1);
    }
    if (tIdx(x) < 504)
    {
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step = 0; step <= 1; ++step)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 36) + 14 * step;
          if (task_0 < 24)
            load_async8(&(input_tile[36 * task_0 + (int) ((unsigned) (tIdx(x)) % 36)]), &(input[72 * task_0 + start_2 + (int) ((unsigned) (tIdx(x)) % 36)]), 1);
        }
      }
      #pragma unroll 14
      for (int step_0 = 0; step_0 <= 13; ++step_0)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 24) + 21 * step_0;
        if (task_1 < 288)
          load_async8(&(input_tile_0[(int) ((unsigned) (tIdx(x)) % 24) + 25 * task_1]), &(input_0[373248 * start_1 + 373248 * (int) ((unsigned) (task_1) / 36) + 5184 * start_2 + 5184 * (int) ((unsigned) (task_1) % 36) + 72 * start_0 + start + (int) ((unsigned) (tIdx(x)) % 24)]), 1);
      }
    }
  }
  commit_loads();
  loading_visit = loading_visit + ((loading_step + 1 < 2) ? 0 : 1);
  loading_step = ((loading_step + 1 < 2) ? loading_step + 1 : 0);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 2; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 3; ++f_0)
        c[4 * f + f_0] = (double) (0);
    }
    #pragma unroll 1
    for (int step_1 = 0; step_1 <= 1; ++step_1)
    {
      wait_for_loads(0);
      __syncthreads() /* Barrier inserted due to s21 */;
      tile_0 = bIdx(x) + 132 * loading_visit;
      start_3 = 24 * (int) ((unsigned) (tile_0) / 648);
      start_4 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 9)) % 72);
      start_5 = 8 * (int) ((unsigned) (tile_0) % 9);
      start_6 = 36 * loading_step;
      if (loading_visit < visits)
      {
        skew_0 = misalignment(&(input[0]));
        if (skew_0 == 0 && tIdx(x) < 432)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 432);
          load_async16(&(input_tile[864 * (int) ((unsigned) (turn + 1) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 432)]), &(input[72 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 18) + start_6 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) % 18)]), 1);
        }
        if (tIdx(x) < 504)
        {
          if (!(skew_0 == 0))
          {
            #pragma unroll 1
            for (int step_2 = 0; step_2 <= 1; ++step_2)
            {
              task_3 = (int) ((unsigned) (tIdx(x)) / 36) + 14 * step_2;
              if (task_3 < 24)
                load_async8(&(input_tile[864 * (int) ((unsigned) (turn + 1) % 2) + 36 * task_3 + (int) ((unsigned) (tIdx(x)) % 36)]), &(input[72 * task_3 + start_6 + (int) ((unsigned) (tIdx(x)) % 36)]), 1);
            }
          }
          #pragma unroll 14
          for (int step_3 = 0; step_3 <= 13; ++step_3)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 24) + 21 * step_3;
            if (task_4 < 288)
              load_async8(&(input_tile_0[7200 * (int) ((unsigned) (turn + 1) % 2) + (int) ((unsigned) (tIdx(x)) % 24) + 25 * task_4]), &(input_0[373248 * start_5 + 373248 * (int) ((unsigned) (task_4) / 36) + 5184 * start_6 + 5184 * (int) ((unsigned) (task_4) % 36) + 72 * start_4 + start_3 + (int) ((unsigned) (tIdx(x)) % 24)]), 1);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 2) ? 0 : 1);
      loading_step = ((loading_step + 1 < 2) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 8; ++round)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 1; ++f_1)
        {
          line = ((16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 16)) / 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_1 < 23) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 16)) / 8) * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_1 : 23);
          a[f_1] = input_tile[864 * (int) ((unsigned) (turn) % 2) + 36 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        }
        #pragma unroll
        for (int f_2 = 0; f_2 <= 2; ++f_2)
        {
          line_0 = 24 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 16)) % 8) + 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_2] = input_tile_0[7200 * (int) ((unsigned) (turn) % 2) + 900 * (int) ((unsigned) (line_0) % 8) + 100 * round + 25 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line_0) / 8)];
        }
        #pragma unroll
        for (int f_3 = 0; f_3 <= 2; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
      }
      turn = (int) ((unsigned) (turn + 1) % 2);
    }
    tile_1 = bIdx(x) + 132 * visit;
    start_7 = 24 * (int) ((unsigned) (tile_1) / 648);
    start_8 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 9)) % 72);
    start_9 = 8 * (int) ((unsigned) (tile_1) % 9);
    #pragma unroll
    for (int f_4 = 0; f_4 <= 2; ++f_4)
    {
      #pragma unroll
      for (int f_5 = 0; f_5 <= 3; ++f_5)
      {
        line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 16)) / 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
        line_2 = 24 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 16)) % 8) + 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
        if (line_1 < 24)
          output_tile[192 * (int) ((unsigned) (line_2) / 8) + 8 * line_1 + (int) ((unsigned) (line_2) % 8)] = c[4 * f_4 + f_5];
      }
    }
    __syncthreads() /* Barrier inserted due to s50 */;
    skew_1 = misalignment(&(output[0]));
    if (skew_1 == 0 && tIdx(x) < 480)
    {
      #pragma unroll 5
      for (int step_4 = 0; step_4 <= 4; ++step_4)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 96) + 5 * step_4;
        if (task_5 < 24)
          store_wide16(&(output[124416 * start_7 + 124416 * task_5 + 5184 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 4) + 72 * start_8 + start_9 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 4)]), &(output_tile[192 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 96)]));
      }
    }
    if (!(skew_1 == 0))
    {
      #pragma unroll 1
      for (int step_5 = 0; step_5 <= 8; ++step_5)
      {
        task_6 = (int) ((unsigned) (tIdx(x)) / 8) + 64 * step_5;
        output[124416 * start_7 + 72 * start_8 + start_9 + (int) ((unsigned) (tIdx(x)) % 8) + 5184 * task_6] = output_tile[(int) ((unsigned) (tIdx(x)) % 8) + 8 * task_6];
      }
    }
  }
}
