"""A household's own score cards: a TOML file each, in the data folder."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion.rules import Refused, own_card
from companion.rules.cards.card import Card
from companion.rules.cards.file import MAX_CARD, CardRefused, write_card
from companion.rules.cards.game import CardGame
from companion.rules.games import is_taken, key_of
from companion.store import NotFound
from companion.store.backups import draft_of
from companion.store.database import explained

FOLDER = "cards"
MOST = 100


class OwnCards(NamedTuple):
    by_file: dict[Path, type[CardGame]]
    faults: list[str]
    """Each names a file that is left out, and what to do about it."""

    @property
    def games(self) -> list[type[CardGame]]:
        return list(self.by_file.values())

    def file_of(self, name: str) -> Path:
        for path, game in self.by_file.items():
            if game.name == name:
                return path
        raise NotFound("That card has been deleted or renamed. Save it as a new one.")


def files(data: Path) -> list[Path]:
    return sorted((data / FOLDER).glob("[!.]*.[tT][oO][mM][lL]"))


def load(data: Path) -> OwnCards:
    found = OwnCards({}, [])
    for path in files(data):
        try:
            if len(found.by_file) == MOST:
                raise Refused(f"There can be at most {MOST} cards. Delete another first.")
            with path.open(encoding="utf-8-sig") as file:
                game = own_card(file.read(MAX_CARD + 1))
            _check_title(game.title, found.games)
            found.by_file[path] = game
        except OSError as error:
            found.faults.append(f"{path}: {error.strerror}. Check the file and its owner.")
        except UnicodeDecodeError:
            found.faults.append(f"{path}: This is not UTF-8 text. Save it as plain text in UTF-8.")
        except Refused as refused:
            found.faults.append(f"{path}: {refused}")
    return found


def save(data: Path, card: Card, replaces: str | None) -> type[CardGame]:
    """`replaces` is the name of the card that was edited, if this is no new one."""
    cards, game = load(data), own_card(write_card(card))
    _check_title(card.title, [other for other in cards.games if other.name != replaces])
    if not replaces and len(cards.games) == MOST:
        raise Refused(f"There can be at most {MOST} cards. Delete one first.")
    path = cards.file_of(replaces) if replaces else next(_free_files(data, game.name))
    with explained(path):
        path.parent.mkdir(exist_ok=True)
        with draft_of(path) as draft:
            draft.write_text(game.own_card, "utf-8")
    return game


def delete(data: Path, name: str) -> None:
    path = load(data).file_of(name)
    with explained(path):
        path.unlink()


def _check_title(title: str, others: list[type[CardGame]]) -> None:
    if is_taken(title) or any(key_of(other.title) == key_of(title) for other in others):
        raise CardRefused("title", f"is that of another game, {title}. Give this card a title of its own.")


def _free_files(data: Path, name: str) -> Iterator[Path]:
    paths = (data / FOLDER / f"{name}{f'-{number}' * (number > 1)}.toml" for number in count(1))
    return (path for path in paths if not path.exists())
