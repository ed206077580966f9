import time
from functools import cache
from pathlib import Path
from random import Random

from companion.coach import STRENGTHS
from companion.coach.computer import next_move
from companion.coach.hints import solved_hint
from companion.coach.solvers import solved_as
from companion.coach.solvers.base import throws
from companion.coach.tables import TableKey
from companion.rules import GAMES, Move, new_game, own_card
from companion.rules.cards.game import CardGame
from tests.shared_files import made_once

OWN_CARD = """title = "Ours"
dice = 3
bonus = 10
bonus-at = 17
options = ["bonus-at", "forced", "saved-rolls", "served-wins", "jokers"]
[boxes]
twos = { face = 2, served = 1 }
fives = { face = 5 }
triple = { alike = [3], points = 20 }
run = { straights = [[1, 2, 3], [4, 5, 6]], points = 12, served = 5, after = "fives" }
"""
EVERY_GAME = [*GAMES, "ours"]
WITH_CHOICES = [name for name in EVERY_GAME if name != "tally" and (name == "ours" or GAMES[name].accepts)]
# With these a table is built at once, and a game ends by itself.
QUICK = {
    "yatzy": {"forced": True},
    "maxi-yatzy": {"forced": True, "saved-rolls": False},
    "tally": {"points": "sum", "target": 50, "pass": "bank"},
}


@cache
def sealed(key):
    return made_once(key.path(Path()).name, lambda: key.build(lambda share: None))


@cache
def _solver(key):
    return key.solver(sealed(key))


def solver(game):
    """The game's solver, built once for all the tests."""
    return _solver(TableKey.of(game)) if solved_as(game) else None


def start(name, players=2, **options):
    names = ["Red", "Blue", "Green", "Gold", *(f"Guest {seat}" for seat in range(8))][:players]
    return new_game(name, names, {"first": "seat", **options}, [own_card(OWN_CARD)])


def quick(name, players=2, **options):
    return start(name, players, **QUICK.get(name, {}) | options)


def lacking(game, *boxes):
    """A new game of a card, in which everybody has 0 in all the other boxes."""
    entries = tuple((box, 0) for box in game.card.by_name if box not in boxes)
    turns = len(entries)
    return posed(game, entries=(entries,) * 12, turns=(turns,) * 12, round=turns + 1)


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
    """What one turn scores, or one whole card, when every hint is followed."""
    solved, seat, before = solver(game), game.seat, game.scores[game.seat]
    while True:
        best = solved.analyse(game).plays[0].move
        game = game.play(thrown(game, f"{seed} {game.length}") if best.kind == "roll" else best)
        if game.over or (game.ended and not isinstance(game, CardGame)):
            return game.scores[seat] - before if game.accepts else game.ended.points


def brute_force(game, name, worth):
    """The best mean of `worth`, by every move and roll through the rules. It is None until play stops."""
    known = {}

    def best(game):
        if (result := worth(game)) is not None:
            return result
        if (key := name(game)) not in known:
            means = [best(game.play(choice.move)) for choice in game.choices()]
            known[key] = max(means + ([rolling(game)] if game.dice_due else []))
        return known[key]

    def rolling(game):
        if (key := name(game, rolling=True)) not in known:
            rolls = throws(game.dice_due)
            known[key] = sum(chance * best(game.play(Move.roll(faces))) for faces, chance in rolls)
        return known[key]

    return best(game)


def some_change(game, rng):
    """A change of seat or a turn without dice, which the rules may refuse."""
    name = rng.choice(["Red", "Blue", "Green", "Gold"])
    step = 50 if game.target > 500 else 1
    moves = [f"join {name}", f"join {name}", f"leave {name}", "skip", f"points {rng.randrange(12) * step}"]
    moves.append(f"adjust {name} {rng.choice([-20, -3, 2, 10, 40]) * step}")
    if isinstance(game, CardGame):
        box = rng.choice(game.card.boxes)
        moves.append(f"score {box.name} {rng.choice(game.card.possible_scores(box, {}))}")
    return rng.choice(moves)


def with_changes(game, seed, moves, share=0.15):
    """Computers of all strengths play so many moves at most, between random changes, and then it ends."""
    rng = Random(seed)
    while not game.over and game.length < moves:
        if rng.random() < share and game.allows(change := some_change(game, rng)):
            game = game.play(change)
        else:
            game = game.play(next_move(game, list(STRENGTHS)[game.seat % 3], seed, solver(game)))
    return game if game.over else game.play("finish")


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
