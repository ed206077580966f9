"""The catalogue: every game, and finding one by any of its names."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any

from companion.rules.cards.file import read_card, write_card
from companion.rules.cards.game import CardGame, game_of
from companion.rules.game import Game
from companion.rules.games.aces import Aces
from companion.rules.games.beat_that import BeatThat
from companion.rules.games.bluffers_dice import BluffersDice
from companion.rules.games.bunco import Bunco
from companion.rules.games.chicago import Chicago
from companion.rules.games.drop_dead import DropDead
from companion.rules.games.farkle import Farkle, Greed
from companion.rules.games.going_to_boston import GoingToBoston
from companion.rules.games.hearts import Hearts
from companion.rules.games.horse import Horse
from companion.rules.games.knock_out import KnockOut
from companion.rules.games.lucky_dice import LuckyDice
from companion.rules.games.mexico import Mexico
from companion.rules.games.one_four_24 import OneFour24
from companion.rules.games.par import Par
from companion.rules.games.pig import BigPig, Pig
from companion.rules.games.rolling_riches import RollingRiches
from companion.rules.games.ship_captain_crew import ShipCaptainCrew
from companion.rules.games.shut_the_box import ShutTheBox
from companion.rules.games.tally import Tally
from companion.rules.games.threes import Threes
from companion.rules.games.treasure_hunter import TreasureHunter
from companion.rules.options import Value
from companion.rules.presets import PRESETS
from companion.rules.words import Refused, nearest, quoted, slug


def _shipped_card(name: str, **sheet: Any) -> type[CardGame]:
    return game_of(
        read_card(files("companion.rules.cards").joinpath(f"{name}.toml").read_text("utf-8")), name, **sheet
    )


GAMES: dict[str, type[Game]] = {
    game.name: game
    for game in (
        Farkle,
        Greed,
        Pig,
        BigPig,
        _shipped_card("combination-station", other_names=("Yahtzee",), emblem=(2, 3, 4, 5)),
        _shipped_card("yatzy", emblem=(6, 6, 6)),
        _shipped_card("maxi-yatzy", emblem=(3, 3, 6, 6)),
        _shipped_card("yacht", emblem=(1, 2, 3, 4)),
        _shipped_card("generala", emblem=(5, 5, 5)),
        OneFour24,
        Threes,
        Par,
        ShipCaptainCrew,
        TreasureHunter,
        GoingToBoston,
        ShutTheBox,
        Bunco,
        DropDead,
        Hearts,
        BeatThat,
        Chicago,
        KnockOut,
        Horse,
        RollingRiches,
        Aces,
        LuckyDice,
        BluffersDice,
        Mexico,
        Tally,
    )
}
BEST_KNOWN = (
    "farkle",
    "combination-station",
    "yatzy",
    "bluffers-dice",
    "shut-the-box",
    "bunco",
    "pig",
    "tally",
)

Cards = Iterable[type[Game]]
"""A household's own, which are gone through only for a name that no other game has."""
Found = tuple[type[Game], Mapping[str, Value]]


def key_of(name: str) -> str:
    """Two names with the same key are one game's."""
    return "".join(filter(str.isalnum, name.casefold()))


def _names(games: Cards) -> dict[str, tuple[str, Found]]:
    return {
        key_of(it): (it, (game, {})) for game in games for it in (*game.other_names, game.title, game.name)
    }


_KNOWN = _names(GAMES.values()) | {
    key_of(name): (name, (GAMES[preset.game], preset.options))
    for preset in PRESETS
    for name in (preset.title, *preset.other_names)
}


def is_taken(name: str) -> bool:
    """Whether a game or preset that comes with the product has this name."""
    return key_of(name) in _KNOWN


@lru_cache(maxsize=256)
def own_card(text: str) -> type[CardGame]:
    """The game of a household's card. Its name comes from its title, and is never that of another game."""
    card = read_card(text)
    if (written := write_card(card)) != text:
        return own_card(written)
    name = "-".join(
        [*filter(None, map(key_of, slug(card.title).split("-"))), *["card"] * is_taken(card.title)]
    )
    return game_of(card, name, family="Your own cards", own_card=text)


def find_rules(name: str, cards: Cards = ()) -> Found:
    """The game or preset of this name, whatever its letter case and punctuation, and the preset's options."""
    key = key_of(name) if isinstance(name, str) else ""
    known = _KNOWN if key in _KNOWN else _names(cards) | _KNOWN
    if key in known:
        return known[key][1]
    if near := nearest(key, known):
        alias, (game, options) = known[near]
        named = f"{game.name} ({alias})" if alias not in (game.name, game.title) else game.name
        remedy = f"Did you mean {alias if options else named}?"
    else:
        remedy = f"The games are {', '.join(GAMES)}."
    raise Refused(f"There is no game called {quoted(name)}. {remedy}")


def find_game(name: str, cards: Cards = ()) -> type[Game]:
    return find_rules(name, cards)[0]


def new_game(
    name: str, players: Sequence[str], options: Mapping[str, object] | None = None, cards: Cards = ()
) -> Game:
    """A game at its start. Raises `Refused` if the name, the players or an option will not do."""
    rules, preset = find_rules(name, cards)
    options = {} if options is None else options
    return rules(players, {**preset, **options} if isinstance(options, Mapping) else options)
