"""The tiled family contracts two operands on a GPU, in whatever layout they have."""
