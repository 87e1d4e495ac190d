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
  double entry_1[1];
  double entry_2[1];
  long first;
  double held[3 * 4];
  double held_0[4];
  double held_1[3 * 4];
  double held_2[4];
  long origin;
  long origin_0;
  double passing[4];
  double passing_0[4];
  double passing_1[4];
  double passing_2[4];
  long share;
  __local unsigned char shared_pool[30528] __attribute__ ((aligned (16)));
  double sums[2 * 4];
  double sums_0[4 * 3 * 4];
  double sums_1[4];
  double sums_2[3 * 3 * 4];
  double sums_3[4];
  long task;
  long visits;
  __local double *const term = (__local double *) (shared_pool + 0);
  __local double *const term_0 = (__local double *) (shared_pool + 2880);

  count = (n0 + 95) / 96;
  share = (1 * count * 2 + 15) / 16;
  first = gid(0) * share;
  visits = ((2 * count + -1 * first < share) ? 1 * count * 2 + -1 * first : share);
  __attribute__((opencl_unroll_hint(1)))
  for (long visit = 0; visit <= visits + -1; ++visit)
  {
    task = first + visit;
    corner = ((((96 * (task / 2) < n0 + -96) ? (task / 2) * 96 : n0 + -96) < 0) ? 0 : ((96 * (task / 2) < n0 + -96) ? (task / 2) * 96 : n0 + -96));
    corner_0 = task % 2;
    if ((visit == 0 || task % (1 * count * 2) == 0))
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i = 0; i <= 2; ++i)
      {
        __attribute__((opencl_unroll_hint(1)))
        for (long i_0 = 0; i_0 <= 2; ++i_0)
        {
          __attribute__((opencl_unroll_hint(1)))
          for (long i_1 = 0; i_1 <= 4; ++i_1)
          {
            origin = 2 * i_1;
            __attribute__((opencl_unroll_hint))
            for (long i_2 = 0; i_2 <= 1; ++i_2)
            {
              __attribute__((opencl_unroll_hint))
              for (long lane = 0; lane <= 3; ++lane)
                sums[4 * i_2 + lane] = input_2[100 * i + 10 * ((4 * i_0 < 6) ? (i_0 + 0) * 4 : 6) + 10 * lane + origin + i_2];
            }
            __attribute__((opencl_unroll_hint))
            for (long i_3 = 0; i_3 <= 1; ++i_3)
              store_local_float64x4(&(term[120 * i + 40 * i_0 + 4 * origin + 4 * i_3]), &(sums[4 * i_3]));
          }
        }
      }
    }
    if (!(n0 < 96))
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_4 = 0; i_4 <= 23; ++i_4)
      {
        __attribute__((opencl_unroll_hint(1)))
        for (long i_5 = 0; i_5 <= 2; ++i_5)
        {
          origin_0 = 4 * i_4;
          if (0 == 0 && i_5 == 0)
          {
            __attribute__((opencl_unroll_hint(4)))
            for (long line = 0; line <= 4; ++line)
              prefetch_line(&(((corner_0 == 0) ? input : input_0)[10 * ((corner + 96 < n0 + -96) ? corner + 96 : n0 + -96) + 10 * origin_0]), line * 64);
          }
          __attribute__((opencl_unroll_hint))
          for (long i_6 = 0; i_6 <= 3; ++i_6)
          {
            __attribute__((opencl_unroll_hint))
            for (long i_7 = 0; i_7 <= 2; ++i_7)
              clear_float64x4(&(sums_0[12 * i_6 + 4 * i_7]));
          }
          __attribute__((opencl_unroll_hint(1)))
          for (long i_8 = 0; i_8 <= 9; ++i_8)
          {
            __attribute__((opencl_unroll_hint))
            for (long i_9 = 0; i_9 <= 2; ++i_9)
              load_local_float64x4(&(held[4 * i_9]), &(term[120 * i_9 + 40 * i_5 + 4 * i_8]));
            __attribute__((opencl_unroll_hint))
            for (long i_10 = 0; i_10 <= 3; ++i_10)
            {
              entry[0] = ((corner_0 == 0) ? input : input_0)[10 * corner + 10 * origin_0 + 10 * i_10 + i_8];
              broadcast_float64x4(&(passing[0]), &(entry[0]));
              __attribute__((opencl_unroll_hint))
              for (long i_11 = 0; i_11 <= 2; ++i_11)
                multiply_add_float64x4(&(sums_0[12 * i_10 + 4 * i_11]), &(passing[0]), &(held[4 * i_11]));
            }
          }
          __attribute__((opencl_unroll_hint))
          for (long i_12 = 0; i_12 <= 3; ++i_12)
          {
            __attribute__((opencl_unroll_hint))
            for (long i_13 = 0; i_13 <= 2; ++i_13)
              store_local_float64x4(&(term_0[36 * origin_0 + 36 * i_12 + 12 * i_5 + 4 * i_13]), &(sums_0[12 * i_12 + 4 * i_13]));
          }
        }
      }
    }
    if ((n0 < 96))
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_14 = 0; i_14 <= 95; ++i_14)
      {
        __attribute__((opencl_unroll_hint(1)))
        for (long i_15 = 0; i_15 <= 2; ++i_15)
        {
          __attribute__((opencl_unroll_hint(1)))
          for (long i_16 = 0; i_16 <= 2; ++i_16)
          {
            clear_float64x4(&(sums_1[0]));
            __attribute__((opencl_unroll_hint(1)))
            for (long i_17 = 0; i_17 <= 9; ++i_17)
            {
              entry_0[0] = ((corner_0 == 0) ? input : input_0)[10 * ((corner + i_14 < n0 + -1) ? corner + i_14 + 0 : n0 + -1) + i_17];
              broadcast_float64x4(&(held_0[0]), &(entry_0[0]));
              load_local_float64x4(&(passing_0[0]), &(term[120 * i_16 + 40 * i_15 + 4 * i_17]));
              multiply_add_float64x4(&(sums_1[0]), &(passing_0[0]), &(held_0[0]));
            }
            store_local_float64x4(&(term_0[36 * i_14 + 12 * i_15 + 4 * i_16]), &(sums_1[0]));
          }
        }
      }
    }
    if (!(n0 < 96))
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_18 = 0; i_18 <= 95; ++i_18)
      {
        if (0 == 0)
        {
          __attribute__((opencl_unroll_hint(1)))
          for (long run = 0; run <= 2; ++run)
          {
            __attribute__((opencl_unroll_hint(1)))
            for (long run_0 = 0; run_0 <= 2; ++run_0)
              prefetch_line(&(input_1[3 * (0 + run) * n0 + (0 + run_0) * n0 + ((corner + 96 < n0 + -96) ? corner + 96 : n0 + -96) + i_18]), 0);
          }
        }
        __attribute__((opencl_unroll_hint))
        for (long i_19 = 0; i_19 <= 2; ++i_19)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_20 = 0; i_20 <= 2; ++i_20)
            clear_float64x4(&(sums_2[12 * i_19 + 4 * i_20]));
        }
        __attribute__((opencl_unroll_hint))
        for (long i_21 = 0; i_21 <= 2; ++i_21)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_22 = 0; i_22 <= 2; ++i_22)
          {
            entry_1[0] = input_1[3 * (0 + 0 + i_22) * n0 + (0 + i_21 + 0) * n0 + corner + i_18];
            broadcast_float64x4(&(held_1[4 * i_22]), &(entry_1[0]));
          }
          __attribute__((opencl_unroll_hint))
          for (long i_23 = 0; i_23 <= 2; ++i_23)
          {
            load_local_float64x4(&(passing_1[0]), &(term_0[36 * i_18 + 12 * i_23 + 4 * i_21]));
            __attribute__((opencl_unroll_hint))
            for (long i_24 = 0; i_24 <= 2; ++i_24)
              multiply_add_float64x4(&(sums_2[12 * i_24 + 4 * i_23]), &(passing_1[0]), &(held_1[4 * i_24]));
          }
        }
        __attribute__((opencl_unroll_hint))
        for (long i_25 = 0; i_25 <= 2; ++i_25)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_26 = 0; i_26 <= 2; ++i_26)
            store_global_float64x4(&(((corner_0 == 0) ? output : output_0)[10 * (0 + 0 + i_25) * n0 + 10 * corner + 10 * i_18 + ((4 * i_26 < 6) ? (0 + i_26) * 4 : 6)]), &(sums_2[12 * i_25 + 4 * i_26]));
        }
      }
    }
    if ((n0 < 96))
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_27 = 0; i_27 <= 2; ++i_27)
      {
        __attribute__((opencl_unroll_hint(1)))
        for (long i_28 = 0; i_28 <= 95; ++i_28)
        {
          __attribute__((opencl_unroll_hint(1)))
          for (long i_29 = 0; i_29 <= 2; ++i_29)
          {
            clear_float64x4(&(sums_3[0]));
            __attribute__((opencl_unroll_hint))
            for (long i_30 = 0; i_30 <= 2; ++i_30)
            {
              entry_2[0] = input_1[3 * (0 + i_27 + 0) * n0 + (0 + i_30 + 0) * n0 + ((corner + i_28 < n0 + -1) ? corner + i_28 + 0 : n0 + -1)];
              broadcast_float64x4(&(held_2[0]), &(entry_2[0]));
              load_local_float64x4(&(passing_2[0]), &(term_0[36 * i_28 + 12 * i_29 + 4 * i_30]));
              multiply_add_float64x4(&(sums_3[0]), &(passing_2[0]), &(held_2[0]));
            }
            store_global_float64x4(&(((corner_0 == 0) ? output : output_0)[10 * (0 + i_27 + 0) * n0 + 10 * ((corner + i_28 < n0 + -1) ? corner + i_28 + 0 : n0 + -1) + ((4 * i_29 < 6) ? (i_29 + 0) * 4 : 6)]), &(sums_3[0]));
          }
        }
      }
    }
  }
}
