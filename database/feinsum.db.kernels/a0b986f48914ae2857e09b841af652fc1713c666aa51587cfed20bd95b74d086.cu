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


extern "C" __global__ void __launch_bounds__(192, 2) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double const *__restrict__ input_4, double const *__restrict__ input_5, double const *__restrict__ input_6, double const *__restrict__ input_7, double const *__restrict__ input_8, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1, double *__restrict__ output_2)
{
  __builtin_assume(threadIdx.x < 192);
  double a[2];
  double a_0[2];
  double a_1[2];
  double a_2[2];
  double b[15];
  double c[4];
  double c_0[4];
  double c_1[4];
  double c_2[4];
  int length;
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
  long long start;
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
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int task_7;
  int task_8;
  int task_9;
  long long tile;
  double value[1];
  double value_0[1];
  double value_1[1];
  double value_2[1];
  double value_3[1];
  double value_4[1];
  double value_5[1];
  double value_6[1];
  int visits;
  double *const input_tile = (double *) (shared_pool + 32192);
  double *const input_tile_0 = (double *) (shared_pool + 32704);
  double *const input_tile_1 = (double *) (shared_pool + 40384);
  double *const input_tile_2 = (double *) (shared_pool + 48064);
  double *const input_tile_3 = (double *) (shared_pool + 55744);
  double *const input_tile_4 = (double *) (shared_pool + 63424);
  double *const input_tile_5 = (double *) (shared_pool + 71104);
  double *const input_tile_6 = (double *) (shared_pool + 78784);
  double *const input_tile_7 = (double *) (shared_pool + 86464);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 8048);
  double *const intermediate_tile_1 = (double *) (shared_pool + 16096);
  double *const intermediate_tile_2 = (double *) (shared_pool + 24144);
  double *const intermediate_tile_3 = (double *) (shared_pool + 94144);
  double *const intermediate_tile_4 = (double *) (shared_pool + 98624);
  double *const intermediate_tile_5 = (double *) (shared_pool + 103104);
  double *const intermediate_tile_6 = (double *) (shared_pool + 107584);

  #pragma unroll
  for (int round = 0; round <= 14; ++round)
  {
    line = ((8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 34) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) * 1 + 0) * 8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 34);
    b[round] = input_8[60 * line + 15 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + round];
  }
  visits = (int) (((n0 + 15) / 16 + -1 * bIdx(x) + 527) / 528);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 528 * (long long) (visit);
    start = 16 * tile;
    length = (int) (((n0 + -1 * start < 16) ? n0 + -1 * start : 16));
    __syncthreads() /* Barrier inserted due to s6 */;
    skew = misalignment(&(input_7[0]));
    if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 32)
    {
      task = (int) ((unsigned) (tIdx(x)) / 32);
      load_async16(&(input_tile[2 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input_7[(0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8)) * n0 + start + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 8)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 8) < length);
    }
    if (!((n0 * 1) % 2 == 0 && skew == 0) && tIdx(x) < 64)
    {
      task_0 = (int) ((unsigned) (tIdx(x)) / 64);
      load_async8(&(input_tile[(int) ((unsigned) (tIdx(x)) % 64)]), &(input_7[(0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 16)) * n0 + start + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 16)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 16) < length);
    }
    skew_0 = misalignment(&(input[0]));
    if ((n0 * 15) % 2 == 0 && skew_0 == 0)
    {
      #pragma unroll 3
      for (int step = 0; step <= 2; ++step)
      {
        task_1 = tIdx(x) + 192 * step;
        if (task_1 < 480)
          load_async16(&(input_tile_0[2 * task_1]), &(input[15 * (0 + (int) ((unsigned) (task_1) / 120)) * n0 + 15 * start + 2 * (int) ((unsigned) (task_1) % 120)]), 2 * (int) ((unsigned) (task_1) % 120) < 15 * length);
      }
    }
    if (!((n0 * 15) % 2 == 0 && skew_0 == 0))
    {
      #pragma unroll 1
      for (int step_0 = 0; step_0 <= 4; ++step_0)
      {
        task_2 = tIdx(x) + 192 * step_0;
        load_async8(&(input_tile_0[task_2]), &(input[15 * (0 + (int) ((unsigned) (task_2) / 240)) * n0 + 15 * start + (int) ((unsigned) (task_2) % 240)]), (int) ((unsigned) (task_2) % 240) < 15 * length);
      }
    }
    skew_1 = misalignment(&(input_0[0]));
    if ((n0 * 15) % 2 == 0 && skew_1 == 0)
    {
      #pragma unroll 3
      for (int step_1 = 0; step_1 <= 2; ++step_1)
      {
        task_3 = tIdx(x) + 192 * step_1;
        if (task_3 < 480)
          load_async16(&(input_tile_1[2 * task_3]), &(input_0[15 * (0 + (int) ((unsigned) (task_3) / 120)) * n0 + 15 * start + 2 * (int) ((unsigned) (task_3) % 120)]), 2 * (int) ((unsigned) (task_3) % 120) < 15 * length);
      }
    }
    if (!((n0 * 15) % 2 == 0 && skew_1 == 0))
    {
      #pragma unroll 1
      for (int step_2 = 0; step_2 <= 4; ++step_2)
      {
        task_4 = tIdx(x) + 192 * step_2;
        load_async8(&(input_tile_1[task_4]), &(input_0[15 * (0 + (int) ((unsigned) (task_4) / 240)) * n0 + 15 * start + (int) ((unsigned) (task_4) % 240)]), (int) ((unsigned) (task_4) % 240) < 15 * length);
      }
    }
    skew_2 = misalignment(&(input_1[0]));
    if ((n0 * 15) % 2 == 0 && skew_2 == 0)
    {
      #pragma unroll 3
      for (int step_3 = 0; step_3 <= 2; ++step_3)
      {
        task_5 = tIdx(x) + 192 * step_3;
        if (task_5 < 480)
          load_async16(&(input_tile_2[2 * task_5]), &(input_1[15 * (0 + (int) ((unsigned) (task_5) / 120)) * n0 + 15 * start + 2 * (int) ((unsigned) (task_5) % 120)]), 2 * (int) ((unsigned) (task_5) % 120) < 15 * length);
      }
    }
    if (!((n0 * 15) % 2 == 0 && skew_2 == 0))
    {
      #pragma unroll 1
      for (int step_4 = 0; step_4 <= 4; ++step_4)
      {
        task_6 = tIdx(x) + 192 * step_4;
        load_async8(&(input_tile_2[task_6]), &(input_1[15 * (0 + (int) ((unsigned) (task_6) / 240)) * n0 + 15 * start + (int) ((unsigned) (task_6) % 240)]), (int) ((unsigned) (task_6) % 240) < 15 * length);
      }
    }
    skew_3 = misalignment(&(input_2[0]));
    if ((n0 * 15) % 2 == 0 && skew_3 == 0)
    {
      #pragma unroll 3
      for (int step_5 = 0; step_5 <= 2; ++step_5)
      {
        task_7 = tIdx(x) + 192 * step_5;
        if (task_7 < 480)
          load_async16(&(input_tile_3[2 * task_7]), &(input_2[15 * (0 + (int) ((unsigned) (task_7) / 120)) * n0 + 15 * start + 2 * (int) ((unsigned) (task_7) % 120)]), 2 * (int) ((unsigned) (task_7) % 120) < 15 * length);
      }
    }
    if (!((n0 * 15) % 2 == 0 && skew_3 == 0))
    {
      #pragma unroll 1
      for (int step_6 = 0; step_6 <= 4; ++step_6)
      {
        task_8 = tIdx(x) + 192 * step_6;
        load_async8(&(input_tile_3[task_8]), &(input_2[15 * (0 + (int) ((unsigned) (task_8) / 240)) * n0 + 15 * start + (int) ((unsigned) (task_8) % 240)]), (int) ((unsigned) (task_8) % 240) < 15 * length);
      }
    }
    skew_4 = misalignment(&(input_3[0]));
    if ((n0 * 15) % 2 == 0 && skew_4 == 0)
    {
      #pragma unroll 3
      for (int step_7 = 0; step_7 <= 2; ++step_7)
      {
        task_9 = tIdx(x) + 192 * step_7;
        if (task_9 < 480)
          load_async16(&(input_tile_4[2 * task_9]), &(input_3[15 * (0 + (int) ((unsigned) (task_9) / 120)) * n0 + 15 * start + 2 * (int) ((unsigned) (task_9) % 120)]), 2 * (int) ((unsigned) (task_9) % 120) < 15 * length);
      }
    }
    if (!((n0 * 15) % 2 == 0 && skew_4 == 0))
    {
      #pragma unroll 1
      for (int step_8 = 0; step_8 <= 4; ++step_8)
      {
        task_10 = tIdx(x) + 192 * step_8;
        load_async8(&(input_tile_4[task_10]), &(input_3[15 * (0 + (int) ((unsigned) (task_10) / 240)) * n0 + 15 * start + (int) ((unsigned) (task_10) % 240)]), (int) ((unsigned) (task_10) % 240) < 15 * length);
      }
    }
    skew_5 = misalignment(&(input_4[0]));
    if ((n0 * 15) % 2 == 0 && skew_5 == 0)
    {
      #pragma unroll 3
      for (int step_9 = 0; step_9 <= 2; ++step_9)
      {
        task_11 = tIdx(x) + 192 * step_9;
        if (task_11 < 480)
          load_async16(&(input_tile_5[2 * task_11]), &(input_4[15 * (0 + (int) ((unsigned) (task_11) / 120)) * n0 + 15 * start + 2 * (int) ((unsigned) (task_11) % 120)]), 2 * (int) ((unsigned) (task_11) % 120) < 15 * length);
      }
    }
    if (!((n0 * 15) % 2 == 0 && skew_5 == 0))
    {
      #pragma unroll 1
      for (int step_10 = 0; step_10 <= 4; ++step_10)
      {
        task_12 = tIdx(x) + 192 * step_10;
        load_async8(&(input_tile_5[task_12]), &(input_4[15 * (0 + (int) ((unsigned) (task_12) / 240)) * n0 + 15 * start + (int) ((unsigned) (task_12) % 240)]), (int) ((unsigned) (task_12) % 240) < 15 * length);
      }
    }
    skew_6 = misalignment(&(input_5[0]));
    if ((n0 * 15) % 2 == 0 && skew_6 == 0)
    {
      #pragma unroll 3
      for (int step_11 = 0; step_11 <= 2; ++step_11)
      {
        task_13 = tIdx(x) + 192 * step_11;
        if (task_13 < 480)
          load_async16(&(input_tile_6[2 * task_13]), &(input_5[15 * (0 + (int) ((unsigned) (task_13) / 120)) * n0 + 15 * start + 2 * (int) ((unsigned) (task_13) % 120)]), 2 * (int) ((unsigned) (task_13) % 120) < 15 * length);
      }
    }
    if (!((n0 * 15) % 2 == 0 && skew_6 == 0))
    {
      #pragma unroll 1
      for (int step_12 = 0; step_12 <= 4; ++step_12)
      {
        task_14 = tIdx(x) + 192 * step_12;
        load_async8(&(input_tile_6[task_14]), &(input_5[15 * (0 + (int) ((unsigned) (task_14) / 240)) * n0 + 15 * start + (int) ((unsigned) (task_14) % 240)]), (int) ((unsigned) (task_14) % 240) < 15 * length);
      }
    }
    skew_7 = misalignment(&(input_6[0]));
    if ((n0 * 15) % 2 == 0 && skew_7 == 0)
    {
      #pragma unroll 3
      for (int step_13 = 0; step_13 <= 2; ++step_13)
      {
        task_15 = tIdx(x) + 192 * step_13;
        if (task_15 < 480)
          load_async16(&(input_tile_7[2 * task_15]), &(input_6[15 * (0 + (int) ((unsigned) (task_15) / 120)) * n0 + 15 * start + 2 * (int) ((unsigned) (task_15) % 120)]), 2 * (int) ((unsigned) (task_15) % 120) < 15 * length);
      }
    }
    if (!((n0 * 15) % 2 == 0 && skew_7 == 0))
    {
      #pragma unroll 1
      for (int step_14 = 0; step_14 <= 4; ++step_14)
      {
        task_16 = tIdx(x) + 192 * step_14;
        load_async8(&(input_tile_7[task_16]), &(input_6[15 * (0 + (int) ((unsigned) (task_16) / 240)) * n0 + 15 * start + (int) ((unsigned) (task_16) % 240)]), (int) ((unsigned) (task_16) % 240) < 15 * length);
      }
    }
    commit_loads();
    wait_for_loads(0);
    __syncthreads() /* Barrier inserted due to s54 */;
    if (tIdx(x) < 180)
    {
      #pragma unroll 1
      for (int step_15 = 0; step_15 <= 5; ++step_15)
      {
        task_17 = (int) ((unsigned) (tIdx(x)) / 15) + 12 * step_15;
        if (task_17 < 64)
        {
          value[0] = input_tile[task_17] * (input_tile_0[(int) ((unsigned) (tIdx(x)) % 15) + 15 * task_17] + input_tile_1[(int) ((unsigned) (tIdx(x)) % 15) + 15 * task_17]);
          value_0[0] = input_tile[task_17] * (input_tile_2[(int) ((unsigned) (tIdx(x)) % 15) + 15 * task_17] + input_tile_3[(int) ((unsigned) (tIdx(x)) % 15) + 15 * task_17]);
          value_1[0] = input_tile[task_17] * (input_tile_4[(int) ((unsigned) (tIdx(x)) % 15) + 15 * task_17] + input_tile_5[(int) ((unsigned) (tIdx(x)) % 15) + 15 * task_17]);
          value_2[0] = input_tile[task_17] * (input_tile_6[(int) ((unsigned) (tIdx(x)) % 15) + 15 * task_17] + input_tile_7[(int) ((unsigned) (tIdx(x)) % 15) + 15 * task_17]);
          intermediate_tile[63 * (int) ((unsigned) (task_17) % 16) + 15 * (int) ((unsigned) (task_17) / 16) + (int) ((unsigned) (tIdx(x)) % 15)] = value[0];
          intermediate_tile_0[63 * (int) ((unsigned) (task_17) % 16) + 15 * (int) ((unsigned) (task_17) / 16) + (int) ((unsigned) (tIdx(x)) % 15)] = value_0[0];
          intermediate_tile_1[63 * (int) ((unsigned) (task_17) % 16) + 15 * (int) ((unsigned) (task_17) / 16) + (int) ((unsigned) (tIdx(x)) % 15)] = value_1[0];
          intermediate_tile_2[63 * (int) ((unsigned) (task_17) % 16) + 15 * (int) ((unsigned) (task_17) / 16) + (int) ((unsigned) (tIdx(x)) % 15)] = value_2[0];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s64 */;
    if ((int) ((unsigned) (tIdx(x)) / 32) < 5)
    {
      task_18 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 5);
      #pragma unroll
      for (int f = 0; f <= 3; ++f)
      {
        c[f] = (double) (0);
        c_0[f] = (double) (0);
        c_1[f] = (double) (0);
        c_2[f] = (double) (0);
      }
      #pragma unroll
      for (int round_0 = 0; round_0 <= 14; ++round_0)
      {
        #pragma unroll
        for (int f_0 = 0; f_0 <= 1; ++f_0)
        {
          line_0 = 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_0;
          a[f_0] = intermediate_tile[63 * line_0 + 15 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + round_0];
          a_0[f_0] = intermediate_tile_0[63 * line_0 + 15 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + round_0];
          a_1[f_0] = intermediate_tile_1[63 * line_0 + 15 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + round_0];
          a_2[f_0] = intermediate_tile_2[63 * line_0 + 15 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + round_0];
        }
        mma_float64(&(c[0]), &(a[0]), &(b[round_0]));
        mma_float64(&(c_0[0]), &(a_0[0]), &(b[round_0]));
        mma_float64(&(c_1[0]), &(a_1[0]), &(b[round_0]));
        mma_float64(&(c_2[0]), &(a_2[0]), &(b[round_0]));
      }
      #pragma unroll
      for (int f_1 = 0; f_1 <= 3; ++f_1)
      {
        line_1 = 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_1) / 2);
        line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_1) % 2);
        if (line_2 < 35)
        {
          intermediate_tile_3[35 * line_1 + line_2] = c[f_1];
          intermediate_tile_4[35 * line_1 + line_2] = c_0[f_1];
          intermediate_tile_5[35 * line_1 + line_2] = c_1[f_1];
          intermediate_tile_6[35 * line_1 + line_2] = c_2[f_1];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s85 */;
    #pragma unroll 3
    for (int step_16 = 0; step_16 <= 2; ++step_16)
    {
      task_19 = tIdx(x) + 192 * step_16;
      if (task_19 < 560)
      {
        value_3[0] = 0.5 * intermediate_tile_3[task_19];
        value_4[0] = 0.5 * intermediate_tile_4[task_19];
        value_5[0] = 0.5 * intermediate_tile_5[task_19];
        value_6[0] = 0.5 * intermediate_tile_6[task_19];
        if ((int) ((unsigned) (task_19) / 35) < length)
        {
          output[35 * start + task_19] = value_3[0];
          output_0[35 * start + task_19] = value_4[0];
          output_1[35 * start + task_19] = value_5[0];
          output_2[35 * start + task_19] = value_6[0];
        }
      }
    }
  }
}
