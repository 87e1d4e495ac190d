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


extern "C" __global__ void __launch_bounds__(256, 2) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2];
  double a_0[2];
  double a_1[2];
  double a_2[2];
  double a_3[2];
  double a_4[2];
  double b[2];
  double b_0[2];
  double b_1[2];
  double b_2[1];
  double b_3[1];
  double b_4[1];
  double c[4];
  double c_0[4];
  double c_1[4];
  double c_2[4];
  double c_3[4];
  double c_4[4];
  int current;
  int length;
  int length_0;
  int line;
  int line_0;
  int line_1;
  int line_10;
  int line_11;
  int line_12;
  int line_13;
  int line_14;
  int line_15;
  int line_16;
  int line_17;
  int line_18;
  int line_19;
  int line_2;
  int line_20;
  int line_21;
  int line_22;
  int line_3;
  int line_4;
  int line_5;
  int line_6;
  int line_7;
  int line_8;
  int line_9;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int steps;
  int task;
  int task_0;
  int task_1;
  int task_10;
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
  int visits;
  double *const input_tile = (double *) (shared_pool + 4096);
  double *const input_tile_0 = (double *) (shared_pool + 13312);
  double *const input_tile_1 = (double *) (shared_pool + 37056);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 14048);
  double *const intermediate_tile_1 = (double *) (shared_pool + 18208);
  double *const intermediate_tile_2 = (double *) (shared_pool + 23312);
  double *const intermediate_tile_3 = (double *) (shared_pool + 28416);
  double *const intermediate_tile_4 = (double *) (shared_pool + 32736);
  double *const intermediate_tile_5 = (double *) (shared_pool + 14048);
  double *const intermediate_tile_6 = (double *) (shared_pool + 86208);
  double *const intermediate_tile_7 = (double *) (shared_pool + 18368);

  if (tIdx(x) < 64)
  {
    task = (int) ((unsigned) (tIdx(x)) / 64);
    input_tile_0[12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 8)] = input_0[(int) ((unsigned) (tIdx(x)) % 64)];
  }
  #pragma unroll
  for (int round = 0; round <= 1; ++round)
  {
    line = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
    b[round] = input_0[8 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
  }
  #pragma unroll
  for (int round_0 = 0; round_0 <= 1; ++round_0)
  {
    line_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
    b_0[round_0] = input_0[32 * round_0 + 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0];
  }
  #pragma unroll
  for (int round_1 = 0; round_1 <= 1; ++round_1)
  {
    line_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
    b_1[round_1] = input_0[32 * round_1 + 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_1];
  }
  visits = (int) ((n0 + -1 * bIdx(x) + 1055) / 1056);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 1056 * (long long) (current);
    length = (int) (((n0 + -1 * tile < 1) ? n0 + -1 * tile : 1));
    tile_0 = bIdx(x) + 1056 * (long long) (visit);
    length_0 = (int) (((n0 + -1 * tile_0 < 1) ? n0 + -1 * tile_0 : 1));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s16 */;
    if (1 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 4)
    {
      task_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
      #pragma unroll
      for (int f = 0; f <= 3; ++f)
        c[f] = (double) (0);
      #pragma unroll
      for (int round_2 = 0; round_2 <= 1; ++round_2)
      {
        #pragma unroll
        for (int f_0 = 0; f_0 <= 1; ++f_0)
        {
          line_2 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_0;
          a[f_0] = input_tile[576 * (int) ((unsigned) (current) % 2) + 4 * round_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 9 * line_2];
        }
        line_3 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
        b_2[0] = input_tile_0[12 * line_3 + 4 * round_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        mma_float64(&(c[0]), &(a[0]), &(b_2[0]));
      }
      #pragma unroll
      for (int f_1 = 0; f_1 <= 3; ++f_1)
      {
        line_4 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_1) / 2);
        line_5 = 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_1) % 2);
        intermediate_tile[line_5 + 8 * line_4] = c[f_1];
      }
    }
    __syncthreads() /* Barrier inserted due to s27 */;
    if (1 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 4)
    {
      task_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
      #pragma unroll
      for (int f_2 = 0; f_2 <= 3; ++f_2)
        c_0[f_2] = (double) (0);
      #pragma unroll
      for (int round_3 = 0; round_3 <= 1; ++round_3)
      {
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
        {
          line_6 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_3;
          a_0[f_3] = input_tile[576 * (int) ((unsigned) (current) % 2) + 288 * round_3 + 72 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 9 * (int) ((unsigned) (line_6) / 8) + (int) ((unsigned) (line_6) % 8)];
        }
        mma_float64(&(c_0[0]), &(a_0[0]), &(b[round_3]));
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 3; ++f_4)
      {
        line_7 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_4) / 2);
        line_8 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_4) % 2);
        intermediate_tile_0[65 * line_8 + line_7] = c_0[f_4];
      }
    }
    __syncthreads() /* Barrier inserted due to s36 */;
    if (1 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 4)
    {
      task_2 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
      #pragma unroll
      for (int f_5 = 0; f_5 <= 3; ++f_5)
        c_1[f_5] = (double) (0);
      #pragma unroll
      for (int round_4 = 0; round_4 <= 1; ++round_4)
      {
        #pragma unroll
        for (int f_6 = 0; f_6 <= 1; ++f_6)
        {
          line_9 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_6;
          a_1[f_6] = input_tile[576 * (int) ((unsigned) (current) % 2) + 72 * (int) ((unsigned) (line_9) / 8) + 36 * round_4 + 9 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line_9) % 8)];
        }
        line_10 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
        b_3[0] = input_tile_0[12 * line_10 + 4 * round_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        mma_float64(&(c_1[0]), &(a_1[0]), &(b_3[0]));
      }
      #pragma unroll
      for (int f_7 = 0; f_7 <= 3; ++f_7)
      {
        line_11 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_7) / 2);
        line_12 = 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_7) % 2);
        intermediate_tile_1[line_12 + 10 * line_11] = c_1[f_7];
      }
    }
    __syncthreads() /* Barrier inserted due to s47 */;
    if (visit < visits)
    {
      #pragma unroll 2
      for (int step = 0; step <= 1; ++step)
      {
        task_3 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step;
        load_async8(&(input_tile[576 * (int) ((unsigned) (visit) % 2) + 72 * task_3 + 9 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 8)]), &(input[512 * tile_0 + 64 * task_3 + (int) ((unsigned) (tIdx(x)) % 64)]), 0 < length_0);
      }
    }
    if (1 < visit)
    {
      #pragma unroll 1
      for (int step_0 = 0; step_0 <= 1; ++step_0)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_0;
        value[0] = input_tile_1[3072 * (int) ((unsigned) (current) % 2) + 64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64) + 2048] * intermediate_tile[64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)] + input_tile_1[3072 * (int) ((unsigned) (current) % 2) + 64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64) + 512] * intermediate_tile_0[65 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)] + input_tile_1[3072 * (int) ((unsigned) (current) % 2) + 64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64) + 1536] * intermediate_tile_1[80 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 8) + 10 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 8)];
        value_0[0] = input_tile_1[3072 * (int) ((unsigned) (current) % 2) + 64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64) + 1024] * intermediate_tile[64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)] + input_tile_1[3072 * (int) ((unsigned) (current) % 2) + 64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)] * intermediate_tile_0[65 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)] + input_tile_1[3072 * (int) ((unsigned) (current) % 2) + 64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64) + 512] * intermediate_tile_1[80 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 8) + 10 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 8)];
        value_1[0] = input_tile_1[3072 * (int) ((unsigned) (current) % 2) + 64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64) + 2560] * intermediate_tile[64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)] + input_tile_1[3072 * (int) ((unsigned) (current) % 2) + 64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64) + 1024] * intermediate_tile_0[65 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)] + input_tile_1[3072 * (int) ((unsigned) (current) % 2) + 64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64) + 2048] * intermediate_tile_1[80 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 8) + 10 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 8)];
        intermediate_tile_2[80 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 8) + 10 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 8)] = value[0];
        intermediate_tile_3[68 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)] = value_0[0];
        intermediate_tile_4[68 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)] = value_1[0];
      }
    }
    __syncthreads() /* Barrier inserted due to s57 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_1[0]));
      if (skew == 0)
      {
        #pragma unroll 6
        for (int step_1 = 0; step_1 <= 5; ++step_1)
        {
          task_5 = (int) ((unsigned) (tIdx(x)) / 256) + step_1;
          load_async16(&(input_tile_1[3072 * (int) ((unsigned) (visit) % 2) + 512 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 256)]), &(input_1[512 * (0 + task_5) * n0 + 512 * tile_0 + 2 * (int) ((unsigned) (tIdx(x)) % 256)]), 2 * (int) ((unsigned) (tIdx(x)) % 256) < 512 * length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 11; ++step_2)
        {
          task_6 = tIdx(x) + 256 * step_2;
          load_async8(&(input_tile_1[3072 * (int) ((unsigned) (visit) % 2) + task_6]), &(input_1[512 * (0 + (int) ((unsigned) (task_6) / 512)) * n0 + 512 * tile_0 + (int) ((unsigned) (task_6) % 512)]), (int) ((unsigned) (task_6) % 512) < 512 * length_0);
        }
      }
    }
    if (1 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 4)
    {
      task_7 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
      #pragma unroll
      for (int f_8 = 0; f_8 <= 3; ++f_8)
        c_2[f_8] = (double) (0);
      #pragma unroll
      for (int round_5 = 0; round_5 <= 1; ++round_5)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 1; ++f_9)
        {
          line_13 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_9;
          a_2[f_9] = intermediate_tile_4[68 * (int) ((unsigned) (line_13) / 8) + 8 * (int) ((unsigned) (line_13) % 8) + 4 * round_5 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        }
        mma_float64(&(c_2[0]), &(a_2[0]), &(b_0[round_5]));
      }
      #pragma unroll
      for (int f_10 = 0; f_10 <= 3; ++f_10)
      {
        line_14 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_10) / 2);
        line_15 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_10) % 2);
        intermediate_tile_5[68 * (int) ((unsigned) (line_14) / 8) + 8 * (int) ((unsigned) (line_14) % 8) + line_15] = c_2[f_10];
      }
    }
    __syncthreads() /* Barrier inserted due to s71 */;
    if (1 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 4)
    {
      task_8 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
      #pragma unroll
      for (int f_11 = 0; f_11 <= 3; ++f_11)
        c_3[f_11] = (double) (0);
      #pragma unroll
      for (int round_6 = 0; round_6 <= 1; ++round_6)
      {
        #pragma unroll
        for (int f_12 = 0; f_12 <= 1; ++f_12)
        {
          line_16 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_12;
          a_3[f_12] = intermediate_tile_2[4 * round_6 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 10 * line_16];
        }
        mma_float64(&(c_3[0]), &(a_3[0]), &(b_1[round_6]));
      }
      #pragma unroll
      for (int f_13 = 0; f_13 <= 3; ++f_13)
      {
        line_17 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_13) / 2);
        line_18 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_13) % 2);
        intermediate_tile_6[line_18 + 10 * line_17] = c_3[f_13];
      }
    }
    __syncthreads() /* Barrier inserted due to s80 */;
    if (1 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 4)
    {
      task_9 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
      #pragma unroll
      for (int f_14 = 0; f_14 <= 3; ++f_14)
        c_4[f_14] = (double) (0);
      #pragma unroll
      for (int round_7 = 0; round_7 <= 1; ++round_7)
      {
        #pragma unroll
        for (int f_15 = 0; f_15 <= 1; ++f_15)
        {
          line_19 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_15;
          a_4[f_15] = intermediate_tile_3[272 * round_7 + 68 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_19];
        }
        line_20 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
        b_4[0] = input_0[32 * round_7 + 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_20];
        mma_float64(&(c_4[0]), &(a_4[0]), &(b_4[0]));
      }
      #pragma unroll
      for (int f_16 = 0; f_16 <= 3; ++f_16)
      {
        line_21 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_16) / 2);
        line_22 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_16) % 2);
        intermediate_tile_7[68 * line_22 + line_21] = c_4[f_16];
      }
    }
    __syncthreads() /* Barrier inserted due to s91 */;
    if (1 < visit)
    {
      #pragma unroll 2
      for (int step_3 = 0; step_3 <= 1; ++step_3)
      {
        task_10 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_3;
        value_2[0] = intermediate_tile_6[80 * task_10 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 8) + 10 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 8)] + intermediate_tile_5[68 * task_10 + (int) ((unsigned) (tIdx(x)) % 64)] + intermediate_tile_7[68 * task_10 + (int) ((unsigned) (tIdx(x)) % 64)];
        if (0 < length)
          output[512 * tile + 64 * task_10 + (int) ((unsigned) (tIdx(x)) % 64)] = value_2[0];
      }
    }
    commit_loads();
  }
}
