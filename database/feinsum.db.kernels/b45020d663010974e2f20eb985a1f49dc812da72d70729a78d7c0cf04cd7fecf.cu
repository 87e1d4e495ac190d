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
__constant__ double constant0[30];
__constant__ double constant1[36];

extern "C" __global__ void __launch_bounds__(224, 4) feinsum_kernel(long long const n0, long long const n1, double const *__restrict__ input, int const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output, int *__restrict__ fault)
{
  __builtin_assume(threadIdx.x < 224);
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
  double sums[5];
  double *const exchange = (double *) (shared_pool + 0);
  double *const exchange_0 = (double *) (shared_pool + 10944);
  double *const exchange_1 = (double *) (shared_pool + 0);
  double *const exchange_2 = (double *) (shared_pool + 10944);
  double *const exchange_3 = (double *) (shared_pool + 21888);
  double *const exchange_4 = (double *) (shared_pool + 32784);
  double *const exchange_5 = (double *) (shared_pool + 21888);
  double *const exchange_6 = (double *) (shared_pool + 10944);
  double *const exchange_7 = (double *) (shared_pool + 0);
  double *const exchange_8 = (double *) (shared_pool + 8720);
  double *const exchange_9 = (double *) (shared_pool + 0);

  is_faulty[0] = 0;
  first = 2 * ((n1 + 1) / 2) + -2 * (long long) (bIdx(x)) + -2;
  length = (int) (((n1 + -1 * first < 2) ? n1 + -1 * first : 2));
  if (128 * tIdx(x) < 1728 * length)
  {
    prefetch_line(&(input[216 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[216 * n1 + 216 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[432 * n1 + 216 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[648 * n1 + 216 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[864 * n1 + 216 * first]), (0 + tIdx(x)) * 128);
    prefetch_line(&(input[1080 * n1 + 216 * first]), (0 + tIdx(x)) * 128);
  }
  seat = (int) ((unsigned) (tIdx(x)) / 75);
  seat_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 15)) % 5);
  seat_1 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 5)) % 3);
  seat_2 = (int) ((unsigned) (tIdx(x)) % 5);
  if (tIdx(x) < 150)
  {
    element = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i = 0; i <= 4; ++i)
      line[i] = gather_float64(&(input_1[seat_1 * n0]), locate_and_note(0, (long long) (input_0[125 * element + 25 * i + 5 * seat_0 + seat_2]), n0, 1, &(is_faulty[0])));
    element_0 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_0 = 0; i_0 <= 5; ++i_0)
      line_0[i_0] = (double) (0);
    #pragma unroll
    for (int i_1 = 0; i_1 <= 4; ++i_1)
    {
      #pragma unroll
      for (int i_2 = 0; i_2 <= 5; ++i_2)
        line_0[i_2] = line_0[i_2] + constant_float64(0, 5 * i_2 + i_1) * line[i_1];
    }
    element_1 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_3 = 0; i_3 <= 5; ++i_3)
      exchange_9[450 * seat + 150 * seat_1 + 25 * i_3 + 5 * seat_0 + seat_2] = line_0[i_3];
  }
  __syncthreads() /* Barrier inserted due to s20 */;
  seat_3 = (int) ((unsigned) (tIdx(x)) / 90);
  seat_4 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 30)) % 3);
  seat_5 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 5)) % 6);
  seat_6 = (int) ((unsigned) (tIdx(x)) % 5);
  if (tIdx(x) < 180)
  {
    element_2 = first + ((seat_3 < length + -1) ? seat_3 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_4 = 0; i_4 <= 5; ++i_4)
      line_1[i_4] = (double) (0);
    #pragma unroll
    for (int i_5 = 0; i_5 <= 4; ++i_5)
    {
      #pragma unroll
      for (int i_6 = 0; i_6 <= 5; ++i_6)
        line_1[i_6] = line_1[i_6] + constant_float64(0, 5 * i_6 + i_5) * exchange_9[450 * seat_3 + 150 * seat_4 + 25 * seat_5 + 5 * seat_6 + i_5];
    }
    element_3 = first + ((seat_3 < length + -1) ? seat_3 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_7 = 0; i_7 <= 5; ++i_7)
      exchange_6[666 * seat_3 + 222 * seat_4 + 37 * seat_5 + 5 * i_7 + seat_6] = line_1[i_7];
  }
  __syncthreads() /* Barrier inserted due to s30 */;
  seat_7 = (int) ((unsigned) (tIdx(x)) / 108);
  seat_8 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 18)) % 6);
  seat_9 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 3)) % 6);
  seat_10 = (int) ((unsigned) (tIdx(x)) % 3);
  if (tIdx(x) < 216)
  {
    element_4 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_8 = 0; i_8 <= 5; ++i_8)
      line_2[i_8] = (double) (0);
    #pragma unroll
    for (int i_9 = 0; i_9 <= 4; ++i_9)
    {
      #pragma unroll
      for (int i_10 = 0; i_10 <= 5; ++i_10)
        line_2[i_10] = line_2[i_10] + constant_float64(0, 5 * i_10 + i_9) * exchange_6[666 * seat_7 + 222 * seat_10 + 37 * seat_8 + 5 * seat_9 + i_9];
    }
    element_5 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_11 = 0; i_11 <= 5; ++i_11)
      exchange[684 * seat_7 + seat_10 + 114 * seat_8 + 19 * i_11 + 3 * seat_9] = line_2[i_11];
    element_6 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_12 = 0; i_12 <= 5; ++i_12)
      line_3[i_12] = (double) (0);
    #pragma unroll
    for (int i_13 = 0; i_13 <= 5; ++i_13)
    {
      #pragma unroll
      for (int i_14 = 0; i_14 <= 5; ++i_14)
        line_3[i_14] = line_3[i_14] + constant_float64(1, 6 * i_14 + i_13) * line_2[i_13];
    }
    element_7 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_15 = 0; i_15 <= 5; ++i_15)
      exchange_3[684 * seat_7 + seat_10 + 114 * seat_8 + 18 * i_15 + 3 * seat_9] = line_3[i_15];
  }
  __syncthreads() /* Barrier inserted due to s45 */;
  if (tIdx(x) < 216)
  {
    element_8 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_16 = 0; i_16 <= 5; ++i_16)
      line_4[i_16] = (double) (0);
    #pragma unroll
    for (int i_17 = 0; i_17 <= 5; ++i_17)
    {
      #pragma unroll
      for (int i_18 = 0; i_18 <= 5; ++i_18)
        line_4[i_18] = line_4[i_18] + constant_float64(1, 6 * i_18 + i_17) * exchange[684 * seat_7 + seat_10 + 114 * i_17 + 19 * seat_8 + 3 * seat_9];
    }
    element_9 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_19 = 0; i_19 <= 5; ++i_19)
      line_5[i_19] = (double) (0);
    #pragma unroll
    for (int i_20 = 0; i_20 <= 5; ++i_20)
    {
      #pragma unroll
      for (int i_21 = 0; i_21 <= 5; ++i_21)
        line_5[i_21] = line_5[i_21] + constant_float64(1, 6 * i_21 + i_20) * exchange[684 * seat_7 + seat_10 + 114 * seat_8 + 19 * seat_9 + 3 * i_20];
    }
    element_10 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_22 = 0; i_22 <= 5; ++i_22)
      exchange_0[684 * seat_7 + seat_10 + 114 * seat_8 + 19 * seat_9 + 3 * i_22] = line_5[i_22];
  }
  __syncthreads() /* Barrier inserted due to s54 */;
  if (tIdx(x) < 216)
  {
    element_11 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_23 = 0; i_23 <= 5; ++i_23)
      line_6[i_23] = input[648 * n1 + 216 * element_11 + 36 * i_23 + 6 * seat_8 + seat_9] * line_4[i_23] + input[216 * n1 + 216 * element_11 + 36 * i_23 + 6 * seat_8 + seat_9] * exchange_3[684 * seat_7 + seat_10 + 114 * i_23 + 18 * seat_8 + 3 * seat_9] + input[1080 * n1 + 216 * element_11 + 36 * i_23 + 6 * seat_8 + seat_9] * exchange_0[684 * seat_7 + seat_10 + 114 * i_23 + 19 * seat_8 + 3 * seat_9];
    #pragma unroll
    for (int i_24 = 0; i_24 <= 5; ++i_24)
      line_7[i_24] = input[864 * n1 + 216 * element_11 + 36 * i_24 + 6 * seat_8 + seat_9] * line_4[i_24] + input[1080 * n1 + 216 * element_11 + 36 * i_24 + 6 * seat_8 + seat_9] * exchange_3[684 * seat_7 + seat_10 + 114 * i_24 + 18 * seat_8 + 3 * seat_9] + input[216 * element_11 + 36 * i_24 + 6 * seat_8 + seat_9] * exchange_0[684 * seat_7 + seat_10 + 114 * i_24 + 19 * seat_8 + 3 * seat_9];
    #pragma unroll
    for (int i_25 = 0; i_25 <= 5; ++i_25)
      line_8[i_25] = input[432 * n1 + 216 * element_11 + 36 * i_25 + 6 * seat_8 + seat_9] * line_4[i_25] + exchange_3[684 * seat_7 + seat_10 + 114 * i_25 + 18 * seat_8 + 3 * seat_9] * input[648 * n1 + 216 * element_11 + 36 * i_25 + 6 * seat_8 + seat_9] + input[864 * n1 + 216 * element_11 + 36 * i_25 + 6 * seat_8 + seat_9] * exchange_0[684 * seat_7 + seat_10 + 114 * i_25 + 19 * seat_8 + 3 * seat_9];
    element_12 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_26 = 0; i_26 <= 5; ++i_26)
      exchange_4[684 * seat_7 + seat_10 + 114 * i_26 + 18 * seat_8 + 3 * seat_9] = line_6[i_26];
    element_13 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_27 = 0; i_27 <= 5; ++i_27)
      exchange_1[684 * seat_7 + seat_10 + 114 * i_27 + 19 * seat_8 + 3 * seat_9] = line_7[i_27];
    element_14 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_28 = 0; i_28 <= 5; ++i_28)
      line_9[i_28] = (double) (0);
    #pragma unroll
    for (int i_29 = 0; i_29 <= 5; ++i_29)
    {
      #pragma unroll
      for (int i_30 = 0; i_30 <= 5; ++i_30)
        line_9[i_30] = line_9[i_30] + constant_float64(1, 6 * i_29 + i_30) * line_8[i_29];
    }
  }
  __syncthreads() /* Barrier inserted due to s66 */;
  if (tIdx(x) < 216)
  {
    element_15 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_31 = 0; i_31 <= 5; ++i_31)
      line_10[i_31] = (double) (0);
    #pragma unroll
    for (int i_32 = 0; i_32 <= 5; ++i_32)
    {
      #pragma unroll
      for (int i_33 = 0; i_33 <= 5; ++i_33)
        line_10[i_33] = line_10[i_33] + constant_float64(1, 6 * i_32 + i_33) * exchange_4[684 * seat_7 + seat_10 + 114 * seat_8 + 18 * i_32 + 3 * seat_9];
    }
    element_16 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_34 = 0; i_34 <= 5; ++i_34)
      exchange_5[684 * seat_7 + seat_10 + 114 * seat_8 + 18 * i_34 + 3 * seat_9] = line_10[i_34];
    element_17 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_35 = 0; i_35 <= 5; ++i_35)
      line_11[i_35] = (double) (0);
    #pragma unroll
    for (int i_36 = 0; i_36 <= 5; ++i_36)
    {
      #pragma unroll
      for (int i_37 = 0; i_37 <= 5; ++i_37)
        line_11[i_37] = line_11[i_37] + constant_float64(1, 6 * i_36 + i_37) * exchange_1[684 * seat_7 + seat_10 + 114 * seat_8 + 19 * seat_9 + 3 * i_36];
    }
    element_18 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_38 = 0; i_38 <= 5; ++i_38)
      exchange_2[684 * seat_7 + seat_10 + 114 * seat_8 + 19 * seat_9 + 3 * i_38] = line_11[i_38];
  }
  __syncthreads() /* Barrier inserted due to s77 */;
  if (tIdx(x) < 216)
  {
    element_19 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_39 = 0; i_39 <= 5; ++i_39)
      line_12[i_39] = exchange_5[684 * seat_7 + seat_10 + 114 * i_39 + 18 * seat_8 + 3 * seat_9] + exchange_2[684 * seat_7 + seat_10 + 114 * i_39 + 19 * seat_8 + 3 * seat_9] + line_9[i_39];
    element_20 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_40 = 0; i_40 <= 4; ++i_40)
      line_13[i_40] = (double) (0);
    #pragma unroll
    for (int i_41 = 0; i_41 <= 5; ++i_41)
    {
      #pragma unroll
      for (int i_42 = 0; i_42 <= 4; ++i_42)
        line_13[i_42] = line_13[i_42] + constant_float64(0, 5 * i_41 + i_42) * line_12[i_41];
    }
    element_21 = first + ((seat_7 < length + -1) ? seat_7 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_43 = 0; i_43 <= 4; ++i_43)
      exchange_7[545 * seat_7 + seat_10 + 109 * i_43 + 18 * seat_8 + 3 * seat_9] = line_13[i_43];
  }
  __syncthreads() /* Barrier inserted due to s85 */;
  if (tIdx(x) < 180)
  {
    element_22 = first + ((seat_3 < length + -1) ? seat_3 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_44 = 0; i_44 <= 4; ++i_44)
      line_14[i_44] = (double) (0);
    #pragma unroll
    for (int i_45 = 0; i_45 <= 5; ++i_45)
    {
      #pragma unroll
      for (int i_46 = 0; i_46 <= 4; ++i_46)
        line_14[i_46] = line_14[i_46] + constant_float64(0, 5 * i_45 + i_46) * exchange_7[545 * seat_3 + seat_4 + 109 * seat_6 + 18 * seat_5 + 3 * i_45];
    }
    element_23 = first + ((seat_3 < length + -1) ? seat_3 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_47 = 0; i_47 <= 4; ++i_47)
      exchange_8[465 * seat_3 + 155 * seat_4 + seat_6 + 31 * i_47 + 5 * seat_5] = line_14[i_47];
  }
  __syncthreads() /* Barrier inserted due to s91 */;
  if (tIdx(x) < 150)
  {
    element_24 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_48 = 0; i_48 <= 4; ++i_48)
      line_15[i_48] = (double) (0);
    #pragma unroll
    for (int i_49 = 0; i_49 <= 5; ++i_49)
    {
      #pragma unroll
      for (int i_50 = 0; i_50 <= 4; ++i_50)
        line_15[i_50] = line_15[i_50] + constant_float64(0, 5 * i_49 + i_50) * exchange_8[465 * seat + 155 * seat_1 + seat_0 + 31 * seat_2 + 5 * i_49];
    }
    element_25 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_51 = 0; i_51 <= 4; ++i_51)
      line_16[i_51] = line_15[i_51];
    #pragma unroll
    for (int i_52 = 0; i_52 <= 4; ++i_52)
    {
      places[i_52 + 5] = (long long) (-1);
      sums[i_52] = (double) (0);
    }
    element_26 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_53 = 0; i_53 <= 4; ++i_53)
      places[i_53] = ((seat < length) ? locate_and_note(0, (long long) (input_0[125 * element_26 + 25 * seat_0 + 5 * i_53 + seat_2]), n0, 1, &(is_faulty[0])) : -1);
    element_27 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_54 = 0; i_54 <= 4; ++i_54)
    {
      sums[i_54] = sums[i_54] + line_16[i_54];
      atomic_add_float64(&(output[seat_1 * n0]), ((places[i_54] == places[i_54 + 5]) ? -1 : places[i_54]), sums[i_54]);
      sums[i_54] = ((places[i_54] == places[i_54 + 5]) ? sums[i_54] : (double) (0));
    }
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
}
