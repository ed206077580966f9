"""Random scenes, each with the truth about its dice."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.simulation.render.busy_surfaces import add_jumble
from vision.simulation.render.clutter import cup, random_thing, rod
from vision.simulation.render.die import Lean, Light, draw_die, leaning, resting, top_face
from vision.simulation.render.hand import draw_hand
from vision.simulation.render.lens import photograph
from vision.simulation.render.sprite import Sprite, cast_shadow, paste, smear, squashed
from vision.simulation.render.style import DieStyle, random_style
from vision.simulation.render.surface import add_walls, felt, random_surface
from vision.simulation.render.textures import any_colour, between


@dataclass
class Drawn:
    """A die in a scene. Places are in pixels, and `blur` is in sides."""

    face: int
    x: float
    y: float
    size: float
    normal: Image
    pips: Image
    signs: bool = False
    cocked: bool = False
    blur: float = 0.0
    covered: float = 0.0


@dataclass
class Scene:
    image: Image
    dice: list[Drawn]
    things: list[tuple[float, float, float]]
    """The place and size of what might be taken for a die."""


def random_scene(rng: Generator, width: int, height: int, size: float, count: int, odd: bool = True) -> Scene:
    """Up to `count` dice of about this size. With `odd`, some are faint, cocked, stacked, cut, covered,
    moving or have no pips."""
    mixed, style = rng.random() < 0.7, random_style(rng)
    surface = random_surface(rng, width, height)
    if not mixed and rng.random() < 0.35:  # white dice on paper, black ones on black
        surface = felt(rng, width, height, style.body) * np.float32(between(rng, 0.6, 1.3)) + 0.02
    stage = _Stage(rng, surface, size, busy=0.15 if count else 0.45)
    for _ in range(int(between(rng, 1, 12)) if rng.random() < 0.65 else 0):
        stage.add_thing()
    for x, y, side in stage.places(count, mixed, margin=0.1 if odd else 1.0):
        stage.add_die(random_style(rng, faint=0.13 * odd) if mixed else style, x, y, side, odd)
    if odd and rng.random() < 0.2:
        stage.add_cover()
    return stage.finish()


def tray_scene(rng: Generator, side: int, size: float, count: int) -> Scene:
    """Many dice seen from above, each of another kind, and most of them hard to read."""
    stage = _Stage(rng, random_surface(rng, side, side), size, busy=0.05, steep=0)
    for _ in range(rng.integers(3)):
        stage.add_thing()
    for x, y, width in stage.places(count, mixed=True, margin=0.55):
        style = random_style(rng, faint=0.06)
        while style.ordinary and rng.random() < 0.75:
            style = random_style(rng, faint=0.06)
        stage.add_die(style, x, y, width, odd=rng.random() < 0.5)
    if rng.random() < 0.2:
        stage.add_cover()
    return stage.finish()


def random_light(rng: Generator) -> Light:
    around, height = rng.uniform(0, 2 * math.pi), rng.uniform(0.4, 1.55)
    ambient = rng.uniform(0.2, 0.9)
    return Light(
        toward=(math.cos(around) * math.cos(height), math.sin(around) * math.cos(height), math.sin(height)),
        ambient=ambient,
        direct=(1.05 - ambient) / max(math.sin(height), 0.65),
        sharpness=between(rng, 8, 120),
        glare=rng.uniform(0.1, 0.55) if rng.random() < 0.13 else 0,
    )


def _lean(tilt: float, direction: float) -> Lean:
    return tilt * math.cos(direction), tilt * math.sin(direction)


class _Stage:
    def __init__(self, rng: Generator, surface: Image, size: float, busy: float, steep: float = 0.22) -> None:
        self.rng, self.canvas, self.size = rng, surface, size
        self.height, self.width = surface.shape[:2]
        if rng.random() < 0.22:
            self.canvas = add_walls(rng, self.canvas)
        if rng.random() < busy:
            add_jumble(rng, self.canvas, random_surface)
        self.light = random_light(rng)
        self.softness, self.darkness = between(rng, 0.02, 0.3), rng.uniform(0.05, 0.75)
        # A steep view is from the players' side, so the top face is the one higher in the picture.
        low = _lean(rng.uniform(0.45, 1.08), rng.normal(-math.pi / 2, 0.22))
        self.view = low if rng.random() < steep else _lean(rng.uniform(0, 0.52), rng.uniform(0, 2 * math.pi))
        self.dice: list[Drawn] = []
        self.things: list[tuple[float, float, float]] = []
        self.layers: list[tuple[Sprite, float, float, Drawn | None]] = []
        """What stands on the table, from the back to the front."""

    def places(self, count: int, mixed: bool, margin: float) -> list[tuple[float, float, float]]:
        """Where dice lie, often touching, from the farthest to the nearest."""
        rng, crowding = self.rng, self.rng.random()
        rows = rng.uniform(0, 7) if rng.random() < 0.15 else None
        flatten = leaning(self.view)[:2, :2]
        on_table = np.linalg.inv(flatten)
        places: list[tuple[float, float, float]] = []
        for _ in range(4 * count):
            side = self.size * (between(rng, 0.78, 1.28) if mixed else 1)
            rim = min(margin * side, self.width / 3, self.height / 3)
            x, y = rng.uniform(rim, self.width - rim), rng.uniform(rim, self.height - rim)
            if places and (rows is not None or rng.random() < crowding):
                x, y, other = places[rng.integers(len(places))]
                step = flatten @ _lean((side + other) / 2 * rng.uniform(1.03, 1.4), rng.uniform(0, 7))
                if rows is not None:  # pushed together in rows and blocks
                    step = flatten @ _lean((side + other) * 0.515, rows + int(rng.integers(4)) * math.pi / 2)
                x, y = x + step[0], y + step[1]
            apart = all(math.hypot(*on_table @ (x - a, y - b)) > 0.51 * (side + c) for a, b, c in places)
            if apart and rim <= x <= self.width - rim and rim <= y <= self.height - rim:
                places.append((round(x), round(y), side))
            if len(places) == count:
                break
        return sorted(places, key=lambda place: -np.dot(place[:2], self.view))

    def add_thing(self) -> None:
        rng = self.rng
        sprite, raised = random_thing(rng, self.size)
        sprite = squashed(sprite, math.cos(self.view[1]))
        x, y = rng.uniform(0, self.width), rng.uniform(0, self.height)
        if raised:
            self._shadow(sprite, x, y, self.size * 0.25)
        paste(self.canvas, sprite, x, y)
        self.things.append((x, y, self.size))

    def add_die(self, style: DieStyle, x: float, y: float, side: float, odd: bool) -> None:
        rng = self.rng
        view = self.view[0] + rng.normal(0, 0.05), self.view[1] + rng.normal(0, 0.05)
        rotation = resting(int(rng.integers(1, 7)), self._spin(x, y))
        if not self.dice and rng.random() < 0.2:
            colour = style.body if rng.random() < 0.6 else any_colour(rng)
            paste(self.canvas, cup(rng, side, colour), *rng.normal((x, y), 0.12 * side))
        oddity = rng.random() if odd else 1
        level = math.hypot(*self.view) < 0.45
        cocked = oddity < 0.035 and level
        if cocked:
            view = (0, 0)
            rotation = leaning(_lean(rng.uniform(0.68, 0.8), rng.uniform(-0.4, math.pi + 0.4))) @ rotation
        signs = 0.035 < oddity < 0.07
        blur = between(rng, 0.08, 1.2) if 0.07 < oddity < 0.13 else 0
        die = self._stand(replace(style, signs=signs), rotation, x, y, side, view, blur)
        die.cocked = cocked
        if 0.13 < oddity < 0.165 and level:
            dx, dy = _lean(side * rng.uniform(0.3, 0.6), rng.uniform(0, 7))
            rotation = resting(int(rng.integers(1, 7)), rng.uniform(0, 7))
            self._stand(style, rotation, round(x + dx), round(y + dy), side * 1.07, view, 0).cocked = True

    def add_cover(self) -> None:
        """A hand or a pen, over or beside a die."""
        rng = self.rng
        x, y = rng.uniform(0, self.width), rng.uniform(0, self.height)
        if self.dice:
            die = self.dice[rng.integers(len(self.dice))]
            x, y = rng.normal((die.x, die.y), die.size * 0.4)
        if rng.random() < 0.8:
            sprite = draw_hand(rng, self.size * rng.uniform(0.7, 1.3), rng.uniform(0, 7), arm=9)
        else:
            sprite = rod(rng, self.size)
        self._shadow(sprite, x, y, self.size)
        self.layers.append((sprite, x, y, None))
        self.things.append((x, y, self.size))

    def finish(self) -> Scene:
        for index, (sprite, x, y, die) in enumerate(self.layers):
            paste(self.canvas, sprite, x, y)
            if die:
                die.covered = _covered(die, [layer[:3] for layer in self.layers[index + 1 :]])
        return Scene(photograph(self.rng, self.canvas, min(self.size, 60)), self.dice, self.things)

    def _spin(self, x: float, y: float) -> float:
        """Any angle, but a die that is hard against another lies square to it."""
        for die in self.dice:
            if math.hypot(die.x - x, die.y - y) < 1.2 * die.size:
                quarter = int(self.rng.integers(4)) * math.pi / 2
                return math.atan2(die.y - y, die.x - x) + quarter + self.rng.normal(0, 0.1)
        return self.rng.uniform(0, 2 * math.pi)

    def _stand(
        self, style: DieStyle, rotation: Image, x: float, y: float, side: float, view: Lean, blur: float
    ) -> Drawn:
        face, normal, pips = top_face(style, rotation, side, view)
        die = Drawn(face, x, y, side, normal, np.add(pips, (x, y)), style.signs, blur=blur)
        sprite = smear(
            draw_die(style, rotation, side, self.light, view), *_lean(blur * side, self._spin(x, y))
        )
        foot = x - 0.35 * side * normal[0], y - 0.35 * side * normal[1]
        cast_shadow(self.canvas, sprite, *foot, (0, 0), side * 0.06, self.darkness * 0.6)
        self._shadow(sprite, *foot, side)
        if style.clear > 0.5:  # light that has passed through the die
            glow = replace(sprite, alpha=sprite.alpha * self.rng.uniform(0.05, 0.35))
            away = -0.4 * side * np.array(self.light.toward[:2])
            paste(self.canvas, smear(glow, *_lean(side * 0.5, math.atan2(away[1], away[0]))), *(foot + away))
        self.dice.append(die)
        self.layers.append((sprite, x, y, die))
        return die

    def _shadow(self, sprite: Sprite, x: float, y: float, tall: float) -> None:
        dx, dy, up = self.light.toward
        offset = -tall * dx / up * 0.8, -tall * dy / up * 0.8
        cast_shadow(self.canvas, sprite, x, y, offset, tall * self.softness, self.darkness)


def _covered(die: Drawn, above: list[tuple[Sprite, float, float]]) -> float:
    """The share of the middle of the top face that is hidden."""
    grid = (np.indices((5, 5)).reshape(2, -1).T - 2) * 0.14 * die.size * die.normal[2] + (die.x, die.y)
    hidden = np.zeros(len(grid))
    for sprite, x, y in above:
        height, width = sprite.alpha.shape
        if math.hypot(x - die.x, y - die.y) < height + width:
            column, row = np.rint(grid - (x, y) + sprite.anchor).astype(int).T
            inside = (column >= 0) & (column < width) & (row >= 0) & (row < height)
            hidden = np.maximum(hidden, inside * sprite.alpha[row % height, column % width])
    return float(hidden.mean())
