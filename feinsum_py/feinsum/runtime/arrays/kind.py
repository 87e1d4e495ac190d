"""What a kernel needs of an array library."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, TypeAlias

from feinsum.backends import Backend, LoadedRecipe
from feinsum.errors import ArgumentError
from feinsum.expr import Dtype, Sizes

Span: TypeAlias = tuple[int, int]
"""The address of an array's first byte, and that after its last."""


class ArrayKind(ABC):
    """One library's arrays on one open device."""

    library: ClassVar[str]
    backends: ClassVar[tuple[str, ...]]

    def __init__(self, backend: Backend) -> None:
        self.backend = backend

    @abstractmethod
    def span(self, name: str, array: Any, is_output: bool) -> Span | None:
        """Where the array lies, or None if it is not C-contiguous and aligned.

        Raises ArgumentError for an array that this device cannot use.
        """

    @abstractmethod
    def copy(self, array: Any) -> Any:
        """A C-contiguous copy."""

    @abstractmethod
    def empty(self, shape: tuple[int, ...], dtype: Dtype) -> Any: ...

    @abstractmethod
    def run(
        self, recipe: LoadedRecipe, inputs: Sequence[Any], outputs: Sequence[Any], sizes: Sizes
    ) -> None:
        """Run on contiguous arrays, in order with the library's own work on them."""

    def separate(self, names: Sequence[str], arrays: Sequence[Any], count: int) -> list[Any]:
        """The first `count` arrays, contiguous and apart from the others, which are outputs."""
        written = self._output_spans(names[count:], arrays[count:])
        inputs = []
        for name, array in zip(names, arrays[:count], strict=False):
            span = self.span(name, array, False)
            inputs.append(self.copy(array) if span is None or _meets(span, written) else array)
        return inputs

    def _output_spans(self, names: Sequence[str], outputs: Sequence[Any]) -> list[Span]:
        spans: list[Span] = []
        for name, array in zip(names, outputs, strict=False):
            span = self.span(name, array, True)
            if span is None:
                raise ArgumentError(f"{name} must be C-contiguous and aligned")
            if _meets(span, spans):
                raise ArgumentError(f"{name} overlaps another array of out")
            if span[0] < span[1]:
                spans.append(span)
        return spans


def _meets(span: Span, others: Sequence[Span]) -> bool:
    start, end = span
    for other_start, other_end in others:  # noqa: SIM110 (any() is twice as slow, on every call)
        if start < other_end and other_start < end:
            return True
    return False
