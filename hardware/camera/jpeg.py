"""JPEG frames, decoded by Pillow. Under OpenCV, libjpeg prints a warning for each frame of many webcams."""

import io
from typing import Any

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps
from numpy.typing import NDArray

MOST_PIXELS = 8192 * 4320
START = b"\xff\xd8\xff"


def decode_jpeg(data: bytes, longest: int | None = None) -> NDArray[Any] | None:
    """The upright picture, or None if it is no whole JPEG or is too large.

    With `longest`, a much larger picture is decoded at a fraction of its size that is still that long.
    """
    try:
        with PIL.Image.open(io.BytesIO(data), formats=["JPEG"]) as file:
            width, height = file.size
            if width * height > MOST_PIXELS:
                return None
            if longest:
                file.draft("RGB", (longest, 1) if width > height else (1, longest))
            PIL.ImageOps.exif_transpose(file, in_place=True)
            picture = np.asarray(file if file.mode == "RGB" else file.convert("RGB"))
    except (OSError, SyntaxError, ValueError, PIL.Image.DecompressionBombError):
        return None
    return cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)


def shrunk(image: NDArray[Any], longest: int) -> NDArray[Any]:
    scale = longest / max(image.shape[:2])
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if scale < 1 else image
