"""Draws dice, tables and hands, for training, tests and the demo. Colours are floats from 0 to 1."""
