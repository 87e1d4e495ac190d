"""Ways to break a loaded kernel through its arguments, whichever space made it."""

import numpy as np

from feinsum.expr import resolve_shape


class Mutant:
    """Runs a right kernel on altered arguments, which is what a wrong one would do."""

    def __init__(self, loaded, expr, alter=None, name=None, shorter=0):
        self.recipe = loaded.recipe
        self._loaded, self._expr = loaded, expr
        self._alter, self._name, self._shorter = alter, name, shorter

    def run(self, inputs, outputs, sizes, scalars=()):
        backend, inputs = self._loaded.backend, list(inputs)
        if self._alter:
            array, k = self._expr.arrays[self._name], list(self._expr.arrays).index(self._name)
            host = np.empty(resolve_shape(array.shape, sizes), array.dtype)
            backend.read(inputs[k], host)
            inputs[k] = backend.allocate(host.nbytes)
            backend.write(inputs[k], np.ascontiguousarray(self._alter(host)))
        sizes = {name: n - self._shorter for name, n in sizes.items()}
        self._loaded.run(inputs, outputs, sizes, scalars)
        backend.synchronize()


def drop_last_term(operand):
    operand[..., -1] = 0
    return operand


def swap_indices(operand):
    """The last two axes of one length."""
    *_, first, second = (k for k, n in enumerate(operand.shape) if operand.shape.count(n) > 1)
    return operand.swapaxes(first, second)


def mutants_of(loaded, expr, name):
    """`name` is an operand with two axes of one length."""
    return {
        "a dropped term": Mutant(loaded, expr, drop_last_term, name),
        "swapped indices": Mutant(loaded, expr, swap_indices, name),
        "a skipped tile": Mutant(loaded, expr, shorter=4),
    }
