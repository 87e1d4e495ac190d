"""The CPU family computes an einsum box by box, in vector registers."""
