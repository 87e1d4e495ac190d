#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
inline __device__ void carry_float64x1(void *totals, void *sums)
{
  volatile double *total = (double *) totals;
  double *sum = (double *) sums;
  #pragma unroll
  for (int n = 0; n < 1; ++n)
  {
    double last = total[n], next = last + sum[n];
    sum[n] = next - next == 0 ? sum[n] - (next - last) : 0;
    total[n] = next;
  }
}

extern "C" __global__ void __launch_bounds__(64, 20) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ scratch)
{
  __builtin_assume(threadIdx.x < 64);
  double carried[1];
  long long count;
  long long depth;
  long long first;
  int left;
  int length;
  long long runs;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  long long start;
  int steps;
  double sum[1];
  double sum_0[1];
  int tile;
  int visits;
  double *const partial_tile = (double *) (shared_pool + 0);

  count = (((n0 < 1) ? 1 : n0) + 1023) / 1024;
  visits = (int) ((unsigned) (2640 + -1 * bIdx(x) + 5279) / 5280);
  steps = (int) ((1 * count + 2639) / 2640);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 5280 * visit;
    sum[0] = (double) (0);
    carried[0] = (double) (0);
    runs = (long long) ((int) ((unsigned) (steps + 511) / 512));
    #pragma unroll 1
    for (int run = 0; run <= runs + -1; ++run)
    {
      first = 512 * (long long) (run);
      left = (int) (((steps + -1 * first < 512) ? steps + -1 * first : 512));
      #pragma unroll 1
      for (int step = 0; step <= left + -1; ++step)
      {
        depth = tile + 2640 * (first + step);
        start = 1024 * depth;
        length = (int) (((n0 + -1 * start < 1024) ? n0 + -1 * start : 1024));
        #pragma unroll
        for (int i = 0; i <= 15; ++i)
          sum[0] = sum[0] + (((int) ((unsigned) (tIdx(x)) % 64) + 64 * i < length) ? input[start + (int) ((unsigned) (tIdx(x)) % 64) + 64 * i] : (double) (0)) * (((int) ((unsigned) (tIdx(x)) % 64) + 64 * i < length) ? input_0[start + (int) ((unsigned) (tIdx(x)) % 64) + 64 * i] : (double) (0));
      }
      carry_float64x1(&(carried[0]), &(sum[0]));
    }
    sum[0] = carried[0];
    partial_tile[(int) ((unsigned) (tIdx(x)) % 64)] = sum[0];
    __syncthreads() /* Barrier inserted due to s16 */;
    if (tIdx(x) < 1)
    {
      sum_0[0] = (double) (0);
      #pragma unroll
      for (int i_0 = 0; i_0 <= 63; ++i_0)
        sum_0[0] = sum_0[0] + partial_tile[i_0];
      scratch[tile] = sum_0[0];
    }
    __syncthreads() /* Barrier inserted due to s20 */;
  }
}
