"""Which parameters set the fast trials of a search apart."""

import warnings
from collections.abc import Sequence

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution
from optuna.importance import PedAnovaImportanceEvaluator, get_param_importances

from feinsum.store import Trial
from feinsum.tuning.search.quiet import quiet_optuna

FEWEST_TRIALS = 12


def parameter_importance(trials: Sequence[Trial]) -> dict[str, float]:
    """Return shares that sum to 1, largest first, from one space's timed trials; none if too few.

    Each value is a category, and so is a parameter's absence from a trial.
    """
    names = dict.fromkeys(name for trial in trials for name in trial.params)
    points = [{name: repr(trial.params.get(name)) for name in names} for trial in trials]
    axes: dict[str, BaseDistribution] = {
        name: CategoricalDistribution(sorted(values))
        for name in names
        if len(values := {point[name] for point in points}) > 1
    }
    if len(trials) < FEWEST_TRIALS or not axes or len({trial.seconds for trial in trials}) < 2:
        return {}
    with quiet_optuna(), warnings.catch_warnings(action="ignore"):
        study = optuna.create_study()
        study.add_trials(
            optuna.trial.create_trial(
                params={name: point[name] for name in axes},
                distributions=axes,
                value=trial.seconds,
            )
            for trial, point in zip(trials, points, strict=True)
        )
        return get_param_importances(study, evaluator=PedAnovaImportanceEvaluator())
