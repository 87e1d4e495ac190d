"""The HTML report, and its charts, which also stand alone as SVG."""

from feinsum.report.comparison import read_comparison
from feinsum.report.page import render_page

__all__ = ["read_comparison", "render_page"]
