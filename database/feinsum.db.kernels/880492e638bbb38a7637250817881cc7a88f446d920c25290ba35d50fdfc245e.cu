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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  double a[4 * 2];
  double a_0[4 * 2];
  double a_1[2];
  double b[2];
  double b_0[2];
  double b_1[2];
  double c[4 * 4];
  double c_0[4 * 4];
  double c_1[4];
  int current;
  int length;
  int length_0;
  int line;
  int line_0;
  int line_1;
  int line_10;
  int line_2;
  int line_3;
  int line_4;
  int line_5;
  int line_6;
  int line_7;
  int line_8;
  int line_9;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  long long start;
  long long start_0;
  int steps;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 12432);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 45216);
  double *const output_tile = (double *) (shared_pool + 59984);

  #pragma unroll
  for (int round = 0; round <= 1; ++round)
  {
    line = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 6) ? 0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 6);
    b[round] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 6) ? input[6 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
  }
  #pragma unroll
  for (int round_0 = 0; round_0 <= 1; ++round_0)
  {
    line_0 = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 6) ? 0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 6);
    b_0[round_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 6) ? input[6 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
  }
  #pragma unroll
  for (int round_1 = 0; round_1 <= 1; ++round_1)
  {
    line_1 = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 6) ? 0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 6);
    b_1[round_1] = ((4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 6) ? input[6 * line_1 + 4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
  }
  visits = (int) (((n0 + 5) / 6 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 6 * tile;
    length = (int) (((n0 + -1 * start < 6) ? n0 + -1 * start : 6));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 6 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 6) ? n0 + -1 * start_0 : 6));
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s16 */;
    if (2 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 4)
    {
      task = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
      #pragma unroll
      for (int f = 0; f <= 3; ++f)
      {
        #pragma unroll
        for (int f_0 = 0; f_0 <= 3; ++f_0)
          c[4 * f + f_0] = (double) (0);
      }
      #pragma unroll
      for (int round_2 = 0; round_2 <= 1; ++round_2)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line_2 = ((64 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 16 * f_1 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_2 < 215) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) * 4 + f_1) * 16 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_2 : 215);
            a[2 * f_1 + f_2] = ((4 * round_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 6) ? input_tile[1366 * (int) ((unsigned) (current) % 3) + 24 * round_2 + 6 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line_2) % 6) + 38 * (int) ((unsigned) (line_2) / 6)] : (double) (0));
          }
        }
        #pragma unroll
        for (int f_3 = 0; f_3 <= 3; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[2 * f_3]), &(b[round_2]));
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 3; ++f_4)
      {
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_3 = 64 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 16 * f_4 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_5) / 2);
          line_4 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_5) % 2);
          if (line_3 < 216 && line_4 < 7)
            intermediate_tile[259 * (int) ((unsigned) (line_3) / 36) + 37 * line_4 + (int) ((unsigned) (line_3) % 36)] = c[4 * f_4 + f_5];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s25 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (tIdx(x) < 216)
      {
        if (skew == 0)
        {
          #pragma unroll 3
          for (int step = 0; step <= 2; ++step)
          {
            task_0 = (int) ((unsigned) (tIdx(x)) / 108) + 2 * step;
            load_async16(&(input_tile[1366 * (int) ((unsigned) (visit) % 3) + 228 * task_0 + 38 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 108)) / 18) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 108)) % 18)]), &(input_0[216 * start_0 + 216 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 108)]), task_0 < length_0);
          }
        }
        if (!(skew == 0))
        {
          #pragma unroll 1
          for (int step_0 = 0; step_0 <= 5; ++step_0)
          {
            task_1 = (int) ((unsigned) (tIdx(x)) / 216) + step_0;
            load_async8(&(input_tile[1366 * (int) ((unsigned) (visit) % 3) + 228 * task_1 + 38 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) / 36) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) % 36)]), &(input_0[216 * start_0 + 216 * task_1 + (int) ((unsigned) (tIdx(x)) % 216)]), task_1 < length_0);
          }
        }
      }
    }
    if (2 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 4)
    {
      task_2 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
      #pragma unroll
      for (int f_6 = 0; f_6 <= 3; ++f_6)
      {
        #pragma unroll
        for (int f_7 = 0; f_7 <= 3; ++f_7)
          c_0[4 * f_6 + f_7] = (double) (0);
      }
      #pragma unroll
      for (int round_3 = 0; round_3 <= 1; ++round_3)
      {
        #pragma unroll
        for (int f_8 = 0; f_8 <= 3; ++f_8)
        {
          #pragma unroll
          for (int f_9 = 0; f_9 <= 1; ++f_9)
          {
            line_5 = ((64 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 16 * f_8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_9 < 251) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) * 4 + f_8) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_9 : 251);
            a_0[2 * f_8 + f_9] = ((4 * round_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 6) ? intermediate_tile[(int) ((unsigned) (line_5) % 6) + 24 * round_3 + 6 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 37 * (int) ((unsigned) (line_5) / 6)] : (double) (0));
          }
        }
        #pragma unroll
        for (int f_10 = 0; f_10 <= 3; ++f_10)
          mma_float64(&(c_0[4 * f_10]), &(a_0[2 * f_10]), &(b_0[round_3]));
      }
      #pragma unroll
      for (int f_11 = 0; f_11 <= 3; ++f_11)
      {
        #pragma unroll
        for (int f_12 = 0; f_12 <= 3; ++f_12)
        {
          line_6 = 64 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 16 * f_11 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_12) / 2);
          line_7 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_12) % 2);
          if (line_6 < 252 && line_7 < 7)
            intermediate_tile_0[308 * (int) ((unsigned) (line_6) / 42) + 44 * line_7 + (int) ((unsigned) (line_6) % 42)] = c_0[4 * f_11 + f_12];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s39 */;
    if (2 < visit)
    {
      #pragma unroll 3
      for (int step_1 = 0; step_1 <= 2; ++step_1)
      {
        task_3 = (int) ((unsigned) (tIdx(x)) / 32) + 8 * step_1;
        if (task_3 < 19)
        {
          #pragma unroll
          for (int f_13 = 0; f_13 <= 3; ++f_13)
            c_1[f_13] = (double) (0);
          #pragma unroll
          for (int round_4 = 0; round_4 <= 1; ++round_4)
          {
            #pragma unroll
            for (int f_14 = 0; f_14 <= 1; ++f_14)
            {
              line_8 = ((16 * task_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_14 < 293) ? (task_3 * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_14 : 293);
              a_1[f_14] = ((4 * round_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 6) ? intermediate_tile_0[6 * (int) ((unsigned) (line_8) % 7) + 4 * round_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 44 * (int) ((unsigned) (line_8) / 7)] : (double) (0));
            }
            mma_float64(&(c_1[0]), &(a_1[0]), &(b_1[round_4]));
          }
          #pragma unroll
          for (int f_15 = 0; f_15 <= 3; ++f_15)
          {
            line_9 = 16 * task_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_15) / 2);
            line_10 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_15) % 2);
            if (line_10 < 7 && line_9 < 294)
              output_tile[line_10 + 7 * line_9] = c_1[f_15];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s48 */;
    commit_loads();
    if (2 < visit)
    {
      skew_0 = misalignment(&(output[0]));
      if ((int) ((unsigned) (length * 343) % 2) == 0 && skew_0 == 0)
      {
        #pragma unroll 5
        for (int step_2 = 0; step_2 <= 4; ++step_2)
        {
          task_4 = tIdx(x) + 256 * step_2;
          if (task_4 < 1029 && 2 * task_4 < 343 * length)
            store_wide16(&(output[343 * start + 2 * task_4]), &(output_tile[2 * task_4]));
        }
      }
      if (!((int) ((unsigned) (length * 343) % 2) == 0 && skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 8; ++step_3)
        {
          task_5 = tIdx(x) + 256 * step_3;
          if (task_5 < 2058 && task_5 < 343 * length)
            output[343 * start + task_5] = output_tile[task_5];
        }
      }
    }
  }
}
