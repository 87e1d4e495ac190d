"""The programs of operators.yaml, written for jax.jit and torch.compile at their best.

Each takes a library and the spec's inputs, and returns its outputs. With NumPy or CuPy they run
call by call, which gives the values that every side is checked against.

Neither compiler fuses into a float64 GEMM. So an operator on tetrahedra is one GEMM over all
elements, and the short sums are written out, to be fused with the work around them. On hexahedra
the best way depends on the order and the device, so there are several, and the fastest counts.
"""

# The arguments have the names of the specs' arrays.
# ruff: noqa: N803

from functools import partial

from programs import contract, total, weighted


class Library:
    """NumPy or CuPy, with the indexing that the other libraries spell differently."""

    def __init__(self, xp):
        self.xp = xp

    def gather(self, array, indices, axis=0):
        return array[(slice(None),) * axis + (indices,)]

    def scatter(self, like, indices, values, axis=0, is_sorted=False):
        """Zeros in the shape of `like`, with the values added at the indices."""
        result = self.xp.zeros_like(like)
        self.xp.add.at(result, (slice(None),) * axis + (indices,), values)
        return result


class Torch(Library):
    def scatter(self, like, indices, values, axis=0, is_sorted=False):
        flat = values.flatten(axis, axis + indices.ndim - 1)
        return self.xp.zeros_like(like).index_add_(axis, indices.flatten(), flat)


class Jax(Library):
    def gather(self, array, indices, axis=0):
        return array.at[(slice(None),) * axis + (indices,)].get(mode="promise_in_bounds")

    def scatter(self, like, indices, values, axis=0, is_sorted=False):
        entries = self.xp.zeros_like(like).at[(slice(None),) * axis + (indices,)]
        return entries.add(values, mode="promise_in_bounds", indices_are_sorted=is_sorted)


def _by_einsum(xp, axis, matrix, field):
    """The matrix applied along one of the last three axes."""
    result = "ijk".replace("ijk"[axis], "l")
    fields = field.reshape(-1, *field.shape[-3:])
    applied = xp.einsum(f"l{'ijk'[axis]},eijk->e{result}", matrix, fields)
    return applied.reshape(*field.shape[:-3], *applied.shape[1:])


def _by_sums(xp, axis, matrix, field):
    """The same as a sum of planes, which a compiler can fuse."""
    later = [slice(None)] * (2 - axis)
    columns = matrix.T.reshape(*matrix.T.shape, *[1] * len(later))
    return total(columns[n] * field[(..., slice(n, n + 1), *later)] for n in range(len(columns)))


def _fluxes(G, ut, us, ur):
    return (
        G[4] * ur + G[3] * us + G[2] * ut,
        G[5] * ur + G[1] * us + G[3] * ut,
        G[0] * ur + G[5] * us + G[4] * ut,
    )


def _factored(along, library, x, nodes, G, B=None, D=None):
    """One direction at a time. It is the mass operator without `D`, and collocated without `B`."""
    along = partial(along, library.xp)
    field = library.gather(x, nodes, x.ndim - 1)
    for axis in range(0 if B is None else 3):
        field = along(axis, B, field)
    if D is None:
        field = G * field
    else:
        fluxes = _fluxes(G, *(along(axis, D, field) for axis in range(3)))
        field = total(along(axis, D.T, flux) for axis, flux in enumerate(fluxes))
    for axis in range(0 if B is None else 3):
        field = along(axis, B.T, field)
    return [library.scatter(x, nodes, field, x.ndim - 1)]


def _dense(library, x, nodes, G, B=None, D=None):
    """All directions in one GEMM, which takes more arithmetic but fewer passes over memory."""
    xp = library.xp

    def kronecker(a, b, c):
        product = a[:, None, None, :, None, None] * b[:, None, None, :, None] * c[:, None, None, :]
        return product.reshape(len(a) ** 3, -1)

    gathered = library.gather(x, nodes, x.ndim - 1)
    if D is None:
        matrix = kronecker(B, B, B)
    else:
        values = xp.diag(xp.ones_like(D[0])) if B is None else B
        factors = [[D @ values if a == axis else values for a in range(3)] for axis in range(3)]
        matrix = xp.concatenate([kronecker(*three) for three in factors])
    field = gathered.reshape(-1, matrix.shape[1]) @ matrix.T
    field = field.reshape(*gathered.shape[:-3], -1, *G.shape[-3:])
    if D is None:
        field = G[:, None] * field
    else:
        field = xp.stack(_fluxes(G, *(field[..., axis, :, :, :] for axis in range(3))), -4)
    field = field.reshape(-1, len(matrix)) @ matrix
    return [library.scatter(x, nodes, field.reshape(gathered.shape), x.ndim - 1)]


HEXAHEDRA = {
    "einsum": partial(_factored, _by_einsum),
    "sums": partial(_factored, _by_sums),
    "dense": _dense,
}


def _traces(library, field, face, neighbour, facing):
    """The values `[..., e, f, m]` on the inner and on the outer side of each face."""
    axis, nodes = field.ndim - 2, field.shape[-1]
    flat = field.reshape(*field.shape[:axis], -1)
    outer = library.gather(flat, neighbour[:, :, None] * nodes + facing, axis)
    return library.gather(field, face, axis + 1), outer


def wave(library, p, u, kp, ku, a, b, dt, D, L, J, normal, area, **maps):
    (p_in, p_out), (u_in, u_out) = _traces(library, p, **maps), _traces(library, u, **maps)
    normal = normal[..., None]
    jump = total(normal[x] * (u_out[x] - u_in[x]) for x in range(3))
    flux = 0.5 * area[..., None] * (p_out - p_in - jump)
    derivatives = (p @ D.reshape(-1, D.shape[2]).T).reshape(len(p), 3, -1)
    lifted = contract(L, (normal * flux).reshape(-1, *flux.shape[1:])).reshape(u.shape)
    grad = total(J[:, r, :, None] * derivatives[:, r] for r in range(3)) + lifted
    contravariant = total(weighted(J[x], u[x]) for x in range(3))
    div = contract(library.xp.swapaxes(D, 0, 1), contravariant) - contract(L, flux)
    kp_new, ku_new = a * kp - dt * div, a * ku - dt * grad
    return [p + b * kp_new, u + b * ku_new, kp_new, ku_new]


def euler(library, q, k, a, b, dt, D, L, J, normal, area, **maps):
    xp = library.xp

    def flux_along(n, q):
        """The five fluxes, and the speed of the fastest wave if `n` has length 1."""
        p = 0.4 * (q[4] - 0.5 * total(q[x] * q[x] for x in (1, 2, 3)) / q[0])
        v = total(n[x] * q[x + 1] for x in range(3)) / q[0]
        fluxes = [v * q[0], *(v * q[x + 1] + n[x] * p for x in range(3)), v * (q[4] + p)]
        return xp.stack(fluxes), abs(v) + xp.sqrt(1.4 * p / q[0])

    def apply(operator, values):
        return contract(operator, values.reshape(-1, *values.shape[2:])).reshape(q.shape)

    volume, _ = flux_along(xp.swapaxes(J, 1, 2)[..., None], q[:, :, None])
    inner, outer = _traces(library, q, **maps)
    flux_in, speed_in = flux_along(normal[..., None], inner)
    flux_out, speed_out = flux_along(normal[..., None], outer)
    flux = flux_in + flux_out + xp.maximum(speed_in, speed_out) * (inner - outer)
    rate = apply(xp.swapaxes(D, 0, 1), volume) - apply(L, 0.5 * area[..., None] * flux)
    k_new = a * k + dt * rate
    return [q + b * k_new, k_new]


def linear_tetrahedra(library, x, K, nodes):
    local = library.gather(x, nodes)
    return [library.scatter(x, nodes, total(K[:, :, j] * local[:, j, None] for j in range(4)))]


def graph_messages(library, x, C, Y, w, source, target):
    coupling = Y @ library.xp.swapaxes(C, 0, 1).reshape(Y.shape[1], -1)
    coupling, features = coupling.reshape(len(Y), len(C), -1), library.gather(x, source)
    product = total(features[:, :, i, None] * coupling[:, None, i] for i in range(len(C)))
    return [library.scatter(x, target, w[:, :, None] * product, is_sorted=True)]
