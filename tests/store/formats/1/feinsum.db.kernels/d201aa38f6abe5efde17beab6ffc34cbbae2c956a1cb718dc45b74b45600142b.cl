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

__kernel void __attribute__ ((reqd_work_group_size(1, 1, 1))) feinsum_kernel(__global float const *__restrict__ input, __global float const *__restrict__ input_0, __global float *__restrict__ output)
{
  long corner;
  float entry[1];
  float held[3 * 8];
  long origin;
  long origin_0;
  long origin_1;
  float passing[8];
  __local unsigned char shared_pool[15360] __attribute__ ((aligned (16)));
  float sums[2 * 8];
  float sums_0[3 * 4 * 8];
  long task;
  long visits;
  __local float *const term = (__local float *) (shared_pool + 0);

  visits = ((-1 * gid(0) + 2 < 1) ? 2 + -1 * gid(0) : 1);
  __attribute__((opencl_unroll_hint(1)))
  for (long visit = 0; visit <= visits + -1; ++visit)
  {
    task = gid(0) + visit;
    corner = 48 * task;
    __attribute__((opencl_unroll_hint(1)))
    for (long i = 0; i <= 5; ++i)
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_0 = 0; i_0 <= 39; ++i_0)
      {
        origin = 2 * i_0;
        __attribute__((opencl_unroll_hint))
        for (long i_1 = 0; i_1 <= 1; ++i_1)
        {
          __attribute__((opencl_unroll_hint))
          for (long lane = 0; lane <= 7; ++lane)
            sums[8 * i_1 + lane] = input[80 * corner + 640 * i + 80 * lane + origin + i_1];
        }
        __attribute__((opencl_unroll_hint))
        for (long i_2 = 0; i_2 <= 1; ++i_2)
          store_local_float32x8(&(term[640 * i + 8 * origin + 8 * i_2]), &(sums[8 * i_2]));
      }
    }
    __attribute__((opencl_unroll_hint(1)))
    for (long i_3 = 0; i_3 <= 1; ++i_3)
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_4 = 0; i_4 <= 15; ++i_4)
      {
        origin_0 = 3 * i_3;
        origin_1 = 4 * i_4;
        __attribute__((opencl_unroll_hint))
        for (long i_5 = 0; i_5 <= 2; ++i_5)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_6 = 0; i_6 <= 3; ++i_6)
            clear_float32x8(&(sums_0[32 * i_5 + 8 * i_6]));
        }
        __attribute__((opencl_unroll_hint(1)))
        for (long i_7 = 0; i_7 <= 79; ++i_7)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_8 = 0; i_8 <= 2; ++i_8)
            load_local_float32x8(&(held[8 * i_8]), &(term[640 * origin_0 + 640 * i_8 + 8 * i_7]));
          __attribute__((opencl_unroll_hint))
          for (long i_9 = 0; i_9 <= 3; ++i_9)
          {
            entry[0] = input_0[64 * i_7 + origin_1 + i_9];
            broadcast_float32x8(&(passing[0]), &(entry[0]));
            __attribute__((opencl_unroll_hint))
            for (long i_10 = 0; i_10 <= 2; ++i_10)
              multiply_add_float32x8(&(sums_0[32 * i_10 + 8 * i_9]), &(passing[0]), &(held[8 * i_10]));
          }
        }
        __attribute__((opencl_unroll_hint))
        for (long i_11 = 0; i_11 <= 2; ++i_11)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_12 = 0; i_12 <= 3; ++i_12)
          {
            __attribute__((opencl_unroll_hint))
            for (long lane_0 = 0; lane_0 <= 7; ++lane_0)
              output[64 * corner + 512 * origin_0 + 512 * i_11 + 64 * lane_0 + origin_1 + i_12] = sums_0[32 * i_11 + 8 * i_12 + lane_0];
          }
        }
      }
    }
  }
}
