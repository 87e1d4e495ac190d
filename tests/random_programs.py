"""Random programs, and an interpreter that takes any program literally."""

from functools import reduce

import numpy as np

import feinsum as fe
from feinsum.expr.dtypes import is_inexact
from feinsum.expr.program import Access, Apply, Constant, Gather, Index, Scalar, Size
from feinsum.expr.program.constants import numpy_function

_EXTENTS = {"e": "E", "i": 5, "j": 5, "r": 2, "o": 1}


_COMPLEX_FUNCTIONS = ["conj({})", "sin(0.5j * {})", "(1j * imag({}))", "((1 + 0j) * real({}))"]


def random_program(generator, dtype="float64"):
    is_real = dtype.startswith("float")
    shapes = {"A": "ij", "u": "ei", "v": "ej", "J": "re", "c": "i", "w": "eor", "g": "ro", "s": ""}
    dtypes = dict.fromkeys(shapes, dtype) | ({} if is_real else {"J": "float64", "v": "float64"})
    arrays = [fe.array(n, [_EXTENTS[i] for i in term], dtypes[n]) for n, term in shapes.items()]

    def access(scope, wanted):
        options = [
            (n, t) for n, t in shapes.items() if _spell(t, scope, wanted, generator) is not None
        ]
        name, term = generator.choice(options[-3:] if generator.random() < 0.4 else options)
        return f"{name}[{','.join(_spell(term, scope, wanted, generator))}]"

    def formula(scope, wanted, depth):
        """It has every index that is `wanted`."""
        kind, unbound = generator.random(), [i for i in _EXTENTS if i not in scope]
        if len(wanted) <= 1 and (depth <= 0 or kind < 0.25):
            return access(scope, wanted)
        if depth > 0 and kind < 0.55 and unbound:
            over = generator.sample(unbound, min(len(unbound), generator.choice((1, 1, 2))))
            reduction = generator.choice(["sum"] * 4 + ["max", "min"] * is_real)
            body = formula(scope + over, wanted + over, depth - 1)
            return f"{reduction}(({','.join(over)}), {body})"
        if depth > 0 and kind < 0.65:
            functions = ["tanh({})", "-({})", "0.5 * {}"] if is_real else _COMPLEX_FUNCTIONS
            return generator.choice(functions).format(formula(scope, wanted, depth - 1))
        left, right = (formula(scope, wanted[k::2], depth - 1) for k in (0, 1))
        forms = ["{} * {}"] * 4 + [
            "({} + {})",
            "({} - {})",
            "{} / (2 + abs({}))",
            "maximum({}, {})" if is_real else "{} * conj({})",
        ]
        return generator.choice(forms).format(left, right)

    lines = []
    for number in range(generator.randint(1, 5)):
        indices = list(generator.choice(["ei", "ei", "ei", "ie", "e", "i", "eij", "rei", ""]))
        lines.append(f"t{number}[{','.join(indices)}] = {formula(indices, indices, 3)} + c[0]")
        shapes[f"t{number}"] = "".join(indices)
    outputs = [
        f"t{n}" for n in range(len(lines)) if n == len(lines) - 1 or generator.random() < 0.4
    ]
    return fe.program("\n".join(lines), arrays, outputs)


def _spell(term, scope, wanted, generator):
    """Subscripts for an array's axes that include the wanted one, if there are any."""
    subscripts, missing = [], list(wanted)
    for axis in term:
        like = [index for index in scope if _EXTENTS[index] == _EXTENTS[axis]]
        if missing and missing[0] in like:
            subscripts.append(missing.pop())
        elif axis == "e" and not like:
            return None
        else:
            subscripts.append(generator.choice(like * 5 + ["0"] * (axis != "e")))
    return None if missing else subscripts


def interpret(statements, values):
    """`values`, which are by name and include any sizes, with the statements' results added."""
    values = dict(values)
    for statement in statements:
        value = _evaluate(statement.value, statement.indices, values)
        if statement.into:
            at, exists = _places(statement.into, statement.indices, values)
            total = np.array(values[statement.result.name])
            *at, value = np.broadcast_arrays(*at, np.where(exists, value, 0))
            np.add.at(total, tuple(at), value)
            value = total
        values[statement.result.name] = value
    return values


def _places(gather, indices, values):
    """The subscripts of a gather, and where it has an entry."""
    at, exists = [], True
    for position in gather.positions:
        at.append(_evaluate(position, indices, values).astype(int))
        exists = exists & (at[-1] >= 0)
        if isinstance(position, Gather):
            exists = exists & _places(position, indices, values)[1]
    return at, exists


def _evaluate(formula, indices, values):
    if isinstance(formula, Size):
        return np.full((1,) * len(indices), values[formula.name])
    if isinstance(formula, Index):
        shape = [-1 if index == formula.name else 1 for index in indices]
        return np.arange(values.get(formula.extent, formula.extent)).reshape(shape)
    if isinstance(formula, Gather):
        at, exists = _places(formula, indices, values)
        return np.where(exists, values[formula.array.name][tuple(at)], 0)
    if isinstance(formula, Constant | Scalar):
        value = formula.value if isinstance(formula, Constant) else values[formula.array.name]
        return np.full((1,) * len(indices), value)
    if isinstance(formula, Access):
        array = values[formula.array.name]
        at = [
            np.arange(n).reshape([n if index == s else 1 for index in indices])
            if s in indices
            else s
            for s, n in zip(formula.subscripts, array.shape, strict=True)
        ]
        return array[tuple(at)] + np.zeros((1,) * len(indices))
    if isinstance(formula, Apply):
        arguments = [_evaluate(one, indices, values) for one in formula.arguments]
        if formula.function == "select":
            return np.choose(arguments[0], arguments[1:])
        if formula.function == "where":
            return np.where(*arguments)
        if formula.function in ("convert", "cast"):  # floats keep all their bits
            return arguments[0] * 1.0 if is_inexact(formula.dtype) else np.trunc(arguments[0] * 1.0)
        function = numpy_function(formula.function)
        return reduce(function, arguments) if arguments[1:] else function(*arguments)
    terms = _evaluate(formula.body, indices + formula.indices, values)
    return getattr(np, formula.reduction)(terms, tuple(range(len(indices), terms.ndim)))
