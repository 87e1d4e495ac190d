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

__constant__ double constant0[30];
__constant__ double constant1[36];

extern "C" __global__ void __launch_bounds__(128, 4) feinsum_kernel(long long const n0, long long const n1, double const *__restrict__ input, int const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output, int *__restrict__ fault)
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
  long long element_28;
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
  double line[5];
  double line_0[6];
  double line_1[6];
  double line_10[6];
  double line_11[6];
  double line_12[6];
  double line_13[5];
  double line_14[5];
  double line_15[5];
  double line_16[5];
  double line_2[6];
  double line_3[6];
  double line_4[6];
  double line_5[6];
  double line_6[6];
  double line_7[6];
  double line_8[6];
  double line_9[6];
  long long places[2 * 5];
  int seat;
  int seat_0;
  int seat_1;
  int seat_2;
  int seat_3;
  int seat_4;
  int seat_5;
  int seat_6;
  int seat_7;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  double sums[5];
  double *const exchange = (double *) (shared_pool + 0);
  double *const exchange_0 = (double *) (shared_pool + 5872);
  double *const exchange_1 = (double *) (shared_pool + 0);
  double *const exchange_10 = (double *) (shared_pool + 3648);
  double *const exchange_2 = (double *) (shared_pool + 11344);
  double *const exchange_3 = (double *) (shared_pool + 16800);
  double *const exchange_4 = (double *) (shared_pool + 5472);
  double *const exchange_5 = (double *) (shared_pool + 22256);
  double *const exchange_6 = (double *) (shared_pool + 0);
  double *const exchange_7 = (double *) (shared_pool + 5872);
  double *const exchange_8 = (double *) (shared_pool + 4672);
  double *const exchange_9 = (double *) (shared_pool + 0);

  is_faulty[0] = 0;
  first = 3 * ((n1 + 2) / 3) + -3 * (long long) (bIdx(x)) + -3;
  length = (int) (((n1 + -1 * first < 3) ? n1 + -1 * first : 3));
  if (128 * tIdx(x) < 1728 * length)
  {
    prefetch_line(&(input[216 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[216 * n1 + 216 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[432 * n1 + 216 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[648 * n1 + 216 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[864 * n1 + 216 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[1080 * n1 + 216 * first]), (0 + tIdx(x)) * 128);
  }
  seat = (int) ((unsigned) (tIdx(x)) / 25);
  seat_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 5)) % 5);
  seat_1 = (int) ((unsigned) (tIdx(x)) % 5);
  if (tIdx(x) < 75)
  {
    element = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i = 0; i <= 4; ++i)
      line[i] = gather_float64(&(input_1[0]), locate_and_note(0, (long long) (input_0[125 * element + 25 * i + 5 * seat_0 + seat_1]), n0, 1, &(is_faulty[0])));
    element_0 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_0 = 0; i_0 <= 4; ++i_0)
      exchange_10[125 * seat + i_0 + 25 * seat_0 + 5 * seat_1] = line[i_0];
  }
  __syncthreads() /* Barrier inserted due to s16 */;
  if (tIdx(x) < 75)
  {
    element_1 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_1 = 0; i_1 <= 5; ++i_1)
      line_0[i_1] = (double) (0);
    #pragma unroll
    for (int i_2 = 0; i_2 <= 4; ++i_2)
    {
      #pragma unroll
      for (int i_3 = 0; i_3 <= 5; ++i_3)
        line_0[i_3] = line_0[i_3] + constant_float64(0, 5 * i_3 + i_2) * exchange_10[125 * seat + seat_1 + 25 * i_2 + 5 * seat_0];
    }
    element_2 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_4 = 0; i_4 <= 5; ++i_4)
      exchange_9[153 * seat + 25 * i_4 + 5 * seat_0 + seat_1] = line_0[i_4];
  }
  __syncthreads() /* Barrier inserted due to s22 */;
  seat_2 = (int) ((unsigned) (tIdx(x)) / 30);
  seat_3 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 5)) % 6);
  seat_4 = (int) ((unsigned) (tIdx(x)) % 5);
  if (tIdx(x) < 90)
  {
    element_3 = first + ((seat_2 < length + -1) ? seat_2 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_5 = 0; i_5 <= 5; ++i_5)
      line_1[i_5] = (double) (0);
    #pragma unroll
    for (int i_6 = 0; i_6 <= 4; ++i_6)
    {
      #pragma unroll
      for (int i_7 = 0; i_7 <= 5; ++i_7)
        line_1[i_7] = line_1[i_7] + constant_float64(0, 5 * i_7 + i_6) * exchange_9[153 * seat_2 + 25 * seat_3 + 5 * i_6 + seat_4];
    }
    element_4 = first + ((seat_2 < length + -1) ? seat_2 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_8 = 0; i_8 <= 5; ++i_8)
      exchange_7[180 * seat_2 + 30 * seat_3 + 5 * i_8 + seat_4] = line_1[i_8];
  }
  __syncthreads() /* Barrier inserted due to s31 */;
  seat_5 = (int) ((unsigned) (tIdx(x)) / 36);
  seat_6 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 6)) % 6);
  seat_7 = (int) ((unsigned) (tIdx(x)) % 6);
  if (tIdx(x) < 108)
  {
    element_5 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_9 = 0; i_9 <= 5; ++i_9)
      line_2[i_9] = (double) (0);
    #pragma unroll
    for (int i_10 = 0; i_10 <= 4; ++i_10)
    {
      #pragma unroll
      for (int i_11 = 0; i_11 <= 5; ++i_11)
        line_2[i_11] = line_2[i_11] + constant_float64(0, 5 * i_11 + i_10) * exchange_7[180 * seat_5 + 30 * seat_6 + 5 * seat_7 + i_10];
    }
    element_6 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_12 = 0; i_12 <= 5; ++i_12)
      exchange[246 * seat_5 + 41 * i_12 + 6 * seat_6 + seat_7] = line_2[i_12];
    element_7 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_13 = 0; i_13 <= 5; ++i_13)
      line_3[i_13] = (double) (0);
    #pragma unroll
    for (int i_14 = 0; i_14 <= 5; ++i_14)
    {
      #pragma unroll
      for (int i_15 = 0; i_15 <= 5; ++i_15)
        line_3[i_15] = line_3[i_15] + constant_float64(1, 6 * i_15 + i_14) * line_2[i_14];
    }
  }
  __syncthreads() /* Barrier inserted due to s43 */;
  if (tIdx(x) < 108)
  {
    element_8 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_16 = 0; i_16 <= 5; ++i_16)
      line_4[i_16] = (double) (0);
    #pragma unroll
    for (int i_17 = 0; i_17 <= 5; ++i_17)
    {
      #pragma unroll
      for (int i_18 = 0; i_18 <= 5; ++i_18)
        line_4[i_18] = line_4[i_18] + constant_float64(1, 6 * i_18 + i_17) * exchange[246 * seat_5 + 41 * seat_6 + 6 * i_17 + seat_7];
    }
    element_9 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_19 = 0; i_19 <= 5; ++i_19)
      exchange_2[228 * seat_5 + 38 * seat_6 + 6 * i_19 + seat_7] = line_4[i_19];
    element_10 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_20 = 0; i_20 <= 5; ++i_20)
      line_5[i_20] = (double) (0);
    #pragma unroll
    for (int i_21 = 0; i_21 <= 5; ++i_21)
    {
      #pragma unroll
      for (int i_22 = 0; i_22 <= 5; ++i_22)
        line_5[i_22] = line_5[i_22] + constant_float64(1, 6 * i_22 + i_21) * exchange[246 * seat_5 + 41 * seat_7 + 6 * seat_6 + i_21];
    }
    element_11 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_23 = 0; i_23 <= 5; ++i_23)
      exchange_0[seat_5 + 115 * seat_7 + 18 * seat_6 + 3 * i_23] = line_5[i_23];
  }
  __syncthreads() /* Barrier inserted due to s54 */;
  if (tIdx(x) < 108)
  {
    element_12 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_24 = 0; i_24 <= 5; ++i_24)
      line_6[i_24] = exchange_2[228 * seat_5 + 38 * i_24 + 6 * seat_6 + seat_7] * stream_float64(&(input[1080 * n1 + 216 * element_12 + 36 * i_24 + 6 * seat_6 + seat_7])) + line_3[i_24] * stream_float64(&(input[864 * n1 + 216 * element_12 + 36 * i_24 + 6 * seat_6 + seat_7])) + stream_float64(&(input[216 * element_12 + 36 * i_24 + 6 * seat_6 + seat_7])) * exchange_0[seat_5 + 115 * i_24 + 18 * seat_6 + 3 * seat_7];
    #pragma unroll
    for (int i_25 = 0; i_25 <= 5; ++i_25)
      line_7[i_25] = exchange_2[228 * seat_5 + 38 * i_25 + 6 * seat_6 + seat_7] * stream_float64(&(input[648 * n1 + 216 * element_12 + 36 * i_25 + 6 * seat_6 + seat_7])) + line_3[i_25] * stream_float64(&(input[432 * n1 + 216 * element_12 + 36 * i_25 + 6 * seat_6 + seat_7])) + stream_float64(&(input[864 * n1 + 216 * element_12 + 36 * i_25 + 6 * seat_6 + seat_7])) * exchange_0[seat_5 + 115 * i_25 + 18 * seat_6 + 3 * seat_7];
    #pragma unroll
    for (int i_26 = 0; i_26 <= 5; ++i_26)
      line_8[i_26] = exchange_2[228 * seat_5 + 38 * i_26 + 6 * seat_6 + seat_7] * stream_float64(&(input[216 * n1 + 216 * element_12 + 36 * i_26 + 6 * seat_6 + seat_7])) + line_3[i_26] * stream_float64(&(input[648 * n1 + 216 * element_12 + 36 * i_26 + 6 * seat_6 + seat_7])) + stream_float64(&(input[1080 * n1 + 216 * element_12 + 36 * i_26 + 6 * seat_6 + seat_7])) * exchange_0[seat_5 + 115 * i_26 + 18 * seat_6 + 3 * seat_7];
    element_13 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_27 = 0; i_27 <= 5; ++i_27)
      exchange_1[seat_5 + 115 * i_27 + 18 * seat_6 + 3 * seat_7] = line_6[i_27];
    element_14 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_28 = 0; i_28 <= 5; ++i_28)
      exchange_3[228 * seat_5 + 38 * i_28 + 6 * seat_6 + seat_7] = line_8[i_28];
    element_15 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_29 = 0; i_29 <= 5; ++i_29)
      line_9[i_29] = (double) (0);
    #pragma unroll
    for (int i_30 = 0; i_30 <= 5; ++i_30)
    {
      #pragma unroll
      for (int i_31 = 0; i_31 <= 5; ++i_31)
        line_9[i_31] = line_9[i_31] + constant_float64(1, 6 * i_30 + i_31) * line_7[i_30];
    }
    element_16 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_32 = 0; i_32 <= 5; ++i_32)
      exchange_5[228 * seat_5 + 38 * i_32 + 6 * seat_6 + seat_7] = line_9[i_32];
  }
  __syncthreads() /* Barrier inserted due to s68 */;
  if (tIdx(x) < 108)
  {
    element_17 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_33 = 0; i_33 <= 5; ++i_33)
      line_10[i_33] = (double) (0);
    #pragma unroll
    for (int i_34 = 0; i_34 <= 5; ++i_34)
    {
      #pragma unroll
      for (int i_35 = 0; i_35 <= 5; ++i_35)
        line_10[i_35] = line_10[i_35] + constant_float64(1, 6 * i_34 + i_35) * exchange_1[seat_5 + 115 * seat_7 + 18 * seat_6 + 3 * i_34];
    }
    element_18 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_36 = 0; i_36 <= 5; ++i_36)
      exchange_4[228 * seat_5 + seat_7 + 38 * seat_6 + 6 * i_36] = line_10[i_36];
    element_19 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_37 = 0; i_37 <= 5; ++i_37)
      line_11[i_37] = (double) (0);
    #pragma unroll
    for (int i_38 = 0; i_38 <= 5; ++i_38)
    {
      #pragma unroll
      for (int i_39 = 0; i_39 <= 5; ++i_39)
        line_11[i_39] = line_11[i_39] + constant_float64(1, 6 * i_38 + i_39) * exchange_3[228 * seat_5 + 38 * seat_6 + 6 * i_38 + seat_7];
    }
  }
  __syncthreads() /* Barrier inserted due to s77 */;
  if (tIdx(x) < 108)
  {
    element_20 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_40 = 0; i_40 <= 5; ++i_40)
      line_12[i_40] = exchange_4[228 * seat_5 + seat_6 + 38 * i_40 + 6 * seat_7] + exchange_5[228 * seat_5 + 38 * seat_6 + 6 * i_40 + seat_7] + line_11[i_40];
    element_21 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_41 = 0; i_41 <= 4; ++i_41)
      line_13[i_41] = (double) (0);
    #pragma unroll
    for (int i_42 = 0; i_42 <= 5; ++i_42)
    {
      #pragma unroll
      for (int i_43 = 0; i_43 <= 4; ++i_43)
        line_13[i_43] = line_13[i_43] + constant_float64(0, 5 * i_42 + i_43) * line_12[i_42];
    }
    element_22 = first + ((seat_5 < length + -1) ? seat_5 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_44 = 0; i_44 <= 4; ++i_44)
      exchange_6[196 * seat_5 + 39 * i_44 + seat_7 + 6 * seat_6] = line_13[i_44];
  }
  __syncthreads() /* Barrier inserted due to s85 */;
  if (tIdx(x) < 90)
  {
    element_23 = first + ((seat_2 < length + -1) ? seat_2 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_45 = 0; i_45 <= 4; ++i_45)
      line_14[i_45] = (double) (0);
    #pragma unroll
    for (int i_46 = 0; i_46 <= 5; ++i_46)
    {
      #pragma unroll
      for (int i_47 = 0; i_47 <= 4; ++i_47)
        line_14[i_47] = line_14[i_47] + constant_float64(0, 5 * i_46 + i_47) * exchange_6[196 * seat_2 + 39 * seat_4 + i_46 + 6 * seat_3];
    }
    element_24 = first + ((seat_2 < length + -1) ? seat_2 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_48 = 0; i_48 <= 4; ++i_48)
      exchange_8[175 * seat_2 + 35 * seat_4 + 7 * i_48 + seat_3] = line_14[i_48];
  }
  __syncthreads() /* Barrier inserted due to s91 */;
  if (tIdx(x) < 75)
  {
    element_25 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_49 = 0; i_49 <= 4; ++i_49)
      line_15[i_49] = (double) (0);
    #pragma unroll
    for (int i_50 = 0; i_50 <= 5; ++i_50)
    {
      #pragma unroll
      for (int i_51 = 0; i_51 <= 4; ++i_51)
        line_15[i_51] = line_15[i_51] + constant_float64(0, 5 * i_50 + i_51) * exchange_8[175 * seat + 35 * seat_0 + 7 * seat_1 + i_50];
    }
    element_26 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_52 = 0; i_52 <= 4; ++i_52)
      line_16[i_52] = line_15[i_52];
    #pragma unroll
    for (int i_53 = 0; i_53 <= 4; ++i_53)
    {
      places[i_53 + 5] = (long long) (-1);
      sums[i_53] = (double) (0);
    }
    element_27 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_54 = 0; i_54 <= 4; ++i_54)
      places[i_54] = ((seat < length) ? locate_and_note(0, (long long) (input_0[125 * element_27 + 25 * i_54 + 5 * seat_0 + seat_1]), n0, 1, &(is_faulty[0])) : -1);
    element_28 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_55 = 0; i_55 <= 4; ++i_55)
    {
      sums[i_55] = sums[i_55] + line_16[i_55];
      atomic_add_float64(&(output[0]), ((places[i_55] == places[i_55 + 5]) ? -1 : places[i_55]), sums[i_55]);
      sums[i_55] = ((places[i_55] == places[i_55 + 5]) ? sums[i_55] : (double) (0));
    }
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
}
