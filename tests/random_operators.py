"""Random programs with gathers, additions, components and functions, and their meaning.

The meaning owes nothing to the parser: Python evaluates the text, with each index as a NumPy grid.
"""

import math
import re
from typing import NamedTuple

import numpy as np

import feinsum as fe

SIZES = {"E": 13, "N": 11}
_EXTENTS = {"e": "E", "n": "N", "i": 4, "j": 4, "c": 2, "k": 3}
"""Only functions use the index k."""
_AXES = {"x": "n", "q": "cn", "u": "ei", "J": "e", "A": "ij", "w": "c", "g": "k"}
_ACCUMULATORS = {"y": "n", "z": "cn", "m": "ei", "total": ""}
_INDEX_ARRAYS = {
    "nodes": ("ei", "n", "int32"),
    "nbr": ("ec", "e", "int64"),
    "turn": ("ci", "i", "int8"),
    "owner": ("n", "e", "uint16"),
}
"""Each has its own axes, the axis into which it points, and its dtype."""
_DEFINITIONS = """def blend(a, b) = a * b - 0.5 * a
def series(a) = sum((k,), g[k] * tanh(blend(a, k)))"""
_FORMS = (
    *["{} * {}"] * 5,
    *("({} + {})", "({} - {})", "maximum({}, {})", "blend({}, {})", "atan2({}, 2 + abs({}))"),
)


class Operator(NamedTuple):
    statements: list[str]
    outputs: list[str]

    @property
    def text(self):
        return "\n".join([_DEFINITIONS, *self.statements])

    @property
    def arrays(self):
        arrays = {name: _shape(axes) for name, axes in (_AXES | _ACCUMULATORS).items()}
        for name, (axes, _, dtype) in _INDEX_ARRAYS.items():
            arrays[name] = {"shape": _shape(axes), "dtype": dtype}
        return arrays

    @property
    def program(self):
        return fe.program(self.text, self.arrays, self.outputs)

    def expected(self, inputs):
        arrays = {name: _Entries(value.copy()) for name, value in inputs.items()}
        grids = dict(zip(_EXTENTS, np.ix_(*map(range, _shape(_EXTENTS, SIZES))), strict=True))
        scope = {**vars(np), "erf": np.vectorize(math.erf), "sum": _sum, **SIZES, **grids, **arrays}
        exec(re.sub(r"def (\w+)\((.*?)\) =", r"\1 = lambda \2:", _DEFINITIONS), scope)
        for statement in self.statements:
            left, sign, right = statement.split(" ", 2)
            name, _, subscripts = left.partition("[")
            at, value = eval(f"[{subscripts or ']'}", scope), eval(right, scope)
            if sign == "+=":
                scope[name].add(at, value)
            else:
                shape = [2 if isinstance(one, int) else one.size for one in at]
                scope.setdefault(name, _Entries(np.zeros(shape))).add(at, value)
        return [scope[name].array for name in self.outputs]


def operator_inputs(seed):
    """Every array, with a value to start from for each accumulator."""
    generator, inputs = np.random.default_rng(seed), {}
    for name, axes in (_AXES | _ACCUMULATORS).items():
        inputs[name] = generator.uniform(-1, 1, _shape(axes, SIZES))
    for name, (axes, into, dtype) in _INDEX_ARRAYS.items():
        lowest = 0 if dtype.startswith("u") else -1
        inputs[name] = generator.integers(lowest, *_shape(into, SIZES), _shape(axes, SIZES), dtype)
    return inputs


def random_operator(generator):
    return _Writer(generator).operator()


class _Writer:
    def __init__(self, generator):
        self._random = generator
        self._readable = dict(_AXES)
        del self._readable["g"]

    def operator(self):
        lines, outputs, pick = [], [], self._random.choice
        for number in range(self._random.randint(1, 3)):
            name, axes = f"t{number}", pick(["ei", "ei", "cei", "eic", "n", "cn", "e"])
            for place in "01" if "c" in axes else "c":
                own = list(axes.replace("c", ""))
                value = self._formula(own, own[: 1 if place == "1" else None], 2)
                if place == "1" and self._random.random() < 0.5:
                    value += f" * {name}[{','.join(axes).replace('c', '0')}]"
                lines.append(f"{name}[{','.join(axes).replace('c', place)}] = {value}")
            self._readable[name] = axes
            outputs += [name] * (self._random.random() < 0.3)
        for name in self._random.sample(list(_ACCUMULATORS), pick([1, 1, 2])):
            lines += [self._addition(name) for _ in range(pick([1, 1, 2]))]
            outputs.append(name)
            if axes := _ACCUMULATORS[name]:
                self._readable[name] = axes
        if self._random.random() < 0.5:
            axes = list(pick(["n", "ei", "e"]))
            lines.append(f"last[{','.join(axes)}] = {self._formula(axes, axes, 1)}")
            outputs.append("last")
        return Operator(lines, outputs)

    def _addition(self, name):
        left = self._entry(name, _ACCUMULATORS[name], list(self._random.choice(["eic", "nci"])))
        scope = _indices_of(left)
        return f"{left} += {self._formula(scope, scope[: self._random.choice([1, 3, 3])], 2)}"

    def _formula(self, scope, wanted, depth):
        """It has every index that is `wanted`."""
        kind, unbound = self._random.random(), [one for one in "eijc" if one not in scope]
        if not scope or (depth > 0 and kind < 0.4 and unbound):
            over = self._random.sample(unbound, self._random.randint(1, min(2, len(unbound))))
            return (
                f"sum(({','.join(over)},), {self._formula(scope + over, wanted + over, depth - 1)})"
            )
        if depth > 0 and kind < 0.6:
            index = self._random.choice(scope)
            forms = ["erf({})", "series({})", "{} / N", f"({{}} + {index} / E)", "-({})"]
            forms += [f"where({index} == 1, 2, {{}})", f"{{}} * sign(floor({index} / 2) - 0.5)"]
            return self._random.choice(forms).format(self._formula(scope, wanted, depth - 1))
        if len(wanted) <= 1 or depth <= 0:
            for _ in range(60):
                recent = list(self._readable)[-2 if self._random.random() < 0.4 else 0 :]
                name = self._random.choice(recent)
                entry = self._entry(name, self._readable[name], scope)
                if "?" not in entry and set(wanted) <= set(_indices_of(entry)):
                    return entry
        parts = (self._formula(scope, wanted[k::2], depth - 1) for k in (0, 1))
        return self._random.choice(_FORMS).format(*parts)

    def _entry(self, name, axes, scope, depth=2):
        subscripts = ",".join(self._subscript(axis, scope, depth) for axis in axes)
        return f"{name}[{subscripts}]" if axes else name

    def _subscript(self, axis, scope, depth):
        """Give "?" if there is none."""
        options = [index for index in scope if _EXTENTS[index] == _EXTENTS[axis]] * 4
        options += ["1"] * isinstance(_EXTENTS[axis], int)
        for name, (axes, into, _) in _INDEX_ARRAYS.items():
            if depth and _EXTENTS[into] == _EXTENTS[axis]:
                options.append(self._entry(name, axes, scope, depth - 1))
        return self._random.choice([one for one in options if "?" not in one] or ["?"])


def _indices_of(entry):
    return list(dict.fromkeys(re.findall(r"\b[enijc]\b", entry)))


def _shape(axes, sizes=None):
    return tuple((sizes or {}).get(_EXTENTS[axis], _EXTENTS[axis]) for axis in axes)


def _sum(grids, terms):
    return terms.sum(tuple(int(np.argmax(grid.shape)) for grid in grids), keepdims=True)


class _Entries:
    """An array that has no entry at a negative place. An index array then gives -1."""

    def __init__(self, array):
        self.array = np.asarray(array)

    def __getitem__(self, at):
        at = np.broadcast_arrays(*(at if isinstance(at, tuple) else [at]))
        is_index = self.array.dtype.kind != "f"
        entries = self.array[tuple(at)].astype(int if is_index else float)
        return np.where(np.min(at, axis=0) >= 0, entries, -1 if is_index else 0)

    def add(self, at, value):
        if not at:
            self.array += np.sum(value)
            return
        *at, value = np.broadcast_arrays(*at, value)
        np.add.at(self.array, tuple(at), np.where(np.min(at, axis=0) >= 0, value, 0))
