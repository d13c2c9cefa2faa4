"""Defaults that the command line shows without loading the code that uses them."""

MAX_P = 0.002
EPOCHS = 20
