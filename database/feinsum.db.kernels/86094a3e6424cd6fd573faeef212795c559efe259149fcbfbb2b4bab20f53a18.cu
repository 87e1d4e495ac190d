#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
inline __device__ void carry_float64x1(void *totals, void *sums)
{
  volatile double *total = (double *) totals;
  double *sum = (double *) sums;
  #pragma unroll
  for (int n = 0; n < 1; ++n)
  {
    double last = total[n], next = last + sum[n];
    sum[n] = next - next == 0 ? sum[n] - (next - last) : 0;
    total[n] = next;
  }
}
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


extern "C" __global__ void __launch_bounds__(32, 8) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ scratch)
{
  __builtin_assume(threadIdx.x < 32);
  double a[2];
  double b[2];
  double c[2 * 4];
  double carried[2 * 4];
  long long count;
  long long depth;
  long long depth_0;
  long long first;
  int left;
  int length;
  int length_0;
  int line;
  int line_0;
  int line_1;
  int line_2;
  int loading_step;
  int loading_visit;
  long long runs;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  int skew_2;
  long long start;
  long long start_0;
  int steps;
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
  double *const input_tile_0 = (double *) (shared_pool + 12640);

  count = (((n0 < 1) ? 1 : n0) + 15) / 16;
  visits = (int) ((unsigned) (1056 + -1 * bIdx(x) + 4223) / 4224);
  steps = (int) ((1 * count + 1055) / 1056);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 3; ++ahead)
  {
    tile = bIdx(x) + 4224 * loading_visit;
    depth = tile + 1056 * (long long) (loading_step);
    start = 16 * depth;
    length = (int) (((n0 + -1 * start < 16) ? n0 + -1 * start : 16));
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 4
        for (int step = 0; step <= 3; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 8) + 4 * step;
          load_async16(&(input_tile[316 * (int) ((unsigned) (ahead) % 5) + 20 * task + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input_0[16 * start + 16 * task + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), task < length);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 7; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 16) + 2 * step_0;
          load_async8(&(input_tile[316 * (int) ((unsigned) (ahead) % 5) + 20 * task_0 + (int) ((unsigned) (tIdx(x)) % 16)]), &(input_0[16 * start + 16 * task_0 + (int) ((unsigned) (tIdx(x)) % 16)]), task_0 < length);
        }
      }
      skew_0 = misalignment(&(input[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 4
        for (int step_1 = 0; step_1 <= 3; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 8) + 4 * step_1;
          load_async16(&(input_tile_0[316 * (int) ((unsigned) (ahead) % 5) + 20 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input[16 * start + 16 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), task_1 < length);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 7; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 16) + 2 * step_2;
          load_async8(&(input_tile_0[316 * (int) ((unsigned) (ahead) % 5) + 20 * task_2 + (int) ((unsigned) (tIdx(x)) % 16)]), &(input[16 * start + 16 * task_2 + (int) ((unsigned) (tIdx(x)) % 16)]), task_2 < length);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < steps) ? 0 : 1);
    loading_step = ((loading_step + 1 < steps) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 3; ++f_0)
        c[4 * f + f_0] = (double) (0);
    }
    #pragma unroll
    for (int i = 0; i <= 1; ++i)
    {
      #pragma unroll
      for (int i_0 = 0; i_0 <= 3; ++i_0)
        carried[4 * i + i_0] = (double) (0);
    }
    runs = (long long) ((int) ((unsigned) (steps + 511) / 512));
    #pragma unroll 1
    for (int run = 0; run <= runs + -1; ++run)
    {
      first = 512 * (long long) (run);
      left = (int) (((steps + -1 * first < 512) ? steps + -1 * first : 512));
      #pragma unroll 1
      for (int step_3 = 0; step_3 <= left + -1; ++step_3)
      {
        wait_for_loads(3);
        __syncthreads() /* Barrier inserted due to s29 */;
        #pragma unroll
        for (int round = 0; round <= 3; ++round)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 1; ++f_1)
          {
            line = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_1;
            a[f_1] = input_tile[316 * (int) ((unsigned) (turn) % 5) + 80 * round + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line];
          }
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line_0 = 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
            b[f_2] = input_tile_0[316 * (int) ((unsigned) (turn) % 5) + 80 * round + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0];
          }
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
            mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
        }
        tile_0 = bIdx(x) + 4224 * loading_visit;
        depth_0 = tile_0 + 1056 * (long long) (loading_step);
        start_0 = 16 * depth_0;
        length_0 = (int) (((n0 + -1 * start_0 < 16) ? n0 + -1 * start_0 : 16));
        if (loading_visit < visits)
        {
          skew_1 = misalignment(&(input_0[0]));
          if (skew_1 == 0)
          {
            #pragma unroll 4
            for (int step_4 = 0; step_4 <= 3; ++step_4)
            {
              task_3 = (int) ((unsigned) (tIdx(x)) / 8) + 4 * step_4;
              load_async16(&(input_tile[316 * (int) ((unsigned) (turn + 4) % 5) + 20 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input_0[16 * start_0 + 16 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), task_3 < length_0);
            }
          }
          if (!(skew_1 == 0))
          {
            #pragma unroll 1
            for (int step_5 = 0; step_5 <= 7; ++step_5)
            {
              task_4 = (int) ((unsigned) (tIdx(x)) / 16) + 2 * step_5;
              load_async8(&(input_tile[316 * (int) ((unsigned) (turn + 4) % 5) + 20 * task_4 + (int) ((unsigned) (tIdx(x)) % 16)]), &(input_0[16 * start_0 + 16 * task_4 + (int) ((unsigned) (tIdx(x)) % 16)]), task_4 < length_0);
            }
          }
          skew_2 = misalignment(&(input[0]));
          if (skew_2 == 0)
          {
            #pragma unroll 4
            for (int step_6 = 0; step_6 <= 3; ++step_6)
            {
              task_5 = (int) ((unsigned) (tIdx(x)) / 8) + 4 * step_6;
              load_async16(&(input_tile_0[316 * (int) ((unsigned) (turn + 4) % 5) + 20 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input[16 * start_0 + 16 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), task_5 < length_0);
            }
          }
          if (!(skew_2 == 0))
          {
            #pragma unroll 1
            for (int step_7 = 0; step_7 <= 7; ++step_7)
            {
              task_6 = (int) ((unsigned) (tIdx(x)) / 16) + 2 * step_7;
              load_async8(&(input_tile_0[316 * (int) ((unsigned) (turn + 4) % 5) + 20 * task_6 + (int) ((unsigned) (tIdx(x)) % 16)]), &(input[16 * start_0 + 16 * task_6 + (int) ((unsigned) (tIdx(x)) % 16)]), task_6 < length_0);
            }
          }
        }
        commit_loads();
        loading_visit = loading_visit + ((loading_step + 1 < steps) ? 0 : 1);
        loading_step = ((loading_step + 1 < steps) ? loading_step + 1 : 0);
        turn = (int) ((unsigned) (turn + 1) % 5);
      }
      #pragma unroll
      for (int i_1 = 0; i_1 <= 1; ++i_1)
      {
        #pragma unroll
        for (int i_2 = 0; i_2 <= 3; ++i_2)
          carry_float64x1(&(carried[4 * i_1 + i_2]), &(c[4 * i_1 + i_2]));
      }
    }
    #pragma unroll
    for (int i_3 = 0; i_3 <= 1; ++i_3)
    {
      #pragma unroll
      for (int i_4 = 0; i_4 <= 3; ++i_4)
        c[4 * i_3 + i_4] = carried[4 * i_3 + i_4];
    }
    tile_1 = bIdx(x) + 4224 * visit;
    #pragma unroll
    for (int f_4 = 0; f_4 <= 1; ++f_4)
    {
      #pragma unroll
      for (int f_5 = 0; f_5 <= 3; ++f_5)
      {
        line_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
        line_2 = 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
        scratch[256 * tile_1 + 16 * line_2 + line_1] = c[4 * f_4 + f_5];
      }
    }
  }
}
