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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double const *__restrict__ input_4, double const *__restrict__ input_5, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1, double *__restrict__ output_2, double *__restrict__ output_3)
{
  __builtin_assume(threadIdx.x < 256);
  double a[5 * 2];
  double b[1];
  double b_0[1];
  double b_1[1];
  double b_2[1];
  double b_3[1];
  double c[4];
  double c_0[4];
  double c_1[4];
  double c_2[4];
  double c_3[4];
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
  int skew_6;
  int skew_7;
  int skew_8;
  int skew_9;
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
  int task_10;
  int task_11;
  int task_12;
  int task_13;
  int task_14;
  int task_15;
  int task_16;
  int task_17;
  int task_18;
  int task_19;
  int task_2;
  int task_20;
  int task_21;
  int task_22;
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
  double *const input_tile = (double *) (shared_pool + 43120);
  double *const input_tile_0 = (double *) (shared_pool + 53360);
  double *const input_tile_1 = (double *) (shared_pool + 63600);
  double *const input_tile_2 = (double *) (shared_pool + 73840);
  double *const input_tile_3 = (double *) (shared_pool + 84080);
  double *const input_tile_4 = (double *) (shared_pool + 144000);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 8624);
  double *const intermediate_tile_1 = (double *) (shared_pool + 17248);
  double *const intermediate_tile_2 = (double *) (shared_pool + 25872);
  double *const intermediate_tile_3 = (double *) (shared_pool + 34496);
  double *const output_tile = (double *) (shared_pool + 94320);
  double *const output_tile_0 = (double *) (shared_pool + 104256);
  double *const output_tile_1 = (double *) (shared_pool + 114192);
  double *const output_tile_2 = (double *) (shared_pool + 124128);
  double *const output_tile_3 = (double *) (shared_pool + 134064);

  #pragma unroll
  for (int round = 0; round <= 4; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = ((16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f < 59) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) * 1 + 0) * 16 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f : 59);
      a[2 * round + f] = input_1[400 * (int) ((unsigned) (line) % 3) + 20 * (int) ((unsigned) (line) / 3) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
    }
  }
  visits = (int) (((n0 + 15) / 16 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 4;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -4;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 16 * tile;
    length = (int) (((n0 + -1 * start < 16) ? n0 + -1 * start : 16));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 16 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 16) ? n0 + -1 * start_0 : 16));
    wait_for_loads(3);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (3 < visit)
    {
      task = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 8);
      #pragma unroll
      for (int f_0 = 0; f_0 <= 3; ++f_0)
      {
        c[f_0] = (double) (0);
        c_0[f_0] = (double) (0);
        c_1[f_0] = (double) (0);
        c_2[f_0] = (double) (0);
        c_3[f_0] = (double) (0);
      }
      #pragma unroll
      for (int round_0 = 0; round_0 <= 4; ++round_0)
      {
        line_0 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
        b[0] = input_tile[320 * (int) ((unsigned) (current) % 4) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b_0[0] = input_tile_0[320 * (int) ((unsigned) (current) % 4) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b_1[0] = input_tile_1[320 * (int) ((unsigned) (current) % 4) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b_2[0] = input_tile_2[320 * (int) ((unsigned) (current) % 4) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b_3[0] = input_tile_3[320 * (int) ((unsigned) (current) % 4) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        mma_float64(&(c[0]), &(a[2 * round_0]), &(b[0]));
        mma_float64(&(c_0[0]), &(a[2 * round_0]), &(b_0[0]));
        mma_float64(&(c_1[0]), &(a[2 * round_0]), &(b_1[0]));
        mma_float64(&(c_2[0]), &(a[2 * round_0]), &(b_2[0]));
        mma_float64(&(c_3[0]), &(a[2 * round_0]), &(b_3[0]));
      }
      #pragma unroll
      for (int f_1 = 0; f_1 <= 3; ++f_1)
      {
        line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_1) / 2);
        line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_1) % 2);
        if (line_1 < 60)
        {
          intermediate_tile[line_2 + 18 * line_1] = c[f_1];
          intermediate_tile_0[line_2 + 18 * line_1] = c_0[f_1];
          intermediate_tile_1[line_2 + 18 * line_1] = c_1[f_1];
          intermediate_tile_2[line_2 + 18 * line_1] = c_2[f_1];
          intermediate_tile_3[line_2 + 18 * line_1] = c_3[f_1];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s37 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0 && tIdx(x) < 160)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 160);
        load_async16(&(input_tile[320 * (int) ((unsigned) (visit) % 4) + 2 * (int) ((unsigned) (tIdx(x)) % 160)]), &(input[20 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 160)]), 2 * (int) ((unsigned) (tIdx(x)) % 160) < 20 * length_0);
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step = 0; step <= 1; ++step)
        {
          task_1 = tIdx(x) + 256 * step;
          if (task_1 < 320)
            load_async8(&(input_tile[320 * (int) ((unsigned) (visit) % 4) + task_1]), &(input[20 * start_0 + task_1]), task_1 < 20 * length_0);
        }
      }
      skew_0 = misalignment(&(input_2[0]));
      if (skew_0 == 0 && tIdx(x) < 160)
      {
        task_2 = (int) ((unsigned) (tIdx(x)) / 160);
        load_async16(&(input_tile_0[320 * (int) ((unsigned) (visit) % 4) + 2 * (int) ((unsigned) (tIdx(x)) % 160)]), &(input_2[20 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 160)]), 2 * (int) ((unsigned) (tIdx(x)) % 160) < 20 * length_0);
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 1; ++step_0)
        {
          task_3 = tIdx(x) + 256 * step_0;
          if (task_3 < 320)
            load_async8(&(input_tile_0[320 * (int) ((unsigned) (visit) % 4) + task_3]), &(input_2[20 * start_0 + task_3]), task_3 < 20 * length_0);
        }
      }
      skew_1 = misalignment(&(input_3[0]));
      if (skew_1 == 0 && tIdx(x) < 160)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 160);
        load_async16(&(input_tile_1[320 * (int) ((unsigned) (visit) % 4) + 2 * (int) ((unsigned) (tIdx(x)) % 160)]), &(input_3[20 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 160)]), 2 * (int) ((unsigned) (tIdx(x)) % 160) < 20 * length_0);
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 1; ++step_1)
        {
          task_5 = tIdx(x) + 256 * step_1;
          if (task_5 < 320)
            load_async8(&(input_tile_1[320 * (int) ((unsigned) (visit) % 4) + task_5]), &(input_3[20 * start_0 + task_5]), task_5 < 20 * length_0);
        }
      }
      skew_2 = misalignment(&(input_4[0]));
      if (skew_2 == 0 && tIdx(x) < 160)
      {
        task_6 = (int) ((unsigned) (tIdx(x)) / 160);
        load_async16(&(input_tile_2[320 * (int) ((unsigned) (visit) % 4) + 2 * (int) ((unsigned) (tIdx(x)) % 160)]), &(input_4[20 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 160)]), 2 * (int) ((unsigned) (tIdx(x)) % 160) < 20 * length_0);
      }
      if (!(skew_2 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 1; ++step_2)
        {
          task_7 = tIdx(x) + 256 * step_2;
          if (task_7 < 320)
            load_async8(&(input_tile_2[320 * (int) ((unsigned) (visit) % 4) + task_7]), &(input_4[20 * start_0 + task_7]), task_7 < 20 * length_0);
        }
      }
      skew_3 = misalignment(&(input_5[0]));
      if (skew_3 == 0 && tIdx(x) < 160)
      {
        task_8 = (int) ((unsigned) (tIdx(x)) / 160);
        load_async16(&(input_tile_3[320 * (int) ((unsigned) (visit) % 4) + 2 * (int) ((unsigned) (tIdx(x)) % 160)]), &(input_5[20 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 160)]), 2 * (int) ((unsigned) (tIdx(x)) % 160) < 20 * length_0);
      }
      if (!(skew_3 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 1; ++step_3)
        {
          task_9 = tIdx(x) + 256 * step_3;
          if (task_9 < 320)
            load_async8(&(input_tile_3[320 * (int) ((unsigned) (visit) % 4) + task_9]), &(input_5[20 * start_0 + task_9]), task_9 < 20 * length_0);
        }
      }
    }
    if (3 < visit && tIdx(x) < 160)
    {
      task_10 = (int) ((unsigned) (tIdx(x)) / 160);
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
            sum[2 * i_2 + i_3] = sum[2 * i_2 + i_3] + input_tile_4[144 * (int) ((unsigned) (current) % 4) + 48 * i_2 + 16 * i_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10)] * intermediate_tile[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + 54 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 10) + 540 * i_3 + 18 * i_1];
            sum_0[2 * i_2 + i_3] = sum_0[2 * i_2 + i_3] + input_tile_4[144 * (int) ((unsigned) (current) % 4) + 48 * i_2 + 16 * i_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10)] * intermediate_tile_0[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + 54 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 10) + 540 * i_3 + 18 * i_1];
            sum_1[2 * i_2 + i_3] = sum_1[2 * i_2 + i_3] + input_tile_4[144 * (int) ((unsigned) (current) % 4) + 48 * i_2 + 16 * i_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10)] * intermediate_tile_1[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + 54 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 10) + 540 * i_3 + 18 * i_1];
            sum_2[2 * i_2 + i_3] = sum_2[2 * i_2 + i_3] + input_tile_4[144 * (int) ((unsigned) (current) % 4) + 48 * i_2 + 16 * i_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10)] * intermediate_tile_2[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + 54 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 10) + 540 * i_3 + 18 * i_1];
            sum_3[2 * i_2 + i_3] = sum_3[2 * i_2 + i_3] + input_tile_4[144 * (int) ((unsigned) (current) % 4) + 48 * i_2 + 16 * i_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10)] * intermediate_tile_3[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + 54 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 10) + 540 * i_3 + 18 * i_1];
          }
        }
      }
      #pragma unroll
      for (int i_4 = 0; i_4 <= 2; ++i_4)
      {
        #pragma unroll
        for (int i_5 = 0; i_5 <= 1; ++i_5)
        {
          output_tile[416 * i_4 + 26 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 10) + 10 * i_5] = sum[2 * i_4 + i_5];
          output_tile_0[416 * i_4 + 26 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 10) + 10 * i_5] = sum_0[2 * i_4 + i_5];
          output_tile_1[416 * i_4 + 26 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 10) + 10 * i_5] = sum_1[2 * i_4 + i_5];
          output_tile_2[416 * i_4 + 26 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 10) + 10 * i_5] = sum_2[2 * i_4 + i_5];
          output_tile_3[416 * i_4 + 26 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 10) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 10) + 10 * i_5] = sum_3[2 * i_4 + i_5];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s79 */;
    if (visit < visits)
    {
      skew_4 = misalignment(&(input_0[0]));
      if ((n0 * 1) % 2 == 0 && skew_4 == 0 && tIdx(x) < 72)
      {
        task_11 = (int) ((unsigned) (tIdx(x)) / 72);
        load_async16(&(input_tile_4[144 * (int) ((unsigned) (visit) % 4) + 2 * (int) ((unsigned) (tIdx(x)) % 72)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 24)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 8)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew_4 == 0) && tIdx(x) < 144)
      {
        task_12 = (int) ((unsigned) (tIdx(x)) / 144);
        load_async8(&(input_tile_4[144 * (int) ((unsigned) (visit) % 4) + (int) ((unsigned) (tIdx(x)) % 144)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 48)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 16)) % 3)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16) < length_0);
      }
    }
    commit_loads();
    if (3 < visit)
    {
      skew_5 = misalignment(&(output[0]));
      if (skew_5 == 0 && tIdx(x) < 250)
      {
        #pragma unroll 2
        for (int step_4 = 0; step_4 <= 1; ++step_4)
        {
          task_13 = (int) ((unsigned) (tIdx(x)) / 10) + 25 * step_4;
          if ((int) ((unsigned) (task_13) % 16) < length && task_13 < 48)
            store_wide16(&(output[20 * (0 + (int) ((unsigned) (task_13) / 16)) * n0 + 20 * start + 20 * (int) ((unsigned) (task_13) % 16) + 2 * (int) ((unsigned) (tIdx(x)) % 10)]), &(output_tile[2 * (int) ((unsigned) (tIdx(x)) % 10) + 26 * task_13]));
        }
      }
      if (!(skew_5 == 0) && tIdx(x) < 240)
      {
        #pragma unroll 1
        for (int step_5 = 0; step_5 <= 3; ++step_5)
        {
          task_14 = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step_5;
          if ((int) ((unsigned) (task_14) % 16) < length)
            output[20 * (0 + (int) ((unsigned) (task_14) / 16)) * n0 + 20 * start + 20 * (int) ((unsigned) (task_14) % 16) + (int) ((unsigned) (tIdx(x)) % 20)] = output_tile[(int) ((unsigned) (tIdx(x)) % 20) + 26 * task_14];
        }
      }
      skew_6 = misalignment(&(output_0[0]));
      if (skew_6 == 0 && tIdx(x) < 250)
      {
        #pragma unroll 2
        for (int step_6 = 0; step_6 <= 1; ++step_6)
        {
          task_15 = (int) ((unsigned) (tIdx(x)) / 10) + 25 * step_6;
          if ((int) ((unsigned) (task_15) % 16) < length && task_15 < 48)
            store_wide16(&(output_0[20 * (0 + (int) ((unsigned) (task_15) / 16)) * n0 + 20 * start + 20 * (int) ((unsigned) (task_15) % 16) + 2 * (int) ((unsigned) (tIdx(x)) % 10)]), &(output_tile_0[2 * (int) ((unsigned) (tIdx(x)) % 10) + 26 * task_15]));
        }
      }
      if (!(skew_6 == 0) && tIdx(x) < 240)
      {
        #pragma unroll 1
        for (int step_7 = 0; step_7 <= 3; ++step_7)
        {
          task_16 = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step_7;
          if ((int) ((unsigned) (task_16) % 16) < length)
            output_0[20 * (0 + (int) ((unsigned) (task_16) / 16)) * n0 + 20 * start + 20 * (int) ((unsigned) (task_16) % 16) + (int) ((unsigned) (tIdx(x)) % 20)] = output_tile_0[(int) ((unsigned) (tIdx(x)) % 20) + 26 * task_16];
        }
      }
      skew_7 = misalignment(&(output_1[0]));
      if (skew_7 == 0 && tIdx(x) < 250)
      {
        #pragma unroll 2
        for (int step_8 = 0; step_8 <= 1; ++step_8)
        {
          task_17 = (int) ((unsigned) (tIdx(x)) / 10) + 25 * step_8;
          if ((int) ((unsigned) (task_17) % 16) < length && task_17 < 48)
            store_wide16(&(output_1[20 * (0 + (int) ((unsigned) (task_17) / 16)) * n0 + 20 * start + 20 * (int) ((unsigned) (task_17) % 16) + 2 * (int) ((unsigned) (tIdx(x)) % 10)]), &(output_tile_1[2 * (int) ((unsigned) (tIdx(x)) % 10) + 26 * task_17]));
        }
      }
      if (!(skew_7 == 0) && tIdx(x) < 240)
      {
        #pragma unroll 1
        for (int step_9 = 0; step_9 <= 3; ++step_9)
        {
          task_18 = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step_9;
          if ((int) ((unsigned) (task_18) % 16) < length)
            output_1[20 * (0 + (int) ((unsigned) (task_18) / 16)) * n0 + 20 * start + 20 * (int) ((unsigned) (task_18) % 16) + (int) ((unsigned) (tIdx(x)) % 20)] = output_tile_1[(int) ((unsigned) (tIdx(x)) % 20) + 26 * task_18];
        }
      }
      skew_8 = misalignment(&(output_2[0]));
      if (skew_8 == 0 && tIdx(x) < 250)
      {
        #pragma unroll 2
        for (int step_10 = 0; step_10 <= 1; ++step_10)
        {
          task_19 = (int) ((unsigned) (tIdx(x)) / 10) + 25 * step_10;
          if ((int) ((unsigned) (task_19) % 16) < length && task_19 < 48)
            store_wide16(&(output_2[20 * (0 + (int) ((unsigned) (task_19) / 16)) * n0 + 20 * start + 20 * (int) ((unsigned) (task_19) % 16) + 2 * (int) ((unsigned) (tIdx(x)) % 10)]), &(output_tile_2[2 * (int) ((unsigned) (tIdx(x)) % 10) + 26 * task_19]));
        }
      }
      if (!(skew_8 == 0) && tIdx(x) < 240)
      {
        #pragma unroll 1
        for (int step_11 = 0; step_11 <= 3; ++step_11)
        {
          task_20 = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step_11;
          if ((int) ((unsigned) (task_20) % 16) < length)
            output_2[20 * (0 + (int) ((unsigned) (task_20) / 16)) * n0 + 20 * start + 20 * (int) ((unsigned) (task_20) % 16) + (int) ((unsigned) (tIdx(x)) % 20)] = output_tile_2[(int) ((unsigned) (tIdx(x)) % 20) + 26 * task_20];
        }
      }
      skew_9 = misalignment(&(output_3[0]));
      if (skew_9 == 0 && tIdx(x) < 250)
      {
        #pragma unroll 2
        for (int step_12 = 0; step_12 <= 1; ++step_12)
        {
          task_21 = (int) ((unsigned) (tIdx(x)) / 10) + 25 * step_12;
          if ((int) ((unsigned) (task_21) % 16) < length && task_21 < 48)
            store_wide16(&(output_3[20 * (0 + (int) ((unsigned) (task_21) / 16)) * n0 + 20 * start + 20 * (int) ((unsigned) (task_21) % 16) + 2 * (int) ((unsigned) (tIdx(x)) % 10)]), &(output_tile_3[2 * (int) ((unsigned) (tIdx(x)) % 10) + 26 * task_21]));
        }
      }
      if (!(skew_9 == 0) && tIdx(x) < 240)
      {
        #pragma unroll 1
        for (int step_13 = 0; step_13 <= 3; ++step_13)
        {
          task_22 = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step_13;
          if ((int) ((unsigned) (task_22) % 16) < length)
            output_3[20 * (0 + (int) ((unsigned) (task_22) / 16)) * n0 + 20 * start + 20 * (int) ((unsigned) (task_22) % 16) + (int) ((unsigned) (tIdx(x)) % 20)] = output_tile_3[(int) ((unsigned) (tIdx(x)) % 20) + 26 * task_22];
        }
      }
    }
  }
}
