#define lid(N) ((long) get_local_id(N))
#define gid(N) ((long) get_group_id(N))
typedef float8 __attribute__((aligned(4))) float32x8;
typedef float __attribute__((aligned(4))) float32x8_entry;
static inline float8 float32x8_sum(float8 c, float8 a) { return c + a; }
static inline float8 float32x8_product_sum(float8 c, float8 a, float8 b)
{ return c + a * b; }
#define load_global_float32x8(to, from) (*(float32x8 *) (to) = *(__global const float32x8 *) (from))
#define load_local_float32x8(to, from) (*(float32x8 *) (to) = *(__local const float32x8 *) (from))
#define store_global_float32x8(to, from) (*(__global float32x8 *) (to) = *(float32x8 *) (from))
#define store_local_float32x8(to, from) (*(__local float32x8 *) (to) = *(float32x8 *) (from))
#define clear_float32x8(to) (*(float32x8 *) (to) = (float8) (0))
#define broadcast_float32x8(to, from) (*(float32x8 *) (to) = (float8) (*(float32x8_entry *) (from)))
#define add_float32x8(c, a) (*(float32x8 *) (c) = float32x8_sum(*(float32x8 *) (c), *(float32x8 *) (a)))
#define multiply_add_float32x8(c, a, b) \
  (*(float32x8 *) (c) = float32x8_product_sum(*(float32x8 *) (c), *(float32x8 *) (a), *(float32x8 *) (b)))
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define prefetch_line(from, bytes) __builtin_prefetch((void *) ((size_t) (from) + (bytes)), 0, 2)
#else
#define prefetch_line(from, bytes)
#endif

__kernel void __attribute__ ((reqd_work_group_size(1, 1, 1))) feinsum_kernel(__global float const *__restrict__ input, __global float const *__restrict__ input_0, __global float *__restrict__ output)
{
  long corner;
  long corner_0;
  float entry[1];
  float held[2 * 8];
  long origin;
  long origin_0;
  float passing[8];
  __local unsigned char shared_pool[10240] __attribute__ ((aligned (16)));
  float sums[2 * 8];
  float sums_0[2 * 4 * 8];
  long task;
  long visits;
  __local float *const term = (__local float *) (shared_pool + 0);

  visits = ((-1 * gid(0) + 6 < 1) ? 6 + -1 * gid(0) : 1);
  __attribute__((opencl_unroll_hint(1)))
  for (long visit = 0; visit <= visits + -1; ++visit)
  {
    task = gid(0) + visit;
    corner = 32 * (task / 2);
    corner_0 = 32 * (task % 2);
    __attribute__((opencl_unroll_hint(1)))
    for (long i = 0; i <= 79; ++i)
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_0 = 0; i_0 <= 1; ++i_0)
      {
        origin = 2 * i_0;
        prefetch_line(&(input_0[64 * i + ((corner_0 + 32 < 32) ? corner_0 + 32 : 32) + 8 * origin]), 0);
        __attribute__((opencl_unroll_hint))
        for (long i_1 = 0; i_1 <= 1; ++i_1)
          load_global_float32x8(&(sums[8 * i_1]), &(input_0[64 * i + corner_0 + 8 * origin + 8 * i_1]));
        __attribute__((opencl_unroll_hint))
        for (long i_2 = 0; i_2 <= 1; ++i_2)
          store_local_float32x8(&(term[32 * i + 8 * origin + 8 * i_2]), &(sums[8 * i_2]));
      }
    }
    __attribute__((opencl_unroll_hint(1)))
    for (long i_3 = 0; i_3 <= 15; ++i_3)
    {
      origin_0 = 2 * i_3;
      if (0 == 0)
      {
        __attribute__((opencl_unroll_hint(4)))
        for (long line = 0; line <= 9; ++line)
          prefetch_line(&(input[80 * ((corner + 32 < 64) ? corner + 32 : 64) + 80 * origin_0]), line * 64);
      }
      __attribute__((opencl_unroll_hint))
      for (long i_4 = 0; i_4 <= 1; ++i_4)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_5 = 0; i_5 <= 3; ++i_5)
          clear_float32x8(&(sums_0[32 * i_4 + 8 * i_5]));
      }
      __attribute__((opencl_unroll_hint(1)))
      for (long i_6 = 0; i_6 <= 79; ++i_6)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_7 = 0; i_7 <= 1; ++i_7)
        {
          entry[0] = input[80 * corner + 80 * origin_0 + 80 * i_7 + i_6];
          broadcast_float32x8(&(held[8 * i_7]), &(entry[0]));
        }
        __attribute__((opencl_unroll_hint))
        for (long i_8 = 0; i_8 <= 3; ++i_8)
        {
          load_local_float32x8(&(passing[0]), &(term[32 * i_6 + 8 * i_8]));
          __attribute__((opencl_unroll_hint))
          for (long i_9 = 0; i_9 <= 1; ++i_9)
            multiply_add_float32x8(&(sums_0[32 * i_9 + 8 * i_8]), &(passing[0]), &(held[8 * i_9]));
        }
      }
      __attribute__((opencl_unroll_hint))
      for (long i_10 = 0; i_10 <= 1; ++i_10)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_11 = 0; i_11 <= 3; ++i_11)
          store_global_float32x8(&(output[64 * corner + 64 * origin_0 + 64 * i_10 + corner_0 + 8 * i_11]), &(sums_0[32 * i_10 + 8 * i_11]));
      }
    }
  }
}
