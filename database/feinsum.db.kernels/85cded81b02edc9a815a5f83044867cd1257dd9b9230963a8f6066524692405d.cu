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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double const *__restrict__ input_4, double const *__restrict__ input_5, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1, double *__restrict__ output_2, double *__restrict__ output_3)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2 * 2];
  double b[14 * 3];
  double c[3 * 2 * 4];
  int current;
  int length;
  int length_0;
  int line;
  int line_0;
  int line_1;
  int line_2;
  int line_3;
  int line_4;
  double result[2 * 4 * 3];
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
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
  double *const input_tile_0 = (double *) (shared_pool + 11520);

  #pragma unroll
  for (int round = 0; round <= 13; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 2; ++f)
    {
      line = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 7) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
      b[3 * round + f] = input_5[3136 * f + 56 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
    }
  }
  visits = (int) (((n0 + 31) / 32 + -1 * (int) ((unsigned) (bIdx(x)) / 5) + 104) / 105);
  steps = visits + 4;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -4;
    tile = (int) ((unsigned) (bIdx(x)) / 5) + 105 * (long long) (current);
    start = 32 * tile;
    length = (int) (((n0 + -1 * start < 32) ? n0 + -1 * start : 32));
    tile_0 = (int) ((unsigned) (bIdx(x)) / 5) + 105 * (long long) (visit);
    start_0 = 32 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 32) ? n0 + -1 * start_0 : 32));
    wait_for_loads(3);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_4[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 144)
      {
        task = (int) ((unsigned) (tIdx(x)) / 144);
        load_async16(&(input_tile[288 * (int) ((unsigned) (visit) % 5) + 2 * (int) ((unsigned) (tIdx(x)) % 144)]), &(input_4[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 48)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 16)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0) && tIdx(x) < 192)
      {
        #pragma unroll 1
        for (int step = 0; step <= 1; ++step)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 96) + 2 * step;
          if (task_0 < 3)
            load_async8(&(input_tile[288 * (int) ((unsigned) (visit) % 5) + 96 * task_0 + (int) ((unsigned) (tIdx(x)) % 96)]), &(input_4[3 * (0 + task_0) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 32)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32) < length_0);
        }
      }
      skew_0 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 5) == 0) ? input : (((int) ((unsigned) (bIdx(x)) % 5) == 1) ? input_0 : (((int) ((unsigned) (bIdx(x)) % 5) == 2) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 5) == 3) ? input_2 : input_3))))[0]));
      if (skew_0 == 0 && tIdx(x) < 252)
      {
        #pragma unroll 4
        for (int step_0 = 0; step_0 <= 3; ++step_0)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 28) + 9 * step_0;
          if (task_1 < 32)
            load_async16(&(input_tile_0[1916 * (int) ((unsigned) (visit) % 5) + 60 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 28)]), &((((int) ((unsigned) (bIdx(x)) % 5) == 0) ? input : (((int) ((unsigned) (bIdx(x)) % 5) == 1) ? input_0 : (((int) ((unsigned) (bIdx(x)) % 5) == 2) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 5) == 3) ? input_2 : input_3))))[56 * start_0 + 56 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 28)]), task_1 < length_0);
        }
      }
      if (!(skew_0 == 0) && tIdx(x) < 224)
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 7; ++step_1)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 56) + 4 * step_1;
          load_async8(&(input_tile_0[1916 * (int) ((unsigned) (visit) % 5) + 60 * task_2 + (int) ((unsigned) (tIdx(x)) % 56)]), &((((int) ((unsigned) (bIdx(x)) % 5) == 0) ? input : (((int) ((unsigned) (bIdx(x)) % 5) == 1) ? input_0 : (((int) ((unsigned) (bIdx(x)) % 5) == 2) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 5) == 3) ? input_2 : input_3))))[56 * start_0 + 56 * task_2 + (int) ((unsigned) (tIdx(x)) % 56)]), task_2 < length_0);
        }
      }
    }
    if (3 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 7)
    {
      task_3 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 7);
      #pragma unroll
      for (int f_0 = 0; f_0 <= 2; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 1; ++f_1)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 3; ++f_2)
            c[8 * f_0 + 4 * f_1 + f_2] = (double) (0);
        }
      }
      #pragma unroll
      for (int round_0 = 0; round_0 <= 13; ++round_0)
      {
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
        {
          #pragma unroll
          for (int f_4 = 0; f_4 <= 1; ++f_4)
          {
            line_0 = 16 * f_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_4;
            a[2 * f_3 + f_4] = input_tile_0[1916 * (int) ((unsigned) (current) % 5) + 60 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          }
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 2; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 1; ++f_6)
            mma_float64(&(c[8 * f_5 + 4 * f_6]), &(a[2 * f_6]), &(b[3 * round_0 + f_5]));
        }
      }
      #pragma unroll
      for (int f_7 = 0; f_7 <= 1; ++f_7)
      {
        #pragma unroll
        for (int f_8 = 0; f_8 <= 3; ++f_8)
        {
          line_1 = 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_8) / 2);
          line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 7) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_8) % 2);
          #pragma unroll
          for (int i = 0; i <= 2; ++i)
            result[12 * f_7 + 3 * f_8 + i] = input_tile[288 * (int) ((unsigned) (current) % 5) + 96 * i + line_1] * c[4 * f_7 + f_8] + input_tile[288 * (int) ((unsigned) (current) % 5) + 96 * i + line_1 + 32] * c[4 * f_7 + f_8 + 8] + input_tile[288 * (int) ((unsigned) (current) % 5) + 96 * i + line_1 + 64] * c[4 * f_7 + f_8 + 16];
        }
      }
      #pragma unroll
      for (int f_9 = 0; f_9 <= 1; ++f_9)
      {
        #pragma unroll
        for (int f_10 = 0; f_10 <= 3; ++f_10)
        {
          line_3 = 16 * f_9 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_10) / 2);
          line_4 = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 7) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_10) % 2);
          if (line_3 < length)
          {
            #pragma unroll
            for (int i_0 = 0; i_0 <= 2; ++i_0)
              (((int) ((unsigned) (bIdx(x)) % 5) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 5) == 1) ? output_0 : (((int) ((unsigned) (bIdx(x)) % 5) == 2) ? output_1 : (((int) ((unsigned) (bIdx(x)) % 5) == 3) ? output_2 : output_3))))[56 * (0 + i_0) * n0 + 56 * start + 56 * line_3 + line_4] = result[12 * f_9 + 3 * f_10 + i_0];
          }
        }
      }
    }
    commit_loads();
  }
}
