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

inline __device__ double negative_float64(double a)
{ return -a; }


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double const *__restrict__ input_4, double const *__restrict__ input_5, double const *__restrict__ input_6, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1, double *__restrict__ output_2, double *__restrict__ output_3, double *__restrict__ output_4)
{
  __builtin_assume(threadIdx.x < 256);
  double a[5 * 2 * 2];
  double b[1];
  double b_0[1];
  double b_1[1];
  double b_2[1];
  double b_3[1];
  double b_4[1];
  double c[2 * 4];
  double c_0[2 * 4];
  double c_1[2 * 4];
  double c_2[2 * 4];
  double c_3[2 * 4];
  double c_4[2 * 4];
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
  int skew_5;
  long long start;
  long long start_0;
  int steps;
  int task;
  int task_0;
  int task_1;
  int task_10;
  int task_11;
  int task_12;
  int task_13;
  int task_14;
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
  double value[1];
  double value_0[1];
  double value_1[1];
  double value_2[1];
  double value_3[1];
  double value_4[1];
  int visits;
  double *const input_tile = (double *) (shared_pool + 95136);
  double *const input_tile_0 = (double *) (shared_pool + 115616);
  double *const input_tile_1 = (double *) (shared_pool + 136096);
  double *const input_tile_2 = (double *) (shared_pool + 156576);
  double *const input_tile_3 = (double *) (shared_pool + 177056);
  double *const input_tile_4 = (double *) (shared_pool + 197536);
  double *const input_tile_5 = (double *) (shared_pool + 218016);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 15856);
  double *const intermediate_tile_1 = (double *) (shared_pool + 31712);
  double *const intermediate_tile_2 = (double *) (shared_pool + 47568);
  double *const intermediate_tile_3 = (double *) (shared_pool + 63424);
  double *const intermediate_tile_4 = (double *) (shared_pool + 79280);

  #pragma unroll
  for (int round = 0; round <= 4; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 1; ++f_0)
      {
        line = ((32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 2) + 16 * f + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_0 < 59) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 2) * 2 + f) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_0 : 59);
        a[4 * round + 2 * f + f_0] = input_1[400 * (int) ((unsigned) (line) % 3) + 20 * (int) ((unsigned) (line) / 3) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
      }
    }
  }
  visits = (int) (((n0 + 31) / 32 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 4;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -4;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 32 * tile;
    length = (int) (((n0 + -1 * start < 32) ? n0 + -1 * start : 32));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 32 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 32) ? n0 + -1 * start_0 : 32));
    wait_for_loads(3);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 144)
      {
        task = (int) ((unsigned) (tIdx(x)) / 144);
        load_async16(&(input_tile_5[288 * (int) ((unsigned) (visit) % 5) + 2 * (int) ((unsigned) (tIdx(x)) % 144)]), &(input[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 48)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 16)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0) && tIdx(x) < 192)
      {
        #pragma unroll 1
        for (int step = 0; step <= 1; ++step)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 96) + 2 * step;
          if (task_0 < 3)
            load_async8(&(input_tile_5[288 * (int) ((unsigned) (visit) % 5) + 96 * task_0 + (int) ((unsigned) (tIdx(x)) % 96)]), &(input[3 * (0 + task_0) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 32)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32) < length_0);
        }
      }
    }
    if (3 < visit)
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
          c_4[4 * f_1 + f_2] = (double) (0);
        }
      }
      #pragma unroll
      for (int round_0 = 0; round_0 <= 4; ++round_0)
      {
        line_0 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
        b[0] = input_tile[640 * (int) ((unsigned) (current) % 4) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b_0[0] = input_tile_0[640 * (int) ((unsigned) (current) % 4) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b_1[0] = input_tile_1[640 * (int) ((unsigned) (current) % 4) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b_2[0] = input_tile_2[640 * (int) ((unsigned) (current) % 4) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b_3[0] = input_tile_3[640 * (int) ((unsigned) (current) % 4) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b_4[0] = input_tile_4[640 * (int) ((unsigned) (current) % 4) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
        {
          mma_float64(&(c[4 * f_3]), &(a[4 * round_0 + 2 * f_3]), &(b[0]));
          mma_float64(&(c_0[4 * f_3]), &(a[4 * round_0 + 2 * f_3]), &(b_0[0]));
          mma_float64(&(c_1[4 * f_3]), &(a[4 * round_0 + 2 * f_3]), &(b_1[0]));
          mma_float64(&(c_2[4 * f_3]), &(a[4 * round_0 + 2 * f_3]), &(b_2[0]));
          mma_float64(&(c_3[4 * f_3]), &(a[4 * round_0 + 2 * f_3]), &(b_3[0]));
          mma_float64(&(c_4[4 * f_3]), &(a[4 * round_0 + 2 * f_3]), &(b_4[0]));
        }
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 1; ++f_4)
      {
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 2) + 16 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
          line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 2) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
          if (line_1 < 60)
          {
            intermediate_tile[62 * line_2 + line_1] = c[4 * f_4 + f_5];
            intermediate_tile_0[62 * line_2 + line_1] = c_0[4 * f_4 + f_5];
            intermediate_tile_1[62 * line_2 + line_1] = c_1[4 * f_4 + f_5];
            intermediate_tile_2[62 * line_2 + line_1] = c_2[4 * f_4 + f_5];
            intermediate_tile_3[62 * line_2 + line_1] = c_3[4 * f_4 + f_5];
            intermediate_tile_4[62 * line_2 + line_1] = c_4[4 * f_4 + f_5];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s46 */;
    if (visit < visits)
    {
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 2
        for (int step_0 = 0; step_0 <= 1; ++step_0)
        {
          task_2 = tIdx(x) + 256 * step_0;
          if (task_2 < 320)
            load_async16(&(input_tile[640 * (int) ((unsigned) (visit) % 4) + 2 * task_2]), &(input_0[20 * start_0 + 2 * task_2]), 2 * task_2 < 20 * length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 2; ++step_1)
        {
          task_3 = tIdx(x) + 256 * step_1;
          if (task_3 < 640)
            load_async8(&(input_tile[640 * (int) ((unsigned) (visit) % 4) + task_3]), &(input_0[20 * start_0 + task_3]), task_3 < 20 * length_0);
        }
      }
      skew_1 = misalignment(&(input_3[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 2
        for (int step_2 = 0; step_2 <= 1; ++step_2)
        {
          task_4 = tIdx(x) + 256 * step_2;
          if (task_4 < 320)
            load_async16(&(input_tile_0[640 * (int) ((unsigned) (visit) % 4) + 2 * task_4]), &(input_3[20 * start_0 + 2 * task_4]), 2 * task_4 < 20 * length_0);
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 2; ++step_3)
        {
          task_5 = tIdx(x) + 256 * step_3;
          if (task_5 < 640)
            load_async8(&(input_tile_0[640 * (int) ((unsigned) (visit) % 4) + task_5]), &(input_3[20 * start_0 + task_5]), task_5 < 20 * length_0);
        }
      }
      skew_2 = misalignment(&(input_5[0]));
      if (skew_2 == 0)
      {
        #pragma unroll 2
        for (int step_4 = 0; step_4 <= 1; ++step_4)
        {
          task_6 = tIdx(x) + 256 * step_4;
          if (task_6 < 320)
            load_async16(&(input_tile_1[640 * (int) ((unsigned) (visit) % 4) + 2 * task_6]), &(input_5[20 * start_0 + 2 * task_6]), 2 * task_6 < 20 * length_0);
        }
      }
      if (!(skew_2 == 0))
      {
        #pragma unroll 1
        for (int step_5 = 0; step_5 <= 2; ++step_5)
        {
          task_7 = tIdx(x) + 256 * step_5;
          if (task_7 < 640)
            load_async8(&(input_tile_1[640 * (int) ((unsigned) (visit) % 4) + task_7]), &(input_5[20 * start_0 + task_7]), task_7 < 20 * length_0);
        }
      }
      skew_3 = misalignment(&(input_2[0]));
      if (skew_3 == 0)
      {
        #pragma unroll 2
        for (int step_6 = 0; step_6 <= 1; ++step_6)
        {
          task_8 = tIdx(x) + 256 * step_6;
          if (task_8 < 320)
            load_async16(&(input_tile_2[640 * (int) ((unsigned) (visit) % 4) + 2 * task_8]), &(input_2[20 * start_0 + 2 * task_8]), 2 * task_8 < 20 * length_0);
        }
      }
      if (!(skew_3 == 0))
      {
        #pragma unroll 1
        for (int step_7 = 0; step_7 <= 2; ++step_7)
        {
          task_9 = tIdx(x) + 256 * step_7;
          if (task_9 < 640)
            load_async8(&(input_tile_2[640 * (int) ((unsigned) (visit) % 4) + task_9]), &(input_2[20 * start_0 + task_9]), task_9 < 20 * length_0);
        }
      }
      skew_4 = misalignment(&(input_4[0]));
      if (skew_4 == 0)
      {
        #pragma unroll 2
        for (int step_8 = 0; step_8 <= 1; ++step_8)
        {
          task_10 = tIdx(x) + 256 * step_8;
          if (task_10 < 320)
            load_async16(&(input_tile_3[640 * (int) ((unsigned) (visit) % 4) + 2 * task_10]), &(input_4[20 * start_0 + 2 * task_10]), 2 * task_10 < 20 * length_0);
        }
      }
      if (!(skew_4 == 0))
      {
        #pragma unroll 1
        for (int step_9 = 0; step_9 <= 2; ++step_9)
        {
          task_11 = tIdx(x) + 256 * step_9;
          if (task_11 < 640)
            load_async8(&(input_tile_3[640 * (int) ((unsigned) (visit) % 4) + task_11]), &(input_4[20 * start_0 + task_11]), task_11 < 20 * length_0);
        }
      }
      skew_5 = misalignment(&(input_6[0]));
      if (skew_5 == 0)
      {
        #pragma unroll 2
        for (int step_10 = 0; step_10 <= 1; ++step_10)
        {
          task_12 = tIdx(x) + 256 * step_10;
          if (task_12 < 320)
            load_async16(&(input_tile_4[640 * (int) ((unsigned) (visit) % 4) + 2 * task_12]), &(input_6[20 * start_0 + 2 * task_12]), 2 * task_12 < 20 * length_0);
        }
      }
      if (!(skew_5 == 0))
      {
        #pragma unroll 1
        for (int step_11 = 0; step_11 <= 2; ++step_11)
        {
          task_13 = tIdx(x) + 256 * step_11;
          if (task_13 < 640)
            load_async8(&(input_tile_4[640 * (int) ((unsigned) (visit) % 4) + task_13]), &(input_6[20 * start_0 + task_13]), task_13 < 20 * length_0);
        }
      }
    }
    if (3 < visit && tIdx(x) < 240)
    {
      #pragma unroll 1
      for (int step_12 = 0; step_12 <= 2; ++step_12)
      {
        task_14 = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step_12;
        if (task_14 < 32)
        {
          value[0] = input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14] * intermediate_tile[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20)] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 32] * intermediate_tile[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 1] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 64] * intermediate_tile[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 2] + negative_float64(input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 96] * intermediate_tile_0[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20)] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 128] * intermediate_tile_0[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 1] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 160] * intermediate_tile_0[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 2]);
          value_0[0] = input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 192] * intermediate_tile_0[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20)] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 224] * intermediate_tile_0[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 1] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 256] * intermediate_tile_0[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 2] + negative_float64(input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14] * intermediate_tile_1[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20)] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 32] * intermediate_tile_1[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 1] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 64] * intermediate_tile_1[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 2]);
          value_1[0] = input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 96] * intermediate_tile_1[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20)] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 128] * intermediate_tile_1[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 1] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 160] * intermediate_tile_1[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 2] + negative_float64(input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 192] * intermediate_tile[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20)] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 224] * intermediate_tile[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 1] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 256] * intermediate_tile[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 2]);
          value_2[0] = input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 96] * intermediate_tile_2[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20)] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 128] * intermediate_tile_2[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 1] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 160] * intermediate_tile_2[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 2] + negative_float64(input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14] * intermediate_tile_3[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20)] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 32] * intermediate_tile_3[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 1] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 64] * intermediate_tile_3[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 2]);
          value_3[0] = input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 192] * intermediate_tile_3[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20)] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 224] * intermediate_tile_3[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 1] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 256] * intermediate_tile_3[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 2] + negative_float64(input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 96] * intermediate_tile_4[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20)] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 128] * intermediate_tile_4[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 1] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 160] * intermediate_tile_4[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 2]);
          value_4[0] = input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14] * intermediate_tile_4[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20)] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 32] * intermediate_tile_4[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 1] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 64] * intermediate_tile_4[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 2] + negative_float64(input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 192] * intermediate_tile_2[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20)] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 224] * intermediate_tile_2[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 1] + input_tile_5[288 * (int) ((unsigned) (current) % 5) + task_14 + 256] * intermediate_tile_2[62 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 2]);
          if (task_14 < length)
          {
            output[20 * start + 20 * task_14 + (int) ((unsigned) (tIdx(x)) % 20)] = value[0];
            output_1[20 * start + 20 * task_14 + (int) ((unsigned) (tIdx(x)) % 20)] = value_0[0];
            output_3[20 * start + 20 * task_14 + (int) ((unsigned) (tIdx(x)) % 20)] = value_1[0];
            output_0[20 * start + 20 * task_14 + (int) ((unsigned) (tIdx(x)) % 20)] = value_2[0];
            output_2[20 * start + 20 * task_14 + (int) ((unsigned) (tIdx(x)) % 20)] = value_3[0];
            output_4[20 * start + 20 * task_14 + (int) ((unsigned) (tIdx(x)) % 20)] = value_4[0];
          }
        }
      }
    }
    commit_loads();
  }
}
