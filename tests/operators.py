"""Programs that gather and scatter, each with its meaning in plain NumPy."""

from dataclasses import dataclass

import numpy as np

import feinsum as fe
from feinsum.backends import LoadedRecipe, open_backend
from feinsum.canonical import canonical_form
from feinsum.expr import resolve_shape
from programs import assert_close

_GUARD = 64


def take(values, nodes):
    return np.where(nodes < 0, 0, values[nodes])


def added(start, nodes, values):
    total = start.copy()
    np.add.at(total, nodes[nodes >= 0], np.broadcast_to(values, nodes.shape)[nodes >= 0])
    return total


@dataclass(frozen=True)
class Operator:
    text: str
    shapes: dict
    indexes: dict
    """For each index array, the extent that its entries are below."""
    meaning: object
    outputs: tuple | None = None
    dtype: str = "float64"
    absent: float = 0.1
    """This share of the indices is negative."""

    @property
    def program(self):
        arrays = [
            fe.array(name, shape, "int32" if name in self.indexes else self.dtype)
            for name, shape in self.shapes.items()
        ]
        return fe.program(self.text, arrays, self.outputs)

    def inputs(self, sizes):
        """Accumulators have starting values too."""
        generator, found = np.random.default_rng(0), {}
        for name, shape in self.shapes.items():
            shape = resolve_shape(shape, sizes)
            if name in self.indexes:
                (end,) = resolve_shape([self.indexes[name]], sizes)
                entries = generator.integers(0, end, shape)
                is_absent = generator.random(shape) < self.absent
                found[name] = np.where(is_absent, -1, entries).astype("int32")
            else:
                real, imaginary = generator.uniform(-3, 3, (2, *shape))
                is_complex = np.dtype(self.dtype).kind == "c"
                found[name] = (real + 1j * imaginary if is_complex else real).astype(self.dtype)
        return found


def check_operator(device, operator, generate, sizes):
    """`generate` takes the canonical program and its sizes."""
    program, backend = operator.program, open_backend(str(device))
    form, inputs = canonical_form(program), operator.inputs(sizes)
    at = form.canonical_sizes(sizes)
    code = generate(form.expr, at)
    hosts = [inputs[form.arrays[name]] for name in form.expr.arrays]
    results = []
    for result in form.expr.results:
        padded = np.full(
            np.prod(resolve_shape(result.shape, at), dtype=int) + _GUARD, 77, result.dtype
        )
        if result in form.expr.accumulators:
            padded[:-_GUARD] = inputs[form.arrays[result.name]].ravel()
        results.append(padded)
    buffers = [backend.allocate(host.nbytes) for host in hosts + results]
    for buffer, host in zip(buffers, hosts + results, strict=True):
        backend.write(buffer, host)
    scalars = [inputs[form.arrays[one.name]][()] for one in form.expr.scalars]
    LoadedRecipe.build(backend, code).run(buffers[: len(hosts)], buffers[len(hosts) :], at, scalars)
    expected = operator.meaning(**inputs)
    for row, buffer, host in zip(form.rows, buffers[len(hosts) :], results, strict=True):
        backend.read(buffer, host)
        assert (host[-_GUARD:] == 77).all()
        wanted = np.asarray(expected[row])
        assert_close(host[:-_GUARD].reshape(wanted.shape), wanted.astype(host.dtype))
    return code


def _stiffness(x, y, k, nodes):
    u = take(x, nodes)
    v = np.einsum("eij,ej->ei", k, u)
    return added(y, nodes, v), np.sum(u * v)


def _poisson(x, y, b, d, g, nodes):
    q = np.einsum("ia,jb,kc,eabc->eijk", b, b, b, take(x, nodes))
    r, s, t = (np.einsum(way, d, q) for way in ("kl,eijl->eijk", "jl,eilk->eijk", "il,eljk->eijk"))
    w = np.einsum("lk,eijl->eijk", d, g[0] * r + g[1] * s)
    w += np.einsum("lj,eilk->eijk", d, g[1] * r + g[2] * s + g[3] * t)
    w += np.einsum("li,eljk->eijk", d, g[3] * s + g[4] * t)
    return (added(y, nodes, np.einsum("ia,jb,kc,eijk->eabc", b, b, b, w)),)


def _components(x, y, d, g, nodes):
    u = np.stack([take(one, nodes) for one in x])
    slopes = np.stack([np.einsum("il,celj->ceij", d, u), np.einsum("jl,ceil->ceij", d, u)])
    w = np.einsum("xyeij,yceij->xceij", g, slopes)
    v = np.einsum("li,celj->ceij", d, w[0]) + np.einsum("lj,ceil->ceij", d, w[1])
    return (np.stack([added(start, nodes, one) for start, one in zip(y, v, strict=True)]),)


def _faces(q, lift, neighbour, node, own, dt):
    absent = (neighbour[:, :, None] < 0) | (node < 0)
    jump = np.where(absent, 0, q[:, neighbour[:, :, None], node]) - np.where(
        own < 0, 0, q[:, :, own]
    )
    ramp = np.arange(q.shape[1])[:, None] + np.arange(q.shape[2])
    return (q + dt * np.einsum("ifj,cefj->cei", lift, jump) + ramp / q.shape[1],)


def _system(q, d, lift, weight, neighbour, own):
    inner = np.where(own < 0, 0, q[:, :, own])
    outer = np.where((neighbour[..., None] < 0) | (own < 0), 0, q[:, neighbour[..., None], own])
    speed = abs(inner[0]) + abs(outer[0])
    flux = speed * (inner - outer) * weight[..., None]
    volume = np.stack([q[1], q[0] * q[1] + q[2], q[2] * q[2]])
    rate = np.einsum("ij,cej->cei", d, volume) - np.einsum("ifj,cefj->cei", lift, flux)
    return q + rate, rate[0] * rate[2]


def _edges(x, y, w, source, target):
    message = np.einsum("ij,ej->ei", w, np.where(source[:, None] < 0, 0, x[source]))
    total = y.copy()
    np.add.at(total, target[target >= 0], message[target >= 0])
    return (total,)


def _channels(x, y, w, source, target):
    message = np.einsum("ij,ecj->eci", w, np.where(source[:, None, None] < 0, 0, x[source]))
    total = y.copy()
    np.add.at(total, target[target >= 0], message[target >= 0])
    return (total,)


def _smoothing(x, y, count, m, nodes, renumber):
    places = np.where(nodes < 0, -1, renumber[nodes])
    count = added(count, nodes, 1)
    y = added(added(y, places, take(x, nodes) @ m.T), nodes, 2.0) + x
    return y, count, take(y * count, nodes) @ m.T


OPERATORS = {
    "stiffness": Operator(
        """
        u[e,i] = x[nodes[e,i]]
        v[e,i] = sum(j, k[e,i,j] * u[e,j])
        y[nodes[e,i]] += v[e,i]
        energy = sum((e,i), u[e,i] * v[e,i])
        """,
        {"x": ("N",), "y": ("N",), "k": ("E", 8, 8), "nodes": ("E", 8)},
        {"nodes": "N"},
        _stiffness,
        ("y", "energy"),
    ),
    "poisson": Operator(
        """
        q[e,i,j,k] = sum((a,m,c), b[i,a] * b[j,m] * b[k,c] * x[nodes[e,a,m,c]])
        r[e,i,j,k] = sum(l, d[k,l] * q[e,i,j,l])
        s[e,i,j,k] = sum(l, d[j,l] * q[e,i,l,k])
        t[e,i,j,k] = sum(l, d[i,l] * q[e,l,j,k])
        wr[e,i,j,k] = g[0,e,i,j,k] * r[e,i,j,k] + g[1,e,i,j,k] * s[e,i,j,k]
        ws[e,i,j,k] = g[1,e,i,j,k] * r[e,i,j,k] + g[2,e,i,j,k] * s[e,i,j,k] + g[3,e,i,j,k] * t[e,i,j,k]
        wt[e,i,j,k] = g[3,e,i,j,k] * s[e,i,j,k] + g[4,e,i,j,k] * t[e,i,j,k]
        w[e,i,j,k] = sum(l, d[l,k] * wr[e,i,j,l] + d[l,j] * ws[e,i,l,k] + d[l,i] * wt[e,l,j,k])
        y[nodes[e,a,m,c]] += sum((i,j,k), b[i,a] * b[j,m] * b[k,c] * w[e,i,j,k])
        """,  # noqa: E501
        {"x": ("N",), "y": ("N",), "b": (4, 3), "d": (4, 4)}
        | {"g": (5, "E", 4, 4, 4), "nodes": ("E", 3, 3, 3)},
        {"nodes": "N"},
        _poisson,
    ),
    "components": Operator(
        """
        u[c,e,i,j] = x[c, nodes[e,i,j]]
        du[0,c,e,i,j] = sum(l, d[i,l] * u[c,e,l,j])
        du[1,c,e,i,j] = sum(l, d[j,l] * u[c,e,i,l])
        w[a,c,e,i,j] = sum(m, g[a,m,e,i,j] * du[m,c,e,i,j])
        y[c, nodes[e,i,j]] += sum(l, d[l,i] * w[0,c,e,l,j] + d[l,j] * w[1,c,e,i,l])
        """,
        {"x": (3, "N"), "y": (3, "N"), "d": (5, 5), "g": (2, 2, "E", 5, 5), "nodes": ("E", 5, 5)},
        {"nodes": "N"},
        _components,
    ),
    "faces": Operator(
        """
        jump[c,e,f,j] = q[c, neighbour[e,f], node[e,f,j]] - q[c, e, own[f,j]]
        p[c,e,i] = q[c,e,i] + dt * sum((f,j), lift[i,f,j] * jump[c,e,f,j]) + (e + i) / E
        """,
        {"q": (2, "E", 6), "lift": (6, 3, 3), "neighbour": ("E", 3), "node": ("E", 3, 3)}
        | {"own": (3, 3), "dt": ()},
        {"neighbour": "E", "node": 6, "own": 6},
        _faces,
    ),
    "system": Operator(
        """
        F[0,e,j] = q[1,e,j]; F[1,e,j] = q[0,e,j] * q[1,e,j] + q[2,e,j]; F[2,e,j] = q[2,e,j]**2
        a[c,e,f,j] = q[c, e, own[f,j]]
        b[c,e,f,j] = q[c, neighbour[e,f], own[f,j]]
        speed[e,f,j] = abs(a[0,e,f,j]) + abs(b[0,e,f,j])
        flux[c,e,f,j] = speed[e,f,j] * (a[c,e,f,j] - b[c,e,f,j]) * weight[e,f]
        rate[c,e,i] = sum(j, d[i,j] * F[c,e,j]) - sum((f,j), lift[i,f,j] * flux[c,e,f,j])
        p[c,e,i] = q[c,e,i] + rate[c,e,i]
        cross[e,i] = rate[0,e,i] * rate[2,e,i]
        """,
        {"q": (3, "E", 6), "d": (6, 6), "lift": (6, 3, 4), "weight": ("E", 3)}
        | {"neighbour": ("E", 3), "own": (3, 4)},
        {"neighbour": "E", "own": 6},
        _system,
        ("p", "cross"),
    ),
    "edges": Operator(
        "y[target[e], i] += sum(j, w[i,j] * x[source[e], j])",
        {"x": ("N", 9), "y": ("N", 7), "w": (7, 9), "source": ("E",), "target": ("E",)},
        {"source": "N", "target": "N"},
        _edges,
        dtype="float32",
    ),
    "channels": Operator(
        "y[target[e], c, i] += sum(j, w[i,j] * x[source[e], c, j])",
        {"x": ("N", 5, 8), "y": ("N", 5, 4), "w": (4, 8), "source": ("E",), "target": ("E",)},
        {"source": "N", "target": "N"},
        _channels,
        dtype="float32",
    ),
    "smoothing": Operator(
        """
        count[nodes[e,i]] += 1
        y[renumber[nodes[e,i]]] += sum(j, m[i,j] * x[nodes[e,j]])
        y[nodes[e,i]] += 2
        y[n] += x[n]
        weighted[n] = y[n] * count[n]
        z[e,i] = sum(j, m[i,j] * weighted[nodes[e,j]])
        """,
        {"x": ("N",), "y": ("N",), "count": ("N",), "m": (5, 5)}
        | {"nodes": ("E", 5), "renumber": ("N",)},
        {"nodes": "N", "renumber": "N"},
        _smoothing,
        ("y", "count", "z"),
        "complex128",
    ),
}
