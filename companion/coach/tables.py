"""A solver's table: what it depends on, how it is built, and its file."""

import hashlib
import io
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import numpy as np

from companion.coach.solvers import SOLVERS
from companion.coach.solvers.base import Progress, Solver
from companion.rules import Game, new_game

VERSION = 1  # raise it with any change, here or in the rules, to what a table holds
MOST_FILES = 40
_CHECKSUM = hashlib.sha256().digest_size


class TableKey(NamedTuple):
    """All that a table depends on."""

    game: str
    options: str  # as JSON

    @classmethod
    def of(cls, game: Game) -> "TableKey":
        return cls(game.name, json.dumps(SOLVERS[game.name].table_options(game), sort_keys=True))

    def path(self, folder: Path) -> Path:
        return folder / f"{self.game}-{hashlib.sha256(self.options.encode()).hexdigest()[:16]}.table"

    def _checksum(self, arrays: bytes) -> bytes:
        """Differs if the table is damaged, of another version, or for other options."""
        return hashlib.sha256(f"{VERSION} {self.game} {self.options} ".encode() + arrays).digest()

    def build(self, progress: Progress) -> bytes:
        game = new_game(self.game, ["One", "Two"], {**json.loads(self.options), "first": "seat"})
        packed = io.BytesIO()
        np.savez(packed, **SOLVERS[self.game].build(game, progress))  # type: ignore[arg-type]
        return self._checksum(packed.getvalue()) + packed.getvalue()

    def solver(self, content: bytes) -> Solver | None:
        """The solver with this table, if the table is sound."""
        arrays = content[_CHECKSUM:]
        if content[:_CHECKSUM] != self._checksum(arrays):
            return None
        with np.load(io.BytesIO(arrays)) as table:
            return SOLVERS[self.game](dict(table))

    def load(self, folder: Path) -> Solver | None:
        try:
            return self.solver(self.path(folder).read_bytes())
        except OSError:
            return None

    def save(self, folder: Path, content: bytes) -> None:
        """A disk that is full or read-only costs only the time to build the table again."""
        partial = folder / f"{uuid4().hex}.table"
        with suppress(OSError):
            try:
                folder.mkdir(parents=True, exist_ok=True)
                partial.write_bytes(content)
                partial.replace(self.path(folder))
            finally:
                partial.unlink(missing_ok=True)
            for old in sorted(folder.glob("*.table"), key=lambda path: path.stat().st_mtime)[:-MOST_FILES]:
                old.unlink()
