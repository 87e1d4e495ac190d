"""The code of several parts is joined into that of one expression."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from feinsum.canonical import CanonicalForm, canonical_form
from feinsum.codegen.emit import scalar_dtypes
from feinsum.expr import Array, BatchedEinsum, Dtype, Extent, Indices, Sizes
from feinsum.expr.program import Computation, Program
from feinsum.plan import Tensor, Work, count_work
from feinsum.plan.fusion.in_place import like_sources
from feinsum.recipe import Allowances, Argument, Code, Count, Gemm, Launch, Params, Recipe, Scratch
from feinsum.spaces.base import Choices, PartResolver, Space


class Composition:
    """The code of `expr` is written part by part, in the order in which it runs."""

    def __init__(self, expr: Computation) -> None:
        self._expr = expr
        self._steps: list[Launch | Gemm] = []
        self._scratch: list[Scratch] = []
        self._sources: dict[str, str] = {}
        self._intermediates: dict[Tensor, Argument] = {}
        self._tf32 = False
        self._first_write: dict[Argument, int] = {}
        self._last_read: dict[Argument, int] = {}
        """It counts the steps up to the end of the last part that reads each array."""
        self._updates: set[tuple[Argument, Argument]] = set()
        self.size_parameters = list(expr.size_parameters)
        self.places = {
            **{name: Argument("input", k) for k, name in enumerate(expr.arrays)},
            **{one.name: Argument("scalar", k) for k, one in enumerate(expr.scalars)},
        }
        """It says where each of the expression's inputs and scalars is, by name."""

    def place(self, result: Array) -> Argument:
        """Say where the result of a program's statement is: in an output, or else in scratch."""
        if result in self._expr.results:
            return Argument("output", self._expr.results.index(result))
        return self.scratch_of(result.shape, result.dtype)

    def scratch(self, indices: Indices, dtype: Dtype) -> Argument:
        assert isinstance(self._expr, BatchedEinsum)
        return self.scratch_of(tuple(self._expr.extents[index] for index in indices), dtype)

    def scratch_of(self, shape: tuple[Extent, ...], dtype: Dtype) -> Argument:
        """Make a new array. Its memory is shared with others that do not live at the same time."""
        self._scratch.append(Scratch(shape, dtype.itemsize))
        return Argument("scratch", len(self._scratch) - 1)

    def array(self, tensor: Tensor, indices: Indices) -> Argument:
        """Say where a tensor of a plan is. An intermediate gets its scratch when first named."""
        if tensor.role != "intermediate":
            return Argument(tensor.role, tensor.position)
        if tensor not in self._intermediates:
            self._intermediates[tensor] = self.scratch(indices, tensor.dtype)
        return self._intermediates[tensor]

    def add(
        self,
        code: Code,
        inputs: Sequence[Argument],
        outputs: Sequence[Argument],
        sizes: Mapping[str, str] | None = None,
        scalars: Sequence[Argument] = (),
        program_sizes: Sequence[str] = (),
    ) -> None:
        """Run `code` on these arrays.

        `sizes` has our name for each of its size parameters, in its order, if they are not ours.
        """
        ours, recipe = self.size_parameters, code.recipe
        sizes = dict(zip(ours, ours, strict=True)) if sizes is None else sizes
        first = len(self._scratch)
        self._scratch += [replace(one, shape=_rename(one.shape, sizes)) for one in recipe.scratch]
        actual = {
            "input": inputs,
            "output": outputs,
            "scalar": scalars,
            "fault": [replace(one, kind="fault") for one in inputs],
            "program_size": [Argument("size", ours.index(name)) for name in program_sizes],
            "scratch": [Argument("scratch", n) for n in range(first, len(self._scratch))],
            "size": [Argument("size", ours.index(name)) for name in sizes.values()],
        }
        for step in recipe.steps:
            arguments = tuple(actual[one.kind][one.position] for one in step.arguments)
            step = replace(_rename_step(step, sizes), arguments=arguments)
            if isinstance(step, Launch):
                constants = (
                    one._replace(argument=actual[one.argument.kind][one.argument.position])
                    for one in step.constants
                )
                step = replace(step, constants=tuple(constants))
            self._steps.append(step)
        self._sources |= code.sources
        self._tf32 |= recipe.tf32
        for output in outputs:
            self._first_write.setdefault(output, len(self._steps))
        self._last_read |= dict.fromkeys(inputs, len(self._steps))
        self._updates.update((outputs[row], inputs[k]) for row, k in recipe.in_place)

    def add_canonical(
        self,
        code: Code,
        form: CanonicalForm,
        places: Mapping[str, Argument],
        results: Sequence[Argument],
    ) -> None:
        """Run the code of a part's canonical form, given where the part's own arrays are."""
        self.add(
            code,
            [places[form.arrays[name]] for name in form.expr.arrays],
            [results[row] for row in form.rows],
            form.size_parameters,
            [places[form.arrays[scalar.name]] for scalar in form.expr.scalars],
        )

    def finish(self) -> Code:
        scalars = scalar_dtypes(self._expr.scalars)
        recipe = Recipe(tuple(self._steps), tuple(self._scratch), self._tf32, scalars)
        return Code(replace(recipe, in_place=tuple(self._in_place())), self._sources)

    def _in_place(self) -> Iterator[tuple[int, int]]:
        """A result may replace an input that is not read after the part that writes it."""
        if not isinstance(program := self._expr, Program):
            return
        for row, k in like_sources(program):
            output, source = Argument("output", row), Argument("input", k)
            read, written = self._last_read.get(source, 0), self._first_write[output]
            if read < written or (read == written and (output, source) in self._updates):
                yield row, k


@dataclass(frozen=True)
class Subproblem:
    """A subproblem is a part of an expression that has a key and records of its own."""

    form: CanonicalForm
    sizes: Sizes
    """They are in the names of `form`."""
    is_tunable: bool = True

    @classmethod
    def of(cls, expr: Computation, sizes: Sizes, is_tunable: bool = True) -> Self:
        form = canonical_form(expr)
        return cls(form, form.canonical_sizes(sizes), is_tunable)

    @property
    def identity(self) -> tuple[object, ...]:
        return self.form.key, *self.sizes.values()

    @cached_property
    def work(self) -> Work:
        return count_work(self.form.expr, self.sizes)


class ComposedSpace(Space):
    """A composed space joins what the resolver finds for its parts.

    So a point means other code once they are tuned.
    """

    is_small = True
    is_composed = True
    resolver: PartResolver

    @abstractmethod
    def decompositions(self) -> Sequence[Sequence[Subproblem]]:
        """List the ways to split the problem, the likeliest to be fast first."""

    def looked_up(self) -> list[Subproblem]:
        """List the parts whose records may be asked for."""
        return [one for parts in self.decompositions() for one in parts if one.is_tunable]

    def _allowance_choices(self) -> Choices:
        """A point may allow its parts less than the caller does, so each route gets a record."""
        return {
            "library": (0, 1) if self.allowed.library else (0,),
            "tf32": (0, 1) if self.allowed.tf32 else (0,),
        }

    def _allowed_by(self, point: Params) -> Allowances:
        return replace(self.allowed, library=bool(point["library"]), tf32=bool(point["tf32"]))


def resolver_among(resolver: PartResolver, seconds: float, every: Sequence[float]) -> PartResolver:
    """Give the resolver of a part, by its seconds and those of all. Like parts count together."""
    return resolver.for_share(seconds * max(1, every.count(seconds)) / sum(every))


def _rename(count: Count, sizes: Mapping[str, str]) -> Count:
    return tuple(sizes[extent] if isinstance(extent, str) else extent for extent in count)


def _rename_step(step: Launch | Gemm, sizes: Mapping[str, str]) -> Launch | Gemm:
    if isinstance(step, Launch):
        return replace(step, grid=replace(step.grid, work=_rename(step.grid.work, sizes)))
    return replace(
        step,
        shape=tuple(_rename(count, sizes) for count in step.shape),
        strides=tuple(tuple(_rename(count, sizes) for count in one) for one in step.strides),
    )


def respelt_code(code: Code, spelling: Computation, expr: Computation) -> Code:
    """Turn the code of an einsum in a neighbour's subscripts into that of `expr` itself."""
    whole = Composition(expr)
    whole.add(
        code,
        [whole.places[name] for name in spelling.arrays],
        [Argument("output", row) for row in range(len(expr.results))],
        {name: name for name in spelling.size_parameters},
    )
    return whole.finish()
