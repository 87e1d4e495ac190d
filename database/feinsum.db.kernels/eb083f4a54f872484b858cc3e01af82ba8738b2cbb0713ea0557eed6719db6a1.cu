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
  double a[2];
  double b[6];
  double c[6 * 4];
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
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  double *const input_tile = (double *) (shared_pool + 28288);
  double *const input_tile_0 = (double *) (shared_pool + 40960);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (1710 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 132 * loading_visit;
    start = (int) ((unsigned) (tile) / 15);
    start_0 = 8 * (int) ((unsigned) (tile) % 15);
    length = ((-1 * start_0 + 114 < 8) ? 114 + -1 * start_0 : 8);
    start_1 = 19 * loading_step;
    if (loading_visit < visits)
    {
      if (tIdx(x) < 252)
      {
        #pragma unroll 2
        for (int step = 0; step <= 1; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 21) + 12 * step;
          if (task < 19)
            load_async8(&(input_tile[528 * (int) ((unsigned) (ahead) % 3) + 28 * task + (int) ((unsigned) (tIdx(x)) % 21)]), &(input[21 * start_1 + 21 * task + (int) ((unsigned) (tIdx(x)) % 21)]), 1);
        }
      }
      skew = misalignment(&(input_0[0]));
      if (skew == 0 && tIdx(x) < 252)
      {
        #pragma unroll 7
        for (int step_0 = 0; step_0 <= 6; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 84) + 3 * step_0;
          if (task_0 < 19)
            load_async16(&(input_tile_0[3264 * (int) ((unsigned) (ahead) % 3) + 172 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 84)]), &(input_0[272916 * start_1 + 272916 * task_0 + 2394 * start + 21 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 84)]), 2 * (int) ((unsigned) (tIdx(x)) % 84) < 21 * length);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 12; ++step_1)
        {
          task_1 = tIdx(x) + 256 * step_1;
          if (task_1 < 3192)
            load_async8(&(input_tile_0[3264 * (int) ((unsigned) (ahead) % 3) + 172 * (int) ((unsigned) (task_1) / 168) + (int) ((unsigned) (task_1) % 168)]), &(input_0[272916 * start_1 + 272916 * (int) ((unsigned) (task_1) / 168) + 2394 * start + 21 * start_0 + (int) ((unsigned) (task_1) % 168)]), (int) ((unsigned) (task_1) % 168) < 21 * length);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 6) ? 0 : 1);
    loading_step = ((loading_step + 1 < 6) ? loading_step + 1 : 0);
  }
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
    for (int step_2 = 0; step_2 <= 5; ++step_2)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s21 */;
      tile_0 = bIdx(x) + 132 * loading_visit;
      start_2 = (int) ((unsigned) (tile_0) / 15);
      start_3 = 8 * (int) ((unsigned) (tile_0) % 15);
      length_0 = ((-1 * start_3 + 114 < 8) ? 114 + -1 * start_3 : 8);
      start_4 = 19 * loading_step;
      if (loading_visit < visits)
      {
        if (tIdx(x) < 252)
        {
          #pragma unroll 2
          for (int step_3 = 0; step_3 <= 1; ++step_3)
          {
            task_2 = (int) ((unsigned) (tIdx(x)) / 21) + 12 * step_3;
            if (task_2 < 19)
              load_async8(&(input_tile[528 * (int) ((unsigned) (turn + 2) % 3) + 28 * task_2 + (int) ((unsigned) (tIdx(x)) % 21)]), &(input[21 * start_4 + 21 * task_2 + (int) ((unsigned) (tIdx(x)) % 21)]), 1);
          }
        }
        skew_0 = misalignment(&(input_0[0]));
        if (skew_0 == 0 && tIdx(x) < 252)
        {
          #pragma unroll 7
          for (int step_4 = 0; step_4 <= 6; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 84) + 3 * step_4;
            if (task_3 < 19)
              load_async16(&(input_tile_0[3264 * (int) ((unsigned) (turn + 2) % 3) + 172 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 84)]), &(input_0[272916 * start_4 + 272916 * task_3 + 2394 * start_2 + 21 * start_3 + 2 * (int) ((unsigned) (tIdx(x)) % 84)]), 2 * (int) ((unsigned) (tIdx(x)) % 84) < 21 * length_0);
          }
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 12; ++step_5)
          {
            task_4 = tIdx(x) + 256 * step_5;
            if (task_4 < 3192)
              load_async8(&(input_tile_0[3264 * (int) ((unsigned) (turn + 2) % 3) + 172 * (int) ((unsigned) (task_4) / 168) + (int) ((unsigned) (task_4) % 168)]), &(input_0[272916 * start_4 + 272916 * (int) ((unsigned) (task_4) / 168) + 2394 * start_2 + 21 * start_3 + (int) ((unsigned) (task_4) % 168)]), (int) ((unsigned) (task_4) % 168) < 21 * length_0);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 6) ? 0 : 1);
      loading_step = ((loading_step + 1 < 6) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 4; ++round)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 1; ++f_1)
        {
          line = ((16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_1 < 20) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_1 : 20);
          a[f_1] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 19) ? input_tile[528 * (int) ((unsigned) (turn) % 3) + 112 * round + 28 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line] : (double) (0));
        }
        #pragma unroll
        for (int f_2 = 0; f_2 <= 5; ++f_2)
        {
          line_0 = ((48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 167) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) * 6 + f_2) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 167);
          b[f_2] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 19) ? input_tile_0[3264 * (int) ((unsigned) (turn) % 3) + 688 * round + 172 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 21 * (int) ((unsigned) (line_0) % 8) + (int) ((unsigned) (line_0) / 8)] : (double) (0));
        }
        #pragma unroll
        for (int f_3 = 0; f_3 <= 5; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
      }
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 132 * visit;
    start_5 = (int) ((unsigned) (tile_1) / 15);
    start_6 = 8 * (int) ((unsigned) (tile_1) % 15);
    length_1 = ((-1 * start_6 + 114 < 8) ? 114 + -1 * start_6 : 8);
    #pragma unroll
    for (int f_4 = 0; f_4 <= 5; ++f_4)
    {
      #pragma unroll
      for (int f_5 = 0; f_5 <= 3; ++f_5)
      {
        line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
        line_2 = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
        if (line_1 < 21 && line_2 < 168)
          output_tile[168 * line_1 + line_2] = c[4 * f_4 + f_5];
      }
    }
    __syncthreads() /* Barrier inserted due to s50 */;
    skew_1 = misalignment(&(output[0]));
    if (skew_1 == 0 && tIdx(x) < 252)
    {
      #pragma unroll 7
      for (int step_6 = 0; step_6 <= 6; ++step_6)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 84) + 3 * step_6;
        if (2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 84)) % 4) < length_1)
          store_wide16(&(output[272916 * task_5 + 2394 * start_5 + 114 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 84)) / 4) + start_6 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 84)) % 4)]), &(output_tile[168 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 84)]));
      }
    }
    if (!(skew_1 == 0))
    {
      #pragma unroll 1
      for (int step_7 = 0; step_7 <= 13; ++step_7)
      {
        task_6 = (int) ((unsigned) (tIdx(x)) / 8) + 32 * step_7;
        if ((int) ((unsigned) (tIdx(x)) % 8) < length_1 && task_6 < 441)
          output[272916 * (int) ((unsigned) (task_6) / 21) + 2394 * start_5 + 114 * (int) ((unsigned) (task_6) % 21) + start_6 + (int) ((unsigned) (tIdx(x)) % 8)] = output_tile[(int) ((unsigned) (tIdx(x)) % 8) + 8 * task_6];
      }
    }
  }
}
