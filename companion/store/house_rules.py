"""Named sets of options. Each belongs to one game."""

import json
from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any

from companion.rules import Refused, find_game
from companion.store import NotFound

MOST = 500
LONGEST_NAME = 60


def save(db: Connection, game: str, name: str, options: Mapping[str, object]) -> None:
    rules, name = find_game(game), " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused(f"Give these house rules a name of 1 to {LONGEST_NAME} characters.")
    db.execute(
        """INSERT INTO house_rules (game, name, options) VALUES (?, ?, ?)
        ON CONFLICT (game, name) DO UPDATE SET options = excluded.options""",
        (rules.name, name, json.dumps(rules.read_options(options))),
    )
    if db.execute("SELECT count(*) FROM house_rules").fetchone()[0] > MOST:
        raise Refused(f"At most {MOST} sets of house rules can be saved. Delete one first.")


def saved(db: Connection) -> list[dict[str, Any]]:
    rows = db.execute("SELECT * FROM house_rules ORDER BY id")
    return [dict(row, options=json.loads(row["options"])) for row in rows]


def delete(db: Connection, rules_id: int) -> None:
    if not db.execute("DELETE FROM house_rules WHERE id = ?", (rules_id,)).rowcount:
        raise NotFound("Those house rules have already been deleted.")
