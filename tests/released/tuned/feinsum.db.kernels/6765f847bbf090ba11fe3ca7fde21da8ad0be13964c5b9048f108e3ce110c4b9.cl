#define lid(N) ((int) get_local_id(N))
#define gid(N) ((int) get_group_id(N))

__kernel void __attribute__ ((reqd_work_group_size(1, 1, 1))) feinsum_kernel(__global float const *__restrict__ scratch, __global float *__restrict__ output)
{
  float sum[1];
  int tile;
  int visits;

  visits = (int) ((unsigned) (1 + -1 * gid(0) + 7) / 8);
  __attribute__((opencl_unroll_hint(1)))
  for (int visit = 0; visit <= visits + -1; ++visit)
  {
    tile = gid(0) + 8 * visit;
    sum[0] = (float) (0);
    __attribute__((opencl_unroll_hint))
    for (int i = 0; i <= 1; ++i)
      sum[0] = sum[0] + scratch[i];
    output[0] = sum[0];
  }
}
