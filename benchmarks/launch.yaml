# Problems so small that launching them costs more than computing them.

- name: launch_bmm_b16_32
  subscripts: bij,bjk->bik
  arrays:
    A: [16, 32, 32]
    B: [16, 32, 32]

- name: launch_dg_grad_p3_b5
  subscripts: xre,rij,ej->xei
  arrays:
    J: [3, 3, E]
    D: [3, 20, 20]
    u0: [E, 20]
    u1: [E, 20]
    u2: [E, 20]
    u3: [E, 20]
    u4: [E, 20]
  rows:
    - [J, D, u0]
    - [J, D, u1]
    - [J, D, u2]
    - [J, D, u3]
    - [J, D, u4]
  sizes: {E: 1000}
