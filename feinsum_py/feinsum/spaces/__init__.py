"""Which kernels to try: each space has parameters, and an estimate of each point's seconds.

`registry` lists them, and loads loopy. `base` says what a space is, and does not.
"""
