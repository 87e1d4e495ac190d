# Spectral-element operators on hexahedra, by sum factorisation.
# In a name, n is the input's nodes along an edge and b the number of rows.

- name: sem_interp_n4
  subscripts: ai,bj,ck,eijk->eabc
  arrays:
    B: [5, 4]
    u: [E, 4, 4, 4]
  rows:
    - [B, B, B, u]
  sizes: {E: 400_000}

- name: sem_interp_n6
  subscripts: ai,bj,ck,eijk->eabc
  arrays:
    B: [7, 6]
    u: [E, 6, 6, 6]
  rows:
    - [B, B, B, u]
  sizes: {E: 120_000}

- name: sem_interp_n8
  subscripts: ai,bj,ck,eijk->eabc
  arrays:
    B: [9, 8]
    u: [E, 8, 8, 8]
  rows:
    - [B, B, B, u]
  sizes: {E: 50_000}

- name: sem_interp_n10
  subscripts: ai,bj,ck,eijk->eabc
  arrays:
    B: [12, 10]
    u: [E, 10, 10, 10]
  rows:
    - [B, B, B, u]
  sizes: {E: 25_000}

- name: sem_weighted_dx_n6_b3
  subscripts: eabc,ai,eibc->eabc
  arrays:
    G: [E, 6, 6, 6]
    D: [6, 6]
    u0: [E, 6, 6, 6]
    u1: [E, 6, 6, 6]
    u2: [E, 6, 6, 6]
  rows:
    - [G, D, u0]
    - [G, D, u1]
    - [G, D, u2]
  sizes: {E: 60_000}

- name: sem_weighted_dx_n8_b3
  subscripts: eabc,ai,eibc->eabc
  arrays:
    G: [E, 8, 8, 8]
    D: [8, 8]
    u0: [E, 8, 8, 8]
    u1: [E, 8, 8, 8]
    u2: [E, 8, 8, 8]
  rows:
    - [G, D, u0]
    - [G, D, u1]
    - [G, D, u2]
  sizes: {E: 60_000}
