"""What is left of an einsum without its extents, dtypes and rows."""

from dataclasses import dataclass
from functools import lru_cache

from feinsum.canonical.form import compute_form
from feinsum.expr import BatchedEinsum, Indices, array


@dataclass(frozen=True)
class Structure:
    """Einsums with one key list their corresponding indices and operands in the same order."""

    key: str
    indices: Indices
    operands: tuple[int, ...]
    """The operands are given as positions in a row."""


@lru_cache(maxsize=1024)
def structure_of(inputs: tuple[Indices, ...], output: Indices) -> Structure:
    row = tuple(array(str(position), [2] * len(term)) for position, term in enumerate(inputs))
    form = compute_form(BatchedEinsum(inputs, output, (row,)))
    return Structure(form.key, tuple(form.indices.values()), tuple(map(int, form.arrays.values())))
