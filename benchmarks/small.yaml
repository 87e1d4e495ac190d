# Long batches of small matrices and tensors.

- name: small_gemm_n3
  subscripts: bij,bjk->bik
  arrays:
    A: [N, 3, 3]
    B: [N, 3, 3]
  sizes: {N: 4_000_000}

- name: small_gemm_n8
  subscripts: bij,bjk->bik
  arrays:
    A: [N, 8, 8]
    B: [N, 8, 8]
  sizes: {N: 600_000}

- name: small_gemm_n16
  subscripts: bij,bjk->bik
  arrays:
    A: [N, 16, 16]
    B: [N, 16, 16]
  sizes: {N: 150_000}

- name: small_gemm_n32
  subscripts: bij,bjk->bik
  arrays:
    A: [N, 32, 32]
    B: [N, 32, 32]
  sizes: {N: 40_000}

- name: small_gemv_n12
  subscripts: bij,bj->bi
  arrays:
    A: [N, 12, 12]
    x: [N, 12]
  sizes: {N: 400_000}

- name: small_congruence_n6
  subscripts: bji,bjk,bkl->bil
  arrays:
    R: [N, 6, 6]
    S: [N, 6, 6]
  rows:
    - [R, S, R]
  sizes: {N: 800_000}

- name: small_su3_c128
  subscripts: sij,sjk->sik
  dtype: complex128
  arrays:
    U: [N, 3, 3]
    V: [N, 3, 3]
  sizes: {N: 2_000_000}

- name: small_clebsch_f32
  subscripts: zui,zuj,ijk->zuk
  dtype: float32
  arrays:
    x: [N, 32, 5]
    y: [N, 32, 5]
    C: [5, 5, 7]
  sizes: {N: 100_000}
