# Large dense products, where arithmetic and not memory is the usual limit.

- name: dense_matmul_3072
  subscripts: ij,jk->ik
  arrays:
    A: [3072, 3072]
    B: [3072, 3072]

- name: dense_bmm_b1024_256
  subscripts: bij,bjk->bik
  arrays:
    A: [1024, 256, 256]
    B: [1024, 256, 256]

- name: dense_scores_f16
  subscripts: bqhd,bkhd->bhqk
  dtype: float16
  arrays:
    Q: [16, 1024, 16, 64]
    K: [16, 1024, 16, 64]

- name: dense_dmrg_matvec
  subscripts: awl,lstr,wxps,xyqt,byr->apqb
  arrays:
    L: [512, 5, 512]
    psi: [512, 2, 2, 512]
    W1: [5, 5, 2, 2]
    W2: [5, 5, 2, 2]
    R: [512, 5, 512]
