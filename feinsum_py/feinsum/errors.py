"""Every error that feinsum raises. Each also derives from the built-in that NumPy would raise."""

import sys
import warnings


class FeinsumError(Exception):
    """All of feinsum's errors derive from this one."""


class ExpressionError(FeinsumError, ValueError):
    """Subscripts, shapes or names do not make an einsum."""


class LimitError(ExpressionError):
    """An expression is past one of the stated limits."""


class DtypeError(FeinsumError, TypeError):
    """A dtype is unknown, unsupported or not the declared one."""


class ProgramError(ExpressionError):
    """The text of a program has a fault. Lines and columns count from 1."""

    def __init__(self, message: str, line: int = 1, column: int = 1) -> None:
        super().__init__(message)
        self.line, self.column = line, column


class ProgramTypeError(ProgramError, DtypeError):
    """A program uses an operation that its operands' dtypes do not have."""


class SpecError(FeinsumError, ValueError):
    """A spec file cannot be read; the message has the file, the line and the cause."""


class ArgumentError(FeinsumError, ValueError):
    """An argument has a wrong value, such as an array that does not fit its expression."""


class AxisError(ArgumentError, IndexError):
    """An array does not have the axis that was named."""


class IndexRangeError(ArgumentError, IndexError):
    """An entry of an index array that is past the end of the array that it indexes."""


class ArgumentTypeError(FeinsumError, TypeError):
    """An argument is missing, unexpected or of the wrong kind."""


class NoOperandsError(ArgumentTypeError, ExpressionError):
    """An einsum was given no arguments at all."""


class PathError(ArgumentError, RuntimeError):
    """An explicit order of contraction does not end with one array."""


class DeviceError(FeinsumError, RuntimeError):
    """A device is absent or unusable."""


class DeviceMemoryError(DeviceError, MemoryError):
    """A problem does not fit the device's memory."""


class BuildError(FeinsumError, RuntimeError):
    """The device's compiler refused a kernel."""


class IllegalScheduleError(FeinsumError, ValueError):
    """The parameters make no kernel for this einsum on this device."""


class DatabaseError(FeinsumError, OSError):
    """A database or kernel file cannot be used."""


class TuningError(FeinsumError, RuntimeError):
    """A search ended without a correct kernel."""


class VerificationError(TuningError):
    """No data was found for a computation that tells a right kernel from a wrong one."""


def warn_caller(message: str) -> None:
    """Issue a warning that points at the nearest line outside feinsum."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "feinsum":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
