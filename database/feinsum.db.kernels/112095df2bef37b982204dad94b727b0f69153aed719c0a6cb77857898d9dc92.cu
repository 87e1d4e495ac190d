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
  double a[2 * 2];
  double b[2];
  double c[2 * 2 * 4];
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
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 102432);

  visits = (int) ((unsigned) (44 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 132 * loading_visit;
    start = 64 * (int) ((unsigned) (tile) / 22);
    start_0 = 96 * (int) ((unsigned) (tile) % 22);
    length = ((-1 * start_0 + 2048 < 96) ? 2048 + -1 * start_0 : 96);
    start_1 = 44 * loading_step;
    length_0 = ((-1 * start_1 + 128 < 44) ? 128 + -1 * start_1 : 44);
    if (loading_visit < visits)
    {
      #pragma unroll 11
      for (int step = 0; step <= 10; ++step)
      {
        task = (int) ((unsigned) (tIdx(x)) / 96) + 4 * step;
        load_async8(&(input_tile[4268 * (int) ((unsigned) (ahead) % 3) + 97 * task + (int) ((unsigned) (tIdx(x)) % 96)]), &(input_0[2048 * start_1 + 2048 * task + start_0 + (int) ((unsigned) (tIdx(x)) % 96)]), (int) ((unsigned) (tIdx(x)) % 96) < length && task < length_0);
      }
      skew = misalignment(&(input[0]));
      if (skew == 0 && tIdx(x) < 374)
      {
        #pragma unroll 4
        for (int step_0 = 0; step_0 <= 3; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 22) + 17 * step_0;
          if (task_0 < 64)
            load_async16(&(input_tile_0[2816 * (int) ((unsigned) (ahead) % 3) + 44 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 22)]), &(input[128 * start + 128 * task_0 + start_1 + 2 * (int) ((unsigned) (tIdx(x)) % 22)]), 2 * (int) ((unsigned) (tIdx(x)) % 22) < length_0);
        }
      }
      if (!(skew == 0) && tIdx(x) < 352)
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 7; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 44) + 8 * step_1;
          load_async8(&(input_tile_0[2816 * (int) ((unsigned) (ahead) % 3) + 44 * task_1 + (int) ((unsigned) (tIdx(x)) % 44)]), &(input[128 * start + 128 * task_1 + start_1 + (int) ((unsigned) (tIdx(x)) % 44)]), (int) ((unsigned) (tIdx(x)) % 44) < length_0);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 3) ? 0 : 1);
    loading_step = ((loading_step + 1 < 3) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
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
    for (int step_2 = 0; step_2 <= 2; ++step_2)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s22 */;
      tile_0 = bIdx(x) + 132 * loading_visit;
      start_2 = 64 * (int) ((unsigned) (tile_0) / 22);
      start_3 = 96 * (int) ((unsigned) (tile_0) % 22);
      length_1 = ((-1 * start_3 + 2048 < 96) ? 2048 + -1 * start_3 : 96);
      start_4 = 44 * loading_step;
      length_2 = ((-1 * start_4 + 128 < 44) ? 128 + -1 * start_4 : 44);
      if (loading_visit < visits)
      {
        #pragma unroll 11
        for (int step_3 = 0; step_3 <= 10; ++step_3)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 96) + 4 * step_3;
          load_async8(&(input_tile[4268 * (int) ((unsigned) (turn + 2) % 3) + 97 * task_2 + (int) ((unsigned) (tIdx(x)) % 96)]), &(input_0[2048 * start_4 + 2048 * task_2 + start_3 + (int) ((unsigned) (tIdx(x)) % 96)]), (int) ((unsigned) (tIdx(x)) % 96) < length_1 && task_2 < length_2);
        }
        skew_0 = misalignment(&(input[0]));
        if (skew_0 == 0 && tIdx(x) < 374)
        {
          #pragma unroll 4
          for (int step_4 = 0; step_4 <= 3; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 22) + 17 * step_4;
            if (task_3 < 64)
              load_async16(&(input_tile_0[2816 * (int) ((unsigned) (turn + 2) % 3) + 44 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 22)]), &(input[128 * start_2 + 128 * task_3 + start_4 + 2 * (int) ((unsigned) (tIdx(x)) % 22)]), 2 * (int) ((unsigned) (tIdx(x)) % 22) < length_2);
          }
        }
        if (!(skew_0 == 0) && tIdx(x) < 352)
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 7; ++step_5)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 44) + 8 * step_5;
            load_async8(&(input_tile_0[2816 * (int) ((unsigned) (turn + 2) % 3) + 44 * task_4 + (int) ((unsigned) (tIdx(x)) % 44)]), &(input[128 * start_2 + 128 * task_4 + start_4 + (int) ((unsigned) (tIdx(x)) % 44)]), (int) ((unsigned) (tIdx(x)) % 44) < length_2);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 3) ? 0 : 1);
      loading_step = ((loading_step + 1 < 3) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 10; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) / 4) + 16 * f_2 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_3;
            a[2 * f_2 + f_3] = input_tile[4268 * (int) ((unsigned) (turn) % 3) + 388 * round + 97 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 1; ++f_4)
        {
          line_0 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) % 4) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = input_tile_0[2816 * (int) ((unsigned) (turn) % 3) + 44 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 1; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 1; ++f_6)
            mma_float64(&(c[8 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 132 * visit;
    start_5 = 64 * (int) ((unsigned) (tile_1) / 22);
    start_6 = 96 * (int) ((unsigned) (tile_1) % 22);
    length_3 = ((-1 * start_6 + 2048 < 96) ? 2048 + -1 * start_6 : 96);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 1; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 1; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) / 4) + 16 * f_7 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_9) / 2);
          line_2 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 12)) % 4) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          if (line_1 < length_3)
            output[2048 * start_5 + 2048 * line_2 + start_6 + line_1] = c[8 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
  }
}
