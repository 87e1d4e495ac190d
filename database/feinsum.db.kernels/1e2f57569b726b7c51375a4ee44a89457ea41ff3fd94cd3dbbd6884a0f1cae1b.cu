#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)

extern "C" __global__ void __launch_bounds__(128, 8) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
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

  visits = (int) ((unsigned) (900 + -1 * bIdx(x) + 1055) / 1056);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 1056 * visit;
    sum[0] = (double) (0);
    #pragma unroll 1
    for (int step = 0; step <= 21; ++step)
    {
      start = 2048 * step;
      length = ((-1 * start + 44100 < 2048) ? 44100 + -1 * start : 2048);
      #pragma unroll
      for (int i = 0; i <= 15; ++i)
        sum[0] = sum[0] + (((int) ((unsigned) (tIdx(x)) % 128) + 128 * i < length) ? input[start + (int) ((unsigned) (tIdx(x)) % 128) + 128 * i] : (double) (0)) * (((int) ((unsigned) (tIdx(x)) % 128) + 128 * i < length) ? input_0[44100 * tile + start + (int) ((unsigned) (tIdx(x)) % 128) + 128 * i] : (double) (0));
    }
    partial_tile[(int) ((unsigned) (tIdx(x)) % 128)] = sum[0];
    __syncthreads() /* Barrier inserted due to s7 */;
    if (tIdx(x) < 1)
    {
      sum_0[0] = (double) (0);
      #pragma unroll
      for (int i_0 = 0; i_0 <= 127; ++i_0)
        sum_0[0] = sum_0[0] + partial_tile[i_0];
      output[tile] = sum_0[0];
    }
    __syncthreads() /* Barrier inserted due to s11 */;
  }
}
