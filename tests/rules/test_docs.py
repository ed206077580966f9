"""The page of games is current, and the example of a new game works."""

from random import Random

from companion.rules import GAMES, find_game, read_transcript
from tests.docs.manual import DOCS, blocks
from tests.rules.games_page import PAGE, page
from tests.rules.helpers import check_game, random_start


def test_the_games_page_is_current():
    assert PAGE.read_text("utf-8") == page(), "Run: uv run python -m tests.rules.games_page"


def test_the_example_of_a_new_game_plays_and_keeps_the_contract(monkeypatch):
    (code,), (transcript,) = (
        blocks(DOCS / "contribute/adding-a-game.md", kind) for kind in ("python", "dice")
    )
    module = {"__name__": "drop_dead"}
    exec(code, module)
    monkeypatch.setitem(GAMES, "drop-dead", module["DropDead"])
    played = read_transcript(transcript)
    assert (played.refused, played.game.scores, played.game.winners) == (None, (21, 0), ("Red",))
    for seed in range(10):
        rng = Random(seed)
        check_game(random_start(find_game("Drop Dead"), rng), rng)
