"""Showing a point of a space in a user's names. What is stored has the canonical ones."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Self

from feinsum.canonical import CanonicalForm, canonical_form
from feinsum.canonical.family import matching_operands
from feinsum.expr import BatchedEinsum
from feinsum.expr.program import Program
from feinsum.plan.fusion import find_batches
from feinsum.recipe import Params, ParamValue, format_settings

_POINT = re.compile(r"(?<![\w:@])(\w+)\((\w+=\S+(?:, \w+=\S+)*)\)")
_OPERAND = re.compile(r"operand(\d+)")
_NUMBERED_ORDER = re.compile(r"order(\d+)")
_MOST_ARRAYS = 3
_PROGRAM_SPACES = ("grouped", "incache", "lines", "onchip")
"""Their parameters are about a whole program, and not about its one einsum."""


@dataclass(frozen=True)
class Vocabulary:
    """A vocabulary has a user's names for what parameters refer to, or none if it is empty."""

    indices: Mapping[str, str] = field(default_factory=dict)
    operands: Sequence[str] = ()
    einsums: Sequence[tuple[str, Sequence[str]]] = ()
    """These are the name and the operands of each of a program's batched einsums."""

    @classmethod
    def of(cls, form: CanonicalForm) -> Self:
        if isinstance(spelt := form.spelt, Program):
            return cls.of_program(spelt)
        assert isinstance(form.expr, BatchedEinsum)
        return cls(dict(zip(form.expr.extents, spelt.extents, strict=True)), _operands(spelt))

    @classmethod
    def of_borrowed(cls, form: CanonicalForm, neighbour: BatchedEinsum) -> Self:
        """Borrowed parameters are in the subscripts of the neighbour that lends them."""
        assert isinstance(form.expr, BatchedEinsum)
        assert isinstance(form.spelt, BatchedEinsum)
        places, operands = matching_operands(form.expr, neighbour), _operands(form.spelt)
        ours = (index for place in places for index in form.spelt.inputs[place])
        indices = dict(zip(chain(*neighbour.inputs), ours, strict=True))
        return cls(indices, [operands[place] for place in places])

    @classmethod
    def of_program(cls, normal: Program) -> Self:
        """A space that fuses one einsum has the parameters of that einsum's canonical form."""
        batches = find_batches(normal)
        einsums = [(batch.rows[0].result.name, _operands(batch.einsum)) for batch in batches]
        if len(batches) != 1:
            return cls(einsums=einsums)
        plain, own = cls.of(canonical_form(batches[0].einsum)), batches[0].indices
        indices = {canonical: own[index] for canonical, index in plain.indices.items()}
        return cls(indices, plain.operands, einsums)

    def params(self, space: str, params: Params) -> Params:
        """Rename as in `tile_e`, `operand_D` and `order=J*(D*u)`. The result is only shown."""
        if ":" in space:  # a user's space, whose names may mean anything
            return params
        vocabulary = Vocabulary(einsums=self.einsums) if space in _PROGRAM_SPACES else self
        try:
            return dict(vocabulary._setting(name, value) for name, value in params.items())
        except (LookupError, ValueError):  # a database may hold any point
            return params

    def point(self, space: str, params: Params) -> str:
        return f"{space}({format_settings(self.params(space, params))})"

    def text(self, text: str) -> str:
        """Rename within each `space(name=value, ...)` of a message about the expression."""

        def respell(found: re.Match[str]) -> str:
            settings = (setting.split("=", 1) for setting in found[2].split(", "))
            return self.point(found[1], dict(settings))

        return _POINT.sub(respell, text)

    def _setting(self, name: str, value: ParamValue) -> tuple[str, ParamValue]:
        if self.einsums and (numbered := _NUMBERED_ORDER.fullmatch(name)):
            result, operands = self.einsums[int(numbered[1])]
            return f"order_{result}", _bracketed(str(value), operands)
        if not self.operands:
            return name, value
        if isinstance(value, str):
            value = self._value(name, value)
        if operand := _OPERAND.fullmatch(name):
            return f"operand_{self.operands[int(operand[1])]}", value
        stem, joint, last = name.rpartition("_")
        return stem + joint + self.indices.get(last, last), value

    def _value(self, name: str, value: str) -> str:
        if name == "order":
            return _bracketed(value, self.operands)
        if name == "sides":
            return re.sub(r"\d+", lambda position: self.operands[int(position[0])], value)
        if name in ("form", "lanes"):
            return "".join(self.indices.get(index, index) for index in value)
        operand = _OPERAND.fullmatch(value)
        return self.operands[int(operand[1])] if operand else value


def _operands(einsum: BatchedEinsum) -> list[str]:
    """Name each operand by its arrays, as `{u,v}`, with a prime if an earlier one has them too."""
    names: list[str] = []
    for column in zip(*einsum.rows, strict=True):
        arrays = sorted({array.name for array in column})
        shown = arrays if len(arrays) <= _MOST_ARRAYS else [arrays[0], "..."]
        name = f"{{{','.join(shown)}}}" if arrays[1:] else arrays[0]
        while name in names:
            name += "'"
        names.append(name)
    return names


def _bracketed(label: str, operands: Sequence[str]) -> str:
    """Spell a plan's label, such as `1*2,0*3`, as a product such as `J*(D*u)`."""
    terms = list(operands)
    for stage in label.split(","):
        terms.append(f"({'*'.join(terms[int(term)] for term in stage.split('*'))})")
    return terms[-1][1:-1]
