"""Pictures from which nothing can be read."""

from vision.motion.thumbnail import Thumbnail

DARK = "The camera sees only darkness. Uncover the lens or turn on a light; until then, tap the dice in."
GLARE = "The camera is dazzled. Turn the lamp away from the lens and the tray; until then, tap the dice in."
BLOCKED = "Something is in front of the camera. Uncover the lens; until then, tap the dice in."
RESIZED = "The camera's picture has changed size. Dice that lie there now are not scored; throw them again."

DARKEST = 28  # the level of the brightest spot in a picture that is too dark
GLARING = 250  # and that of the darkest in one that is too bright


def bad_light(picture: Thumbnail) -> str | None:
    if picture.colours.max() < DARKEST:
        return DARK
    return GLARE if picture.colours.min() > GLARING else None
