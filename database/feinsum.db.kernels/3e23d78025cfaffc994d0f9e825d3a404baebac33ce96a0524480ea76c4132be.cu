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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  double a[32 * 2];
  double b[2];
  double c[2 * 4];
  int current;
  int length;
  int length_0;
  int line;
  int line_0;
  int line_1;
  int line_2;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  long long start;
  long long start_0;
  int steps;
  int task;
  int task_0;
  int task_1;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 0);

  #pragma unroll
  for (int round = 0; round <= 31; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f;
      a[2 * round + f] = input_0[512 * round + 128 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line];
    }
  }
  visits = (int) ((unsigned) (128 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 16 * tile;
    length = (int) (((-1 * start + 2048 < 16) ? 2048 + -1 * start : 16));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 16 * tile_0;
    length_0 = (int) (((-1 * start_0 + 2048 < 16) ? 2048 + -1 * start_0 : 16));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0)
      {
        #pragma unroll 4
        for (int step = 0; step <= 3; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 8) + 32 * step;
          load_async16(&(input_tile[2560 * (int) ((unsigned) (visit) % 3) + 20 * task + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input[2048 * task + start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), 2 * (int) ((unsigned) (tIdx(x)) % 8) < length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 7; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_0;
          load_async8(&(input_tile[2560 * (int) ((unsigned) (visit) % 3) + 20 * task_0 + (int) ((unsigned) (tIdx(x)) % 16)]), &(input[2048 * task_0 + start_0 + (int) ((unsigned) (tIdx(x)) % 16)]), (int) ((unsigned) (tIdx(x)) % 16) < length_0);
        }
      }
    }
    if (1 < visit)
    {
      task_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 8);
      #pragma unroll
      for (int f_0 = 0; f_0 <= 1; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[4 * f_0 + f_1] = (double) (0);
      }
      #pragma unroll
      for (int round_0 = 0; round_0 <= 31; ++round_0)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          line_0 = 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_2] = input_tile[2560 * (int) ((unsigned) (current) % 3) + 80 * round_0 + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0];
        }
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[2 * round_0]), &(b[f_3]));
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 1; ++f_4)
      {
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
          line_2 = 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
          if (line_2 < length)
            output[128 * start + 128 * line_2 + line_1] = c[4 * f_4 + f_5];
        }
      }
    }
    commit_loads();
  }
}
