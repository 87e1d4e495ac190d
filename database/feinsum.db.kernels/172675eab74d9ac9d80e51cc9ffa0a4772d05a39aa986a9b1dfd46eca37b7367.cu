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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, double const *__restrict__ input_3, double const *__restrict__ input_4, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1, double *__restrict__ output_2)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2 * 2];
  double b[2];
  double c[2 * 2 * 4];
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
  double sum[4 * 4];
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
  double *const input_tile = (double *) (shared_pool + 43008);
  double *const input_tile_0 = (double *) (shared_pool + 47104);
  double *const input_tile_1 = (double *) (shared_pool + 133120);
  double *const intermediate_tile = (double *) (shared_pool + 0);

  if (tIdx(x) < 252)
  {
    #pragma unroll 4
    for (int step = 0; step <= 18; ++step)
    {
      task = (int) ((unsigned) (tIdx(x)) / 84) + 3 * step;
      if (task < 56)
        input_tile_1[86 * task + (int) ((unsigned) (tIdx(x)) % 84)] = input_0[84 * task + (int) ((unsigned) (tIdx(x)) % 84)];
    }
  }
  visits = (int) (((n0 + 63) / 64 + -1 * (int) ((unsigned) (bIdx(x)) / 4) + 32) / 33);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = (int) ((unsigned) (bIdx(x)) / 4) + 33 * (long long) (current);
    start = 64 * tile;
    length = (int) (((n0 + -1 * start < 64) ? n0 + -1 * start : 64));
    tile_0 = (int) ((unsigned) (bIdx(x)) / 4) + 33 * (long long) (visit);
    start_0 = 64 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 64) ? n0 + -1 * start_0 : 64));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (1 < visit && tIdx(x) < 252)
    {
      #pragma unroll 2
      for (int step_0 = 0; step_0 <= 1; ++step_0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 21) + 12 * step_0;
        if (task_0 < 16)
        {
          #pragma unroll
          for (int i = 0; i <= 3; ++i)
          {
            #pragma unroll
            for (int i_0 = 0; i_0 <= 3; ++i_0)
              sum[4 * i + i_0] = input_tile[256 * (int) ((unsigned) (current) % 2) + 64 * i_0 + task_0 + 16 * i] * input_tile_0[5376 * (int) ((unsigned) (current) % 2) + 1344 * i_0 + 21 * task_0 + 336 * i + (int) ((unsigned) (tIdx(x)) % 21)];
          }
          #pragma unroll
          for (int i_1 = 0; i_1 <= 3; ++i_1)
          {
            #pragma unroll
            for (int i_2 = 0; i_2 <= 3; ++i_2)
              intermediate_tile[84 * task_0 + 1344 * i_1 + i_2 + 4 * (int) ((unsigned) (tIdx(x)) % 21)] = sum[4 * i_1 + i_2];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s16 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 128)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 128);
        load_async16(&(input_tile[256 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 128)]), &(input[(0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 32)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 32) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0))
      {
        task_2 = (int) ((unsigned) (tIdx(x)) / 256);
        load_async8(&(input_tile[256 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 256)]), &(input[(0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 64)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 64)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 64) < length_0);
      }
      skew_0 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 4) == 0) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 4) == 1) ? input_2 : (((int) ((unsigned) (bIdx(x)) % 4) == 2) ? input_3 : input_4)))[0]));
      if ((n0 * 21) % 2 == 0 && skew_0 == 0)
      {
        #pragma unroll 11
        for (int step_1 = 0; step_1 <= 10; ++step_1)
        {
          task_3 = tIdx(x) + 256 * step_1;
          if (task_3 < 2688)
            load_async16(&(input_tile_0[5376 * (int) ((unsigned) (visit) % 2) + 2 * task_3]), &((((int) ((unsigned) (bIdx(x)) % 4) == 0) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 4) == 1) ? input_2 : (((int) ((unsigned) (bIdx(x)) % 4) == 2) ? input_3 : input_4)))[21 * (0 + (int) ((unsigned) (task_3) / 672)) * n0 + 21 * start_0 + 2 * (int) ((unsigned) (task_3) % 672)]), 2 * (int) ((unsigned) (task_3) % 672) < 21 * length_0);
        }
      }
      if (!((n0 * 21) % 2 == 0 && skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 20; ++step_2)
        {
          task_4 = tIdx(x) + 256 * step_2;
          load_async8(&(input_tile_0[5376 * (int) ((unsigned) (visit) % 2) + task_4]), &((((int) ((unsigned) (bIdx(x)) % 4) == 0) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 4) == 1) ? input_2 : (((int) ((unsigned) (bIdx(x)) % 4) == 2) ? input_3 : input_4)))[21 * (0 + (int) ((unsigned) (task_4) / 1344)) * n0 + 21 * start_0 + (int) ((unsigned) (task_4) % 1344)]), (int) ((unsigned) (task_4) % 1344) < 21 * length_0);
        }
      }
    }
    if (1 < visit)
    {
      task_5 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 8);
      #pragma unroll
      for (int f = 0; f <= 1; ++f)
      {
        #pragma unroll
        for (int f_0 = 0; f_0 <= 1; ++f_0)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 3; ++f_1)
            c[8 * f + 4 * f_0 + f_1] = (double) (0);
        }
      }
      #pragma unroll
      for (int round = 0; round <= 20; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = ((32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_2 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_3 < 55) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) * 2 + f_2) * 16 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_3 : 55);
            a[2 * f_2 + f_3] = input_tile_1[86 * line + 21 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + round];
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 1; ++f_4)
        {
          line_0 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[f_4] = intermediate_tile[84 * line_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * round];
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 1; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 1; ++f_6)
            mma_float64(&(c[8 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      #pragma unroll
      for (int f_7 = 0; f_7 <= 1; ++f_7)
      {
        #pragma unroll
        for (int f_8 = 0; f_8 <= 1; ++f_8)
        {
          #pragma unroll
          for (int f_9 = 0; f_9 <= 3; ++f_9)
          {
            line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_7 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_9) / 2);
            line_2 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
            if (line_1 < 56 && line_2 < length)
              (((int) ((unsigned) (bIdx(x)) % 4) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 4) == 1) ? output_0 : (((int) ((unsigned) (bIdx(x)) % 4) == 2) ? output_1 : output_2)))[56 * start + 56 * line_2 + line_1] = c[8 * f_7 + 4 * f_8 + f_9];
          }
        }
      }
    }
    commit_loads();
  }
}
