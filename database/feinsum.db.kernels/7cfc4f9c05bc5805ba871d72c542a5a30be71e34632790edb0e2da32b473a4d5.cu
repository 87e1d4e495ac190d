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
  int first_3;
  int first_4;
  double held[6];
  extern __shared__ __align__(16) unsigned char shared_pool[];
  double *const tile = (double *) (shared_pool + 0);

  corner = (int) (bIdx(x) / 288);
  corner_0 = (int) (36 * (bIdx(x) % 2));
  corner_1 = (int) (36 * ((bIdx(x) / 2) % 144));
  first = (int) (tIdx(x) / 36);
  first_0 = (int) (tIdx(x) % 36);
  if (tIdx(x) < 216)
  {
    #pragma unroll
    for (long long step = 0; step <= 5; ++step)
      held[step] = input[373248 * corner + 5184 * corner_0 + 31104 * step + 5184 * first + corner_1 + first_0];
  }
  first_1 = (int) (tIdx(x) / 36);
  first_2 = (int) (tIdx(x) % 36);
  if (tIdx(x) < 216)
  {
    #pragma unroll
    for (long long step_0 = 0; step_0 <= 5; ++step_0)
      tile[222 * step_0 + 37 * first_1 + first_2] = held[step_0];
  }
  __syncthreads() /* Barrier inserted due to s9 */;
  first_3 = (int) (tIdx(x) % 36);
  first_4 = (int) (tIdx(x) / 36);
  if (tIdx(x) < 216)
  {
    #pragma unroll
    for (long long step_1 = 0; step_1 <= 5; ++step_1)
      output[373248 * corner + 72 * corner_1 + 432 * step_1 + 72 * first_4 + corner_0 + first_3] = tile[37 * first_3 + 6 * step_1 + first_4];
  }
}
