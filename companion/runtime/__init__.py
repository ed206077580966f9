"""The running table: the game loop, and the threads and devices around it. `app.py` wires them together."""


class Conflict(Exception):
    """The request came at the wrong moment, such as a move from a screen that is behind."""


class Denied(Exception):
    """A device was not let in."""


class TooMany(Exception):
    """A limit of rate or number was passed."""
