"""A recipe with its kernels built and loaded on a device."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any, Self, TypeAlias

from feinsum.backends.base import Backend, Buffer, Handle, Stream
from feinsum.backends.scalars import ScalarValue, pack_scalars
from feinsum.errors import ArgumentError
from feinsum.expr import Dtype, Sizes
from feinsum.expr.dtypes import parse_dtype
from feinsum.recipe import Argument, Code, Gemm, Launch, Recipe

_Action: TypeAlias = Callable[[Sequence[Any], Stream], None]
_Picker: TypeAlias = Callable[[Any], tuple[Any, ...]]


@dataclass(frozen=True, slots=True)
class BoundRecipe:
    """This is a loaded recipe at fixed sizes, of which only the memory is left open."""

    backend: Backend
    scratch_bytes: list[int]
    """This is the size of each buffer that it needs."""
    sizes: list[int]
    scalar_dtypes: list[Dtype]
    actions: list[tuple[_Action, _Picker]]
    """Each action picks from the inputs, outputs, scratch, sizes and scalars, end to end."""
    has_kernels: bool
    """A recipe without kernels only calls the library."""

    def enqueue(
        self, handles: list[Handle], stream: Stream, scalars: Sequence[ScalarValue] = ()
    ) -> None:
        """`handles` has the inputs, the outputs and the scratch buffers."""
        values = handles + self.sizes
        if scalars or self.scalar_dtypes:
            values += pack_scalars(scalars, self.scalar_dtypes)
        for action, pick in self.actions:
            action(pick(values), stream)

    def run(self, buffers: Sequence[Buffer], scalars: Sequence[ScalarValue] = ()) -> None:
        """Enqueue on the inputs and outputs, with the back end's own scratch and stream."""
        backend = self.backend
        buffers = [*buffers, *map(backend.borrow, self.scratch_bytes)]
        self.enqueue(list(map(backend.handle, buffers)), backend.stream(), scalars)


class LoadedRecipe:
    def __init__(self, backend: Backend, recipe: Recipe, binaries: Mapping[str, bytes]) -> None:
        self.backend = backend
        self.recipe = recipe
        launches = {launch.kernel: launch for launch in recipe.launches}
        self._functions = {
            kernel: backend.load(binaries[kernel], launch) for kernel, launch in launches.items()
        }
        self._gemms = {gemm: backend.load_gemm(gemm) for gemm in recipe.gemms}
        self._latest: tuple[Sizes, BoundRecipe] | None = None

    @classmethod
    def build(cls, backend: Backend, code: Code) -> Self:
        binaries = {digest: backend.compile(source) for digest, source in code.sources.items()}
        return cls(backend, code.recipe, binaries)

    def run(
        self,
        inputs: Sequence[Buffer],
        outputs: Sequence[Buffer],
        sizes: Sizes,
        scalars: Sequence[ScalarValue] = (),
    ) -> None:
        """Enqueue every step. All the arguments are in the expression's own order."""
        latest = self._latest
        if latest is None or latest[0] != sizes:
            latest = self._latest = dict(sizes), self.bind(len(inputs), len(outputs), sizes)
        latest[1].run([*inputs, *outputs], scalars)

    def bind(self, inputs: int, outputs: int, sizes: Sizes) -> BoundRecipe:
        """Work out all that depends on the sizes, given the numbers of inputs and outputs."""
        scratch_bytes, homes = self.recipe.scratch_buffers(sizes)
        first = {"input": 0, "output": inputs, "scratch": inputs + outputs}
        first["size"] = first["scratch"] + len(scratch_bytes)
        first["scalar"] = first["size"] + len(sizes)

        def place(one: Argument) -> int:
            is_scratch = one.kind == "scratch"
            return first[one.kind] + (homes[one.position] if is_scratch else one.position)

        actions = [
            (action, picker(list(map(place, step.arguments))))
            for step in self.recipe.steps
            for action in self._unless_empty(step, sizes)
        ]
        return BoundRecipe(
            self.backend,
            scratch_bytes,
            list(map(int, sizes.values())),
            list(map(parse_dtype, self.recipe.scalars)),
            actions,
            bool(self.recipe.launches),
        )

    def _unless_empty(self, step: Launch | Gemm, sizes: Sizes) -> Iterator[_Action]:
        if isinstance(step, Launch):
            if blocks := step.grid.blocks(sizes):
                yield partial(self._functions[step.kernel], blocks)
            return
        if not step.fits_int32(sizes):
            raise ArgumentError("these matrices are too long for the library: give library=False")
        at = step.at(sizes)
        if at.calls and at.batch and at.m and at.n:
            yield partial(self._gemms[step], at)


def picker(keys: Sequence[Any]) -> _Picker:
    """Make an `itemgetter` that gives a tuple however few the keys are."""
    if len(keys) > 1:
        return itemgetter(*keys)
    if not keys:
        return lambda values: ()
    (key,) = keys
    return lambda values: (values[key],)
