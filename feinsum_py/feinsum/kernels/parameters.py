"""This tells the parameters that shaped a schedule from those that did not."""

from collections.abc import Mapping

from feinsum.recipe import Params, ParamValue


class ParameterReader:
    """A reader notes which parameters were asked for: the others do not affect the kernel."""

    def __init__(self, params: Params) -> None:
        self._params = params
        self.used: dict[str, ParamValue] = {}

    def word(self, name: str) -> str:
        return str(self.used.setdefault(name, self._params[name]))

    def number(self, name: str, at_most: int | None = None) -> int:
        value = int(self._params[name])
        self.used[name] = value = value if at_most is None else min(value, at_most)
        return value

    def essential(self, choices: Mapping[str, tuple[ParamValue, ...]]) -> Params:
        return {
            name: self.used[name]
            for name, values in choices.items()
            if name in self.used and len(values) > 1
        }
