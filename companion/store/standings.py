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


def tonight(db: Connection, today: date) -> dict[str, Any]:
    """Today's standings, or until it has a game that counts, those of the last day that had."""
    found = over(db, Span(today, today))
    if found["games"] or not (day := _last_day(db, today)):
        return found
    return over(db, Span(day, day))


def _last_day(db: Connection, today: date) -> date | None:
    (day,) = db.execute(
        f"""SELECT max({DAY}) FROM games WHERE {COUNTED} AND {Span(last=today).where}
        AND (SELECT count(*) > 1 AND max(won) FROM seats WHERE game_id = games.id)"""
    ).fetchone()
    try:
        return date.fromisoformat(day or "")
    except ValueError:  # there is none, or its row is damaged
        return None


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
    first, last = (day and day.isoformat() for day in span)
    return {"from": first, "to": last, "games": len(set(game.tolist())), "players": rows}


def _seats(db: Connection, span: Span) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.bool_]]:
    """The game, player and result of each seat that counts, game by game. As text they load fastest."""
    columns = db.execute(
        # CROSS has SQLite go through the games first, and so test each only once.
        f"""SELECT group_concat(game_id), group_concat(iif(won, player_id, -player_id))
        FROM games CROSS JOIN seats ON game_id = games.id WHERE {COUNTED} AND {span.where}"""
    ).fetchone()
    game, player = (np.fromstring(text or "", np.int64, sep=",") for text in columns)
    game = np.unique(game, return_inverse=True)[1]
    counts = (np.bincount(game) > 1) & (np.bincount(game, player > 0) > 0)
    order = game.argsort(kind="stable")
    kept = order[counts[game[order]]]
    return game[kept], np.abs(player[kept]), player[kept] > 0
