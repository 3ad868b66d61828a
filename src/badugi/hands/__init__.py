"""Hands in bulk, and what a draw makes of them. All but `discards` and `ranks` need NumPy."""
