"""What room light and a cheap camera do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.simulation.render.textures import between, noise, tinted


def photograph(rng: Generator, canvas: Image, size: float) -> Image:
    """The canvas in bytes, under any light. Blur is bounded by `size`, the side of its dice."""
    height, width = canvas.shape[:2]
    light = 1 + rng.uniform(0, 0.2) * noise(rng, width, height, between(rng, 60, 250))
    if rng.random() < 0.2:
        edge = (noise(rng, width, height, 130) * between(rng, 2, 40)).clip(0, 1)
        light *= 1 - rng.uniform(0.25, 0.7) * edge
    gain = between(rng, 0.3, 0.7) if rng.random() < 0.15 else between(rng, 0.7, 1.35)
    gain *= max(0.6 / max(float(np.percentile(canvas[::3, ::3], 98)), 0.2), 1)  # automatic exposure
    warmth, green = rng.normal(0.03, 0.13), rng.normal(0, 0.04)
    canvas = canvas * tinted(light * gain, (1 - warmth, 1 + green, 1 + 0.6 * warmth))
    if rng.random() < 0.25:
        veil = noise(rng, width, height, between(rng, 40, 200)).clip(0, 2) * rng.uniform(0.03, 0.2) * gain
        canvas += cv2.cvtColor(veil, cv2.COLOR_GRAY2BGR)
    blur = size * (between(rng, 0.025, 0.07) if rng.random() < 0.25 else between(rng, 0.008, 0.025))
    canvas = cv2.GaussianBlur(canvas, (0, 0), max(blur, 0.3))
    if rng.random() < 0.1:  # a shaking hand
        canvas = cv2.blur(canvas, (3, 1) if size < 35 else (5, 1))
    if rng.random() < 0.6:
        speckle = noise(rng, width, height, rng.uniform(1, 2)) * between(rng, 0.003, 0.035) * gain**0.5
        canvas += cv2.merge([speckle, np.roll(speckle, int(rng.integers(2)) * 7, 0), speckle])
    tones = np.linspace(0, 1, 256) ** between(rng, 0.7, 1.45)
    tones += rng.uniform(0, 0.7) * (tones * tones * (3 - 2 * tones) - tones) * (gain > 0.7)
    picture = cv2.LUT(cv2.convertScaleAbs(np.maximum(canvas, 0), alpha=255), (tones * 255).astype(np.uint8))
    if rng.random() < 0.3:
        halo = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + halo, cv2.GaussianBlur(picture, (0, 0), 1.3), -halo, 0)
    if rng.random() < 0.1:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    if rng.random() < 0.55:
        packed = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 96))))[1]
        picture = cv2.imdecode(packed, cv2.IMREAD_COLOR)
    return picture
