"""Standings over a span of days. They count what the records count, if there were rivals and a winner."""

from datetime import date
from sqlite3 import Connection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.rules import MAX_PLAYERS
from companion.store.days import DAY, Span
from companion.store.ratings import ratings
from companion.store.statistics import COUNTED

_CONTESTED = "(SELECT count(*) > 1 AND max(won) FROM seats WHERE game_id = games.id)"


def latest_evening(db: Connection, today: date) -> date:
    """Today, unless it has no game that counts and an earlier day has."""
    newest = db.execute(
        f"""SELECT {DAY} AS day FROM games WHERE {COUNTED} AND {Span(last=today).where} AND {_CONTESTED}
        ORDER BY day DESC LIMIT 1"""
    ).fetchone()
    try:
        return date.fromisoformat(newest["day"]) if newest else today
    except ValueError:  # the row is damaged
        return today


def over(db: Connection, span: Span) -> dict[str, Any]:
    """Most wins comes first, then most players beaten. Those who are level share a place."""
    game, player_id, won = _seats(db, span)
    ids, player = np.unique(player_id, return_inverse=True)
    beat = np.zeros((len(ids), len(ids)), int)  # how often the row's player won and the column's did not
    for apart in range(1, MAX_PLAYERS):
        one = np.flatnonzero((game[:-apart] == game[apart:]) & (won[:-apart] != won[apart:]))
        winner, loser = np.where(won[one], one, one + apart), np.where(won[one], one + apart, one)
        np.add.at(beat, (player[winner], player[loser]), 1)
    figures = {
        "played": np.bincount(player),
        "wins": np.bincount(player[won], minlength=len(ids)),
        "beaten": beat.sum(axis=1),
        "rating": ratings(beat),
    }
    index = {int(it): at for at, it in enumerate(ids)}
    rows = [
        dict(row) | {name: int(values[index[row["id"]]]) for name, values in figures.items()}
        for row in db.execute("SELECT id, name, colour, computer FROM players ORDER BY id")
        if row["id"] in index
    ]
    rows.sort(key=lambda row: (-row["wins"], -row["beaten"]))
    places: dict[tuple[int, int], int] = {}
    for place, row in enumerate(rows, 1):
        row["place"] = places.setdefault((row["wins"], row["beaten"]), place)
    return {"games": len(set(game.tolist())), "players": rows}


def _seats(db: Connection, span: Span) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.bool_]]:
    """Each seat's game, player and result, in the order of the games. As text they load fastest."""
    columns = db.execute(
        # CROSS has SQLite go through the games first, and so test each only once.
        f"""SELECT group_concat(game_id), group_concat(player_id), group_concat(won != 0)
        FROM games CROSS JOIN seats ON game_id = games.id WHERE {COUNTED} AND {span.where} AND {_CONTESTED}"""
    ).fetchone()
    game, player, won = (np.fromstring(text or "", np.int64, sep=",") for text in columns)
    order = game.argsort(kind="stable")
    return game[order], player[order], won[order] > 0
