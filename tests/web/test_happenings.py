"""The public stream of what happens."""

import json
from itertools import islice
from random import Random

import pytest

from companion.play.commands import Correct, LoadGame, MakeMove, PressButton, SelectChoice
from companion.play.game_record import GameRecord
from companion.play.reducer import reduce
from companion.play.state import TableState
from companion.rules import GAMES
from companion.runtime import happenings
from hardware.press import Press
from tests.play.scene import Scene
from tests.rules.helpers import play_out, played, random_start
from tests.runtime.helpers import Screen
from tests.web.helpers import serving


def told(game, *commands):
    """The happenings of each command, given at a table where this game has just been played."""
    state, each = reduce(TableState(), LoadGame(GameRecord.new(game.history()[0]))).state, []
    for command in (*map(str, game.moves()), *commands):
        step = reduce(state, MakeMove(command) if isinstance(command, str) else command)
        state, each = step.state, [*each, list(happenings.of(step, state))]
    return each[game.length :]


def kinds(each):
    return [" ".join(it["kind"] for it in said) for said in each]


def test_a_script_hears_what_happens_from_then_on_and_can_catch_up(tmp_path):
    with serving(tmp_path) as table:
        screen = table.client()
        screen.start()
        with Screen(table.port, route="happenings") as stream:
            screen.start("farkle")
            screen.play("roll 5 5 5 2 3 6", "keep 5 5 5", "bank")
            start, roll, keep, score, turn = islice(stream, 5)
        assert start.items() >= {"kind": "start", "game": 2, "name": "farkle", "player": "Red"}.items()
        faces = [2, 3, 5, 5, 5, 6]
        assert roll.items() >= {"kind": "roll", "player": "Red", "faces": faces, "scores": [0, 0]}.items()
        assert (keep["faces"], score["points"], score["scores"], turn["player"]) == (
            [5] * 3,
            500,
            [500, 0],
            "Blue",
        )
        with Screen(table.port, {"Last-Event-ID": f"{screen.state['boot']}-4"}, "happenings") as stream:
            assert list(islice(stream, 2)) == [score, turn]


@pytest.mark.parametrize("name", GAMES)
def test_every_game_tells_its_rolls_scores_turns_and_win(name):
    rng = Random(name)
    end = play_out(start := random_start(GAMES[name], rng), rng, changes=0.05)
    said = [it for each in told(start, *map(str, end.moves())) for it in each]
    assert {it["kind"] for it in said} <= set(happenings.KINDS)
    rolls = [(it.previous.player, it.move.faces) for it in end.history()[1:] if it.move.kind == "roll"]
    assert [(it["player"], it["faces"]) for it in said if it["kind"] == "roll"] == rolls
    for player, score in zip(end.players, end.scores, strict=True):
        changes = [it["points"] for it in said if (it["kind"], it["player"]) == ("score", player)]
        assert start.starting_score() + sum(changes) == score
    assert (said[-1]["kind"], said[-1]["winners"], said[-1]["scores"]) == ("win", end.winners, end.scores)


def test_an_undo_or_a_correction_is_one_correction_and_repeats_nothing():
    game = played("pig", "2, bank, 1, 4, bank", target=10)
    each = told(game, Correct("replace", 0, "roll 6"), "undo", "undo", "bank", "roll 9")
    assert kinds(each) == ["correction", "correction", "correction", "score turn", ""]
    assert (each[0][0]["scores"], each[0][0]["winners"], each[1][0]["player"]) == ((10, 0), ("Red",), "Blue")


def test_a_choice_that_is_only_made_and_dropped_is_nothing():
    assert told(played("farkle", "112346"), SelectChoice("keep 1"), PressButton(Press.HOLD_BANK, 0)) == [
        [],
        [],
    ]


def test_no_face_is_told_before_a_challenge():
    bid, challenge, showing = told(played("bluffers-dice"), "bid 2 3", "challenge", "roll 1 2 3 4 5")
    assert kinds([bid, challenge, showing]) == ["bid turn", "challenge turn", "roll turn"]
    assert not any("faces" in it for it in bid + challenge)


def test_a_question_is_told_once_and_a_late_die_is_a_correction():
    scene, said = Scene.on_paper("farkle"), []
    follow, states = scene.keeper.follow, [scene.table]

    def listen(step):
        said.extend(it["kind"] for it in happenings.of(step, states[-1]))
        states.append(step.state)
        return follow(step)

    scene.keeper.follow = listen
    scene.throw(1, 5, 2, 3, 4, 4, cocked=True)
    scene.wait(10)
    scene.press("bank")
    scene.scoop()
    scene.throw(1, 2, 3, 4)
    scene.throw(6)
    assert said == ["question", "roll", "keep", "roll", "correction"]
    assert len(scene.table.game.move.faces) == 5


def test_a_new_name_and_a_deleted_game_are_told(table, screen):
    screen.start()
    screen.post("players/1", name="Ruby")
    screen.post("players/1", colour=5)
    screen.post("games/1/delete")
    _, renamed, cleared = map(json.loads, table.live.screens.happenings.after(0)[1])
    assert (renamed["kind"], renamed["players"], cleared["kind"]) == ("correction", ["Ruby", "Blue"], "clear")
