#define bIdx(N) ((long long) blockIdx.N)
#define tIdx(N) ((long long) threadIdx.N)

extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(double *__restrict__ output, double const *__restrict__ input, double const *__restrict__ input_0)
{
  __builtin_assume(threadIdx.x < 256);
  long long entry;
  long long kept;
  long long kept_0;
  long long kept_1;
  long long kept_2;
  double total[1];

  entry = 256 * bIdx(x) + tIdx(x);
  if (entry < 400)
  {
    kept = entry / 200;
    kept_0 = (entry / 40) % 5;
    kept_1 = (entry / 20) % 2;
    kept_2 = entry % 20;
    total[0] = (double) (0);
    #pragma unroll 4
    for (long long summed = 0; summed <= 4; ++summed)
      total[0] = total[0] + input[20 * summed + kept_2] * input_0[20 * kept_0 + 4 * summed + 2 * kept + kept_1];
    output[200 * kept + 40 * kept_0 + 20 * kept_1 + kept_2] = total[0];
  }
}
