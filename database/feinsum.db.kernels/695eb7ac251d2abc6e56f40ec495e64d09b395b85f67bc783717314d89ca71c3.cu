#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
typedef struct __attribute__((aligned(16))) { double re, im; } complex128;
inline __device__ complex128 complex128_of(double re, double im) { complex128 z = {re, im}; return z; }
inline __device__ complex128 complex128_add(complex128 a, complex128 b) { return complex128_of(a.re + b.re, a.im + b.im); }
inline __device__ complex128 complex128_multiply(complex128 a, complex128 b)
{ return complex128_of(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re); }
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

inline __device__ complex128 complex_complex128(double re, double im)
{ return complex128_of(re, im); }

inline __device__ double imag_complex128(complex128 a)
{ return a.im; }

inline __device__ double negative_float64(double a)
{ return -a; }

inline __device__ double real_complex128(complex128 a)
{ return a.re; }


extern "C" __global__ void __launch_bounds__(128, 2) feinsum_kernel(complex128 const *__restrict__ input, complex128 const *__restrict__ input_0, complex128 *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 128);
  double a[2 * 2 * 2];
  double b[3 * 2];
  double c[2 * 2 * 2 * 4];
  complex128 entry[1];
  complex128 entry_0[1];
  int line;
  int line_0;
  int line_1;
  int line_2;
  int loading_step;
  int loading_visit;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int start;
  int start_0;
  int start_1;
  int start_2;
  int start_3;
  int start_4;
  int start_5;
  int start_6;
  int start_7;
  int task;
  int task_0;
  int task_1;
  int task_2;
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  complex128 *const input_tile = (complex128 *) (shared_pool + 0);
  complex128 *const input_tile_0 = (complex128 *) (shared_pool + 49920);

  visits = (int) ((unsigned) (8192 + -1 * bIdx(x) + 263) / 264);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 264 * loading_visit;
    start = (int) ((unsigned) (tile) / 1024);
    start_0 = (int) ((unsigned) ((int) ((unsigned) (tile) / 16)) % 64);
    start_1 = (int) ((unsigned) (tile) % 16);
    if (loading_visit < visits)
    {
      #pragma unroll 8
      for (int step = 0; step <= 7; ++step)
      {
        task = tIdx(x) + 128 * step;
        load_async16(&(input_tile[1040 * (int) ((unsigned) (ahead) % 3) + 260 * (int) ((unsigned) (task) / 256) + (int) ((unsigned) (task) % 256)]), &(input_0[2097152 * start + 1048576 * loading_step + 16384 * start_0 + 8192 * (int) ((unsigned) (task) / 512) + 512 * start_1 + (int) ((unsigned) (task) % 512)]), 1);
      }
      task_0 = (int) ((unsigned) (tIdx(x)) / 128);
      load_async16(&(input_tile_0[192 * (int) ((unsigned) (ahead) % 3) + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 8)]), &(input[16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 8) + 8 * loading_step + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 8)]), 1);
    }
    commit_loads();
    loading_visit = loading_visit + ((loading_step + 1 < 2) ? 0 : 1);
    loading_step = ((loading_step + 1 < 2) ? loading_step + 1 : 0);
  }
  #pragma unroll 1
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    #pragma unroll
    for (int f = 0; f <= 1; ++f)
    {
      #pragma unroll
      for (int f_0 = 0; f_0 <= 1; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 1; ++f_1)
        {
          #pragma unroll
          for (int f_2 = 0; f_2 <= 3; ++f_2)
            c[16 * f + 8 * f_0 + 4 * f_1 + f_2] = (double) (0);
        }
      }
    }
    #pragma unroll 1
    for (int step_0 = 0; step_0 <= 1; ++step_0)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s17 */;
      tile_0 = bIdx(x) + 264 * loading_visit;
      start_2 = (int) ((unsigned) (tile_0) / 1024);
      start_3 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 16)) % 64);
      start_4 = (int) ((unsigned) (tile_0) % 16);
      if (loading_visit < visits)
      {
        #pragma unroll 8
        for (int step_1 = 0; step_1 <= 7; ++step_1)
        {
          task_1 = tIdx(x) + 128 * step_1;
          load_async16(&(input_tile[1040 * (int) ((unsigned) (turn + 2) % 3) + 260 * (int) ((unsigned) (task_1) / 256) + (int) ((unsigned) (task_1) % 256)]), &(input_0[2097152 * start_2 + 1048576 * loading_step + 16384 * start_3 + 8192 * (int) ((unsigned) (task_1) / 512) + 512 * start_4 + (int) ((unsigned) (task_1) % 512)]), 1);
        }
        task_2 = (int) ((unsigned) (tIdx(x)) / 128);
        load_async16(&(input_tile_0[192 * (int) ((unsigned) (turn + 2) % 3) + 12 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 8)]), &(input[16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 8) + 8 * loading_step + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 8)]), 1);
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 2) ? 0 : 1);
      loading_step = ((loading_step + 1 < 2) ? loading_step + 1 : 0);
      #pragma unroll
      for (int round = 0; round <= 1; ++round)
      {
        #pragma unroll
        for (int f_3 = 0; f_3 <= 1; ++f_3)
        {
          #pragma unroll
          for (int f_4 = 0; f_4 <= 1; ++f_4)
          {
            line = 32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 16 * f_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_4;
            entry[0] = input_tile[1040 * (int) ((unsigned) (turn) % 3) + 520 * round + 260 * (int) ((unsigned) (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) * 1 + 0) / 2) + 4 * (int) ((unsigned) (line) / 2) + 2 * (int) ((unsigned) (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) * 1 + 0) % 2) + (int) ((unsigned) (line) % 2)];
            a[2 * f_3 + f_4] = real_complex128(entry[0]);
            a[2 * f_3 + f_4 + 4] = imag_complex128(entry[0]);
          }
        }
        #pragma unroll
        for (int f_5 = 0; f_5 <= 1; ++f_5)
        {
          line_0 = 8 * f_5 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4);
          entry_0[0] = input_tile_0[192 * (int) ((unsigned) (turn) % 3) + 12 * line_0 + 4 * round + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
          b[f_5] = real_complex128(entry_0[0]);
          b[f_5 + 2] = imag_complex128(entry_0[0]);
          b[f_5 + 4] = negative_float64(imag_complex128(entry_0[0]));
        }
        #pragma unroll
        for (int f_6 = 0; f_6 <= 1; ++f_6)
        {
          #pragma unroll
          for (int f_7 = 0; f_7 <= 1; ++f_7)
            mma_float64(&(c[8 * f_6 + 4 * f_7]), &(a[2 * f_6]), &(b[f_7]));
        }
        #pragma unroll
        for (int f_8 = 0; f_8 <= 1; ++f_8)
        {
          #pragma unroll
          for (int f_9 = 0; f_9 <= 1; ++f_9)
            mma_float64(&(c[8 * f_8 + 4 * f_9 + 16]), &(a[2 * f_8]), &(b[f_9 + 2]));
        }
        #pragma unroll
        for (int f_10 = 0; f_10 <= 1; ++f_10)
        {
          #pragma unroll
          for (int f_11 = 0; f_11 <= 1; ++f_11)
            mma_float64(&(c[8 * f_10 + 4 * f_11]), &(a[2 * f_10 + 4]), &(b[f_11 + 4]));
        }
        #pragma unroll
        for (int f_12 = 0; f_12 <= 1; ++f_12)
        {
          #pragma unroll
          for (int f_13 = 0; f_13 <= 1; ++f_13)
            mma_float64(&(c[8 * f_12 + 4 * f_13 + 16]), &(a[2 * f_12 + 4]), &(b[f_13]));
        }
      }
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 264 * visit;
    start_5 = (int) ((unsigned) (tile_1) / 1024);
    start_6 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 16)) % 64);
    start_7 = (int) ((unsigned) (tile_1) % 16);
    #pragma unroll
    for (int f_14 = 0; f_14 <= 1; ++f_14)
    {
      #pragma unroll
      for (int f_15 = 0; f_15 <= 1; ++f_15)
      {
        #pragma unroll
        for (int f_16 = 0; f_16 <= 3; ++f_16)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 4) + 16 * f_14 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_16) / 2);
          line_2 = 8 * f_15 + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + (int) ((unsigned) (f_16) % 2);
          output[1048576 * line_2 + 131072 * start_5 + 2048 * start_6 + 128 * start_7 + line_1] = complex_complex128(c[8 * f_14 + 4 * f_15 + f_16], c[8 * f_14 + 4 * f_15 + f_16 + 16]);
        }
      }
    }
  }
}
