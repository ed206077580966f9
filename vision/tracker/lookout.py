"""Follows the known dice from frame to frame, and decides when a throw is over."""

import math

from vision.reader import Reader
from vision.reading import Die, Doubt, Reading, Why
from vision.tracker.ledger import Ledger
from vision.tracker.pairing import Pairing, Rolling, pair_up
from vision.tracker.patch import SAME, STEADY, Patch
from vision.tracker.pieces import Absence, Known, Sighting
from vision.tracker.scene import PAUSE, Scene
from vision.tracker.spotter import REST, Frame, Spotter
from vision.tracker.thumbnail import Thumbnail
from vision.tray import Area, State, Throw, Tray

LOOKS_APART = 0.12  # seconds at least between readings of a place that keeps changing
GLANCE = 0.5  # seconds after which the tray is read even though something still rushes about
LONGEST_ROLL = 6.0  # seconds that dice at rest wait for something else that keeps moving
PATIENCE = 0.8  # seconds that thrown dice wait for a hand which may hide more
HELD = 1.5  # seconds for which dice that did not roll must lie still beside a hand
LONGEST_SLIDE = 5.0  # seconds for which a hand in view may be moving a die that is missing


class Lookout:
    """What lies in its first frame is no throw."""

    def __init__(
        self, reader: Reader, ledger: Ledger, area: Area | None, first: Frame, picture: Thumbnail
    ) -> None:
        self._ledger, self._frame = ledger, first
        self._scene = Scene(picture, first.image.shape[1], first.time)
        self._scene.fence(area)
        self._spotter = Spotter(reader, self._scene, ledger, first)
        self._rolling: Rolling | None = None
        self._rushed_at = self._hand_came = self._hand_at = self._receded_at = -math.inf
        self._doubts: list[tuple[Doubt, Patch]] = []
        for piece in ledger.known:
            if not (self._scene.contains(piece.patch) and piece.patch.follow(first.image)):
                piece.absence = Absence(first.time, by_hand=True)
        ledger.remove([piece for piece in ledger.known if piece.absence])

    def is_blocked(self, picture: Thumbnail) -> bool:
        return self._scene.is_blocked(picture)

    def see(self, frame: Frame, picture: Thumbnail) -> Tray:
        self._survey(frame, picture)
        self._spotter.follow(frame, self._rolled_at)
        for piece in self._ledger.known:
            self._follow(piece)
        pending = self._look()
        throw = None if pending else self._decide()
        settled = not (pending or self._spotter.sightings or self._rolling)
        self._scene.refresh(settled)
        if settled and not self._scene.hand and not any(piece.absence for piece in self._ledger.known):
            self._spotter.remember(empty=not self._ledger.known)
        if self._scene.changed:
            self._doubts = [(doubt, patch) for doubt, patch in self._doubts if patch.follow(frame.image)]
        doubts = tuple(doubt for doubt, _ in self._doubts)
        dice = tuple(piece.report for piece in self._ledger.known)
        return Tray(frame.time, self._state(doubts), dice, doubts, self._ledger.left, throw)

    @property
    def _rolled_at(self) -> float:
        return self._rolling.end if self._rolling else -math.inf

    def _survey(self, frame: Frame, picture: Thumbnail) -> None:
        scene, time = self._scene, frame.time
        hand, hand_size, gap = scene.hand, scene.hand_size, time - self._frame.time
        steady = [piece.patch for piece in self._ledger.known if not piece.absence]
        steady += [each.patch for each in self._spotter.sightings if not each.covered]
        scene.see(picture, time, self._spotter.size, steady)
        self._frame = frame
        if scene.hand or hand:
            self._hand_at = time
            self._hand_came = self._hand_came if hand else time
        if scene.hand_size < 0.95 * hand_size:
            self._receded_at = time
        if scene.rolling:
            self._rolling = self._rolling or Rolling(time, time)
            self._rolling.goes_on(time, scene.clear, gap)
            self._spotter.searched = False
        self._spotter.due |= scene.upset
        if scene.rushing:
            self._rushed_at = time

    def _follow(self, piece: Known) -> None:
        scene, time, patch = self._scene, self._frame.time, piece.patch
        patch.carry(scene.shake)
        if scene.stirred(patch) and patch.follow(self._frame.image, SAME if piece.absence else STEADY):
            piece.absence = None
        elif scene.stirred(patch) and not piece.absence:
            by_hand = scene.covers(patch) or (self._hand_at == time and not scene.rolling)
            piece.absence = Absence(time, by_hand)
        if absence := piece.absence:
            absence.by_hand |= scene.hand and scene.touches(patch, 0.5) and not self._rolling
            absence.by_hand |= absence.since < self._hand_came
            if scene.hand and scene.covers(patch):
                absence.bare_since, absence.sought = None, False
            elif absence.bare_since is None:
                absence.bare_since = time
            if absence.bare_since in (None, time):
                absence.visit = self._hand_came
            elif not (scene.stirred(patch) or scene.rolled(patch)):
                self._spotter.seek(piece)

    def _look(self) -> bool:
        """Reads what has changed once it has slowed, and says whether something is still to be read."""
        spotter, time = self._spotter, self._frame.time
        if spotter.due and not self._scene.upset:
            spotter.look()
        if spotter.due or spotter.looked == time:
            return spotter.due
        box, ready = self._scene.unread()
        if not ready:
            return False
        rushing_since = max(spotter.looked, self._rolling.start) if self._rolling else spotter.looked
        slowed = time - self._rushed_at >= PAUSE or time - rushing_since >= GLANCE
        rolled_at = (
            self._rolled_at if spotter.size or (self._rolling and self._rolling.seconds) else -math.inf
        )
        busy = self._scene.hand and max(rolled_at, spotter.unrest) <= spotter.looked
        if busy and time - max(spotter.looked, self._hand_came) < (GLANCE if spotter.size else HELD):
            return not self._only_noise()
        if slowed and time - spotter.looked >= LOOKS_APART:
            spotter.look(box)
            return False
        return not self._only_noise()

    def _only_noise(self) -> bool:
        """Whether what is unread came after the last look, and is neither rolling nor a die that moved."""
        return bool(self._spotter.sightings) and self._spotter.looked >= max(
            self._rushed_at, self._spotter.unrest
        )

    def _decide(self) -> Throw | None:
        spotter, time = self._spotter, self._frame.time
        self._adopt()
        lain = min((time - each.steady_since for each in spotter.sightings), default=0.0)
        endless = self._rolling is not None and time - self._rolling.start > LONGEST_ROLL and lain > HELD
        if time - max(self._rolled_at, spotter.unrest) < REST and not endless:
            return None
        if not all([spotter.at_rest(each) for each in spotter.sightings]):  # noqa: C419 (each is read)
            return None
        if spotter.sightings and self._hand_in_the_way(lain):
            return None
        strays = self._strays() if self._rolling and self._rolling.seconds else []
        unsure = any(each.rolled and not each.sure for each in spotter.sightings)
        if (strays or unsure) and not spotter.searched:
            spotter.look(any_size=True)
            return None
        return self._conclude(strays)

    def _adopt(self) -> None:
        """Deals, with no throw, with what turns out to have lain there all along."""
        spotter, ledger = self._spotter, self._ledger
        for sighting in [each for each in spotter.sightings if each.old]:
            if not spotter.at_rest(sighting):
                continue
            read, owner = sighting.verdict, ledger.lay_at(sighting.patch)
            if isinstance(read, Die) and owner:
                if read.face != owner.die.face or (
                    sighting.rolled and owner.absence and owner.absence.by_hand
                ):
                    sighting.old = False
                    continue
                ledger.bring_back(owner, sighting.patch, read)
            elif isinstance(read, Die) and sighting.sure:
                sighting.rolled = False
                ledger.add(sighting, read)
            spotter.sightings.remove(sighting)

    def _hand_in_the_way(self, lain: float) -> bool:
        """Whether a hand may hold the dice that were sighted, hide others, or be busy sliding them."""
        scene, sightings = self._scene, self._spotter.sightings
        if not scene.hand:
            return False
        absences = [piece.absence for piece in self._ledger.known if piece.absence]
        covered = any(each.covered for each in sightings)
        near = self._frame.time - self._receded_at < REST or any(
            scene.touches(each.patch) for each in sightings
        )
        if any(each.rolled for each in sightings):
            hidden = any(absence.bare_since is None for absence in absences)
            return not covered and lain < PATIENCE and (near or hidden)
        return covered or lain < (HELD if near or absences else 2 * REST)

    def _strays(self) -> list[Doubt]:
        dice = [each.patch for each in self._spotter.sightings] + [
            piece.patch for piece in self._ledger.known
        ]
        return self._scene.strays(dice)

    def _conclude(self, strays: list[Doubt]) -> Throw | None:
        spotter, time, throw = self._spotter, self._frame.time, None
        found, doubts = self._verdicts([each for each in spotter.sightings if self._counts(each)])
        if found or doubts:
            for piece in self._ledger.known:
                spotter.seek(piece)
            pairing = pair_up(found, self._ledger.known, self._rolling)
            if len(pairing.slid) < len(found):
                doubts += strays
            throw = self._ledger.enter(time, found, pairing, tuple(doubts))
            spotter.learn(list(found.values()))
        if throw:
            self._doubts = [(doubt, Patch.of(self._frame.image, doubt)) for doubt in throw.doubts]
        self._settle()
        self._give_up_the_missing()
        return throw

    def _settle(self) -> None:
        if self._rolling:
            self._scene.forget_rolling()
        for sighting in self._spotter.sightings:
            for piece in self._ledger.known:
                if sighting.covered and piece.patch is sighting.patch:
                    piece.absence = Absence(self._frame.time, by_hand=True)
        self._rolling, self._spotter.sightings = None, []

    def _counts(self, sighting: Sighting) -> bool:
        """Something doubtful that did not roll in may well be a part of a hand or of the tray."""
        read = sighting.verdict
        if sighting.sure or sighting.rolled:
            return True
        return isinstance(read, Die) and read.doubt is not Why.MAYBE and not self._scene.touches(read, 0.6)

    def _verdicts(self, sightings: list[Sighting]) -> tuple[dict[Sighting, Die], list[Doubt]]:
        reads = {each: each.verdict for each in sightings}
        dice = {each: read for each, read in reads.items() if isinstance(read, Die)}
        return dice, [read for read in reads.values() if isinstance(read, Doubt)]

    def _give_up_the_missing(self) -> None:
        """A hand in view may still be sliding them. If none took them, they are first sought everywhere."""
        spotter, gone = self._spotter, []
        for piece in self._ledger.known:
            if not piece.absence or piece.absence.bare_since is None:
                continue
            if self._scene.hand and self._frame.time - piece.absence.bare_since < LONGEST_SLIDE:
                continue
            if not piece.absence.by_hand and spotter.swept <= piece.absence.since:
                spotter.due = self._frame.time - piece.absence.since >= PAUSE
            elif not spotter.seek(piece):
                gone.append(piece)
        self._ledger.remove(gone)

    def read_now(self) -> Throw:
        spotter, ledger, time = self._spotter, self._ledger, self._frame.time
        spotter.look(any_size=True)
        scenery = [each for each in spotter.sightings if each.old and not each.sure]
        found, doubts = self._verdicts([each for each in spotter.sightings if each not in scenery])
        throw = ledger.enter(time, found, Pairing(), tuple(doubts))
        self._settle()
        ledger.remove([piece for piece in ledger.known if piece.absence])
        return throw or ledger.close(
            Throw(time, stayed=tuple(piece.report for piece in ledger.known), left=ledger.left)
        )

    def _state(self, doubts: tuple[Doubt, ...]) -> State:
        sightings = self._spotter.sightings
        if self._rolling and (not self._scene.hand or sightings or self._rolling.end > self._rolling.start):
            return State.ROLLING
        if self._scene.hand:
            return State.HAND
        thrown = Reading(tuple(piece.die for piece in self._ledger.thrown), doubts)
        return State.CHECK if not thrown.sure else State.READ if thrown.dice else State.READY
