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
#define store_wide16(to, from) (*(uint4 *) (to) = *(const uint4 *) (from))

#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif


extern "C" __global__ void __launch_bounds__(192, 1) feinsum_kernel(double const *__restrict__ input, double const *__restrict__ input_0, double *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 192);
  double a[2 * 2];
  double b[3];
  double c[2 * 3 * 4];
  int length;
  int length_0;
  int length_1;
  int length_2;
  int line;
  int line_0;
  int line_1;
  int line_2;
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int skew_1;
  int skew_2;
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  int start_7;
  int start_8;
  int start_9;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int task_3;
  int task_4;
  int task_5;
  int task_6;
  int task_7;
  int task_8;
  int task_9;
  int tile;
  int tile_0;
  int tile_1;
  int tile_2;
  int turn;
  int visits;
  double *const input_tile = (double *) (shared_pool + 32256);
  double *const input_tile_0 = (double *) (shared_pool + 121728);
  double *const output_tile = (double *) (shared_pool + 0);

  visits = (int) ((unsigned) (1425 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 132 * loading_visit;
    start = 2 * (int) ((unsigned) (tile) / 25);
    start_0 = 96 * (int) ((unsigned) (tile) % 25);
    length = ((-1 * start_0 + 2394 < 96) ? 2394 + -1 * start_0 : 96);
    start_1 = 19 * loading_step;
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 10
        for (int step = 0; step <= 9; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 96) + 2 * step;
          if (task < 19)
            load_async16(&(input_tile[3728 * (int) ((unsigned) (ahead) % 3) + 196 * task + 98 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 48) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 48)]), &(input_0[272916 * start_1 + 272916 * task + 2394 * start + 2394 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 48) + start_0 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 48)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 48) < length);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 18; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 192) + step_0;
          load_async8(&(input_tile[3728 * (int) ((unsigned) (ahead) % 3) + 196 * task_0 + 98 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 96) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 96)]), &(input_0[272916 * start_1 + 272916 * task_0 + 2394 * start + 2394 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 96) + start_0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 96)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 96) < length);
        }
      }
      if (tIdx(x) < 189)
      {
        #pragma unroll 3
        for (int step_1 = 0; step_1 <= 2; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 21) + 9 * step_1;
          if (task_1 < 19)
            load_async8(&(input_tile_0[528 * (int) ((unsigned) (ahead) % 3) + 28 * task_1 + (int) ((unsigned) (tIdx(x)) % 21)]), &(input[21 * start_1 + 21 * task_1 + (int) ((unsigned) (tIdx(x)) % 21)]), 1);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 6) ? 0 : 1);
    loading_step = ((loading_step + 1 < 6) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 2; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[12 * f + 4 * f_0 + f_1] = (double) (0);
      }
    }
    #pragma unroll 1
    for (int step_2 = 0; step_2 <= 5; ++step_2)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s21 */;
      if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 128)) % 2) == 0)
      {
        tile_0 = bIdx(x) + 132 * loading_visit;
        start_2 = 2 * (int) ((unsigned) (tile_0) / 25);
        start_3 = 96 * (int) ((unsigned) (tile_0) % 25);
        length_0 = ((-1 * start_3 + 2394 < 96) ? 2394 + -1 * start_3 : 96);
        start_4 = 19 * loading_step;
        if (loading_visit < visits)
        {
          skew_0 = misalignment(&(input_0[0]));
          if (skew_0 == 0)
          {
            #pragma unroll 10
            for (int step_3 = 0; step_3 <= 9; ++step_3)
            {
              task_2 = (int) ((unsigned) (tIdx(x)) / 96) + 2 * step_3;
              if (task_2 < 19)
                load_async16(&(input_tile[3728 * (int) ((unsigned) (turn + 2) % 3) + 196 * task_2 + 98 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 48) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 48)]), &(input_0[272916 * start_4 + 272916 * task_2 + 2394 * start_2 + 2394 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 48) + start_3 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 48)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 48) < length_0);
            }
          }
          if (!(skew_0 == 0))
          {
            #pragma unroll 1
            for (int step_4 = 0; step_4 <= 18; ++step_4)
            {
              task_3 = (int) ((unsigned) (tIdx(x)) / 192) + step_4;
              load_async8(&(input_tile[3728 * (int) ((unsigned) (turn + 2) % 3) + 196 * task_3 + 98 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 96) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 96)]), &(input_0[272916 * start_4 + 272916 * task_3 + 2394 * start_2 + 2394 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 96) + start_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 96)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 96) < length_0);
            }
          }
          if (tIdx(x) < 189)
          {
            #pragma unroll 3
            for (int step_5 = 0; step_5 <= 2; ++step_5)
            {
              task_4 = (int) ((unsigned) (tIdx(x)) / 21) + 9 * step_5;
              if (task_4 < 19)
                load_async8(&(input_tile_0[528 * (int) ((unsigned) (turn + 2) % 3) + 28 * task_4 + (int) ((unsigned) (tIdx(x)) % 21)]), &(input[21 * start_4 + 21 * task_4 + (int) ((unsigned) (tIdx(x)) % 21)]), 1);
            }
          }
        }
        commit_loads();
        loading_visit = loading_visit + ((loading_step + 1 < 6) ? 0 : 1);
        loading_step = ((loading_step + 1 < 6) ? loading_step + 1 : 0);
      }
      #pragma unroll
      for (int round = 0; round <= 4; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 1; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6) + 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
            a[2 * f_2 + f_3] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 19) ? input_tile[3728 * (int) ((unsigned) (turn) % 3) + 784 * round + 196 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 98 * (int) ((unsigned) (line) % 2) + (int) ((unsigned) (line) / 2)] : (double) (0));
          }
        }
        #pragma unroll
        for (int f_4 = 0; f_4 <= 2; ++f_4)
        {
          line_0 = ((8 * f_4 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 20) ? (0 + f_4) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 20);
          b[f_4] = ((4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) < 19) ? input_tile_0[528 * (int) ((unsigned) (turn) % 3) + 112 * round + 28 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0] : (double) (0));
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 1; ++f_5)
        {
          #pragma unroll
          for (int f_6 = 0; f_6 <= 2; ++f_6)
            mma_float64(&(c[12 * f_5 + 4 * f_6]), &(a[2 * f_5]), &(b[f_6]));
        }
      }
      if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 128)) % 2) == 1)
      {
        tile_1 = bIdx(x) + 132 * loading_visit;
        start_5 = 2 * (int) ((unsigned) (tile_1) / 25);
        start_6 = 96 * (int) ((unsigned) (tile_1) % 25);
        length_1 = ((-1 * start_6 + 2394 < 96) ? 2394 + -1 * start_6 : 96);
        start_7 = 19 * loading_step;
        if (loading_visit < visits)
        {
          skew_1 = misalignment(&(input_0[0]));
          if (skew_1 == 0)
          {
            #pragma unroll 10
            for (int step_6 = 0; step_6 <= 9; ++step_6)
            {
              task_5 = (int) ((unsigned) (tIdx(x)) / 96) + 2 * step_6;
              if (task_5 < 19)
                load_async16(&(input_tile[3728 * (int) ((unsigned) (turn + 2) % 3) + 196 * task_5 + 98 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 48) + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 48)]), &(input_0[272916 * start_7 + 272916 * task_5 + 2394 * start_5 + 2394 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) / 48) + start_6 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 48)]), 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 96)) % 48) < length_1);
            }
          }
          if (!(skew_1 == 0))
          {
            #pragma unroll 1
            for (int step_7 = 0; step_7 <= 18; ++step_7)
            {
              task_6 = (int) ((unsigned) (tIdx(x)) / 192) + step_7;
              load_async8(&(input_tile[3728 * (int) ((unsigned) (turn + 2) % 3) + 196 * task_6 + 98 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 96) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 96)]), &(input_0[272916 * start_7 + 272916 * task_6 + 2394 * start_5 + 2394 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) / 96) + start_6 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 96)]), (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 192)) % 96) < length_1);
            }
          }
          if (tIdx(x) < 189)
          {
            #pragma unroll 3
            for (int step_8 = 0; step_8 <= 2; ++step_8)
            {
              task_7 = (int) ((unsigned) (tIdx(x)) / 21) + 9 * step_8;
              if (task_7 < 19)
                load_async8(&(input_tile_0[528 * (int) ((unsigned) (turn + 2) % 3) + 28 * task_7 + (int) ((unsigned) (tIdx(x)) % 21)]), &(input[21 * start_7 + 21 * task_7 + (int) ((unsigned) (tIdx(x)) % 21)]), 1);
            }
          }
        }
        commit_loads();
        loading_visit = loading_visit + ((loading_step + 1 < 6) ? 0 : 1);
        loading_step = ((loading_step + 1 < 6) ? loading_step + 1 : 0);
      }
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_2 = bIdx(x) + 132 * visit;
    start_8 = 2 * (int) ((unsigned) (tile_2) / 25);
    start_9 = 96 * (int) ((unsigned) (tile_2) % 25);
    length_2 = ((-1 * start_9 + 2394 < 96) ? 2394 + -1 * start_9 : 96);
    #pragma unroll
    for (int f_7 = 0; f_7 <= 1; ++f_7)
    {
      #pragma unroll
      for (int f_8 = 0; f_8 <= 2; ++f_8)
      {
        #pragma unroll
        for (int f_9 = 0; f_9 <= 3; ++f_9)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 6) + 16 * f_7 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
          line_2 = 8 * f_8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_9) % 2);
          if (line_2 < 21)
            output_tile[line_2 + 21 * line_1] = c[12 * f_7 + 4 * f_8 + f_9];
        }
      }
    }
    __syncthreads() /* Barrier inserted due to s65 */;
    skew_2 = misalignment(&(output[0]));
    if (skew_2 == 0 && tIdx(x) < 189)
    {
      #pragma unroll 11
      for (int step_9 = 0; step_9 <= 10; ++step_9)
      {
        task_8 = (int) ((unsigned) (tIdx(x)) / 21) + 9 * step_9;
        if (task_8 < 96 && task_8 < length_2)
          store_wide16(&(output[2394 * start_9 + 2394 * task_8 + 21 * start_8 + 2 * (int) ((unsigned) (tIdx(x)) % 21)]), &(output_tile[42 * task_8 + 2 * (int) ((unsigned) (tIdx(x)) % 21)]));
      }
    }
    if (!(skew_2 == 0) && tIdx(x) < 168)
    {
      #pragma unroll 1
      for (int step_10 = 0; step_10 <= 23; ++step_10)
      {
        task_9 = (int) ((unsigned) (tIdx(x)) / 42) + 4 * step_10;
        if (task_9 < length_2)
          output[2394 * start_9 + 2394 * task_9 + 21 * start_8 + (int) ((unsigned) (tIdx(x)) % 42)] = output_tile[42 * task_9 + (int) ((unsigned) (tIdx(x)) % 42)];
      }
    }
  }
}
