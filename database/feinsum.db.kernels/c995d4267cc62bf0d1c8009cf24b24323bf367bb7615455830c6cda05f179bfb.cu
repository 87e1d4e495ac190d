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
inline __device__ double negative_float64(double a)
{ return -a; }


extern "C" __global__ void __launch_bounds__(256, 2) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, int const *__restrict__ input_3, int const *__restrict__ input_4, int const *__restrict__ input_5, double const *__restrict__ input_6, double const *__restrict__ input_7, double const *__restrict__ input_8, double const *__restrict__ input_9, double const *__restrict__ input_10, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1, double *__restrict__ output_2, double const scalar, double const scalar_0, double const scalar_1, int *__restrict__ fault, int *__restrict__ fault_0, int *__restrict__ fault_1)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2];
  double a_0[2];
  double b[1];
  double b_0[1];
  double c[4];
  double c_0[4];
  int is_faulty[1];
  int is_faulty_0[1];
  int is_faulty_1[1];
  int length;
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
  int skew_4;
  int skew_5;
  int skew_6;
  int skew_7;
  long long start;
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
  int task_18;
  int task_19;
  int task_2;
  int task_20;
  int task_21;
  int task_22;
  int task_23;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int task_7;
  int task_8;
  int task_9;
  long long tile;
  int turned;
  int turned_0;
  int turned_1;
  double value[3];
  double value_0[3];
  double value_1[3];
  double value_2[1];
  double value_3[1];
  double value_4[3];
  double value_5[1];
  double value_6[3];
  int visits;
  double *const input_tile = (double *) (shared_pool + 18432);
  double *const input_tile_0 = (double *) (shared_pool + 24576);
  double *const input_tile_1 = (double *) (shared_pool + 29184);
  double *const input_tile_2 = (double *) (shared_pool + 31232);
  double *const input_tile_3 = (double *) (shared_pool + 31616);
  int *const input_tile_4 = (int *) (shared_pool + 33664);
  int *const input_tile_5 = (int *) (shared_pool + 34688);
  double *const input_tile_6 = (double *) (shared_pool + 37760);
  double *const input_tile_7 = (double *) (shared_pool + 48000);
  double *const input_tile_8 = (double *) (shared_pool + 56704);
  double *const input_tile_9 = (double *) (shared_pool + 58752);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 6144);
  double *const intermediate_tile_1 = (double *) (shared_pool + 12288);
  double *const intermediate_tile_2 = (double *) (shared_pool + 43904);
  double *const intermediate_tile_3 = (double *) (shared_pool + 45952);
  double *const intermediate_tile_4 = (double *) (shared_pool + 48384);

  is_faulty[0] = 0;
  is_faulty_0[0] = 0;
  is_faulty_1[0] = 0;
  if (tIdx(x) < 48)
  {
    task = (int) ((unsigned) (tIdx(x)) / 48);
    input_tile_2[(int) ((unsigned) (tIdx(x)) % 48)] = input_0[(int) ((unsigned) (tIdx(x)) % 48)];
    task_0 = (int) ((unsigned) (tIdx(x)) / 48);
    input_tile_7[(int) ((unsigned) (tIdx(x)) % 48)] = input_8[(int) ((unsigned) (tIdx(x)) % 48)];
  }
  turned = (int) ((unsigned) (tIdx(x) + 128) % 256);
  visits = (int) (((n0 + 63) / 64 + -1 * bIdx(x) + 263) / 264);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 264 * (long long) (visit);
    start = 64 * tile;
    length = (int) (((n0 + -1 * start < 64) ? n0 + -1 * start : 64));
    __syncthreads() /* Barrier inserted due to s12 */;
    skew = misalignment(&(input_1[0]));
    if (skew == 0)
    {
      #pragma unroll 2
      for (int step = 0; step <= 1; ++step)
      {
        task_1 = (int) ((unsigned) (tIdx(x)) / 128) + 2 * step;
        if (task_1 < 3)
          load_async16(&(input_tile[256 * task_1 + 2 * (int) ((unsigned) (tIdx(x)) % 128)]), &(input_1[4 * (0 + task_1) * n0 + 4 * start + 2 * (int) ((unsigned) (tIdx(x)) % 128)]), 2 * (int) ((unsigned) (tIdx(x)) % 128) < 4 * length);
      }
    }
    if (!(skew == 0))
    {
      #pragma unroll 1
      for (int step_0 = 0; step_0 <= 2; ++step_0)
      {
        task_2 = (int) ((unsigned) (tIdx(x)) / 256) + step_0;
        load_async8(&(input_tile[256 * task_2 + (int) ((unsigned) (tIdx(x)) % 256)]), &(input_1[4 * (0 + task_2) * n0 + 4 * start + (int) ((unsigned) (tIdx(x)) % 256)]), (int) ((unsigned) (tIdx(x)) % 256) < 4 * length);
      }
    }
    skew_0 = misalignment(&(input[0]));
    if (tIdx(x) < 192)
    {
      if ((n0 * 1) % 2 == 0 && skew_0 == 0)
      {
        #pragma unroll 2
        for (int step_1 = 0; step_1 <= 1; ++step_1)
        {
          task_3 = (int) ((unsigned) (tIdx(x)) / 96) + 2 * step_1;
          if (task_3 < 3)
            load_async16(&(input_tile_0[192 * task_3 + 2 * (int) ((unsigned) (tIdx(x)) % 96)]), &(input[3 * (0 + task_3) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 32)) * n0 + start + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32) < length);
        }
      }
      if (!((n0 * 1) % 2 == 0 && skew_0 == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 2; ++step_2)
        {
          task_4 = (int) ((unsigned) (tIdx(x)) / 192) + step_2;
          load_async8(&(input_tile_0[192 * task_4 + (int) ((unsigned) (tIdx(x)) % 192)]), &(input[3 * (0 + task_4) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 64)) * n0 + start + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 64)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 64) < length);
        }
      }
    }
    skew_1 = misalignment(&(input_2[0]));
    if (skew_1 == 0 && tIdx(x) < 128)
    {
      task_5 = (int) ((unsigned) (tIdx(x)) / 128);
      load_async16(&(input_tile_1[2 * (int) ((unsigned) (tIdx(x)) % 128)]), &(input_2[4 * start + 2 * (int) ((unsigned) (tIdx(x)) % 128)]), 2 * (int) ((unsigned) (tIdx(x)) % 128) < 4 * length);
    }
    if (!(skew_1 == 0))
    {
      task_6 = (int) ((unsigned) (tIdx(x)) / 256);
      load_async8(&(input_tile_1[(int) ((unsigned) (tIdx(x)) % 256)]), &(input_2[4 * start + (int) ((unsigned) (tIdx(x)) % 256)]), (int) ((unsigned) (tIdx(x)) % 256) < 4 * length);
    }
    skew_2 = misalignment(&(input_7[0]));
    if (skew_2 == 0 && tIdx(x) < 128)
    {
      task_7 = (int) ((unsigned) (tIdx(x)) / 128);
      load_async16(&(input_tile_3[2 * (int) ((unsigned) (tIdx(x)) % 128)]), &(input_7[4 * start + 2 * (int) ((unsigned) (tIdx(x)) % 128)]), 2 * (int) ((unsigned) (tIdx(x)) % 128) < 4 * length);
    }
    if (!(skew_2 == 0))
    {
      task_8 = (int) ((unsigned) (tIdx(x)) / 256);
      load_async8(&(input_tile_3[(int) ((unsigned) (tIdx(x)) % 256)]), &(input_7[4 * start + (int) ((unsigned) (tIdx(x)) % 256)]), (int) ((unsigned) (tIdx(x)) % 256) < 4 * length);
    }
    skew_3 = misalignment(&(input_3[0]));
    if (skew_3 == 0 && tIdx(x) < 64)
    {
      task_9 = (int) ((unsigned) (tIdx(x)) / 64);
      load_async16(&(input_tile_4[4 * (int) ((unsigned) (tIdx(x)) % 64)]), &(input_3[4 * start + 4 * (int) ((unsigned) (tIdx(x)) % 64)]), 4 * (int) ((unsigned) (tIdx(x)) % 64) < 4 * length);
    }
    if (!(skew_3 == 0))
    {
      task_10 = (int) ((unsigned) (tIdx(x)) / 256);
      load_async4(&(input_tile_4[(int) ((unsigned) (tIdx(x)) % 256)]), &(input_3[4 * start + (int) ((unsigned) (tIdx(x)) % 256)]), (int) ((unsigned) (tIdx(x)) % 256) < 4 * length);
    }
    skew_4 = misalignment(&(input_4[0]));
    if (skew_4 == 0 && tIdx(x) < 192)
    {
      task_11 = (int) ((unsigned) (tIdx(x)) / 192);
      load_async16(&(input_tile_5[4 * (int) ((unsigned) (tIdx(x)) % 192)]), &(input_4[12 * start + 4 * (int) ((unsigned) (tIdx(x)) % 192)]), 4 * (int) ((unsigned) (tIdx(x)) % 192) < 12 * length);
    }
    if (!(skew_4 == 0))
    {
      #pragma unroll 1
      for (int step_3 = 0; step_3 <= 2; ++step_3)
      {
        task_12 = tIdx(x) + 256 * step_3;
        load_async4(&(input_tile_5[task_12]), &(input_4[12 * start + task_12]), task_12 < 12 * length);
      }
    }
    skew_5 = misalignment(&(input_6[0]));
    if (skew_5 == 0)
    {
      #pragma unroll 2
      for (int step_4 = 0; step_4 <= 1; ++step_4)
      {
        task_13 = (int) ((unsigned) (tIdx(x)) / 128) + 2 * step_4;
        if (task_13 < 3)
          load_async16(&(input_tile_6[256 * task_13 + 2 * (int) ((unsigned) (tIdx(x)) % 128)]), &(input_6[4 * (0 + task_13) * n0 + 4 * start + 2 * (int) ((unsigned) (tIdx(x)) % 128)]), 2 * (int) ((unsigned) (tIdx(x)) % 128) < 4 * length);
      }
    }
    if (!(skew_5 == 0))
    {
      #pragma unroll 1
      for (int step_5 = 0; step_5 <= 2; ++step_5)
      {
        task_14 = (int) ((unsigned) (tIdx(x)) / 256) + step_5;
        load_async8(&(input_tile_6[256 * task_14 + (int) ((unsigned) (tIdx(x)) % 256)]), &(input_6[4 * (0 + task_14) * n0 + 4 * start + (int) ((unsigned) (tIdx(x)) % 256)]), (int) ((unsigned) (tIdx(x)) % 256) < 4 * length);
      }
    }
    skew_6 = misalignment(&(input_9[0]));
    if (skew_6 == 0 && tIdx(x) < 128)
    {
      task_15 = (int) ((unsigned) (tIdx(x)) / 128);
      load_async16(&(input_tile_8[2 * (int) ((unsigned) (tIdx(x)) % 128)]), &(input_9[4 * start + 2 * (int) ((unsigned) (tIdx(x)) % 128)]), 2 * (int) ((unsigned) (tIdx(x)) % 128) < 4 * length);
    }
    if (!(skew_6 == 0))
    {
      task_16 = (int) ((unsigned) (tIdx(x)) / 256);
      load_async8(&(input_tile_8[(int) ((unsigned) (tIdx(x)) % 256)]), &(input_9[4 * start + (int) ((unsigned) (tIdx(x)) % 256)]), (int) ((unsigned) (tIdx(x)) % 256) < 4 * length);
    }
    skew_7 = misalignment(&(input_10[0]));
    if (skew_7 == 0)
    {
      #pragma unroll 2
      for (int step_6 = 0; step_6 <= 1; ++step_6)
      {
        task_17 = (int) ((unsigned) (tIdx(x)) / 128) + 2 * step_6;
        if (task_17 < 3)
          load_async16(&(input_tile_9[256 * task_17 + 2 * (int) ((unsigned) (tIdx(x)) % 128)]), &(input_10[4 * (0 + task_17) * n0 + 4 * start + 2 * (int) ((unsigned) (tIdx(x)) % 128)]), 2 * (int) ((unsigned) (tIdx(x)) % 128) < 4 * length);
      }
    }
    if (!(skew_7 == 0))
    {
      #pragma unroll 1
      for (int step_7 = 0; step_7 <= 2; ++step_7)
      {
        task_18 = (int) ((unsigned) (tIdx(x)) / 256) + step_7;
        load_async8(&(input_tile_9[256 * task_18 + (int) ((unsigned) (tIdx(x)) % 256)]), &(input_10[4 * (0 + task_18) * n0 + 4 * start + (int) ((unsigned) (tIdx(x)) % 256)]), (int) ((unsigned) (tIdx(x)) % 256) < 4 * length);
      }
    }
    commit_loads();
    wait_for_loads(0);
    __syncthreads() /* Barrier inserted due to s60 */;
    task_19 = (int) ((unsigned) (tIdx(x)) / 256);
    #pragma unroll
    for (int component = 0; component <= 2; ++component)
      value[component] = input_tile[(int) ((unsigned) (tIdx(x)) % 256)] * input_tile_0[64 * component + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4)] + input_tile[(int) ((unsigned) (tIdx(x)) % 256) + 256] * input_tile_0[64 * component + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 192] + input_tile[(int) ((unsigned) (tIdx(x)) % 256) + 512] * input_tile_0[64 * component + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 384];
    #pragma unroll
    for (int component_0 = 0; component_0 <= 2; ++component_0)
      value_0[component_0] = input_tile_1[4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4)] * input_tile_2[16 * component_0 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4)] + input_tile_1[4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 1] * input_tile_2[16 * component_0 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4) + 1] + input_tile_1[4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 2] * input_tile_2[16 * component_0 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4) + 2] + input_tile_1[4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 3] * input_tile_2[16 * component_0 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4) + 3];
    #pragma unroll
    for (int component_1 = 0; component_1 <= 2; ++component_1)
      value_1[component_1] = 0.5 * input_tile_3[(int) ((unsigned) (tIdx(x)) % 256)] * (gather_float64(&(input_2[0]), locate_and_note(locate_and_note(0, (long long) (input_tile_4[(int) ((unsigned) (tIdx(x)) % 256)]), n0, 4, &(is_faulty[0])), (long long) (input_tile_5[component_1 + 3 * (int) ((unsigned) (tIdx(x)) % 256)]), 4, 1, &(is_faulty_0[0]))) + negative_float64(gather_float64(&(input_2[4 * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) < length) ? start + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) : (long long) (0))]), locate_and_note(0, (long long) (input_5[3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4) + component_1]), 4, 1, &(is_faulty_1[0])))) + negative_float64(input_tile_6[(int) ((unsigned) (tIdx(x)) % 256)] * (gather_float64(&(input_1[0]), locate_and_note(locate_and_note(0, (long long) (input_tile_4[(int) ((unsigned) (tIdx(x)) % 256)]), n0, 4, &(is_faulty[0])), (long long) (input_tile_5[component_1 + 3 * (int) ((unsigned) (tIdx(x)) % 256)]), 4, 1, &(is_faulty_0[0]))) + negative_float64(gather_float64(&(input_1[4 * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) < length) ? start + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) : (long long) (0))]), locate_and_note(0, (long long) (input_5[3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4) + component_1]), 4, 1, &(is_faulty_1[0]))))) + input_tile_6[(int) ((unsigned) (tIdx(x)) % 256) + 256] * (gather_float64(&(input_1[4 * n0]), locate_and_note(locate_and_note(0, (long long) (input_tile_4[(int) ((unsigned) (tIdx(x)) % 256)]), n0, 4, &(is_faulty[0])), (long long) (input_tile_5[component_1 + 3 * (int) ((unsigned) (tIdx(x)) % 256)]), 4, 1, &(is_faulty_0[0]))) + negative_float64(gather_float64(&(input_1[4 * n0 + 4 * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) < length) ? start + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) : (long long) (0))]), locate_and_note(0, (long long) (input_5[3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4) + component_1]), 4, 1, &(is_faulty_1[0]))))) + input_tile_6[(int) ((unsigned) (tIdx(x)) % 256) + 512] * (gather_float64(&(input_1[8 * n0]), locate_and_note(locate_and_note(0, (long long) (input_tile_4[(int) ((unsigned) (tIdx(x)) % 256)]), n0, 4, &(is_faulty[0])), (long long) (input_tile_5[component_1 + 3 * (int) ((unsigned) (tIdx(x)) % 256)]), 4, 1, &(is_faulty_0[0]))) + negative_float64(gather_float64(&(input_1[8 * n0 + 4 * (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) < length) ? start + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) : (long long) (0))]), locate_and_note(0, (long long) (input_5[3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4) + component_1]), 4, 1, &(is_faulty_1[0])))))));
    #pragma unroll
    for (int component_2 = 0; component_2 <= 2; ++component_2)
      intermediate_tile[component_2 + 3 * (int) ((unsigned) (tIdx(x)) % 256)] = value[component_2];
    #pragma unroll
    for (int component_3 = 0; component_3 <= 2; ++component_3)
      intermediate_tile_0[component_3 + 3 * (int) ((unsigned) (tIdx(x)) % 256)] = value_0[component_3];
    #pragma unroll
    for (int component_4 = 0; component_4 <= 2; ++component_4)
      intermediate_tile_1[component_4 + 3 * (int) ((unsigned) (tIdx(x)) % 256)] = value_1[component_4];
    __syncthreads() /* Barrier inserted due to s68 */;
    turned_0 = (int) ((unsigned) (tIdx(x) + 128) % 256);
    if ((int) ((unsigned) (tIdx(x)) / 32) < 4)
    {
      task_20 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
      #pragma unroll
      for (int f = 0; f <= 3; ++f)
        c[f] = (double) (0);
      #pragma unroll
      for (int round = 0; round <= 2; ++round)
      {
        #pragma unroll
        for (int f_0 = 0; f_0 <= 1; ++f_0)
        {
          line = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_0;
          a[f_0] = intermediate_tile[12 * line + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + round];
        }
        line_0 = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) < 3) ? 0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 3);
        b[0] = input_0[16 * round + 4 * line_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        mma_float64(&(c[0]), &(a[0]), &(b[0]));
      }
      #pragma unroll
      for (int f_1 = 0; f_1 <= 3; ++f_1)
      {
        line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_1) / 2);
        line_2 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_1) % 2);
        if (line_2 < 4)
          intermediate_tile_2[4 * line_1 + line_2] = c[f_1];
      }
    }
    turned_1 = (int) ((unsigned) (tIdx(x) + 128) % 256);
    if ((int) ((unsigned) (turned_1) / 32) < 4)
    {
      task_21 = (int) ((unsigned) ((int) ((unsigned) (turned_1) / 32)) / 4);
      #pragma unroll
      for (int f_2 = 0; f_2 <= 3; ++f_2)
        c_0[f_2] = (double) (0);
      #pragma unroll
      for (int round_0 = 0; round_0 <= 2; ++round_0)
      {
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
        {
          line_3 = 16 * (int) ((unsigned) ((int) ((unsigned) (turned_1) / 32)) % 4) + (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 4) + 8 * f_3;
          a_0[f_3] = intermediate_tile_1[12 * line_3 + 3 * (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) % 4) + round_0];
        }
        line_4 = (((int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 4) < 3) ? 0 + 2 * (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 4)) % 2) : 3);
        b_0[0] = input_tile_7[12 * line_4 + 3 * (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) % 4) + round_0];
        mma_float64(&(c_0[0]), &(a_0[0]), &(b_0[0]));
      }
      #pragma unroll
      for (int f_4 = 0; f_4 <= 3; ++f_4)
      {
        line_5 = 16 * (int) ((unsigned) ((int) ((unsigned) (turned_1) / 32)) % 4) + (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) / 4) + 8 * (int) ((unsigned) (f_4) / 2);
        line_6 = 2 * (int) ((unsigned) ((int) ((unsigned) (turned_1) % 32)) % 4) + (int) ((unsigned) (f_4) % 2);
        if (line_6 < 4)
          intermediate_tile_3[4 * line_5 + line_6] = c_0[f_4];
      }
    }
    #pragma unroll 2
    for (int step_8 = 0; step_8 <= 3; ++step_8)
    {
      task_22 = (int) ((unsigned) (tIdx(x)) / 16) + 16 * step_8;
      value_2[0] = intermediate_tile_1[12 * task_22 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 16)) % 4)] * input_8[3 * (int) ((unsigned) (tIdx(x)) % 16)] + intermediate_tile_1[12 * task_22 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 16)) % 4) + 1] * input_8[3 * (int) ((unsigned) (tIdx(x)) % 16) + 1] + intermediate_tile_1[12 * task_22 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 16)) % 4) + 2] * input_8[3 * (int) ((unsigned) (tIdx(x)) % 16) + 2];
      intermediate_tile_4[task_22 + 65 * (int) ((unsigned) (tIdx(x)) % 16)] = value_2[0];
    }
    __syncthreads() /* Barrier inserted due to s94 */;
    task_23 = (int) ((unsigned) (tIdx(x)) / 256);
    value_3[0] = input_tile_8[(int) ((unsigned) (tIdx(x)) % 256)] * scalar + negative_float64((intermediate_tile_2[(int) ((unsigned) (tIdx(x)) % 256)] + negative_float64(intermediate_tile_3[(int) ((unsigned) (tIdx(x)) % 256)])) * scalar_0);
    #pragma unroll
    for (int component_5 = 0; component_5 <= 2; ++component_5)
      value_4[component_5] = input_tile_9[256 * component_5 + (int) ((unsigned) (tIdx(x)) % 256)] * scalar + negative_float64((input_tile_6[256 * component_5 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4)] * intermediate_tile_4[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 260 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4)] + input_tile_6[256 * component_5 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 1] * intermediate_tile_4[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 260 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4) + 65] + input_tile_6[256 * component_5 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 2] * intermediate_tile_4[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 260 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4) + 130] + input_tile_6[256 * component_5 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 3] * intermediate_tile_4[(int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 260 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 4) + 195] + (input_tile_0[192 * component_5 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4)] * intermediate_tile_0[3 * (int) ((unsigned) (tIdx(x)) % 256)] + input_tile_0[192 * component_5 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 64] * intermediate_tile_0[3 * (int) ((unsigned) (tIdx(x)) % 256) + 1] + input_tile_0[192 * component_5 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) + 128] * intermediate_tile_0[3 * (int) ((unsigned) (tIdx(x)) % 256) + 2])) * scalar_0);
    value_5[0] = input_tile_1[(int) ((unsigned) (tIdx(x)) % 256)] + value_3[0] * scalar_1;
    #pragma unroll
    for (int component_6 = 0; component_6 <= 2; ++component_6)
      value_6[component_6] = input_tile[256 * component_6 + (int) ((unsigned) (tIdx(x)) % 256)] + value_4[component_6] * scalar_1;
    if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) / 4) < length)
    {
      output[4 * start + (int) ((unsigned) (tIdx(x)) % 256)] = value_3[0];
      #pragma unroll
      for (int component_7 = 0; component_7 <= 2; ++component_7)
        output_0[4 * (0 + component_7) * n0 + 4 * start + (int) ((unsigned) (tIdx(x)) % 256)] = value_4[component_7];
      output_1[4 * start + (int) ((unsigned) (tIdx(x)) % 256)] = value_5[0];
      #pragma unroll
      for (int component_8 = 0; component_8 <= 2; ++component_8)
        output_2[4 * (0 + component_8) * n0 + 4 * start + (int) ((unsigned) (tIdx(x)) % 256)] = value_6[component_8];
    }
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
  if (0 < is_faulty_0[0])
    fault_0[0] = 1;
  if (0 < is_faulty_1[0])
    fault_1[0] = 1;
}
