"""What the `db` commands do to a whole database."""
