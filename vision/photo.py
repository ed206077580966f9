"""Opens photos as people save them."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

import cv2
import numpy as np
import pi_heif
import PIL.Image
import PIL.ImageOps

from vision.reading import Image, Reading

MOST_PIXELS = 120_000_000
LONGEST = 2560
"""A photo at least twice this long is shrunk as it is opened."""
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM", "AVIF", "HEIF")
RAW_SUFFIXES = {".arw", ".cr2", ".cr3", ".dng", ".nef", ".orf", ".raf", ".rw2"}
"""Most pass for TIFF, and would be read by the thumbnail that they begin with."""
SUFFIXES = RAW_SUFFIXES | {
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".webp", ".avif", ".heic", ".heif", ".hif"),
    *(".bmp", ".tif", ".tiff", ".gif", ".ppm", ".pgm", ".pnm", ".jp2", ".jxl"),
}
"""Of photos, whether or not they can be read."""

pi_heif.register_heif_opener()
PIL.Image.MAX_IMAGE_PIXELS = None  # MOST_PIXELS takes its place


class BadPhoto(Exception):
    """Says what is wrong with a file, and the remedy."""


@dataclass(frozen=True)
class Photo:
    image: Image
    """Upright, and perhaps smaller than in the file."""
    shrunk: float

    def at_full_size(self, reading: Reading) -> Reading:
        """A reading of `image`, in the pixels of the file."""
        by = self.shrunk
        return Reading(
            tuple(replace(die, x=die.x * by, y=die.y * by, size=die.size * by) for die in reading.dice),
            tuple(replace(it, x=it.x * by, y=it.y * by, size=it.size * by) for it in reading.doubts),
        )


def open_photo(source: Path | IO[bytes]) -> Photo:
    """A file that is given open must be able to seek, and is left open."""
    if isinstance(source, Path) and source.suffix.lower() in RAW_SUFFIXES:
        raise BadPhoto("a raw photo, which cannot be read. Save it as JPEG or PNG.")
    try:
        with PIL.Image.open(source, formats=FORMATS) as file:
            return _decoded(file)
    except FileNotFoundError:
        raise BadPhoto("no such file. Check the name.") from None
    except (IsADirectoryError, PermissionError):  # Windows gives the second for a folder too
        if isinstance(source, Path) and source.is_dir() and os.access(source, os.R_OK):
            raise BadPhoto("this folder holds no photos. Name one with JPEG or PNG files in it.") from None
        raise BadPhoto("not allowed to read it. Check the file's permissions.") from None
    except PIL.UnidentifiedImageError:
        if (source.stat().st_size if isinstance(source, Path) else source.seek(0, os.SEEK_END)) == 0:
            raise BadPhoto("the file is empty. Copy or take the photo again.") from None
        raise BadPhoto("not an image that can be read. Save it as JPEG or PNG.") from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise BadPhoto("the image is cut short or damaged. Copy or take the photo again.") from None


def _decoded(file: PIL.Image.Image) -> Photo:
    width, height = file.size
    if width * height > MOST_PIXELS:
        raise BadPhoto(
            f"{width} x {height} is over the limit of {MOST_PIXELS // 10**6} megapixels. Save a smaller copy."
        )
    longest = max(width, height)
    shrink = max(longest // LONGEST, 1)
    file.draft("RGB", (max(width // shrink, 1), max(height // shrink, 1)))
    PIL.ImageOps.exif_transpose(file, in_place=True)
    if file.mode.startswith("I"):  # 16 bits of grey, which converting would clip
        file = PIL.Image.fromarray((np.asarray(file) >> 8).astype(np.uint8))
    if file.mode != "RGB":
        file = file.convert("RGBA").convert("RGB")
    if (shrink := max(file.size) // LONGEST) > 1:
        file = file.reduce(shrink)
    return Photo(cv2.cvtColor(np.asarray(file), cv2.COLOR_RGB2BGR), longest / max(file.size))
