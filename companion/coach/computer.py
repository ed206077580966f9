"""Computer players. A move depends only on the game so far, the strength and the game's seed."""

from contextlib import suppress
from math import exp
from random import Random

from companion.coach import bluffing
from companion.coach.solvers.base import ROLL, Solver, TooLarge
from companion.rules import Game, Move
from companion.rules.games.bluffers_dice import BluffersDice
from companion.rules.games.tally import Tally
from companion.rules.moves import BANK, FACES, Faces
from companion.rules.rounds import RoundGame

SLIPS = {"easy": 0.4, "normal": 0.11}  # the loss that a player barely notices, as a share of a turn's spread
CONSIDERED = 4  # a slip is still one of the best few moves
TRIALS = {"easy": 2, "normal": 10, "hard": 60}  # of each move, where no solver helps
MOST_TRIALS = 240
MOST_TRIAL_MOVES = 40


def cup(game: Game, seed: int) -> Faces:
    """The hidden dice of the player who is due. They stay the same all round, also after a restart."""
    return _throw(game.scores[game.seat], Random(f"{seed} cup {game.round} {game.seat}")).faces


def next_move(game: Game, strength: str, seed: int, solver: Solver | None) -> Move:
    """One move for the player who is due."""
    rng = Random(f"{seed} move {game.length}")
    move = ROLL
    if isinstance(game, BluffersDice) and game.purpose != "opening":
        own = cup(game, seed)
        move = Move.roll(own) if game.purpose == "showing" else bluffing.choose(game, own, strength, rng)
    elif isinstance(game, Tally):
        move = BANK if game.rolls else ROLL
    elif game.purpose == "turn" and (game.rolls or not game.dice_due or game.choices()):
        move = _choose(game, strength, solver, Random(rng.random()))
    return _throw(game.dice_due, rng) if move == ROLL else move


def _throw(dice: int, rng: Random) -> Move:
    return Move.roll(rng.choices(FACES, k=dice))


def _choose(game: Game, strength: str, solver: Solver | None, rng: Random) -> Move:
    if solver:
        with suppress(TooLarge):
            plays = solver.analyse(game, heed=strength == "hard").plays
            if strength == "hard":
                return plays[0].move
            plays = [play for play in plays[:CONSIDERED] if play.certain == plays[0].certain]
            slip = SLIPS[strength] * solver.spread
            weights = [exp((play.mean - plays[0].mean) / slip) for play in plays]
            return rng.choices(plays, weights)[0].move
    return _choose_by_trial(game, strength, rng)


def _choose_by_trial(game: Game, strength: str, rng: Random) -> Move:
    """Knowing only the legal moves: play out the turn a few times after each, and take the best."""
    moves = _likely_moves(game)
    if len(moves) == 1:
        return moves[0]
    trials = [rng.random() for _ in range(min(TRIALS[strength], MOST_TRIALS // len(moves)))]

    def worth(move: Move) -> tuple[int, int]:
        results, points = zip(*(_play_out(game, move, Random(trial)) for trial in trials), strict=True)
        return sum(results), sum(points)

    return max(moves, key=worth)


def _likely_moves(game: Game, each_kind: int = 3) -> list[Move]:
    """The first few moves of each kind, which a game lists best first, and the roll."""
    kinds: dict[str, list[Move]] = {}
    for choice in game.choices():
        kinds.setdefault(choice.move.kind, []).append(choice.move)
    return [move for moves in kinds.values() for move in moves[:each_kind]] + [ROLL] * bool(game.dice_due)


def _play_out(game: Game, move: Move, rng: Random) -> tuple[int, int]:
    """Finish the turn with care. Gives 1 for a win, -1 for a loss or else 0, and the turn's worth."""
    seat = game.seat
    for _ in range(MOST_TRIAL_MOVES):
        game = game.play(_throw(game.dice_due, rng) if move == ROLL else move)
        if game.ended or game.over or game.seat != seat:
            break
        moves = _likely_moves(game, 1)
        if move.kind == "keep" and ROLL in moves:
            move = ROLL
        else:
            move = BANK if BANK in moves and (ROLL in moves or game.scoop_takes_best) else moves[0]
    result = (1 if seat in game.winning_seats else -1) if game.over else 0
    points = game.ended.points if game.ended else game.turn_points
    return result, game.rank(points) if isinstance(game, RoundGame) else points
