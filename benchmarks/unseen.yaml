# Einsums of the kinds in wider.yaml that no space, seed or cost model was fitted to. They show what
# a new einsum gets. Once work is done for one of them, move it to wider.yaml and write another.

- name: grouped_query_values
  subscripts: bghqk,bkgd->bqghd
  dtype: bfloat16
  arrays:
    P: [4, 4, 6, 768, 1280]
    V: [4, 1280, 4, 128]

- name: linear_attention
  subscripts: bnhd,bmhd,bmhe->bnhe
  dtype: bfloat16
  arrays:
    Q: [8, 4096, 16, 64]
    K: [8, 4096, 16, 64]
    V: [8, 4096, 16, 64]

- name: monarch_layer
  subscripts: nij,ikj,kli->nlk
  dtype: float16
  arrays:
    x: [N, 64, 64]
    R: [64, 64, 64]
    L: [64, 64, 64]
  sizes: {N: 8192}

- name: gate_four_qubits
  subscripts: ABCDdkpw,abcdefghijklmnopqrstuvwx->abcAefghijBlmnoCqrstuvDx
  dtype: complex128
  arrays:
    gate: [2, 2, 2, 2, 2, 2, 2, 2]
    state: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]

- name: transfer_matrix
  subscripts: ab,asc,bsd->cd
  dtype: complex64
  arrays:
    left: [700, 700]
    ket: [700, 4, 700]
    bra: [700, 4, 700]

- name: hypercontraction
  subscripts: ip,ap,pq,jq,bq->iajb
  arrays:
    Xi: [36, 500]
    Xa: [140, 500]
    Z: [500, 500]
    Xj: [36, 500]
    Xb: [140, 500]

- name: coulomb_matrix
  subscripts: Lpq,Lrs,rs->pq
  arrays:
    B1: [900, 210, 210]
    B2: [900, 210, 210]
    density: [210, 210]

- name: curl_term_p7
  subscripts: re,rij,ej->ei
  arrays:
    J: [3, E]
    D: [3, 120, 120]
    u: [E, 120]
  sizes: {E: 150000}

- name: tucker_core
  subscripts: ijk,ia,jb,kc->abc
  dtype: float32
  arrays:
    X: [450, 500, 550]
    A: [450, 20]
    B: [500, 24]
    C: [550, 28]

- name: crossed_product
  subscripts: abcd,cdba->bdac
  dtype: float32
  arrays:
    A: [72, 100, 88, 96]
    B: [88, 96, 100, 72]
