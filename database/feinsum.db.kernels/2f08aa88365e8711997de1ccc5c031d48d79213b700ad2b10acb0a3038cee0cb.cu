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


extern "C" __global__ void __launch_bounds__(192, 2) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 192);
  double a[2];
  double b[4 * 2];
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
  int skew_0;
  long long start;
  long long start_0;
  int steps;
  double sum[1];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 13808);
  double *const input_tile_0 = (double *) (shared_pool + 55232);
  double *const intermediate_tile = (double *) (shared_pool + 0);

  #pragma unroll
  for (int round = 0; round <= 3; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = 8 * f + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
      b[2 * round + f] = input[16 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
    }
  }
  visits = (int) (((n0 + 95) / 96 + -1 * bIdx(x) + 263) / 264);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = bIdx(x) + 264 * (long long) (current);
    start = 96 * tile;
    length = (int) (((n0 + -1 * start < 96) ? n0 + -1 * start : 96));
    tile_0 = bIdx(x) + 264 * (long long) (visit);
    start_0 = 96 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 96) ? n0 + -1 * start_0 : 96));
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 4
        for (int step = 0; step <= 3; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 8) + 24 * step;
          load_async16(&(input_tile_0[1726 * (int) ((unsigned) (visit) % 4) + 18 * task + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input_0[16 * start_0 + 16 * task + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), task < length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 7; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 16) + 12 * step_0;
          load_async8(&(input_tile_0[1726 * (int) ((unsigned) (visit) % 4) + 18 * task_0 + (int) ((unsigned) (tIdx(x)) % 16)]), &(input_0[16 * start_0 + 16 * task_0 + (int) ((unsigned) (tIdx(x)) % 16)]), task_0 < length_0);
        }
      }
    }
    if (2 < visit)
    {
      task_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 6);
      #pragma unroll
      for (int f_0 = 0; f_0 <= 1; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[4 * f_0 + f_1] = (double) (0);
      }
      #pragma unroll
      for (int round_0 = 0; round_0 <= 3; ++round_0)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          line_0 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_2;
          a[f_2] = input_tile[1726 * (int) ((unsigned) (current) % 3) + 18 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        }
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[0]), &(b[2 * round_0 + f_3]));
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 1; ++f_4)
      {
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_5) / 2);
          line_2 = 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_5) % 2);
          intermediate_tile[18 * line_1 + line_2] = c[4 * f_4 + f_5];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s26 */;
    if (visit < visits)
    {
      skew_0 = misalignment(&(input_1[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 4
        for (int step_1 = 0; step_1 <= 3; ++step_1)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 8) + 24 * step_1;
          load_async16(&(input_tile[1726 * (int) ((unsigned) (visit) % 3) + 18 * task_2 + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input_1[16 * start_0 + 16 * task_2 + 2 * (int) ((unsigned) (tIdx(x)) % 8)]), task_2 < length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 7; ++step_2)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 16) + 12 * step_2;
          load_async8(&(input_tile[1726 * (int) ((unsigned) (visit) % 3) + 18 * task_3 + (int) ((unsigned) (tIdx(x)) % 16)]), &(input_1[16 * start_0 + 16 * task_3 + (int) ((unsigned) (tIdx(x)) % 16)]), task_3 < length_0);
        }
      }
    }
    if (2 < visit && tIdx(x) < 96)
    {
      task_4 = (int) ((unsigned) (tIdx(x)) / 96);
      sum[0] = (double) (0);
      #pragma unroll
      for (int i = 0; i <= 15; ++i)
        sum[0] = sum[0] + input_tile_0[1726 * (int) ((unsigned) (current) % 4) + 18 * (int) ((unsigned) (tIdx(x)) % 96) + i] * intermediate_tile[18 * (int) ((unsigned) (tIdx(x)) % 96) + i];
      if ((int) ((unsigned) (tIdx(x)) % 96) < length)
        output[start + (int) ((unsigned) (tIdx(x)) % 96)] = sum[0];
    }
    commit_loads();
  }
}
