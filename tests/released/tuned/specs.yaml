# What release 0.1.0 tuned for the database beside this file, on a CPU with `--trials 2`.
- {name: gradient, subscripts: "xre,rij,ej->xei", arrays: {J: [3,3,E], D: [3,10,10], u: [E,10], v: [E,10]}, rows: [[J,D,u],[J,D,v]], sizes: {E: 2000}}
- {name: fused_chain, subscripts: "pq,qr,rs->ps", arrays: {X: [96,80], Y: [80,112], Z: [112,64]}}
- {name: gemm, subscripts: "ik,kj->ij", arrays: {A: [384,320], B: [320,352]}}
- {name: dot, subscripts: "n,n->", dtype: float32, arrays: {x: [N], y: [N]}, sizes: {N: 1000000}}
- name: layer
  arrays: {x: [B, 24], W: [24, 32], bias: [32], V: [32, 8]}
  sizes: {B: 500}
  program: |
    hidden[n,h] = tanh(sum(k, x[n,k] * W[k,h]) + bias[h])
    out[n,o] = sum(h, hidden[n,h] * V[h,o])
- {name: chain, subscripts: "pq,qr,rs,st->pt", arrays: {W: [300,200], X: [200,256], Y: [256,220], Z: [220,280]}}
