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
inline __device__ double negative_float64(double a)
{ return -a; }


extern "C" __global__ void __launch_bounds__(128, 4) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, int const *__restrict__ input_3, int const *__restrict__ input_4, int const *__restrict__ input_5, double const *__restrict__ input_6, double const *__restrict__ input_7, double const *__restrict__ input_8, double const *__restrict__ input_9, double const *__restrict__ input_10, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1, double *__restrict__ output_2, double const scalar, double const scalar_0, double const scalar_1, int *__restrict__ fault, int *__restrict__ fault_0, int *__restrict__ fault_1)
{
  __builtin_assume(threadIdx.x < 128);
  double a[3 * 2];
  double a_0[2];
  double a_1[2];
  double a_2[2];
  double b[1];
  double b_0[2];
  double b_1[2];
  double b_2[2];
  double c[4];
  double c_0[2 * 4];
  double c_1[2 * 4];
  double c_2[2 * 4];
  double gathered[3];
  double gathered_0[3];
  double gathered_1[3];
  double gathered_2[3];
  double gathered_3[3];
  double gathered_4[3];
  double gathered_5[3];
  double gathered_6[3];
  int is_faulty[1];
  int is_faulty_0[1];
  int is_faulty_1[1];
  int length;
  int line;
  int line_0;
  int line_1;
  int line_10;
  int line_11;
  int line_12;
  int line_13;
  int line_14;
  int line_2;
  int line_3;
  int line_4;
  int line_5;
  int line_6;
  int line_7;
  int line_8;
  int line_9;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  int skew_2;
  int skew_3;
  int skew_4;
  int skew_5;
  int skew_6;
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
  int task_24;
  int task_25;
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
  int turned_10;
  int turned_2;
  int turned_3;
  int turned_4;
  int turned_5;
  int turned_6;
  int turned_7;
  int turned_8;
  int turned_9;
  double value[3];
  double value_0[1];
  double value_1[1];
  double value_2[3];
  double value_3[1];
  double value_4[3];
  int visits;
  double *const input_tile = (double *) (shared_pool + 3840);
  double *const input_tile_0 = (double *) (shared_pool + 7680);
  double *const input_tile_1 = (double *) (shared_pool + 12672);
  double *const input_tile_2 = (double *) (shared_pool + 17776);
  int *const input_tile_3 = (int *) (shared_pool + 18288);
  int *const input_tile_4 = (int *) (shared_pool + 18544);
  int *const input_tile_5 = (int *) (shared_pool + 20080);
  double *const input_tile_6 = (double *) (shared_pool + 20176);
  double *const input_tile_7 = (double *) (shared_pool + 22992);
  double *const input_tile_8 = (double *) (shared_pool + 27248);
  double *const input_tile_9 = (double *) (shared_pool + 34432);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 8832);
  double *const intermediate_tile_1 = (double *) (shared_pool + 14192);
  double *const intermediate_tile_2 = (double *) (shared_pool + 21712);
  double *const intermediate_tile_3 = (double *) (shared_pool + 25824);
  double *const intermediate_tile_4 = (double *) (shared_pool + 29168);

  is_faulty[0] = 0;
  is_faulty_0[0] = 0;
  is_faulty_1[0] = 0;
  if (tIdx(x) < 24)
  {
    task = (int) ((unsigned) (tIdx(x)) / 24);
    input_tile_5[(int) ((unsigned) (tIdx(x)) % 24)] = input_5[(int) ((unsigned) (tIdx(x)) % 24)];
  }
  if (tIdx(x) < 100)
  {
    #pragma unroll 4
    for (int step = 0; step <= 2; ++step)
    {
      task_0 = (int) ((unsigned) (tIdx(x)) / 100) + step;
      input_tile_7[task_0 + 36 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 100)) / 10) + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 100)) % 10)] = input_0[100 * task_0 + (int) ((unsigned) (tIdx(x)) % 100)];
    }
  }
  if (tIdx(x) < 120)
  {
    #pragma unroll 4
    for (int step_0 = 0; step_0 <= 1; ++step_0)
    {
      task_1 = (int) ((unsigned) (tIdx(x)) / 24) + 5 * step_0;
      input_tile_8[task_1 + 10 * (int) ((unsigned) (tIdx(x)) % 24)] = input_8[24 * task_1 + (int) ((unsigned) (tIdx(x)) % 24)];
    }
  }
  turned = (int) ((unsigned) (tIdx(x) + 32) % 128);
  #pragma unroll
  for (int round = 0; round <= 2; ++round)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      line = ((16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned) / 32)) % 4)) % 2) + (int) ((unsigned) ((int) ((unsigned) (turned) % 32)) / 4) + 8 * f < 29) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned) / 32)) % 4)) % 2) * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (turned) % 32)) / 4) + 8 * f : 29);
      a[2 * round + f] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (turned) % 32)) % 4) < 10) ? input_0[100 * (int) ((unsigned) (line) % 3) + 10 * (int) ((unsigned) (line) / 3) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (turned) % 32)) % 4)] : (double) (0));
    }
  }
  turned_0 = (int) ((unsigned) (tIdx(x) + 32) % 128);
  turned_1 = (int) ((unsigned) (tIdx(x) + 96) % 128);
  turned_2 = (int) ((unsigned) (tIdx(x) + 64) % 128);
  visits = (int) (((n0 + 15) / 16 + -1 * bIdx(x) + 527) / 528);
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = bIdx(x) + 528 * (long long) (visit);
    start = 16 * tile;
    length = (int) (((n0 + -1 * start < 16) ? n0 + -1 * start : 16));
    if (128 * tIdx(x) < 80 * length)
    {
      prefetch_line(&(input_9[10 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input_2[10 * start]), (0 + tIdx(x)) * 128);
    }
    __syncthreads() /* Barrier inserted due to s21 */;
    skew = misalignment(&(input_1[0]));
    if (skew == 0)
    {
      #pragma unroll 2
      for (int step_1 = 0; step_1 <= 1; ++step_1)
      {
        task_2 = tIdx(x) + 128 * step_1;
        if (task_2 < 240)
          load_async16(&(input_tile[2 * task_2]), &(input_1[10 * (0 + (int) ((unsigned) (task_2) / 80)) * n0 + 10 * start + 2 * (int) ((unsigned) (task_2) % 80)]), 2 * (int) ((unsigned) (task_2) % 80) < 10 * length);
      }
    }
    if (!(skew == 0))
    {
      #pragma unroll 1
      for (int step_2 = 0; step_2 <= 3; ++step_2)
      {
        task_3 = tIdx(x) + 128 * step_2;
        if (task_3 < 480)
          load_async8(&(input_tile[task_3]), &(input_1[10 * (0 + (int) ((unsigned) (task_3) / 160)) * n0 + 10 * start + (int) ((unsigned) (task_3) % 160)]), (int) ((unsigned) (task_3) % 160) < 10 * length);
      }
    }
    skew_0 = misalignment(&(input[0]));
    if ((n0 * 1) % 2 == 0 && skew_0 == 0 && tIdx(x) < 72)
    {
      task_4 = (int) ((unsigned) (tIdx(x)) / 72);
      load_async16(&(input_tile_0[2 * (int) ((unsigned) (tIdx(x)) % 72)]), &(input[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 24)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 8)) % 3)) * n0 + start + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8) < length);
    }
    if (!((n0 * 1) % 2 == 0 && skew_0 == 0) && tIdx(x) < 96)
    {
      #pragma unroll 1
      for (int step_3 = 0; step_3 <= 1; ++step_3)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 48) + 2 * step_3;
        if (task_5 < 3)
          load_async8(&(input_tile_0[48 * task_5 + (int) ((unsigned) (tIdx(x)) % 48)]), &(input[3 * (0 + task_5) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 48)) / 16)) * n0 + start + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 48)) % 16)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 48)) % 16) < length);
      }
    }
    skew_1 = misalignment(&(input_2[0]));
    if (skew_1 == 0 && tIdx(x) < 80)
    {
      task_6 = (int) ((unsigned) (tIdx(x)) / 80);
      load_async16(&(input_tile_1[12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) / 5) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) % 5)]), &(input_2[10 * start + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 80)) / 5) < length);
    }
    if (!(skew_1 == 0) && tIdx(x) < 120)
    {
      #pragma unroll 1
      for (int step_4 = 0; step_4 <= 1; ++step_4)
      {
        task_7 = (int) ((unsigned) (tIdx(x)) / 10) + 12 * step_4;
        if (task_7 < 16)
          load_async8(&(input_tile_1[12 * task_7 + (int) ((unsigned) (tIdx(x)) % 10)]), &(input_2[10 * start + 10 * task_7 + (int) ((unsigned) (tIdx(x)) % 10)]), task_7 < length);
      }
    }
    skew_2 = misalignment(&(input_7[0]));
    if (skew_2 == 0 && tIdx(x) < 32)
    {
      task_8 = (int) ((unsigned) (tIdx(x)) / 32);
      load_async16(&(input_tile_2[2 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input_7[4 * start + 2 * (int) ((unsigned) (tIdx(x)) % 32)]), 2 * (int) ((unsigned) (tIdx(x)) % 32) < 4 * length);
    }
    if (!(skew_2 == 0) && tIdx(x) < 64)
    {
      task_9 = (int) ((unsigned) (tIdx(x)) / 64);
      load_async8(&(input_tile_2[(int) ((unsigned) (tIdx(x)) % 64)]), &(input_7[4 * start + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < 4 * length);
    }
    skew_3 = misalignment(&(input_3[0]));
    if (skew_3 == 0 && tIdx(x) < 16)
    {
      task_10 = (int) ((unsigned) (tIdx(x)) / 16);
      load_async16(&(input_tile_3[4 * (int) ((unsigned) (tIdx(x)) % 16)]), &(input_3[4 * start + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), 4 * (int) ((unsigned) (tIdx(x)) % 16) < 4 * length);
    }
    if (!(skew_3 == 0) && tIdx(x) < 64)
    {
      task_11 = (int) ((unsigned) (tIdx(x)) / 64);
      load_async4(&(input_tile_3[(int) ((unsigned) (tIdx(x)) % 64)]), &(input_3[4 * start + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < 4 * length);
    }
    skew_4 = misalignment(&(input_4[0]));
    if (skew_4 == 0 && tIdx(x) < 96)
    {
      task_12 = (int) ((unsigned) (tIdx(x)) / 96);
      load_async16(&(input_tile_4[4 * (int) ((unsigned) (tIdx(x)) % 96)]), &(input_4[24 * start + 4 * (int) ((unsigned) (tIdx(x)) % 96)]), 4 * (int) ((unsigned) (tIdx(x)) % 96) < 24 * length);
    }
    if (!(skew_4 == 0))
    {
      #pragma unroll 1
      for (int step_5 = 0; step_5 <= 2; ++step_5)
      {
        task_13 = tIdx(x) + 128 * step_5;
        load_async4(&(input_tile_4[task_13]), &(input_4[24 * start + task_13]), task_13 < 24 * length);
      }
    }
    skew_5 = misalignment(&(input_6[0]));
    if (skew_5 == 0 && tIdx(x) < 96)
    {
      task_14 = (int) ((unsigned) (tIdx(x)) / 96);
      load_async16(&(input_tile_6[2 * (int) ((unsigned) (tIdx(x)) % 96)]), &(input_6[4 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 32)) * n0 + 4 * start + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32) < 4 * length);
    }
    if (!(skew_5 == 0))
    {
      #pragma unroll 1
      for (int step_6 = 0; step_6 <= 1; ++step_6)
      {
        task_15 = (int) ((unsigned) (tIdx(x)) / 64) + 2 * step_6;
        if (task_15 < 3)
          load_async8(&(input_tile_6[64 * task_15 + (int) ((unsigned) (tIdx(x)) % 64)]), &(input_6[4 * (0 + task_15) * n0 + 4 * start + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < 4 * length);
      }
    }
    skew_6 = misalignment(&(input_10[0]));
    if (skew_6 == 0)
    {
      #pragma unroll 2
      for (int step_7 = 0; step_7 <= 1; ++step_7)
      {
        task_16 = tIdx(x) + 128 * step_7;
        if (task_16 < 240)
          load_async16(&(input_tile_9[2 * task_16]), &(input_10[10 * (0 + (int) ((unsigned) (task_16) / 80)) * n0 + 10 * start + 2 * (int) ((unsigned) (task_16) % 80)]), 2 * (int) ((unsigned) (task_16) % 80) < 10 * length);
      }
    }
    if (!(skew_6 == 0))
    {
      #pragma unroll 1
      for (int step_8 = 0; step_8 <= 3; ++step_8)
      {
        task_17 = tIdx(x) + 128 * step_8;
        if (task_17 < 480)
          load_async8(&(input_tile_9[task_17]), &(input_10[10 * (0 + (int) ((unsigned) (task_17) / 160)) * n0 + 10 * start + (int) ((unsigned) (task_17) % 160)]), (int) ((unsigned) (task_17) % 160) < 10 * length);
      }
    }
    commit_loads();
    wait_for_loads(0);
    __syncthreads() /* Barrier inserted due to s64 */;
    turned_3 = (int) ((unsigned) (tIdx(x) + 32) % 128);
    turned_4 = (int) ((unsigned) (tIdx(x) + 32) % 128);
    #pragma unroll 3
    for (int step_9 = 0; step_9 <= 2; ++step_9)
    {
      task_18 = turned_4 + 128 * step_9;
      gathered[step_9] = gather_float64(&(input_2[0]), locate_and_note(locate_and_note(0, (long long) (input_tile_3[(int) ((unsigned) (task_18) / 6)]), n0, 10, &(is_faulty[0])), (long long) (input_tile_4[task_18]), 10, 1, &(is_faulty_0[0])));
      gathered_0[step_9] = gather_float64(&(input_2[10 * (((int) ((unsigned) (task_18) / 24) < length) ? start + (int) ((unsigned) (task_18) / 24) : (long long) (0))]), locate_and_note(0, (long long) (input_tile_5[(int) ((unsigned) (task_18) % 24)]), 10, 1, &(is_faulty_1[0])));
      gathered_1[step_9] = gather_float64(&(input_1[0]), locate_and_note(locate_and_note(0, (long long) (input_tile_3[(int) ((unsigned) (task_18) / 6)]), n0, 10, &(is_faulty[0])), (long long) (input_tile_4[task_18]), 10, 1, &(is_faulty_0[0])));
      gathered_2[step_9] = gather_float64(&(input_1[10 * (((int) ((unsigned) (task_18) / 24) < length) ? start + (int) ((unsigned) (task_18) / 24) : (long long) (0))]), locate_and_note(0, (long long) (input_tile_5[(int) ((unsigned) (task_18) % 24)]), 10, 1, &(is_faulty_1[0])));
      gathered_3[step_9] = gather_float64(&(input_1[10 * n0]), locate_and_note(locate_and_note(0, (long long) (input_tile_3[(int) ((unsigned) (task_18) / 6)]), n0, 10, &(is_faulty[0])), (long long) (input_tile_4[task_18]), 10, 1, &(is_faulty_0[0])));
      gathered_4[step_9] = gather_float64(&(input_1[10 * n0 + 10 * (((int) ((unsigned) (task_18) / 24) < length) ? start + (int) ((unsigned) (task_18) / 24) : (long long) (0))]), locate_and_note(0, (long long) (input_tile_5[(int) ((unsigned) (task_18) % 24)]), 10, 1, &(is_faulty_1[0])));
      gathered_5[step_9] = gather_float64(&(input_1[20 * n0]), locate_and_note(locate_and_note(0, (long long) (input_tile_3[(int) ((unsigned) (task_18) / 6)]), n0, 10, &(is_faulty[0])), (long long) (input_tile_4[task_18]), 10, 1, &(is_faulty_0[0])));
      gathered_6[step_9] = gather_float64(&(input_1[20 * n0 + 10 * (((int) ((unsigned) (task_18) / 24) < length) ? start + (int) ((unsigned) (task_18) / 24) : (long long) (0))]), locate_and_note(0, (long long) (input_tile_5[(int) ((unsigned) (task_18) % 24)]), 10, 1, &(is_faulty_1[0])));
    }
    if (tIdx(x) < 120)
    {
      #pragma unroll 1
      for (int step_10 = 0; step_10 <= 1; ++step_10)
      {
        task_19 = (int) ((unsigned) (tIdx(x)) / 10) + 12 * step_10;
        if (task_19 < 16)
        {
          #pragma unroll
          for (int component = 0; component <= 2; ++component)
            value[component] = input_tile[10 * task_19 + (int) ((unsigned) (tIdx(x)) % 10)] * input_tile_0[16 * component + task_19] + input_tile[10 * task_19 + (int) ((unsigned) (tIdx(x)) % 10) + 160] * input_tile_0[16 * component + task_19 + 48] + input_tile[10 * task_19 + (int) ((unsigned) (tIdx(x)) % 10) + 320] * input_tile_0[16 * component + task_19 + 96];
          #pragma unroll
          for (int component_0 = 0; component_0 <= 2; ++component_0)
            intermediate_tile[30 * task_19 + 3 * (int) ((unsigned) (tIdx(x)) % 10) + component_0] = value[component_0];
        }
      }
    }
    turned_5 = (int) ((unsigned) (tIdx(x) + 32) % 128);
    task_20 = (int) ((unsigned) ((int) ((unsigned) (turned_5) / 32)) / 4);
    #pragma unroll
    for (int f_0 = 0; f_0 <= 3; ++f_0)
      c[f_0] = (double) (0);
    #pragma unroll
    for (int round_0 = 0; round_0 <= 2; ++round_0)
    {
      line_0 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_5) / 32)) % 4)) / 2) + (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) / 4);
      b[0] = ((4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) % 4) < 10) ? input_tile_1[12 * line_0 + 4 * round_0 + (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) % 4)] : (double) (0));
      mma_float64(&(c[0]), &(a[2 * round_0]), &(b[0]));
    }
    #pragma unroll
    for (int f_1 = 0; f_1 <= 3; ++f_1)
    {
      line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_5) / 32)) % 4)) % 2) + (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) / 4) + 8 * (int) ((unsigned) (f_1) / 2);
      line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_5) / 32)) % 4)) / 2) + 2 * (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) % 4) + (int) ((unsigned) (f_1) % 2);
      if (line_1 < 30)
        intermediate_tile_0[30 * line_2 + line_1] = c[f_1];
    }
    turned_6 = (int) ((unsigned) (tIdx(x) + 32) % 128);
    #pragma unroll 3
    for (int step_11 = 0; step_11 <= 2; ++step_11)
    {
      task_21 = turned_4 + 128 * step_11;
      value_0[0] = 0.5 * input_tile_2[(int) ((unsigned) (task_21) / 6)] * (gathered[step_11] + negative_float64(gathered_0[step_11]) + negative_float64(input_tile_6[(int) ((unsigned) (task_21) / 6)] * (gathered_1[step_11] + negative_float64(gathered_2[step_11])) + input_tile_6[(int) ((unsigned) (task_21) / 6) + 64] * (gathered_3[step_11] + negative_float64(gathered_4[step_11])) + input_tile_6[(int) ((unsigned) (task_21) / 6) + 128] * (gathered_5[step_11] + negative_float64(gathered_6[step_11]))));
      intermediate_tile_1[(int) ((unsigned) (task_21) % 6) + 7 * (int) ((unsigned) (task_21) / 6)] = value_0[0];
    }
    __syncthreads() /* Barrier inserted due to s92 */;
    turned_7 = (int) ((unsigned) (tIdx(x) + 96) % 128);
    turned_8 = (int) ((unsigned) (tIdx(x) + 64) % 128);
    if ((int) ((unsigned) (tIdx(x)) / 32) < 1)
    {
      task_22 = (int) ((unsigned) (tIdx(x)) / 32);
      #pragma unroll
      for (int f_2 = 0; f_2 <= 1; ++f_2)
      {
        #pragma unroll
        for (int f_3 = 0; f_3 <= 3; ++f_3)
          c_0[4 * f_2 + f_3] = (double) (0);
      }
      #pragma unroll
      for (int round_1 = 0; round_1 <= 2; ++round_1)
      {
        #pragma unroll
        for (int round_2 = 0; round_2 <= 2; ++round_2)
        {
          #pragma unroll
          for (int f_4 = 0; f_4 <= 1; ++f_4)
          {
            line_3 = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_4 < 9) ? 0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_4 : 9);
            a_0[f_4] = ((4 * round_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? input_tile_7[round_1 + 36 * line_3 + 12 * round_2 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
          }
          #pragma unroll
          for (int f_5 = 0; f_5 <= 1; ++f_5)
          {
            line_4 = 8 * f_5 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
            b_0[f_5] = ((4 * round_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 10) ? intermediate_tile[30 * line_4 + 12 * round_2 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + round_1] : (double) (0));
          }
          #pragma unroll
          for (int f_6 = 0; f_6 <= 1; ++f_6)
            mma_float64(&(c_0[4 * f_6]), &(a_0[0]), &(b_0[f_6]));
        }
      }
      #pragma unroll
      for (int f_7 = 0; f_7 <= 1; ++f_7)
      {
        #pragma unroll
        for (int f_8 = 0; f_8 <= 3; ++f_8)
        {
          line_5 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_8) / 2);
          line_6 = 8 * f_7 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_8) % 2);
          if (line_5 < 10)
            intermediate_tile_2[10 * line_6 + line_5] = c_0[4 * f_7 + f_8];
        }
      }
    }
    turned_9 = (int) ((unsigned) (tIdx(x) + 96) % 128);
    if ((int) ((unsigned) (turned_9) / 32) < 1)
    {
      task_23 = (int) ((unsigned) (turned_9) / 32);
      #pragma unroll
      for (int f_9 = 0; f_9 <= 1; ++f_9)
      {
        #pragma unroll
        for (int f_10 = 0; f_10 <= 3; ++f_10)
          c_1[4 * f_9 + f_10] = (double) (0);
      }
      #pragma unroll
      for (int round_3 = 0; round_3 <= 5; ++round_3)
      {
        #pragma unroll
        for (int f_11 = 0; f_11 <= 1; ++f_11)
        {
          line_7 = (int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) / 4) + 8 * f_11;
          a_1[f_11] = intermediate_tile_1[28 * line_7 + 7 * (int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) % 4) + round_3];
        }
        #pragma unroll
        for (int f_12 = 0; f_12 <= 1; ++f_12)
        {
          line_8 = ((8 * f_12 + (int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) / 4) < 9) ? (0 + f_12) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) / 4)) % 2) : 9);
          b_1[f_12] = input_tile_8[line_8 + 60 * (int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) % 4) + 10 * round_3];
        }
        #pragma unroll
        for (int f_13 = 0; f_13 <= 1; ++f_13)
          mma_float64(&(c_1[4 * f_13]), &(a_1[0]), &(b_1[f_13]));
      }
      #pragma unroll
      for (int f_14 = 0; f_14 <= 1; ++f_14)
      {
        #pragma unroll
        for (int f_15 = 0; f_15 <= 3; ++f_15)
        {
          line_9 = (int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) / 4) + 8 * (int) ((unsigned) (f_15) / 2);
          line_10 = 8 * f_14 + 2 * (int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) % 4) + (int) ((unsigned) (f_15) % 2);
          if (line_10 < 10)
            intermediate_tile_3[line_9 + 18 * line_10] = c_1[4 * f_14 + f_15];
        }
      }
    }
    turned_10 = (int) ((unsigned) (tIdx(x) + 64) % 128);
    task_24 = (int) ((unsigned) ((int) ((unsigned) (turned_10) / 32)) / 4);
    #pragma unroll
    for (int f_16 = 0; f_16 <= 1; ++f_16)
    {
      #pragma unroll
      for (int f_17 = 0; f_17 <= 3; ++f_17)
        c_2[4 * f_16 + f_17] = (double) (0);
    }
    #pragma unroll
    for (int round_4 = 0; round_4 <= 1; ++round_4)
    {
      #pragma unroll
      for (int f_18 = 0; f_18 <= 1; ++f_18)
      {
        line_11 = ((4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) / 16) + 2 * f_18 < 9) ? 0 + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) / 16) + 2 * f_18 : 9);
        a_2[f_18] = ((4 * round_4 + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) % 4) < 6) ? input_tile_8[line_11 + 60 * (int) ((unsigned) ((int) ((unsigned) (turned_10) / 32)) % 4) + 40 * round_4 + 10 * (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) % 4)] : (double) (0));
      }
      #pragma unroll
      for (int f_19 = 0; f_19 <= 1; ++f_19)
      {
        line_12 = 8 * f_19 + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) / 4);
        b_2[f_19] = ((4 * round_4 + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) % 4) < 6) ? intermediate_tile_1[28 * line_12 + 7 * (int) ((unsigned) ((int) ((unsigned) (turned_10) / 32)) % 4) + 4 * round_4 + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) % 4)] : (double) (0));
      }
      #pragma unroll
      for (int f_20 = 0; f_20 <= 1; ++f_20)
        mma_float64(&(c_2[4 * f_20]), &(a_2[0]), &(b_2[f_20]));
    }
    #pragma unroll
    for (int f_21 = 0; f_21 <= 1; ++f_21)
    {
      #pragma unroll
      for (int f_22 = 0; f_22 <= 3; ++f_22)
      {
        line_13 = 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) / 16) + 2 * (int) ((unsigned) (f_22) / 2);
        line_14 = 8 * f_21 + 2 * (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) % 4) + (int) ((unsigned) (f_22) % 2);
        if (line_13 < 10)
          intermediate_tile_4[line_14 + 66 * line_13 + 16 * (int) ((unsigned) ((int) ((unsigned) (turned_10) / 32)) % 4)] = c_2[4 * f_21 + f_22];
      }
    }
    __syncthreads() /* Barrier inserted due to s127 */;
    if (tIdx(x) < 120)
    {
      #pragma unroll 1
      for (int step_12 = 0; step_12 <= 1; ++step_12)
      {
        task_25 = (int) ((unsigned) (tIdx(x)) / 10) + 12 * step_12;
        if (task_25 < 16)
        {
          value_1[0] = ((task_25 < length) ? input_9[10 * start + 10 * task_25 + (int) ((unsigned) (tIdx(x)) % 10)] : (double) (0)) * scalar + negative_float64((intermediate_tile_2[10 * task_25 + (int) ((unsigned) (tIdx(x)) % 10)] + negative_float64(intermediate_tile_3[task_25 + 18 * (int) ((unsigned) (tIdx(x)) % 10)])) * scalar_0);
          #pragma unroll
          for (int component_1 = 0; component_1 <= 2; ++component_1)
            value_2[component_1] = input_tile_9[160 * component_1 + 10 * task_25 + (int) ((unsigned) (tIdx(x)) % 10)] * scalar + negative_float64((input_tile_6[64 * component_1 + 4 * task_25] * intermediate_tile_4[task_25 + 66 * (int) ((unsigned) (tIdx(x)) % 10)] + input_tile_6[64 * component_1 + 4 * task_25 + 1] * intermediate_tile_4[task_25 + 66 * (int) ((unsigned) (tIdx(x)) % 10) + 16] + input_tile_6[64 * component_1 + 4 * task_25 + 2] * intermediate_tile_4[task_25 + 66 * (int) ((unsigned) (tIdx(x)) % 10) + 32] + input_tile_6[64 * component_1 + 4 * task_25 + 3] * intermediate_tile_4[task_25 + 66 * (int) ((unsigned) (tIdx(x)) % 10) + 48] + (input_tile_0[48 * component_1 + task_25] * intermediate_tile_0[30 * task_25 + 3 * (int) ((unsigned) (tIdx(x)) % 10)] + input_tile_0[48 * component_1 + task_25 + 16] * intermediate_tile_0[30 * task_25 + 3 * (int) ((unsigned) (tIdx(x)) % 10) + 1] + input_tile_0[48 * component_1 + task_25 + 32] * intermediate_tile_0[30 * task_25 + 3 * (int) ((unsigned) (tIdx(x)) % 10) + 2])) * scalar_0);
          value_3[0] = ((task_25 < length) ? input_2[10 * start + 10 * task_25 + (int) ((unsigned) (tIdx(x)) % 10)] : (double) (0)) + value_1[0] * scalar_1;
          #pragma unroll
          for (int component_2 = 0; component_2 <= 2; ++component_2)
            value_4[component_2] = input_tile[160 * component_2 + 10 * task_25 + (int) ((unsigned) (tIdx(x)) % 10)] + value_2[component_2] * scalar_1;
          if (task_25 < length)
          {
            output[10 * start + 10 * task_25 + (int) ((unsigned) (tIdx(x)) % 10)] = value_1[0];
            #pragma unroll
            for (int component_3 = 0; component_3 <= 2; ++component_3)
              output_0[10 * (0 + component_3) * n0 + 10 * start + 10 * task_25 + (int) ((unsigned) (tIdx(x)) % 10)] = value_2[component_3];
            output_1[10 * start + 10 * task_25 + (int) ((unsigned) (tIdx(x)) % 10)] = value_3[0];
            #pragma unroll
            for (int component_4 = 0; component_4 <= 2; ++component_4)
              output_2[10 * (0 + component_4) * n0 + 10 * start + 10 * task_25 + (int) ((unsigned) (tIdx(x)) % 10)] = value_4[component_4];
          }
        }
      }
    }
  }
  if (0 < is_faulty[0])
    fault[0] = 1;
  if (0 < is_faulty_0[0])
    fault_0[0] = 1;
  if (0 < is_faulty_1[0])
    fault_1[0] = 1;
}
