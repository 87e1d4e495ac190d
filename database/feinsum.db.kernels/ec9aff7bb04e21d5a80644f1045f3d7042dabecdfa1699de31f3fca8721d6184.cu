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

__constant__ double constant0[56];
__constant__ double constant1[64];

extern "C" __global__ void __launch_bounds__(64, 6) feinsum_kernel(long long const n0, long long const n1, double const *__restrict__ input, int const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output, int *__restrict__ fault)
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
  double line[7];
  double line_0[8];
  double line_1[8];
  double line_10[8];
  double line_11[8];
  double line_12[8];
  double line_13[7];
  double line_14[7];
  double line_15[7];
  double line_16[7];
  double line_2[8];
  double line_3[8];
  double line_4[8];
  double line_5[8];
  double line_6[8];
  double line_7[8];
  double line_8[8];
  double line_9[8];
  long long places[2 * 7];
  int seat;
  int seat_0;
  int seat_1;
  int seat_2;
  int seat_3;
  int seat_4;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  double sums[7];
  double *const exchange = (double *) (shared_pool + 0);
  double *const exchange_0 = (double *) (shared_pool + 0);
  double *const exchange_1 = (double *) (shared_pool + 0);
  double *const exchange_2 = (double *) (shared_pool + 0);
  double *const exchange_3 = (double *) (shared_pool + 4208);
  double *const exchange_4 = (double *) (shared_pool + 4544);
  double *const exchange_5 = (double *) (shared_pool + 4544);
  double *const exchange_6 = (double *) (shared_pool + 0);
  double *const exchange_7 = (double *) (shared_pool + 0);
  double *const exchange_8 = (double *) (shared_pool + 0);
  double *const exchange_9 = (double *) (shared_pool + 0);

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
  seat = (int) ((unsigned) (tIdx(x)) / 7);
  seat_0 = (int) ((unsigned) (tIdx(x)) % 7);
  if (tIdx(x) < 49)
  {
    element = first + ((0 < length + -1) ? 0 : length + -1);
    #pragma unroll
    for (int i = 0; i <= 6; ++i)
      line[i] = gather_float64(&(input_1[0]), locate_and_note(0, (long long) (input_0[343 * element + 49 * seat + 7 * i + seat_0]), n0, 1, &(is_faulty[0])));
    element_0 = first + ((0 < length + -1) ? 0 : length + -1);
    #pragma unroll
    for (int i_0 = 0; i_0 <= 7; ++i_0)
      line_0[i_0] = (double) (0);
    #pragma unroll
    for (int i_1 = 0; i_1 <= 6; ++i_1)
    {
      #pragma unroll
      for (int i_2 = 0; i_2 <= 7; ++i_2)
        line_0[i_2] = line_0[i_2] + constant_float64(0, 7 * i_2 + i_1) * line[i_1];
    }
    element_1 = first + ((0 < length + -1) ? 0 : length + -1);
    #pragma unroll
    for (int i_3 = 0; i_3 <= 7; ++i_3)
      exchange_9[49 * i_3 + 7 * seat_0 + seat] = line_0[i_3];
  }
  __syncthreads() /* Barrier inserted due to s18 */;
  seat_1 = (int) ((unsigned) (tIdx(x)) / 7);
  seat_2 = (int) ((unsigned) (tIdx(x)) % 7);
  if (tIdx(x) < 56)
  {
    element_2 = first + ((0 < length + -1) ? 0 : length + -1);
    #pragma unroll
    for (int i_4 = 0; i_4 <= 7; ++i_4)
      line_1[i_4] = (double) (0);
    #pragma unroll
    for (int i_5 = 0; i_5 <= 6; ++i_5)
    {
      #pragma unroll
      for (int i_6 = 0; i_6 <= 7; ++i_6)
        line_1[i_6] = line_1[i_6] + constant_float64(0, 7 * i_6 + i_5) * exchange_9[49 * seat_1 + 7 * seat_2 + i_5];
    }
  }
  __syncthreads() /* Barrier inserted due to s24 */;
  if (tIdx(x) < 56)
  {
    element_3 = first + ((0 < length + -1) ? 0 : length + -1);
    #pragma unroll
    for (int i_7 = 0; i_7 <= 7; ++i_7)
      exchange_6[58 * i_7 + 7 * seat_1 + seat_2] = line_1[i_7];
  }
  __syncthreads() /* Barrier inserted due to s27 */;
  seat_3 = (int) ((unsigned) (tIdx(x)) / 8);
  seat_4 = (int) ((unsigned) (tIdx(x)) % 8);
  element_4 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_8 = 0; i_8 <= 7; ++i_8)
    line_2[i_8] = (double) (0);
  #pragma unroll
  for (int i_9 = 0; i_9 <= 6; ++i_9)
  {
    #pragma unroll
    for (int i_10 = 0; i_10 <= 7; ++i_10)
      line_2[i_10] = line_2[i_10] + constant_float64(0, 7 * i_10 + i_9) * exchange_6[58 * seat_4 + 7 * seat_3 + i_9];
  }
  element_5 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_11 = 0; i_11 <= 7; ++i_11)
    line_3[i_11] = (double) (0);
  #pragma unroll
  for (int i_12 = 0; i_12 <= 7; ++i_12)
  {
    #pragma unroll
    for (int i_13 = 0; i_13 <= 7; ++i_13)
      line_3[i_13] = line_3[i_13] + constant_float64(1, 8 * i_13 + i_12) * line_2[i_12];
  }
  __syncthreads() /* Barrier inserted due to s36 */;
  element_6 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_14 = 0; i_14 <= 7; ++i_14)
    exchange_2[65 * seat_4 + 8 * seat_3 + i_14] = line_2[i_14];
  element_7 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_15 = 0; i_15 <= 7; ++i_15)
    exchange_3[65 * seat_4 + 8 * seat_3 + i_15] = line_3[i_15];
  __syncthreads() /* Barrier inserted due to s41 */;
  element_8 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_16 = 0; i_16 <= 7; ++i_16)
    line_4[i_16] = (double) (0);
  #pragma unroll
  for (int i_17 = 0; i_17 <= 7; ++i_17)
  {
    #pragma unroll
    for (int i_18 = 0; i_18 <= 7; ++i_18)
      line_4[i_18] = line_4[i_18] + constant_float64(1, 8 * i_18 + i_17) * exchange_2[65 * seat_4 + 8 * i_17 + seat_3];
  }
  element_9 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_19 = 0; i_19 <= 7; ++i_19)
    line_5[i_19] = (double) (0);
  #pragma unroll
  for (int i_20 = 0; i_20 <= 7; ++i_20)
  {
    #pragma unroll
    for (int i_21 = 0; i_21 <= 7; ++i_21)
      line_5[i_21] = line_5[i_21] + constant_float64(1, 8 * i_21 + i_20) * exchange_2[65 * i_20 + 8 * seat_3 + seat_4];
  }
  __syncthreads() /* Barrier inserted due to s48 */;
  element_10 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_22 = 0; i_22 <= 7; ++i_22)
    exchange_1[66 * seat_4 + 8 * i_22 + seat_3] = line_4[i_22];
  __syncthreads() /* Barrier inserted due to s51 */;
  element_11 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_23 = 0; i_23 <= 7; ++i_23)
    line_6[i_23] = exchange_1[66 * i_23 + 8 * seat_3 + seat_4] * stream_float64(&(input[2560 * n1 + 512 * element_11 + 64 * i_23 + 8 * seat_3 + seat_4])) + line_5[i_23] * stream_float64(&(input[2048 * n1 + 512 * element_11 + 64 * i_23 + 8 * seat_3 + seat_4])) + stream_float64(&(input[512 * element_11 + 64 * i_23 + 8 * seat_3 + seat_4])) * exchange_3[65 * i_23 + 8 * seat_3 + seat_4];
  #pragma unroll
  for (int i_24 = 0; i_24 <= 7; ++i_24)
    line_7[i_24] = exchange_1[66 * i_24 + 8 * seat_3 + seat_4] * stream_float64(&(input[1536 * n1 + 512 * element_11 + 64 * i_24 + 8 * seat_3 + seat_4])) + line_5[i_24] * stream_float64(&(input[1024 * n1 + 512 * element_11 + 64 * i_24 + 8 * seat_3 + seat_4])) + stream_float64(&(input[2048 * n1 + 512 * element_11 + 64 * i_24 + 8 * seat_3 + seat_4])) * exchange_3[65 * i_24 + 8 * seat_3 + seat_4];
  #pragma unroll
  for (int i_25 = 0; i_25 <= 7; ++i_25)
    line_8[i_25] = exchange_1[66 * i_25 + 8 * seat_3 + seat_4] * stream_float64(&(input[512 * n1 + 512 * element_11 + 64 * i_25 + 8 * seat_3 + seat_4])) + line_5[i_25] * stream_float64(&(input[1536 * n1 + 512 * element_11 + 64 * i_25 + 8 * seat_3 + seat_4])) + stream_float64(&(input[2560 * n1 + 512 * element_11 + 64 * i_25 + 8 * seat_3 + seat_4])) * exchange_3[65 * i_25 + 8 * seat_3 + seat_4];
  element_12 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_26 = 0; i_26 <= 7; ++i_26)
    line_9[i_26] = (double) (0);
  #pragma unroll
  for (int i_27 = 0; i_27 <= 7; ++i_27)
  {
    #pragma unroll
    for (int i_28 = 0; i_28 <= 7; ++i_28)
      line_9[i_28] = line_9[i_28] + constant_float64(1, 8 * i_27 + i_28) * line_7[i_27];
  }
  __syncthreads() /* Barrier inserted due to s59 */;
  element_13 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_29 = 0; i_29 <= 7; ++i_29)
    exchange_4[65 * i_29 + 8 * seat_3 + seat_4] = line_6[i_29];
  element_14 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_30 = 0; i_30 <= 7; ++i_30)
    exchange[72 * i_30 + 8 * seat_3 + seat_4] = line_8[i_30];
  __syncthreads() /* Barrier inserted due to s64 */;
  element_15 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_31 = 0; i_31 <= 7; ++i_31)
    line_10[i_31] = (double) (0);
  #pragma unroll
  for (int i_32 = 0; i_32 <= 7; ++i_32)
  {
    #pragma unroll
    for (int i_33 = 0; i_33 <= 7; ++i_33)
      line_10[i_33] = line_10[i_33] + constant_float64(1, 8 * i_32 + i_33) * exchange_4[65 * seat_4 + 8 * seat_3 + i_32];
  }
  element_16 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_34 = 0; i_34 <= 7; ++i_34)
    line_11[i_34] = (double) (0);
  #pragma unroll
  for (int i_35 = 0; i_35 <= 7; ++i_35)
  {
    #pragma unroll
    for (int i_36 = 0; i_36 <= 7; ++i_36)
      line_11[i_36] = line_11[i_36] + constant_float64(1, 8 * i_35 + i_36) * exchange[72 * seat_3 + 8 * i_35 + seat_4];
  }
  __syncthreads() /* Barrier inserted due to s71 */;
  element_17 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_37 = 0; i_37 <= 7; ++i_37)
    exchange_5[65 * seat_4 + 8 * seat_3 + i_37] = line_10[i_37];
  element_18 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_38 = 0; i_38 <= 7; ++i_38)
    exchange_0[72 * seat_3 + 8 * i_38 + seat_4] = line_11[i_38];
  __syncthreads() /* Barrier inserted due to s76 */;
  element_19 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_39 = 0; i_39 <= 7; ++i_39)
    line_12[i_39] = exchange_5[65 * i_39 + 8 * seat_3 + seat_4] + line_9[i_39] + exchange_0[72 * i_39 + 8 * seat_3 + seat_4];
  element_20 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_40 = 0; i_40 <= 6; ++i_40)
    line_13[i_40] = (double) (0);
  #pragma unroll
  for (int i_41 = 0; i_41 <= 7; ++i_41)
  {
    #pragma unroll
    for (int i_42 = 0; i_42 <= 6; ++i_42)
      line_13[i_42] = line_13[i_42] + constant_float64(0, 7 * i_41 + i_42) * line_12[i_41];
  }
  __syncthreads() /* Barrier inserted due to s82 */;
  element_21 = first + ((0 < length + -1) ? 0 : length + -1);
  #pragma unroll
  for (int i_43 = 0; i_43 <= 6; ++i_43)
    exchange_7[i_43 + 56 * seat_3 + 7 * seat_4] = line_13[i_43];
  __syncthreads() /* Barrier inserted due to s85 */;
  if (tIdx(x) < 56)
  {
    element_22 = first + ((0 < length + -1) ? 0 : length + -1);
    #pragma unroll
    for (int i_44 = 0; i_44 <= 6; ++i_44)
      line_14[i_44] = (double) (0);
    #pragma unroll
    for (int i_45 = 0; i_45 <= 7; ++i_45)
    {
      #pragma unroll
      for (int i_46 = 0; i_46 <= 6; ++i_46)
        line_14[i_46] = line_14[i_46] + constant_float64(0, 7 * i_45 + i_46) * exchange_7[seat_2 + 56 * seat_1 + 7 * i_45];
    }
  }
  __syncthreads() /* Barrier inserted due to s89 */;
  if (tIdx(x) < 56)
  {
    element_23 = first + ((0 < length + -1) ? 0 : length + -1);
    #pragma unroll
    for (int i_47 = 0; i_47 <= 6; ++i_47)
      exchange_8[seat_2 + 57 * i_47 + 7 * seat_1] = line_14[i_47];
  }
  __syncthreads() /* Barrier inserted due to s92 */;
  if (tIdx(x) < 49)
  {
    element_24 = first + ((0 < length + -1) ? 0 : length + -1);
    #pragma unroll
    for (int i_48 = 0; i_48 <= 6; ++i_48)
      line_15[i_48] = (double) (0);
    #pragma unroll
    for (int i_49 = 0; i_49 <= 7; ++i_49)
    {
      #pragma unroll
      for (int i_50 = 0; i_50 <= 6; ++i_50)
        line_15[i_50] = line_15[i_50] + constant_float64(0, 7 * i_49 + i_50) * exchange_8[seat + 57 * seat_0 + 7 * i_49];
    }
    element_25 = first + ((0 < length + -1) ? 0 : length + -1);
    #pragma unroll
    for (int i_51 = 0; i_51 <= 6; ++i_51)
      line_16[i_51] = line_15[i_51];
    #pragma unroll
    for (int i_52 = 0; i_52 <= 6; ++i_52)
    {
      places[i_52 + 7] = (long long) (-1);
      sums[i_52] = (double) (0);
    }
    element_26 = first + ((0 < length + -1) ? 0 : length + -1);
    #pragma unroll
    for (int i_53 = 0; i_53 <= 6; ++i_53)
      places[i_53] = ((0 < length) ? locate_and_note(0, (long long) (input_0[343 * element_26 + 49 * seat + 7 * i_53 + seat_0]), n0, 1, &(is_faulty[0])) : -1);
    element_27 = first + ((0 < length + -1) ? 0 : length + -1);
    #pragma unroll
    for (int i_54 = 0; i_54 <= 6; ++i_54)
    {
      sums[i_54] = sums[i_54] + line_16[i_54];
      atomic_add_float64(&(output[0]), ((places[i_54] == places[i_54 + 7]) ? -1 : places[i_54]), sums[i_54]);
      sums[i_54] = ((places[i_54] == places[i_54 + 7]) ? sums[i_54] : (double) (0));
    }
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
}
