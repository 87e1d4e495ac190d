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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2];
  double b[30 * 3];
  double c[3 * 4];
  int current;
  int length;
  int length_0;
  int line;
  int line_0;
  int line_1;
  int line_2;
  int line_3;
  int line_4;
  double result[4];
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int slice;
  long long start;
  long long start_0;
  int steps;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 3072);

  slice = 60 * (int) ((unsigned) (bIdx(x)) % 2);
  #pragma unroll
  for (int round = 0; round <= 29; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 2; ++f)
    {
      line = ((8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 59) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) * 1 + 0) * 8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 59);
      b[3 * round + f] = input_1[14400 * f + 120 * slice + 120 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
    }
  }
  visits = (int) (((n0 + 63) / 64 + -1 * (int) ((unsigned) (bIdx(x)) / 2) + 65) / 66);
  steps = visits + 1;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -1;
    tile = (int) ((unsigned) (bIdx(x)) / 2) + 66 * (long long) (current);
    start = 64 * tile;
    length = (int) (((n0 + -1 * start < 64) ? n0 + -1 * start : 64));
    tile_0 = (int) ((unsigned) (bIdx(x)) / 2) + 66 * (long long) (visit);
    start_0 = 64 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 64) ? n0 + -1 * start_0 : 64));
    wait_for_loads(0);
    __syncthreads() /* Barrier inserted due to s13 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 96)
      {
        task = (int) ((unsigned) (tIdx(x)) / 96);
        load_async16(&(input_tile[192 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 96)]), &(input_0[(0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 32)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0) && tIdx(x) < 192)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 192);
        load_async8(&(input_tile[192 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 192)]), &(input_0[(0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 64)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 64)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 64) < length_0);
      }
      skew_0 = misalignment(&(input[0]));
      if (tIdx(x) < 240)
      {
        if (skew_0 == 0)
        {
          #pragma unroll 16
          for (int step = 0; step <= 15; ++step)
          {
            task_1 = (int) ((unsigned) (tIdx(x)) / 60) + 4 * step;
            load_async16(&(input_tile_0[7936 * (int) ((unsigned) (visit) % 2) + 124 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 60)]), &(input[120 * start_0 + 120 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 60)]), task_1 < length_0);
          }
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_0 = 0; step_0 <= 31; ++step_0)
          {
            task_2 = (int) ((unsigned) (tIdx(x)) / 120) + 2 * step_0;
            load_async8(&(input_tile_0[7936 * (int) ((unsigned) (visit) % 2) + 124 * task_2 + (int) ((unsigned) (tIdx(x)) % 120)]), &(input[120 * start_0 + 120 * task_2 + (int) ((unsigned) (tIdx(x)) % 120)]), task_2 < length_0);
          }
        }
      }
    }
    if (0 < visit)
    {
      #pragma unroll 1
      for (int step_1 = 0; step_1 <= 3; ++step_1)
      {
        task_3 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 8) + step_1;
        #pragma unroll
        for (int f_0 = 0; f_0 <= 2; ++f_0)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 3; ++f_1)
            c[4 * f_0 + f_1] = (double) (0);
        }
        #pragma unroll
        for (int round_0 = 0; round_0 <= 29; ++round_0)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line_0 = 16 * task_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_2;
            a[f_2] = input_tile_0[7936 * (int) ((unsigned) (current) % 2) + 124 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          }
          #pragma unroll
          for (int f_3 = 0; f_3 <= 2; ++f_3)
            mma_float64(&(c[4 * f_3]), &(a[0]), &(b[3 * round_0 + f_3]));
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 3; ++f_4)
        {
          line_1 = 16 * task_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_4) / 2);
          line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_4) % 2);
          result[f_4] = input_tile[192 * (int) ((unsigned) (current) % 2) + line_1] * c[f_4] + input_tile[192 * (int) ((unsigned) (current) % 2) + line_1 + 64] * c[f_4 + 4] + input_tile[192 * (int) ((unsigned) (current) % 2) + line_1 + 128] * c[f_4 + 8];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_3 = 16 * task_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
          line_4 = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_5) % 2);
          if (line_3 < length && line_4 < 60)
            output[120 * start + 120 * line_3 + slice + line_4] = result[f_5];
        }
      }
    }
    commit_loads();
  }
}
