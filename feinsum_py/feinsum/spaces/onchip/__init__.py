"""The on-chip space: a whole chain in one kernel, with its intermediates in shared memory."""

from feinsum.spaces.onchip.space import OnChipSpace

__all__ = ["OnChipSpace"]
