"""The pages about the rules are current, and their examples run."""

import doctest
import re
from random import Random

from companion.rules import GAMES, find_game, read_transcript
from tests.rules.games_page import PAGE, page
from tests.rules.helpers import check_game, random_start


def blocks(name, language):
    text = PAGE.with_name(name).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_games_page_is_current():
    assert PAGE.read_text("utf-8") == page(), "Run: uv run python -m tests.rules.games_page"


def test_the_example_of_a_new_game_plays_and_keeps_the_contract(monkeypatch):
    module = {"__name__": "drop_dead"}
    exec(blocks("adding-a-game.md", "python")[0], module)
    monkeypatch.setitem(GAMES, "drop-dead", module["DropDead"])
    played = read_transcript(blocks("adding-a-game.md", "dice")[0])
    assert (played.refused, played.game.scores, played.game.winners) == (None, (21, 0), ("Red",))
    for seed in range(10):
        rng = Random(seed)
        check_game(random_start(find_game("Drop Dead"), rng), rng)


def test_the_example_transcript_plays():
    played = read_transcript(blocks("transcripts.md", "dice")[0])
    assert (played.refused, played.game.scores) == (None, (450, 0))


def test_the_public_names_work_as_shown():
    (example,) = blocks("transcripts.md", "pycon")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(example, {}, "docs", None, 0))
    assert result.attempted
    assert not result.failed
