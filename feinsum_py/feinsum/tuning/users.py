"""Users' own spaces in a search: which take part, and how they did."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from feinsum.canonical import canonical_form
from feinsum.device import Device
from feinsum.expr import Sizes
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances, format_settings
from feinsum.spaces.user import UserSpace, UserSpaceKind
from feinsum.store import Outcome, Record, Trial, format_seconds


def open_users_spaces(
    kinds: Sequence[UserSpaceKind],
    expr: Computation,
    sizes: Sizes,
    device: Device,
    allowed: Allowances | None = None,
) -> list[UserSpace]:
    """Open the spaces that have a legal point.

    Errors outside their transformations are raised now.
    """
    form = canonical_form(expr)
    spaces = (kind(form.expr, form.canonical_sizes(sizes), device, allowed) for kind in kinds)
    return [space for space in spaces if space.applies() and space.starting_points()]


def count_outcomes(trials: Iterable[Trial]) -> dict[str, int]:
    return dict(Counter(trial.outcome.value for trial in trials).most_common())


@dataclass(frozen=True)
class UserSpaceSummary:
    """A summary says how a user's space did in one search."""

    space: str
    applies: bool
    trials: tuple[Trial, ...]
    best_seconds: float | None
    """This is its time in the finals, where it compares with the winner's."""

    @classmethod
    def of(
        cls,
        name: str,
        opened: Sequence[UserSpace],
        trials: Sequence[Trial],
        finalists: Sequence[Record],
    ) -> Self:
        applies = any(space.name == name for space in opened)
        best = next((record.seconds for record in finalists if record.space == name), None)
        return cls(name, applies, tuple(trial for trial in trials if trial.space == name), best)

    @property
    def complaint(self) -> str | None:
        """Say what its author should know. Points that the device has no room for are no fault."""
        if not self.applies:
            return "does not apply, or has no legal point"
        failed = [trial for trial in self.trials if trial.seconds is None]
        faults = [
            one for one in failed if one.outcome not in (Outcome.ILLEGAL, Outcome.NOT_ALLOWED)
        ]
        if not (worst := faults or (failed if len(failed) == len(self.trials) else [])):
            return None
        return (
            f"failed in {len(worst)} of {len(self.trials)} trials; "
            f"at ({format_settings(worst[0].params)}), {worst[0].outcome}: {worst[0].message}"
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "space": self.space,
            "applies": self.applies,
            "outcomes": count_outcomes(self.trials),
            "best_seconds": self.best_seconds,
            "warning": self.complaint,
        }

    def __str__(self) -> str:
        counts = [f"{count} {outcome}" for outcome, count in count_outcomes(self.trials).items()]
        best = [f"best {format_seconds(self.best_seconds)}"] if self.best_seconds else []
        return f"{self.space}: {', '.join(counts + best) or 'no trials'}"
