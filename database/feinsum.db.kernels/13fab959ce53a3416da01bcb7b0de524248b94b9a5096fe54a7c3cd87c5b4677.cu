#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)

extern "C" __global__ void __launch_bounds__(256, 4) feinsum_kernel(double const *__restrict__ scratch, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  int start;
  int start_0;
  double sum[1];
  int tile;
  int visits;

  visits = (int) ((unsigned) (4096 + -1 * bIdx(x) + 2111) / 2112);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 2112 * visit;
    start = (int) ((unsigned) (tile) / 2);
    start_0 = 256 * (int) ((unsigned) (tile) % 2);
    sum[0] = (double) (0);
    #pragma unroll
    for (int i = 0; i <= 1; ++i)
      sum[0] = sum[0] + scratch[1048576 * i + 512 * start + start_0 + (int) ((unsigned) (tIdx(x)) % 256)];
    output[512 * start + start_0 + (int) ((unsigned) (tIdx(x)) % 256)] = sum[0];
  }
}
