#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)

extern "C" __global__ void __launch_bounds__(128, 8) feinsum_kernel(double const *__restrict__ scratch, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 128);
  int length;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int start;
  double sum[1];
  double sum_0[1];
  int tile;
  int visits;
  double *const partial_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (1 + -1 * bIdx(x) + 4223) / 4224);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 4224 * visit;
    sum[0] = (double) (0);
    #pragma unroll 1
    for (int step = 0; step <= 2; ++step)
    {
      start = 1024 * step;
      length = ((-1 * start + 2640 < 1024) ? 2640 + -1 * start : 1024);
      #pragma unroll
      for (int i = 0; i <= 7; ++i)
        sum[0] = sum[0] + (((int) ((unsigned) (tIdx(x)) % 128) + 128 * i < length) ? scratch[start + (int) ((unsigned) (tIdx(x)) % 128) + 128 * i] : (double) (0));
    }
    partial_tile[(int) ((unsigned) (tIdx(x)) % 128)] = sum[0];
    __syncthreads() /* Barrier inserted due to s7 */;
    if (tIdx(x) < 1)
    {
      sum_0[0] = (double) (0);
      #pragma unroll
      for (int i_0 = 0; i_0 <= 127; ++i_0)
        sum_0[0] = sum_0[0] + partial_tile[i_0];
      output[0] = sum_0[0];
    }
    __syncthreads() /* Barrier inserted due to s11 */;
  }
}
