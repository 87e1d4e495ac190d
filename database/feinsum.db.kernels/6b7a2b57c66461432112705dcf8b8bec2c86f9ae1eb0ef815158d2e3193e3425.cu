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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  double a[3 * 2];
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
  int skew_1;
  long long start;
  long long start_0;
  int steps;
  double sum[3 * 2 * 5];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 63296);
  double *const input_tile_0 = (double *) (shared_pool + 173856);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const output_tile = (double *) (shared_pool + 112416);

  #pragma unroll
  for (int round = 0; round <= 2; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = ((16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f < 29) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 2) * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f : 29);
      a[2 * round + f] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? input_1[100 * (int) ((unsigned) (line) % 3) + 10 * (int) ((unsigned) (line) / 3) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
    }
  }
  visits = (int) (((n0 + 255) / 256 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 256 * tile;
    length = (int) (((n0 + -1 * start < 256) ? n0 + -1 * start : 256));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 256 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 256) ? n0 + -1 * start_0 : 256));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (1 < visit)
    {
      #pragma unroll 4
      for (int step = 0; step <= 3; ++step)
      {
        task = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 2) + 4 * step;
        #pragma unroll
        for (int f_0 = 0; f_0 <= 1; ++f_0)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 3; ++f_1)
            c[4 * f_0 + f_1] = (double) (0);
        }
        #pragma unroll
        for (int round_0 = 0; round_0 <= 2; ++round_0)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line_0 = 16 * task + 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
            b[f_2] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? input_tile[3070 * (int) ((unsigned) (current) % 2) + 12 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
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
            line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
            line_2 = 16 * task + 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
            if (line_1 < 30)
              intermediate_tile[line_2 + 264 * line_1] = c[4 * f_4 + f_5];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s21 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0 && tIdx(x) < 255)
      {
        #pragma unroll 6
        for (int step_0 = 0; step_0 <= 5; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 5) + 51 * step_0;
          if (task_0 < 256)
            load_async16(&(input_tile[3070 * (int) ((unsigned) (visit) % 2) + 12 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 5)]), &(input[10 * start_0 + 10 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 5)]), task_0 < length_0);
        }
      }
      if (!(skew == 0) && tIdx(x) < 250)
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 10; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 10) + 25 * step_1;
          if (task_1 < 256)
            load_async8(&(input_tile[3070 * (int) ((unsigned) (visit) % 2) + 12 * task_1 + (int) ((unsigned) (tIdx(x)) % 10)]), &(input[10 * start_0 + 10 * task_1 + (int) ((unsigned) (tIdx(x)) % 10)]), task_1 < length_0);
        }
      }
    }
    if (1 < visit)
    {
      task_2 = (int) ((unsigned) (tIdx(x)) / 256);
      #pragma unroll
      for (int i = 0; i <= 2; ++i)
      {
        #pragma unroll
        for (int i_0 = 0; i_0 <= 1; ++i_0)
        {
          #pragma unroll
          for (int i_1 = 0; i_1 <= 4; ++i_1)
            sum[10 * i + 5 * i_0 + i_1] = (double) (0);
        }
      }
      #pragma unroll
      for (int i_2 = 0; i_2 <= 2; ++i_2)
      {
        #pragma unroll
        for (int i_3 = 0; i_3 <= 2; ++i_3)
        {
          #pragma unroll
          for (int i_4 = 0; i_4 <= 1; ++i_4)
          {
            #pragma unroll
            for (int i_5 = 0; i_5 <= 4; ++i_5)
              sum[10 * i_3 + 5 * i_4 + i_5] = sum[10 * i_3 + 5 * i_4 + i_5] + input_tile_0[2304 * (int) ((unsigned) (current) % 2) + 768 * i_3 + 256 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 2) + 128 * i_4] * intermediate_tile[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 2) + 128 * i_4 + 792 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 2) + 1584 * i_5 + 264 * i_2];
          }
        }
      }
      #pragma unroll
      for (int i_6 = 0; i_6 <= 2; ++i_6)
      {
        #pragma unroll
        for (int i_7 = 0; i_7 <= 1; ++i_7)
        {
          #pragma unroll
          for (int i_8 = 0; i_8 <= 4; ++i_8)
            output_tile[2560 * i_6 + 10 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 2) + 1280 * i_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 2) + 2 * i_8] = sum[10 * i_6 + 5 * i_7 + i_8];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s31 */;
    if (visit < visits)
    {
      skew_0 = misalignment(&(input_0[0]));
      if ((n0 * 1) % 2 == 0 && skew_0 == 0)
      {
        #pragma unroll 5
        for (int step_2 = 0; step_2 <= 4; ++step_2)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 128) + 2 * step_2;
          if (task_3 < 9)
            load_async16(&(input_tile_0[2304 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 128) + 256 * task_3]), &(input_0[3 * (0 + (int) ((unsigned) (task_3) / 3)) * n0 + (0 + (int) ((unsigned) (task_3) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 128)]), 2 * (int) ((unsigned) (tIdx(x)) % 128) < length_0);
        }
      }
      if (!((n0 * 1) % 2 == 0 && skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 8; ++step_3)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 256) + step_3;
          load_async8(&(input_tile_0[2304 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 256) + 256 * task_4]), &(input_0[3 * (0 + (int) ((unsigned) (task_4) / 3)) * n0 + (0 + (int) ((unsigned) (task_4) % 3)) * n0 + start_0 + (int) ((unsigned) (tIdx(x)) % 256)]), (int) ((unsigned) (tIdx(x)) % 256) < length_0);
        }
      }
    }
    commit_loads();
    if (1 < visit)
    {
      skew_1 = misalignment(&(output[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 15
        for (int step_4 = 0; step_4 <= 14; ++step_4)
        {
          task_5 = tIdx(x) + 256 * step_4;
          if (2 * (int) ((unsigned) (task_5) % 1280) < 10 * length)
            store_wide16(&(output[10 * (0 + (int) ((unsigned) (task_5) / 1280)) * n0 + 10 * start + 2 * (int) ((unsigned) (task_5) % 1280)]), &(output_tile[2 * task_5]));
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_5 = 0; step_5 <= 29; ++step_5)
        {
          task_6 = tIdx(x) + 256 * step_5;
          if ((int) ((unsigned) (task_6) % 2560) < 10 * length)
            output[10 * (0 + (int) ((unsigned) (task_6) / 2560)) * n0 + 10 * start + (int) ((unsigned) (task_6) % 2560)] = output_tile[task_6];
        }
      }
    }
  }
}
