"""What a worker's machine has, found by a process that is thrown away with its contexts."""

import socket
from dataclasses import dataclass

from feinsum.backends import devices, find_device, open_backend
from feinsum.device import Device
from feinsum.errors import DeviceError
from feinsum.tuning.workers.child import Child
from feinsum.tuning.workers.locks import hardware_name
from feinsum.tuning.workers.pool import model_of
from feinsum.version import __version__


@dataclass(frozen=True)
class Machine:
    host: str
    version: str
    """This is the version of its feinsum."""
    hardware: dict[Device, str]
    """This holds the name of each device that is like a wanted one."""


class Discovery:
    def find(self, wanted: list[Device | str | None]) -> list[Device | str]:
        """Return the device that each of `wanted` names here, or why there is none."""
        return [self._find(each) for each in wanted]

    def describe(self, wanted: list[Device]) -> Machine:
        models = set(map(model_of, wanted))
        alike = [device for device in devices() if model_of(device) in models]
        hardware = {device: hardware_name(open_backend(device)) for device in alike}
        return Machine(socket.gethostname(), __version__, hardware)

    def _find(self, wanted: Device | str | None) -> Device | str:
        if isinstance(wanted, Device):
            alike = (device for device in devices() if model_of(device) == model_of(wanted))
            return next(alike, f"there is no device like {wanted.name!r}")
        try:
            return find_device(wanted)
        except DeviceError as error:
            return str(error)


def new_discovery() -> Child:
    return Child(Discovery, {})
