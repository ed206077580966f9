"""Pictures from which nothing can be read."""

from statistics import median

from vision.motion.thumbnail import Thumbnail
from vision.reading import Die, Doubt, Image
from vision.sharpness import edge_width
from vision.tray import Throw, Trouble

DARKEST = 28  # the level of the brightest spot in a picture that is too dark
GLARING = 250  # and that of the darkest in one that is too bright
SMALLEST = 16  # pixels across a die that can be read
SOFTEST = 0.2  # the width of its sharpest edges, in sides, which is also that of a pip


def bad_light(picture: Thumbnail) -> Trouble | None:
    if picture.colours.max() < DARKEST:
        return Trouble.DARK
    return Trouble.GLARE if picture.colours.min() > GLARING else None


def what_landed(throw: Throw) -> list[Die | Doubt]:
    return [*throw.new, *(doubt for doubt in throw.doubts if doubt.size)]


def bad_dice(image: Image, throw: Throw) -> Trouble | None:
    """Why nothing of this throw can be trusted, if that is the camera's fault."""
    landed = what_landed(throw)
    if not landed or any(not die.doubt and die.size >= SMALLEST for die in throw.dice):
        return None
    if median(each.size for each in landed) < SMALLEST:
        return Trouble.SMALL
    return Trouble.BLURRED if median(edge_width(image, each) for each in landed) > SOFTEST else None
