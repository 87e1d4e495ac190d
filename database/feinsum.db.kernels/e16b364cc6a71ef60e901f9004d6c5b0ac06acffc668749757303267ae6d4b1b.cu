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


extern "C" __global__ void __launch_bounds__(224, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1)
{
  __builtin_assume(threadIdx.x < 224);
  double a[2];
  double a_0[2];
  double a_1[2];
  double b[3 * 14];
  double c[4];
  double c_0[4];
  double c_1[4];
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
  double sum[2 * 3 * 2];
  double sum_0[2 * 3 * 2];
  double sum_1[2 * 3 * 2];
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
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 65952);
  double *const input_tile_0 = (double *) (shared_pool + 68256);
  double *const input_tile_1 = (double *) (shared_pool + 114272);
  double *const input_tile_2 = (double *) (shared_pool + 160288);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 21984);
  double *const intermediate_tile_1 = (double *) (shared_pool + 43968);

  #pragma unroll
  for (int round = 0; round <= 2; ++round)
  {
    #pragma unroll
    for (int round_0 = 0; round_0 <= 13; ++round_0)
    {
      line = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 7) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
      b[14 * round + round_0] = input[3136 * round + 56 * line + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
    }
  }
  visits = (int) (((n0 + 15) / 16 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 16 * tile;
    length = (int) (((n0 + -1 * start < 16) ? n0 + -1 * start : 16));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 16 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 16) ? n0 + -1 * start_0 : 16));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (1 < visit)
    {
      task = (int) ((unsigned) (tIdx(x)) / 224);
      #pragma unroll
      for (int i = 0; i <= 1; ++i)
      {
        #pragma unroll
        for (int i_0 = 0; i_0 <= 2; ++i_0)
        {
          #pragma unroll
          for (int i_1 = 0; i_1 <= 1; ++i_1)
          {
            sum[6 * i + 2 * i_0 + i_1] = (double) (0);
            sum_0[6 * i + 2 * i_0 + i_1] = (double) (0);
            sum_1[6 * i + 2 * i_0 + i_1] = (double) (0);
          }
        }
      }
      #pragma unroll
      for (int i_2 = 0; i_2 <= 2; ++i_2)
      {
        #pragma unroll
        for (int i_3 = 0; i_3 <= 1; ++i_3)
        {
          #pragma unroll
          for (int i_4 = 0; i_4 <= 2; ++i_4)
          {
            #pragma unroll
            for (int i_5 = 0; i_5 <= 1; ++i_5)
            {
              sum[6 * i_3 + 2 * i_4 + i_5] = sum[6 * i_3 + 2 * i_4 + i_5] + input_tile[144 * (int) ((unsigned) (current) % 2) + 48 * i_2 + 16 * i_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) / 28) + 8 * i_3] * input_tile_0[2876 * (int) ((unsigned) (current) % 2) + 960 * i_2 + 60 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) / 28) + 480 * i_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) % 28) + 28 * i_5];
              sum_0[6 * i_3 + 2 * i_4 + i_5] = sum_0[6 * i_3 + 2 * i_4 + i_5] + input_tile[144 * (int) ((unsigned) (current) % 2) + 48 * i_2 + 16 * i_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) / 28) + 8 * i_3] * input_tile_1[2876 * (int) ((unsigned) (current) % 2) + 960 * i_2 + 60 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) / 28) + 480 * i_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) % 28) + 28 * i_5];
              sum_1[6 * i_3 + 2 * i_4 + i_5] = sum_1[6 * i_3 + 2 * i_4 + i_5] + input_tile[144 * (int) ((unsigned) (current) % 2) + 48 * i_2 + 16 * i_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) / 28) + 8 * i_3] * input_tile_2[2876 * (int) ((unsigned) (current) % 2) + 960 * i_2 + 60 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) / 28) + 480 * i_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) % 28) + 28 * i_5];
            }
          }
        }
      }
      #pragma unroll
      for (int i_6 = 0; i_6 <= 1; ++i_6)
      {
        #pragma unroll
        for (int i_7 = 0; i_7 <= 2; ++i_7)
        {
          #pragma unroll
          for (int i_8 = 0; i_8 <= 1; ++i_8)
          {
            intermediate_tile[172 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) / 28) + 1376 * i_6 + 56 * i_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) % 28) + 28 * i_8] = sum[6 * i_6 + 2 * i_7 + i_8];
            intermediate_tile_0[172 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) / 28) + 1376 * i_6 + 56 * i_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) % 28) + 28 * i_8] = sum_0[6 * i_6 + 2 * i_7 + i_8];
            intermediate_tile_1[172 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) / 28) + 1376 * i_6 + 56 * i_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 224)) % 28) + 28 * i_8] = sum_1[6 * i_6 + 2 * i_7 + i_8];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s23 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 72)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 72);
        load_async16(&(input_tile[144 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 72)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 24)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 8)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0) && tIdx(x) < 144)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 144);
        load_async8(&(input_tile[144 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 144)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 48)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 16)) % 3)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16) < length_0);
      }
      skew_0 = misalignment(&(input_1[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 6
        for (int step = 0; step <= 5; ++step)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 28) + 8 * step;
          load_async16(&(input_tile_0[2876 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 28) + 60 * task_2]), &(input_1[56 * (0 + (int) ((unsigned) (task_2) / 16)) * n0 + 56 * start_0 + 56 * (int) ((unsigned) (task_2) % 16) + 2 * (int) ((unsigned) (tIdx(x)) % 28)]), (int) ((unsigned) (task_2) % 16) < length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 11; ++step_0)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 56) + 4 * step_0;
          load_async8(&(input_tile_0[2876 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 56) + 60 * task_3]), &(input_1[56 * (0 + (int) ((unsigned) (task_3) / 16)) * n0 + 56 * start_0 + 56 * (int) ((unsigned) (task_3) % 16) + (int) ((unsigned) (tIdx(x)) % 56)]), (int) ((unsigned) (task_3) % 16) < length_0);
        }
      }
      skew_1 = misalignment(&(input_2[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 6
        for (int step_1 = 0; step_1 <= 5; ++step_1)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 28) + 8 * step_1;
          load_async16(&(input_tile_1[2876 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 28) + 60 * task_4]), &(input_2[56 * (0 + (int) ((unsigned) (task_4) / 16)) * n0 + 56 * start_0 + 56 * (int) ((unsigned) (task_4) % 16) + 2 * (int) ((unsigned) (tIdx(x)) % 28)]), (int) ((unsigned) (task_4) % 16) < length_0);
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 11; ++step_2)
        {
          task_5 = (int) ((unsigned) (tIdx(x)) / 56) + 4 * step_2;
          load_async8(&(input_tile_1[2876 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 56) + 60 * task_5]), &(input_2[56 * (0 + (int) ((unsigned) (task_5) / 16)) * n0 + 56 * start_0 + 56 * (int) ((unsigned) (task_5) % 16) + (int) ((unsigned) (tIdx(x)) % 56)]), (int) ((unsigned) (task_5) % 16) < length_0);
        }
      }
      skew_2 = misalignment(&(input_3[0]));
      if (skew_2 == 0)
      {
        #pragma unroll 6
        for (int step_3 = 0; step_3 <= 5; ++step_3)
        {
          task_6 = (int) ((unsigned) (tIdx(x)) / 28) + 8 * step_3;
          load_async16(&(input_tile_2[2876 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 28) + 60 * task_6]), &(input_3[56 * (0 + (int) ((unsigned) (task_6) / 16)) * n0 + 56 * start_0 + 56 * (int) ((unsigned) (task_6) % 16) + 2 * (int) ((unsigned) (tIdx(x)) % 28)]), (int) ((unsigned) (task_6) % 16) < length_0);
        }
      }
      if (!(skew_2 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 11; ++step_4)
        {
          task_7 = (int) ((unsigned) (tIdx(x)) / 56) + 4 * step_4;
          load_async8(&(input_tile_2[2876 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 56) + 60 * task_7]), &(input_3[56 * (0 + (int) ((unsigned) (task_7) / 16)) * n0 + 56 * start_0 + 56 * (int) ((unsigned) (task_7) % 16) + (int) ((unsigned) (tIdx(x)) % 56)]), (int) ((unsigned) (task_7) % 16) < length_0);
        }
      }
    }
    if (1 < visit)
    {
      task_8 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 7);
      #pragma unroll
      for (int f = 0; f <= 3; ++f)
      {
        c[f] = (double) (0);
        c_0[f] = (double) (0);
        c_1[f] = (double) (0);
      }
      #pragma unroll
      for (int round_1 = 0; round_1 <= 2; ++round_1)
      {
        #pragma unroll
        for (int round_2 = 0; round_2 <= 13; ++round_2)
        {
          #pragma unroll
          for (int f_0 = 0; f_0 <= 1; ++f_0)
          {
            line_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_0;
            a[f_0] = intermediate_tile[172 * line_0 + 56 * round_1 + 4 * round_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
            a_0[f_0] = intermediate_tile_0[172 * line_0 + 56 * round_1 + 4 * round_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
            a_1[f_0] = intermediate_tile_1[172 * line_0 + 56 * round_1 + 4 * round_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          }
          mma_float64(&(c[0]), &(a[0]), &(b[14 * round_1 + round_2]));
          mma_float64(&(c_0[0]), &(a_0[0]), &(b[14 * round_1 + round_2]));
          mma_float64(&(c_1[0]), &(a_1[0]), &(b[14 * round_1 + round_2]));
        }
      }
      #pragma unroll
      for (int f_1 = 0; f_1 <= 3; ++f_1)
      {
        line_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_1) / 2);
        line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 7) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_1) % 2);
        if (line_1 < length)
        {
          output[56 * start + 56 * line_1 + line_2] = c[f_1];
          output_0[56 * start + 56 * line_1 + line_2] = c_0[f_1];
          output_1[56 * start + 56 * line_1 + line_2] = c_1[f_1];
        }
      }
    }
    commit_loads();
  }
}
