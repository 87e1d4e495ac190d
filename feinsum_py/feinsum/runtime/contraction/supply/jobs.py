"""What can be built for a call. A job is plain data, which any process can carry out."""

import base64
import json
from collections.abc import Hashable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from feinsum.backends import Backend, LoadedRecipe
from feinsum.canonical.family import long_index
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.kernels.strided.planning import Pattern
from feinsum.recipe import Allowances, Recipe
from feinsum.runtime.cached import GENERATING
from feinsum.runtime.choice import compile_code
from feinsum.runtime.contraction.catalogue import Found, open_catalogue
from feinsum.runtime.contraction.variants import stretches
from feinsum.runtime.waiting import build_step, waiting_for
from feinsum.store import Database, DeviceIdentity


@dataclass(frozen=True)
class CompiledJob:
    """This is a compiled recipe, with all that a call needs to know of it."""

    device: DeviceIdentity
    recipe: Recipe
    binaries: Mapping[str, bytes]
    positions: tuple[int, ...] = ()
    """`positions` has the operand for each of the recipe's inputs."""
    sizes: Sizes = field(default_factory=dict)
    length: int = 0
    """The sizes hold at this length of the long axis."""
    stretches: bool = False
    """If set, they grow in proportion to it."""

    def sizes_at(self, length: int) -> Sizes:
        """Return none if they cannot be had at that length."""
        if length == self.length:
            return self.sizes
        sizes = self.sizes if self.stretches else {}
        return {name: size // self.length * length for name, size in sizes.items()}

    def encode(self) -> bytes:
        binaries = {name: base64.b64encode(one).decode() for name, one in self.binaries.items()}
        plain = {"device": asdict(self.device), "recipe": self.recipe.to_json()}
        return json.dumps({**vars(self), **plain, "binaries": binaries}).encode()

    @classmethod
    def decode(cls, content: bytes) -> Self:
        data = json.loads(content)
        data["device"] = DeviceIdentity(**data["device"])
        data["recipe"] = Recipe.from_json(data["recipe"])
        data["binaries"] = {name: base64.b64decode(one) for name, one in data["binaries"].items()}
        return cls(**{**data, "positions": tuple(data["positions"])})


class ReadyKernel(NamedTuple):
    built: CompiledJob
    loaded: LoadedRecipe


@dataclass(frozen=True)
class StridedJob:
    pattern: Pattern

    @property
    def key(self) -> Hashable:
        """Jobs with one key can share what is built. Its `repr` is the same in every process."""
        return self.pattern

    @property
    def title(self) -> str:
        return self.pattern.title

    def build(self, backend: Backend) -> CompiledJob:
        with waiting_for(self):
            with build_step("generated", self), GENERATING:
                from feinsum.kernels.strided.kernel import generate_strided

                code = generate_strided(self.pattern, backend.device)
            binaries = compile_code(backend, code, self)
        return CompiledJob(DeviceIdentity.of(backend.device), code.recipe, binaries)

    def load(self, backend: Backend) -> ReadyKernel:
        built = self.build(backend)
        return ReadyKernel(built, LoadedRecipe(backend, built.recipe, built.binaries))


@dataclass(frozen=True)
class EinsumJob:
    """This asks for an einsum's own kernel: its record, a neighbour's parameters or the default."""

    expr: BatchedEinsum
    database: Path | None
    allowed: Allowances
    records: tuple[str, ...]
    """This names the user's records that may be the einsum's, so that a new one makes a new job."""
    is_exact: bool = False
    """If not set, the job stands for all lengths of the long axis in one octave."""

    @property
    def length(self) -> int:
        long = long_index(self.expr)
        return int(self.expr.extents[long]) if long else 0

    @cached_property
    def key(self) -> Hashable:
        expr, long = self.expr, None if self.is_exact else long_index(self.expr)
        extents = [-int(n).bit_length() if i == long else n for i, n in expr.extents.items()]
        return *self.pattern, tuple(extents), self.allowed, self.records

    @property
    def pattern(self) -> tuple[Hashable, ...]:
        return self.expr.subscripts, *(array.dtype for array in self.expr.rows[0])

    @property
    def title(self) -> str:
        return self.expr.title

    def find(self, backend: Backend) -> Found:
        catalogue = open_catalogue(backend, self.database, self.allowed, Database.records_added)
        return catalogue.find(self.expr)

    def build(self, backend: Backend) -> CompiledJob:
        found = self.find(backend)
        return self._built(backend, found, *found.entry.chooser.compile(found.canonical_sizes))

    def load(self, backend: Backend) -> ReadyKernel:
        found = self.find(backend)
        loaded = found.entry.chooser.choose(found.canonical_sizes).loaded
        return ReadyKernel(self._built(backend, found, loaded.recipe, loaded.binaries), loaded)

    def _built(
        self, backend: Backend, found: Found, recipe: Recipe, binaries: Mapping[str, bytes]
    ) -> CompiledJob:
        form, device = found.form, DeviceIdentity.of(backend.device)
        positions = tuple(int(form.arrays[name]) for name in form.expr.arrays)
        sizes, is_elastic = dict(found.canonical_sizes), stretches(found.variant, self.expr)
        return CompiledJob(device, recipe, binaries, positions, sizes, self.length, is_elastic)


Job = StridedJob | EinsumJob
