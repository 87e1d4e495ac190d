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


extern "C" __global__ void __launch_bounds__(128, 3) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1)
{
  __builtin_assume(threadIdx.x < 128);
  double a[5 * 2];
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
  int skew_0;
  long long start;
  long long start_0;
  int steps;
  double sum[3 * 5];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 31360);
  double *const input_tile_0 = (double *) (shared_pool + 51840);
  double *const intermediate_tile = (double *) (shared_pool + 0);

  #pragma unroll
  for (int round = 0; round <= 4; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = ((16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f < 59) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) * 1 + 0) * 16 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f : 59);
      a[2 * round + f] = input_3[400 * (int) ((unsigned) (line) % 3) + 20 * (int) ((unsigned) (line) / 3) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
    }
  }
  visits = (int) (((n0 + 63) / 64 + -1 * (int) ((unsigned) (bIdx(x)) / 3) + 527) / 528);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = (int) ((unsigned) (bIdx(x)) / 3) + 528 * (long long) (current);
    start = 64 * tile;
    length = (int) (((n0 + -1 * start < 64) ? n0 + -1 * start : 64));
    tile_0 = (int) ((unsigned) (bIdx(x)) / 3) + 528 * (long long) (visit);
    start_0 = 64 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 64) ? n0 + -1 * start_0 : 64));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_2[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 96)
      {
        #pragma unroll 3
        for (int step = 0; step <= 2; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 96) + step;
          load_async16(&(input_tile_0[576 * (int) ((unsigned) (visit) % 3) + 192 * task + 2 * (int) ((unsigned) (tIdx(x)) % 96)]), &(input_2[3 * (0 + task) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 32)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32) < length_0);
        }
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 4; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step_0;
          if (task_0 < 9)
            load_async8(&(input_tile_0[576 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 64) + 64 * task_0]), &(input_2[3 * (0 + (int) ((unsigned) (task_0) / 3)) * n0 + (0 + (int) ((unsigned) (task_0) % 3)) * n0 + start_0 + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < length_0);
        }
      }
    }
    if (1 < visit)
    {
      #pragma unroll 4
      for (int step_1 = 0; step_1 <= 3; ++step_1)
      {
        task_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4) + step_1;
        #pragma unroll
        for (int f_0 = 0; f_0 <= 1; ++f_0)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 3; ++f_1)
            c[4 * f_0 + f_1] = (double) (0);
        }
        #pragma unroll
        for (int round_0 = 0; round_0 <= 4; ++round_0)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line_0 = 16 * task_1 + 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
            b[f_2] = input_tile[1280 * (int) ((unsigned) (current) % 2) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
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
            line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_5) / 2);
            line_2 = 16 * task_1 + 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
            if (line_1 < 60)
              intermediate_tile[line_2 + 196 * (int) ((unsigned) (line_1) / 3) + 64 * (int) ((unsigned) (line_1) % 3)] = c[4 * f_4 + f_5];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s26 */;
    if (visit < visits)
    {
      skew_0 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 3) == 0) ? input : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? input_0 : input_1))[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 5
        for (int step_2 = 0; step_2 <= 4; ++step_2)
        {
          task_2 = tIdx(x) + 128 * step_2;
          load_async16(&(input_tile[1280 * (int) ((unsigned) (visit) % 2) + 2 * task_2]), &((((int) ((unsigned) (bIdx(x)) % 3) == 0) ? input : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? input_0 : input_1))[20 * start_0 + 2 * task_2]), 2 * task_2 < 20 * length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 9; ++step_3)
        {
          task_3 = tIdx(x) + 128 * step_3;
          load_async8(&(input_tile[1280 * (int) ((unsigned) (visit) % 2) + task_3]), &((((int) ((unsigned) (bIdx(x)) % 3) == 0) ? input : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? input_0 : input_1))[20 * start_0 + task_3]), task_3 < 20 * length_0);
        }
      }
    }
    if (1 < visit)
    {
      #pragma unroll 2
      for (int step_4 = 0; step_4 <= 1; ++step_4)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 4) + 32 * step_4;
        #pragma unroll
        for (int i = 0; i <= 2; ++i)
        {
          #pragma unroll
          for (int i_0 = 0; i_0 <= 4; ++i_0)
            sum[5 * i + i_0] = (double) (0);
        }
        #pragma unroll
        for (int i_1 = 0; i_1 <= 2; ++i_1)
        {
          #pragma unroll
          for (int i_2 = 0; i_2 <= 2; ++i_2)
          {
            #pragma unroll
            for (int i_3 = 0; i_3 <= 4; ++i_3)
              sum[5 * i_2 + i_3] = sum[5 * i_2 + i_3] + input_tile_0[576 * (int) ((unsigned) (current) % 3) + 192 * i_2 + 64 * i_1 + task_4] * intermediate_tile[task_4 + 196 * (int) ((unsigned) (tIdx(x)) % 4) + 784 * i_3 + 64 * i_1];
          }
        }
        if (task_4 < length)
        {
          #pragma unroll
          for (int i_4 = 0; i_4 <= 2; ++i_4)
          {
            #pragma unroll
            for (int i_5 = 0; i_5 <= 4; ++i_5)
              (((int) ((unsigned) (bIdx(x)) % 3) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? output_0 : output_1))[20 * (0 + 0 + i_4 * 1) * n0 + 20 * start + 20 * task_4 + (int) ((unsigned) (tIdx(x)) % 4) + 4 * i_5] = sum[5 * i_4 + i_5];
          }
        }
      }
    }
    commit_loads();
  }
}
