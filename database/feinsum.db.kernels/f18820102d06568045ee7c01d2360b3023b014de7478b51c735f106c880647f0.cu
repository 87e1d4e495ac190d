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


extern "C" __global__ void __launch_bounds__(384, 2) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 384);
  double a[2];
  double b[1];
  double c[4];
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
  int skew_1;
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
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 12288);
  double *const input_tile_0 = (double *) (shared_pool + 67488);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) (((n0 + 23) / 24 + -1 * bIdx(x) + 263) / 264);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = bIdx(x) + 264 * (long long) (current);
    start = 24 * tile;
    length = (int) (((n0 + -1 * start < 24) ? n0 + -1 * start : 24));
    tile_0 = bIdx(x) + 264 * (long long) (visit);
    start_0 = 24 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 24) ? n0 + -1 * start_0 : 24));
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s10 */;
    if (2 < visit)
    {
      #pragma unroll 2
      for (int step = 0; step <= 1; ++step)
      {
        task = (int) ((unsigned) (tIdx(x)) / 32) + 12 * step;
        #pragma unroll
        for (int f = 0; f <= 3; ++f)
          c[f] = (double) (0);
        #pragma unroll
        for (int round = 0; round <= 1; ++round)
        {
          #pragma unroll
          for (int f_0 = 0; f_0 <= 1; ++f_0)
          {
            line = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_0 < 7) ? 0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_0 : 7);
            a[f_0] = input_tile[2300 * (int) ((unsigned) (current) % 3) + 96 * task + 12 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          }
          line_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[0] = input_tile_0[1536 * (int) ((unsigned) (current) % 3) + 64 * task + 32 * round + 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0];
          mma_float64(&(c[0]), &(a[0]), &(b[0]));
        }
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
        {
          line_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_1) / 2);
          line_2 = 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_1) % 2);
          if (line_1 < 8)
            output_tile[64 * task + 8 * line_1 + line_2] = c[f_1];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s21 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0)
      {
        #pragma unroll 2
        for (int step_0 = 0; step_0 <= 1; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 32) + 12 * step_0;
          load_async16(&(input_tile[2300 * (int) ((unsigned) (visit) % 3) + 96 * task_0 + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]), &(input[64 * start_0 + 64 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 32)]), task_0 < length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 3; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 64) + 6 * step_1;
          load_async8(&(input_tile[2300 * (int) ((unsigned) (visit) % 3) + 96 * task_1 + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 8)]), &(input[64 * start_0 + 64 * task_1 + (int) ((unsigned) (tIdx(x)) % 64)]), task_1 < length_0);
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 2
        for (int step_2 = 0; step_2 <= 1; ++step_2)
        {
          task_2 = tIdx(x) + 384 * step_2;
          load_async16(&(input_tile_0[1536 * (int) ((unsigned) (visit) % 3) + 2 * task_2]), &(input_0[64 * start_0 + 2 * task_2]), 2 * task_2 < 64 * length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 3; ++step_3)
        {
          task_3 = tIdx(x) + 384 * step_3;
          load_async8(&(input_tile_0[1536 * (int) ((unsigned) (visit) % 3) + task_3]), &(input_0[64 * start_0 + task_3]), task_3 < 64 * length_0);
        }
      }
    }
    commit_loads();
    if (2 < visit)
    {
      skew_1 = misalignment(&(output[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 2
        for (int step_4 = 0; step_4 <= 1; ++step_4)
        {
          task_4 = tIdx(x) + 384 * step_4;
          if (2 * task_4 < 64 * length)
            store_wide16(&(output[64 * start + 2 * task_4]), &(output_tile[2 * task_4]));
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_5 = 0; step_5 <= 3; ++step_5)
        {
          task_5 = tIdx(x) + 384 * step_5;
          if (task_5 < 64 * length)
            output[64 * start + task_5] = output_tile[task_5];
        }
      }
    }
  }
}
