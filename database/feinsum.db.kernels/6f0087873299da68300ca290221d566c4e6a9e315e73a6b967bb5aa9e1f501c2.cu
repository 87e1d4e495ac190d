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


extern "C" __global__ void __launch_bounds__(448, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 448);
  double a[2];
  double a_0[2];
  double a_1[2];
  double b[3 * 2];
  double b_0[3 * 2];
  double b_1[2];
  double c[2 * 4];
  double c_0[2 * 4];
  double c_1[2 * 4];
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
  int task_6;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 28896);
  double *const input_tile_0 = (double *) (shared_pool + 160112);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 76896);
  double *const output_tile = (double *) (shared_pool + 111744);

  if (tIdx(x) < 120)
  {
    task = (int) ((unsigned) (tIdx(x)) / 120);
    input_tile_0[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 120)) / 10) + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 120)) % 10)] = input[(int) ((unsigned) (tIdx(x)) % 120)];
  }
  #pragma unroll
  for (int round = 0; round <= 2; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = ((8 * f + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 11) ? (0 + f) * 8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 11);
      b[2 * round + f] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? input[10 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
    }
  }
  #pragma unroll
  for (int round_0 = 0; round_0 <= 2; ++round_0)
  {
    #pragma unroll
    for (int f_0 = 0; f_0 <= 1; ++f_0)
    {
      line_0 = ((8 * f_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 11) ? (0 + f_0) * 8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 11);
      b_0[2 * round_0 + f_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? input[10 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
    }
  }
  visits = (int) (((n0 + 2) / 3 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 3 * tile;
    length = (int) (((n0 + -1 * start < 3) ? n0 + -1 * start : 3));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 3 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 3) ? n0 + -1 * start_0 : 3));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s16 */;
    if (1 < visit)
    {
      #pragma unroll 2
      for (int step = 0; step <= 1; ++step)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 32) + 14 * step;
        if (task_0 < 19)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 1; ++f_1)
          {
            #pragma unroll
            for (int f_2 = 0; f_2 <= 3; ++f_2)
              c[4 * f_1 + f_2] = (double) (0);
          }
          #pragma unroll
          for (int round_1 = 0; round_1 <= 2; ++round_1)
          {
            #pragma unroll
            for (int f_3 = 0; f_3 <= 1; ++f_3)
            {
              line_1 = ((16 * task_0 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_3 < 299) ? (task_0 * 1 + 0) * 16 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_3 : 299);
              a[f_3] = ((4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? input_tile[3000 * (int) ((unsigned) (current) % 2) + 4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 10 * line_1] : (double) (0));
            }
            #pragma unroll
            for (int f_4 = 0; f_4 <= 1; ++f_4)
              mma_float64(&(c[4 * f_4]), &(a[0]), &(b[2 * round_1 + f_4]));
          }
          #pragma unroll
          for (int f_5 = 0; f_5 <= 1; ++f_5)
          {
            #pragma unroll
            for (int f_6 = 0; f_6 <= 3; ++f_6)
            {
              line_2 = 16 * task_0 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_6) / 2);
              line_3 = 8 * f_5 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_6) % 2);
              if (line_2 < 300 && line_3 < 12)
                intermediate_tile[(int) ((unsigned) (line_2) / 100) + 301 * line_3 + 30 * (int) ((unsigned) (line_2) % 10) + 3 * (int) ((unsigned) ((int) ((unsigned) (line_2) / 10)) % 10)] = c[4 * f_5 + f_6];
            }
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s25 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 4
        for (int step_0 = 0; step_0 <= 3; ++step_0)
        {
          task_1 = tIdx(x) + 448 * step_0;
          if (task_1 < 1500)
            load_async16(&(input_tile[3000 * (int) ((unsigned) (visit) % 2) + 2 * task_1]), &(input_0[1000 * start_0 + 2 * task_1]), 2 * task_1 < 1000 * length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 6; ++step_1)
        {
          task_2 = tIdx(x) + 448 * step_1;
          if (task_2 < 3000)
            load_async8(&(input_tile[3000 * (int) ((unsigned) (visit) % 2) + task_2]), &(input_0[1000 * start_0 + task_2]), task_2 < 1000 * length_0);
        }
      }
    }
    if (1 < visit)
    {
      #pragma unroll 2
      for (int step_2 = 0; step_2 <= 1; ++step_2)
      {
        task_3 = (int) ((unsigned) (tIdx(x)) / 32) + 14 * step_2;
        if (task_3 < 23)
        {
          #pragma unroll
          for (int f_7 = 0; f_7 <= 1; ++f_7)
          {
            #pragma unroll
            for (int f_8 = 0; f_8 <= 3; ++f_8)
              c_0[4 * f_7 + f_8] = (double) (0);
          }
          #pragma unroll
          for (int round_2 = 0; round_2 <= 2; ++round_2)
          {
            #pragma unroll
            for (int f_9 = 0; f_9 <= 1; ++f_9)
            {
              line_4 = ((16 * task_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_9 < 359) ? (task_3 * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_9 : 359);
              a_0[f_9] = ((4 * round_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? intermediate_tile[(int) ((unsigned) (line_4) / 120) + 301 * (int) ((unsigned) ((int) ((unsigned) (line_4) / 10)) % 12) + 30 * (int) ((unsigned) (line_4) % 10) + 12 * round_2 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
            }
            #pragma unroll
            for (int f_10 = 0; f_10 <= 1; ++f_10)
              mma_float64(&(c_0[4 * f_10]), &(a_0[0]), &(b_0[2 * round_2 + f_10]));
          }
          #pragma unroll
          for (int f_11 = 0; f_11 <= 1; ++f_11)
          {
            #pragma unroll
            for (int f_12 = 0; f_12 <= 3; ++f_12)
            {
              line_5 = 16 * task_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_12) / 2);
              line_6 = 8 * f_11 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_12) % 2);
              if (line_5 < 360 && line_6 < 12)
                intermediate_tile_0[line_6 + 12 * (int) ((unsigned) (line_5) % 10) + 121 * (int) ((unsigned) (line_5) / 10)] = c_0[4 * f_11 + f_12];
            }
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s39 */;
    if (1 < visit)
    {
      #pragma unroll 2
      for (int step_3 = 0; step_3 <= 1; ++step_3)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 32) + 14 * step_3;
        if (task_4 < 27)
        {
          #pragma unroll
          for (int f_13 = 0; f_13 <= 1; ++f_13)
          {
            #pragma unroll
            for (int f_14 = 0; f_14 <= 3; ++f_14)
              c_1[4 * f_13 + f_14] = (double) (0);
          }
          #pragma unroll
          for (int round_3 = 0; round_3 <= 2; ++round_3)
          {
            #pragma unroll
            for (int f_15 = 0; f_15 <= 1; ++f_15)
            {
              line_7 = 16 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_15;
              a_1[f_15] = ((4 * round_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? intermediate_tile_0[1452 * (int) ((unsigned) (line_7) / 144) + (int) ((unsigned) ((int) ((unsigned) (line_7) / 12)) % 12) + 121 * (int) ((unsigned) (line_7) % 12) + 48 * round_3 + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
            }
            #pragma unroll
            for (int f_16 = 0; f_16 <= 1; ++f_16)
            {
              line_8 = ((8 * f_16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 11) ? (0 + f_16) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 11);
              b_1[f_16] = ((4 * round_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? input_tile_0[line_8 + 48 * round_3 + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
            }
            #pragma unroll
            for (int f_17 = 0; f_17 <= 1; ++f_17)
              mma_float64(&(c_1[4 * f_17]), &(a_1[0]), &(b_1[f_17]));
          }
          #pragma unroll
          for (int f_18 = 0; f_18 <= 1; ++f_18)
          {
            #pragma unroll
            for (int f_19 = 0; f_19 <= 3; ++f_19)
            {
              line_9 = 16 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_19) / 2);
              line_10 = 8 * f_18 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_19) % 2);
              if (line_10 < 12)
                output_tile[14 * line_10 + (int) ((unsigned) (line_9) % 12) + 168 * (int) ((unsigned) (line_9) / 12)] = c_1[4 * f_18 + f_19];
            }
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s50 */;
    commit_loads();
    if (1 < visit)
    {
      skew_0 = misalignment(&(output[0]));
      if (tIdx(x) < 432)
      {
        if (skew_0 == 0)
        {
          #pragma unroll 6
          for (int step_4 = 0; step_4 <= 5; ++step_4)
          {
            task_5 = (int) ((unsigned) (tIdx(x)) / 72) + 6 * step_4;
            if ((int) ((unsigned) (task_5) / 12) < length)
              store_wide16(&(output[1728 * start + 144 * task_5 + 2 * (int) ((unsigned) (tIdx(x)) % 72)]), &(output_tile[14 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 6) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 6) + 168 * task_5]));
          }
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 11; ++step_5)
          {
            task_6 = (int) ((unsigned) (tIdx(x)) / 144) + 3 * step_5;
            if ((int) ((unsigned) (task_6) / 12) < length)
              output[1728 * start + 144 * task_6 + (int) ((unsigned) (tIdx(x)) % 144)] = output_tile[14 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 12) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 12) + 168 * task_6];
          }
        }
      }
    }
  }
}
