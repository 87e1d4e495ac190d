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


extern "C" __global__ void __launch_bounds__(256, 2) feinsum_kernel(long long const n0, float const *__restrict__ input, float const *__restrict__ input_0, float const *__restrict__ input_1, float const *__restrict__ input_2, float const *__restrict__ input_3, float *__restrict__ output, float *__restrict__ output_0, float *__restrict__ output_1)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2];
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
  int skew_0;
  int skew_1;
  long long start;
  long long start_0;
  int steps;
  float sum[2 * 6];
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
  int visits;
  float *const input_tile = (float *) (shared_pool + 22528);
  float *const input_tile_0 = (float *) (shared_pool + 26624);
  float *const input_tile_1 = (float *) (shared_pool + 82432);
  float *const intermediate_tile = (float *) (shared_pool + 0);
  float *const output_tile = (float *) (shared_pool + 71680);

  if (tIdx(x) < 252)
  {
    #pragma unroll 4
    for (int step = 0; step <= 3; ++step)
    {
      task = (int) ((unsigned) (tIdx(x)) / 21) + 12 * step;
      if (task < 42)
        input_tile_1[504 * (int) ((unsigned) (task) / 21) + (int) ((unsigned) (task) % 21) + 24 * (int) ((unsigned) (tIdx(x)) % 21)] = input[(int) ((unsigned) (tIdx(x)) % 21) + 21 * task];
    }
  }
  visits = (int) (((n0 + 127) / 128 + -1 * (int) ((unsigned) (bIdx(x)) / 3) + 351) / 352);
  steps = visits + 2;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -2;
    tile = (int) ((unsigned) (bIdx(x)) / 3) + 352 * (long long) (current);
    start = 128 * tile;
    length = (int) (((n0 + -1 * start < 128) ? n0 + -1 * start : 128));
    tile_0 = (int) ((unsigned) (bIdx(x)) / 3) + 352 * (long long) (visit);
    start_0 = 128 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 128) ? n0 + -1 * start_0 : 128));
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (1 < visit)
    {
      #pragma unroll 2
      for (int step_0 = 0; step_0 <= 1; ++step_0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 4) + 64 * step_0;
        #pragma unroll
        for (int i = 0; i <= 1; ++i)
        {
          #pragma unroll
          for (int i_0 = 0; i_0 <= 5; ++i_0)
            sum[6 * i + i_0] = (float) (0);
        }
        #pragma unroll
        for (int i_1 = 0; i_1 <= 1; ++i_1)
        {
          #pragma unroll
          for (int i_2 = 0; i_2 <= 1; ++i_2)
          {
            #pragma unroll
            for (int i_3 = 0; i_3 <= 5; ++i_3)
              sum[6 * i_2 + i_3] = sum[6 * i_2 + i_3] + input_tile[512 * (int) ((unsigned) (current) % 2) + 4 * task_0 + 2 * i_1 + i_2] * input_tile_0[5632 * (int) ((unsigned) (current) % 2) + 44 * task_0 + 21 * i_1 + (((int) ((unsigned) (tIdx(x)) % 4) + 4 * i_3 < 20) ? (int) ((unsigned) (tIdx(x)) % 4) + i_3 * 4 : 20)];
          }
        }
        #pragma unroll
        for (int i_4 = 0; i_4 <= 1; ++i_4)
        {
          #pragma unroll
          for (int i_5 = 0; i_5 <= 5; ++i_5)
            if ((int) ((unsigned) (tIdx(x)) % 4) + 4 * i_5 < 21)
              intermediate_tile[44 * task_0 + 21 * i_4 + (int) ((unsigned) (tIdx(x)) % 4) + 4 * i_5] = sum[6 * i_4 + i_5];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s17 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0 && tIdx(x) < 128)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 128);
        load_async16(&(input_tile[512 * (int) ((unsigned) (visit) % 2) + 4 * (int) ((unsigned) (tIdx(x)) % 128)]), &(input_0[4 * start_0 + 4 * (int) ((unsigned) (tIdx(x)) % 128)]), 4 * (int) ((unsigned) (tIdx(x)) % 128) < 4 * length_0);
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 1; ++step_1)
        {
          task_2 = tIdx(x) + 256 * step_1;
          load_async4(&(input_tile[512 * (int) ((unsigned) (visit) % 2) + task_2]), &(input_0[4 * start_0 + task_2]), task_2 < 4 * length_0);
        }
      }
      skew_0 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 3) == 0) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? input_2 : input_3))[0]));
      if (tIdx(x) < 252)
      {
        if (skew_0 == 0)
        {
          #pragma unroll 11
          for (int step_2 = 0; step_2 <= 10; ++step_2)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 21) + 12 * step_2;
            if (task_3 < 128)
              load_async8(&(input_tile_0[5632 * (int) ((unsigned) (visit) % 2) + 44 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 21)]), &((((int) ((unsigned) (bIdx(x)) % 3) == 0) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? input_2 : input_3))[42 * start_0 + 42 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 21)]), task_3 < length_0);
          }
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_3 = 0; step_3 <= 21; ++step_3)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 42) + 6 * step_3;
            if (task_4 < 128)
              load_async4(&(input_tile_0[5632 * (int) ((unsigned) (visit) % 2) + 44 * task_4 + (int) ((unsigned) (tIdx(x)) % 42)]), &((((int) ((unsigned) (bIdx(x)) % 3) == 0) ? input_1 : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? input_2 : input_3))[42 * start_0 + 42 * task_4 + (int) ((unsigned) (tIdx(x)) % 42)]), task_4 < length_0);
          }
        }
      }
    }
    if (1 < visit)
    {
      task_5 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 8);
      #pragma unroll
      for (int f = 0; f <= 2; ++f)
      {
        #pragma unroll
        for (int f_0 = 0; f_0 <= 3; ++f_0)
          c[4 * f + f_0] = (double) (0);
      }
      #pragma unroll
      for (int round = 0; round <= 1; ++round)
      {
        #pragma unroll
        for (int round_0 = 0; round_0 <= 5; ++round_0)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 1; ++f_1)
          {
            line = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_1;
            a[f_1] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 21) ? (double) (intermediate_tile[44 * line + 21 * round + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]) : (double) (0));
          }
          #pragma unroll
          for (int f_2 = 0; f_2 <= 2; ++f_2)
          {
            line_0 = ((8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 20) ? (0 + f_2) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 20);
            b[f_2] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 21) ? (double) (input_tile_1[504 * round + line_0 + 96 * round_0 + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]) : (double) (0));
          }
          #pragma unroll
          for (int f_3 = 0; f_3 <= 2; ++f_3)
            mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
        }
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 2; ++f_4)
      {
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_5) / 2);
          line_2 = 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
          if (line_2 < 21)
            output_tile[21 * line_1 + line_2] = (float) (c[4 * f_4 + f_5]);
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s38 */;
    commit_loads();
    if (1 < visit)
    {
      skew_1 = misalignment(&((((int) ((unsigned) (bIdx(x)) % 3) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? output_0 : output_1))[0]));
      if ((int) ((unsigned) (length * 21) % 4) == 0 && skew_1 == 0)
      {
        #pragma unroll 3
        for (int step_4 = 0; step_4 <= 2; ++step_4)
        {
          task_6 = tIdx(x) + 256 * step_4;
          if (task_6 < 672 && 4 * task_6 < 21 * length)
            store_wide16(&((((int) ((unsigned) (bIdx(x)) % 3) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? output_0 : output_1))[21 * start + 4 * task_6]), &(output_tile[4 * task_6]));
        }
      }
      if (!((int) ((unsigned) (length * 21) % 4) == 0 && skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_5 = 0; step_5 <= 10; ++step_5)
        {
          task_7 = tIdx(x) + 256 * step_5;
          if (task_7 < 2688 && task_7 < 21 * length)
            (((int) ((unsigned) (bIdx(x)) % 3) == 0) ? output : (((int) ((unsigned) (bIdx(x)) % 3) == 1) ? output_0 : output_1))[21 * start + task_7] = output_tile[task_7];
        }
      }
    }
  }
}
