"""Choosing the schedule that an einsum gets in a user's kernel."""

from dataclasses import dataclass, field, replace

from feinsum.codegen.emit import assemble
from feinsum.codegen.wiring import Wiring, wired
from feinsum.device import Device, Feature
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.kernels.nest import NestSchedule, generate_nest
from feinsum.recipe import Allowances, Code, Params
from feinsum.resolve import Resolver
from feinsum.spaces.base import Space
from feinsum.spaces.cpu import CpuSpace
from feinsum.spaces.fused import generate_wired

_NEST = NestSchedule(blocks_per_unit=16)
"""The nest has few blocks, since loopy launches all of them however little work there is."""


@dataclass(frozen=True)
class BridgeSchedule:
    expr: BatchedEinsum
    """This is canonical, but perhaps in a neighbour's subscripts, to which `params` then refer."""
    device: Device
    space: Space | None = None
    """The space is None for a plain loop nest, with a thread for each entry."""
    params: Params = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.space.name if self.space else "nest"

    @property
    def may_write_twice(self) -> bool:
        return isinstance(self.space, CpuSpace)

    def generate(self, wiring: Wiring) -> Code:
        if self.space is None:
            expr = wired(self.expr, wiring)
            sizes, dtypes = expr.size_parameters, expr.output_dtypes
            return assemble([generate_nest(expr, _NEST, self.device, sizes, dtypes)])
        return generate_wired(self.space, self.params, wiring)


def choose_schedule(expr: BatchedEinsum, sizes: Sizes, resolver: Resolver) -> BridgeSchedule:
    """Ask the resolver about a canonical einsum. Where no space can fuse, a loop nest serves."""
    # Users build these kernels themselves, and not for one chip alone.
    features = resolver.device.features - {Feature.WARPGROUPS}
    resolver = replace(resolver, device=replace(resolver.device, features=features))
    if (point := resolver.fusible_point(expr, sizes, Allowances())) is None:
        return BridgeSchedule(expr, resolver.device)
    space, params = point
    assert isinstance(space.expr, BatchedEinsum)
    return BridgeSchedule(space.expr, resolver.device, space, params)
