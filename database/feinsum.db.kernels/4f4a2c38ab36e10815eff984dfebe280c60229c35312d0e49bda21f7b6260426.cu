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


extern "C" __global__ void __launch_bounds__(160, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 160);
  double a[2 * 2];
  double a_0[2 * 2];
  double b[1];
  double b_0[2];
  double c[4];
  double c_0[2 * 2 * 4];
  int current;
  int length;
  int length_0;
  int line;
  int line_0;
  int line_1;
  int line_2;
  int line_3;
  int line_4;
  int line_5;
  int line_6;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  long long start;
  long long start_0;
  int steps;
  double sum[2 * 2 * 2 * 2];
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
  double *const input_tile = (double *) (shared_pool + 21120);
  double *const input_tile_0 = (double *) (shared_pool + 89728);
  double *const input_tile_1 = (double *) (shared_pool + 90400);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 58752);

  if (tIdx(x) < 77)
  {
    task = (int) ((unsigned) (tIdx(x)) / 77);
    input_tile_0[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 77)) / 7) + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 77)) % 7)] = input[(int) ((unsigned) (tIdx(x)) % 77)];
  }
  #pragma unroll
  for (int round = 0; round <= 1; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = ((2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f < 10) ? 0 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f : 10);
      a[2 * round + f] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 7) ? input[7 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
    }
  }
  visits = (int) (((n0 + 15) / 16 + -1 * bIdx(x) + 263) / 264);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = bIdx(x) + 264 * (long long) (current);
    start = 16 * tile;
    length = (int) (((n0 + -1 * start < 16) ? n0 + -1 * start : 16));
    tile_0 = bIdx(x) + 264 * (long long) (visit);
    start_0 = 16 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 16) ? n0 + -1 * start_0 : 16));
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s14 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if ((int) ((unsigned) (length_0 * 121) % 2) == 0 && skew == 0)
      {
        #pragma unroll 7
        for (int step = 0; step <= 6; ++step)
        {
          task_0 = tIdx(x) + 160 * step;
          if (task_0 < 968)
            load_async16(&(input_tile_1[1936 * (int) ((unsigned) (visit) % 4) + 2 * task_0]), &(input_0[121 * start_0 + 2 * task_0]), 2 * task_0 < 121 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 121) % 2) == 0 && skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 12; ++step_0)
        {
          task_1 = tIdx(x) + 160 * step_0;
          if (task_1 < 1936)
            load_async8(&(input_tile_1[1936 * (int) ((unsigned) (visit) % 4) + task_1]), &(input_0[121 * start_0 + task_1]), task_1 < 121 * length_0);
        }
      }
    }
    if (2 < visit)
    {
      #pragma unroll 6
      for (int step_1 = 0; step_1 <= 5; ++step_1)
      {
        task_2 = (int) ((unsigned) (tIdx(x)) / 32) + 5 * step_1;
        if (task_2 < 28)
        {
          #pragma unroll
          for (int f_0 = 0; f_0 <= 3; ++f_0)
            c[f_0] = (double) (0);
          #pragma unroll
          for (int round_0 = 0; round_0 <= 1; ++round_0)
          {
            line_0 = 8 * task_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
            b[0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 7) ? input_tile[1568 * (int) ((unsigned) (current) % 3) + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 7 * line_0] : (double) (0));
            mma_float64(&(c[0]), &(a[2 * round_0]), &(b[0]));
          }
          #pragma unroll
          for (int f_1 = 0; f_1 <= 3; ++f_1)
          {
            line_1 = 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_1) / 2);
            line_2 = 8 * task_2 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_1) % 2);
            if (line_1 < 11)
              intermediate_tile[(int) ((unsigned) (line_2) / 112) + 165 * (int) ((unsigned) ((int) ((unsigned) (line_2) / 7)) % 16) + 15 * line_1 + 2 * (int) ((unsigned) (line_2) % 7)] = c[f_1];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s28 */;
    if (visit < visits)
    {
      skew_0 = misalignment(&(input_1[0]));
      if ((n0 * 49) % 2 == 0 && skew_0 == 0)
      {
        #pragma unroll 5
        for (int step_2 = 0; step_2 <= 4; ++step_2)
        {
          task_3 = tIdx(x) + 160 * step_2;
          if (task_3 < 784)
            load_async16(&(input_tile[1568 * (int) ((unsigned) (visit) % 3) + 2 * task_3]), &(input_1[49 * (0 + (int) ((unsigned) (task_3) / 392)) * n0 + 49 * start_0 + 2 * (int) ((unsigned) (task_3) % 392)]), 2 * (int) ((unsigned) (task_3) % 392) < 49 * length_0);
        }
      }
      if (!((n0 * 49) % 2 == 0 && skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 9; ++step_3)
        {
          task_4 = tIdx(x) + 160 * step_3;
          if (task_4 < 1568)
            load_async8(&(input_tile[1568 * (int) ((unsigned) (visit) % 3) + task_4]), &(input_1[49 * (0 + (int) ((unsigned) (task_4) / 784)) * n0 + 49 * start_0 + (int) ((unsigned) (task_4) % 784)]), (int) ((unsigned) (task_4) % 784) < 49 * length_0);
        }
      }
    }
    if (2 < visit)
    {
      #pragma unroll 3
      for (int step_4 = 0; step_4 <= 2; ++step_4)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 32) + 5 * step_4;
        if (task_5 < 11)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            #pragma unroll
            for (int f_3 = 0; f_3 <= 1; ++f_3)
            {
              #pragma unroll
              for (int f_4 = 0; f_4 <= 3; ++f_4)
                c_0[8 * f_2 + 4 * f_3 + f_4] = (double) (0);
            }
          }
          #pragma unroll
          for (int round_1 = 0; round_1 <= 1; ++round_1)
          {
            #pragma unroll
            for (int f_5 = 0; f_5 <= 1; ++f_5)
            {
              #pragma unroll
              for (int f_6 = 0; f_6 <= 1; ++f_6)
              {
                line_3 = 32 * task_5 + 16 * f_5 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_6;
                a_0[2 * f_5 + f_6] = ((4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 7) ? intermediate_tile[(int) ((unsigned) (line_3) / 176) + 8 * round_1 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 15 * (int) ((unsigned) (line_3) % 176)] : (double) (0));
              }
            }
            #pragma unroll
            for (int f_7 = 0; f_7 <= 1; ++f_7)
            {
              line_4 = ((8 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 10) ? (0 + f_7) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 10);
              b_0[f_7] = ((4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 7) ? input_tile_0[line_4 + 48 * round_1 + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
            }
            #pragma unroll
            for (int f_8 = 0; f_8 <= 1; ++f_8)
            {
              #pragma unroll
              for (int f_9 = 0; f_9 <= 1; ++f_9)
                mma_float64(&(c_0[8 * f_8 + 4 * f_9]), &(a_0[2 * f_8]), &(b_0[f_9]));
            }
          }
          #pragma unroll
          for (int f_10 = 0; f_10 <= 1; ++f_10)
          {
            #pragma unroll
            for (int f_11 = 0; f_11 <= 1; ++f_11)
            {
              #pragma unroll
              for (int f_12 = 0; f_12 <= 3; ++f_12)
              {
                line_5 = 32 * task_5 + 16 * f_10 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_12) / 2);
                line_6 = 8 * f_11 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_12) % 2);
                if (line_6 < 11)
                  intermediate_tile_0[line_6 + 11 * line_5] = c_0[8 * f_10 + 4 * f_11 + f_12];
              }
            }
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s44 */;
    if (2 < visit && tIdx(x) < 144)
    {
      #pragma unroll 2
      for (int step_5 = 0; step_5 <= 1; ++step_5)
      {
        task_6 = (int) ((unsigned) (tIdx(x)) / 36) + 4 * step_5;
        #pragma unroll
        for (int i = 0; i <= 1; ++i)
        {
          #pragma unroll
          for (int i_0 = 0; i_0 <= 1; ++i_0)
          {
            #pragma unroll
            for (int i_1 = 0; i_1 <= 1; ++i_1)
            {
              #pragma unroll
              for (int i_2 = 0; i_2 <= 1; ++i_2)
                sum[8 * i + 4 * i_0 + 2 * i_1 + i_2] = input_tile_1[1936 * (int) ((unsigned) (current) % 4) + 121 * task_6 + 968 * i_0 + 11 * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) / 6) + 6 * i_1 < 10) ? (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) / 6) + i_1 * 6 : 10) + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) % 6) + 6 * i_2 < 10) ? (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) % 6) + i_2 * 6 : 10)] * intermediate_tile_0[1936 * i + 121 * task_6 + 968 * i_0 + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) / 6) + 6 * i_1 < 10) ? (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) / 6) + i_1 * 6 : 10) + 11 * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) % 6) + 6 * i_2 < 10) ? (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) % 6) + i_2 * 6 : 10)];
            }
          }
        }
        #pragma unroll
        for (int i_3 = 0; i_3 <= 1; ++i_3)
        {
          #pragma unroll
          for (int i_4 = 0; i_4 <= 1; ++i_4)
            if (task_6 + 8 * i_4 < length)
            {
              #pragma unroll
              for (int i_5 = 0; i_5 <= 1; ++i_5)
                if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) / 6) + 6 * i_5 < 11)
                {
                  #pragma unroll
                  for (int i_6 = 0; i_6 <= 1; ++i_6)
                    if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) % 6) + 6 * i_6 < 11)
                      output[121 * (0 + 0 + i_3 * 1) * n0 + 121 * start + 121 * task_6 + 968 * i_4 + 11 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) / 6) + 66 * i_5 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) % 6) + 6 * i_6] = sum[8 * i_3 + 4 * i_4 + 2 * i_5 + i_6];
                }
            }
        }
      }
    }
    commit_loads();
  }
}
