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


extern "C" __global__ void __launch_bounds__(224, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double const *__restrict__ input_4, double const *__restrict__ input_5, double const *__restrict__ input_6, double const *__restrict__ input_7, double const *__restrict__ input_8, double const *__restrict__ input_9, double const *__restrict__ input_10, double const *__restrict__ input_11, double const *__restrict__ input_12, double const *__restrict__ input_13, double const *__restrict__ input_14, double const *__restrict__ input_15, double const *__restrict__ input_16, double const *__restrict__ input_17, double const *__restrict__ input_18, double const *__restrict__ input_19, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1, double *__restrict__ output_2, double *__restrict__ output_3, double *__restrict__ output_4, double *__restrict__ output_5, double *__restrict__ output_6, double *__restrict__ output_7, double *__restrict__ output_8, double *__restrict__ output_9, double *__restrict__ output_10, double *__restrict__ output_11, double *__restrict__ output_12, double *__restrict__ output_13, double *__restrict__ output_14, double *__restrict__ output_15, double *__restrict__ output_16, double *__restrict__ output_17, double *__restrict__ output_18)
{
  __builtin_assume(threadIdx.x < 224);
  double a[2];
  double a_0[2];
  double a_1[2];
  double a_2[2];
  double a_3[2];
  double a_4[2];
  double a_5[2];
  double a_6[2];
  double a_7[2];
  double a_8[2];
  double b[7];
  double c[4];
  double c_0[4];
  double c_1[4];
  double c_2[4];
  double c_3[4];
  double c_4[4];
  double c_5[4];
  double c_6[4];
  double c_7[4];
  double c_8[4];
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
  int skew_10;
  int skew_11;
  int skew_12;
  int skew_13;
  int skew_14;
  int skew_15;
  int skew_16;
  int skew_17;
  int skew_18;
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
  int task_23;
  int task_24;
  int task_25;
  int task_26;
  int task_27;
  int task_28;
  int task_29;
  int task_3;
  int task_30;
  int task_31;
  int task_32;
  int task_33;
  int task_34;
  int task_35;
  int task_36;
  int task_37;
  int task_38;
  int task_39;
  int task_4;
  int task_5;
  int task_6;
  int task_7;
  int task_8;
  int task_9;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 32640);
  double *const input_tile_0 = (double *) (shared_pool + 48192);
  double *const input_tile_1 = (double *) (shared_pool + 63744);
  double *const input_tile_2 = (double *) (shared_pool + 79296);
  double *const input_tile_3 = (double *) (shared_pool + 94848);
  double *const input_tile_4 = (double *) (shared_pool + 110400);
  double *const input_tile_5 = (double *) (shared_pool + 125952);
  double *const input_tile_6 = (double *) (shared_pool + 141504);
  double *const input_tile_7 = (double *) (shared_pool + 157056);
  double *const input_tile_8 = (double *) (shared_pool + 172608);
  double *const output_tile = (double *) (shared_pool + 0);
  double *const output_tile_0 = (double *) (shared_pool + 3264);
  double *const output_tile_1 = (double *) (shared_pool + 6528);
  double *const output_tile_2 = (double *) (shared_pool + 9792);
  double *const output_tile_3 = (double *) (shared_pool + 13056);
  double *const output_tile_4 = (double *) (shared_pool + 16320);
  double *const output_tile_5 = (double *) (shared_pool + 19584);
  double *const output_tile_6 = (double *) (shared_pool + 22848);
  double *const output_tile_7 = (double *) (shared_pool + 26112);
  double *const output_tile_8 = (double *) (shared_pool + 29376);

  #pragma unroll
  for (int round = 0; round <= 6; ++round)
  {
    line = ((8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) % 3) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 16) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) % 3) * 1 + 0) * 8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 16);
    b[round] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 27) ? input_1[68 * round + 17 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line] : (double) (0));
  }
  visits = (int) (((n0 + 23) / 24 + -1 * (int) ((unsigned) (bIdx(x)) / 2) + 65) / 66);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = (int) ((unsigned) (bIdx(x)) / 2) + 66 * (long long) (current);
    start = 24 * tile;
    length = (int) (((n0 + -1 * start < 24) ? n0 + -1 * start : 24));
    tile_0 = (int) ((unsigned) (bIdx(x)) / 2) + 66 * (long long) (visit);
    start_0 = 24 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 24) ? n0 + -1 * start_0 : 24));
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (2 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 6)
    {
      task = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 6);
      #pragma unroll
      for (int f = 0; f <= 3; ++f)
      {
        c[f] = (double) (0);
        c_0[f] = (double) (0);
        c_1[f] = (double) (0);
        c_2[f] = (double) (0);
        c_3[f] = (double) (0);
        c_4[f] = (double) (0);
        c_5[f] = (double) (0);
        c_6[f] = (double) (0);
        c_7[f] = (double) (0);
        c_8[f] = (double) (0);
      }
      #pragma unroll
      for (int round_0 = 0; round_0 <= 6; ++round_0)
      {
        #pragma unroll
        for (int f_0 = 0; f_0 <= 1; ++f_0)
        {
          line_0 = ((16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) / 3) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_0 < 23) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) / 3) * 1 + 0) * 16 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_0 : 23);
          a[f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 27) ? input_tile[648 * (int) ((unsigned) (current) % 3) + 27 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
          a_0[f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 27) ? input_tile_0[648 * (int) ((unsigned) (current) % 3) + 27 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
          a_1[f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 27) ? input_tile_1[648 * (int) ((unsigned) (current) % 3) + 27 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
          a_2[f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 27) ? input_tile_2[648 * (int) ((unsigned) (current) % 3) + 27 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
          a_3[f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 27) ? input_tile_3[648 * (int) ((unsigned) (current) % 3) + 27 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
          a_4[f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 27) ? input_tile_4[648 * (int) ((unsigned) (current) % 3) + 27 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
          a_5[f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 27) ? input_tile_5[648 * (int) ((unsigned) (current) % 3) + 27 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
          a_6[f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 27) ? input_tile_6[648 * (int) ((unsigned) (current) % 3) + 27 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
          a_7[f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 27) ? input_tile_7[648 * (int) ((unsigned) (current) % 3) + 27 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
          a_8[f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 27) ? input_tile_8[648 * (int) ((unsigned) (current) % 3) + 27 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
        }
        mma_float64(&(c[0]), &(a[0]), &(b[round_0]));
        mma_float64(&(c_0[0]), &(a_0[0]), &(b[round_0]));
        mma_float64(&(c_1[0]), &(a_1[0]), &(b[round_0]));
        mma_float64(&(c_2[0]), &(a_2[0]), &(b[round_0]));
        mma_float64(&(c_3[0]), &(a_3[0]), &(b[round_0]));
        mma_float64(&(c_4[0]), &(a_4[0]), &(b[round_0]));
        mma_float64(&(c_5[0]), &(a_5[0]), &(b[round_0]));
        mma_float64(&(c_6[0]), &(a_6[0]), &(b[round_0]));
        mma_float64(&(c_7[0]), &(a_7[0]), &(b[round_0]));
        mma_float64(&(c_8[0]), &(a_8[0]), &(b[round_0]));
      }
      #pragma unroll
      for (int f_1 = 0; f_1 <= 3; ++f_1)
      {
        line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) / 3) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_1) / 2);
        line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6)) % 3) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_1) % 2);
        if (line_1 < 24 && line_2 < 17)
        {
          output_tile[17 * line_1 + line_2] = c[f_1];
          output_tile_0[17 * line_1 + line_2] = c_0[f_1];
          output_tile_1[17 * line_1 + line_2] = c_1[f_1];
          output_tile_2[17 * line_1 + line_2] = c_2[f_1];
          output_tile_3[17 * line_1 + line_2] = c_3[f_1];
          output_tile_4[17 * line_1 + line_2] = c_4[f_1];
          output_tile_5[17 * line_1 + line_2] = c_5[f_1];
          output_tile_6[17 * line_1 + line_2] = c_6[f_1];
          output_tile_7[17 * line_1 + line_2] = c_7[f_1];
          output_tile_8[17 * line_1 + line_2] = c_8[f_1];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s57 */;
    if (visit < visits)
    {
      skew = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input : input_0)[0]));
      if ((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew == 0)
      {
        #pragma unroll 2
        for (int step = 0; step <= 1; ++step)
        {
          task_0 = tIdx(x) + 224 * step;
          if (task_0 < 324)
            load_async16(&(input_tile[648 * (int) ((unsigned) (visit) % 3) + 2 * task_0]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input : input_0)[27 * start_0 + 2 * task_0]), 2 * task_0 < 27 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 2; ++step_0)
        {
          task_1 = tIdx(x) + 224 * step_0;
          if (task_1 < 648)
            load_async8(&(input_tile[648 * (int) ((unsigned) (visit) % 3) + task_1]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input : input_0)[27 * start_0 + task_1]), task_1 < 27 * length_0);
        }
      }
      skew_0 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_2 : input_3)[0]));
      if ((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_0 == 0)
      {
        #pragma unroll 2
        for (int step_1 = 0; step_1 <= 1; ++step_1)
        {
          task_2 = tIdx(x) + 224 * step_1;
          if (task_2 < 324)
            load_async16(&(input_tile_0[648 * (int) ((unsigned) (visit) % 3) + 2 * task_2]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_2 : input_3)[27 * start_0 + 2 * task_2]), 2 * task_2 < 27 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 2; ++step_2)
        {
          task_3 = tIdx(x) + 224 * step_2;
          if (task_3 < 648)
            load_async8(&(input_tile_0[648 * (int) ((unsigned) (visit) % 3) + task_3]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_2 : input_3)[27 * start_0 + task_3]), task_3 < 27 * length_0);
        }
      }
      skew_1 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_4 : input_5)[0]));
      if ((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_1 == 0)
      {
        #pragma unroll 2
        for (int step_3 = 0; step_3 <= 1; ++step_3)
        {
          task_4 = tIdx(x) + 224 * step_3;
          if (task_4 < 324)
            load_async16(&(input_tile_1[648 * (int) ((unsigned) (visit) % 3) + 2 * task_4]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_4 : input_5)[27 * start_0 + 2 * task_4]), 2 * task_4 < 27 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 2; ++step_4)
        {
          task_5 = tIdx(x) + 224 * step_4;
          if (task_5 < 648)
            load_async8(&(input_tile_1[648 * (int) ((unsigned) (visit) % 3) + task_5]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_4 : input_5)[27 * start_0 + task_5]), task_5 < 27 * length_0);
        }
      }
      skew_2 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_6 : input_7)[0]));
      if ((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_2 == 0)
      {
        #pragma unroll 2
        for (int step_5 = 0; step_5 <= 1; ++step_5)
        {
          task_6 = tIdx(x) + 224 * step_5;
          if (task_6 < 324)
            load_async16(&(input_tile_2[648 * (int) ((unsigned) (visit) % 3) + 2 * task_6]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_6 : input_7)[27 * start_0 + 2 * task_6]), 2 * task_6 < 27 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_2 == 0))
      {
        #pragma unroll 1
        for (int step_6 = 0; step_6 <= 2; ++step_6)
        {
          task_7 = tIdx(x) + 224 * step_6;
          if (task_7 < 648)
            load_async8(&(input_tile_2[648 * (int) ((unsigned) (visit) % 3) + task_7]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_6 : input_7)[27 * start_0 + task_7]), task_7 < 27 * length_0);
        }
      }
      skew_3 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_8 : input_9)[0]));
      if ((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_3 == 0)
      {
        #pragma unroll 2
        for (int step_7 = 0; step_7 <= 1; ++step_7)
        {
          task_8 = tIdx(x) + 224 * step_7;
          if (task_8 < 324)
            load_async16(&(input_tile_3[648 * (int) ((unsigned) (visit) % 3) + 2 * task_8]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_8 : input_9)[27 * start_0 + 2 * task_8]), 2 * task_8 < 27 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_3 == 0))
      {
        #pragma unroll 1
        for (int step_8 = 0; step_8 <= 2; ++step_8)
        {
          task_9 = tIdx(x) + 224 * step_8;
          if (task_9 < 648)
            load_async8(&(input_tile_3[648 * (int) ((unsigned) (visit) % 3) + task_9]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_8 : input_9)[27 * start_0 + task_9]), task_9 < 27 * length_0);
        }
      }
      skew_4 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_10 : input_11)[0]));
      if ((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_4 == 0)
      {
        #pragma unroll 2
        for (int step_9 = 0; step_9 <= 1; ++step_9)
        {
          task_10 = tIdx(x) + 224 * step_9;
          if (task_10 < 324)
            load_async16(&(input_tile_4[648 * (int) ((unsigned) (visit) % 3) + 2 * task_10]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_10 : input_11)[27 * start_0 + 2 * task_10]), 2 * task_10 < 27 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_4 == 0))
      {
        #pragma unroll 1
        for (int step_10 = 0; step_10 <= 2; ++step_10)
        {
          task_11 = tIdx(x) + 224 * step_10;
          if (task_11 < 648)
            load_async8(&(input_tile_4[648 * (int) ((unsigned) (visit) % 3) + task_11]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_10 : input_11)[27 * start_0 + task_11]), task_11 < 27 * length_0);
        }
      }
      skew_5 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_12 : input_13)[0]));
      if ((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_5 == 0)
      {
        #pragma unroll 2
        for (int step_11 = 0; step_11 <= 1; ++step_11)
        {
          task_12 = tIdx(x) + 224 * step_11;
          if (task_12 < 324)
            load_async16(&(input_tile_5[648 * (int) ((unsigned) (visit) % 3) + 2 * task_12]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_12 : input_13)[27 * start_0 + 2 * task_12]), 2 * task_12 < 27 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_5 == 0))
      {
        #pragma unroll 1
        for (int step_12 = 0; step_12 <= 2; ++step_12)
        {
          task_13 = tIdx(x) + 224 * step_12;
          if (task_13 < 648)
            load_async8(&(input_tile_5[648 * (int) ((unsigned) (visit) % 3) + task_13]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_12 : input_13)[27 * start_0 + task_13]), task_13 < 27 * length_0);
        }
      }
      skew_6 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_14 : input_15)[0]));
      if ((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_6 == 0)
      {
        #pragma unroll 2
        for (int step_13 = 0; step_13 <= 1; ++step_13)
        {
          task_14 = tIdx(x) + 224 * step_13;
          if (task_14 < 324)
            load_async16(&(input_tile_6[648 * (int) ((unsigned) (visit) % 3) + 2 * task_14]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_14 : input_15)[27 * start_0 + 2 * task_14]), 2 * task_14 < 27 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_6 == 0))
      {
        #pragma unroll 1
        for (int step_14 = 0; step_14 <= 2; ++step_14)
        {
          task_15 = tIdx(x) + 224 * step_14;
          if (task_15 < 648)
            load_async8(&(input_tile_6[648 * (int) ((unsigned) (visit) % 3) + task_15]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_14 : input_15)[27 * start_0 + task_15]), task_15 < 27 * length_0);
        }
      }
      skew_7 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_16 : input_17)[0]));
      if ((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_7 == 0)
      {
        #pragma unroll 2
        for (int step_15 = 0; step_15 <= 1; ++step_15)
        {
          task_16 = tIdx(x) + 224 * step_15;
          if (task_16 < 324)
            load_async16(&(input_tile_7[648 * (int) ((unsigned) (visit) % 3) + 2 * task_16]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_16 : input_17)[27 * start_0 + 2 * task_16]), 2 * task_16 < 27 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_7 == 0))
      {
        #pragma unroll 1
        for (int step_16 = 0; step_16 <= 2; ++step_16)
        {
          task_17 = tIdx(x) + 224 * step_16;
          if (task_17 < 648)
            load_async8(&(input_tile_7[648 * (int) ((unsigned) (visit) % 3) + task_17]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_16 : input_17)[27 * start_0 + task_17]), task_17 < 27 * length_0);
        }
      }
      skew_8 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_18 : input_19)[0]));
      if ((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_8 == 0)
      {
        #pragma unroll 2
        for (int step_17 = 0; step_17 <= 1; ++step_17)
        {
          task_18 = tIdx(x) + 224 * step_17;
          if (task_18 < 324)
            load_async16(&(input_tile_8[648 * (int) ((unsigned) (visit) % 3) + 2 * task_18]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_18 : input_19)[27 * start_0 + 2 * task_18]), 2 * task_18 < 27 * length_0);
        }
      }
      if (!((int) ((unsigned) (length_0 * 27) % 2) == 0 && skew_8 == 0))
      {
        #pragma unroll 1
        for (int step_18 = 0; step_18 <= 2; ++step_18)
        {
          task_19 = tIdx(x) + 224 * step_18;
          if (task_19 < 648)
            load_async8(&(input_tile_8[648 * (int) ((unsigned) (visit) % 3) + task_19]), &((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? input_18 : input_19)[27 * start_0 + task_19]), task_19 < 27 * length_0);
        }
      }
    }
    commit_loads();
    if (2 < visit)
    {
      skew_9 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output : output_0)[0]));
      if ((int) ((unsigned) (length * 17) % 2) == 0 && skew_9 == 0 && tIdx(x) < 204)
      {
        task_20 = (int) ((unsigned) (tIdx(x)) / 204);
        if (2 * (int) ((unsigned) (tIdx(x)) % 204) < 17 * length)
          store_wide16(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output : output_0)[17 * start + 2 * (int) ((unsigned) (tIdx(x)) % 204)]), &(output_tile[2 * (int) ((unsigned) (tIdx(x)) % 204)]));
      }
      if (!((int) ((unsigned) (length * 17) % 2) == 0 && skew_9 == 0))
      {
        #pragma unroll 1
        for (int step_19 = 0; step_19 <= 1; ++step_19)
        {
          task_21 = tIdx(x) + 224 * step_19;
          if (task_21 < 408 && task_21 < 17 * length)
            (((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output : output_0)[17 * start + task_21] = output_tile[task_21];
        }
      }
      skew_10 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_1 : output_2)[0]));
      if ((int) ((unsigned) (length * 17) % 2) == 0 && skew_10 == 0 && tIdx(x) < 204)
      {
        task_22 = (int) ((unsigned) (tIdx(x)) / 204);
        if (2 * (int) ((unsigned) (tIdx(x)) % 204) < 17 * length)
          store_wide16(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_1 : output_2)[17 * start + 2 * (int) ((unsigned) (tIdx(x)) % 204)]), &(output_tile_0[2 * (int) ((unsigned) (tIdx(x)) % 204)]));
      }
      if (!((int) ((unsigned) (length * 17) % 2) == 0 && skew_10 == 0))
      {
        #pragma unroll 1
        for (int step_20 = 0; step_20 <= 1; ++step_20)
        {
          task_23 = tIdx(x) + 224 * step_20;
          if (task_23 < 408 && task_23 < 17 * length)
            (((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_1 : output_2)[17 * start + task_23] = output_tile_0[task_23];
        }
      }
      skew_11 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_3 : output_4)[0]));
      if ((int) ((unsigned) (length * 17) % 2) == 0 && skew_11 == 0 && tIdx(x) < 204)
      {
        task_24 = (int) ((unsigned) (tIdx(x)) / 204);
        if (2 * (int) ((unsigned) (tIdx(x)) % 204) < 17 * length)
          store_wide16(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_3 : output_4)[17 * start + 2 * (int) ((unsigned) (tIdx(x)) % 204)]), &(output_tile_1[2 * (int) ((unsigned) (tIdx(x)) % 204)]));
      }
      if (!((int) ((unsigned) (length * 17) % 2) == 0 && skew_11 == 0))
      {
        #pragma unroll 1
        for (int step_21 = 0; step_21 <= 1; ++step_21)
        {
          task_25 = tIdx(x) + 224 * step_21;
          if (task_25 < 408 && task_25 < 17 * length)
            (((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_3 : output_4)[17 * start + task_25] = output_tile_1[task_25];
        }
      }
      skew_12 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_5 : output_6)[0]));
      if ((int) ((unsigned) (length * 17) % 2) == 0 && skew_12 == 0 && tIdx(x) < 204)
      {
        task_26 = (int) ((unsigned) (tIdx(x)) / 204);
        if (2 * (int) ((unsigned) (tIdx(x)) % 204) < 17 * length)
          store_wide16(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_5 : output_6)[17 * start + 2 * (int) ((unsigned) (tIdx(x)) % 204)]), &(output_tile_2[2 * (int) ((unsigned) (tIdx(x)) % 204)]));
      }
      if (!((int) ((unsigned) (length * 17) % 2) == 0 && skew_12 == 0))
      {
        #pragma unroll 1
        for (int step_22 = 0; step_22 <= 1; ++step_22)
        {
          task_27 = tIdx(x) + 224 * step_22;
          if (task_27 < 408 && task_27 < 17 * length)
            (((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_5 : output_6)[17 * start + task_27] = output_tile_2[task_27];
        }
      }
      skew_13 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_7 : output_8)[0]));
      if ((int) ((unsigned) (length * 17) % 2) == 0 && skew_13 == 0 && tIdx(x) < 204)
      {
        task_28 = (int) ((unsigned) (tIdx(x)) / 204);
        if (2 * (int) ((unsigned) (tIdx(x)) % 204) < 17 * length)
          store_wide16(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_7 : output_8)[17 * start + 2 * (int) ((unsigned) (tIdx(x)) % 204)]), &(output_tile_3[2 * (int) ((unsigned) (tIdx(x)) % 204)]));
      }
      if (!((int) ((unsigned) (length * 17) % 2) == 0 && skew_13 == 0))
      {
        #pragma unroll 1
        for (int step_23 = 0; step_23 <= 1; ++step_23)
        {
          task_29 = tIdx(x) + 224 * step_23;
          if (task_29 < 408 && task_29 < 17 * length)
            (((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_7 : output_8)[17 * start + task_29] = output_tile_3[task_29];
        }
      }
      skew_14 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_9 : output_10)[0]));
      if ((int) ((unsigned) (length * 17) % 2) == 0 && skew_14 == 0 && tIdx(x) < 204)
      {
        task_30 = (int) ((unsigned) (tIdx(x)) / 204);
        if (2 * (int) ((unsigned) (tIdx(x)) % 204) < 17 * length)
          store_wide16(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_9 : output_10)[17 * start + 2 * (int) ((unsigned) (tIdx(x)) % 204)]), &(output_tile_4[2 * (int) ((unsigned) (tIdx(x)) % 204)]));
      }
      if (!((int) ((unsigned) (length * 17) % 2) == 0 && skew_14 == 0))
      {
        #pragma unroll 1
        for (int step_24 = 0; step_24 <= 1; ++step_24)
        {
          task_31 = tIdx(x) + 224 * step_24;
          if (task_31 < 408 && task_31 < 17 * length)
            (((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_9 : output_10)[17 * start + task_31] = output_tile_4[task_31];
        }
      }
      skew_15 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_11 : output_12)[0]));
      if ((int) ((unsigned) (length * 17) % 2) == 0 && skew_15 == 0 && tIdx(x) < 204)
      {
        task_32 = (int) ((unsigned) (tIdx(x)) / 204);
        if (2 * (int) ((unsigned) (tIdx(x)) % 204) < 17 * length)
          store_wide16(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_11 : output_12)[17 * start + 2 * (int) ((unsigned) (tIdx(x)) % 204)]), &(output_tile_5[2 * (int) ((unsigned) (tIdx(x)) % 204)]));
      }
      if (!((int) ((unsigned) (length * 17) % 2) == 0 && skew_15 == 0))
      {
        #pragma unroll 1
        for (int step_25 = 0; step_25 <= 1; ++step_25)
        {
          task_33 = tIdx(x) + 224 * step_25;
          if (task_33 < 408 && task_33 < 17 * length)
            (((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_11 : output_12)[17 * start + task_33] = output_tile_5[task_33];
        }
      }
      skew_16 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_13 : output_14)[0]));
      if ((int) ((unsigned) (length * 17) % 2) == 0 && skew_16 == 0 && tIdx(x) < 204)
      {
        task_34 = (int) ((unsigned) (tIdx(x)) / 204);
        if (2 * (int) ((unsigned) (tIdx(x)) % 204) < 17 * length)
          store_wide16(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_13 : output_14)[17 * start + 2 * (int) ((unsigned) (tIdx(x)) % 204)]), &(output_tile_6[2 * (int) ((unsigned) (tIdx(x)) % 204)]));
      }
      if (!((int) ((unsigned) (length * 17) % 2) == 0 && skew_16 == 0))
      {
        #pragma unroll 1
        for (int step_26 = 0; step_26 <= 1; ++step_26)
        {
          task_35 = tIdx(x) + 224 * step_26;
          if (task_35 < 408 && task_35 < 17 * length)
            (((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_13 : output_14)[17 * start + task_35] = output_tile_6[task_35];
        }
      }
      skew_17 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_15 : output_16)[0]));
      if ((int) ((unsigned) (length * 17) % 2) == 0 && skew_17 == 0 && tIdx(x) < 204)
      {
        task_36 = (int) ((unsigned) (tIdx(x)) / 204);
        if (2 * (int) ((unsigned) (tIdx(x)) % 204) < 17 * length)
          store_wide16(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_15 : output_16)[17 * start + 2 * (int) ((unsigned) (tIdx(x)) % 204)]), &(output_tile_7[2 * (int) ((unsigned) (tIdx(x)) % 204)]));
      }
      if (!((int) ((unsigned) (length * 17) % 2) == 0 && skew_17 == 0))
      {
        #pragma unroll 1
        for (int step_27 = 0; step_27 <= 1; ++step_27)
        {
          task_37 = tIdx(x) + 224 * step_27;
          if (task_37 < 408 && task_37 < 17 * length)
            (((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_15 : output_16)[17 * start + task_37] = output_tile_7[task_37];
        }
      }
      skew_18 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_17 : output_18)[0]));
      if ((int) ((unsigned) (length * 17) % 2) == 0 && skew_18 == 0 && tIdx(x) < 204)
      {
        task_38 = (int) ((unsigned) (tIdx(x)) / 204);
        if (2 * (int) ((unsigned) (tIdx(x)) % 204) < 17 * length)
          store_wide16(&((((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_17 : output_18)[17 * start + 2 * (int) ((unsigned) (tIdx(x)) % 204)]), &(output_tile_8[2 * (int) ((unsigned) (tIdx(x)) % 204)]));
      }
      if (!((int) ((unsigned) (length * 17) % 2) == 0 && skew_18 == 0))
      {
        #pragma unroll 1
        for (int step_28 = 0; step_28 <= 1; ++step_28)
        {
          task_39 = tIdx(x) + 224 * step_28;
          if (task_39 < 408 && task_39 < 17 * length)
            (((int) ((unsigned) (bIdx(x)) % 2) == 0) ? output_17 : output_18)[17 * start + task_39] = output_tile_8[task_39];
        }
      }
    }
  }
}
