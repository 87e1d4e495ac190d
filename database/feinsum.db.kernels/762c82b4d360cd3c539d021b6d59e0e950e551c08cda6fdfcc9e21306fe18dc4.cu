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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ scratch)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2 * 2];
  double b[5];
  double c[2 * 5 * 4];
  int depth;
  int depth_0;
  int length;
  int length_0;
  int length_1;
  int length_2;
  int length_3;
  int length_4;
  int line;
  int line_0;
  int line_1;
  int line_2;
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int split;
  int split_0;
  int split_1;
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  int start_7;
  int start_8;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  double *const input_tile = (double *) (shared_pool + 0);
  double *const input_tile_0 = (double *) (shared_pool + 32896);

  visits = (int) ((unsigned) (130 + -1 * bIdx(x) + 527) / 528);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  tile = bIdx(x) + 528 * loading_visit;
  split = (int) ((unsigned) (tile) / 10);
  start = 64 * (int) ((unsigned) ((int) ((unsigned) (tile) / 2)) % 5);
  length = ((-1 * start + 296 < 64) ? 296 + -1 * start : 64);
  start_0 = 160 * (int) ((unsigned) (tile) % 2);
  length_0 = ((-1 * start_0 + 312 < 160) ? 312 + -1 * start_0 : 160);
  depth = split + 13 * loading_step;
  start_1 = 4 * (int) ((unsigned) (depth) / 39);
  start_2 = 8 * (int) ((unsigned) (depth) % 39);
  if (loading_visit < visits)
  {
    #pragma unroll 8
    for (int step = 0; step <= 7; ++step)
    {
      task = (int) ((unsigned) (tIdx(x)) / 256) + step;
      load_async8(&(input_tile[257 * task + (int) ((unsigned) (tIdx(x)) % 256)]), &(input_0[87616 * start_2 + 87616 * task + 296 * start + 296 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + start_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) < length);
    }
    skew = misalignment(&(input[0]));
    if (skew == 0)
    {
      #pragma unroll 10
      for (int step_0 = 0; step_0 <= 9; ++step_0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_0;
        load_async16(&(input_tile_0[36 * task_0 + 2 * (int) ((unsigned) (tIdx(x)) % 16)]), &(input[92352 * start_0 + 92352 * task_0 + 312 * start_1 + 312 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 16)) / 4) + start_2 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 16)) % 4)]), task_0 < length_0);
      }
    }
    if (!(skew == 0))
    {
      #pragma unroll 1
      for (int step_1 = 0; step_1 <= 19; ++step_1)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 32) + 8 * step_1;
        load_async8(&(input_tile_0[36 * task_1 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input[92352 * start_0 + 92352 * task_1 + 312 * start_1 + 312 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + start_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 8)]), task_1 < length_0);
      }
    }
  }
  commit_loads();
  loading_visit = loading_visit + ((loading_step + 1 < 222) ? 0 : 1);
  loading_step = ((loading_step + 1 < 222) ? loading_step + 1 : 0);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 4; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[20 * f + 4 * f_0 + f_1] = (double) (0);
      }
    }
    #pragma unroll 1
    for (int step_2 = 0; step_2 <= 221; ++step_2)
    {
      wait_for_loads(0);
      __syncthreads() /* Barrier inserted due to s25 */;
      tile_0 = bIdx(x) + 528 * loading_visit;
      split_0 = (int) ((unsigned) (tile_0) / 10);
      start_3 = 64 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 2)) % 5);
      length_1 = ((-1 * start_3 + 296 < 64) ? 296 + -1 * start_3 : 64);
      start_4 = 160 * (int) ((unsigned) (tile_0) % 2);
      length_2 = ((-1 * start_4 + 312 < 160) ? 312 + -1 * start_4 : 160);
      depth_0 = split_0 + 13 * loading_step;
      start_5 = 4 * (int) ((unsigned) (depth_0) / 39);
      start_6 = 8 * (int) ((unsigned) (depth_0) % 39);
      if (loading_visit < visits)
      {
        #pragma unroll 8
        for (int step_3 = 0; step_3 <= 7; ++step_3)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 256) + step_3;
          load_async8(&(input_tile[2056 * (int) ((unsigned) (turn + 1) % 2) + 257 * task_2 + (int) ((unsigned) (tIdx(x)) % 256)]), &(input_0[87616 * start_6 + 87616 * task_2 + 296 * start_3 + 296 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + start_5 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) < length_1);
        }
        skew_0 = misalignment(&(input[0]));
        if (skew_0 == 0)
        {
          #pragma unroll 10
          for (int step_4 = 0; step_4 <= 9; ++step_4)
          {
            task_3 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_4;
            load_async16(&(input_tile_0[5756 * (int) ((unsigned) (turn + 1) % 2) + 36 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 16)]), &(input[92352 * start_4 + 92352 * task_3 + 312 * start_5 + 312 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 16)) / 4) + start_6 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 16)) % 4)]), task_3 < length_2);
          }
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_5 = 0; step_5 <= 19; ++step_5)
          {
            task_4 = (int) ((unsigned) (tIdx(x)) / 32) + 8 * step_5;
            load_async8(&(input_tile_0[5756 * (int) ((unsigned) (turn + 1) % 2) + 36 * task_4 + (int) ((unsigned) (tIdx(x)) % 32)]), &(input[92352 * start_4 + 92352 * task_4 + 312 * start_5 + 312 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + start_6 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 8)]), task_4 < length_2);
          }
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 222) ? 0 : 1);
      loading_step = ((loading_step + 1 < 222) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 3; ++round)
      {
        #pragma unroll
        for (int round_0 = 0; round_0 <= 1; ++round_0)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            #pragma unroll
            for (int f_3 = 0; f_3 <= 1; ++f_3)
            {
              line = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
              a[2 * f_2 + f_3] = input_tile[2056 * (int) ((unsigned) (turn) % 2) + 1028 * round_0 + 257 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * line + round];
            }
          }
          #pragma unroll
          for (int f_4 = 0; f_4 <= 4; ++f_4)
          {
            line_0 = 40 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
            b[f_4] = input_tile_0[5756 * (int) ((unsigned) (turn) % 2) + 36 * line_0 + 8 * round + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          }
          #pragma unroll
          for (int f_5 = 0; f_5 <= 1; ++f_5)
          {
            #pragma unroll
            for (int f_6 = 0; f_6 <= 4; ++f_6)
              mma_float64(&(c[20 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
          }
        }
      }
      turn = (int) ((unsigned) (turn + 1) % 2);
    }
    tile_1 = bIdx(x) + 528 * visit;
    split_1 = (int) ((unsigned) (tile_1) / 10);
    start_7 = 64 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 2)) % 5);
    length_3 = ((-1 * start_7 + 296 < 64) ? 296 + -1 * start_7 : 64);
    start_8 = 160 * (int) ((unsigned) (tile_1) % 2);
    length_4 = ((-1 * start_8 + 312 < 160) ? 312 + -1 * start_8 : 160);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 1; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 4; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 40 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          if (line_1 < length_3 && line_2 < length_4)
            scratch[92352 * split_1 + 296 * start_8 + 296 * line_2 + start_7 + line_1] = c[20 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
  }
}
