"""Every recording in fixtures/ is a test: its frames must lead to the moves that it expects."""

from pathlib import Path

import pytest

from companion.recording import SUFFIX
from companion.recording.file import read_recording
from companion.replay import Replay
from companion.rules import read_transcript

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.mark.parametrize("path", sorted(FIXTURES.rglob(f"*{SUFFIX}")), ids=lambda path: path.stem)
def test_the_recording_replays_to_its_expected_moves(path):
    replay = Replay(reread=True)
    replay.run(read_recording(path))
    assert replay.expected
    assert replay.moves == replay.expected
    if (transcript := path.with_suffix(".dice")).exists():
        assert replay.state.game == read_transcript(transcript.read_text(encoding="utf-8")).game


def test_a_recording_of_version_2_still_plays_from_its_reports_alone(monkeypatch):
    monkeypatch.setattr("companion.game_tracker.Tracker", None)
    replay = Replay()
    replay.run(read_recording(FIXTURES / "version-2.dicerec"))
    assert list(map(str, replay.moves)) == ["roll 5", "bank", "roll 4", "bank"]
    assert [each.face for each in replay.tracker.album.known] == [6, 1]
