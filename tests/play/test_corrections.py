"""Correcting any move of any turn, and taking that back."""

import random
from dataclasses import replace

import pytest

from companion.play.commands import Correct, GiveAnswer, MakeMove, SelectChoice, SetSeats
from companion.rules import GAMES, Move
from tests.play.scene import Scene
from tests.play.test_buttons import rolled
from tests.runtime.helpers import any_move


def played(name, moves, **set_up):
    scene = Scene.on_paper(name, **set_up)
    for move in moves.split(", "):
        source = "computer" if scene.table.computers_turn else "tap"
        assert not scene.do(MakeMove(move, source)).refused
    return scene


def corrected(name, moves, *correction, **set_up):
    scene = played(name, moves, **set_up)
    assert not scene.do(Correct(*correction)).refused
    return scene


def scores(scene):
    return scene.table.game.scores


def test_later_moves_pass_the_rules_again():
    scene = corrected("pig", "roll 4, roll 3, bank, roll 6, bank", "replace", 0, "roll 5")
    assert scene.said("corrected") == ["The roll is now 5. Red now has 8."]
    assert scores(scene) == (8, 6) and scene.table.entries[0].corrected


def test_a_roll_that_becomes_a_bust_drops_only_the_rest_of_its_turn_and_undo_brings_it_back():
    moves = "roll 4, roll 3, bank, roll 6, bank, roll 2"
    scene = corrected("pig", moves, "replace", 0, "roll 1")
    assert scene.moves == "roll 1, roll 6, bank, roll 2"
    assert scene.said("corrected") == ["The roll is now 1. That takes back roll 3 and bank. Red now has 0."]
    assert scene.view["buttons"]["hold-bank"] == "Undo the correction"
    assert scene.press("hold-bank").events[0].text == "Took back the correction. Red now has 7."
    assert scene.moves == moves


def test_undo_goes_back_through_moves_and_corrections_in_the_order_that_they_were_made():
    scene = played("pig", "roll 4, bank, roll 6")
    logs = []
    for command in (
        Correct("replace", 0, "roll 5"),
        MakeMove("bank"),
        Correct("delete", 2),
        MakeMove("roll 2"),
    ):
        logs.append(scene.table.entries)
        assert scene.do(command).change
    for log in (*reversed(logs), logs[0][:2]):
        scene.tap("undo")
        assert scene.table.entries == log


@pytest.mark.parametrize(
    ("name", "moves", "correction", "after"),
    [
        ("pig", "roll 4, roll 3, bank", ("replace", 0, "roll 1", True), "roll 1, roll 3, bank"),
        ("pig", "roll 4, roll 1, roll 6", ("replace", 1, "roll 2"), "roll 4, roll 2, bank, roll 6"),
        ("pig", "roll 4, roll 1", ("replace", 1, "roll 2"), "roll 4, roll 2"),
        ("pig", "roll 4, bank, roll 6, bank", ("insert", 2, "roll 3"), "roll 4, bank, roll 3, roll 6, bank"),
        ("pig", "roll 4, roll 6, bank", ("insert", 1, "roll 1"), "roll 4, roll 1, roll 6, bank"),
        ("pig", "roll 4, roll 3, bank, roll 6", ("delete", 0), "roll 3, bank, roll 6"),
        ("pig", "roll 4, bank, roll 6", ("delete", 1), "roll 4, roll 6"),
        ("chicago", "roll 3 3, roll 1 1, roll 2 2", ("delete", 0), "roll 1 1, roll 2 2"),
        (
            "farkle",
            "roll 2 2 3 4 5 6, keep 5, roll 1 2 3 4 4, bank",
            ("replace", 0, "roll 122346"),
            "roll 1 2 2 3 4 6, keep 1, roll 1 2 3 4 4, bank",
        ),
        (
            "farkle",
            "roll 1 2 3 4 5 5, keep 1, roll 1 2 3 4 4, bank",
            ("replace", 1, "keep 1 5"),
            "roll 1 2 3 4 5 5, keep 1 5, roll 1 3 4 4, bank",
        ),
        (
            "par",
            "roll 4 4 5 6 6, bank, roll 1 1 2 2 3, roll 6 6 4 4 4, bank",
            ("replace", 0, "roll 3 4 5 6 6"),
            "roll 3 4 5 6 6, bank, roll 4 4 4 6 6, bank",
        ),
        (
            "bluffers-dice",
            "bid 1 3, bid 2 4, bid 3 2",
            ("replace", 1, "bid 2 5"),
            "bid 1 3, bid 2 5, bid 3 2",
        ),
    ],
    ids=[
        *("passed along", "no bust is banked", "or played on", "missed roll", "missed bust", "phantom roll"),
        *("phantom bank", "phantom turn", "keep follows", "a die to spare", "a roll to spare", "bid"),
    ],
)
def test_what_becomes_of_the_later_moves(name, moves, correction, after):
    scene = corrected(name, moves, *correction)
    assert (scene.moves, scene.table.record.unfinished) == (after, None)


def test_moves_after_an_earlier_win_are_dropped():
    scene = corrected("pig", "roll 4, bank, roll 3, bank", "replace", 0, "roll 5", target=5)
    assert (scene.table.game.winners, scene.moves, len(scene.said("win"))) == (("Red",), "roll 5, bank", 1)


def test_another_starter_changes_the_order_and_each_player_keeps_their_turn():
    moves = "roll 6, roll 2, roll 4, bank, roll 5, bank"
    scene = corrected("pig", moves, "replace", 0, "roll 1", first="roll")
    assert (scene.moves, scores(scene)) == ("roll 1, roll 2, roll 5, bank, roll 4, bank", (4, 5))


PAR = "roll 3 4 5 6 6, bank, roll 1 1 2 2 3, bank, roll 4 4 4 6 6, bank"


@pytest.mark.parametrize(
    ("name", "moves", "correction", "supplied", "after"),
    [
        (
            "par",
            PAR,
            (0, "roll 4 4 5 6 6"),
            "roll 1 1 2 3 4",
            PAR.replace("3 4 5 6 6, bank", "4 4 5 6 6, bank, {}"),
        ),
        (
            "aces",
            "roll 3 3 4 6 6, roll 3 4 4 6 6, roll 1 3 3 4 4, roll 3 4 6 6",
            (0, "roll 1 3 4 6 6"),
            "roll 3 3 4 4",
            "roll 1 3 4 6 6, {}, roll 3 4 4 6 6, roll 1 3 3 4, roll 3 4 6",
        ),
        (
            "ship-captain-crew",
            "roll 3 3 4 5 6, bank, roll 4 5 6 6 6, bank",
            (0, "roll 3 3 3 5 6"),
            "roll 1 1 2, roll 2 4 6",
            "roll 3 3 3 5 6, {}, roll 4 5 6 6 6, bank",
        ),
        (
            "bluffers-dice",
            "bid 1 3, bid 2 4, challenge, roll 2 2 3 3 4, roll 2 2 5 5 6, bid 1 6",
            (2, "bid 3 2"),
            "challenge",
            "bid 1 3, bid 2 4, bid 3 2, {}, roll 2 2 3 3 4, roll 2 2 5 5 6, bid 1 6",
        ),
        (
            "combination-station",
            "roll 11222, score ones, roll 33344, score threes, roll 22444, score twos, roll 66661",
            (1, "score twos"),
            "score fours",
            "roll 1 1 2 2 2, score twos, roll 3 3 3 4 4, score threes, roll 2 2 4 4 4, {}, roll 1 6 6 6 6",
        ),
    ],
    ids=lambda value: value if value in GAMES else "",
)
def test_the_table_asks_for_what_was_never_played_and_keeps_the_other_turns(
    name, moves, correction, supplied, after
):
    scene = played(name, moves)
    before = scene.table.entries
    said = scene.do(Correct("replace", *correction)).events[0].text
    assert scene.table.record.unfinished and scene.table.game.prompt in said
    assert not scene.tap(*supplied.split(", ")).refused
    assert (scene.moves, scene.table.record.unfinished) == (after.format(supplied), None)
    scene.tap("undo")
    assert scene.table.entries == before


def test_the_roll_that_is_asked_for_is_thrown_in_the_tray_like_any_other():
    scene = corrected("par", PAR, "replace", 0, "roll 4 4 5 6 6")
    scene.throw(1, 1, 2, 3, 4)
    assert (scores(scene), scene.table.game.turn) == ((2, -15), "Blue")


def test_a_roll_that_is_left_short_keeps_its_dice_and_needs_only_the_others():
    moves = "roll 1 2 3 4 5 5, keep 1 5, roll 1 2 3 4, bank, roll 1 2 2 3 4 6"
    for give in (lambda scene: scene.throw(5), lambda scene: scene.do(GiveAnswer(5))):
        scene = corrected("farkle", moves, "replace", 1, "keep 1")
        assert scene.question["text"] == "4 of 5 dice. What about the rest?"
        give(scene)
        assert scene.moves == "roll 1 2 3 4 5 5, keep 1, roll 1 2 3 4 5, bank, roll 1 2 2 3 4 6"


def rename(scene, seat, name):
    seats = list(scene.table.record.seats)
    seats[seat] = replace(seats[seat], name=name)
    scene.do(SetSeats(tuple(seats)))


INTERRUPTIONS = {
    "rename": lambda scene: rename(scene, 0, "Rose"),
    "correction": lambda scene: scene.do(Correct("replace", 0, "roll 1 1 2 3 4 6")),
    "undone correction": lambda scene: (
        scene.do(Correct("replace", 0, "roll 2 2 3 3 4 6")),
        scene.tap("undo"),
    ),
}


@pytest.mark.parametrize("interrupt", INTERRUPTIONS.values(), ids=INTERRUPTIONS)
def test_a_selected_keep_a_question_and_the_throws_behind_it_outlast(interrupt):
    scene = played("farkle", "roll 1 2 2 3 4 6, bank")
    scene.throw(1, 5, 5, 2, 3, 3)
    scene.do(SelectChoice("keep 1"))
    interrupt(scene)
    assert scene.view["buttons"]["bank"] == "Bank 100"
    scene.scoop()
    scene.throw(1, 2, 3, 4, 4, 6)
    scene.scoop()
    scene.throw(5, 2, 3, 4, 4)
    assert scene.question["text"] == "Bank 100 for Blue?" and scene.table.held
    interrupt(scene)
    scene.press("bank")
    assert scene.moves.endswith("keep 1, bank, roll 1 2 3 4 4 6, keep 1, roll 2 3 4 4 5")


def test_a_short_throw_still_waits_for_its_last_die_after_a_correction():
    scene = played("farkle", "roll 1 2 2 3 4 6, bank")
    scene.throw(1, 2, 3, 3, 4)
    INTERRUPTIONS["correction"](scene)
    scene.throw(5)
    assert scene.moves.endswith("bank, roll 1 2 3 3 4 5")


def test_a_selected_keep_waits_while_an_earlier_turn_is_finished():
    scene = played("par", f"{PAR}, roll 1 2 3 6 6")
    scene.do(SelectChoice("keep 6"))
    scene.do(Correct("replace", 0, "roll 4 4 5 6 6"))
    assert not scene.view["selected"]
    scene.tap("roll 1 1 2 3 4")
    assert (scene.view["selected"], scene.view["highlight"]) == (True, "keep 6")


def test_a_waiting_throw_is_not_given_to_another_player_unasked():
    scene = rolled("farkle", 1, 2, 2, 3, 4, 6)
    scene.scoop()
    scene.throw(5, 2, 2, 3, 4, 6)
    scene.do(Correct("replace", 0, "roll 2 2 3 3 4 6"))
    assert scene.question["text"] == "The game was corrected. Is the roll 2 2 3 4 5 6?"


SHOWN = "bid 3 4, bid 4 4, bid 5 4, challenge, roll 2 2 3 3 4, roll 2 2 5 5 6"


def test_bidding_never_opens_again_on_a_cup_that_a_computer_has_shown():
    scene = played("bluffers-dice", SHOWN, computers=[1])
    assert "Blue's dice have been seen" in scene.tap("undo").refused
    scene = played(
        "bluffers-dice", "bid 1 4, bid 2 4, challenge, roll 2 2 3 3 4, roll 2 2 5 5 6", computers=[1]
    )
    for command in (MakeMove("undo"), Correct("delete", 2), Correct("replace", 2, "bid 4 5")):
        assert "have been seen" in scene.do(command).refused


def test_a_challenge_can_be_taken_back_until_a_computer_shows_and_a_showing_can_be_corrected():
    scene = played("bluffers-dice", "bid 1 4, bid 2 4, challenge", computers=[1])
    assert not scene.tap("undo").refused
    scene = corrected("bluffers-dice", SHOWN, "replace", 4, "roll 2 2 3 4 4", computers=[1])
    assert scores(scene) == (2, 5)


@pytest.mark.parametrize(
    ("correction", "why"),
    [
        (("replace", 0, "roll 1 2"), "must roll one die"),
        (("replace", 3, "roll 1"), "no move number 3"),
        (("delete", -1), "no move number"),
        (("insert", 0, "undo"), "Give the move"),
        (("replace", 0), "Give the move"),
        (("replace", 2, "roll 2"), "computer's moves"),
    ],
)
def test_a_correction_that_cannot_be_made_says_why_and_changes_nothing(correction, why):
    scene = played("pig", "roll 4, bank, roll 3", computers=[1])
    before = scene.table
    assert why in scene.do(Correct(*correction)).refused
    assert replace(scene.table, notice=None) == before


def any_correction(game, chance):
    index = chance.randrange(game.length)
    move = any_move(game.history()[index], chance)
    action = chance.choice(["replace", "replace", "replace", "insert", "delete"])
    return Correct(action, index, move, chance.choice([None, None, None, True]))


@pytest.mark.parametrize("name", GAMES)
def test_after_any_correction_undo_leaves_the_log_and_the_state_as_they_were(name):
    chance, made = random.Random(name), 0
    scene = Scene.on_paper(name, players=("Red", "Blue", "Green"), first=chance.choice(["seat", "roll"]))
    while not scene.table.game.over and scene.table.game.length < 40:
        scene.tap(any_move(scene.table.game, chance))
    if not scene.table.game.over:
        scene.press("keep")
        scene.throw(*[3] * (scene.table.game.dice_due or 2), cocked=True)
    before, view = scene.table, scene.view | {"notice": None, "view": None}
    for _ in range(60):
        depth = 0
        while scene.table.entries and chance.random() < 0.9 - depth / 2:
            depth += bool(scene.do(any_correction(scene.table.game, chance)).change)
            while scene.table.record.unfinished and chance.random() < 0.9:
                assert not scene.tap(any_move(scene.table.game, chance)).refused
            assert scene.table.game.moves() == [entry.move for entry in scene.table.entries]
        for _ in range(depth):
            assert not scene.tap("undo").refused
        made += depth
        assert (scene.table.entries, scene.table.game) == (before.entries, before.game)
        assert scene.table.record.corrections == ()
        if depth <= 1:
            assert scene.view | {"notice": None, "view": None} == view
        scene.keeper.table = before
    assert made > 20


@pytest.mark.parametrize("name", GAMES)
def test_a_corrected_roll_loses_no_turn_that_the_game_still_has(name):
    chance = random.Random(name)
    scene = Scene.on_paper(name, players=("Red", "Blue", "Green"))
    while not scene.table.game.over and scene.table.game.length < 40:
        scene.tap(any_move(scene.table.game, chance))
    before = scene.table
    for index in chance.choices(
        [at for at, each in enumerate(before.entries) if each.move.kind == "roll"], k=20
    ):
        roll = Move.roll(chance.choices(range(1, 7), k=len(before.entries[index].move.faces)))
        if scene.do(Correct("replace", index, str(roll))).change:
            while scene.table.record.unfinished:
                scene.tap(any_move(scene.table.game, chance))
            game = scene.table.game
            assert game.over or game.round >= before.game.round - 1
            scene.tap("undo")


KEPT_TWO = "roll 1 2 3 4 5 5, keep 1 5, roll 1 2 3 4, bank"


def test_a_roll_that_was_left_short_outlasts_another_correction():
    scene = corrected("farkle", f"{KEPT_TWO}, roll 1 2 2 3 4 6", "replace", 1, "keep 1")
    scene.do(Correct("replace", 1, "keep 1 5"))
    assert (scene.moves, scene.question) == (f"{KEPT_TWO}, roll 1 2 2 3 4 6", None)


def asking_with_a_throw_held():
    scene = played("farkle", KEPT_TWO)
    for faces in ((1, 2, 2, 3, 4, 6), (1, 2, 3, 4, 4, 6), (5, 2, 3, 4, 4)):
        scene.scoop()
        scene.throw(*faces)
    assert scene.table.held
    return scene


def test_held_throws_outlast_a_correction_that_is_finished_by_a_tap():
    scene = asking_with_a_throw_held()
    scene.do(Correct("replace", 1, "keep 1"))
    scene.do(GiveAnswer(5))
    scene.press("bank")
    assert scene.moves.endswith("bank, roll 1 2 3 4 4 6, keep 1, roll 2 3 4 4 5")


def test_a_rename_leaves_the_same_answer_on_bank():
    scene = asking_with_a_throw_held()
    scene.press("keep")
    rename(scene, 1, "Bea")
    assert (scene.question["text"], scene.view["buttons"]["bank"]) == (
        "Bank 100 for Bea?",
        "Ignore this throw",
    )


def test_undo_brings_back_a_waiting_throw_that_a_correction_ended_the_game_on():
    scene = played("pig", "roll 4, bank, roll 3, bank", target=5)
    scene.throw(2, cocked=True)
    question = scene.question
    scene.do(Correct("replace", 0, "roll 5"))
    assert scene.question is None
    scene.tap("undo")
    assert scene.question == question


def test_a_late_die_never_goes_back_to_a_keep_that_a_correction_made_illegal():
    scene = rolled("farkle", 1, 5, 2, 3, 3, 4)
    scene.do(SelectChoice("keep 1 5"))
    scene.scoop()
    scene.throw(1, 2, 3, 4)
    scene.do(Correct("replace", 0, "roll 1 1 2 3 3 4"))
    scene.throw(5, cocked=True)
    assert scene.question and not scene.view["selected"]


def test_no_move_passes_between_a_person_and_a_computer():
    scene = played("pig", "roll 4, bank, roll 5, roll 5, bank, roll 2, bank", computers=[1])
    assert "nothing would change" in scene.do(Correct("delete", 1)).refused
    assert "computer's moves" in scene.do(Correct("insert", 7, "roll 1")).refused
    scene.do(Correct("insert", 1, "roll 1"))
    assert scores(scene) == (2, 10)


def test_no_undone_correction_and_no_new_opener_lets_a_seen_cup_be_bid_on():
    scene = corrected(
        "bluffers-dice", "bid 1 4, bid 2 4, bid 3 4, bid 4 4", "replace", 3, "challenge", computers=[0]
    )
    scene.do(MakeMove("roll 2 2 3 3 4", "computer"))
    assert "have been seen" in scene.tap("undo").refused
    rounds = "bid 1 4, bid 2 4, challenge, roll 22334, roll 22556, bid 1 2, challenge, roll 22334, roll 3356"
    scene = played("bluffers-dice", rounds, computers=[1])
    assert "have been seen" in scene.do(Correct("replace", 3, "roll 2 3 4 4 4")).refused
