"""For search.py: what the tuner's search is compared with. Illegal and repeated points are free."""

import random
from collections.abc import Sequence

import optuna

from feinsum.errors import IllegalScheduleError
from feinsum.recipe import Params
from feinsum.spaces.base import Space
from feinsum.tuning.search.proposals import Candidate

DRAWS_AT_ONCE = 200
MOST_FRUITLESS_ATTEMPTS = 300


class Baseline:
    def __init__(self, spaces: Sequence[Space]) -> None:
        self.spaces = spaces
        self._tried: set[Candidate] = set()
        self._fruitless = 0

    @property
    def exhausted(self) -> bool:
        return self._fruitless >= MOST_FRUITLESS_ATTEMPTS

    def propose(self) -> Candidate | None:
        candidate = self.attempt()
        self._fruitless = 0 if candidate else self._fruitless + 1
        return candidate

    def attempt(self) -> Candidate | None:
        raise NotImplementedError

    def claim(self, space: Space, params: Params) -> Candidate | None:
        """The candidate, if it is legal and new."""
        try:
            candidate = Candidate(space.name, space.version, space.assess(params).params)
        except IllegalScheduleError:
            return None
        if candidate in self._tried:
            return None
        self._tried.add(candidate)
        return candidate


class RandomSearch(Baseline):
    """A space at random, and one of its legal points at random."""

    def __init__(self, spaces: Sequence[Space], seed: int) -> None:
        super().__init__(spaces)
        self._rng = random.Random(seed)

    def attempt(self) -> Candidate | None:
        space = self._rng.choice(self.spaces)
        for _ in range(DRAWS_AT_ONCE):
            params = {name: self._rng.choice(each) for name, each in space.parameters().items()}
            if candidate := self.claim(space, params):
                return candidate
        return None

    def tell(self, candidate: Candidate, seconds: float | None) -> None:
        """It learns nothing."""


class DefaultOptuna(Baseline):
    """optuna's default sampler, with the space as one more parameter."""

    def __init__(self, spaces: Sequence[Space], seed: int) -> None:
        super().__init__(spaces)
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        self._study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
        self._pending: dict[Candidate, optuna.Trial] = {}

    def attempt(self) -> Candidate | None:
        trial = self._study.ask()
        space = self.spaces[trial.suggest_categorical("space", list(range(len(self.spaces))))]
        params = {}
        for name, choices in space.parameters().items():
            label, last = f"{space.name}.{name}", len(choices) - 1
            if isinstance(choices[0], str):
                params[name] = trial.suggest_categorical(label, choices)
            else:
                params[name] = choices[trial.suggest_int(label, 0, last)]
        if candidate := self.claim(space, params):
            self._pending[candidate] = trial
        else:
            self._study.tell(trial, state=optuna.trial.TrialState.PRUNED)
        return candidate

    def tell(self, candidate: Candidate, seconds: float | None) -> None:
        state = optuna.trial.TrialState.PRUNED if seconds is None else None
        self._study.tell(self._pending.pop(candidate), seconds, state)
