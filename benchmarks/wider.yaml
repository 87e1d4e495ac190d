# Einsums of other kinds than the spaces were first built for: chains, awkward layouts, high rank.

# Machine learning, in 16 bits.

- name: attention_scores
  subscripts: bqhd,bkhd->bhqk
  dtype: bfloat16
  arrays:
    Q: [8, 1024, 16, 64]
    K: [8, 1024, 16, 64]

- name: low_rank_adapter
  subscripts: sd,dr,rf->sf
  dtype: bfloat16
  arrays:
    x: [S, 4096]
    down: [4096, 16]
    up: [16, 4096]
  sizes: {S: 16384}

- name: triangle_outgoing
  subscripts: ikc,jkc->ijc
  dtype: bfloat16
  arrays:
    A: [512, 512, 128]
    B: [512, 512, 128]

- name: outer_product_mean
  subscripts: sia,sjb->ijab
  dtype: bfloat16
  arrays:
    A: [512, 256, 32]
    B: [512, 256, 32]

- name: kronecker
  subscripts: nij,ai,cj->nac
  dtype: bfloat16
  arrays:
    x: [N, 64, 64]
    A: [64, 64]
    B: [64, 64]
  sizes: {N: 16384}

- name: state_space_chunk
  subscripts: clhn,cshn,hcls,cshp->clhp
  dtype: bfloat16
  arrays:
    C: [64, 128, 16, 64]
    B: [64, 128, 16, 64]
    L: [16, 64, 128, 128]
    x: [64, 128, 16, 64]

- name: tccg_half_b
  subscripts: dbea,ec->abcd
  dtype: float16
  arrays:
    A: [96, 96, 96, 96]
    B: [96, 24]

- name: tccg_half_d
  subscripts: adec,ebd->abc
  dtype: float16
  arrays:
    A: [96, 96, 96, 96]
    B: [96, 96, 96]

- name: tccg_half_f
  subscripts: dega,gfbc->abcdef
  dtype: float16
  arrays:
    A: [24, 16, 24, 24]
    B: [24, 16, 16, 16]

# Quantum circuits, tensor networks and neural operators.

- name: gate_six_qubits
  subscripts: yzABCDcjnsvx,abcdefghijklmnopqrstuvwx->abydefghizklmAopqrBtuCwD
  dtype: complex64
  arrays:
    gate: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]
    state: [16, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]

- name: circuit_step_square
  subscripts: EkcjlDACfGhzmaeiyBdgbF,zFnBoypwqCDusrAtvxEG->jbncgkqlefpriwvoxsatuhmd
  dtype: complex64
  arrays:
    A: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]
    B: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]

- name: corner_transfer
  subscripts: ab,bcd,aef,ceGh->fGdh
  arrays:
    C: [128, 128]
    top: [128, 16, 128]
    left: [128, 16, 128]
    T: [16, 16, 16, 16]

- name: fourier_layer
  subscripts: bixy,ioxy->boxy
  dtype: complex64
  arrays:
    x: [32, 64, 64, 64]
    W: [64, 64, 64, 64]

# Quantum chemistry.

- name: density_fitting
  subscripts: Lia,Ljb->ijab
  arrays:
    A: [600, 24, 150]
    B: [600, 24, 150]

- name: four_index_transform
  subscripts: pqrs,pi,qa,rj,sb->iajb
  arrays:
    eri: [114, 114, 114, 114]
    C1: [114, 21]
    C2: [114, 93]
    C3: [114, 21]
    C4: [114, 93]

- name: potential_matrix
  subscripts: gi,g,gj->ij
  arrays:
    left: [G, 114]
    w: [G]
    right: [G, 114]
  sizes: {G: 400000}

# An operator too large for registers, and a mesh too small to fill a GPU.

- name: grad_p7
  subscripts: xre,rij,ej->xei
  arrays:
    J: [3, 3, E]
    D: [3, 120, 120]
    u: [E, 120]
  sizes: {E: 100000}

- name: grad_p4_small_mesh
  subscripts: xre,rij,ej->xei
  arrays:
    J: [3, 3, E]
    D: [3, 35, 35]
    u: [E, 35]
  sizes: {E: 15000}

# Data analysis.

- name: bilinear_layer
  subscripts: bi,oij,bj->bo
  dtype: float32
  arrays:
    x: [B, 64]
    W: [64, 64, 64]
    y: [B, 64]
  sizes: {B: 65536}

- name: cp_reconstruct
  subscripts: ir,jr,kr->ijk
  dtype: float32
  arrays:
    A: [400, 32]
    B: [400, 32]
    C: [400, 32]

- name: permuted_product
  subscripts: ijk,kji->ijk
  dtype: float32
  arrays:
    A: [400, 400, 400]
    B: [400, 400, 400]
