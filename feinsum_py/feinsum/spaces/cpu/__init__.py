"""The CPU space: vector lanes, register tiles and all cores, with every stage in one kernel."""

from feinsum.spaces.cpu.space import CpuSpace

__all__ = ["CpuSpace"]
