"""Ray-casts one die. Space has x to the right, y down the picture and z up from the table."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.reading import Image
from vision.simulation.render.paint import body_colours, paint_on, pip_places, waves
from vision.simulation.render.sprite import Sprite
from vision.simulation.render.style import DieStyle, plain_style, random_style

__all__ = ["DieStyle", "Light", "draw_die", "plain_style", "random_style", "resting"]

FACES = np.array([[5, 2], [4, 3], [6, 1]])
"""The face at the negative and the positive end of each of the die's own axes."""

Lean = tuple[float, float]
"""A tilt in radians, as the direction in the picture in which an upright line leans."""


@dataclass(frozen=True)
class Light:
    toward: tuple[float, float, float] = (-0.4, -0.5, 0.77)
    ambient: float = 0.5
    direct: float = 0.6
    sharpness: float = 30.0
    glare: float = 0.0
    """How much a window or lamp is mirrored in the top face."""


LAMP = Light()


def leaning(lean: Lean) -> Image:
    return cv2.Rodrigues(np.array([-lean[1], lean[0], 0.0]))[0]


def resting(face: int, spin: float) -> Image:
    """The rotation of a die that lies flat with this face up."""
    axis, positive = np.argwhere(face == FACES)[0]
    up, across = np.eye(3)[axis] * (1 if positive else -1), np.eye(3)[(axis + 1) % 3]
    turned: Image = cv2.Rodrigues(np.array([0.0, 0.0, spin]))[0] @ np.array(
        [across, np.cross(up, across), up]
    )
    return turned


def _top(rotation: Image) -> tuple[int, int]:
    """The axis that points most nearly up, and which way."""
    axis = int(np.abs(rotation[2]).argmax())
    return axis, 1 if rotation[2, axis] > 0 else -1


def top_face(style: DieStyle, rotation: Image, size: float, view: Lean) -> tuple[int, Image, Image]:
    """The face that is up, its normal as the camera sees it, and its pips in pixels from its centre."""
    axis, way = _top(rotation)
    face = int(FACES[axis, int(way > 0)])
    seen = leaning(view) @ rotation
    pips = pip_places(style, face) @ seen[:2, [(axis + 1) % 3, (axis + 2) % 3]].T * size / 2
    return face, seen[:, axis] * way, pips


def draw_die(
    style: DieStyle, rotation: Image, size: float, light: Light = LAMP, view: Lean = (0.0, 0.0)
) -> Sprite:
    """The die with sides of `size` pixels, anchored at the centre of its top face."""
    camera = leaning(view)
    seen = (camera @ rotation).astype(np.float32)
    pixel = 2 / size
    reach = np.minimum(np.abs(seen[:2]).sum(1), style.ball) / pixel + 1
    axis, way = _top(rotation)
    top = seen[:2, axis] * way / pixel
    anchor = np.ceil(reach + top)
    width, height = (anchor + np.ceil(reach - top) + 1).astype(int)
    across, down = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    plane = (np.stack([across.ravel(), down.ravel()]) + (top - anchor)[:, None]) * np.float32(pixel)
    hit, point, normal, cover = _cast(style, seen[:2].T @ plane, -seen[2], pixel)
    to_light = (rotation.T @ np.array(light.toward)).astype(np.float32)
    colours, solid = _shade(style, light, point, normal, seen[2], to_light, pixel)
    colour, alpha = np.zeros((height * width, 3), np.float32), np.zeros(height * width, np.float32)
    colour[hit], alpha[hit] = colours.T, cover * solid
    return Sprite(
        colour.reshape(height, width, 3), alpha.reshape(height, width), (float(anchor[0]), float(anchor[1]))
    )


def _length(vectors: Image) -> Image:
    length: Image = np.sqrt(np.einsum("ij,ij->j", vectors, vectors)) + np.float32(1e-6)
    return length


def _cast(style: DieStyle, start: Image, ray: Image, pixel: float) -> tuple[Image, Image, Image, Image]:
    """Which rays meet the die, where, the normal there, and how much of each pixel is covered."""
    edge, ball = np.float32(max(style.edge, 0.7 * pixel)), np.float32(style.ball)
    ray = np.where(np.abs(ray) < 1e-4, np.float32(1e-4), ray)[:, None]
    enter = ((-np.sign(ray) * np.float32(1 + pixel / 2) - start) / ray).max(0)
    enter = np.maximum(enter, -np.sqrt(np.maximum(ball**2 - _length(start) ** 2, 0)))
    point = start + ray * enter
    nearest = np.full(len(enter), 9, np.float32)
    for _ in range(6):
        gap = np.maximum(_length(np.maximum(np.abs(point) - (1 - edge), 0)) - edge, _length(point) - ball)
        nearest = np.minimum(nearest, gap)
        point += ray * (gap * (gap <= nearest))
    hit = np.flatnonzero(nearest < pixel * 0.8)
    point = point[:, hit]
    outside = np.maximum(np.abs(point) - (1 - edge), 0) * np.sign(point)
    on_ball = (0.5 + (_length(point) - ball - _length(outside) + edge) / np.float32(0.08)).clip(0, 1)
    normal = outside / _length(outside) * (1 - on_ball) + point / _length(point) * on_ball
    return hit, point, normal / _length(normal), (1 - nearest[hit] / np.float32(pixel * 0.8)).clip(0, 1)


def _on_faces(point: Image) -> tuple[Image, Image, Image]:
    """For points on the die: the axis of their face, its number, and their place on it."""
    axis, each = np.abs(point).argmax(0), np.arange(point.shape[1])
    face = FACES[axis, (point[axis, each] > 0).astype(int)]
    return axis, face, np.stack([point[(axis + 1) % 3, each], point[(axis + 2) % 3, each]])


def _shade(
    style: DieStyle, light: Light, point: Image, normal: Image, eye: Image, to_light: Image, pixel: float
) -> tuple[Image, Image]:
    """The colour of each point, and how solid it is."""
    axis, face, place = _on_faces(point)
    paint, hollow, slope = paint_on(style, face, place, pixel)
    colour = body_colours(style, point)
    pips = np.array(style.pips, np.float32).T
    if style.clear:
        colour = _seen_through(style, colour, pips, point, normal, eye, pixel)
    if style.frame:
        out = np.hypot(*place) if style.seed % 3 else np.abs(place).max(0)
        framed = (0.5 + (out - style.panel) / np.float32(pixel)).clip(0, 1)
        colour += (np.array(style.frame, np.float32)[:, None] - colour) * framed
    colour += (pips[:, face - 1] - colour) * paint
    colour *= 1 - np.float32(4 * style.rim) * hollow * (1 - hollow)
    each = np.arange(len(axis))
    normal = normal.copy()
    normal[(axis + 1) % 3, each] -= slope[0]
    normal[(axis + 2) % 3, each] -= slope[1]
    normal /= _length(normal)
    facing = np.maximum(eye @ normal, 0)
    lit = light.ambient * (0.6 + 0.4 * facing) + light.direct * np.maximum(to_light @ normal, 0)
    lit *= 1 - np.float32(0.15 * style.dish) * hollow
    halfway = (to_light + eye) / np.linalg.norm(to_light + eye)
    curved = np.maximum(hollow, np.minimum((1 - np.abs(normal).max(0)) * 12, 1))
    shine = np.maximum(halfway @ normal, 0) ** np.float32(light.sharpness) * (0.15 + 0.85 * curved)
    shine = style.gloss * (shine + 0.2 * (1 - facing) ** 3)
    if light.glare:
        shine += light.glare * facing**8 * (0.6 + 0.7 * (to_light @ point - to_light @ eye)).clip(0, 1)
    if style.streaks:
        lines = (1 - np.abs(waves(style.seed, point, 4)) * 4).clip(0, 1)
        shine += np.float32(style.streaks) * lines * (waves(style.seed + 2, point, 1.5) + 0.3).clip(0, 1)
    if style.glitter:
        flakes = waves(style.seed + 3, point, 9) + waves(style.seed + 4, point, 16)
        lit *= 1 + np.float32(style.glitter) * flakes.clip(-1.2, 3) * (1 - paint)
    return colour * lit + shine, 1 - np.float32(0.3 * style.clear) * (1 - paint) * facing


def _seen_through(
    style: DieStyle, colour: Image, pips: Image, point: Image, normal: Image, eye: Image, pixel: float
) -> Image:
    """A clear body: bright and dark panes where the light is bent, and the far faces' pips as ghosts."""
    ray = -eye[:, None] * np.float32(0.66) - normal * np.float32(0.4) + np.float32(1e-4)
    inside = point * np.float32(0.97)
    ray = np.where(np.abs(ray) < 1e-5, np.float32(1e-5), ray)
    far = inside + ray * ((np.sign(ray) - inside) / ray).min(0)
    _, face, place = _on_faces(far)
    ghost = paint_on(style, face, place, max(pixel, 0.12))[0]
    rng = np.random.default_rng(style.seed)
    panes = rng.uniform(0.3, 1.6, 7).astype(np.float32)[face] * (1.15 - 0.5 * np.abs(place).max(0) ** 4)
    if style.seed % 2:  # deeply tinted: nearly black, but for where the light gathers
        panes *= (0.55 + 0.5 * waves(style.seed, far, 1.6)).clip(0.12, 1.5)
    through = colour * panes
    through += (pips[:, face - 1] * (colour + 0.25) - through) * ghost * np.float32(rng.uniform(0.15, 0.8))
    blend: Image = colour + (through - colour) * np.float32(style.clear)
    return blend
