# Whole operators, from global vector to global vector. operators.py builds their meshes and times them.

# The CEED bake-off problems on a box of hexahedra, with about ten million unknowns. B interpolates
# from the nodes to p + 2 Gauss points, D differentiates there, and G has the geometric factors.

- name: bp1_p3
  family: ceed
  program: &mass |
    q[e,i,j,k] = sum((a,b,c), B[i,a] * B[j,b] * B[k,c] * x[nodes[e,a,b,c]])
    w[e,i,j,k] = G[e,i,j,k] * q[e,i,j,k]
    y[nodes[e,a,b,c]] += sum((i,j,k), B[i,a] * B[j,b] * B[k,c] * w[e,i,j,k])
  arrays: {x: [N], y: [N], B: [5, 4], G: [E, 5, 5, 5], nodes: {shape: [E, 4, 4, 4], dtype: int32}}
  sizes: {E: 373_248, N: 10_218_313}

- name: bp1_p6
  family: ceed
  program: *mass
  arrays: {x: [N], y: [N], B: [8, 7], G: [E, 8, 8, 8], nodes: {shape: [E, 7, 7, 7], dtype: int32}}
  sizes: {E: 46_656, N: 10_218_313}

- name: bp3_p2
  family: ceed
  program: &poisson |
    q[e,i,j,k] = sum((a,b,c), B[i,a] * B[j,b] * B[k,c] * x[nodes[e,a,b,c]])
    ur[e,i,j,k] = sum(l, D[k,l] * q[e,i,j,l])
    us[e,i,j,k] = sum(l, D[j,l] * q[e,i,l,k])
    ut[e,i,j,k] = sum(l, D[i,l] * q[e,l,j,k])
    wr[e,i,j,k] = G[0,e,i,j,k] * ur[e,i,j,k] + G[5,e,i,j,k] * us[e,i,j,k] + G[4,e,i,j,k] * ut[e,i,j,k]
    ws[e,i,j,k] = G[5,e,i,j,k] * ur[e,i,j,k] + G[1,e,i,j,k] * us[e,i,j,k] + G[3,e,i,j,k] * ut[e,i,j,k]
    wt[e,i,j,k] = G[4,e,i,j,k] * ur[e,i,j,k] + G[3,e,i,j,k] * us[e,i,j,k] + G[2,e,i,j,k] * ut[e,i,j,k]
    w[e,i,j,k] = sum(l, D[l,k] * wr[e,i,j,l] + D[l,j] * ws[e,i,l,k] + D[l,i] * wt[e,l,j,k])
    y[nodes[e,a,b,c]] += sum((i,j,k), B[i,a] * B[j,b] * B[k,c] * w[e,i,j,k])
  arrays:
    x: [N]
    y: [N]
    B: [4, 3]
    D: [4, 4]
    G: [6, E, 4, 4, 4]
    nodes: {shape: [E, 3, 3, 3], dtype: int32}
  sizes: {E: 1_259_712, N: 10_218_313}

- name: bp3_p4
  family: ceed
  program: *poisson
  arrays:
    x: [N]
    y: [N]
    B: [6, 5]
    D: [6, 6]
    G: [6, E, 6, 6, 6]
    nodes: {shape: [E, 5, 5, 5], dtype: int32}
  sizes: {E: 157_464, N: 10_218_313}

- name: bp3_p6
  family: ceed
  program: *poisson
  arrays:
    x: [N]
    y: [N]
    B: [8, 7]
    D: [8, 8]
    G: [6, E, 8, 8, 8]
    nodes: {shape: [E, 7, 7, 7], dtype: int32}
  sizes: {E: 46_656, N: 10_218_313}

# BP5 integrates at the nodes themselves.
- name: bp5_p3
  family: ceed
  program: &collocated |
    u[e,i,j,k] = x[nodes[e,i,j,k]]
    ur[e,i,j,k] = sum(l, D[k,l] * u[e,i,j,l])
    us[e,i,j,k] = sum(l, D[j,l] * u[e,i,l,k])
    ut[e,i,j,k] = sum(l, D[i,l] * u[e,l,j,k])
    wr[e,i,j,k] = G[0,e,i,j,k] * ur[e,i,j,k] + G[5,e,i,j,k] * us[e,i,j,k] + G[4,e,i,j,k] * ut[e,i,j,k]
    ws[e,i,j,k] = G[5,e,i,j,k] * ur[e,i,j,k] + G[1,e,i,j,k] * us[e,i,j,k] + G[3,e,i,j,k] * ut[e,i,j,k]
    wt[e,i,j,k] = G[4,e,i,j,k] * ur[e,i,j,k] + G[3,e,i,j,k] * us[e,i,j,k] + G[2,e,i,j,k] * ut[e,i,j,k]
    y[nodes[e,i,j,k]] += sum(l, D[l,k] * wr[e,i,j,l] + D[l,j] * ws[e,i,l,k] + D[l,i] * wt[e,l,j,k])
  arrays: {x: [N], y: [N], D: [4, 4], G: [6, E, 4, 4, 4], nodes: {shape: [E, 4, 4, 4], dtype: int32}}
  sizes: {E: 373_248, N: 10_218_313}

- name: bp5_p5
  family: ceed
  program: *collocated
  arrays: {x: [N], y: [N], D: [6, 6], G: [6, E, 6, 6, 6], nodes: {shape: [E, 6, 6, 6], dtype: int32}}
  sizes: {E: 79_507, N: 10_077_696}

- name: bp5_p7
  family: ceed
  program: *collocated
  arrays: {x: [N], y: [N], D: [8, 8], G: [6, E, 8, 8, 8], nodes: {shape: [E, 8, 8, 8], dtype: int32}}
  sizes: {E: 29_791, N: 10_360_232}

# One stage of a low-storage Runge-Kutta scheme for nodal DG, on the tetrahedra of a periodic cube of
# 44 cells a side. examples/elements.py says what the arrays are.

- &wave
  name: wave_p1
  family: dg
  program: |
    dp[e,f,m] = p[neighbour[e,f], facing[e,f,m]] - p[e, face[f,m]]
    du[x,e,f,m] = u[x, neighbour[e,f], facing[e,f,m]] - u[x, e, face[f,m]]
    flux[e,f,m] = 0.5 * area[e,f] * (dp[e,f,m] - sum(x, normal[x,e,f] * du[x,e,f,m]))
    div[e,i] = sum((x,r,j), J[x,r,e] * D[r,i,j] * u[x,e,j]) - sum((f,m), L[i,f,m] * flux[e,f,m])
    grad[x,e,i] = sum((r,j), J[x,r,e] * D[r,i,j] * p[e,j]) +
                  sum((f,m), L[i,f,m] * normal[x,e,f] * flux[e,f,m])
    kp_new[e,i] = a * kp[e,i] - dt * div[e,i]
    ku_new[x,e,i] = a * ku[x,e,i] - dt * grad[x,e,i]
    p_new[e,i] = p[e,i] + b * kp_new[e,i]
    u_new[x,e,i] = u[x,e,i] + b * ku_new[x,e,i]
  outputs: [p_new, u_new, kp_new, ku_new]
  arrays:
    <<: &stage
      J: [3, 3, E]
      normal: [3, E, 4]
      area: [E, 4]
      neighbour: {shape: [E, 4], dtype: int32}
      a: []
      b: []
      dt: []
    D: [3, 4, 4]
    L: [4, 4, 3]
    face: {shape: [4, 3], dtype: int32}
    facing: {shape: [E, 4, 3], dtype: int32}
    p: [E, 4]
    kp: [E, 4]
    u: [3, E, 4]
    ku: [3, E, 4]
  sizes: {E: 511_104}

- <<: *wave
  name: wave_p2
  arrays:
    <<: *stage
    D: [3, 10, 10]
    L: [10, 4, 6]
    face: {shape: [4, 6], dtype: int32}
    facing: {shape: [E, 4, 6], dtype: int32}
    p: [E, 10]
    kp: [E, 10]
    u: [3, E, 10]
    ku: [3, E, 10]

- <<: *wave
  name: wave_p3
  arrays:
    <<: *stage
    D: [3, 20, 20]
    L: [20, 4, 10]
    face: {shape: [4, 10], dtype: int32}
    facing: {shape: [E, 4, 10], dtype: int32}
    p: [E, 20]
    kp: [E, 20]
    u: [3, E, 20]
    ku: [3, E, 20]

- <<: *wave
  name: wave_p4
  arrays:
    <<: *stage
    D: [3, 35, 35]
    L: [35, 4, 15]
    face: {shape: [4, 15], dtype: int32}
    facing: {shape: [E, 4, 15], dtype: int32}
    p: [E, 35]
    kp: [E, 35]
    u: [3, E, 35]
    ku: [3, E, 35]

# The weak form, with Rusanov's flux. q has the density, the three momenta and the energy.
- name: euler_p3
  family: dg
  program: |
    def dot(ax, ay, az, bx, by, bz) = ax * bx + ay * by + az * bz
    def pressure(rho, mx, my, mz, energy) = 0.4 * (energy - 0.5 * dot(mx, my, mz, mx, my, mz) / rho)
    def fastest(rho, velocity, pr) = abs(velocity) + sqrt(1.4 * pr / rho)

    p[e,j] = pressure(q[0,e,j], q[1,e,j], q[2,e,j], q[3,e,j], q[4,e,j])
    v[r,e,j] = dot(J[0,r,e], J[1,r,e], J[2,r,e], q[1,e,j], q[2,e,j], q[3,e,j]) / q[0,e,j]
    F[0,r,e,j] = v[r,e,j] * q[0,e,j]
    F[1,r,e,j] = v[r,e,j] * q[1,e,j] + J[0,r,e] * p[e,j]
    F[2,r,e,j] = v[r,e,j] * q[2,e,j] + J[1,r,e] * p[e,j]
    F[3,r,e,j] = v[r,e,j] * q[3,e,j] + J[2,r,e] * p[e,j]
    F[4,r,e,j] = v[r,e,j] * (q[4,e,j] + p[e,j])

    qi[c,e,f,m] = q[c, e, face[f,m]]
    qo[c,e,f,m] = q[c, neighbour[e,f], facing[e,f,m]]
    p_i[e,f,m] = pressure(qi[0,e,f,m], qi[1,e,f,m], qi[2,e,f,m], qi[3,e,f,m], qi[4,e,f,m])
    p_o[e,f,m] = pressure(qo[0,e,f,m], qo[1,e,f,m], qo[2,e,f,m], qo[3,e,f,m], qo[4,e,f,m])
    v_i[e,f,m] = dot(normal[0,e,f], normal[1,e,f], normal[2,e,f],
                     qi[1,e,f,m], qi[2,e,f,m], qi[3,e,f,m]) / qi[0,e,f,m]
    v_o[e,f,m] = dot(normal[0,e,f], normal[1,e,f], normal[2,e,f],
                     qo[1,e,f,m], qo[2,e,f,m], qo[3,e,f,m]) / qo[0,e,f,m]
    speed[e,f,m] = maximum(fastest(qi[0,e,f,m], v_i[e,f,m], p_i[e,f,m]),
                           fastest(qo[0,e,f,m], v_o[e,f,m], p_o[e,f,m]))
    carried[c,e,f,m] = (v_i[e,f,m] + speed[e,f,m]) * qi[c,e,f,m] +
                       (v_o[e,f,m] - speed[e,f,m]) * qo[c,e,f,m]
    flux[0,e,f,m] = carried[0,e,f,m]
    flux[1,e,f,m] = carried[1,e,f,m] + normal[0,e,f] * (p_i[e,f,m] + p_o[e,f,m])
    flux[2,e,f,m] = carried[2,e,f,m] + normal[1,e,f] * (p_i[e,f,m] + p_o[e,f,m])
    flux[3,e,f,m] = carried[3,e,f,m] + normal[2,e,f] * (p_i[e,f,m] + p_o[e,f,m])
    flux[4,e,f,m] = carried[4,e,f,m] + v_i[e,f,m] * p_i[e,f,m] + v_o[e,f,m] * p_o[e,f,m]

    rate[c,e,i] = sum((r,j), D[r,i,j] * F[c,r,e,j]) -
                  0.5 * sum((f,m), L[i,f,m] * area[e,f] * flux[c,e,f,m])
    k_new[c,e,i] = a * k[c,e,i] + dt * rate[c,e,i]
    q_new[c,e,i] = q[c,e,i] + b * k_new[c,e,i]
  outputs: [q_new, k_new]
  arrays:
    <<: *stage
    D: [3, 20, 20]
    L: [20, 4, 10]
    face: {shape: [4, 10], dtype: int32}
    facing: {shape: [E, 4, 10], dtype: int32}
    q: [5, E, 20]
    k: [5, E, 20]
  sizes: {E: 511_104}

# BP3 on three components, which CEED calls BP4.
- name: vector_poisson_p4
  family: other
  program: |
    q[n,e,i,j,k] = sum((a,b,c), B[i,a] * B[j,b] * B[k,c] * x[n, nodes[e,a,b,c]])
    ur[n,e,i,j,k] = sum(l, D[k,l] * q[n,e,i,j,l])
    us[n,e,i,j,k] = sum(l, D[j,l] * q[n,e,i,l,k])
    ut[n,e,i,j,k] = sum(l, D[i,l] * q[n,e,l,j,k])
    wr[n,e,i,j,k] = G[0,e,i,j,k] * ur[n,e,i,j,k] + G[5,e,i,j,k] * us[n,e,i,j,k] + G[4,e,i,j,k] * ut[n,e,i,j,k]
    ws[n,e,i,j,k] = G[5,e,i,j,k] * ur[n,e,i,j,k] + G[1,e,i,j,k] * us[n,e,i,j,k] + G[3,e,i,j,k] * ut[n,e,i,j,k]
    wt[n,e,i,j,k] = G[4,e,i,j,k] * ur[n,e,i,j,k] + G[3,e,i,j,k] * us[n,e,i,j,k] + G[2,e,i,j,k] * ut[n,e,i,j,k]
    w[n,e,i,j,k] = sum(l, D[l,k] * wr[n,e,i,j,l] + D[l,j] * ws[n,e,i,l,k] + D[l,i] * wt[n,e,l,j,k])
    y[n, nodes[e,a,b,c]] += sum((i,j,k), B[i,a] * B[j,b] * B[k,c] * w[n,e,i,j,k])
  arrays:
    x: [3, N]
    y: [3, N]
    B: [6, 5]
    D: [6, 6]
    G: [6, E, 6, 6, 6]
    nodes: {shape: [E, 5, 5, 5], dtype: int32}
  sizes: {E: 50_653, N: 3_307_949}

- name: linear_tetrahedra
  family: other
  program: y[nodes[e,i]] += sum(j, K[e,i,j] * x[nodes[e,j]])
  arrays: {x: [N], y: [N], K: [E, 4, 4], nodes: {shape: [E, 4], dtype: int32}}
  sizes: {E: 6_000_000, N: 1_030_301}

# Message passing in an equivariant network: 32 channels of features up to degree 1 meet each edge's
# spherical harmonics Y up to degree 2, and its radial weights w.
- name: graph_messages
  family: other
  dtype: float32
  program: |
    product[e,c,k] = sum((i,j), C[i,j,k] * x[source[e],c,i] * Y[e,j])
    y[target[e],c,k] += w[e,c] * product[e,c,k]
  arrays:
    x: [N, 32, 4]
    y: [N, 32, 4]
    C: [4, 9, 4]
    Y: [E, 9]
    w: [E, 32]
    source: {shape: [E], dtype: int32}
    target: {shape: [E], dtype: int32}
  sizes: {E: 2_000_000, N: 125_000}
