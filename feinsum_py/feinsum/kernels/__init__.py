"""Each family here turns a frozen schedule into loopy kernels.

Nothing here knows a space, the tuner or the database. Importing a family loads loopy.
"""
