"""The card of Combination Station: what five dice are worth in each box."""

from collections.abc import Collection
from functools import cache

from companion.rules.moves import Faces

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = (
    "three-of-a-kind",
    "four-of-a-kind",
    "full-house",
    "small-straight",
    "large-straight",
    "five-of-a-kind",
    "chance",
)
BOXES = UPPER + LOWER
FIXED = {"full-house": 25, "small-straight": 30, "large-straight": 40, "five-of-a-kind": 50}
UPPER_GOAL = 63
UPPER_BONUS = 35
JOKER_BONUS = 100


def box_label(box: str) -> str:
    return "Combination Station" if box == "five-of-a-kind" else box.replace("-", " ").capitalize()


def longest_run(faces: Faces) -> int:
    marks = "".join("x" if face in faces else " " for face in range(1, 7))
    return max(map(len, marks.split()))


@cache
def box_worth(box: str, faces: Faces, joker: bool = False) -> int:
    """What five sorted dice score in a box. A joker fits every lower box."""
    if box in UPPER:
        face = UPPER.index(box) + 1
        return face * faces.count(face)
    counts = sorted(map(faces.count, set(faces)))
    fits = {
        "three-of-a-kind": counts[-1] >= 3,
        "four-of-a-kind": counts[-1] >= 4,
        "full-house": counts == [2, 3],
        "small-straight": longest_run(faces) >= 4,
        "large-straight": longest_run(faces) == 5,
        "five-of-a-kind": counts == [5],
        "chance": True,
    }
    return FIXED.get(box, sum(faces)) if joker or fits[box] else 0


def is_joker(faces: Faces, filled: Collection[str], jokers: bool) -> bool:
    return jokers and len(set(faces)) == 1 and "five-of-a-kind" in filled


def open_boxes(faces: Faces, filled: Collection[str], jokers: bool) -> dict[str, int]:
    """The boxes that these five dice may go in, with their worth there. Bonuses are not included."""
    empty = [box for box in BOXES if box not in filled]
    if joker := is_joker(faces, filled, jokers):
        own = UPPER[faces[0] - 1]
        empty = [own] if own in empty else [box for box in empty if box in LOWER] or empty
    return {box: box_worth(box, faces, joker) for box in empty}
