#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
inline __device__ float half_to_float(unsigned short h)
{ float f; asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(h)); return f; }
inline __device__ unsigned short float_to_half(float f)
{ unsigned short h; asm("cvt.rn.f16.f32 %0, %1;" : "=h"(h) : "f"(f)); return h; }
inline __device__ void carry_float32x1(void *totals, void *sums)
{
  volatile float *total = (float *) totals;
  float *sum = (float *) sums;
  #pragma unroll
  for (int n = 0; n < 1; ++n)
  {
    float last = total[n], next = last + sum[n];
    sum[n] = next - next == 0 ? sum[n] - (next - last) : 0;
    total[n] = next;
  }
}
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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(unsigned short const *__restrict__ input, unsigned short const *__restrict__ input_0, unsigned short *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  unsigned short a[3 * 8];
  unsigned short b[3 * 4];
  float c[3 * 3 * 4];
  float carried[3 * 3 * 4];
  long long first;
  int left;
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
  int tile;
  int tile_0;
  int tile_1;
  int tile_2;
  int turn;
  int visits;
  unsigned short *const input_tile = (unsigned short *) (shared_pool + 19952);
  unsigned short *const input_tile_0 = (unsigned short *) (shared_pool + 99760);
  unsigned short *const output_tile = (unsigned short *) (shared_pool + 0);

  visits = (int) ((unsigned) (96 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 2; ++ahead)
  {
    tile = bIdx(x) + 132 * loading_visit;
    if (loading_visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0 && tIdx(x) < 252)
      {
        #pragma unroll 5
        for (int step = 0; step <= 4; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 12) + 21 * step;
          if (task < 96)
            load_async16(&(input_tile[9976 * (int) ((unsigned) (ahead) % 4) + 104 * task + 8 * (int) ((unsigned) (tIdx(x)) % 12)]), &(input[9216 * loading_step + 96 * task + 8 * (int) ((unsigned) (tIdx(x)) % 12)]), 1);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 35; ++step_0)
        {
          task_0 = tIdx(x) + 256 * step_0;
          input_tile[9976 * (int) ((unsigned) (ahead) % 4) + 104 * (int) ((unsigned) (task_0) / 96) + (int) ((unsigned) (task_0) % 96)] = input[9216 * loading_step + task_0];
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if (skew_0 == 0 && tIdx(x) < 240)
      {
        #pragma unroll 10
        for (int step_1 = 0; step_1 <= 9; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 24) + 10 * step_1;
          if (task_1 < 96)
            load_async8(&(input_tile_0[9600 * (int) ((unsigned) (ahead) % 4) + 100 * task_1 + 4 * (int) ((unsigned) (tIdx(x)) % 24)]), &(input_0[884736 * tile + 9216 * task_1 + 96 * loading_step + 4 * (int) ((unsigned) (tIdx(x)) % 24)]), 1);
        }
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 35; ++step_2)
        {
          task_2 = tIdx(x) + 256 * step_2;
          input_tile_0[9600 * (int) ((unsigned) (ahead) % 4) + 100 * (int) ((unsigned) (task_2) / 96) + (int) ((unsigned) (task_2) % 96)] = input_0[884736 * tile + 9216 * (int) ((unsigned) (task_2) / 96) + 96 * loading_step + (int) ((unsigned) (task_2) % 96)];
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 96) ? 0 : 1);
    loading_step = ((loading_step + 1 < 96) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 2; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 2; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[12 * f + 4 * f_0 + f_1] = (float) (0);
      }
    }
    #pragma unroll
    for (int i = 0; i <= 2; ++i)
    {
      #pragma unroll
      for (int i_0 = 0; i_0 <= 2; ++i_0)
      {
        #pragma unroll
        for (int i_1 = 0; i_1 <= 3; ++i_1)
          carried[12 * i + 4 * i_0 + i_1] = (float) (0);
      }
    }
    #pragma unroll 1
    for (int run = 0; run <= 1; ++run)
    {
      first = 85 * (long long) (run);
      left = (int) (((-1 * first + 96 < 85) ? 96 + -1 * first : 85));
      #pragma unroll 1
      for (int step_3 = 0; step_3 <= left + -1; ++step_3)
      {
        wait_for_loads(2);
        __syncthreads() /* Barrier inserted due to s23 */;
        if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 128)) % 2) == 0)
        {
          tile_0 = bIdx(x) + 132 * loading_visit;
          if (loading_visit < visits)
          {
            skew_1 = misalignment(&(input[0]));
            if (skew_1 == 0 && tIdx(x) < 252)
            {
              #pragma unroll 5
              for (int step_4 = 0; step_4 <= 4; ++step_4)
              {
                task_3 = (int) ((unsigned) (tIdx(x)) / 12) + 21 * step_4;
                if (task_3 < 96)
                  load_async16(&(input_tile[9976 * (int) ((unsigned) (turn + 3) % 4) + 104 * task_3 + 8 * (int) ((unsigned) (tIdx(x)) % 12)]), &(input[9216 * loading_step + 96 * task_3 + 8 * (int) ((unsigned) (tIdx(x)) % 12)]), 1);
              }
            }
            if (!(skew_1 == 0))
            {
              #pragma unroll 1
              for (int step_5 = 0; step_5 <= 35; ++step_5)
              {
                task_4 = tIdx(x) + 256 * step_5;
                input_tile[9976 * (int) ((unsigned) (turn + 3) % 4) + 104 * (int) ((unsigned) (task_4) / 96) + (int) ((unsigned) (task_4) % 96)] = input[9216 * loading_step + task_4];
              }
            }
            skew_2 = misalignment(&(input_0[0]));
            if (skew_2 == 0 && tIdx(x) < 240)
            {
              #pragma unroll 10
              for (int step_6 = 0; step_6 <= 9; ++step_6)
              {
                task_5 = (int) ((unsigned) (tIdx(x)) / 24) + 10 * step_6;
                if (task_5 < 96)
                  load_async8(&(input_tile_0[9600 * (int) ((unsigned) (turn + 3) % 4) + 100 * task_5 + 4 * (int) ((unsigned) (tIdx(x)) % 24)]), &(input_0[884736 * tile_0 + 9216 * task_5 + 96 * loading_step + 4 * (int) ((unsigned) (tIdx(x)) % 24)]), 1);
              }
            }
            if (!(skew_2 == 0))
            {
              #pragma unroll 1
              for (int step_7 = 0; step_7 <= 35; ++step_7)
              {
                task_6 = tIdx(x) + 256 * step_7;
                input_tile_0[9600 * (int) ((unsigned) (turn + 3) % 4) + 100 * (int) ((unsigned) (task_6) / 96) + (int) ((unsigned) (task_6) % 96)] = input_0[884736 * tile_0 + 9216 * (int) ((unsigned) (task_6) / 96) + 96 * loading_step + (int) ((unsigned) (task_6) % 96)];
              }
            }
          }
          commit_loads();
          loading_visit = loading_visit + ((loading_step + 1 < 96) ? 0 : 1);
          loading_step = ((loading_step + 1 < 96) ? loading_step + 1 : 0);
        }
        #pragma unroll
        for (int round = 0; round <= 5; ++round)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 2; ++f_2)
          {
            #pragma unroll
            for (int f_3 = 0; f_3 <= 7; ++f_3)
            {
              line = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_2 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_3) / 4);
              a[8 * f_2 + f_3] = input_tile[9976 * (int) ((unsigned) (turn) % 4) + 104 * line + 16 * round + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_3) % 4)];
            }
          }
          #pragma unroll
          for (int f_4 = 0; f_4 <= 2; ++f_4)
          {
            #pragma unroll
            for (int f_5 = 0; f_5 <= 3; ++f_5)
            {
              line_0 = 24 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
              b[4 * f_4 + f_5] = input_tile_0[9600 * (int) ((unsigned) (turn) % 4) + 1600 * round + 400 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 100 * (int) ((unsigned) (f_5) % 4) + line_0];
            }
          }
          #pragma unroll
          for (int f_6 = 0; f_6 <= 2; ++f_6)
          {
            #pragma unroll
            for (int f_7 = 0; f_7 <= 2; ++f_7)
              mma_float16(&(c[12 * f_6 + 4 * f_7]), &(a[8 * f_6]), &(b[4 * f_7]));
          }
        }
        if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 128)) % 2) == 1)
        {
          tile_1 = bIdx(x) + 132 * loading_visit;
          if (loading_visit < visits)
          {
            skew_3 = misalignment(&(input[0]));
            if (skew_3 == 0 && tIdx(x) < 252)
            {
              #pragma unroll 5
              for (int step_8 = 0; step_8 <= 4; ++step_8)
              {
                task_7 = (int) ((unsigned) (tIdx(x)) / 12) + 21 * step_8;
                if (task_7 < 96)
                  load_async16(&(input_tile[9976 * (int) ((unsigned) (turn + 3) % 4) + 104 * task_7 + 8 * (int) ((unsigned) (tIdx(x)) % 12)]), &(input[9216 * loading_step + 96 * task_7 + 8 * (int) ((unsigned) (tIdx(x)) % 12)]), 1);
              }
            }
            if (!(skew_3 == 0))
            {
              #pragma unroll 1
              for (int step_9 = 0; step_9 <= 35; ++step_9)
              {
                task_8 = tIdx(x) + 256 * step_9;
                input_tile[9976 * (int) ((unsigned) (turn + 3) % 4) + 104 * (int) ((unsigned) (task_8) / 96) + (int) ((unsigned) (task_8) % 96)] = input[9216 * loading_step + task_8];
              }
            }
            skew_4 = misalignment(&(input_0[0]));
            if (skew_4 == 0 && tIdx(x) < 240)
            {
              #pragma unroll 10
              for (int step_10 = 0; step_10 <= 9; ++step_10)
              {
                task_9 = (int) ((unsigned) (tIdx(x)) / 24) + 10 * step_10;
                if (task_9 < 96)
                  load_async8(&(input_tile_0[9600 * (int) ((unsigned) (turn + 3) % 4) + 100 * task_9 + 4 * (int) ((unsigned) (tIdx(x)) % 24)]), &(input_0[884736 * tile_1 + 9216 * task_9 + 96 * loading_step + 4 * (int) ((unsigned) (tIdx(x)) % 24)]), 1);
              }
            }
            if (!(skew_4 == 0))
            {
              #pragma unroll 1
              for (int step_11 = 0; step_11 <= 35; ++step_11)
              {
                task_10 = tIdx(x) + 256 * step_11;
                input_tile_0[9600 * (int) ((unsigned) (turn + 3) % 4) + 100 * (int) ((unsigned) (task_10) / 96) + (int) ((unsigned) (task_10) % 96)] = input_0[884736 * tile_1 + 9216 * (int) ((unsigned) (task_10) / 96) + 96 * loading_step + (int) ((unsigned) (task_10) % 96)];
              }
            }
          }
          commit_loads();
          loading_visit = loading_visit + ((loading_step + 1 < 96) ? 0 : 1);
          loading_step = ((loading_step + 1 < 96) ? loading_step + 1 : 0);
        }
        turn = (int) ((unsigned) (turn + 1) % 4);
      }
      #pragma unroll
      for (int i_2 = 0; i_2 <= 2; ++i_2)
      {
        #pragma unroll
        for (int i_3 = 0; i_3 <= 2; ++i_3)
        {
          #pragma unroll
          for (int i_4 = 0; i_4 <= 3; ++i_4)
            carry_float32x1(&(carried[12 * i_2 + 4 * i_3 + i_4]), &(c[12 * i_2 + 4 * i_3 + i_4]));
        }
      }
    }
    #pragma unroll
    for (int i_5 = 0; i_5 <= 2; ++i_5)
    {
      #pragma unroll
      for (int i_6 = 0; i_6 <= 2; ++i_6)
      {
        #pragma unroll
        for (int i_7 = 0; i_7 <= 3; ++i_7)
          c[12 * i_5 + 4 * i_6 + i_7] = carried[12 * i_5 + 4 * i_6 + i_7];
      }
    }
    tile_2 = bIdx(x) + 132 * visit;
    #pragma unroll
    for (int f_8 = 0; f_8 <= 2; ++f_8)
    {
      #pragma unroll
      for (int f_9 = 0; f_9 <= 2; ++f_9)
      {
        #pragma unroll
        for (int f_10 = 0; f_10 <= 3; ++f_10)
        {
          line_1 = 48 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_10) / 2);
          line_2 = 24 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_9 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_10) % 2);
          output_tile[104 * line_1 + line_2] = float_to_half(c[12 * f_8 + 4 * f_9 + f_10]);
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s64 */;
    skew_5 = misalignment(&(output[0]));
    if (skew_5 == 0 && tIdx(x) < 252)
    {
      #pragma unroll 5
      for (int step_12 = 0; step_12 <= 4; ++step_12)
      {
        task_11 = (int) ((unsigned) (tIdx(x)) / 12) + 21 * step_12;
        if (task_11 < 96)
          store_wide16(&(output[9216 * tile_2 + 96 * task_11 + 8 * (int) ((unsigned) (tIdx(x)) % 12)]), &(output_tile[104 * task_11 + 8 * (int) ((unsigned) (tIdx(x)) % 12)]));
      }
    }
    if (!(skew_5 == 0))
    {
      #pragma unroll 1
      for (int step_13 = 0; step_13 <= 35; ++step_13)
      {
        task_12 = tIdx(x) + 256 * step_13;
        output[9216 * tile_2 + task_12] = output_tile[104 * (int) ((unsigned) (task_12) / 96) + (int) ((unsigned) (task_12) % 96)];
      }
    }
  }
}
