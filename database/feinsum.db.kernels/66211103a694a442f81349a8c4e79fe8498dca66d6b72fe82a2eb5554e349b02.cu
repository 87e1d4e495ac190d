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
__constant__ double constant0[16];

extern "C" __global__ void __launch_bounds__(96, 4) feinsum_kernel(long long const n0, long long const n1, int const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output, int *__restrict__ fault)
{
  __builtin_assume(threadIdx.x < 96);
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
  double line[4];
  double line_0[4];
  double line_1[4];
  double line_2[4];
  double line_3[4];
  double line_4[4];
  double line_5[4];
  double line_6[4];
  double line_7[4];
  double line_8[4];
  double line_9[4];
  long long places[2 * 4];
  int seat;
  int seat_0;
  int seat_1;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  double sums[4];
  double *const exchange = (double *) (shared_pool + 0);
  double *const exchange_0 = (double *) (shared_pool + 0);
  double *const exchange_1 = (double *) (shared_pool + 3264);
  double *const exchange_2 = (double *) (shared_pool + 0);
  double *const exchange_3 = (double *) (shared_pool + 3264);
  double *const exchange_4 = (double *) (shared_pool + 0);
  double *const exchange_5 = (double *) (shared_pool + 3264);

  is_faulty[0] = 0;
  first = 6 * ((n1 + 5) / 6) + -6 * (long long) (bIdx(x)) + -6;
  length = (int) (((n1 + -1 * first < 6) ? n1 + -1 * first : 6));
  seat = (int) ((unsigned) (tIdx(x)) / 16);
  seat_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 4)) % 4);
  seat_1 = (int) ((unsigned) (tIdx(x)) % 4);
  element = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i = 0; i <= 3; ++i)
    line[i] = gather_float64(&(input_0[0]), locate_and_note(0, (long long) (input[64 * element + 16 * i + 4 * seat_0 + seat_1]), n0, 1, &(is_faulty[0])));
  element_0 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_0 = 0; i_0 <= 3; ++i_0)
    exchange[76 * seat + 19 * i_0 + 4 * seat_0 + seat_1] = line[i_0];
  element_1 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_1 = 0; i_1 <= 3; ++i_1)
    line_0[i_1] = (double) (0);
  #pragma unroll
  for (int i_2 = 0; i_2 <= 3; ++i_2)
  {
    #pragma unroll
    for (int i_3 = 0; i_3 <= 3; ++i_3)
      line_0[i_3] = line_0[i_3] + constant_float64(0, 4 * i_3 + i_2) * line[i_2];
  }
  __syncthreads() /* Barrier inserted due to s13 */;
  element_2 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_4 = 0; i_4 <= 3; ++i_4)
    line_1[i_4] = (double) (0);
  #pragma unroll
  for (int i_5 = 0; i_5 <= 3; ++i_5)
  {
    #pragma unroll
    for (int i_6 = 0; i_6 <= 3; ++i_6)
      line_1[i_6] = line_1[i_6] + constant_float64(0, 4 * i_6 + i_5) * exchange[76 * seat + 19 * seat_1 + 4 * seat_0 + i_5];
  }
  element_3 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_7 = 0; i_7 <= 3; ++i_7)
    line_2[i_7] = (double) (0);
  #pragma unroll
  for (int i_8 = 0; i_8 <= 3; ++i_8)
  {
    #pragma unroll
    for (int i_9 = 0; i_9 <= 3; ++i_9)
      line_2[i_9] = line_2[i_9] + constant_float64(0, 4 * i_9 + i_8) * exchange[76 * seat + 19 * seat_0 + 4 * i_8 + seat_1];
  }
  __syncthreads() /* Barrier inserted due to s20 */;
  element_4 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_10 = 0; i_10 <= 3; ++i_10)
    exchange_0[68 * seat + 17 * seat_1 + 4 * seat_0 + i_10] = line_1[i_10];
  element_5 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_11 = 0; i_11 <= 3; ++i_11)
    exchange_1[68 * seat + seat_0 + 17 * i_11 + 4 * seat_1] = line_2[i_11];
  __syncthreads() /* Barrier inserted due to s25 */;
  element_6 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_12 = 0; i_12 <= 3; ++i_12)
    line_3[i_12] = exchange_0[68 * seat + 17 * i_12 + 4 * seat_0 + seat_1] * input_1[320 * n1 + 64 * element_6 + 16 * i_12 + 4 * seat_0 + seat_1] + line_0[i_12] * input_1[192 * n1 + 64 * element_6 + 16 * i_12 + 4 * seat_0 + seat_1] + input_1[64 * n1 + 64 * element_6 + 16 * i_12 + 4 * seat_0 + seat_1] * exchange_1[68 * seat + i_12 + 17 * seat_0 + 4 * seat_1];
  #pragma unroll
  for (int i_13 = 0; i_13 <= 3; ++i_13)
    line_4[i_13] = exchange_0[68 * seat + 17 * i_13 + 4 * seat_0 + seat_1] * input_1[256 * n1 + 64 * element_6 + 16 * i_13 + 4 * seat_0 + seat_1] + line_0[i_13] * input_1[128 * n1 + 64 * element_6 + 16 * i_13 + 4 * seat_0 + seat_1] + input_1[192 * n1 + 64 * element_6 + 16 * i_13 + 4 * seat_0 + seat_1] * exchange_1[68 * seat + i_13 + 17 * seat_0 + 4 * seat_1];
  #pragma unroll
  for (int i_14 = 0; i_14 <= 3; ++i_14)
    line_5[i_14] = exchange_0[68 * seat + 17 * i_14 + 4 * seat_0 + seat_1] * input_1[64 * element_6 + 16 * i_14 + 4 * seat_0 + seat_1] + line_0[i_14] * input_1[256 * n1 + 64 * element_6 + 16 * i_14 + 4 * seat_0 + seat_1] + exchange_1[68 * seat + i_14 + 17 * seat_0 + 4 * seat_1] * input_1[320 * n1 + 64 * element_6 + 16 * i_14 + 4 * seat_0 + seat_1];
  element_7 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_15 = 0; i_15 <= 3; ++i_15)
    line_6[i_15] = (double) (0);
  #pragma unroll
  for (int i_16 = 0; i_16 <= 3; ++i_16)
  {
    #pragma unroll
    for (int i_17 = 0; i_17 <= 3; ++i_17)
      line_6[i_17] = line_6[i_17] + constant_float64(0, 4 * i_16 + i_17) * line_4[i_16];
  }
  __syncthreads() /* Barrier inserted due to s33 */;
  element_8 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_18 = 0; i_18 <= 3; ++i_18)
    exchange_2[68 * seat + i_18 + 17 * seat_0 + 4 * seat_1] = line_3[i_18];
  element_9 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_19 = 0; i_19 <= 3; ++i_19)
    exchange_3[68 * seat + 17 * i_19 + 4 * seat_0 + seat_1] = line_5[i_19];
  __syncthreads() /* Barrier inserted due to s38 */;
  element_10 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_20 = 0; i_20 <= 3; ++i_20)
    line_7[i_20] = (double) (0);
  #pragma unroll
  for (int i_21 = 0; i_21 <= 3; ++i_21)
  {
    #pragma unroll
    for (int i_22 = 0; i_22 <= 3; ++i_22)
      line_7[i_22] = line_7[i_22] + constant_float64(0, 4 * i_21 + i_22) * exchange_2[68 * seat + seat_0 + 17 * i_21 + 4 * seat_1];
  }
  element_11 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_23 = 0; i_23 <= 3; ++i_23)
    line_8[i_23] = (double) (0);
  #pragma unroll
  for (int i_24 = 0; i_24 <= 3; ++i_24)
  {
    #pragma unroll
    for (int i_25 = 0; i_25 <= 3; ++i_25)
      line_8[i_25] = line_8[i_25] + constant_float64(0, 4 * i_24 + i_25) * exchange_3[68 * seat + 17 * seat_1 + 4 * seat_0 + i_24];
  }
  __syncthreads() /* Barrier inserted due to s45 */;
  element_12 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_26 = 0; i_26 <= 3; ++i_26)
    exchange_4[68 * seat + seat_0 + 17 * i_26 + 4 * seat_1] = line_7[i_26];
  element_13 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_27 = 0; i_27 <= 3; ++i_27)
    exchange_5[68 * seat + 17 * seat_1 + 4 * seat_0 + i_27] = line_8[i_27];
  __syncthreads() /* Barrier inserted due to s50 */;
  element_14 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_28 = 0; i_28 <= 3; ++i_28)
    line_9[i_28] = exchange_4[68 * seat + i_28 + 17 * seat_0 + 4 * seat_1] + exchange_5[68 * seat + 17 * i_28 + 4 * seat_0 + seat_1] + line_6[i_28];
  #pragma unroll
  for (int i_29 = 0; i_29 <= 3; ++i_29)
  {
    places[i_29 + 4] = (long long) (-1);
    sums[i_29] = (double) (0);
  }
  element_15 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_30 = 0; i_30 <= 3; ++i_30)
    places[i_30] = ((seat < length) ? locate_and_note(0, (long long) (input[64 * element_15 + 16 * i_30 + 4 * seat_0 + seat_1]), n0, 1, &(is_faulty[0])) : -1);
  element_16 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_31 = 0; i_31 <= 3; ++i_31)
  {
    sums[i_31] = sums[i_31] + line_9[i_31];
    atomic_add_float64(&(output[0]), ((places[i_31] == places[i_31 + 4]) ? -1 : places[i_31]), sums[i_31]);
    sums[i_31] = ((places[i_31] == places[i_31 + 4]) ? sums[i_31] : (double) (0));
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
}
