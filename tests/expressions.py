"""Short and random expressions, for the tests of look-up."""

import itertools

from feinsum.expr import array, batched_einsum
from feinsum.expr.subscripts import index_names


def make(subscripts, rows, dtypes=None, **extents):
    """An expression from rows such as `["Ax", "Ay"]`. Extents are 2 unless given."""
    terms = subscripts.split("->")[0].split(",")
    dtypes = dtypes or {}
    table = [
        [
            array(name, [extents.get(index, 2) for index in term], dtypes.get(name, "float64"))
            for name, term in zip(row, terms, strict=True)
        ]
        for row in rows
    ]
    return batched_einsum(subscripts, table)


def random_expression(rng, letters="ijkl", extents=(2, 2, 3, "M", "N"), operands=4, rows=5):
    """Drawn from few choices, so that symmetries and coincidences are common."""
    extent = {index: rng.choice(extents) for index in letters}
    terms = [rng.choices(letters, k=rng.randint(0, 3)) for _ in range(operands)]
    terms = rng.choices(terms, k=rng.randint(1, operands))
    used = sorted({index for term in terms for index in term})
    output = rng.sample(used, rng.randint(0, min(2, len(used))))

    def operand(term):
        shape = [extent[index] for index in term]
        dtype = rng.choices(["int64", "float64"], weights=[1, 9])[0]
        return array(f"{rng.randrange(3)}{shape}{dtype}", shape, dtype)

    table = [[operand(term) for term in terms] for _ in range(rng.randint(1, rows))]
    return batched_einsum(",".join(map("".join, terms)) + "->" + "".join(output), table)


def respell(expr, rng):
    """The same expression with new names, in another order."""

    def shuffled(items):
        return rng.sample(list(items), len(items))

    def renaming(old, new):
        return dict(zip(shuffled(old), new, strict=False))

    indices = renaming(expr.extents, index_names())
    names = renaming(expr.arrays, map(str, itertools.count()))
    sizes = renaming(expr.size_parameters, "PQRS")
    terms = shuffled(expr.inputs)
    rows = []
    for row in shuffled(expr.rows):
        by_term = {}
        for term, operand in shuffled(list(zip(expr.inputs, row, strict=True))):
            shape = [sizes.get(extent, extent) for extent in operand.shape]
            by_term.setdefault(term, []).append(array(names[operand.name], shape, operand.dtype))
        rows.append([by_term[term].pop() for term in terms])
    *inputs, output = ("".join(map(indices.get, term)) for term in [*terms, expr.output])
    return batched_einsum(",".join(inputs) + "->" + output, rows)
