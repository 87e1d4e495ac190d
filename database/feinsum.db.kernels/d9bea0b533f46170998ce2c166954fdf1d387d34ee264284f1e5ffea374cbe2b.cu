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


extern "C" __global__ void __launch_bounds__(352, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1)
{
  __builtin_assume(threadIdx.x < 352);
  double a[2];
  double b[2];
  double b_0[2];
  double b_1[2];
  double c[2 * 4];
  double c_0[2 * 4];
  double c_1[2 * 4];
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
  int skew_2;
  long long start;
  long long start_0;
  int steps;
  double sum[3 * 5];
  double sum_0[3 * 5];
  double sum_1[3 * 5];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int task_7;
  int task_8;
  int task_9;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 69120);
  double *const input_tile_0 = (double *) (shared_pool + 76032);
  double *const input_tile_1 = (double *) (shared_pool + 122112);
  double *const input_tile_2 = (double *) (shared_pool + 168192);
  double *const input_tile_3 = (double *) (shared_pool + 214272);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 23040);
  double *const intermediate_tile_1 = (double *) (shared_pool + 46080);

  if (tIdx(x) < 340)
  {
    #pragma unroll 4
    for (int step = 0; step <= 3; ++step)
    {
      task = (int) ((unsigned) (tIdx(x)) / 20) + 17 * step;
      if (task < 60)
        input_tile_3[(int) ((unsigned) (tIdx(x)) % 20) + 20 * task] = input[(int) ((unsigned) (tIdx(x)) % 20) + 20 * task];
    }
  }
  visits = (int) (((n0 + 47) / 48 + -1 * bIdx(x) + 263) / 264);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 264 * (long long) (current);
    start = 48 * tile;
    length = (int) (((n0 + -1 * start < 48) ? n0 + -1 * start : 48));
    tile_0 = bIdx(x) + 264 * (long long) (visit);
    start_0 = 48 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 48) ? n0 + -1 * start_0 : 48));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (1 < visit && tIdx(x) < 192)
    {
      task_0 = (int) ((unsigned) (tIdx(x)) / 192);
      #pragma unroll
      for (int i = 0; i <= 2; ++i)
      {
        #pragma unroll
        for (int i_0 = 0; i_0 <= 4; ++i_0)
        {
          sum[5 * i + i_0] = (double) (0);
          sum_0[5 * i + i_0] = (double) (0);
          sum_1[5 * i + i_0] = (double) (0);
        }
      }
      #pragma unroll
      for (int i_1 = 0; i_1 <= 2; ++i_1)
      {
        #pragma unroll
        for (int i_2 = 0; i_2 <= 2; ++i_2)
        {
          #pragma unroll
          for (int i_3 = 0; i_3 <= 4; ++i_3)
          {
            sum[5 * i_2 + i_3] = sum[5 * i_2 + i_3] + input_tile[432 * (int) ((unsigned) (current) % 2) + 144 * i_1 + 48 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 4)] * input_tile_0[2880 * (int) ((unsigned) (current) % 2) + 960 * i_1 + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 4) + 4 * i_3];
            sum_0[5 * i_2 + i_3] = sum_0[5 * i_2 + i_3] + input_tile[432 * (int) ((unsigned) (current) % 2) + 144 * i_1 + 48 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 4)] * input_tile_1[2880 * (int) ((unsigned) (current) % 2) + 960 * i_1 + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 4) + 4 * i_3];
            sum_1[5 * i_2 + i_3] = sum_1[5 * i_2 + i_3] + input_tile[432 * (int) ((unsigned) (current) % 2) + 144 * i_1 + 48 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 4)] * input_tile_2[2880 * (int) ((unsigned) (current) % 2) + 960 * i_1 + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 4) + 4 * i_3];
          }
        }
      }
      #pragma unroll
      for (int i_4 = 0; i_4 <= 2; ++i_4)
      {
        #pragma unroll
        for (int i_5 = 0; i_5 <= 4; ++i_5)
        {
          intermediate_tile[60 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 4) + 20 * i_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 4) + 4 * i_5] = sum[5 * i_4 + i_5];
          intermediate_tile_0[60 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 4) + 20 * i_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 4) + 4 * i_5] = sum_0[5 * i_4 + i_5];
          intermediate_tile_1[60 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 4) + 20 * i_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 4) + 4 * i_5] = sum_1[5 * i_4 + i_5];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s23 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 216)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 216);
        load_async16(&(input_tile[432 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 216)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) / 72)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) / 24)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) % 24)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) % 24) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0) && tIdx(x) < 288)
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 1; ++step_0)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 144) + 2 * step_0;
          if (task_2 < 3)
            load_async8(&(input_tile[432 * (int) ((unsigned) (visit) % 2) + 144 * task_2 + (int) ((unsigned) (tIdx(x)) % 144)]), &(input_0[3 * (0 + task_2) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 48)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 48)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 48) < length_0);
        }
      }
      skew_0 = misalignment(&(input_1[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 5
        for (int step_1 = 0; step_1 <= 4; ++step_1)
        {
          task_3 = tIdx(x) + 352 * step_1;
          if (task_3 < 1440)
            load_async16(&(input_tile_0[2880 * (int) ((unsigned) (visit) % 2) + 2 * task_3]), &(input_1[20 * (0 + (int) ((unsigned) (task_3) / 480)) * n0 + 20 * start_0 + 2 * (int) ((unsigned) (task_3) % 480)]), 2 * (int) ((unsigned) (task_3) % 480) < 20 * length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 8; ++step_2)
        {
          task_4 = tIdx(x) + 352 * step_2;
          if (task_4 < 2880)
            load_async8(&(input_tile_0[2880 * (int) ((unsigned) (visit) % 2) + task_4]), &(input_1[20 * (0 + (int) ((unsigned) (task_4) / 960)) * n0 + 20 * start_0 + (int) ((unsigned) (task_4) % 960)]), (int) ((unsigned) (task_4) % 960) < 20 * length_0);
        }
      }
      skew_1 = misalignment(&(input_2[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 5
        for (int step_3 = 0; step_3 <= 4; ++step_3)
        {
          task_5 = tIdx(x) + 352 * step_3;
          if (task_5 < 1440)
            load_async16(&(input_tile_1[2880 * (int) ((unsigned) (visit) % 2) + 2 * task_5]), &(input_2[20 * (0 + (int) ((unsigned) (task_5) / 480)) * n0 + 20 * start_0 + 2 * (int) ((unsigned) (task_5) % 480)]), 2 * (int) ((unsigned) (task_5) % 480) < 20 * length_0);
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 8; ++step_4)
        {
          task_6 = tIdx(x) + 352 * step_4;
          if (task_6 < 2880)
            load_async8(&(input_tile_1[2880 * (int) ((unsigned) (visit) % 2) + task_6]), &(input_2[20 * (0 + (int) ((unsigned) (task_6) / 960)) * n0 + 20 * start_0 + (int) ((unsigned) (task_6) % 960)]), (int) ((unsigned) (task_6) % 960) < 20 * length_0);
        }
      }
      skew_2 = misalignment(&(input_3[0]));
      if (skew_2 == 0)
      {
        #pragma unroll 5
        for (int step_5 = 0; step_5 <= 4; ++step_5)
        {
          task_7 = tIdx(x) + 352 * step_5;
          if (task_7 < 1440)
            load_async16(&(input_tile_2[2880 * (int) ((unsigned) (visit) % 2) + 2 * task_7]), &(input_3[20 * (0 + (int) ((unsigned) (task_7) / 480)) * n0 + 20 * start_0 + 2 * (int) ((unsigned) (task_7) % 480)]), 2 * (int) ((unsigned) (task_7) % 480) < 20 * length_0);
        }
      }
      if (!(skew_2 == 0))
      {
        #pragma unroll 1
        for (int step_6 = 0; step_6 <= 8; ++step_6)
        {
          task_8 = tIdx(x) + 352 * step_6;
          if (task_8 < 2880)
            load_async8(&(input_tile_2[2880 * (int) ((unsigned) (visit) % 2) + task_8]), &(input_3[20 * (0 + (int) ((unsigned) (task_8) / 960)) * n0 + 20 * start_0 + (int) ((unsigned) (task_8) % 960)]), (int) ((unsigned) (task_8) % 960) < 20 * length_0);
        }
      }
    }
    if (1 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 6)
    {
      task_9 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 6);
      #pragma unroll
      for (int f = 0; f <= 1; ++f)
      {
        #pragma unroll
        for (int f_0 = 0; f_0 <= 3; ++f_0)
        {
          c[4 * f + f_0] = (double) (0);
          c_0[4 * f + f_0] = (double) (0);
          c_1[4 * f + f_0] = (double) (0);
        }
      }
      #pragma unroll
      for (int round = 0; round <= 2; ++round)
      {
        #pragma unroll
        for (int round_0 = 0; round_0 <= 4; ++round_0)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 1; ++f_1)
          {
            line = ((16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) / 3) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_1 < 19) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) / 3) * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_1 : 19);
            a[f_1] = input_tile_3[400 * round + 20 * line + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          }
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line_0 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) % 3) + 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
            b[f_2] = intermediate_tile[60 * line_0 + 20 * round + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
            b_0[f_2] = intermediate_tile_0[60 * line_0 + 20 * round + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
            b_1[f_2] = intermediate_tile_1[60 * line_0 + 20 * round + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          }
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
            mma_float64(&(c_0[4 * f_3]), &(a[0]), &(b_0[f_3]));
            mma_float64(&(c_1[4 * f_3]), &(a[0]), &(b_1[f_3]));
          }
        }
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 1; ++f_4)
      {
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) / 3) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
          line_2 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) % 3) + 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
          if (line_1 < 20 && line_2 < length)
          {
            output[20 * start + 20 * line_2 + line_1] = c[4 * f_4 + f_5];
            output_0[20 * start + 20 * line_2 + line_1] = c_0[4 * f_4 + f_5];
            output_1[20 * start + 20 * line_2 + line_1] = c_1[4 * f_4 + f_5];
          }
        }
      }
    }
    commit_loads();
  }
}
