"""What calls have in common whatever their shapes, worked out once so that a new shape is quick."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from feinsum.backends import DeviceLike, open_backend
from feinsum.expr import Dtype
from feinsum.runtime.arrays import ArrayKind, Description, kind_of_all, open_kind
from feinsum.runtime.arrays.host import HostArrays
from feinsum.runtime.contraction.options import Options, RawOptions
from feinsum.runtime.contraction.problem import common_dtype, operand_name
from feinsum.runtime.contraction.supply.shelf import Shelf, open_shelf
from feinsum.runtime.disk_cache import cache_limit
from feinsum.store import Database
from feinsum.store.location import database_path, is_absent_default


class Setting:
    """A setting is the options, and the arrays' library, dtypes and device."""

    def __init__(
        self, options: Options, has_out: bool, descriptions: Sequence[Description]
    ) -> None:
        self.options, self._descriptions = options, descriptions
        self._count = len(descriptions) - has_out
        self._names = [*map(operand_name, range(self._count)), "out"]
        cache_limit()  # a bad setting is refused now, and not in mid-run
        self.kind = kind_of_all(self._names, descriptions)
        self.allowed, self.order = options.allowances(), options.wanted_order()

    @cached_property
    def dtype(self) -> Dtype:
        layouts = list(map(self.kind.layout, self._descriptions))
        operands, out = layouts[: self._count], next(iter(layouts[self._count :]), None)
        return common_dtype([operand.dtype for operand in operands], out, self.options)

    @cached_property
    def database(self) -> Path | None:
        return None if self.options.database is None else database_path(self.options.database)

    @cached_property
    def has_own_database(self) -> bool:
        return not is_absent_default(self.database)

    @cached_property
    def place(self) -> DeviceLike:
        """Name the device as "cpu" or "cuda:N" if it is one of those, however it was given."""
        given = self.options.device
        if given is None or given == "cpu":
            return given or self.kind.place(self._descriptions[0])
        backend = open_backend(given)
        if backend.device.backend == "cuda":
            return str(backend.device)
        return "cpu" if backend.device.kind == "cpu" and backend is open_backend("cpu") else given

    @cached_property
    def shelf(self) -> Shelf:
        return open_shelf(self.place, Database.records_added)

    @cached_property
    def device_kind(self) -> str:
        return "cpu" if self.place == "cpu" else self.shelf.runner.device.kind

    @cached_property
    def host_kind(self) -> type[HostArrays] | None:
        """Give the arrays' kind if NumPy may compute with them."""
        kind = self.kind
        if self.allowed.library and issubclass(kind, HostArrays) and self.device_kind == "cpu":
            return kind
        return None

    @cached_property
    def arrays(self) -> ArrayKind:
        """Give the arrays' kind on the device, which this opens."""
        return open_kind(self._names, self._descriptions, self.shelf.runner)


def setting_of(options: RawOptions, has_out: bool, descriptions: Sequence[Description]) -> Setting:
    shapeless = tuple([(one[0], (), (), *one[3:]) for one in descriptions])
    return open_setting(options, has_out, shapeless, Database.records_added)


@lru_cache(maxsize=256)
def open_setting(
    options: RawOptions, has_out: bool, descriptions: tuple[Description, ...], records_added: int
) -> Setting:
    return Setting(Options(*options), has_out, descriptions)
