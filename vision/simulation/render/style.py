"""What a die is made of. Lengths are in half sides, so a face runs from -1 to 1."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.random import Generator

from vision.simulation.render.textures import Colour, any_colour, between, hsv, lightness

Grain = Literal["plain", "marble", "speckle", "wood"]


@dataclass(frozen=True)
class DieStyle:
    body: Colour
    pips: tuple[Colour, ...]
    """The colour of the pips of each face, from 1 to 6."""
    edge: float = 0.16
    """The radius of the edges."""
    ball: float = 1.56
    """The radius of the ball that cuts the corners off. Under 1.42 it leaves round faces."""
    pip_size: float = 0.19
    one_size: float = 0.21
    spacing: float = 0.5
    six_spacing: tuple[float, float] = (0.48, 0.54)
    upright_two: bool = False
    dish: float = 0.5
    """How deeply the pips are drilled."""
    ring: float = 0.0
    """The share of each pip's radius that is left unpainted in the middle."""
    wear: float = 0.0
    gloss: float = 0.35
    grain: Grain = "plain"
    vein: Colour = (1, 1, 1)
    grain_size: float = 1.0
    clear: float = 0.0
    """How much of the far faces and the table shows through."""
    serial: bool = False
    """Small print among the pips, as on casino dice."""
    signs: bool = False
    """Numerals or icons instead of pips."""
    frame: Colour | None = None
    """The colour around the faces, where each is a panel set into another material."""
    panel: float = 0.85
    """Half the width of such a panel."""
    rim: float = 0.0
    """How dark the line around each pip is."""
    streaks: float = 0.0
    """How brightly a strip light is mirrored in a face that is not quite flat."""
    glitter: float = 0.0
    seed: int = 0

    @property
    def ordinary(self) -> bool:
        """Whether it has well-spaced pips on one solid colour, and no other marks."""
        marked = self.clear or self.serial or self.streaks or self.glitter or self.wear or self.ring
        return self.grain == "plain" and not marked and self.spacing > 0.34


def plain_style(body: Colour, pip: Colour) -> DieStyle:
    return DieStyle(body, (pip,) * 6)


def random_style(rng: Generator, faint: float = 0.0) -> DieStyle:
    """Any pip die that a family might own. With the chance `faint`, its pips are hard to see."""
    grains: tuple[Grain, ...] = ("plain", "marble", "speckle", "wood")
    grain = grains[rng.choice(4, p=(0.68, 0.21, 0.05, 0.06))]
    body = _body_colour(rng, grain)
    pip = _pip_colour(rng, body, rng.random() < faint)
    spacing = rng.uniform(0.29, 0.61)
    pip_size = min(rng.uniform(0.125, 0.28), 0.66 * spacing)
    along = min(max(spacing * rng.uniform(0.95, 1.15), 2.03 * pip_size), 0.64)
    style = DieStyle(
        body=body,
        pips=(pip,) * 6,
        edge=between(rng, 0.04, 0.42),
        ball=max(rng.uniform(1.3, 1.5), np.hypot(1, 1.414 * spacing + 0.8 * pip_size))
        if rng.random() < 0.55
        else 1.8,
        pip_size=pip_size,
        one_size=pip_size * (1 if rng.random() < 0.75 else rng.uniform(1, 1.9)),
        spacing=spacing,
        six_spacing=(max(spacing * rng.uniform(0.68, 1.03), 1.1 * pip_size), along),
        dish=0 if rng.random() < 0.15 else rng.uniform(0.2, 1.1),
        ring=rng.uniform(0.3, 0.65) if rng.random() < 0.03 else 0,
        wear=rng.uniform(0.2, 0.7) if rng.random() < 0.12 else 0,
        gloss=between(rng, 0.08, 1.3),
        grain=grain,
        vein=_vein_colour(rng, body, pip, grain),
        grain_size=between(rng, 0.5, 2),
        clear=rng.uniform(0.25, 1) if grain != "wood" and _may_be_clear(rng, body) else 0,
        serial=rng.random() < 0.03,
        rim=rng.uniform(0.2, 0.7) if rng.random() < 0.15 else 0,
        streaks=rng.uniform(0.2, 0.8) if rng.random() < 0.06 and grain == "plain" else 0,
        glitter=rng.uniform(0.1, 0.4) if rng.random() < 0.06 else 0,
        seed=int(rng.integers(1 << 30)),
    )
    if rng.random() < 0.08:
        return _panelled(rng, style)
    if lightness(body) < 0.55 or rng.random() > 0.22:
        return style
    if rng.random() < 0.25:
        return replace(style, pips=tuple(hsv(rng.random(), 0.9, rng.uniform(0.2, 0.75)) for _ in range(6)))
    red = hsv(rng.uniform(-0.03, 0.03), rng.uniform(0.65, 1), rng.uniform(0.55, 0.95))
    return replace(
        style,
        pips=(red, pip, pip, red if rng.random() < 0.7 else pip, pip, pip),
        one_size=rng.uniform(0.28, 0.52),
        spacing=max(spacing * rng.uniform(0.75, 1), 1.6 * pip_size),
        six_spacing=(max(spacing * rng.uniform(0.6, 0.9), 1.15 * pip_size), along),
        upright_two=rng.random() < 0.4,
    )


def _panelled(rng: Generator, style: DieStyle) -> DieStyle:
    panel = rng.uniform(0.68, 0.92)
    shrink = min(panel / (1.414 * style.spacing + 1.3 * style.pip_size), 1)
    return replace(
        style,
        frame=hsv(rng.random(), rng.uniform(0, 0.2), rng.uniform(0.8, 1))
        if rng.random() < 0.6
        else any_colour(rng),
        panel=panel,
        spacing=style.spacing * shrink,
        six_spacing=(style.six_spacing[0] * shrink, style.six_spacing[1] * shrink),
        pip_size=style.pip_size * shrink,
        one_size=style.one_size * shrink,
    )


def _may_be_clear(rng: Generator, body: Colour) -> bool:
    return rng.random() < (0.28 if max(body) - min(body) > 0.2 else 0.04)


def _body_colour(rng: Generator, grain: Grain) -> Colour:
    kind = rng.random()
    if grain == "wood":
        return hsv(rng.uniform(0.05, 0.13), rng.uniform(0.25, 0.7), rng.uniform(0.5, 0.95))
    if kind < (0.4 if grain == "plain" else 0.12):
        hue = rng.uniform(0.08, 0.17) if rng.random() < 0.7 else rng.random()
        return hsv(hue, between(rng, 0.01, 0.35), rng.uniform(0.75, 1))
    if kind > 0.86:
        return hsv(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.04, 0.28))
    hue = rng.uniform(-0.03, 0.03) if rng.random() < 0.25 else rng.random()
    return hsv(hue, rng.uniform(0.45, 1), rng.uniform(0.25, 1))


def _vein_colour(rng: Generator, body: Colour, pip: Colour, grain: Grain) -> Colour:
    vein = any_colour(rng)
    if grain != "wood" and rng.random() < (0.6 if abs(lightness(vein) - lightness(pip)) > 0.25 else 0.1):
        return vein
    gain = rng.uniform(0.6, 0.85) if grain == "wood" else between(rng, 0.35, 2)
    return min(body[0] * gain, 1), min(body[1] * gain, 1), min(body[2] * gain, 1)


def _pip_colour(rng: Generator, body: Colour, faint: bool) -> Colour:
    if faint and rng.random() < 0.25:  # drilled but never painted
        gain = rng.uniform(0.55, 0.8)
        return body[0] * gain, body[1] * gain, body[2] * gain
    while True:
        kind = rng.random() * (0.4 if faint else 1)
        if kind < 0.1:
            pip = hsv(rng.uniform(0.08, 0.17), rng.uniform(0.4, 0.9), rng.uniform(0.55, 1))  # gold
        elif kind < 0.2:
            pip = hsv(rng.uniform(-0.03, 0.03), rng.uniform(0.7, 1), rng.uniform(0.35, 0.9))
        elif kind < 0.3:
            pip = any_colour(rng)
        elif kind < 0.65:
            pip = hsv(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.02, 0.2))
        else:
            pip = hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.75, 1))
        lighter = abs(lightness(pip) - lightness(body))
        other_hue = max(abs(a - b) for a, b in zip(pip, body, strict=True))
        if (lighter < 0.3 and other_hue > 0.22) if faint else lighter > 0.28:
            return pip
