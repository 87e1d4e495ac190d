"""Which stored records belong to an expression and a device."""

from feinsum.backends import DeviceLike, device_for, find_device
from feinsum.canonical import CanonicalForm, canonical_form
from feinsum.device import Device
from feinsum.errors import DeviceError
from feinsum.expr.program import Computation
from feinsum.store import DatabaseLike, Layers, Record


def query(
    expr: Computation, device: DeviceLike = None, database: DatabaseLike = None
) -> tuple[Record, ...]:
    """Return the records of `expr`, in any spelling, on `device`, fastest first; `()` on a miss.

    A device's name stands for all of its back ends, and needs no such device here.
    """
    form = canonical_form(expr)
    try:
        present = find_device(device_for(expr, device))
    except DeviceError as error:
        with Layers.open(database) as layers:
            return layers.records(form, name=stored_name(device, layers.device_names(), error))
    is_by_name = isinstance(device, str) and _spells(device, present.name)
    backend = {} if is_by_name else {"backend": present.backend}
    with Layers.open(database) as layers:
        return layers.records(form, name=present.name, **backend)


def runnable_records(
    form: CanonicalForm, device: Device, database: DatabaseLike
) -> tuple[Record, ...]:
    with Layers.open(database) as layers:
        return layers.runnable_records(form, device)


def stored_name(device: DeviceLike, names: set[str], absence: DeviceError) -> str:
    """Return the one of `names` that an absent `device` spells, or else raise its `absence`."""
    for name in names:
        if isinstance(device, str) and _spells(device, name):
            return name
    hint = f"; stored: {', '.join(sorted(names))}" if names else ""
    raise DeviceError(f"{absence}{hint}") from None


def _spells(text: str, name: str) -> bool:
    return text.strip().lower() == name.lower()
