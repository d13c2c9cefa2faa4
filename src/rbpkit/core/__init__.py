"""Alphabet, topology and errors: NumPy only."""
