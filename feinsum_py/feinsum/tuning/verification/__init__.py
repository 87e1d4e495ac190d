"""Test data, and telling whether a kernel got the right results from it.

A candidate runs once on each data set, and is timed on the first. An einsum gets signed data. A
long sum also gets close values of one sign, on which it would drift, and under `max` or `min` each
array ends in its extreme. For a program, `program_data` searches for data.

A result's tolerance depends on its kind:

- Integers and bools have none, unless they come from a comparison, `floor`, `sign` or cast that
  rounding could turn.
- An einsum has about ten roundings of the sum of its terms' magnitudes (less for long signed sums),
  and `sqrt(min(terms, 4096))` roundings of the result. Tensor cores truncate, and so get more.
- A program has the spread of evaluations with noise in each rounding. Unlike a worst-case bound,
  that stays small in a deep network.
- The target of a `+=` also has a rounding of the sum of the magnitudes for each contribution, so
  that any order passes.
- A NaN or an infinity must come out the same, or as either of them if there are index arrays.
"""
