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


extern "C" __global__ void __launch_bounds__(448, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1)
{
  __builtin_assume(threadIdx.x < 448);
  double a[2];
  double a_0[2];
  double a_1[2];
  double b[2];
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
  double sum[2 * 2];
  double sum_0[2 * 2];
  double sum_1[2 * 2];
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
  double *const input_tile = (double *) (shared_pool + 41472);
  double *const input_tile_0 = (double *) (shared_pool + 69120);
  double *const input_tile_1 = (double *) (shared_pool + 96768);
  double *const input_tile_2 = (double *) (shared_pool + 124416);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 13824);
  double *const intermediate_tile_1 = (double *) (shared_pool + 27648);

  #pragma unroll
  for (int round = 0; round <= 1; ++round)
  {
    line = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 5) ? 0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 5);
    b[round] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 6) ? input[6 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
  }
  visits = (int) (((n0 + 7) / 8 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 8 * tile;
    length = (int) (((n0 + -1 * start < 8) ? n0 + -1 * start : 8));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 8 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 8) ? n0 + -1 * start_0 : 8));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 2
        for (int step = 0; step <= 1; ++step)
        {
          task = tIdx(x) + 448 * step;
          if (task < 864)
            load_async16(&(input_tile_2[1728 * (int) ((unsigned) (visit) % 3) + 2 * task]), &(input_0[216 * start_0 + 2 * task]), 2 * task < 216 * length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 3; ++step_0)
        {
          task_0 = tIdx(x) + 448 * step_0;
          if (task_0 < 1728)
            load_async8(&(input_tile_2[1728 * (int) ((unsigned) (visit) % 3) + task_0]), &(input_0[216 * start_0 + task_0]), task_0 < 216 * length_0);
        }
      }
    }
    if (1 < visit)
    {
      #pragma unroll 2
      for (int step_1 = 0; step_1 <= 1; ++step_1)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 32) + 14 * step_1;
        if (task_1 < 18)
        {
          #pragma unroll
          for (int f = 0; f <= 3; ++f)
          {
            c[f] = (double) (0);
            c_0[f] = (double) (0);
            c_1[f] = (double) (0);
          }
          #pragma unroll
          for (int round_0 = 0; round_0 <= 1; ++round_0)
          {
            #pragma unroll
            for (int f_0 = 0; f_0 <= 1; ++f_0)
            {
              line_0 = 16 * task_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_0;
              a[f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 6) ? input_tile[1728 * (int) ((unsigned) (current) % 2) + 216 * (int) ((unsigned) (line_0) / 36) + 144 * round_0 + 36 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line_0) % 36)] : (double) (0));
              a_0[f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 6) ? input_tile_0[1728 * (int) ((unsigned) (current) % 2) + 216 * (int) ((unsigned) (line_0) / 36) + 144 * round_0 + 36 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line_0) % 36)] : (double) (0));
              a_1[f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 6) ? input_tile_1[1728 * (int) ((unsigned) (current) % 2) + 216 * (int) ((unsigned) (line_0) / 36) + 144 * round_0 + 36 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line_0) % 36)] : (double) (0));
            }
            mma_float64(&(c[0]), &(a[0]), &(b[round_0]));
            mma_float64(&(c_0[0]), &(a_0[0]), &(b[round_0]));
            mma_float64(&(c_1[0]), &(a_1[0]), &(b[round_0]));
          }
          #pragma unroll
          for (int f_1 = 0; f_1 <= 3; ++f_1)
          {
            line_1 = 16 * task_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_1) / 2);
            line_2 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_1) % 2);
            if (line_2 < 6)
            {
              intermediate_tile[216 * (int) ((unsigned) (line_1) / 36) + 36 * line_2 + (int) ((unsigned) (line_1) % 36)] = c[f_1];
              intermediate_tile_0[216 * (int) ((unsigned) (line_1) / 36) + 36 * line_2 + (int) ((unsigned) (line_1) % 36)] = c_0[f_1];
              intermediate_tile_1[216 * (int) ((unsigned) (line_1) / 36) + 36 * line_2 + (int) ((unsigned) (line_1) % 36)] = c_1[f_1];
            }
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s34 */;
    if (visit < visits)
    {
      skew_0 = misalignment(&(input_1[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 2
        for (int step_2 = 0; step_2 <= 1; ++step_2)
        {
          task_2 = tIdx(x) + 448 * step_2;
          if (task_2 < 864)
            load_async16(&(input_tile[1728 * (int) ((unsigned) (visit) % 2) + 2 * task_2]), &(input_1[216 * start_0 + 2 * task_2]), 2 * task_2 < 216 * length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 3; ++step_3)
        {
          task_3 = tIdx(x) + 448 * step_3;
          if (task_3 < 1728)
            load_async8(&(input_tile[1728 * (int) ((unsigned) (visit) % 2) + task_3]), &(input_1[216 * start_0 + task_3]), task_3 < 216 * length_0);
        }
      }
      skew_1 = misalignment(&(input_2[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 2
        for (int step_4 = 0; step_4 <= 1; ++step_4)
        {
          task_4 = tIdx(x) + 448 * step_4;
          if (task_4 < 864)
            load_async16(&(input_tile_0[1728 * (int) ((unsigned) (visit) % 2) + 2 * task_4]), &(input_2[216 * start_0 + 2 * task_4]), 2 * task_4 < 216 * length_0);
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_5 = 0; step_5 <= 3; ++step_5)
        {
          task_5 = tIdx(x) + 448 * step_5;
          if (task_5 < 1728)
            load_async8(&(input_tile_0[1728 * (int) ((unsigned) (visit) % 2) + task_5]), &(input_2[216 * start_0 + task_5]), task_5 < 216 * length_0);
        }
      }
      skew_2 = misalignment(&(input_3[0]));
      if (skew_2 == 0)
      {
        #pragma unroll 2
        for (int step_6 = 0; step_6 <= 1; ++step_6)
        {
          task_6 = tIdx(x) + 448 * step_6;
          if (task_6 < 864)
            load_async16(&(input_tile_1[1728 * (int) ((unsigned) (visit) % 2) + 2 * task_6]), &(input_3[216 * start_0 + 2 * task_6]), 2 * task_6 < 216 * length_0);
        }
      }
      if (!(skew_2 == 0))
      {
        #pragma unroll 1
        for (int step_7 = 0; step_7 <= 3; ++step_7)
        {
          task_7 = tIdx(x) + 448 * step_7;
          if (task_7 < 1728)
            load_async8(&(input_tile_1[1728 * (int) ((unsigned) (visit) % 2) + task_7]), &(input_3[216 * start_0 + task_7]), task_7 < 216 * length_0);
        }
      }
    }
    if (1 < visit && tIdx(x) < 432)
    {
      task_8 = (int) ((unsigned) (tIdx(x)) / 432);
      #pragma unroll
      for (int i = 0; i <= 1; ++i)
      {
        #pragma unroll
        for (int i_0 = 0; i_0 <= 1; ++i_0)
        {
          sum[2 * i + i_0] = input_tile_2[1728 * (int) ((unsigned) (current) % 3) + 216 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 108) + 864 * i + 108 * i_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) % 108)] * intermediate_tile[216 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 108) + 864 * i + 108 * i_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) % 108)];
          sum_0[2 * i + i_0] = input_tile_2[1728 * (int) ((unsigned) (current) % 3) + 216 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 108) + 864 * i + 108 * i_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) % 108)] * intermediate_tile_0[216 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 108) + 864 * i + 108 * i_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) % 108)];
          sum_1[2 * i + i_0] = input_tile_2[1728 * (int) ((unsigned) (current) % 3) + 216 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 108) + 864 * i + 108 * i_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) % 108)] * intermediate_tile_1[216 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 108) + 864 * i + 108 * i_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) % 108)];
        }
      }
      #pragma unroll
      for (int i_1 = 0; i_1 <= 1; ++i_1)
        if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 108) + 4 * i_1 < length)
        {
          #pragma unroll
          for (int i_2 = 0; i_2 <= 1; ++i_2)
          {
            output[216 * start + 216 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 108) + 864 * i_1 + 108 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) % 108)] = sum[2 * i_1 + i_2];
            output_0[216 * start + 216 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 108) + 864 * i_1 + 108 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) % 108)] = sum_0[2 * i_1 + i_2];
            output_1[216 * start + 216 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) / 108) + 864 * i_1 + 108 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 432)) % 108)] = sum_1[2 * i_1 + i_2];
          }
        }
    }
    commit_loads();
  }
}
