"""The rules that a stored game was played under. A household's card is kept among its options."""

import json
from contextlib import suppress
from sqlite3 import Row
from typing import Any

from companion.rules import GAMES, Game, find_game, own_card

DAMAGE = (ValueError, TypeError, AttributeError)


def as_stored(game: Game) -> str:
    return json.dumps({**game.options, "card": game.own_card} if game.own_card else dict(game.options))


def rules_of(row: Row) -> tuple[type[Game], dict[str, Any]]:
    """From the columns `game` and `options`. Raises one of `DAMAGE` if they are damaged."""
    options = json.loads(row["options"])
    return own_card(options.pop("card")) if "card" in options else find_game(row["game"]), options


def game_of(row: Row) -> type[Game] | None:
    """As far as it can be told."""
    with suppress(*DAMAGE):
        return rules_of(row)[0]
    return GAMES.get(row["game"])


def title_of(row: Row) -> str:
    return str(rules.title if (rules := game_of(row)) else row["game"])
