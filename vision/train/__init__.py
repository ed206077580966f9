"""Trains the reader's networks on renders. Needs the `train` extra; the live path never loads it."""
