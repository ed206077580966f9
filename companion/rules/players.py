"""Players' names."""

import re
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
_PLAIN_MARKS = str.maketrans(
    "\u2018\u2019\u02bc\u00b4`\u201c\u201d\u2010\u2011\u2012\u2013\u2014", "'''''\"\"-----"
)
_UNSEEN = dict.fromkeys(range(0xFE00, 0xFE10))  # variation selectors
_NAME = re.compile(r'\s*+(?:"(?P<quoted>(?:[^"]|"")*)"\s*+|(?P<plain>(?!["\u201c])[^,#]*+))(?P<end>,|#.*|$)')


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


def look_of(name: str) -> str:
    """Names that look alike, whatever keyboard they were typed on, give the same."""
    plain = unicodedata.normalize("NFKC", name.translate(_PLAIN_MARKS | _UNSEEN)).casefold()
    return " ".join("".join(letter for letter in plain if unicodedata.category(letter) != "Cf").split())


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


def write_name(name: str) -> str:
    """A name as a transcript spells it."""
    return (
        '"' + name.replace('"', '""') + '"'
        if re.search(r'[,;#"\u201c]|^:|[-+:\u2212\u2013]$', name)
        else name
    )


def read_names(text: str) -> list[str]:
    """The names on a `players` line."""
    if re.match(r'[^,;#"]*;[^,#]*(#|$)', text):
        raise Refused('Commas go between the names, not semicolons. A name with one in it needs "quotes".')
    names, at = [], 0
    while found := _NAME.match(text, at):
        names.append(found["plain"] if found["quoted"] is None else found["quoted"].replace('""', '"'))
        if found["end"] != ",":
            return names if names[-1] else names[:-1]  # a comma may trail
        at = found.end()
    raise Refused('A quoted name stands between two straight quotes: players "Smith, Jo", Blue')


def read_name(text: str) -> str:
    names = read_names(text)
    if len(names) != 1:
        raise Refused('Name one player in each move. A name with a comma or a # in it needs "quotes".')
    return clean_name(names[0])
