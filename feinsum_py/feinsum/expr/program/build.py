"""Making a program from a user's arguments, which are checked here."""

from collections.abc import Iterable

from feinsum.errors import ArgumentTypeError, ExpressionError
from feinsum.expr import limits
from feinsum.expr.program.formulas import Statement
from feinsum.expr.program.parser import Parser, did_you_mean
from feinsum.expr.program.values import Program
from feinsum.expr.values import Array


def program(
    text: str, arrays: Iterable[Array], outputs: Iterable[str] | str | None = None
) -> Program:
    """Parse statements such as `y[i] = tanh(sum(j, W[i,j] * x[j]) + c[i])`, to be run fused.

    `arrays` declares the inputs; one of shape `()` is a number that comes with each call.
    `outputs` names the results that a call returns: by default, those that nothing reads.
    """
    if not isinstance(text, str):
        raise ArgumentTypeError(f"a program must be text, not {type(text).__name__}")
    limits.check_limit(len(text), limits.MAX_PROGRAM_CHARACTERS, "characters in a program")
    inputs = _by_name(arrays)
    statements = Parser(text, inputs).statements()
    parsed = Program.of(statements, _choose_outputs(statements, outputs), declared=tuple(inputs))
    if not parsed.arrays:
        raise ExpressionError("the outputs of a program must depend on an array that has axes")
    return parsed


def _by_name(arrays: Iterable[Array]) -> dict[str, Array]:
    if not isinstance(arrays, Iterable):
        raise ArgumentTypeError(f"arrays must be a list, not {type(arrays).__name__}")
    inputs: dict[str, Array] = {}
    for array in arrays:
        if not isinstance(array, Array):
            raise ArgumentTypeError(f"arrays must come from feinsum.array, and {array!r} does not")
        if inputs.setdefault(array.name, array) != array:
            raise ExpressionError(
                f"two different arrays have one name: {inputs[array.name]} and {array}"
            )
    return inputs


def _choose_outputs(statements: list[Statement], given: Iterable[str] | str | None) -> list[Array]:
    targets = {one.target.name: one.target for one in statements}
    if given is None:
        read = {array for one in statements for array in one.reads}
        return [target for target in targets.values() if target not in read]
    if not isinstance(given, Iterable):
        raise ArgumentTypeError(f"outputs must be a list of names, not {given!r}")
    names = [given] if isinstance(given, str) else list(given)
    for number, name in enumerate(names):
        if not isinstance(name, str):
            raise ArgumentTypeError(f"outputs must be a list of names, and {name!r} is not one")
        if name not in targets:
            raise ExpressionError(
                f"no statement assigns the output {name!r}{did_you_mean(name, targets)}"
            )
        if name in names[:number]:
            raise ExpressionError(f"the output {name!r} is listed twice")
    if not names:
        raise ExpressionError("a program needs at least one output")
    return [targets[name] for name in names]
