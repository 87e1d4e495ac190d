#define lid(N) ((int) get_local_id(N))
#define gid(N) ((int) get_group_id(N))

__kernel void __attribute__ ((reqd_work_group_size(1, 1, 1))) feinsum_kernel(long const n0, __global float const *__restrict__ input, __global float const *__restrict__ input_0, __global float *__restrict__ scratch)
{
  long count;
  long depth;
  int length;
  long start;
  int steps;
  float sum[1];
  int tile;
  int visits;

  count = (((n0 < 1) ? 1 : n0) + 15) / 16;
  visits = (int) ((unsigned) (2 + -1 * gid(0) + 1) / 2);
  steps = (int) ((1 * count + 1) / 2);
  __attribute__((opencl_unroll_hint(1)))
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = gid(0) + 2 * visit;
    sum[0] = (float) (0);
    __attribute__((opencl_unroll_hint(1)))
    for (int step = 0; step <= steps + -1; ++step)
    {
      depth = tile + 2 * (long) (step);
      start = 16 * depth;
      length = (int) (((n0 + -1 * start < 16) ? n0 + -1 * start : 16));
      __attribute__((opencl_unroll_hint))
      for (int i = 0; i <= 15; ++i)
        sum[0] = sum[0] + ((i < length) ? input[start + i] : (float) (0)) * ((i < length) ? input_0[start + i] : (float) (0));
    }
    scratch[tile] = sum[0];
  }
}
