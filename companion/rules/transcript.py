"""The `.dice` notation: a game as lines of text."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from companion.rules.game import Game
from companion.rules.games import Cards, find_rules, key_of, own_card
from companion.rules.moves import KINDS, split_keyword, split_player
from companion.rules.options import Value, read_option, written
from companion.rules.players import STRENGTHS, clean_name, name_key, read_names, seat_players, write_name
from companion.rules.words import Refused, as_typed, hint, quoted, slug

VERSION = 1
MAX_TRANSCRIPT = 2_000_000  # characters; a long evening's game has 10,000
MAX_LINE = 5000

_HEADINGS = ("version", "game", "players", "option", "date", "computer", "demo", "card")
_START = 'A transcript starts with a line such as "game farkle".'
_DATE = re.compile(
    r"(?P<year>(?:19|2[0-9])[0-9]{2})-(?P<month>0[1-9]|1[0-2])-(?P<day>[0-3][0-9])"
    r"(?:(?:\s+|T)(?P<hour>[01]?[0-9]|2[0-3])(?P<rest>:[0-5][0-9](?::[0-5][0-9])?)"
    r"\s*(?P<zone>Z|[+-](?:0[0-9]|1[0-4]):[0-5][0-9])?)?",
    re.IGNORECASE,
)


class Details(NamedTuple):
    """What a heading says of a game that has no bearing on its rules."""

    date: str = ""
    """In ISO 8601, with a time and a zone if they were given."""
    computers: tuple[tuple[str, str], ...] = ()
    """Each one's name and strength."""
    demo: bool = False


class Refusal(NamedTuple):
    line: int
    why: str


class Playthrough(NamedTuple):
    """How far a transcript got. `game` is None if the lines before the refusal do not set one up."""

    game: Game | None
    refused: Refusal | None

    def summary(self) -> dict[str, Any]:
        unplayed: dict[str, Any] = {"game": None, "scores": [], "turn": None, "over": False, "winners": []}
        refused = self.refused._asdict() if self.refused else None
        return {**(self.game.summary() if self.game else unplayed), "refused": refused}


def write_transcript(game: Game, details: Details = Details()) -> str:
    """The game's heading and the moves that stand. Version 1 needs no version line."""
    lines = [f"card {line}" for line in game.own_card.split("\n") if line]
    lines += [f"game {game.name}", f"players {', '.join(map(write_name, game.history()[0].players))}"]
    lines += [f"option {name}={written(value)}" for name, value in game.house_rules.items()]
    lines += [f"computer {strength} {write_name(name)}" for name, strength in details.computers]
    lines += [f"date {details.date}"] * bool(details.date) + ["demo"] * details.demo
    return "\n".join([*lines, *map(str, game.moves()), ""])


def read_transcript(text: str, cards: Cards = ()) -> Playthrough:
    """Play a transcript up to its end, or up to the first line that is not allowed."""
    return _read(text, _Heading(cards))


def read_with_details(text: str, cards: Cards = ()) -> tuple[Playthrough, Details]:
    return _read(text, heading := _Heading(cards)), heading.details


def _read(text: str, heading: "_Heading") -> Playthrough:
    if len(text) > MAX_TRANSCRIPT:
        why = f"This is too long for a transcript, which has at most {MAX_TRANSCRIPT:,} characters."
        return Playthrough(None, Refusal(1, why))
    game, number = None, 1
    try:
        for number, line in _lines(text):
            if len(line) > MAX_LINE:
                raise Refused(f"This line is too long. A line has at most {MAX_LINE:,} characters.")
            keyword = _keyword(_uncommented(line), game.players if game else heading.players)
            if keyword in _HEADINGS and game is None:
                heading.read(number, line)
            elif keyword in _HEADINGS:
                raise Refused(
                    f'The "{keyword}" line belongs above the first move, and a file holds one game.'
                )
            elif heading.rules is None:
                raise Refused(f'{quoted(line)} names no game. {_START} A title needs a "#" before it.')
            elif keyword not in KINDS and game is None:
                known = (*_HEADINGS[2:], *KINDS)
                raise Refused(f"A transcript has no line {quoted(line)}. {hint(keyword, known)}")
            else:
                game = game or heading.start()
                game = game.play(_uncommented(line))
        return Playthrough(game or heading.start(), None)
    except Refused as refused:
        return Playthrough(game or heading.so_far(), Refusal(heading.clash or number, as_typed(refused)))


def _keyword(line: str, players: tuple[str, ...]) -> str:
    """The first word, or the move's first word in a line that starts with a name."""
    (keyword, _), (name, move) = split_keyword(line), split_player(line)
    named = keyword not in _HEADINGS or name_key(name) in map(name_key, players)
    return split_keyword(move)[0] if named else keyword


def read_date(text: str) -> str:
    found = _DATE.fullmatch(text)
    if not found or not 1 <= int(found["day"]) <= _days_in(int(found["year"]), int(found["month"])):
        raise Refused(
            f'{quoted(text)} is not a date. Write the year first: "date 2026-12-18" or '
            '"date 2026-12-18 19:30".'
        )
    time = f"T{found['hour']:0>2}{found['rest']}{found['zone'] or ''}".upper() if found["hour"] else ""
    return text[:10] + time


def _days_in(year: int, month: int) -> int:
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return 28 + leap if month == 2 else 30 if month in (4, 6, 9, 11) else 31


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff")), 1):
        if _uncommented(line):
            yield number, line.strip()


def _uncommented(line: str) -> str:
    """A quoted name may hold a "#"."""
    return re.sub(r'((?<!\w)"[^"]*")|#.*', r"\1", line).strip()


class _Heading:
    """The lines above the first move."""

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self.card_lines: list[str] = []
        self.rules: type[Game] | None = None
        self.preset: Mapping[str, Value] = {}
        self.players: tuple[str, ...] = ()
        self.options: dict[str, Value] = {}
        self.option_lines: dict[str, int] = {}
        self.details = Details()
        self.clash = 0  # the line of an option that does not go with the others

    def read(self, number: int, line: str) -> None:
        keyword, rest = split_keyword(_uncommented(line))
        if keyword == "version":
            if rest != str(VERSION):
                raise Refused(
                    f"This release reads transcripts of version {VERSION}, not {quoted(rest)}. "
                    "Upgrade dice-companion to read a later one."
                )
        elif {"game": self.rules, "players": self.players, "date": self.details.date}.get(keyword):
            raise Refused(f'There is a "{keyword}" line already. Take one of them away.')
        elif keyword == "card":
            if self.rules:
                raise Refused('The "card" lines belong above the "game" line.')
            self.card_lines.append(split_keyword(line)[1])
        elif keyword == "game":
            self.rules, self.preset = (
                (self._read_card(rest), {}) if self.card_lines else find_rules(rest, self.cards)
            )
        elif keyword == "date":
            self.details = self.details._replace(date=read_date(rest))
        elif keyword == "demo" and not rest:
            self.details = self.details._replace(demo=True)
        elif self.rules is None:
            raise Refused(f"Name the game first. {_START}")
        elif keyword == "players":
            names = read_names(split_keyword(line)[1])
            self.players = seat_players(self.rules.title, self.rules.min_players, names)
        elif keyword == "option":
            self._read_option(self.rules, number, rest)
        elif keyword == "computer":
            self._read_computer(*split_keyword(split_keyword(line)[1]))
        else:
            raise Refused('"demo" stands alone on its line.')

    def _read_card(self, name: str) -> type[Game]:
        try:
            rules = own_card("\n".join(self.card_lines))
        except Refused as refused:
            raise Refused(f"The card above this line has a mistake. {refused}") from None
        if key_of(name) not in (key_of(rules.name), key_of(rules.title)):
            raise Refused(f'The card above this line is {rules.title}. Write "game {rules.name}".')
        return rules

    def _read_computer(self, strength: str, typed: str) -> None:
        keys = [name_key(clean_name(name)) for name in read_names(typed)]
        names = [name for name in self.players if name_key(name) in keys]
        if strength not in STRENGTHS or not keys or len(names) != len(keys):
            raise Refused('Below the players, give a strength and one of their names: "computer easy Robo".')
        self.details = self.details._replace(
            computers=(*self.details.computers, *((it, strength) for it in names))
        )

    def _read_option(self, rules: type[Game], number: int, text: str) -> None:
        typed, equals, given = text.partition("=")
        if not equals:
            words, names = text.replace(":", " ").split(), [it.name for it in rules.all_options()]
            at = max(
                (at for at in range(min(4, len(words))) if slug(" ".join(words[:at])) in names), default=1
            )
            typed, given = " ".join(words[:at]), " ".join(words[at:])
            if not given:
                raise Refused('An option is a name and a value, such as "option first=roll".')
        name, value = read_option(rules.title, rules.all_options(), typed.strip(), given.strip())
        if self.options.setdefault(name, value) != value:
            raise Refused(f"The option {name} has two different values. Take one of them away.")
        self.option_lines.setdefault(name, number)

    def start(self) -> Game:
        if self.rules is None:
            raise Refused(f"There is no game here. {_START}")
        if not self.players:
            raise Refused('Name the players above the first move, with a line such as "players Red, Blue".')
        try:
            return self.rules(self.players, {**self.preset, **self.options})
        except Refused:
            # Options are judged together. Blame the one after the longest run of them that does go together.
            while self.so_far() is None:
                self.clash = self.option_lines[self.options.popitem()[0]]
            raise

    def so_far(self) -> Game | None:
        try:
            return self.rules(self.players, {**self.preset, **self.options}) if self.rules else None
        except Refused:
            return None
