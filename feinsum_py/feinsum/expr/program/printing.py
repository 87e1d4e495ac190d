"""Formulas as the text that they were parsed from, or could have been."""

from feinsum.expr.program.formulas import (
    Access,
    Apply,
    Constant,
    Formula,
    Gather,
    Index,
    Reduce,
    Scalar,
    Size,
    Statement,
    substitute,
)

_COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(6)
_INFIX = {
    "less": (" < ", _COMPARISON),
    "less_equal": (" <= ", _COMPARISON),
    "equal": (" == ", _COMPARISON),
    "not_equal": (" != ", _COMPARISON),
    "add": (" + ", _SUM),
    "multiply": (" * ", _PRODUCT),
    "divide": (" / ", _PRODUCT),
    "power": ("**", _POWER),
}


def format_statement(statement: Statement) -> str:
    """Return a line, or one for each component."""
    if statement.into:
        return f"{_within(statement.into)} += {_within(statement.value)}"
    return _assignments(statement.access, statement.value)


def _assignments(target: Formula, value: Formula) -> str:
    match value:
        case Apply("convert", (inner,)):
            return _assignments(target, inner)
        case Apply("select", (Index(name), *choices)):
            return "\n".join(
                _assignments(substitute(target, {name: place}), substitute(choice, {name: place}))
                for place, choice in enumerate(choices)
            )
    return f"{_within(target)} = {_within(value)}"


def _within(formula: Formula, least: int = _COMPARISON) -> str:
    """Print the formula in brackets, unless it binds at least this tightly."""
    text, strength = _format(formula)
    return text if strength >= least else f"({text})"


def _format(formula: Formula) -> tuple[str, int]:
    match formula:
        case Access(array, subscripts) if subscripts:
            return f"{array.name}[{','.join(map(str, subscripts))}]", _ATOM
        case Gather(array, positions) if positions:
            return f"{array.name}[{','.join(map(_within, positions))}]", _ATOM
        case Access(array) | Scalar(array) | Gather(array):
            return array.name, _ATOM
        case Index(name) | Size(name):
            return name, _ATOM
        case Constant(value):
            return repr(value), _SIGN if repr(value).startswith("-") else _ATOM
        case Reduce(reduction, indices, body):
            over = indices[0] if len(indices) == 1 else f"({','.join(indices)})"
            return f"{reduction}({over}, {_within(body)})", _ATOM
    return _format_application(formula)


def _format_application(formula: Apply) -> tuple[str, int]:
    function, (first, *others) = formula.function, formula.arguments
    if function == "convert":
        return _format(first)
    if function == "cast":
        return f"{formula.dtype.name}({_within(first)})", _ATOM
    if function == "select":
        *tested, last = map(_within, others)
        tests = (f"where({_within(first)} == {place}, {one}, " for place, one in enumerate(tested))
        return (f"{''.join(tests)}{last}{')' * len(tested)}", _ATOM) if tested else _format(*others)
    if function == "negative":
        return f"-{_within(first, _SIGN)}", _SIGN
    if function in _INFIX:
        sign, strength = _INFIX[function]
        text = _within(first, strength + (strength in (_COMPARISON, _POWER)))
        for other in others:
            if function == "add" and isinstance(other, Apply) and other.function == "negative":
                text += f" - {_within(other.arguments[0], _PRODUCT)}"
            else:
                text += sign + _within(other, strength + 1)
        return text, strength
    if function in ("maximum", "minimum") and others[1:]:
        others = [Apply(function, tuple(others), formula.dtype)]
    return f"{function}({', '.join(map(_within, (first, *others)))})", _ATOM
