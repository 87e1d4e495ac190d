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


extern "C" __global__ void __launch_bounds__(224, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 224);
  double a[2];
  double b[18 * 3];
  double c[3 * 4];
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
  int steps;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 41472);
  double *const output_tile = (double *) (shared_pool + 0);

  #pragma unroll
  for (int round = 0; round <= 17; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 2; ++f)
    {
      line = 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 3) + 8 * f + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
      b[3 * round + f] = input[288 * round + 72 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line];
    }
  }
  visits = (int) ((unsigned) (5184 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 132 * (long long) (current);
    length = (int) (((-1 * tile + 5184 < 1) ? 5184 + -1 * tile : 1));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    length_0 = (int) (((-1 * tile_0 + 5184 < 1) ? 5184 + -1 * tile_0 : 1));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s10 */;
    if (1 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 6)
    {
      #pragma unroll 3
      for (int step = 0; step <= 2; ++step)
      {
        task = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 3) + 2 * step;
        if (task < 5)
        {
          #pragma unroll
          for (int f_0 = 0; f_0 <= 2; ++f_0)
          {
            #pragma unroll
            for (int f_1 = 0; f_1 <= 3; ++f_1)
              c[4 * f_0 + f_1] = (double) (0);
          }
          #pragma unroll
          for (int round_0 = 0; round_0 <= 17; ++round_0)
          {
            #pragma unroll
            for (int f_2 = 0; f_2 <= 1; ++f_2)
            {
              line_0 = ((16 * task + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_2 < 71) ? (task * 1 + 0) * 16 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_2 : 71);
              a[f_2] = input_tile[5184 * (int) ((unsigned) (current) % 2) + 288 * round_0 + 72 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0];
            }
            #pragma unroll
            for (int f_3 = 0; f_3 <= 2; ++f_3)
              mma_float64(&(c[4 * f_3]), &(a[0]), &(b[3 * round_0 + f_3]));
          }
          #pragma unroll
          for (int f_4 = 0; f_4 <= 2; ++f_4)
          {
            #pragma unroll
            for (int f_5 = 0; f_5 <= 3; ++f_5)
            {
              line_1 = 16 * task + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_5) / 2);
              line_2 = 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 3) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_5) % 2);
              if (line_1 < 72)
                output_tile[72 * line_2 + line_1] = c[4 * f_4 + f_5];
            }
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s19 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 12
        for (int step_0 = 0; step_0 <= 11; ++step_0)
        {
          task_0 = tIdx(x) + 224 * step_0;
          if (task_0 < 2592)
            load_async16(&(input_tile[5184 * (int) ((unsigned) (visit) % 2) + 2 * task_0]), &(input_0[5184 * tile_0 + 2 * task_0]), 2 * task_0 < 5184 * length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 23; ++step_1)
        {
          task_1 = tIdx(x) + 224 * step_1;
          if (task_1 < 5184)
            load_async8(&(input_tile[5184 * (int) ((unsigned) (visit) % 2) + task_1]), &(input_0[5184 * tile_0 + task_1]), task_1 < 5184 * length_0);
        }
      }
    }
    commit_loads();
    if (1 < visit)
    {
      skew_0 = misalignment(&(output[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 12
        for (int step_2 = 0; step_2 <= 11; ++step_2)
        {
          task_2 = tIdx(x) + 224 * step_2;
          if (task_2 < 2592 && 2 * task_2 < 5184 * length)
            store_wide16(&(output[5184 * tile + 2 * task_2]), &(output_tile[2 * task_2]));
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 23; ++step_3)
        {
          task_3 = tIdx(x) + 224 * step_3;
          if (task_3 < 5184 && task_3 < 5184 * length)
            output[5184 * tile + task_3] = output_tile[task_3];
        }
      }
    }
  }
}
