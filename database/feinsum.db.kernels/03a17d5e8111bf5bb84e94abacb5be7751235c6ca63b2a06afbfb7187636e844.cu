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


extern "C" __global__ void __launch_bounds__(128, 2) feinsum_kernel(unsigned short const *__restrict__ input, unsigned short const *__restrict__ input_0, unsigned short *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 128);
  unsigned short a[5 * 8];
  unsigned short b[4 * 4];
  float c[5 * 4 * 4];
  int length;
  int length_0;
  int length_1;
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
  int start;
  int start_0;
  int start_1;
  int start_10;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  int start_7;
  int start_8;
  int start_9;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int task_7;
  int task_8;
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  unsigned short *const input_tile = (unsigned short *) (shared_pool + 21744);
  unsigned short *const input_tile_0 = (unsigned short *) (shared_pool + 56256);
  unsigned short *const output_tile = (unsigned short *) (shared_pool + 0);

  visits = (int) ((unsigned) (26624 + -1 * bIdx(x) + 263) / 264);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 264 * loading_visit;
    start = (int) ((unsigned) (tile) / 1664);
    start_0 = (int) ((unsigned) ((int) ((unsigned) (tile) / 104)) % 16);
    start_1 = 80 * (int) ((unsigned) ((int) ((unsigned) (tile) / 8)) % 13);
    length = ((-1 * start_1 + 1024 < 80) ? 1024 + -1 * start_1 : 80);
    start_2 = 128 * (int) ((unsigned) (tile) % 8);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0)
      {
        #pragma unroll 5
        for (int step = 0; step <= 4; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 8) + 16 * step;
          load_async16(&(input_tile[5752 * (int) ((unsigned) (ahead) % 3) + 72 * task + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input[1048576 * start + 1024 * start_1 + 1024 * task + 64 * start_0 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), task < length);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 39; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step_0;
          input_tile[5752 * (int) ((unsigned) (ahead) % 3) + 72 * task_0 + (int) ((unsigned) (tIdx(x)) % 64)] = ((task_0 < length) ? input[1048576 * start + 1024 * start_1 + 1024 * task_0 + 64 * start_0 + (int) ((unsigned) (tIdx(x)) % 64)] : float_to_half((float) (0)));
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0)
      {
        #pragma unroll 8
        for (int step_1 = 0; step_1 <= 7; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 8) + 16 * step_1;
          load_async16(&(input_tile_0[9208 * (int) ((unsigned) (ahead) % 3) + 72 * task_1 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input_0[1048576 * start + 1024 * start_2 + 1024 * task_1 + 64 * start_0 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), 1);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 63; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step_2;
          input_tile_0[9208 * (int) ((unsigned) (ahead) % 3) + 72 * task_2 + (int) ((unsigned) (tIdx(x)) % 64)] = input_0[1048576 * start + 1024 * start_2 + 1024 * task_2 + 64 * start_0 + (int) ((unsigned) (tIdx(x)) % 64)];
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
    for (int f = 0; f <= 4; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 3; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[16 * f + 4 * f_0 + f_1] = (float) (0);
      }
    }
    wait_for_loads(1);
    __syncthreads() /* Barrier inserted due to s25 */;
    tile_0 = bIdx(x) + 264 * loading_visit;
    start_3 = (int) ((unsigned) (tile_0) / 1664);
    start_4 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 104)) % 16);
    start_5 = 80 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 8)) % 13);
    length_0 = ((-1 * start_5 + 1024 < 80) ? 1024 + -1 * start_5 : 80);
    start_6 = 128 * (int) ((unsigned) (tile_0) % 8);
    if (loading_visit < visits)
    {
      skew_1 = misalignment(&(input[0]));
      if (skew_1 == 0)
      {
        #pragma unroll 5
        for (int step_3 = 0; step_3 <= 4; ++step_3)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 8) + 16 * step_3;
          load_async16(&(input_tile[5752 * (int) ((unsigned) (turn + 2) % 3) + 72 * task_3 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input[1048576 * start_3 + 1024 * start_5 + 1024 * task_3 + 64 * start_4 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), task_3 < length_0);
        }
      }
      if (!(skew_1 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 39; ++step_4)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step_4;
          input_tile[5752 * (int) ((unsigned) (turn + 2) % 3) + 72 * task_4 + (int) ((unsigned) (tIdx(x)) % 64)] = ((task_4 < length_0) ? input[1048576 * start_3 + 1024 * start_5 + 1024 * task_4 + 64 * start_4 + (int) ((unsigned) (tIdx(x)) % 64)] : float_to_half((float) (0)));
        }
      }
      skew_2 = misalignment(&(input_0[0]));
      if (skew_2 == 0)
      {
        #pragma unroll 8
        for (int step_5 = 0; step_5 <= 7; ++step_5)
        {
          task_5 = (int) ((unsigned) (tIdx(x)) / 8) + 16 * step_5;
          load_async16(&(input_tile_0[9208 * (int) ((unsigned) (turn + 2) % 3) + 72 * task_5 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input_0[1048576 * start_3 + 1024 * start_6 + 1024 * task_5 + 64 * start_4 + 8 * (int) ((unsigned) (tIdx(x)) % 8)]), 1);
        }
      }
      if (!(skew_2 == 0))
      {
        #pragma unroll 1
        for (int step_6 = 0; step_6 <= 63; ++step_6)
        {
          task_6 = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step_6;
          input_tile_0[9208 * (int) ((unsigned) (turn + 2) % 3) + 72 * task_6 + (int) ((unsigned) (tIdx(x)) % 64)] = input_0[1048576 * start_3 + 1024 * start_6 + 1024 * task_6 + 64 * start_4 + (int) ((unsigned) (tIdx(x)) % 64)];
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
    loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
    #pragma unroll
    for (int round = 0; round <= 3; ++round)
    {
      #pragma unroll
      for (int f_2 = 0; f_2 <= 4; ++f_2)
      {
        #pragma unroll
        for (int f_3 = 0; f_3 <= 7; ++f_3)
        {
          line = 16 * f_2 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_3) / 4);
          a[8 * f_2 + f_3] = input_tile[5752 * (int) ((unsigned) (turn) % 3) + 72 * line + 16 * round + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_3) % 4)];
        }
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 3; ++f_4)
      {
        #pragma unroll
        for (int f_5 = 0; f_5 <= 3; ++f_5)
        {
          line_0 = 32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[4 * f_4 + f_5] = input_tile_0[9208 * (int) ((unsigned) (turn) % 3) + 72 * line_0 + 16 * round + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 4)];
        }
      }
      #pragma unroll
      for (int f_6 = 0; f_6 <= 4; ++f_6)
      {
        #pragma unroll
        for (int f_7 = 0; f_7 <= 3; ++f_7)
          mma_float16(&(c[16 * f_6 + 4 * f_7]), &(a[8 * f_6]), &(b[4 * f_7]));
      }
    }
    turn = (int) ((unsigned) (turn + 1) % 3);
    tile_1 = bIdx(x) + 264 * visit;
    start_7 = (int) ((unsigned) (tile_1) / 1664);
    start_8 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 104)) % 16);
    start_9 = 80 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 8)) % 13);
    length_1 = ((-1 * start_9 + 1024 < 80) ? 1024 + -1 * start_9 : 80);
    start_10 = 128 * (int) ((unsigned) (tile_1) % 8);
    #pragma unroll
    for (int f_8 = 0; f_8 <= 4; ++f_8)
    {
      #pragma unroll
      for (int f_9 = 0; f_9 <= 3; ++f_9)
      {
        #pragma unroll
        for (int f_10 = 0; f_10 <= 3; ++f_10)
        {
          line_1 = 16 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_10) / 2);
          line_2 = 32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 8 * f_9 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_10) % 2);
          output_tile[136 * line_1 + line_2] = float_to_half(c[16 * f_8 + 4 * f_9 + f_10]);
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s60 */;
    skew_3 = misalignment(&(output[0]));
    if (skew_3 == 0)
    {
      #pragma unroll 10
      for (int step_7 = 0; step_7 <= 9; ++step_7)
      {
        task_7 = (int) ((unsigned) (tIdx(x)) / 16) + 8 * step_7;
        if (task_7 < length_1)
          store_wide16(&(output[16777216 * start_7 + 1048576 * start_8 + 1024 * start_9 + 1024 * task_7 + start_10 + 8 * (int) ((unsigned) (tIdx(x)) % 16)]), &(output_tile[136 * task_7 + 8 * (int) ((unsigned) (tIdx(x)) % 16)]));
      }
    }
    if (!(skew_3 == 0))
    {
      #pragma unroll 1
      for (int step_8 = 0; step_8 <= 79; ++step_8)
      {
        task_8 = (int) ((unsigned) (tIdx(x)) / 128) + step_8;
        if (task_8 < length_1)
          output[16777216 * start_7 + 1048576 * start_8 + 1024 * start_9 + 1024 * task_8 + start_10 + (int) ((unsigned) (tIdx(x)) % 128)] = output_tile[136 * task_8 + (int) ((unsigned) (tIdx(x)) % 128)];
      }
    }
  }
}
