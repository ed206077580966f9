"""Pixels to dice, and dice to throws."""
