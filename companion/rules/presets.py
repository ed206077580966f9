"""Well-known rule sets, under the names that they are sold or known by."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.rules.options import Value


class Preset(NamedTuple):
    title: str
    game: str
    options: Mapping[str, Value]
    other_names: tuple[str, ...] = ()


_BIG_COMBINATIONS: dict[str, Value] = {
    "straight": 1500,
    "three-pairs": 1500,
    "opening": 500,
    "finish": "final-round",
}

PRESETS = (
    Preset(
        "Boxed Farkle",
        "farkle",
        {
            "three-ones": 300,
            "multiples": "fixed",
            "four-and-pair": 1500,
            "two-triples": 2500,
            **_BIG_COMBINATIONS,
        },
    ),
    Preset("Ten Thousand with straights", "farkle", {"multiples": "double", **_BIG_COMBINATIONS}),
    Preset(
        "Tavern dice (as in Kingdom Come)",
        "farkle",
        {"target": 4000, "multiples": "double", "low-straight": 500, "high-straight": 750, "straight": 1500},
        ("Tavern dice", "Kingdom Come"),
    ),
    Preset(
        "Five Thousand",
        "farkle",
        {
            "dice": 5,
            "target": 5000,
            "low-straight": 1500,
            "high-straight": 1500,
            "opening": 350,
            "finish": "final-round",
        },
        ("5000",),
    ),
    Preset("Yahtzee with bonus and jokers", "combination-station", {"jokers": True}),
    Preset("Kniffel", "combination-station", {}),
    Preset("Left Center Right, three chips", "rolling-riches", {"tokens": 3, "most-dice": 3}),
    Preset(
        "Liar's Dice, lose one die (as in Perudo)",
        "bluffers-dice",
        {"loss": "one"},
        ("Liar's Dice, lose one die", "Perudo"),
    ),
)
