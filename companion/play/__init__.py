"""From throws, presses and taps to moves and questions. `reducer.reduce` is the way in.

Pure: no input or output, and no clock but the times handed in. It knows no game by name.
"""
