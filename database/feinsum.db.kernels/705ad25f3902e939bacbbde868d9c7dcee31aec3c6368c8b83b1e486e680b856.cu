#define bIdx(N) ((long long) blockIdx.N)
#define tIdx(N) ((long long) threadIdx.N)

extern "C" __global__ void __launch_bounds__(64, 1) feinsum_kernel(double *__restrict__ output, double const *__restrict__ input, double const *__restrict__ input_0)
{
  __builtin_assume(threadIdx.x < 64);
  long long entry;
  double total[1];

  entry = 64 * bIdx(x) + tIdx(x);
  if (entry < 44100)
  {
    total[0] = (double) (0);
    #pragma unroll 16
    for (long long summed = 0; summed <= 899; ++summed)
      total[0] = total[0] + input[summed] * input_0[44100 * summed + entry];
    output[entry] = total[0];
  }
}
