"""These wire a program's producers and epilogue into the kernel of any family."""
