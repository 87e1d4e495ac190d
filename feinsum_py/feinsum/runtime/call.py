"""The path of every warm call, on which nothing is worked out that an earlier call could."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from feinsum.backends import BoundRecipe, Buffer, FaultFlags, LoadedRecipe, ScalarValue, Start
from feinsum.errors import ArgumentError
from feinsum.expr import Sizes
from feinsum.runtime.arrays import ArrayKind, Layout, matcher_of
from feinsum.runtime.arrays.kind import Repeat, matches_nothing

Conversion: TypeAlias = Callable[[Any], Any]
"""A conversion copies an input that a kernel cannot read where it is."""

_REMEMBERED_PLACEMENTS = 16
"""A time-stepper goes round a few sets of buffers."""


class Held(NamedTuple):
    """A held input comes with no call. No output may overlap the memory that it is from."""

    buffer: Buffer
    name: str = ""
    address: int = 0
    nbytes: int = 0


class BoundCall:
    """A call runs a recipe at fixed sizes, on arrays of one kind with the given layouts.

    It allocates its `own` outputs even if the others are given. `check` is shown the arrays of each
    call before anything is written. `in_place` has pairs of an output's place and an input's.
    """

    def __init__(
        self,
        kind: ArrayKind,
        recipe: BoundRecipe,
        inputs: Sequence[Layout],
        outputs: Sequence[Layout],
        conversions: Mapping[int, Conversion],
        *,
        held: Mapping[int, Held] | None = None,
        own: Sequence[int] = (),
        check: Callable[[Sequence[Any]], None] | None = None,
        in_place: Container[tuple[int, int]] = (),
    ) -> None:
        self._kind, self._recipe = kind, recipe
        self._count = len(inputs)
        self._layouts = [*inputs, *outputs]
        self._nbytes = [layout.nbytes for layout in self._layouts]
        self._conversions = tuple(conversions.items())
        self._held, self._check, self._in_place = held or {}, check, in_place
        self._allocate = kind.allocator_of_all(outputs)
        self._own = [(len(inputs) + k, kind.allocator(outputs[k])) for k in own]
        self._launch = kind.launcher(recipe, self._layouts, len(inputs))
        self._is_empty = not any(self._nbytes[self._count :])
        self._known_safe: set[tuple[int, ...]] = set()

    def __call__(self, arrays: list[Any], scalars: Sequence[ScalarValue] = ()) -> list[Any]:
        """Return the outputs. `arrays`, which is used up, has the inputs and any given outputs."""
        kind, count = self._kind, self._count
        for position, convert in self._conversions:
            arrays[position] = convert(arrays[position])
        if self._check:
            self._check(arrays)
        if len(arrays) == count:
            outputs = self._allocate()
            arrays += outputs
            addresses = kind.addresses(arrays)
        else:
            for position, allocate in self._own:
                arrays.insert(position, allocate())
            outputs = arrays[count:]
            addresses = kind.addresses(arrays)
            if tuple(addresses) not in self._known_safe:
                addresses = self._separate(arrays, addresses)
            kind.note_written(outputs)
        if not self._is_empty:
            self._launch(arrays, addresses, scalars)
        return outputs

    @property
    def workspace(self) -> list[int]:
        """Give the bytes of each buffer that a call allocates even if it is given the outputs."""
        return [*(self._nbytes[position] for position, _ in self._own), *self._recipe.scratch_bytes]

    def enqueue(self, addresses: list[int], stream: int, scalars: Sequence[ScalarValue]) -> None:
        """Launch on a CUDA stream, given the addresses of the inputs, outputs and workspace.

        The inputs must need no conversion, and no output may spoil one.
        """
        given = len(self._layouts) - len(self._own)
        for number, (position, _) in enumerate(self._own, given):
            addresses.insert(position, addresses.pop(number))
        self._recipe.enqueue(addresses, stream, scalars)

    def repeat(self, arrays: Sequence[Any], forget: Callable[[Any], object]) -> Repeat | None:
        """Return a shorter way to run on these inputs and outputs, if they needed only a launch."""
        if self._conversions or self._check or self._is_empty or self._own:
            return None
        addresses = self._kind.addresses(arrays)
        if tuple(addresses) not in self._known_safe:
            return None
        if (matches := matcher_of(arrays)) is matches_nothing:
            return None
        launch = self._kind.fixed_launcher(self._recipe, self._launch, addresses)
        return self._kind.repeat(arrays, self._count, matches, launch, forget)

    def _separate(self, arrays: list[Any], addresses: list[int]) -> list[int]:
        """Copy each input that an output would spoil, and return the addresses after that."""
        spoilt = set(self._spoilt(addresses))
        if not spoilt:
            if len(self._known_safe) >= _REMEMBERED_PLACEMENTS:
                self._known_safe.clear()
            self._known_safe.add(tuple(addresses))
            return addresses
        for position in spoilt:
            layout = self._layouts[position]
            memory = self._kind.view(arrays[position], layout.shape, layout.strides)
            arrays[position] = self._kind.copy(memory, layout.dtype)
        return self._kind.addresses(arrays)

    def _spoilt(self, addresses: list[int]) -> Iterator[int]:
        spans = [(a, a + nbytes) for a, nbytes in zip(addresses, self._nbytes, strict=True)]
        for output, span in enumerate(spans[self._count :], self._count):
            for _, name, address, nbytes in self._held.values():
                if _overlap(span, (address, address + nbytes)):
                    raise ArgumentError(f"an array of out overlaps {name}, which is bound")
            for position in (k for k in range(output) if _overlap(span, spans[k])):
                if position >= self._count:
                    raise ArgumentError("an array of out overlaps another array of out")
                if not (span == spans[position] and (output, position) in self._in_place):
                    yield position


class Call(BoundCall):
    """This binds a loaded recipe, whose inputs are those `held`, and `inputs` in between."""

    def __init__(
        self,
        kind: ArrayKind,
        loaded: LoadedRecipe,
        sizes: Sizes,
        inputs: Sequence[Layout],
        outputs: Sequence[Layout],
        conversions: Mapping[int, Conversion],
        *,
        held: Mapping[int, Held] | None = None,
        starts: Sequence[Start] = (),
        own: Sequence[int] = (),
        faults: FaultFlags | None = None,
        check: Callable[[Sequence[Any]], None] | None = None,
    ) -> None:
        handles = {k: loaded.backend.handle(one.buffer) for k, one in (held or {}).items()}
        total = len(inputs) + len(handles)
        recipe = loaded.bind(total, len(outputs), sizes, held=handles, starts=starts, faults=faults)
        places = {k: place for place, k in enumerate(k for k in range(total) if k not in handles)}
        started = {start.output: start.source for start in starts}
        pairs = [pair for pair in loaded.recipe.in_place if pair[0] not in started]
        in_place = {
            (len(inputs) + output, places[source])
            for output, source in [*pairs, *started.items()]
            if source in places
        }
        arrays = kind, recipe, inputs, outputs, conversions
        super().__init__(*arrays, held=held, own=own, check=check, in_place=in_place)


def _overlap(first: tuple[int, int], second: tuple[int, int]) -> bool:
    (start, end), (other_start, other_end) = first, second
    return start < other_end and other_start < end and start < end and other_start < other_end
