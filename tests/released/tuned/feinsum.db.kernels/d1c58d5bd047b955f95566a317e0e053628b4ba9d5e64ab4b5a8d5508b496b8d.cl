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

__kernel void __attribute__ ((reqd_work_group_size(1, 1, 1))) feinsum_kernel(__global double const *__restrict__ input, __global double const *__restrict__ input_0, __global double const *__restrict__ input_1, __global double *__restrict__ output)
{
  long corner;
  double entry[1];
  double entry_0[1];
  double held[3 * 4];
  double held_0[3 * 4];
  long origin;
  long origin_0;
  long origin_1;
  long origin_2;
  long origin_3;
  double passing[4];
  double passing_0[4];
  __local unsigned char shared_pool[49152] __attribute__ ((aligned (16)));
  double sums[2 * 4];
  double sums_0[4 * 3 * 4];
  double sums_1[3 * 4 * 4];
  long task;
  long visits;
  __local double *const term = (__local double *) (shared_pool + 0);
  __local double *const term_0 = (__local double *) (shared_pool + 28672);

  visits = ((-1 * gid(0) + 2 < 1) ? 2 + -1 * gid(0) : 1);
  __attribute__((opencl_unroll_hint(1)))
  for (long visit = 0; visit <= visits + -1; ++visit)
  {
    task = gid(0) + visit;
    corner = 32 * task;
    __attribute__((opencl_unroll_hint(1)))
    for (long i = 0; i <= 111; ++i)
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_0 = 0; i_0 <= 3; ++i_0)
      {
        origin = 2 * i_0;
        __attribute__((opencl_unroll_hint))
        for (long i_1 = 0; i_1 <= 1; ++i_1)
          load_global_float64x4(&(sums[4 * i_1]), &(input_1[64 * i + corner + 4 * origin + 4 * i_1]));
        __attribute__((opencl_unroll_hint))
        for (long i_2 = 0; i_2 <= 1; ++i_2)
          store_local_float64x4(&(term[32 * i + 4 * origin + 4 * i_2]), &(sums[4 * i_2]));
      }
    }
    __attribute__((opencl_unroll_hint(1)))
    for (long i_3 = 0; i_3 <= 1; ++i_3)
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_4 = 0; i_4 <= 26; ++i_4)
      {
        origin_0 = 4 * i_3;
        origin_1 = ((3 * i_4 < 77) ? i_4 * 3 : 77);
        __attribute__((opencl_unroll_hint))
        for (long i_5 = 0; i_5 <= 3; ++i_5)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_6 = 0; i_6 <= 2; ++i_6)
            clear_float64x4(&(sums_0[12 * i_5 + 4 * i_6]));
        }
        __attribute__((opencl_unroll_hint(1)))
        for (long i_7 = 0; i_7 <= 111; ++i_7)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_8 = 0; i_8 <= 2; ++i_8)
          {
            entry[0] = input[112 * origin_1 + 112 * i_8 + i_7];
            broadcast_float64x4(&(held[4 * i_8]), &(entry[0]));
          }
          __attribute__((opencl_unroll_hint))
          for (long i_9 = 0; i_9 <= 3; ++i_9)
          {
            load_local_float64x4(&(passing[0]), &(term[32 * i_7 + 4 * origin_0 + 4 * i_9]));
            __attribute__((opencl_unroll_hint))
            for (long i_10 = 0; i_10 <= 2; ++i_10)
              multiply_add_float64x4(&(sums_0[12 * i_9 + 4 * i_10]), &(passing[0]), &(held[4 * i_10]));
          }
        }
        __attribute__((opencl_unroll_hint))
        for (long i_11 = 0; i_11 <= 3; ++i_11)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_12 = 0; i_12 <= 2; ++i_12)
            store_local_float64x4(&(term_0[320 * origin_0 + 320 * i_11 + 4 * origin_1 + 4 * i_12]), &(sums_0[12 * i_11 + 4 * i_12]));
        }
      }
    }
    __attribute__((opencl_unroll_hint(1)))
    for (long i_13 = 0; i_13 <= 31; ++i_13)
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_14 = 0; i_14 <= 1; ++i_14)
      {
        origin_2 = 3 * i_13;
        origin_3 = 4 * i_14;
        __attribute__((opencl_unroll_hint))
        for (long i_15 = 0; i_15 <= 2; ++i_15)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_16 = 0; i_16 <= 3; ++i_16)
            clear_float64x4(&(sums_1[16 * i_15 + 4 * i_16]));
        }
        __attribute__((opencl_unroll_hint(1)))
        for (long i_17 = 0; i_17 <= 79; ++i_17)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_18 = 0; i_18 <= 2; ++i_18)
          {
            entry_0[0] = input_0[80 * origin_2 + 80 * i_18 + i_17];
            broadcast_float64x4(&(held_0[4 * i_18]), &(entry_0[0]));
          }
          __attribute__((opencl_unroll_hint))
          for (long i_19 = 0; i_19 <= 3; ++i_19)
          {
            load_local_float64x4(&(passing_0[0]), &(term_0[320 * origin_3 + 320 * i_19 + 4 * i_17]));
            __attribute__((opencl_unroll_hint))
            for (long i_20 = 0; i_20 <= 2; ++i_20)
              multiply_add_float64x4(&(sums_1[16 * i_20 + 4 * i_19]), &(passing_0[0]), &(held_0[4 * i_20]));
          }
        }
        __attribute__((opencl_unroll_hint))
        for (long i_21 = 0; i_21 <= 2; ++i_21)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_22 = 0; i_22 <= 3; ++i_22)
            store_global_float64x4(&(output[64 * origin_2 + 64 * i_21 + corner + 4 * origin_3 + 4 * i_22]), &(sums_1[16 * i_21 + 4 * i_22]));
        }
      }
    }
  }
}
