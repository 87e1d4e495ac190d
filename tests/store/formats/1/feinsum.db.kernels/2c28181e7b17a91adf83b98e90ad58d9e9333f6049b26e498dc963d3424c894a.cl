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
  float held[2 * 8];
  long origin;
  long origin_0;
  float passing[8];
  float sums[6 * 2 * 8];
  long task;
  long visits;

  visits = ((-1 * gid(0) + 2 < 1) ? 2 + -1 * gid(0) : 1);
  __attribute__((opencl_unroll_hint(1)))
  for (long visit = 0; visit <= visits + -1; ++visit)
  {
    task = gid(0) + visit;
    corner = 48 * task;
    __attribute__((opencl_unroll_hint(1)))
    for (long i = 0; i <= 7; ++i)
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_0 = 0; i_0 <= 3; ++i_0)
      {
        origin = 6 * i;
        origin_0 = 2 * i_0;
        __attribute__((opencl_unroll_hint))
        for (long i_1 = 0; i_1 <= 5; ++i_1)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_2 = 0; i_2 <= 1; ++i_2)
            clear_float32x8(&(sums[16 * i_1 + 8 * i_2]));
        }
        __attribute__((opencl_unroll_hint(1)))
        for (long i_3 = 0; i_3 <= 79; ++i_3)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_4 = 0; i_4 <= 1; ++i_4)
            load_global_float32x8(&(held[8 * i_4]), &(input_0[64 * i_3 + 8 * origin_0 + 8 * i_4]));
          __attribute__((opencl_unroll_hint))
          for (long i_5 = 0; i_5 <= 5; ++i_5)
          {
            entry[0] = input[80 * corner + 80 * origin + 80 * i_5 + i_3];
            broadcast_float32x8(&(passing[0]), &(entry[0]));
            __attribute__((opencl_unroll_hint))
            for (long i_6 = 0; i_6 <= 1; ++i_6)
              multiply_add_float32x8(&(sums[16 * i_5 + 8 * i_6]), &(passing[0]), &(held[8 * i_6]));
          }
        }
        __attribute__((opencl_unroll_hint))
        for (long i_7 = 0; i_7 <= 5; ++i_7)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_8 = 0; i_8 <= 1; ++i_8)
            store_global_float32x8(&(output[64 * corner + 64 * origin + 64 * i_7 + 8 * origin_0 + 8 * i_8]), &(sums[16 * i_7 + 8 * i_8]));
        }
      }
    }
  }
}
