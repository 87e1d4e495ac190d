# Fused programs. programs.py has the same in PyTorch and JAX.

- name: lift_p4
  program: |
    out0[e,i] = sum((f,j), L[i,f,j] * Jf[f,e] * 0.5 * (plus0[f,e,j] + minus0[f,e,j]))
    out1[e,i] = sum((f,j), L[i,f,j] * Jf[f,e] * 0.5 * (plus1[f,e,j] + minus1[f,e,j]))
    out2[e,i] = sum((f,j), L[i,f,j] * Jf[f,e] * 0.5 * (plus2[f,e,j] + minus2[f,e,j]))
    out3[e,i] = sum((f,j), L[i,f,j] * Jf[f,e] * 0.5 * (plus3[f,e,j] + minus3[f,e,j]))
  arrays:
    L: [35, 4, 15]
    Jf: [4, E]
    plus0: &faces [4, E, 15]
    plus1: *faces
    plus2: *faces
    plus3: *faces
    minus0: *faces
    minus1: *faces
    minus2: *faces
    minus3: *faces
  sizes: {E: 500_000}

# One stage of a low-storage Runge-Kutta scheme for the volume term of the acoustic wave equation.
- name: acoustic_rk_p3
  program: |
    grad[x,e,i] = sum((r,j), J[x,r,e] * D[r,i,j] * p[e,j])
    div[e,i] = sum((x,r,j), J[x,r,e] * D[r,i,j] * u[x,e,j])
    ku_new[x,e,i] = a * ku[x,e,i] - dt * grad[x,e,i]
    kp_new[e,i] = a * kp[e,i] - dt * div[e,i]
    u_new[x,e,i] = u[x,e,i] + b * ku_new[x,e,i]
    p_new[e,i] = p[e,i] + b * kp_new[e,i]
  outputs: [p_new, u_new, kp_new, ku_new]
  arrays:
    J: [3, 3, E]
    D: [3, 20, 20]
    p: [E, 20]
    u: [3, E, 20]
    kp: [E, 20]
    ku: [3, E, 20]
    a: []
    b: []
    dt: []
  sizes: {E: 500_000}

- name: maxwell_curl_p3
  program: |
    dEx[e,i] = sum((r,j), J[1,r,e] * D[r,i,j] * Hz[e,j] - J[2,r,e] * D[r,i,j] * Hy[e,j])
    dEy[e,i] = sum((r,j), J[2,r,e] * D[r,i,j] * Hx[e,j] - J[0,r,e] * D[r,i,j] * Hz[e,j])
    dEz[e,i] = sum((r,j), J[0,r,e] * D[r,i,j] * Hy[e,j] - J[1,r,e] * D[r,i,j] * Hx[e,j])
    dHx[e,i] = sum((r,j), J[2,r,e] * D[r,i,j] * Ey[e,j] - J[1,r,e] * D[r,i,j] * Ez[e,j])
    dHy[e,i] = sum((r,j), J[0,r,e] * D[r,i,j] * Ez[e,j] - J[2,r,e] * D[r,i,j] * Ex[e,j])
    dHz[e,i] = sum((r,j), J[1,r,e] * D[r,i,j] * Ex[e,j] - J[0,r,e] * D[r,i,j] * Ey[e,j])
  arrays:
    J: [3, 3, E]
    D: [3, 20, 20]
    Ex: &field [E, 20]
    Ey: *field
    Ez: *field
    Hx: *field
    Hy: *field
    Hz: *field
  sizes: {E: 500_000}

- name: sem_laplacian_n8
  program: |
    ur[e,i,j,k] = sum(l, D[i,l] * u[e,l,j,k])
    us[e,i,j,k] = sum(l, D[j,l] * u[e,i,l,k])
    ut[e,i,j,k] = sum(l, D[k,l] * u[e,i,j,l])
    wr[e,i,j,k] = G[0,e,i,j,k] * ur[e,i,j,k] + G[1,e,i,j,k] * us[e,i,j,k] + G[2,e,i,j,k] * ut[e,i,j,k]
    ws[e,i,j,k] = G[1,e,i,j,k] * ur[e,i,j,k] + G[3,e,i,j,k] * us[e,i,j,k] + G[4,e,i,j,k] * ut[e,i,j,k]
    wt[e,i,j,k] = G[2,e,i,j,k] * ur[e,i,j,k] + G[4,e,i,j,k] * us[e,i,j,k] + G[5,e,i,j,k] * ut[e,i,j,k]
    w[e,i,j,k] = sum(l, D[l,i] * wr[e,l,j,k] + D[l,j] * ws[e,i,l,k] + D[l,k] * wt[e,i,j,l])
  arrays:
    D: [8, 8]
    G: [6, E, 8, 8, 8]
    u: [E, 8, 8, 8]
  sizes: {E: 32_768}

- name: tanh_network
  dtype: float32
  program: |
    h[b,i] = tanh(sum(j, W[i,j] * x[b,j]) + c[i])
    y[b,k] = sum(i, V[k,i] * h[b,i]) + d[k]
  arrays:
    x: [B, 32]
    W: [64, 32]
    c: [64]
    V: [16, 64]
    d: [16]
  sizes: {B: 2_000_000}

- name: max_plus_2048
  dtype: float32
  program: C[i,j] = max(k, A[i,k] + B[k,j])
  arrays:
    A: [2048, 2048]
    B: [2048, 2048]
