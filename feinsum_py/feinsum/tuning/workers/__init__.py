"""The processes that build and time, here or on a cluster, and sharing them among searches."""
