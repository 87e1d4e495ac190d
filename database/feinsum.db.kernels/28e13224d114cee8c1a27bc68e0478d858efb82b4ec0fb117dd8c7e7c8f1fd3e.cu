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
#define stream_float64(entry) __ldcs(entry)

__constant__ double constant0[64];

extern "C" __global__ void __launch_bounds__(64, 4) feinsum_kernel(long long const n0, long long const n1, double const *__restrict__ input, int const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output, int *__restrict__ fault)
{
  __builtin_assume(threadIdx.x < 64);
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
  double line[8];
  double line_0[8];
  double line_1[8];
  double line_2[8];
  double line_3[8];
  double line_4[8];
  double line_5[8];
  double line_6[8];
  double line_7[8];
  double line_8[8];
  double line_9[8];
  long long places[2 * 8];
  int seat;
  int seat_0;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  double sums[8];
  double *const exchange = (double *) (shared_pool + 0);
  double *const exchange_0 = (double *) (shared_pool + 0);
  double *const exchange_1 = (double *) (shared_pool + 0);
  double *const exchange_2 = (double *) (shared_pool + 0);
  double *const exchange_3 = (double *) (shared_pool + 4544);
  double *const exchange_4 = (double *) (shared_pool + 4544);
  double *const exchange_5 = (double *) (shared_pool + 4544);

  is_faulty[0] = 0;
  first = n1 + -1 * (long long) (bIdx(x)) + -1;
  length = (int) (((n1 + -1 * first < 1) ? n1 + -1 * first : 1));
  if (128 * tIdx(x) < 4096 * length)
  {
    prefetch_line(&(input[512 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[512 * n1 + 512 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[1024 * n1 + 512 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[1536 * n1 + 512 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[2048 * n1 + 512 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[2560 * n1 + 512 * first]), (0 + tIdx(x)) * 128);
  }
  seat = (int) ((unsigned) (tIdx(x)) / 8);
  seat_0 = (int) ((unsigned) (tIdx(x)) % 8);
  element = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i = 0; i <= 7; ++i)
    line[i] = gather_float64(&(input_1[0]), locate_and_note(0, (long long) (input_0[512 * element + 64 * i + 8 * seat + seat_0]), n0, 1, &(is_faulty[0])));
  element_0 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_0 = 0; i_0 <= 7; ++i_0)
    exchange_2[65 * i_0 + 8 * seat + seat_0] = line[i_0];
  element_1 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_1 = 0; i_1 <= 7; ++i_1)
    line_0[i_1] = (double) (0);
  #pragma unroll
  for (int i_2 = 0; i_2 <= 7; ++i_2)
  {
    #pragma unroll
    for (int i_3 = 0; i_3 <= 7; ++i_3)
      line_0[i_3] = line_0[i_3] + constant_float64(0, 8 * i_3 + i_2) * line[i_2];
  }
  __syncthreads() /* Barrier inserted due to s18 */;
  element_2 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_4 = 0; i_4 <= 7; ++i_4)
    line_1[i_4] = (double) (0);
  #pragma unroll
  for (int i_5 = 0; i_5 <= 7; ++i_5)
  {
    #pragma unroll
    for (int i_6 = 0; i_6 <= 7; ++i_6)
      line_1[i_6] = line_1[i_6] + constant_float64(0, 8 * i_6 + i_5) * exchange_2[65 * seat_0 + 8 * seat + i_5];
  }
  element_3 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_7 = 0; i_7 <= 7; ++i_7)
    line_2[i_7] = (double) (0);
  #pragma unroll
  for (int i_8 = 0; i_8 <= 7; ++i_8)
  {
    #pragma unroll
    for (int i_9 = 0; i_9 <= 7; ++i_9)
      line_2[i_9] = line_2[i_9] + constant_float64(0, 8 * i_9 + i_8) * exchange_2[65 * seat + 8 * i_8 + seat_0];
  }
  __syncthreads() /* Barrier inserted due to s25 */;
  element_4 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_10 = 0; i_10 <= 7; ++i_10)
    exchange_3[65 * seat_0 + 8 * seat + i_10] = line_1[i_10];
  element_5 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_11 = 0; i_11 <= 7; ++i_11)
    exchange[72 * seat + 8 * i_11 + seat_0] = line_2[i_11];
  __syncthreads() /* Barrier inserted due to s30 */;
  element_6 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_12 = 0; i_12 <= 7; ++i_12)
    line_3[i_12] = exchange_3[65 * i_12 + 8 * seat + seat_0] * stream_float64(&(input[2560 * n1 + 512 * element_6 + 64 * i_12 + 8 * seat + seat_0])) + line_0[i_12] * stream_float64(&(input[1536 * n1 + 512 * element_6 + 64 * i_12 + 8 * seat + seat_0])) + stream_float64(&(input[512 * n1 + 512 * element_6 + 64 * i_12 + 8 * seat + seat_0])) * exchange[72 * i_12 + 8 * seat + seat_0];
  #pragma unroll
  for (int i_13 = 0; i_13 <= 7; ++i_13)
    line_4[i_13] = exchange_3[65 * i_13 + 8 * seat + seat_0] * stream_float64(&(input[2048 * n1 + 512 * element_6 + 64 * i_13 + 8 * seat + seat_0])) + line_0[i_13] * stream_float64(&(input[1024 * n1 + 512 * element_6 + 64 * i_13 + 8 * seat + seat_0])) + stream_float64(&(input[1536 * n1 + 512 * element_6 + 64 * i_13 + 8 * seat + seat_0])) * exchange[72 * i_13 + 8 * seat + seat_0];
  #pragma unroll
  for (int i_14 = 0; i_14 <= 7; ++i_14)
    line_5[i_14] = exchange_3[65 * i_14 + 8 * seat + seat_0] * stream_float64(&(input[512 * element_6 + 64 * i_14 + 8 * seat + seat_0])) + line_0[i_14] * stream_float64(&(input[2048 * n1 + 512 * element_6 + 64 * i_14 + 8 * seat + seat_0])) + exchange[72 * i_14 + 8 * seat + seat_0] * stream_float64(&(input[2560 * n1 + 512 * element_6 + 64 * i_14 + 8 * seat + seat_0]));
  element_7 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_15 = 0; i_15 <= 7; ++i_15)
    line_6[i_15] = (double) (0);
  #pragma unroll
  for (int i_16 = 0; i_16 <= 7; ++i_16)
  {
    #pragma unroll
    for (int i_17 = 0; i_17 <= 7; ++i_17)
      line_6[i_17] = line_6[i_17] + constant_float64(0, 8 * i_16 + i_17) * line_4[i_16];
  }
  __syncthreads() /* Barrier inserted due to s38 */;
  element_8 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_18 = 0; i_18 <= 7; ++i_18)
    exchange_0[72 * i_18 + 8 * seat + seat_0] = line_3[i_18];
  element_9 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_19 = 0; i_19 <= 7; ++i_19)
    exchange_4[65 * i_19 + 8 * seat + seat_0] = line_5[i_19];
  __syncthreads() /* Barrier inserted due to s43 */;
  element_10 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_20 = 0; i_20 <= 7; ++i_20)
    line_7[i_20] = (double) (0);
  #pragma unroll
  for (int i_21 = 0; i_21 <= 7; ++i_21)
  {
    #pragma unroll
    for (int i_22 = 0; i_22 <= 7; ++i_22)
      line_7[i_22] = line_7[i_22] + constant_float64(0, 8 * i_21 + i_22) * exchange_0[72 * seat + 8 * i_21 + seat_0];
  }
  element_11 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_23 = 0; i_23 <= 7; ++i_23)
    line_8[i_23] = (double) (0);
  #pragma unroll
  for (int i_24 = 0; i_24 <= 7; ++i_24)
  {
    #pragma unroll
    for (int i_25 = 0; i_25 <= 7; ++i_25)
      line_8[i_25] = line_8[i_25] + constant_float64(0, 8 * i_24 + i_25) * exchange_4[65 * seat_0 + 8 * seat + i_24];
  }
  __syncthreads() /* Barrier inserted due to s50 */;
  element_12 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_26 = 0; i_26 <= 7; ++i_26)
    exchange_1[72 * seat + 8 * i_26 + seat_0] = line_7[i_26];
  element_13 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_27 = 0; i_27 <= 7; ++i_27)
    exchange_5[65 * seat_0 + 8 * seat + i_27] = line_8[i_27];
  __syncthreads() /* Barrier inserted due to s55 */;
  element_14 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_28 = 0; i_28 <= 7; ++i_28)
    line_9[i_28] = exchange_1[72 * i_28 + 8 * seat + seat_0] + exchange_5[65 * i_28 + 8 * seat + seat_0] + line_6[i_28];
  #pragma unroll
  for (int i_29 = 0; i_29 <= 7; ++i_29)
  {
    places[i_29 + 8] = (long long) (-1);
    sums[i_29] = (double) (0);
  }
  element_15 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_30 = 0; i_30 <= 7; ++i_30)
    places[i_30] = ((0 < length) ? locate_and_note(0, (long long) (input_0[512 * element_15 + 64 * i_30 + 8 * seat + seat_0]), n0, 1, &(is_faulty[0])) : -1);
  element_16 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_31 = 0; i_31 <= 7; ++i_31)
  {
    sums[i_31] = sums[i_31] + line_9[i_31];
    atomic_add_float64(&(output[0]), ((places[i_31] == places[i_31 + 8]) ? -1 : places[i_31]), sums[i_31]);
    sums[i_31] = ((places[i_31] == places[i_31 + 8]) ? sums[i_31] : (double) (0));
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
}
