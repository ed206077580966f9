"""How often the camera has read each face, since the count last started afresh."""

from sqlite3 import Connection

from companion.rules import Move
from companion.store.database import now, recall, remember


def counts(db: Connection) -> list[int]:
    """The counts of 1 to 6. A roll holds only the dice that were thrown, so a kept die counts once."""
    tally = [0] * 6
    for move, times in db.execute(
        """SELECT move, count(*) FROM moves WHERE source = 'camera' AND dice_set = ? AND move GLOB 'roll *'
        AND game_id NOT IN (SELECT id FROM games WHERE deleted NOT NULL) GROUP BY move""",
        (recall(db, "dice_set", 0),),
    ):
        for face in Move.parse(move).faces:
            tally[face - 1] += times
    return tally


def since(db: Connection) -> str | None:
    started: str | None = recall(db, "dice_set_since")
    return started


def start_afresh(db: Connection) -> None:
    remember(db, dice_set=recall(db, "dice_set", 0) + 1, dice_set_since=now())
