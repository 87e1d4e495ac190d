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

inline __device__ void load_line_async16(void *shared, const void *global, bool inside)
{
  asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;"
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


extern "C" __global__ void __launch_bounds__(64, 4) feinsum_kernel(complex128 const *__restrict__ input, complex128 const *__restrict__ input_0, complex128 *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 64);
  double a[2 * 6 * 2];
  double b[3];
  double c[2 * 6 * 4];
  complex128 entry[1];
  complex128 entry_0[1];
  int length;
  int length_0;
  int length_1;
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
  int start_10;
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
  int tile;
  int tile_0;
  int tile_1;
  int turn;
  int visits;
  complex128 *const input_tile = (complex128 *) (shared_pool + 0);
  complex128 *const input_tile_0 = (complex128 *) (shared_pool + 38400);

  visits = (int) ((unsigned) (12288 + -1 * bIdx(x) + 8447) / 8448);
  loading_visit = 0;
  loading_step = 0;
  turn = 0;
  #pragma unroll 1
  for (int ahead = 0; ahead <= 1; ++ahead)
  {
    tile = bIdx(x) + 8448 * loading_visit;
    start = (int) ((unsigned) (tile) / 1536);
    start_0 = 2 * (int) ((unsigned) ((int) ((unsigned) (tile) / 48)) % 32);
    start_1 = (int) ((unsigned) ((int) ((unsigned) (tile) / 3)) % 16);
    start_2 = 24 * (int) ((unsigned) (tile) % 3);
    length = ((-1 * start_2 + 64 < 24) ? 64 + -1 * start_2 : 24);
    if (loading_visit < visits)
    {
      #pragma unroll 12
      for (int step = 0; step <= 11; ++step)
      {
        task = tIdx(x) + 64 * step;
        load_line_async16(&(input_tile[800 * (int) ((unsigned) (ahead) % 3) + 100 * (int) ((unsigned) (task) / 96) + (int) ((unsigned) (task) % 96)]), &(input_0[2097152 * start + 1048576 * loading_step + 16384 * start_0 + 512 * start_1 + 256 * (int) ((unsigned) ((int) ((unsigned) (task) / 96)) % 2) + 4 * start_2 + 8192 * (int) ((unsigned) (task) / 192) + (int) ((unsigned) (task) % 96)]), (int) ((unsigned) (task) % 96) < 4 * length);
      }
      #pragma unroll 2
      for (int step_0 = 0; step_0 <= 1; ++step_0)
      {
        task_0 = (int) ((unsigned) (tIdx(x)) / 64) + step_0;
        load_line_async16(&(input_tile_0[144 * (int) ((unsigned) (ahead) % 3) + 72 * task_0 + 36 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 32) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 32)]), &(input[128 * task_0 + 8 * loading_step + 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 8)]), 1);
      }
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
      for (int f_0 = 0; f_0 <= 5; ++f_0)
      {
        #pragma unroll
        for (int f_1 = 0; f_1 <= 3; ++f_1)
          c[24 * f + 4 * f_0 + f_1] = (double) (0);
      }
    }
    #pragma unroll 1
    for (int step_1 = 0; step_1 <= 1; ++step_1)
    {
      wait_for_loads(1);
      __syncthreads() /* Barrier inserted due to s19 */;
      #pragma unroll
      for (int round = 0; round <= 1; ++round)
      {
        #pragma unroll
        for (int f_2 = 0; f_2 <= 5; ++f_2)
        {
          #pragma unroll
          for (int f_3 = 0; f_3 <= 1; ++f_3)
          {
            line = 16 * f_2 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_3;
            entry[0] = input_tile[800 * (int) ((unsigned) (turn) % 3) + 400 * (int) ((unsigned) (line) / 48) + 200 * round + 100 * (int) ((unsigned) (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) * 1 + 0) / 2) + 4 * (int) ((unsigned) ((int) ((unsigned) (line) / 2)) % 24) + 2 * (int) ((unsigned) (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) * 1 + 0) % 2) + (int) ((unsigned) (line) % 2)];
            a[2 * f_2 + f_3] = real_complex128(entry[0]);
            a[2 * f_2 + f_3 + 12] = imag_complex128(entry[0]);
          }
        }
        line_0 = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
        entry_0[0] = input_tile_0[144 * (int) ((unsigned) (turn) % 3) + 4 * round + 36 * (int) ((unsigned) (line_0) / 4) + 8 * (int) ((unsigned) (line_0) % 4) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
        b[0] = real_complex128(entry_0[0]);
        b[1] = imag_complex128(entry_0[0]);
        b[2] = negative_float64(imag_complex128(entry_0[0]));
        #pragma unroll
        for (int f_4 = 0; f_4 <= 5; ++f_4)
          mma_float64(&(c[4 * f_4]), &(a[2 * f_4]), &(b[0]));
        #pragma unroll
        for (int f_5 = 0; f_5 <= 5; ++f_5)
          mma_float64(&(c[4 * f_5 + 24]), &(a[2 * f_5]), &(b[1]));
        #pragma unroll
        for (int f_6 = 0; f_6 <= 5; ++f_6)
          mma_float64(&(c[4 * f_6]), &(a[2 * f_6 + 12]), &(b[2]));
        #pragma unroll
        for (int f_7 = 0; f_7 <= 5; ++f_7)
          mma_float64(&(c[4 * f_7 + 24]), &(a[2 * f_7 + 12]), &(b[0]));
      }
      tile_0 = bIdx(x) + 8448 * loading_visit;
      start_3 = (int) ((unsigned) (tile_0) / 1536);
      start_4 = 2 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 48)) % 32);
      start_5 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 3)) % 16);
      start_6 = 24 * (int) ((unsigned) (tile_0) % 3);
      length_0 = ((-1 * start_6 + 64 < 24) ? 64 + -1 * start_6 : 24);
      if (loading_visit < visits)
      {
        #pragma unroll 12
        for (int step_2 = 0; step_2 <= 11; ++step_2)
        {
          task_1 = tIdx(x) + 64 * step_2;
          load_line_async16(&(input_tile[800 * (int) ((unsigned) (turn + 2) % 3) + 100 * (int) ((unsigned) (task_1) / 96) + (int) ((unsigned) (task_1) % 96)]), &(input_0[2097152 * start_3 + 1048576 * loading_step + 16384 * start_4 + 512 * start_5 + 256 * (int) ((unsigned) ((int) ((unsigned) (task_1) / 96)) % 2) + 4 * start_6 + 8192 * (int) ((unsigned) (task_1) / 192) + (int) ((unsigned) (task_1) % 96)]), (int) ((unsigned) (task_1) % 96) < 4 * length_0);
        }
        #pragma unroll 2
        for (int step_3 = 0; step_3 <= 1; ++step_3)
        {
          task_2 = (int) ((unsigned) (tIdx(x)) / 64) + step_3;
          load_line_async16(&(input_tile_0[144 * (int) ((unsigned) (turn + 2) % 3) + 72 * task_2 + 36 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 32) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 32)]), &(input[128 * task_2 + 8 * loading_step + 16 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) / 8) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 64)) % 8)]), 1);
        }
      }
      commit_loads();
      loading_visit = loading_visit + ((loading_step + 1 < 2) ? 0 : 1);
      loading_step = ((loading_step + 1 < 2) ? loading_step + 1 : 0);
      turn = (int) ((unsigned) (turn + 1) % 3);
    }
    tile_1 = bIdx(x) + 8448 * visit;
    start_7 = (int) ((unsigned) (tile_1) / 1536);
    start_8 = 2 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 48)) % 32);
    start_9 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 3)) % 16);
    start_10 = 24 * (int) ((unsigned) (tile_1) % 3);
    length_1 = ((-1 * start_10 + 64 < 24) ? 64 + -1 * start_10 : 24);
    #pragma unroll
    for (int f_8 = 0; f_8 <= 5; ++f_8)
    {
      #pragma unroll
      for (int f_9 = 0; f_9 <= 3; ++f_9)
      {
        line_1 = 16 * f_8 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * (int) ((unsigned) (f_9) / 2);
        line_2 = 8 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 2) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) + 4 * (int) ((unsigned) (f_9) % 2);
        if ((int) ((unsigned) ((int) ((unsigned) (line_1) / 2)) % 24) < length_1)
          output[2097152 * start_7 + 1048576 * (int) ((unsigned) (line_2) / 8) + 16384 * start_8 + 16384 * (int) ((unsigned) (line_1) / 48) + 8192 * (int) ((unsigned) ((int) ((unsigned) (line_2) / 4)) % 2) + 512 * start_9 + 256 * (int) ((unsigned) ((int) ((unsigned) (line_2) / 2)) % 2) + 4 * start_10 + 4 * (int) ((unsigned) ((int) ((unsigned) (line_1) / 2)) % 24) + 2 * (int) ((unsigned) (line_2) % 2) + (int) ((unsigned) (line_1) % 2)] = complex_complex128(c[4 * f_8 + f_9], c[4 * f_8 + f_9 + 24]);
      }
    }
  }
}
