import random
from xml.etree import ElementTree

import pytest

from feinsum.device import Ceilings
from feinsum.plan import Work
from feinsum.report.charts import TimedWork, progress_chart, roofline_chart
from feinsum.report.importance import FEWEST_TRIALS, parameter_importance
from feinsum.report.plot import COLOURS, Axis
from feinsum.store import Outcome, Trial


def marks(plot, query):
    return ElementTree.fromstring(plot.to_svg()).findall(f".//{{*}}{query}")


def points_of(line):
    return [tuple(map(float, point.split(","))) for point in line.get("points").split()]


def timed(seconds, **params):
    return Trial("space", 1, params, Outcome.OK, seconds)


@pytest.mark.parametrize("values", [[1], [3e-6, 3.01e-6], [0.9, 4], [1, 30], [1e-9, 1e15], [1e300]])
def test_an_axis_has_a_few_round_values_within_it(values):
    axis = Axis.log_around(values)
    fractions = list(map(axis.fraction, axis.round_values()))
    assert 2 <= len(fractions) <= 8
    assert fractions == sorted(set(fractions))
    assert all(-1e-9 <= fraction <= 1 + 1e-9 for fraction in fractions)


def test_a_kernel_at_both_ceilings_is_drawn_on_the_ridge():
    ceilings = Ceilings(1e9, 0, 0, {"float64": 8e9})
    kernel = TimedWork("ridge", Work(8000, 1000, "float64"), 1e-6, "#here")
    copy = TimedWork("copy", Work(0, 1000, "float64"), 1e-6, "#nowhere")
    plot = roofline_chart([kernel, copy], ceilings)
    (dot,) = marks(plot, "a/{*}circle")
    (roof,) = marks(plot, f"polyline[@stroke='{COLOURS[0]}']")
    assert (float(dot.get("cx")), float(dot.get("cy"))) == pytest.approx(
        points_of(roof)[0], abs=0.1
    )
    assert roofline_chart([copy], ceilings) is None


def test_a_long_search_draws_few_dots_but_every_improvement():
    trials = [timed({1001: 2.0, 3333: 1.0}.get(number, 3.0)) for number in range(5000)]
    plot = progress_chart([trials])
    assert len(marks(plot, "circle")) < 310
    (best,) = marks(plot, f"polyline[@stroke='{COLOURS[1]}']")
    heights = [y for _, y in points_of(best)]
    assert heights == sorted(heights)
    assert len(set(heights)) == 3


def test_the_parameter_that_sets_the_time_is_the_most_important():
    rng, trials = random.Random(0), []
    for _ in range(60):
        tile, sometimes = rng.choice([1, 2, 4]), rng.choice([{}, {"extra": 0}, {"extra": "x"}])
        seconds = 1 + abs(tile - 2) + 0.1 * rng.random()
        trials.append(timed(seconds, idle=rng.choice("abc"), tile=tile, fixed=1, **sometimes))
    shares = parameter_importance(trials)
    assert (next(iter(shares)), set(shares)) == ("tile", {"tile", "idle", "extra"})
    assert shares["tile"] > 0.6
    assert sum(shares.values()) == pytest.approx(1)
    assert parameter_importance(trials[: FEWEST_TRIALS - 1]) == {}
