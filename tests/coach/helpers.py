import time
from functools import cache
from random import Random

from companion.coach.computer import next_move
from companion.coach.hints import solved_hint
from companion.coach.solvers import SOLVERS
from companion.coach.tables import TableKey
from companion.rules import Move, new_game


@cache
def sealed(key):
    return key.build(lambda share: None)


@cache
def _solver(key):
    return key.solver(sealed(key))


def solver(game):
    """The game's solver, built once for all the tests."""
    return _solver(TableKey.of(game)) if game.name in SOLVERS else None


def start(name, players=2, **options):
    names = ["Red", "Blue", "Green", "Gold", *(f"Guest {seat}" for seat in range(8))][:players]
    return new_game(name, names, {"first": "seat", **options})


def played(game, moves):
    for move in filter(str.strip, moves.split(";")):
        game = game.play(move)
    return game


def posed(game, **attributes):
    """A new game put straight into a position that would take many moves to reach."""
    vars(game).update(attributes)
    return game


def hint(game, moves=""):
    game = played(game, moves)
    return solved_hint(game, solver(game))


def play_out(game, seats, seed):
    """Each seat is a strength, or a function from the game to its move, or to None for a roll."""
    solved = solver(game)
    while not game.over:
        seat = seats[game.seat]
        if isinstance(seat, str):
            game = game.play(next_move(game, seat, seed, solved))
        else:
            game = game.play(seat(game) or thrown(game, f"{seed} {game.length}"))
    return game


def thrown(game, seed):
    return Move.roll(Random(seed).choices(range(1, 7), k=game.dice_due))


def advised_score(game, seed):
    """What one turn scores, or in Combination Station one card, when every hint is followed."""
    solved, seat, before = solver(game), game.seat, game.scores[game.seat]
    while True:
        best = solved.analyse(game).plays[0].move
        game = game.play(thrown(game, f"{seed} {game.length}") if best.kind == "roll" else best)
        if game.over or (game.ended and game.name != "combination-station"):
            return game.scores[seat] - before if game.accepts else game.ended.points


def hold_at_20(game):
    enough = game.turn_points >= min(20, game.target - game.scores[game.seat])
    return "bank" if enough else None


def bank_at_300(game):
    """Keeps all that scores, and banks from 300 or to win, but rolls on with hot dice."""
    if game.has_kept or not game.rolls:
        return None
    keep = game.choices()[0]
    wins = keep.worth >= game.to_go
    return "bank" if wins or (game.turn_points + keep.worth >= 300 and keep.then_roll < 6) else keep.move


def win_share(game, one, other, games):
    """The share of the wins that `one` takes, with the seats swapped every game. A shared win is half."""
    wins = 0
    for seed in range(games):
        seat = seed % 2
        winners = play_out(game, (other, one) if seat else (one, other), seed).winning_seats
        wins += (seat in winners) if len(winners) == 1 else 0.5
    return wins / games


def never_ends(_, send):
    send(0.5)
    time.sleep(600)


def dies(*_):
    raise SystemExit(1)
