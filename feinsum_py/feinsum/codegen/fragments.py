"""Which matrix entries each lane of a warp holds for `mma_float64`: C[16,8] += A[16,4] B[4,8]."""

from dataclasses import dataclass

from feinsum.codegen.indexing import Expression

LANES = 32
ROWS, COLUMNS, DEPTH = 16, 8, 4
ACCUMULATOR_SLOTS = 4


@dataclass(frozen=True)
class Fragments:
    """Maps a lane and a slot of its fragment to a row or column, and a step of the sum.

    Tensor cores exchange operands between lanes. The portable definition cannot, so there each
    lane holds all four steps of its own rows and columns.

    The hardware does not mind which row is which, so long as A and C agree, nor which column.
    That freedom serves to avoid bank conflicts and partly written sectors.
    """

    native: bool
    row_spacing: int = 1
    """Rows that a half-warp touches together lie this far apart: 1, 2 or 4."""
    adjacent_columns: bool = False
    """Whether neighbouring lanes, not the slots of one lane, hold neighbouring columns of C."""

    def operand_slots(self, side: int) -> int:
        """The length of a lane's fragment of A (side 0) or of B (side 1)."""
        return (2, 1)[side] if self.native else 2 * DEPTH

    def operand(
        self, side: int, lane: Expression, slot: Expression
    ) -> tuple[Expression, Expression]:
        """The (row, step) of an entry of A, or the (column, step) of an entry of B."""
        if not self.native:
            line = self._column(lane % 4, slot // DEPTH) if side else self._row(lane, slot // DEPTH)
            return line, slot % DEPTH
        return self._column(lane // 8, lane // 4 % 2) if side else self._row(lane, slot), lane % 4

    def accumulator(self, lane: Expression, slot: Expression) -> tuple[Expression, Expression]:
        """The (row, column) of an entry of C."""
        return self._row(lane, slot // 2), self._column(lane % 4, slot % 2)

    def _row(self, lane: Expression, half: Expression) -> Expression:
        if self.row_spacing == 1:
            return lane // 4 + 8 * half
        return (
            self.row_spacing * (lane // 4 % 4) + lane // 16 + {2: 8, 4: 2}[self.row_spacing] * half
        )

    def _column(self, pair: Expression, member: Expression) -> Expression:
        return pair + 4 * member if self.adjacent_columns else 2 * pair + member
