"""Paints a moment at the tray. Games have many frames, so it works in bytes and keeps what lies still."""

import math
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.render.die import draw_die
from vision.render.hand import draw_hand
from vision.render.sprite import Sprite, cast_shadow, overlap, paste, smear
from vision.simulation.look import DICE_ACROSS, DiceSet, Look

SHUTTER = 1 / 80  # seconds
WHIRLS = 12  # how many drawings stand in for all dice that turn too fast to follow

Point = complex
"""A place in the tray, or a step across it: x + yj, in pixels."""


@dataclass(frozen=True, eq=False)
class Pose:
    dice: DiceSet
    place: Point
    rotation: Image | int
    """A matrix, or for a die that whirls any number."""
    velocity: Point | None = None
    """None if it lies still."""
    height: float = 0.0
    """Above the tray, in sides."""


@dataclass(frozen=True)
class Hand:
    heading: Point
    """The way the fingers point, of length 1."""
    tips: Point
    velocity: Point = 0
    shadow_only: bool = False


@dataclass(frozen=True)
class Moment:
    poses: tuple[Pose, ...] = ()
    hand: Hand | None = None
    camera: Point = 0
    gain: float = 1.0
    covered: bool = False
    grain: int | None = None
    """Which pattern of sensor noise the frame has."""


@dataclass(frozen=True)
class Layer:
    """A thing and its shadow: what is under it is multiplied by `keep`, and then `add` is added."""

    keep: Image
    add: Image
    anchor: Point

    def lay(self, canvas: Image, place: Point, blur: Point = 0) -> None:
        corner = place - self.anchor
        if shared := overlap(canvas, self.keep, corner.real, corner.imag):
            there, here = shared
            keep, add = self.keep[here], self.add[here]
            if abs(blur) > 2:
                box = 1 + int(abs(blur.real)), 1 + int(abs(blur.imag))
                keep, add = cv2.blur(keep, box), cv2.blur(add, box)
            canvas[there] = cv2.add(cv2.multiply(canvas[there], keep, scale=1 / 255), add)


def _layer(sprite: Sprite, fall: Point, softness: float, shade: float, shadow_only: bool = False) -> Layer:
    rim = math.ceil(abs(fall) + 2 * softness) + 2
    height, width = sprite.alpha.shape
    x, y = round(sprite.anchor[0]) + rim, round(sprite.anchor[1]) + rim
    keep = np.ones((height + 2 * rim, width + 2 * rim, 3), np.float32)
    add = np.zeros_like(keep)
    cast_shadow(keep, sprite, x, y, (fall.real, fall.imag), softness, shade)
    if not shadow_only:
        paste(keep, Sprite(np.zeros_like(sprite.colour), sprite.alpha, sprite.anchor), x, y)
        paste(add, sprite, x, y)
    return Layer(cv2.convertScaleAbs(keep, alpha=255), cv2.convertScaleAbs(add, alpha=255), complex(x, y))


@dataclass
class Painter:
    look: Look
    size: tuple[int, int]
    seed: int
    _still: tuple[tuple[Pose, ...], Image] | None = None
    _last: tuple[Moment, Image] | None = None
    _drawn: dict[Pose, Layer] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._hand = lru_cache(8)(self._draw_hand)
        self._whirl = lru_cache(2 * WHIRLS)(self._draw_whirl)

    @property
    def finger(self) -> float:
        """A finger's width."""
        return 0.8 * min(self.size) / DICE_ACROSS

    def paint(self, moment: Moment) -> Image:
        if self._last is None or self._last[0] != moment:
            picture = self._expose(moment, self._compose(moment))
            picture.flags.writeable = False
            self._last = moment, picture
        return self._last[1]

    def _compose(self, moment: Moment) -> Image:
        corner = self.look.slack * (1 + 1j) + moment.camera
        left, top = round(corner.real), round(corner.imag)
        still = self._with_still_dice(tuple(pose for pose in moment.poses if pose.velocity is None))
        canvas = still[top : top + self.size[1], left : left + self.size[0]].copy()
        for pose in moment.poses:
            if pose.velocity is not None:
                self._die(pose).lay(canvas, pose.place - moment.camera)
        if hand := moment.hand:
            layer = self._hand(hand.heading, hand.shadow_only)
            layer.lay(canvas, hand.tips - moment.camera, hand.velocity * SHUTTER)
        return canvas

    def _expose(self, moment: Moment, picture: Image) -> Image:
        if moment.covered:
            picture[:] = 4, 4, 12
        elif moment.gain != 1:
            picture = cv2.convertScaleAbs(picture, alpha=moment.gain)
        if moment.grain is not None:
            start = moment.grain % 64
            picture = cv2.addWeighted(picture, 1, self._noise[start : start + self.size[1]], 1, -16)
        return picture

    def _with_still_dice(self, poses: tuple[Pose, ...]) -> Image:
        if self._still is None or self._still[0] != poses:
            self._drawn = {pose: self._drawn.get(pose) or self._die(pose) for pose in poses}
            canvas = self.look.surface.copy()
            # Those nearest the lamp go first, so that their shadows fall beside the others and not on them.
            for pose in sorted(poses, key=lambda pose: (pose.place / self._fall).real):
                self._drawn[pose].lay(canvas, pose.place + self.look.slack * (1 + 1j))
            self._still = poses, canvas
        return self._still[1]

    def _die(self, pose: Pose) -> Layer:
        size = pose.dice.size
        if isinstance(pose.rotation, int):
            sprite = self._whirl(pose.dice, pose.rotation % WHIRLS)
        else:
            aside = (pose.place - complex(*self.size) / 2) / max(self.size) * 0.45
            sprite = draw_die(pose.dice.style, pose.rotation, size, self.look.light, (aside.real, aside.imag))
        blur = (pose.velocity or 0) * SHUTTER
        fall = self._fall * size * (0.5 + pose.height)
        return _layer(smear(sprite, blur.real, blur.imag), fall, size * 0.08, self.look.shade)

    def _draw_whirl(self, dice: DiceSet, number: int) -> Sprite:
        rotation = cv2.Rodrigues(self._rng(number).normal(0, 2, 3))[0]
        return draw_die(dice.style, rotation, dice.size * 1.05, self.look.light)

    def _draw_hand(self, heading: Point, shadow_only: bool) -> Layer:
        angle = math.atan2(heading.imag, heading.real)
        arm = 1.25 * abs(self.size[0] * heading.real + self.size[1] * heading.imag * 1j) / self.finger + 6
        sprite = draw_hand(self._rng(round(10 * angle) + 100), self.finger, angle, arm)
        return _layer(sprite, self._fall * self.finger * 2, self.finger * 0.3, self.look.shade, shadow_only)

    def _rng(self, purpose: int) -> Generator:
        """Chance that does not depend on which frames were painted before."""
        return np.random.default_rng((self.seed, purpose))

    @cached_property
    def _fall(self) -> Point:
        """Where the shadow of something one pixel high falls."""
        x, y, z = self.look.light.toward
        return -complex(x, y) / z

    @cached_property
    def _noise(self) -> Image:
        noise = self._rng(200).normal(16.5, 2.5, (self.size[1] + 64, self.size[0], 3))
        return noise.clip(0, 32).astype(np.uint8)
