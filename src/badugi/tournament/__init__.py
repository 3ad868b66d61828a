"""The tournament director. Plain Python: no I/O, no clock and no global randomness."""
