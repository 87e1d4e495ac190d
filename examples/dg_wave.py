"""Sound waves in a periodic cube, by nodal discontinuous Galerkin on tetrahedra.

    python examples/dg_wave.py [--cupy]

The state has the pressure and the three velocities: p_t = -div v, and v_t = -grad p. One program
is a whole Runge-Kutta stage, from the neighbours' values to the new state.
"""

import convergence
import dg
import elements
import numpy as np

RATE = """
    jump[c,e,f,m] = q[c, neighbour[e,f], facing[e,f,m]] - q[c, e, face[f,m]]
    across[e,f,m] = (normal[0,e,f] * jump[1,e,f,m] + normal[1,e,f] * jump[2,e,f,m]
                     + normal[2,e,f] * jump[3,e,f,m])
    upwind[e,f,m] = 0.5 * area[e,f] * (jump[0,e,f,m] - across[e,f,m])

    along[r,e,j] = J[0,r,e] * q[1,e,j] + J[1,r,e] * q[2,e,j] + J[2,r,e] * q[3,e,j]
    div[e,i] = sum((r,j), D[r,i,j] * along[r,e,j])
    grad[x,e,i] = (sum((r,j), J[x,r,e] * D[r,i,j] * q[0,e,j])
                   + sum((f,m), L[i,f,m] * normal[x,e,f] * upwind[e,f,m]))

    rate[0,e,i] = sum((f,m), L[i,f,m] * upwind[e,f,m]) - div[e,i]
    rate[1,e,i] = -grad[0,e,i]
    rate[2,e,i] = -grad[1,e,i]
    rate[3,e,i] = -grad[2,e,i]
"""


def plane_wave(points, time):
    """It runs along the cube's diagonal."""
    pressure = np.sin(2 * np.pi * (points.sum(axis=-1) - 3**0.5 * time))
    return np.array([pressure, *[pressure / 3**0.5] * 3])


def solve(xp, cells, order, end=0.1):
    mesh = elements.PeriodicCube(cells)
    start, exact = (xp.asarray(plane_wave(mesh.points(order), time)) for time in (0, end))
    longest_step = 0.25 / cells / (order + 1) ** 2
    state = dg.advance(xp, RATE, mesh.operators(order), start, end, longest_step)
    return convergence.distance(state, exact)


if __name__ == "__main__":
    convergence.check(solve, __doc__, cells=4, order=3)
