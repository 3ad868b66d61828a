"""Live tables: chairs, the clock and the ledger. No HTTP: the clock and store are passed in."""
