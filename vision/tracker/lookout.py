"""Follows the known dice from frame to frame, and decides when a throw is over."""

from dataclasses import replace

from vision.album import Album
from vision.album.portrait import Portrait
from vision.reader import Reader
from vision.reading import Die, Doubt, Reading, Why
from vision.tracker.ledger import Ledger
from vision.tracker.pairing import Pairing, pair_up
from vision.tracker.patch import SAME, STEADY, Patch, box_round
from vision.tracker.pieces import Absence, Known, Sighting, is_whole, may_be_a_pip
from vision.tracker.scene import PAUSE, Scene
from vision.tracker.spotter import REST, Frame, Spotter
from vision.tracker.thumbnail import Thumbnail
from vision.tray import Area, State, Throw, Tray

LONGEST_ROLL = 6.0  # seconds that dice at rest wait for something else that keeps moving
PATIENCE = 0.8  # seconds that thrown dice wait for a hand which may hide more
HELD = 1.5  # seconds for which dice that did not roll must lie still beside a hand
OUT_OF_SIGHT = 2.0  # seconds for which a die may be carried unseen, and still be the same when set down
LONGEST_SLIDE = 5.0  # seconds for which a hand in view may be moving a die that is missing


class Lookout:
    """What lies in its first frame is no throw."""

    def __init__(
        self,
        reader: Reader,
        ledger: Ledger,
        album: Album,
        area: Area | None,
        first: Frame,
        picture: Thumbnail,
    ) -> None:
        self._album = album
        self._ledger, self._frame, self._showing = ledger, first, False
        self._scene = Scene(picture, first.image.shape[1], area, first.time)
        self._activity = self._scene.activity
        self._doubts: list[tuple[Doubt, Patch]] = []
        for piece in ledger.known:
            there = self._scene.contains(piece.patch) and piece.patch.follow(first.image)
            piece.absence = None if there else Absence(first.time, by_hand=True)
        ledger.remove(ledger.missing)
        self._spotter = Spotter(reader, self._scene, ledger, first)

    def is_blocked(self, picture: Thumbnail) -> bool:
        return self._scene.is_blocked(picture)

    def see(self, frame: Frame, picture: Thumbnail, showing: bool) -> Tray:
        scene, spotter, ledger = self._scene, self._spotter, self._ledger
        steady = [piece.patch for piece in ledger.lying]
        steady += [each.patch for each in spotter.sightings if not each.covered]
        self._frame, self._showing = frame, showing
        scene.see(picture, frame.time, spotter.size, steady)
        spotter.follow(frame)
        for piece in ledger.known:
            self._follow(piece)
        for piece in ledger.departed:
            self._watch_for(piece)
        spotter.drop_the_known()
        up_to_date = spotter.catch_up()
        throw = self._decide() if up_to_date else None
        settled = up_to_date and not spotter.sightings and not self._activity.roll
        scene.refresh(settled)
        if settled and not self._activity.hand and not ledger.missing:
            spotter.remember()
        if scene.changed:
            self._doubts = [(doubt, patch) for doubt, patch in self._doubts if patch.follow(frame.image)]
        doubts = tuple(doubt for doubt, _ in self._doubts)
        return Tray(frame.time, self._state(doubts), ledger.dice, doubts, ledger.left, throw)

    def read_now(self) -> Throw:
        spotter, ledger, time = self._spotter, self._ledger, self._frame.time
        spotter.look(any_size=True)
        found, doubts = self._verdicts(spotter.sightings)
        throw = self._enter(found, Pairing(), doubts)
        self._settle()
        ledger.remove(ledger.missing)
        return throw or ledger.close(Throw(time, stayed=ledger.dice, left=ledger.left))

    def _follow(self, piece: Known) -> None:
        scene, activity, time, patch = self._scene, self._activity, self._frame.time, piece.patch
        patch.carry(scene.shake)
        if scene.stirred(patch):
            if patch.follow(self._frame.image, SAME if piece.absence else STEADY):
                piece.absence = None
            elif not piece.absence:
                just_gone = activity.hand_at == time and activity.rolled_at < time
                piece.absence = Absence(time, by_hand=scene.covers(patch) or just_gone)
        if absence := piece.absence:
            if not activity.rolled_clear:
                absence.by_hand |= absence.since < activity.hand_came or scene.covers(patch, 0.6)
            if scene.covers(patch, 0.6):
                absence.bare_since, absence.sought = None, False
            elif absence.bare_since is None:
                absence.bare_since = time
            if absence.bare_since in (None, time):
                absence.visit = activity.hand_came
            elif not (scene.stirred(patch) or scene.rolled(patch)):
                self._spotter.seek(piece)

    def _watch_for(self, piece: Known) -> None:
        """A die that seemed to leave may only have been hidden, by a hand that lay still for long."""
        scene, patch = self._scene, piece.patch
        patch.carry(scene.shake)
        if piece.absence and scene.stirred(patch):
            piece.absence.sought = False
        elif not (scene.rolled(patch) or scene.covers(patch, 0.6)):
            self._spotter.seek(piece)

    def _decide(self) -> Throw | None:
        spotter, roll, time = self._spotter, self._activity.roll, self._frame.time
        at_rest = [spotter.at_rest(each) for each in spotter.sightings if self._counts(each)]
        counted = [each for each in spotter.sightings if self._counts(each)]
        lain = min((time - each.steady_since for each in counted), default=0.0)
        endless = roll is not None and time - roll.start > LONGEST_ROLL and lain > HELD
        rest = 2 * REST if self._activity.frozen else REST
        if time - max(self._activity.rolled_at, spotter.unrest) < rest and not endless:
            return None
        if counted and (not all(at_rest) or self._hand_in_the_way(lain)):
            return None
        if self._activity.rolled_clear and spotter.probe():
            return None
        strays = self._strays() if self._activity.rolled_clear else []
        unclear = [each.patch for each in spotter.sightings if each.rolled and not is_whole(each.verdict)]
        if not spotter.searched and (strays or unclear):
            spotter.look(box_round([*strays, *unclear]), any_size=True)
            return None
        return self._conclude(counted, strays)

    def _hand_in_the_way(self, lain: float) -> bool:
        """Whether a hand may hold the dice that were sighted, hide others, or be busy sliding them."""
        if not self._activity.hand:
            return False
        sightings, missing = self._spotter.sightings, self._ledger.missing
        covered = any(each.covered for each in sightings)
        near = any(self._scene.touches(each.patch) for each in sightings)
        near |= self._frame.time - self._activity.hand_receded < REST
        if any(each.rolled for each in sightings):
            hidden = any(piece.absence and piece.absence.bare_since is None for piece in missing)
            return not covered and lain < PATIENCE and (near or hidden)
        return covered or lain < (HELD if near or missing else 2 * REST)

    def _strays(self) -> list[Doubt]:
        dice: list[Sighting | Known] = [*self._spotter.sightings, *self._ledger.known]
        strays = self._scene.strays(each.patch for each in dice)
        return [stray for stray in strays if not self._spotter.is_bare(stray)]

    def _conclude(self, sightings: list[Sighting], strays: list[Doubt]) -> Throw | None:
        spotter, ledger, throw = self._spotter, self._ledger, None
        found, doubts = self._verdicts(sightings)
        if found or doubts:
            for piece in ledger.missing:
                spotter.seek(piece)
            if not self._activity.rolled_clear and not self._showing:
                ledger.recall([die.face for die in found.values()], self._frame.time - OUT_OF_SIGHT)
            pairing = pair_up(found, ledger.known, self._activity.roll)
            if len(pairing.slid) < len(found):
                doubts += tuple(strays)
            throw = self._enter(found, pairing, doubts)
            spotter.learn(found.values())
        if throw:
            self._doubts = [(doubt, Patch.of(self._frame.image, doubt)) for doubt in throw.doubts]
        self._settle()
        self._give_up_the_missing()
        return throw

    def _verdicts(self, sightings: list[Sighting]) -> tuple[dict[Sighting, Die], tuple[Doubt, ...]]:
        reads = {each: each.verdict for each in sightings}
        dice = {
            each: read if each.covered else self._considered(read)
            for each, read in reads.items()
            if isinstance(read, Die)
        }
        return dice, tuple(read for read in reads.values() if isinstance(read, Doubt))

    def _considered(self, die: Die) -> Die:
        if may_be_a_pip(die, self._spotter.size or die.size):
            return replace(die, doubt=die.doubt or Why.MAYBE)
        return self._album.recognise(die, self._portrait(die))

    def _enter(self, found: dict[Sighting, Die], pairing: Pairing, doubts: tuple[Doubt, ...]) -> Throw | None:
        throw = self._ledger.enter(self._frame.time, found, pairing, doubts)
        if not throw or throw.knocked:  # a correction may then be about which die was thrown, not its face
            return throw
        numbers = {piece.patch: piece.die.id for piece in self._ledger.thrown}
        for each, die in found.items():
            if each.patch in numbers and not each.covered and isinstance(read := each.verdict, Die):
                self._album.hold(numbers[each.patch], self._portrait(read), read, die)
        return throw

    def _portrait(self, die: Die) -> Portrait:
        size = self._spotter.size or die.size
        return Portrait.of(self._frame.image, die, size if 0.85 < size / die.size < 1.18 else die.size)

    def _counts(self, sighting: Sighting) -> bool:
        """Something doubtful that did not roll in may well be a part of a hand."""
        if sighting.sure or sighting.rolled:
            return True
        return isinstance(sighting.verdict, Die) and not self._scene.touches(sighting.patch, 0.6)

    def _settle(self) -> None:
        self._scene.forget_rolling()
        covered = [each.patch for each in self._spotter.sightings if each.covered]
        for piece in self._ledger.known:
            if piece.patch in covered:
                piece.absence = Absence(self._frame.time, by_hand=True)
        self._spotter.sightings = []

    def _give_up_the_missing(self) -> None:
        """A hand may be sliding them, or a die rolling over them. If no hand took them, seek everywhere."""
        spotter, time, gone = self._spotter, self._frame.time, []
        for piece in self._ledger.missing:
            if not piece.absence or piece.absence.bare_since is None:
                continue
            busy = self._activity.hand or time - self._scene.stopped(piece.patch) < REST
            if busy and time - piece.absence.bare_since < LONGEST_SLIDE:
                continue
            if not piece.absence.by_hand and spotter.swept <= piece.absence.since:
                spotter.due = time - piece.absence.since >= PAUSE
            elif not spotter.seek(piece):
                gone.append(piece)
        self._ledger.remove(gone)

    def _state(self, doubts: tuple[Doubt, ...]) -> State:
        roll, hand = self._activity.roll, self._activity.hand
        sighted = any(each.rolled or not hand for each in self._spotter.sightings)
        if sighted or (roll and (roll.seconds or not hand)):
            return State.ROLLING
        if hand:
            return State.HAND
        thrown = Reading(tuple(piece.die for piece in self._ledger.thrown if not piece.absence), doubts)
        return State.CHECK if not thrown.sure else State.READ if thrown.dice else State.READY
