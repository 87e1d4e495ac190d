"""`contract` and kernels as primitives of JAX. This loads only when JAX's arrays are met."""

import jax

from feinsum.errors import ArgumentTypeError
from feinsum.runtime.arrays.dlpack import OLDEST_JAX

if jax.__version_info__ < OLDEST_JAX:
    raise ArgumentTypeError(
        f"under jit, grad or vmap feinsum needs JAX {'.'.join(map(str, OLDEST_JAX))} or later, "
        f"not {jax.__version__}"
    )
