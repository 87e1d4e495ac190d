#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)

extern "C" __global__ void __launch_bounds__(256, 4) feinsum_kernel(float const *__restrict__ scratch, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  int length;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int start;
  int start_0;
  float sum[1];
  float sum_0[1];
  int task;
  int tile;
  int visits;
  float *const partial_tile = (float *) (shared_pool + 0);

  visits = (int) ((unsigned) (128 + -1 * bIdx(x) + 2111) / 2112);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 2112 * visit;
    start = 4 * tile;
    sum[0] = (float) (0);
    #pragma unroll 1
    for (int step = 0; step <= 2; ++step)
    {
      start_0 = 32 * step;
      length = ((-1 * start_0 + 66 < 32) ? 66 + -1 * start_0 : 32);
      #pragma unroll
      for (int i = 0; i <= 7; ++i)
        sum[0] = sum[0] + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 64) + 4 * i < length) ? scratch[8192 * start_0 + 8192 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 64) + 32768 * i + 16 * start + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 64)] : (float) (0));
    }
    partial_tile[(int) ((unsigned) (tIdx(x)) % 256)] = sum[0];
    __syncthreads() /* Barrier inserted due to s8 */;
    if (tIdx(x) < 64)
    {
      task = (int) ((unsigned) (tIdx(x)) / 64);
      sum_0[0] = (float) (0);
      #pragma unroll
      for (int i_0 = 0; i_0 <= 3; ++i_0)
        sum_0[0] = sum_0[0] + partial_tile[64 * i_0 + (int) ((unsigned) (tIdx(x)) % 64)];
      output[16 * start + (int) ((unsigned) (tIdx(x)) % 64)] = sum_0[0];
    }
    __syncthreads() /* Barrier inserted due to s13 */;
  }
}
