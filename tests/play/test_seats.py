"""Changes of seat at the table, and corrections that reach back past them."""

from random import Random

import pytest

from companion.play.commands import Correct, LoadGame, MakeMove, SelectChoice, SetFaces, SetSeats
from companion.play.game_record import Entry, GameRecord, Seat
from companion.rules import GAMES, new_game
from tests.play.keeper import Keeper
from tests.play.scene import Scene
from tests.rules.helpers import play_out, played, random_change, random_move, random_start


def at_the_table(game):
    keeper, start = Keeper(), GameRecord.new(game.history()[0])
    keeper.do(LoadGame(start.adding(Entry(move, "tap") for move in game.moves())))
    return keeper


def log(keeper):
    return ", ".join(str(entry.move) for entry in keeper.table.entries)


@pytest.mark.parametrize("move", ["join Gold", "adjust Blue 100", "leave Green"])
def test_a_selected_keep_outlasts_a_change_that_is_not_its_players(move):
    keeper = at_the_table(played("farkle", "112346", players=3))
    keeper.do(SelectChoice("keep 1"))
    keeper.do(MakeMove(move))
    keeper.do(MakeMove("roll 5 2 3 4 4"))
    assert log(keeper).endswith(f"{move}, keep 1, roll 2 3 4 4 5")


@pytest.mark.parametrize(
    ("move", "after"),
    [("join Green", ["roll 1 2 3 4 6 6"]), ("points 350", []), ("skip", []), ("leave Red", [])],
)
def test_a_throw_that_is_asked_about_lasts_as_long_as_its_turn(move, after):
    scene = Scene.on_paper("farkle")
    scene.throw(1, 2, 3, 4, 6, 6, cocked=True)
    assert scene.keeper.table.asked
    scene.keeper.do(MakeMove(move))
    if scene.keeper.table.asked:
        scene.keeper.do(SetFaces((1, 2, 3, 4, 6, 6)))
    assert log(scene.keeper) == ", ".join([move, *after])


def test_seats_change_in_a_computers_turn():
    keeper = Keeper()
    keeper.do(LoadGame(GameRecord.new(new_game("pig", ["Robo", "Red"]), computers=[0])))
    assert "Robo" in keeper.do(MakeMove("points 20")).refused
    for move in ("join Green", "leave Robo", "join robo"):
        assert not keeper.do(MakeMove(move)).refused
    assert [seat.computer for seat in keeper.table.record.seats] == ["normal", None, None]


@pytest.mark.parametrize(
    ("moves", "correction", "after"),
    [
        (
            "6, join Green, 2, adjust Red 5, bank, 3, bank, 4",
            Correct("replace", 0, "roll 1"),
            "roll 1, join Green, adjust Red 5, roll 3, bank, roll 4",
        ),
        (
            "1, leave Red, 3, finish",
            Correct("replace", 0, "roll 6"),
            "roll 6, bank, leave Red, roll 3, finish",
        ),
        ("6, leave Red, 3", Correct("replace", 0, "roll 1"), "roll 1, leave Red, roll 3"),
        ("6, bank, skip, 2", Correct("replace", 0, "roll 5"), "roll 5, bank, skip, roll 2"),
        ("6, bank, 3", Correct("insert", 2, "adjust red 4"), "roll 6, bank, adjust Red 4, roll 3"),
        ("points 6, points 3", Correct("replace", 0, "points 60"), "points 60, points 3"),
        ("join Green, 1, 1, 1, 4", Correct("delete", 0), "roll 1, roll 1, roll 4"),
        (
            "join Grene, 1, 1, adjust Grene 2",
            Correct("replace", 0, "join Green"),
            "join Green, roll 1, roll 1, adjust Green 2",
        ),
    ],
)
def test_a_correction_keeps_the_later_changes_of_seat(moves, correction, after):
    keeper = at_the_table(played("pig", moves))
    before = log(keeper)
    assert not keeper.do(correction).refused
    assert log(keeper) == after
    keeper.do(MakeMove("undo"))
    assert log(keeper) == before


def test_a_correction_gives_nobody_the_turns_of_another():
    keeper = at_the_table(played("pig", "join Green, join Gold, 1, 1, 6, bank"))
    assert "Gold in another seat" in keeper.do(Correct("delete", 0)).refused


def test_a_new_name_goes_into_the_log_and_its_corrections():
    keeper = at_the_table(played("pig", "6, adjust Red 5, leave Red"))
    keeper.do(Correct("delete", 1))
    step = keeper.table.record.with_seats([Seat("Ruby"), Seat("Blue")])
    keeper.do(LoadGame(step))
    keeper.do(MakeMove("undo"))
    assert log(keeper) == "roll 6, adjust Ruby 5, leave Ruby"
    assert keeper.do(SetSeats((Seat("Ruby"),))).refused


@pytest.mark.parametrize("name", GAMES)
def test_any_correction_among_changes_of_seat_can_be_undone(name):
    rng = Random(name)
    for _ in range(4):
        whole = play_out(random_start(GAMES[name], rng), rng, changes=0.2).history()
        keeper = at_the_table(whole[min(40, len(whole) - 1)])
        record = keeper.table.record
        for index in rng.sample(range(len(record.entries)), min(6, len(record.entries))):
            then = record.game_at(index)
            harmless = keeper.do(Correct("insert", index, f"adjust {then.players[0]} 0", shift=False))
            if not harmless.refused:
                moves = keeper.table.game.moves()
                assert moves[:index] + moves[index + 1 :] == record.game.moves()
                keeper.do(MakeMove("undo"))
            move = rng.choice([random_move, random_move, random_change])(then, rng)
            keeper.do(Correct(rng.choice(["replace", "insert", "delete"]), index, str(move)))
            now = keeper.table.record
            assert [seat.name for seat in now.seats] == list(now.game.players)
            if now.corrections:
                keeper.do(MakeMove("undo"))
            assert (keeper.table.game, keeper.table.entries) == (record.game, record.entries)
