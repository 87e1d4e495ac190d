"""A kernel's call that JAX traces."""

from collections.abc import Mapping, Sequence
from typing import Any

from feinsum.runtime.jax.arrays import refuse_out
from feinsum.runtime.jax.kernels import follow
from feinsum.runtime.kernel import Kernel
from feinsum.runtime.relatives import Relatives


def call_followed(kernel: Kernel, arguments: Mapping[str, Any], out: Sequence[Any] | None) -> Any:
    """Return the results in order."""
    refuse_out(out)
    return follow(Relatives.of(kernel), arguments, {})
