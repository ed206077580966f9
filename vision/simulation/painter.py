"""Paints a moment at the tray. Games have many frames, so it works in bytes and keeps what lies still."""

import math
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.simulation.arm import Arm, draw_arm
from vision.simulation.layer import Layer, layer_of
from vision.simulation.moment import Lighting, Moment, Point, Pose, Shape
from vision.simulation.render.die import draw_die
from vision.simulation.render.hand import draw_hand
from vision.simulation.render.sprite import Sprite, smear
from vision.simulation.room import heavy_grain, lamp_light
from vision.simulation.tray_style import DICE_ACROSS, DiceSet, TrayStyle

SHUTTER = 1 / 80  # seconds
WHIRLS = 12  # how many drawings stand in for all dice that turn too fast to follow
BLURRED = 2.5  # pixels of blur, past which a quick painter draws a die at half its size


@dataclass
class Painter:
    look: TrayStyle
    size: tuple[int, int]
    seed: int
    grain: float = 0.0
    quick: bool = False
    _still: tuple[tuple[Pose, ...], Image] | None = None
    _last: tuple[Moment, Image] | None = None
    _drawn: dict[Pose, Layer] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._hand = lru_cache(8)(self._draw_hand)
        self._arm = lru_cache(16)(self._draw_arm)
        self._turned_arm = lru_cache(4)(self._turn_arm)
        self._lamp = lru_cache(2)(self._draw_lamp)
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
        still = self._with_still_dice(tuple(pose for pose in moment.poses if pose.velocity is None))
        slack = self.look.slack * (1 + 1j)
        corner = slack + moment.camera
        if moment.sway or moment.turn:
            canvas = self._with_moving_things(still.copy(), moment, -slack)
            middle = slack + complex(*self.size) / 2
            view = cv2.getRotationMatrix2D((middle.real, middle.imag), moment.turn, 1)
            view[:, 2] -= np.array([(corner + moment.sway).real, (corner + moment.sway).imag])
            return cv2.warpAffine(canvas, view, self.size, borderMode=cv2.BORDER_REPLICATE)
        left, top = round(corner.real), round(corner.imag)
        canvas = still[top : top + self.size[1], left : left + self.size[0]].copy()
        return self._with_moving_things(canvas, moment, moment.camera)

    def _with_moving_things(self, canvas: Image, moment: Moment, corner: Point) -> Image:
        for pose in moment.poses:
            if pose.velocity is not None:
                self._die(pose).lay(canvas, pose.place - corner)
        for hand in filter(None, (moment.resting, moment.hand)):
            if hand.player is None and hand.shape == "open":
                layer = self._hand(hand.heading, hand.shadow_only)
            else:
                layer = self._turned_arm(hand.player or 0, hand.shape, hand.heading, hand.shadow_only)
            layer.lay(canvas, hand.tips - corner, hand.velocity * SHUTTER)
        return canvas

    def _expose(self, moment: Moment, picture: Image) -> Image:
        """Works in place, as the picture is a new one."""
        if moment.lighting != "usual":
            cv2.multiply(picture, self._lamp(moment.lighting), picture, scale=1 / 128)
        if moment.covered:
            picture[:] = 4, 4, 12
        elif moment.gain != 1:
            cv2.convertScaleAbs(picture, picture, alpha=moment.gain)
        if moment.grain is not None:
            start = 3 * moment.grain if self.grain else moment.grain % 64 * picture[0].size
            up, down = (noise[start : start + picture.size].reshape(picture.shape) for noise in self._noise)
            cv2.subtract(cv2.add(picture, up, picture), down, picture)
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
        blur = (pose.velocity or 0) * SHUTTER
        if self.quick and abs(blur) > BLURRED:
            return self._draw_die(pose, pose.dice.size / 2, blur / 2).doubled()
        return self._draw_die(pose, pose.dice.size, blur)

    def _draw_die(self, pose: Pose, size: float, blur: Point) -> Layer:
        if isinstance(pose.rotation, int):
            sprite = self._whirl(pose.dice, size, pose.rotation % WHIRLS)
        else:
            aside = (pose.place - complex(*self.size) / 2) / max(self.size) * 0.45
            sprite = draw_die(pose.dice.style, pose.rotation, size, self.look.light, (aside.real, aside.imag))
        fall = self._fall * size * (0.5 + pose.height)
        return layer_of(smear(sprite, blur.real, blur.imag), fall, size * 0.08, self.look.shade)

    def _draw_whirl(self, dice: DiceSet, size: float, number: int) -> Sprite:
        rotation = cv2.Rodrigues(self._rng(number).normal(0, 2, 3))[0]
        return draw_die(dice.style, rotation, size * 1.05, self.look.light)

    def _draw_hand(self, heading: Point, shadow_only: bool) -> Layer:
        angle = math.atan2(heading.imag, heading.real)
        arm = 1.25 * abs(self.size[0] * heading.real + self.size[1] * heading.imag * 1j) / self.finger + 6
        sprite = draw_hand(self._rng(round(10 * angle) + 100), self.finger, angle, arm)
        return layer_of(sprite, self._fall * self.finger * 2, self.finger * 0.3, self.look.shade, shadow_only)

    def _draw_arm(self, player: int, shape: Shape) -> Arm:
        """At half its size, which is as fine as a hand is drawn."""
        length = math.hypot(*self.size) + 6 * self.finger
        return draw_arm(self._rng(300 + player), self.finger / 2, shape, length / 2)

    def _turn_arm(self, player: int, shape: Shape, heading: Point, shadow_only: bool) -> Layer:
        arm, fall = self._arm(player, shape), self._fall * self.finger
        return arm.layer(heading, fall, self.finger * 0.15, self.look.shade, shadow_only).doubled()

    def _draw_lamp(self, lighting: Lighting) -> Image:
        return lamp_light(self._rng(201), self.size, lighting)

    def _rng(self, purpose: int) -> Generator:
        """Chance that does not depend on which frames were painted before."""
        return np.random.default_rng((self.seed, purpose))

    @cached_property
    def _fall(self) -> Point:
        """Where the shadow of something one pixel high falls."""
        x, y, z = self.look.light.toward
        return -complex(x, y) / z

    @cached_property
    def _noise(self) -> tuple[Image, Image]:
        """What is added to the pixels and what is taken from them. Each frame has another stretch of it."""
        shape = self.size[1] + 64, self.size[0], 3
        if self.grain:
            noise = heavy_grain(self._rng(200), self.size[0] * self.size[1] + 2**16, self.grain)
        else:
            noise = self._rng(200).normal(16.5, 2.5, shape).clip(0, 32).astype(np.int16).ravel() - 16
        return noise.clip(0, 255).astype(np.uint8), (-noise).clip(0, 255).astype(np.uint8)
