"""Write the figures of the README and the manual from the files in benchmarks/results.

    python benchmarks/publish.py [--check]

What stands between `<!-- publish KIND GLOB... -->` and `<!-- end -->` is replaced. The kinds are
the keys of SECTIONS, and `plot`. Each glob names the result files for one argument of a section.
"""

import argparse
import re
import sys
from functools import partial
from pathlib import Path

import publish_tables as tables

from feinsum.report.charts import family_chart
from feinsum.report.comparison import read_comparison

ROOT = Path(__file__).parents[1]
PAGES = ("README.md", "docs/performance.md", "benchmarks/results/README.md")
PLOT = "speedups.svg"
MARKED = re.compile(r"(<!-- publish (\w+) (.+?) -->\n).*?(?=<!-- end -->)", re.DOTALL)
SECTIONS = {
    "headline": tables.headline,
    "setup": tables.setup,
    "families": tables.families,
    "cases": tables.every_case,
    "operator_families": tables.operator_families,
    "operators": tables.every_operator,
    "replays": tables.replays,
}


def generate(root):
    """The text that each published file should have."""
    files = {}

    def section(page, match):
        marker, kind, globs = match.groups()
        arguments = [results(root, glob) for glob in globs.split()]
        if kind == "plot":
            cases = [case for path in arguments[0] for case in read_comparison(path).cases]
            files[page.with_name(PLOT)] = family_chart(cases).to_svg()
            return f"{marker}![The speed-up of each case, by family]({PLOT})\n"
        if kind not in SECTIONS:
            sys.exit(f"{page.name} asks for {kind!r}: choose from plot, {', '.join(SECTIONS)}")
        return f"{marker}{SECTIONS[kind](*arguments)}\n\n"  # a blank line ends a table

    for page in (root / name for name in PAGES):
        files[page] = MARKED.sub(partial(section, page), page.read_text())
    return files


def results(root, glob):
    paths = sorted((root / "benchmarks" / "results").glob(glob))
    return paths or sys.exit(f"no file of benchmarks/results fits {glob}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if stale")
    parser.add_argument("--root", type=Path, default=ROOT, help="the repository")
    options = parser.parse_args()
    stale = {
        path: text
        for path, text in generate(options.root).items()
        if not path.exists() or path.read_text() != text
    }
    if options.check and stale:
        sys.exit(f"stale: {', '.join(path.name for path in stale)}; run benchmarks/publish.py")
    for path, text in stale.items():
        path.write_text(text)
        print(f"wrote {path}")


if __name__ == "__main__":
    main()
