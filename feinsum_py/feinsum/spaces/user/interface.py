"""A user writes a space against this interface. All of it is public."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from feinsum.device import Device
from feinsum.expr import BatchedEinsum, Indices, Sizes
from feinsum.plan import concrete_extents, element_index


@dataclass(frozen=True)
class Roles:
    """The roles say what each index does. An index is also the iname of its loop."""

    output: Indices
    """These are in the result's order, so the last has stride 1."""
    summed: Indices
    batch: Indices
    """These are in the output and in every operand."""
    element: str | None
    """This long index splits the einsum into independent elements, if there is one."""
    arrays: Mapping[str, Indices]
    """Each array is read with these indices."""

    @classmethod
    def of(cls, expr: BatchedEinsum) -> Self:
        arrays: dict[str, Indices] = {}
        for row in expr.rows:
            for operand, term in zip(row, expr.inputs, strict=True):
                arrays[operand.name] = tuple(dict.fromkeys(arrays.get(operand.name, ()) + term))
        return cls(
            output=expr.output,
            summed=tuple(index for index in expr.extents if index not in expr.output),
            batch=tuple(i for i in expr.output if all(i in term for term in expr.inputs)),
            element=element_index(expr),
            arrays=arrays,
        )


class TransformSpace(ABC):
    """A space is a family of loopy schedules. Subclass it; define `parameters` and `transform`.

    feinsum makes an instance for each einsum and device. The einsum is in canonical form, so
    take its names from `roles`. `sizes` and `extents` are what it is tuned at: they may steer
    the choices, but a kernel must be right at any value of the size parameters.
    """

    def __init__(self, expr: BatchedEinsum, sizes: Sizes, device: Device) -> None:
        self.expr = expr
        self.sizes = sizes
        self.device = device
        self.roles = Roles.of(expr)
        self.extents: Mapping[str, int] = concrete_extents(expr, sizes)

    def applies(self) -> bool:
        """Tell whether this space has kernels for the einsum on the device."""
        return True

    @abstractmethod
    def parameters(self) -> Mapping[str, Iterable[int | str]]:
        """Give each parameter's choices: whole numbers, bools or strings.

        The first is tried first.
        """

    def is_legal(self, params: Mapping[str, Any]) -> bool:
        """Tell whether a point meets the constraints. It is asked often, and should be quick."""
        return True

    @abstractmethod
    def transform(self, t_unit: Any, params: Mapping[str, Any]) -> Any:
        """Give `t_unit`, which is `generate_loopy(self.expr)`, the schedule of a legal point."""
