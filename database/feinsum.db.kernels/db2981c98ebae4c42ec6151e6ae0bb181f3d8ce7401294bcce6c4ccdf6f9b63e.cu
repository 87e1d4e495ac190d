#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)

extern "C" __global__ void __launch_bounds__(256, 4) feinsum_kernel(double const *__restrict__ scratch, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  int length;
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

  visits = (int) ((unsigned) (64 + -1 * bIdx(x) + 2111) / 2112);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 2112 * visit;
    start = (int) ((unsigned) (tile) / 4);
    start_0 = 4 * (int) ((unsigned) (tile) % 4);
    sum[0] = (double) (0);
    #pragma unroll 1
    for (int step = 0; step <= 2; ++step)
    {
      start_1 = 512 * step;
      length = ((-1 * start_1 + 1056 < 512) ? 1056 + -1 * start_1 : 512);
      #pragma unroll
      for (int i = 0; i <= 7; ++i)
        sum[0] = sum[0] + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 64 * i < length) ? scratch[256 * start_1 + 256 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 16384 * i + 16 * start + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4)] : (double) (0));
    }
    partial_tile[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 68 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4)] = sum[0];
    __syncthreads() /* Barrier inserted due to s9 */;
    if (tIdx(x) < 4)
    {
      task = (int) ((unsigned) (tIdx(x)) / 4);
      sum_0[0] = (double) (0);
      #pragma unroll
      for (int i_0 = 0; i_0 <= 63; ++i_0)
        sum_0[0] = sum_0[0] + partial_tile[i_0 + 68 * (int) ((unsigned) (tIdx(x)) % 4)];
      output[16 * start + start_0 + (int) ((unsigned) (tIdx(x)) % 4)] = sum_0[0];
    }
    __syncthreads() /* Barrier inserted due to s14 */;
  }
}
