"""What the keys of a spec mean."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from feinsum.errors import ProgramError, SpecError
from feinsum.expr.build import array, batched_einsum, check_sizes
from feinsum.expr.data import GivenData, IndexArrays
from feinsum.expr.dtypes import Dtype, parse_dtype
from feinsum.expr.program import Computation, Program, program
from feinsum.expr.spec import nodes
from feinsum.expr.spec.document import LineError, read_documents
from feinsum.expr.subscripts import OperandError, check_operand_count, parse_subscripts
from feinsum.expr.values import Array, BatchedEinsum, Extent, Sizes

_LITERAL_BLOCK = "write 'program: |', and the statements under it"
_KEEP_LINES = f"YAML has joined the program's lines: {_LITERAL_BLOCK}"


@dataclass(frozen=True)
class Spec:
    name: str
    expr: Computation
    sizes: Sizes
    """`sizes` holds values to tune at, for some or all of the size parameters."""
    family: str
    calls: int | None = None
    """This says how often a program ran it, if that was recorded."""
    data: IndexArrays = field(default_factory=dict, compare=False, repr=False)
    """These are the index arrays to tune on."""
    seconds: float | None = None
    """This is the time of all those calls, as far as it is known."""


def load_specs(path: str | os.PathLike[str]) -> list[Spec]:
    """Return the specs in a YAML file, each of whose documents is a spec or a list of them."""
    file = Path(path)
    try:
        return _read_specs(read_documents(file), file)
    except LineError as error:
        raise SpecError(f"{file}:{error.line + 1}: {error}") from None


def _read_specs(documents: list[yaml.Node], file: Path) -> list[Spec]:
    items = [
        item
        for document in documents
        if not nodes.is_null(document)
        for item in (document.value if isinstance(document, yaml.SequenceNode) else [document])
    ]
    if not items:
        raise LineError(0, "the file holds no spec")
    specs: dict[str, Spec] = {}
    for number, item in enumerate(items, 1):
        spec = _read_spec(item, file.stem if len(items) == 1 else f"{file.stem}_{number}", file)
        if spec.name in specs:
            raise nodes.error_at(item, f"an earlier spec is also named {spec.name!r}")
        specs[spec.name] = spec
    return list(specs.values())


def _read_spec(node: yaml.Node, name: str, file: Path) -> Spec:
    optional = ["name", "family", "dtype", "sizes", "data", "calls", "seconds"]
    expr: Computation
    keys = nodes.as_mapping(node, "a spec", "'subscripts: ...'")
    if "program" in keys and "subscripts" in keys:
        raise nodes.error_at(keys["subscripts"].key, "a spec has either 'subscripts' or 'program'")
    if "program" in keys:
        fields = nodes.as_fields(node, "a spec", ["program", "arrays"], [*optional, "outputs"])
        expr = _read_program(fields)
    else:
        fields = nodes.as_fields(
            node, "a spec", ["subscripts", "arrays"], [*optional, "rows", "program"]
        )
        expr = _read_expression(fields)
    given = GivenData(expr, _read_sizes(fields["sizes"], expr) if "sizes" in fields else {})
    if "data" in fields:
        _read_data(fields["data"], given, file.parent)
    return Spec(
        nodes.as_text(fields["name"], "name") if "name" in fields else name,
        expr,
        given.sizes,
        nodes.as_text(fields["family"], "family") if "family" in fields else file.stem,
        nodes.as_count(fields["calls"], "calls") if "calls" in fields else None,
        given.indices,
        nodes.as_amount(fields["seconds"], "seconds") if "seconds" in fields else None,
    )


def _read_program(fields: Mapping[str, yaml.Node]) -> Program:
    source, listed = fields["program"], fields.get("outputs")
    _check_program_text(source)
    outputs = None
    if listed is not None:
        items = listed.value if isinstance(listed, yaml.SequenceNode) else [listed]
        outputs = [nodes.as_text(item, "an output's name") for item in items]
    arrays = _read_arrays(fields).values()
    with nodes.blame(listed or source):
        try:
            return program(source.value, arrays, outputs)
        except ProgramError as error:
            # Only a literal block, which begins on the next line, keeps the file's lines.
            is_literal = getattr(source, "style", None) == "|"
            line = source.start_mark.line + error.line * is_literal
            advice = f"\n{_KEEP_LINES}" if _has_joined_lines(source) else ""
            raise LineError(line, f"in the program, {error}{advice}") from None


def _check_program_text(source: yaml.Node) -> None:
    if isinstance(source, yaml.SequenceNode):
        raise nodes.error_at(source, f"program must be text, not a list: {_LITERAL_BLOCK}")
    if "#" in nodes.as_text(source, "program") and getattr(source, "style", None) == ">":
        raise nodes.error_at(source, f"a comment could hide the next statement. {_KEEP_LINES}")


def _has_joined_lines(source: yaml.Node) -> bool:
    lines = source.end_mark.line - source.start_mark.line + 1
    return lines > 1 and getattr(source, "style", None) != "|"


def _read_arrays(fields: Mapping[str, yaml.Node]) -> dict[str, Array]:
    dtype = _read_dtype(fields, default=parse_dtype("float64"))
    return {name: _read_array(name, entry, dtype) for name, entry in _declarations(fields).items()}


def _declarations(fields: Mapping[str, yaml.Node]) -> dict[str, nodes.KeyValue]:
    return nodes.as_mapping(fields["arrays"], "arrays", "{u: [E, 35]}")


def _read_expression(fields: Mapping[str, yaml.Node]) -> BatchedEinsum:
    text = nodes.as_text(fields["subscripts"], "subscripts")
    with nodes.blame(fields["subscripts"]):
        subscripts = parse_subscripts(text)
    rows = _read_rows(fields, _read_arrays(fields))
    for node, row in rows:
        with nodes.blame(node):
            check_operand_count(subscripts, row)
    with nodes.blame(fields["subscripts"]):
        try:
            return batched_einsum(text, [row for _, row in rows])
        except OperandError as error:
            raise nodes.error_at(_declarations(fields)[error.operand].key, str(error)) from None


def _read_dtype(fields: Mapping[str, yaml.Node], default: Dtype) -> Dtype:
    if "dtype" not in fields:
        return default
    with nodes.blame(fields["dtype"]):
        return parse_dtype(nodes.as_text(fields["dtype"], "dtype"))


def _read_array(name: str, entry: nodes.KeyValue, dtype: Dtype) -> Array:
    shape = entry.value
    if isinstance(shape, yaml.MappingNode):
        fields = nodes.as_fields(shape, f"array {name!r}", ["shape"], ["dtype"])
        shape, dtype = fields["shape"], _read_dtype(fields, default=dtype)
    extents = nodes.as_list(shape, f"the shape of {name!r}", "[E, 35]")
    with nodes.blame(entry.key):
        return array(name, [_read_extent(extent, name) for extent in extents], dtype)


def _read_extent(node: yaml.Node, array_name: str) -> Extent:
    if isinstance(node, yaml.ScalarNode) and node.value.strip().isidentifier():
        return nodes.as_text(node, "an extent")
    return nodes.as_count(node, f"an extent of {array_name!r}, unless it is a name,")


def _read_rows(
    fields: Mapping[str, yaml.Node], arrays: Mapping[str, Array]
) -> list[tuple[yaml.Node, list[Array]]]:
    """Read each row, with the node that gives it."""
    if "rows" not in fields or not arrays:
        return [(fields["arrays"], list(arrays.values()))]
    rows = nodes.as_list(fields["rows"], "rows", "[[A, x], [A, y]]")
    if not rows:
        raise nodes.error_at(fields["rows"], "rows must not be empty")
    return [
        (row, [_look_up(item, arrays) for item in nodes.as_list(row, "each row", "[A, x]")])
        for row in rows
    ]


def _look_up(node: yaml.Node, arrays: Mapping[str, Array]) -> Array:
    name = nodes.as_text(node, "an array's name")
    if name not in arrays:
        hint = nodes.suggest(name, list(arrays))
        raise nodes.error_at(node, f"array {name!r} is not declared under 'arrays'; {hint}")
    return arrays[name]


def _read_data(node: yaml.Node, given: GivenData, folder: Path) -> None:
    files = nodes.as_mapping(node, "data", "{nodes: mesh.npy}")
    for name, entry in files.items():
        text = nodes.as_text(entry.value, f"the file of {name!r}")
        with nodes.blame(entry.value):
            given.add(name, folder / text)
    for name in given.indices:
        with nodes.blame(files[name].value):
            given.check_range(name)


def _read_sizes(node: yaml.Node, expr: Computation) -> Sizes:
    sizes: dict[str, int] = {}
    for name, entry in nodes.as_mapping(node, "sizes", "{E: 1000}").items():
        nodes.check_not_grouped(entry.key)  # YAML reads {E: 100,000} as two keys
        with nodes.blame(entry.key):
            sizes |= check_sizes(expr, {name: nodes.as_count(entry.value, f"size {name!r}")})
    return check_sizes(expr, sizes)
