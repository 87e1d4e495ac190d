#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)

extern "C" __global__ void __launch_bounds__(256, 4) feinsum_kernel(float const *__restrict__ scratch, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  int length;
  int length_0;
  int start;
  int start_0;
  int start_1;
  float sum[1];
  int tile;
  int visits;

  visits = (int) ((unsigned) (60 + -1 * bIdx(x) + 2111) / 2112);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 2112 * visit;
    start = (int) ((unsigned) (tile) / 3);
    start_0 = 9 * (int) ((unsigned) (tile) % 3);
    length = ((-1 * start_0 + 24 < 9) ? 24 + -1 * start_0 : 9);
    sum[0] = (float) (0);
    if (tIdx(x) < 252)
    {
      #pragma unroll 1
      for (int step = 0; step <= 1; ++step)
      {
        start_1 = 8 * step;
        length_0 = ((-1 * start_1 + 11 < 8) ? 11 + -1 * start_1 : 8);
        #pragma unroll
        for (int i = 0; i <= 7; ++i)
          sum[0] = sum[0] + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 252)) / 28) < length && i < length_0) ? scratch[13440 * start_1 + 13440 * i + 672 * start + 28 * start_0 + (int) ((unsigned) (tIdx(x)) % 252)] : (float) (0));
      }
      if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 252)) / 28) < length)
        output[672 * start + 28 * start_0 + (int) ((unsigned) (tIdx(x)) % 252)] = sum[0];
    }
  }
}
