"""Generating code outside the tuner. Importing this loads loopy."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from feinsum.canonical import respell_like
from feinsum.device import Device
from feinsum.errors import DatabaseError, IllegalScheduleError
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.recipe import Allowances, Argument, Code, Params, ParamValue
from feinsum.spaces import Space, default_point, space_named
from feinsum.spaces.composition import Composition
from feinsum.spaces.space import CodeLookup
from feinsum.store import Record, Relative


class Generator:
    """For one canonical einsum at some sizes."""

    def __init__(
        self,
        expr: BatchedEinsum,
        sizes: Sizes,
        device: Device,
        allowed: Allowances,
        stored: CodeLookup | None,
    ) -> None:
        self._expr = expr
        self._sizes = sizes
        self._device = device
        self._allowed = allowed
        self._stored = stored

    def default(self) -> tuple[str, Params, Code]:
        space, params = default_point(
            self._expr, self._sizes, self._device, self._allowed, self._stored
        )
        return space.name, params, space.generate(params)

    def regenerate(self, record: Record) -> Code:
        """The code of one of the einsum's own records, or DatabaseError."""
        space = self._space_of(record, self._expr)
        return space.generate(space.assess(record.params).params)

    def borrow(self, relative: Relative) -> tuple[str, Params, Code] | None:
        """Code from the space and parameters of a relative's record, if they are legal here."""
        respelt = respell_like(self._expr, relative.expr)
        with suppress(DatabaseError, IllegalScheduleError):
            space = self._space_of(relative.record, respelt)
            params = space.nearest(relative.record.params)
            code = self._in_own_order(space.generate(params), respelt)
            if not self._allowed.objection(code.recipe, self._sizes):
                return space.name, params, code
        return None

    def _space_of(self, record: Record, expr: BatchedEinsum) -> Space:
        try:
            space_type = space_named(record.space)
        except IllegalScheduleError:
            raise DatabaseError(f"there is no space {record.space!r}") from None
        if space_type.version != record.space_version:
            raise DatabaseError(
                f"its space is now version {space_type.version}, not {record.space_version}"
            )
        as_tuned = replace(self._allowed, tf32=record.recipe.tf32)
        space = space_type(expr, self._sizes, self._device, as_tuned, self._stored)
        if not space.applies():
            raise DatabaseError("its space does not apply on this device")
        return space

    def _in_own_order(self, code: Code, respelt: BatchedEinsum) -> Code:
        names = list(self._expr.arrays)
        whole = Composition(self._expr)
        whole.add(
            code,
            [Argument("input", names.index(name)) for name in respelt.arrays],
            [Argument("output", row) for row in range(len(respelt.rows))],
            {name: name for name in respelt.size_parameters},
        )
        return whole.finish()
