"""Engine 1, which only the saves that name it use. What it makes of a world must never change.

Such a save changes words by their addresses, and its exhibits stop at lines and at counts of
statements. They mean the same only in the very FORTRAN that was played, so they cannot be migrated.
"""
