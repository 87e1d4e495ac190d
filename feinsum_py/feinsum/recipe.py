"""What to launch, as plain data. The tuner verifies and times the same recipe that users run."""

import bisect
import hashlib
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from numbers import Integral
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from feinsum.errors import ArgumentError, ArgumentTypeError
from feinsum.expr import Extent, Sizes, resolve_shape

ENTRY_POINT = "feinsum_kernel"
"""`ENTRY_POINT` is the name of the one kernel function in every kernel file."""

ParamValue: TypeAlias = int | str
Params: TypeAlias = Mapping[str, ParamValue]
"""Parameters are a point of a space, from which a recipe can be generated again."""
Count: TypeAlias = tuple[Extent, ...]
"""A count stands for the product of these extents."""

EDITION = 1
"""Raise this when the generator is corrected; `store/editions.py` says what was wrong before."""

LARGEST_BLAS_INTEGER = 2**31 - 1
LONGEST_CUBLAS_SUM = 2**16
"""This limits float32 sums, of which cuBLAS may add all the terms one after another."""


def source_digest(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()


def format_settings(settings: Mapping[str, int | str]) -> str:
    """Format sizes or parameters as `name=value, ...`."""
    return ", ".join(f"{name}={value}" for name, value in settings.items())


def evaluate(count: Count, sizes: Sizes) -> int:
    return math.prod(resolve_shape(count, sizes))


@dataclass(frozen=True)
class Argument:
    """An argument is a pointer to an array, a size parameter as an int64, or a scalar by value.

    `position` counts in the expression's `arrays`, `rows` or `size_parameters`, or in the
    recipe's `scratch` or `scalars`. A "fault" points to an int32 that the kernel sets to 1 if that
    input, an index array, has an entry past the end of the array that it indexes.
    """

    kind: Literal["input", "output", "scratch", "size", "scalar", "fault", "program_size"]
    position: int


@dataclass(frozen=True)
class Grid:
    """A grid has one dimension, of `copies * min(ceil(prod(work) / per_block), limit)` blocks."""

    work: Count
    per_block: int = 1
    limit: int = 2**31 - 1
    copies: int = 1

    def blocks(self, sizes: Sizes) -> int:
        return self.copies * min(-(-evaluate(self.work, sizes) // self.per_block), self.limit)

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Grid":
        fields = {**data, "work": tuple(data["work"])}
        if "tiles" in data:
            return TiledGrid(**{**fields, "tiles": tuple(data["tiles"])})
        return Grid(**fields)


@dataclass(frozen=True)
class TiledGrid(Grid):
    """A tiled grid lays several axes end to end: each factor of `work` is first cut into tiles."""

    tiles: tuple[int, ...] = ()

    def blocks(self, sizes: Sizes) -> int:
        axes = zip(resolve_shape(self.work, sizes), self.tiles, strict=True)
        counts = tuple(-(-extent // tile) for extent, tile in axes)
        return Grid(counts, self.per_block, self.limit, self.copies).blocks(sizes)


class ConstantArray(NamedTuple):
    """An array that is copied into a CUDA kernel's constant memory before the kernel runs."""

    symbol: str
    argument: Argument
    nbytes: int


class BoxAxis(NamedTuple):
    """An axis of an array, of which a bulk copy moves `length` entries."""

    extent: Extent
    stride: Count
    length: int


class TensorMap(NamedTuple):
    """A CUDA kernel takes a 16-bit array as a description for the copy engine, not as a pointer."""

    parameter: int
    """This counts in the launch's arguments."""
    axes: tuple[BoxAxis, ...]
    """The first is the array's last, and its length sets the swizzle in shared memory."""
    is_written: bool
    sizes: tuple[tuple[str, int], ...] = ()
    """Each size that the axes name is another of the launch's arguments."""

    @classmethod
    def from_json(cls, data: Any) -> Self:
        parameter, axes, is_written, sizes = data
        axes = tuple(BoxAxis(extent, tuple(stride), length) for extent, stride, length in axes)
        return cls(parameter, axes, is_written, tuple((name, place) for name, place in sizes))


@dataclass(frozen=True)
class Launch:
    kernel: str
    """`kernel` is the digest of the kernel's source, which also names its file."""
    grid: Grid
    threads: int
    shared_bytes: int
    """`shared_bytes` is dynamic shared memory to ask for at launch."""
    arguments: tuple[Argument, ...]
    constants: tuple[ConstantArray, ...] = ()
    tensor_maps: tuple[TensorMap, ...] = ()

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        grid = Grid.from_json(data["grid"])
        arguments = tuple(Argument(**argument) for argument in data["arguments"])
        constants = tuple(
            ConstantArray(symbol, Argument(**argument), nbytes)
            for symbol, argument, nbytes in data.get("constants", ())
        )
        threads, shared_bytes = data["threads"], data["shared_bytes"]
        maps = tuple(map(TensorMap.from_json, data.get("tensor_maps", ())))
        return cls(data["kernel"], grid, threads, shared_bytes, arguments, constants, maps)


class Strides(NamedTuple):
    """Strides count entries from one call, matrix of a batch, and row (or column) to the next."""

    call: int
    batch: int
    leading: int


class GemmSizes(NamedTuple):
    calls: int
    batch: int
    m: int
    n: int
    k: int
    strides: tuple[Strides, ...]


@dataclass(frozen=True)
class Gemm:
    """The vendor's library computes `c = a @ b` in several calls, each for a row-major batch.

    Together they write the whole of `c`.
    """

    arguments: tuple[Argument, ...]
    """The arguments are a, b and c."""
    shape: tuple[Count, ...]
    """The shape is the calls, the batch, m, n and k."""
    strides: tuple[tuple[Count, ...], ...]
    """`strides` holds the `Strides` of a, b and c."""
    transposed: tuple[bool, ...]
    """This says whether a, and b, is stored column by column."""
    dtype: str
    tf32: bool = False
    longest_sum: int | None = None
    """The library's sums are accurate enough up to this k, if there is a limit."""

    def at(self, sizes: Sizes) -> GemmSizes:
        calls, batch, m, n, k = (evaluate(count, sizes) for count in self.shape)
        strides = (Strides(*(evaluate(count, sizes) for count in one)) for one in self.strides)
        return GemmSizes(calls, batch, m, n, k, tuple(strides))

    def __str__(self) -> str:
        names = GemmSizes._fields
        sizes = (
            f"{k}={'*'.join(map(str, n)) or 1}" for k, n in zip(names, self.shape, strict=False)
        )
        return f"library GEMM in {'TF32' if self.tf32 else self.dtype}: {', '.join(sizes)}"

    def fits_int32(self, sizes: Sizes) -> bool:
        _, batch, m, n, k, strides = self.at(sizes)
        return max(batch, m, n, k, *(one.leading for one in strides)) <= LARGEST_BLAS_INTEGER

    def drifts(self, sizes: Sizes) -> bool:
        return self.longest_sum is not None and self.at(sizes).k > self.longest_sum

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            tuple(Argument(**argument) for argument in data["arguments"]),
            tuple(map(tuple, data["shape"])),
            tuple(tuple(map(tuple, one)) for one in data["strides"]),
            tuple(data["transposed"]),
            data["dtype"],
            data["tf32"],
            data.get("longest_sum"),
        )


def touched(step: Launch | Gemm) -> tuple[Argument, ...]:
    """List a step's arguments, and the arrays that are copied into its constant memory."""
    constants = step.constants if isinstance(step, Launch) else ()
    return *step.arguments, *(constant.argument for constant in constants)


@dataclass(frozen=True)
class Scratch:
    shape: tuple[Extent, ...]
    itemsize: int

    def nbytes(self, sizes: Sizes) -> int:
        return self.itemsize * evaluate(self.shape, sizes)


class Grouping(NamedTuple):
    """A grouping lists statements that were given code together. It serves only to explain."""

    targets: tuple[str, ...]
    origin: str


class ScratchBuffers(NamedTuple):
    nbytes: list[int]
    """This is the size of each buffer."""
    homes: dict[int, int]
    """`homes` holds the buffer of each scratch array."""


@dataclass(frozen=True)
class Recipe:
    """A recipe's steps, in order, compute every row at any value of the size parameters."""

    steps: tuple[Launch | Gemm, ...]
    scratch: tuple[Scratch, ...] = ()
    """Each scratch array lives from the first step that names it to the last."""
    tf32: bool = False
    """`tf32` says whether float32 operands are rounded to TF32."""
    scalars: tuple[str, ...] = ()
    """`scalars` holds the dtype of each number that is given with a call."""
    groupings: tuple[Grouping, ...] = ()
    """Only a program that was not generated as a whole has groupings."""
    in_place: tuple[tuple[int, int], ...] = field(default=(), compare=False)
    """The pairs of an output and an input that may be the very same memory."""
    edition: int = field(default=EDITION, compare=False)
    """This is the edition of the generator that wrote its kernels."""

    @property
    def launches(self) -> tuple[Launch, ...]:
        return tuple(step for step in self.steps if isinstance(step, Launch))

    @property
    def gemms(self) -> tuple[Gemm, ...]:
        return tuple(step for step in self.steps if isinstance(step, Gemm))

    @property
    def route(self) -> Literal["generated", "library"]:
        return "library" if self.gemms else "generated"

    @property
    def kernels(self) -> tuple[str, ...]:
        """Return the digests of the distinct kernels."""
        return tuple(dict.fromkeys(launch.kernel for launch in self.launches))

    def scratch_buffers(self, sizes: Sizes) -> ScratchBuffers:
        """Each array takes the free buffer that is nearest its size, growing it if need be."""
        named = [[a.position for a in touched(one) if a.kind == "scratch"] for one in self.steps]
        last_use = {array: number for number, arrays in enumerate(named) for array in arrays}
        nbytes: list[int] = []
        homes: dict[int, int] = {}
        free: list[tuple[int, int]] = []  # in order, by size and number
        for number, arrays in enumerate(named):
            for array in (array for array in arrays if array not in homes):
                wanted = self.scratch[array].nbytes(sizes)
                if not free:
                    free.append((0, len(nbytes)))
                    nbytes.append(0)
                home = _take_nearest(free, wanted)
                homes[array], nbytes[home] = home, max(nbytes[home], wanted)
            for home in {homes[array] for array in arrays if last_use[array] == number}:
                bisect.insort(free, (nbytes[home], home))
        return ScratchBuffers(nbytes, homes)

    def scratch_bytes(self, sizes: Sizes) -> int:
        return sum(self.scratch_buffers(sizes).nbytes)

    def to_json(self) -> dict[str, Any]:
        data = asdict(self)
        for step in data["steps"]:
            for rare in ("constants", "tensor_maps"):
                if step.get(rare) == ():
                    del step[rare]
        return data

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        steps = tuple(
            Launch.from_json(step) if "kernel" in step else Gemm.from_json(step)
            for step in data["steps"]
        )
        scratch = tuple(Scratch(tuple(item["shape"]), item["itemsize"]) for item in data["scratch"])
        groupings = tuple(Grouping(tuple(names), why) for names, why in data.get("groupings", ()))
        in_place = tuple((int(out), int(source)) for out, source in data.get("in_place", ()))
        scalars, edition = tuple(data.get("scalars", ())), int(data.get("edition", 0))
        return cls(steps, scratch, data["tf32"], scalars, groupings, in_place, edition)


@dataclass(frozen=True)
class Code:
    """Code is a recipe with the text of its kernels, by digest."""

    recipe: Recipe
    sources: Mapping[str, str]


@dataclass(frozen=True)
class Allowances:
    """Allowances say what the caller lets a recipe do."""

    library: bool = True
    """The recipe may call the vendor's GEMM."""
    tf32: bool = False
    scratch_bytes: int | None = None
    """The recipe may use this much scratch memory."""

    def __post_init__(self) -> None:
        for name in ("library", "tf32"):
            if not isinstance(flag := getattr(self, name), bool):
                raise ArgumentTypeError(f"{name} must be True or False, not {flag!r}")
        cap = self.scratch_bytes
        if cap is not None and (isinstance(cap, bool) or not isinstance(cap, Integral) or cap < 0):
            raise ArgumentError(f"scratch_bytes must be a whole number of at least 0, not {cap!r}")

    def when_deterministic(self, deterministic: bool) -> "Allowances":
        """Rule the library out if need be: its bits can vary with its threads and streams."""
        if not isinstance(deterministic, bool):
            raise ArgumentTypeError(f"deterministic must be True or False, not {deterministic!r}")
        return replace(self, library=False) if deterministic else self

    def has_room_for(self, scratch_bytes: int) -> bool:
        return self.scratch_bytes is None or scratch_bytes <= self.scratch_bytes

    def admits(self, recipe: Recipe) -> bool:
        """Tell whether its route and its rounding are allowed, whatever the sizes."""
        return (self.library or not recipe.gemms) and (self.tf32 or not recipe.tf32)

    def objection(self, recipe: Recipe, sizes: Sizes) -> str | None:
        """Return why `recipe` must not run at `sizes`, if there is a reason."""
        if recipe.gemms and not self.library:
            return "it calls the library, and library=False"
        if recipe.tf32 and not self.tf32:
            return "it rounds to TF32, which takes tf32=True"
        if not all(gemm.fits_int32(sizes) for gemm in recipe.gemms):
            return "its matrices are too long for the library's 32-bit integers"
        if any(gemm.drifts(sizes) for gemm in recipe.gemms):
            return "its sums are too long for the library to add up accurately"
        if not self.has_room_for(needed := recipe.scratch_bytes(sizes)):
            return f"it needs {needed:,} bytes of scratch, and scratch_bytes={self.scratch_bytes}"
        return None


def _take_nearest(free: list[tuple[int, int]], wanted: int) -> int:
    """Remove the buffer whose size is nearest, the lowest of equals, and return its number."""
    above = bisect.bisect_left(free, (wanted,))
    below = bisect.bisect_left(free, free[max(above - 1, 0)][:1])
    places = (below, min(above, len(free) - 1))
    return free.pop(min(places, key=lambda k: (abs(free[k][0] - wanted), free[k][1])))[1]
