"""The catalogue: every game, and finding one by any of its names."""

from collections.abc import Mapping, Sequence

from companion.rules.game import Game
from companion.rules.games.aces import Aces
from companion.rules.games.beat_that import BeatThat
from companion.rules.games.bluffers_dice import BluffersDice
from companion.rules.games.chicago import Chicago
from companion.rules.games.combination_station import CombinationStation
from companion.rules.games.farkle import Farkle, Greed
from companion.rules.games.going_to_boston import GoingToBoston
from companion.rules.games.hearts import Hearts
from companion.rules.games.horse import Horse
from companion.rules.games.knock_out import KnockOut
from companion.rules.games.lucky_dice import LuckyDice
from companion.rules.games.one_four_24 import OneFour24
from companion.rules.games.par import Par
from companion.rules.games.pig import BigPig, Pig
from companion.rules.games.rolling_riches import RollingRiches
from companion.rules.games.ship_captain_crew import ShipCaptainCrew
from companion.rules.games.treasure_hunter import TreasureHunter
from companion.rules.words import Refused, nearest, quoted

GAMES: dict[str, type[Game]] = {
    game.name: game
    for game in (
        Farkle,
        Greed,
        Pig,
        BigPig,
        OneFour24,
        Par,
        ShipCaptainCrew,
        TreasureHunter,
        GoingToBoston,
        CombinationStation,
        Hearts,
        BeatThat,
        Chicago,
        KnockOut,
        Horse,
        RollingRiches,
        Aces,
        LuckyDice,
        BluffersDice,
    )
}


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def find_game(name: str) -> type[Game]:
    """The game of this name or other name, whatever its letter case and punctuation."""
    known = {
        _key(alias): (game, alias)
        for game in GAMES.values()
        for alias in (*game.other_names, game.title, game.name)
    }
    key = _key(name) if isinstance(name, str) else ""
    if key in known:
        return known[key][0]
    if near := nearest(key, known):
        game, alias = known[near]
        remedy = f"Did you mean {game.name}{f' ({alias})' if alias in game.other_names else ''}?"
    else:
        remedy = f"The games are {', '.join(GAMES)}."
    raise Refused(f"There is no game called {quoted(name)}. {remedy}")


def new_game(name: str, players: Sequence[str], options: Mapping[str, object] | None = None) -> Game:
    """A game at its start. Raises `Refused` if the name, the players or an option will not do."""
    return find_game(name)(players, options)
