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


extern "C" __global__ void __launch_bounds__(320, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double const *__restrict__ input_4, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1, double *__restrict__ output_2, double const scalar, double const scalar_0, double const scalar_1)
{
  __builtin_assume(threadIdx.x < 320);
  double a[3 * 5 * 2];
  double a_0[2];
  double b[2];
  double b_0[1];
  double c[2 * 4];
  double c_0[4];
  int current;
  int length;
  int length_0;
  int line;
  int line_0;
  int line_1;
  int line_2;
  int line_3;
  int line_4;
  int line_5;
  int line_6;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  int skew_2;
  int skew_3;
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
  int visits;
  double *const input_tile = (double *) (shared_pool + 23040);
  double *const input_tile_0 = (double *) (shared_pool + 69120);
  double *const input_tile_1 = (double *) (shared_pool + 99072);
  double *const input_tile_2 = (double *) (shared_pool + 108720);
  double *const input_tile_3 = (double *) (shared_pool + 139744);
  double *const input_tile_4 = (double *) (shared_pool + 185824);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 76032);
  double *const intermediate_tile_1 = (double *) (shared_pool + 131760);

  #pragma unroll 4
  for (int step = 0; step <= 3; ++step)
  {
    task = (int) ((unsigned) (tIdx(x)) / 20) + 16 * step;
    if (task < 60)
      input_tile_1[403 * (int) ((unsigned) (task) / 20) + (int) ((unsigned) (task) % 20) + 20 * (int) ((unsigned) (tIdx(x)) % 20)] = input_0[(int) ((unsigned) (tIdx(x)) % 20) + 20 * task];
  }
  #pragma unroll
  for (int round = 0; round <= 2; ++round)
  {
    #pragma unroll
    for (int round_0 = 0; round_0 <= 4; ++round_0)
    {
      #pragma unroll
      for (int f = 0; f <= 1; ++f)
      {
        line = ((16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 2) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f < 19) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 2) * 1 + 0) * 16 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f : 19);
        a[10 * round + 2 * round_0 + f] = input_0[400 * round + 20 * line + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
      }
    }
  }
  visits = (int) (((n0 + 47) / 48 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 48 * tile;
    length = (int) (((n0 + -1 * start < 48) ? n0 + -1 * start : 48));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 48 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 48) ? n0 + -1 * start_0 : 48));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s14 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_2[0]));
      if (skew == 0)
      {
        #pragma unroll 2
        for (int step_0 = 0; step_0 <= 1; ++step_0)
        {
          task_0 = tIdx(x) + 320 * step_0;
          if (task_0 < 480)
            load_async16(&(input_tile_2[960 * (int) ((unsigned) (visit) % 3) + 2 * task_0]), &(input_2[20 * start_0 + 2 * task_0]), 2 * task_0 < 20 * length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 2; ++step_1)
        {
          task_1 = tIdx(x) + 320 * step_1;
          load_async8(&(input_tile_2[960 * (int) ((unsigned) (visit) % 3) + task_1]), &(input_2[20 * start_0 + task_1]), task_1 < 20 * length_0);
        }
      }
      skew_0 = misalignment(&(input_3[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 2
        for (int step_2 = 0; step_2 <= 1; ++step_2)
        {
          task_2 = tIdx(x) + 320 * step_2;
          if (task_2 < 480)
            load_async16(&(input_tile_4[960 * (int) ((unsigned) (visit) % 3) + 2 * task_2]), &(input_3[20 * start_0 + 2 * task_2]), 2 * task_2 < 20 * length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 2; ++step_3)
        {
          task_3 = tIdx(x) + 320 * step_3;
          load_async8(&(input_tile_4[960 * (int) ((unsigned) (visit) % 3) + task_3]), &(input_3[20 * start_0 + task_3]), task_3 < 20 * length_0);
        }
      }
    }
    if (1 < visit)
    {
      #pragma unroll 2
      for (int step_4 = 0; step_4 <= 8; ++step_4)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 20) + 16 * step_4;
        value[0] = input_tile[2880 * (int) ((unsigned) (current) % 2) + 20 * (int) ((unsigned) (task_4) % 48) + (int) ((unsigned) (tIdx(x)) % 20)] * input_tile_0[432 * (int) ((unsigned) (current) % 2) + task_4] + input_tile[2880 * (int) ((unsigned) (current) % 2) + 20 * (int) ((unsigned) (task_4) % 48) + (int) ((unsigned) (tIdx(x)) % 20) + 960] * input_tile_0[432 * (int) ((unsigned) (current) % 2) + task_4 + 144] + input_tile[2880 * (int) ((unsigned) (current) % 2) + 20 * (int) ((unsigned) (task_4) % 48) + (int) ((unsigned) (tIdx(x)) % 20) + 1920] * input_tile_0[432 * (int) ((unsigned) (current) % 2) + task_4 + 288];
        intermediate_tile[60 * (int) ((unsigned) (task_4) % 48) + 3 * (int) ((unsigned) (tIdx(x)) % 20) + (int) ((unsigned) (task_4) / 48)] = value[0];
      }
    }
    __syncthreads() /* Barrier inserted due to s28 */;
    if (1 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 9)
    {
      #pragma unroll 2
      for (int step_5 = 0; step_5 <= 1; ++step_5)
      {
        task_5 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 3) + 3 * step_5;
        if (task_5 < 4)
        {
          #pragma unroll
          for (int f_0 = 0; f_0 <= 1; ++f_0)
          {
            #pragma unroll
            for (int f_1 = 0; f_1 <= 3; ++f_1)
              c[4 * f_0 + f_1] = (double) (0);
          }
          #pragma unroll
          for (int round_1 = 0; round_1 <= 4; ++round_1)
          {
            #pragma unroll
            for (int f_2 = 0; f_2 <= 1; ++f_2)
            {
              line_0 = ((16 * task_5 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_2 < 59) ? (task_5 * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_2 : 59);
              a_0[f_2] = input_tile_1[403 * (int) ((unsigned) (line_0) % 3) + (int) ((unsigned) (line_0) / 3) + 80 * round_1 + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
            }
            #pragma unroll
            for (int f_3 = 0; f_3 <= 1; ++f_3)
            {
              line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 3) + 8 * f_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
              b[f_3] = input_tile_2[960 * (int) ((unsigned) (current) % 3) + 20 * line_1 + 4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
            }
            #pragma unroll
            for (int f_4 = 0; f_4 <= 1; ++f_4)
              mma_float64(&(c[4 * f_4]), &(a_0[0]), &(b[f_4]));
          }
          #pragma unroll
          for (int f_5 = 0; f_5 <= 1; ++f_5)
          {
            #pragma unroll
            for (int f_6 = 0; f_6 <= 3; ++f_6)
            {
              line_2 = 16 * task_5 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_6) / 2);
              line_3 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 3) + 8 * f_5 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_6) % 2);
              if (line_2 < 60)
                intermediate_tile_0[60 * line_3 + line_2] = c[4 * f_5 + f_6];
            }
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s39 */;
    if (1 < visit)
    {
      #pragma unroll 2
      for (int step_6 = 0; step_6 <= 1; ++step_6)
      {
        task_6 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 2) + 5 * step_6;
        if (task_6 < 6)
        {
          #pragma unroll
          for (int f_7 = 0; f_7 <= 3; ++f_7)
            c_0[f_7] = (double) (0);
          #pragma unroll
          for (int round_2 = 0; round_2 <= 2; ++round_2)
          {
            #pragma unroll
            for (int round_3 = 0; round_3 <= 4; ++round_3)
            {
              line_4 = 8 * task_6 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
              b_0[0] = intermediate_tile[60 * line_4 + 12 * round_3 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + round_2];
              mma_float64(&(c_0[0]), &(a[10 * round_2 + 2 * round_3]), &(b_0[0]));
            }
          }
          #pragma unroll
          for (int f_8 = 0; f_8 <= 3; ++f_8)
          {
            line_5 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 2) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_8) / 2);
            line_6 = 8 * task_6 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_8) % 2);
            if (line_5 < 20)
              intermediate_tile_1[line_6 + 50 * line_5] = c_0[f_8];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s48 */;
    if (1 < visit)
    {
      #pragma unroll 2
      for (int step_7 = 0; step_7 <= 8; ++step_7)
      {
        task_7 = (int) ((unsigned) (tIdx(x)) / 20) + 16 * step_7;
        value_0[0] = input_tile_3[2880 * (int) ((unsigned) (current) % 2) + (int) ((unsigned) (tIdx(x)) % 20) + 20 * task_7] * scalar + negative_float64((input_tile_0[432 * (int) ((unsigned) (current) % 2) + 144 * (int) ((unsigned) (task_7) / 48) + (int) ((unsigned) (task_7) % 48)] * intermediate_tile_0[60 * (int) ((unsigned) (task_7) % 48) + 3 * (int) ((unsigned) (tIdx(x)) % 20)] + input_tile_0[432 * (int) ((unsigned) (current) % 2) + 144 * (int) ((unsigned) (task_7) / 48) + (int) ((unsigned) (task_7) % 48) + 48] * intermediate_tile_0[60 * (int) ((unsigned) (task_7) % 48) + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 1] + input_tile_0[432 * (int) ((unsigned) (current) % 2) + 144 * (int) ((unsigned) (task_7) / 48) + (int) ((unsigned) (task_7) % 48) + 96] * intermediate_tile_0[60 * (int) ((unsigned) (task_7) % 48) + 3 * (int) ((unsigned) (tIdx(x)) % 20) + 2]) * scalar_0);
        value_1[0] = input_tile[2880 * (int) ((unsigned) (current) % 2) + (int) ((unsigned) (tIdx(x)) % 20) + 20 * task_7] + value_0[0] * scalar_1;
        if ((int) ((unsigned) (task_7) % 48) < length)
        {
          output_0[20 * (0 + (int) ((unsigned) (task_7) / 48)) * n0 + 20 * start + 20 * (int) ((unsigned) (task_7) % 48) + (int) ((unsigned) (tIdx(x)) % 20)] = value_0[0];
          output_2[20 * (0 + (int) ((unsigned) (task_7) / 48)) * n0 + 20 * start + 20 * (int) ((unsigned) (task_7) % 48) + (int) ((unsigned) (tIdx(x)) % 20)] = value_1[0];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s54 */;
    if (visit < visits)
    {
      skew_1 = misalignment(&(input[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 5
        for (int step_8 = 0; step_8 <= 4; ++step_8)
        {
          task_8 = tIdx(x) + 320 * step_8;
          if (task_8 < 1440)
            load_async16(&(input_tile[2880 * (int) ((unsigned) (visit) % 2) + 2 * task_8]), &(input[20 * (0 + (int) ((unsigned) (task_8) / 480)) * n0 + 20 * start_0 + 2 * (int) ((unsigned) (task_8) % 480)]), 2 * (int) ((unsigned) (task_8) % 480) < 20 * length_0);
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_9 = 0; step_9 <= 8; ++step_9)
        {
          task_9 = tIdx(x) + 320 * step_9;
          load_async8(&(input_tile[2880 * (int) ((unsigned) (visit) % 2) + task_9]), &(input[20 * (0 + (int) ((unsigned) (task_9) / 960)) * n0 + 20 * start_0 + (int) ((unsigned) (task_9) % 960)]), (int) ((unsigned) (task_9) % 960) < 20 * length_0);
        }
      }
      skew_2 = misalignment(&(input_1[0]));
      if ((n0 * 1) % 2 == 0 && skew_2 == 0 && tIdx(x) < 216)
      {
        task_10 = (int) ((unsigned) (tIdx(x)) / 216);
        load_async16(&(input_tile_0[432 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 216)]), &(input_1[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) / 72)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) / 24)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) % 24)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) % 24) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew_2 == 0) && tIdx(x) < 288)
      {
        #pragma unroll 1
        for (int step_10 = 0; step_10 <= 1; ++step_10)
        {
          task_11 = (int) ((unsigned) (tIdx(x)) / 144) + 2 * step_10;
          if (task_11 < 3)
            load_async8(&(input_tile_0[432 * (int) ((unsigned) (visit) % 2) + 144 * task_11 + (int) ((unsigned) (tIdx(x)) % 144)]), &(input_1[3 * (0 + task_11) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 48)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 48)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 48) < length_0);
        }
      }
      skew_3 = misalignment(&(input_4[0]));
      if (skew_3 == 0)
      {
        #pragma unroll 5
        for (int step_11 = 0; step_11 <= 4; ++step_11)
        {
          task_12 = tIdx(x) + 320 * step_11;
          if (task_12 < 1440)
            load_async16(&(input_tile_3[2880 * (int) ((unsigned) (visit) % 2) + 2 * task_12]), &(input_4[20 * (0 + (int) ((unsigned) (task_12) / 480)) * n0 + 20 * start_0 + 2 * (int) ((unsigned) (task_12) % 480)]), 2 * (int) ((unsigned) (task_12) % 480) < 20 * length_0);
        }
      }
      if (!(skew_3 == 0))
      {
        #pragma unroll 1
        for (int step_12 = 0; step_12 <= 8; ++step_12)
        {
          task_13 = tIdx(x) + 320 * step_12;
          load_async8(&(input_tile_3[2880 * (int) ((unsigned) (visit) % 2) + task_13]), &(input_4[20 * (0 + (int) ((unsigned) (task_13) / 960)) * n0 + 20 * start_0 + (int) ((unsigned) (task_13) % 960)]), (int) ((unsigned) (task_13) % 960) < 20 * length_0);
        }
      }
    }
    if (1 < visit)
    {
      #pragma unroll 3
      for (int step_13 = 0; step_13 <= 2; ++step_13)
      {
        task_14 = (int) ((unsigned) (tIdx(x)) / 20) + 16 * step_13;
        value_2[0] = input_tile_4[960 * (int) ((unsigned) (current) % 3) + 20 * task_14 + (int) ((unsigned) (tIdx(x)) % 20)] * scalar + negative_float64(intermediate_tile_1[task_14 + 50 * (int) ((unsigned) (tIdx(x)) % 20)] * scalar_0);
        value_3[0] = input_tile_2[960 * (int) ((unsigned) (current) % 3) + 20 * task_14 + (int) ((unsigned) (tIdx(x)) % 20)] + value_2[0] * scalar_1;
        if (task_14 < length)
        {
          output[20 * start + 20 * task_14 + (int) ((unsigned) (tIdx(x)) % 20)] = value_2[0];
          output_1[20 * start + 20 * task_14 + (int) ((unsigned) (tIdx(x)) % 20)] = value_3[0];
        }
      }
    }
    commit_loads();
  }
}
