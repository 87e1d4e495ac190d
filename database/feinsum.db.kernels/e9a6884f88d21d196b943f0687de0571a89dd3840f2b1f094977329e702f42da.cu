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
  double a[2];
  double b[14 * 3];
  double c[3 * 4];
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
  double sum[3 * 4];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 65264);
  double *const input_tile_0 = (double *) (shared_pool + 154288);
  double *const intermediate_tile = (double *) (shared_pool + 0);

  #pragma unroll
  for (int round = 0; round <= 13; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 2; ++f)
    {
      line = 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 7) + 8 * f + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
      b[3 * round + f] = input_5[3136 * (int) ((unsigned) (line) % 3) + 56 * (int) ((unsigned) (line) / 3) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
    }
  }
  visits = (int) (((n0 + 47) / 48 + -1 * (int) ((unsigned) (bIdx(x)) / 5) + 25) / 26);
  steps = visits + 4;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -4;
    tile = (int) ((unsigned) (bIdx(x)) / 5) + 26 * (long long) (current);
    start = 48 * tile;
    length = (int) (((n0 + -1 * start < 48) ? n0 + -1 * start : 48));
    tile_0 = (int) ((unsigned) (bIdx(x)) / 5) + 26 * (long long) (visit);
    start_0 = 48 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 48) ? n0 + -1 * start_0 : 48));
    wait_for_loads(3);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_4[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 216)
      {
        task = (int) ((unsigned) (tIdx(x)) / 216);
        load_async16(&(input_tile_0[432 * (int) ((unsigned) (visit) % 5) + 2 * (int) ((unsigned) (tIdx(x)) % 216)]), &(input_4[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) / 72)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) / 24)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) % 24)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) % 24) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0) && tIdx(x) < 240)
      {
        #pragma unroll 1
        for (int step = 0; step <= 1; ++step)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 48) + 5 * step;
          if (task_0 < 9)
            load_async8(&(input_tile_0[432 * (int) ((unsigned) (visit) % 5) + (int) ((unsigned) (tIdx(x)) % 48) + 48 * task_0]), &(input_4[3 * (0 + (int) ((unsigned) (task_0) / 3)) * n0 + (0 + (int) ((unsigned) (task_0) % 3)) * n0 + start_0 + (int) ((unsigned) (tIdx(x)) % 48)]), (int) ((unsigned) (tIdx(x)) % 48) < length_0);
        }
      }
    }
    if (3 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 7)
    {
      #pragma unroll 3
      for (int step_0 = 0; step_0 <= 2; ++step_0)
      {
        task_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 7) + step_0;
        #pragma unroll
        for (int f_0 = 0; f_0 <= 2; ++f_0)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 3; ++f_1)
            c[4 * f_0 + f_1] = (double) (0);
        }
        #pragma unroll
        for (int round_0 = 0; round_0 <= 13; ++round_0)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line_0 = 16 * task_1 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_2;
            a[f_2] = input_tile[2782 * (int) ((unsigned) (current) % 4) + 58 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          }
          #pragma unroll
          for (int f_3 = 0; f_3 <= 2; ++f_3)
            mma_float64(&(c[4 * f_3]), &(a[0]), &(b[3 * round_0 + f_3]));
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 2; ++f_4)
        {
          #pragma unroll
          for (int f_5 = 0; f_5 <= 3; ++f_5)
          {
            line_1 = 16 * task_1 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_5) / 2);
            line_2 = 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 7) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_5) % 2);
            intermediate_tile[170 * line_1 + line_2] = c[4 * f_4 + f_5];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s26 */;
    if (visit < visits)
    {
      skew_0 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 5) == 0) ? input : (((int) ((unsigned) (bIdx(x)) % 5) == 1) ? input_0 : (((int) ((unsigned) (bIdx(x)) % 5) == 2) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 5) == 3) ? input_2 : input_3))))[0]));
      if (skew_0 == 0 && tIdx(x) < 252)
      {
        #pragma unroll 6
        for (int step_1 = 0; step_1 <= 5; ++step_1)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 28) + 9 * step_1;
          if (task_2 < 48)
            load_async16(&(input_tile[2782 * (int) ((unsigned) (visit) % 4) + 58 * task_2 + 2 * (int) ((unsigned) (tIdx(x)) % 28)]), &((((int) ((unsigned) (bIdx(x)) % 5) == 0) ? input : (((int) ((unsigned) (bIdx(x)) % 5) == 1) ? input_0 : (((int) ((unsigned) (bIdx(x)) % 5) == 2) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 5) == 3) ? input_2 : input_3))))[56 * start_0 + 56 * task_2 + 2 * (int) ((unsigned) (tIdx(x)) % 28)]), task_2 < length_0);
        }
      }
      if (!(skew_0 == 0) && tIdx(x) < 224)
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 11; ++step_2)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 56) + 4 * step_2;
          load_async8(&(input_tile[2782 * (int) ((unsigned) (visit) % 4) + 58 * task_3 + (int) ((unsigned) (tIdx(x)) % 56)]), &((((int) ((unsigned) (bIdx(x)) % 5) == 0) ? input : (((int) ((unsigned) (bIdx(x)) % 5) == 1) ? input_0 : (((int) ((unsigned) (bIdx(x)) % 5) == 2) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 5) == 3) ? input_2 : input_3))))[56 * start_0 + 56 * task_3 + (int) ((unsigned) (tIdx(x)) % 56)]), task_3 < length_0);
        }
      }
    }
    if (3 < visit && tIdx(x) < 224)
    {
      #pragma unroll 3
      for (int step_3 = 0; step_3 <= 2; ++step_3)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 56) + 4 * step_3;
        #pragma unroll
        for (int i = 0; i <= 2; ++i)
        {
          #pragma unroll
          for (int i_0 = 0; i_0 <= 3; ++i_0)
            sum[4 * i + i_0] = (double) (0);
        }
        #pragma unroll
        for (int i_1 = 0; i_1 <= 2; ++i_1)
        {
          #pragma unroll
          for (int i_2 = 0; i_2 <= 2; ++i_2)
          {
            #pragma unroll
            for (int i_3 = 0; i_3 <= 3; ++i_3)
              sum[4 * i_2 + i_3] = sum[4 * i_2 + i_3] + input_tile_0[432 * (int) ((unsigned) (current) % 5) + 144 * i_2 + 48 * i_1 + task_4 + 12 * i_3] * intermediate_tile[170 * task_4 + 2040 * i_3 + 3 * (int) ((unsigned) (tIdx(x)) % 56) + i_1];
          }
        }
        #pragma unroll
        for (int i_4 = 0; i_4 <= 2; ++i_4)
        {
          #pragma unroll
          for (int i_5 = 0; i_5 <= 3; ++i_5)
            if (task_4 + 12 * i_5 < length)
              (((int) ((unsigned) (bIdx(x)) % 5) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 5) == 1) ? output_0 : (((int) ((unsigned) (bIdx(x)) % 5) == 2) ? output_1 : (((int) ((unsigned) (bIdx(x)) % 5) == 3) ? output_2 : output_3))))[56 * (0 + 0 + i_4 * 1) * n0 + 56 * start + 56 * task_4 + 672 * i_5 + (int) ((unsigned) (tIdx(x)) % 56)] = sum[4 * i_4 + i_5];
        }
      }
    }
    commit_loads();
  }
}
