#define bIdx(N) ((long long) blockIdx.N)
#define tIdx(N) ((long long) threadIdx.N)
inline __device__ float half_to_float(unsigned short h)
{ float f; asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(h)); return f; }
inline __device__ unsigned short float_to_half(float f)
{ unsigned short h; asm("cvt.rn.f16.f32 %0, %1;" : "=h"(h) : "f"(f)); return h; }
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
  unsigned short *const target_tile = (unsigned short *) (shared_pool + 19952);

  corner = (int) (96 * bIdx(x));
  skew = misalignment(&(input[0]));
  if (skew == 0 && tIdx(x) < 252)
  {
    #pragma unroll 5
    for (long long step = 0; step <= 4; ++step)
    {
      task = (int) (tIdx(x) / 12 + 21 * step);
      if (task < 96)
        load_async16(&(source_tile[104 * task + 8 * (tIdx(x) % 12)]), &(input[9216 * task + corner + 8 * (tIdx(x) % 12)]), 1);
    }
  }
  if (!(skew == 0))
  {
    #pragma unroll 1
    for (long long step_0 = 0; step_0 <= 35; ++step_0)
    {
      task_0 = (int) (tIdx(x) + 256 * step_0);
      source_tile[104 * (int) ((unsigned) (task_0) / 96) + (int) ((unsigned) (task_0) % 96)] = input[9216 * (int) ((unsigned) (task_0) / 96) + corner + (int) ((unsigned) (task_0) % 96)];
    }
  }
  commit_loads();
  wait_for_loads(0);
  __syncthreads() /* Barrier inserted due to s8 */;
  first = (int) (tIdx(x) % 8);
  first_0 = (int) (tIdx(x) / 8);
  #pragma unroll
  for (long long step_1 = 0; step_1 <= 11; ++step_1)
  {
    #pragma unroll
    for (long long step_2 = 0; step_2 <= 2; ++step_2)
      target_tile[3328 * step_2 + 104 * first_0 + 8 * step_1 + first] = source_tile[832 * step_1 + 104 * first + 32 * step_2 + first_0];
  }
  __syncthreads() /* Barrier inserted due to s12 */;
  skew_0 = misalignment(&(output[0]));
  if (skew_0 == 0 && tIdx(x) < 252)
  {
    #pragma unroll 5
    for (long long step_3 = 0; step_3 <= 4; ++step_3)
    {
      task_1 = (int) (tIdx(x) / 12 + 21 * step_3);
      if (task_1 < 96)
        store_wide16(&(output[96 * corner + 96 * task_1 + 8 * (tIdx(x) % 12)]), &(target_tile[104 * task_1 + 8 * (tIdx(x) % 12)]));
    }
  }
  if (!(skew_0 == 0))
  {
    #pragma unroll 1
    for (long long step_4 = 0; step_4 <= 35; ++step_4)
    {
      task_2 = (int) (tIdx(x) + 256 * step_4);
      output[96 * corner + task_2] = target_tile[104 * (int) ((unsigned) (task_2) / 96) + (int) ((unsigned) (task_2) % 96)];
    }
  }
}
