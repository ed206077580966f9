"""A card as TOML: reading it with every check, and writing it. docs/tinker/cards.md gives the format."""

import json
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any
from unicodedata import category

from companion.rules.cards.card import Box, Card
from companion.rules.moves import FACES
from companion.rules.options import Option, flag, number
from companion.rules.words import Refused, hint, listed, many_dice, quoted, slug

VERSION = 1
MAX_CARD = 20_000  # characters
MAX_BOXES = 30
MAX_NAME = 30
MAX_BLURB = 120

SIZES = (
    number("dice", "Dice", "How many dice you play with.", 5, 2, 8),
    number("rolls", "Rolls", "The most rolls in a turn.", 3, 1, 6),
)
RULES = (
    number("bonus", "Bonus", "Points for doing well in the upper boxes.", 0, 0, 1000, 5),
    number("bonus-at", "Bonus at", "What the upper boxes must add up to for the bonus.", 0, 0, 1000),
    flag("forced", "Top to bottom", "You must fill the boxes in order, from the top down."),
    flag("saved-rolls", "Saved rolls", "Rolls that you do not use are yours for any later turn."),
    flag("served-wins", "Served wins", "All dice alike on a turn's first roll win the game at once."),
    flag(
        "jokers", "Jokers", "All dice alike a second time can earn 100 extra, and can fill a different box."
    ),
)
BOX_VALUES = (
    number("face", "Face", "An upper box adds up the dice that show this.", 0, 0, 6),
    number("points", "Points", "What the box scores. With 0, the dice are added up.", 0, 0, 1000),
    flag("all-dice", "Add all the dice", "Add up all the dice, and not only those that fit."),
    number("served", "Served", "Extra points in a turn of one roll.", 0, 0, 1000),
)


class CardRefused(Refused):
    """`key` is the place of the mistake, such as `dice` or `boxes.pair.alike`.

    `in_a_form` is for a `why` that speaks of TOML, which the page's form does not show.
    """

    def __init__(self, key: str, why: str, in_a_form: str = "") -> None:
        super().__init__(f"{quoted(key, 80)} {why}")
        self.key, self.why = key, in_a_form or why


def read_card(text: str) -> Card:
    if len(text) > MAX_CARD:
        raise Refused(f"This is too long for a card, which has at most {MAX_CARD:,} characters.")
    try:
        return card_of(tomllib.loads(text))
    except Refused:
        raise
    except (ValueError, RecursionError) as error:
        remedy = 'Write each key and box once, and put text in "straight quotes".'
        raise Refused(f"This is not valid TOML: {error}. {remedy}") from None


def card_of(given: Mapping[str, Any]) -> Card:
    """The card of a file's keys and values."""
    if str(given.get("version", VERSION)) != str(VERSION):
        raise CardRefused("version", f"must be {VERSION}. Upgrade dice-companion to read a later card.")
    numbers = (*SIZES, *RULES)
    data = _keys(given, "", ("version", "title", "blurb", *(it.name for it in numbers), "options", "boxes"))
    title, values = _text("title", data.get("title"), MAX_NAME), _values(data, "", numbers)
    blurb = _text("blurb", data["blurb"], MAX_BLURB) if data.get("blurb") else ""
    boxes, options = data.get("boxes"), data.get("options", [])
    if not isinstance(boxes, dict) or not 1 <= len(boxes) <= MAX_BOXES:
        raise CardRefused("boxes", f"needs 1 to {MAX_BOXES} boxes, each on a line below [boxes].")
    known = [it.name for it in RULES]
    if not isinstance(options, list) or any(name not in known for name in options):
        raise CardRefused("options", f"needs a list of any of {listed(known)}.")
    read = tuple(_box(name, box, values["dice"]) for name, box in boxes.items())
    card = Card(title, read, blurb, options=tuple(dict.fromkeys(options)), **values)
    _check_together(card)
    return card


def _box(typed: str, given: object, dice: int) -> Box:
    at = f"boxes.{typed}"
    name = slug(_text(at, typed, MAX_NAME))
    if not all(category(it)[0] in "LMN" or it in "-'+" for it in name) or not name[0].isalnum():
        raise CardRefused(at, "needs a name of letters, digits, spaces and hyphens. A label can be any text.")
    if not isinstance(given, dict):
        remedy = "needs its rules in braces, such as { alike = [3] }. A key of the card goes above [boxes]."
        raise CardRefused(at, remedy)
    data = _keys(given, f"{at}.", ("label", "alike", "straights", "after", *(it.name for it in BOX_VALUES)))
    alike, runs = data.get("alike", []), data.get("straights", [])
    if not _is_list_of(alike, range(1, dice + 1), len(FACES)) or sum(alike) > dice:
        raise CardRefused(
            f"{at}.alike",
            f"needs a list of sizes that {many_dice(dice)} can fill, such as [2].",
            f"must fit in {many_dice(dice)}.",
        )
    if (
        not isinstance(runs, list)
        or len(runs) > 20
        or not all(it and _is_list_of(it, FACES, dice) for it in runs)
    ):
        example = "[[1, 2], [2, 3]]"
        raise CardRefused(
            f"{at}.straights",
            f"needs up to 20 lists of at most {dice} faces, such as {example}.",
            f"must be at most 20, each of 1 to {dice} dice.",
        )
    box = Box(
        name,
        _text(f"{at}.label", data.get("label", typed if typed != name else _label_of(name)), MAX_NAME),
        alike=tuple(sorted(alike, reverse=True)),
        straights=tuple(tuple(sorted(run)) for run in runs),
        after=slug(_text(f"{at}.after", data["after"], MAX_NAME)) if data.get("after") else "",
        **_values(data, f"{at}.", BOX_VALUES),
    )
    if sum(map(bool, (box.face, box.alike, box.straights))) > 1:
        raise CardRefused(at, "can have only one of face, alike and straights. Take the others away.")
    if sum(map(bool, (box.face, box.points, box.all_dice))) > 1:
        raise CardRefused(at, "can have only one of face, points and all-dice. Take the others away.")
    return box


def _check_together(card: Card) -> None:
    above: list[str] = []
    for box in card.boxes:
        if box.name in above or box.label in (card.by_name[name].label for name in above):
            raise CardRefused(f"boxes.{box.name}", "is on the card twice. Give each box a name of its own.")
        if box.after and box.after not in above:
            raise CardRefused(
                f"boxes.{box.name}.after",
                "needs the name of a box above this one.",
                "must be a box above this one.",
            )
        above.append(box.name)
    most = most_upper(card)
    if card.bonus and not most:
        raise CardRefused(
            "bonus",
            "needs upper boxes, such as ones = { face = 1 }. Add them, or take it away.",
            "needs a box for one face. Add one, or set the bonus to 0.",
        )
    if card.bonus and not 0 < card.bonus_at <= most:
        raise CardRefused("bonus-at", f"needs a number from 1 to {most}, which the upper boxes can reach.")
    if card.bonus_at and not card.bonus:
        raise CardRefused(
            "bonus", "needs the points that reaching bonus-at earns. Add it, or take that away."
        )
    if not card.bonus and {"bonus", "bonus-at"} & set(card.options):
        raise CardRefused("options", "can offer the bonus only on a card that has one.")
    if (card.jokers or "jokers" in card.options) and not card.joker_box:
        key = "jokers" if card.jokers else "options"
        raise CardRefused(
            key,
            f"can have jokers only on a card with a box of alike = [{card.dice}].",
            f"needs a box for {card.dice} alike, or there can be no jokers.",
        )


def most_upper(card: Card) -> int:
    return sum(box.face for box in card.boxes) * card.dice


def _keys(given: Mapping[str, Any], at: str, known: tuple[str, ...]) -> dict[str, Any]:
    for key in given:
        if slug(key) not in known:
            raise CardRefused(
                f"{at}{key}", f"is no key of a {'box' if at else 'card'}. {hint(slug(key), known)}"
            )
    return {slug(key): value for key, value in given.items()}


def _values(data: Mapping[str, Any], at: str, wanted: Iterable[Option]) -> dict[str, Any]:
    values = {}
    for option in wanted:
        try:
            values[option.name.replace("-", "_")] = option.read(data.get(option.name, option.default))
        except Refused:
            raise CardRefused(at + option.name, f"needs {option.takes}.") from None
    return values


def _text(key: str, given: object, most: int) -> str:
    text = " ".join(given.split()) if isinstance(given, str) else ""
    if not any(map(str.isalnum, text)):
        raise CardRefused(key, "needs words, with at least one letter or digit.")
    if len(text) > most:
        raise CardRefused(key, f"is too long. Use at most {most} characters.")
    if not text.replace("\u200d", "").isprintable():  # that one joins emoji
        raise CardRefused(key, "has a character that cannot be shown. Type it again.")
    return text


def _is_list_of(given: object, allowed: Iterable[int], most: int) -> bool:
    return (
        isinstance(given, list)
        and len(given) <= most
        and all(type(it) is int and it in allowed for it in given)
    )


def _label_of(name: str) -> str:
    return name.replace("-", " ").capitalize()


def data_of(card: Card) -> dict[str, Any]:
    """What `card_of` reads back. Empty values are left out."""

    def given(values: Mapping[str, Any]) -> dict[str, Any]:
        return {key.replace("_", "-"): value for key, value in values.items() if value}

    def box_data(box: Box) -> dict[str, Any]:
        label = "" if box.label == _label_of(box.name) else box.label
        lists = {"alike": list(box.alike), "straights": list(map(list, box.straights))}
        return given(box._asdict() | lists | {"name": "", "label": label})

    values = {it.name: getattr(card, it.name.replace("-", "_")) for it in (*SIZES, *RULES)}
    heading = {
        "version": VERSION,
        "title": card.title,
        "blurb": card.blurb,
        **values,
        "options": list(card.options),
    }
    return given(heading) | {"boxes": {box.name: box_data(box) for box in card.boxes}}


def write_card(card: Card) -> str:
    def pair(key: str, value: object) -> str:
        if isinstance(value, dict):
            written = f"{{ {', '.join(pair(*it) for it in value.items())} }}" if value else "{}"
        else:
            written = json.dumps(value, ensure_ascii=False)
        plain = key.isascii() and key.replace("-", "").isalnum()
        return f"{key if plain else json.dumps(key, ensure_ascii=False)} = {written}"

    *heading, (_, boxes) = data_of(card).items()
    return "\n".join([*(pair(*it) for it in heading), "[boxes]", *(pair(*it) for it in boxes.items()), ""])
