"""A solver's table: what it depends on, how it is built, and its file."""

import hashlib
import io
import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np

from companion.coach.solvers import ANY_CARD, SOLVERS, solved_as
from companion.coach.solvers.base import Progress, Solver, Table
from companion.coach.solvers.cards.solver import CardSolver
from companion.rules import Game, new_game, own_card

VERSION = 1  # raise it with any change, here or in the rules, to what a table holds
MOST_FILES = 40
_CHECKSUM = hashlib.sha256().digest_size


class TableKey(NamedTuple):
    """All that a table depends on."""

    game: str
    options: str  # as JSON

    @classmethod
    def of(cls, game: Game) -> "TableKey":
        name = solved_as(game)
        return cls(name, json.dumps(SOLVERS[name].table_options(game), sort_keys=True))

    def new_game(self) -> Game:
        players, options = ["One", "Two"], json.loads(self.options)
        if self.game == ANY_CARD:
            return own_card(options["card"])(players)
        return new_game(self.game, players, {**options, "first": "seat"})

    def path(self, folder: Path) -> Path:
        return folder / f"{self.game}-{hashlib.sha256(self.options.encode()).hexdigest()[:16]}.table"

    def _checksum(self, arrays: bytes) -> bytes:
        """Differs if the table is damaged, of another version, or for other options."""
        return hashlib.sha256(f"{VERSION} {self.game} {self.options} ".encode() + arrays).digest()

    def build(self, progress: Progress) -> bytes:
        return self.pack(SOLVERS[self.game].build(self.new_game(), progress))

    def pack(self, table: Table) -> bytes:
        packed = io.BytesIO()
        np.savez(packed, **table)  # type: ignore[arg-type]
        return self._checksum(packed.getvalue()) + packed.getvalue()

    def _unpack(self, content: bytes) -> Table | None:
        arrays = content[_CHECKSUM:]
        if content[:_CHECKSUM] != self._checksum(arrays):
            return None
        with np.load(io.BytesIO(arrays)) as table:
            return dict(table)

    def solver(self, content: bytes) -> Solver | None:
        """The solver with this table, if the table is sound."""
        table = self._unpack(content)
        return None if table is None else SOLVERS[self.game](table)

    def _read(self, folder: Path) -> bytes:
        try:
            return self.path(folder).read_bytes()
        except OSError:
            return b""

    def load(self, folder: Path) -> Solver | None:
        return self.solver(self._read(folder)) or self._under_its_first_name(folder)

    def _under_its_first_name(self, folder: Path) -> Solver | None:
        """The first release kept Combination Station's tables by that name, and in another order."""
        for jokers in (False, True):
            first = TableKey("combination-station", json.dumps({"jokers": jokers}))
            game: Any = first.new_game()
            if self == TableKey.of(game) and (table := first._unpack(first._read(folder))):
                return CardSolver(CardSolver.from_version_1(game, table))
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
