"""The I/O statements: units, records and the conversions between words and characters."""
