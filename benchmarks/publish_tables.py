"""The tables and paragraphs that `publish.py` writes. Each is made from a list of result files."""

import statistics
import textwrap

from publish_results import (
    COMPILERS,
    OperatorCase,
    by_family,
    read_cases,
    read_replays,
    read_runs,
)

HOST_BOUND = "launch"
"""The family that measures the cost of a call, and so stays out of the overall means."""
OPERATOR_JOBS = {
    ("CEED bake-off operators", "libCEED"): ["ceed"],
    ("Other whole operators", "libCEED, compilers"): ["dg", "other"],
}
EINSUM_JOBS = {
    ("Fused programs", "compilers"): ["programs"],
    ("TCCG tensor contractions", "libraries"): ["tccg"],
    ("Machine learning, tensor networks, chemistry", "libraries"): ["wider"],
    ("Such einsums, unseen in development", "libraries"): ["unseen"],
    ("Element kernels, small matrices", "libraries"): ["dg", "sem", "element", "small"],
    ("Reductions, dense products", "libraries"): ["reduce", "dense"],
}
REPLAY_JOBS = {
    "Cold start of an application's einsums": ("empty cache", 0),
    "Its start in a later process": ("built", 0),
    "Its second pass there": ("built", 1),
}
PACKAGES = {
    "numpy": "NumPy",
    "torch": "PyTorch",
    "cupy": "CuPy",
    "jax": "JAX",
    "cutensor": "cuTENSOR",
}


def percent(fraction):
    return f"{100 * fraction:.0f}"


def factor(speedup):
    return f"{speedup:.2f}"


def factor_or_loss(speedup):
    return f"**{factor(speedup)}**" if round(speedup, 2) < 1 else factor(speedup)


def microseconds(seconds):
    return f"{1e6 * seconds:,.0f}"


def cell(figure, spell):
    return spell(figure) if figure else "-"


def mean(figures, spell, with_worst=False):
    """The geometric mean, which says so if some cases have no figure."""
    if not (known := list(filter(None, figures))):
        return "-"
    notes = [spell(min(known))] * with_worst + [f"of {len(known)}"] * (len(known) < len(figures))
    return spell(statistics.geometric_mean(known)) + f" ({', '.join(notes)})" * bool(notes)


def mean_and_worst(speedups):
    return mean(speedups, factor, with_worst=True)


def table(rows, left):
    """Of dicts by heading, without the empty columns. Those in `left` hold text."""
    headings = [heading for heading in rows[0] if any(row[heading] != "-" for row in rows)]
    rule = "".join("|---" if heading in left else "|--:" for heading in headings) + "|"
    top, *body = (
        "| " + " | ".join(str(text).replace("|", r"\|") for text in cells) + " |"
        for cells in (headings, *([row[heading] for heading in headings] for row in rows))
    )
    return "\n".join([top, rule, *body])


def wrap(text):
    return textwrap.fill(text, 100, break_on_hyphens=False)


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


def families(paths):
    groups = by_family(read_cases(paths))
    if len(groups) > 1:
        counted = [case for name in groups if name != HOST_BOUND for case in groups[name]]
        groups[f"all but {HOST_BOUND}" if HOST_BOUND in groups else "all"] = counted
    rows = [{"Family": title} | family_means(cases) for title, cases in groups.items()]
    return table(rows, left={"Family"})


def family_means(cases):
    def of_floor(library):
        return mean([case.figure(library, "fraction_of_floor") for case in cases], percent)

    def speedups(library, over="peer"):
        return mean_and_worst([case.speedup(library, over) for case in cases])

    return {
        "Cases": len(cases),
        "Untuned, % of floor": of_floor("default"),
        "Tuned, % of floor": of_floor("tuned"),
        "Untuned speed-up": speedups("default"),
        "Tuned speed-up": speedups("tuned"),
        "Over cuTENSOR": speedups("ours", over="cutensor"),
        "Over NumPy": speedups("ours", over="numpy"),
    }


def every_case(paths):
    def timed(case, library):
        return cell(case.figure(library, "seconds"), microseconds) + r"\*" * case.is_view(library)

    rows = [
        {
            "Case": case.data["name"],
            "Untuned, µs": timed(case, "default"),
            "Tuned, µs": timed(case, "tuned"),
            "Space": case.data["space"] or "-",
            "% of floor": cell(case.figure("ours", "fraction_of_floor"), percent),
            "Peer": case.data["fastest_peer"] or "-",
            "Peer, µs": timed(case, "peer"),
            "Speed-up": cell(case.speedup("ours"), factor_or_loss),
            "With `library=False`": cell(case.speedup("library_free"), factor_or_loss),
        }
        for case in read_cases(paths)
    ]
    return table(rows, left={"Case", "Space", "Peer"})


def operator_families(paths):
    def row(title, cases):
        of_floor = [case.speedup("tuned", over=["floor"]) for case in cases]
        return {"Family": title, "Cases": len(cases), "% of floor": mean(of_floor, percent)} | {
            side.capitalize(): mean_and_worst([case.speedup(side) for case in cases])
            for side in ("untuned", "tuned", "deterministic")
        }

    groups = by_family(read_cases(paths, OperatorCase))
    return table([row(*group) for group in groups.items()], left={"Family"})


def every_operator(paths):
    rows = [
        {"Case": case.data["name"]}
        | {
            f"{side.capitalize()}, µs": cell(case.seconds(side), microseconds)
            for side in ("floor", "untuned", "tuned", "deterministic")
        }
        | {
            "libCEED, µs": cell(case.seconds("libceed"), microseconds),
            "Better compiler, µs": cell(case.seconds(*COMPILERS), microseconds),
            "Speed-up": cell(case.speedup("tuned") or case.speedup("untuned"), factor_or_loss),
        }
        for case in read_cases(paths, OperatorCase)
    ]
    return table(rows, left={"Case"})


def replays(paths):
    def passes(seconds):
        return ", ".join(f"{one:.3f}" for one in seconds)

    ways = {"stock": "Its own `einsum`", "empty cache": "Empty cache", "built": "Built"}
    rows = [
        {"Arrays": PACKAGES[library], "Trace": f"`{trace}`"}
        | {title: cell(times.get(way), passes) for way, title in ways.items()}
        for (library, trace), times in read_replays(paths).items()
    ]
    return table(rows, left={"Arrays", "Trace"})


def headline(operator_paths, einsum_paths, replay_paths):
    """Whole jobs, each against its strongest peer."""
    jobs = {
        **case_jobs(OPERATOR_JOBS, read_cases(operator_paths, OperatorCase), "untuned"),
        **case_jobs(EINSUM_JOBS, read_cases(einsum_paths), "default"),
        **replay_jobs(read_replays(replay_paths)),
    }
    rows = [
        {
            "Job": title,
            "Cases": len(untuned),
            "Against": peer,
            "Untuned": mean_and_worst(untuned),
            "Tuned": mean_and_worst(tuned),
        }
        for (title, peer), (untuned, tuned) in jobs.items()
        if untuned
    ]
    return table(rows, left={"Job", "Against"})


def case_jobs(jobs, cases, untuned):
    """The speed-ups of each job's cases, untuned and tuned."""
    return {
        job: [
            [case.speedup(side) for case in cases if case.data["family"] in its_families]
            for side in (untuned, "tuned")
        ]
        for job, its_families in jobs.items()
    }


def replay_jobs(replayed):
    """The made-up `sweep` is no application's."""
    traces = [times for (_, trace), times in replayed.items() if trace != "sweep"]
    return {
        (title, "`torch.einsum`"): (
            [times["stock"][number] / times[way][number] for times in traces if way in times],
            [],
        )
        for title, (way, number) in REPLAY_JOBS.items()
    }
