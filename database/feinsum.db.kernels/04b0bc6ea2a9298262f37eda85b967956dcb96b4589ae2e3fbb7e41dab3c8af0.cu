#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)

extern "C" __global__ void __launch_bounds__(64, 20) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ scratch)
{
  __builtin_assume(threadIdx.x < 64);
  long long count;
  long long depth;
  int length;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  long long start;
  int steps;
  double sum[1];
  double sum_0[1];
  int tile;
  int visits;
  double *const partial_tile = (double *) (shared_pool + 0);

  count = (((n0 < 1) ? 1 : n0) + 1023) / 1024;
  visits = (int) ((unsigned) (2640 + -1 * bIdx(x) + 10559) / 10560);
  steps = (int) ((1 * count + 2639) / 2640);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 10560 * visit;
    sum[0] = (double) (0);
    #pragma unroll 1
    for (int step = 0; step <= steps + -1; ++step)
    {
      depth = tile + 2640 * (long long) (step);
      start = 1024 * depth;
      length = (int) (((n0 + -1 * start < 1024) ? n0 + -1 * start : 1024));
      #pragma unroll
      for (int i = 0; i <= 15; ++i)
        sum[0] = sum[0] + (((int) ((unsigned) (tIdx(x)) % 64) + 64 * i < length) ? input[start + (int) ((unsigned) (tIdx(x)) % 64) + 64 * i] : (double) (0)) * (((int) ((unsigned) (tIdx(x)) % 64) + 64 * i < length) ? input_0[start + (int) ((unsigned) (tIdx(x)) % 64) + 64 * i] : (double) (0));
    }
    partial_tile[(int) ((unsigned) (tIdx(x)) % 64)] = sum[0];
    __syncthreads() /* Barrier inserted due to s10 */;
    if (tIdx(x) < 1)
    {
      sum_0[0] = (double) (0);
      #pragma unroll
      for (int i_0 = 0; i_0 <= 63; ++i_0)
        sum_0[0] = sum_0[0] + partial_tile[i_0];
      scratch[tile] = sum_0[0];
    }
    __syncthreads() /* Barrier inserted due to s14 */;
  }
}
