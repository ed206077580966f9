"""The refusals, and the small pieces that the games make their sentences from."""

from collections.abc import Iterable
from difflib import get_close_matches

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Refused(ValueError):
    """The rules do not allow this. The message is the reason, as a sentence for the players."""


class OptionRefused(Refused):
    """The value of the option named `option` will not do. The message calls it by its label."""

    def __init__(self, option: str, why: str) -> None:
        super().__init__(why)
        self.option = option


def as_typed(refused: Exception) -> str:
    """The reason, for somebody who types options by name and sees no labels."""
    return f"Option {refused.option}: {refused}" if isinstance(refused, OptionRefused) else str(refused)


def number_word(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)


def many(count: int, one: str, several: str = "") -> str:
    """`many(2, "token")` is "two tokens"."""
    return f"{number_word(count)} {one if count == 1 else several or one + 's'}"


def many_dice(count: int) -> str:
    return many(count, "die", "dice")


def alike(count: int, face: int) -> str:
    """`alike(3, 4)` is "three 4s"."""
    return many(count, str(face))


def spaced(faces: Iterable[object]) -> str:
    return " ".join(map(str, faces))


def listed(things: Iterable[object], last: str = "and") -> str:
    """`listed([1, 2, 3])` is "1, 2 and 3"."""
    *head, tail = map(str, things)
    return f"{', '.join(head)} {last} {tail}" if head else tail


def quoted(typed: object, most: int = 40) -> str:
    """What somebody typed, made short and printable for a message."""
    text = str(typed)
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:most])
    return f'"{shown}{"..." if len(text) > most else ""}"'


def slug(typed: str) -> str:
    """`slug("Full House")` is "full-house"."""
    return "-".join(typed.lower().replace("_", " ").split())


def nearest(typed: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(typed[:40], list(known), n=1)), None)


def hint(typed: str, known: Iterable[str]) -> str:
    """The remedy for a word that is not known: the nearest one, or else all of them."""
    words = list(known)
    near = nearest(typed, words)
    return f"Did you mean {near}?" if near else f"Use {listed(words, 'or')}."
