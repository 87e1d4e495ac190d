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
  int skew_0;
  int skew_1;
  int skew_2;
  int skew_3;
  int skew_4;
  long long start;
  long long start_0;
  int steps;
  double sum[3 * 4];
  double sum_0[3 * 4];
  double sum_1[3 * 4];
  double sum_2[3 * 4];
  double sum_3[3 * 4];
  int task;
  int task_0;
  int task_1;
  int task_10;
  int task_11;
  int task_12;
  int task_13;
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
  double *const input_tile = (double *) (shared_pool + 76800);
  double *const input_tile_0 = (double *) (shared_pool + 79264);
  double *const input_tile_1 = (double *) (shared_pool + 91520);
  double *const input_tile_2 = (double *) (shared_pool + 103776);
  double *const input_tile_3 = (double *) (shared_pool + 116032);
  double *const input_tile_4 = (double *) (shared_pool + 128288);
  double *const input_tile_5 = (double *) (shared_pool + 140544);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 15360);
  double *const intermediate_tile_1 = (double *) (shared_pool + 30720);
  double *const intermediate_tile_2 = (double *) (shared_pool + 46080);
  double *const intermediate_tile_3 = (double *) (shared_pool + 61440);

  if (tIdx(x) < 200)
  {
    #pragma unroll 4
    for (int step = 0; step <= 1; ++step)
    {
      task = (int) ((unsigned) (tIdx(x)) / 100) + 2 * step;
      if (task < 3)
        input_tile[104 * task + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 100)) / 10) + 10 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 100)) % 10)] = input_1[100 * task + (int) ((unsigned) (tIdx(x)) % 100)];
    }
  }
  visits = (int) (((n0 + 63) / 64 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 64 * tile;
    length = (int) (((n0 + -1 * start < 64) ? n0 + -1 * start : 64));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 64 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 64) ? n0 + -1 * start_0 : 64));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (tIdx(x) < 192)
      {
        if ((n0 * 1) % 2 == 0 && skew == 0)
        {
          #pragma unroll 2
          for (int step_0 = 0; step_0 <= 1; ++step_0)
          {
            task_0 = (int) ((unsigned) (tIdx(x)) / 96) + 2 * step_0;
            if (task_0 < 3)
              load_async16(&(input_tile_5[576 * (int) ((unsigned) (visit) % 3) + 192 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 96)]), &(input_0[3 * (0 + task_0) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 32)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32) < length_0);
          }
        }
        if (!((n0 * 1) % 2 == 0 && skew == 0))
        {
          #pragma unroll 1
          for (int step_1 = 0; step_1 <= 2; ++step_1)
          {
            task_1 = (int) ((unsigned) (tIdx(x)) / 192) + step_1;
            load_async8(&(input_tile_5[576 * (int) ((unsigned) (visit) % 3) + 192 * task_1 + (int) ((unsigned) (tIdx(x)) % 192)]), &(input_0[3 * (0 + task_1) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 64)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 64)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 64) < length_0);
          }
        }
      }
    }
    if (1 < visit)
    {
      task_2 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 8);
      #pragma unroll
      for (int f = 0; f <= 1; ++f)
      {
        #pragma unroll
        for (int f_0 = 0; f_0 <= 3; ++f_0)
        {
          c[4 * f + f_0] = (double) (0);
          c_0[4 * f + f_0] = (double) (0);
          c_1[4 * f + f_0] = (double) (0);
          c_2[4 * f + f_0] = (double) (0);
          c_3[4 * f + f_0] = (double) (0);
        }
      }
      #pragma unroll
      for (int round = 0; round <= 2; ++round)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 1; ++f_1)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line = ((16 * f_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_2 < 29) ? (0 + f_1) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_2 : 29);
            a[2 * f_1 + f_2] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? input_tile[104 * (int) ((unsigned) (line) % 3) + (int) ((unsigned) (line) / 3) + 40 * round + 10 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
          }
        }
        line_0 = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
        b[0] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? input_tile_0[766 * (int) ((unsigned) (current) % 2) + 12 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
        b_0[0] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? input_tile_1[766 * (int) ((unsigned) (current) % 2) + 12 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
        b_1[0] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? input_tile_2[766 * (int) ((unsigned) (current) % 2) + 12 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
        b_2[0] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? input_tile_3[766 * (int) ((unsigned) (current) % 2) + 12 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
        b_3[0] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? input_tile_4[766 * (int) ((unsigned) (current) % 2) + 12 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
        {
          mma_float64(&(c[4 * f_3]), &(a[2 * f_3]), &(b[0]));
          mma_float64(&(c_0[4 * f_3]), &(a[2 * f_3]), &(b_0[0]));
          mma_float64(&(c_1[4 * f_3]), &(a[2 * f_3]), &(b_1[0]));
          mma_float64(&(c_2[4 * f_3]), &(a[2 * f_3]), &(b_2[0]));
          mma_float64(&(c_3[4 * f_3]), &(a[2 * f_3]), &(b_3[0]));
        }
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 1; ++f_4)
      {
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_1 = 16 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
          line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
          if (line_1 < 30)
          {
            intermediate_tile[30 * line_2 + line_1] = c[4 * f_4 + f_5];
            intermediate_tile_0[30 * line_2 + line_1] = c_0[4 * f_4 + f_5];
            intermediate_tile_1[30 * line_2 + line_1] = c_1[4 * f_4 + f_5];
            intermediate_tile_2[30 * line_2 + line_1] = c_2[4 * f_4 + f_5];
            intermediate_tile_3[30 * line_2 + line_1] = c_3[4 * f_4 + f_5];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s44 */;
    if (visit < visits)
    {
      skew_0 = misalignment(&(input[0]));
      if (skew_0 == 0 && tIdx(x) < 255)
      {
        #pragma unroll 2
        for (int step_2 = 0; step_2 <= 1; ++step_2)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 5) + 51 * step_2;
          if (task_3 < 64)
            load_async16(&(input_tile_0[766 * (int) ((unsigned) (visit) % 2) + 12 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 5)]), &(input[10 * start_0 + 10 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 5)]), task_3 < length_0);
        }
      }
      if (!(skew_0 == 0) && tIdx(x) < 250)
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 2; ++step_3)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 10) + 25 * step_3;
          if (task_4 < 64)
            load_async8(&(input_tile_0[766 * (int) ((unsigned) (visit) % 2) + 12 * task_4 + (int) ((unsigned) (tIdx(x)) % 10)]), &(input[10 * start_0 + 10 * task_4 + (int) ((unsigned) (tIdx(x)) % 10)]), task_4 < length_0);
        }
      }
      skew_1 = misalignment(&(input_2[0]));
      if (skew_1 == 0 && tIdx(x) < 255)
      {
        #pragma unroll 2
        for (int step_4 = 0; step_4 <= 1; ++step_4)
        {
          task_5 = (int) ((unsigned) (tIdx(x)) / 5) + 51 * step_4;
          if (task_5 < 64)
            load_async16(&(input_tile_1[766 * (int) ((unsigned) (visit) % 2) + 12 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 5)]), &(input_2[10 * start_0 + 10 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 5)]), task_5 < length_0);
        }
      }
      if (!(skew_1 == 0) && tIdx(x) < 250)
      {
        #pragma unroll 1
        for (int step_5 = 0; step_5 <= 2; ++step_5)
        {
          task_6 = (int) ((unsigned) (tIdx(x)) / 10) + 25 * step_5;
          if (task_6 < 64)
            load_async8(&(input_tile_1[766 * (int) ((unsigned) (visit) % 2) + 12 * task_6 + (int) ((unsigned) (tIdx(x)) % 10)]), &(input_2[10 * start_0 + 10 * task_6 + (int) ((unsigned) (tIdx(x)) % 10)]), task_6 < length_0);
        }
      }
      skew_2 = misalignment(&(input_3[0]));
      if (skew_2 == 0 && tIdx(x) < 255)
      {
        #pragma unroll 2
        for (int step_6 = 0; step_6 <= 1; ++step_6)
        {
          task_7 = (int) ((unsigned) (tIdx(x)) / 5) + 51 * step_6;
          if (task_7 < 64)
            load_async16(&(input_tile_2[766 * (int) ((unsigned) (visit) % 2) + 12 * task_7 + 2 * (int) ((unsigned) (tIdx(x)) % 5)]), &(input_3[10 * start_0 + 10 * task_7 + 2 * (int) ((unsigned) (tIdx(x)) % 5)]), task_7 < length_0);
        }
      }
      if (!(skew_2 == 0) && tIdx(x) < 250)
      {
        #pragma unroll 1
        for (int step_7 = 0; step_7 <= 2; ++step_7)
        {
          task_8 = (int) ((unsigned) (tIdx(x)) / 10) + 25 * step_7;
          if (task_8 < 64)
            load_async8(&(input_tile_2[766 * (int) ((unsigned) (visit) % 2) + 12 * task_8 + (int) ((unsigned) (tIdx(x)) % 10)]), &(input_3[10 * start_0 + 10 * task_8 + (int) ((unsigned) (tIdx(x)) % 10)]), task_8 < length_0);
        }
      }
      skew_3 = misalignment(&(input_4[0]));
      if (skew_3 == 0 && tIdx(x) < 255)
      {
        #pragma unroll 2
        for (int step_8 = 0; step_8 <= 1; ++step_8)
        {
          task_9 = (int) ((unsigned) (tIdx(x)) / 5) + 51 * step_8;
          if (task_9 < 64)
            load_async16(&(input_tile_3[766 * (int) ((unsigned) (visit) % 2) + 12 * task_9 + 2 * (int) ((unsigned) (tIdx(x)) % 5)]), &(input_4[10 * start_0 + 10 * task_9 + 2 * (int) ((unsigned) (tIdx(x)) % 5)]), task_9 < length_0);
        }
      }
      if (!(skew_3 == 0) && tIdx(x) < 250)
      {
        #pragma unroll 1
        for (int step_9 = 0; step_9 <= 2; ++step_9)
        {
          task_10 = (int) ((unsigned) (tIdx(x)) / 10) + 25 * step_9;
          if (task_10 < 64)
            load_async8(&(input_tile_3[766 * (int) ((unsigned) (visit) % 2) + 12 * task_10 + (int) ((unsigned) (tIdx(x)) % 10)]), &(input_4[10 * start_0 + 10 * task_10 + (int) ((unsigned) (tIdx(x)) % 10)]), task_10 < length_0);
        }
      }
      skew_4 = misalignment(&(input_5[0]));
      if (skew_4 == 0 && tIdx(x) < 255)
      {
        #pragma unroll 2
        for (int step_10 = 0; step_10 <= 1; ++step_10)
        {
          task_11 = (int) ((unsigned) (tIdx(x)) / 5) + 51 * step_10;
          if (task_11 < 64)
            load_async16(&(input_tile_4[766 * (int) ((unsigned) (visit) % 2) + 12 * task_11 + 2 * (int) ((unsigned) (tIdx(x)) % 5)]), &(input_5[10 * start_0 + 10 * task_11 + 2 * (int) ((unsigned) (tIdx(x)) % 5)]), task_11 < length_0);
        }
      }
      if (!(skew_4 == 0) && tIdx(x) < 250)
      {
        #pragma unroll 1
        for (int step_11 = 0; step_11 <= 2; ++step_11)
        {
          task_12 = (int) ((unsigned) (tIdx(x)) / 10) + 25 * step_11;
          if (task_12 < 64)
            load_async8(&(input_tile_4[766 * (int) ((unsigned) (visit) % 2) + 12 * task_12 + (int) ((unsigned) (tIdx(x)) % 10)]), &(input_5[10 * start_0 + 10 * task_12 + (int) ((unsigned) (tIdx(x)) % 10)]), task_12 < length_0);
        }
      }
    }
    if (1 < visit && tIdx(x) < 160)
    {
      task_13 = (int) ((unsigned) (tIdx(x)) / 160);
      #pragma unroll
      for (int i = 0; i <= 2; ++i)
      {
        #pragma unroll
        for (int i_0 = 0; i_0 <= 3; ++i_0)
        {
          sum[4 * i + i_0] = (double) (0);
          sum_0[4 * i + i_0] = (double) (0);
          sum_1[4 * i + i_0] = (double) (0);
          sum_2[4 * i + i_0] = (double) (0);
          sum_3[4 * i + i_0] = (double) (0);
        }
      }
      #pragma unroll
      for (int i_1 = 0; i_1 <= 2; ++i_1)
      {
        #pragma unroll
        for (int i_2 = 0; i_2 <= 2; ++i_2)
        {
          #pragma unroll
          for (int i_3 = 0; i_3 <= 3; ++i_3)
          {
            sum[4 * i_2 + i_3] = sum[4 * i_2 + i_3] + input_tile_5[576 * (int) ((unsigned) (current) % 3) + 192 * i_2 + 64 * i_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + 16 * i_3] * intermediate_tile[480 * i_3 + i_1 + 3 * (int) ((unsigned) (tIdx(x)) % 160)];
            sum_0[4 * i_2 + i_3] = sum_0[4 * i_2 + i_3] + input_tile_5[576 * (int) ((unsigned) (current) % 3) + 192 * i_2 + 64 * i_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + 16 * i_3] * intermediate_tile_0[480 * i_3 + i_1 + 3 * (int) ((unsigned) (tIdx(x)) % 160)];
            sum_1[4 * i_2 + i_3] = sum_1[4 * i_2 + i_3] + input_tile_5[576 * (int) ((unsigned) (current) % 3) + 192 * i_2 + 64 * i_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + 16 * i_3] * intermediate_tile_1[480 * i_3 + i_1 + 3 * (int) ((unsigned) (tIdx(x)) % 160)];
            sum_2[4 * i_2 + i_3] = sum_2[4 * i_2 + i_3] + input_tile_5[576 * (int) ((unsigned) (current) % 3) + 192 * i_2 + 64 * i_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + 16 * i_3] * intermediate_tile_2[480 * i_3 + i_1 + 3 * (int) ((unsigned) (tIdx(x)) % 160)];
            sum_3[4 * i_2 + i_3] = sum_3[4 * i_2 + i_3] + input_tile_5[576 * (int) ((unsigned) (current) % 3) + 192 * i_2 + 64 * i_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + 16 * i_3] * intermediate_tile_3[480 * i_3 + i_1 + 3 * (int) ((unsigned) (tIdx(x)) % 160)];
          }
        }
      }
      #pragma unroll
      for (int i_4 = 0; i_4 <= 2; ++i_4)
      {
        #pragma unroll
        for (int i_5 = 0; i_5 <= 3; ++i_5)
          if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + 16 * i_5 < length)
          {
            output[10 * (0 + 0 + i_4 * 1) * n0 + 10 * start + 160 * i_5 + (int) ((unsigned) (tIdx(x)) % 160)] = sum[4 * i_4 + i_5];
            output_0[10 * (0 + 0 + i_4 * 1) * n0 + 10 * start + 160 * i_5 + (int) ((unsigned) (tIdx(x)) % 160)] = sum_0[4 * i_4 + i_5];
            output_1[10 * (0 + 0 + i_4 * 1) * n0 + 10 * start + 160 * i_5 + (int) ((unsigned) (tIdx(x)) % 160)] = sum_1[4 * i_4 + i_5];
            output_2[10 * (0 + 0 + i_4 * 1) * n0 + 10 * start + 160 * i_5 + (int) ((unsigned) (tIdx(x)) % 160)] = sum_2[4 * i_4 + i_5];
            output_3[10 * (0 + 0 + i_4 * 1) * n0 + 10 * start + 160 * i_5 + (int) ((unsigned) (tIdx(x)) % 160)] = sum_3[4 * i_4 + i_5];
          }
      }
    }
    commit_loads();
  }
}
