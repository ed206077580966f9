"""Named sets of options. Each belongs to one game."""

import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from sqlite3 import Connection
from typing import Any

from companion.rules import Game, Refused
from companion.store import AlreadyThere, NotFound

MOST = 500
LONGEST_NAME = 60


def save(
    db: Connection, rules: type[Game], name: str, options: Mapping[str, object], replace: bool = False
) -> str:
    """Returns the name, which is one that is free if none was given."""
    name = " ".join(name.split())
    taken = {it["name"]: it["options"] for it in saved(db) if it["game"] == rules.name}
    usual = (f"Our rules {number}" if number > 1 else "Our rules" for number in count(1))
    name, chosen = name or next(it for it in usual if it not in taken), rules.read_options(options)
    if len(name) > LONGEST_NAME:
        raise Refused(f"Give these house rules a name of at most {LONGEST_NAME} characters.")
    if taken.get(name, chosen) != chosen and not replace:
        raise AlreadyThere(f"There are already house rules called {name}.")
    db.execute(
        """INSERT INTO house_rules (game, name, options) VALUES (?, ?, ?)
        ON CONFLICT (game, name) DO UPDATE SET options = excluded.options""",
        (rules.name, name, json.dumps(chosen)),
    )
    if db.execute("SELECT count(*) FROM house_rules").fetchone()[0] > MOST:
        raise Refused(f"At most {MOST} sets of house rules can be saved. Delete one first.")
    return name


def saved(db: Connection) -> list[dict[str, Any]]:
    rows = db.execute("SELECT * FROM house_rules ORDER BY id")
    return [dict(row, options=json.loads(row["options"])) for row in rows]


def follow_card(db: Connection, name: str, edited: type[Game] | None) -> None:
    """The house rules of a card go over to the edited one if they still fit it, and are deleted if not."""
    for it in (it for it in saved(db) if it["game"] == name):
        delete(db, it["id"])
        with suppress(Refused, AlreadyThere):
            if edited:
                save(db, edited, it["name"], it["options"])


def delete(db: Connection, rules_id: int) -> None:
    if not db.execute("DELETE FROM house_rules WHERE id = ?", (rules_id,)).rowcount:
        raise NotFound("Those house rules have already been deleted.")
