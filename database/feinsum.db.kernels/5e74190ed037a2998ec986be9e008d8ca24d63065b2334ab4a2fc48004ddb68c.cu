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


extern "C" __global__ void __launch_bounds__(512, 1) feinsum_kernel(long long const n0, double const *__restrict__ input, double const *__restrict__ input_0, double const *__restrict__ input_1, double const *__restrict__ input_2, int const *__restrict__ input_3, int const *__restrict__ input_4, int const *__restrict__ input_5, double const *__restrict__ input_6, double const *__restrict__ input_7, double const *__restrict__ input_8, double const *__restrict__ input_9, double const *__restrict__ input_10, double *__restrict__ output, double *__restrict__ output_0, double *__restrict__ output_1, double *__restrict__ output_2, double const scalar, double const scalar_0, double const scalar_1, int *__restrict__ fault, int *__restrict__ fault_0, int *__restrict__ fault_1)
{
  __builtin_assume(threadIdx.x < 512);
  double a[2];
  double a_0[2];
  double a_1[2];
  double a_2[2];
  double b[2];
  double b_0[1];
  double b_1[2];
  double b_2[2];
  double c[2 * 4];
  double c_0[4];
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
  int skew_5;
  int skew_6;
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
  int task_22;
  int task_23;
  int task_24;
  int task_25;
  int task_26;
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
  double *const input_tile = (double *) (shared_pool + 13440);
  double *const input_tile_0 = (double *) (shared_pool + 40320);
  double *const input_tile_1 = (double *) (shared_pool + 56192);
  double *const input_tile_10 = (double *) (shared_pool + 164672);
  double *const input_tile_2 = (double *) (shared_pool + 86432);
  double *const input_tile_3 = (double *) (shared_pool + 103328);
  int *const input_tile_4 = (int *) (shared_pool + 103840);
  int *const input_tile_5 = (int *) (shared_pool + 104096);
  int *const input_tile_6 = (int *) (shared_pool + 107936);
  double *const input_tile_7 = (double *) (shared_pool + 108176);
  double *const input_tile_8 = (double *) (shared_pool + 120752);
  double *const input_tile_9 = (double *) (shared_pool + 155712);
  double *const intermediate_tile = (double *) (shared_pool + 0);
  double *const intermediate_tile_0 = (double *) (shared_pool + 42624);
  double *const intermediate_tile_1 = (double *) (shared_pool + 95648);
  double *const intermediate_tile_2 = (double *) (shared_pool + 111248);
  double *const intermediate_tile_3 = (double *) (shared_pool + 115728);
  double *const intermediate_tile_4 = (double *) (shared_pool + 137552);

  is_faulty[0] = 0;
  is_faulty_0[0] = 0;
  is_faulty_1[0] = 0;
  if (tIdx(x) < 490)
  {
    #pragma unroll 4
    for (int step = 0; step <= 7; ++step)
    {
      task = (int) ((unsigned) (tIdx(x)) / 35) + 14 * step;
      if (task < 105)
        input_tile_1[(int) ((unsigned) (tIdx(x)) % 35) + 36 * task] = input_0[(int) ((unsigned) (tIdx(x)) % 35) + 35 * task];
    }
  }
  if (tIdx(x) < 60)
  {
    task_0 = (int) ((unsigned) (tIdx(x)) / 60);
    input_tile_6[(int) ((unsigned) (tIdx(x)) % 60)] = input_5[(int) ((unsigned) (tIdx(x)) % 60)];
  }
  if (tIdx(x) < 480)
  {
    #pragma unroll 4
    for (int step_0 = 0; step_0 <= 4; ++step_0)
    {
      task_1 = (int) ((unsigned) (tIdx(x)) / 60) + 8 * step_0;
      if (task_1 < 35)
        input_tile_8[60 * task_1 + (int) ((unsigned) (tIdx(x)) % 60)] = input_8[60 * task_1 + (int) ((unsigned) (tIdx(x)) % 60)];
    }
  }
  turned = (int) ((unsigned) (tIdx(x) + 192) % 512);
  turned_0 = (int) ((unsigned) (tIdx(x) + 480) % 512);
  turned_1 = (int) ((unsigned) (tIdx(x) + 352) % 512);
  turned_2 = (int) ((unsigned) (tIdx(x) + 256) % 512);
  visits = (int) (((n0 + 15) / 16 + -1 * bIdx(x) + 263) / 264);
  steps = visits + 1;
  #pragma unroll 1
  for (int visit = 0; visit <= steps + -1; ++visit)
  {
    current = visit + -1;
    tile = bIdx(x) + 264 * (long long) (current);
    start = 16 * tile;
    length = (int) (((n0 + -1 * start < 16) ? n0 + -1 * start : 16));
    tile_0 = bIdx(x) + 264 * (long long) (visit);
    start_0 = 16 * tile_0;
    length_0 = (int) (((n0 + -1 * start_0 < 16) ? n0 + -1 * start_0 : 16));
    wait_for_loads(0);
    __syncthreads() /* Barrier inserted due to s23 */;
    if (visit < visits)
    {
      skew = misalignment(&(input_1[0]));
      if ((n0 * 35) % 2 == 0 && skew == 0)
      {
        #pragma unroll 2
        for (int step_1 = 0; step_1 <= 1; ++step_1)
        {
          task_2 = tIdx(x) + 512 * step_1;
          if (task_2 < 840)
            load_async16(&(input_tile[1680 * (int) ((unsigned) (visit) % 2) + 2 * task_2]), &(input_1[35 * (0 + (int) ((unsigned) (task_2) / 280)) * n0 + 35 * start_0 + 2 * (int) ((unsigned) (task_2) % 280)]), 2 * (int) ((unsigned) (task_2) % 280) < 35 * length_0);
        }
      }
      if (!((n0 * 35) % 2 == 0 && skew == 0))
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 3; ++step_2)
        {
          task_3 = tIdx(x) + 512 * step_2;
          if (task_3 < 1680)
            load_async8(&(input_tile[1680 * (int) ((unsigned) (visit) % 2) + task_3]), &(input_1[35 * (0 + (int) ((unsigned) (task_3) / 560)) * n0 + 35 * start_0 + (int) ((unsigned) (task_3) % 560)]), (int) ((unsigned) (task_3) % 560) < 35 * length_0);
        }
      }
      skew_0 = misalignment(&(input[0]));
      if ((n0 * 1) % 2 == 0 && skew_0 == 0 && tIdx(x) < 72)
      {
        task_4 = (int) ((unsigned) (tIdx(x)) / 72);
        load_async16(&(input_tile_0[144 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 72)]), &(input[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 24)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) / 8)) % 3)) * n0 + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 72)) % 8) < length_0);
      }
      if (!((n0 * 1) % 2 == 0 && skew_0 == 0) && tIdx(x) < 144)
      {
        task_5 = (int) ((unsigned) (tIdx(x)) / 144);
        load_async8(&(input_tile_0[144 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 144)]), &(input[3 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 48)) * n0 + (0 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) / 16)) % 3)) * n0 + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 144)) % 16) < length_0);
      }
      if (tIdx(x) < 490)
      {
        #pragma unroll 2
        for (int step_3 = 0; step_3 <= 1; ++step_3)
        {
          task_6 = (int) ((unsigned) (tIdx(x)) / 35) + 14 * step_3;
          if (task_6 < 16)
            load_async8(&(input_tile_2[576 * (int) ((unsigned) (visit) % 2) + 36 * task_6 + (int) ((unsigned) (tIdx(x)) % 35)]), &(input_2[35 * start_0 + 35 * task_6 + (int) ((unsigned) (tIdx(x)) % 35)]), task_6 < length_0);
        }
      }
      skew_1 = misalignment(&(input_6[0]));
      if (skew_1 == 0 && tIdx(x) < 96)
      {
        task_7 = (int) ((unsigned) (tIdx(x)) / 96);
        load_async16(&(input_tile_7[192 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 96)]), &(input_6[4 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 32)) * n0 + 4 * start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 32) < 4 * length_0);
      }
      if (!(skew_1 == 0) && tIdx(x) < 192)
      {
        task_8 = (int) ((unsigned) (tIdx(x)) / 192);
        load_async8(&(input_tile_7[192 * (int) ((unsigned) (visit) % 2) + (int) ((unsigned) (tIdx(x)) % 192)]), &(input_6[4 * (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 64)) * n0 + 4 * start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 64)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 64) < 4 * length_0);
      }
      skew_2 = misalignment(&(input_9[0]));
      if ((int) ((unsigned) (length_0 * 35) % 2) == 0 && skew_2 == 0 && tIdx(x) < 280)
      {
        task_9 = (int) ((unsigned) (tIdx(x)) / 280);
        load_async16(&(input_tile_9[560 * (int) ((unsigned) (visit) % 2) + 2 * (int) ((unsigned) (tIdx(x)) % 280)]), &(input_9[35 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 280)]), 2 * (int) ((unsigned) (tIdx(x)) % 280) < 35 * length_0);
      }
      if (!((int) ((unsigned) (length_0 * 35) % 2) == 0 && skew_2 == 0))
      {
        #pragma unroll 1
        for (int step_4 = 0; step_4 <= 1; ++step_4)
        {
          task_10 = tIdx(x) + 512 * step_4;
          if (task_10 < 560)
            load_async8(&(input_tile_9[560 * (int) ((unsigned) (visit) % 2) + task_10]), &(input_9[35 * start_0 + task_10]), task_10 < 35 * length_0);
        }
      }
      skew_3 = misalignment(&(input_10[0]));
      if ((n0 * 35) % 2 == 0 && skew_3 == 0)
      {
        #pragma unroll 2
        for (int step_5 = 0; step_5 <= 1; ++step_5)
        {
          task_11 = tIdx(x) + 512 * step_5;
          if (task_11 < 840)
            load_async16(&(input_tile_10[1680 * (int) ((unsigned) (visit) % 2) + 2 * task_11]), &(input_10[35 * (0 + (int) ((unsigned) (task_11) / 280)) * n0 + 35 * start_0 + 2 * (int) ((unsigned) (task_11) % 280)]), 2 * (int) ((unsigned) (task_11) % 280) < 35 * length_0);
        }
      }
      if (!((n0 * 35) % 2 == 0 && skew_3 == 0))
      {
        #pragma unroll 1
        for (int step_6 = 0; step_6 <= 3; ++step_6)
        {
          task_12 = tIdx(x) + 512 * step_6;
          if (task_12 < 1680)
            load_async8(&(input_tile_10[1680 * (int) ((unsigned) (visit) % 2) + task_12]), &(input_10[35 * (0 + (int) ((unsigned) (task_12) / 560)) * n0 + 35 * start_0 + (int) ((unsigned) (task_12) % 560)]), (int) ((unsigned) (task_12) % 560) < 35 * length_0);
        }
      }
    }
    if (0 < visit)
    {
      turned_3 = (int) ((unsigned) (tIdx(x) + 192) % 512);
      turned_4 = (int) ((unsigned) (tIdx(x) + 480) % 512);
      if (turned_4 < 480)
      {
        #pragma unroll 2
        for (int step_7 = 0; step_7 <= 1; ++step_7)
        {
          task_13 = (int) ((unsigned) (turned_4) / 60) + 8 * step_7;
          gathered[step_7] = gather_float64(&(input_2[0]), locate_and_note(locate_and_note(0, (long long) (input_tile_4[4 * task_13 + (int) ((unsigned) ((int) ((unsigned) (turned_4) % 60)) / 15)]), n0, 35, &(is_faulty[0])), (long long) (input_tile_5[60 * task_13 + (int) ((unsigned) (turned_4) % 60)]), 35, 1, &(is_faulty_0[0])));
          gathered_0[step_7] = gather_float64(&(input_2[35 * ((task_13 < length) ? start + task_13 : (long long) (0))]), locate_and_note(0, (long long) (input_tile_6[(int) ((unsigned) (turned_4) % 60)]), 35, 1, &(is_faulty_1[0])));
          gathered_1[step_7] = gather_float64(&(input_1[0]), locate_and_note(locate_and_note(0, (long long) (input_tile_4[4 * task_13 + (int) ((unsigned) ((int) ((unsigned) (turned_4) % 60)) / 15)]), n0, 35, &(is_faulty[0])), (long long) (input_tile_5[60 * task_13 + (int) ((unsigned) (turned_4) % 60)]), 35, 1, &(is_faulty_0[0])));
          gathered_2[step_7] = gather_float64(&(input_1[35 * ((task_13 < length) ? start + task_13 : (long long) (0))]), locate_and_note(0, (long long) (input_tile_6[(int) ((unsigned) (turned_4) % 60)]), 35, 1, &(is_faulty_1[0])));
          gathered_3[step_7] = gather_float64(&(input_1[35 * n0]), locate_and_note(locate_and_note(0, (long long) (input_tile_4[4 * task_13 + (int) ((unsigned) ((int) ((unsigned) (turned_4) % 60)) / 15)]), n0, 35, &(is_faulty[0])), (long long) (input_tile_5[60 * task_13 + (int) ((unsigned) (turned_4) % 60)]), 35, 1, &(is_faulty_0[0])));
          gathered_4[step_7] = gather_float64(&(input_1[35 * n0 + 35 * ((task_13 < length) ? start + task_13 : (long long) (0))]), locate_and_note(0, (long long) (input_tile_6[(int) ((unsigned) (turned_4) % 60)]), 35, 1, &(is_faulty_1[0])));
          gathered_5[step_7] = gather_float64(&(input_1[70 * n0]), locate_and_note(locate_and_note(0, (long long) (input_tile_4[4 * task_13 + (int) ((unsigned) ((int) ((unsigned) (turned_4) % 60)) / 15)]), n0, 35, &(is_faulty[0])), (long long) (input_tile_5[60 * task_13 + (int) ((unsigned) (turned_4) % 60)]), 35, 1, &(is_faulty_0[0])));
          gathered_6[step_7] = gather_float64(&(input_1[70 * n0 + 35 * ((task_13 < length) ? start + task_13 : (long long) (0))]), locate_and_note(0, (long long) (input_tile_6[(int) ((unsigned) (turned_4) % 60)]), 35, 1, &(is_faulty_1[0])));
        }
      }
      if (tIdx(x) < 490)
      {
        #pragma unroll 1
        for (int step_8 = 0; step_8 <= 1; ++step_8)
        {
          task_14 = (int) ((unsigned) (tIdx(x)) / 35) + 14 * step_8;
          if (task_14 < 16)
          {
            #pragma unroll
            for (int component = 0; component <= 2; ++component)
              value[component] = input_tile[1680 * (int) ((unsigned) (current) % 2) + 35 * task_14 + (int) ((unsigned) (tIdx(x)) % 35)] * input_tile_0[144 * (int) ((unsigned) (current) % 2) + 16 * component + task_14] + input_tile[1680 * (int) ((unsigned) (current) % 2) + 35 * task_14 + (int) ((unsigned) (tIdx(x)) % 35) + 560] * input_tile_0[144 * (int) ((unsigned) (current) % 2) + 16 * component + task_14 + 48] + input_tile[1680 * (int) ((unsigned) (current) % 2) + 35 * task_14 + (int) ((unsigned) (tIdx(x)) % 35) + 1120] * input_tile_0[144 * (int) ((unsigned) (current) % 2) + 16 * component + task_14 + 96];
            #pragma unroll
            for (int component_0 = 0; component_0 <= 2; ++component_0)
              intermediate_tile[105 * task_14 + 3 * (int) ((unsigned) (tIdx(x)) % 35) + component_0] = value[component_0];
          }
        }
      }
      turned_5 = (int) ((unsigned) (tIdx(x) + 192) % 512);
      if ((int) ((unsigned) (turned_5) / 32) < 7)
      {
        task_15 = (int) ((unsigned) ((int) ((unsigned) (turned_5) / 32)) / 7);
        #pragma unroll
        for (int f = 0; f <= 1; ++f)
        {
          #pragma unroll
          for (int f_0 = 0; f_0 <= 3; ++f_0)
            c[4 * f + f_0] = (double) (0);
        }
        #pragma unroll
        for (int round = 0; round <= 8; ++round)
        {
          #pragma unroll
          for (int f_1 = 0; f_1 <= 1; ++f_1)
          {
            line = ((16 * (int) ((unsigned) ((int) ((unsigned) (turned_5) / 32)) % 7) + (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) / 4) + 8 * f_1 < 104) ? ((int) ((unsigned) ((int) ((unsigned) (turned_5) / 32)) % 7) * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) / 4) + 8 * f_1 : 104);
            a[f_1] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) % 4) < 35) ? input_tile_1[1260 * (int) ((unsigned) (line) % 3) + 36 * (int) ((unsigned) (line) / 3) + 4 * round + (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) % 4)] : (double) (0));
          }
          #pragma unroll
          for (int f_2 = 0; f_2 <= 1; ++f_2)
          {
            line_0 = 8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) / 4);
            b[f_2] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) % 4) < 35) ? input_tile_2[576 * (int) ((unsigned) (current) % 2) + 36 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) % 4)] : (double) (0));
          }
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
            mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 1; ++f_4)
        {
          #pragma unroll
          for (int f_5 = 0; f_5 <= 3; ++f_5)
          {
            line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (turned_5) / 32)) % 7) + (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
            line_2 = 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (turned_5) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
            if (line_1 < 105)
              intermediate_tile_0[106 * line_2 + line_1] = c[4 * f_4 + f_5];
          }
        }
      }
      turned_6 = (int) ((unsigned) (tIdx(x) + 480) % 512);
      if (turned_4 < 480)
      {
        #pragma unroll 2
        for (int step_9 = 0; step_9 <= 1; ++step_9)
        {
          task_16 = (int) ((unsigned) (turned_4) / 60) + 8 * step_9;
          value_0[0] = 0.5 * input_tile_3[4 * task_16 + (int) ((unsigned) ((int) ((unsigned) (turned_4) % 60)) / 15)] * (gathered[step_9] + negative_float64(gathered_0[step_9]) + negative_float64(input_tile_7[192 * (int) ((unsigned) (current) % 2) + 4 * task_16 + (int) ((unsigned) ((int) ((unsigned) (turned_4) % 60)) / 15)] * (gathered_1[step_9] + negative_float64(gathered_2[step_9])) + input_tile_7[192 * (int) ((unsigned) (current) % 2) + 4 * task_16 + (int) ((unsigned) ((int) ((unsigned) (turned_4) % 60)) / 15) + 64] * (gathered_3[step_9] + negative_float64(gathered_4[step_9])) + input_tile_7[192 * (int) ((unsigned) (current) % 2) + 4 * task_16 + (int) ((unsigned) ((int) ((unsigned) (turned_4) % 60)) / 15) + 128] * (gathered_5[step_9] + negative_float64(gathered_6[step_9]))));
          intermediate_tile_1[60 * task_16 + (int) ((unsigned) (turned_4) % 60)] = value_0[0];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s80 */;
    if (visit < visits)
    {
      skew_4 = misalignment(&(input_7[0]));
      if (skew_4 == 0 && tIdx(x) < 32)
      {
        task_17 = (int) ((unsigned) (tIdx(x)) / 32);
        load_async16(&(input_tile_3[2 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input_7[4 * start_0 + 2 * (int) ((unsigned) (tIdx(x)) % 32)]), 2 * (int) ((unsigned) (tIdx(x)) % 32) < 4 * length_0);
      }
      if (!(skew_4 == 0) && tIdx(x) < 64)
      {
        task_18 = (int) ((unsigned) (tIdx(x)) / 64);
        load_async8(&(input_tile_3[(int) ((unsigned) (tIdx(x)) % 64)]), &(input_7[4 * start_0 + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < 4 * length_0);
      }
      skew_5 = misalignment(&(input_3[0]));
      if (skew_5 == 0 && tIdx(x) < 16)
      {
        task_19 = (int) ((unsigned) (tIdx(x)) / 16);
        load_async16(&(input_tile_4[4 * (int) ((unsigned) (tIdx(x)) % 16)]), &(input_3[4 * start_0 + 4 * (int) ((unsigned) (tIdx(x)) % 16)]), 4 * (int) ((unsigned) (tIdx(x)) % 16) < 4 * length_0);
      }
      if (!(skew_5 == 0) && tIdx(x) < 64)
      {
        task_20 = (int) ((unsigned) (tIdx(x)) / 64);
        load_async4(&(input_tile_4[(int) ((unsigned) (tIdx(x)) % 64)]), &(input_3[4 * start_0 + (int) ((unsigned) (tIdx(x)) % 64)]), (int) ((unsigned) (tIdx(x)) % 64) < 4 * length_0);
      }
      skew_6 = misalignment(&(input_4[0]));
      if (skew_6 == 0 && tIdx(x) < 240)
      {
        task_21 = (int) ((unsigned) (tIdx(x)) / 240);
        load_async16(&(input_tile_5[4 * (int) ((unsigned) (tIdx(x)) % 240)]), &(input_4[60 * start_0 + 4 * (int) ((unsigned) (tIdx(x)) % 240)]), 4 * (int) ((unsigned) (tIdx(x)) % 240) < 60 * length_0);
      }
      if (!(skew_6 == 0))
      {
        #pragma unroll 1
        for (int step_10 = 0; step_10 <= 1; ++step_10)
        {
          task_22 = tIdx(x) + 512 * step_10;
          if (task_22 < 960)
            load_async4(&(input_tile_5[task_22]), &(input_4[60 * start_0 + task_22]), task_22 < 60 * length_0);
        }
      }
    }
    if (0 < visit)
    {
      turned_7 = (int) ((unsigned) (tIdx(x) + 352) % 512);
      turned_8 = (int) ((unsigned) (tIdx(x) + 256) % 512);
      if ((int) ((unsigned) (tIdx(x)) / 32) < 5)
      {
        task_23 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) / 5);
        #pragma unroll
        for (int f_6 = 0; f_6 <= 3; ++f_6)
          c_0[f_6] = (double) (0);
        #pragma unroll
        for (int round_0 = 0; round_0 <= 2; ++round_0)
        {
          #pragma unroll
          for (int round_1 = 0; round_1 <= 8; ++round_1)
          {
            #pragma unroll
            for (int f_7 = 0; f_7 <= 1; ++f_7)
            {
              line_3 = 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * f_7;
              a_0[f_7] = ((4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? intermediate_tile[105 * line_3 + 12 * round_1 + 3 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + round_0] : (double) (0));
            }
            line_4 = ((8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 34) ? ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) * 1 + 0) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 34);
            b_0[0] = ((4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 35) ? input_tile_1[1260 * round_0 + 36 * line_4 + 4 * round_1 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)] : (double) (0));
            mma_float64(&(c_0[0]), &(a_0[0]), &(b_0[0]));
          }
        }
        #pragma unroll
        for (int f_8 = 0; f_8 <= 3; ++f_8)
        {
          line_5 = 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 16) + 2 * (int) ((unsigned) (f_8) / 2);
          line_6 = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 5) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_8) % 2);
          if (line_6 < 35)
            intermediate_tile_2[35 * line_5 + line_6] = c_0[f_8];
        }
      }
      turned_9 = (int) ((unsigned) (tIdx(x) + 352) % 512);
      if ((int) ((unsigned) (turned_9) / 32) < 3)
      {
        task_24 = (int) ((unsigned) ((int) ((unsigned) (turned_9) / 32)) / 3);
        #pragma unroll
        for (int f_9 = 0; f_9 <= 1; ++f_9)
        {
          #pragma unroll
          for (int f_10 = 0; f_10 <= 3; ++f_10)
            c_1[4 * f_9 + f_10] = (double) (0);
        }
        #pragma unroll
        for (int round_2 = 0; round_2 <= 14; ++round_2)
        {
          #pragma unroll
          for (int f_11 = 0; f_11 <= 1; ++f_11)
          {
            line_7 = (int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) / 4) + 8 * f_11;
            a_1[f_11] = intermediate_tile_1[60 * line_7 + 15 * (int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) % 4) + round_2];
          }
          #pragma unroll
          for (int f_12 = 0; f_12 <= 1; ++f_12)
          {
            line_8 = ((16 * (int) ((unsigned) ((int) ((unsigned) (turned_9) / 32)) % 3) + 8 * f_12 + (int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) / 4) < 34) ? ((int) ((unsigned) ((int) ((unsigned) (turned_9) / 32)) % 3) * 2 + f_12) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) / 4)) % 2) : 34);
            b_1[f_12] = input_tile_8[60 * line_8 + 15 * (int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) % 4) + round_2];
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
            line_10 = 16 * (int) ((unsigned) ((int) ((unsigned) (turned_9) / 32)) % 3) + 8 * f_14 + 2 * (int) ((unsigned) ((int) ((unsigned) (turned_9) % 32)) % 4) + (int) ((unsigned) (f_15) % 2);
            if (line_10 < 35)
              intermediate_tile_3[line_9 + 18 * line_10] = c_1[4 * f_14 + f_15];
          }
        }
      }
      turned_10 = (int) ((unsigned) (tIdx(x) + 256) % 512);
      if ((int) ((unsigned) (turned_10) / 32) < 12)
      {
        task_25 = (int) ((unsigned) ((int) ((unsigned) (turned_10) / 32)) / 12);
        #pragma unroll
        for (int f_16 = 0; f_16 <= 1; ++f_16)
        {
          #pragma unroll
          for (int f_17 = 0; f_17 <= 3; ++f_17)
            c_2[4 * f_16 + f_17] = (double) (0);
        }
        #pragma unroll
        for (int round_3 = 0; round_3 <= 3; ++round_3)
        {
          #pragma unroll
          for (int f_18 = 0; f_18 <= 1; ++f_18)
          {
            line_11 = ((16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_10) / 32)) % 12)) % 3) + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) / 4) + 8 * f_18 < 34) ? ((int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_10) / 32)) % 12)) % 3) * 1 + 0) * 16 + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) / 4) + 8 * f_18 : 34);
            a_2[f_18] = ((4 * round_3 + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) % 4) < 15) ? input_tile_8[60 * line_11 + 15 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_10) / 32)) % 12)) / 3) + 4 * round_3 + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) % 4)] : (double) (0));
          }
          #pragma unroll
          for (int f_19 = 0; f_19 <= 1; ++f_19)
          {
            line_12 = 8 * f_19 + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) / 4);
            b_2[f_19] = ((4 * round_3 + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) % 4) < 15) ? intermediate_tile_1[60 * line_12 + 15 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_10) / 32)) % 12)) / 3) + 4 * round_3 + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) % 4)] : (double) (0));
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
            line_13 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_10) / 32)) % 12)) % 3) + (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) / 4) + 8 * (int) ((unsigned) (f_22) / 2);
            line_14 = 8 * f_21 + 2 * (int) ((unsigned) ((int) ((unsigned) (turned_10) % 32)) % 4) + (int) ((unsigned) (f_22) % 2);
            if (line_13 < 35)
              intermediate_tile_4[142 * line_14 + line_13 + 35 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (turned_10) / 32)) % 12)) / 3)] = c_2[4 * f_21 + f_22];
          }
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s130 */;
    if (0 < visit && tIdx(x) < 490)
    {
      #pragma unroll 1
      for (int step_11 = 0; step_11 <= 1; ++step_11)
      {
        task_26 = (int) ((unsigned) (tIdx(x)) / 35) + 14 * step_11;
        if (task_26 < 16)
        {
          value_1[0] = input_tile_9[560 * (int) ((unsigned) (current) % 2) + 35 * task_26 + (int) ((unsigned) (tIdx(x)) % 35)] * scalar + negative_float64((intermediate_tile_2[35 * task_26 + (int) ((unsigned) (tIdx(x)) % 35)] + negative_float64(intermediate_tile_3[task_26 + 18 * (int) ((unsigned) (tIdx(x)) % 35)])) * scalar_0);
          #pragma unroll
          for (int component_1 = 0; component_1 <= 2; ++component_1)
            value_2[component_1] = input_tile_10[1680 * (int) ((unsigned) (current) % 2) + 560 * component_1 + 35 * task_26 + (int) ((unsigned) (tIdx(x)) % 35)] * scalar + negative_float64((input_tile_7[192 * (int) ((unsigned) (current) % 2) + 64 * component_1 + 4 * task_26] * intermediate_tile_4[142 * task_26 + (int) ((unsigned) (tIdx(x)) % 35)] + input_tile_7[192 * (int) ((unsigned) (current) % 2) + 64 * component_1 + 4 * task_26 + 1] * intermediate_tile_4[142 * task_26 + (int) ((unsigned) (tIdx(x)) % 35) + 35] + input_tile_7[192 * (int) ((unsigned) (current) % 2) + 64 * component_1 + 4 * task_26 + 2] * intermediate_tile_4[142 * task_26 + (int) ((unsigned) (tIdx(x)) % 35) + 70] + input_tile_7[192 * (int) ((unsigned) (current) % 2) + 64 * component_1 + 4 * task_26 + 3] * intermediate_tile_4[142 * task_26 + (int) ((unsigned) (tIdx(x)) % 35) + 105] + (input_tile_0[144 * (int) ((unsigned) (current) % 2) + 48 * component_1 + task_26] * intermediate_tile_0[106 * task_26 + 3 * (int) ((unsigned) (tIdx(x)) % 35)] + input_tile_0[144 * (int) ((unsigned) (current) % 2) + 48 * component_1 + task_26 + 16] * intermediate_tile_0[106 * task_26 + 3 * (int) ((unsigned) (tIdx(x)) % 35) + 1] + input_tile_0[144 * (int) ((unsigned) (current) % 2) + 48 * component_1 + task_26 + 32] * intermediate_tile_0[106 * task_26 + 3 * (int) ((unsigned) (tIdx(x)) % 35) + 2])) * scalar_0);
          value_3[0] = input_tile_2[576 * (int) ((unsigned) (current) % 2) + 36 * task_26 + (int) ((unsigned) (tIdx(x)) % 35)] + value_1[0] * scalar_1;
          #pragma unroll
          for (int component_2 = 0; component_2 <= 2; ++component_2)
            value_4[component_2] = input_tile[1680 * (int) ((unsigned) (current) % 2) + 560 * component_2 + 35 * task_26 + (int) ((unsigned) (tIdx(x)) % 35)] + value_2[component_2] * scalar_1;
          if (task_26 < length)
          {
            output[35 * start + 35 * task_26 + (int) ((unsigned) (tIdx(x)) % 35)] = value_1[0];
            #pragma unroll
            for (int component_3 = 0; component_3 <= 2; ++component_3)
              output_0[35 * (0 + component_3) * n0 + 35 * start + 35 * task_26 + (int) ((unsigned) (tIdx(x)) % 35)] = value_2[component_3];
            output_1[35 * start + 35 * task_26 + (int) ((unsigned) (tIdx(x)) % 35)] = value_3[0];
            #pragma unroll
            for (int component_4 = 0; component_4 <= 2; ++component_4)
              output_2[35 * (0 + component_4) * n0 + 35 * start + 35 * task_26 + (int) ((unsigned) (tIdx(x)) % 35)] = value_4[component_4];
          }
        }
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
