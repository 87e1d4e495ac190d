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

__constant__ double constant0[12];
__constant__ double constant1[16];

extern "C" __global__ void __launch_bounds__(32, 12) feinsum_kernel(long long const n0, long long const n1, double const *__restrict__ input, int const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output, int *__restrict__ fault)
{
  __builtin_assume(threadIdx.x < 32);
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
  long long element_17;
  long long element_18;
  long long element_19;
  long long element_2;
  long long element_20;
  long long element_21;
  long long element_22;
  long long element_23;
  long long element_24;
  long long element_25;
  long long element_26;
  long long element_27;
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
  double line[3];
  double line_0[4];
  double line_1[4];
  double line_10[4];
  double line_11[4];
  double line_12[4];
  double line_13[3];
  double line_14[3];
  double line_15[3];
  double line_16[3];
  double line_2[4];
  double line_3[4];
  double line_4[4];
  double line_5[4];
  double line_6[4];
  double line_7[4];
  double line_8[4];
  double line_9[4];
  long long places[2 * 3];
  int seat;
  int seat_0;
  int seat_1;
  int seat_10;
  int seat_2;
  int seat_3;
  int seat_4;
  int seat_5;
  int seat_6;
  int seat_7;
  int seat_8;
  int seat_9;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  double sums[3];
  double *const exchange = (double *) (shared_pool + 0);
  double *const exchange_0 = (double *) (shared_pool + 0);
  double *const exchange_1 = (double *) (shared_pool + 1200);
  double *const exchange_2 = (double *) (shared_pool + 2288);
  double *const exchange_3 = (double *) (shared_pool + 3376);
  double *const exchange_4 = (double *) (shared_pool + 4464);
  double *const exchange_5 = (double *) (shared_pool + 5552);
  double *const exchange_6 = (double *) (shared_pool + 1248);
  double *const exchange_7 = (double *) (shared_pool + 1200);
  double *const exchange_8 = (double *) (shared_pool + 0);
  double *const exchange_9 = (double *) (shared_pool + 0);

  is_faulty[0] = 0;
  first = 2 * ((n1 + 1) / 2) + -2 * (long long) (bIdx(x)) + -2;
  length = (int) (((n1 + -1 * first < 2) ? n1 + -1 * first : 2));
  if (128 * tIdx(x) < 512 * length)
  {
    prefetch_line(&(input[64 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[64 * n1 + 64 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[128 * n1 + 64 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[192 * n1 + 64 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[256 * n1 + 64 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[320 * n1 + 64 * first]), (0 + tIdx(x)) * 128);
  }
  seat = (int) ((unsigned) (tIdx(x)) / 9);
  seat_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 3)) % 3);
  seat_1 = (int) ((unsigned) (tIdx(x)) % 3);
  if (tIdx(x) < 18)
  {
    element = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i = 0; i <= 2; ++i)
      line[i] = gather_float64(&(input_1[0]), locate_and_note(0, (long long) (input_0[27 * element + 9 * seat_0 + 3 * i + seat_1]), n0, 1, &(is_faulty[0])));
    element_0 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_0 = 0; i_0 <= 3; ++i_0)
      line_0[i_0] = (double) (0);
    #pragma unroll
    for (int i_1 = 0; i_1 <= 2; ++i_1)
    {
      #pragma unroll
      for (int i_2 = 0; i_2 <= 3; ++i_2)
        line_0[i_2] = line_0[i_2] + constant_float64(0, 3 * i_2 + i_1) * line[i_1];
    }
    element_1 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_3 = 0; i_3 <= 3; ++i_3)
      exchange_8[41 * seat + 9 * i_3 + seat_1 + 3 * seat_0] = line_0[i_3];
  }
  __syncthreads() /* Barrier inserted due to s19 */;
  seat_2 = (int) ((unsigned) (tIdx(x)) / 12);
  seat_3 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 3)) % 4);
  seat_4 = (int) ((unsigned) (tIdx(x)) % 3);
  if (tIdx(x) < 24)
  {
    element_2 = first + ((seat_2 < length + -1) ? seat_2 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_4 = 0; i_4 <= 3; ++i_4)
      line_1[i_4] = (double) (0);
    #pragma unroll
    for (int i_5 = 0; i_5 <= 2; ++i_5)
    {
      #pragma unroll
      for (int i_6 = 0; i_6 <= 3; ++i_6)
        line_1[i_6] = line_1[i_6] + constant_float64(0, 3 * i_6 + i_5) * exchange_8[41 * seat_2 + 9 * seat_3 + i_5 + 3 * seat_4];
    }
    element_3 = first + ((seat_2 < length + -1) ? seat_2 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_7 = 0; i_7 <= 3; ++i_7)
      exchange_7[48 * seat_2 + 12 * seat_3 + 3 * i_7 + seat_4] = line_1[i_7];
  }
  __syncthreads() /* Barrier inserted due to s28 */;
  seat_5 = (int) ((unsigned) (tIdx(x)) / 16);
  seat_6 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 4)) % 4);
  seat_7 = (int) ((unsigned) (tIdx(x)) % 4);
  element_4 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_8 = 0; i_8 <= 3; ++i_8)
    line_2[i_8] = (double) (0);
  #pragma unroll
  for (int i_9 = 0; i_9 <= 2; ++i_9)
  {
    #pragma unroll
    for (int i_10 = 0; i_10 <= 3; ++i_10)
      line_2[i_10] = line_2[i_10] + constant_float64(0, 3 * i_10 + i_9) * exchange_7[48 * seat_5 + 12 * seat_7 + 3 * seat_6 + i_9];
  }
  element_5 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_11 = 0; i_11 <= 3; ++i_11)
    exchange_0[76 * seat_5 + 19 * i_11 + 4 * seat_7 + seat_6] = line_2[i_11];
  element_6 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_12 = 0; i_12 <= 3; ++i_12)
    line_3[i_12] = (double) (0);
  #pragma unroll
  for (int i_13 = 0; i_13 <= 3; ++i_13)
  {
    #pragma unroll
    for (int i_14 = 0; i_14 <= 3; ++i_14)
      line_3[i_14] = line_3[i_14] + constant_float64(1, 4 * i_14 + i_13) * line_2[i_13];
  }
  __syncthreads() /* Barrier inserted due to s40 */;
  element_7 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_15 = 0; i_15 <= 3; ++i_15)
    line_4[i_15] = (double) (0);
  #pragma unroll
  for (int i_16 = 0; i_16 <= 3; ++i_16)
  {
    #pragma unroll
    for (int i_17 = 0; i_17 <= 3; ++i_17)
      line_4[i_17] = line_4[i_17] + constant_float64(1, 4 * i_17 + i_16) * exchange_0[76 * seat_5 + 19 * seat_7 + 4 * i_16 + seat_6];
  }
  element_8 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_18 = 0; i_18 <= 3; ++i_18)
    exchange_1[68 * seat_5 + seat_7 + 17 * i_18 + 4 * seat_6] = line_4[i_18];
  element_9 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_19 = 0; i_19 <= 3; ++i_19)
    line_5[i_19] = (double) (0);
  #pragma unroll
  for (int i_20 = 0; i_20 <= 3; ++i_20)
  {
    #pragma unroll
    for (int i_21 = 0; i_21 <= 3; ++i_21)
      line_5[i_21] = line_5[i_21] + constant_float64(1, 4 * i_21 + i_20) * exchange_0[76 * seat_5 + 19 * seat_6 + 4 * seat_7 + i_20];
  }
  element_10 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_22 = 0; i_22 <= 3; ++i_22)
    exchange_2[68 * seat_5 + 17 * seat_6 + 4 * seat_7 + i_22] = line_5[i_22];
  __syncthreads() /* Barrier inserted due to s51 */;
  element_11 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_23 = 0; i_23 <= 3; ++i_23)
    line_6[i_23] = exchange_1[68 * seat_5 + i_23 + 17 * seat_7 + 4 * seat_6] * stream_float64(&(input[320 * n1 + 64 * element_11 + 16 * i_23 + 4 * seat_7 + seat_6])) + line_3[i_23] * stream_float64(&(input[256 * n1 + 64 * element_11 + 16 * i_23 + 4 * seat_7 + seat_6])) + stream_float64(&(input[64 * element_11 + 16 * i_23 + 4 * seat_7 + seat_6])) * exchange_2[68 * seat_5 + 17 * i_23 + 4 * seat_7 + seat_6];
  #pragma unroll
  for (int i_24 = 0; i_24 <= 3; ++i_24)
    line_7[i_24] = exchange_1[68 * seat_5 + i_24 + 17 * seat_7 + 4 * seat_6] * stream_float64(&(input[192 * n1 + 64 * element_11 + 16 * i_24 + 4 * seat_7 + seat_6])) + line_3[i_24] * stream_float64(&(input[128 * n1 + 64 * element_11 + 16 * i_24 + 4 * seat_7 + seat_6])) + stream_float64(&(input[256 * n1 + 64 * element_11 + 16 * i_24 + 4 * seat_7 + seat_6])) * exchange_2[68 * seat_5 + 17 * i_24 + 4 * seat_7 + seat_6];
  #pragma unroll
  for (int i_25 = 0; i_25 <= 3; ++i_25)
    line_8[i_25] = exchange_1[68 * seat_5 + i_25 + 17 * seat_7 + 4 * seat_6] * stream_float64(&(input[64 * n1 + 64 * element_11 + 16 * i_25 + 4 * seat_7 + seat_6])) + line_3[i_25] * stream_float64(&(input[192 * n1 + 64 * element_11 + 16 * i_25 + 4 * seat_7 + seat_6])) + stream_float64(&(input[320 * n1 + 64 * element_11 + 16 * i_25 + 4 * seat_7 + seat_6])) * exchange_2[68 * seat_5 + 17 * i_25 + 4 * seat_7 + seat_6];
  element_12 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_26 = 0; i_26 <= 3; ++i_26)
    exchange_3[68 * seat_5 + 17 * i_26 + 4 * seat_7 + seat_6] = line_6[i_26];
  element_13 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_27 = 0; i_27 <= 3; ++i_27)
    exchange_4[68 * seat_5 + i_27 + 17 * seat_7 + 4 * seat_6] = line_8[i_27];
  element_14 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_28 = 0; i_28 <= 3; ++i_28)
    line_9[i_28] = (double) (0);
  #pragma unroll
  for (int i_29 = 0; i_29 <= 3; ++i_29)
  {
    #pragma unroll
    for (int i_30 = 0; i_30 <= 3; ++i_30)
      line_9[i_30] = line_9[i_30] + constant_float64(1, 4 * i_29 + i_30) * line_7[i_29];
  }
  element_15 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_31 = 0; i_31 <= 3; ++i_31)
    exchange_5[68 * seat_5 + i_31 + 17 * seat_7 + 4 * seat_6] = line_9[i_31];
  __syncthreads() /* Barrier inserted due to s65 */;
  element_16 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_32 = 0; i_32 <= 3; ++i_32)
    line_10[i_32] = (double) (0);
  #pragma unroll
  for (int i_33 = 0; i_33 <= 3; ++i_33)
  {
    #pragma unroll
    for (int i_34 = 0; i_34 <= 3; ++i_34)
      line_10[i_34] = line_10[i_34] + constant_float64(1, 4 * i_33 + i_34) * exchange_3[68 * seat_5 + 17 * seat_6 + 4 * seat_7 + i_33];
  }
  element_17 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_35 = 0; i_35 <= 3; ++i_35)
    exchange[80 * seat_5 + seat_6 + 20 * seat_7 + 4 * i_35] = line_10[i_35];
  element_18 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_36 = 0; i_36 <= 3; ++i_36)
    line_11[i_36] = (double) (0);
  #pragma unroll
  for (int i_37 = 0; i_37 <= 3; ++i_37)
  {
    #pragma unroll
    for (int i_38 = 0; i_38 <= 3; ++i_38)
      line_11[i_38] = line_11[i_38] + constant_float64(1, 4 * i_37 + i_38) * exchange_4[68 * seat_5 + seat_7 + 17 * i_37 + 4 * seat_6];
  }
  __syncthreads() /* Barrier inserted due to s74 */;
  element_19 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_39 = 0; i_39 <= 3; ++i_39)
    line_12[i_39] = exchange[80 * seat_5 + seat_7 + 20 * i_39 + 4 * seat_6] + exchange_5[68 * seat_5 + seat_7 + 17 * i_39 + 4 * seat_6] + line_11[i_39];
  element_20 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_40 = 0; i_40 <= 2; ++i_40)
    line_13[i_40] = (double) (0);
  #pragma unroll
  for (int i_41 = 0; i_41 <= 3; ++i_41)
  {
    #pragma unroll
    for (int i_42 = 0; i_42 <= 2; ++i_42)
      line_13[i_42] = line_13[i_42] + constant_float64(0, 3 * i_41 + i_42) * line_12[i_41];
  }
  element_21 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_43 = 0; i_43 <= 2; ++i_43)
    exchange_6[51 * seat_5 + 17 * i_43 + seat_6 + 4 * seat_7] = line_13[i_43];
  __syncthreads() /* Barrier inserted due to s82 */;
  seat_8 = (int) ((unsigned) (tIdx(x)) / 12);
  seat_9 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 4)) % 3);
  seat_10 = (int) ((unsigned) (tIdx(x)) % 4);
  if (tIdx(x) < 24)
  {
    element_22 = first + ((seat_8 < length + -1) ? seat_8 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_44 = 0; i_44 <= 2; ++i_44)
      line_14[i_44] = (double) (0);
    #pragma unroll
    for (int i_45 = 0; i_45 <= 3; ++i_45)
    {
      #pragma unroll
      for (int i_46 = 0; i_46 <= 2; ++i_46)
        line_14[i_46] = line_14[i_46] + constant_float64(0, 3 * i_45 + i_46) * exchange_6[51 * seat_8 + 17 * seat_9 + i_45 + 4 * seat_10];
    }
    element_23 = first + ((seat_8 < length + -1) ? seat_8 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_47 = 0; i_47 <= 2; ++i_47)
      exchange_9[36 * seat_8 + 12 * seat_9 + i_47 + 3 * seat_10] = line_14[i_47];
  }
  __syncthreads() /* Barrier inserted due to s91 */;
  if (tIdx(x) < 18)
  {
    element_24 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_48 = 0; i_48 <= 2; ++i_48)
      line_15[i_48] = (double) (0);
    #pragma unroll
    for (int i_49 = 0; i_49 <= 3; ++i_49)
    {
      #pragma unroll
      for (int i_50 = 0; i_50 <= 2; ++i_50)
        line_15[i_50] = line_15[i_50] + constant_float64(0, 3 * i_49 + i_50) * exchange_9[36 * seat + 12 * seat_0 + seat_1 + 3 * i_49];
    }
    element_25 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_51 = 0; i_51 <= 2; ++i_51)
      line_16[i_51] = line_15[i_51];
    #pragma unroll
    for (int i_52 = 0; i_52 <= 2; ++i_52)
    {
      places[i_52 + 3] = (long long) (-1);
      sums[i_52] = (double) (0);
    }
    element_26 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_53 = 0; i_53 <= 2; ++i_53)
      places[i_53] = ((seat < length) ? locate_and_note(0, (long long) (input_0[27 * element_26 + 9 * i_53 + 3 * seat_0 + seat_1]), n0, 1, &(is_faulty[0])) : -1);
    element_27 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_54 = 0; i_54 <= 2; ++i_54)
    {
      sums[i_54] = sums[i_54] + line_16[i_54];
      atomic_add_float64(&(output[0]), ((places[i_54] == places[i_54 + 3]) ? -1 : places[i_54]), sums[i_54]);
      sums[i_54] = ((places[i_54] == places[i_54 + 3]) ? sums[i_54] : (double) (0));
    }
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
}
