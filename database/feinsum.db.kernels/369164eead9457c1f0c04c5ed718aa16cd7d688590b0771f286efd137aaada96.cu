#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
inline __device__ float half_to_float(unsigned short h)
{ float f; asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(h)); return f; }
inline __device__ unsigned short float_to_half(float f)
{ unsigned short h; asm("cvt.rn.f16.f32 %0, %1;" : "=h"(h) : "f"(f)); return h; }

extern "C" __global__ void __launch_bounds__(192, 6) feinsum_kernel(float const *__restrict__ scratch, unsigned short *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 192);
  int start;
  int start_0;
  float sum[1];
  int tile;
  int visits;

  visits = (int) ((unsigned) (4608 + -1 * bIdx(x) + 3167) / 3168);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 3168 * visit;
    start = (int) ((unsigned) (tile) / 48);
    start_0 = 2 * (int) ((unsigned) (tile) % 48);
    sum[0] = (float) (0);
    #pragma unroll
    for (int i = 0; i <= 2; ++i)
      sum[0] = sum[0] + scratch[884736 * i + 9216 * start + 96 * start_0 + (int) ((unsigned) (tIdx(x)) % 192)];
    output[9216 * start + 96 * start_0 + (int) ((unsigned) (tIdx(x)) % 192)] = float_to_half(sum[0]);
  }
}
