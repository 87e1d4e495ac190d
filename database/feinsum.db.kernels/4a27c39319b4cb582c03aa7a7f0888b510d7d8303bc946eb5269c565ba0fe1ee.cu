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
  double a[9 * 2 * 2];
  double b[1];
  double b_0[1];
  double b_1[1];
  double b_2[1];
  double b_3[1];
  double c[2 * 4];
  double c_0[2 * 4];
  double c_1[2 * 4];
  double c_2[2 * 4];
  double c_3[2 * 4];
  int current;
  int length;
  int length_0;
  int line;
  int line_0;
  int line_1;
  int line_2;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  long long start;
  long long start_0;
  int steps;
  double sum[3 * 2];
  double sum_0[3 * 2];
  double sum_1[3 * 2];
  double sum_2[3 * 2];
  double sum_3[3 * 2];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int task_7;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 67840);
  double *const input_tile_0 = (double *) (shared_pool + 77056);
  double *const input_tile_1 = (double *) (shared_pool + 86272);
  double *const input_tile_2 = (double *) (shared_pool + 95488);
  double *const input_tile_3 = (double *) (shared_pool + 104704);
  double *const input_tile_4 = (double *) (shared_pool + 113920);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 13568);
  double *const intermediate_tile_1 = (double *) (shared_pool + 27136);
  double *const intermediate_tile_2 = (double *) (shared_pool + 40704);
  double *const intermediate_tile_3 = (double *) (shared_pool + 54272);

  #pragma unroll
  for (int round = 0; round <= 8; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 1; ++f_0)
      {
        line = ((32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 16 * f + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_0 < 104) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) * 2 + f) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_0 : 104);
        a[4 * round + 2 * f + f_0] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? input_1[1225 * (int) ((unsigned) (line) % 3) + 35 * (int) ((unsigned) (line) / 3) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
      }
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
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 72)
      {
        task = (int) ((unsigned) (tIdx(x)) / 72);
        load_async16(&(input_tile_4[144 * (int) ((unsigned) (visit) % 3) + 2 * (int) ((unsigned) (tIdx(x)) % 72)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 24)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 8)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0) && tIdx(x) < 144)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 144);
        load_async8(&(input_tile_4[144 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 144)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 48)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 16)) % 3)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16) < length_0);
      }
    }
    if (1 < visit)
    {
      task_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 8);
      #pragma unroll
      for (int f_1 = 0; f_1 <= 1; ++f_1)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 3; ++f_2)
        {
          c[4 * f_1 + f_2] = (double) (0);
          c_0[4 * f_1 + f_2] = (double) (0);
          c_1[4 * f_1 + f_2] = (double) (0);
          c_2[4 * f_1 + f_2] = (double) (0);
          c_3[4 * f_1 + f_2] = (double) (0);
        }
      }
      #pragma unroll
      for (int round_0 = 0; round_0 <= 8; ++round_0)
      {
        line_0 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
        b[0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? input_tile[576 * (int) ((unsigned) (current) % 2) + 36 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
        b_0[0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? input_tile_0[576 * (int) ((unsigned) (current) % 2) + 36 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
        b_1[0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? input_tile_1[576 * (int) ((unsigned) (current) % 2) + 36 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
        b_2[0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? input_tile_2[576 * (int) ((unsigned) (current) % 2) + 36 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
        b_3[0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? input_tile_3[576 * (int) ((unsigned) (current) % 2) + 36 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
        {
          mma_float64(&(c[4 * f_3]), &(a[4 * round_0 + 2 * f_3]), &(b[0]));
          mma_float64(&(c_0[4 * f_3]), &(a[4 * round_0 + 2 * f_3]), &(b_0[0]));
          mma_float64(&(c_1[4 * f_3]), &(a[4 * round_0 + 2 * f_3]), &(b_1[0]));
          mma_float64(&(c_2[4 * f_3]), &(a[4 * round_0 + 2 * f_3]), &(b_2[0]));
          mma_float64(&(c_3[4 * f_3]), &(a[4 * round_0 + 2 * f_3]), &(b_3[0]));
        }
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 1; ++f_4)
      {
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 16 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
          line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
          if (line_1 < 105)
          {
            intermediate_tile[106 * line_2 + line_1] = c[4 * f_4 + f_5];
            intermediate_tile_0[106 * line_2 + line_1] = c_0[4 * f_4 + f_5];
            intermediate_tile_1[106 * line_2 + line_1] = c_1[4 * f_4 + f_5];
            intermediate_tile_2[106 * line_2 + line_1] = c_2[4 * f_4 + f_5];
            intermediate_tile_3[106 * line_2 + line_1] = c_3[4 * f_4 + f_5];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s42 */;
    if (tIdx(x) < 245)
    {
      if (visit < visits)
      {
        #pragma unroll 3
        for (int step = 0; step <= 2; ++step)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 35) + 7 * step;
          if (task_2 < 16)
            load_async8(&(input_tile[576 * (int) ((unsigned) (visit) % 2) + 36 * task_2 + (int) ((unsigned) (tIdx(x)) % 35)]), &(input[35 * start_0 + 35 * task_2 + (int) ((unsigned) (tIdx(x)) % 35)]), task_2 < length_0);
        }
        #pragma unroll 3
        for (int step_0 = 0; step_0 <= 2; ++step_0)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 35) + 7 * step_0;
          if (task_3 < 16)
            load_async8(&(input_tile_0[576 * (int) ((unsigned) (visit) % 2) + 36 * task_3 + (int) ((unsigned) (tIdx(x)) % 35)]), &(input_2[35 * start_0 + 35 * task_3 + (int) ((unsigned) (tIdx(x)) % 35)]), task_3 < length_0);
        }
        #pragma unroll 3
        for (int step_1 = 0; step_1 <= 2; ++step_1)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 35) + 7 * step_1;
          if (task_4 < 16)
            load_async8(&(input_tile_1[576 * (int) ((unsigned) (visit) % 2) + 36 * task_4 + (int) ((unsigned) (tIdx(x)) % 35)]), &(input_3[35 * start_0 + 35 * task_4 + (int) ((unsigned) (tIdx(x)) % 35)]), task_4 < length_0);
        }
        #pragma unroll 3
        for (int step_2 = 0; step_2 <= 2; ++step_2)
        {
          task_5 = (int) ((unsigned) (tIdx(x)) / 35) + 7 * step_2;
          if (task_5 < 16)
            load_async8(&(input_tile_2[576 * (int) ((unsigned) (visit) % 2) + 36 * task_5 + (int) ((unsigned) (tIdx(x)) % 35)]), &(input_4[35 * start_0 + 35 * task_5 + (int) ((unsigned) (tIdx(x)) % 35)]), task_5 < length_0);
        }
        #pragma unroll 3
        for (int step_3 = 0; step_3 <= 2; ++step_3)
        {
          task_6 = (int) ((unsigned) (tIdx(x)) / 35) + 7 * step_3;
          if (task_6 < 16)
            load_async8(&(input_tile_3[576 * (int) ((unsigned) (visit) % 2) + 36 * task_6 + (int) ((unsigned) (tIdx(x)) % 35)]), &(input_5[35 * start_0 + 35 * task_6 + (int) ((unsigned) (tIdx(x)) % 35)]), task_6 < length_0);
        }
      }
      if (1 < visit)
      {
        #pragma unroll 2
        for (int step_4 = 0; step_4 <= 1; ++step_4)
        {
          task_7 = (int) ((unsigned) (tIdx(x)) / 35) + 7 * step_4;
          if (task_7 < 8)
          {
            #pragma unroll
            for (int i = 0; i <= 2; ++i)
            {
              #pragma unroll
              for (int i_0 = 0; i_0 <= 1; ++i_0)
              {
                sum[2 * i + i_0] = (double) (0);
                sum_0[2 * i + i_0] = (double) (0);
                sum_1[2 * i + i_0] = (double) (0);
                sum_2[2 * i + i_0] = (double) (0);
                sum_3[2 * i + i_0] = (double) (0);
              }
            }
            #pragma unroll
            for (int i_1 = 0; i_1 <= 2; ++i_1)
            {
              #pragma unroll
              for (int i_2 = 0; i_2 <= 2; ++i_2)
              {
                #pragma unroll
                for (int i_3 = 0; i_3 <= 1; ++i_3)
                {
                  sum[2 * i_2 + i_3] = sum[2 * i_2 + i_3] + input_tile_4[144 * (int) ((unsigned) (current) % 3) + 48 * i_2 + 16 * i_1 + task_7 + 8 * i_3] * intermediate_tile[106 * task_7 + 848 * i_3 + 3 * (int) ((unsigned) (tIdx(x)) % 35) + i_1];
                  sum_0[2 * i_2 + i_3] = sum_0[2 * i_2 + i_3] + input_tile_4[144 * (int) ((unsigned) (current) % 3) + 48 * i_2 + 16 * i_1 + task_7 + 8 * i_3] * intermediate_tile_0[106 * task_7 + 848 * i_3 + 3 * (int) ((unsigned) (tIdx(x)) % 35) + i_1];
                  sum_1[2 * i_2 + i_3] = sum_1[2 * i_2 + i_3] + input_tile_4[144 * (int) ((unsigned) (current) % 3) + 48 * i_2 + 16 * i_1 + task_7 + 8 * i_3] * intermediate_tile_1[106 * task_7 + 848 * i_3 + 3 * (int) ((unsigned) (tIdx(x)) % 35) + i_1];
                  sum_2[2 * i_2 + i_3] = sum_2[2 * i_2 + i_3] + input_tile_4[144 * (int) ((unsigned) (current) % 3) + 48 * i_2 + 16 * i_1 + task_7 + 8 * i_3] * intermediate_tile_2[106 * task_7 + 848 * i_3 + 3 * (int) ((unsigned) (tIdx(x)) % 35) + i_1];
                  sum_3[2 * i_2 + i_3] = sum_3[2 * i_2 + i_3] + input_tile_4[144 * (int) ((unsigned) (current) % 3) + 48 * i_2 + 16 * i_1 + task_7 + 8 * i_3] * intermediate_tile_3[106 * task_7 + 848 * i_3 + 3 * (int) ((unsigned) (tIdx(x)) % 35) + i_1];
                }
              }
            }
            #pragma unroll
            for (int i_4 = 0; i_4 <= 2; ++i_4)
            {
              #pragma unroll
              for (int i_5 = 0; i_5 <= 1; ++i_5)
                if (task_7 + 8 * i_5 < length)
                {
                  output[35 * (0 + 0 + i_4 * 1) * n0 + 35 * start + 35 * task_7 + 280 * i_5 + (int) ((unsigned) (tIdx(x)) % 35)] = sum[2 * i_4 + i_5];
                  output_0[35 * (0 + 0 + i_4 * 1) * n0 + 35 * start + 35 * task_7 + 280 * i_5 + (int) ((unsigned) (tIdx(x)) % 35)] = sum_0[2 * i_4 + i_5];
                  output_1[35 * (0 + 0 + i_4 * 1) * n0 + 35 * start + 35 * task_7 + 280 * i_5 + (int) ((unsigned) (tIdx(x)) % 35)] = sum_1[2 * i_4 + i_5];
                  output_2[35 * (0 + 0 + i_4 * 1) * n0 + 35 * start + 35 * task_7 + 280 * i_5 + (int) ((unsigned) (tIdx(x)) % 35)] = sum_2[2 * i_4 + i_5];
                  output_3[35 * (0 + 0 + i_4 * 1) * n0 + 35 * start + 35 * task_7 + 280 * i_5 + (int) ((unsigned) (tIdx(x)) % 35)] = sum_3[2 * i_4 + i_5];
                }
            }
          }
        }
      }
    }
    commit_loads();
  }
}
