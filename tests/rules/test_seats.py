"""Changes of seat, and scores without dice."""

import pytest

from companion.rules import GAMES, new_game, read_transcript, write_transcript
from tests.rules.helpers import go_on, played, refusal, said

LAST_ROUND = {"target": 500, "finish": "final-round"}


@pytest.mark.parametrize(
    ("name", "players", "options", "moves", "scores", "turn"),
    [
        ("pig", 2, {}, "6, join Green, 2, bank, 5, bank", (8, 5, 0), "Green"),
        ("pig", 3, {}, "6, leave Red, 2, bank", (0, 2, 0), "Green"),
        ("pig", 3, {}, "6, bank, leave red, 1, 1, 1, join RED, 1", (6, 0, 0), "Red"),
        ("pig", 2, {}, "leave Blue, 3, bank", (3, 0), "Red"),
        ("pig", 2, {}, "skip, adjust Blue -5, points 12, points 0", (0, 7), "Blue"),
        ("pig", 2, {"first": "roll"}, "3, join Green, 2, 6", (0, 0, 0), "Green"),
        ("pig", 3, {"first": "roll"}, "6, 6, 1, leave Red", (0, 0, 0), "Blue"),
        ("pig", 3, {"first": "roll"}, "1, 6, 2, join Gold, 1, 1", (0, 0, 0, 0), "Gold"),
        ("pig", 2, {"target": 5, "finish-round": True}, "6, bank, join Green, 1", (6, 0, 0), "Green"),
        ("greed", 2, {}, "adjust Blue 2000, 1, 2", (0, 2000), "Blue"),
        (
            "farkle",
            2,
            {"three-busts": 500},
            "points 0, skip, skip, skip, points 0, skip, points 0",
            (-500, 0),
            "Blue",
        ),
        (
            "farkle",
            2,
            {"target": 500, "finish": "final-round"},
            "points 500, adjust Red -50, points 0",
            (450, 0),
            "Red",
        ),
        ("farkle", 3, LAST_ROUND, "points 500, leave Red, points 50, skip", (500, 50, 0), "Blue"),
        ("chicago", 2, {}, "11, join Green, 12, 11", (2, 0, 2), "Red"),
        ("beat-that", 3, {"rounds": 2}, "66, 11, leave Red, 21", (0, 0, 1), "Blue"),
        ("par", 3, {}, "66666, bank, leave Red, 11111, bank", (0, -19, 0), "Green"),
        ("rolling-riches", 3, {"tokens": 2}, "leave Blue, 61", (1, 2, 3), "Green"),
        ("rolling-riches", 2, {"tokens": 2}, "join Green, 51", (1, 2, 3), "Blue"),
        ("bluffers-dice", 3, {}, "bid 2 2, leave Red, bid 1 2", (5, 5, 5), "Green"),
        ("mexico", 3, {}, "skip, 65, 64, bank, 31, 32", (3, 3, 2), "Green"),
        ("mexico", 2, {}, "31, bank, skip", (3, 3), "Red"),
        ("bunco", 2, {}, "122, join Green, 222, 223, 223, 111", (0, 0, 1), "Red"),
        ("yatzy", 2, {}, "score threes 9, score Full House 28, score aces 0", (9, 28), "Blue"),
        ("generala", 1, {}, "score straight 25, score generala 50, score double generala 100", (175,), "Red"),
    ],
)
def test_play_goes_on(name, players, options, moves, scores, turn):
    game = played(name, moves, players, **options)
    assert (game.scores, game.turn) == (scores, turn)


@pytest.mark.parametrize(
    ("name", "players", "options", "moves", "winners"),
    [
        ("pig", 3, {}, "6, bank, 3, bank, leave Red, 6, 6, finish", ("Blue",)),
        ("pig", 1, {}, "leave Red", ()),
        ("pig", 2, {}, "adjust Blue 100, points 5", ("Blue",)),
        ("pig", 2, {}, "3, adjust Blue 100, 1", ("Blue",)),
        ("farkle", 2, {"target": 500}, "points 400, adjust Red 100, skip", ("Red",)),
        ("farkle", 2, LAST_ROUND, "points 400, adjust Red 100, points 50", ("Red",)),
        ("farkle", 3, LAST_ROUND, "points 500, points 600, adjust Red -50, skip, skip", ("Blue",)),
        ("threes", 2, {}, "33331, bank, finish", ("Red",)),
        ("chicago", 2, {}, "11, leave Red", ("Blue",)),
        ("threes", 2, {}, "11111, bank, 33331, bank", ("Blue",)),
        ("threes", 2, {}, "skip, 11111, bank, 66666, bank", ("Blue",)),
        ("horse", 2, {}, "1, finish", ("Blue",)),
        ("knock-out", 3, {}, "34, 11, leave Green", ("Blue",)),
        ("lucky-dice", 3, {"first": "seat"}, "4, 444, leave Blue", ("Red",)),
        ("ship-captain-crew", 3, {}, "65411, bank, 65411, bank, 11111, 11111, 11111, leave Red", ("Blue",)),
        ("aces", 3, {"dice": 1}, "2, 33, leave Blue, 1", ("Green",)),
        ("tally", 2, {"target": 10}, "34, adjust Red 10", ("Red",)),
    ],
)
def test_the_game_ends(name, players, options, moves, winners):
    game = played(name, moves, players, **options)
    assert (game.over, game.winners) == (True, winners)


def test_whoever_joined_late_or_skipped_fills_the_whole_card():
    game, turns = played("yacht", "score ones 1, skip, score twos 2, score ones 0, join Green"), []
    while not game.over:
        box = game.without_dice()["boxes"][0]
        turns.append((game.player, game.progress))
        game = game.play(f"score {box['box']} {box['scores'][0]}")
    assert [len(game.filled(seat)) for seat in range(3)] == [12, 12, 12]
    assert turns[-3:] == [("Blue", "Missed turns"), ("Green", "Missed turns"), ("Green", "Missed turns")]


@pytest.mark.parametrize(
    ("name", "options", "before", "move", "why"),
    [
        ("pig", {}, "", "join red", "Red is playing already"),
        ("pig", {}, ", ".join(f"join P{n}" for n in range(10)), "join Last", "at most 12 seats"),
        ("pig", {}, "", "leave Bleu", "Did you mean Blue?"),
        ("pig", {}, "leave Red", "leave Red", "has left already"),
        ("pig", {}, "3", "skip", "has rolled already"),
        ("pig", {}, "", "adjust Red", "a name and then the points"),
        ("pig", {}, "", "adjust Red 2000000", "at most 1,000,000"),
        ("pig", {}, "finish", "join Green", "The game is over"),
        ("pig", {}, "4", "points 12", "has rolled"),
        ("pig", {}, "", "points 1", "No dice make 1"),
        ("pig", {}, "", "points -4", "Write the points"),
        ("big-pig", {}, "", "points 4", "No dice make 4"),
        ("farkle", {}, "", "points 75", "No dice make 75"),
        ("farkle", {"opening": 500}, "", "points 350", "500 or more to start"),
        ("farkle", {"least-bank": 300}, "points 300, skip", "points 250", "300 or more to bank"),
        ("farkle", {"finish": "exact", "target": 500}, "", "points 550", "pass the target"),
        ("farkle", {"finish": "exact"}, "", "adjust Red 25", "could never hit"),
        ("greed", {}, "", "skip", "no turn"),
        ("greed", {}, "", "points 100", "A roll comes first"),
        ("chicago", {}, "", "points 2", 'has no "points"'),
        ("horse", {}, "", "adjust Red 1", "only points"),
        ("par", {"chips": 5}, "", "adjust Red -6", "that many chips"),
        ("lucky-dice", {}, "", "adjust Red 15", "0 to 14"),
        ("bluffers-dice", {}, "bid 1 2", "skip", "A bid stands"),
        ("bluffers-dice", {}, "bid 1 2", "join Green", "A bid stands"),
        ("ship-captain-crew", {}, "65411, bank, 65411, bank", "join Green", "playoff"),
        ("yahtzee", {}, "", "score threes 10", "0, 3, 6, 9, 12 or 15"),
        ("yahtzee", {}, "", "score chance 0", "The nearest is 5"),
        ("yahtzee", {}, "11111", "score ones 5", "has rolled"),
        ("yatzy", {}, "", "score full house 10", "The nearest is 9"),
        ("yacht", {}, "12345", "score 3 of a kind", "Use ones, twos"),
        ("yatzy", {}, "", "score bonus 50", "added for you"),
        ("yatzy", {}, "", "score 28 full house", "come after the box"),
        ("yatzy", {"forced": True}, "", "score twos 4", "Ones is next"),
        ("generala", {}, "", "score double-generala 100", "It can hold 0"),
    ],
)
def test_what_makes_no_sense_is_refused_with_the_reason(name, options, before, move, why):
    assert why in refusal(played(name, before, **options), move)


@pytest.mark.parametrize("name", GAMES)
def test_every_game_can_be_joined_left_and_finished(name):
    start = played(name, players=3, first="seat")
    joined = start.play("join Gold")
    assert joined.scores == (start.scores[0],) * 4
    game = go_on(joined, "leave Red, finish")
    assert (game.winners or name == "1-4-24") and "Red" not in game.winners
    assert game.standings()[0]["note"] == "has left"
    assert go_on(game, "undo, undo, undo") is start


@pytest.mark.parametrize(
    "name", ["Smith, Jo", 'The "Boss" #1', "Player 2", "Dr: Who", "Bank", "Demo", "-5", "A:", "Red -"]
)
def test_any_name_survives_in_a_move_and_at_the_start_of_a_line(name):
    written = '"' + name.replace('"', '""') + '"'
    game = (
        new_game("pig", ["Red"]).play(f"join {written}").play(f"adjust {written} -3").play(f"leave {written}")
    )
    assert (game.players, game.scores) == (("Red", name), (0, -3))
    assert read_transcript(write_transcript(game)).game == game
    heading = write_transcript(new_game("pig", [name, "Red"]))
    as_on_the_players_line = heading.split("players ")[1].removesuffix(", Red\n")
    typed = read_transcript(f'{heading}{as_on_the_players_line}: roll 4  # "a" comment\n{written}: bank')
    assert (typed.refused, typed.game.scores) == (None, (4, 0))


def test_an_adjusted_card_still_adds_up():
    game = played("yacht", "score ones 3, adjust Red 5")
    assert said(game) == "Red gets 5, and has 8."
    rows = {row["label"]: row["cells"][0]["text"] for row in game.board()[0]["rows"]}
    assert (rows["Ones"], rows["Adjusted"], rows["Total"]) == ("3", "5", "8")


def test_a_box_that_a_joker_may_have_filled_says_so():
    game = played("yahtzee", "score yahtzee 50", players=1, jokers=True)
    assert "If that was a joker, give Red 100 more." in said(game.play("score fours 20"))
    assert "joker" not in said(game.play("score fours 16"))
