"""What a search came to."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from feinsum.store import Record, Trial
from feinsum.tuning.users import UserSpaceSummary, count_outcomes

Ending: TypeAlias = Literal["trials", "seconds", "near_floor", "exhausted"]


@dataclass(frozen=True)
class Result:
    """A result says what came of tuning one einsum."""

    finalists: tuple[Record, ...]
    """The fastest finalist comes first."""
    trials: tuple[Trial, ...]
    """Those of its steps come first."""
    default_seconds: float | None
    """This is never below the best time, and None if the untuned default failed."""
    elapsed: float
    ended_by: Ending
    steps: tuple[Record, ...] = ()
    """This holds the best record of each step that was tuned for it."""
    showings: tuple[UserSpaceSummary, ...] = ()
    """These say how each of the user's spaces did."""
    step_trials: int = 0
    """This many of the trials were of its steps, and are stored under those."""

    @property
    def best(self) -> Record:
        return self.finalists[0]

    @property
    def outcomes(self) -> dict[str, int]:
        return count_outcomes(self.trials)

    @property
    def trials_per_second(self) -> float:
        return len(self.trials) / self.elapsed

    def followed_by(self, late: "Result") -> "Result":
        """Join a later search of the same einsum, which has timed this one's winners again."""
        default = late.default_seconds
        # A chain's default is no longer untuned once its steps have records, so the earlier time
        # counts, unless the device has since slowed so much that the two do not compare.
        if self.steps and (self.default_seconds or math.inf) >= late.best.seconds:
            default = self.default_seconds
        return replace(
            late,
            trials=self.trials + late.trials,
            default_seconds=default,
            elapsed=self.elapsed + late.elapsed,
            steps=self.steps + late.steps,
            step_trials=self.step_trials + late.step_trials,
            showings=tuple(
                replace(new, trials=old.trials + new.trials)
                for old, new in zip(self.showings, late.showings, strict=True)
            ),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "best": self.best.to_json(),
            "finalists": [record.to_json() for record in self.finalists],
            "steps": [record.to_json() for record in self.steps],
            "spaces": [summary.to_json() for summary in self.showings],
            "default_seconds": self.default_seconds,
            "trials": len(self.trials),
            "outcomes": self.outcomes,
            "elapsed": self.elapsed,
            "trials_per_second": self.trials_per_second,
            "ended_by": self.ended_by,
        }
