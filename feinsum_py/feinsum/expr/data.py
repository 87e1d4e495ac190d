"""The user's own arrays to tune on: reading them, checking them, and the sizes that they give."""

import os
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from tokenize import TokenError
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from feinsum.errors import ArgumentError, ArgumentTypeError, DtypeError
from feinsum.expr.build import check_sizes
from feinsum.expr.program import Computation, Program
from feinsum.expr.program.index_uses import IndexUse, index_uses
from feinsum.expr.values import Array, Sizes

IndexArrays: TypeAlias = Mapping[str, NDArray[Any]]
"""These are the entries of some index arrays, in the host's memory and by name."""

_MALFORMED = (ValueError, EOFError, OverflowError, TokenError, zipfile.BadZipFile, zlib.error)
_UNSUPPORTED_ARCHIVE = RuntimeError
"""zipfile raises this for a password or an unknown compression."""


class GivenData:
    """This collects arrays for an expression. Only the shape counts of those that index nothing."""

    def __init__(self, expr: Computation, sizes: Sizes | None) -> None:
        self.indices: dict[str, NDArray[Any]] = {}
        self._expr = expr
        self._sizes = check_sizes(expr, sizes)
        self._greatest: dict[IndexUse, int] = {}

    @classmethod
    def of(
        cls, expr: Computation, sizes: Sizes | None, data: Mapping[str, Any] | None
    ) -> "GivenData":
        if not isinstance(data, Mapping | None):
            raise ArgumentTypeError(
                f"data must be a mapping such as {{'nodes': array}}, not {type(data).__name__}"
            )
        given = cls(expr, sizes)
        for name, value in (data or {}).items():
            given.add(name, value)
        for name in given.indices:
            given.check_range(name)
        return given

    @property
    def sizes(self) -> dict[str, int]:
        """Return the known sizes. One that is only indexed ends with the greatest index."""
        least: dict[str, int] = {}
        for use, greatest in self._greatest.items():
            if isinstance(extent := use.extent, str):
                least[extent] = max(least.get(extent, 1), greatest + 1)
        return check_sizes(self._expr, least | self._sizes)

    def add(self, name: str, value: Any) -> None:
        """Take an array of any library, or the path of a file that holds it."""
        if (array := self._declared(name)) is None:
            return
        if isinstance(value, str | os.PathLike):
            value = load_array(Path(value), name)
        if not hasattr(value, "shape"):
            raise ArgumentTypeError(
                f"the data for {name!r} must be an array or a path, not {type(value).__name__}"
            )
        self._take_shape(array, tuple(value.shape))
        if uses := [use for use in index_uses(self._expr) if use.name == name]:
            entries = _on_host(value)
            if entries.dtype.name != array.dtype.name:
                raise DtypeError(f"{name!r} is {array.dtype}, but its data is {entries.dtype.name}")
            self.indices[name] = entries = np.asarray(entries, array.dtype, order="C")
            self._greatest |= {use: use.ceiling(entries) for use in uses}

    def check_range(self, name: str) -> None:
        """Refuse an index past the end. Call it once all the arrays are in."""
        for use, greatest in self._greatest.items():
            length = use.length(self._sizes)
            if use.name == name and length is not None and greatest >= length:
                raise use.error(greatest, length)

    def _declared(self, name: str) -> Array | None:
        """Return None for a name that is declared, but is no array on which an output depends."""
        expr, arrays = self._expr, dict(self._expr.arrays)
        if isinstance(expr, Program):
            arrays |= {one.name: one for one in expr.accumulators}
        if name in arrays or (isinstance(expr, Program) and name in expr.declared):
            return arrays.get(name)
        raise ArgumentError(f"there is data for {name!r}, but the arrays are {', '.join(arrays)}")

    def _take_shape(self, array: Array, shape: tuple[int, ...]) -> None:
        wrong = f"the data for {array} has the shape {list(shape)}"
        if len(shape) != len(array.shape):
            raise ArgumentError(wrong)
        for extent, length in zip(array.shape, shape, strict=True):
            if not isinstance(extent, str):
                if extent != length:
                    raise ArgumentError(wrong)
            elif self._sizes.setdefault(extent, length) != length:
                raise ArgumentError(f"{wrong}, but {extent} is {self._sizes[extent]}")


def load_array(path: Path, name: str) -> NDArray[Any]:
    """Read a .npy file, or the member `name` of a .npz file. Nothing is ever unpickled."""
    try:
        with path.open("rb") as file:
            start = file.read(len(np.lib.format.MAGIC_PREFIX))
        if start == np.lib.format.MAGIC_PREFIX:  # mapping it spares reading what is not needed
            return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
        if start.startswith(b"PK"):
            with zipfile.ZipFile(path) as archive:
                members = [one.removesuffix(".npy") for one in archive.namelist()]
                if name in members:
                    with archive.open(archive.namelist()[members.index(name)]) as member:
                        return np.lib.format.read_array(member, allow_pickle=False)
            cause = f"it has no member {name!r}, only {', '.join(members) or 'nothing'}"
        else:
            cause = "it is neither a .npy nor a .npz file, as numpy.save and numpy.savez write"
    except OSError as error:
        cause = error.strerror or str(error)
    except (*_MALFORMED, _UNSUPPORTED_ARCHIVE, MemoryError) as error:
        is_pickled = "object" in str(error).lower()
        cause = "it holds Python objects" if is_pickled else f"it is cut short or damaged ({error})"
    raise ArgumentError(f"cannot read {name!r} from {path}: {cause}")


def _on_host(array: Any) -> NDArray[Any]:
    if hasattr(array, "cpu"):  # PyTorch
        return np.asarray(array.detach().cpu())
    return np.asarray(array.get() if hasattr(array, "get") else array)  # CuPy and pyopencl
