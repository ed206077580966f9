"""What several looks at one place add up to."""

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import ClassVar

import numpy as np

from vision.reader.looks import Look
from vision.reading import Die, Image, Why

# `python -m vision.train.check` prints what these bounds let through, on renders that were not trained on.
NO_DIE = 0.12
"""Below this belief, a place is passed over in silence."""
A_DIE, SURELY_A_DIE = 0.65, 0.95
SURELY_THAT_FACE = 0.97
SURELY_CLOSE_UP, PLAINLY_CLOSE_UP = 0.96, 0.995
"""Below the second, the close-up network looks again. The whole-games benchmark measures these two."""
FAULT = np.array((0.3, 0.5, 0.5, 0.5))
"""A stack is rare in training and hard to see from above, so less counts for it."""
CLOSE_FAULT = np.array((0.25, 0.5, 0.5, 0.5))
"""`python -m vision.train.check_close` measures these."""
FAULTS = (Why.COCKED, Why.COVERED, Why.BLURRED, Why.NO_PIPS)


@dataclass(frozen=True)
class Evidence:
    heat: float | None
    """The locator's belief, or None where it was not asked."""
    looks: tuple[Look, ...]
    fault_bounds: ClassVar[Image] = FAULT

    @cached_property
    def belief(self) -> float:
        """The chance that this is a die, from the locator and the looks."""
        odds = fmean([_log_odds(look.die) for look in self.looks])
        odds += 3.5 * fmean([look.counted is not None for look in self.looks]) - 3.5
        return _belief(odds, self.heat)

    @cached_property
    def suspect(self) -> bool:
        """Whether it is worth a word. It also is if the locator and the pips alone make a good case."""
        return self.belief >= NO_DIE or (self.pips_agree and (self.heat or 0) > 0.5)

    @cached_property
    def likely(self) -> bool:
        """Whether to list it as a die, though perhaps a doubtful one."""
        return self.belief >= A_DIE and (self.pips_agree or self.looks_like_a_die)

    @cached_property
    def looks_like_a_die(self) -> bool:
        return fmean([look.die for look in self.looks[-3:]]) >= 0.9

    @cached_property
    def pips_agree(self) -> bool:
        return bool(self.counted >= 0.75 and self.chances.max() >= SURELY_THAT_FACE)

    @cached_property
    def plain(self) -> bool:
        """Whether every look took it for a die beyond doubt."""
        return self.belief > 0.99 and self.pips_agree and all(look.die > 0.97 for look in self.looks[1:])

    @cached_property
    def counted(self) -> float:
        """The share of looks in which the pips add up to the likeliest face."""
        face = int(self.chances.argmax()) + 1
        return fmean([look.counted == face for look in self.looks])

    @property
    def size(self) -> float:
        return self.place[2]

    @cached_property
    def chances(self) -> Image:
        return _mean([look.faces for look in self.looks])

    @cached_property
    def place(self) -> tuple[float, float, float]:
        x, y, size = map(fmean, zip(*((look.x, look.y, look.size) for look in self.looks[-2:]), strict=True))
        return x, y, size

    @cached_property
    def lean(self) -> Image:
        return _mean([look.lean for look in self.looks])

    @cached_property
    def faults(self) -> Image:
        return _mean([look.faults for look in self.looks])

    @cached_property
    def doubt(self) -> Why | None:
        faults = self.faults / self.fault_bounds
        if self.belief < SURELY_A_DIE or not self.looks_like_a_die:
            return Why.MAYBE
        if faults.max() > 1:
            return FAULTS[faults.argmax()]
        return None if self.pips_agree else Why.FACE

    def die(self, doubt: Why | None) -> Die:
        likely = tuple((np.argsort(-self.chances, kind="stable") + 1).tolist())
        return Die(likely[0], *self.place, float(self.chances.max()) * self.belief, doubt, likely)


class CloseEvidence(Evidence):
    """One look of the face network and then some of the close-up network, which alone names the face."""

    fault_bounds = CLOSE_FAULT

    @cached_property
    def belief(self) -> float:
        far, *close = (_log_odds(look.die) for look in self.looks)
        return _belief((far + 2 * fmean(close)) / 3, None)

    @cached_property
    def looks_like_a_die(self) -> bool:
        return self.belief >= A_DIE

    @cached_property
    def chances(self) -> Image:
        return _mean([look.faces for look in self.looks[1:]])

    @cached_property
    def faults(self) -> Image:
        """The two networks have an equal say in whether it is cocked.

        From afar a neighbour can pass for a die underneath, and close up a spotted table for a die's side.
        """
        far, *close = (_log_odds(look.faults[0]) for look in self.looks)
        faults = _mean([look.faults for look in self.looks])
        faults[0] = _belief((far + fmean(close)) / 2, None)
        return faults

    @cached_property
    def pips_agree(self) -> bool:
        return bool(self.counted >= 0.5 and self.chances.max() >= SURELY_CLOSE_UP)

    @cached_property
    def plain(self) -> bool:
        return self.belief > 0.99 and self.pips_agree and bool(self.chances.max() >= PLAINLY_CLOSE_UP)


def highest_belief(heat: float) -> float:
    """The belief in a place with this heat, if every look should find it a perfect die."""
    return _belief(_log_odds(1), heat)


def _belief(odds: float, heat: float | None) -> float:
    """The chance of a die, from the log odds that the looks give it and from the locator's belief."""
    if heat is not None:
        odds += 3 * _log_odds(heat)
    return 1 / (1 + math.exp(-odds))


def _mean(arrays: list[Image]) -> Image:
    """As `np.mean(arrays, 0)`, which is several times slower on a few small arrays."""
    return sum(arrays[1:], arrays[0]) / len(arrays)


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return math.log(chance / (1 - chance))
