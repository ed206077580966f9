"""Who the players are: finding one by name, renaming, merging and removing."""

import json
from difflib import SequenceMatcher
from sqlite3 import Connection, Row
from typing import Any

from companion.rules import MAX_PLAYERS, Refused, clean_name, name_key
from companion.rules.players import look_of
from companion.store import NotFound, logged_names
from companion.store.stored_rules import title_of

COLOURS = range(MAX_PLAYERS)
MOST_LISTED = 200
CLOSE = 0.8
"""How alike two names must be for one to be taken for a slip of the other."""


def by_name(db: Connection, name: str, computer: str | None = None, former_too: bool = False) -> Row | None:
    """The person, or the computer of this strength, with this name. A merged name leads to its player."""
    rows = db.execute("SELECT * FROM players WHERE computer IS ? ORDER BY id", (computer,)).fetchall()
    alike = (row for row in rows if look_of(row["name"]) == look_of(name))
    found = min(alike, key=lambda row: name_key(row["name"]) != name_key(name), default=None)
    if found is None and former_too and not computer:
        query = "SELECT players.* FROM former_names JOIN players ON id = player_id WHERE look = ?"
        found = db.execute(query, (look_of(name),)).fetchone()
    while found and found["merged_into"]:
        found = _row(db, found["merged_into"])
    return found


def close_to(db: Connection, name: str) -> list[dict[str, Any]]:
    """The people whom this name may be a slip for, the likeliest first."""
    likeness = ((SequenceMatcher(None, look_of(name), look_of(it["name"])).ratio(), it) for it in _people(db))
    return [it for ratio, it in sorted(likeness, key=lambda pair: -pair[0]) if ratio >= CLOSE][:3]


def enrol(db: Connection, name: str, colour: int | None, computer: str | None) -> int:
    """The id of the player of this name. A new one gets the colour that the fewest have."""
    if known := by_name(db, name, computer):
        db.execute(
            "UPDATE players SET colour = coalesce(?, colour), listed = ?, removed = 0 WHERE id = ?",
            (colour, not computer, known["id"]),
        )
        return int(known["id"])
    if colour is None:
        wearers = dict(db.execute("SELECT colour, count(*) FROM players GROUP BY colour").fetchall())
        colour = min(COLOURS, key=lambda colour: wearers.get(colour, 0))
    key = f"{computer}\n{name_key(name)}" if computer else name_key(name)
    added = db.execute(
        "INSERT INTO players (name, key, colour, listed, computer) VALUES (?, ?, ?, ?, ?) RETURNING id",
        (name, key, colour, not computer, computer),
    )
    return int(added.fetchone()["id"])


def remove_if_never_seated(db: Connection, player_id: int) -> None:
    """So a name that was mistyped in a `join`, and undone, is offered no more."""
    if not _games_of(db, player_id):
        db.execute("UPDATE players SET removed = 1 WHERE id = ?", (player_id,))


def find(db: Connection, player_id: int) -> dict[str, Any]:
    row = _row(db, player_id)
    merged = db.execute("SELECT id, name FROM players WHERE merged_into = ? ORDER BY id", (player_id,))
    shown = {key: row[key] for key in ("id", "name", "colour", "computer", "merged_into")}
    return shown | {
        "listed": bool(row["listed"]),
        "removed": bool(row["removed"]),
        "merged": list(map(dict, merged)),
    }


def known(db: Connection) -> list[dict[str, Any]]:
    """The players to offer for a new game, the latest to play first."""
    return [{key: it[key] for key in ("id", "name", "colour")} for it in _people(db) if it["listed"]][
        :MOST_LISTED
    ]


def edit(
    db: Connection,
    player_id: int,
    name: str | None,
    colour: int | None,
    listed: bool | None,
    removed: bool | None,
) -> None:
    """Changes what is given. A new name replaces the old one in all of the player's games."""
    row = _person(db, player_id) if name is not None else _row(db, player_id)
    if name is not None and (name := clean_name(name)) != row["name"]:
        _free_the_name(db, name, player_id)
        add_former_name(db, row["name"], player_id)
        db.execute("UPDATE players SET name = ?, key = ? WHERE id = ?", (name, name_key(name), player_id))
        _reseat(db, _games_of(db, player_id), player_id, player_id)
    db.execute(
        """UPDATE players SET colour = coalesce(?, colour), listed = coalesce(?, listed),
        removed = coalesce(?, removed) WHERE id = ?""",
        (colour, listed, removed, player_id),
    )


def add_former_name(db: Connection, name: str, player_id: int) -> None:
    """An import of this name leads to this player, unless somebody else has the name by then."""
    db.execute("INSERT OR REPLACE INTO former_names VALUES (?, ?)", (look_of(name), player_id))


def check_merge(db: Connection, player_id: int, into: int) -> None:
    one, other = _person(db, player_id), _person(db, into)
    if player_id == into:
        raise Refused("Choose another player to merge with.")
    for game_id in sorted(set(_games_of(db, player_id)) & set(_games_of(db, into))):
        raise Refused(
            f"{one['name']} and {other['name']} both played in {_game(db, game_id)}, so they are two people."
        )


def merge(db: Connection, player_id: int, into: int) -> None:
    """Gives all of one player's games to another."""
    check_merge(db, player_id, into)
    _reseat(db, played := _games_of(db, player_id), player_id, into)
    db.execute(
        "UPDATE players SET merged_into = ?, merged_games = ? WHERE id = ?",
        (into, json.dumps(played), player_id),
    )


def unmerge(db: Connection, player_id: int) -> None:
    """Gives a merged player back the games that they had."""
    row = _row(db, player_id)
    if not row["merged_into"]:
        raise Refused(f"{row['name']} is not merged with anybody.")
    holder = _person(db, row["merged_into"])
    db.execute("UPDATE players SET merged_into = NULL, merged_games = NULL WHERE id = ?", (player_id,))
    _reseat(db, json.loads(row["merged_games"]), holder["id"], player_id)


def _row(db: Connection, player_id: int) -> Row:
    row: Row | None = db.execute("SELECT * FROM players WHERE id = ?", (player_id,)).fetchone()
    if row is None:
        raise NotFound(f"There is no player {player_id}.")
    return row


def _person(db: Connection, player_id: int) -> Row:
    row = _row(db, player_id)
    if row["computer"]:
        raise Refused(f"{row['name']} is a computer player, whose record stays as it is.")
    if row["merged_into"]:
        raise Refused(
            f"{row['name']} is merged with {_row(db, row['merged_into'])['name']}. Undo that first."
        )
    return row


def _people(db: Connection) -> list[dict[str, Any]]:
    rows = db.execute(
        """SELECT id, name, colour, listed FROM players
        WHERE computer IS NULL AND merged_into IS NULL AND NOT removed
        ORDER BY (SELECT max(game_id) FROM seats WHERE player_id = id) DESC, id"""
    )
    return list(map(dict, rows))


def _games_of(db: Connection, player_id: int) -> list[int]:
    return [
        game_id for (game_id,) in db.execute("SELECT game_id FROM seats WHERE player_id = ?", (player_id,))
    ]


def _game(db: Connection, game_id: int) -> str:
    row = db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    return (
        f"game {game_id} ({title_of(row)}, {row['started'][:10]}{', in the bin' if row['deleted'] else ''})"
    )


def _free_the_name(db: Connection, name: str, player_id: int) -> None:
    """A removed player with no games, or one that was merged into this one, gives up the name."""
    for other in db.execute(
        "SELECT * FROM players WHERE computer IS NULL AND id != ?", (player_id,)
    ).fetchall():
        if look_of(other["name"]) != look_of(name):
            continue
        if other["merged_into"] != player_id and not (other["removed"] and not _games_of(db, other["id"])):
            raise Refused(
                f"There is already a player called {other['name']}. Choose another name, or merge the two."
            )
        db.execute("UPDATE players SET merged_into = ? WHERE merged_into = ?", (player_id, other["id"]))
        db.execute("DELETE FROM players WHERE id = ?", (other["id"],))


def _reseat(db: Connection, game_ids: list[int], old: int, new: int) -> None:
    """In these games, the seat of one player becomes that of another, under that one's name."""
    name, games = _row(db, new)["name"], json.dumps(game_ids)
    among = "game_id IN (SELECT value FROM json_each(?))"
    for game_id, other in db.execute(
        f"SELECT game_id, name FROM seats WHERE {among} AND player_id != ?", (games, old)
    ):
        if name_key(other) == name_key(name):
            raise Refused(f"Another player is called {other} in {_game(db, game_id)}.")
    seated = db.execute(f"SELECT game_id, name FROM seats WHERE {among} AND player_id = ?", (games, old))
    for game_id, was in seated.fetchall():
        logged_names.rename(db, game_id, was, name)
    db.execute(
        f"UPDATE seats SET player_id = ?, name = ? WHERE {among} AND player_id = ?", (new, name, games, old)
    )
