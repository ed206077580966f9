"""Trains the reader's two networks on renders. Needs the `train` extra; the live path never loads it."""
