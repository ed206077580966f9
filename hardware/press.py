"""What a player can do with the two buttons."""

from enum import StrEnum


class Press(StrEnum):
    KEEP = "keep"
    BANK = "bank"
    HOLD_KEEP = "hold-keep"
    HOLD_BANK = "hold-bank"
