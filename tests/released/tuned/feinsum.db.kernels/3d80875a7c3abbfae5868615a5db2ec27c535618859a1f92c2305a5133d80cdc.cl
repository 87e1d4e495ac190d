#define lid(N) ((long) get_local_id(N))
#define gid(N) ((long) get_group_id(N))
#if __OPENCL_C_VERSION__ < 120
#pragma OPENCL EXTENSION cl_khr_fp64: enable
#endif

__kernel void __attribute__ ((reqd_work_group_size(256, 1, 1))) feinsum_kernel(long const n0, __global double *__restrict__ output, __global double const *__restrict__ input, __global double const *__restrict__ input_0)
{
  long entry;
  long kept;
  long kept_0;
  long kept_1;
  long sweeps;
  double total[1];

  sweeps = (1 * n0 * 10 * 3 + 2097151) / 2097152;
  __attribute__((opencl_unroll_hint(1)))
  for (long sweep = 0; sweep <= sweeps + -1; ++sweep)
  {
    entry = 2097152 * sweep + 256 * gid(0) + lid(0);
    if (entry < 30 * n0)
    {
      kept = entry / 30;
      kept_0 = (entry / 3) % 10;
      kept_1 = entry % 3;
      total[0] = (double) (0);
      __attribute__((opencl_unroll_hint(4)))
      for (long summed = 0; summed <= 9; ++summed)
        total[0] = total[0] + input[10 * kept + summed] * input_0[100 * kept_1 + 10 * kept_0 + summed];
      output[30 * kept + 3 * kept_0 + kept_1] = total[0];
    }
  }
}
