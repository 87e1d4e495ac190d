"""The path of every warm call, on which nothing is worked out that an earlier call could."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from feinsum.backends import LoadedRecipe, ScalarValue
from feinsum.errors import ArgumentError
from feinsum.expr import Sizes
from feinsum.runtime.arrays import ArrayKind, Layout

Conversion: TypeAlias = Callable[[Any], Any]
"""A conversion copies an input that a kernel cannot read where it is."""

_REMEMBERED_PLACEMENTS = 16
"""A time-stepper goes round a few sets of buffers."""


class Call:
    """A call runs a recipe at fixed sizes, on arrays of one kind with the given layouts."""

    def __init__(
        self,
        kind: ArrayKind,
        loaded: LoadedRecipe,
        sizes: Sizes,
        inputs: Sequence[Layout],
        outputs: Sequence[Layout],
        conversions: Mapping[int, Conversion],
    ) -> None:
        self._kind = kind
        self._count = len(inputs)
        self._layouts = [*inputs, *outputs]
        self._nbytes = [layout.nbytes for layout in self._layouts]
        self._conversions = tuple(conversions.items())
        self._allocate = kind.allocator_of_all(outputs)
        recipe = loaded.bind(len(inputs), len(outputs), sizes)
        self._launch = kind.launcher(recipe, self._layouts, len(inputs))
        self._is_empty = not any(layout.nbytes for layout in outputs)
        self._known_apart: set[tuple[int, ...]] = set()

    def __call__(self, arrays: list[Any], scalars: Sequence[ScalarValue] = ()) -> list[Any]:
        """Return the outputs. `arrays`, which is used up, has the inputs and any given outputs."""
        kind, count = self._kind, self._count
        for position, convert in self._conversions:
            arrays[position] = convert(arrays[position])
        if len(arrays) == count:
            outputs = self._allocate()
            arrays += outputs
            addresses = kind.addresses(arrays)
        else:
            outputs = arrays[count:]
            addresses = kind.addresses(arrays)
            if tuple(addresses) not in self._known_apart:
                addresses = self._separate(arrays, addresses)
            kind.note_written(outputs)
        if not self._is_empty:
            self._launch(arrays, addresses, scalars)
        return outputs

    def _separate(self, arrays: list[Any], addresses: list[int]) -> list[int]:
        """Copy each input that overlaps an output, and return the addresses after that."""
        written: list[tuple[int, int]] = []
        overlapping = []
        for position in reversed(range(len(arrays))):  # the outputs first
            start = addresses[position]
            end = start + self._nbytes[position]
            for other_start, other_end in written:
                if start < other_end and other_start < end and start < end:
                    overlapping.append(position)
                    break
            if position >= self._count:
                written.append((start, end))
        if not overlapping:
            if len(self._known_apart) >= _REMEMBERED_PLACEMENTS:
                self._known_apart.clear()
            self._known_apart.add(tuple(addresses))
            return addresses
        if overlapping[0] >= self._count:
            raise ArgumentError("an array of out overlaps another array of out")
        for position in overlapping:
            layout = self._layouts[position]
            memory = self._kind.view(arrays[position], layout.shape, layout.strides)
            arrays[position] = self._kind.copy(memory, layout.dtype)
        return self._kind.addresses(arrays)
