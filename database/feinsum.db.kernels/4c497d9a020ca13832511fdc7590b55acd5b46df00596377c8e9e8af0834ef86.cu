#define bIdx(N) ((long long) blockIdx.N)
#define tIdx(N) ((long long) threadIdx.N)

extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(double const *__restrict__ input, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  int corner;
  int corner_0;
  int corner_1;
  int first;
  int first_0;
  int first_1;
  int first_2;
  double held[4 * 2];

  corner = (int) (bIdx(x) / 324);
  corner_0 = (int) (4 * (bIdx(x) % 18));
  corner_1 = (int) (4 * ((bIdx(x) / 18) % 18));
  first = (int) (tIdx(x) / 72);
  first_0 = (int) (tIdx(x) % 72);
  if (tIdx(x) < 144)
  {
    #pragma unroll
    for (long long step = 0; step <= 3; ++step)
    {
      #pragma unroll
      for (long long step_0 = 0; step_0 <= 1; ++step_0)
        held[2 * step + step_0] = input[373248 * corner + 5184 * corner_0 + 5184 * step + 72 * corner_1 + 144 * step_0 + 72 * first + first_0];
    }
  }
  first_1 = (int) (tIdx(x) / 72);
  first_2 = (int) (tIdx(x) % 72);
  if (tIdx(x) < 144)
  {
    #pragma unroll
    for (long long step_1 = 0; step_1 <= 3; ++step_1)
    {
      #pragma unroll
      for (long long step_2 = 0; step_2 <= 1; ++step_2)
        output[373248 * corner + 5184 * corner_1 + 10368 * step_2 + 5184 * first_1 + 72 * corner_0 + 72 * step_1 + first_2] = held[2 * step_1 + step_2];
    }
  }
}
