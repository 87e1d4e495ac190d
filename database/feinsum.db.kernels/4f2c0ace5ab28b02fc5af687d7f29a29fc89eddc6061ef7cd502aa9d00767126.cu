#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
#define prefetch_line(from, bytes) \
  asm volatile("prefetch.global.L2 [%0];" :: "l"((const char *) (from) + (bytes)))
inline __device__ void atomic_add_float64(double *array, long long place, double value)
{
  if (place < 0) return;
  atomicAdd(array + place, value);
}
#define constant_float64(k, place) constant##k[place]

inline __device__ double gather_float64(const double *array, long long place)
{ double entry = {0}; if (place >= 0) entry = array[place]; return entry; }
inline __device__ long long locate_and_note(
  long long place, long long index, long long extent, long long stride, int *fault)
{
  *fault |= index >= extent;
  bool is_inside = (unsigned long long) index < (unsigned long long) extent;
  return place >= 0 && is_inside ? place + index * stride : -1;
}
__constant__ double constant0[56];

extern "C" __global__ void __launch_bounds__(64, 8) feinsum_kernel(long long const n0, long long const n1, double const *__restrict__ input, int const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output, int *__restrict__ fault)
{
  __builtin_assume(threadIdx.x < 64);
  long long element;
  long long element_0;
  long long element_1;
  long long element_10;
  long long element_11;
  long long element_12;
  long long element_13;
  long long element_2;
  long long element_3;
  long long element_4;
  long long element_5;
  long long element_6;
  long long element_7;
  long long element_8;
  long long element_9;
  long long first;
  int is_faulty[1];
  int length;
  double line[2 * 7];
  double line_0[2 * 8];
  double line_1[2 * 8];
  double line_2[2 * 8];
  double line_3[2 * 8];
  double line_4[2 * 7];
  double line_5[2 * 7];
  double line_6[2 * 7];
  double line_7[2 * 7];
  long long places[3 * 7];
  int seat;
  int seat_0;
  int seat_1;
  int seat_2;
  int seat_3;
  int seat_4;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  double sums[7];
  double *const exchange = (double *) (shared_pool + 0);
  double *const exchange_0 = (double *) (shared_pool + 7408);
  double *const exchange_1 = (double *) (shared_pool + 7408);
  double *const exchange_2 = (double *) (shared_pool + 0);

  is_faulty[0] = 0;
  first = 2 * ((n1 + 1) / 2) + -2 * (long long) (bIdx(x)) + -2;
  length = (int) (((n1 + -1 * first < 2) ? n1 + -1 * first : 2));
  if (128 * tIdx(x) < 4096 * length)
    prefetch_line(&(input[512 * first]), (0 + tIdx(x)) * 128);
  seat = (int) ((unsigned) (tIdx(x)) / 7);
  seat_0 = (int) ((unsigned) (tIdx(x)) % 7);
  if (tIdx(x) < 49)
  {
    #pragma unroll
    for (int turn = 0; turn <= 1; ++turn)
    {
      element = first + ((turn < length + -1) ? 0 + turn : length + -1);
      #pragma unroll
      for (int i = 0; i <= 6; ++i)
        line[7 * turn + i] = gather_float64(&(input_1[0]), locate_and_note(0, (long long) (input_0[343 * element + 49 * i + 7 * seat + seat_0]), n0, 1, &(is_faulty[0])));
    }
    #pragma unroll
    for (int turn_0 = 0; turn_0 <= 1; ++turn_0)
    {
      element_0 = first + ((turn_0 < length + -1) ? 0 + turn_0 : length + -1);
      #pragma unroll
      for (int i_0 = 0; i_0 <= 7; ++i_0)
        line_0[8 * turn_0 + i_0] = (double) (0);
      #pragma unroll
      for (int i_1 = 0; i_1 <= 6; ++i_1)
      {
        #pragma unroll
        for (int i_2 = 0; i_2 <= 7; ++i_2)
          line_0[8 * turn_0 + i_2] = line_0[8 * turn_0 + i_2] + constant_float64(0, 7 * i_2 + i_1) * line[7 * turn_0 + i_1];
      }
    }
    #pragma unroll
    for (int turn_1 = 0; turn_1 <= 1; ++turn_1)
    {
      element_1 = first + ((turn_1 < length + -1) ? 0 + turn_1 : length + -1);
      #pragma unroll
      for (int i_3 = 0; i_3 <= 7; ++i_3)
        exchange_2[392 * turn_1 + 49 * i_3 + 7 * seat + seat_0] = line_0[8 * turn_1 + i_3];
    }
  }
  __syncthreads() /* Barrier inserted due to s13 */;
  seat_1 = (int) ((unsigned) (tIdx(x)) / 7);
  seat_2 = (int) ((unsigned) (tIdx(x)) % 7);
  if (tIdx(x) < 56)
  {
    #pragma unroll
    for (int turn_2 = 0; turn_2 <= 1; ++turn_2)
    {
      element_2 = first + ((turn_2 < length + -1) ? 0 + turn_2 : length + -1);
      #pragma unroll
      for (int i_4 = 0; i_4 <= 7; ++i_4)
        line_1[8 * turn_2 + i_4] = (double) (0);
      #pragma unroll
      for (int i_5 = 0; i_5 <= 6; ++i_5)
      {
        #pragma unroll
        for (int i_6 = 0; i_6 <= 7; ++i_6)
          line_1[8 * turn_2 + i_6] = line_1[8 * turn_2 + i_6] + constant_float64(0, 7 * i_6 + i_5) * exchange_2[392 * turn_2 + 49 * seat_1 + 7 * seat_2 + i_5];
      }
    }
    #pragma unroll
    for (int turn_3 = 0; turn_3 <= 1; ++turn_3)
    {
      element_3 = first + ((turn_3 < length + -1) ? 0 + turn_3 : length + -1);
      #pragma unroll
      for (int i_7 = 0; i_7 <= 7; ++i_7)
        exchange_0[448 * turn_3 + 56 * seat_1 + 7 * i_7 + seat_2] = line_1[8 * turn_3 + i_7];
    }
  }
  __syncthreads() /* Barrier inserted due to s21 */;
  seat_3 = (int) ((unsigned) (tIdx(x)) / 8);
  seat_4 = (int) ((unsigned) (tIdx(x)) % 8);
  #pragma unroll
  for (int turn_4 = 0; turn_4 <= 1; ++turn_4)
  {
    element_4 = first + ((turn_4 < length + -1) ? 0 + turn_4 : length + -1);
    #pragma unroll
    for (int i_8 = 0; i_8 <= 7; ++i_8)
      line_2[8 * turn_4 + i_8] = (double) (0);
    #pragma unroll
    for (int i_9 = 0; i_9 <= 6; ++i_9)
    {
      #pragma unroll
      for (int i_10 = 0; i_10 <= 7; ++i_10)
        line_2[8 * turn_4 + i_10] = line_2[8 * turn_4 + i_10] + constant_float64(0, 7 * i_10 + i_9) * exchange_0[448 * turn_4 + 56 * seat_3 + 7 * seat_4 + i_9];
    }
  }
  #pragma unroll
  for (int turn_5 = 0; turn_5 <= 1; ++turn_5)
  {
    element_5 = first + ((turn_5 < length + -1) ? 0 + turn_5 : length + -1);
    #pragma unroll
    for (int i_11 = 0; i_11 <= 7; ++i_11)
      line_3[8 * turn_5 + i_11] = input[512 * element_5 + 64 * seat_3 + 8 * i_11 + seat_4] * line_2[8 * turn_5 + i_11];
  }
  #pragma unroll
  for (int turn_6 = 0; turn_6 <= 1; ++turn_6)
  {
    element_6 = first + ((turn_6 < length + -1) ? 0 + turn_6 : length + -1);
    #pragma unroll
    for (int i_12 = 0; i_12 <= 6; ++i_12)
      line_4[7 * turn_6 + i_12] = (double) (0);
    #pragma unroll
    for (int i_13 = 0; i_13 <= 7; ++i_13)
    {
      #pragma unroll
      for (int i_14 = 0; i_14 <= 6; ++i_14)
        line_4[7 * turn_6 + i_14] = line_4[7 * turn_6 + i_14] + constant_float64(0, 7 * i_13 + i_14) * line_3[8 * turn_6 + i_13];
    }
  }
  #pragma unroll
  for (int turn_7 = 0; turn_7 <= 1; ++turn_7)
  {
    element_7 = first + ((turn_7 < length + -1) ? 0 + turn_7 : length + -1);
    #pragma unroll
    for (int i_15 = 0; i_15 <= 6; ++i_15)
      exchange[464 * turn_7 + i_15 + 58 * seat_4 + 7 * seat_3] = line_4[7 * turn_7 + i_15];
  }
  __syncthreads() /* Barrier inserted due to s34 */;
  if (tIdx(x) < 56)
  {
    #pragma unroll
    for (int turn_8 = 0; turn_8 <= 1; ++turn_8)
    {
      element_8 = first + ((turn_8 < length + -1) ? 0 + turn_8 : length + -1);
      #pragma unroll
      for (int i_16 = 0; i_16 <= 6; ++i_16)
        line_5[7 * turn_8 + i_16] = (double) (0);
      #pragma unroll
      for (int i_17 = 0; i_17 <= 7; ++i_17)
      {
        #pragma unroll
        for (int i_18 = 0; i_18 <= 6; ++i_18)
          line_5[7 * turn_8 + i_18] = line_5[7 * turn_8 + i_18] + constant_float64(0, 7 * i_17 + i_18) * exchange[464 * turn_8 + seat_2 + 58 * i_17 + 7 * seat_1];
      }
    }
    #pragma unroll
    for (int turn_9 = 0; turn_9 <= 1; ++turn_9)
    {
      element_9 = first + ((turn_9 < length + -1) ? 0 + turn_9 : length + -1);
      #pragma unroll
      for (int i_19 = 0; i_19 <= 6; ++i_19)
        exchange_1[turn_9 + 119 * seat_2 + 17 * i_19 + 2 * seat_1] = line_5[7 * turn_9 + i_19];
    }
  }
  __syncthreads() /* Barrier inserted due to s40 */;
  if (tIdx(x) < 49)
  {
    #pragma unroll
    for (int turn_10 = 0; turn_10 <= 1; ++turn_10)
    {
      element_10 = first + ((turn_10 < length + -1) ? 0 + turn_10 : length + -1);
      #pragma unroll
      for (int i_20 = 0; i_20 <= 6; ++i_20)
        line_6[7 * turn_10 + i_20] = (double) (0);
      #pragma unroll
      for (int i_21 = 0; i_21 <= 7; ++i_21)
      {
        #pragma unroll
        for (int i_22 = 0; i_22 <= 6; ++i_22)
          line_6[7 * turn_10 + i_22] = line_6[7 * turn_10 + i_22] + constant_float64(0, 7 * i_21 + i_22) * exchange_1[turn_10 + 119 * seat + 17 * seat_0 + 2 * i_21];
      }
    }
    #pragma unroll
    for (int turn_11 = 0; turn_11 <= 1; ++turn_11)
    {
      element_11 = first + ((turn_11 < length + -1) ? 0 + turn_11 : length + -1);
      #pragma unroll
      for (int i_23 = 0; i_23 <= 6; ++i_23)
        line_7[7 * turn_11 + i_23] = line_6[7 * turn_11 + i_23];
    }
    #pragma unroll
    for (int i_24 = 0; i_24 <= 6; ++i_24)
    {
      places[i_24 + 14] = (long long) (-1);
      sums[i_24] = (double) (0);
    }
    #pragma unroll
    for (int turn_12 = 0; turn_12 <= 1; ++turn_12)
    {
      element_12 = first + ((turn_12 < length + -1) ? 0 + turn_12 : length + -1);
      #pragma unroll
      for (int i_25 = 0; i_25 <= 6; ++i_25)
        places[7 * turn_12 + i_25] = ((turn_12 < length) ? locate_and_note(0, (long long) (input_0[343 * element_12 + 49 * i_25 + 7 * seat + seat_0]), n0, 1, &(is_faulty[0])) : -1);
    }
    #pragma unroll
    for (int turn_13 = 0; turn_13 <= 1; ++turn_13)
    {
      element_13 = first + ((turn_13 < length + -1) ? 0 + turn_13 : length + -1);
      #pragma unroll
      for (int i_26 = 0; i_26 <= 6; ++i_26)
      {
        sums[i_26] = sums[i_26] + line_7[7 * turn_13 + i_26];
        atomic_add_float64(&(output[0]), ((places[7 * turn_13 + i_26] == places[7 * turn_13 + i_26 + 7]) ? -1 : places[7 * turn_13 + i_26]), sums[i_26]);
        sums[i_26] = ((places[7 * turn_13 + i_26] == places[7 * turn_13 + i_26 + 7]) ? sums[i_26] : (double) (0));
      }
    }
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
}
