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


extern "C" __global__ void __launch_bounds__(192, 2) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double const *__restrict__ input_4, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1, double *__restrict__ output_2)
{
  __builtin_assume(threadIdx.x < 192);
  double a[2];
  double b[6 * 2];
  double c[2 * 4];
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
  long long start;
  long long start_0;
  int steps;
  double sum[4 * 3];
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
  double *const input_tile = (double *) (shared_pool + 23040);
  double *const input_tile_0 = (double *) (shared_pool + 29568);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const output_tile = (double *) (shared_pool + 66432);

  #pragma unroll
  for (int round = 0; round <= 5; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = ((8 * f + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 9) ? (0 + f) * 8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 9);
      b[2 * round + f] = input_0[24 * line + 6 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + round];
    }
  }
  visits = (int) (((n0 + 95) / 96 + -1 * (int) ((unsigned) (bIdx(x)) / 4) + 65) / 66);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = (int) ((unsigned) (bIdx(x)) / 4) + 66 * (long long) (current);
    start = 96 * tile;
    length = (int) (((n0 + -1 * start < 96) ? n0 + -1 * start : 96));
    tile_0 = (int) ((unsigned) (bIdx(x)) / 4) + 66 * (long long) (visit);
    start_0 = 96 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 96) ? n0 + -1 * start_0 : 96));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (1 < visit)
    {
      task = (int) ((unsigned) (tIdx(x)) / 192);
      #pragma unroll
      for (int i = 0; i <= 3; ++i)
      {
        #pragma unroll
        for (int i_0 = 0; i_0 <= 2; ++i_0)
          sum[3 * i + i_0] = input_tile[408 * (int) ((unsigned) (current) % 2) + 104 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 48) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 2)) % 24) + 24 * i] * input_tile_0[2304 * (int) ((unsigned) (current) % 2) + 576 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 48) + 6 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 2)) % 24) + 144 * i + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 2) + 2 * i_0];
      }
      #pragma unroll
      for (int i_1 = 0; i_1 <= 3; ++i_1)
      {
        #pragma unroll
        for (int i_2 = 0; i_2 <= 2; ++i_2)
          intermediate_tile[30 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 2)) % 24) + 720 * i_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 48) + 5 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 2) + 10 * i_2] = sum[3 * i_1 + i_2];
      }
    }
    __syncthreads() /* Barrier inserted due to s16 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 192);
        load_async16(&(input_tile[408 * (int) ((unsigned) (visit) % 2) + 104 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 48) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 48)]), &(input[(0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 48)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 48)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 48) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0))
      {
        #pragma unroll 1
        for (int step = 0; step <= 1; ++step)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 96) + 2 * step;
          load_async8(&(input_tile[408 * (int) ((unsigned) (visit) % 2) + 104 * task_1 + (int) ((unsigned) (tIdx(x)) % 96)]), &(input[(0 + task_1) * n0 + start_0 + (int) ((unsigned) (tIdx(x)) % 96)]), (int) ((unsigned) (tIdx(x)) % 96) < length_0);
        }
      }
      skew_0 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 4) == 0) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 4) == 1) ? input_2 : (((int) ((unsigned) (bIdx(x)) % 4) == 2) ? input_3 : input_4)))[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 6
        for (int step_0 = 0; step_0 <= 5; ++step_0)
        {
          task_2 = tIdx(x) + 192 * step_0;
          load_async16(&(input_tile_0[2304 * (int) ((unsigned) (visit) % 2) + 2 * task_2]), &((((int) ((unsigned) (bIdx(x)) % 4) == 0) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 4) == 1) ? input_2 : (((int) ((unsigned) (bIdx(x)) % 4) == 2) ? input_3 : input_4)))[6 * (0 + (int) ((unsigned) (task_2) / 288)) * n0 + 6 * start_0 + 2 * (int) ((unsigned) (task_2) % 288)]), 2 * (int) ((unsigned) (task_2) % 288) < 6 * length_0);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 11; ++step_1)
        {
          task_3 = tIdx(x) + 192 * step_1;
          load_async8(&(input_tile_0[2304 * (int) ((unsigned) (visit) % 2) + task_3]), &((((int) ((unsigned) (bIdx(x)) % 4) == 0) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 4) == 1) ? input_2 : (((int) ((unsigned) (bIdx(x)) % 4) == 2) ? input_3 : input_4)))[6 * (0 + (int) ((unsigned) (task_3) / 576)) * n0 + 6 * start_0 + (int) ((unsigned) (task_3) % 576)]), (int) ((unsigned) (task_3) % 576) < 6 * length_0);
        }
      }
    }
    if (1 < visit)
    {
      task_4 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 6);
      #pragma unroll
      for (int f_0 = 0; f_0 <= 1; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[4 * f_0 + f_1] = (double) (0);
      }
      #pragma unroll
      for (int round_0 = 0; round_0 <= 5; ++round_0)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          line_0 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_2;
          a[f_2] = intermediate_tile[30 * line_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 5 * round_0];
        }
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[0]), &(b[2 * round_0 + f_3]));
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 1; ++f_4)
      {
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_5) / 2);
          line_2 = 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_5) % 2);
          if (line_2 < 10)
            output_tile[10 * line_1 + line_2] = c[4 * f_4 + f_5];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s35 */;
    commit_loads();
    if (1 < visit)
    {
      skew_1 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 4) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 4) == 1) ? output_0 : (((int) ((unsigned) (bIdx(x)) % 4) == 2) ? output_1 : output_2)))[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 3
        for (int step_2 = 0; step_2 <= 2; ++step_2)
        {
          task_5 = tIdx(x) + 192 * step_2;
          if (task_5 < 480 && 2 * task_5 < 10 * length)
            store_wide16(&((((int) ((unsigned) (bIdx(x)) % 4) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 4) == 1) ? output_0 : (((int) ((unsigned) (bIdx(x)) % 4) == 2) ? output_1 : output_2)))[10 * start + 2 * task_5]), &(output_tile[2 * task_5]));
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 4; ++step_3)
        {
          task_6 = tIdx(x) + 192 * step_3;
          if (task_6 < 10 * length)
            (((int) ((unsigned) (bIdx(x)) % 4) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 4) == 1) ? output_0 : (((int) ((unsigned) (bIdx(x)) % 4) == 2) ? output_1 : output_2)))[10 * start + task_6] = output_tile[task_6];
        }
      }
    }
  }
}
