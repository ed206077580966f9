"""Are the dice fair? A test that stays honest however often its answer is looked at.

It weighs how well the counts are explained by loaded dice against how well by fair ones. If the dice are
fair, that ratio is a martingale with a mean of 1, so by Ville's inequality the chance that it ever reaches
1 / LEVEL is at most LEVEL. A chi-squared test, looked at after every game, would cry foul sooner or later.
"""

from collections.abc import Sequence
from math import ceil, floor, lgamma, log, sqrt
from typing import Any

import numpy as np

LEVEL = 0.05
NEEDED = 600  # dice; by then a face that comes a quarter of the time shows up nine times in ten
FAIR = 1 / 6
PRIOR_DICE = 48  # how closely the loaded dice that are weighed crowd around a fair one
BAND = 2.64  # standard deviations that all six fair counts stay within about 19 times in 20


def _log_ratio(counts: Sequence[int], shares: Sequence[float]) -> float:
    """How much likelier these counts are under a Dirichlet spread of shares than under the fair ones."""
    return (
        sum(
            lgamma(count + PRIOR_DICE * share) - lgamma(PRIOR_DICE * share) - count * log(share)
            for count, share in zip(counts, shares, strict=True)
        )
        - lgamma(sum(counts) + PRIOR_DICE)
        + lgamma(PRIOR_DICE)
    )


def is_unfair(counts: Sequence[int]) -> bool:
    """Weighs seven kinds of loading alike: each face on its own, and all of them at once."""
    ratios = [_log_ratio((count, sum(counts) - count), (FAIR, 1 - FAIR)) for count in counts]
    ratios.append(_log_ratio(counts, [FAIR] * len(counts)))
    return bool(np.logaddexp.reduce(ratios) >= log(len(ratios) / LEVEL))


def fairness(counts: Sequence[int]) -> dict[str, Any]:
    """The verdict on these counts of the faces 1 to 6, with what a picture of them needs."""
    dice = sum(counts)
    expected, stray = dice * FAIR, BAND * sqrt(dice * FAIR * (1 - FAIR))
    face = None
    if is_unfair(counts):
        face = max(range(1, 7), key=lambda face: abs(counts[face - 1] - expected))
        verdict = "unfair"
        text = f"These dice look unfair: too {'many' if counts[face - 1] > expected else 'few'} {face}s."
        detail = (
            f"The {face} came up {counts[face - 1]} times in {dice}, where fair dice give about "
            f"{expected:.0f}. At most 1 in {1 / LEVEL:.0f} fair sets ever looks this uneven. A face that is "
            "misread and not corrected would look the same, so check a few rolls against the screen."
        )
    elif dice < NEEDED:
        verdict, text = "too-few", "Too few rolls to tell."
        detail = (
            f"The camera has read {dice} of the {NEEDED} dice it needs. Uneven bars are normal this early."
        )
    else:
        verdict, text = "fair", "No sign that these dice are unfair."
        detail = (
            f"Over {dice} dice, the differences could all be plain luck. The camera cannot tell one "
            "die from another, so one bad die in a set takes thousands of rolls to show."
        )
    return {
        "counts": list(counts),
        "dice": dice,
        "expected": expected,
        "band": [max(0, floor(expected - stray)), ceil(expected + stray)],
        "verdict": verdict,
        "face": face,
        "needed": NEEDED,
        "level": LEVEL,
        "text": text,
        "detail": detail,
    }
