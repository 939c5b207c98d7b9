"""The FORTRAN library. To add a routine, give it a row in `signatures` and one in a table of:

    functions    a function of INTEGERs and REALs that only gives a value
    doubles      likewise, with a DOUBLE PRECISION argument or result
    complexes    likewise, with a COMPLEX one
    fortran77    likewise, of those that FORTRAN 77 adds; but its DOUBLE series are in doubles
    routines     a subroutine, or a function that has state, such as RAN

Then name it in docs/fortran-io.md. A test checks that the three agree. Old saves must replay as
they did, so a routine that changes what a program does needs a field of `pyadvent.rules`.
"""
