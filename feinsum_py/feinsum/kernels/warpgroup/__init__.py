"""The warpgroup family multiplies 16-bit operands on Hopper: one product, or two in a row."""
