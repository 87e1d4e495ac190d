"""Making a program from a user's arguments, which are checked here."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from feinsum.errors import ArgumentTypeError, ExpressionError
from feinsum.expr import limits
from feinsum.expr.build import array
from feinsum.expr.program.statements import Target, read_statements
from feinsum.expr.program.tokens import Source, did_you_mean
from feinsum.expr.program.values import Program
from feinsum.expr.values import Array

Declarations: TypeAlias = Iterable[Array] | Mapping[str, Any]


def program(text: str, arrays: Declarations, outputs: Iterable[str] | str | None = None) -> Program:
    """Parse statements such as `y[i] = tanh(sum(j, W[i,j] * x[j]) + c[i])`, to be run fused.

    `arrays` declares the inputs and what `+=` adds to. It is a list of `feinsum.array`s, or maps
    each name to a shape or to `{"shape": ..., "dtype": ...}`. An input of shape `()` is a number
    that comes with each call. `outputs` names the results that a call returns: by default, those
    that are added to and those that nothing reads.
    """
    if not isinstance(text, str):
        raise ArgumentTypeError(f"a program must be text, not {type(text).__name__}")
    limits.check_limit(len(text), limits.MAX_PROGRAM_CHARACTERS, "characters in a program")
    source, declared = Source(text), _by_name(arrays)
    statements, targets = read_statements(source, declared)
    results = _choose_outputs(targets, outputs)
    for target in targets:
        if target.is_accumulator and target.array not in results:
            cause = f"{target.token} is added to, so it must be among the outputs"
            raise source.error(target.token, cause)
    parsed = Program.of(statements, results, declared.values())
    if not any(one.shape for one in (*parsed.arrays.values(), *parsed.accumulators)):
        raise ExpressionError("the outputs of a program must depend on an array that has axes")
    return parsed


def _by_name(arrays: Declarations) -> dict[str, Array]:
    if not isinstance(arrays, Iterable):
        raise ArgumentTypeError(f"arrays must be a list or a mapping, not {type(arrays).__name__}")
    if isinstance(arrays, Mapping):
        return {name: _declared(name, entry) for name, entry in arrays.items()}
    inputs: dict[str, Array] = {}
    for one in arrays:
        if not isinstance(one, Array):
            raise ArgumentTypeError(f"arrays must come from feinsum.array, and {one!r} does not")
        if inputs.setdefault(one.name, one) != one:
            raise ExpressionError(
                f"two different arrays have one name: {inputs[one.name]} and {one}"
            )
    return inputs


def _declared(name: str, entry: Any) -> Array:
    if isinstance(entry, Array):
        return array(name, entry.shape, entry.dtype)
    if getattr(entry, "ndim", 0):
        raise ArgumentTypeError(f"array {name!r} is declared by its shape, and not by its data")
    fields = entry if isinstance(entry, Mapping) else {"shape": entry}
    if "shape" not in fields or not set(fields) <= {"shape", "dtype"}:
        raise ExpressionError(
            f"array {name!r} takes the key 'shape' and perhaps 'dtype', not {list(fields)}"
        )
    return array(name, **fields)


def _choose_outputs(targets: list[Target], given: Iterable[str] | str | None) -> list[Array]:
    if given is None:
        return [one.array for one in targets if one.is_accumulator or not one.is_read]
    if not isinstance(given, Iterable):
        raise ArgumentTypeError(f"outputs must be a list of names, not {given!r}")
    arrays = {one.array.name: one.array for one in targets}
    names = [given] if isinstance(given, str) else list(given)
    for number, name in enumerate(names):
        if not isinstance(name, str):
            raise ArgumentTypeError(f"outputs must be a list of names, and {name!r} is not one")
        if name not in arrays:
            raise ExpressionError(
                f"no statement assigns the output {name!r}{did_you_mean(name, arrays)}"
            )
        if name in names[:number]:
            raise ExpressionError(f"the output {name!r} is listed twice")
    if not names:
        raise ExpressionError("a program needs at least one output")
    return [arrays[name] for name in names]
