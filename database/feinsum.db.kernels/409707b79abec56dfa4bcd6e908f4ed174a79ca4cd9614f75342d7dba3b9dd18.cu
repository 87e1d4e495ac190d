#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
#if __CUDA_ARCH__ >= 800
#define commit_loads() asm volatile("cp.async.commit_group;" ::: "memory")
#else
#define commit_loads()
#endif

inline __device__ void load_async8(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 8 : 0)
    : "memory");
}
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


extern "C" __global__ void __launch_bounds__(160, 4) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 160);
  double a[2 * 2];
  double a_0[2];
  double b[1];
  double b_0[2];
  double c[2 * 4];
  double c_0[2 * 4];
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
  long long start;
  long long start_0;
  int steps;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  long long tile;
  long long tile_0;
  int visits;
  double *const input_tile = (double *) (shared_pool + 6336);
  double *const input_tile_0 = (double *) (shared_pool + 34992);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const output_tile = (double *) (shared_pool + 35424);

  if (tIdx(x) < 25)
  {
    task = (int) ((unsigned) (tIdx(x)) / 25);
    input_tile_0[12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 25)) / 5) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 25)) % 5)] = input[(int) ((unsigned) (tIdx(x)) % 25)];
  }
  visits = (int) (((n0 + 11) / 12 + -1 * bIdx(x) + 8447) / 8448);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = bIdx(x) + 8448 * (long long) (current);
    start = 12 * tile;
    length = (int) (((n0 + -1 * start < 12) ? n0 + -1 * start : 12));
    tile_0 = bIdx(x) + 8448 * (long long) (visit);
    start_0 = 12 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 12) ? n0 + -1 * start_0 : 12));
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (2 < visit)
    {
      task_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 5);
      #pragma unroll
      for (int f = 0; f <= 1; ++f)
      {
        #pragma unroll
        for (int f_0 = 0; f_0 <= 3; ++f_0)
          c[4 * f + f_0] = (double) (0);
      }
      #pragma unroll
      for (int round = 0; round <= 1; ++round)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 1; ++f_1)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line = ((32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) + 16 * f_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_2 < 155) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) * 2 + f_1) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_2 : 155);
            a[2 * f_1 + f_2] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 5) ? input_tile[1194 * (int) ((unsigned) (current) % 3) + 100 * (int) ((unsigned) (line) / 13) + 80 * round + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line) % 13)] : (double) (0));
          }
        }
        line_0 = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 4) ? 0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 4);
        b[0] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 5) ? input_tile_0[48 * round + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0] : (double) (0));
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[2 * f_3]), &(b[0]));
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 1; ++f_4)
      {
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) + 16 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
          line_2 = 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
          if (line_1 < 156 && line_2 < 5)
            intermediate_tile[(int) ((unsigned) (line_1) / 13) + 61 * (int) ((unsigned) (line_1) % 13) + 12 * line_2] = c[4 * f_4 + f_5];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s23 */;
    if (2 < visit)
    {
      #pragma unroll 3
      for (int step = 0; step <= 2; ++step)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 32) + 5 * step;
        if (task_1 < 12)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 1; ++f_6)
          {
            #pragma unroll
            for (int f_7 = 0; f_7 <= 3; ++f_7)
              c_0[4 * f_6 + f_7] = (double) (0);
          }
          #pragma unroll
          for (int round_0 = 0; round_0 <= 1; ++round_0)
          {
            #pragma unroll
            for (int f_8 = 0; f_8 <= 1; ++f_8)
            {
              line_3 = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_8 < 12) ? 0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_8 : 12);
              a_0[f_8] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 5) ? input_tile[1194 * (int) ((unsigned) (current) % 3) + 100 * task_1 + 80 * round_0 + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_3] : (double) (0));
            }
            #pragma unroll
            for (int f_9 = 0; f_9 <= 1; ++f_9)
            {
              line_4 = ((8 * f_9 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 12) ? (0 + f_9) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 12);
              b_0[f_9] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 5) ? intermediate_tile[task_1 + 61 * line_4 + 48 * round_0 + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
            }
            #pragma unroll
            for (int f_10 = 0; f_10 <= 1; ++f_10)
              mma_float64(&(c_0[4 * f_10]), &(a_0[0]), &(b_0[f_10]));
          }
          #pragma unroll
          for (int f_11 = 0; f_11 <= 1; ++f_11)
          {
            #pragma unroll
            for (int f_12 = 0; f_12 <= 3; ++f_12)
            {
              line_5 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_12) / 2);
              line_6 = 8 * f_11 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_12) % 2);
              if (line_5 < 13 && line_6 < 13)
                output_tile[182 * task_1 + 14 * line_6 + line_5] = c_0[4 * f_11 + f_12];
            }
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s34 */;
    if (tIdx(x) < 130 && visit < visits)
    {
      #pragma unroll 6
      for (int step_0 = 0; step_0 <= 5; ++step_0)
      {
        task_2 = (int) ((unsigned) (tIdx(x)) / 65) + 2 * step_0;
        load_async8(&(input_tile[1194 * (int) ((unsigned) (visit) % 3) + 100 * task_2 + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 65)) / 13) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 65)) % 13)]), &(input_0[65 * start_0 + 65 * task_2 + (int) ((unsigned) (tIdx(x)) % 65)]), task_2 < length_0);
      }
    }
    commit_loads();
    if (2 < visit && tIdx(x) < 156)
    {
      #pragma unroll 13
      for (int step_1 = 0; step_1 <= 12; ++step_1)
      {
        task_3 = (int) ((unsigned) (tIdx(x)) / 13) + 12 * step_1;
        if ((int) ((unsigned) (task_3) / 13) < length)
          output[169 * start + (int) ((unsigned) (tIdx(x)) % 13) + 13 * task_3] = output_tile[(int) ((unsigned) (tIdx(x)) % 13) + 14 * task_3];
      }
    }
  }
}
