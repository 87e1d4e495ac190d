"""How an einsum combines its operands' entries, and how it reduces what that gives."""

from typing import Literal, NamedTuple, TypeAlias

Reduction: TypeAlias = Literal["sum", "max", "min"]
Combination: TypeAlias = Literal["multiply", "add"]


class Semiring(NamedTuple):
    reduction: Reduction = "sum"
    combination: Combination = "multiply"

    @property
    def is_ordinary(self) -> bool:
        """Only sums of products may be reordered, padded with zeros, or left to matrix units."""
        return self == ORDINARY

    @property
    def sign(self) -> str:
        """Return what is printed between operands."""
        return " + " if self.combination == "add" else " * "


ORDINARY = Semiring()

SEMIRINGS = (
    ORDINARY,
    Semiring("max", "multiply"),
    Semiring("min", "multiply"),
    Semiring("max", "add"),
    Semiring("min", "add"),
)
