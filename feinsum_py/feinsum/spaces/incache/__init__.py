"""The in-cache space: a whole chain in one CPU kernel, with its intermediates in local memory."""

from feinsum.spaces.incache.space import InCacheSpace

__all__ = ["InCacheSpace"]
