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


extern "C" __global__ void __launch_bounds__(256, 1) feinsum_kernel(float const *__restrict__ input, float const *__restrict__ input_0, float *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 256);
  double a[2];
  double b[3];
  double c[3 * 4];
  int length;
  int length_0;
  int length_1;
  int length_2;
  int length_3;
  int length_4;
  int length_5;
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
  int skew_3;
  int skew_4;
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int task;
  int task_0;
  int task_1;
  int task_10;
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
  float *const input_tile = (float *) (shared_pool + 0);
  float *const input_tile_0 = (float *) (shared_pool + 156672);

  visits = (int) ((unsigned) (104 + -1 * bIdx(x) + 131) / 132);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 132 * loading_visit;
    start = 128 * tile;
    length = ((-1 * start + 13200 < 128) ? 13200 + -1 * start : 128);
    start_0 = 96 * loading_step;
    length_0 = ((-1 * start_0 + 450 < 96) ? 450 + -1 * start_0 : 96);
    if (loading_visit < visits)
    {
      skew = misalignment(&(input_0[0]));
      if (skew == 0)
      {
        #pragma unroll 12
        for (int step = 0; step <= 11; ++step)
        {
          task = (int) ((unsigned) (tIdx(x)) / 32) + 8 * step;
          load_async16(&(input_tile[13056 * (int) ((unsigned) (ahead) % 3) + 136 * task + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input_0[13200 * start_0 + 13200 * task + start + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), 4 * (int) ((unsigned) (tIdx(x)) % 32) < length && task < length_0);
        }
      }
      if (!(skew == 0))
      {
        #pragma unroll 1
        for (int step_0 = 0; step_0 <= 47; ++step_0)
        {
          task_0 = (int) ((unsigned) (tIdx(x)) / 128) + 2 * step_0;
          load_async4(&(input_tile[13056 * (int) ((unsigned) (ahead) % 3) + 136 * task_0 + (int) ((unsigned) (tIdx(x)) % 128)]), &(input_0[13200 * start_0 + 13200 * task_0 + start + (int) ((unsigned) (tIdx(x)) % 128)]), (int) ((unsigned) (tIdx(x)) % 128) < length && task_0 < length_0);
        }
      }
      skew_0 = misalignment(&(input[0]));
      if (skew_0 == 0 && tIdx(x) < 255)
      {
        #pragma unroll 2
        for (int step_1 = 0; step_1 <= 1; ++step_1)
        {
          task_1 = (int) ((unsigned) (tIdx(x)) / 5) + 51 * step_1;
          if (task_1 < 96)
            load_async16(&(input_tile_0[2304 * (int) ((unsigned) (ahead) % 3) + 24 * task_1 + 4 * (int) ((unsigned) (tIdx(x)) % 5)]), &(input[20 * start_0 + 20 * task_1 + 4 * (int) ((unsigned) (tIdx(x)) % 5)]), task_1 < length_0);
        }
      }
      if (!(skew_0 == 0) && tIdx(x) < 240)
      {
        #pragma unroll 1
        for (int step_2 = 0; step_2 <= 7; ++step_2)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step_2;
          load_async4(&(input_tile_0[2304 * (int) ((unsigned) (ahead) % 3) + 24 * task_2 + (int) ((unsigned) (tIdx(x)) % 20)]), &(input[20 * start_0 + 20 * task_2 + (int) ((unsigned) (tIdx(x)) % 20)]), task_2 < length_0);
        }
      }
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 5) ? 0 : 1);
    loading_step = ((loading_step + 1 < 5) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 2; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 3; ++f_0)
        c[4 * f + f_0] = (double) (0);
    }
    #pragma unroll 1
    for (int step_3 = 0; step_3 <= 4; ++step_3)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s24 */;
      if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 128)) % 2) == 0)
      {
        tile_0 = bIdx(x) + 132 * loading_visit;
        start_1 = 128 * tile_0;
        length_1 = ((-1 * start_1 + 13200 < 128) ? 13200 + -1 * start_1 : 128);
        start_2 = 96 * loading_step;
        length_2 = ((-1 * start_2 + 450 < 96) ? 450 + -1 * start_2 : 96);
        if (loading_visit < visits)
        {
          skew_1 = misalignment(&(input_0[0]));
          if (skew_1 == 0)
          {
            #pragma unroll 12
            for (int step_4 = 0; step_4 <= 11; ++step_4)
            {
              task_3 = (int) ((unsigned) (tIdx(x)) / 32) + 8 * step_4;
              load_async16(&(input_tile[13056 * (int) ((unsigned) (turn + 2) % 3) + 136 * task_3 + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input_0[13200 * start_2 + 13200 * task_3 + start_1 + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), 4 * (int) ((unsigned) (tIdx(x)) % 32) < length_1 && task_3 < length_2);
            }
          }
          if (!(skew_1 == 0))
          {
            #pragma unroll 1
            for (int step_5 = 0; step_5 <= 47; ++step_5)
            {
              task_4 = (int) ((unsigned) (tIdx(x)) / 128) + 2 * step_5;
              load_async4(&(input_tile[13056 * (int) ((unsigned) (turn + 2) % 3) + 136 * task_4 + (int) ((unsigned) (tIdx(x)) % 128)]), &(input_0[13200 * start_2 + 13200 * task_4 + start_1 + (int) ((unsigned) (tIdx(x)) % 128)]), (int) ((unsigned) (tIdx(x)) % 128) < length_1 && task_4 < length_2);
            }
          }
          skew_2 = misalignment(&(input[0]));
          if (skew_2 == 0 && tIdx(x) < 255)
          {
            #pragma unroll 2
            for (int step_6 = 0; step_6 <= 1; ++step_6)
            {
              task_5 = (int) ((unsigned) (tIdx(x)) / 5) + 51 * step_6;
              if (task_5 < 96)
                load_async16(&(input_tile_0[2304 * (int) ((unsigned) (turn + 2) % 3) + 24 * task_5 + 4 * (int) ((unsigned) (tIdx(x)) % 5)]), &(input[20 * start_2 + 20 * task_5 + 4 * (int) ((unsigned) (tIdx(x)) % 5)]), task_5 < length_2);
            }
          }
          if (!(skew_2 == 0) && tIdx(x) < 240)
          {
            #pragma unroll 1
            for (int step_7 = 0; step_7 <= 7; ++step_7)
            {
              task_6 = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step_7;
              load_async4(&(input_tile_0[2304 * (int) ((unsigned) (turn + 2) % 3) + 24 * task_6 + (int) ((unsigned) (tIdx(x)) % 20)]), &(input[20 * start_2 + 20 * task_6 + (int) ((unsigned) (tIdx(x)) % 20)]), task_6 < length_2);
            }
          }
        }
        commit_loads();
        loading_visit = loading_visit + ((loading_step + 1 < 5) ? 0 : 1);
        loading_step = ((loading_step + 1 < 5) ? loading_step + 1 : 0);
      }
      #pragma unroll
      for (int round = 0; round <= 23; ++round)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 1; ++f_1)
        {
          line = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_1;
          a[f_1] = (double) (input_tile[13056 * (int) ((unsigned) (turn) % 3) + 544 * round + 136 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line]);
        }
        #pragma unroll
        for (int f_2 = 0; f_2 <= 2; ++f_2)
        {
          line_0 = ((8 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) < 19) ? (0 + f_2) * 8 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2) : 19);
          b[f_2] = (double) (input_tile_0[2304 * (int) ((unsigned) (turn) % 3) + 96 * round + 24 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + line_0]);
        }
        #pragma unroll
        for (int f_3 = 0; f_3 <= 2; ++f_3)
          mma_float64(&(c[4 * f_3]), &(a[0]), &(b[f_3]));
      }
      if ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 128)) % 2) == 1)
      {
        tile_1 = bIdx(x) + 132 * loading_visit;
        start_3 = 128 * tile_1;
        length_3 = ((-1 * start_3 + 13200 < 128) ? 13200 + -1 * start_3 : 128);
        start_4 = 96 * loading_step;
        length_4 = ((-1 * start_4 + 450 < 96) ? 450 + -1 * start_4 : 96);
        if (loading_visit < visits)
        {
          skew_3 = misalignment(&(input_0[0]));
          if (skew_3 == 0)
          {
            #pragma unroll 12
            for (int step_8 = 0; step_8 <= 11; ++step_8)
            {
              task_7 = (int) ((unsigned) (tIdx(x)) / 32) + 8 * step_8;
              load_async16(&(input_tile[13056 * (int) ((unsigned) (turn + 2) % 3) + 136 * task_7 + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), &(input_0[13200 * start_4 + 13200 * task_7 + start_3 + 4 * (int) ((unsigned) (tIdx(x)) % 32)]), 4 * (int) ((unsigned) (tIdx(x)) % 32) < length_3 && task_7 < length_4);
            }
          }
          if (!(skew_3 == 0))
          {
            #pragma unroll 1
            for (int step_9 = 0; step_9 <= 47; ++step_9)
            {
              task_8 = (int) ((unsigned) (tIdx(x)) / 128) + 2 * step_9;
              load_async4(&(input_tile[13056 * (int) ((unsigned) (turn + 2) % 3) + 136 * task_8 + (int) ((unsigned) (tIdx(x)) % 128)]), &(input_0[13200 * start_4 + 13200 * task_8 + start_3 + (int) ((unsigned) (tIdx(x)) % 128)]), (int) ((unsigned) (tIdx(x)) % 128) < length_3 && task_8 < length_4);
            }
          }
          skew_4 = misalignment(&(input[0]));
          if (skew_4 == 0 && tIdx(x) < 255)
          {
            #pragma unroll 2
            for (int step_10 = 0; step_10 <= 1; ++step_10)
            {
              task_9 = (int) ((unsigned) (tIdx(x)) / 5) + 51 * step_10;
              if (task_9 < 96)
                load_async16(&(input_tile_0[2304 * (int) ((unsigned) (turn + 2) % 3) + 24 * task_9 + 4 * (int) ((unsigned) (tIdx(x)) % 5)]), &(input[20 * start_4 + 20 * task_9 + 4 * (int) ((unsigned) (tIdx(x)) % 5)]), task_9 < length_4);
            }
          }
          if (!(skew_4 == 0) && tIdx(x) < 240)
          {
            #pragma unroll 1
            for (int step_11 = 0; step_11 <= 7; ++step_11)
            {
              task_10 = (int) ((unsigned) (tIdx(x)) / 20) + 12 * step_11;
              load_async4(&(input_tile_0[2304 * (int) ((unsigned) (turn + 2) % 3) + 24 * task_10 + (int) ((unsigned) (tIdx(x)) % 20)]), &(input[20 * start_4 + 20 * task_10 + (int) ((unsigned) (tIdx(x)) % 20)]), task_10 < length_4);
            }
          }
        }
        commit_loads();
        loading_visit = loading_visit + ((loading_step + 1 < 5) ? 0 : 1);
        loading_step = ((loading_step + 1 < 5) ? loading_step + 1 : 0);
      }
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_2 = bIdx(x) + 132 * visit;
    start_5 = 128 * tile_2;
    length_5 = ((-1 * start_5 + 13200 < 128) ? 13200 + -1 * start_5 : 128);
    #pragma unroll
    for (int f_4 = 0; f_4 <= 2; ++f_4)
    {
      #pragma unroll
      for (int f_5 = 0; f_5 <= 3; ++f_5)
      {
        line_1 = 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_5) / 2);
        line_2 = 8 * f_4 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_5) % 2);
        if (line_1 < length_5 && line_2 < 20)
          output[13200 * line_2 + start_5 + line_1] = (float) (c[4 * f_4 + f_5]);
      }
    }
  }
}
