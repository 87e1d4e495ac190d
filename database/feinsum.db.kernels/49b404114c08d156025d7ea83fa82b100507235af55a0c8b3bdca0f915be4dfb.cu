#define bIdx(N) ((long long) blockIdx.N)
#define tIdx(N) ((long long) threadIdx.N)

extern "C" __global__ void __launch_bounds__(128, 1) feinsum_kernel(double *__restrict__ output, double const *__restrict__ input, double const *__restrict__ input_0)
{
  __builtin_assume(threadIdx.x < 128);
  long long entry;
  long long kept;
  long long kept_0;
  long long kept_1;
  double total[1];

  entry = 128 * bIdx(x) + tIdx(x);
  if (entry < 16384)
  {
    kept = entry / 1024;
    kept_0 = (entry / 32) % 32;
    kept_1 = entry % 32;
    total[0] = (double) (0);
    #pragma unroll 4
    for (long long summed = 0; summed <= 31; ++summed)
      total[0] = total[0] + input[1024 * kept + 32 * kept_0 + summed] * input_0[1024 * kept + 32 * summed + kept_1];
    output[1024 * kept + 32 * kept_0 + kept_1] = total[0];
  }
}
