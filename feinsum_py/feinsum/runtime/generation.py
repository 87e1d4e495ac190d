"""Generating code outside the tuner. Importing this loads loopy."""

from contextlib import suppress
from dataclasses import replace

from feinsum.device import Device
from feinsum.errors import DatabaseError, IllegalScheduleError
from feinsum.expr import Sizes
from feinsum.expr.program import Computation, Program
from feinsum.recipe import Allowances, Code, Params
from feinsum.spaces import default_point, space_named
from feinsum.spaces.catalogue import borrow
from feinsum.spaces.space import CodeLookup, ProgramSpace
from feinsum.store import Record, Relative


class Generator:
    """For one canonical einsum at some sizes."""

    def __init__(
        self,
        expr: Computation,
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
        """The code of one of the expression's own records, or DatabaseError."""
        try:
            kind = space_named(record.space)
        except IllegalScheduleError:
            raise DatabaseError(f"there is no space {record.space!r}") from None
        if kind.version != record.space_version:
            raise DatabaseError(
                f"its space is now version {kind.version}, not {record.space_version}"
            )
        as_tuned = replace(self._allowed, tf32=record.recipe.tf32)
        space = kind(self._expr, self._sizes, self._device, as_tuned, self._stored)
        if (
            isinstance(space, ProgramSpace) != isinstance(self._expr, Program)
            or not space.applies()
        ):
            raise DatabaseError("its space does not apply on this device")
        return space.generate(space.assess(record.params).params)

    def borrow(self, relative: Relative) -> tuple[str, Params, Code] | None:
        """Code from the space and parameters of a relative's record, if they are legal here."""
        problem = self._expr, self._sizes, self._device, self._allowed, self._stored
        with suppress(IllegalScheduleError):
            return relative.record.space, *borrow(
                relative.record.as_code(relative.expr, {}), problem
            )
        return None
