#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)

extern "C" __global__ void __launch_bounds__(384, 5) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 384);
  long long count;
  int length;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  long long start;
  double sum[1];
  double sum_0[1];
  int task;
  long long tile;
  int visits;
  double *const partial_tile = (double *) (shared_pool + 0);

  count = (n0 + 7) / 8;
  visits = (int) ((1 * 1 * count * 1 + -1 * bIdx(x) + 659) / 660);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 660 * (long long) (visit);
    start = 8 * tile;
    length = (int) (((n0 + -1 * start < 8) ? n0 + -1 * start : 8));
    sum[0] = (double) (0);
    #pragma unroll
    for (int i = 0; i <= 3; ++i)
      sum[0] = sum[0] + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 4) + 4 * i < 12 && (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) / 48) < length) ? input[12 * start + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) / 48) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 4) + 4 * i] : (double) (0)) * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 4) + 4 * i < 12 && (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) / 48) < length) ? input_0[144 * start + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 4) + 4 * i + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) / 4)] : (double) (0));
    partial_tile[100 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 384)) / 4)] = sum[0];
    __syncthreads() /* Barrier inserted due to s8 */;
    if (tIdx(x) < 96)
    {
      task = (int) ((unsigned) (tIdx(x)) / 96);
      sum_0[0] = (double) (0);
      #pragma unroll
      for (int i_0 = 0; i_0 <= 3; ++i_0)
        sum_0[0] = sum_0[0] + partial_tile[100 * i_0 + (int) ((unsigned) (tIdx(x)) % 96)];
      if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 12) < length)
        output[12 * start + (int) ((unsigned) (tIdx(x)) % 96)] = sum_0[0];
    }
    __syncthreads() /* Barrier inserted due to s13 */;
  }
}
