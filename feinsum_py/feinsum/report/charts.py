"""The roofline, the speed-ups and the progress of a search."""

import itertools
import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from feinsum.device import Ceilings
from feinsum.plan import Work
from feinsum.report.comparison import ComparedCase
from feinsum.report.plot import CHARACTER_WIDTH, COLOURS, GREY, INK, Axis, Plot, height_for_rows
from feinsum.store import Trial, format_seconds

_WIDTH = 900
_LONGEST_LABEL = 32
_MOST_DOTS = 300
"""Of a longer search, every so many trials are drawn. The line of the best takes them all."""
_SLOWEST_SHOWN = 30
"""Trials over this many times the best are drawn at the top, or they would flatten the rest."""


class TimedWork(NamedTuple):
    name: str
    work: Work
    seconds: float
    link: str = ""


def roofline_chart(kernels: Sequence[TimedWork], ceilings: Ceilings | None) -> Plot | None:
    """Draw a dot for each kernel that does arithmetic, under the roof of its dtype."""
    dots = {
        kernel: (kernel.work.flops / kernel.work.bytes, kernel.work.flops / kernel.seconds / 1e9)
        for kernel in kernels
        if kernel.work.flops > 0 and kernel.work.bytes > 0
    }
    if not dots:
        return None
    dtypes = sorted({kernel.work.dtype for kernel in dots}, reverse=True)
    colours = dict(zip(dtypes, itertools.cycle(COLOURS)))
    rates = ceilings.flops_per_second if ceilings else {}
    roofs = {dtype: rates[dtype] / 1e9 for dtype in dtypes if dtype in rates}
    bandwidth = ceilings.bytes_per_second / 1e9 if ceilings else math.inf
    ridges = [peak / bandwidth for peak in roofs.values()]
    x = Axis.log_around([*(intensity for intensity, _ in dots.values()), *ridges], padding=2)
    left_ends = [min(peak, x.low * bandwidth) for peak in roofs.values()]
    y = Axis.log_around([*(rate for _, rate in dots.values()), *roofs.values(), *left_ends], 1.5)

    plot = Plot("Roofline", x, y, (_WIDTH, 440))
    plot.label_x("FLOPs per byte", ((value, _number(value)) for value in x.round_values()))
    plot.label_y("GFLOP/s", ((value, _number(value)) for value in y.round_values()))
    plot.legend(list(colours.items()))
    if ridges:
        plot.line([(end, end * bandwidth) for end in (x.low, max(ridges))], GREY)
    for dtype, peak in roofs.items():
        plot.line([(peak / bandwidth, peak), (x.high, peak)], colours[dtype])
    for kernel, point in dots.items():
        tip = f"{kernel.name}: {format_seconds(kernel.seconds)}, {point[1]:,.1f} GFLOP/s"
        plot.dot(point, colours[kernel.work.dtype], 4.5, tip, kernel.link)
    return plot


def family_chart(cases: Sequence[ComparedCase]) -> Plot:
    """Draw a row for each family: a dot for each case, and a bar at their geometric mean."""
    families: dict[str, list[ComparedCase]] = {}
    for case in cases:
        families.setdefault(case.family, []).append(case)
    names = [f"{family} ({len(members)})" for family, members in families.items()]
    plot = _speedup_plot(names, [case.speedup for case in cases], row_height=34, right=50)
    plot.legend([("a case", COLOURS[0]), ("geometric mean", COLOURS[1])])
    for row, members in enumerate(families.values()):
        for number, case in enumerate(members):
            scatter = 0.13 * ((number + 2) % 5 - 2)  # so that equal cases all show
            plot.dot((case.speedup, row + scatter), COLOURS[0], tip=_describe(case))
        mean = statistics.geometric_mean(case.speedup for case in members)
        plot.line([(mean, row - 0.4), (mean, row + 0.4)], COLOURS[1], width=3)
        plot.text((plot.x.high, row), f"{mean:.2f}x", "start", shift=(10, 0))
    return plot


def case_chart(cases: Sequence[ComparedCase]) -> Plot:
    """Draw a row for each case: a bar for its speed-up, and a dot for the untuned default's."""
    untuned = {
        row: case.peer_seconds / case.default_seconds
        for row, case in enumerate(cases)
        if case.default_seconds
    }
    speedups = [*(case.speedup for case in cases), *untuned.values()]
    plot = _speedup_plot([case.name for case in cases], speedups, row_height=17, right=120)
    plot.legend([("faster", COLOURS[0]), ("slower", COLOURS[1]), ("untuned", INK)])
    for row, case in enumerate(cases):
        colour = COLOURS[0] if case.speedup >= 1 else COLOURS[1]
        plot.line([(1, row), (case.speedup, row)], colour, width=11)
        plot.text((plot.x.high, row), f"{case.speedup:.2f}x {case.peer}", "start", shift=(10, 0))
        if row in untuned:
            plot.dot((untuned[row], row), INK, 3, f"untuned: {untuned[row]:.2f}x")
    return plot


def progress_chart(searches: Sequence[Sequence[Trial]]) -> Plot | None:
    """Draw each trial's time, and the best so far. A rule marks where a later search begins."""
    trials = list(itertools.chain(*searches))
    timed = [(n, t.seconds) for n, t in enumerate(trials, 1) if t.seconds and t.seconds > 0]
    if not timed:
        return None
    best = min(seconds for _, seconds in timed)
    timed = [(number, min(seconds, _SLOWEST_SHOWN * best)) for number, seconds in timed]
    x, y = Axis(0, len(trials) + 0.5), Axis.log_around([seconds for _, seconds in timed])
    plot = Plot("Progress of the search", x, y, (520, 270))
    plot.label_x("trial", ((n, f"{n:,.0f}") for n in x.round_values() if n == int(n) > 0))
    plot.label_y("time", ((value, format_seconds(value)) for value in y.round_values()))
    plot.legend([("timed", COLOURS[0]), ("not timed", GREY), ("best so far", COLOURS[1])])
    for end in itertools.accumulate(map(len, searches[:-1])):
        plot.line([(end + 0.5, y.low), (end + 0.5, y.high)], opacity=0.5, width=1)
    stride, heights = math.ceil(len(trials) / _MOST_DOTS), dict(timed)
    for number in range(1, len(trials) + 1, stride):
        colour = COLOURS[0] if number in heights else GREY
        plot.dot((number, heights.get(number, y.high)), colour, radius=2.5)
    steps = timed[:1]
    for number, seconds in timed:
        if seconds < steps[-1][1]:
            steps += [(number, steps[-1][1]), (number, seconds)]
    plot.line([*steps, (x.high, best)], COLOURS[1], width=2)
    return plot


def _speedup_plot(
    names: Sequence[str], speedups: Sequence[float], row_height: int, right: int
) -> Plot:
    labels = [n if len(n) <= _LONGEST_LABEL else f"{n[: _LONGEST_LABEL - 1]}…" for n in names]
    x, y = Axis.log_around([1, *speedups]), Axis(len(names) - 0.5, -0.5)
    size = _WIDTH, height_for_rows(len(names), row_height)
    plot = Plot("Speed-ups", x, y, size, CHARACTER_WIDTH * max(map(len, labels)) + 20, right)
    ticks = ((value, f"{_number(value)}x") for value in x.round_values())
    plot.label_x("speed-up over the fastest peer", ticks)
    plot.label_y("", enumerate(labels))
    plot.line([(1, y.low), (1, y.high)], width=1)
    return plot


def _describe(case: ComparedCase) -> str:
    return f"{case.name}: {case.speedup:.2f}x {case.peer} ({format_seconds(case.peer_seconds)})"


def _number(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= value < 1e9 else f"{value:.3g}"
