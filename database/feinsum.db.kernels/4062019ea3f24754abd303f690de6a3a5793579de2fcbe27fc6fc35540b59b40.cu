#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)

extern "C" __global__ void __launch_bounds__(256, 4) feinsum_kernel(double const *__restrict__ scratch, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  int length;
  int length_0;
  int start;
  int start_0;
  int start_1;
  double sum[1];
  int tile;
  int visits;

  visits = (int) ((unsigned) (624 + -1 * bIdx(x) + 2111) / 2112);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 2112 * visit;
    start = (int) ((unsigned) (tile) / 2);
    start_0 = 256 * (int) ((unsigned) (tile) % 2);
    length = ((-1 * start_0 + 296 < 256) ? 296 + -1 * start_0 : 256);
    sum[0] = (double) (0);
    #pragma unroll 1
    for (int step = 0; step <= 2; ++step)
    {
      start_1 = 8 * step;
      length_0 = ((-1 * start_1 + 17 < 8) ? 17 + -1 * start_1 : 8);
      #pragma unroll
      for (int i = 0; i <= 7; ++i)
        sum[0] = sum[0] + ((i < length_0 && (int) ((unsigned) (tIdx(x)) % 256) < length) ? scratch[92352 * start_1 + 92352 * i + 296 * start + start_0 + (int) ((unsigned) (tIdx(x)) % 256)] : (double) (0));
    }
    if ((int) ((unsigned) (tIdx(x)) % 256) < length)
      output[296 * start + start_0 + (int) ((unsigned) (tIdx(x)) % 256)] = sum[0];
  }
}
