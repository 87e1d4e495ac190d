"""A space says which kernels to try: it has parameters, and estimates each point's seconds.

`registry` lists them, and loads loopy. `base` says what a space is, and does not.

Each space's module says what its parameters mean. These mean the same wherever they occur:

- `order`: the contraction order. Terms are numbered, operands first: `1*2,0*3` multiplies operands
  1 and 2, and then operand 0 by that result.
- `rows`: the rows that share a pass, and so load common operands and do common work once. Groups
  of so many rows run side by side in one launch.
- `prefetch`: by how many tiles the loads run ahead of the arithmetic.
- `output`: results go from registers to `global` memory, or through `shared` memory in long runs.
- `headroom`: a thread's registers, in percent of an estimate. It sets the blocks on a unit.
- `waves`: how many times the grid fills the device. At 1 every block is persistent.
- `fill`: split-K. A sum is split between blocks until they fill the device so many times, and a
  second kernel adds up the parts. 0 leaves it whole.
- `spacing`: how far apart the rows are that a half-warp holds on tensor cores. The right one avoids
  bank conflicts without padding.

Layouts in shared memory are no parameters: `kernels.pieces.layout` chooses them. Warm starts rely
on names: call a parameter `x_<index>` if it belongs to an index, and `operand<k>` if to an operand.
"""
