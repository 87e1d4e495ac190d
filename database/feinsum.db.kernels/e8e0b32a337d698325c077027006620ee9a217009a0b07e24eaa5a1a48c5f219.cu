#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
#if __CUDA_ARCH__ >= 800
#define commit_loads() asm volatile("cp.async.commit_group;" ::: "memory")
#else
#define commit_loads()
#endif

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


extern "C" __global__ void __launch_bounds__(512, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 512);
  double a[2 * 2];
  double b[2];
  double c[2 * 2 * 4];
  int line;
  int line_0;
  int line_1;
  int line_2;
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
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
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  double *const input_tile = (double *) (shared_pool + 73712);
  double *const input_tile_0 = (double *) (shared_pool + 98544);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (4608 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  tile = bIdx(x) + 132 * loading_visit;
  start = (int) ((unsigned) (tile) / 192);
  start_0 = 4 * (int) ((unsigned) ((int) ((unsigned) (tile) / 48)) % 4);
  start_1 = (int) ((unsigned) ((int) ((unsigned) (tile) / 2)) % 24);
  start_2 = 8 * (int) ((unsigned) (tile) % 2);
  if (loading_visit < visits)
  {
    #pragma unroll 3
    for (int step = 0; step <= 2; ++step)
    {
      task = (int) ((unsigned) (tIdx(x)) / 4) + 128 * step;
      load_async8(&(input_tile[97 * (int) ((unsigned) (task) / 24) + 4 * (int) ((unsigned) (task) % 24) + (int) ((unsigned) (tIdx(x)) % 4)]), &(input_0[6144 * start_1 + start_0 + (int) ((unsigned) (tIdx(x)) % 4) + 16 * task]), 1);
    }
    #pragma unroll 6
    for (int step_0 = 0; step_0 <= 5; ++step_0)
    {
      task_0 = (int) ((unsigned) (tIdx(x)) / 128) + 4 * step_0;
      load_async8(&(input_tile_0[140 * task_0 + 17 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 16) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 16)]), &(input[6144 * task_0 + 384 * start_2 + 384 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 16) + 16 * start + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 16)]), 1);
    }
  }
  commit_loads();
  loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
  loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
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
    wait_for_loads(0);
    __syncthreads() /* Barrier inserted due to s18 */;
    tile_0 = bIdx(x) + 132 * loading_visit;
    start_3 = (int) ((unsigned) (tile_0) / 192);
    start_4 = 4 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 48)) % 4);
    start_5 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 2)) % 24);
    start_6 = 8 * (int) ((unsigned) (tile_0) % 2);
    if (loading_visit < visits)
    {
      #pragma unroll 3
      for (int step_1 = 0; step_1 <= 2; ++step_1)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 4) + 128 * step_1;
        load_async8(&(input_tile[1552 * (int) ((unsigned) (turn + 1) % 2) + 97 * (int) ((unsigned) (task_1) / 24) + 4 * (int) ((unsigned) (task_1) % 24) + (int) ((unsigned) (tIdx(x)) % 4)]), &(input_0[6144 * start_5 + start_4 + (int) ((unsigned) (tIdx(x)) % 4) + 16 * task_1]), 1);
      }
      #pragma unroll 6
      for (int step_2 = 0; step_2 <= 5; ++step_2)
      {
        task_2 = (int) ((unsigned) (tIdx(x)) / 128) + 4 * step_2;
        load_async8(&(input_tile_0[3356 * (int) ((unsigned) (turn + 1) % 2) + 140 * task_2 + 17 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 16) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 16)]), &(input[6144 * task_2 + 384 * start_6 + 384 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 16) + 16 * start_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 16)]), 1);
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 1) ? 0 : 1);
    loading_step = ((loading_step + 1 < 1) ? loading_step + 1 : 0);
    #pragma unroll
    for (int round = 0; round <= 5; ++round)
    {
      #pragma unroll
      for (int f_2 = 0; f_2 <= 1; ++f_2)
      {
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
        {
          line = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 16)) / 8) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
          a[2 * f_2 + f_3] = input_tile[1552 * (int) ((unsigned) (turn) % 2) + 97 * (int) ((unsigned) (line) % 16) + 16 * round + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (line) / 16)];
        }
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 1; ++f_4)
      {
        line_0 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 16)) % 8) + 8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
        b[f_4] = input_tile_0[3356 * (int) ((unsigned) (turn) % 2) + 560 * round + 140 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 17 * (int) ((unsigned) (line_0) % 8) + (int) ((unsigned) (line_0) / 8)];
      }
      #pragma unroll
      for (int f_5 = 0; f_5 <= 1; ++f_5)
      {
        #pragma unroll
        for (int f_6 = 0; f_6 <= 1; ++f_6)
          mma_float64(&(c[8 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
      }
    }
    turn = (int) ((unsigned) (turn + 1) % 2);
    tile_1 = bIdx(x) + 132 * visit;
    start_7 = (int) ((unsigned) (tile_1) / 192);
    start_8 = 4 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 48)) % 4);
    start_9 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 2)) % 24);
    start_10 = 8 * (int) ((unsigned) (tile_1) % 2);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 1; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 1; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 16)) / 8) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 16)) % 8) + 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          output_tile[2304 * (int) ((unsigned) (line_1) / 16) + (int) ((unsigned) (line_1) % 16) + 18 * line_2] = c[8 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s45 */;
    skew = misalignment(&(output[0]));
    if (skew == 0)
    {
      #pragma unroll 8
      for (int step_3 = 0; step_3 <= 7; ++step_3)
      {
        task_3 = (int) ((unsigned) (tIdx(x)) / 64) + 8 * step_3;
        store_wide16(&(output[1572864 * start_7 + 98304 * start_8 + 256 * start_9 + 16 * start_10 + 6144 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 64)]), &(output_tile[18 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 8) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 8) + 144 * task_3]));
      }
    }
    if (!(skew == 0))
    {
      #pragma unroll 1
      for (int step_4 = 0; step_4 <= 15; ++step_4)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 128) + 4 * step_4;
        output[1572864 * start_7 + 98304 * start_8 + 256 * start_9 + 16 * start_10 + 6144 * task_4 + (int) ((unsigned) (tIdx(x)) % 128)] = output_tile[18 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 16) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 16) + 144 * task_4];
      }
    }
  }
}
