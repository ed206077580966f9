"""A change of seat names its player, so a new name must also go into the logs."""

from contextlib import suppress
from sqlite3 import Connection

import msgspec

from companion.play.game_record import StoredCorrection
from companion.rules import Move
from companion.rules.players import write_name
from companion.store.stored_rules import DAMAGE


def rename(db: Connection, game_id: int, old: str, new: str) -> None:
    """A damaged row stays as it is."""
    names = {old: new}
    query = "SELECT number, move FROM moves WHERE game_id = ? AND instr(move, ?)"
    for number, text in db.execute(query, (game_id, write_name(old))).fetchall():
        with suppress(*DAMAGE):
            if (move := Move.parse(text)).name == old:
                query = "UPDATE moves SET move = ? WHERE game_id = ? AND number = ?"
                db.execute(query, (str(move._replace(name=new)), game_id, number))
    corrections = db.execute("SELECT number, correction FROM corrections WHERE game_id = ?", (game_id,))
    for number, text in corrections.fetchall():
        with suppress(*DAMAGE):
            correction = msgspec.json.decode(text, type=StoredCorrection).correction().renamed(names)
            db.execute(
                "UPDATE corrections SET correction = ? WHERE game_id = ? AND number = ?",
                (msgspec.json.encode(StoredCorrection.of(correction)).decode(), game_id, number),
            )
