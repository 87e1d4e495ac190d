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
  double sum[2];
  double sum_0[2];
  double sum_1[2];
  double sum_2[2];
  double sum_3[2];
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
  double *const input_tile = (double *) (shared_pool + 19200);
  double *const input_tile_0 = (double *) (shared_pool + 23040);
  double *const input_tile_1 = (double *) (shared_pool + 26880);
  double *const input_tile_2 = (double *) (shared_pool + 30720);
  double *const input_tile_3 = (double *) (shared_pool + 34560);
  double *const input_tile_4 = (double *) (shared_pool + 57600);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 3840);
  double *const intermediate_tile_1 = (double *) (shared_pool + 7680);
  double *const intermediate_tile_2 = (double *) (shared_pool + 11520);
  double *const intermediate_tile_3 = (double *) (shared_pool + 15360);
  double *const output_tile = (double *) (shared_pool + 38400);
  double *const output_tile_0 = (double *) (shared_pool + 42240);
  double *const output_tile_1 = (double *) (shared_pool + 46080);
  double *const output_tile_2 = (double *) (shared_pool + 49920);
  double *const output_tile_3 = (double *) (shared_pool + 53760);

  #pragma unroll
  for (int round = 0; round <= 4; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = ((16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f < 59) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) * 1 + 0) * 16 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f : 59);
      a[2 * round + f] = input_1[400 * (int) ((unsigned) (line) % 3) + 20 * (int) ((unsigned) (line) / 3) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
    }
  }
  visits = (int) (((n0 + 7) / 8 + -1 * bIdx(x) + 263) / 264);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = bIdx(x) + 264 * (long long) (current);
    start = 8 * tile;
    length = (int) (((n0 + -1 * start < 8) ? n0 + -1 * start : 8));
    tile_0 = bIdx(x) + 264 * (long long) (visit);
    start_0 = 8 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 8) ? n0 + -1 * start_0 : 8));
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (2 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 4)
    {
      task = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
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
        line_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
        b[0] = input_tile[160 * (int) ((unsigned) (current) % 3) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b_0[0] = input_tile_0[160 * (int) ((unsigned) (current) % 3) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b_1[0] = input_tile_1[160 * (int) ((unsigned) (current) % 3) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b_2[0] = input_tile_2[160 * (int) ((unsigned) (current) % 3) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b_3[0] = input_tile_3[160 * (int) ((unsigned) (current) % 3) + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        mma_float64(&(c[0]), &(a[2 * round_0]), &(b[0]));
        mma_float64(&(c_0[0]), &(a[2 * round_0]), &(b_0[0]));
        mma_float64(&(c_1[0]), &(a[2 * round_0]), &(b_1[0]));
        mma_float64(&(c_2[0]), &(a[2 * round_0]), &(b_2[0]));
        mma_float64(&(c_3[0]), &(a[2 * round_0]), &(b_3[0]));
      }
      #pragma unroll
      for (int f_1 = 0; f_1 <= 3; ++f_1)
      {
        line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_1) / 2);
        line_2 = 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_1) % 2);
        if (line_1 < 60)
        {
          intermediate_tile[60 * line_2 + line_1] = c[f_1];
          intermediate_tile_0[60 * line_2 + line_1] = c_0[f_1];
          intermediate_tile_1[60 * line_2 + line_1] = c_1[f_1];
          intermediate_tile_2[60 * line_2 + line_1] = c_2[f_1];
          intermediate_tile_3[60 * line_2 + line_1] = c_3[f_1];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s37 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0 && tIdx(x) < 80)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 80);
        load_async16(&(input_tile[160 * (int) ((unsigned) (visit) % 3) + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), &(input[20 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), 2 * (int) ((unsigned) (tIdx(x)) % 80) < 20 * length_0);
      }
      if (!(skew == 0) && tIdx(x) < 160)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 160);
        load_async8(&(input_tile[160 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 160)]), &(input[20 * start_0 + (int) ((unsigned) (tIdx(x)) % 160)]), (int) ((unsigned) (tIdx(x)) % 160) < 20 * length_0);
      }
      skew_0 = misalignment(&(input_2[0]));
      if (skew_0 == 0 && tIdx(x) < 80)
      {
        task_2 = (int) ((unsigned) (tIdx(x)) / 80);
        load_async16(&(input_tile_0[160 * (int) ((unsigned) (visit) % 3) + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), &(input_2[20 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), 2 * (int) ((unsigned) (tIdx(x)) % 80) < 20 * length_0);
      }
      if (!(skew_0 == 0) && tIdx(x) < 160)
      {
        task_3 = (int) ((unsigned) (tIdx(x)) / 160);
        load_async8(&(input_tile_0[160 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 160)]), &(input_2[20 * start_0 + (int) ((unsigned) (tIdx(x)) % 160)]), (int) ((unsigned) (tIdx(x)) % 160) < 20 * length_0);
      }
      skew_1 = misalignment(&(input_3[0]));
      if (skew_1 == 0 && tIdx(x) < 80)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 80);
        load_async16(&(input_tile_1[160 * (int) ((unsigned) (visit) % 3) + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), &(input_3[20 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), 2 * (int) ((unsigned) (tIdx(x)) % 80) < 20 * length_0);
      }
      if (!(skew_1 == 0) && tIdx(x) < 160)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 160);
        load_async8(&(input_tile_1[160 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 160)]), &(input_3[20 * start_0 + (int) ((unsigned) (tIdx(x)) % 160)]), (int) ((unsigned) (tIdx(x)) % 160) < 20 * length_0);
      }
      skew_2 = misalignment(&(input_4[0]));
      if (skew_2 == 0 && tIdx(x) < 80)
      {
        task_6 = (int) ((unsigned) (tIdx(x)) / 80);
        load_async16(&(input_tile_2[160 * (int) ((unsigned) (visit) % 3) + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), &(input_4[20 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), 2 * (int) ((unsigned) (tIdx(x)) % 80) < 20 * length_0);
      }
      if (!(skew_2 == 0) && tIdx(x) < 160)
      {
        task_7 = (int) ((unsigned) (tIdx(x)) / 160);
        load_async8(&(input_tile_2[160 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 160)]), &(input_4[20 * start_0 + (int) ((unsigned) (tIdx(x)) % 160)]), (int) ((unsigned) (tIdx(x)) % 160) < 20 * length_0);
      }
      skew_3 = misalignment(&(input_5[0]));
      if (skew_3 == 0 && tIdx(x) < 80)
      {
        task_8 = (int) ((unsigned) (tIdx(x)) / 80);
        load_async16(&(input_tile_3[160 * (int) ((unsigned) (visit) % 3) + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), &(input_5[20 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), 2 * (int) ((unsigned) (tIdx(x)) % 80) < 20 * length_0);
      }
      if (!(skew_3 == 0) && tIdx(x) < 160)
      {
        task_9 = (int) ((unsigned) (tIdx(x)) / 160);
        load_async8(&(input_tile_3[160 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 160)]), &(input_5[20 * start_0 + (int) ((unsigned) (tIdx(x)) % 160)]), (int) ((unsigned) (tIdx(x)) % 160) < 20 * length_0);
      }
    }
    if (2 < visit && tIdx(x) < 240)
    {
      task_10 = (int) ((unsigned) (tIdx(x)) / 240);
      #pragma unroll
      for (int i = 0; i <= 1; ++i)
      {
        sum[i] = (double) (0);
        sum_0[i] = (double) (0);
        sum_1[i] = (double) (0);
        sum_2[i] = (double) (0);
        sum_3[i] = (double) (0);
      }
      #pragma unroll
      for (int i_0 = 0; i_0 <= 2; ++i_0)
      {
        #pragma unroll
        for (int i_1 = 0; i_1 <= 1; ++i_1)
        {
          sum[i_1] = sum[i_1] + input_tile_4[72 * (int) ((unsigned) (current) % 3) + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80) + 8 * i_0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20)) % 4) + 4 * i_1] * intermediate_tile[240 * i_1 + i_0 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)];
          sum_0[i_1] = sum_0[i_1] + input_tile_4[72 * (int) ((unsigned) (current) % 3) + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80) + 8 * i_0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20)) % 4) + 4 * i_1] * intermediate_tile_0[240 * i_1 + i_0 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)];
          sum_1[i_1] = sum_1[i_1] + input_tile_4[72 * (int) ((unsigned) (current) % 3) + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80) + 8 * i_0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20)) % 4) + 4 * i_1] * intermediate_tile_1[240 * i_1 + i_0 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)];
          sum_2[i_1] = sum_2[i_1] + input_tile_4[72 * (int) ((unsigned) (current) % 3) + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80) + 8 * i_0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20)) % 4) + 4 * i_1] * intermediate_tile_2[240 * i_1 + i_0 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)];
          sum_3[i_1] = sum_3[i_1] + input_tile_4[72 * (int) ((unsigned) (current) % 3) + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80) + 8 * i_0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20)) % 4) + 4 * i_1] * intermediate_tile_3[240 * i_1 + i_0 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)];
        }
      }
      #pragma unroll
      for (int i_2 = 0; i_2 <= 1; ++i_2)
      {
        output_tile[160 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80) + 80 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)] = sum[i_2];
        output_tile_0[160 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80) + 80 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)] = sum_0[i_2];
        output_tile_1[160 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80) + 80 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)] = sum_1[i_2];
        output_tile_2[160 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80) + 80 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)] = sum_2[i_2];
        output_tile_3[160 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80) + 80 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)] = sum_3[i_2];
      }
    }
    __syncthreads() /* Barrier inserted due to s79 */;
    if (visit < visits)
    {
      skew_4 = misalignment(&(input_0[0]));
      if ((n0 * 1) % 2 == 0 && skew_4 == 0 && tIdx(x) < 36)
      {
        task_11 = (int) ((unsigned) (tIdx(x)) / 36);
        load_async16(&(input_tile_4[72 * (int) ((unsigned) (visit) % 3) + 2 * (int) ((unsigned) (tIdx(x)) % 36)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) / 12)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) / 4)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) % 4)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) % 4) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew_4 == 0) && tIdx(x) < 72)
      {
        task_12 = (int) ((unsigned) (tIdx(x)) / 72);
        load_async8(&(input_tile_4[72 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 72)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 24)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 8)) % 3)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8) < length_0);
      }
    }
    commit_loads();
    if (2 < visit)
    {
      skew_5 = misalignment(&(output[0]));
      if (skew_5 == 0 && tIdx(x) < 240)
      {
        task_13 = (int) ((unsigned) (tIdx(x)) / 240);
        if (2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80) < 20 * length)
          store_wide16(&(output[20 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80)) * n0 + 20 * start + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)]), &(output_tile[2 * (int) ((unsigned) (tIdx(x)) % 240)]));
      }
      if (!(skew_5 == 0))
      {
        #pragma unroll 1
        for (int step = 0; step <= 1; ++step)
        {
          task_14 = tIdx(x) + 256 * step;
          if ((int) ((unsigned) (task_14) % 160) < 20 * length && task_14 < 480)
            output[20 * (0 + (int) ((unsigned) (task_14) / 160)) * n0 + 20 * start + (int) ((unsigned) (task_14) % 160)] = output_tile[task_14];
        }
      }
      skew_6 = misalignment(&(output_0[0]));
      if (skew_6 == 0 && tIdx(x) < 240)
      {
        task_15 = (int) ((unsigned) (tIdx(x)) / 240);
        if (2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80) < 20 * length)
          store_wide16(&(output_0[20 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80)) * n0 + 20 * start + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)]), &(output_tile_0[2 * (int) ((unsigned) (tIdx(x)) % 240)]));
      }
      if (!(skew_6 == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 1; ++step_0)
        {
          task_16 = tIdx(x) + 256 * step_0;
          if ((int) ((unsigned) (task_16) % 160) < 20 * length && task_16 < 480)
            output_0[20 * (0 + (int) ((unsigned) (task_16) / 160)) * n0 + 20 * start + (int) ((unsigned) (task_16) % 160)] = output_tile_0[task_16];
        }
      }
      skew_7 = misalignment(&(output_1[0]));
      if (skew_7 == 0 && tIdx(x) < 240)
      {
        task_17 = (int) ((unsigned) (tIdx(x)) / 240);
        if (2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80) < 20 * length)
          store_wide16(&(output_1[20 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80)) * n0 + 20 * start + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)]), &(output_tile_1[2 * (int) ((unsigned) (tIdx(x)) % 240)]));
      }
      if (!(skew_7 == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 1; ++step_1)
        {
          task_18 = tIdx(x) + 256 * step_1;
          if ((int) ((unsigned) (task_18) % 160) < 20 * length && task_18 < 480)
            output_1[20 * (0 + (int) ((unsigned) (task_18) / 160)) * n0 + 20 * start + (int) ((unsigned) (task_18) % 160)] = output_tile_1[task_18];
        }
      }
      skew_8 = misalignment(&(output_2[0]));
      if (skew_8 == 0 && tIdx(x) < 240)
      {
        task_19 = (int) ((unsigned) (tIdx(x)) / 240);
        if (2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80) < 20 * length)
          store_wide16(&(output_2[20 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80)) * n0 + 20 * start + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)]), &(output_tile_2[2 * (int) ((unsigned) (tIdx(x)) % 240)]));
      }
      if (!(skew_8 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 1; ++step_2)
        {
          task_20 = tIdx(x) + 256 * step_2;
          if ((int) ((unsigned) (task_20) % 160) < 20 * length && task_20 < 480)
            output_2[20 * (0 + (int) ((unsigned) (task_20) / 160)) * n0 + 20 * start + (int) ((unsigned) (task_20) % 160)] = output_tile_2[task_20];
        }
      }
      skew_9 = misalignment(&(output_3[0]));
      if (skew_9 == 0 && tIdx(x) < 240)
      {
        task_21 = (int) ((unsigned) (tIdx(x)) / 240);
        if (2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80) < 20 * length)
          store_wide16(&(output_3[20 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 80)) * n0 + 20 * start + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 80)]), &(output_tile_3[2 * (int) ((unsigned) (tIdx(x)) % 240)]));
      }
      if (!(skew_9 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 1; ++step_3)
        {
          task_22 = tIdx(x) + 256 * step_3;
          if ((int) ((unsigned) (task_22) % 160) < 20 * length && task_22 < 480)
            output_3[20 * (0 + (int) ((unsigned) (task_22) / 160)) * n0 + 20 * start + (int) ((unsigned) (task_22) % 160)] = output_tile_3[task_22];
        }
      }
    }
  }
}
