"""Checksums of the database's rows. SQLite's own check finds a broken page, but not a changed value."""

import zlib
from collections.abc import Iterable, Iterator
from sqlite3 import Connection
from typing import NamedTuple

GAME_TABLES = {"games": "id", "seats": "game_id", "moves": "game_id", "corrections": "game_id"}
"""Each with its column for the game. They have a checksum for each game, and the others one in all."""
OTHER_TABLES = ("settings", "players", "former_names", "house_rules", "devices")
TABLES = (*GAME_TABLES, *OTHER_TABLES)


class Part(NamedTuple):
    table: str
    game_id: int = 0

    @property
    def where(self) -> str:
        """Selects its rows, given `game_id` as the parameter."""
        return f"{GAME_TABLES.get(self.table, 0)} = ?"


class Checksums:
    """For a connection to a database of version 2 or later."""

    def __init__(self, db: Connection) -> None:
        self._db, self._queries = db, {}
        for table in TABLES:
            columns = db.execute(f"PRAGMA table_info({table})").fetchall()
            names, texts = (
                [it[1] for it in columns],
                [f"typeof({it[1]})" for it in columns if it[2] == "TEXT"],
            )
            row = f"printf('{'%Q' * len(names)}{'%c' * len(texts)}', {', '.join(names + texts)})"
            order = ", ".join(column[1] for column in columns if column[5])
            rows = f"SELECT {row} AS line FROM {table} WHERE {Part(table).where} ORDER BY {order}"
            self._queries[table] = f"SELECT CAST(group_concat(line) AS BLOB) FROM ({rows})"

    def of(self, part: Part) -> int | None:
        """As its rows are now, or None if it has none."""
        content = self._db.execute(self._queries[part.table], (part.game_id,)).fetchone()[0]
        return None if content is None else zlib.crc32(content)

    def stored(self) -> dict[Part, int]:
        rows = self._db.execute("SELECT part, game_id, checksum FROM checksums")
        return {Part(table, game_id): checksum for table, game_id, checksum in rows if table in TABLES}

    def all_parts(self) -> Iterator[Part]:
        yield from map(Part, OTHER_TABLES)
        for table, column in GAME_TABLES.items():
            yield from (
                Part(table, id) for (id,) in self._db.execute(f"SELECT DISTINCT {column} FROM {table}")
            )

    def damaged(self) -> set[Part]:
        stored = self.stored()
        return {part for part in {*stored, *self.all_parts()} if self.of(part) != stored.get(part)}

    def damaged_among(self, parts: Iterable[Part]) -> set[Part]:
        query = "SELECT max(checksum) FROM checksums WHERE part = ? AND game_id = ?"
        return {part for part in parts if self.of(part) != self._db.execute(query, part).fetchone()[0]}

    def watch(self) -> None:
        """From now on, notes each part that this connection changes."""
        self._db.execute("CREATE TEMP TABLE changed (part, game_id, PRIMARY KEY (part, game_id))")
        for table in TABLES:
            for action, row in (("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old")):
                game = f"{row}.{GAME_TABLES[table]}" if table in GAME_TABLES else 0
                self._db.execute(
                    f"""CREATE TEMP TRIGGER {table}_{action} AFTER {action} ON main.{table}
                    WHEN NOT EXISTS (SELECT 1 FROM changed WHERE part = '{table}' AND game_id = {game})
                    BEGIN INSERT INTO changed VALUES ('{table}', {game}); END"""
                )

    def accept(self, part: Part) -> None:
        """Takes the part's rows as they are for right, from the next `update` on."""
        self._db.execute("INSERT OR IGNORE INTO changed VALUES (?, ?)", part)

    def update(self, change: int) -> set[Part]:
        """Stores the checksums of the parts that have changed, and returns those parts."""
        parts = {Part(*row) for row in self._db.execute("DELETE FROM changed RETURNING part, game_id")}
        for part in parts:
            self._db.execute("DELETE FROM checksums WHERE part = ? AND game_id = ?", part)
            if (checksum := self.of(part)) is not None:
                self._db.execute("INSERT INTO checksums VALUES (?, ?, ?, ?)", (*part, checksum, change))
        return parts
