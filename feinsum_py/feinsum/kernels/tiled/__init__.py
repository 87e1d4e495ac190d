"""The tiled family contracts a few operands on a GPU, in whatever layout they have."""
