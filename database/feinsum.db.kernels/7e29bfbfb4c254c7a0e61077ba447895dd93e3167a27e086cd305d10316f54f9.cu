#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
#if __CUDA_ARCH__ >= 800
#define commit_loads() asm volatile("cp.async.commit_group;" ::: "memory")
#else
#define commit_loads()
#endif

inline __device__ void load_async16(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 16 : 0)
    : "memory");
}
inline __device__ void load_async4(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 4 : 0)
    : "memory");
}
inline __device__ void load_async8(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global), "r"(inside ? 8 : 0)
    : "memory");
}
#define misalignment(address) ((int) ((size_t) (address) % 16))

inline __device__ void mma_float64(double *c, const double *a, const double *b)
{
#if __CUDA_ARCH__ >= 900
  asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
    "{%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
    : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3]) : "d"(a[0]), "d"(a[1]), "d"(b[0]));
#else
  for (int row = 0; row < 2; ++row)
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
      : "+d"(c[2 * row]), "+d"(c[2 * row + 1]) : "d"(a[row]), "d"(b[0]));
#endif
}
#define prefetch_line(from, bytes) \
  asm volatile("prefetch.global.L2 [%0];" :: "l"((const char *) (from) + (bytes)))
#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif

inline __device__ double gather_float64(const double *array, long long place)
{ double entry = {0}; if (place >= 0) entry = array[place]; return entry; }
inline __device__ long long locate_and_note(
  long long place, long long index, long long extent, long long stride, int *fault)
{
  *fault |= index >= extent;
  bool is_inside = (unsigned long long) index < (unsigned long long) extent;
  return place >= 0 && is_inside ? place + index * stride : -1;
}
inline __device__ double abs_float64(double a)
{ return fabs(a); }

inline __device__ double divide_float64(double a, double b)
{ return a / b; }

inline __device__ double maximum_float64(double a, double b)
{ return a != a || a > b ? a : b; }

inline __device__ double negative_float64(double a)
{ return -a; }

inline __device__ double sqrt_float64(double a)
{ return sqrt(a); }


extern "C" __global__ void __launch_bounds__(256, 2) feinsum_kernel(long long const n0, double const *__restrict__ input, int const *__restrict__ input_0, int const *__restrict__ input_1, int const *__restrict__ input_2, double const *__restrict__ input_3, double const *__restrict__ input_4, double const *__restrict__ input_5, double const *__restrict__ input_6, double const *__restrict__ input_7, double const *__restrict__ input_8, double *__restrict__ output, double *__restrict__ output_0, double const scalar, double const scalar_0, double const scalar_1, int *__restrict__ fault, int *__restrict__ fault_0, int *__restrict__ fault_1)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2];
  double a_0[2];
  double b[3];
  double b_0[3];
  double c[3 * 4];
  double c_0[3 * 4];
  int current;
  double gathered[2 * 5];
  double gathered_0[2 * 5];
  int is_faulty[1];
  int is_faulty_0[1];
  int is_faulty_1[1];
  int length;
  int length_0;
  int line;
  int line_0;
  int line_1;
  int line_2;
  int line_3;
  int line_4;
  int line_5;
  int line_6;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  int skew_2;
  int skew_3;
  long long start;
  long long start_0;
  int steps;
  int task;
  int task_0;
  int task_1;
  int task_10;
  int task_11;
  int task_12;
  int task_13;
  int task_14;
  int task_15;
  int task_16;
  int task_17;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int task_7;
  int task_8;
  int task_9;
  long long tile;
  long long tile_0;
  int turned;
  int turned_0;
  int turned_1;
  double value[3];
  double value_0[1];
  double value_1[5 * 3];
  double value_10[5];
  double value_11[5];
  double value_12[5];
  double value_2[5];
  double value_3[5];
  double value_4[1];
  double value_5[1];
  double value_6[1];
  double value_7[1];
  double value_8[1];
  double value_9[5];
  int visits;
  int *const input_tile = (int *) (shared_pool + 19296);
  int *const input_tile_0 = (int *) (shared_pool + 19456);
  int *const input_tile_1 = (int *) (shared_pool + 20032);
  double *const input_tile_2 = (double *) (shared_pool + 25792);
  double *const input_tile_3 = (double *) (shared_pool + 29248);
  double *const input_tile_4 = (double *) (shared_pool + 59760);
  double *const input_tile_5 = (double *) (shared_pool + 71952);
  double *const input_tile_6 = (double *) (shared_pool + 91248);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 30400);
  double *const intermediate_tile_1 = (double *) (shared_pool + 62352);
  double *const intermediate_tile_2 = (double *) (shared_pool + 81552);

  is_faulty[0] = 0;
  is_faulty_0[0] = 0;
  is_faulty_1[0] = 0;
  if (tIdx(x) < 40)
  {
    task = (int) ((unsigned) (tIdx(x)) / 40);
    input_tile[(int) ((unsigned) (tIdx(x)) % 40)] = input_0[(int) ((unsigned) (tIdx(x)) % 40)];
  }
  if (tIdx(x) < 240)
  {
    #pragma unroll 4
    for (int step = 0; step <= 4; ++step)
    {
      task_0 = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step;
      input_tile_5[(int) ((unsigned) (tIdx(x)) % 20) + 20 * task_0] = input_5[(int) ((unsigned) (tIdx(x)) % 20) + 20 * task_0];
    }
    #pragma unroll 4
    for (int step_0 = 0; step_0 <= 3; ++step_0)
    {
      task_1 = (int) ((unsigned) (tIdx(x)) / 40) + 6 * step_0;
      if (task_1 < 20)
        input_tile_6[task_1 + 204 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 10) + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) % 10)] = input_7[40 * task_1 + (int) ((unsigned) (tIdx(x)) % 40)];
    }
  }
  turned = (int) ((unsigned) (tIdx(x) + 128) % 256);
  visits = (int) (((n0 + 11) / 12 + -1 * bIdx(x) + 1055) / 1056);
  steps = visits + 3;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -3;
    tile = bIdx(x) + 1056 * (long long) (current);
    start = 12 * tile;
    length = (int) (((n0 + -1 * start < 12) ? n0 + -1 * start : 12));
    tile_0 = bIdx(x) + 1056 * (long long) (visit);
    start_0 = 12 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 12) ? n0 + -1 * start_0 : 12));
    if (128 * tIdx(x) < 160 * length && 2 < visit)
    {
      prefetch_line(&(input[20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input[20 * n0 + 20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input[40 * n0 + 20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input[60 * n0 + 20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input[80 * n0 + 20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input_8[20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input_8[20 * n0 + 20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input_8[40 * n0 + 20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input_8[60 * n0 + 20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input_8[80 * n0 + 20 * start]), (0 + tIdx(x)) * 128);
    }
    wait_for_loads(2);
    __syncthreads() /* Barrier inserted due to s30 */;
    if (2 < visit && tIdx(x) < 240)
    {
      #pragma unroll 2
      for (int step_1 = 0; step_1 <= 1; ++step_1)
      {
        task_2 = (int) ((unsigned) (tIdx(x)) / 40) + 6 * step_1;
        #pragma unroll
        for (int component = 0; component <= 4; ++component)
          gathered[5 * step_1 + component] = gather_float64(&(input[20 * component * n0 + 20 * ((task_2 < length) ? start + task_2 : (long long) (0))]), locate_and_note(0, (long long) (input_tile[(int) ((unsigned) (tIdx(x)) % 40)]), 20, 1, &(is_faulty[0])));
        #pragma unroll
        for (int component_0 = 0; component_0 <= 4; ++component_0)
          gathered_0[5 * step_1 + component_0] = gather_float64(&(input[20 * component_0 * n0]), locate_and_note(locate_and_note(0, (long long) (input_tile_0[48 * (int) ((unsigned) (current) % 3) + 4 * task_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 10)]), n0, 20, &(is_faulty_0[0])), (long long) (input_tile_1[480 * (int) ((unsigned) (current) % 3) + 40 * task_2 + (int) ((unsigned) (tIdx(x)) % 40)]), 20, 1, &(is_faulty_1[0])));
      }
      task_3 = (int) ((unsigned) (tIdx(x)) / 240);
      #pragma unroll
      for (int component_1 = 0; component_1 <= 2; ++component_1)
        value[component_1] = divide_float64(input_tile_4[108 * (int) ((unsigned) (current) % 3) + 12 * component_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20)] * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[20 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)) + input_tile_4[108 * (int) ((unsigned) (current) % 3) + 12 * component_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) + 36] * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[40 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)) + input_tile_4[108 * (int) ((unsigned) (current) % 3) + 12 * component_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) + 72] * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[60 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)), (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)));
      value_0[0] = 0.4 * ((((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[80 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)) + negative_float64(divide_float64(0.5 * ((((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[20 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)) * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[20 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)) + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[40 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)) * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[40 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)) + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[60 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)) * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[60 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0))), (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)))));
      #pragma unroll
      for (int component_2 = 0; component_2 <= 4; ++component_2)
      {
        #pragma unroll
        for (int component_3 = 0; component_3 <= 2; ++component_3)
          value_1[3 * component_2 + component_3] = ((component_2 < 2) ? ((component_2 < 1) ? value[component_3] * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)) : value_0[0] * input_tile_4[108 * (int) ((unsigned) (current) % 3) + 12 * component_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20)] + value[component_3] * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[20 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0))) : ((component_2 < 3) ? value_0[0] * input_tile_4[108 * (int) ((unsigned) (current) % 3) + 12 * component_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) + 36] + value[component_3] * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[40 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)) : ((component_2 < 4) ? value[component_3] * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[60 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)) + value_0[0] * input_tile_4[108 * (int) ((unsigned) (current) % 3) + 12 * component_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) + 72] : value[component_3] * (value_0[0] + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[80 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0))))));
      }
      #pragma unroll
      for (int component_4 = 0; component_4 <= 4; ++component_4)
      {
        #pragma unroll
        for (int component_5 = 0; component_5 <= 2; ++component_5)
          intermediate_tile_0[component_4 + 1224 * component_5 + 102 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) + 5 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 20)] = value_1[3 * component_4 + component_5];
      }
      #pragma unroll 2
      for (int step_2 = 0; step_2 <= 1; ++step_2)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 40) + 6 * step_2;
        #pragma unroll
        for (int component_6 = 0; component_6 <= 4; ++component_6)
          value_2[component_6] = gathered[5 * step_2 + component_6];
        #pragma unroll
        for (int component_7 = 0; component_7 <= 4; ++component_7)
          value_3[component_7] = gathered_0[5 * step_2 + component_7];
        value_4[0] = 0.4 * (value_2[4] + negative_float64(divide_float64(0.5 * (value_2[1] * value_2[1] + value_2[2] * value_2[2] + value_2[3] * value_2[3]), value_2[0])));
        value_5[0] = divide_float64(input_tile_2[144 * (int) ((unsigned) (current) % 3) + 4 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 10)] * value_2[1] + input_tile_2[144 * (int) ((unsigned) (current) % 3) + 4 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 10) + 48] * value_2[2] + input_tile_2[144 * (int) ((unsigned) (current) % 3) + 4 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 10) + 96] * value_2[3], value_2[0]);
        value_6[0] = 0.4 * (value_3[4] + negative_float64(divide_float64(0.5 * (value_3[1] * value_3[1] + value_3[2] * value_3[2] + value_3[3] * value_3[3]), value_3[0])));
        value_7[0] = divide_float64(input_tile_2[144 * (int) ((unsigned) (current) % 3) + 4 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 10)] * value_3[1] + input_tile_2[144 * (int) ((unsigned) (current) % 3) + 4 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 10) + 48] * value_3[2] + input_tile_2[144 * (int) ((unsigned) (current) % 3) + 4 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 10) + 96] * value_3[3], value_3[0]);
        value_8[0] = maximum_float64(abs_float64(value_5[0]) + sqrt_float64(divide_float64(1.4 * value_4[0], value_2[0])), abs_float64(value_7[0]) + sqrt_float64(divide_float64(1.4 * value_6[0], value_3[0])));
        #pragma unroll
        for (int component_8 = 0; component_8 <= 4; ++component_8)
          value_9[component_8] = value_3[component_8] * (value_7[0] + negative_float64(value_8[0])) + value_2[component_8] * (value_5[0] + value_8[0]);
        #pragma unroll
        for (int component_9 = 0; component_9 <= 4; ++component_9)
          value_10[component_9] = input_tile_3[48 * (int) ((unsigned) (current) % 3) + 4 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 10)] * ((component_9 < 2) ? ((component_9 < 1) ? value_9[0] : value_9[1] + input_tile_2[144 * (int) ((unsigned) (current) % 3) + 4 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 10)] * (value_4[0] + value_6[0])) : ((component_9 < 3) ? value_9[2] + input_tile_2[144 * (int) ((unsigned) (current) % 3) + 4 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 10) + 48] * (value_4[0] + value_6[0]) : ((component_9 < 4) ? value_9[3] + input_tile_2[144 * (int) ((unsigned) (current) % 3) + 4 * task_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 10) + 96] * (value_4[0] + value_6[0]) : value_9[4] + value_4[0] * value_5[0] + value_6[0] * value_7[0])));
        #pragma unroll
        for (int component_10 = 0; component_10 <= 4; ++component_10)
          intermediate_tile[component_10 + 201 * task_4 + 5 * (int) ((unsigned) (tIdx(x)) % 40)] = value_10[component_10];
      }
    }
    __syncthreads() /* Barrier inserted due to s50 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_1[0]));
      if (skew == 0 && tIdx(x) < 12)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 12);
        load_async16(&(input_tile_0[48 * (int) ((unsigned) (visit) % 3) + 4 * (int) ((unsigned) (tIdx(x)) % 12)]), &(input_1[4 * start_0 + 4 * (int) ((unsigned) (tIdx(x)) % 12)]), 4 * (int) ((unsigned) (tIdx(x)) % 12) < 4 * length_0);
      }
      if (!(skew == 0) && tIdx(x) < 48)
      {
        task_6 = (int) ((unsigned) (tIdx(x)) / 48);
        load_async4(&(input_tile_0[48 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 48)]), &(input_1[4 * start_0 + (int) ((unsigned) (tIdx(x)) % 48)]), (int) ((unsigned) (tIdx(x)) % 48) < 4 * length_0);
      }
      skew_0 = misalignment(&(input_2[0]));
      if (skew_0 == 0 && tIdx(x) < 120)
      {
        task_7 = (int) ((unsigned) (tIdx(x)) / 120);
        load_async16(&(input_tile_1[480 * (int) ((unsigned) (visit) % 3) + 4 * (int) ((unsigned) (tIdx(x)) % 120)]), &(input_2[40 * start_0 + 4 * (int) ((unsigned) (tIdx(x)) % 120)]), 4 * (int) ((unsigned) (tIdx(x)) % 120) < 40 * length_0);
      }
      if (!(skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 1; ++step_3)
        {
          task_8 = tIdx(x) + 256 * step_3;
          if (task_8 < 480)
            load_async4(&(input_tile_1[480 * (int) ((unsigned) (visit) % 3) + task_8]), &(input_2[40 * start_0 + task_8]), task_8 < 40 * length_0);
        }
      }
      skew_1 = misalignment(&(input_4[0]));
      if (skew_1 == 0 && tIdx(x) < 72)
      {
        task_9 = (int) ((unsigned) (tIdx(x)) / 72);
        load_async16(&(input_tile_2[144 * (int) ((unsigned) (visit) % 3) + 2 * (int) ((unsigned) (tIdx(x)) % 72)]), &(input_4[4 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 24)) * n0 + 4 * start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 24)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 24) < 4 * length_0);
      }
      if (!(skew_1 == 0) && tIdx(x) < 144)
      {
        task_10 = (int) ((unsigned) (tIdx(x)) / 144);
        load_async8(&(input_tile_2[144 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 144)]), &(input_4[4 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 48)) * n0 + 4 * start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 48)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 48) < 4 * length_0);
      }
      skew_2 = misalignment(&(input_6[0]));
      if (skew_2 == 0 && tIdx(x) < 24)
      {
        task_11 = (int) ((unsigned) (tIdx(x)) / 24);
        load_async16(&(input_tile_3[48 * (int) ((unsigned) (visit) % 3) + 2 * (int) ((unsigned) (tIdx(x)) % 24)]), &(input_6[4 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 24)]), 2 * (int) ((unsigned) (tIdx(x)) % 24) < 4 * length_0);
      }
      if (!(skew_2 == 0) && tIdx(x) < 48)
      {
        task_12 = (int) ((unsigned) (tIdx(x)) / 48);
        load_async8(&(input_tile_3[48 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 48)]), &(input_6[4 * start_0 + (int) ((unsigned) (tIdx(x)) % 48)]), (int) ((unsigned) (tIdx(x)) % 48) < 4 * length_0);
      }
      skew_3 = misalignment(&(input_3[0]));
      if ((n0 * 1) % 2 == 0 && skew_3 == 0 && tIdx(x) < 54)
      {
        task_13 = (int) ((unsigned) (tIdx(x)) / 54);
        load_async16(&(input_tile_4[108 * (int) ((unsigned) (visit) % 3) + 2 * (int) ((unsigned) (tIdx(x)) % 54)]), &(input_3[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 54)) / 18)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 54)) / 6)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 54)) % 6)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 54)) % 6) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew_3 == 0) && tIdx(x) < 108)
      {
        task_14 = (int) ((unsigned) (tIdx(x)) / 108);
        load_async8(&(input_tile_4[108 * (int) ((unsigned) (visit) % 3) + (int) ((unsigned) (tIdx(x)) % 108)]), &(input_3[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 108)) / 36)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 108)) / 12)) % 3)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 108)) % 12)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 108)) % 12) < length_0);
      }
    }
    if (2 < visit)
    {
      turned_0 = (int) ((unsigned) (tIdx(x) + 128) % 256);
      if ((int) ((unsigned) (tIdx(x)) / 32) < 4)
      {
        task_15 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
        #pragma unroll
        for (int f = 0; f <= 2; ++f)
        {
          #pragma unroll
          for (int f_0 = 0; f_0 <= 3; ++f_0)
            c[4 * f + f_0] = (double) (0);
        }
        #pragma unroll
        for (int round = 0; round <= 2; ++round)
        {
          #pragma unroll
          for (int round_0 = 0; round_0 <= 4; ++round_0)
          {
            #pragma unroll
            for (int f_1 = 0; f_1 <= 1; ++f_1)
            {
              line = ((16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_1 < 59) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) * 1 + 0) * 16 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_1 : 59);
              a[f_1] = intermediate_tile_0[(int) ((unsigned) (line) / 12) + 1224 * round + 102 * (int) ((unsigned) (line) % 12) + 20 * round_0 + 5 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
            }
            #pragma unroll
            for (int f_2 = 0; f_2 <= 2; ++f_2)
            {
              line_0 = ((8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 19) ? (0 + f_2) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 19);
              b[f_2] = input_tile_5[400 * round + 20 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
            }
            #pragma unroll
            for (int f_3 = 0; f_3 <= 2; ++f_3)
              mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 2; ++f_4)
        {
          #pragma unroll
          for (int f_5 = 0; f_5 <= 3; ++f_5)
          {
            line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_5) / 2);
            line_2 = 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
            if (line_1 < 60 && line_2 < 20)
              intermediate_tile_1[line_2 + 20 * line_1] = c[4 * f_4 + f_5];
          }
        }
      }
      turned_1 = (int) ((unsigned) (tIdx(x) + 128) % 256);
      if ((int) ((unsigned) (turned_1) / 32) < 4)
      {
        task_16 = (int) ((unsigned) ((int) ((unsigned) (turned_1) / 32)) / 4);
        #pragma unroll
        for (int f_6 = 0; f_6 <= 2; ++f_6)
        {
          #pragma unroll
          for (int f_7 = 0; f_7 <= 3; ++f_7)
            c_0[4 * f_6 + f_7] = (double) (0);
        }
        #pragma unroll
        for (int round_1 = 0; round_1 <= 9; ++round_1)
        {
          #pragma unroll
          for (int f_8 = 0; f_8 <= 1; ++f_8)
          {
            line_3 = ((16 * (int) ((unsigned) ((int) ((unsigned) (turned_1) / 32)) % 4) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 16) + 2 * f_8 < 59) ? ((int) ((unsigned) ((int) ((unsigned) (turned_1) / 32)) % 4) * 1 + 0) * 16 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 16) + 2 * f_8 : 59);
            a_0[f_8] = intermediate_tile[(int) ((unsigned) (line_3) / 12) + 201 * (int) ((unsigned) (line_3) % 12) + 50 * (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) % 4) + 5 * round_1];
          }
          #pragma unroll
          for (int f_9 = 0; f_9 <= 2; ++f_9)
          {
            line_4 = ((8 * f_9 + (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 4) < 19) ? (0 + f_9) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 4)) % 2) : 19);
            b_0[f_9] = input_tile_6[line_4 + 204 * (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) % 4) + 20 * round_1];
          }
          #pragma unroll
          for (int f_10 = 0; f_10 <= 2; ++f_10)
            mma_float64(&(c_0[4 * f_10]), &(a_0[0]), &(b_0[f_10]));
        }
        #pragma unroll
        for (int f_11 = 0; f_11 <= 2; ++f_11)
        {
          #pragma unroll
          for (int f_12 = 0; f_12 <= 3; ++f_12)
          {
            line_5 = 16 * (int) ((unsigned) ((int) ((unsigned) (turned_1) / 32)) % 4) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 16) + 2 * (int) ((unsigned) (f_12) / 2);
            line_6 = 8 * f_11 + 2 * (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) % 4) + (int) ((unsigned) (f_12) % 2);
            if (line_5 < 60 && line_6 < 20)
              intermediate_tile_2[(int) ((unsigned) (line_5) / 12) + 101 * (int) ((unsigned) (line_5) % 12) + 5 * line_6] = c_0[4 * f_11 + f_12];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s98 */;
    if (2 < visit && tIdx(x) < 240)
    {
      task_17 = (int) ((unsigned) (tIdx(x)) / 240);
      #pragma unroll
      for (int component_11 = 0; component_11 <= 4; ++component_11)
        value_11[component_11] = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input_8[20 * (0 + component_11) * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)) * scalar + (intermediate_tile_1[240 * component_11 + (int) ((unsigned) (tIdx(x)) % 240)] + negative_float64(0.5 * intermediate_tile_2[component_11 + 101 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) + 5 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) % 20)])) * scalar_0;
      #pragma unroll
      for (int component_12 = 0; component_12 <= 4; ++component_12)
        value_12[component_12] = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length) ? input[20 * (0 + component_12) * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] : (double) (0)) + value_11[component_12] * scalar_1;
      if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 240)) / 20) < length)
      {
        #pragma unroll
        for (int component_13 = 0; component_13 <= 4; ++component_13)
          output[20 * (0 + component_13) * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] = value_11[component_13];
        #pragma unroll
        for (int component_14 = 0; component_14 <= 4; ++component_14)
          output_0[20 * (0 + component_14) * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 240)] = value_12[component_14];
      }
    }
    commit_loads();
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
  if (0 < is_faulty_0[0])
    fault_0[0] = 1;
  if (0 < is_faulty_1[0])
    fault_1[0] = 1;
}
