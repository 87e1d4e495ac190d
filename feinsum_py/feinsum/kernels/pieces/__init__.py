"""The GPU families are built from these: tiles, copies, multiplies and the pipeline."""
