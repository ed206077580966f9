"""A household's own score cards: copying, checking, saving and deleting one."""

from typing import Any

from flask import Blueprint
from msgspec import Struct

from companion.rules import find_game, own_card
from companion.rules.cards import file
from companion.rules.cards.card import Card
from companion.rules.cards.game import card_of_game
from companion.store import cards, house_rules
from companion.web.bodies import body
from companion.web.current import own_cards, table
from companion.web.roles import require

routes = Blueprint("cards", __name__)


class CardBody(Struct):
    card: dict[str, Any]
    """The keys of a card's file, less its boxes."""
    boxes: list[tuple[str, dict[str, Any]]]
    """Each one's name and keys, in order."""
    replaces: str | None = None

    def read(self) -> Card:
        names = [name for name, _ in self.boxes]
        for name in (name for name in names if names.count(name) > 1):
            raise file.CardRefused(f"boxes.{name}", "is on the card twice. Give each box a name of its own.")
        return file.card_of(self.card | {"boxes": dict(self.boxes)})


@routes.get("/cards/<name>")
def to_edit(name: str) -> dict[str, Any]:
    """Any card, and what can be set on one."""
    card = file.data_of(card_of_game(find_game(name, own_cards().games)))
    fields = {"sizes": file.SIZES, "rules": file.RULES, "box": file.BOX_VALUES}
    return {
        "boxes": list(card.pop("boxes").items()),
        "card": card,
        "fields": {part: [option.describe() for option in options] for part, options in fields.items()},
        "limits": {"boxes": file.MAX_BOXES, "name": file.MAX_NAME, "blurb": file.MAX_BLURB},
    }


@routes.post("/cards/preview")
def preview() -> dict[str, Any]:
    return own_card(file.write_card(body(CardBody).read())).describe()


@routes.post("/cards")
def save() -> tuple[dict[str, Any], int]:
    sent = body(CardBody)
    if sent.replaces:
        require("owner", "change a saved card")
    with table().database.write() as db:
        game = cards.save(table().settings.storage.folder, sent.read(), sent.replaces)
        if sent.replaces:
            house_rules.follow_card(db, sent.replaces, game)
    return game.describe(), 201


@routes.post("/cards/<name>/delete")
def delete(name: str) -> dict[str, Any]:
    body(Struct)
    with table().database.write() as db:
        cards.delete(table().settings.storage.folder, name)
        house_rules.follow_card(db, name, None)
    return {}
