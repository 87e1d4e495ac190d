#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
inline __device__ float half_to_float(unsigned short h)
{ float f; asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(h)); return f; }
inline __device__ unsigned short float_to_half(float f)
{ unsigned short h; asm("cvt.rn.f16.f32 %0, %1;" : "=h"(h) : "f"(f)); return h; }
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
#define misalignment(address) ((int) ((size_t) (address) % 16))

inline __device__ unsigned f16_word(const unsigned short *x, int n)
{ unsigned w;
  asm("mov.b32 %0, {%1,%2};" : "=r"(w) : "h"(x[2 * n]), "h"(x[2 * n + 1])); return w; }
inline __device__ void mma_float16(float *c, const unsigned short *a, const unsigned short *b)
{
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
    "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
    : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
    : "r"(f16_word(a, 0)), "r"(f16_word(a, 2)), "r"(f16_word(a, 1)), "r"(f16_word(a, 3)),
      "r"(f16_word(b, 0)), "r"(f16_word(b, 1)));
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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(long long const n0, unsigned short const *__restrict__ input, unsigned short const *__restrict__ input_0, unsigned short const *__restrict__ input_1, unsigned short *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  unsigned short a[8];
  double a_0[4 * 2];
  unsigned short b[4];
  double b_0[2];
  float c[4];
  double c_0[4 * 2 * 4];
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
  int slice;
  long long start;
  long long start_0;
  int steps;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  long long tile;
  long long tile_0;
  int visits;
  unsigned short *const input_tile = (unsigned short *) (shared_pool + 24832);
  unsigned short *const input_tile_0 = (unsigned short *) (shared_pool + 135808);
  float *const intermediate_tile = (float *) (shared_pool + 0);
  unsigned short *const output_tile = (unsigned short *) (shared_pool + 123392);

  slice = 8 * (int) ((unsigned) (bIdx(x)) % 8);
  #pragma unroll 4
  for (int step = 0; step <= 127; ++step)
  {
    task = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step;
    input_tile_0[(int) ((unsigned) (tIdx(x)) % 64) + 68 * task] = input[4096 * slice + (int) ((unsigned) (tIdx(x)) % 64) + 64 * task];
  }
  visits = (int) (((n0 + 11) / 12 + -1 * (int) ((unsigned) (bIdx(x)) / 8) + 32) / 33);
  steps = visits + 1;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -1;
    tile = (int) ((unsigned) (bIdx(x)) / 8) + 33 * (long long) (current);
    start = 12 * tile;
    length = (int) (((n0 + -1 * start < 12) ? n0 + -1 * start : 12));
    tile_0 = (int) ((unsigned) (bIdx(x)) / 8) + 33 * (long long) (visit);
    start_0 = 12 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 12) ? n0 + -1 * start_0 : 12));
    wait_for_loads(0);
    __syncthreads() /* Barrier inserted due to s13 */;
    if (0 < visit)
    {
      #pragma unroll 8
      for (int step_0 = 0; step_0 <= 7; ++step_0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 32) + 8 * step_0;
        #pragma unroll
        for (int f = 0; f <= 3; ++f)
          c[f] = (float) (0);
        #pragma unroll
        for (int round = 0; round <= 3; ++round)
        {
          #pragma unroll
          for (int f_0 = 0; f_0 <= 7; ++f_0)
          {
            line = ((2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_0) / 4) < 11) ? 0 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_0) / 4) : 11);
            a[f_0] = input_tile[4104 * line + 64 * task_0 + 16 * round + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_0) % 4)];
          }
          #pragma unroll
          for (int f_1 = 0; f_1 <= 3; ++f_1)
          {
            line_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
            b[f_1] = input_1[4096 * task_0 + 64 * slice + 64 * line_0 + 16 * round + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_1) % 4)];
          }
          mma_float16(&(c[0]), &(a[0]), &(b[0]));
        }
        #pragma unroll
        for (int f_2 = 0; f_2 <= 3; ++f_2)
        {
          line_1 = 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_2) / 2);
          line_2 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_2) % 2);
          if (line_1 < 12)
            intermediate_tile[515 * line_1 + line_2 + 8 * task_0] = c[f_2];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s24 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 16
        for (int step_1 = 0; step_1 <= 23; ++step_1)
        {
          task_1 = tIdx(x) + 256 * step_1;
          load_async16(&(input_tile[4104 * (int) ((unsigned) (task_1) / 512) + 8 * (int) ((unsigned) (task_1) % 512)]), &(input_0[4096 * start_0 + 8 * task_1]), (int) ((unsigned) (task_1) / 512) < length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 191; ++step_2)
        {
          task_2 = tIdx(x) + 256 * step_2;
          input_tile[4104 * (int) ((unsigned) (task_2) / 4096) + (int) ((unsigned) (task_2) % 4096)] = (((int) ((unsigned) (task_2) / 4096) < length_0) ? input_0[4096 * start_0 + task_2] : float_to_half((float) (0)));
        }
      }
    }
    if (0 < visit)
    {
      task_3 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 8);
      #pragma unroll
      for (int f_3 = 0; f_3 <= 3; ++f_3)
      {
        #pragma unroll
        for (int f_4 = 0; f_4 <= 1; ++f_4)
        {
          #pragma unroll
          for (int f_5 = 0; f_5 <= 3; ++f_5)
            c_0[8 * f_3 + 4 * f_4 + f_5] = (double) (0);
        }
      }
      #pragma unroll
      for (int round_0 = 0; round_0 <= 15; ++round_0)
      {
        #pragma unroll
        for (int f_6 = 0; f_6 <= 3; ++f_6)
        {
          #pragma unroll
          for (int f_7 = 0; f_7 <= 1; ++f_7)
          {
            line_3 = 16 * f_6 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_7;
            a_0[2 * f_6 + f_7] = (double) (half_to_float(input_tile_0[4352 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 68 * line_3 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]));
          }
        }
        #pragma unroll
        for (int f_8 = 0; f_8 <= 1; ++f_8)
        {
          line_4 = ((8 * f_8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 11) ? (0 + f_8) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 11);
          b_0[f_8] = (double) (intermediate_tile[515 * line_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + 32 * round_0 + 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)]);
        }
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          #pragma unroll
          for (int f_10 = 0; f_10 <= 1; ++f_10)
            mma_float64(&(c_0[8 * f_9 + 4 * f_10]), &(a_0[2 * f_9]), &(b_0[f_10]));
        }
      }
      #pragma unroll
      for (int f_11 = 0; f_11 <= 3; ++f_11)
      {
        #pragma unroll
        for (int f_12 = 0; f_12 <= 1; ++f_12)
        {
          #pragma unroll
          for (int f_13 = 0; f_13 <= 3; ++f_13)
          {
            line_5 = 16 * f_11 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_13) / 2);
            line_6 = 8 * f_12 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_13) % 2);
            if (line_6 < 12)
              output_tile[513 * line_6 + 8 * line_5 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)] = float_to_half((float) (c_0[8 * f_11 + 4 * f_12 + f_13]));
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s40 */;
    commit_loads();
    if (0 < visit)
    {
      #pragma unroll 16
      for (int step_3 = 0; step_3 <= 23; ++step_3)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 8) + 32 * step_3;
        if ((int) ((unsigned) (task_4) / 64) < length)
          output[4096 * start + slice + (int) ((unsigned) (tIdx(x)) % 8) + 64 * task_4] = output_tile[513 * (int) ((unsigned) (task_4) / 64) + 8 * (int) ((unsigned) (task_4) % 64) + (int) ((unsigned) (tIdx(x)) % 8)];
      }
    }
  }
}
