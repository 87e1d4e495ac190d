"""A space says which kernels to try: it has parameters, and estimates each point's seconds.

`registry` lists them, and loads loopy. `base` says what a space is, and does not.
"""
