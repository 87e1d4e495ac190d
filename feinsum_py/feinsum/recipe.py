"""What to launch, as plain data. The tuner verifies and times the same recipe that users run."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, Self, TypeAlias

from feinsum.expr import Extent, Sizes, resolve_shape

ENTRY_POINT = "feinsum_kernel"
"""The name of the one kernel function in every kernel file."""

ParamValue: TypeAlias = int | str
Params: TypeAlias = Mapping[str, ParamValue]
"""A point of a space, from which a recipe can be generated again."""


def source_digest(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()


@dataclass(frozen=True)
class Argument:
    """A kernel argument: a pointer to an array, or a size parameter as an int64.

    `position` counts in the expression's `arrays`, `rows` or `size_parameters`, or in the
    recipe's `scratch`.
    """

    kind: Literal["input", "output", "scratch", "size"]
    position: int


@dataclass(frozen=True)
class Grid:
    """A one-dimensional grid: `copies * min(ceil(prod(work) / per_block), limit)` blocks."""

    work: tuple[Extent, ...]
    per_block: int = 1
    limit: int = 2**31 - 1
    copies: int = 1

    def blocks(self, sizes: Sizes) -> int:
        work = math.prod(resolve_shape(self.work, sizes))
        return self.copies * min(-(-work // self.per_block), self.limit)


@dataclass(frozen=True)
class Launch:
    kernel: str
    """The digest of the kernel's source, which also names its file."""
    grid: Grid
    threads: int
    shared_bytes: int
    """Dynamic shared memory to ask for at launch."""
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class Scratch:
    shape: tuple[Extent, ...]
    itemsize: int

    def nbytes(self, sizes: Sizes) -> int:
        return self.itemsize * math.prod(resolve_shape(self.shape, sizes))


@dataclass(frozen=True)
class Recipe:
    """Launches that, in order, compute every row at any value of the size parameters."""

    launches: tuple[Launch, ...]
    scratch: tuple[Scratch, ...] = ()
    tf32: bool = False
    """Whether float32 operands are rounded to TF32."""

    @property
    def kernels(self) -> tuple[str, ...]:
        """The digests of the distinct kernels."""
        return tuple(dict.fromkeys(launch.kernel for launch in self.launches))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        launches = tuple(
            Launch(
                launch["kernel"],
                Grid(**{**launch["grid"], "work": tuple(launch["grid"]["work"])}),
                launch["threads"],
                launch["shared_bytes"],
                tuple(Argument(**argument) for argument in launch["arguments"]),
            )
            for launch in data["launches"]
        )
        scratch = tuple(Scratch(tuple(item["shape"]), item["itemsize"]) for item in data["scratch"])
        return cls(launches, scratch, data["tf32"])


@dataclass(frozen=True)
class Code:
    """A recipe with the text of its kernels, by digest."""

    recipe: Recipe
    sources: Mapping[str, str]


@dataclass(frozen=True)
class Allowances:
    """What the caller lets a recipe do."""

    library: bool = True
    """Call the vendor's GEMM."""
    tf32: bool = False
    scratch_bytes: int | None = None
    """The most scratch memory that it may use."""
