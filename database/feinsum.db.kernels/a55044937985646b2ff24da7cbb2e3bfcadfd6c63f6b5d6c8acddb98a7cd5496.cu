#define bIdx(N) ((long long) blockIdx.N)
#define tIdx(N) ((long long) threadIdx.N)

extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(double const *__restrict__ input, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  int corner;
  int corner_0;
  double held[2];

  corner = (int) (bIdx(x) % 512);
  corner_0 = (int) (bIdx(x) / 512);
  #pragma unroll
  for (long long step = 0; step <= 1; ++step)
    held[step] = input[2048 * corner + 512 * corner_0 + 256 * step + tIdx(x)];
  #pragma unroll
  for (long long step_0 = 0; step_0 <= 1; ++step_0)
    output[262144 * corner_0 + 512 * corner + 256 * step_0 + tIdx(x)] = held[step_0];
}
