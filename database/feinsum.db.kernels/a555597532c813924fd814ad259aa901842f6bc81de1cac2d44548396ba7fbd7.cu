#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
typedef struct __attribute__((aligned(8))) { float re, im; } complex64;
inline __device__ complex64 complex64_of(float re, float im) { complex64 z = {re, im}; return z; }
inline __device__ complex64 complex64_add(complex64 a, complex64 b) { return complex64_of(a.re + b.re, a.im + b.im); }
inline __device__ complex64 complex64_multiply(complex64 a, complex64 b)
{ return complex64_of(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re); }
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
inline __device__ void load_async8(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 8 : 0)
    : "memory");
}
#define misalignment(address) ((int) ((size_t) (address) % 16))

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(512, 1) feinsum_kernel(long long const n0, complex64 const *__restrict__ input, complex64 const *__restrict__ input_0, complex64 *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 512);
  int current;
  int length;
  int length_0;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  long long start;
  long long start_0;
  int steps;
  complex64 sum[2];
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  long long tile;
  long long tile_0;
  int visits;
  complex64 *const input_tile = (complex64 *) (shared_pool + 0);
  complex64 *const input_tile_0 = (complex64 *) (shared_pool + 30720);

  visits = (int) (((n0 + 63) / 64 + -1 * bIdx(x) + 131) / 132);
  steps = visits + 4;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -4;
    tile = bIdx(x) + 132 * (long long) (current);
    start = 64 * tile;
    length = (int) (((n0 + -1 * start < 64) ? n0 + -1 * start : 64));
    tile_0 = bIdx(x) + 132 * (long long) (visit);
    start_0 = 64 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 64) ? n0 + -1 * start_0 : 64));
    wait_for_loads(3);
    __syncthreads() /* Barrier inserted due to s10 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if (skew == 0 && tIdx(x) < 384)
      {
        task = (int) ((unsigned) (tIdx(x)) / 384);
        load_async16(&(input_tile[768 * (int) ((unsigned) (visit) % 5) + 2 * (int) ((unsigned) (tIdx(x)) % 384)]), &(input[12 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 384)]), 2 * (int) ((unsigned) (tIdx(x)) % 384) < 12 * length_0);
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step = 0; step <= 1; ++step)
        {
          task_0 = tIdx(x) + 512 * step;
          if (task_0 < 768)
            load_async8(&(input_tile[768 * (int) ((unsigned) (visit) % 5) + task_0]), &(input[12 * start_0 + task_0]), task_0 < 12 * length_0);
        }
      }
      skew_0 = misalignment(&(input_0[0]));
      if ((n0 * 9) % 2 == 0 && skew_0 == 0)
      {
        #pragma unroll 3
        for (int step_0 = 0; step_0 <= 2; ++step_0)
        {
          task_1 = tIdx(x) + 512 * step_0;
          if (task_1 < 1152)
            load_async16(&(input_tile_0[2304 * (int) ((unsigned) (visit) % 5) + 2 * task_1]), &(input_0[9 * (0 + (int) ((unsigned) (task_1) / 288)) * n0 + 9 * start_0 + 2 * (int) ((unsigned) (task_1) % 288)]), 2 * (int) ((unsigned) (task_1) % 288) < 9 * length_0);
        }
      }
      if (!((n0 * 9) % 2 == 0 && skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_1 = 0; step_1 <= 4; ++step_1)
        {
          task_2 = tIdx(x) + 512 * step_1;
          if (task_2 < 2304)
            load_async8(&(input_tile_0[2304 * (int) ((unsigned) (visit) % 5) + task_2]), &(input_0[9 * (0 + (int) ((unsigned) (task_2) / 576)) * n0 + 9 * start_0 + (int) ((unsigned) (task_2) % 576)]), (int) ((unsigned) (task_2) % 576) < 9 * length_0);
        }
      }
    }
    if (3 < visit)
    {
      #pragma unroll 3
      for (int step_2 = 0; step_2 <= 2; ++step_2)
      {
        task_3 = (int) ((unsigned) (tIdx(x)) / 4) + 128 * step_2;
        #pragma unroll
        for (int i = 0; i <= 1; ++i)
          sum[i] = complex64_of(0, 0);
        #pragma unroll
        for (int i_0 = 0; i_0 <= 2; ++i_0)
        {
          #pragma unroll
          for (int i_1 = 0; i_1 <= 1; ++i_1)
            sum[i_1] = complex64_add(sum[i_1], complex64_multiply(input_tile[768 * (int) ((unsigned) (current) % 5) + 12 * (int) ((unsigned) ((int) ((unsigned) (task_3) / 3)) % 64) + 3 * (int) ((unsigned) (tIdx(x)) % 4) + i_0], input_tile_0[2304 * (int) ((unsigned) (current) % 5) + 1152 * i_1 + i_0 + 3 * task_3]));
        }
        if ((int) ((unsigned) ((int) ((unsigned) (task_3) / 3)) % 64) < length)
        {
          #pragma unroll
          for (int i_2 = 0; i_2 <= 1; ++i_2)
            output[12 * (0 + (int) ((unsigned) (task_3) / 192) + i_2 * 2) * n0 + 12 * start + (int) ((unsigned) (tIdx(x)) % 4) + 4 * (int) ((unsigned) (task_3) % 192)] = sum[i_2];
        }
      }
    }
    commit_loads();
  }
}
