"""Bluffer's Dice: the odds of a bid, and computer players. Nothing here is given a rival's hidden dice."""

from functools import lru_cache
from math import comb
from random import Random

import numpy as np

from companion.coach.solvers.base import Array
from companion.rules import Move
from companion.rules.games.bluffers_dice import BluffersDice, matches
from companion.rules.moves import FACES, Faces

CHALLENGE = Move("challenge")
MATCH = matches(FACES, max(FACES)) / len(FACES)  # the chance that a hidden die counts for a bid
BID_BY_THEM, PASSED_OVER = 0.5, 0.28  # the same, as a hard player sees it, by what its owner last bid
DOUBTED = 0.4  # a hard player expects a challenge from whoever thinks a bid less likely than this
SAFE = 0.7


@lru_cache(maxsize=256)
def _matching(dice: int, chance: float = MATCH) -> Array:
    """The chance that none of these hidden dice counts, that one does, and so on."""
    return np.array([comb(dice, k) * chance**k * (1 - chance) ** (dice - k) for k in range(dice + 1)])


def at_least(count: int, dice: int) -> float:
    return 1.0 if count <= 0 else float(_matching(dice)[count:].sum())


def bid_chance(game: BluffersDice, claim: tuple[int, int], cup: Faces = ()) -> float:
    """The chance that a bid is true, given the dice that have been shown, or else one's own cup."""
    count, face = claim
    if game.purpose == "showing":
        return at_least(
            count - game.found, sum(game.scores[seat] for seat in game.still_in if seat >= game.seat)
        )
    return at_least(count - matches(cup, face), game.in_play - len(cup))


def sensible_moves(game: BluffersDice) -> list[Move]:
    """The challenge, and the bids from the smallest raise up to a few above it or above the likely count."""
    standing, likely = game.bid.claim[0] if game.bid else 0, int(game.in_play * MATCH)
    least, most = max(standing, likely - 6), max(standing, likely) + 2
    return [move for move, *_ in game.choices() if move == CHALLENGE or least <= move.count <= most]


def odds(game: BluffersDice, cup: Faces = ()) -> dict[Move, float]:
    """For each move, the chance that it is right: that a bid is true, or that a challenged one is false."""
    return {
        move: 1 - bid_chance(game, game.bid.claim, cup)
        if game.bid and move == CHALLENGE
        else bid_chance(game, (move.count, move.face), cup)
        for move in sensible_moves(game)
    }


def soundest(chances: dict[Move, float]) -> Move:
    """The highest bid that is safe, or else the move most likely to be right."""
    safe = [move for move, chance in chances.items() if chance >= SAFE and move != CHALLENGE]
    return safe[-1] if safe else max(chances, key=chances.__getitem__)


def _losses(game: BluffersDice, move: Move, found: Array) -> tuple[Array, Array]:
    """The dice that the mover and the other party lose if the move is settled with this many found."""
    bid = game.bid if move == CHALLENGE else None
    other = bid.seat if bid else game.next_after(game.seat)
    surplus = found - (bid.claim[0] if bid else move.count)
    bidder, challenger = np.maximum(-surplus, 0), np.maximum(surplus, surplus == 0)
    if game.options["loss"] == "one":
        bidder, challenger = np.minimum(bidder, 1), np.minimum(challenger, 1)
    mine, theirs = (challenger, bidder) if bid else (bidder, challenger)
    return np.minimum(mine, game.scores[game.seat]), np.minimum(theirs, game.scores[other])


def _face(game: BluffersDice, move: Move) -> int:
    return game.bid.claim[1] if game.bid and move == CHALLENGE else move.face


def dice_at_risk(game: BluffersDice, move: Move, cup: Faces) -> float:
    """The mean loss of the holder of this cup, if the move ends in a showing at once."""
    hidden = _matching(game.in_play - len(cup))
    return float(hidden @ _losses(game, move, matches(cup, _face(game, move)) + np.arange(len(hidden)))[0])


def _latest_bids(game: BluffersDice) -> dict[int, int]:
    """The face that each player last bid in this round."""
    faces: dict[int, int] = {}
    moment: BluffersDice | None = game
    while moment and moment.bid:
        faces.setdefault(moment.bid.seat, moment.bid.claim[1])
        moment = moment.previous
    return faces


def _gains(game: BluffersDice, cup: Faces) -> dict[Move, float]:
    """The mean gain in dice of each move, if rivals bid what they hold and challenge what looks unlikely."""
    bids, follower = _latest_bids(game), game.next_after(game.seat)

    def held(seat: int, face: int) -> Array:
        chance = MATCH if seat not in bids else BID_BY_THEM if bids[seat] == face else PASSED_OVER
        return _matching(game.scores[seat], chance)

    rest = {face: np.ones(1) for face in FACES}
    for seat in set(game.still_in) - {game.seat, follower}:
        rest = {face: np.convolve(chances, held(seat, face)) for face, chances in rest.items()}
    gains = {}
    for move in sensible_moves(game):
        face = _face(game, move)
        theirs = held(follower, face)
        if move != CHALLENGE:
            unseen = game.in_play - game.scores[follower]
            theirs = theirs * [at_least(move.count - own, unseen) < DOUBTED for own in range(len(theirs))]
        shown = np.convolve(theirs, rest[face])
        lost, won = _losses(game, move, matches(cup, face) + np.arange(len(shown)))
        gains[move] = float(shown @ (won / (len(game.still_in) - 1) - lost))
    return gains


def choose(game: BluffersDice, cup: Faces, strength: str, rng: Random) -> Move:
    """A computer player's bid or challenge. The noise is its bluffing, or for an easy one its muddle."""
    if strength == "hard":
        gains = _gains(game, cup)
        return max(gains, key=lambda move: gains[move] + rng.gauss(0, 0.04))
    noise = 0.2 if strength == "easy" else 0.03
    return soundest({move: chance + rng.gauss(0, noise) for move, chance in odds(game, cup).items()})
