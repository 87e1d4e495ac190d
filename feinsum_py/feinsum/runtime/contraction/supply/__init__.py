"""Where the kernels of `contract` come from: this process, the disk, or a builder beside it."""
