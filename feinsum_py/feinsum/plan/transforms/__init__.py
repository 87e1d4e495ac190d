"""Transformations from programs to programs: derivatives and batches. They know no framework."""

from feinsum.plan.transforms.batching import Batched, batched
from feinsum.plan.transforms.derivative import Derivative
from feinsum.plan.transforms.forward import forward_derivative, jvp
from feinsum.plan.transforms.reverse import reverse_derivative, vjp
from feinsum.plan.transforms.rewriting import named_program, with_scalars_in_memory

__all__ = [
    "Batched",
    "Derivative",
    "batched",
    "forward_derivative",
    "jvp",
    "named_program",
    "reverse_derivative",
    "vjp",
    "with_scalars_in_memory",
]
