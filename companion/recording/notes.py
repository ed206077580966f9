"""All of a recording but its frames, as JSON. Files hold these tags: never change one."""

from dataclasses import replace
from typing import Self

import msgspec
import numpy as np

from companion.play import commands as c
from companion.play.game_record import Entry, GameRecord, Row, Source, StoredCorrection
from companion.rules import Refused, read_transcript, write_transcript
from vision.album import KnownFace


class _Note(msgspec.Struct, frozen=True, tag_field="note"):
    pass


class Start(_Note, frozen=True, tag="start"):
    """The first note of a live table's recording, which says that the tracker's reports are in it."""

    source: Source
    game_id: int
    time: float
    """Of the frame before the first."""


class Load(_Note, frozen=True, tag="load"):
    heading: str
    entries: tuple[Row, ...]
    computers: tuple[int, ...]
    corrections: tuple[StoredCorrection, ...] = ()

    @classmethod
    def of(cls, record: GameRecord) -> Self:
        computers = tuple(at for at, seat in enumerate(record.seats) if seat.computer)
        rows, corrections = (
            tuple(e.row for e in record.entries),
            tuple(map(StoredCorrection.of, record.corrections)),
        )
        return cls(write_transcript(record.game_at(0)), rows, computers, corrections)

    def record(self, game_id: int) -> GameRecord:
        game, refused = read_transcript(self.heading)
        if game is None or refused or game.length:
            raise Refused("Its game cannot be set up.")
        record = GameRecord.new(game, self.computers).adding(map(Entry.of, self.entries))
        return replace(record, id=game_id, corrections=tuple(each.correction() for each in self.corrections))


class Replace(_Note, frozen=True, tag="replace"):
    """In version 1, the whole log after a correction."""

    entries: tuple[Row, ...]


class AlbumContents(_Note, frozen=True, tag="remembered"):
    """What the album holds from here on."""

    known: tuple[KnownFace, ...]


class FrameStarted(_Note, frozen=True, tag="busy"):
    """The tracker has begun on the next frame, and hears of the commands before it only afterwards."""


class CorrectedMoves(_Note, frozen=True, tag="truth"):
    """The game as the players corrected it. It stands in a misread's recording in place of their presses."""

    entries: tuple[Row, ...]


class End(_Note, frozen=True, tag="end"):
    """The last note of a whole recording, with the moves that a replay should come to."""

    moves: tuple[str, ...]

    @classmethod
    def of(cls, record: GameRecord) -> Self:
        return cls(tuple(str(entry.move) for entry in record.entries))


PlayerCommand = (
    c.PressButton
    | c.MakeMove
    | c.SelectChoice
    | c.SuggestChoice
    | c.GiveAnswer
    | c.SetFaces
    | c.Correct
    | c.SetSeats
    | c.TakePhoto
)
RecordedCommand = PlayerCommand | c.SetArea | c.CameraGap | c.TrayReport | c.TrayReading
Note = RecordedCommand | Start | Load | Replace | AlbumContents | FrameStarted | CorrectedMoves | End

write_note = msgspec.json.Encoder(enc_hook=np.generic.item).encode
read_note = msgspec.json.Decoder[Note](Note).decode
