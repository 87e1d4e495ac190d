#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)

extern "C" __global__ void __launch_bounds__(224, 4) feinsum_kernel(double const *__restrict__ scratch, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 224);
  int start;
  int start_0;
  double sum[1];
  int tile;
  int visits;

  visits = (int) ((unsigned) (1728 + -1 * bIdx(x) + 2111) / 2112);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 2112 * visit;
    start = (int) ((unsigned) (tile) / 24);
    start_0 = 3 * (int) ((unsigned) (tile) % 24);
    sum[0] = (double) (0);
    if (tIdx(x) < 216)
    {
      #pragma unroll
      for (int i = 0; i <= 3; ++i)
        sum[0] = sum[0] + scratch[373248 * i + 5184 * start + 72 * start_0 + (int) ((unsigned) (tIdx(x)) % 216)];
      output[5184 * start + 72 * start_0 + (int) ((unsigned) (tIdx(x)) % 216)] = sum[0];
    }
  }
}
