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
inline __device__ void load_async4(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 4 : 0)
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

inline __device__ float tanh_float32(float a)
{ return tanh(a); }


extern "C" __global__ void __launch_bounds__(256, 2) feinsum_kernel(long long const n0, float const *__restrict__ input, float const *__restrict__ input_0, float const *__restrict__ input_1, float const *__restrict__ input_2, float const *__restrict__ input_3, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  double a[8 * 2];
  double a_0[2];
  double b[2];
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
  int task_6;
  int task_7;
  long long tile;
  long long tile_0;
  float value[1];
  float value_0[1];
  int visits;
  float *const input_tile = (float *) (shared_pool + 34800);
  float *const input_tile_0 = (float *) (shared_pool + 106432);
  float *const input_tile_1 = (float *) (shared_pool + 106688);
  float *const input_tile_2 = (float *) (shared_pool + 111024);
  float *const intermediate_tile = (float *) (shared_pool + 0);
  float *const intermediate_tile_0 = (float *) (shared_pool + 71632);
  float *const intermediate_tile_1 = (float *) (shared_pool + 0);

  if (tIdx(x) < 64)
  {
    task = (int) ((unsigned) (tIdx(x)) / 64);
    input_tile_0[(int) ((unsigned) (tIdx(x)) % 64)] = input_1[(int) ((unsigned) (tIdx(x)) % 64)];
  }
  #pragma unroll 4
  for (int step = 0; step <= 3; ++step)
  {
    task_0 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step;
    input_tile_1[68 * task_0 + (int) ((unsigned) (tIdx(x)) % 64)] = input_2[64 * task_0 + (int) ((unsigned) (tIdx(x)) % 64)];
  }
  if (tIdx(x) < 16)
  {
    task_1 = (int) ((unsigned) (tIdx(x)) / 16);
    input_tile_2[(int) ((unsigned) (tIdx(x)) % 16)] = input_3[(int) ((unsigned) (tIdx(x)) % 16)];
  }
  #pragma unroll
  for (int round = 0; round <= 7; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f;
      a[2 * round + f] = (double) (input_0[32 * line + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]);
    }
  }
  visits = (int) (((n0 + 127) / 128 + -1 * bIdx(x) + 1055) / 1056);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = bIdx(x) + 1056 * (long long) (current);
    start = 128 * tile;
    length = (int) (((n0 + -1 * start < 128) ? n0 + -1 * start : 128));
    tile_0 = bIdx(x) + 1056 * (long long) (visit);
    start_0 = 128 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 128) ? n0 + -1 * start_0 : 128));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s18 */;
    if (1 < visit)
    {
      #pragma unroll 4
      for (int step_0 = 0; step_0 <= 3; ++step_0)
      {
        task_2 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4) + 2 * step_0;
        #pragma unroll
        for (int f_0 = 0; f_0 <= 1; ++f_0)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 3; ++f_1)
            c[4 * f_0 + f_1] = (double) (0);
        }
        #pragma unroll
        for (int round_0 = 0; round_0 <= 7; ++round_0)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line_0 = 16 * task_2 + 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
            b[f_2] = (double) (input_tile[4604 * (int) ((unsigned) (current) % 2) + 36 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]);
          }
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
            mma_float64(&(c[4 * f_3]), &(a[2 * round_0]), &(b[f_3]));
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 1; ++f_4)
        {
          #pragma unroll
          for (int f_5 = 0; f_5 <= 3; ++f_5)
          {
            line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_5) / 2);
            line_2 = 16 * task_2 + 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
            intermediate_tile[68 * line_2 + line_1] = (float) (c[4 * f_4 + f_5]);
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s27 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0)
      {
        #pragma unroll 4
        for (int step_1 = 0; step_1 <= 3; ++step_1)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 8) + 32 * step_1;
          load_async16(&(input_tile[4604 * (int) ((unsigned) (visit) % 2) + 36 * task_3 + 4 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input[32 * start_0 + 32 * task_3 + 4 * (int) ((unsigned) (tIdx(x)) % 8)]), task_3 < length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 15; ++step_2)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 32) + 8 * step_2;
          load_async4(&(input_tile[4604 * (int) ((unsigned) (visit) % 2) + 36 * task_4 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input[32 * start_0 + 32 * task_4 + (int) ((unsigned) (tIdx(x)) % 32)]), task_4 < length_0);
        }
      }
    }
    if (1 < visit)
    {
      #pragma unroll 8
      for (int step_3 = 0; step_3 <= 31; ++step_3)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_3;
        value[0] = tanh_float32(input_tile_0[(int) ((unsigned) (tIdx(x)) % 64)] + intermediate_tile[68 * task_5 + (int) ((unsigned) (tIdx(x)) % 64)]);
        intermediate_tile_0[68 * task_5 + (int) ((unsigned) (tIdx(x)) % 64)] = value[0];
      }
    }
    __syncthreads() /* Barrier inserted due to s36 */;
    if (1 < visit)
    {
      task_6 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 8);
      #pragma unroll
      for (int f_6 = 0; f_6 <= 1; ++f_6)
      {
        #pragma unroll
        for (int f_7 = 0; f_7 <= 3; ++f_7)
          c_0[4 * f_6 + f_7] = (double) (0);
      }
      #pragma unroll
      for (int round_1 = 0; round_1 <= 15; ++round_1)
      {
        #pragma unroll
        for (int f_8 = 0; f_8 <= 1; ++f_8)
        {
          line_3 = 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_8;
          a_0[f_8] = (double) (input_tile_1[68 * line_3 + 4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]);
        }
        #pragma unroll
        for (int f_9 = 0; f_9 <= 1; ++f_9)
        {
          line_4 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 8 * f_9 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b_0[f_9] = (double) (intermediate_tile_0[68 * line_4 + 4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]);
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
          line_5 = 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_12) / 2);
          line_6 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 8 * f_11 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_12) % 2);
          intermediate_tile_1[line_6 + 130 * line_5] = (float) (c_0[4 * f_11 + f_12]);
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s47 */;
    if (1 < visit)
    {
      #pragma unroll 8
      for (int step_4 = 0; step_4 <= 7; ++step_4)
      {
        task_7 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_4;
        value_0[0] = intermediate_tile_1[task_7 + 130 * (int) ((unsigned) (tIdx(x)) % 16)] + input_tile_2[(int) ((unsigned) (tIdx(x)) % 16)];
        if (task_7 < length)
          output[16 * start + 16 * task_7 + (int) ((unsigned) (tIdx(x)) % 16)] = value_0[0];
      }
    }
    commit_loads();
  }
}
