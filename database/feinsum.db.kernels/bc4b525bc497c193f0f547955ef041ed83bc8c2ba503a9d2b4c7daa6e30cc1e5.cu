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


extern "C" __global__ void __launch_bounds__(512, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 512);
  double a[2];
  double b[2];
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
  long long start;
  long long start_0;
  int steps;
  double sum[3 * 4];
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
  double *const input_tile = (double *) (shared_pool + 62384);
  double *const input_tile_0 = (double *) (shared_pool + 72144);
  double *const input_tile_1 = (double *) (shared_pool + 156496);
  double *const intermediate_tile = (double *) (shared_pool + 0);

  if (tIdx(x) < 400)
  {
    #pragma unroll 4
    for (int step = 0; step <= 2; ++step)
    {
      task = (int) ((unsigned) (tIdx(x)) / 400) + step;
      input_tile[task + 61 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 400)) / 20) + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 400)) % 20)] = input_0[400 * task + (int) ((unsigned) (tIdx(x)) % 400)];
    }
  }
  visits = (int) (((n0 + 127) / 128 + -1 * bIdx(x) + 527) / 528);
  steps = visits + 4;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -4;
    tile = bIdx(x) + 528 * (long long) (current);
    start = 128 * tile;
    length = (int) (((n0 + -1 * start < 128) ? n0 + -1 * start : 128));
    tile_0 = bIdx(x) + 528 * (long long) (visit);
    start_0 = 128 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 128) ? n0 + -1 * start_0 : 128));
    wait_for_loads(3);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_1[0]));
      if (tIdx(x) < 384)
      {
        if ((n0 * 1) % 2 == 0 && skew == 0)
        {
          #pragma unroll 2
          for (int step_0 = 0; step_0 <= 1; ++step_0)
          {
            task_0 = (int) ((unsigned) (tIdx(x)) / 192) + 2 * step_0;
            if (task_0 < 3)
              load_async16(&(input_tile_1[1152 * (int) ((unsigned) (visit) % 5) + 384 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 192)]), &(input_1[3 * (0 + task_0) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 64)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 64)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 64) < length_0);
          }
        }
        if (!((n0 * 1) % 2 == 0 && skew == 0))
        {
          #pragma unroll 1
          for (int step_1 = 0; step_1 <= 2; ++step_1)
          {
            task_1 = (int) ((unsigned) (tIdx(x)) / 384) + step_1;
            load_async8(&(input_tile_1[1152 * (int) ((unsigned) (visit) % 5) + 384 * task_1 + (int) ((unsigned) (tIdx(x)) % 384)]), &(input_1[3 * (0 + task_1) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) / 128)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 128)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 128) < length_0);
          }
        }
      }
    }
    if (3 < visit)
    {
      #pragma unroll 2
      for (int step_2 = 0; step_2 <= 1; ++step_2)
      {
        task_2 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 8) + 2 * step_2;
        #pragma unroll
        for (int f = 0; f <= 1; ++f)
        {
          #pragma unroll
          for (int f_0 = 0; f_0 <= 3; ++f_0)
            c[4 * f + f_0] = (double) (0);
        }
        #pragma unroll
        for (int round = 0; round <= 4; ++round)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 1; ++f_1)
          {
            line = ((16 * task_2 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_1 < 59) ? (task_2 * 1 + 0) * 16 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_1 : 59);
            a[f_1] = input_tile[244 * round + 61 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line];
          }
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line_0 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
            b[f_2] = input_tile_0[2636 * (int) ((unsigned) (current) % 4) + 528 * round + 132 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0];
          }
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
            mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 1; ++f_4)
        {
          #pragma unroll
          for (int f_5 = 0; f_5 <= 3; ++f_5)
          {
            line_1 = 16 * task_2 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_5) / 2);
            line_2 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
            if (line_1 < 60)
              intermediate_tile[line_2 + 130 * line_1] = c[4 * f_4 + f_5];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s28 */;
    if (visit < visits)
    {
      skew_0 = misalignment(&(input[0]));
      if ((n0 * 1) % 2 == 0 && skew_0 == 0)
      {
        #pragma unroll 3
        for (int step_3 = 0; step_3 <= 2; ++step_3)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 64) + 8 * step_3;
          if (task_3 < 20)
            load_async16(&(input_tile_0[2636 * (int) ((unsigned) (visit) % 4) + 132 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 64)]), &(input[(0 + task_3) * n0 + start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 64)]), 2 * (int) ((unsigned) (tIdx(x)) % 64) < length_0);
        }
      }
      if (!((n0 * 1) % 2 == 0 && skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 4; ++step_4)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 128) + 4 * step_4;
          load_async8(&(input_tile_0[2636 * (int) ((unsigned) (visit) % 4) + 132 * task_4 + (int) ((unsigned) (tIdx(x)) % 128)]), &(input[(0 + task_4) * n0 + start_0 + (int) ((unsigned) (tIdx(x)) % 128)]), (int) ((unsigned) (tIdx(x)) % 128) < length_0);
        }
      }
    }
    if (3 < visit)
    {
      #pragma unroll 2
      for (int step_5 = 0; step_5 <= 1; ++step_5)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 32) + 16 * step_5;
        if (task_5 < 20)
        {
          #pragma unroll
          for (int i = 0; i <= 2; ++i)
          {
            #pragma unroll
            for (int i_0 = 0; i_0 <= 3; ++i_0)
              sum[4 * i + i_0] = (double) (0);
          }
          #pragma unroll
          for (int i_1 = 0; i_1 <= 2; ++i_1)
          {
            #pragma unroll
            for (int i_2 = 0; i_2 <= 2; ++i_2)
            {
              #pragma unroll
              for (int i_3 = 0; i_3 <= 3; ++i_3)
                sum[4 * i_2 + i_3] = sum[4 * i_2 + i_3] + input_tile_1[1152 * (int) ((unsigned) (current) % 5) + 384 * i_2 + 128 * i_1 + (int) ((unsigned) (tIdx(x)) % 32) + 32 * i_3] * intermediate_tile[390 * task_5 + (int) ((unsigned) (tIdx(x)) % 32) + 32 * i_3 + 130 * i_1];
            }
          }
          #pragma unroll
          for (int i_4 = 0; i_4 <= 2; ++i_4)
          {
            #pragma unroll
            for (int i_5 = 0; i_5 <= 3; ++i_5)
              if ((int) ((unsigned) (tIdx(x)) % 32) + 32 * i_5 < length)
                output[20 * (0 + 0 + i_4 * 1) * n0 + (0 + task_5 + 0) * n0 + start + (int) ((unsigned) (tIdx(x)) % 32) + 32 * i_5] = sum[4 * i_4 + i_5];
          }
        }
      }
    }
    commit_loads();
  }
}
