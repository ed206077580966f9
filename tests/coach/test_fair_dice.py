import numpy as np

from companion.coach import fairness
from companion.coach.fair_dice import LEVEL, is_unfair

FAIR = [1 / 6] * 6


def test_fair_dice_are_rarely_blamed_however_often_one_looks():
    counts = np.random.default_rng(1).multinomial(50, FAIR, size=(400, 40)).cumsum(axis=1).tolist()
    assert np.mean([any(map(is_unfair, looks)) for looks in counts]) <= LEVEL


def test_a_six_a_quarter_of_the_time_is_caught_in_1000_rolls():
    verdicts = [
        fairness(counts)
        for counts in np.random.default_rng(2).multinomial(1000, [0.15] * 5 + [0.25], 500).tolist()
    ]
    assert np.mean([told["verdict"] == "unfair" and told["face"] == 6 for told in verdicts]) >= 0.99


def test_it_says_when_there_are_too_few_to_tell():
    assert fairness([0] * 6)["verdict"] == fairness([1, 0, 2, 1, 0, 6])["verdict"] == "too-few"
    assert fairness([95, 104, 110, 92, 99, 101])["verdict"] == "fair"


def test_a_glaring_fault_needs_few_rolls():
    assert fairness([0, 0, 0, 0, 0, 40])["text"] == "These dice look unfair: too many 6s."
    assert fairness([0, 60, 60, 60, 60, 60])["text"] == "These dice look unfair: too few 1s."


def test_fair_counts_mostly_stay_in_the_band():
    counts = np.random.default_rng(3).multinomial(600, FAIR, 2000)
    low, high = fairness(counts[0].tolist())["band"]
    assert 0.94 < np.mean(((counts >= low) & (counts <= high)).all(axis=1)) < 0.99
