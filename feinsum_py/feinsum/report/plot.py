"""Axes and marks as SVG.

A page has hundreds of plots whose marks are links with tooltips, which matplotlib would make
slowly and at many times the size. ElementTree escapes all text.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias
from xml.etree.ElementTree import Element, SubElement, tostring

PlotPoint: TypeAlias = tuple[float, float]
Ticks: TypeAlias = Iterable[tuple[float, str]]

COLOURS = ("#2a7ab9", "#e08214", "#1b9e77", "#c2559b", "#8073ac", "#a6761d")
GREY = "#8c8c8c"
INK = "currentColor"
CHARACTER_WIDTH = 7

_MOST_TICKS = 8
_LOG_PADDING = 1.15
_LARGEST_EXPONENT = 100
_TOP, _RIGHT, _BOTTOM = 28, 16, 42


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    is_log: bool = False

    @classmethod
    def log_around(cls, values: Collection[float], padding: float = _LOG_PADDING) -> Self:
        ends = min(values) / padding, max(values) * padding
        low, high = (min(max(end, 10**-_LARGEST_EXPONENT), 10**_LARGEST_EXPONENT) for end in ends)
        return cls(low, max(high, low * padding), is_log=True)

    def fraction(self, value: float) -> float:
        """Place a value between 0 at the low end and 1 at the high one."""
        if self.is_log:
            return math.log(max(value, self.low) / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def round_values(self) -> list[float]:
        if not self.is_log or self.high < 5 * self.low:
            return self._even_steps()
        powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
        for digits in ((1, 2, 5), (1, 3), (1,)):
            values = [digit * 10.0**power for power in powers for digit in digits]
            values = [value for value in values if self.low <= value <= self.high]
            if len(values) <= _MOST_TICKS:
                break
        return values[:: math.ceil(len(values) / _MOST_TICKS)]

    def _even_steps(self) -> list[float]:
        least = (self.high - self.low) / (_MOST_TICKS - 1)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least)
        return [n * step for n in range(math.ceil(self.low / step), int(self.high / step) + 1)]


class Plot:
    """Marks take the values of the axes. Text and rules take the colour of the page's text."""

    def __init__(
        self, title: str, x: Axis, y: Axis, size: tuple[int, int], left: int = 72, right: int = 0
    ) -> None:
        self.x, self.y = x, y
        self._width, self._height = width, height = size
        self._left, self._right = left, width - _RIGHT - right
        self._bottom = height - _BOTTOM
        self._root = Element("svg", viewBox=f"0 0 {width} {height}", role="img")
        _set(self._root, width=width, aria_label=title, fill=INK)
        _set(self._root, font_family="system-ui, sans-serif", font_size=12)

    def label_x(self, name: str, ticks: Ticks) -> None:
        for value, text in ticks:
            self.line([(value, self.y.low), (value, self.y.high)], opacity=0.13, width=1)
            self.text((value, self.y.low), text, "middle", shift=(0, 12))
        self._text((self._left + self._right) / 2, self._height - 10, name, "middle")

    def label_y(self, name: str, ticks: Ticks) -> None:
        for value, text in ticks:
            self.line([(self.x.low, value), (self.x.high, value)], opacity=0.13, width=1)
            self.text((self.x.low, value), text, "end", shift=(-6, 0))
        self._text(0, _TOP / 2 - 2, name, "start")

    def legend(self, entries: Sequence[tuple[str, str]]) -> None:
        """Draw names with their colours, in a line above the plot."""
        x = float(self._right)
        for name, colour in reversed(entries):
            x -= CHARACTER_WIDTH * len(name) + 20
            _set(SubElement(self._root, "circle"), cx=x + 6, cy=_TOP / 2 - 2, r=4, fill=colour)
            self._text(x + 14, _TOP / 2 - 2, name, "start")

    def line(
        self,
        points: Iterable[PlotPoint],
        colour: str = INK,
        opacity: float = 1,
        width: float = 1.5,
    ) -> None:
        pixels = " ".join(f"{x:.1f},{y:.1f}" for x, y in map(self._pixel, points))
        line = SubElement(self._root, "polyline", points=pixels, fill="none")
        _set(line, stroke=colour, stroke_width=width, opacity=opacity)

    def dot(
        self, point: PlotPoint, colour: str, radius: float = 4, tip: str = "", link: str = ""
    ) -> None:
        x, y = self._pixel(point)
        parent = SubElement(self._root, "a", href=link) if link else self._root
        circle = SubElement(parent, "circle", opacity="0.75")
        _set(circle, cx=x, cy=y, r=radius, fill=colour)
        if tip:
            SubElement(circle, "title").text = tip

    def text(self, point: PlotPoint, text: str, anchor: str, shift: PlotPoint = (0, 0)) -> None:
        x, y = self._pixel(point)
        self._text(x + shift[0], y + shift[1], text, anchor)

    def __html__(self) -> str:
        """Render the plot for use within a page. Jinja knows this method."""
        return tostring(self._root, encoding="unicode")

    def to_svg(self) -> str:
        """Render a file of its own, dark on white whatever it is shown on."""
        root = Element("svg", self._root.attrib, xmlns="http://www.w3.org/2000/svg", color="#222")
        SubElement(root, "rect", width="100%", height="100%", fill="white")
        root.extend(self._root)
        return tostring(root, encoding="unicode") + "\n"

    def _text(self, x: float, y: float, text: str, anchor: str) -> None:
        element = SubElement(self._root, "text", dy="0.35em")
        _set(element, x=x, y=y, text_anchor=anchor)
        element.text = "".join(filter(str.isprintable, text))

    def _pixel(self, point: PlotPoint) -> PlotPoint:
        across, up = self.x.fraction(point[0]), self.y.fraction(point[1])
        return (
            self._left + across * (self._right - self._left),
            self._bottom - up * (self._bottom - _TOP),
        )


def height_for_rows(rows: int, row_height: int) -> int:
    return _TOP + rows * row_height + _BOTTOM


def _set(element: Element, **attributes: str | float) -> None:
    for name, value in attributes.items():
        text = value if isinstance(value, str) else f"{round(value, 2):g}"
        element.set(name.replace("_", "-"), text)
