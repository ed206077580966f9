"""The rules of the games. Pure: no input or output, no clock and no randomness. A roll is an input.

docs/tinker/formats.md names the part of this that is public. The rest serves the other packages.
"""

from companion.rules.game import Game
from companion.rules.games import GAMES, find_game, find_rules, new_game, own_card
from companion.rules.moves import Move
from companion.rules.players import MAX_NAME, MAX_PLAYERS, clean_name, name_key
from companion.rules.records import Choice, Event, Turn, TurnDie
from companion.rules.transcript import MAX_TRANSCRIPT, Playthrough, Refusal, read_transcript, write_transcript
from companion.rules.words import OptionRefused, Refused

__all__ = [
    "GAMES",
    "MAX_NAME",
    "MAX_PLAYERS",
    "MAX_TRANSCRIPT",
    "Choice",
    "Event",
    "Game",
    "Move",
    "OptionRefused",
    "Playthrough",
    "Refusal",
    "Refused",
    "Turn",
    "TurnDie",
    "clean_name",
    "find_game",
    "find_rules",
    "name_key",
    "new_game",
    "own_card",
    "read_transcript",
    "write_transcript",
]
