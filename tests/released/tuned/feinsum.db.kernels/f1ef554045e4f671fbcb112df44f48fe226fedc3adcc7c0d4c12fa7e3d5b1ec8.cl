#define lid(N) ((long) get_local_id(N))
#define gid(N) ((long) get_group_id(N))
#if __OPENCL_C_VERSION__ < 120
#pragma OPENCL EXTENSION cl_khr_fp64: enable
#endif
typedef double4 __attribute__((aligned(8))) float64x4;
typedef double __attribute__((aligned(8))) float64x4_entry;
static inline double4 float64x4_sum(double4 c, double4 a) { return c + a; }
static inline double4 float64x4_product_sum(double4 c, double4 a, double4 b)
{ return c + a * b; }
#define load_global_float64x4(to, from) (*(float64x4 *) (to) = *(__global const float64x4 *) (from))
#define load_local_float64x4(to, from) (*(float64x4 *) (to) = *(__local const float64x4 *) (from))
#define store_global_float64x4(to, from) (*(__global float64x4 *) (to) = *(float64x4 *) (from))
#define store_local_float64x4(to, from) (*(__local float64x4 *) (to) = *(float64x4 *) (from))
#define clear_float64x4(to) (*(float64x4 *) (to) = (double4) (0))
#define broadcast_float64x4(to, from) (*(float64x4 *) (to) = (double4) (*(float64x4_entry *) (from)))
#define add_float64x4(c, a) (*(float64x4 *) (c) = float64x4_sum(*(float64x4 *) (c), *(float64x4 *) (a)))
#define multiply_add_float64x4(c, a, b) \
  (*(float64x4 *) (c) = float64x4_product_sum(*(float64x4 *) (c), *(float64x4 *) (a), *(float64x4 *) (b)))

__kernel void __attribute__ ((reqd_work_group_size(1, 1, 1))) feinsum_kernel(__global double const *__restrict__ input, __global double const *__restrict__ input_0, __global double *__restrict__ output)
{
  long corner;
  double entry[1];
  double held[2 * 4];
  long origin;
  long origin_0;
  double passing[4];
  double sums[6 * 2 * 4];
  long task;
  long visits;

  visits = ((-1 * gid(0) + 4 < 1) ? 4 + -1 * gid(0) : 1);
  __attribute__((opencl_unroll_hint(1)))
  for (long visit = 0; visit <= visits + -1; ++visit)
  {
    task = gid(0) + visit;
    corner = 96 * task;
    __attribute__((opencl_unroll_hint(1)))
    for (long i = 0; i <= 15; ++i)
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_0 = 0; i_0 <= 43; ++i_0)
      {
        origin = 6 * i;
        origin_0 = 2 * i_0;
        __attribute__((opencl_unroll_hint))
        for (long i_1 = 0; i_1 <= 5; ++i_1)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_2 = 0; i_2 <= 1; ++i_2)
            clear_float64x4(&(sums[8 * i_1 + 4 * i_2]));
        }
        __attribute__((opencl_unroll_hint(1)))
        for (long i_3 = 0; i_3 <= 319; ++i_3)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_4 = 0; i_4 <= 1; ++i_4)
            load_global_float64x4(&(held[4 * i_4]), &(input_0[352 * i_3 + 4 * origin_0 + 4 * i_4]));
          __attribute__((opencl_unroll_hint))
          for (long i_5 = 0; i_5 <= 5; ++i_5)
          {
            entry[0] = input[320 * corner + 320 * origin + 320 * i_5 + i_3];
            broadcast_float64x4(&(passing[0]), &(entry[0]));
            __attribute__((opencl_unroll_hint))
            for (long i_6 = 0; i_6 <= 1; ++i_6)
              multiply_add_float64x4(&(sums[8 * i_5 + 4 * i_6]), &(passing[0]), &(held[4 * i_6]));
          }
        }
        __attribute__((opencl_unroll_hint))
        for (long i_7 = 0; i_7 <= 5; ++i_7)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_8 = 0; i_8 <= 1; ++i_8)
            store_global_float64x4(&(output[352 * corner + 352 * origin + 352 * i_7 + 4 * origin_0 + 4 * i_8]), &(sums[8 * i_7 + 4 * i_8]));
        }
      }
    }
  }
}
