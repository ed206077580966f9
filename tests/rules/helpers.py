"""Written and random play, and the contract that every game is held to."""

import json
from itertools import combinations_with_replacement

import pytest

from companion.rules import Move, Refused, new_game, read_transcript, write_transcript
from companion.rules.moves import FACES, SEAT_CHANGES

NAMES = ["Red", "Blue", "Green", "Gold", "Plum", "Teal", "Grey", "Pink", "Rust", "Lime", "Navy", "Sand"]
EVENTS = {"roll", "keep", "bust", "score", "out", "turn", "win", "join", "leave", "skip"}
WIDGETS = {
    "number",
    "slots",
    "tokens",
    "letters",
    "track",
    "list",
    "card",
    "bid",
    "cups",
    "tiles",
    "chart",
    "faces",
}
KEEPS = [Move.keep(faces) for size in range(7) for faces in combinations_with_replacement(FACES, size)]
CALLS = [Move("bank"), Move("challenge"), Move("score", box="sevens")]


def played(name, moves="", players=2, **options):
    """A game after moves such as "555236, keep 555, bank", where bare digits are a roll."""
    return go_on(new_game(name, NAMES[:players], options), moves)


def go_on(game, moves):
    for move in filter(None, map(str.strip, moves.split(","))):
        game = game.play(f"roll {move}" if move.isdigit() else move)
    return game


def refusal(game, move):
    with pytest.raises(Refused) as refused:
        go_on(game, move)
    return str(refused.value)


def said(game):
    return " ".join(event.text for event in game.events)


def random_value(option, rng):
    """Any value, but small enough among the numbers that a game is short."""
    if option.type == "choice":
        return rng.choice(list(option.choices))
    if option.type == "flag":
        return rng.random() < 0.5
    if option.type == "word":
        return rng.choice(["I", "ox", "Pony"])
    return min(option.most, max(option.least, option.step * rng.randint(0, 4)))


def random_start(rules, rng):
    players = NAMES[: rng.choice([rules.min_players, 2, 3, 3, 4, 12])]
    while True:
        options = {option.name: random_value(option, rng) for option in rules.all_options()}
        if "chips" in options and options["target"]:
            # Random play loses points in Par, so it only reaches a low target, and only from a floor.
            options.update(chips=rng.randint(1, 3), target=rng.randint(2, 5))
        if options.get("points") == "none":
            options["target"] = 0  # which only points by hand would reach
        try:
            return rules(players, options)
        except Refused:
            continue


def random_move(game, rng):
    """Any legal move. Some rolls are loaded, so that rare combinations come up."""
    choices = game.choices()
    if not game.target and game.name == "tally" and game.length > 30:
        return Move("finish")
    if game.dice_due and (not choices or rng.random() < 0.5):
        faces = FACES if rng.random() < 0.7 else rng.sample(FACES, rng.randint(1, 3))
        return Move.roll(rng.choices(faces, k=game.dice_due))
    return rng.choice(choices[:4] if rng.random() < 0.7 else choices).move


def random_change(game, rng):
    """A change of seat or a score without dice, which may well be refused."""
    name = rng.choice([*game.players, *NAMES[:5], "Smith, Jo #2"])
    moves = [Move(kind, name=name) for kind in ("join", "join", "leave")]
    moves += [Move("skip"), Move("adjust", name=name, points=rng.choice([-50, -1, 1, 3, 50]))]
    if entry := game.without_dice():
        boxes = entry.get("boxes") or []
        moves += [Move("score", box=it["box"], points=rng.choice(it["scores"])) for it in boxes[:2]]
        moves += [Move("points", points=entry["step"] * rng.choice([0, 1, 6]))] if not boxes else []
    return Move("finish") if rng.random() < 0.01 else rng.choice(moves)


def play_out(game, rng, most=20_000, changes=0.0):
    """`changes` is the share of the first 200 moves that are tries of `random_change`."""
    while not game.over:
        assert game.length < most, f"endless: {game.house_rules}"
        if changes and game.length < 200 and rng.random() < changes:
            move = random_change(game, rng)
            game = game.play(move) if game.allows(move) else game
        else:
            game = game.play(random_move(game, rng))
    return game


def check_listed_moves(game, rng):
    """Exactly the listed moves and a roll of the dice due are accepted, and trying leaves no trace."""
    before = dict(vars(game))
    listed = {choice.move: choice for choice in game.choices()}
    assert len(listed) == len(game.choices())
    assert game.over or listed or game.dice_due
    assert game.bank == listed.get(Move("bank"))
    near = [Move.keep(rng.sample(game.faces, rng.randint(0, len(game.faces)))) for _ in range(8)]
    bids = [Move("bid", count=rng.randint(0, 12), face=rng.randint(0, 7)) for _ in range(6)]
    shuts = [Move("shut", tuple(sorted(rng.sample(range(14), rng.randint(1, 3))))) for _ in range(6)]
    boxes = [Move("score", box=box) for box in (game.card.by_name if "score" in game.accepts else ["ones"])]
    for move in (*listed, *near, *bids, *shuts, *boxes, *CALLS, *rng.sample(KEEPS, 4)):
        assert game.allows(move) == (move in listed), (game, move)
    for move, choice in listed.items():
        assert Move.parse(str(move)) == move
        after = game.play(move)
        assert choice.label
        assert choice.then_roll == (0 if after.ended else after.dice_due)
    for count in {0, 1, 6, game.dice_due, game.dice_due + 1}:
        any_number = game.any_number and game.purpose == "turn" and not game.over
        assert game.allows(Move.roll([3] * count)) == (count > 0 and (any_number or count == game.dice_due))
    for face in (0, 7):
        assert not game.allows(Move.roll([face] * game.dice_due))
    assert vars(game) == before


def check_description(game):
    board = game.board()
    assert board
    assert {widget["kind"] for widget in board} <= WIDGETS
    assert json.loads(json.dumps([board, game.standings()])) == [board, game.standings()]
    assert game.prompt.endswith(".")
    assert game.progress
    assert game.over or game.player in game.prompt
    assert game.over == bool(game.outcome)
    assert game.over or (not game.winners and game.seat in game.still_in)
    assert game.left.isdisjoint(game.winning_seats)
    assert game.winners or not game.over or not game.present or "nobody scored" in game.outcome
    assert not (game.secret and (game.dice or game.dice_due))


def check_move(before, after):
    """The events tell the whole story of a move, and undo takes all of it back."""
    kinds = [event.kind for event in after.events]
    assert kinds
    assert set(kinds) <= EVENTS
    assert all(event.text[-1] in ".!" for event in after.events)
    assert kinds.count("roll") == (after.move.kind == "roll")
    assert kinds.count("win") == after.over
    assert ("bust" in kinds) == bool(after.ended and after.ended.bust)
    if after.ended or after.seat != before.seat:
        assert kinds[-1] in ("turn", "win")
    if after.ended:
        assert after.ended.seat == before.seat
        assert after.ended.reason
        assert not after.dice
    if after.move.kind in SEAT_CHANGES:
        assert not after.ended
    if after.move.kind in ("join", "adjust") and not after.over:
        turn = "seat", "round", "dice", "rolls", "has_kept", "turn_points", "dice_due"
        assert all(getattr(after, name) == getattr(before, name) for name in turn)
    if after.move.kind in ("leave", "skip", "finish"):
        assert after.scores == before.scores or not getattr(after, "scores_turns", True)
    scores_before = (*before.scores, after.starting_score())
    for seat, score in enumerate(after.scores):
        changes = [event.points for event in after.events if (event.kind, event.seat) == ("score", seat)]
        assert scores_before[seat] + sum(changes) == score
    assert after.out - before.out <= {event.seat for event in after.events if event.kind == "out"}
    assert after.play("undo") is before


def check_game(start, rng, changes=0.0):
    """Hold one random game to the whole contract, and return its end."""
    end = play_out(start, rng, changes=changes)
    history = end.history()
    for game in history[1:]:
        check_move(game.previous, game)
    for game in (start, end, *rng.sample(history, min(len(history), 12))):
        check_listed_moves(game, rng)
        check_description(game)
        hash(tuple(value for name, value in vars(game).items() if name not in ("previous", "options")))
    # A second copy shows that nothing was changed behind the first: not by later moves, nor by tries.
    imported = read_transcript(write_transcript(end))
    assert imported.refused is None
    assert imported.game.history() == history
    return end
