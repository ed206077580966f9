"""The coach: advice, reviews, computer players and the check on the dice. All of this Python is internal."""

from companion.coach.coach import Coach
from companion.coach.fair_dice import fairness
from companion.rules.players import STRENGTHS

__all__ = ["STRENGTHS", "Coach", "fairness"]
