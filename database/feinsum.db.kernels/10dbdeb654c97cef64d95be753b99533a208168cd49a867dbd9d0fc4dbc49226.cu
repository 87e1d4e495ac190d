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


extern "C" __global__ void __launch_bounds__(160, 4) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, int const *__restrict__ input_3, int const *__restrict__ input_4, int const *__restrict__ input_5, double const *__restrict__ input_6, double const *__restrict__ input_7, double const *__restrict__ input_8, double const *__restrict__ input_9, double const *__restrict__ input_10, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1, double *__restrict__ output_2, double const scalar, double const scalar_0, double const scalar_1, int *__restrict__ fault, int *__restrict__ fault_0, int *__restrict__ fault_1)
{
  __builtin_assume(threadIdx.x < 160);
  double a[2];
  double a_0[2 * 2];
  double a_1[2 * 2];
  double a_2[2 * 2];
  double b[1];
  double b_0[1];
  double b_1[1];
  double b_2[1];
  double c[4];
  double c_0[2 * 4];
  double c_1[2 * 4];
  double c_2[2 * 4];
  int current;
  double gathered[2];
  double gathered_0[2];
  double gathered_1[2];
  double gathered_2[2];
  double gathered_3[2];
  double gathered_4[2];
  double gathered_5[2];
  double gathered_6[2];
  int is_faulty[1];
  int is_faulty_0[1];
  int is_faulty_1[1];
  int length;
  int length_0;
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
  int task_18;
  int task_19;
  int task_2;
  int task_20;
  int task_21;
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
  int turned_2;
  int turned_3;
  int turned_4;
  int turned_5;
  int turned_6;
  int turned_7;
  double value[3];
  double value_0[1];
  double value_1[1];
  double value_2[3];
  double value_3[1];
  double value_4[3];
  int visits;
  double *const input_tile = (double *) (shared_pool + 3840);
  double *const input_tile_0 = (double *) (shared_pool + 8832);
  double *const input_tile_1 = (double *) (shared_pool + 18432);
  double *const input_tile_2 = (double *) (shared_pool + 22496);
  int *const input_tile_3 = (int *) (shared_pool + 22752);
  int *const input_tile_4 = (int *) (shared_pool + 22880);
  int *const input_tile_5 = (int *) (shared_pool + 24160);
  double *const input_tile_6 = (double *) (shared_pool + 24320);
  double *const input_tile_7 = (double *) (shared_pool + 28640);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 4992);
  double *const intermediate_tile_1 = (double *) (shared_pool + 19712);
  double *const intermediate_tile_2 = (double *) (shared_pool + 25856);
  double *const intermediate_tile_3 = (double *) (shared_pool + 27248);
  double *const intermediate_tile_4 = (double *) (shared_pool + 35136);

  is_faulty[0] = 0;
  is_faulty_0[0] = 0;
  is_faulty_1[0] = 0;
  #pragma unroll 4
  for (int step = 0; step <= 7; ++step)
  {
    task = (int) ((unsigned) (tIdx(x)) / 20) + 8 * step;
    if (task < 60)
      input_tile_0[(int) ((unsigned) (tIdx(x)) % 20) + 20 * task] = input_0[(int) ((unsigned) (tIdx(x)) % 20) + 20 * task];
  }
  if (tIdx(x) < 40)
  {
    task_0 = (int) ((unsigned) (tIdx(x)) / 40);
    input_tile_5[(int) ((unsigned) (tIdx(x)) % 40)] = input_5[(int) ((unsigned) (tIdx(x)) % 40)];
  }
  #pragma unroll 4
  for (int step_0 = 0; step_0 <= 4; ++step_0)
  {
    task_1 = (int) ((unsigned) (tIdx(x)) / 40) + 4 * step_0;
    input_tile_7[task_1 + 204 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) / 10) + 20 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 40)) % 10)] = input_8[40 * task_1 + (int) ((unsigned) (tIdx(x)) % 40)];
  }
  turned = (int) ((unsigned) (tIdx(x) + 32) % 160);
  turned_0 = (int) ((unsigned) (tIdx(x) + 128) % 160);
  turned_1 = (int) ((unsigned) (tIdx(x) + 96) % 160);
  visits = (int) (((n0 + 7) / 8 + -1 * bIdx(x) + 527) / 528);
  steps = visits + 1;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -1;
    tile = bIdx(x) + 528 * (long long) (current);
    start = 8 * tile;
    length = (int) (((n0 + -1 * start < 8) ? n0 + -1 * start : 8));
    tile_0 = bIdx(x) + 528 * (long long) (visit);
    start_0 = 8 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 8) ? n0 + -1 * start_0 : 8));
    if (128 * tIdx(x) < 160 * length && 0 < visit)
    {
      prefetch_line(&(input_9[20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input_10[20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input_10[20 * n0 + 20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input_10[40 * n0 + 20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input_2[20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input_1[20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input_1[20 * n0 + 20 * start]), (0 + tIdx(x)) * 128);
      prefetch_line(&(input_1[40 * n0 + 20 * start]), (0 + tIdx(x)) * 128);
    }
    wait_for_loads(0);
    __syncthreads() /* Barrier inserted due to s30 */;
    if (visit < visits)
    {
      skew = misalignment(&(input[0]));
      if ((n0 * 1) % 2 == 0 && skew == 0 && tIdx(x) < 36)
      {
        task_2 = (int) ((unsigned) (tIdx(x)) / 36);
        load_async16(&(input_tile[72 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 36)]), &(input[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) / 12)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) / 4)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) % 4)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 36)) % 4) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew == 0) && tIdx(x) < 72)
      {
        task_3 = (int) ((unsigned) (tIdx(x)) / 72);
        load_async8(&(input_tile[72 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 72)]), &(input[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 24)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 8)) % 3)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8) < length_0);
      }
      skew_0 = misalignment(&(input_6[0]));
      if (skew_0 == 0 && tIdx(x) < 48)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 48);
        load_async16(&(input_tile_6[96 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 48)]), &(input_6[4 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 48)) / 16)) * n0 + 4 * start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 48)) % 16)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 48)) % 16) < 4 * length_0);
      }
      if (!(skew_0 == 0) && tIdx(x) < 96)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 96);
        load_async8(&(input_tile_6[96 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 96)]), &(input_6[4 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 32)) * n0 + 4 * start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32) < 4 * length_0);
      }
    }
    if (0 < visit)
    {
      turned_2 = (int) ((unsigned) (tIdx(x) + 32) % 160);
      #pragma unroll 2
      for (int step_1 = 0; step_1 <= 1; ++step_1)
      {
        task_6 = (int) ((unsigned) (turned_2) / 40) + 4 * step_1;
        gathered[step_1] = gather_float64(&(input_2[0]), locate_and_note(locate_and_note(0, (long long) (input_tile_3[4 * task_6 + (int) ((unsigned) ((int) ((unsigned) (turned_2) % 40)) / 10)]), n0, 20, &(is_faulty[0])), (long long) (input_tile_4[40 * task_6 + (int) ((unsigned) (turned_2) % 40)]), 20, 1, &(is_faulty_0[0])));
        gathered_0[step_1] = gather_float64(&(input_2[20 * ((task_6 < length) ? start + task_6 : (long long) (0))]), locate_and_note(0, (long long) (input_tile_5[(int) ((unsigned) (turned_2) % 40)]), 20, 1, &(is_faulty_1[0])));
        gathered_1[step_1] = gather_float64(&(input_1[0]), locate_and_note(locate_and_note(0, (long long) (input_tile_3[4 * task_6 + (int) ((unsigned) ((int) ((unsigned) (turned_2) % 40)) / 10)]), n0, 20, &(is_faulty[0])), (long long) (input_tile_4[40 * task_6 + (int) ((unsigned) (turned_2) % 40)]), 20, 1, &(is_faulty_0[0])));
        gathered_2[step_1] = gather_float64(&(input_1[20 * ((task_6 < length) ? start + task_6 : (long long) (0))]), locate_and_note(0, (long long) (input_tile_5[(int) ((unsigned) (turned_2) % 40)]), 20, 1, &(is_faulty_1[0])));
        gathered_3[step_1] = gather_float64(&(input_1[20 * n0]), locate_and_note(locate_and_note(0, (long long) (input_tile_3[4 * task_6 + (int) ((unsigned) ((int) ((unsigned) (turned_2) % 40)) / 10)]), n0, 20, &(is_faulty[0])), (long long) (input_tile_4[40 * task_6 + (int) ((unsigned) (turned_2) % 40)]), 20, 1, &(is_faulty_0[0])));
        gathered_4[step_1] = gather_float64(&(input_1[20 * n0 + 20 * ((task_6 < length) ? start + task_6 : (long long) (0))]), locate_and_note(0, (long long) (input_tile_5[(int) ((unsigned) (turned_2) % 40)]), 20, 1, &(is_faulty_1[0])));
        gathered_5[step_1] = gather_float64(&(input_1[40 * n0]), locate_and_note(locate_and_note(0, (long long) (input_tile_3[4 * task_6 + (int) ((unsigned) ((int) ((unsigned) (turned_2) % 40)) / 10)]), n0, 20, &(is_faulty[0])), (long long) (input_tile_4[40 * task_6 + (int) ((unsigned) (turned_2) % 40)]), 20, 1, &(is_faulty_0[0])));
        gathered_6[step_1] = gather_float64(&(input_1[40 * n0 + 20 * ((task_6 < length) ? start + task_6 : (long long) (0))]), locate_and_note(0, (long long) (input_tile_5[(int) ((unsigned) (turned_2) % 40)]), 20, 1, &(is_faulty_1[0])));
      }
      task_7 = (int) ((unsigned) (tIdx(x)) / 160);
      #pragma unroll
      for (int component = 0; component <= 2; ++component)
        value[component] = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) < length) ? input_1[20 * start + (int) ((unsigned) (tIdx(x)) % 160)] : (double) (0)) * input_tile[72 * (int) ((unsigned) (current) % 2) + 8 * component + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20)] + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) < length) ? input_1[20 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 160)] : (double) (0)) * input_tile[72 * (int) ((unsigned) (current) % 2) + 8 * component + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) + 24] + (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) < length) ? input_1[40 * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 160)] : (double) (0)) * input_tile[72 * (int) ((unsigned) (current) % 2) + 8 * component + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) + 48];
      #pragma unroll
      for (int component_0 = 0; component_0 <= 2; ++component_0)
        intermediate_tile[component_0 + 3 * (int) ((unsigned) (tIdx(x)) % 160)] = value[component_0];
      if ((int) ((unsigned) (tIdx(x)) / 32) < 4)
      {
        task_8 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 4);
        #pragma unroll
        for (int f = 0; f <= 3; ++f)
          c[f] = (double) (0);
        #pragma unroll
        for (int round = 0; round <= 4; ++round)
        {
          #pragma unroll
          for (int f_0 = 0; f_0 <= 1; ++f_0)
          {
            line = ((16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_0 < 59) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) * 1 + 0) * 16 + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * f_0 : 59);
            a[f_0] = input_tile_0[400 * (int) ((unsigned) (line) % 3) + 20 * (int) ((unsigned) (line) / 3) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          }
          line_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          b[0] = input_tile_1[20 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          mma_float64(&(c[0]), &(a[0]), &(b[0]));
        }
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
        {
          line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 8 * (int) ((unsigned) (f_1) / 2);
          line_2 = 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_1) % 2);
          if (line_1 < 60)
            intermediate_tile_0[60 * line_2 + line_1] = c[f_1];
        }
      }
      turned_3 = (int) ((unsigned) (tIdx(x) + 32) % 160);
      #pragma unroll 2
      for (int step_2 = 0; step_2 <= 1; ++step_2)
      {
        task_9 = (int) ((unsigned) (turned_2) / 40) + 4 * step_2;
        value_0[0] = 0.5 * input_tile_2[4 * task_9 + (int) ((unsigned) ((int) ((unsigned) (turned_2) % 40)) / 10)] * (gathered[step_2] + negative_float64(gathered_0[step_2]) + negative_float64(input_tile_6[96 * (int) ((unsigned) (current) % 2) + 4 * task_9 + (int) ((unsigned) ((int) ((unsigned) (turned_2) % 40)) / 10)] * (gathered_1[step_2] + negative_float64(gathered_2[step_2])) + input_tile_6[96 * (int) ((unsigned) (current) % 2) + 4 * task_9 + (int) ((unsigned) ((int) ((unsigned) (turned_2) % 40)) / 10) + 32] * (gathered_3[step_2] + negative_float64(gathered_4[step_2])) + input_tile_6[96 * (int) ((unsigned) (current) % 2) + 4 * task_9 + (int) ((unsigned) ((int) ((unsigned) (turned_2) % 40)) / 10) + 64] * (gathered_5[step_2] + negative_float64(gathered_6[step_2]))));
        intermediate_tile_1[44 * task_9 + (int) ((unsigned) (turned_2) % 40)] = value_0[0];
      }
    }
    __syncthreads() /* Barrier inserted due to s68 */;
    if (visit < visits)
    {
      skew_1 = misalignment(&(input_2[0]));
      if (skew_1 == 0 && tIdx(x) < 80)
      {
        task_10 = (int) ((unsigned) (tIdx(x)) / 80);
        load_async16(&(input_tile_1[2 * (int) ((unsigned) (tIdx(x)) % 80)]), &(input_2[20 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 80)]), 2 * (int) ((unsigned) (tIdx(x)) % 80) < 20 * length_0);
      }
      if (!(skew_1 == 0))
      {
        task_11 = (int) ((unsigned) (tIdx(x)) / 160);
        load_async8(&(input_tile_1[(int) ((unsigned) (tIdx(x)) % 160)]), &(input_2[20 * start_0 + (int) ((unsigned) (tIdx(x)) % 160)]), (int) ((unsigned) (tIdx(x)) % 160) < 20 * length_0);
      }
      skew_2 = misalignment(&(input_7[0]));
      if (skew_2 == 0 && tIdx(x) < 16)
      {
        task_12 = (int) ((unsigned) (tIdx(x)) / 16);
        load_async16(&(input_tile_2[2 * (int) ((unsigned) (tIdx(x)) % 16)]), &(input_7[4 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 16)]), 2 * (int) ((unsigned) (tIdx(x)) % 16) < 4 * length_0);
      }
      if (!(skew_2 == 0) && tIdx(x) < 32)
      {
        task_13 = (int) ((unsigned) (tIdx(x)) / 32);
        load_async8(&(input_tile_2[(int) ((unsigned) (tIdx(x)) % 32)]), &(input_7[4 * start_0 + (int) ((unsigned) (tIdx(x)) % 32)]), (int) ((unsigned) (tIdx(x)) % 32) < 4 * length_0);
      }
      skew_3 = misalignment(&(input_3[0]));
      if (skew_3 == 0 && tIdx(x) < 8)
      {
        task_14 = (int) ((unsigned) (tIdx(x)) / 8);
        load_async16(&(input_tile_3[4 * (int) ((unsigned) (tIdx(x)) % 8)]), &(input_3[4 * start_0 + 4 * (int) ((unsigned) (tIdx(x)) % 8)]), 4 * (int) ((unsigned) (tIdx(x)) % 8) < 4 * length_0);
      }
      if (!(skew_3 == 0) && tIdx(x) < 32)
      {
        task_15 = (int) ((unsigned) (tIdx(x)) / 32);
        load_async4(&(input_tile_3[(int) ((unsigned) (tIdx(x)) % 32)]), &(input_3[4 * start_0 + (int) ((unsigned) (tIdx(x)) % 32)]), (int) ((unsigned) (tIdx(x)) % 32) < 4 * length_0);
      }
      skew_4 = misalignment(&(input_4[0]));
      if (skew_4 == 0 && tIdx(x) < 80)
      {
        task_16 = (int) ((unsigned) (tIdx(x)) / 80);
        load_async16(&(input_tile_4[4 * (int) ((unsigned) (tIdx(x)) % 80)]), &(input_4[40 * start_0 + 4 * (int) ((unsigned) (tIdx(x)) % 80)]), 4 * (int) ((unsigned) (tIdx(x)) % 80) < 40 * length_0);
      }
      if (!(skew_4 == 0))
      {
        #pragma unroll 1
        for (int step_3 = 0; step_3 <= 1; ++step_3)
        {
          task_17 = tIdx(x) + 160 * step_3;
          load_async4(&(input_tile_4[task_17]), &(input_4[40 * start_0 + task_17]), task_17 < 40 * length_0);
        }
      }
    }
    if (0 < visit)
    {
      turned_4 = (int) ((unsigned) (tIdx(x) + 128) % 160);
      turned_5 = (int) ((unsigned) (tIdx(x) + 96) % 160);
      if ((int) ((unsigned) (tIdx(x)) / 32) < 1)
      {
        task_18 = (int) ((unsigned) (tIdx(x)) / 32);
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 3; ++f_3)
            c_0[4 * f_2 + f_3] = (double) (0);
        }
        #pragma unroll
        for (int round_0 = 0; round_0 <= 2; ++round_0)
        {
          #pragma unroll
          for (int round_1 = 0; round_1 <= 4; ++round_1)
          {
            #pragma unroll
            for (int f_4 = 0; f_4 <= 1; ++f_4)
            {
              #pragma unroll
              for (int f_5 = 0; f_5 <= 1; ++f_5)
              {
                line_3 = ((16 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_5 < 19) ? (0 + f_4) * 16 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_5 : 19);
                a_0[2 * f_4 + f_5] = input_tile_0[400 * round_0 + 20 * line_3 + 4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
              }
            }
            line_4 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
            b_0[0] = intermediate_tile[60 * line_4 + 12 * round_1 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + round_0];
            #pragma unroll
            for (int f_6 = 0; f_6 <= 1; ++f_6)
              mma_float64(&(c_0[4 * f_6]), &(a_0[2 * f_6]), &(b_0[0]));
          }
        }
        #pragma unroll
        for (int f_7 = 0; f_7 <= 1; ++f_7)
        {
          #pragma unroll
          for (int f_8 = 0; f_8 <= 3; ++f_8)
          {
            line_5 = 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_8) / 2);
            line_6 = 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_8) % 2);
            if (line_5 < 20)
              intermediate_tile_2[22 * line_6 + line_5] = c_0[4 * f_7 + f_8];
          }
        }
      }
      turned_6 = (int) ((unsigned) (tIdx(x) + 128) % 160);
      if ((int) ((unsigned) (turned_6) / 32) < 1)
      {
        task_19 = (int) ((unsigned) (turned_6) / 32);
        #pragma unroll
        for (int f_9 = 0; f_9 <= 1; ++f_9)
        {
          #pragma unroll
          for (int f_10 = 0; f_10 <= 3; ++f_10)
            c_1[4 * f_9 + f_10] = (double) (0);
        }
        #pragma unroll
        for (int round_2 = 0; round_2 <= 9; ++round_2)
        {
          #pragma unroll
          for (int f_11 = 0; f_11 <= 1; ++f_11)
          {
            #pragma unroll
            for (int f_12 = 0; f_12 <= 1; ++f_12)
            {
              line_7 = ((16 * f_11 + (int) ((unsigned) ((int) ((unsigned) (turned_6) % 32)) / 4) + 8 * f_12 < 19) ? (0 + f_11) * 16 + (int) ((unsigned) ((int) ((unsigned) (turned_6) % 32)) / 4) + 8 * f_12 : 19);
              a_1[2 * f_11 + f_12] = input_tile_7[line_7 + 204 * (int) ((unsigned) ((int) ((unsigned) (turned_6) % 32)) % 4) + 20 * round_2];
            }
          }
          line_8 = (int) ((unsigned) ((int) ((unsigned) (turned_6) % 32)) / 4);
          b_1[0] = intermediate_tile_1[44 * line_8 + 10 * (int) ((unsigned) ((int) ((unsigned) (turned_6) % 32)) % 4) + round_2];
          #pragma unroll
          for (int f_13 = 0; f_13 <= 1; ++f_13)
            mma_float64(&(c_1[4 * f_13]), &(a_1[2 * f_13]), &(b_1[0]));
        }
        #pragma unroll
        for (int f_14 = 0; f_14 <= 1; ++f_14)
        {
          #pragma unroll
          for (int f_15 = 0; f_15 <= 3; ++f_15)
          {
            line_9 = 16 * f_14 + (int) ((unsigned) ((int) ((unsigned) (turned_6) % 32)) / 4) + 8 * (int) ((unsigned) (f_15) / 2);
            line_10 = 2 * (int) ((unsigned) ((int) ((unsigned) (turned_6) % 32)) % 4) + (int) ((unsigned) (f_15) % 2);
            if (line_9 < 20)
              intermediate_tile_3[22 * line_10 + line_9] = c_1[4 * f_14 + f_15];
          }
        }
      }
      turned_7 = (int) ((unsigned) (tIdx(x) + 96) % 160);
      if ((int) ((unsigned) (turned_7) / 32) < 4)
      {
        task_20 = (int) ((unsigned) ((int) ((unsigned) (turned_7) / 32)) / 4);
        #pragma unroll
        for (int f_16 = 0; f_16 <= 1; ++f_16)
        {
          #pragma unroll
          for (int f_17 = 0; f_17 <= 3; ++f_17)
            c_2[4 * f_16 + f_17] = (double) (0);
        }
        #pragma unroll
        for (int round_3 = 0; round_3 <= 2; ++round_3)
        {
          #pragma unroll
          for (int f_18 = 0; f_18 <= 1; ++f_18)
          {
            #pragma unroll
            for (int f_19 = 0; f_19 <= 1; ++f_19)
            {
              line_11 = ((16 * f_18 + (int) ((unsigned) ((int) ((unsigned) (turned_7) % 32)) / 4) + 8 * f_19 < 19) ? (0 + f_18) * 16 + (int) ((unsigned) ((int) ((unsigned) (turned_7) % 32)) / 4) + 8 * f_19 : 19);
              a_2[2 * f_18 + f_19] = ((4 * round_3 + (int) ((unsigned) ((int) ((unsigned) (turned_7) % 32)) % 4) < 10) ? input_tile_7[line_11 + 204 * (int) ((unsigned) ((int) ((unsigned) (turned_7) / 32)) % 4) + 80 * round_3 + 20 * (int) ((unsigned) ((int) ((unsigned) (turned_7) % 32)) % 4)] : (double) (0));
            }
          }
          line_12 = (int) ((unsigned) ((int) ((unsigned) (turned_7) % 32)) / 4);
          b_2[0] = ((4 * round_3 + (int) ((unsigned) ((int) ((unsigned) (turned_7) % 32)) % 4) < 10) ? intermediate_tile_1[44 * line_12 + 10 * (int) ((unsigned) ((int) ((unsigned) (turned_7) / 32)) % 4) + 4 * round_3 + (int) ((unsigned) ((int) ((unsigned) (turned_7) % 32)) % 4)] : (double) (0));
          #pragma unroll
          for (int f_20 = 0; f_20 <= 1; ++f_20)
            mma_float64(&(c_2[4 * f_20]), &(a_2[2 * f_20]), &(b_2[0]));
        }
        #pragma unroll
        for (int f_21 = 0; f_21 <= 1; ++f_21)
        {
          #pragma unroll
          for (int f_22 = 0; f_22 <= 3; ++f_22)
          {
            line_13 = 16 * f_21 + (int) ((unsigned) ((int) ((unsigned) (turned_7) % 32)) / 4) + 8 * (int) ((unsigned) (f_22) / 2);
            line_14 = 2 * (int) ((unsigned) ((int) ((unsigned) (turned_7) % 32)) % 4) + (int) ((unsigned) (f_22) % 2);
            if (line_13 < 20)
              intermediate_tile_4[82 * line_14 + line_13 + 20 * (int) ((unsigned) ((int) ((unsigned) (turned_7) / 32)) % 4)] = c_2[4 * f_21 + f_22];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s123 */;
    if (0 < visit)
    {
      task_21 = (int) ((unsigned) (tIdx(x)) / 160);
      value_1[0] = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) < length) ? input_9[20 * start + (int) ((unsigned) (tIdx(x)) % 160)] : (double) (0)) * scalar + negative_float64((intermediate_tile_2[22 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 20)] + negative_float64(intermediate_tile_3[22 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 20)])) * scalar_0);
      #pragma unroll
      for (int component_1 = 0; component_1 <= 2; ++component_1)
        value_2[component_1] = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) < length) ? input_10[20 * (0 + component_1) * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 160)] : (double) (0)) * scalar + negative_float64((input_tile_6[96 * (int) ((unsigned) (current) % 2) + 32 * component_1 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20)] * intermediate_tile_4[82 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 20)] + input_tile_6[96 * (int) ((unsigned) (current) % 2) + 32 * component_1 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) + 1] * intermediate_tile_4[82 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 20) + 20] + input_tile_6[96 * (int) ((unsigned) (current) % 2) + 32 * component_1 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) + 2] * intermediate_tile_4[82 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 20) + 40] + input_tile_6[96 * (int) ((unsigned) (current) % 2) + 32 * component_1 + 4 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) + 3] * intermediate_tile_4[82 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) % 20) + 60] + (input_tile[72 * (int) ((unsigned) (current) % 2) + 24 * component_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20)] * intermediate_tile_0[3 * (int) ((unsigned) (tIdx(x)) % 160)] + input_tile[72 * (int) ((unsigned) (current) % 2) + 24 * component_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) + 8] * intermediate_tile_0[3 * (int) ((unsigned) (tIdx(x)) % 160) + 1] + input_tile[72 * (int) ((unsigned) (current) % 2) + 24 * component_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) + 16] * intermediate_tile_0[3 * (int) ((unsigned) (tIdx(x)) % 160) + 2])) * scalar_0);
      value_3[0] = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) < length) ? input_2[20 * start + (int) ((unsigned) (tIdx(x)) % 160)] : (double) (0)) + value_1[0] * scalar_1;
      #pragma unroll
      for (int component_2 = 0; component_2 <= 2; ++component_2)
        value_4[component_2] = (((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) < length) ? input_1[20 * (0 + component_2) * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 160)] : (double) (0)) + value_2[component_2] * scalar_1;
      if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 160)) / 20) < length)
      {
        output[20 * start + (int) ((unsigned) (tIdx(x)) % 160)] = value_1[0];
        #pragma unroll
        for (int component_3 = 0; component_3 <= 2; ++component_3)
          output_0[20 * (0 + component_3) * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 160)] = value_2[component_3];
        output_1[20 * start + (int) ((unsigned) (tIdx(x)) % 160)] = value_3[0];
        #pragma unroll
        for (int component_4 = 0; component_4 <= 2; ++component_4)
          output_2[20 * (0 + component_4) * n0 + 20 * start + (int) ((unsigned) (tIdx(x)) % 160)] = value_4[component_4];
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
