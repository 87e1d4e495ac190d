"""`contract` as a primitive, whose derivatives and batches are einsums too.

Only as a program is lowered, with its platform known and its transformations done, does each of
its einsums become a kernel or JAX's own operators.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax
from jax.extend.core import Primitive
from jax.interpreters import ad, batching, mlir

from feinsum.backends import find_device
from feinsum.errors import ArgumentError
from feinsum.expr import Dtype, Indices
from feinsum.expr.dtypes import is_inexact, parse_dtype, promote
from feinsum.expr.subscripts import index_names
from feinsum.runtime.contraction.dispatch import dispatch
from feinsum.runtime.contraction.options import Options, RawOptions
from feinsum.runtime.contraction.problem import common_dtype, explicit_terms, operand_name
from feinsum.runtime.jax.arrays import as_operand, check_width, on_one_device, refuse_out
from feinsum.runtime.jax.callbacks import callback_platform
from feinsum.runtime.jax.operators import by_operators
from feinsum.runtime.jax.staging import stage_einsum
from feinsum.store import Database

_contract = Primitive("feinsum_contract")


@dataclass(frozen=True, repr=False)
class _TracedEinsum:
    inputs: tuple[Indices, ...]
    output: Indices
    options: Options
    """Their dtype is that of the result, and every operand's widens to it."""

    def __repr__(self) -> str:
        return self.subscripts

    @property
    def subscripts(self) -> str:
        return f"{','.join(map(''.join, self.inputs))}->{''.join(self.output)}"

    def by_operators(self, *operands: Any) -> Any:
        options = self.options
        return by_operators(self.inputs, self.output, operands, options.dtype, options.tf32)

    def bind(self, *operands: Any) -> Any:
        """JAX's operators serve where there is no sum or product, or no one shape on one device."""
        lengths = [length for operand in operands for length in operand.shape]
        if (
            (len(operands) == 1 and set(self.inputs[0]) == set(self.output))
            or not all(isinstance(length, int) and length for length in lengths)
            or not all(jax.typeof(operand).sharding.mesh.empty for operand in operands)
        ):
            return self.by_operators(*operands)
        return _contract.bind(*operands, einsum=self)


def contract_traced(
    subscripts: str, operands: Sequence[Any], out: Any, raw: RawOptions, preferred: Any = None
) -> Any:
    """Compute `contract` so that JAX sees it. The result is converted to any `preferred` dtype."""
    refuse_out(out)
    options = Options(*raw)
    options = options._replace(build=options.wanted_build() if options.device is None else "wait")
    if any(preferred is kind for kind in (int, float, complex)):
        preferred = jax.dtypes.canonicalize_dtype(preferred)
    if preferred is not None:
        preferred = parse_dtype(Options(preferred).wanted_dtype())
    arrays = [
        one if type(one) is int else as_operand(operand_name(k), one)  # JAX checks an int's range
        for k, one in enumerate(operands)
    ]
    return _compiled(subscripts, options, preferred, Database.records_added, *arrays)


@partial(jax.jit, static_argnums=(0, 1, 2, 3), inline=True)
def _compiled(
    subscripts: str, options: Options, preferred: Dtype | None, records_added: int, *operands: Any
) -> Any:
    """Outside `jit` a call is a program of its own, which is compiled anew after any tuning."""
    _check(options)
    arrays = list(map(jnp.asarray, operands))
    inputs, output = explicit_terms(subscripts, [array.shape for array in arrays])
    dtype = common_dtype([parse_dtype(array.dtype) for array in arrays], None, options)
    if options.dtype is not None:
        check_width("the result", parse_dtype(dtype))
    if preferred is not None:
        check_width("the result", preferred)
        dtype = promote([dtype, preferred])
    dtype = jax.dtypes.canonicalize_dtype(dtype)
    arrays = [x if promote([x.dtype, dtype]) == dtype else x.astype(dtype) for x in arrays]
    options = options._replace(dtype=dtype, order="C", casting="unsafe")
    result = _TracedEinsum(inputs, output, options).bind(*arrays)
    return result if preferred is None else lax.convert_element_type(result, preferred)


def _check(options: Options) -> None:
    """Refuse wrong options now, since JAX's own operators would never look at them."""
    options.wanted_order()
    options.allowances()
    if options.device is not None:
        find_device(options.device)


def _run(*operands: Any, einsum: _TracedEinsum) -> Any:
    """Only under `jax.disable_jit` is the primitive not compiled."""
    return dispatch(einsum.subscripts, on_one_device(operands), None, einsum.options)


def _abstract(*operands: Any, einsum: _TracedEinsum) -> Any:
    extents = {
        index: length
        for term, operand in zip(einsum.inputs, operands, strict=True)
        for index, length in zip(term, operand.shape, strict=True)
    }
    return jax.core.ShapedArray(tuple(extents[i] for i in einsum.output), einsum.options.dtype)


def _lower(context: Any, *operands: Any, einsum: _TracedEinsum) -> Any:
    platform = callback_platform(context)

    def stage(*arrays: Any) -> Any:
        staged = stage_einsum(einsum.subscripts, einsum.options, platform, arrays)
        return einsum.by_operators(*arrays) if staged is None else staged

    return mlir.lower_fun(stage, multiple_results=False)(context, *operands)


def _jvp(primals: Sequence[Any], tangents: Sequence[Any], *, einsum: _TracedEinsum) -> Any:
    active = [k for k, one in enumerate(tangents) if type(one) is not ad.Zero]
    active = [k for k in active if is_inexact(primals[k].dtype)]
    if len(primals) > 2 and einsum.options.build != "wait":
        # JAX shares the partial products among the derivatives, which whole einsums would not.
        def of_active(*arrays: Any) -> Any:
            changed = dict(zip(active, arrays, strict=True))
            return einsum.by_operators(*(changed.get(k, one) for k, one in enumerate(primals)))

        return jax.jvp(of_active, [primals[k] for k in active], [tangents[k] for k in active])
    result = einsum.bind(*primals)
    terms = [einsum.bind(*primals[:k], tangents[k], *primals[k + 1 :]) for k in active]
    if not terms:
        return result, ad.Zero(jax.typeof(result).to_tangent_aval())
    return result, reduce(lax.add, terms)


def _transpose(cotangent: Any, *operands: Any, einsum: _TracedEinsum) -> list[Any]:
    position, *more = (k for k, one in enumerate(operands) if ad.is_undefined_primal(one))
    if more:
        raise ArgumentError(f"{einsum} cannot be transposed in several operands at once")
    found: list[Any] = [None] * len(operands)
    if type(cotangent) is ad.Zero:
        return found
    term, others = einsum.inputs[position], [k for k in range(len(operands)) if k != position]
    terms = einsum.output, *(einsum.inputs[k] for k in others)
    varying = tuple(i for i in dict.fromkeys(term) if any(i in other for other in terms))
    values = replace(einsum, inputs=terms, output=varying).bind(
        cotangent, *(operands[k] for k in others)
    )
    # What the operand undergoes alone, JAX undoes: its conversion, diagonals and own sums.
    alone = replace(einsum, inputs=(term,), output=varying).by_operators
    (found[position],) = jax.linear_transpose(alone, operands[position].aval)(values)
    return found


def _batch(operands: Sequence[Any], axes: Sequence[int | None], *, einsum: _TracedEinsum) -> Any:
    batch = next(index_names(taken={index for term in einsum.inputs for index in term}))
    inputs = tuple(
        term if axis is None else (*term[:axis], batch, *term[axis:])
        for term, axis in zip(einsum.inputs, axes, strict=True)
    )
    return replace(einsum, inputs=inputs, output=(batch, *einsum.output)).bind(*operands), 0


_contract.def_impl(_run)
_contract.def_abstract_eval(_abstract)
mlir.register_lowering(_contract, _lower)
ad.primitive_jvps[_contract] = _jvp
ad.primitive_transposes[_contract] = _transpose
batching.primitive_batchers[_contract] = _batch
