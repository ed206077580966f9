"""The database's tables. Each script takes it one version on; a released script is never edited."""

import sqlite3

APPLICATION_ID = int.from_bytes(b"dice")

MIGRATIONS = [
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        key TEXT NOT NULL UNIQUE,  -- the name without letter case
        colour INTEGER NOT NULL,
        listed INTEGER NOT NULL  -- offered when a game is set up
    );

    -- `summary` and `over` here, `won` to `best` in seats, and `turn_seat` and `turn_points` in moves
    -- follow from the moves. They are kept so that lists and statistics need not play every game again.
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        options TEXT NOT NULL,  -- defaults included, so that a new default changes no old game
        started TEXT NOT NULL,  -- only ever shown: a Pi's clock jumps, so the order is that of the ids
        seed INTEGER NOT NULL,  -- secret: the computer players' rolls and hidden dice follow from it
        summary TEXT NOT NULL DEFAULT '{}',
        over INTEGER NOT NULL DEFAULT 0
    );

    CREATE TABLE seats (
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player_id INTEGER NOT NULL REFERENCES players,
        name TEXT NOT NULL,
        computer TEXT,  -- its strength
        hints INTEGER NOT NULL,
        won INTEGER NOT NULL DEFAULT 0,
        turns INTEGER NOT NULL DEFAULT 0,
        points INTEGER NOT NULL DEFAULT 0,
        best INTEGER,
        PRIMARY KEY (game_id, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player_id);

    CREATE TABLE moves (
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        source TEXT NOT NULL,
        corrected INTEGER NOT NULL,
        dice_set INTEGER NOT NULL,  -- goes up by one whenever the count of faces starts afresh
        turn_seat INTEGER,  -- on a move that ended a turn: whose turn, and what it scored
        turn_points INTEGER,
        PRIMARY KEY (game_id, number)
    ) WITHOUT ROWID;
    CREATE INDEX moves_by_dice_set ON moves (source, dice_set, move) WHERE source = 'camera';

    CREATE TABLE house_rules (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        name TEXT NOT NULL,
        options TEXT NOT NULL,
        UNIQUE (game, name)
    );

    CREATE TABLE devices (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        token_hash TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        joined TEXT NOT NULL
    );
    """,
    """
    CREATE TABLE corrections (
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        correction TEXT NOT NULL,  -- as JSON: what it took from the log, so that it can be undone
        PRIMARY KEY (game_id, number)
    );
    """,
]


def version_of(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version


def migrate(connection: sqlite3.Connection) -> None:
    """Runs the scripts that the database has not had. Each is applied whole or not at all."""
    for done in range(version_of(connection), len(MIGRATIONS)):
        connection.executescript(
            f"""BEGIN; {MIGRATIONS[done]};
            PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {done + 1}; COMMIT"""
        )
