# Discontinuous Galerkin operators on tetrahedra: gradient, divergence, lift and mass.
# In a name, p is the polynomial order, n the nodes of an element and b the number of rows.

- name: dg_grad_p1_b1
  subscripts: xre,rij,ej->xei
  arrays:
    J: [3, 3, E]
    D: [3, 4, 4]
    u0: [E, 4]
  sizes: {E: 500_000}

- name: dg_grad_p1_b5
  subscripts: xre,rij,ej->xei
  arrays:
    J: [3, 3, E]
    D: [3, 4, 4]
    u0: [E, 4]
    u1: [E, 4]
    u2: [E, 4]
    u3: [E, 4]
    u4: [E, 4]
  rows:
    - [J, D, u0]
    - [J, D, u1]
    - [J, D, u2]
    - [J, D, u3]
    - [J, D, u4]
  sizes: {E: 500_000}

- name: dg_div_p1_b3
  subscripts: xre,rij,xej->ei
  arrays:
    J: [3, 3, E]
    D: [3, 4, 4]
    v0: [3, E, 4]
    v1: [3, E, 4]
    v2: [3, E, 4]
  rows:
    - [J, D, v0]
    - [J, D, v1]
    - [J, D, v2]
  sizes: {E: 500_000}

- name: dg_lift_p1_b4
  subscripts: ifj,fe,fej->ei
  arrays:
    L: [4, 4, 3]
    Jf: [4, E]
    w0: [4, E, 3]
    w1: [4, E, 3]
    w2: [4, E, 3]
    w3: [4, E, 3]
  rows:
    - [L, Jf, w0]
    - [L, Jf, w1]
    - [L, Jf, w2]
    - [L, Jf, w3]
  sizes: {E: 500_000}

- name: dg_grad_p2_b1
  subscripts: xre,rij,ej->xei
  arrays:
    J: [3, 3, E]
    D: [3, 10, 10]
    u0: [E, 10]
  sizes: {E: 500_000}

- name: dg_grad_p2_b5
  subscripts: xre,rij,ej->xei
  arrays:
    J: [3, 3, E]
    D: [3, 10, 10]
    u0: [E, 10]
    u1: [E, 10]
    u2: [E, 10]
    u3: [E, 10]
    u4: [E, 10]
  rows:
    - [J, D, u0]
    - [J, D, u1]
    - [J, D, u2]
    - [J, D, u3]
    - [J, D, u4]
  sizes: {E: 500_000}

- name: dg_div_p2_b3
  subscripts: xre,rij,xej->ei
  arrays:
    J: [3, 3, E]
    D: [3, 10, 10]
    v0: [3, E, 10]
    v1: [3, E, 10]
    v2: [3, E, 10]
  rows:
    - [J, D, v0]
    - [J, D, v1]
    - [J, D, v2]
  sizes: {E: 500_000}

- name: dg_lift_p2_b4
  subscripts: ifj,fe,fej->ei
  arrays:
    L: [10, 4, 6]
    Jf: [4, E]
    w0: [4, E, 6]
    w1: [4, E, 6]
    w2: [4, E, 6]
    w3: [4, E, 6]
  rows:
    - [L, Jf, w0]
    - [L, Jf, w1]
    - [L, Jf, w2]
    - [L, Jf, w3]
  sizes: {E: 500_000}

- name: dg_grad_p3_b1
  subscripts: xre,rij,ej->xei
  arrays:
    J: [3, 3, E]
    D: [3, 20, 20]
    u0: [E, 20]
  sizes: {E: 500_000}

- name: dg_grad_p3_b5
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
  sizes: {E: 500_000}

- name: dg_div_p3_b3
  subscripts: xre,rij,xej->ei
  arrays:
    J: [3, 3, E]
    D: [3, 20, 20]
    v0: [3, E, 20]
    v1: [3, E, 20]
    v2: [3, E, 20]
  rows:
    - [J, D, v0]
    - [J, D, v1]
    - [J, D, v2]
  sizes: {E: 500_000}

- name: dg_lift_p3_b4
  subscripts: ifj,fe,fej->ei
  arrays:
    L: [20, 4, 10]
    Jf: [4, E]
    w0: [4, E, 10]
    w1: [4, E, 10]
    w2: [4, E, 10]
    w3: [4, E, 10]
  rows:
    - [L, Jf, w0]
    - [L, Jf, w1]
    - [L, Jf, w2]
    - [L, Jf, w3]
  sizes: {E: 500_000}

- name: dg_grad_p4_b1
  subscripts: xre,rij,ej->xei
  arrays:
    J: [3, 3, E]
    D: [3, 35, 35]
    u0: [E, 35]
  sizes: {E: 500_000}

- name: dg_grad_p4_b5
  subscripts: xre,rij,ej->xei
  arrays:
    J: [3, 3, E]
    D: [3, 35, 35]
    u0: [E, 35]
    u1: [E, 35]
    u2: [E, 35]
    u3: [E, 35]
    u4: [E, 35]
  rows:
    - [J, D, u0]
    - [J, D, u1]
    - [J, D, u2]
    - [J, D, u3]
    - [J, D, u4]
  sizes: {E: 500_000}

- name: dg_div_p4_b3
  subscripts: xre,rij,xej->ei
  arrays:
    J: [3, 3, E]
    D: [3, 35, 35]
    v0: [3, E, 35]
    v1: [3, E, 35]
    v2: [3, E, 35]
  rows:
    - [J, D, v0]
    - [J, D, v1]
    - [J, D, v2]
  sizes: {E: 500_000}

- name: dg_lift_p4_b4
  subscripts: ifj,fe,fej->ei
  arrays:
    L: [35, 4, 15]
    Jf: [4, E]
    w0: [4, E, 15]
    w1: [4, E, 15]
    w2: [4, E, 15]
    w3: [4, E, 15]
  rows:
    - [L, Jf, w0]
    - [L, Jf, w1]
    - [L, Jf, w2]
    - [L, Jf, w3]
  sizes: {E: 500_000}

- name: dg_grad_p5_b1
  subscripts: xre,rij,ej->xei
  arrays:
    J: [3, 3, E]
    D: [3, 56, 56]
    u0: [E, 56]
  sizes: {E: 500_000}

- name: dg_grad_p5_b5
  subscripts: xre,rij,ej->xei
  arrays:
    J: [3, 3, E]
    D: [3, 56, 56]
    u0: [E, 56]
    u1: [E, 56]
    u2: [E, 56]
    u3: [E, 56]
    u4: [E, 56]
  rows:
    - [J, D, u0]
    - [J, D, u1]
    - [J, D, u2]
    - [J, D, u3]
    - [J, D, u4]
  sizes: {E: 500_000}

- name: dg_div_p5_b3
  subscripts: xre,rij,xej->ei
  arrays:
    J: [3, 3, E]
    D: [3, 56, 56]
    v0: [3, E, 56]
    v1: [3, E, 56]
    v2: [3, E, 56]
  rows:
    - [J, D, v0]
    - [J, D, v1]
    - [J, D, v2]
  sizes: {E: 500_000}

- name: dg_lift_p5_b4
  subscripts: ifj,fe,fej->ei
  arrays:
    L: [56, 4, 21]
    Jf: [4, E]
    w0: [4, E, 21]
    w1: [4, E, 21]
    w2: [4, E, 21]
    w3: [4, E, 21]
  rows:
    - [L, Jf, w0]
    - [L, Jf, w1]
    - [L, Jf, w2]
    - [L, Jf, w3]
  sizes: {E: 500_000}

- name: dg_mass_n10_b5
  subscripts: e,ij,ej->ei
  arrays:
    det: [E]
    M: [10, 10]
    u0: [E, 10]
    u1: [E, 10]
    u2: [E, 10]
    u3: [E, 10]
    u4: [E, 10]
  rows:
    - [det, M, u0]
    - [det, M, u1]
    - [det, M, u2]
    - [det, M, u3]
    - [det, M, u4]
  sizes: {E: 500_000}

- name: dg_mass_n35_b5
  subscripts: e,ij,ej->ei
  arrays:
    det: [E]
    M: [35, 35]
    u0: [E, 35]
    u1: [E, 35]
    u2: [E, 35]
    u3: [E, 35]
    u4: [E, 35]
  rows:
    - [det, M, u0]
    - [det, M, u1]
    - [det, M, u2]
    - [det, M, u3]
    - [det, M, u4]
  sizes: {E: 500_000}
