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

__kernel void __attribute__ ((reqd_work_group_size(1, 1, 1))) feinsum_kernel(__global double const *__restrict__ input, __global double const *__restrict__ input_0, __global double const *__restrict__ input_1, __global double const *__restrict__ input_2, __global double *__restrict__ output)
{
  long corner;
  double entry[1];
  double entry_0[1];
  double entry_1[1];
  long first;
  double held[3 * 4];
  double held_0[3 * 4];
  double held_1[3 * 4];
  long origin;
  long origin_0;
  long origin_1;
  long origin_2;
  double passing[4];
  double passing_0[4];
  double passing_1[4];
  __local unsigned char shared_pool[86528] __attribute__ ((aligned (16)));
  double sums[2 * 4];
  double sums_0[4 * 3 * 4];
  double sums_1[4 * 3 * 4];
  double sums_2[4 * 3 * 4];
  long task;
  long visits;
  __local double *const term = (__local double *) (shared_pool + 0);
  __local double *const term_0 = (__local double *) (shared_pool + 25600);
  __local double *const term_1 = (__local double *) (shared_pool + 58368);

  first = 2 * gid(0);
  visits = ((-1 * first + 19 < 2) ? 19 + -1 * first : 2);
  __attribute__((opencl_unroll_hint(1)))
  for (long visit = 0; visit <= visits + -1; ++visit)
  {
    task = first + visit;
    corner = ((16 * task < 284) ? task * 16 : 284);
    __attribute__((opencl_unroll_hint(1)))
    for (long i = 0; i <= 3; ++i)
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_0 = 0; i_0 <= 99; ++i_0)
      {
        origin = 2 * i_0;
        __attribute__((opencl_unroll_hint))
        for (long i_1 = 0; i_1 <= 1; ++i_1)
        {
          __attribute__((opencl_unroll_hint))
          for (long lane = 0; lane <= 3; ++lane)
            sums[4 * i_1 + lane] = input_1[200 * corner + 800 * i + 200 * lane + origin + i_1];
        }
        __attribute__((opencl_unroll_hint))
        for (long i_2 = 0; i_2 <= 1; ++i_2)
          store_local_float64x4(&(term[800 * i + 4 * origin + 4 * i_2]), &(sums[4 * i_2]));
      }
    }
    __attribute__((opencl_unroll_hint(1)))
    for (long i_3 = 0; i_3 <= 85; ++i_3)
    {
      origin_0 = ((3 * i_3 < 253) ? i_3 * 3 : 253);
      __attribute__((opencl_unroll_hint))
      for (long i_4 = 0; i_4 <= 3; ++i_4)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_5 = 0; i_5 <= 2; ++i_5)
          clear_float64x4(&(sums_0[12 * i_4 + 4 * i_5]));
      }
      __attribute__((opencl_unroll_hint(1)))
      for (long i_6 = 0; i_6 <= 199; ++i_6)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_7 = 0; i_7 <= 2; ++i_7)
        {
          entry[0] = input_0[256 * i_6 + origin_0 + i_7];
          broadcast_float64x4(&(held[4 * i_7]), &(entry[0]));
        }
        __attribute__((opencl_unroll_hint))
        for (long i_8 = 0; i_8 <= 3; ++i_8)
        {
          load_local_float64x4(&(passing[0]), &(term[800 * i_8 + 4 * i_6]));
          __attribute__((opencl_unroll_hint))
          for (long i_9 = 0; i_9 <= 2; ++i_9)
            multiply_add_float64x4(&(sums_0[12 * i_8 + 4 * i_9]), &(passing[0]), &(held[4 * i_9]));
        }
      }
      __attribute__((opencl_unroll_hint))
      for (long i_10 = 0; i_10 <= 3; ++i_10)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_11 = 0; i_11 <= 2; ++i_11)
          store_local_float64x4(&(term_0[1024 * i_10 + 4 * origin_0 + 4 * i_11]), &(sums_0[12 * i_10 + 4 * i_11]));
      }
    }
    __attribute__((opencl_unroll_hint(1)))
    for (long i_12 = 0; i_12 <= 73; ++i_12)
    {
      origin_1 = ((3 * i_12 < 217) ? i_12 * 3 : 217);
      __attribute__((opencl_unroll_hint))
      for (long i_13 = 0; i_13 <= 3; ++i_13)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_14 = 0; i_14 <= 2; ++i_14)
          clear_float64x4(&(sums_1[12 * i_13 + 4 * i_14]));
      }
      __attribute__((opencl_unroll_hint(1)))
      for (long i_15 = 0; i_15 <= 255; ++i_15)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_16 = 0; i_16 <= 2; ++i_16)
        {
          entry_0[0] = input[220 * i_15 + origin_1 + i_16];
          broadcast_float64x4(&(held_0[4 * i_16]), &(entry_0[0]));
        }
        __attribute__((opencl_unroll_hint))
        for (long i_17 = 0; i_17 <= 3; ++i_17)
        {
          load_local_float64x4(&(passing_0[0]), &(term_0[1024 * i_17 + 4 * i_15]));
          __attribute__((opencl_unroll_hint))
          for (long i_18 = 0; i_18 <= 2; ++i_18)
            multiply_add_float64x4(&(sums_1[12 * i_17 + 4 * i_18]), &(passing_0[0]), &(held_0[4 * i_18]));
        }
      }
      __attribute__((opencl_unroll_hint))
      for (long i_19 = 0; i_19 <= 3; ++i_19)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_20 = 0; i_20 <= 2; ++i_20)
          store_local_float64x4(&(term_1[880 * i_19 + 4 * origin_1 + 4 * i_20]), &(sums_1[12 * i_19 + 4 * i_20]));
      }
    }
    __attribute__((opencl_unroll_hint(1)))
    for (long i_21 = 0; i_21 <= 93; ++i_21)
    {
      origin_2 = ((3 * i_21 < 277) ? i_21 * 3 : 277);
      __attribute__((opencl_unroll_hint))
      for (long i_22 = 0; i_22 <= 3; ++i_22)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_23 = 0; i_23 <= 2; ++i_23)
          clear_float64x4(&(sums_2[12 * i_22 + 4 * i_23]));
      }
      __attribute__((opencl_unroll_hint(1)))
      for (long i_24 = 0; i_24 <= 219; ++i_24)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_25 = 0; i_25 <= 2; ++i_25)
        {
          entry_1[0] = input_2[280 * i_24 + origin_2 + i_25];
          broadcast_float64x4(&(held_1[4 * i_25]), &(entry_1[0]));
        }
        __attribute__((opencl_unroll_hint))
        for (long i_26 = 0; i_26 <= 3; ++i_26)
        {
          load_local_float64x4(&(passing_1[0]), &(term_1[880 * i_26 + 4 * i_24]));
          __attribute__((opencl_unroll_hint))
          for (long i_27 = 0; i_27 <= 2; ++i_27)
            multiply_add_float64x4(&(sums_2[12 * i_26 + 4 * i_27]), &(passing_1[0]), &(held_1[4 * i_27]));
        }
      }
      __attribute__((opencl_unroll_hint))
      for (long i_28 = 0; i_28 <= 3; ++i_28)
      {
        __attribute__((opencl_unroll_hint))
        for (long i_29 = 0; i_29 <= 2; ++i_29)
        {
          __attribute__((opencl_unroll_hint))
          for (long lane_0 = 0; lane_0 <= 3; ++lane_0)
            output[280 * corner + 1120 * i_28 + 280 * lane_0 + origin_2 + i_29] = sums_2[12 * i_28 + 4 * i_29 + lane_0];
        }
      }
    }
  }
}
