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


extern "C" __global__ void __launch_bounds__(288, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 288);
  double a[2];
  double b[18];
  double c[4];
  int current;
  int length;
  int length_0;
  int line;
  int line_0;
  int line_1;
  int line_2;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  long long start;
  long long start_0;
  int steps;
  int task;
  int task_0;
  int task_1;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 19008);
  double *const output_tile = (double *) (shared_pool + 0);

  #pragma unroll
  for (int round = 0; round <= 17; ++round)
  {
    line = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 9) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
    b[round] = input[288 * round + 72 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line];
  }
  visits = (int) ((unsigned) (11664 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 32 * tile;
    length = (int) (((-1 * start + 373248 < 32) ? 373248 + -1 * start : 32));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 32 * tile_0;
    length_0 = (int) (((-1 * start_0 + 373248 < 32) ? 373248 + -1 * start_0 : 32));
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (2 < visit)
    {
      #pragma unroll 2
      for (int step = 0; step <= 1; ++step)
      {
        task = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 9) + step;
        #pragma unroll
        for (int f = 0; f <= 3; ++f)
          c[f] = (double) (0);
        #pragma unroll
        for (int round_0 = 0; round_0 <= 17; ++round_0)
        {
          #pragma unroll
          for (int f_0 = 0; f_0 <= 1; ++f_0)
          {
            line_0 = 16 * task + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_0;
            a[f_0] = input_tile[2376 * (int) ((unsigned) (current) % 3) + 132 * round_0 + 33 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0];
          }
          mma_float64(&(c[0]), &(a[0]), &(b[round_0]));
        }
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
        {
          line_1 = 16 * task + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_1) / 2);
          line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 9) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_1) % 2);
          output_tile[33 * line_2 + line_1] = c[f_1];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s21 */;
    if (visit < visits)
    {
      #pragma unroll 8
      for (int step_0 = 0; step_0 <= 7; ++step_0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 32) + 9 * step_0;
        load_async8(&(input_tile[2376 * (int) ((unsigned) (visit) % 3) + 33 * task_0 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input_0[373248 * task_0 + start_0 + (int) ((unsigned) (tIdx(x)) % 32)]), (int) ((unsigned) (tIdx(x)) % 32) < length_0);
      }
    }
    commit_loads();
    if (2 < visit)
    {
      #pragma unroll 8
      for (int step_1 = 0; step_1 <= 7; ++step_1)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 32) + 9 * step_1;
        if ((int) ((unsigned) (tIdx(x)) % 32) < length)
          output[373248 * task_1 + start + (int) ((unsigned) (tIdx(x)) % 32)] = output_tile[33 * task_1 + (int) ((unsigned) (tIdx(x)) % 32)];
      }
    }
  }
}
