"""The transpose family copies an array with its axes in another order."""
