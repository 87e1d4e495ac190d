"""Describing CUDA devices, from what their driver says."""

import re
from collections.abc import Mapping
from typing import Any

from feinsum.backends import cuda_driver
from feinsum.device import FAST_FLOAT64_ARCHITECTURES, Device, Feature, Limits

_REPORTED_LIMITS = (
    *("units", "lanes", "threads_per_block", "threads_per_unit", "registers_per_unit"),
    *("shared_bytes_per_block", "shared_bytes_per_unit", "memory_bytes"),
)
_PARAMETER_BYTES = 4096
_FULL_RATE_RATIO = 2
"""This is the rate of float32 over that of float64. Consumer cards report 32 or 64."""
_THROTTLED_MODELS = re.compile(r"\b(H800|H20)\b")
"""These have the H100's chip with slow float64, which a ratio given for the chip would hide."""


def describe(index: int, compiler: str) -> Device:
    properties = cuda_driver.properties(index)
    architecture = f"sm_{properties['major']}{properties['minor']}"
    limits = Limits(
        **{name: properties[name] for name in _REPORTED_LIMITS},
        arguments=_PARAMETER_BYTES // 8,
        allocation_bytes=properties["memory_bytes"],
    )
    major, minor = divmod(properties["driver"] // 10, 100)
    return Device(
        backend="cuda",
        index=index,
        name=properties["name"],
        kind="gpu",
        architecture=architecture,
        driver=f"CUDA {major}.{minor}",
        compiler=compiler,
        limits=limits,
        features=_features(properties, architecture),
        is_integrated=bool(properties["is_integrated"]),
    )


def _features(properties: Mapping[str, Any], architecture: str) -> frozenset[Feature]:
    if properties["major"] < 8:
        return frozenset({Feature.FLOAT64})
    features = {Feature.FLOAT64, Feature.ASYNC_COPY, Feature.TENSOR_CORES}
    if architecture == "sm_90":
        features.add(Feature.WARPGROUPS)
    is_full_rate = properties["float32_to_float64_ratio"] <= _FULL_RATE_RATIO
    if is_full_rate and not _THROTTLED_MODELS.search(properties["name"]):
        features.add(Feature.FLOAT64_TENSOR_CORES)
        if architecture in FAST_FLOAT64_ARCHITECTURES:
            features.add(Feature.FAST_FLOAT64)
    return frozenset(features)
