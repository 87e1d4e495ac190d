"""The element space: one long axis, with every stage and row in one kernel."""

from feinsum.spaces.element.space import ElementSpace

__all__ = ["ElementSpace"]
