"""Cameras, buttons, buzzer and LED, the machine's addresses, and the Pi installer."""


class HardwareError(Exception):
    """A device or a clip cannot be used. The message gives the cause and the remedy in a player's words."""
