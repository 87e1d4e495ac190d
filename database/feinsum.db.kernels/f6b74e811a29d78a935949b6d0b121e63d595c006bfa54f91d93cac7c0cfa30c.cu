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


extern "C" __global__ void __launch_bounds__(192, 2) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1)
{
  __builtin_assume(threadIdx.x < 192);
  double a[2];
  double b[3 * 9];
  double c[4];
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
  long long start;
  long long start_0;
  int steps;
  double sum[3 * 5];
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
  double *const input_tile = (double *) (shared_pool + 19264);
  double *const input_tile_0 = (double *) (shared_pool + 21568);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const output_tile = (double *) (shared_pool + 51456);

  #pragma unroll
  for (int round = 0; round <= 2; ++round)
  {
    #pragma unroll
    for (int round_0 = 0; round_0 <= 8; ++round_0)
    {
      line = ((8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 34) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) * 1 + 0) * 8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 34);
      b[9 * round + round_0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? input[1225 * round + 35 * line + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
    }
  }
  visits = (int) (((n0 + 15) / 16 + -1 * (int) ((unsigned) (bIdx(x)) / 3) + 351) / 352);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = (int) ((unsigned) (bIdx(x)) / 3) + 352 * (long long) (current);
    start = 16 * tile;
    length = (int) (((n0 + -1 * start < 16) ? n0 + -1 * start : 16));
    tile_0 = (int) ((unsigned) (bIdx(x)) / 3) + 352 * (long long) (visit);
    start_0 = 16 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 16) ? n0 + -1 * start_0 : 16));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (1 < visit && tIdx(x) < 112)
    {
      task = (int) ((unsigned) (tIdx(x)) / 112);
      #pragma unroll
      for (int i = 0; i <= 2; ++i)
      {
        #pragma unroll
        for (int i_0 = 0; i_0 <= 4; ++i_0)
          sum[5 * i + i_0] = (double) (0);
      }
      #pragma unroll
      for (int i_1 = 0; i_1 <= 2; ++i_1)
      {
        #pragma unroll
        for (int i_2 = 0; i_2 <= 2; ++i_2)
        {
          #pragma unroll
          for (int i_3 = 0; i_3 <= 4; ++i_3)
            sum[5 * i_2 + i_3] = sum[5 * i_2 + i_3] + input_tile[144 * (int) ((unsigned) (current) % 2) + 48 * i_1 + 16 * i_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 112)) / 7)] * input_tile_0[1868 * (int) ((unsigned) (current) % 2) + 624 * i_1 + 39 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 112)) / 7) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 112)) % 7) + 7 * i_3];
        }
      }
      #pragma unroll
      for (int i_4 = 0; i_4 <= 2; ++i_4)
      {
        #pragma unroll
        for (int i_5 = 0; i_5 <= 4; ++i_5)
          intermediate_tile[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 112)) / 7) + 805 * i_4 + 23 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 112)) % 7) + 161 * i_5] = sum[5 * i_4 + i_5];
      }
    }
    __syncthreads() /* Barrier inserted due to s17 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 72)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 72);
        load_async16(&(input_tile[144 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 72)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 24)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 8)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0) && tIdx(x) < 144)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 144);
        load_async8(&(input_tile[144 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 144)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 48)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 16)) % 3)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16) < length_0);
      }
      if (tIdx(x) < 175)
      {
        #pragma unroll 10
        for (int step = 0; step <= 9; ++step)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 35) + 5 * step;
          if (task_2 < 48)
            load_async8(&(input_tile_0[1868 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 35) + 39 * task_2]), &((((int) ((unsigned) (bIdx(x)) % 3) == 0) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? input_2 : input_3))[35 * (0 + (int) ((unsigned) (task_2) / 16)) * n0 + 35 * start_0 + 35 * (int) ((unsigned) (task_2) % 16) + (int) ((unsigned) (tIdx(x)) % 35)]), (int) ((unsigned) (task_2) % 16) < length_0);
        }
      }
    }
    if (1 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 5)
    {
      task_3 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 5);
      #pragma unroll
      for (int f = 0; f <= 3; ++f)
        c[f] = (double) (0);
      #pragma unroll
      for (int round_1 = 0; round_1 <= 2; ++round_1)
      {
        #pragma unroll
        for (int round_2 = 0; round_2 <= 8; ++round_2)
        {
          #pragma unroll
          for (int f_0 = 0; f_0 <= 1; ++f_0)
          {
            line_0 = 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_0;
            a[f_0] = ((4 * round_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? intermediate_tile[line_0 + 805 * round_1 + 92 * round_2 + 23 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
          }
          mma_float64(&(c[0]), &(a[0]), &(b[9 * round_1 + round_2]));
        }
      }
      #pragma unroll
      for (int f_1 = 0; f_1 <= 3; ++f_1)
      {
        line_1 = 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_1) / 2);
        line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_1) % 2);
        if (line_2 < 35)
          output_tile[35 * line_1 + line_2] = c[f_1];
      }
    }
    __syncthreads() /* Barrier inserted due to s33 */;
    commit_loads();
    if (1 < visit)
    {
      skew_0 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 3) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? output_0 : output_1))[0]));
      if ((int) ((unsigned) (length * 35) % 2) == 0 && skew_0 == 0)
      {
        #pragma unroll 2
        for (int step_0 = 0; step_0 <= 1; ++step_0)
        {
          task_4 = tIdx(x) + 192 * step_0;
          if (task_4 < 280 && 2 * task_4 < 35 * length)
            store_wide16(&((((int) ((unsigned) (bIdx(x)) % 3) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? output_0 : output_1))[35 * start + 2 * task_4]), &(output_tile[2 * task_4]));
        }
      }
      if (!((int) ((unsigned) (length * 35) % 2) == 0 && skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 2; ++step_1)
        {
          task_5 = tIdx(x) + 192 * step_1;
          if (task_5 < 560 && task_5 < 35 * length)
            (((int) ((unsigned) (bIdx(x)) % 3) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? output_0 : output_1))[35 * start + task_5] = output_tile[task_5];
        }
      }
    }
  }
}
