"""The running table: one writer, and the camera, buttons, coach and screens around it."""


class Conflict(Exception):
    """The request came at the wrong moment, such as a move from a screen that is behind."""


class Denied(Exception):
    """A device was not let in."""


class TooMany(Exception):
    """A limit of rate or number was passed."""
