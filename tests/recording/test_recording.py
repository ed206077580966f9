import json
from dataclasses import replace

import numpy as np
import pytest

from companion.play.commands import (
    CameraGap,
    Correct,
    DeviceCommand,
    GiveAnswer,
    LoadGame,
    MakeMove,
    PressButton,
    SelectChoice,
    SetArea,
    SetFaces,
    SetSeats,
    TrayReading,
    TrayReport,
)
from companion.play.game_record import Entry, GameRecord, Seat
from companion.play.state import TableState
from companion.recording import RecordingError
from companion.recording.camera import RecordingCamera
from companion.recording.file import read_recording
from companion.recording.folder import RecordingFile
from companion.recording.frames import STILL_LENGTH, Packer, Unpacker
from companion.recording.misreads import MOST_SEGMENT, SEGMENTS, RecentThrows, Segment
from companion.recording.notes import (
    AlbumContents,
    CorrectedMoves,
    End,
    FrameStarted,
    Load,
    Replace,
    Start,
    read_note,
    write_note,
)
from companion.replay import Replay
from companion.rules import Move, new_game
from hardware.camera import Frame
from hardware.press import Press
from tests.album.helpers import asks_about, doubt_every_face
from tests.play.scene import Scene
from tests.recording.helpers import THROW, TRAY, RecordingKeeper, known_face
from vision.simulation import SimulatedTray
from vision.tracking import Tracker


def replayed(path, **how):
    replay = Replay(**how)
    replay.run(read_recording(path))
    return replay


def recorded(game, folder, limit=10**9, **set_up):
    return Scene.in_pixels(game, keeper=RecordingKeeper(folder, limit), **set_up)


def test_a_replay_sees_and_does_exactly_what_the_live_table_did(tmp_path, monkeypatch):
    keeper = RecordingKeeper(tmp_path)
    scene = Scene(SimulatedTray(2, fps=10, size=(403, 301), flaky=True), keeper, "big-pig")
    scene.throw(3, 4)
    scene.do(SetFaces((2, 6)))
    scene.press("bank", "hold-bank", pause=0.2)
    scene.do(CameraGap())
    scene.do(SetArea(((0, 0), (1, 0), (1, 1), (0, 1))))
    scene.wait(0.5)
    scene.scoop()
    scene.throw(5, 5)
    scene.press("hold-keep", pause=0.2)
    scene.tap("roll 9", "bank")
    path = tmp_path / "0001.dicerec"
    keeper.close()
    monkeypatch.setattr("companion.game_tracker.Tracker", None)
    replay = replayed(path)
    assert scene.moves == "roll 2 6, roll 5 5, roll 5 5, bank"
    assert replay.state.entries == scene.table.entries
    assert replay.moves == replay.expected
    assert replay.state.camera.tray == scene.table.camera.tray


class NotingKeeper(RecordingKeeper):
    """Notes the tray after each frame of the latest game."""

    def follow(self, step):
        if isinstance(step.command, LoadGame):
            self.trays = []
        elif isinstance(step.command, TrayReport):
            self.trays.append(step.command.tray)
        return super().follow(step)


def two_games(folder):
    """The first teaches the album a 4, and the second begins while a die rolls."""
    keeper = NotingKeeper(folder)
    scene = Scene.in_pixels("pig", keeper=keeper)
    assert asks_about(scene, 4)
    scene.scoop()
    shots = iter(scene.tray.throw([4], rest=1.0))
    scene.act(next(shots) for _ in range(4))
    scene.load(new_game("pig", ["Red", "Blue"]))
    scene.act(shots)
    assert [asks_about(scene, face) for face in (4, 5)] == [False, True]
    assert scene.moves == "roll 4, roll 4, roll 5"
    keeper.close()
    return scene


def test_recording_changes_nothing_of_play_and_the_replay_is_told_the_same(tmp_path, monkeypatch):
    doubt_every_face(monkeypatch)
    plain, scene = two_games(None), two_games(tmp_path)
    assert scene.keeper.trays == plain.keeper.trays
    assert (scene.events, scene.keeper.album.known) == (plain.events, plain.keeper.album.known)
    seen = []
    replay = replayed(tmp_path / "0002.dicerec", after_frame=lambda *both: seen.append(both))
    assert [(frame.index, tray) for frame, tray in seen] == list(enumerate(scene.keeper.trays))
    assert replay.state.entries == scene.table.entries


def test_a_game_inherits_nothing_from_the_one_before_that_its_recording_lacks(tmp_path):
    scene = recorded("pig", tmp_path)
    scene.throw(4)
    scene.press("bank", "keep")
    scene.scoop()
    scene.throw(3, 3)
    scene.load(new_game("pig", ["Red", "Blue"]))
    scene.keeper.close()
    live, again = scene.table, replayed(tmp_path / "0002.dicerec").state
    assert replace(live, record=None, version=0) == replace(again, record=None)


def test_frames_are_read_again_with_the_album_that_the_table_had(tmp_path, monkeypatch):
    doubt_every_face(monkeypatch)
    scene = recorded("pig", tmp_path)
    assert asks_about(scene, 4)
    scene.load(new_game("pig", ["Red", "Blue"]))
    scene.wait(0.3)
    assert not asks_about(scene, 4)
    scene.tap("undo", "roll 4")
    misread = scene.keeper.save_misread(tmp_path / "misreads")
    scene.do(DeviceCommand("forget-dice"))
    assert asks_about(scene, 4)
    scene.keeper.close()

    def questions(replay):
        assert replay.moves == replay.expected
        return sum(event.kind == "question" for _, event in replay.announcements)

    assert questions(replayed(tmp_path / "0002.dicerec", reread=True)) == 1
    assert questions(replayed(misread)) == 0


def test_a_recording_keeps_a_misreading_until_its_frames_are_read_again(tmp_path, monkeypatch):
    misreading(monkeypatch, 6, as_face=5)
    scene = recorded("pig", tmp_path)
    scene.throw(6)
    scene.keeper.close()
    monkeypatch.undo()
    path = tmp_path / "0001.dicerec"
    assert replayed(path).moves == (Move.roll([5]),)
    assert replayed(path, reread=True).moves == (Move.roll([6]),)


def test_each_game_has_a_file_of_its_own_and_a_resumed_one_starts_where_it_stood(tmp_path):
    scene = recorded("pig", tmp_path)
    scene.throw(4)
    scene.do(LoadGame(scene.table.record, "resumed"))
    scene.wait(0.5)
    scene.press("bank", pause=0)
    scene.keeper.close()
    moves = [list(map(str, replayed(path).moves)) for path in sorted(tmp_path.iterdir())]
    assert moves == [["roll 4"], ["roll 4", "bank"]]


def test_hidden_dice_are_not_recorded(tmp_path):
    scene = recorded("bluffers-dice", tmp_path)
    scene.throw(6, 6)
    scene.press("hold-keep")
    path = tmp_path / "0001.dicerec"
    scene.keeper.close()
    assert not any(isinstance(item, Frame | TrayReport | TrayReading) for item in read_recording(path))
    assert AlbumContents(()) in read_recording(path)


def test_a_replay_follows_the_dice_into_hiding_and_out_again(tmp_path):
    scene = recorded("bluffers-dice", tmp_path, dice=2)
    for _ in range(2):
        scene.tap("bid 1 4", "challenge")
        scene.wait(0.5)
        while scene.table.game.purpose == "showing":
            length = scene.table.game.length
            scene.act(scene.tray.place([3] * scene.table.game.dice_due))
            assert scene.table.game.length > length
        scene.scoop()
    scene.keeper.close()
    trays = []
    replay = replayed(tmp_path / "0001.dicerec", after_frame=lambda _, tray: trays.append(tray))
    assert replay.state.entries == scene.table.entries
    assert sum(tray.throw is not None for tray in trays) == 4


def test_the_limit_deletes_the_oldest_recordings_and_then_stops_the_recording_but_not_the_game(tmp_path):
    for name in ("0007.dicerec", "friday.dicerec"):
        (tmp_path / name).write_bytes(bytes(100_000))
    scene = recorded("pig", tmp_path, limit=150_000)
    for face in (2, 3, 4):
        scene.throw(face)
        scene.scoop()
    assert scene.moves == "roll 2, roll 3, roll 4"
    assert scene.keeper.troubles == [None, "The recording has stopped at its size limit. The game goes on."]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0008.dicerec", "friday.dicerec"]
    assert (tmp_path / "0008.dicerec").stat().st_size < 151_000
    replay = replayed(tmp_path / "0008.dicerec")
    assert replay.moves == replay.expected


def test_a_folder_that_cannot_be_made_is_told_and_the_game_starts(tmp_path):
    (tmp_path / "file").touch()
    scene = recorded("pig", tmp_path / "file" / "recordings")
    assert "Nothing can be recorded" in scene.keeper.troubles[0]
    assert not scene.tap("roll 4").refused


def misreading(monkeypatch, face, as_face):
    see = Tracker.update

    def misread(*arguments):
        tray = see(*arguments)
        if not tray.throw:
            return tray
        new = tuple(replace(die, face=as_face) if die.face == face else die for die in tray.throw.new)
        return replace(tray, throw=replace(tray.throw, new=new))

    monkeypatch.setattr(Tracker, "update", misread)


def test_a_saved_misread_fails_as_a_test_until_the_reading_is_mended(tmp_path, monkeypatch):
    misreading(monkeypatch, 6, as_face=5)
    scene = Scene.in_pixels("pig", keeper=RecordingKeeper())
    for face in (2, 3, 4, 6):
        scene.scoop()
        scene.throw(face)
        scene.press(*["bank"] * (face == 3), "keep", pause=0)
    scene.do(SetFaces((6,)))
    path = scene.keeper.save_misread(tmp_path)
    replay = replayed(path)
    assert list(map(str, replay.expected)) == ["roll 2", "roll 3", "bank", "roll 4", "roll 6"]
    assert replay.moves == (*replay.expected[:-1], Move.roll([5]))
    assert next(read_recording(path)).entries == (("roll 2", "camera", False),)
    monkeypatch.undo()
    assert replayed(path).moves == replay.expected


def test_with_no_throw_at_hand_no_misread_is_saved(tmp_path):
    scene = Scene.in_pixels("pig", keeper=RecordingKeeper())
    with pytest.raises(RecordingError, match="First put the throw right"):
        scene.keeper.save_misread(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_endless_motion_and_endless_stillness_both_take_bounded_memory():
    recent, image = RecentThrows(), np.zeros((8, 8, 3), np.uint8)
    for packed in [bytes(1_000_000)] * 100 + [bytes(STILL_LENGTH)] * 10_000:
        recent.add_frame(packed, Segment(Frame(image, 0.0, 0), TableState(), ()))
    items = [item for segment in recent._segments for item in segment.items]
    assert sum(map(len, items)) <= SEGMENTS * (MOST_SEGMENT + 1_000_000)
    assert len(items) < 100


def test_frames_come_back_nearly_as_they_were_and_a_still_one_takes_no_room():
    tray, packer, unpacker = SimulatedTray(1, size=(323, 241), flaky=True), Packer(), Unpacker()
    for shot in (shot for part in (tray.throw([3]), tray.wait(1)) for shot in part):
        packed = packer.pack(shot.image, shot.time)
        image, time = unpacker.unpack(packed)
        assert time == shot.time
        assert np.abs(image.astype(int) - shot.image).mean() < 5
    assert len(packed) == STILL_LENGTH


def test_every_kind_of_note_comes_back_as_it_was():
    game = new_game("pig", ['Jo, "the" #1', "Zoë"], {"target": 30}).play("roll 2")
    rows = (("roll 2", "camera", True),)
    for note in (
        Load.of(GameRecord.new(game.previous, [1]).adding(map(Entry.of, rows))),
        PressButton(Press.HOLD_KEEP, 0.1 + 0.2),
        MakeMove("bid 3 4", "computer"),
        SelectChoice("keep 1 5"),
        SelectChoice(None),
        GiveAnswer(2),
        SetFaces((5, 1)),
        Correct("insert", 2, "bank", True),
        SetSeats((Seat("Zoë", 2, "easy"),)),
        Replace(rows),
        CameraGap(),
        SetArea(((0.1, 0.1), (0.9, 0.1), (0.5, 0.9))),
        SetArea(None),
        Start("demo", 7, 0.1 + 0.2),
        AlbumContents((known_face(),)),
        TrayReport(TRAY),
        TrayReading(THROW),
        TrayReading(None),
        FrameStarted(),
        CorrectedMoves(rows),
        End(("score full-house",)),
    ):
        assert read_note(write_note(note)) == note


def test_a_report_may_lack_a_field_or_have_one_more_and_may_hold_numpys_numbers():
    fields = json.loads(write_note(TrayReport(replace(TRAY, time=np.float32(1)))))
    del fields["tray"]["decisions"], fields["tray"]["throw"]["side"]
    fields["tray"]["weather"] = "fine"
    expected = replace(TRAY, decisions=(), throw=replace(THROW, side=None))
    assert read_note(json.dumps(fields).encode()) == TrayReport(expected)


def test_a_recording_as_a_camera_gives_its_frames_and_its_gaps_each_time_it_is_opened(tmp_path):
    tape, packer, image = RecordingFile(tmp_path, 10**6), Packer(), np.zeros((16, 16, 3), np.uint8)
    for item in (packer.pack(image, 1.0), PressButton(Press.BANK, 0), CameraGap(), packer.pack(image, 2.0)):
        tape.write(item)
    tape.close(End(()))
    camera = RecordingCamera(tape.path)
    for _ in range(2):
        with camera:
            assert [(f.index, f.time, f.after_gap) for f in camera] == [(0, 1.0, False), (1, 2.0, True)]
