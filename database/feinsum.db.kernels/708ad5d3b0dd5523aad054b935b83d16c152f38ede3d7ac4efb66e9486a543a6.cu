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


extern "C" __global__ void __launch_bounds__(256, 2) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2 * 2];
  double b[2];
  double c[2 * 2 * 4];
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
  double *const input_tile = (double *) (shared_pool + 18400);
  double *const input_tile_0 = (double *) (shared_pool + 53184);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) (((n0 + 1) / 2 + -1 * bIdx(x) + 263) / 264);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 264 * (long long) (current);
    start = 2 * tile;
    length = (int) (((n0 + -1 * start < 2) ? n0 + -1 * start : 2));
    tile_0 = bIdx(x) + 264 * (long long) (visit);
    start_0 = 2 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 2) ? n0 + -1 * start_0 : 2));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s10 */;
    if (1 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 4)
    {
      task = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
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
      #pragma unroll
      for (int round = 0; round <= 7; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 16 * f_2 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_3;
            a[2 * f_2 + f_3] = input_tile[2174 * (int) ((unsigned) (current) % 2) + 1088 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) / 2) + 34 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 1; ++f_4)
        {
          line_0 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) % 2) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = input_tile_0[2300 * (int) ((unsigned) (current) % 2) + 1152 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) / 2) + 144 * round + 36 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 1; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 1; ++f_6)
            mma_float64(&(c[8 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      #pragma unroll
      for (int f_7 = 0; f_7 <= 1; ++f_7)
      {
        #pragma unroll
        for (int f_8 = 0; f_8 <= 1; ++f_8)
        {
          #pragma unroll
          for (int f_9 = 0; f_9 <= 3; ++f_9)
          {
            line_1 = 16 * f_7 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_9) / 2);
            line_2 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) % 2) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
            output_tile[1152 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4)) / 2) + 36 * line_1 + line_2] = c[8 * f_7 + 4 * f_8 + f_9];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s21 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0)
      {
        #pragma unroll 4
        for (int step = 0; step <= 3; ++step)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step;
          load_async16(&(input_tile[2174 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 16) + 34 * task_0]), &(input[1024 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 16) + 32 * task_0]), (int) ((unsigned) (task_0) / 32) < length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 7; ++step_0)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 32) + 8 * step_0;
          load_async8(&(input_tile[2174 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 32) + 34 * task_1]), &(input[1024 * start_0 + (int) ((unsigned) (tIdx(x)) % 32) + 32 * task_1]), (int) ((unsigned) (task_1) / 32) < length_0);
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 4
        for (int step_1 = 0; step_1 <= 3; ++step_1)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_1;
          load_async16(&(input_tile_0[2300 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 16) + 36 * task_2]), &(input_0[1024 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 16) + 32 * task_2]), (int) ((unsigned) (task_2) / 32) < length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 7; ++step_2)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 32) + 8 * step_2;
          load_async8(&(input_tile_0[2300 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 32) + 36 * task_3]), &(input_0[1024 * start_0 + (int) ((unsigned) (tIdx(x)) % 32) + 32 * task_3]), (int) ((unsigned) (task_3) / 32) < length_0);
        }
      }
    }
    commit_loads();
    if (1 < visit)
    {
      skew_1 = misalignment(&(output[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 4
        for (int step_3 = 0; step_3 <= 3; ++step_3)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_3;
          if ((int) ((unsigned) (task_4) / 32) < length)
            store_wide16(&(output[1024 * start + 2 * (int) ((unsigned) (tIdx(x)) % 16) + 32 * task_4]), &(output_tile[2 * (int) ((unsigned) (tIdx(x)) % 16) + 36 * task_4]));
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 7; ++step_4)
        {
          task_5 = (int) ((unsigned) (tIdx(x)) / 32) + 8 * step_4;
          if ((int) ((unsigned) (task_5) / 32) < length)
            output[1024 * start + (int) ((unsigned) (tIdx(x)) % 32) + 32 * task_5] = output_tile[(int) ((unsigned) (tIdx(x)) % 32) + 36 * task_5];
        }
      }
    }
  }
}
