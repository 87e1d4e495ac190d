"""The pieces that spaces are built from: share out work, lay out, copy and multiply tiles."""
