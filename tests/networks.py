"""Tensor networks of many small operands."""

import itertools

import numpy as np

from feinsum.expr import array, einsum
from feinsum.expr.subscripts import index_names


def overlap(sites, bond=3):
    """The inner product of two matrix product states: 2 * `sites` operands, open at both ends."""
    names = index_names()
    upper, lower, physical = (list(itertools.islice(names, sites + 1)) for _ in range(3))
    terms = [row[n] + physical[n] + row[n + 1] for n in range(sites) for row in (upper, lower)]
    result = upper[0] + lower[0] + upper[-1] + lower[-1]
    operands = [array(f"T{n}", (bond, 2, bond)) for n in range(2 * sites)]
    return einsum(f"{','.join(terms)}->{result}", *operands)


def overlap_by_numpy(inputs):
    tensors = list(inputs.values())
    bond = len(tensors[0])
    result = np.eye(bond * bond).reshape((bond,) * 4)
    for upper, lower in zip(tensors[::2], tensors[1::2], strict=True):
        result = np.einsum("abcd,cpe,dpf->abef", result, upper, lower)
    return result


def random_network(generator, operands, extents):
    """With indices of one to three operands, some in the output, and perhaps in several pieces."""
    terms, output, lengths = [[] for _ in range(operands)], [], {}
    for index in itertools.islice(index_names(), generator.randint(operands, 2 * operands)):
        lengths[index] = generator.choice(extents)
        for term in generator.sample(terms, min(operands, generator.choice([1, 2, 2, 2, 2, 3]))):
            term.append(index)
        if generator.random() < 0.15:
            output.append(index)
    arrays = [array(f"T{n}", tuple(map(lengths.get, term))) for n, term in enumerate(terms)]
    return einsum(f"{','.join(map(''.join, terms))}->{''.join(output)}", *arrays)
