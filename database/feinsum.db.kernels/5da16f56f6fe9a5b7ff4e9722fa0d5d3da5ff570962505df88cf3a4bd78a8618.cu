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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(long long const n0, unsigned short const *__restrict__ input, unsigned short *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  long long blocks;
  long long blocks_0;
  long long box;
  long long boxes;
  long long corner;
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
  long long visits;
  unsigned short *const source_tile = (unsigned short *) (shared_pool + 0);
  unsigned short *const target_tile = (unsigned short *) (shared_pool + 17392);

  boxes = (n0 + 1) / 2;
  blocks = (1 * n0 * 1 + 1) / 2;
  blocks_0 = ((blocks < 4194304) ? blocks : 4194304);
  visits = (boxes + blocks_0 + -1 + -1 * bIdx(x)) / blocks_0;
  #pragma unroll 1
  for (long long visit = 0; visit <= visits + -1; ++visit)
  {
    box = visit * blocks_0 + bIdx(x);
    corner = 2 * box;
    filled = (int) (((n0 + -1 * corner < 2) ? n0 + -1 * corner : 2));
    skew = misalignment(&(input[0]));
    if (skew == 0)
    {
      #pragma unroll 4
      for (long long step = 0; step <= 3; ++step)
      {
        task = (int) (tIdx(x) / 16 + 16 * step);
        load_async16(&(source_tile[136 * task + 8 * (tIdx(x) % 16)]), &(input[64 * (0 + task) * n0 + 64 * corner + 8 * (tIdx(x) % 16)]), 8 * (tIdx(x) % 16) < 64 * filled);
      }
    }
    if (!(skew == 0))
    {
      #pragma unroll 1
      for (long long step_0 = 0; step_0 <= 31; ++step_0)
      {
        task_0 = (int) (tIdx(x) / 128 + 2 * step_0);
        source_tile[136 * task_0 + tIdx(x) % 128] = ((((tIdx(x) % 128) * 1) / 64 < filled) ? input[64 * (0 + task_0) * n0 + 64 * corner + tIdx(x) % 128] : float_to_half((float) (0)));
      }
    }
    commit_loads();
    wait_for_loads(0);
    __syncthreads() /* Barrier inserted due to s14 */;
    first = (int) (tIdx(x) % 8);
    first_0 = (int) (tIdx(x) / 8);
    #pragma unroll
    for (long long step_1 = 0; step_1 <= 7; ++step_1)
    {
      #pragma unroll
      for (long long step_2 = 0; step_2 <= 1; ++step_2)
        if (step_2 < filled)
        {
          #pragma unroll
          for (long long step_3 = 0; step_3 <= 1; ++step_3)
            target_tile[4608 * step_2 + 2304 * step_3 + 72 * first_0 + 8 * step_1 + first] = source_tile[1088 * step_1 + 136 * first + 64 * step_2 + 32 * step_3 + first_0];
        }
    }
    __syncthreads() /* Barrier inserted due to s18 */;
    skew_0 = misalignment(&(output[0]));
    if (skew_0 == 0)
    {
      #pragma unroll 4
      for (long long step_4 = 0; step_4 <= 3; ++step_4)
      {
        task_1 = (int) (tIdx(x) / 8 + 32 * step_4);
        if ((int) ((unsigned) (task_1) / 64) < filled)
          store_wide16(&(output[4096 * corner + 8 * (tIdx(x) % 8) + 64 * task_1]), &(target_tile[8 * (tIdx(x) % 8) + 72 * task_1]));
      }
    }
    if (!(skew_0 == 0))
    {
      #pragma unroll 1
      for (long long step_5 = 0; step_5 <= 31; ++step_5)
      {
        task_2 = (int) (tIdx(x) / 64 + 4 * step_5);
        if ((int) ((unsigned) (task_2) / 64) < filled)
          output[4096 * corner + tIdx(x) % 64 + 64 * task_2] = target_tile[tIdx(x) % 64 + 72 * task_2];
      }
    }
    __syncthreads() /* Barrier inserted due to s24 */;
  }
}
