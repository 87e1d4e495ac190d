#define bIdx(N) ((long long) blockIdx.N)
#define tIdx(N) ((long long) threadIdx.N)
typedef struct __attribute__((aligned(16))) { double re, im; } complex128;
inline __device__ complex128 complex128_of(double re, double im) { complex128 z = {re, im}; return z; }
inline __device__ complex128 complex128_add(complex128 a, complex128 b) { return complex128_of(a.re + b.re, a.im + b.im); }
inline __device__ complex128 complex128_multiply(complex128 a, complex128 b)
{ return complex128_of(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re); }

extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(long long const n0, complex128 *__restrict__ output, complex128 const *__restrict__ input, complex128 const *__restrict__ input_0)
{
  __builtin_assume(threadIdx.x < 256);
  long long entry;
  long long kept;
  long long kept_0;
  long long kept_1;
  long long sweeps;
  complex128 total[1];

  sweeps = (1 * n0 * 3 * 3 + 138412031) / 138412032;
  #pragma unroll 1
  for (long long sweep = 0; sweep <= sweeps + -1; ++sweep)
  {
    entry = 138412032 * sweep + 256 * bIdx(x) + tIdx(x);
    if (entry < 9 * n0)
    {
      kept = entry / 9;
      kept_0 = (entry / 3) % 3;
      kept_1 = entry % 3;
      total[0] = complex128_of(0, 0);
      #pragma unroll 4
      for (long long summed = 0; summed <= 2; ++summed)
        total[0] = complex128_add(total[0], complex128_multiply(input[9 * kept + 3 * kept_0 + summed], input_0[9 * kept + 3 * summed + kept_1]));
      output[9 * kept + 3 * kept_0 + kept_1] = total[0];
    }
  }
}
