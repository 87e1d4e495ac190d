#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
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
#define stream_float64(entry) __ldcs(entry)

__constant__ double constant0[36];

extern "C" __global__ void __launch_bounds__(128, 2) feinsum_kernel(long long const n0, long long const n1, int const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output, int *__restrict__ fault)
{
  __builtin_assume(threadIdx.x < 128);
  long long element;
  long long element_0;
  long long element_1;
  long long element_10;
  long long element_11;
  long long element_12;
  long long element_13;
  long long element_14;
  long long element_15;
  long long element_16;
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
  double line[6];
  double line_0[6];
  double line_1[6];
  double line_2[6];
  double line_3[6];
  double line_4[6];
  double line_5[6];
  double line_6[6];
  double line_7[6];
  double line_8[6];
  double line_9[6];
  long long places[2 * 6];
  int seat;
  int seat_0;
  int seat_1;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  double sums[6];
  double *const exchange = (double *) (shared_pool + 0);
  double *const exchange_0 = (double *) (shared_pool + 0);
  double *const exchange_1 = (double *) (shared_pool + 0);
  double *const exchange_2 = (double *) (shared_pool + 0);
  double *const exchange_3 = (double *) (shared_pool + 5472);
  double *const exchange_4 = (double *) (shared_pool + 5472);
  double *const exchange_5 = (double *) (shared_pool + 5472);

  is_faulty[0] = 0;
  first = 3 * ((n1 + 2) / 3) + -3 * (long long) (bIdx(x)) + -3;
  length = (int) (((n1 + -1 * first < 3) ? n1 + -1 * first : 3));
  seat = (int) ((unsigned) (tIdx(x)) / 36);
  seat_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 6)) % 6);
  seat_1 = (int) ((unsigned) (tIdx(x)) % 6);
  if (tIdx(x) < 108)
  {
    element = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i = 0; i <= 5; ++i)
      line[i] = gather_float64(&(input_0[0]), locate_and_note(0, (long long) (input[216 * element + 36 * i + 6 * seat_0 + seat_1]), n0, 1, &(is_faulty[0])));
    element_0 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_0 = 0; i_0 <= 5; ++i_0)
      exchange[246 * seat + 41 * i_0 + 6 * seat_0 + seat_1] = line[i_0];
    element_1 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_1 = 0; i_1 <= 5; ++i_1)
      line_0[i_1] = (double) (0);
    #pragma unroll
    for (int i_2 = 0; i_2 <= 5; ++i_2)
    {
      #pragma unroll
      for (int i_3 = 0; i_3 <= 5; ++i_3)
        line_0[i_3] = line_0[i_3] + constant_float64(0, 6 * i_3 + i_2) * line[i_2];
    }
  }
  __syncthreads() /* Barrier inserted due to s13 */;
  if (tIdx(x) < 108)
  {
    element_2 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_4 = 0; i_4 <= 5; ++i_4)
      line_1[i_4] = (double) (0);
    #pragma unroll
    for (int i_5 = 0; i_5 <= 5; ++i_5)
    {
      #pragma unroll
      for (int i_6 = 0; i_6 <= 5; ++i_6)
        line_1[i_6] = line_1[i_6] + constant_float64(0, 6 * i_6 + i_5) * exchange[246 * seat + 41 * seat_1 + 6 * seat_0 + i_5];
    }
    element_3 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_7 = 0; i_7 <= 5; ++i_7)
      line_2[i_7] = (double) (0);
    #pragma unroll
    for (int i_8 = 0; i_8 <= 5; ++i_8)
    {
      #pragma unroll
      for (int i_9 = 0; i_9 <= 5; ++i_9)
        line_2[i_9] = line_2[i_9] + constant_float64(0, 6 * i_9 + i_8) * exchange[246 * seat + 41 * seat_0 + 6 * i_8 + seat_1];
    }
  }
  __syncthreads() /* Barrier inserted due to s20 */;
  if (tIdx(x) < 108)
  {
    element_4 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_10 = 0; i_10 <= 5; ++i_10)
      exchange_0[seat + 115 * seat_1 + 18 * seat_0 + 3 * i_10] = line_1[i_10];
    element_5 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_11 = 0; i_11 <= 5; ++i_11)
      exchange_3[228 * seat + 38 * seat_0 + 6 * i_11 + seat_1] = line_2[i_11];
  }
  __syncthreads() /* Barrier inserted due to s25 */;
  if (tIdx(x) < 108)
  {
    element_6 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_12 = 0; i_12 <= 5; ++i_12)
      line_3[i_12] = exchange_0[seat + 115 * i_12 + 18 * seat_0 + 3 * seat_1] * stream_float64(&(input_1[1080 * n1 + 216 * element_6 + 36 * i_12 + 6 * seat_0 + seat_1])) + line_0[i_12] * stream_float64(&(input_1[648 * n1 + 216 * element_6 + 36 * i_12 + 6 * seat_0 + seat_1])) + stream_float64(&(input_1[216 * n1 + 216 * element_6 + 36 * i_12 + 6 * seat_0 + seat_1])) * exchange_3[228 * seat + 38 * i_12 + 6 * seat_0 + seat_1];
    #pragma unroll
    for (int i_13 = 0; i_13 <= 5; ++i_13)
      line_4[i_13] = exchange_0[seat + 115 * i_13 + 18 * seat_0 + 3 * seat_1] * stream_float64(&(input_1[864 * n1 + 216 * element_6 + 36 * i_13 + 6 * seat_0 + seat_1])) + line_0[i_13] * stream_float64(&(input_1[432 * n1 + 216 * element_6 + 36 * i_13 + 6 * seat_0 + seat_1])) + stream_float64(&(input_1[648 * n1 + 216 * element_6 + 36 * i_13 + 6 * seat_0 + seat_1])) * exchange_3[228 * seat + 38 * i_13 + 6 * seat_0 + seat_1];
    #pragma unroll
    for (int i_14 = 0; i_14 <= 5; ++i_14)
      line_5[i_14] = exchange_0[seat + 115 * i_14 + 18 * seat_0 + 3 * seat_1] * stream_float64(&(input_1[216 * element_6 + 36 * i_14 + 6 * seat_0 + seat_1])) + line_0[i_14] * stream_float64(&(input_1[864 * n1 + 216 * element_6 + 36 * i_14 + 6 * seat_0 + seat_1])) + exchange_3[228 * seat + 38 * i_14 + 6 * seat_0 + seat_1] * stream_float64(&(input_1[1080 * n1 + 216 * element_6 + 36 * i_14 + 6 * seat_0 + seat_1]));
    element_7 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_15 = 0; i_15 <= 5; ++i_15)
      line_6[i_15] = (double) (0);
    #pragma unroll
    for (int i_16 = 0; i_16 <= 5; ++i_16)
    {
      #pragma unroll
      for (int i_17 = 0; i_17 <= 5; ++i_17)
        line_6[i_17] = line_6[i_17] + constant_float64(0, 6 * i_16 + i_17) * line_4[i_16];
    }
  }
  __syncthreads() /* Barrier inserted due to s33 */;
  if (tIdx(x) < 108)
  {
    element_8 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_18 = 0; i_18 <= 5; ++i_18)
      exchange_4[228 * seat + 38 * i_18 + 6 * seat_0 + seat_1] = line_3[i_18];
    element_9 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_19 = 0; i_19 <= 5; ++i_19)
      exchange_1[seat + 115 * i_19 + 18 * seat_0 + 3 * seat_1] = line_5[i_19];
  }
  __syncthreads() /* Barrier inserted due to s38 */;
  if (tIdx(x) < 108)
  {
    element_10 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_20 = 0; i_20 <= 5; ++i_20)
      line_7[i_20] = (double) (0);
    #pragma unroll
    for (int i_21 = 0; i_21 <= 5; ++i_21)
    {
      #pragma unroll
      for (int i_22 = 0; i_22 <= 5; ++i_22)
        line_7[i_22] = line_7[i_22] + constant_float64(0, 6 * i_21 + i_22) * exchange_4[228 * seat + 38 * seat_0 + 6 * i_21 + seat_1];
    }
    element_11 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_23 = 0; i_23 <= 5; ++i_23)
      line_8[i_23] = (double) (0);
    #pragma unroll
    for (int i_24 = 0; i_24 <= 5; ++i_24)
    {
      #pragma unroll
      for (int i_25 = 0; i_25 <= 5; ++i_25)
        line_8[i_25] = line_8[i_25] + constant_float64(0, 6 * i_24 + i_25) * exchange_1[seat + 115 * seat_1 + 18 * seat_0 + 3 * i_24];
    }
  }
  __syncthreads() /* Barrier inserted due to s45 */;
  if (tIdx(x) < 108)
  {
    element_12 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_26 = 0; i_26 <= 5; ++i_26)
      exchange_5[228 * seat + 38 * seat_0 + 6 * i_26 + seat_1] = line_7[i_26];
    element_13 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_27 = 0; i_27 <= 5; ++i_27)
      exchange_2[seat + 115 * seat_1 + 18 * seat_0 + 3 * i_27] = line_8[i_27];
  }
  __syncthreads() /* Barrier inserted due to s50 */;
  if (tIdx(x) < 108)
  {
    element_14 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_28 = 0; i_28 <= 5; ++i_28)
      line_9[i_28] = exchange_5[228 * seat + 38 * i_28 + 6 * seat_0 + seat_1] + exchange_2[seat + 115 * i_28 + 18 * seat_0 + 3 * seat_1] + line_6[i_28];
    #pragma unroll
    for (int i_29 = 0; i_29 <= 5; ++i_29)
    {
      places[i_29 + 6] = (long long) (-1);
      sums[i_29] = (double) (0);
    }
    element_15 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_30 = 0; i_30 <= 5; ++i_30)
      places[i_30] = ((seat < length) ? locate_and_note(0, (long long) (input[216 * element_15 + 36 * i_30 + 6 * seat_0 + seat_1]), n0, 1, &(is_faulty[0])) : -1);
    element_16 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_31 = 0; i_31 <= 5; ++i_31)
    {
      sums[i_31] = sums[i_31] + line_9[i_31];
      atomic_add_float64(&(output[0]), ((places[i_31] == places[i_31 + 6]) ? -1 : places[i_31]), sums[i_31]);
      sums[i_31] = ((places[i_31] == places[i_31 + 6]) ? sums[i_31] : (double) (0));
    }
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
}
