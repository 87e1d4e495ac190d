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
  double a[2 * 2];
  double a_0[2];
  double a_1[2 * 2];
  double b[1];
  double b_0[1];
  double b_1[1];
  double c[2 * 4];
  double c_0[4];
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
  double *const input_tile = (double *) (shared_pool + 10240);
  double *const input_tile_0 = (double *) (shared_pool + 48256);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 34816);
  double *const output_tile = (double *) (shared_pool + 48416);

  if (tIdx(x) < 20)
  {
    task = (int) ((unsigned) (tIdx(x)) / 20);
    input_tile_0[(int) ((unsigned) (tIdx(x)) % 20)] = input[(int) ((unsigned) (tIdx(x)) % 20)];
  }
  visits = (int) (((n0 + 15) / 16 + -1 * bIdx(x) + 6335) / 6336);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = bIdx(x) + 6336 * (long long) (current);
    start = 16 * tile;
    length = (int) (((n0 + -1 * start < 16) ? n0 + -1 * start : 16));
    tile_0 = bIdx(x) + 6336 * (long long) (visit);
    start_0 = 16 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 16) ? n0 + -1 * start_0 : 16));
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (2 < visit)
    {
      #pragma unroll 2
      for (int step = 0; step <= 1; ++step)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 32) + 5 * step;
        if (task_0 < 8)
        {
          #pragma unroll
          for (int f = 0; f <= 1; ++f)
          {
            #pragma unroll
            for (int f_0 = 0; f_0 <= 3; ++f_0)
              c[4 * f + f_0] = (double) (0);
          }
          #pragma unroll
          for (int f_1 = 0; f_1 <= 1; ++f_1)
          {
            #pragma unroll
            for (int f_2 = 0; f_2 <= 1; ++f_2)
            {
              line = 32 * task_0 + 16 * f_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_2;
              a[2 * f_1 + f_2] = input_tile[1024 * (int) ((unsigned) (current) % 3) + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line) % 4) + 16 * (int) ((unsigned) (line) / 4)];
            }
          }
          line_0 = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 4) ? 0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 4);
          b[0] = input[4 * line_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
            mma_float64(&(c[4 * f_3]), &(a[2 * f_3]), &(b[0]));
          #pragma unroll
          for (int f_4 = 0; f_4 <= 1; ++f_4)
          {
            #pragma unroll
            for (int f_5 = 0; f_5 <= 3; ++f_5)
            {
              line_1 = 32 * task_0 + 16 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
              line_2 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_5) % 2);
              if (line_2 < 5)
                intermediate_tile[80 * (int) ((unsigned) (line_1) / 16) + line_2 + 20 * (int) ((unsigned) (line_1) % 4) + 5 * (int) ((unsigned) ((int) ((unsigned) (line_1) / 4)) % 4)] = c[4 * f_4 + f_5];
            }
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s23 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 4
        for (int step_0 = 0; step_0 <= 3; ++step_0)
        {
          task_1 = tIdx(x) + 160 * step_0;
          if (task_1 < 512)
            load_async16(&(input_tile[1024 * (int) ((unsigned) (visit) % 3) + 2 * task_1]), &(input_0[64 * start_0 + 2 * task_1]), 2 * task_1 < 64 * length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 6; ++step_1)
        {
          task_2 = tIdx(x) + 160 * step_1;
          if (task_2 < 1024)
            load_async8(&(input_tile[1024 * (int) ((unsigned) (visit) % 3) + task_2]), &(input_0[64 * start_0 + task_2]), task_2 < 64 * length_0);
        }
      }
    }
    if (2 < visit)
    {
      #pragma unroll 4
      for (int step_2 = 0; step_2 <= 3; ++step_2)
      {
        task_3 = (int) ((unsigned) (tIdx(x)) / 32) + 5 * step_2;
        #pragma unroll
        for (int f_6 = 0; f_6 <= 3; ++f_6)
          c_0[f_6] = (double) (0);
        #pragma unroll
        for (int f_7 = 0; f_7 <= 1; ++f_7)
        {
          line_3 = 16 * task_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_7;
          a_0[f_7] = intermediate_tile[80 * (int) ((unsigned) (line_3) / 20) + (int) ((unsigned) ((int) ((unsigned) (line_3) / 4)) % 5) + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 5 * (int) ((unsigned) (line_3) % 4)];
        }
        line_4 = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 4) ? 0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 4);
        b_0[0] = input_tile_0[4 * line_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        mma_float64(&(c_0[0]), &(a_0[0]), &(b_0[0]));
        #pragma unroll
        for (int f_8 = 0; f_8 <= 3; ++f_8)
        {
          line_5 = 16 * task_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_8) / 2);
          line_6 = 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_8) % 2);
          if (line_6 < 5)
            intermediate_tile_0[line_6 + 5 * (int) ((unsigned) (line_5) % 4) + 21 * (int) ((unsigned) (line_5) / 4)] = c_0[f_8];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s39 */;
    if (2 < visit)
    {
      #pragma unroll 3
      for (int step_3 = 0; step_3 <= 2; ++step_3)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 32) + 5 * step_3;
        if (task_4 < 13)
        {
          #pragma unroll
          for (int f_9 = 0; f_9 <= 1; ++f_9)
          {
            #pragma unroll
            for (int f_10 = 0; f_10 <= 3; ++f_10)
              c_1[4 * f_9 + f_10] = (double) (0);
          }
          #pragma unroll
          for (int f_11 = 0; f_11 <= 1; ++f_11)
          {
            #pragma unroll
            for (int f_12 = 0; f_12 <= 1; ++f_12)
            {
              line_7 = ((32 * task_4 + 16 * f_11 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_12 < 399) ? (task_4 * 2 + f_11) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_12 : 399);
              a_1[2 * f_11 + f_12] = intermediate_tile_0[(int) ((unsigned) (line_7) % 5) + 5 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 21 * (int) ((unsigned) (line_7) / 5)];
            }
          }
          line_8 = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 4) ? 0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 4);
          b_1[0] = input[4 * line_8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          #pragma unroll
          for (int f_13 = 0; f_13 <= 1; ++f_13)
            mma_float64(&(c_1[4 * f_13]), &(a_1[2 * f_13]), &(b_1[0]));
          #pragma unroll
          for (int f_14 = 0; f_14 <= 1; ++f_14)
          {
            #pragma unroll
            for (int f_15 = 0; f_15 <= 3; ++f_15)
            {
              line_9 = 32 * task_4 + 16 * f_14 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_15) / 2);
              line_10 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_15) % 2);
              if (line_10 < 5 && line_9 < 400)
                output_tile[140 * (int) ((unsigned) (line_9) / 25) + 28 * line_10 + (int) ((unsigned) (line_9) % 25)] = c_1[4 * f_14 + f_15];
            }
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s50 */;
    commit_loads();
    if (2 < visit && tIdx(x) < 125)
    {
      #pragma unroll 16
      for (int step_4 = 0; step_4 <= 15; ++step_4)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 125) + step_4;
        if (task_5 < length)
          output[125 * start + 125 * task_5 + (int) ((unsigned) (tIdx(x)) % 125)] = output_tile[140 * task_5 + 28 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 125)) / 25) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 125)) % 25)];
      }
    }
  }
}
