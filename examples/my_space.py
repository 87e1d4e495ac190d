"""A space of one's own, for operators that are applied to many small elements.

Tune it with `feinsum-tune examples/dg_grad.yaml --space examples/my_space.py`.
As a script, this file checks the space against NumPy.
"""

import loopy as lp

import feinsum as fe


class ElementTiles(fe.TransformSpace):
    """A group for each tile of elements, and a thread for each entry along the last axis."""

    def applies(self):
        element, output = self.roles.element, self.roles.output
        return element is not None and element != output[-1]

    def parameters(self):
        return {"tile": [8, 1, 2, 4, 16, 32], "prefetch": [True, False]}

    def is_legal(self, params):
        threads = params["tile"] * self.extents[self.roles.output[-1]]
        return threads <= self.device.limits.threads_per_block

    def transform(self, t_unit, params):
        element, last = self.roles.element, self.roles.output[-1]
        t_unit = lp.split_iname(t_unit, element, params["tile"], outer_tag="g.0", inner_tag="l.1")
        t_unit = lp.tag_inames(t_unit, {last: "l.0"})
        if not params["prefetch"]:
            return t_unit
        for name, indices in self.roles.arrays.items():
            if element not in indices:  # an operator, which all elements share
                t_unit = lp.add_prefetch(
                    t_unit,
                    name,
                    indices,
                    fetch_outer_inames=f"{element}_outer",
                    default_tag="l.auto",
                )
        return t_unit


if __name__ == "__main__":
    from feinsum.testing import check_space

    J, D, u = fe.array("J", (3, 3, "E")), fe.array("D", (3, 10, 10)), fe.array("u", ("E", 10))
    for point in check_space(ElementTiles, fe.einsum("xre,rij,ej->xei", J, D, u), points=4):
        print("right:", point)
