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


extern "C" __global__ void __launch_bounds__(384, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 384);
  double a[2 * 2];
  double b[3];
  double c[2 * 3 * 4];
  int length;
  int line;
  int line_0;
  int line_1;
  int line_2;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  long long tile;
  int visits;
  double *const input_tile = (double *) (shared_pool + 82224);
  double *const input_tile_0 = (double *) (shared_pool + 164752);
  double *const output_tile = (double *) (shared_pool + 0);

  if (tIdx(x) < 380)
  {
    #pragma unroll 4
    for (int step = 0; step <= 1; ++step)
    {
      task = (int) ((unsigned) (tIdx(x)) / 20) + 19 * step;
      if (task < 20)
        input_tile_0[20 * task + (int) ((unsigned) (tIdx(x)) % 20)] = input[20 * task + (int) ((unsigned) (tIdx(x)) % 20)];
    }
  }
  visits = (int) ((unsigned) (512 + -1 * bIdx(x) + 131) / 132);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 132 * (long long) (visit);
    length = (int) (((-1 * tile + 512 < 1) ? 512 + -1 * tile : 1));
    __syncthreads() /* Barrier inserted due to s5 */;
    skew = misalignment(&(input_0[0]));
    if (skew == 0)
    {
      #pragma unroll 14
      for (int step_0 = 0; step_0 <= 13; ++step_0)
      {
        task_0 = tIdx(x) + 384 * step_0;
        if (task_0 < 5120)
          load_async16(&(input_tile[516 * (int) ((unsigned) (task_0) / 256) + 2 * (int) ((unsigned) (task_0) % 256)]), &(input_0[10240 * tile + 2 * task_0]), 0 < length);
      }
    }
    if (!(skew == 0))
    {
      #pragma unroll 1
      for (int step_1 = 0; step_1 <= 26; ++step_1)
      {
        task_1 = tIdx(x) + 384 * step_1;
        if (task_1 < 10240)
          load_async8(&(input_tile[516 * (int) ((unsigned) (task_1) / 512) + (int) ((unsigned) (task_1) % 512)]), &(input_0[10240 * tile + task_1]), 0 < length);
      }
    }
    commit_loads();
    wait_for_loads(0);
    __syncthreads() /* Barrier inserted due to s13 */;
    #pragma unroll 2
    for (int step_2 = 0; step_2 <= 1; ++step_2)
    {
      task_2 = (int) ((unsigned) (tIdx(x)) / 32) + 12 * step_2;
      if (task_2 < 16)
      {
        #pragma unroll
        for (int f = 0; f <= 1; ++f)
        {
          #pragma unroll
          for (int f_0 = 0; f_0 <= 2; ++f_0)
          {
            #pragma unroll
            for (int f_1 = 0; f_1 <= 3; ++f_1)
              c[12 * f + 4 * f_0 + f_1] = (double) (0);
          }
        }
        #pragma unroll
        for (int round = 0; round <= 4; ++round)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            #pragma unroll
            for (int f_3 = 0; f_3 <= 1; ++f_3)
            {
              line = 32 * task_2 + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
              a[2 * f_2 + f_3] = input_tile[2064 * round + 516 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line];
            }
          }
          #pragma unroll
          for (int f_4 = 0; f_4 <= 2; ++f_4)
          {
            line_0 = ((8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 19) ? (0 + f_4) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 19);
            b[f_4] = input_tile_0[20 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          }
          #pragma unroll
          for (int f_5 = 0; f_5 <= 1; ++f_5)
          {
            #pragma unroll
            for (int f_6 = 0; f_6 <= 2; ++f_6)
              mma_float64(&(c[12 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
          }
        }
        #pragma unroll
        for (int f_7 = 0; f_7 <= 1; ++f_7)
        {
          #pragma unroll
          for (int f_8 = 0; f_8 <= 2; ++f_8)
          {
            #pragma unroll
            for (int f_9 = 0; f_9 <= 3; ++f_9)
            {
              line_1 = 32 * task_2 + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
              line_2 = 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
              if (line_2 < 20)
                output_tile[514 * line_2 + line_1] = c[12 * f_7 + 4 * f_8 + f_9];
            }
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s24 */;
    skew_0 = misalignment(&(output[0]));
    if (skew_0 == 0)
    {
      #pragma unroll 14
      for (int step_3 = 0; step_3 <= 13; ++step_3)
      {
        task_3 = tIdx(x) + 384 * step_3;
        if (0 < length && task_3 < 5120)
          store_wide16(&(output[10240 * tile + 2 * task_3]), &(output_tile[514 * (int) ((unsigned) (task_3) / 256) + 2 * (int) ((unsigned) (task_3) % 256)]));
      }
    }
    if (!(skew_0 == 0))
    {
      #pragma unroll 1
      for (int step_4 = 0; step_4 <= 26; ++step_4)
      {
        task_4 = tIdx(x) + 384 * step_4;
        if (0 < length && task_4 < 10240)
          output[10240 * tile + task_4] = output_tile[514 * (int) ((unsigned) (task_4) / 512) + (int) ((unsigned) (task_4) % 512)];
      }
    }
  }
}
