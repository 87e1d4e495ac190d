"""The canonical spelling of a program in normal form.

Its graph has a tree of nodes for each statement. Arguments of a commutative function have no order.

    size -- index -- axis -- node -- array
              |               |        |
              +---- row ------+--------+
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from feinsum.canonical.graph import GraphBuilder, GraphPart
from feinsum.expr import Array
from feinsum.expr.program import (
    Access,
    Apply,
    Constant,
    Formula,
    Gather,
    Index,
    Program,
    Reduce,
    Scalar,
    Size,
    Statement,
)
from feinsum.expr.program.formulas import (
    COMMUTATIVE,
    children,
    free_extents,
    map_children,
    substitute,
    used_indices,
)
from feinsum.expr.subscripts import index_names

_FormulaPath: TypeAlias = tuple[int, ...]
"""A path is the number of a statement, and then of the argument at each level."""


class Respelt(NamedTuple):
    program: Program
    arrays: Mapping[str, str]
    """`arrays` holds the new name of each array, results and scalars included."""
    sizes: Mapping[str, str]
    ordered: Program
    """This is `program` before it got its new names."""


def respell_program(program: Program) -> Respelt:
    ranks = _rank_parts(program)
    depths: dict[Array, int] = {}
    for statement in program.statements:
        depths[statement.target] = 1 + max((depths.get(a, 0) for a in statement.reads), default=0)
        depths[statement.result] = max(depths.get(statement.result, 0), depths[statement.target])
    numbered = sorted(
        enumerate(program.statements),
        key=lambda pair: (depths[pair[1].target], ranks["row", pair[0]]),
    )
    statements = tuple(
        replace(one, value=_in_order(one.value, (number,), ranks)) for number, one in numbered
    )
    results = dict.fromkeys(one.result for one in statements if one.result in program.results)
    return _rename(Program(statements, tuple(results)))


def _rank_parts(program: Program) -> dict[GraphPart, int]:
    graph = GraphBuilder()
    for name in program.size_parameters:
        graph.add(("size", name), ())
    for array in dict.fromkeys((*program.readers, *program.scalars, *program.accumulators)):
        shape = ["?" if isinstance(extent, str) else str(extent) for extent in array.shape]
        graph.add(("array", array.name), (str(array in program.results), array.dtype.name, *shape))
    for number, statement in enumerate(program.statements):
        row: GraphPart = ("row", number)
        graph.add(row, (), ("array", statement.target.name))
        value, into = statement.value, statement.into
        extents = free_extents(value.body if isinstance(value, Reduce) else value)
        for index, extent in (extents | (free_extents(into) if into else {})).items():
            axis = statement.indices.index(index) if index in statement.indices else -1
            sizes: list[GraphPart] = [("size", extent)] if isinstance(extent, str) else []
            graph.add(("index", (number, index)), (axis,), row, *sizes)
        _add_formula(graph, value, (number,), row, -1)
        if into:
            _add_formula(graph, into, (number, -1), row, -1)
    return graph.ranks()


def _add_formula(
    graph: GraphBuilder, formula: Formula, path: _FormulaPath, above: GraphPart, place: int
) -> None:
    node: GraphPart = ("node", path)
    colour = (len(path), place, _label(formula), formula.dtype.name)
    graph.add(node, colour, above, *_named_by(formula, path[0]))
    for axis, extent in enumerate(formula.array.shape if isinstance(formula, Gather) else ()):
        if isinstance(extent, str):
            graph.add(("axis", (path, axis)), (axis, -1), node, ("size", extent))
    for axis, subscript in enumerate(formula.subscripts if isinstance(formula, Access) else ()):
        if isinstance(subscript, str):
            graph.add(("axis", (path, axis)), (axis, -1), node, ("index", (path[0], subscript)))
        else:
            graph.add(("axis", (path, axis)), (axis, subscript), node)
    for number, child in enumerate(children(formula)):
        _add_formula(graph, child, (*path, number), node, -1 if _commutes(formula) else number)


def _named_by(formula: Formula, row: int) -> list[GraphPart]:
    match formula:
        case Access(array) | Scalar(array) | Gather(array):
            return [("array", array.name)]
        case Index(name):
            return [("index", (row, name))]
        case Size(name):
            return [("size", name)]
    return []


def _label(formula: Formula) -> str:
    match formula:
        case Apply(function):
            return function
        case Reduce(reduction):
            return reduction
        case Constant(value):
            return repr(value)
        case Index(extent=int(extent)):
            return f"Index {extent}"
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
    kinds: Mapping[str, Iterable[Array]] = {
        "A": program.arrays.values(),
        "S": program.scalars,
        "T": program.definitions,
        "Y": program.accumulators,
    }
    names = {one.name: f"{p}{n}" for p, arrays in kinds.items() for n, one in enumerate(arrays)}
    sizes = {name: f"N{number}" for number, name in enumerate(program.size_parameters)}

    def renamed(array: Array) -> Array:
        shape = tuple(sizes[n] if isinstance(n, str) else n for n in array.shape)
        return Array(names[array.name], shape, array.dtype)

    def with_new_names(formula: Formula) -> Formula:
        match formula:
            case Access(array) | Scalar(array) | Gather(array):
                formula = replace(formula, array=renamed(array))
            case Index(name, str(extent)):
                return Index(name, sizes[extent])
            case Size(name):
                return Size(sizes[name])
        return map_children(formula, with_new_names)

    def respelt(statement: Statement) -> Statement:
        used = used_indices(statement.value)
        indices = dict(zip(dict.fromkeys((*statement.indices, *used)), index_names(), strict=False))
        value = with_new_names(substitute(statement.value, indices))
        if isinstance(value, Reduce):
            value = replace(value, indices=tuple(indices.values())[len(statement.indices) :])
        into = statement.into and with_new_names(substitute(statement.into, indices))
        assert into is None or isinstance(into, Gather)
        own = tuple(indices[index] for index in statement.indices)
        return Statement(renamed(statement.target), own, value, into)

    statements, results = map(respelt, program.statements), map(renamed, program.results)
    canonical = Program(tuple(statements), tuple(results), is_normal=True)
    return Respelt(canonical, names, sizes, program)
