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


extern "C" __global__ void __launch_bounds__(288, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 288);
  double a[9 * 2];
  double b[3];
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
  long long start;
  long long start_0;
  int steps;
  double sum[3];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 20160);
  double *const input_tile_0 = (double *) (shared_pool + 40896);
  double *const intermediate_tile = (double *) (shared_pool + 0);

  #pragma unroll
  for (int round = 0; round <= 8; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = ((16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 7) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f < 104) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 7) * 1 + 0) * 16 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f : 104);
      a[2 * round + f] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? input_1[1225 * (int) ((unsigned) (line) % 3) + 35 * (int) ((unsigned) (line) / 3) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
    }
  }
  visits = (int) (((n0 + 23) / 24 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 24 * tile;
    length = (int) (((n0 + -1 * start < 24) ? n0 + -1 * start : 24));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 24 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 24) ? n0 + -1 * start_0 : 24));
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 108)
      {
        task = (int) ((unsigned) (tIdx(x)) / 108);
        load_async16(&(input_tile_0[216 * (int) ((unsigned) (visit) % 4) + 2 * (int) ((unsigned) (tIdx(x)) % 108)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 108)) / 36)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 108)) / 12)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 108)) % 12)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 108)) % 12) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0) && tIdx(x) < 216)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 216);
        load_async8(&(input_tile_0[216 * (int) ((unsigned) (visit) % 4) + (int) ((unsigned) (tIdx(x)) % 216)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) / 72)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) / 24)) % 3)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) % 24)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 216)) % 24) < length_0);
      }
    }
    if (2 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 7)
    {
      task_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 7);
      #pragma unroll
      for (int f_0 = 0; f_0 <= 2; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[4 * f_0 + f_1] = (double) (0);
      }
      #pragma unroll
      for (int round_0 = 0; round_0 <= 8; ++round_0)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 2; ++f_2)
        {
          line_0 = 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_2] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? input_tile[864 * (int) ((unsigned) (current) % 3) + 36 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
        }
        #pragma unroll
        for (int f_3 = 0; f_3 <= 2; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[2 * round_0]), &(b[f_3]));
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 2; ++f_4)
      {
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 7) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_5) / 2);
          line_2 = 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
          if (line_1 < 105)
            intermediate_tile[105 * line_2 + line_1] = c[4 * f_4 + f_5];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s26 */;
    if (tIdx(x) < 280)
    {
      if (visit < visits)
      {
        #pragma unroll 3
        for (int step = 0; step <= 2; ++step)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 35) + 8 * step;
          load_async8(&(input_tile[864 * (int) ((unsigned) (visit) % 3) + 36 * task_2 + (int) ((unsigned) (tIdx(x)) % 35)]), &(input[35 * start_0 + 35 * task_2 + (int) ((unsigned) (tIdx(x)) % 35)]), task_2 < length_0);
        }
      }
      if (2 < visit)
      {
        #pragma unroll 3
        for (int step_0 = 0; step_0 <= 2; ++step_0)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 35) + 8 * step_0;
          #pragma unroll
          for (int i = 0; i <= 2; ++i)
            sum[i] = (double) (0);
          #pragma unroll
          for (int i_0 = 0; i_0 <= 2; ++i_0)
          {
            #pragma unroll
            for (int i_1 = 0; i_1 <= 2; ++i_1)
              sum[i_1] = sum[i_1] + input_tile_0[216 * (int) ((unsigned) (current) % 4) + 72 * i_1 + 24 * i_0 + task_3] * intermediate_tile[105 * task_3 + 3 * (int) ((unsigned) (tIdx(x)) % 35) + i_0];
          }
          if (task_3 < length)
          {
            #pragma unroll
            for (int i_2 = 0; i_2 <= 2; ++i_2)
              output[35 * (0 + 0 + i_2 * 1) * n0 + 35 * start + 35 * task_3 + (int) ((unsigned) (tIdx(x)) % 35)] = sum[i_2];
          }
        }
      }
    }
    commit_loads();
  }
}
