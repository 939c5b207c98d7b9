"""What FORTRAN 77 adds to the front end. A program in another dialect imports none of it.

Each module extends the one of the same name in the package above, but `blocks` extends `labels`.
"""
