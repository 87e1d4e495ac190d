"""The software pipeline loads into shared memory some steps ahead of the arithmetic."""

from dataclasses import dataclass

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.indexing import Expression
from feinsum.device import Device, Feature
from feinsum.kernels.pieces.copies import load_tile
from feinsum.kernels.pieces.layout import Cut
from feinsum.kernels.pieces.views import GlobalView, SharedView

_DEEPEST = 4


def pipeline_depths(device: Device, least: int) -> tuple[int, ...]:
    """List the depths from `least` on. Only asynchronous copies gain from running further ahead."""
    deepest = _DEEPEST if Feature.ASYNC_COPY in device.features else least
    return tuple(range(least, deepest + 1))


@dataclass(frozen=True)
class SoftwarePipeline:
    """A kernel loads the tiles of each step as one group, `depth` steps before it reads them.

    Each tile has a ring of copies in shared memory, so that one is filled while another is read.
    """

    depth: int
    fetches_lines: bool = False
    """If set, a load brings the rest of its line into the last cache."""

    def copies(self, is_spent_early: bool = False) -> int:
        """Count a ring's copies. A tile that is spent in mid-step is refilled there and then."""
        return self.depth if self.depth and is_spent_early else self.depth + 1

    def next_turn(self, turn: Expression) -> Expression:
        return (turn + 1) % self.copies()

    def load(self, source: GlobalView, target: SharedView, cut: Cut) -> None:
        """Start to load a tile of the open group."""
        load_tile(source, target, cut, self.fetches_lines)

    def commit(self, builder: KernelBuilder) -> None:
        """Close the group. Every step must close one, even if it is empty."""
        builder.call("commit_loads")

    def wait(self, builder: KernelBuilder) -> None:
        """Wait until the whole block sees the oldest group, and has done with the step before."""
        builder.call("wait_for_loads", (), max(0, self.depth - 1))
        builder.barrier()
