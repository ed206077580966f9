"""What release 1.0.0 wrote opens whole. tests/recording/test_fixtures.py plays its recordings."""

import json
import shutil

from companion.rules import read_transcript
from tests.released import RELEASED
from tests.web.helpers import running

EXPECTED = json.loads((RELEASED / "expected.json").read_text("utf-8"))


def test_its_database_has_the_same_games_scores_and_players_and_can_be_corrected(tmp_path):
    shutil.copy(RELEASED / "games.sqlite", tmp_path)
    with running(tmp_path) as table:
        screen = table.client()
        assert (screen.state["version"], screen.state["notices"]) == (EXPECTED["version"], [])
        everybody = screen.get("players")
        figures = (
            {(it["name"], it["played"], it["wins"]) for it in players}
            for players in (EXPECTED["players"], everybody["players"] + everybody["computers"])
        )
        assert next(figures) == next(figures)
        assert screen.get("games")["total"] == len(EXPECTED["games"]) == 21
        for expected in EXPECTED["games"]:
            game = screen.get(f"games/{expected['id']}")
            assert (game | {"moves": len(game["moves"])}).items() >= expected.items()
        assert screen.post("corrections", action="replace", index=0, move="roll 2")["game"]["scores"] == [
            2,
            9,
        ]
        assert screen.play("undo")["game"]["scores"] == [6, 9]


def test_its_exported_transcript_has_the_same_scores():
    played = read_transcript((RELEASED / "chicago.dice").read_text("utf-8"))
    assert (played.refused, list(played.game.scores)) == (None, EXPECTED["games"][1]["scores"])
