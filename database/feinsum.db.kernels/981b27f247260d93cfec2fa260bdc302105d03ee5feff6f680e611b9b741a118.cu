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

  visits = (int) ((unsigned) (936 + -1 * bIdx(x) + 2111) / 2112);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 2112 * visit;
    start = (int) ((unsigned) (tile) / 3);
    start_0 = 128 * (int) ((unsigned) (tile) % 3);
    length = ((-1 * start_0 + 296 < 128) ? 296 + -1 * start_0 : 128);
    sum[0] = (double) (0);
    #pragma unroll 1
    for (int step = 0; step <= 2; ++step)
    {
      start_1 = 16 * step;
      length_0 = ((-1 * start_1 + 35 < 16) ? 35 + -1 * start_1 : 16);
      #pragma unroll
      for (int i = 0; i <= 7; ++i)
        sum[0] = sum[0] + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 128) < length && (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 128) + 2 * i < length_0) ? scratch[92352 * start_1 + 92352 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 128) + 184704 * i + 296 * start + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 128)] : (double) (0));
    }
    partial_tile[(int) ((unsigned) (tIdx(x)) % 256)] = sum[0];
    __syncthreads() /* Barrier inserted due to s10 */;
    if (tIdx(x) < 128)
    {
      task = (int) ((unsigned) (tIdx(x)) / 128);
      sum_0[0] = (double) (0);
      #pragma unroll
      for (int i_0 = 0; i_0 <= 1; ++i_0)
        sum_0[0] = sum_0[0] + partial_tile[128 * i_0 + (int) ((unsigned) (tIdx(x)) % 128)];
      if ((int) ((unsigned) (tIdx(x)) % 128) < length)
        output[296 * start + start_0 + (int) ((unsigned) (tIdx(x)) % 128)] = sum_0[0];
    }
    __syncthreads() /* Barrier inserted due to s15 */;
  }
}
