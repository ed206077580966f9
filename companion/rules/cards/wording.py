"""A card in words: its rule sheet, and the everyday names of its boxes."""

import re

from companion.rules.cards.card import JOKER_BONUS, Box, Card
from companion.rules.words import listed, many, many_dice, number_word, slug, spaced

SAME_BOX = (
    ("ones", "aces", "one", "ace", "1s"),
    ("twos", "deuces", "two", "2s"),
    ("threes", "treys", "three", "3s"),
    ("fours", "four", "4s"),
    ("fives", "five", "5s"),
    ("sixes", "six", "6s"),
    ("pair", "one-pair", "two-of-a-kind"),
    ("two-pairs", "two-pair"),
    ("three-pairs", "three-pair"),
    ("three-of-a-kind", "three-kind", "trips", "triple"),
    ("four-of-a-kind", "four-kind", "quads", "poker"),
    ("full-house", "house", "full"),
    ("small-straight", "little-straight", "sm-straight", "short-straight", "low-straight"),
    ("large-straight", "big-straight", "lg-straight", "long-straight", "high-straight"),
    ("castle", "villa"),
    ("chance", "choice"),
    ("maxi-yatzy", "six-of-a-kind"),
    ("maxi-yatzy", "yatzy", "yacht", "generala", "five-of-a-kind", "yahtzee", "yatzee", "kniffel"),
)
"""Any name of a row means the first of that row which is on the card."""


def _key(typed: str) -> str:
    """The same for "3 of a Kind" and "three-of-a-kind"."""
    words = re.sub(r"\b[1-9]\b(?!['\u2019])", lambda digit: number_word(int(digit[0])), slug(typed))
    return "".join(filter(str.isalnum, words))


def find_box(card: Card, typed: str) -> Box | None:
    if typed in card.by_name:
        return card.by_name[typed]
    known = {_key(name): box for box in card.boxes for name in (box.label, box.name)}
    rows = ([_key(name) for name in row] for row in SAME_BOX)
    names = [_key(typed), *(name for row in rows if _key(typed) in row for name in row)]
    return next((known[name] for name in names if name in known), None)


def is_a_known_box(typed: str) -> bool:
    """Whether other cards have it, so that it is no slip for a box of this one."""
    return any(_key(typed) == _key(name) for row in SAME_BOX for name in row)


def rules_of(card: Card) -> list[str]:
    upper = [box for box in card.boxes if box.face]
    dice, alike = many_dice(card.dice), f"{number_word(card.dice)} of a kind"
    turn = f"Roll {dice} once."
    if card.rolls > 1 or card.saved_rolls:
        turn = (
            f"Roll {dice}, up to {many(card.rolls, 'time')} a turn. Between rolls, keep any dice you like. "
            "You may change your mind and roll a kept die next time."
        )
    box = (
        "fill the next box on your card, from the top down"
        if card.forced
        else "choose one empty box on your card"
    )
    bonus = f" Get {card.bonus_at} or more in those boxes for a bonus of {card.bonus}." if card.bonus else ""
    rules = [
        f"{turn} Then {box}. If the dice do not fit it, you score 0 there.",
        card.saved_rolls and "Rolls that you do not use are saved, and you may add them to any later turn.",
        upper and f"In {listed(it.label for it in upper)}, add up the dice that show that number.{bonus}",
        " ".join(_box_rule(card, it) for it in card.boxes if not it.face or it.served or it.after),
        card.served_wins and f"Roll {alike} with a turn's first roll, and you win the game at once.",
    ]
    if card.jokers and card.joker_box:
        rules.append(
            f"If you roll {alike} when your {card.joker_box.label} box is already filled, it is a joker. "
            f"You get a bonus of {JOKER_BONUS} unless that box holds 0. The joker must go in the upper box "
            "for its number. If that is filled, it goes in any lower box, for that box's full score. If "
            "those are all filled, it goes in another upper box, for 0."
        )
    return [rule for rule in rules if rule and isinstance(rule, str)]


def _box_rule(card: Card, box: Box) -> str:
    first, *others = [number_word(size) for size in box.alike] or [""]
    fit = listed(map(spaced, box.straights), "or") if box.straights else first and f"{first} of a kind"
    if others:
        fit = listed([f"{first} of one number", *(f"{size} of another" for size in others)])
    what = f" ({fit})" if fit and fit != box.label.lower() else ""
    worth = box.points or ("those dice" if box.face or (fit and not box.all_dice) else "all the dice")
    served = f", and {box.served} more in a turn of one roll" if box.served else ""
    after = f", but only once {card.by_name[box.after].label} has scored" if box.after else ""
    return f"{box.label}{what} {'scores' if box.points else 'adds up'} {worth}{served}{after}."
