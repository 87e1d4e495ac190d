"""Tune a gradient, then find and run its kernel through another spelling of the same einsum."""

import numpy as np

import feinsum as fe

J, D = fe.array("J", (3, 3, "E")), fe.array("D", (3, 10, 10))
gradient = fe.batched_einsum("xre,rij,ej->xei", [[J, D, fe.array(u, ("E", 10))] for u in "uv"])
best = fe.tune(gradient, sizes={"E": 5000}, trials=3)  # real use wants a few hundred trials
print(best)

# Other names, and the operands in another order.
G, R = fe.array("G", (3, 3, "K")), fe.array("R", (3, 10, 10))
respelt = fe.batched_einsum("kb,cak,adb->ckd", [[fe.array(f, ("K", 10)), G, R] for f in "pq"])
assert fe.query(respelt)
print(fe.explain(respelt))

# The kernel is right for any number of elements.
rng = np.random.default_rng(0)
g, r = rng.normal(size=(3, 3, 1234)), rng.normal(size=(3, 10, 10))
p, q = rng.normal(size=(2, 1234, 10))
dp, dq = fe.compile(respelt)(G=g, R=r, p=p, q=q)
for result, field in [(dp, p), (dq, q)]:
    np.testing.assert_allclose(result, np.einsum("kb,cak,adb->ckd", field, g, r), atol=1e-11)
print("The results match NumPy's.")
