"""The code for an einsum that has no record: borrowed from a relative, else the default.

It is cached on disk, so that only the first process to need it loads loopy.
"""

import hashlib
import json
import math
import threading
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from feinsum.canonical import CanonicalForm
from feinsum.device import Device
from feinsum.expr import Sizes
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances, Code, Params, Recipe, TunedCode
from feinsum.runtime.disk_cache import cache_key, read_entry, write_entry
from feinsum.store import Record, Relative, StoredCode
from feinsum.version import __version__

GENERATING = threading.RLock()
"""loopy and isl are not thread-safe."""

_MOST_LENDERS = 4
_NEARBY_OCTAVES = sorted(range(-5, 6), key=abs)
"""Cached code is right at any sizes, but was chosen for some: it serves those about as large."""
_GENERATORS = (
    "codegen/**/*.py",
    "plan/**/*.py",
    "spaces/**/*.py",
    "recipe.py",
    "runtime/generation.py",
)


@dataclass(frozen=True)
class Untuned:
    space: str
    params: Params
    code: Code
    lender: Relative | None


def untuned_code(
    form: CanonicalForm,
    canonical_sizes: Sizes,
    device: Device,
    allowed: Allowances,
    stored: StoredCode | None,
) -> Untuned:
    sizes = {name: max(size, 1) for name, size in canonical_sizes.items()}
    relatives = stored.relatives(form.expr, sizes) if stored else []
    lenders = [one for one in relatives if allowed.admits(one.record.recipe)][:_MOST_LENDERS]
    causes = _causes(form, device, allowed, lenders)
    octave = math.prod(sizes.values()).bit_length()
    revision = stored.revision() if stored else None
    for distance in _NEARBY_OCTAVES:
        content = read_entry(cache_key(causes, octave + distance))
        found = _decode(content, lenders, revision) if content else None
        if found and not allowed.objection(found.code.recipe, sizes):
            return found
    with GENERATING:
        made, has_stored_steps = _generate(form.expr, sizes, device, allowed, stored, lenders)
    content = _encode(made, lenders, revision if has_stored_steps else None)
    write_entry(cache_key(causes, octave), content)
    return made


def regenerated_code(
    record: Record,
    form: CanonicalForm,
    device: Device,
    allowed: Allowances,
    stored: StoredCode | None,
) -> Code:
    """The code of a record's parameters, or DatabaseError."""
    sizes = form.canonical_sizes(record.sizes)
    point = record.space, record.space_version, dict(record.params), record.recipe.to_json()
    key = cache_key(_causes(form, device, allowed, ()), point, dict(sizes))
    if (content := read_entry(key)) and (found := _decode(content, (), None)):
        return found.code
    from feinsum.runtime.generation import Generator

    with GENERATING:
        code = Generator(form.expr, sizes, device, allowed, stored).regenerate(record)
    write_entry(key, _encode(Untuned(record.space, record.params, code, None), (), None))
    return code


def _generate(
    expr: Computation,
    sizes: Sizes,
    device: Device,
    allowed: Allowances,
    stored: StoredCode | None,
    lenders: Sequence[Relative],
) -> tuple[Untuned, bool]:
    """The code, and whether it depends on what the database holds for other einsums."""
    from feinsum.runtime.generation import Generator

    steps: list[Computation] = []

    def look_up(step: Computation, at: Sizes) -> Iterable[TunedCode]:
        steps.append(step)
        return stored(step, at) if stored else ()

    generator = Generator(expr, sizes, device, allowed, look_up)
    for lender in lenders:
        if borrowed := generator.borrow(lender):
            return Untuned(*borrowed, lender), bool(steps)
    return Untuned(*generator.default(), None), bool(steps)


def _causes(
    form: CanonicalForm, device: Device, allowed: Allowances, lenders: Sequence[Relative]
) -> str:
    return cache_key(
        __version__,
        _generator_digest(),
        form.key,
        asdict(device) | {"index": None, "features": sorted(device.features)},
        repr(allowed),
        [
            (expr.to_json(), record.space, record.space_version, dict(record.params))
            for expr, record in lenders
        ],
    )


@cache
def _generator_digest() -> str:
    """Stands for the version of every space, which cannot be read without loading loopy."""
    package = Path(__file__).parents[1]
    files = sorted(path for pattern in _GENERATORS for path in package.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def _encode(made: Untuned, lenders: Sequence[Relative], revision: str | None) -> bytes:
    entry = {
        "space": made.space,
        "params": dict(made.params),
        "recipe": made.code.recipe.to_json(),
        "sources": dict(made.code.sources),
        "lender": made.lender and lenders.index(made.lender),
        "revision": revision,
    }
    return json.dumps(entry).encode()


def _decode(content: bytes, lenders: Sequence[Relative], revision: str | None) -> Untuned | None:
    entry = json.loads(content)
    if entry["revision"] not in (None, revision):
        return None
    code = Code(Recipe.from_json(entry["recipe"]), entry["sources"])
    lender = None if entry["lender"] is None else lenders[entry["lender"]]
    return Untuned(entry["space"], entry["params"], code, lender)
