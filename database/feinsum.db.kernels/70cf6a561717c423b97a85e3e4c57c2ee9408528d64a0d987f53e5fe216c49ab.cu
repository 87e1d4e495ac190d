#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)

extern "C" __global__ void __launch_bounds__(256, 4) feinsum_kernel(double const *__restrict__ scratch, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  int length;
  int length_0;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int start;
  int start_0;
  int start_1;
  double sum[1];
  double sum_0[1];
  int task;
  int tile;
  int visits;
  double *const partial_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (456 + -1 * bIdx(x) + 2111) / 2112);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 2112 * visit;
    start = (int) ((unsigned) (tile) / 4);
    start_0 = 32 * (int) ((unsigned) (tile) % 4);
    length = ((-1 * start_0 + 114 < 32) ? 114 + -1 * start_0 : 32);
    sum[0] = (double) (0);
    #pragma unroll 1
    for (int step = 0; step <= 2; ++step)
    {
      start_1 = 64 * step;
      length_0 = ((-1 * start_1 + 132 < 64) ? 132 + -1 * start_1 : 64);
      #pragma unroll
      for (int i = 0; i <= 7; ++i)
        sum[0] = sum[0] + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 32) < length && (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 32) + 8 * i < length_0) ? scratch[12996 * start_1 + 12996 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 32) + 103968 * i + 114 * start + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 32)] : (double) (0));
    }
    partial_tile[(int) ((unsigned) (tIdx(x)) % 256)] = sum[0];
    __syncthreads() /* Barrier inserted due to s10 */;
    if (tIdx(x) < 32)
    {
      task = (int) ((unsigned) (tIdx(x)) / 32);
      sum_0[0] = (double) (0);
      #pragma unroll
      for (int i_0 = 0; i_0 <= 7; ++i_0)
        sum_0[0] = sum_0[0] + partial_tile[32 * i_0 + (int) ((unsigned) (tIdx(x)) % 32)];
      if ((int) ((unsigned) (tIdx(x)) % 32) < length)
        output[114 * start + start_0 + (int) ((unsigned) (tIdx(x)) % 32)] = sum_0[0];
    }
    __syncthreads() /* Barrier inserted due to s15 */;
  }
}
