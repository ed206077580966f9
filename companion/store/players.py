"""Known players, and their statistics."""

from sqlite3 import Connection
from typing import Any

from companion.rules import GAMES, MAX_PLAYERS, Refused, clean_name, name_key
from companion.store import NotFound

COLOURS = range(MAX_PLAYERS)
MOST_LISTED = 200


def enrol(db: Connection, name: str, colour: int | None, listed: bool) -> int:
    """The id of the player of this name. A new one gets the colour that the fewest have."""
    if known := db.execute("SELECT id FROM players WHERE key = ?", (name_key(name),)).fetchone():
        db.execute(
            "UPDATE players SET colour = coalesce(?, colour), listed = listed OR ? WHERE id = ?",
            (colour, listed, known["id"]),
        )
        return int(known["id"])
    if colour is None:
        wearers = dict(db.execute("SELECT colour, count(*) FROM players GROUP BY colour").fetchall())
        colour = min(COLOURS, key=lambda colour: wearers.get(colour, 0))
    added = db.execute(
        "INSERT INTO players (name, key, colour, listed) VALUES (?, ?, ?, ?) RETURNING id",
        (name, name_key(name), colour, listed),
    )
    return int(added.fetchone()["id"])


def find(db: Connection, player_id: int) -> dict[str, Any]:
    row = db.execute("SELECT id, name, colour FROM players WHERE id = ?", (player_id,)).fetchone()
    if row is None:
        raise NotFound(f"There is no player {player_id}.")
    return dict(row)


def edit(
    db: Connection, player_id: int, name: str | None, colour: int | None, listed: bool | None = None
) -> None:
    """Changes what is given. A new name replaces the old one in all of the player's games."""
    find(db, player_id)
    if name is not None:
        name = clean_name(name)
        key = name_key(name)
        if db.execute("SELECT 1 FROM players WHERE key = ? AND id != ?", (key, player_id)).fetchone():
            raise Refused(f"There is already a player called {name}. Choose another name.")
        db.execute("UPDATE players SET name = ?, key = ? WHERE id = ?", (name, key, player_id))
        db.execute("UPDATE seats SET name = ? WHERE player_id = ?", (name, player_id))
    db.execute(
        "UPDATE players SET colour = coalesce(?, colour), listed = coalesce(?, listed) WHERE id = ?",
        (colour, listed, player_id),
    )


def known(db: Connection) -> list[dict[str, Any]]:
    """The players to offer for a new game, the latest to play first."""
    rows = db.execute(
        """SELECT id, name, colour FROM players WHERE listed
        ORDER BY (SELECT max(game_id) FROM seats WHERE player_id = id) DESC, id LIMIT ?""",
        (MOST_LISTED,),
    )
    return [dict(row) for row in rows]


def totals(db: Connection) -> list[dict[str, Any]]:
    """Everybody's finished games and wins, the keenest player first."""
    rows = db.execute(
        """SELECT players.id, players.name, colour, coalesce(sum(over), 0) AS played,
            coalesce(sum(won), 0) AS wins
        FROM players LEFT JOIN seats ON player_id = players.id LEFT JOIN games ON games.id = game_id
        GROUP BY players.id HAVING listed OR count(game_id) ORDER BY played DESC, players.id"""
    )
    return [dict(row) for row in rows]


def statistics(db: Connection, player_id: int) -> dict[str, Any]:
    """One player's record, game by game. Turns count in unfinished games too, and a bust is a turn of 0."""
    player = find(db, player_id)
    rivals: dict[str, list[dict[str, Any]]] = {}
    for row in db.execute(
        """SELECT game, players.id, players.name, colour, count(*) AS played,
            sum(mine.won > theirs.won) AS wins, sum(mine.won < theirs.won) AS losses
        FROM seats AS mine JOIN games ON games.id = mine.game_id AND over
        JOIN seats AS theirs ON theirs.game_id = mine.game_id AND theirs.seat != mine.seat
        JOIN players ON players.id = theirs.player_id
        WHERE mine.player_id = ? GROUP BY game, players.id ORDER BY played DESC, players.id""",
        (player_id,),
    ):
        rival = dict(row)
        rivals.setdefault(rival.pop("game"), []).append(rival)
    records = []
    for row in db.execute(
        """SELECT game, sum(over) AS played, sum(won) AS wins, sum(turns) AS turns,
            round(total(points) / sum(turns), 2) AS mean_turn, max(best) AS best_turn
        FROM seats JOIN games ON games.id = game_id WHERE player_id = ?
        GROUP BY game ORDER BY played DESC, game""",
        (player_id,),
    ):
        if rules := GAMES.get(row["game"]):
            record = dict(row, title=rules.title, turn_unit=rules.turn_unit)
            if not rules.turn_unit:
                record.update(mean_turn=None, best_turn=None)
            records.append(record | {"rivals": rivals.get(rules.name, [])})
    return player | {"games": records}
