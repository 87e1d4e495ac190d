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
  long first;
  double held[3 * 4];
  long origin;
  double passing[4];
  double sums[3 * 4 * 4];
  long task;
  long visits;

  first = 5 * gid(0);
  visits = ((-1 * first + 67 < 5) ? 67 + -1 * first : 5);
  __attribute__((opencl_unroll_hint(1)))
  for (long visit = 0; visit <= visits + -1; ++visit)
  {
    task = first + visit;
    corner = ((3 * task < 197) ? task * 3 : 197);
    __attribute__((opencl_unroll_hint(1)))
    for (long i = 0; i <= 13; ++i)
    {
      origin = ((4 * i < 51) ? i * 4 : 51);
      __attribute__((opencl_unroll_hint))
      for (long i_0 = 0; i_0 <= 2; ++i_0)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_1 = 0; i_1 <= 3; ++i_1)
          clear_float64x4(&(sums[16 * i_0 + 4 * i_1]));
      }
      __attribute__((opencl_unroll_hint(1)))
      for (long i_2 = 0; i_2 <= 255; ++i_2)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_3 = 0; i_3 <= 2; ++i_3)
        {
          entry[0] = input[256 * corner + 256 * i_3 + i_2];
          broadcast_float64x4(&(held[4 * i_3]), &(entry[0]));
        }
        __attribute__((opencl_unroll_hint))
        for (long i_4 = 0; i_4 <= 3; ++i_4)
        {
          load_global_float64x4(&(passing[0]), &(input_0[220 * i_2 + 4 * origin + 4 * i_4]));
          __attribute__((opencl_unroll_hint))
          for (long i_5 = 0; i_5 <= 2; ++i_5)
            multiply_add_float64x4(&(sums[16 * i_5 + 4 * i_4]), &(passing[0]), &(held[4 * i_5]));
        }
      }
      __attribute__((opencl_unroll_hint))
      for (long i_6 = 0; i_6 <= 2; ++i_6)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_7 = 0; i_7 <= 3; ++i_7)
          store_global_float64x4(&(output[220 * corner + 220 * i_6 + 4 * origin + 4 * i_7]), &(sums[16 * i_6 + 4 * i_7]));
      }
    }
  }
}
