#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
#define prefetch_line(from, bytes) \
  asm volatile("prefetch.global.L2 [%0];" :: "l"((const char *) (from) + (bytes)))
inline __device__ void atomic_add_float32(float *array, long long place, float value)
{
  if (place < 0) return;
  atomicAdd(array + place, value);
}
inline __device__ void gather_quad(float *line, long long place, const float *array)
{
  float4 quad = {0, 0, 0, 0};
  const float *first = array + place;
  if (place >= 0 && (size_t) first % 16)
    quad.x = first[0], quad.y = first[1], quad.z = first[2], quad.w = first[3];
  else if (place >= 0) quad = *(const float4 *) first;
  line[0] = quad.x, line[1] = quad.y, line[2] = quad.z, line[3] = quad.w;
}
inline __device__ long long locate_and_note(
  long long place, long long index, long long extent, long long stride, int *fault)
{
  *fault |= index >= extent;
  bool is_inside = (unsigned long long) index < (unsigned long long) extent;
  return place >= 0 && is_inside ? place + index * stride : -1;
}
#define stream_float32(entry) __ldcs(entry)

inline __device__ void add_quad(float *array, long long place, const float *line)
{
  if (place < 0) return;
#if __CUDA_ARCH__ >= 900 && 100 * __CUDACC_VER_MAJOR__ + __CUDACC_VER_MINOR__ >= 1201
  if ((size_t) (array + place) % 16 == 0)
    asm volatile("red.global.add.v4.f32 [%0], {%1, %2, %3, %4};"
      :: "l"(array + place), "f"(line[0]), "f"(line[1]), "f"(line[2]), "f"(line[3]));
  else
#endif
    for (int k = 0; k < 4; ++k) atomic_add_float32(array + k, place, line[k]);
}

extern "C" __global__ void __launch_bounds__(32, 32) feinsum_kernel(long long const n0, long long const n1, int const *__restrict__ input, float const *__restrict__ input_0, float const *__restrict__ input_1, float const *__restrict__ input_2, float const *__restrict__ input_3, int const *__restrict__ input_4, float *__restrict__ output, int *__restrict__ fault, int *__restrict__ fault_0)
{
  __builtin_assume(threadIdx.x < 32);
  long long element;
  long long element_0;
  long long element_1;
  long long element_2;
  long long element_3;
  long long element_4;
  long long element_5;
  long long element_6;
  long long element_7;
  long long first;
  int is_faulty[1];
  int is_faulty_0[1];
  int length;
  float line[4];
  float line_0[4];
  float line_1[8 * 4];
  float line_2[8 * 4];
  float line_3[8 * 4];
  long long places[9 * 4];
  int seat;
  int seat_0;
  int seat_1;
  int seat_2;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  float sums[4];
  float *const exchange = (float *) (shared_pool + 0);
  float *const exchange_0 = (float *) (shared_pool + 608);

  is_faulty[0] = 0;
  is_faulty_0[0] = 0;
  first = 8 * ((n1 + 7) / 8) + -8 * (long long) (bIdx(x)) + -8;
  length = (int) (((n1 + -1 * first < 8) ? n1 + -1 * first : 8));
  if (128 * tIdx(x) < 4 * length)
    prefetch_line(&(input[first]), (0 + tIdx(x)) * 128);
  if (128 * tIdx(x) < 128 * length)
    prefetch_line(&(input_0[32 * first]), (0 + tIdx(x)) * 128);
  seat = (int) ((unsigned) (tIdx(x)) / 9);
  seat_0 = (int) ((unsigned) (tIdx(x)) % 9);
  if (tIdx(x) < 18)
  {
    #pragma unroll
    for (int turn = 0; turn <= 3; ++turn)
    {
      element = first + ((4 * seat + turn < length + -1) ? seat * 4 + turn : length + -1);
      line[turn] = stream_float32(&(input_1[9 * element + seat_0]));
    }
    #pragma unroll
    for (int turn_0 = 0; turn_0 <= 3; ++turn_0)
    {
      element_0 = first + ((4 * seat + turn_0 < length + -1) ? seat * 4 + turn_0 : length + -1);
      exchange_0[44 * seat + 11 * turn_0 + seat_0] = line[turn_0];
    }
  }
  __syncthreads() /* Barrier inserted due to s12 */;
  seat_1 = (int) ((unsigned) (tIdx(x)) / 4);
  seat_2 = (int) ((unsigned) (tIdx(x)) % 4);
  element_1 = first + ((seat_1 < length + -1) ? seat_1 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i = 0; i <= 3; ++i)
    line_0[i] = (float) (0);
  #pragma unroll
  for (int i_0 = 0; i_0 <= 8; ++i_0)
  {
    #pragma unroll
    for (int i_1 = 0; i_1 <= 3; ++i_1)
      line_0[i_1] = line_0[i_1] + exchange_0[11 * seat_1 + i_0] * input_2[36 * i_1 + 4 * i_0 + seat_2];
  }
  element_2 = first + ((seat_1 < length + -1) ? seat_1 * 1 + 0 : length + -1);
  #pragma unroll
  for (int i_2 = 0; i_2 <= 3; ++i_2)
    exchange[seat_1 + 40 * seat_2 + 8 * i_2] = line_0[i_2];
  __syncthreads() /* Barrier inserted due to s20 */;
  #pragma unroll
  for (int turn_1 = 0; turn_1 <= 7; ++turn_1)
  {
    element_3 = first + ((turn_1 < length + -1) ? 0 + turn_1 : length + -1);
    gather_quad(&(line_1[4 * turn_1]), locate_and_note(0, (long long) (input[element_3]), n0, 128, &(is_faulty[0])), &(input_3[4 * tIdx(x)]));
  }
  #pragma unroll
  for (int turn_2 = 0; turn_2 <= 7; ++turn_2)
  {
    element_4 = first + ((turn_2 < length + -1) ? 0 + turn_2 : length + -1);
    #pragma unroll
    for (int i_3 = 0; i_3 <= 3; ++i_3)
      line_2[4 * turn_2 + i_3] = (float) (0);
    #pragma unroll
    for (int i_4 = 0; i_4 <= 3; ++i_4)
    {
      #pragma unroll
      for (int i_5 = 0; i_5 <= 3; ++i_5)
        line_2[4 * turn_2 + i_5] = line_2[4 * turn_2 + i_5] + line_1[4 * turn_2 + i_4] * exchange[turn_2 + 40 * i_5 + 8 * i_4];
    }
  }
  #pragma unroll
  for (int turn_3 = 0; turn_3 <= 7; ++turn_3)
  {
    element_5 = first + ((turn_3 < length + -1) ? 0 + turn_3 : length + -1);
    #pragma unroll
    for (int i_6 = 0; i_6 <= 3; ++i_6)
      line_3[4 * turn_3 + i_6] = stream_float32(&(input_0[32 * element_5 + tIdx(x)])) * line_2[4 * turn_3 + i_6];
  }
  #pragma unroll
  for (int i_7 = 0; i_7 <= 3; ++i_7)
  {
    places[i_7 + 32] = (long long) (-1);
    sums[i_7] = (float) (0);
  }
  #pragma unroll
  for (int turn_4 = 0; turn_4 <= 7; ++turn_4)
  {
    element_6 = first + ((turn_4 < length + -1) ? 0 + turn_4 : length + -1);
    places[4 * turn_4] = ((turn_4 < length) ? locate_and_note(0, (long long) (input_4[element_6]), n0, 128, &(is_faulty_0[0])) : -1);
  }
  #pragma unroll
  for (int turn_5 = 0; turn_5 <= 7; ++turn_5)
  {
    element_7 = first + ((turn_5 < length + -1) ? 0 + turn_5 : length + -1);
    sums[0] = sums[0] + line_3[4 * turn_5];
    sums[1] = sums[1] + line_3[4 * turn_5 + 1];
    sums[2] = sums[2] + line_3[4 * turn_5 + 2];
    sums[3] = sums[3] + line_3[4 * turn_5 + 3];
    add_quad(&(output[4 * tIdx(x)]), ((places[4 * turn_5] == places[4 * turn_5 + 4]) ? -1 : places[4 * turn_5]), &(sums[0]));
    sums[0] = ((places[4 * turn_5] == places[4 * turn_5 + 4]) ? sums[0] : (float) (0));
    sums[1] = ((places[4 * turn_5] == places[4 * turn_5 + 4]) ? sums[1] : (float) (0));
    sums[2] = ((places[4 * turn_5] == places[4 * turn_5 + 4]) ? sums[2] : (float) (0));
    sums[3] = ((places[4 * turn_5] == places[4 * turn_5 + 4]) ? sums[3] : (float) (0));
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
  if (0 < is_faulty_0[0])
    fault_0[0] = 1;
}
