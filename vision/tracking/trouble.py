"""Pictures from which nothing can be read, and what to tell the players."""

from statistics import median

from vision.advice import edge_width
from vision.motion.thumbnail import Thumbnail
from vision.reading import Die, Doubt, Image
from vision.tray import Throw

DARK = "The camera sees only darkness. Uncover the lens or turn on a light; until then, tap the dice in."
GLARE = "The camera is dazzled. Turn the lamp away from the lens and the tray; until then, tap the dice in."
BLOCKED = "Something is in front of the camera. Uncover the lens; until then, tap the dice in."
RESIZED = "The camera's picture has changed size. Dice that lie there now are not scored; throw them again."
SHAKY = "The picture will not hold still. Stand the camera on something firm; until then, tap the dice in."
SMALL = "The dice are too small to read. Bring the camera closer; until then, tap the dice in."
BLURRED = "The dice are too blurred to read. Wipe or refocus the lens; until then, tap the dice in."

DARKEST = 28  # the level of the brightest spot in a picture that is too dark
GLARING = 250  # and that of the darkest in one that is too bright
SMALLEST = 16  # pixels across a die that can be read
SOFTEST = 0.2  # the width of its sharpest edges, in sides, which is also that of a pip


def bad_light(picture: Thumbnail) -> str | None:
    if picture.colours.max() < DARKEST:
        return DARK
    return GLARE if picture.colours.min() > GLARING else None


def what_landed(throw: Throw) -> list[Die | Doubt]:
    return [*throw.new, *(doubt for doubt in throw.doubts if doubt.size)]


def bad_dice(image: Image, throw: Throw) -> str | None:
    """Why nothing of this throw can be trusted, if that is the camera's fault."""
    landed = what_landed(throw)
    if not landed or any(not die.doubt and die.size >= SMALLEST for die in throw.dice):
        return None
    if median(each.size for each in landed) < SMALLEST:
        return SMALL
    return BLURRED if median(edge_width(image, each) for each in landed) > SOFTEST else None
