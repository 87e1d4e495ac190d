"""This finds the size parameters that keep a program from being fused."""

from dataclasses import replace
from functools import lru_cache

from feinsum.expr import Array, Sizes, resolve_shape
from feinsum.expr.program import Access, Formula, Gather, Index, Program, Statement
from feinsum.expr.program.formulas import map_children
from feinsum.expr.program.normal import normal_form
from feinsum.plan.fusion.chains import split_into_chains
from feinsum.plan.fusion.groups import find_groups

_LONGEST_SHORT_AXIS = 64
_FEWEST_ELEMENTS = 1024


def sizes_that_prevent_fusion(program: Program, sizes: Sizes) -> list[str]:
    """Name the short axes that would let the program run in fewer kernels if they were fixed."""
    short = tuple((name, size) for name, size in sizes.items() if 0 < size <= _LONGEST_SHORT_AXIS)
    lengths = (n for array in program.arrays.values() for n in resolve_shape(array.shape, sizes))
    is_large = max(lengths, default=0) >= _FEWEST_ELEMENTS
    return _obstacles(normal_form(program), short) if short and is_large else []


@lru_cache(maxsize=64)
def _obstacles(program: Program, short: tuple[tuple[str, int], ...]) -> list[str]:
    fewest = _count_kernels(_fixed(program, dict(short)))
    if fewest >= _count_kernels(program):
        return []
    others = ({name: size for name, size in short if name != one} for one, _ in short)
    needed = [_count_kernels(_fixed(program, sizes)) > fewest for sizes in others]
    return [
        name
        for (name, _), is_needed in zip(short, needed, strict=True)
        if is_needed or not any(needed)
    ]


def _count_kernels(program: Program) -> int:
    """Outside a chain, an einsum is fused with its gathers badly or not at all."""
    count = 0
    for part, is_by_element in split_into_chains(program):
        groups = [] if is_by_element else find_groups(part)
        count += sum(1 + bool(one.batch and one.program.gathers) for one in groups) or 1
    return count


def _fixed(program: Program, sizes: Sizes) -> Program:
    def array(old: Array) -> Array:
        return replace(old, shape=tuple(sizes.get(str(n), n) for n in old.shape))

    def formula(old: Formula) -> Formula:
        if isinstance(old, Index):
            return replace(old, extent=sizes.get(str(old.extent), old.extent))
        new = map_children(old, formula)
        return replace(new, array=array(new.array)) if isinstance(new, Access | Gather) else new

    def statement(old: Statement) -> Statement:
        into = old.into and formula(old.into)
        assert into is None or isinstance(into, Gather)
        return Statement(array(old.target), old.indices, formula(old.value), into)

    return Program(
        tuple(map(statement, program.statements)), tuple(map(array, program.results)), True
    )
