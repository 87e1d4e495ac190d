"""Every error that feinsum raises. Each also derives from the built-in that NumPy would raise."""


class FeinsumError(Exception):
    """The base of all of feinsum's errors."""


class ExpressionError(FeinsumError, ValueError):
    """Subscripts, shapes or names that do not make an einsum."""


class LimitError(ExpressionError):
    """An expression that is past one of the stated limits."""


class DtypeError(FeinsumError, TypeError):
    """A dtype that is unknown, unsupported or not the declared one."""


class ProgramError(ExpressionError):
    """A fault in the text of a program. Lines and columns count from 1."""

    def __init__(self, message: str, line: int = 1, column: int = 1) -> None:
        super().__init__(message)
        self.line, self.column = line, column


class ProgramTypeError(ProgramError, DtypeError):
    """An operation in a program that its operands' dtypes do not have."""


class SpecError(FeinsumError, ValueError):
    """A spec file that cannot be read; the message has the file, the line and the cause."""


class ArgumentError(FeinsumError, ValueError):
    """An argument with a wrong value, such as an array that does not fit its expression."""


class AxisError(ArgumentError, IndexError):
    """An axis that its array does not have."""


class ArgumentTypeError(FeinsumError, TypeError):
    """An argument that is missing, unexpected or of the wrong kind."""


class DeviceError(FeinsumError, RuntimeError):
    """A device that is absent or unusable."""


class DeviceMemoryError(DeviceError, MemoryError):
    """A problem that does not fit the device's memory."""


class BuildError(FeinsumError, RuntimeError):
    """A kernel that the device's compiler refused."""


class IllegalScheduleError(FeinsumError, ValueError):
    """Parameters that make no kernel for this einsum on this device."""


class DatabaseError(FeinsumError, OSError):
    """A database or kernel file that cannot be used."""


class TuningError(FeinsumError, RuntimeError):
    """A search that ended without a correct kernel."""


class VerificationError(TuningError):
    """A computation for which no data was found that tells a right kernel from a wrong one."""
