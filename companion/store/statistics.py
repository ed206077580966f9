"""The players' records. They count finished games that were played with real dice and are not in the bin."""

from sqlite3 import Connection
from typing import Any

from companion.store import players
from companion.store.stored_rules import game_of

COUNTED = "over AND NOT demo AND deleted IS NULL"
_COUNTED = "games.id = {}.game_id AND " + COUNTED


def totals(db: Connection) -> list[dict[str, Any]]:
    """Everybody's games and wins, the keenest player first."""
    rows = db.execute(
        f"""SELECT players.id, players.name, colour, players.computer, removed, count(games.id) AS played,
            count(games.id) FILTER (WHERE won) AS wins
        FROM players LEFT JOIN seats ON player_id = players.id LEFT JOIN games ON {_COUNTED.format("seats")}
        WHERE merged_into IS NULL GROUP BY players.id HAVING players.computer IS NULL OR played
        ORDER BY played DESC, players.id"""
    )
    return [dict(row, removed=bool(row["removed"])) for row in rows]


def of_player(db: Connection, player_id: int) -> dict[str, Any]:
    """One player's record, game by game. A bust is a turn of 0."""
    player = players.find(db, player_id)
    rivals: dict[str, list[dict[str, Any]]] = {}
    for row in db.execute(
        f"""SELECT game, players.id, players.name, colour, players.computer, count(*) AS played,
            sum(mine.won > theirs.won) AS wins, sum(mine.won < theirs.won) AS losses
        FROM seats AS mine JOIN games ON {_COUNTED.format("mine")}
        JOIN seats AS theirs ON theirs.game_id = mine.game_id AND theirs.seat != mine.seat
        JOIN players ON players.id = theirs.player_id
        WHERE mine.player_id = ? GROUP BY game, players.id ORDER BY played DESC, players.id""",
        (player_id,),
    ):
        rival = dict(row)
        rivals.setdefault(rival.pop("game"), []).append(rival)
    records = []
    for row in db.execute(
        f"""SELECT game, max(options) AS options, count(*) AS played, sum(won) AS wins, sum(turns) AS turns,
            round(total(points) / sum(turns), 2) AS mean_turn, max(best) AS best_turn
        FROM seats JOIN games ON {_COUNTED.format("seats")} WHERE player_id = ?
        GROUP BY game ORDER BY played DESC, game""",
        (player_id,),
    ):
        if rules := game_of(row):
            record = dict(row, title=rules.title, turn_unit=rules.turn_unit)
            del record["options"]
            if rules.lowest_wins and rules.score_unit == "points":
                record["best_turn"] = _lowest_turn(db, player_id, row["game"])
            if not rules.turn_unit:
                record.update(mean_turn=None, best_turn=None)
            records.append(record | {"rivals": rivals.get(row["game"], [])})
    seated = db.execute("SELECT count(*) FROM seats WHERE player_id = ?", (player_id,)).fetchone()[0]
    return player | {"games": records, "seated": seated}


def _lowest_turn(db: Connection, player_id: int, game: str) -> int | None:
    lowest: int | None = db.execute(
        f"""SELECT min(turn_points) FROM seats JOIN games ON {_COUNTED.format("seats")}
        JOIN moves ON moves.game_id = games.id AND turn_seat = seat WHERE player_id = ? AND game = ?""",
        (player_id, game),
    ).fetchone()[0]
    return lowest
