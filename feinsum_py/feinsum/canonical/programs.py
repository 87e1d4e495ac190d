"""The canonical spelling of a program in normal form.

Its graph has a tree of nodes for each statement. Arguments of a commutative function have no order.

    size -- index -- axis -- node -- array
              |               |        |
              +---- row ------+--------+
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from feinsum.canonical.graph import GraphBuilder, GraphPart
from feinsum.expr import Array
from feinsum.expr.program import (
    Access,
    Apply,
    Constant,
    Formula,
    Program,
    Reduce,
    Scalar,
    Statement,
)
from feinsum.expr.program.formulas import (
    COMMUTATIVE,
    accesses,
    children,
    free_extents,
    map_children,
    substitute,
)
from feinsum.expr.subscripts import index_names

_FormulaPath: TypeAlias = tuple[int, ...]
"""A path is the number of a statement, and then of the argument at each level."""


class Respelt(NamedTuple):
    program: Program
    arrays: Mapping[str, str]
    """`arrays` holds the new name of each array, results and scalars included."""
    sizes: Mapping[str, str]


def respell_program(program: Program) -> Respelt:
    ranks = _rank_parts(program)
    depths: dict[Array, int] = {}
    for statement in program.statements:
        depths[statement.target] = 1 + max((depths.get(a, 0) for a in statement.reads), default=0)
    numbered = sorted(
        enumerate(program.statements),
        key=lambda pair: (depths[pair[1].target], ranks["row", pair[0]]),
    )
    statements = tuple(
        replace(one, value=_in_order(one.value, (number,), ranks)) for number, one in numbered
    )
    results = tuple(one.target for one in statements if one.target in program.results)
    return _rename(Program(statements, results))


def _rank_parts(program: Program) -> dict[GraphPart, int]:
    graph = GraphBuilder()
    for name in program.size_parameters:
        graph.add(("size", name), ())
    for array in (*program.readers, *program.scalars):
        shape = ["?" if isinstance(extent, str) else str(extent) for extent in array.shape]
        graph.add(("array", array.name), (str(array in program.results), array.dtype.name, *shape))
    for number, statement in enumerate(program.statements):
        row: GraphPart = ("row", number)
        graph.add(row, (), ("array", statement.target.name))
        value = statement.value
        for index, extent in free_extents(
            value.body if isinstance(value, Reduce) else value
        ).items():
            axis = statement.indices.index(index) if index in statement.indices else -1
            sizes: list[GraphPart] = [("size", extent)] if isinstance(extent, str) else []
            graph.add(("index", (number, index)), (axis,), row, *sizes)
        _add_formula(graph, value, (number,), row, -1)
    return graph.ranks()


def _add_formula(
    graph: GraphBuilder, formula: Formula, path: _FormulaPath, above: GraphPart, place: int
) -> None:
    node: GraphPart = ("node", path)
    arrays: list[GraphPart] = (
        [("array", formula.array.name)] if isinstance(formula, Access | Scalar) else []
    )
    graph.add(node, (len(path), place, _label(formula), formula.dtype.name), above, *arrays)
    for axis, subscript in enumerate(formula.subscripts if isinstance(formula, Access) else ()):
        if isinstance(subscript, str):
            graph.add(("axis", (path, axis)), (axis, -1), node, ("index", (path[0], subscript)))
        else:
            graph.add(("axis", (path, axis)), (axis, subscript), node)
    for number, child in enumerate(children(formula)):
        _add_formula(graph, child, (*path, number), node, -1 if _commutes(formula) else number)


def _label(formula: Formula) -> str:
    match formula:
        case Apply(function):
            return function
        case Reduce(reduction):
            return reduction
        case Constant(value):
            return repr(value)
    return type(formula).__name__


def _commutes(formula: Formula) -> bool:
    return isinstance(formula, Apply) and formula.function in (*COMMUTATIVE, "equal", "not_equal")


def _in_order(formula: Formula, path: _FormulaPath, ranks: Mapping[GraphPart, int]) -> Formula:
    numbers = list(range(len(children(formula))))
    if _commutes(formula):
        numbers.sort(key=lambda number: ranks["node", (*path, number)])
    ordered = (_in_order(children(formula)[n], (*path, n), ranks) for n in numbers)
    return map_children(formula, lambda _: next(ordered))


def _rename(program: Program) -> Respelt:
    kinds = {"A": program.arrays.values(), "S": program.scalars, "T": program.definitions}
    names = {one.name: f"{p}{n}" for p, arrays in kinds.items() for n, one in enumerate(arrays)}
    sizes = {name: f"N{number}" for number, name in enumerate(program.size_parameters)}

    def renamed(array: Array) -> Array:
        shape = tuple(sizes[n] if isinstance(n, str) else n for n in array.shape)
        return Array(names[array.name], shape, array.dtype)

    def with_new_arrays(formula: Formula) -> Formula:
        if isinstance(formula, Access | Scalar):
            return replace(formula, array=renamed(formula.array))
        return map_children(formula, with_new_arrays)

    def respelt(statement: Statement) -> Statement:
        used = (index for access in accesses(statement.value) for index in access.indices)
        indices = dict(zip(dict.fromkeys((*statement.indices, *used)), index_names(), strict=False))
        value = with_new_arrays(substitute(statement.value, indices))
        if isinstance(value, Reduce):
            value = replace(value, indices=tuple(indices.values())[len(statement.indices) :])
        return Statement(
            renamed(statement.target), tuple(map(indices.__getitem__, statement.indices)), value
        )

    statements, results = map(respelt, program.statements), map(renamed, program.results)
    return Respelt(Program(tuple(statements), tuple(results), is_normal=True), names, sizes)
