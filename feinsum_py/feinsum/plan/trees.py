"""Searching for the tree of pairwise contractions with the fewest FLOPs.

The search counts its steps and does not time them, so that every machine finds the same tree.
Sets of operands and sets of indices are the bits of integers.
"""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

_MOST_PAIRS_IN_THE_WHOLE = 300_000
_MOST_PAIRS_IN_PARTS = 50_000
_MOST_OPERANDS_IN_THE_WHOLE = 128
_OPERANDS_IN_A_PART = 8
_NEGLIGIBLE = 1000
"""A subtree that costs so many times less than the whole is left as it is."""


class Tree(NamedTuple):
    operands: int
    indices: int
    """These are the indices of its result."""
    entries: int
    flops: int = 0
    branches: tuple["Tree", ...] = ()


class Network:
    """A network's indices are numbers, each of which is in two operands or in the output."""

    def __init__(
        self, inputs: Sequence[Iterable[int]], output: Iterable[int], extents: Sequence[int]
    ) -> None:
        self._extents = extents
        self._holders = [0] * len(extents)
        self._kept = _as_bits(output)
        self._pairs_left = 0
        self._entries = cache(lambda indices: math.prod(extents[n] for n in members(indices)))
        self.leaves = []
        for position, indices in enumerate(map(_as_bits, inputs)):
            for index in members(indices):
                self._holders[index] |= 1 << position
            self.leaves.append(Tree(1 << position, indices, self._entries(indices)))

    def join(self, left: Tree, right: Tree) -> Tree:
        operands, indices = left.operands | right.operands, left.indices | right.indices
        points, terms, operations = self._points(left, right), 1, 1
        for index in members(left.indices & right.indices & ~self._kept):
            if not self._holders[index] & ~operands:
                indices ^= 1 << index
                terms *= self._extents[index]
                operations = 2
        flops = left.flops + right.flops + operations * points
        return Tree(operands, indices, points // terms, flops, (left, right))

    def improve(self, tree: Tree) -> Tree:
        """Return the cheapest tree that a bounded search finds, or `tree` if none is cheaper."""
        tree = self._improve_parts(tree)
        if _OPERANDS_IN_A_PART < len(self.leaves) <= _MOST_OPERANDS_IN_THE_WHOLE:
            whole = self._search_whole(tree.flops)
            if whole is not None and whole.flops < tree.flops:
                return self._improve_parts(whole)
        return tree

    def _points(self, left: Tree, right: Tree) -> int:
        return left.entries * right.entries // self._entries(left.indices & right.indices)

    def _search_whole(self, bound: int) -> Tree | None:
        """Find the best tree that leaves outer products to the end, as opt_einsum's `dp` does."""
        self._pairs_left = _MOST_PAIRS_IN_THE_WHOLE
        groups: list[list[Tree]] = []
        for leaf in self.leaves:
            summed = leaf.indices & ~self._kept
            linked = [group for group in groups if any(one.indices & summed for one in group)]
            groups = [group for group in groups if group not in linked]
            groups.append([*(one for group in linked for one in group), leaf])
        trees = []
        for group in groups:
            if (tree := self._search(group, bound, outer_products=False)) is None:
                return None
            trees.append(tree)
        return reduce(self.join, sorted(trees, key=lambda tree: tree.entries))

    def _improve_parts(self, tree: Tree) -> Tree:
        """Rebuild the top of each subtree in the best way, for as long as that gains."""
        self._pairs_left = _MOST_PAIRS_IN_PARTS
        if len(self.leaves) <= _OPERANDS_IN_A_PART:
            return self._search(self.leaves, tree.flops - 1, outer_products=True) or tree
        while self._pairs_left > 0:
            rebuilt = {leaf.operands: leaf for leaf in self.leaves}
            for node in joins(tree):
                joined = self.join(*(rebuilt[branch.operands] for branch in node.branches))
                if joined.flops * _NEGLIGIBLE > tree.flops:
                    top, bound = _top_of(joined), joined.flops - 1
                    joined = self._search(top, bound, outer_products=True) or joined
                rebuilt[node.operands] = joined
            if rebuilt[tree.operands].flops == tree.flops:
                break
            tree = rebuilt[tree.operands]
        return tree

    def _search(self, parts: Sequence[Tree], bound: int, outer_products: bool) -> Tree | None:
        """Find the best tree over `parts`, unless it costs over `bound` or takes too long.

        This is Dijkstra's search over sets of parts. A set's rank is the least that any tree
        which contains it can cost, so the first tree that is taken for a set is its best.
        """
        everything, sunk = (1 << len(parts)) - 1, sum(part.flops for part in parts)
        queue = [(sunk, 1 << k, part.flops, part) for k, part in enumerate(parts)]
        ranks = {chosen: rank for rank, chosen, _, _ in queue}
        taken: list[tuple[int, int, Tree]] = []
        with_part, with_index = [0] * len(parts), dict[int, int]()  # as sets of places in `taken`
        while queue and self._pairs_left > 0:
            rank, chosen, own, tree = heapq.heappop(queue)
            if chosen == everything:
                return tree
            if rank > ranks[chosen]:
                continue
            place, summed = 1 << len(taken), list(members(tree.indices & ~self._kept))
            partners = place - 1 if outer_products else 0
            for index in summed:
                partners |= with_index.get(index, 0)
                with_index[index] = with_index.get(index, 0) | place
            for k in members(chosen):
                partners &= ~with_part[k]
                with_part[k] |= place
            taken.append((chosen, own, tree))
            self._pairs_left -= 1 + partners.bit_count()
            for other_chosen, other_own, other in map(taken.__getitem__, members(partners)):
                both, both_own = chosen | other_chosen, own + other_own
                limit = ranks.get(both, bound + 1) - sunk + both_own
                if tree.flops + other.flops + self._points(tree, other) >= limit:
                    continue
                joined = self.join(other, tree)
                least = joined.flops + (joined.entries if both != everything else 0)
                if least < limit:
                    ranks[both] = least + sunk - both_own
                    heapq.heappush(queue, (ranks[both], both, both_own, joined))
        return None


def joins(tree: Tree) -> list[Tree]:
    """Return the subtrees that are no leaves, each after its branches."""
    found = [tree] if tree.branches else []
    for node in found:
        found.extend(branch for branch in node.branches if branch.branches)
    return found[::-1]


def members(bits: int) -> Iterator[int]:
    while bits:
        highest = bits.bit_length() - 1
        yield highest
        bits ^= 1 << highest


def _as_bits(numbers: Iterable[int]) -> int:
    return reduce(or_, (1 << number for number in numbers), 0)


def _top_of(tree: Tree) -> list[Tree]:
    """Return a few subtrees that make up `tree`, found by undoing its costliest joins."""
    parts = [tree]
    while len(parts) < _OPERANDS_IN_A_PART and any(part.branches for part in parts):
        costs = [part.flops - sum(branch.flops for branch in part.branches) for part in parts]
        parts += parts.pop(costs.index(max(costs))).branches
    return parts
