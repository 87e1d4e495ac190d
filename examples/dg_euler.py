"""The Euler equations of a gas in a periodic cube, by nodal discontinuous Galerkin on tetrahedra.

    python examples/dg_euler.py [--cupy]

The state has the density, the three momenta and the energy. The form is weak, with Rusanov's flux
between the inner side `i` and the outer side `o` of each face.
"""

import convergence
import dg
import elements
import numpy as np

RATE = """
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
"""


def simple_wave(points, time, amplitude=0.1):
    """A wave along the cube's diagonal, which steepens until it becomes a shock at time 0.77."""
    velocity = 0
    for _ in range(30):  # each value travels at its own speed, so the solution is implicit
        speed = 1 + 1.2 * velocity
        velocity = amplitude * np.sin(2 * np.pi * (points.sum(axis=-1) - 3**0.5 * speed * time))
    sound = 1 + 0.2 * velocity
    density, pressure = sound**5, sound**7 / 1.4
    energy = pressure / 0.4 + 0.5 * density * velocity**2
    return np.array([density, *[density * velocity / 3**0.5] * 3, energy])


def solve(xp, cells, order, end=0.1):
    mesh = elements.PeriodicCube(cells)
    start, exact = (xp.asarray(simple_wave(mesh.points(order), time)) for time in (0, end))
    longest_step = 0.2 / cells / (order + 1) ** 2
    state = dg.advance(xp, RATE, mesh.operators(order, weak=True), start, end, longest_step)
    return convergence.distance(state, exact)


if __name__ == "__main__":
    convergence.check(solve, __doc__, cells=4, order=2)
