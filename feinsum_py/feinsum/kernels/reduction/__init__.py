"""The reduction family serves long sums with little reuse, such as dot products."""
