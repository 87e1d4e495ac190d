# The gradient of three fields on E tetrahedra, by the discontinuous Galerkin method at degree 3.
name: dg_grad
subscripts: xre,rij,ej->xei
arrays:
  J: [3, 3, E]    # each element's inverse Jacobian
  D: [3, 20, 20]  # derivatives on the reference element
  u: [E, 20]
  v: [E, 20]
  w: [E, 20]
rows:
  - [J, D, u]
  - [J, D, v]
  - [J, D, w]
sizes: {E: 100000}
