#define lid(N) ((long) get_local_id(N))
#define gid(N) ((long) get_group_id(N))
#if __OPENCL_C_VERSION__ < 120
#pragma OPENCL EXTENSION cl_khr_fp64: enable
#endif

__kernel void __attribute__ ((reqd_work_group_size(256, 1, 1))) feinsum_kernel(__global double *__restrict__ output, __global double const *__restrict__ input, __global double const *__restrict__ input_0)
{
  long entry;
  long kept;
  long kept_0;
  double total[1];

  entry = 256 * gid(0) + lid(0);
  if (entry < 6144)
  {
    kept = entry / 64;
    kept_0 = entry % 64;
    total[0] = (double) (0);
    __attribute__((opencl_unroll_hint(4)))
    for (long summed = 0; summed <= 79; ++summed)
      total[0] = total[0] + input[80 * kept + summed] * input_0[80 * kept_0 + summed];
    output[64 * kept + kept_0] = total[0];
  }
}
