#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)

extern "C" __global__ void __launch_bounds__(1024, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 1024);
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int start;
  int start_0;
  double sum[4];
  double sum_0[1];
  int task;
  int tile;
  int visits;
  double *const partial_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (256 + -1 * bIdx(x) + 131) / 132);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 132 * visit;
    start = 64 * tile;
    #pragma unroll
    for (int i = 0; i <= 3; ++i)
      sum[i] = (double) (0);
    #pragma unroll 1
    for (int step = 0; step <= 7; ++step)
    {
      start_0 = 1024 * step;
      #pragma unroll
      for (int i_0 = 0; i_0 <= 15; ++i_0)
      {
        #pragma unroll
        for (int i_1 = 0; i_1 <= 3; ++i_1)
          sum[i_1] = sum[i_1] + input[start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 1024)) % 64) + 64 * i_0] * input_0[8192 * start + 8192 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 1024)) / 64) + 131072 * i_1 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 1024)) % 64) + 64 * i_0];
      }
    }
    #pragma unroll
    for (int i_2 = 0; i_2 <= 3; ++i_2)
      partial_tile[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 1024)) % 64) + 66 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 1024)) / 64) + 1056 * i_2] = sum[i_2];
    __syncthreads() /* Barrier inserted due to s7 */;
    if (tIdx(x) < 64)
    {
      task = (int) ((unsigned) (tIdx(x)) / 64);
      sum_0[0] = (double) (0);
      #pragma unroll
      for (int i_3 = 0; i_3 <= 63; ++i_3)
        sum_0[0] = sum_0[0] + partial_tile[i_3 + 66 * (int) ((unsigned) (tIdx(x)) % 64)];
      output[start + (int) ((unsigned) (tIdx(x)) % 64)] = sum_0[0];
    }
    __syncthreads() /* Barrier inserted due to s12 */;
  }
}
