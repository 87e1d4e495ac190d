"""The one place that has the version: hatch reads it, and a source tree needs no metadata."""

__version__ = "0.1.0"
