"""Players' names."""

import unicodedata
from collections.abc import Sequence
from typing import Literal, get_args

from companion.rules.words import Refused, quoted

MAX_NAME = 30
MAX_PLAYERS = 12
Strength = Literal["easy", "normal", "hard"]
"""Of a computer player."""
STRENGTHS: dict[str, str] = {strength: strength.title() for strength in get_args(Strength)}

# These reverse or reorder the text that follows a name, so they would garble every sentence it is in.
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def clean_name(typed: object) -> str:
    """A name as it is stored: accents composed, spaces trimmed and single."""
    if not isinstance(typed, str):
        raise Refused(f"A player's name must be text, not {quoted(typed)}.")
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_NAME:
        raise Refused(f"The name {quoted(name)} is too long. Use at most {MAX_NAME} characters.")
    kinds = {unicodedata.category(letter) for letter in name}
    if kinds & {"Cc", "Cs"} or not _REORDERING.isdisjoint(name):
        raise Refused(f"The name {quoted(name)} has a control character in it. Type it again.")
    if kinds <= {"Cf", "Zs"}:
        raise Refused("A player's name is empty. Give every player a name.")
    return name


def name_key(name: str) -> str:
    """Two clean names with the same key are one player's."""
    return name.casefold()


def seat_players(title: str, least: int, typed: Sequence[str]) -> tuple[str, ...]:
    if not isinstance(typed, list | tuple):
        raise Refused("The players must be a list of names.")
    if not least <= len(typed) <= MAX_PLAYERS:
        raise Refused(f"{title} is for {least} to {MAX_PLAYERS} players, not {len(typed)}.")
    names = tuple(map(clean_name, typed))
    keys = [name_key(name) for name in names]
    for name in names:
        if keys.count(name_key(name)) > 1:
            raise Refused(f"Two players are called {name}. Give each a name of their own.")
    return names
