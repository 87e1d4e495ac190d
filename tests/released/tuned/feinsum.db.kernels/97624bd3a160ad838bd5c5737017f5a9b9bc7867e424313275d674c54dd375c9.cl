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
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define prefetch_line(from, bytes) __builtin_prefetch((void *) ((size_t) (from) + (bytes)), 0, 2)
#else
#define prefetch_line(from, bytes)
#endif
static inline double tanh_float64(double a)
{ return tanh(a); }


__kernel void __attribute__ ((reqd_work_group_size(1, 1, 1))) feinsum_kernel(long const n0, __global double const *__restrict__ input, __global double const *__restrict__ input_0, __global double const *__restrict__ input_1, __global double *__restrict__ output)
{
  long corner;
  long count;
  double entry[1];
  double entry_0[1];
  long first;
  double held[2 * 4];
  double held_0[4];
  long origin;
  long origin_0;
  double passing[4];
  double passing_0[4];
  long share;
  double sums[6 * 2 * 4];
  double sums_0[4];
  long task;
  double value[1];
  double value_0[1];
  double value_1[1];
  double value_2[1];
  long visits;

  count = (n0 + 255) / 256;
  share = (1 * count + 15) / 16;
  first = gid(0) * share;
  visits = ((count + -1 * first < share) ? 1 * count + -1 * first : share);
  __attribute__((opencl_unroll_hint(1)))
  for (long visit = 0; visit <= visits + -1; ++visit)
  {
    task = first + visit;
    corner = ((((256 * task < n0 + -256) ? task * 256 : n0 + -256) < 0) ? 0 : ((256 * task < n0 + -256) ? task * 256 : n0 + -256));
    if (!(n0 < 256))
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i = 0; i <= 42; ++i)
      {
        __attribute__((opencl_unroll_hint(1)))
        for (long i_0 = 0; i_0 <= 3; ++i_0)
        {
          origin = ((6 * i < 250) ? i * 6 : 250);
          origin_0 = 2 * i_0;
          if (i_0 == 0)
          {
            __attribute__((opencl_unroll_hint(4)))
            for (long line = 0; line <= 17; ++line)
              prefetch_line(&(input[24 * ((corner + 256 < n0 + -256) ? corner + 256 : n0 + -256) + 24 * origin]), line * 64);
          }
          __attribute__((opencl_unroll_hint))
          for (long i_1 = 0; i_1 <= 5; ++i_1)
          {
            __attribute__((opencl_unroll_hint))
            for (long i_2 = 0; i_2 <= 1; ++i_2)
              clear_float64x4(&(sums[8 * i_1 + 4 * i_2]));
          }
          __attribute__((opencl_unroll_hint(1)))
          for (long i_3 = 0; i_3 <= 23; ++i_3)
          {
            __attribute__((opencl_unroll_hint))
            for (long i_4 = 0; i_4 <= 1; ++i_4)
              load_global_float64x4(&(held[4 * i_4]), &(input_0[32 * i_3 + 4 * origin_0 + 4 * i_4]));
            __attribute__((opencl_unroll_hint))
            for (long i_5 = 0; i_5 <= 5; ++i_5)
            {
              entry[0] = input[24 * corner + 24 * origin + 24 * i_5 + i_3];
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
            {
              __attribute__((opencl_unroll_hint))
              for (long lane = 0; lane <= 3; ++lane)
              {
                value[0] = sums[8 * i_7 + 4 * i_8 + lane];
                value_0[0] = tanh_float64(value[0] + input_1[4 * origin_0 + 4 * i_8 + lane]);
                output[32 * corner + 32 * origin + 32 * i_7 + 4 * origin_0 + 4 * i_8 + lane] = value_0[0];
              }
            }
          }
        }
      }
    }
    if ((n0 < 256))
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_9 = 0; i_9 <= 255; ++i_9)
      {
        __attribute__((opencl_unroll_hint(1)))
        for (long i_10 = 0; i_10 <= 7; ++i_10)
        {
          clear_float64x4(&(sums_0[0]));
          __attribute__((opencl_unroll_hint(1)))
          for (long i_11 = 0; i_11 <= 23; ++i_11)
          {
            entry_0[0] = input[24 * ((corner + i_9 < n0 + -1) ? corner + i_9 + 0 : n0 + -1) + i_11];
            broadcast_float64x4(&(held_0[0]), &(entry_0[0]));
            load_global_float64x4(&(passing_0[0]), &(input_0[32 * i_11 + 4 * i_10]));
            multiply_add_float64x4(&(sums_0[0]), &(passing_0[0]), &(held_0[0]));
          }
          __attribute__((opencl_unroll_hint))
          for (long lane_0 = 0; lane_0 <= 3; ++lane_0)
          {
            value_1[0] = sums_0[lane_0];
            value_2[0] = tanh_float64(value_1[0] + input_1[4 * i_10 + lane_0]);
            output[32 * ((corner + i_9 < n0 + -1) ? corner + i_9 + 0 : n0 + -1) + 4 * i_10 + lane_0] = value_2[0];
          }
        }
      }
    }
  }
}
