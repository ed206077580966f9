"""Which dice were kept, told from the dice that were picked up to be thrown again."""

from collections import Counter
from typing import NamedTuple

from companion.play.messages import Message, message_of
from companion.play.pending_roll import PendingRoll, faces_of, in_play
from companion.rules import Game, Move, Refused
from companion.rules.moves import BANK


class RollOption(NamedTuple):
    """A way to the next roll of this turn."""

    keep: Move | None
    """Or any other choice that leads to a roll, such as the tiles to shut."""
    label: str
    due: int
    thrown: Counter[int]
    """The faces that are picked up for it."""
    held: Counter[int]
    """Those that may lie where they are."""

    @property
    def moves(self) -> tuple[Move, ...]:
        return (self.keep,) if self.keep else ()


def roll_options(game: Game) -> list[RollOption]:
    """Every way for the player who is due to roll, the best keep first."""
    faces = in_play(game)

    def way(keep: Move | None, label: str, after: Game) -> RollOption:
        # Of any choice but a keep, the dice say nothing.
        loose = Counter(() if keep and keep.kind != "keep" else after.loose)
        # With none loose, as on hot dice, the dice are all thrown and it is no matter which left when.
        return RollOption(keep, label, after.dice_due, loose, faces - loose)

    keeps = (choice for choice in game.choices() if choice.then_roll and choice.move != BANK)
    ways = [way(choice.move, choice.label, game.play(choice.move)) for choice in keeps]
    return [*ways, way(None, "Keep none", game)] if game.dice_due else ways


def possible(ways: list[RollOption], pending: PendingRoll) -> list[RollOption]:
    """The ways that need no die which still lies in the tray."""
    stayed = faces_of(pending.stayed)
    return ways if len(ways) == 1 and not ways[0].keep else [way for way in ways if stayed <= way.held]


def rolls_in_photo(ways: list[RollOption], pending: PendingRoll, game: Game) -> list[tuple[RollOption, Move]]:
    """The ways, each with its roll, for which a photo shows all the dice, the kept ones too."""
    shown = faces_of(pending.dice)
    if not pending.photo or shown.total() != game.pool or game.roll_in_parts:
        return []
    found = []
    for way in ways:
        kept = Counter((game.play(way.keep) if way.keep else game).held if way.due < game.pool else ())
        if kept <= shown and (shown - kept).total() == way.due:
            found.append((way, Move.roll((shown - kept).elements())))
    return found if any(way.due < game.pool for way, _ in found) else []


def seen_keeps(ways: list[RollOption], pending: PendingRoll, game: Game) -> list[RollOption]:
    """The ways for which the keepers stayed or left first, the plainest first. A scoop shows none."""
    out_of_view = in_play(game) - faces_of(pending.in_view) if pending.in_view else Counter()
    last = _last_to_leave(pending)
    plain = [way for way in ways if way.thrown and way.thrown in last]
    if pending.stayed and not pending.lifted:
        last = [Counter()]
    fetched = [
        way
        for way in ways
        if way not in plain and any(seen < way.thrown <= seen + out_of_view for seen in last)
    ]
    return plain + fetched


def why_illegal(ways: list[RollOption], pending: PendingRoll, game: Game) -> Message | None:
    """The rules' reason against the dice that were plainly kept, if they have one."""
    if not any(way.keep and way.keep.kind == "keep" for way in ways):
        return None
    loose = Counter(game.loose)
    thrown = next((faces for faces in _last_to_leave(pending) if faces.total() == len(pending.dice)), None)
    if not thrown and possible(ways, pending):
        return None
    kept = loose - thrown if thrown else loose & faces_of(pending.stayed)
    try:
        if kept:
            game.play(Move.keep(kept.elements()))
    except Refused as refused:
        return message_of(refused)
    return None


def _last_to_leave(pending: PendingRoll) -> list[Counter[int]]:
    """The dice of the hand's last visit, of its last two, and so on while some dice are kept apart."""
    first = 0 if pending.stayed else 1
    starts = reversed(range(first, len(pending.lifted)))
    return [faces_of(die for visit in pending.lifted[start:] for die in visit) for start in starts]
