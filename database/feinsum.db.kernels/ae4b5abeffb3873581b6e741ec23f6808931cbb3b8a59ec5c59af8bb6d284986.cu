#define bIdx(N) ((long long) blockIdx.N)
#define tIdx(N) ((long long) threadIdx.N)
typedef union { unsigned bits; float value; } float_bits;
inline __device__ float bfloat16_to_float(unsigned short h)
{ float_bits f; f.bits = (unsigned) h << 16; return f.value; }
inline __device__ unsigned short float_to_bfloat16(float value)
{
  float_bits f; f.value = value;
  return (value != value ? f.bits | 0x400000u : f.bits + 0x7fffu + (f.bits >> 16 & 1u)) >> 16;
}
#if __CUDA_ARCH__ >= 800
#define commit_loads() asm volatile("cp.async.commit_group;" ::: "memory")
#else
#define commit_loads()
#endif

inline __device__ void load_async16(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 16 : 0)
    : "memory");
}
#define misalignment(address) ((int) ((size_t) (address) % 16))

#define store_wide16(to, from) (*(uint4 *) (to) = *(const uint4 *) (from))

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(unsigned short const *__restrict__ input, unsigned short *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  int corner;
  int corner_0;
  int filled;
  int first;
  int first_0;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int task;
  int task_0;
  int task_1;
  int task_2;
  unsigned short *const source_tile = (unsigned short *) (shared_pool + 0);
  unsigned short *const target_tile = (unsigned short *) (shared_pool + 11504);

  corner = (int) (80 * (bIdx(x) % 3277));
  filled = ((-1 * corner + 262144 < 80) ? 262144 + -1 * corner : 80);
  corner_0 = (int) (64 * (bIdx(x) / 3277));
  skew = misalignment(&(input[0]));
  if (skew == 0)
  {
    #pragma unroll 3
    for (long long step = 0; step <= 2; ++step)
    {
      task = (int) (tIdx(x) / 8 + 32 * step);
      if (task < 80)
        load_async16(&(source_tile[72 * task + 8 * (tIdx(x) % 8)]), &(input[128 * corner + 128 * task + corner_0 + 8 * (tIdx(x) % 8)]), task < filled);
    }
  }
  if (!(skew == 0))
  {
    #pragma unroll 1
    for (long long step_0 = 0; step_0 <= 19; ++step_0)
    {
      task_0 = (int) (tIdx(x) / 64 + 4 * step_0);
      source_tile[72 * task_0 + tIdx(x) % 64] = ((task_0 < filled) ? input[128 * corner + 128 * task_0 + corner_0 + tIdx(x) % 64] : float_to_bfloat16((float) (0)));
    }
  }
  commit_loads();
  wait_for_loads(0);
  __syncthreads() /* Barrier inserted due to s10 */;
  first = (int) (tIdx(x) % 8);
  first_0 = (int) (tIdx(x) / 8);
  #pragma unroll
  for (long long step_1 = 0; step_1 <= 9; ++step_1)
    if (8 * step_1 + first < filled)
    {
      #pragma unroll
      for (long long step_2 = 0; step_2 <= 1; ++step_2)
        target_tile[2816 * step_2 + 88 * first_0 + 8 * step_1 + first] = source_tile[576 * step_1 + 72 * first + 32 * step_2 + first_0];
    }
  __syncthreads() /* Barrier inserted due to s14 */;
  skew_0 = misalignment(&(output[0]));
  if (skew_0 == 0 && tIdx(x) < 250)
  {
    #pragma unroll 3
    for (long long step_3 = 0; step_3 <= 2; ++step_3)
    {
      task_1 = (int) (tIdx(x) / 10 + 25 * step_3);
      if (8 * (tIdx(x) % 10) < filled && task_1 < 64)
        store_wide16(&(output[262144 * corner_0 + 262144 * task_1 + corner + 8 * (tIdx(x) % 10)]), &(target_tile[88 * task_1 + 8 * (tIdx(x) % 10)]));
    }
  }
  if (!(skew_0 == 0) && tIdx(x) < 240)
  {
    #pragma unroll 1
    for (long long step_4 = 0; step_4 <= 21; ++step_4)
    {
      task_2 = (int) (tIdx(x) / 80 + 3 * step_4);
      if (tIdx(x) % 80 < filled && task_2 < 64)
        output[262144 * corner_0 + 262144 * task_2 + corner + tIdx(x) % 80] = target_tile[88 * task_2 + tIdx(x) % 80];
    }
  }
}
