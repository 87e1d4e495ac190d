# Reductions, whose output is much smaller than their input.

- name: reduce_dot
  subscripts: i,i->
  arrays:
    x: [N]
    y: [N]
  sizes: {N: 100_000_000}

- name: reduce_rows
  subscripts: ij->i
  arrays:
    A: [N, 35]
  sizes: {N: 2_000_000}

- name: reduce_gemv
  subscripts: ij,j->i
  arrays:
    A: [16_384, 8192]
    x: [8192]

- name: reduce_bilinear
  subscripts: ei,ij,ej->e
  arrays:
    u: [E, 16]
    M: [16, 16]
    v: [E, 16]
  sizes: {E: 2_000_000}

- name: reduce_gram
  subscripts: ei,ej->ij
  arrays:
    u: [E, 16]
    v: [E, 16]
  sizes: {E: 4_000_000}

- name: reduce_mttkrp_f32
  subscripts: ijk,jr,kr->ir
  dtype: float32
  arrays:
    X: [512, 512, 512]
    B: [512, 16]
    C: [512, 16]
