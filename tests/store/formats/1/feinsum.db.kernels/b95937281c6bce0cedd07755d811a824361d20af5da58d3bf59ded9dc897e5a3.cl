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

__kernel void __attribute__ ((reqd_work_group_size(1, 1, 1))) feinsum_kernel(long const n0, __global double const *__restrict__ input, __global double const *__restrict__ input_0, __global double const *__restrict__ input_1, __global double const *__restrict__ input_2, __global double *__restrict__ output, __global double *__restrict__ output_0)
{
  long corner;
  long corner_0;
  long count;
  double entry[1];
  double entry_0[1];
  long first;
  double held[4];
  double held_0[4];
  double held_1[3 * 4];
  double held_2[4];
  double passing[4];
  double passing_0[4];
  double passing_1[4];
  double passing_2[4];
  long share;
  __local unsigned char shared_pool[4608] __attribute__ ((aligned (16)));
  double sums[4 * 3 * 4];
  double sums_0[4];
  double sums_1[3 * 4 * 4];
  double sums_2[4];
  long task;
  long visits;
  __local double *const term = (__local double *) (shared_pool + 0);

  count = (n0 + 47) / 48;
  share = (1 * count * 2 + 15) / 16;
  first = gid(0) * share;
  visits = ((2 * count + -1 * first < share) ? 1 * count * 2 + -1 * first : share);
  __attribute__((opencl_unroll_hint(1)))
  for (long visit = 0; visit <= visits + -1; ++visit)
  {
    task = first + visit;
    corner = ((((48 * (task / 2) < n0 + -48) ? (task / 2) * 48 : n0 + -48) < 0) ? 0 : ((48 * (task / 2) < n0 + -48) ? (task / 2) * 48 : n0 + -48));
    corner_0 = task % 2;
    if (!(n0 < 48))
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i = 0; i <= 11; ++i)
      {
        if (0 == 0)
        {
          __attribute__((opencl_unroll_hint(2)))
          for (long line = 0; line <= 1; ++line)
            prefetch_line(&(((corner_0 == 0) ? input : input_0)[4 * ((corner + 48 < n0 + -48) ? corner + 48 : n0 + -48) + 16 * i]), line * 64);
        }
        __attribute__((opencl_unroll_hint))
        for (long i_0 = 0; i_0 <= 3; ++i_0)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_1 = 0; i_1 <= 2; ++i_1)
            clear_float64x4(&(sums[12 * i_0 + 4 * i_1]));
        }
        __attribute__((opencl_unroll_hint(1)))
        for (long i_2 = 0; i_2 <= 3; ++i_2)
        {
          __attribute__((opencl_unroll_hint))
          for (long lane = 0; lane <= 3; ++lane)
            held[lane] = ((corner_0 == 0) ? input : input_0)[4 * corner + 16 * i + 4 * lane + i_2];
          __attribute__((opencl_unroll_hint))
          for (long i_3 = 0; i_3 <= 3; ++i_3)
          {
            __attribute__((opencl_unroll_hint))
            for (long i_4 = 0; i_4 <= 2; ++i_4)
            {
              entry[0] = input_2[16 * i_4 + 4 * i_3 + i_2];
              broadcast_float64x4(&(passing[0]), &(entry[0]));
              multiply_add_float64x4(&(sums[12 * i_3 + 4 * i_4]), &(passing[0]), &(held[0]));
            }
          }
        }
        __attribute__((opencl_unroll_hint))
        for (long i_5 = 0; i_5 <= 3; ++i_5)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_6 = 0; i_6 <= 2; ++i_6)
            store_local_float64x4(&(term[48 * i + 12 * i_5 + 4 * i_6]), &(sums[12 * i_5 + 4 * i_6]));
        }
      }
    }
    if ((n0 < 48))
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_7 = 0; i_7 <= 11; ++i_7)
      {
        __attribute__((opencl_unroll_hint(1)))
        for (long i_8 = 0; i_8 <= 3; ++i_8)
        {
          __attribute__((opencl_unroll_hint(1)))
          for (long i_9 = 0; i_9 <= 2; ++i_9)
          {
            clear_float64x4(&(sums_0[0]));
            __attribute__((opencl_unroll_hint(1)))
            for (long i_10 = 0; i_10 <= 3; ++i_10)
            {
              __attribute__((opencl_unroll_hint))
              for (long lane_0 = 0; lane_0 <= 3; ++lane_0)
                held_0[lane_0] = ((corner_0 == 0) ? input : input_0)[4 * ((corner + 4 * i_7 + lane_0 < n0 + -1) ? corner + (i_7 + 0) * 4 + lane_0 : n0 + -1) + i_10];
              entry_0[0] = input_2[16 * i_9 + 4 * i_8 + i_10];
              broadcast_float64x4(&(passing_0[0]), &(entry_0[0]));
              multiply_add_float64x4(&(sums_0[0]), &(passing_0[0]), &(held_0[0]));
            }
            store_local_float64x4(&(term[48 * i_7 + 12 * i_8 + 4 * i_9]), &(sums_0[0]));
          }
        }
      }
    }
    if (!(n0 < 48))
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_11 = 0; i_11 <= 11; ++i_11)
      {
        if (0 == 0)
        {
          __attribute__((opencl_unroll_hint(1)))
          for (long run = 0; run <= 2; ++run)
          {
            __attribute__((opencl_unroll_hint(1)))
            for (long run_0 = 0; run_0 <= 2; ++run_0)
              prefetch_line(&(input_1[3 * (0 + run) * n0 + (0 + run_0) * n0 + ((corner + 48 < n0 + -48) ? corner + 48 : n0 + -48) + 4 * i_11]), 0);
          }
        }
        __attribute__((opencl_unroll_hint))
        for (long i_12 = 0; i_12 <= 2; ++i_12)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_13 = 0; i_13 <= 3; ++i_13)
            clear_float64x4(&(sums_1[16 * i_12 + 4 * i_13]));
        }
        __attribute__((opencl_unroll_hint))
        for (long i_14 = 0; i_14 <= 2; ++i_14)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_15 = 0; i_15 <= 2; ++i_15)
            load_global_float64x4(&(held_1[4 * i_15]), &(input_1[3 * (0 + 0 + i_15) * n0 + (0 + i_14 + 0) * n0 + corner + 4 * i_11]));
          __attribute__((opencl_unroll_hint))
          for (long i_16 = 0; i_16 <= 3; ++i_16)
          {
            load_local_float64x4(&(passing_1[0]), &(term[48 * i_11 + 12 * i_16 + 4 * i_14]));
            __attribute__((opencl_unroll_hint))
            for (long i_17 = 0; i_17 <= 2; ++i_17)
              multiply_add_float64x4(&(sums_1[16 * i_17 + 4 * i_16]), &(passing_1[0]), &(held_1[4 * i_17]));
          }
        }
        __attribute__((opencl_unroll_hint))
        for (long i_18 = 0; i_18 <= 2; ++i_18)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_19 = 0; i_19 <= 3; ++i_19)
          {
            __attribute__((opencl_unroll_hint))
            for (long lane_1 = 0; lane_1 <= 3; ++lane_1)
              ((corner_0 == 0) ? output : output_0)[4 * (0 + 0 + i_18) * n0 + 4 * corner + 16 * i_11 + 4 * lane_1 + i_19] = sums_1[16 * i_18 + 4 * i_19 + lane_1];
          }
        }
      }
    }
    if ((n0 < 48))
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_20 = 0; i_20 <= 2; ++i_20)
      {
        __attribute__((opencl_unroll_hint(1)))
        for (long i_21 = 0; i_21 <= 11; ++i_21)
        {
          __attribute__((opencl_unroll_hint(1)))
          for (long i_22 = 0; i_22 <= 3; ++i_22)
          {
            clear_float64x4(&(sums_2[0]));
            __attribute__((opencl_unroll_hint))
            for (long i_23 = 0; i_23 <= 2; ++i_23)
            {
              __attribute__((opencl_unroll_hint))
              for (long lane_2 = 0; lane_2 <= 3; ++lane_2)
                held_2[lane_2] = input_1[3 * (0 + i_20 + 0) * n0 + (0 + i_23 + 0) * n0 + ((corner + 4 * i_21 + lane_2 < n0 + -1) ? corner + (i_21 + 0) * 4 + lane_2 : n0 + -1)];
              load_local_float64x4(&(passing_2[0]), &(term[48 * i_21 + 12 * i_22 + 4 * i_23]));
              multiply_add_float64x4(&(sums_2[0]), &(passing_2[0]), &(held_2[0]));
            }
            __attribute__((opencl_unroll_hint))
            for (long lane_3 = 0; lane_3 <= 3; ++lane_3)
              ((corner_0 == 0) ? output : output_0)[4 * (0 + i_20 + 0) * n0 + 4 * ((corner + 4 * i_21 + lane_3 < n0 + -1) ? corner + (i_21 + 0) * 4 + lane_3 : n0 + -1) + i_22] = sums_2[lane_3];
          }
        }
      }
    }
  }
}
