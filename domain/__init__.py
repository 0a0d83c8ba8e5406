"""The rules: no I/O, no clock, no global randomness, no web or database framework."""
