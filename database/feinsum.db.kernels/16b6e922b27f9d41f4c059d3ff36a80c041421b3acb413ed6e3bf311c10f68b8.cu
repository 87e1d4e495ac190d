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


extern "C" __global__ void __launch_bounds__(384, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 384);
  double a[2 * 2];
  double b[9 * 2];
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
  double sum[3 * 3];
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
  double *const input_tile = (double *) (shared_pool + 55280);
  double *const input_tile_0 = (double *) (shared_pool + 182768);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const output_tile = (double *) (shared_pool + 129008);

  #pragma unroll
  for (int round = 0; round <= 8; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = ((16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 7) + 8 * f + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 104) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 7) * 2 + f) * 8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 104);
      b[2 * round + f] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? input_1[1225 * (int) ((unsigned) (line) % 3) + 35 * (int) ((unsigned) (line) / 3) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
    }
  }
  visits = (int) (((n0 + 63) / 64 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 4;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -4;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 64 * tile;
    length = (int) (((n0 + -1 * start < 64) ? n0 + -1 * start : 64));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 64 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 64) ? n0 + -1 * start_0 : 64));
    wait_for_loads(3);
    __syncthreads() /* Barrier inserted due to s12 */;
    if (3 < visit && (int) ((unsigned) (tIdx(x)) / 32) < 7)
    {
      #pragma unroll 2
      for (int step = 0; step <= 1; ++step)
      {
        task = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 7) + step;
        #pragma unroll
        for (int f_0 = 0; f_0 <= 1; ++f_0)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 1; ++f_1)
          {
            #pragma unroll
            for (int f_2 = 0; f_2 <= 3; ++f_2)
              c[8 * f_0 + 4 * f_1 + f_2] = (double) (0);
          }
        }
        #pragma unroll
        for (int round_0 = 0; round_0 <= 8; ++round_0)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            #pragma unroll
            for (int f_4 = 0; f_4 <= 1; ++f_4)
            {
              line_0 = 32 * task + 16 * f_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_4;
              a[2 * f_3 + f_4] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? input_tile[2304 * (int) ((unsigned) (current) % 4) + 36 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
            }
          }
          #pragma unroll
          for (int f_5 = 0; f_5 <= 1; ++f_5)
          {
            #pragma unroll
            for (int f_6 = 0; f_6 <= 1; ++f_6)
              mma_float64(&(c[8 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[2 * round_0 + f_6]));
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
              line_1 = 32 * task + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
              line_2 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 7) + 8 * f_8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_9) % 2);
              if (line_2 < 105)
                intermediate_tile[108 * line_1 + (int) ((unsigned) (line_2) / 3) + 35 * (int) ((unsigned) (line_2) % 3)] = c[8 * f_7 + 4 * f_8 + f_9];
            }
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s21 */;
    if (tIdx(x) < 350 && visit < visits)
    {
      #pragma unroll 7
      for (int step_0 = 0; step_0 <= 6; ++step_0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 35) + 10 * step_0;
        if (task_0 < 64)
          load_async8(&(input_tile[2304 * (int) ((unsigned) (visit) % 4) + 36 * task_0 + (int) ((unsigned) (tIdx(x)) % 35)]), &(input[35 * start_0 + 35 * task_0 + (int) ((unsigned) (tIdx(x)) % 35)]), task_0 < length_0);
      }
    }
    if (3 < visit)
    {
      #pragma unroll 2
      for (int step_1 = 0; step_1 <= 1; ++step_1)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 12) + 32 * step_1;
        #pragma unroll
        for (int i = 0; i <= 2; ++i)
        {
          #pragma unroll
          for (int i_0 = 0; i_0 <= 2; ++i_0)
            sum[3 * i + i_0] = (double) (0);
        }
        #pragma unroll
        for (int i_1 = 0; i_1 <= 2; ++i_1)
        {
          #pragma unroll
          for (int i_2 = 0; i_2 <= 2; ++i_2)
          {
            #pragma unroll
            for (int i_3 = 0; i_3 <= 2; ++i_3)
              sum[3 * i_2 + i_3] = sum[3 * i_2 + i_3] + input_tile_0[576 * (int) ((unsigned) (current) % 4) + 192 * i_2 + 64 * i_1 + task_1] * intermediate_tile[108 * task_1 + (((int) ((unsigned) (tIdx(x)) % 12) + 12 * i_3 < 34) ? (int) ((unsigned) (tIdx(x)) % 12) + i_3 * 12 : 34) + 35 * i_1];
          }
        }
        #pragma unroll
        for (int i_4 = 0; i_4 <= 2; ++i_4)
        {
          #pragma unroll
          for (int i_5 = 0; i_5 <= 2; ++i_5)
            if ((int) ((unsigned) (tIdx(x)) % 12) + 12 * i_5 < 35)
              output_tile[2240 * i_4 + 35 * task_1 + (int) ((unsigned) (tIdx(x)) % 12) + 12 * i_5] = sum[3 * i_4 + i_5];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s28 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 288)
      {
        task_2 = (int) ((unsigned) (tIdx(x)) / 288);
        load_async16(&(input_tile_0[576 * (int) ((unsigned) (visit) % 4) + 2 * (int) ((unsigned) (tIdx(x)) % 288)]), &(input_0[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 288)) / 96)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 288)) / 32)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 288)) % 32)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 288)) % 32) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 1; ++step_2)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 192) + 2 * step_2;
          if (task_3 < 3)
            load_async8(&(input_tile_0[576 * (int) ((unsigned) (visit) % 4) + 192 * task_3 + (int) ((unsigned) (tIdx(x)) % 192)]), &(input_0[3 * (0 + task_3) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 64)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 64)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 64) < length_0);
        }
      }
    }
    commit_loads();
    if (3 < visit)
    {
      skew_0 = misalignment(&(output[0]));
      if ((n0 * 35) % 2 == 0 && skew_0 == 0)
      {
        #pragma unroll 9
        for (int step_3 = 0; step_3 <= 8; ++step_3)
        {
          task_4 = tIdx(x) + 384 * step_3;
          if (2 * (int) ((unsigned) (task_4) % 1120) < 35 * length && task_4 < 3360)
            store_wide16(&(output[35 * (0 + (int) ((unsigned) (task_4) / 1120)) * n0 + 35 * start + 2 * (int) ((unsigned) (task_4) % 1120)]), &(output_tile[2 * task_4]));
        }
      }
      if (!((n0 * 35) % 2 == 0 && skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 17; ++step_4)
        {
          task_5 = tIdx(x) + 384 * step_4;
          if ((int) ((unsigned) (task_5) % 2240) < 35 * length && task_5 < 6720)
            output[35 * (0 + (int) ((unsigned) (task_5) / 2240)) * n0 + 35 * start + (int) ((unsigned) (task_5) % 2240)] = output_tile[task_5];
        }
      }
    }
  }
}
