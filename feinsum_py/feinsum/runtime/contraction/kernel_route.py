"""A call by a kernel, whether tuned or not."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from feinsum.runtime.arrays import ArrayKind, Layout
from feinsum.runtime.call import Call
from feinsum.runtime.contraction.catalogue import Found
from feinsum.runtime.contraction.folding import Folded
from feinsum.runtime.contraction.problem import Problem


class KernelRoute:
    def __init__(self, kind: ArrayKind, problem: Problem, folded: Folded, found: Found) -> None:
        entry, form, sizes = found
        self._kind = kind
        self._writes_to_out = folded.writes_to_out
        self._positions = [int(form.arrays[name]) for name in form.expr.arrays]
        arrays = [folded.expr.rows[0][position] for position in self._positions]
        inputs = [Layout.dense(tuple(map(int, array.shape)), array.dtype) for array in arrays]
        copies = {
            self._positions.index(position): partial(copy.make, kind)
            for position, copy in folded.copies.items()
        }
        loaded = entry.chooser.choose(sizes).loaded
        self._call = Call(kind, loaded, sizes, inputs, [problem.result], copies)

    def __call__(self, operands: Sequence[Any], out: Any) -> Any:
        arrays = [operands[position] for position in self._positions]
        if self._writes_to_out:
            arrays.append(out)
        elif out is not None:
            self._kind.assign(out, self._call(arrays)[0])
            return out
        return self._call(arrays)[0]
