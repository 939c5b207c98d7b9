"""What FORTRAN 77 adds to input and output. No other dialect imports it."""
