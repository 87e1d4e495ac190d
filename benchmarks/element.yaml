# Element einsums unlike those in dg, sem and small: other layouts, 2-D elements, float32, odd
# extents. They show whether the element space depends on the shapes that it was developed on.

- name: element_grad_long_axis_last  # structure of arrays, with an odd number of elements
  subscripts: xre,rji,je->xie
  arrays:
    J: [3, 3, E]
    D: [3, 20, 20]
    u: [20, E]
  sizes: {E: 700001}

- name: element_triangle_div_f32  # degree 5, three fields, factors stored by element
  subscripts: exr,rij,exj->ei
  dtype: float32
  arrays:
    J: [E, 2, 2]
    D: [2, 21, 21]
    p: [E, 2, 21]
    q: [E, 2, 21]
    s: [E, 2, 21]
  rows:
    - [J, D, p]
    - [J, D, q]
    - [J, D, s]
  sizes: {E: 900000}

- name: element_quad_interp_7_to_11  # components before elements, and a weight at each point
  subscripts: eab,ai,bj,ceij->ceab
  arrays:
    w: [E, 11, 11]
    B: [11, 7]
    u: [2, E, 7, 7]
  rows:
    - [w, B, B, u]
  sizes: {E: 200000}

- name: element_stiffness_13x5  # B^T C B for each element, with one material matrix
  subscripts: eki,kl,elj->eij
  arrays:
    B: [E, 5, 13]
    C: [5, 5]
  rows:
    - [B, C, B]
  sizes: {E: 350000}

- name: element_spinor_c64  # a colour matrix on four spin components, sites in the middle
  subscripts: deab,esb->deas
  dtype: complex64
  arrays:
    U: [4, E, 3, 3]
    psi: [E, 4, 3]
  sizes: {E: 800000}

- name: element_modal_20_rows  # many fields through one rectangular, transposed operator
  subscripts: ji,ej->ei
  arrays:
    V: [27, 17]
    u0: [E, 27]
    u1: [E, 27]
    u2: [E, 27]
    u3: [E, 27]
    u4: [E, 27]
    u5: [E, 27]
    u6: [E, 27]
    u7: [E, 27]
    u8: [E, 27]
    u9: [E, 27]
    u10: [E, 27]
    u11: [E, 27]
    u12: [E, 27]
    u13: [E, 27]
    u14: [E, 27]
    u15: [E, 27]
    u16: [E, 27]
    u17: [E, 27]
    u18: [E, 27]
    u19: [E, 27]
  rows:
    - [V, u0]
    - [V, u1]
    - [V, u2]
    - [V, u3]
    - [V, u4]
    - [V, u5]
    - [V, u6]
    - [V, u7]
    - [V, u8]
    - [V, u9]
    - [V, u10]
    - [V, u11]
    - [V, u12]
    - [V, u13]
    - [V, u14]
    - [V, u15]
    - [V, u16]
    - [V, u17]
    - [V, u18]
    - [V, u19]
  sizes: {E: 100000}
