"""In C[16,8] += A[16,depth] B[depth,8] on tensor cores, each lane of a warp holds fragments."""

from dataclasses import dataclass

from feinsum.codegen.indexing import Expression
from feinsum.codegen.tensor_cores import MmaInstruction

LANES = 32
ACCUMULATOR_SLOTS = 4
_LANES_ALONG_DEPTH = 4


@dataclass(frozen=True)
class Fragments:
    """This maps a lane and a slot of its fragment to a row or column, and a step of the sum.

    Tensor cores exchange operands between lanes. The portable definition cannot, so there each
    lane holds every step of its own rows and columns.

    The hardware does not mind which row is which, so long as A and C agree, nor which column or
    step. That freedom serves to avoid bank conflicts and partly written sectors, and to give each
    lane adjacent steps, which one wide load can fetch.
    """

    instruction: MmaInstruction
    native: bool
    row_spacing: int = 1
    """Rows that a half-warp touches together lie this far apart: 1, 2 or 4."""
    adjacent_columns: bool = False
    """If set, neighbouring lanes, not the slots of one lane, hold neighbouring columns of C."""

    @property
    def steps_per_lane(self) -> int:
        return self.instruction.depth // _LANES_ALONG_DEPTH

    def operand_slots(self, side: int) -> int:
        """Give the length of a lane's fragment of A (side 0) or of B (side 1)."""
        return (2, 1)[side] * self.steps_per_lane if self.native else 2 * self.instruction.depth

    def operand(
        self, side: int, lane: Expression, slot: Expression
    ) -> tuple[Expression, Expression]:
        """Give the (row, step) of an entry of A, or the (column, step) of an entry of B."""
        held = self.steps_per_lane if self.native else self.instruction.depth
        which, step = (slot, 0) if held == 1 else (slot // held, slot % held)
        if not self.native:
            return self._column(lane % 4, which) if side else self._row(lane, which), step
        line = self._column(lane // 8, lane // 4 % 2) if side else self._row(lane, which)
        return line, lane % 4 * held + step

    def accumulator(self, lane: Expression, slot: Expression) -> tuple[Expression, Expression]:
        """Give the (row, column) of an entry of C."""
        return self._row(lane, slot // 2), self._column(lane % 4, slot % 2)

    def _row(self, lane: Expression, half: Expression) -> Expression:
        if self.row_spacing == 1:
            return lane // 4 + 8 * half
        between_halves = {2: 8, 4: 2}[self.row_spacing]
        return self.row_spacing * (lane // 4 % 4) + lane // 16 + between_halves * half

    def _column(self, pair: Expression, member: Expression) -> Expression:
        return pair + 4 * member if self.adjacent_columns else 2 * pair + member
