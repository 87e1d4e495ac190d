"""How the bridge refuses instructions."""

from typing import Any

from feinsum.errors import ExpressionError


class MatchError(ExpressionError):
    """A loopy kernel's instructions are not the einsum wanted, or cannot be rescheduled."""


def refusal(instruction: Any, reason: str) -> MatchError:
    return MatchError(f"instruction {instruction.id!r} {reason}")
