#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
inline __device__ void atomic_add_float64(double *array, long long place, double value)
{
  if (place < 0) return;
  atomicAdd(array + place, value);
}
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


extern "C" __global__ void __launch_bounds__(32, 24) feinsum_kernel(long long const n0, long long const n1, int const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double *__restrict__ output, int *__restrict__ fault)
{
  __builtin_assume(threadIdx.x < 32);
  long long element;
  long long element_0;
  long long element_1;
  long long element_2;
  long long element_3;
  long long first;
  int is_faulty[1];
  int length;
  double line[6];
  double line_0[6];
  long long places[7];
  int seat;
  int seat_0;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  double sums[1];
  double *const exchange = (double *) (shared_pool + 0);

  is_faulty[0] = 0;
  first = 48 * ((n1 + 47) / 48) + -48 * (long long) (bIdx(x)) + -48;
  length = (int) (((n1 + -1 * first < 48) ? n1 + -1 * first : 48));
  seat = (int) ((unsigned) (tIdx(x)) / 4);
  seat_0 = (int) ((unsigned) (tIdx(x)) % 4);
  #pragma unroll
  for (int turn = 0; turn <= 5; ++turn)
  {
    element = first + ((6 * seat + turn < length + -1) ? seat * 6 + turn : length + -1);
    line[turn] = gather_float64(&(input_0[0]), locate_and_note(0, (long long) (input[4 * element + seat_0]), n0, 1, &(is_faulty[0])));
  }
  #pragma unroll
  for (int turn_0 = 0; turn_0 <= 5; ++turn_0)
  {
    element_0 = first + ((6 * seat + turn_0 < length + -1) ? seat * 6 + turn_0 : length + -1);
    exchange[6 * seat + turn_0 + 49 * seat_0] = line[turn_0];
  }
  __syncthreads() /* Barrier inserted due to s9 */;
  #pragma unroll
  for (int turn_1 = 0; turn_1 <= 5; ++turn_1)
  {
    element_1 = first + ((6 * seat + turn_1 < length + -1) ? seat * 6 + turn_1 : length + -1);
    line_0[turn_1] = (double) (0);
    #pragma unroll
    for (int i = 0; i <= 3; ++i)
      line_0[turn_1] = line_0[turn_1] + exchange[6 * seat + turn_1 + 49 * i] * stream_float64(&(input_1[16 * element_1 + 4 * seat_0 + i]));
  }
  places[6] = (long long) (-1);
  sums[0] = (double) (0);
  #pragma unroll
  for (int turn_2 = 0; turn_2 <= 5; ++turn_2)
  {
    element_2 = first + ((6 * seat + turn_2 < length + -1) ? seat * 6 + turn_2 : length + -1);
    places[turn_2] = ((6 * seat + turn_2 < length) ? locate_and_note(0, (long long) (input[4 * element_2 + seat_0]), n0, 1, &(is_faulty[0])) : -1);
  }
  #pragma unroll
  for (int turn_3 = 0; turn_3 <= 5; ++turn_3)
  {
    element_3 = first + ((6 * seat + turn_3 < length + -1) ? seat * 6 + turn_3 : length + -1);
    sums[0] = sums[0] + line_0[turn_3];
    atomic_add_float64(&(output[0]), ((places[turn_3] == places[turn_3 + 1]) ? -1 : places[turn_3]), sums[0]);
    sums[0] = ((places[turn_3] == places[turn_3 + 1]) ? sums[0] : (double) (0));
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
}
