"""These cheap models estimate a schedule's seconds, without building it."""
