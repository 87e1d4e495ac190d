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
#define store_wide16(to, from) (*(uint4 *) (to) = *(const uint4 *) (from))

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(long long const n0, unsigned short const *__restrict__ input, unsigned short const *__restrict__ input_0, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  unsigned short a[2 * 8];
  unsigned short b[6 * 4];
  float c[2 * 6 * 4];
  long long count;
  int length;
  int length_0;
  int length_1;
  int length_2;
  int line;
  int line_0;
  int line_1;
  int line_2;
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  int skew_2;
  int skew_3;
  int skew_4;
  int skew_5;
  int start;
  long long start_0;
  int start_1;
  long long start_2;
  int start_3;
  long long start_4;
  int start_5;
  long long start_6;
  int task;
  int task_0;
  int task_1;
  int task_10;
  int task_11;
  int task_12;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int task_7;
  int task_8;
  int task_9;
  long long tile;
  long long tile_0;
  long long tile_1;
  long long tile_2;
  int turn;
  int visits;
  unsigned short *const input_tile = (unsigned short *) (shared_pool + 50160);
  unsigned short *const input_tile_0 = (unsigned short *) (shared_pool + 77760);
  float *const output_tile = (float *) (shared_pool + 0);

  count = (n0 + 191) / 192;
  visits = (int) ((1 * 64 * count + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 132 * (long long) (loading_visit);
    start = (int) (tile / (1 * count));
    start_0 = 192 * (tile % count);
    length = (int) (((n0 + -1 * start_0 < 192) ? n0 + -1 * start_0 : 192));
    if (loading_visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0)
      {
        #pragma unroll 2
        for (int step = 0; step <= 1; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 8) + 32 * step;
          load_async16(&(input_tile[4600 * (int) ((unsigned) (ahead) % 3) + 72 * task + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input[4096 * start + 64 * task + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), 1);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 15; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_0;
          input_tile[4600 * (int) ((unsigned) (ahead) % 3) + 72 * task_0 + (int) ((unsigned) (tIdx(x)) % 64)] = input[4096 * start + 64 * task_0 + (int) ((unsigned) (tIdx(x)) % 64)];
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 6
        for (int step_1 = 0; step_1 <= 5; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 8) + 32 * step_1;
          load_async16(&(input_tile_0[13816 * (int) ((unsigned) (ahead) % 3) + 72 * task_1 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input_0[4096 * start_0 + 4096 * task_1 + 64 * start + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), task_1 < length);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 47; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_2;
          input_tile_0[13816 * (int) ((unsigned) (ahead) % 3) + 72 * task_2 + (int) ((unsigned) (tIdx(x)) % 64)] = ((task_2 < length) ? input_0[4096 * start_0 + 4096 * task_2 + 64 * start + (int) ((unsigned) (tIdx(x)) % 64)] : float_to_half((float) (0)));
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
    loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 5; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[24 * f + 4 * f_0 + f_1] = (float) (0);
      }
    }
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s24 */;
    if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 128)) % 2) == 0)
    {
      tile_0 = bIdx(x) + 132 * (long long) (loading_visit);
      start_1 = (int) (tile_0 / (1 * count));
      start_2 = 192 * (tile_0 % count);
      length_0 = (int) (((n0 + -1 * start_2 < 192) ? n0 + -1 * start_2 : 192));
      if (loading_visit < visits)
      {
        skew_1 = misalignment(&(input[0]));
        if (skew_1 == 0)
        {
          #pragma unroll 2
          for (int step_3 = 0; step_3 <= 1; ++step_3)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 8) + 32 * step_3;
            load_async16(&(input_tile[4600 * (int) ((unsigned) (turn + 2) % 3) + 72 * task_3 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input[4096 * start_1 + 64 * task_3 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), 1);
          }
        }
        if (!(skew_1 == 0))
        {
          #pragma unroll 1
          for (int step_4 = 0; step_4 <= 15; ++step_4)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_4;
            input_tile[4600 * (int) ((unsigned) (turn + 2) % 3) + 72 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)] = input[4096 * start_1 + 64 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)];
          }
        }
        skew_2 = misalignment(&(input_0[0]));
        if (skew_2 == 0)
        {
          #pragma unroll 6
          for (int step_5 = 0; step_5 <= 5; ++step_5)
          {
            task_5 = (int) ((unsigned) (tIdx(x)) / 8) + 32 * step_5;
            load_async16(&(input_tile_0[13816 * (int) ((unsigned) (turn + 2) % 3) + 72 * task_5 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input_0[4096 * start_2 + 4096 * task_5 + 64 * start_1 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), task_5 < length_0);
          }
        }
        if (!(skew_2 == 0))
        {
          #pragma unroll 1
          for (int step_6 = 0; step_6 <= 47; ++step_6)
          {
            task_6 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_6;
            input_tile_0[13816 * (int) ((unsigned) (turn + 2) % 3) + 72 * task_6 + (int) ((unsigned) (tIdx(x)) % 64)] = ((task_6 < length_0) ? input_0[4096 * start_2 + 4096 * task_6 + 64 * start_1 + (int) ((unsigned) (tIdx(x)) % 64)] : float_to_half((float) (0)));
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
      loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
    }
    #pragma unroll
    for (int round = 0; round <= 3; ++round)
    {
      #pragma unroll
      for (int f_2 = 0; f_2 <= 1; ++f_2)
      {
        #pragma unroll
        for (int f_3 = 0; f_3 <= 7; ++f_3)
        {
          line = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_2 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_3) / 4);
          a[8 * f_2 + f_3] = input_tile[4600 * (int) ((unsigned) (turn) % 3) + 72 * line + 16 * round + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_3) % 4)];
        }
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 5; ++f_4)
      {
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_0 = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[4 * f_4 + f_5] = input_tile_0[13816 * (int) ((unsigned) (turn) % 3) + 72 * line_0 + 16 * round + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 4)];
        }
      }
      #pragma unroll
      for (int f_6 = 0; f_6 <= 1; ++f_6)
      {
        #pragma unroll
        for (int f_7 = 0; f_7 <= 5; ++f_7)
          mma_float16(&(c[24 * f_6 + 4 * f_7]), &(a[8 * f_6]), &(b[4 * f_7]));
      }
    }
    if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 128)) % 2) == 1)
    {
      tile_1 = bIdx(x) + 132 * (long long) (loading_visit);
      start_3 = (int) (tile_1 / (1 * count));
      start_4 = 192 * (tile_1 % count);
      length_1 = (int) (((n0 + -1 * start_4 < 192) ? n0 + -1 * start_4 : 192));
      if (loading_visit < visits)
      {
        skew_3 = misalignment(&(input[0]));
        if (skew_3 == 0)
        {
          #pragma unroll 2
          for (int step_7 = 0; step_7 <= 1; ++step_7)
          {
            task_7 = (int) ((unsigned) (tIdx(x)) / 8) + 32 * step_7;
            load_async16(&(input_tile[4600 * (int) ((unsigned) (turn + 2) % 3) + 72 * task_7 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input[4096 * start_3 + 64 * task_7 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), 1);
          }
        }
        if (!(skew_3 == 0))
        {
          #pragma unroll 1
          for (int step_8 = 0; step_8 <= 15; ++step_8)
          {
            task_8 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_8;
            input_tile[4600 * (int) ((unsigned) (turn + 2) % 3) + 72 * task_8 + (int) ((unsigned) (tIdx(x)) % 64)] = input[4096 * start_3 + 64 * task_8 + (int) ((unsigned) (tIdx(x)) % 64)];
          }
        }
        skew_4 = misalignment(&(input_0[0]));
        if (skew_4 == 0)
        {
          #pragma unroll 6
          for (int step_9 = 0; step_9 <= 5; ++step_9)
          {
            task_9 = (int) ((unsigned) (tIdx(x)) / 8) + 32 * step_9;
            load_async16(&(input_tile_0[13816 * (int) ((unsigned) (turn + 2) % 3) + 72 * task_9 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input_0[4096 * start_4 + 4096 * task_9 + 64 * start_3 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), task_9 < length_1);
          }
        }
        if (!(skew_4 == 0))
        {
          #pragma unroll 1
          for (int step_10 = 0; step_10 <= 47; ++step_10)
          {
            task_10 = (int) ((unsigned) (tIdx(x)) / 64) + 4 * step_10;
            input_tile_0[13816 * (int) ((unsigned) (turn + 2) % 3) + 72 * task_10 + (int) ((unsigned) (tIdx(x)) % 64)] = ((task_10 < length_1) ? input_0[4096 * start_4 + 4096 * task_10 + 64 * start_3 + (int) ((unsigned) (tIdx(x)) % 64)] : float_to_half((float) (0)));
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
      loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
    }
    turn = (int) ((unsigned) (turn + 1) % 3);
    tile_2 = bIdx(x) + 132 * (long long) (visit);
    start_5 = (int) (tile_2 / (1 * count));
    start_6 = 192 * (tile_2 % count);
    length_2 = (int) (((n0 + -1 * start_6 < 192) ? n0 + -1 * start_6 : 192));
    #pragma unroll
    for (int f_8 = 0; f_8 <= 1; ++f_8)
    {
      #pragma unroll
      for (int f_9 = 0; f_9 <= 5; ++f_9)
      {
        #pragma unroll
        for (int f_10 = 0; f_10 <= 3; ++f_10)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_10) / 2);
          line_2 = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_9 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_10) % 2);
          output_tile[196 * line_1 + line_2] = c[24 * f_8 + 4 * f_9 + f_10];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s72 */;
    skew_5 = misalignment(&(output[0]));
    if ((n0 * 1) % 4 == 0 && skew_5 == 0 && tIdx(x) < 240)
    {
      #pragma unroll 13
      for (int step_11 = 0; step_11 <= 12; ++step_11)
      {
        task_11 = (int) ((unsigned) (tIdx(x)) / 48) + 5 * step_11;
        if (4 * (int) ((unsigned) (tIdx(x)) % 48) < length_2 && task_11 < 64)
          store_wide16(&(output[64 * (0 + task_11) * n0 + (start_5 + 0) * n0 + start_6 + 4 * (int) ((unsigned) (tIdx(x)) % 48)]), &(output_tile[196 * task_11 + 4 * (int) ((unsigned) (tIdx(x)) % 48)]));
      }
    }
    if (!((n0 * 1) % 4 == 0 && skew_5 == 0))
    {
      #pragma unroll 1
      for (int step_12 = 0; step_12 <= 47; ++step_12)
      {
        task_12 = tIdx(x) + 256 * step_12;
        if ((int) ((unsigned) (task_12) % 192) < length_2)
          output[64 * (0 + (int) ((unsigned) (task_12) / 192)) * n0 + (start_5 + 0) * n0 + start_6 + (int) ((unsigned) (task_12) % 192)] = output_tile[196 * (int) ((unsigned) (task_12) / 192) + (int) ((unsigned) (task_12) % 192)];
      }
    }
  }
}
