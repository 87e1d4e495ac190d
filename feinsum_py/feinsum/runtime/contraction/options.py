"""The keyword arguments of a call."""

import os
import re
import sys
from typing import Any, Literal, NamedTuple, TypeAlias, cast, get_args

import numpy as np

from feinsum.backends import DeviceLike
from feinsum.errors import ArgumentError, DtypeError
from feinsum.expr import Dtype
from feinsum.expr.dtypes import parse_dtype
from feinsum.recipe import Allowances
from feinsum.store import DatabaseLike

RawOptions: TypeAlias = tuple[Any, ...]
"""Raw options are the fields of `Options` as a plain tuple, which is quicker to make."""
Casting: TypeAlias = Literal["no", "equiv", "safe", "same_kind", "unsafe"]
Build: TypeAlias = Literal["background", "wait", "never"]

_CASTINGS, _BUILDS = get_args(Casting), get_args(Build)
_FULL_PRECISIONS = ("highest", "float32")
_LOWER_PRECISIONS = ("high", "tensorfloat32", "bfloat16_3x", "default", "bfloat16", "fastest")
_ALGORITHM = re.compile(r"(any_f8|b?f16|t?f32|f64)_\w+")


def allows_tf32(precision: Any) -> bool:
    """Read a `precision` of JAX's. A named algorithm gets full precision, unless it is TF32's."""
    if isinstance(precision, tuple | list) and len(precision) == 2:
        return all(one is not None and allows_tf32(one) for one in precision)
    name = str(getattr(precision, "name", precision)).lower()
    if name in _LOWER_PRECISIONS or name == "tf32_tf32_f32":
        return True
    if name in _FULL_PRECISIONS or _ALGORITHM.fullmatch(name):
        return False
    raise ArgumentError(
        f"precision must be 'highest', 'high', 'default' or another of JAX's, not {precision!r}"
    )


class Options(NamedTuple):
    """Options are kept as the caller gave them. Each method checks what it returns."""

    dtype: Any = None
    order: str | None = "K"
    casting: str = "safe"
    device: DeviceLike = None
    database: DatabaseLike = None
    library: bool = True
    tf32: bool = False
    scratch_bytes: int | None = None
    build: str | None = None

    def wanted_dtype(self) -> Dtype | None:
        spelling = self.dtype
        if spelling is None:
            return None
        if (torch := sys.modules.get("torch")) and isinstance(spelling, torch.dtype):
            return parse_dtype(str(spelling).removeprefix("torch."))
        try:
            dtype: Dtype = np.dtype(spelling)  # as NumPy reads it, where it can
        except (TypeError, ValueError):
            dtype = parse_dtype(spelling)
        return dtype if dtype.isnative else dtype.newbyteorder("=")

    def wanted_order(self) -> str:
        order = "K" if self.order is None else self.order
        if not isinstance(order, str) or order.upper() not in ("C", "F", "A", "K", "ANY"):
            raise ArgumentError(f"order must be one of 'C', 'F', 'A', 'K' and 'any', not {order!r}")
        return order.upper()

    def check_cast(self, what: str, source: Dtype, target: Dtype) -> None:
        if self.casting not in _CASTINGS:
            rules = ", ".join(map(repr, _CASTINGS))
            raise ArgumentError(f"casting must be one of {rules}, not {self.casting!r}")
        if not np.can_cast(source, target, cast(Casting, self.casting)):
            raise DtypeError(
                f"{what} cannot be cast from {source} to {target} under casting={self.casting!r}"
            )

    def wanted_build(self) -> Build:
        build, source = self.build, "build"
        if build is None:
            build, source = os.environ.get("FEINSUM_BUILD") or "background", "FEINSUM_BUILD"
        if build not in _BUILDS:
            values = ", ".join(map(repr, _BUILDS))
            raise ArgumentError(f"{source} must be one of {values}, not {build!r}")
        return cast(Build, build) if self.library else "wait"

    def allowances(self) -> Allowances:
        return Allowances(self.library, self.tf32, self.scratch_bytes)
