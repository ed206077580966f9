"""Each game's rules, from short written games."""

import pytest

from tests.rules.helpers import go_on, played, refusal, said

YAHTZEE = "combination-station"
SHIP = "ship-captain-crew"
BOSTON = "going-to-boston"
HIGH, LOW = "666, 66, 6", "111, 11, 1"  # turns of Going to Boston
LUCKY_4 = "6, 1, 4"  # Red starts, and 4 is lucky

# The game, its options, the moves; then the scores, and who is due or the list of winners.
GAMES = [
    ("pig", {}, "3, 4, bank, 6, 1", (7, 0), "Red"),
    ("pig", {"target": 5}, "6, bank", (6, 0), ["Red"]),
    ("pig", {"target": 5}, "6, bank, undo, 1", (0, 0), "Blue"),
    ("pig", {"target": 5, "finish_round": True}, "6, bank, 4, 4, bank", (6, 8), ["Blue"]),
    ("pig", {"target": 5, "finish_round": True, "first": "roll"}, "1, 2, 1, 5, bank", (5, 0), ["Red"]),
    ("pig", {"players": 3, "first": "roll"}, "2, 5, 5, 3, 3, 1, 2", (0, 0, 0), "Green"),
    ("pig", {"players": 1, "first": "roll"}, "1, 4, bank", (4,), "Red"),
    ("big-pig", {}, "11, 33, 25, bank, 66, 16", (44, 0), "Red"),
    ("1-4-24", {}, "146623, keep 1466, 52, keep 5, 6, 114444, bank", (23, 13), ["Red"]),
    ("1-4-24", {}, "166666, bank, 444444, keep 444444", (0, 0), []),
    ("1-4-24", {"rounds": 2}, "146666, bank, 146666, bank", (24, 24), "Red"),
    ("par", {}, "44444, bank, 66444, bank", (-4, 0), "Red"),
    ("par", {}, "66654, bank", (0, 0), "Red"),
    ("par", {}, "66654, bank, 33126", (6, 0), "Blue"),
    ("par", {"hits": "count"}, "66661, keep 6666, 3, 33126", (2, 0), "Blue"),
    ("par", {"chips": 3}, "11111, bank, 66443, bank", (0, 2), "Red"),
    ("par", {"rounds": 1, "target": 5}, "66444, bank, 66444, bank", (0, 0), "Red"),
    ("par", {"chips": 3, "target": 5}, "66654, bank, 31111, 66444, bank", (6, 3), ["Red"]),
    (SHIP, {}, "54321, 64311, 5426", (8, 0), "Blue"),
    (SHIP, {}, "65461, keep 6, 2, 3, 61111, 5111, 111", (9, 0), ["Red"]),
    (SHIP, {}, "65433, bank, 65442, bank", (6, 6), "Red"),
    (
        SHIP,
        {"players": 3},
        "65411, bank" + ", 65433, bank" * 4 + ", 65411, bank, 65412, bank",
        (2, 6, 6),
        ["Green"],
    ),
    ("treasure-hunter", {}, "66123, keep 66, 111, 235, 12345, keep 5, bank", (22, 15), "Red"),
    ("treasure-hunter", {"target": 30}, "66666, keep 66666, 66666, bank", (30, 30), ["Red", "Blue"]),
    (BOSTON, {}, "136, 25, 1, 444, 44, 3", (1, 0), "Red"),
    (
        BOSTON,
        {"progressive": True, "rounds": 2},
        f"{HIGH}, {LOW}, {HIGH}, {HIGH}, {LOW}, {HIGH}",
        (1, 2),
        ["Blue"],
    ),
    (BOSTON, {"players": 3}, f"{LOW}, {HIGH}, {HIGH}", (0, 0, 0), "Red"),
    (BOSTON, {"players": 3, "replay": "tied"}, f"{LOW}, {HIGH}, {HIGH}, {LOW}, {HIGH}", (0, 0, 1), "Red"),
    (BOSTON, {"rounds": 2}, f"{HIGH}, {LOW}, {LOW}, {HIGH}, {LOW}, {HIGH}", (1, 1), ["Blue"]),
    (YAHTZEE, {}, "66123, keep 66, 345, keep 345, 12, score large-straight", (40, 0), "Blue"),
    (YAHTZEE, {}, "22333, keep 22, score full house, 44444, score full-house", (25, 0), "Red"),
    (YAHTZEE, {}, "34456, score small-straight, 12356, score small-straight", (30, 0), "Red"),
    (YAHTZEE, {}, "55512, score three-of-a-kind, 55512, score four-of-a-kind", (18, 0), "Red"),
    (YAHTZEE, {"players": 1}, "66666, score sixes, 55555, score fives, 44123, score fours", (98,), "Red"),
    (YAHTZEE, {"players": 1}, "11111, score five-of-a-kind, 22222, score chance", (60,), "Red"),
    ("hearts", {}, "112334, 234566", (25, 0), "Red"),
    ("hearts", {}, "123456, 112233, 111234", (0, 30), "Blue"),
    ("hearts", {"three_ones": "round"}, "123456, 112233, 111234", (30, 30), "Blue"),
    ("hearts", {"target": 10}, "124444, 123555", (10, 15), ["Blue"]),
    ("beat-that", {"players": 3}, "46, 55, 64", (1, 0, 1), ["Red", "Green"]),
    ("beat-that", {"dice": 3, "rounds": 2}, "555, 116", (0, 1), "Red"),
    ("chicago", {}, "11, 12, 11, 12", (2, 3), "Red"),
    ("chicago", {}, "66," * 21 + "11", (12, 0), ["Red"]),
    ("chicago", {"first_number": 1, "points": "one"}, "11, 11, 11, 12", (1, 0), "Red"),
    ("knock-out", {"players": 3}, "11, 34, 66, 22, 16", (2, 0, 1), ["Red"]),
    ("knock-out", {"number": 2}, "34, 11", (1, 0), ["Red"]),
    ("horse", {"word": "ox"}, "1, 1, 2, 1", (1, 2), ["Red"]),
    ("rolling-riches", {"players": 3}, "456612", (2, 8, 7), "Blue"),
    ("rolling-riches", {"players": 3, "tokens": 1}, "4, 1, 1", (0, 1, 1), "Blue"),
    ("rolling-riches", {"players": 3, "tokens": 1}, "4, 5, 6", (2, 0, 0), ["Red"]),
    ("aces", {"players": 3}, "12253", (1, 7, 6), "Red"),
    ("aces", {"dice": 1}, "1, 3", (0, 1), "Blue"),
    ("aces", {"dice": 1}, "2, 11", (0, 0), ["Blue"]),
    ("aces", {"players": 3, "dice": 1, "last_ace": "loses"}, "1, 1, 1", (0, 0, 0), ["Red", "Blue"]),
    ("lucky-dice", {}, f"{LUCKY_4}, 412, 441, 123", (3, 0), "Blue"),
    ("lucky-dice", {}, f"{LUCKY_4}, 222", (5, 0), "Blue"),
    ("lucky-dice", {"little_lucky": "continues"}, f"{LUCKY_4}, 222, 222, 441, 441, 222, 441", (14, 0), "Red"),
    ("lucky-dice", {}, f"{LUCKY_4}, 441, 444", (15, 0), ["Red"]),
    ("lucky-dice", {"players": 3, "first": "seat"}, "4, 444, 123, 444", (15, 0, 15), ["Red", "Green"]),
    ("bluffers-dice", {"dice": 3}, "bid 2 4, challenge, 144, 423", (3, 1), "Blue"),
    ("bluffers-dice", {"dice": 3}, "bid 2 4, bid 2 5, challenge, 234, 523", (3, 2), "Blue"),
    (
        "bluffers-dice",
        {"dice": 2, "players": 3},
        "bid 1 2, bid 1 3, challenge, 13, 22, 22",
        (2, 2, 1),
        "Green",
    ),
    (
        "bluffers-dice",
        {"dice": 2, "players": 3},
        "bid 1 2, bid 2 3, challenge, 13, 22, 22",
        (1, 2, 1),
        "Blue",
    ),
    ("bluffers-dice", {"dice": 1, "players": 3}, "bid 3 6, challenge, 2, 2, 2", (0, 1, 1), "Blue"),
    ("bluffers-dice", {"dice": 1}, "bid 1 6, challenge, 1, 2", (1, 0), ["Red"]),
]


@pytest.mark.parametrize(("name", "options", "moves", "scores", "then"), GAMES)
def test_a_written_game_scores_right(name, options, moves, scores, then):
    game = played(name, moves, **options)
    assert (game.scores, list(game.winners) if game.over else game.turn) == (scores, then)


@pytest.mark.parametrize(
    ("name", "before", "move", "why"),
    [
        ("pig", "", "undo", "no move to take back"),
        ("pig", "3", "keep 3", 'Pig has no "keep"'),
        ("greed", "3", "bank", "roll one die to see who starts"),
        ("1-4-24", "123456", "123456", "keep at least one die"),
        ("1-4-24", "123456, keep 1", "bank", "must now roll five dice"),
        ("par", "66654, bank", "bank", "must now roll five dice"),
        ("par", "66654, bank", "keep 6", "no dice left"),
        (SHIP, "65211", "bank", "without the crew"),
        (SHIP, "65211", "keep 2", "Only cargo"),
        (SHIP, "65412", "keep 12", "Only one cargo die"),
        (SHIP, "65412, keep 2, 3", "keep 3", "Only one cargo die"),
        ("treasure-hunter", "66123, keep 66, 123", "keep 6", "no 6s"),
        (YAHTZEE, "12345", "keep 12345", "Choose a box"),
        (YAHTZEE, "12345, 12345, 12345", "keep 1", "no rolls left"),
        (YAHTZEE, "12345, 12345, 12345", "12345", "your last roll, so choose a box"),
        (YAHTZEE, "12345", "score fulhouse", "Did you mean full-house?"),
        (YAHTZEE, "12345, score ones, 12345, score ones, 12345", "score ones", "already"),
        ("beat-that", "12, 13", "14", "The game is over. Blue wins with 1 point."),
        ("bluffers-dice", "", "challenge", "no bid"),
        ("bluffers-dice", "", "12345", "make the first bid"),
        ("bluffers-dice", "", "bid 2 1", "1s are wild"),
        ("bluffers-dice", "", "bid 11 2", "10 dice in play"),
        ("bluffers-dice", "bid 3 4", "bid 3 4", "To beat three 4s"),
        ("bluffers-dice", "bid 3 4, challenge", "bid 4 4", "show your five dice"),
    ],
)
def test_an_illegal_move_is_refused_in_the_games_words(name, before, move, why):
    assert why in refusal(played(name, before), move)


def test_a_joker_is_forced_into_its_box():
    game = played(YAHTZEE, "22222, score five-of-a-kind, 66666", players=1, jokers=True)
    assert "must go in Sixes" in refusal(game, "score chance")
    game = go_on(game, "score sixes, 66666")
    assert "Chance" in refusal(game, "score ones")
    game = go_on(game, "score large-straight")
    assert (game.scores, game.ended.reason) == ((320,), "Large straight and 100 for the joker")
    for box in ("three-of-a-kind", "four-of-a-kind", "full-house", "small-straight", "chance"):
        game = go_on(game, f"11226, score {box}")
    assert go_on(game, "66666, score ones").ended.reason == "Ones and 100 for the joker"


def test_a_joker_earns_no_bonus_after_a_zero():
    moves = "12345, score five-of-a-kind, 66666, score sixes"
    assert played(YAHTZEE, moves, players=1, jokers=True).scores == (30,)


def test_the_card_offers_each_empty_box_to_the_player_who_is_due():
    game = played(YAHTZEE, "11123, score ones, 22333")
    rows = {row["label"]: row["cells"] for row in game.board()[0]["rows"]}
    assert rows["Ones"] == [{"text": "3", "move": None}, {"text": "0", "move": "score ones"}]
    assert rows["Full house"] == [{"text": "", "move": None}, {"text": "25", "move": "score full-house"}]
    assert [cell["text"] for cell in rows["Bonus"]] == ["3/63", "0/63"]
    assert "Combination Station" in rows


@pytest.mark.parametrize(
    ("name", "roll", "best"),
    [
        (YAHTZEE, "23345", "keep 2 3 4 5"),
        (YAHTZEE, "25556", "keep 5 5 5"),
        ("1-4-24", "122346", "keep 1 4 6"),
        ("par", "12366", "keep 6 6"),
        ("treasure-hunter", "13456", "keep 5 6"),
        (SHIP, "65426", "keep 6"),
    ],
)
def test_the_likely_keep_is_listed_first(name, roll, best):
    assert str(played(name, roll).choices()[0].move) == best


def test_lucky_dice_settles_a_higher_tie_before_a_lower_one():
    game = played("lucky-dice", "2, 5, 2, 5", players=4)
    due = []
    for face in "331213":
        due.append(game.turn)
        game = go_on(game, face)
    assert due == ["Blue", "Gold", "Blue", "Gold", "Red", "Green"]
    assert (game.order, game.purpose) == ((3, 1, 2, 0), "lucky")


def test_passing_is_a_chore_and_a_last_token_is_called():
    game = played("rolling-riches", "6", players=3, tokens=1)
    assert game.prompt == "Red: pass one token to Blue. Blue: roll two dice."
    assert "Loser! Red has no tokens left." in said(game)


def test_bluffers_dice_are_secret_from_the_opening_until_a_challenge():
    game = played("bluffers-dice", "1, 2, bid 1 2, challenge, 23, 23", dice=2, first="roll")
    assert [moment.secret for moment in game.history()] == [False, False, True, True, False, False, True]


def test_boards_show_what_is_particular_to_the_game():
    aboard = played(SHIP, "65211").board()[0]["slots"]
    assert [slot["label"] for slot in aboard if slot["filled"]] == ["Ship", "Captain"]
    assert played("lucky-dice", LUCKY_4).board()[0]["face"] == 4
    assert [row["count"] for row in played("horse", "2, 1").board()[0]["rows"]] == [0, 1]
    bid = played("bluffers-dice", "bid 3 4").board()[0]
    assert (bid["seat"], bid["count"], bid["face"], bid["in_play"]) == (0, 3, 4, 10)


def cups(game):
    """The text of the board's only widget, and each player's dice, with those that count in brackets."""
    (widget,) = game.board()
    assert widget["kind"] == "cups"
    shown = {
        row["label"]: "".join(
            f"[{die['face']}]" if die["counts"] else str(die["face"]) for die in row["dice"]
        )
        for row in widget["rows"]
    }
    return widget["text"], shown


def test_the_cups_are_on_the_board_from_a_challenge_until_the_next_bid():
    game = played("bluffers-dice", "bid 2 4, challenge", dice=3)
    assert cups(game) == ("Red bid two 4s. Blue challenged.", {})
    game = go_on(game, "146")
    assert cups(game) == ("Red bid two 4s. So far: two 4s, counting 1s.", {"Red": "[1][4]6"})
    game = go_on(game, "423")
    assert cups(game)[1] == {"Red": "[1][4]6", "Blue": "[4]23"}
    game = go_on(game, "bid 1 2")
    assert [widget["kind"] for widget in game.board()] == ["bid", "tokens"]
    assert game.board()[0]["note"] == "5 dice in play"
    assert cups(go_on(game, "challenge"))[1] == {}


@pytest.mark.parametrize(
    ("shown", "account"),
    [
        ("44, 44, 23", "There were four 4s, counting 1s. Blue loses two dice."),
        ("12, 23, 23", "There was one 4, counting 1s. Red loses one die."),
        ("22, 23, 23", "There were no 4s, counting 1s. Red loses two dice."),
        ("14, 23, 23", "There were exactly two 4s, counting 1s. Everyone but Red loses one die."),
    ],
)
def test_the_cups_say_how_a_challenge_came_out(shown, account):
    game = played("bluffers-dice", f"bid 2 4, challenge, {shown}", players=3, dice=2)
    assert cups(game)[0] == f"Red bid two 4s. {account}"


def test_the_cups_that_end_the_game_stay_on_the_board():
    game = played("bluffers-dice", "bid 1 6, challenge, 1, 2", dice=1)
    assert game.over
    assert cups(game)[1] == {"Red": "[1]", "Blue": "2"}


def test_combination_station_says_which_roll_it_is():
    game = played(YAHTZEE, "22333, keep 333, 12, 22333")
    assert [moment.task for moment in game.history()] == [
        "roll five dice",
        "keep any dice for roll 2 of 3, or choose a box",
        "throw two dice for roll 2 of 3, or choose a box",
        "keep any dice for roll 3 of 3, or choose a box",
        "that was your last roll, so choose a box",
    ]


def test_the_reason_of_an_endless_turn_stays_short():
    game = played("pig", "2," * 500)
    assert game.turn_points == 1000
    assert len(game.reason) < 110
