"""A change of seat names its player, so a new name must also go into the logs."""

from sqlite3 import Connection

import msgspec

from companion.play.game_record import Entry, StoredCorrection
from companion.rules import Move


def rename(db: Connection, game_id: int, old: str, new: str) -> None:
    names = {old: new}
    named = db.execute(
        "SELECT number, move FROM moves WHERE game_id = ? AND substr(move, 1, 4) IN ('join', 'leav', 'adju')",
        (game_id,),
    )
    for number, move in named.fetchall():
        renamed = Entry(Move.parse(move), "tap").renamed(names).move
        db.execute(
            "UPDATE moves SET move = ? WHERE game_id = ? AND number = ?", (str(renamed), game_id, number)
        )
    corrections = db.execute("SELECT number, correction FROM corrections WHERE game_id = ?", (game_id,))
    for number, text in corrections.fetchall():
        correction = msgspec.json.decode(text, type=StoredCorrection).correction().renamed(names)
        db.execute(
            "UPDATE corrections SET correction = ? WHERE game_id = ? AND number = ?",
            (msgspec.json.encode(StoredCorrection.of(correction)).decode(), game_id, number),
        )
