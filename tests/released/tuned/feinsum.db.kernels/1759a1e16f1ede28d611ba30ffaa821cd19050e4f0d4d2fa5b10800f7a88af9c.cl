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
#define tanh_float64x4(to, a) (*(float64x4 *) (to) = tanh(*(float64x4 *) (a)))

__kernel void __attribute__ ((reqd_work_group_size(1, 1, 1))) feinsum_kernel(long const n0, __global double const *__restrict__ input, __global double const *__restrict__ input_0, __global double const *__restrict__ input_1, __global double const *__restrict__ input_2, __global double *__restrict__ output)
{
  long corner;
  long count;
  double entry[1];
  double entry_0[1];
  double entry_1[1];
  double entry_2[1];
  long first;
  double held[2 * 4];
  double held_0[4];
  double held_1[2 * 4];
  double held_2[4];
  long origin;
  long origin_0;
  long origin_1;
  double passing[4];
  double passing_0[4];
  double passing_1[4];
  double passing_2[4];
  long share;
  __local unsigned char shared_pool[6144] __attribute__ ((aligned (16)));
  double sums[6 * 2 * 4];
  double sums_0[4];
  double sums_1[6 * 2 * 4];
  double sums_2[4];
  long task;
  double values[4];
  long visits;
  __local double *const term = (__local double *) (shared_pool + 0);
  __local double *const term_0 = (__local double *) (shared_pool + 3072);

  count = (n0 + 11) / 12;
  share = (1 * count + 15) / 16;
  first = gid(0) * share;
  visits = ((count + -1 * first < share) ? 1 * count + -1 * first : share);
  __attribute__((opencl_unroll_hint(1)))
  for (long visit = 0; visit <= visits + -1; ++visit)
  {
    task = first + visit;
    corner = ((((12 * task < n0 + -12) ? task * 12 : n0 + -12) < 0) ? 0 : ((12 * task < n0 + -12) ? task * 12 : n0 + -12));
    if (!(n0 < 12))
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i = 0; i <= 1; ++i)
      {
        __attribute__((opencl_unroll_hint(1)))
        for (long i_0 = 0; i_0 <= 3; ++i_0)
        {
          origin = 6 * i;
          origin_0 = 2 * i_0;
          if (4 * i + i_0 < 8)
          {
            __attribute__((opencl_unroll_hint(4)))
            for (long line = 0; line <= 4; ++line)
              prefetch_line(&(input[24 * corner]), 2304 + (0 + (4 * i + i_0) * 5 + line) * 64);
          }
          if (4 * i + i_0 < 1)
            prefetch_line(&(output[8 * corner]), 768 + (0 + (4 * i + i_0) * 1 + 0) * 64);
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
              store_local_float64x4(&(term[32 * origin + 32 * i_7 + 4 * origin_0 + 4 * i_8]), &(sums[8 * i_7 + 4 * i_8]));
          }
        }
      }
    }
    if (n0 < 12)
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_9 = 0; i_9 <= 11; ++i_9)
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
          store_local_float64x4(&(term[32 * i_9 + 4 * i_10]), &(sums_0[0]));
        }
      }
    }
    __attribute__((opencl_unroll_hint(1)))
    for (long i_12 = 0; i_12 <= 11; ++i_12)
    {
      __attribute__((opencl_unroll_hint))
      for (long i_13 = 0; i_13 <= 7; ++i_13)
      {
        __attribute__((opencl_unroll_hint))
        for (long lane = 0; lane <= 3; ++lane)
          values[lane] = input_1[4 * i_13 + lane] + term[32 * i_12 + 4 * i_13 + lane];
        tanh_float64x4(&(values[0]), &(values[0]));
        store_local_float64x4(&(term_0[32 * i_12 + 4 * i_13]), &(values[0]));
      }
    }
    if (!(n0 < 12))
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_14 = 0; i_14 <= 1; ++i_14)
      {
        origin_1 = 6 * i_14;
        if (i_14 < 2)
        {
          __attribute__((opencl_unroll_hint(4)))
          for (long line_0 = 0; line_0 <= 5; ++line_0)
            prefetch_line(&(output[8 * corner]), 768 + (1 + i_14 * 6 + line_0) * 64);
        }
        __attribute__((opencl_unroll_hint))
        for (long i_15 = 0; i_15 <= 5; ++i_15)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_16 = 0; i_16 <= 1; ++i_16)
            clear_float64x4(&(sums_1[8 * i_15 + 4 * i_16]));
        }
        __attribute__((opencl_unroll_hint(1)))
        for (long i_17 = 0; i_17 <= 31; ++i_17)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_18 = 0; i_18 <= 1; ++i_18)
            load_global_float64x4(&(held_1[4 * i_18]), &(input_2[8 * i_17 + 4 * i_18]));
          __attribute__((opencl_unroll_hint))
          for (long i_19 = 0; i_19 <= 5; ++i_19)
          {
            entry_1[0] = term_0[32 * origin_1 + 32 * i_19 + i_17];
            broadcast_float64x4(&(passing_1[0]), &(entry_1[0]));
            __attribute__((opencl_unroll_hint))
            for (long i_20 = 0; i_20 <= 1; ++i_20)
              multiply_add_float64x4(&(sums_1[8 * i_19 + 4 * i_20]), &(passing_1[0]), &(held_1[4 * i_20]));
          }
        }
        __attribute__((opencl_unroll_hint))
        for (long i_21 = 0; i_21 <= 5; ++i_21)
        {
          __attribute__((opencl_unroll_hint))
          for (long i_22 = 0; i_22 <= 1; ++i_22)
            store_global_float64x4(&(output[8 * corner + 8 * origin_1 + 8 * i_21 + 4 * i_22]), &(sums_1[8 * i_21 + 4 * i_22]));
        }
      }
    }
    if (n0 < 12)
    {
      __attribute__((opencl_unroll_hint(1)))
      for (long i_23 = 0; i_23 <= 11; ++i_23)
      {
        __attribute__((opencl_unroll_hint(1)))
        for (long i_24 = 0; i_24 <= 1; ++i_24)
        {
          clear_float64x4(&(sums_2[0]));
          __attribute__((opencl_unroll_hint(1)))
          for (long i_25 = 0; i_25 <= 31; ++i_25)
          {
            entry_2[0] = term_0[32 * i_23 + i_25];
            broadcast_float64x4(&(held_2[0]), &(entry_2[0]));
            load_global_float64x4(&(passing_2[0]), &(input_2[8 * i_25 + 4 * i_24]));
            multiply_add_float64x4(&(sums_2[0]), &(passing_2[0]), &(held_2[0]));
          }
          store_global_float64x4(&(output[8 * ((corner + i_23 < n0 + -1) ? corner + i_23 + 0 : n0 + -1) + 4 * i_24]), &(sums_2[0]));
        }
      }
    }
  }
}
