"""Write the figures of the README and of docs/performance.md from the files in benchmarks/results.

    python benchmarks/publish.py [--check]

What stands between `<!-- publish KIND GLOB... -->` and `<!-- end -->` is replaced. The globs name
result files of `feinsum bench --output`, and the kinds are the keys of SECTIONS, and `plot`.
"""

import argparse
import json
import re
import statistics
import sys
import textwrap
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from feinsum.report.charts import family_chart
from feinsum.report.comparison import read_comparison

ROOT = Path(__file__).parents[1]
PAGES = ("README.md", "docs/performance.md")
PLOT = "speedups.svg"
MARKED = re.compile(r"(<!-- publish (\w+) (.+?) -->\n).*?(?=<!-- end -->)", re.DOTALL)

HOST_BOUND = "launch"
"""The family that measures the cost of a call, and so stays out of the overall means."""
SUBSETS = {"tccg 1-11 and 13-19": {f"tccg_{n:02}" for n in range(1, 20) if n != 12}}
CORE = ("dg", "sem", "small", "reduce", "dense", "tccg")
"""The families that the spaces were designed on."""
WORKLOADS = {
    "dg": "DG operators",
    "sem": "Spectral elements",
    "small": "Batches of small matrices",
    "element": "Other element operators",
    "reduce": "Reductions",
    "dense": "Dense products and networks",
    "tccg": "TCCG tensor contractions",
    "programs": "Fused programs",
}
PACKAGES = {
    "numpy": "NumPy",
    "torch": "PyTorch",
    "cupy": "CuPy",
    "jax": "JAX",
    "cutensor": "cuTENSOR",
}


@dataclass(frozen=True)
class Case:
    """One entry of a result file's `cases`."""

    data: dict

    @property
    def ours(self):
        """What a user gets: the tuned kernel if there is one, else the default."""
        return "default" if self.figure("tuned", "status") == "unsupported" else "tuned"

    def figure(self, library, name):
        """`library` may also be "ours" or "peer"."""
        if library in ("ours", "peer"):
            library = self.ours if library == "ours" else self.data["fastest_peer"]
        return self.data["measurements"][library][name] if library else None


def read_runs(paths):
    return [json.loads(path.read_text()) for path in paths]


def read_cases(paths):
    cases = [Case(data) for run in read_runs(paths) for data in run["cases"]]
    [(name, count)] = Counter(case.data["name"] for case in cases).most_common(1)
    if count > 1:
        sys.exit(f"{name} would count {count} times in {', '.join(path.name for path in paths)}")
    return cases


def by_family(cases):
    families = {}
    for case in cases:
        families.setdefault(case.data["family"], []).append(case)
    return families


def overall(cases):
    return [case for case in cases if case.data["family"] != HOST_BOUND]


def figures(cases, library, name):
    return [figure for case in cases if (figure := case.figure(library, name))]


def percent(fraction):
    return f"{100 * fraction:.0f}"


def factor(speedup):
    return f"{speedup:.2f}"


def mean(cases, library, name, spell):
    """The geometric mean, which says so if some cases have no figure."""
    known = figures(cases, library, name)
    if not known:
        return "-"
    text = spell(statistics.geometric_mean(known))
    return text if len(known) == len(cases) else f"{text} (of {len(known)})"


def table(rows, left):
    """Of dicts by heading, without the empty columns. Those in `left` hold text."""
    headings = [heading for heading in rows[0] if any(row[heading] != "-" for row in rows)]
    rule = "".join("|---" if heading in left else "|--:" for heading in headings) + "|"
    top, *body = (
        "| " + " | ".join(str(text).replace("|", r"\|") for text in cells) + " |"
        for cells in (headings, *([row[heading] for heading in headings] for row in rows))
    )
    return "\n".join([top, rule, *body])


def setup(paths):
    """The hardware, the versions, the ceilings and the commands."""
    runs = read_runs(paths)
    ceilings = [run["ceilings"] for run in runs]
    bandwidth = giga_range(one["bytes_per_second"] for one in ceilings)
    rate = giga_range(one["flops_per_second"]["float64"] for one in ceilings)
    measured = f"The measured ceilings are {bandwidth} GB/s and, in float64, {rate} GFLOP/s."
    paragraphs = [wrap(f"{describe(runs)} {measured}")]
    if commands := [f"$ {run['command']}" for run in runs if run.get("command")]:
        paragraphs.append("\n".join(["```console", *commands, "```"]))
    if unfinished := [name for run in runs for name in run["unfinished"]]:
        paragraphs.append(wrap(f"The run ended before {', '.join(unfinished)}."))
    return "\n\n".join(paragraphs)


def describe(runs):
    """They are all of one machine, though not all need have the same peers."""
    device = runs[0]["device"]
    timed = {
        library
        for run in runs
        for case in run["cases"]
        for library, measurement in case["measurements"].items()
        if measurement["seconds"]
    }
    versions = {
        package.split("-")[0]: version
        for run in runs
        for package, version in run["versions"].items()
    }
    peers = [
        f"{title} {versions.get(name, '')}".strip()  # cuTENSOR need not come from a wheel
        for name, title in PACKAGES.items()
        if name in timed
    ]
    return (
        f"{device['name']}, with {device['compiler']}. feinsum {versions['feinsum']} on Python "
        f"{versions['python']}, beside {', '.join(peers)}."
    )


def giga_range(rates):
    rounded = sorted(float(f"{rate / 1e9:.3g}") for rate in rates)
    return " to ".join(dict.fromkeys(f"{end:,g}" for end in (rounded[0], rounded[-1])))


def wrap(text):
    return textwrap.fill(text, 100, break_on_hyphens=False)


def families(paths):
    cases = read_cases(paths)
    groups = by_family(cases)
    has_several = len(groups) > 1
    for title, names in SUBSETS.items():
        if subset := [case for case in cases if case.data["name"] in names]:
            groups[title] = subset
    if set(CORE) < set(groups):
        groups[", ".join(CORE)] = [case for family in CORE for case in groups[family]]
    if has_several:
        groups[f"all but {HOST_BOUND}" if HOST_BOUND in groups else "all"] = overall(cases)
    rows = [
        {
            "Family": title,
            "Cases": len(members),
            "Tuned, % of floor": mean(members, "tuned", "fraction_of_floor", percent),
            "Untuned, % of floor": mean(members, "default", "fraction_of_floor", percent),
            "Peer, % of floor": mean(members, "peer", "fraction_of_floor", percent),
            "Speed-up": mean(members, "ours", "speedup", factor),
            "Worst": cell(min(figures(members, "ours", "speedup"), default=None), factor),
            "With `library=False`": mean(members, "library_free", "speedup", factor),
        }
        for title, members in groups.items()
    ]
    if 2 * len(figures(cases, "tuned", "seconds")) < len(cases):  # means of a few would mislead
        rows = [row | {"Tuned, % of floor": "-", "With `library=False`": "-"} for row in rows]
    return table(rows, left={"Family"})


def cell(figure, spell):
    return spell(figure) if figure else "-"


def microseconds(seconds):
    return f"{1e6 * seconds:,.0f}"


def speedup_or_loss(speedup):
    return f"**{factor(speedup)}**" if round(speedup, 2) < 1 else factor(speedup)


def every_case(paths):
    rows = []
    for case in read_cases(paths):
        ours, peer = (cell(case.figure(who, "seconds"), microseconds) for who in ("ours", "peer"))
        ours_as, peer_as = (
            ", as a view" * bool((case.figure(who, "details") or {}).get("view"))
            for who in ("ours", "peer")
        )
        rows.append(
            {
                "Case": case.data["name"],
                "feinsum, µs": case.figure("ours", "status") if ours == "-" else ours,
                "% of floor": cell(case.figure("ours", "fraction_of_floor"), percent),
                "Space": (case.data["space"] or "untuned") + ours_as,
                "Peer, µs": f"{peer} {case.data['fastest_peer'] or ''}{peer_as}".strip(),
                "Speed-up": cell(case.figure("ours", "speedup"), speedup_or_loss),
            }
        )
    return table(rows, left={"Case", "Space"})


def headline(paths):
    cases = overall(read_cases(paths))
    groups = {WORKLOADS.get(name, name): members for name, members in by_family(cases).items()}
    rows = [
        {
            "Workloads": title,
            "% of the hardware's limit": mean(members, "ours", "fraction_of_floor", percent),
            "Speed-up": mean(members, "ours", "speedup", "{:.1f}x".format),
        }
        for title, members in (groups | {f"All {len(cases)} cases": cases}).items()
    ]
    median = factor(statistics.median(figures(cases, "ours", "speedup")))
    calling = sum(case.data["route"] == "library" for case in cases)
    library = "cuBLAS" if read_runs(paths)[0]["device"]["backend"] == "cuda" else "BLAS"
    summary = (
        f"The median speed-up is {median}x. In {calling} of the {len(cases)} cases feinsum itself "
        f"calls {library}."
    )
    return f"{table(rows, left={'Workloads'})}\n\n{wrap(summary)}"


def operators(paths):
    cases = [case for run in read_runs(paths) for case in run["cases"]]
    rows = []
    for case in cases:
        seconds = case["seconds"]
        ours = seconds.get("tuned") or seconds["untuned"]
        compiler = min(filter(None, map(seconds.get, ("jax", "torch"))), default=None)
        peers = {"libCEED": seconds.get("libceed"), "Better compiler": compiler}
        rows.append(
            {"Case": case["name"]}
            | {
                side.capitalize(): cell(seconds.get(side), microseconds)
                for side in ("untuned", "tuned", "deterministic")
            }
            | {"% of floor": percent(seconds["floor"] / ours)}
            | {
                peer: f"{microseconds(theirs)} ({factor(theirs / ours)}x)" if theirs else "-"
                for peer, theirs in peers.items()
            }
        )
    return table(rows, left={"Case"})


SECTIONS = {"setup": setup, "families": families, "cases": every_case, "headline": headline}
SECTIONS["operators"] = operators


def generate(root):
    """The text that each published file should have."""
    files = {}

    def section(page, match):
        marker, kind, globs = match.groups()
        paths = [path for glob in globs.split() for path in results(root, glob)]
        if kind == "plot":
            cases = [case for path in paths for case in read_comparison(path).cases]
            files[page.with_name(PLOT)] = family_chart(cases).to_svg()
            return f"{marker}![The speed-up of each case, by family]({PLOT})\n"
        if kind not in SECTIONS:
            sys.exit(f"{page.name} asks for {kind!r}: choose from plot, {', '.join(SECTIONS)}")
        return f"{marker}{SECTIONS[kind](paths)}\n\n"  # a blank line ends a table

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
