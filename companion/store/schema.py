"""The database's tables. Each script takes it one version on; a released script is never edited."""

import re
import sqlite3
from contextlib import closing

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

    -- Of a table's rows, or of one game's in it. `changed` is the number of the change that last wrote them.
    CREATE TABLE checksums (
        part TEXT NOT NULL,
        game_id INTEGER NOT NULL,
        checksum INTEGER NOT NULL,
        changed INTEGER NOT NULL,
        PRIMARY KEY (part, game_id)
    ) WITHOUT ROWID;
    CREATE INDEX games_by_change ON checksums (changed) WHERE part = 'games';

    ALTER TABLE games ADD COLUMN deleted TEXT;  -- when it went into the bin
    ALTER TABLE games ADD COLUMN demo INTEGER NOT NULL DEFAULT 0;  -- follows from the moves
    UPDATE games SET demo = 1 WHERE id IN (SELECT game_id FROM moves WHERE source = 'demo');

    ALTER TABLE players ADD COLUMN computer TEXT;  -- its strength
    ALTER TABLE players ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD COLUMN merged_into INTEGER REFERENCES players;
    ALTER TABLE players ADD COLUMN merged_games TEXT;  -- as JSON, the ids of the games that went over
    CREATE TABLE former_names (
        look TEXT PRIMARY KEY,
        player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
    ) WITHOUT ROWID;

    -- A computer is a player of its own for each strength. No person's key holds a line break.
    INSERT INTO players (name, key, colour, listed, computer)
        SELECT DISTINCT players.name, seats.computer || char(10) || key, colour, 0, seats.computer
        FROM seats JOIN players ON id = player_id WHERE seats.computer IS NOT NULL;
    UPDATE seats SET player_id = (
        SELECT new.id FROM players AS old, players AS new
        WHERE old.id = seats.player_id AND new.key = seats.computer || char(10) || old.key
    ) WHERE computer IS NOT NULL;
    DELETE FROM players WHERE computer IS NULL AND NOT listed AND id NOT IN (SELECT player_id FROM seats)
        AND key IN (SELECT substr(key, length(computer) + 2) FROM players WHERE computer IS NOT NULL);
    """,
    """
    -- A device from before there were roles keeps all that it could do.
    ALTER TABLE devices ADD COLUMN role TEXT NOT NULL DEFAULT 'owner';
    ALTER TABLE devices ADD COLUMN script INTEGER NOT NULL DEFAULT 0;  -- its token was made by an owner
    """,
]


def version_of(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version


def has_its_tables(connection: sqlite3.Connection, version: int) -> bool:
    """Whether its tables and indexes are defined just as that version's are."""
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(";".join(MIGRATIONS[:version]))
        return version > 0 and _definitions(model) == _definitions(connection)


def _definitions(connection: sqlite3.Connection) -> set[str]:
    rows = connection.execute("SELECT sql FROM sqlite_schema WHERE type != 'trigger' AND tbl_name != 'files'")
    return {re.sub(r"--.*|\s+", "", str(sql)) for (sql,) in rows}


def begin_migration(connection: sqlite3.Connection) -> bool:
    """Runs the scripts that the database has not had, if any, in a transaction that is left open."""
    if due := MIGRATIONS[version_of(connection) :]:
        marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(MIGRATIONS)}"
        connection.executescript(f"BEGIN; {';'.join(due)}; {marks}")
    return bool(due)
