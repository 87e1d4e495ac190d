"""Learning where a space's cost model errs: a Gaussian process on measured over guessed time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

FloatArray: TypeAlias = NDArray[np.float64]

# Times are logarithms, so 0.1 is about a tenth. Two unlike values of a parameter are 1 apart.
_TRENDS = ((0.15, 10.0), (0.05, 2.0))
"""These are the size and range of the model's errors: of single parameters, and local ones."""
_SLOPE = 0.3
"""The model may overstate or understate a difference by this much."""
_NOISE = 0.02
_WORST_SURPRISE = 0.35
"""Larger errors count as this, since how bad a bad point is says little about the good ones."""
_CURIOSITY = 1.0
"""A point is hoped to beat its prediction by this many standard deviations."""


@dataclass(frozen=True)
class Site:
    """A site is a point as the surrogate sees it."""

    coordinates: FloatArray
    guessed_seconds: float


def most_hopeful(
    candidates: Sequence[Site], measured: Sequence[tuple[Site, float]], pending: Sequence[Site]
) -> int:
    """Return the position of the candidate to try next. A failure has infinite seconds.

    Points that are still being measured leave nothing to be curious about near them.
    """
    sites = [*(site for site, _ in measured), *pending, *candidates]
    done, known = len(measured), len(measured) + len(pending)
    guesses = np.log([site.guessed_seconds for site in sites])
    if not known:
        return int(np.argmin(guesses))
    coordinates, handicaps = np.array([site.coordinates for site in sites]), guesses - guesses.min()
    covariance = _covariance(coordinates, handicaps, known)
    among_known = covariance[:known] + _NOISE**2 * np.eye(known)
    across = covariance[known:]
    errors = _surprises(np.log([seconds for _, seconds in measured]) - guesses[:done])
    correction = across[:, :done] @ np.linalg.solve(among_known[:done, :done], errors)
    prior = sum(size**2 for size, _ in _TRENDS) + (_SLOPE * handicaps[known:]) ** 2
    weights = _times_transpose(across, np.linalg.inv(among_known).astype(np.float64))
    explained = np.sum(across * weights, axis=1)
    doubt = np.sqrt(np.maximum(prior - explained, 0))
    return int(np.argmin(guesses[known:] + correction - _CURIOSITY * doubt))


def _covariance(coordinates: FloatArray, handicaps: FloatArray, known: int) -> FloatArray:
    """Return the covariance between every site and each of the first `known`."""
    norms = np.sum(coordinates**2, axis=1)
    distances = (
        norms[:, None] + norms[:known] - 2 * _times_transpose(coordinates, coordinates[:known])
    )
    covariance = _SLOPE**2 * np.outer(handicaps, handicaps[:known])
    for size, reach in _TRENDS:
        covariance += size**2 * np.exp(-distances / reach)
    return covariance


def _times_transpose(left: FloatArray, right: FloatArray) -> FloatArray:
    """This avoids BLAS, whose threads would then spin on the builders' cores."""
    return np.asarray(np.einsum("ik,jk->ij", left, right))


def _surprises(errors: FloatArray) -> FloatArray:
    """Measure errors against the usual one, since a model only ranks points."""
    finite = errors[errors < math.inf]
    usual = np.median(finite) if finite.size else 0.0
    return np.clip(errors - usual, -3 * _WORST_SURPRISE, _WORST_SURPRISE)
