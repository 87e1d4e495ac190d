"""Digests of the code that each space generates for the benchmarks, to show that it stays.

    python tests/digests.py [--write] [GLOB ...]

compares them with `digests.json`, or writes that anew, for the cases with such names. All of them
take a quarter of an hour of one core, so the tests compare a sample.
"""

import argparse
import hashlib
import json
import random
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from feinsum.canonical import canonical_form
from feinsum.device import Feature
from feinsum.errors import IllegalScheduleError
from feinsum.expr.spec import load_specs
from running import H100, open_space, spaces_for

RECORDED = Path(__file__).with_name("digests.json")
DEVICES = {
    "cuda": H100,
    "opencl": replace(
        H100,
        backend="opencl",
        limits=replace(H100.limits, shared_bytes_per_block=49152, arguments=128),
        features=frozenset([Feature.FLOAT64]),
    ),
    "cpu": replace(
        H100,
        backend="opencl",
        kind="cpu",
        limits=replace(
            H100.limits, units=8, lanes=1, shared_bytes_per_block=2**20, vector_bytes=32
        ),
        features=frozenset([Feature.FLOAT64]),
    ),
}
_SPECS_OF_A_FILE = {"dg": 4, "tccg": 4, "sem": 2, "small": 2, "element": 2, "launch": 1}
"""Where the specs of a file are much alike, so many are taken, evenly spread."""
_OTHER_POINTS = 2


@cache
def problems():
    """Each spec's canonical expression and sizes, by name."""
    found = {}
    for path in sorted(Path(__file__).parents[1].glob("benchmarks/*.yaml")):
        if path.stem in ("operators", "wider", "unseen"):  # their schedules are still changing
            continue
        specs = load_specs(path)
        for spec in specs[:: -(-len(specs) // _SPECS_OF_A_FILE.get(path.stem, len(specs)))]:
            form = canonical_form(spec.expr)
            found[spec.name] = form.expr, form.canonical_sizes(spec.sizes)
    return found


def digest(code):
    """Of the steps, which name each kernel by the digest of its source, and of the scratch."""
    recipe = code.recipe.to_json()
    text = json.dumps([recipe["steps"], recipe["scratch"], recipe["scalars"]], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def regenerate(case, space_name, params):
    name, device = case.split("/")
    return open_space(space_name, *problems()[name], DEVICES[device]).generate(params)


def survey(case):
    """The space, parameters and digest of some points. The first is the untuned default."""
    name, device = case.split("/")
    found = []
    for space in spaces_for(*problems()[name], DEVICES[device]):
        for params in _some_points(space):
            with suppress(IllegalScheduleError):
                found.append([space.name, dict(params), digest(space.generate(params))])
    return found


def _some_points(space):
    """The space's default, and legal points that differ from it in a few parameters."""
    generator, choices, points = random.Random(0), space.parameters(), space.starting_points()[:1]
    wanted = 1 + (0 if space.name == "direct" else 1 if space.is_small else _OTHER_POINTS)
    for _ in range(200 if points else 0):
        names = generator.sample(list(choices), min(len(choices), 4))
        with suppress(IllegalScheduleError):
            other = {**points[0], **{name: generator.choice(choices[name]) for name in names}}
            if len(points) < wanted and (params := space.assess(other).params) not in points:
                points.append(params)
    return points


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--write", action="store_true")
    parser.add_argument("globs", nargs="*", default=["*"])
    arguments = parser.parse_args()
    recorded = json.loads(RECORDED.read_text()) if RECORDED.exists() else {}
    changed = 0
    for case in (f"{name}/{device}" for name in problems() for device in DEVICES):
        if any(fnmatch(case, glob) for glob in arguments.globs):
            before, recorded[case] = recorded.get(case), survey(case)
            changed += before != recorded[case]
            print(case, "same" if before == recorded[case] else "CHANGED", flush=True)
    if arguments.write:
        lines = (f"{json.dumps(case)}: {json.dumps(points)}" for case, points in recorded.items())
        RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    raise SystemExit(changed > 0 and not arguments.write)


if __name__ == "__main__":
    main()
