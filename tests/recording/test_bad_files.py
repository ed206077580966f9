import json
import struct
import zlib
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.play.commands import (
    Correct,
    GiveAnswer,
    MakeMove,
    PressButton,
    SelectChoice,
    SetArea,
    SetFaces,
    TrayReading,
    TrayReport,
)
from companion.recording import RecordingError
from companion.recording.file import FIRST_LINE, read_recording, record
from companion.recording.frames import Packer
from companion.recording.notes import AlbumContents, End, Load, Replace, Start, write_note
from companion.recording.presses import MOST_CHARACTERS, load_presses, read_presses
from companion.replay import Replay
from hardware.press import Press
from tests.play.keeper import view_of
from tests.recording.helpers import THROW, TRAY, known_face

fuzz = settings(
    max_examples=150,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
ENTRIES = (("roll 2", "camera", False),)
LOAD = Load("game pig\nplayers Red, Blue", ENTRIES, ())
FRAME = Packer().pack(np.arange(24 * 32 * 3, dtype=np.uint8).reshape(24, 32, 3), 0.0)
WHOLE = FIRST_LINE + b"".join(map(record, (LOAD, FRAME, PressButton(Press.BANK, 0.0), End(()))))


def read(tmp_path, data):
    (path := tmp_path / "a.dicerec").write_bytes(data)
    return list(read_recording(path))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"GIF89a", "not a recording"),
        (WHOLE.replace(b"recording 2", b"recording 3"), "version 3.*Upgrade"),
        (WHOLE[:-5], "cut short after 1 frames"),
        (WHOLE.removesuffix(record(End(()))), "cut short after 1 frames"),
        (WHOLE.replace(b"bank", b"keep"), "damaged after 1 frames"),
    ],
    ids=range(6),
)
def test_a_bad_recording_is_refused_with_its_cause(tmp_path, data, cause):
    with pytest.raises(RecordingError, match=f"a.dicerec: .*{cause}"):
        read(tmp_path, data)


@fuzz
@given(st.integers(0, len(WHOLE) - 1), st.integers(1, 255), st.booleans())
def test_no_changed_byte_and_no_cut_goes_unnoticed(tmp_path, at, bits, cut):
    with pytest.raises(RecordingError):
        read(tmp_path, WHOLE[:at] if cut else WHOLE[:at] + bytes([WHOLE[at] ^ bits]) + WHOLE[at + 1 :])


@fuzz
@given(st.integers(0, len(FRAME)), st.binary(max_size=8), st.integers(0, 8))
def test_a_frame_with_a_good_checksum_and_bad_contents_gives_no_traceback(tmp_path, at, put, drop):
    with suppress(RecordingError):
        items = read(tmp_path, FIRST_LINE + record(FRAME[:at] + put + FRAME[at + drop :]) + record(End(())))
        assert items[0].image.ndim == 3


NOTES = [
    LOAD,
    PressButton(Press.BANK, 0),
    MakeMove("bank"),
    SelectChoice(None),
    GiveAnswer(0),
    SetFaces((3,)),
]
NOTES += [Replace(ENTRIES), SetArea(None), Correct("replace", 0, "roll 3")]
anything = st.recursive(
    st.none() | st.integers() | st.floats() | st.sampled_from(["", "undo", "roll 7", "tap", "game pig"]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=6,
)


@fuzz
@given(st.sampled_from(NOTES), st.integers(0, 3), anything)
def test_a_note_with_a_good_checksum_and_bad_contents_gives_no_traceback(tmp_path, note, field, value):
    fields = json.loads(write_note(note))
    fields[list(fields)[field % len(fields)]] = value
    with suppress(RecordingError):
        replay = Replay()
        replay.run(read(tmp_path, FIRST_LINE + record(LOAD) + odd_note(fields) + record(End(()))))
        assert view_of(replay.state)


def odd_note(fields):
    payload = json.dumps(fields).encode()
    return struct.pack("<cII", b"N", len(payload), zlib.crc32(b"N" + payload)) + payload


def places_in(value):
    """Each list or object within it, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


START = Start("camera", 1, 0.0)


@pytest.mark.parametrize(
    "note", [START, AlbumContents((known_face(),)), TrayReport(TRAY), TrayReading(THROW)], ids=type
)
def test_no_bad_value_anywhere_in_a_report_or_an_album_gives_a_traceback(tmp_path, note):
    fields = json.loads(write_note(note))
    opening = FIRST_LINE + record(START) + record(LOAD)
    ending = b"".join(
        map(record, (FRAME, PressButton(Press.HOLD_KEEP, 0.0), PressButton(Press.BANK, 0.0), End(())))
    )
    for holder, key in list(places_in(fields)):
        good = holder[key]
        for holder[key] in (None, 7, -1, 10**400, float("nan"), "", [], {}):
            with suppress(RecordingError):
                replay = Replay()
                replay.run(read(tmp_path, opening + odd_note(fields) + ending))
                assert view_of(replay.state)
        holder[key] = good


def test_presses_as_people_type_them(tmp_path):
    (path := tmp_path / "p").write_bytes(
        "\ufeff# Friday\r\n 30\tBANK \r\n\r\n5, Hold Keep # missed\r5: keep\n0031 hold_bank".encode()
    )
    assert load_presses(path) == [(5, "hold-keep"), (5, "keep"), (30, "bank"), (31, "hold-bank")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"1 bank\n2 bnak", "p, line 2.*Did you mean bank"),
        (b"bank 12", "p, line 1.*frame number"),
        (b"-1 bank", "frame number"),
        (b"1.5 bank", "frame number"),
        ("1 bank".encode("utf-16"), "UTF-8"),
        (b" " * (MOST_CHARACTERS + 1), "at most"),
    ],
    ids=range(6),
)
def test_a_bad_presses_file_is_refused_with_its_line_and_cause(tmp_path, data, cause):
    (tmp_path / "p").write_bytes(data)
    with pytest.raises(RecordingError, match=cause):
        load_presses(tmp_path / "p")


@fuzz
@given(st.lists(st.text(max_size=4) | st.sampled_from([*Press, " ", "\n", "12", "#"]), max_size=12))
def test_no_text_gives_the_presses_reader_a_traceback(pieces):
    with suppress(RecordingError):
        assert all(frame >= 0 and press in tuple(Press) for frame, press in read_presses("".join(pieces)))
