"""Test data, and telling whether a kernel got the right results from it."""
