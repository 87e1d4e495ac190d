"""`contract` and kernels as primitives of JAX. This loads only when a tracer is met."""

import jax

from feinsum.errors import ArgumentTypeError

_OLDEST = (0, 6, 1)
"""This release brought `buffer_callback`."""

if jax.__version_info__ < _OLDEST:
    raise ArgumentTypeError(
        f"under jit, grad or vmap feinsum needs JAX {'.'.join(map(str, _OLDEST))} or later, "
        f"not {jax.__version__}"
    )
