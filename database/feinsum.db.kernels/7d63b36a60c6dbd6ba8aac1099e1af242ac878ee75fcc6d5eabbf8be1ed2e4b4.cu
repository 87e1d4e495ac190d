#define bIdx(N) ((int) blockIdx.N)
#define tIdx(N) ((int) threadIdx.N)
typedef struct __attribute__((aligned(8))) { float re, im; } complex64;
inline __device__ complex64 complex64_of(float re, float im) { complex64 z = {re, im}; return z; }
inline __device__ complex64 complex64_add(complex64 a, complex64 b) { return complex64_of(a.re + b.re, a.im + b.im); }
inline __device__ complex64 complex64_multiply(complex64 a, complex64 b)
{ return complex64_of(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re); }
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
#if __CUDA_ARCH__ >= 800
#define wait_for_loads(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#else
#define wait_for_loads(pending)
#endif

#define shared_address(entry) ((unsigned) __cvta_generic_to_shared(entry))

#define warp_number() __shfl_sync(0xffffffff, threadIdx.x / 32, 0)
inline __device__ int is_elected()
{
  int is;
  asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.b32 %0, 1, 0, p; }" : "=r"(is));
  return is;
}
#define team_barrier(number, threads) \
  asm volatile("bar.sync %0, %1;" :: "r"((number) + 1), "n"(threads) : "memory")
#define keep_in_step()
#define fence_threads() asm volatile("fence.proxy.async.shared::cta;" ::: "memory")
#define give_up_registers(left) asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" :: "n"(left))
#define take_registers(all) asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" :: "n"(all))
#define retire() return
inline __device__ complex64 complex_complex64(float re, float im)
{ return complex64_of(re, im); }

inline __device__ float imag_complex64(complex64 a)
{ return a.im; }

inline __device__ double negative_float64(double a)
{ return -a; }

inline __device__ float real_complex64(complex64 a)
{ return a.re; }

inline __device__ void begin_barrier(void *barrier, int arrivals)
{
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;"
    :: "r"(shared_address(barrier)), "r"(arrivals) : "memory");
}
inline __device__ void announce_bytes(void *barrier, int bytes)
{
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
    :: "r"(shared_address(barrier)), "r"(bytes) : "memory");
}
inline __device__ void announce_loads(void *barrier)
{
  asm volatile("cp.async.mbarrier.arrive.shared::cta.b64 [%0];"
    :: "r"(shared_address(barrier)) : "memory");
}
inline __device__ void warp_arrives(void *barrier)
{
  __syncwarp();
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %1, 0; @p mbarrier.arrive.shared::cta.b64 _, [%0]; }"
    :: "r"(shared_address(barrier)), "r"(threadIdx.x % 32) : "memory");
}
inline __device__ void wait_for_phase(void *barrier, int parity)
{
  asm volatile("{ .reg .pred p; again: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1; "
    "@!p bra.uni again; }" :: "r"(shared_address(barrier)), "r"(parity) : "memory");
}

extern "C" __global__ void __launch_bounds__(384, 1) feinsum_kernel(complex64 const *__restrict__ input, complex64 const *__restrict__ input_0, complex64 *__restrict__ output)
{
  __builtin_assume(threadIdx.x < 384);
  double a[3 * 2 * 2];
  double b[3 * 2];
  double c[3 * 2 * 2 * 4];
  complex64 entry[1];
  complex64 entry_0[1];
  int line;
  int line_0;
  int line_1;
  int line_2;
  extern __shared__ __align__(16) unsigned char shared_pool[];
  int skew;
  int skew_0;
  int start;
  int start_0;
  int start_1;
  int start_10;
  int start_11;
  int start_12;
  int start_13;
  int start_14;
  int start_15;
  int start_16;
  int start_17;
  int start_18;
  int start_19;
  int start_2;
  int start_20;
  int start_21;
  int start_22;
  int start_23;
  int start_24;
  int start_25;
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
  int warp;
  unsigned long long *const barriers = (unsigned long long *) (shared_pool + 196992);
  complex64 *const input_tile = (complex64 *) (shared_pool + 0);
  complex64 *const input_tile_0 = (complex64 *) (shared_pool + 98304);

  visits = (int) ((unsigned) (4096 + -1 * bIdx(x) + 131) / 132);
  warp = warp_number();
  turn = 0;
  if (tIdx(x) == 0)
  {
    #pragma unroll
    for (int copy = 0; copy <= 2; ++copy)
    {
      begin_barrier(&(barriers[2 * copy]), 4);
      begin_barrier(&(barriers[2 * copy + 1]), 8);
    }
  }
  fence_threads();
  __syncthreads() /* Barrier inserted due to s6 */;
  if (7 < warp)
  {
    give_up_registers(56);
    #pragma unroll 1
    for (int visit = 0; visit <= visits + -1; ++visit)
    {
      tile = bIdx(x) + 132 * visit;
      start = (int) ((unsigned) (tile) / 256);
      start_0 = (int) ((unsigned) ((int) ((unsigned) (tile) / 128)) % 2);
      start_1 = (int) ((unsigned) ((int) ((unsigned) (tile) / 64)) % 2);
      start_2 = 8 * (int) ((unsigned) ((int) ((unsigned) (tile) / 32)) % 2);
      start_3 = (int) ((unsigned) ((int) ((unsigned) (tile) / 16)) % 2);
      start_4 = (int) ((unsigned) ((int) ((unsigned) (tile) / 8)) % 2);
      start_5 = (int) ((unsigned) (tile) % 8);
      #pragma unroll 1
      for (int step = 0; step <= 7; ++step)
      {
        start_6 = (int) ((unsigned) (step) / 4);
        start_7 = (int) ((unsigned) ((int) ((unsigned) (step) / 2)) % 2);
        start_8 = (int) ((unsigned) (step) % 2);
        keep_in_step();
        wait_for_phase(&(barriers[2 * (int) ((unsigned) (turn) % 3) + 1]), 1 + -1 * (int) ((unsigned) (turn) / 3));
        skew = misalignment(&(input[0]));
        if (skew == 0)
        {
          #pragma unroll 16
          for (int step_0 = 0; step_0 <= 15; ++step_0)
          {
            task = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 128) + step_0;
            load_async16(&(input_tile[4096 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 256 * task + 2 * (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 128)]), &(input[131072 * start_3 + 65536 * (int) ((unsigned) ((int) ((unsigned) (task) / 2)) % 2) + 32768 * start_4 + 16384 * (int) ((unsigned) (task) % 2) + 2048 * start_5 + 1024 * start_8 + 512 * start_6 + 64 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 128)) / 16) + 32 * start_7 + 262144 * (int) ((unsigned) (task) / 4) + 2 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 128)) % 16)]), 1);
          }
        }
        if (!(skew == 0))
        {
          #pragma unroll 1
          for (int step_1 = 0; step_1 <= 31; ++step_1)
          {
            task_0 = (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) / 32) + 4 * step_1;
            load_async8(&(input_tile[4096 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 32) + 32 * task_0]), &(input[131072 * start_3 + 65536 * (int) ((unsigned) ((int) ((unsigned) (task_0) / 16)) % 2) + 32768 * start_4 + 16384 * (int) ((unsigned) ((int) ((unsigned) (task_0) / 8)) % 2) + 2048 * start_5 + 1024 * start_8 + 512 * start_6 + 64 * (int) ((unsigned) (task_0) % 8) + 32 * start_7 + 262144 * (int) ((unsigned) (task_0) / 32) + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 128)) % 32)]), 1);
          }
        }
        skew_0 = misalignment(&(input_0[0]));
        if (skew_0 == 0)
        {
          #pragma unroll 16
          for (int step_2 = 0; step_2 <= 15; ++step_2)
          {
            task_1 = (int) ((unsigned) (tIdx(x)) % 128) + 128 * step_2;
            load_async16(&(input_tile_0[4112 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 2052 * (int) ((unsigned) (task_1) / 1024) + 2 * (int) ((unsigned) (task_1) % 1024)]), &(input_0[2097152 * (int) ((unsigned) (task_1) / 1024) + 131072 * start + 65536 * start_6 + 32768 * start_7 + 16384 * start_8 + 8192 * start_0 + 4096 * (int) ((unsigned) ((int) ((unsigned) (task_1) / 512)) % 2) + 2048 * start_1 + 1024 * (int) ((unsigned) ((int) ((unsigned) (task_1) / 256)) % 2) + 64 * start_2 + 2 * (int) ((unsigned) (task_1) % 256)]), 1);
          }
        }
        if (!(skew_0 == 0))
        {
          #pragma unroll 1
          for (int step_3 = 0; step_3 <= 31; ++step_3)
          {
            task_2 = (int) ((unsigned) (tIdx(x)) % 128) + 128 * step_3;
            load_async8(&(input_tile_0[4112 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 2052 * (int) ((unsigned) (task_2) / 2048) + (int) ((unsigned) (task_2) % 2048)]), &(input_0[2097152 * (int) ((unsigned) (task_2) / 2048) + 131072 * start + 65536 * start_6 + 32768 * start_7 + 16384 * start_8 + 8192 * start_0 + 4096 * (int) ((unsigned) ((int) ((unsigned) (task_2) / 1024)) % 2) + 2048 * start_1 + 1024 * (int) ((unsigned) ((int) ((unsigned) (task_2) / 512)) % 2) + 64 * start_2 + (int) ((unsigned) (task_2) % 512)]), 1);
          }
        }
        announce_loads(&(barriers[2 * (int) ((unsigned) (turn) % 3)]));
        warp_arrives(&(barriers[2 * (int) ((unsigned) (turn) % 3)]));
        turn = (int) ((unsigned) (turn + 1) % 6);
      }
    }
    commit_loads();
    wait_for_loads(0);
    retire();
  }
  take_registers(224);
  #pragma unroll 1
  for (int visit_0 = 0; visit_0 <= visits + -1; ++visit_0)
  {
    tile_0 = bIdx(x) + 132 * visit_0;
    start_9 = (int) ((unsigned) (tile_0) / 256);
    start_10 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 128)) % 2);
    start_11 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 64)) % 2);
    start_12 = 8 * (int) ((unsigned) ((int) ((unsigned) (tile_0) / 32)) % 2);
    start_13 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 16)) % 2);
    start_14 = (int) ((unsigned) ((int) ((unsigned) (tile_0) / 8)) % 2);
    start_15 = (int) ((unsigned) (tile_0) % 8);
    #pragma unroll
    for (int f = 0; f <= 2; ++f)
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
    for (int step_4 = 0; step_4 <= 7; ++step_4)
    {
      start_16 = (int) ((unsigned) (step_4) / 4);
      start_17 = (int) ((unsigned) ((int) ((unsigned) (step_4) / 2)) % 2);
      start_18 = (int) ((unsigned) (step_4) % 2);
      keep_in_step();
      wait_for_phase(&(barriers[2 * (int) ((unsigned) (turn) % 3)]), (int) ((unsigned) (turn) / 3));
      #pragma unroll
      for (int round = 0; round <= 1; ++round)
      {
        #pragma unroll
        for (int round_0 = 0; round_0 <= 1; ++round_0)
        {
          #pragma unroll
          for (int round_1 = 0; round_1 <= 1; ++round_1)
          {
            #pragma unroll
            for (int round_2 = 0; round_2 <= 1; ++round_2)
            {
              #pragma unroll
              for (int f_3 = 0; f_3 <= 1; ++f_3)
              {
                #pragma unroll
                for (int f_4 = 0; f_4 <= 1; ++f_4)
                {
                  line = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_3 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4) + 8 * f_4;
                  entry[0] = input_tile[4096 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 2048 * round + 1024 * round_0 + 512 * round_1 + 256 * round_2 + 4 * line + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4)];
                  a[2 * f_3 + f_4] = (double) (real_complex64(entry[0]));
                  a[2 * f_3 + f_4 + 4] = (double) (imag_complex64(entry[0]));
                  a[2 * f_3 + f_4 + 8] = (double) (real_complex64(entry[0])) + (double) (imag_complex64(entry[0]));
                }
              }
              #pragma unroll
              for (int f_5 = 0; f_5 <= 1; ++f_5)
              {
                line_0 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_5 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 8) + 4 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) / 4)) % 2);
                entry_0[0] = input_tile_0[4112 * (int) ((unsigned) ((int) ((unsigned) (turn) % 3)) % 3) + 2052 * (int) ((unsigned) (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) * 1 + 0) / 2) + 1024 * (int) ((unsigned) (0 + (int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 32)) % 4) * 1 + 0) % 2) + 512 * round + 64 * (int) ((unsigned) (line_0) / 8) + 32 * round_2 + 16 * round_1 + 2 * (int) ((unsigned) (line_0) % 8) + round_0];
                b[f_5] = (double) (real_complex64(entry_0[0]));
                b[f_5 + 2] = (double) (imag_complex64(entry_0[0]));
                b[f_5 + 4] = (double) (real_complex64(entry_0[0])) + (double) (imag_complex64(entry_0[0]));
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
                  mma_float64(&(c[8 * f_8 + 4 * f_9 + 16]), &(a[2 * f_8 + 4]), &(b[f_9 + 2]));
              }
              #pragma unroll
              for (int f_10 = 0; f_10 <= 1; ++f_10)
              {
                #pragma unroll
                for (int f_11 = 0; f_11 <= 1; ++f_11)
                  mma_float64(&(c[8 * f_10 + 4 * f_11 + 32]), &(a[2 * f_10 + 8]), &(b[f_11 + 4]));
              }
            }
          }
        }
      }
      warp_arrives(&(barriers[2 * (int) ((unsigned) (turn) % 3) + 1]));
      turn = (int) ((unsigned) (turn + 1) % 6);
    }
    tile_1 = bIdx(x) + 132 * visit_0;
    start_19 = (int) ((unsigned) (tile_1) / 256);
    start_20 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 128)) % 2);
    start_21 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 64)) % 2);
    start_22 = 8 * (int) ((unsigned) ((int) ((unsigned) (tile_1) / 32)) % 2);
    start_23 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 16)) % 2);
    start_24 = (int) ((unsigned) ((int) ((unsigned) (tile_1) / 8)) % 2);
    start_25 = (int) ((unsigned) (tile_1) % 8);
    #pragma unroll
    for (int f_12 = 0; f_12 <= 1; ++f_12)
    {
      #pragma unroll
      for (int f_13 = 0; f_13 <= 1; ++f_13)
      {
        #pragma unroll
        for (int f_14 = 0; f_14 <= 3; ++f_14)
        {
          line_1 = 32 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) / 4) + 16 * f_12 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 32)) / 4) + 8 * (int) ((unsigned) (f_14) / 2);
          line_2 = 16 * (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) / 32)) % 8)) % 4) + 8 * f_13 + (int) ((unsigned) ((int) ((unsigned) ((int) ((unsigned) (tIdx(x)) % 256)) % 32)) % 4) + 4 * (int) ((unsigned) (f_14) % 2);
          output[8388608 * start_23 + 4194304 * start_24 + 524288 * start_25 + 512 * start_19 + 256 * start_20 + 128 * start_21 + 8 * start_22 + 8192 * line_1 + line_2] = complex_complex64((float) (c[8 * f_12 + 4 * f_13 + f_14] + negative_float64(c[8 * f_12 + 4 * f_13 + f_14 + 16])), (float) (negative_float64(c[8 * f_12 + 4 * f_13 + f_14]) + negative_float64(c[8 * f_12 + 4 * f_13 + f_14 + 16]) + c[8 * f_12 + 4 * f_13 + f_14 + 32]));
        }
      }
    }
  }
}
