"""Pixels to dice, and dice to throws.

`reader`, `motion`, `tracking` and `album` run at the table. `simulation` only draws trays, for the demo, the
tests and training, and `train` only trains the reader.
"""
