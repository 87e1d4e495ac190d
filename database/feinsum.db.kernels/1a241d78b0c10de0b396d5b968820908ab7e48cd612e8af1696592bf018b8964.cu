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


extern "C" __global__ void __launch_bounds__(160, 3) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 160);
  double a[2];
  double a_0[2];
  double a_1[2];
  double b[2 * 2];
  double b_0[2 * 2];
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
  double *const input_tile = (double *) (shared_pool + 7008);
  double *const input_tile_0 = (double *) (shared_pool + 15200);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 15952);
  double *const output_tile = (double *) (shared_pool + 0);

  if (tIdx(x) < 72)
  {
    task = (int) ((unsigned) (tIdx(x)) / 72);
    input_tile_0[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 8) + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8)] = input[(int) ((unsigned) (tIdx(x)) % 72)];
  }
  #pragma unroll
  for (int round = 0; round <= 1; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = ((8 * f + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 8) ? (0 + f) * 8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 8);
      b[2 * round + f] = input[8 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
    }
  }
  #pragma unroll
  for (int round_0 = 0; round_0 <= 1; ++round_0)
  {
    #pragma unroll
    for (int f_0 = 0; f_0 <= 1; ++f_0)
    {
      line_0 = ((8 * f_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 8) ? (0 + f_0) * 8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 8);
      b_0[2 * round_0 + f_0] = input[8 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
    }
  }
  visits = (int) ((n0 + -1 * bIdx(x) + 395) / 396);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 396 * (long long) (current);
    length = (int) (((n0 + -1 * tile < 1) ? n0 + -1 * tile : 1));
    tile_0 = bIdx(x) + 396 * (long long) (visit);
    length_0 = (int) (((n0 + -1 * tile_0 < 1) ? n0 + -1 * tile_0 : 1));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s14 */;
    if (1 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 4)
    {
      task_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
      #pragma unroll
      for (int f_1 = 0; f_1 <= 1; ++f_1)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 3; ++f_2)
          c[4 * f_1 + f_2] = (double) (0);
      }
      #pragma unroll
      for (int round_1 = 0; round_1 <= 1; ++round_1)
      {
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
        {
          line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
          a[f_3] = input_tile[512 * (int) ((unsigned) (current) % 2) + 4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 8 * line_1];
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 1; ++f_4)
        {
          line_2 = ((8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 8) ? (0 + f_4) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 8);
          b_1[f_4] = input_tile_0[line_2 + 48 * round_1 + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 1; ++f_5)
          mma_float64(&(c[4 * f_5]), &(a[0]), &(b_1[f_5]));
      }
      #pragma unroll
      for (int f_6 = 0; f_6 <= 1; ++f_6)
      {
        #pragma unroll
        for (int f_7 = 0; f_7 <= 3; ++f_7)
        {
          line_3 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_7) / 2);
          line_4 = 8 * f_6 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_7) % 2);
          if (line_4 < 9)
            intermediate_tile[98 * line_4 + (int) ((unsigned) (line_3) % 8) + 12 * (int) ((unsigned) (line_3) / 8)] = c[4 * f_6 + f_7];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s25 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 2
        for (int step = 0; step <= 1; ++step)
        {
          task_1 = tIdx(x) + 160 * step;
          if (task_1 < 256)
            load_async16(&(input_tile[512 * (int) ((unsigned) (visit) % 2) + 2 * task_1]), &(input_0[512 * tile_0 + 2 * task_1]), 2 * task_1 < 512 * length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 3; ++step_0)
        {
          task_2 = tIdx(x) + 160 * step_0;
          if (task_2 < 512)
            load_async8(&(input_tile[512 * (int) ((unsigned) (visit) % 2) + task_2]), &(input_0[512 * tile_0 + task_2]), task_2 < 512 * length_0);
        }
      }
    }
    if (1 < visit)
    {
      task_3 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 5);
      #pragma unroll
      for (int f_8 = 0; f_8 <= 1; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
          c_0[4 * f_8 + f_9] = (double) (0);
      }
      #pragma unroll
      for (int round_2 = 0; round_2 <= 1; ++round_2)
      {
        #pragma unroll
        for (int f_10 = 0; f_10 <= 1; ++f_10)
        {
          line_5 = ((16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_10 < 71) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_10 : 71);
          a_0[f_10] = intermediate_tile[98 * (int) ((unsigned) (line_5) / 8) + 4 * round_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 12 * (int) ((unsigned) (line_5) % 8)];
        }
        #pragma unroll
        for (int f_11 = 0; f_11 <= 1; ++f_11)
          mma_float64(&(c_0[4 * f_11]), &(a_0[0]), &(b[2 * round_2 + f_11]));
      }
      #pragma unroll
      for (int f_12 = 0; f_12 <= 1; ++f_12)
      {
        #pragma unroll
        for (int f_13 = 0; f_13 <= 3; ++f_13)
        {
          line_6 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_13) / 2);
          line_7 = 8 * f_12 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_13) % 2);
          if (line_6 < 72 && line_7 < 9)
            intermediate_tile_0[108 * line_7 + 12 * (int) ((unsigned) (line_6) / 8) + (int) ((unsigned) (line_6) % 8)] = c_0[4 * f_12 + f_13];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s39 */;
    if (1 < visit)
    {
      #pragma unroll 2
      for (int step_1 = 0; step_1 <= 1; ++step_1)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 32) + 5 * step_1;
        if (task_4 < 6)
        {
          #pragma unroll
          for (int f_14 = 0; f_14 <= 1; ++f_14)
          {
            #pragma unroll
            for (int f_15 = 0; f_15 <= 3; ++f_15)
              c_1[4 * f_14 + f_15] = (double) (0);
          }
          #pragma unroll
          for (int round_3 = 0; round_3 <= 1; ++round_3)
          {
            #pragma unroll
            for (int f_16 = 0; f_16 <= 1; ++f_16)
            {
              line_8 = ((16 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_16 < 80) ? (task_4 * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_16 : 80);
              a_1[f_16] = intermediate_tile_0[4 * round_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 12 * line_8];
            }
            #pragma unroll
            for (int f_17 = 0; f_17 <= 1; ++f_17)
              mma_float64(&(c_1[4 * f_17]), &(a_1[0]), &(b_0[2 * round_3 + f_17]));
          }
          #pragma unroll
          for (int f_18 = 0; f_18 <= 1; ++f_18)
          {
            #pragma unroll
            for (int f_19 = 0; f_19 <= 3; ++f_19)
            {
              line_9 = 16 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_19) / 2);
              line_10 = 8 * f_18 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_19) % 2);
              if (line_10 < 9 && line_9 < 81)
                output_tile[84 * line_10 + line_9] = c_1[4 * f_18 + f_19];
            }
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s48 */;
    commit_loads();
    if (1 < visit)
    {
      #pragma unroll 5
      for (int step_2 = 0; step_2 <= 4; ++step_2)
      {
        task_5 = tIdx(x) + 160 * step_2;
        if (0 < length && task_5 < 729)
          output[729 * tile + task_5] = output_tile[84 * (int) ((unsigned) (task_5) / 81) + (int) ((unsigned) (task_5) % 81)];
      }
    }
  }
}
