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

__constant__ double constant0[20];

extern "C" __global__ void __launch_bounds__(32, 12) feinsum_kernel(long long const n0, long long const n1, double const *__restrict__ input, int const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output, int *__restrict__ fault)
{
  __builtin_assume(threadIdx.x < 32);
  long long element;
  long long element_0;
  long long element_1;
  long long element_10;
  long long element_11;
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
  double line[4 * 4];
  double line_0[5 * 4];
  double line_1[5 * 4];
  double line_2[5 * 5];
  double line_3[5 * 5];
  double line_4[4 * 5];
  double line_5[4 * 4];
  double line_6[4 * 4];
  double line_7[4 * 4];
  long long places[2 * 4 * 4];
  int seat;
  int seat_0;
  int seat_1;
  int seat_2;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  double sums[4 * 4];
  double *const exchange = (double *) (shared_pool + 0);
  double *const exchange_0 = (double *) (shared_pool + 4048);

  is_faulty[0] = 0;
  first = 6 * ((n1 + 5) / 6) + -6 * (long long) (bIdx(x)) + -6;
  length = (int) (((n1 + -1 * first < 6) ? n1 + -1 * first : 6));
  #pragma unroll
  for (int turn = 0; turn <= 1; ++turn)
    if (4096 * turn + 128 * tIdx(x) < 1000 * length)
      prefetch_line(&(input[125 * first]), (turn * 32 + tIdx(x)) * 128);
  seat = (int) ((unsigned) (tIdx(x)) / 4);
  seat_0 = (int) ((unsigned) (tIdx(x)) % 4);
  if (tIdx(x) < 24)
  {
    element = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i = 0; i <= 3; ++i)
    {
      #pragma unroll
      for (int i_0 = 0; i_0 <= 3; ++i_0)
        line[4 * i + i_0] = gather_float64(&(input_1[0]), locate_and_note(0, (long long) (input_0[64 * element + 16 * i + 4 * i_0 + seat_0]), n0, 1, &(is_faulty[0])));
    }
    element_0 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_1 = 0; i_1 <= 4; ++i_1)
    {
      #pragma unroll
      for (int i_2 = 0; i_2 <= 3; ++i_2)
        line_0[4 * i_1 + i_2] = (double) (0);
    }
    #pragma unroll
    for (int i_3 = 0; i_3 <= 3; ++i_3)
    {
      #pragma unroll
      for (int i_4 = 0; i_4 <= 4; ++i_4)
      {
        #pragma unroll
        for (int i_5 = 0; i_5 <= 3; ++i_5)
          line_0[4 * i_4 + i_5] = line_0[4 * i_4 + i_5] + constant_float64(0, 4 * i_4 + i_3) * line[4 * i_5 + i_3];
      }
    }
    element_1 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_6 = 0; i_6 <= 4; ++i_6)
    {
      #pragma unroll
      for (int i_7 = 0; i_7 <= 3; ++i_7)
        exchange[85 * seat + i_6 + 20 * seat_0 + 5 * i_7] = line_0[4 * i_6 + i_7];
    }
  }
  __syncthreads() /* Barrier inserted due to s13 */;
  seat_1 = (int) ((unsigned) (tIdx(x)) / 5);
  seat_2 = (int) ((unsigned) (tIdx(x)) % 5);
  if (tIdx(x) < 30)
  {
    element_2 = first + ((seat_1 < length + -1) ? seat_1 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_8 = 0; i_8 <= 4; ++i_8)
    {
      #pragma unroll
      for (int i_9 = 0; i_9 <= 3; ++i_9)
        line_1[4 * i_8 + i_9] = (double) (0);
    }
    #pragma unroll
    for (int i_10 = 0; i_10 <= 3; ++i_10)
    {
      #pragma unroll
      for (int i_11 = 0; i_11 <= 4; ++i_11)
      {
        #pragma unroll
        for (int i_12 = 0; i_12 <= 3; ++i_12)
          line_1[4 * i_11 + i_12] = line_1[4 * i_11 + i_12] + constant_float64(0, 4 * i_11 + i_10) * exchange[85 * seat_1 + seat_2 + 20 * i_10 + 5 * i_12];
      }
    }
    element_3 = first + ((seat_1 < length + -1) ? seat_1 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_13 = 0; i_13 <= 4; ++i_13)
    {
      #pragma unroll
      for (int i_14 = 0; i_14 <= 4; ++i_14)
        line_2[5 * i_13 + i_14] = (double) (0);
    }
    #pragma unroll
    for (int i_15 = 0; i_15 <= 3; ++i_15)
    {
      #pragma unroll
      for (int i_16 = 0; i_16 <= 4; ++i_16)
      {
        #pragma unroll
        for (int i_17 = 0; i_17 <= 4; ++i_17)
          line_2[5 * i_16 + i_17] = line_2[5 * i_16 + i_17] + constant_float64(0, 4 * i_16 + i_15) * line_1[4 * i_17 + i_15];
      }
    }
    element_4 = first + ((seat_1 < length + -1) ? seat_1 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_18 = 0; i_18 <= 4; ++i_18)
    {
      #pragma unroll
      for (int i_19 = 0; i_19 <= 4; ++i_19)
        line_3[5 * i_18 + i_19] = stream_float64(&(input[125 * element_4 + 25 * i_18 + 5 * seat_2 + i_19])) * line_2[5 * i_18 + i_19];
    }
    element_5 = first + ((seat_1 < length + -1) ? seat_1 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_20 = 0; i_20 <= 3; ++i_20)
    {
      #pragma unroll
      for (int i_21 = 0; i_21 <= 4; ++i_21)
        line_4[5 * i_20 + i_21] = (double) (0);
    }
    #pragma unroll
    for (int i_22 = 0; i_22 <= 4; ++i_22)
    {
      #pragma unroll
      for (int i_23 = 0; i_23 <= 3; ++i_23)
      {
        #pragma unroll
        for (int i_24 = 0; i_24 <= 4; ++i_24)
          line_4[5 * i_23 + i_24] = line_4[5 * i_23 + i_24] + constant_float64(0, 4 * i_22 + i_23) * line_3[5 * i_24 + i_22];
      }
    }
    element_6 = first + ((seat_1 < length + -1) ? seat_1 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_25 = 0; i_25 <= 3; ++i_25)
    {
      #pragma unroll
      for (int i_26 = 0; i_26 <= 3; ++i_26)
        line_5[4 * i_25 + i_26] = (double) (0);
    }
    #pragma unroll
    for (int i_27 = 0; i_27 <= 4; ++i_27)
    {
      #pragma unroll
      for (int i_28 = 0; i_28 <= 3; ++i_28)
      {
        #pragma unroll
        for (int i_29 = 0; i_29 <= 3; ++i_29)
          line_5[4 * i_28 + i_29] = line_5[4 * i_28 + i_29] + constant_float64(0, 4 * i_27 + i_28) * line_4[5 * i_29 + i_27];
      }
    }
    element_7 = first + ((seat_1 < length + -1) ? seat_1 * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_30 = 0; i_30 <= 3; ++i_30)
    {
      #pragma unroll
      for (int i_31 = 0; i_31 <= 3; ++i_31)
        exchange_0[81 * seat_1 + i_30 + 20 * i_31 + 4 * seat_2] = line_5[4 * i_30 + i_31];
    }
  }
  __syncthreads() /* Barrier inserted due to s32 */;
  if (tIdx(x) < 24)
  {
    element_8 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_32 = 0; i_32 <= 3; ++i_32)
    {
      #pragma unroll
      for (int i_33 = 0; i_33 <= 3; ++i_33)
        line_6[4 * i_32 + i_33] = (double) (0);
    }
    #pragma unroll
    for (int i_34 = 0; i_34 <= 4; ++i_34)
    {
      #pragma unroll
      for (int i_35 = 0; i_35 <= 3; ++i_35)
      {
        #pragma unroll
        for (int i_36 = 0; i_36 <= 3; ++i_36)
          line_6[4 * i_35 + i_36] = line_6[4 * i_35 + i_36] + constant_float64(0, 4 * i_34 + i_36) * exchange_0[81 * seat + i_35 + 20 * seat_0 + 4 * i_34];
      }
    }
    element_9 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_37 = 0; i_37 <= 3; ++i_37)
    {
      #pragma unroll
      for (int i_38 = 0; i_38 <= 3; ++i_38)
        line_7[4 * i_37 + i_38] = line_6[4 * i_37 + i_38];
    }
    #pragma unroll
    for (int i_39 = 0; i_39 <= 3; ++i_39)
    {
      #pragma unroll
      for (int i_40 = 0; i_40 <= 3; ++i_40)
      {
        places[4 * i_39 + i_40 + 16] = (long long) (-1);
        sums[4 * i_39 + i_40] = (double) (0);
      }
    }
    element_10 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_41 = 0; i_41 <= 3; ++i_41)
    {
      #pragma unroll
      for (int i_42 = 0; i_42 <= 3; ++i_42)
        places[4 * i_41 + i_42] = ((seat < length) ? locate_and_note(0, (long long) (input_0[64 * element_10 + 16 * i_41 + 4 * i_42 + seat_0]), n0, 1, &(is_faulty[0])) : -1);
    }
    element_11 = first + ((seat < length + -1) ? seat * 1 + 0 : length + -1);
    #pragma unroll
    for (int i_43 = 0; i_43 <= 3; ++i_43)
    {
      #pragma unroll
      for (int i_44 = 0; i_44 <= 3; ++i_44)
      {
        sums[4 * i_43 + i_44] = sums[4 * i_43 + i_44] + line_7[4 * i_43 + i_44];
        atomic_add_float64(&(output[0]), ((places[4 * i_43 + i_44] == places[4 * i_43 + i_44 + 16]) ? -1 : places[4 * i_43 + i_44]), sums[4 * i_43 + i_44]);
        sums[4 * i_43 + i_44] = ((places[4 * i_43 + i_44] == places[4 * i_43 + i_44 + 16]) ? sums[4 * i_43 + i_44] : (double) (0));
      }
    }
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
}
