"""Players who go at their own pace, and stop only for something that they notice on the screen."""

from collections import Counter

from companion.play.choices import highlighted, next_choice
from companion.play.commands import (
    GiveAnswer,
    SetFaces,
)
from tests.benchmarks.games.household import KEEPS
from tests.benchmarks.games.judge import Thrown
from tests.play.family import BANK, HANDFUL, Family, Habits

COCKED = ROLLS_OUT = 0.001  # shares of throws
FORGETS = 0.005  # the share of turns
KNOWN = 3  # throws by which a player has shown their side
NEW_DICE = 15  # throws in which the album is still learning a game's dice
REACTION = 0.5  # seconds in which a question is noticed
TO_THE_BUTTON = 0.3  # seconds
TO_THE_SCREEN = 1.5  # seconds


class BriskFamily(Family):
    def __init__(self, scene, seed, household, judge):
        super().__init__(scene, seed, Habits(rest=household.rest))
        self.household, self.judge = household, judge
        self._tags, self._began = set(), None  # of the throw that is being made
        self._thrown_by = Counter()
        self._cup_seen = self._switched = False

    def play(self, most_throws=10**9):
        super().play(most_throws)
        self._attend()
        self.tally, self.faults = self.judge.tallies()["all"], self.judge.faults()

    # Buttons

    def _forgets(self, after, ways):
        seats = self.truth.seat, after.seat
        shown = seats[0] != seats[1] and all(self._thrown_by[seat] >= KNOWN for seat in seats)
        evident = self._unmistakable(after, ways) or (shown and not self.household.one_thrower)
        if evident and not self.truth.secret and self._chance(FORGETS):
            self._tags.add("mishap: Bank forgotten")
            return True
        return False

    def _confirm(self, move):
        self._step_until(lambda selected: move == BANK or highlighted(self.truth, selected).move == move)
        self.scene.press("bank")

    def _step_to(self, keep):
        self._step_until(lambda selected: selected == keep)

    def _step_until(self, done):
        """They know how many taps of Keep it takes, and tap whether or not the table has the roll yet."""
        self.scene.wait(TO_THE_BUTTON)
        selected = None
        for _ in range(1000):
            if self._glance(reaction=0):
                selected = self.scene.table.selected
            if done(selected):
                return
            self.scene.press("keep", pause=0.25)
            selected = next_choice(self.truth, selected).move
        raise RuntimeError("The table takes no press of Keep.")

    # Hands

    def _roll(self, keep, mishap=False):
        seat = 0 if self.household.one_thrower else self.truth.seat
        self.tray.sit(seat, self.household.sides[seat])
        if self._happens(self.household.leaning, "hand: second at the edge"):
            other = self.random.choice([at for at in range(len(self.household.sides)) if at != seat])
            self.tray.rest_hand(self.random.uniform(4, 12), other, self.household.sides[other])
        super()._roll(keep, mishap)
        if self._chance(self.household.counting):
            self.judge.throws[-1].tags.add("hand: counts")
            self._tags.add("hand: counted the throw before")
            self.scene.act(self.tray.count(self.tray.thrown))
            self._glance()

    def _happens(self, share, tag):
        if happens := self._chance(share):
            self._tags.add(tag)
        return happens

    def _way_of_keeping(self):
        style = self.random.choice(KEEPS) if self._chance(0.25) else self.household.keeps[self.truth.seat]
        self._tags.add(f"keep: {style}")
        return style

    def _put_by(self, keepers, style):
        if style == "singly":
            self.scene.act(self.tray.lift_singly(keepers))
        elif style in ("row", "beside"):
            self.scene.act(self.tray.set_aside(keepers, "wall" if style == "row" else "edge"))
        else:
            super()._put_by(keepers, style)

    def _show(self, faces):
        self._began = self.tray.time + 0.3  # no die is set down sooner
        self._tags.add("throw: shown")
        super()._show(faces)

    def _throw(self, faces):
        """Whether it was a throw that the table may ask about."""
        household, tray = self.household, self.tray
        self._began = tray.time + 0.3  # no die is let go sooner
        self._thrown_by[self.truth.seat] += 1
        style = household.throw
        if style in ("toss", "low") and self._chance(0.2):
            style = self.random.choice(("toss", "low"))
        self._tags.add(f"throw: {style}")
        if household.lamp and self._happens(0.12, "lamp: switched"):
            self._switched = not self._switched
            tray.switch_lamp(household.lamp if self._switched else "usual", self.random.uniform(0, 4))
        while len(faces) > HANDFUL:
            self.scene.throw(*faces[:HANDFUL], style="pour" if style == "cup" else style)
            self.scene.scoop()
            faces = faces[HANDFUL:]
        rest = self.random.uniform(*household.rest)
        return self._turn_cup(faces, rest) if style == "cup" else self._let_go(faces, rest, style)

    def _turn_cup(self, faces, rest):
        self.scene.act(self.tray.turn_cup(faces, rest))
        first = not self._cup_seen and not self.tray.rolled
        if first:
            self._cup_seen = True
            self._tags.add("mishap: first cup")
        return first

    def _let_go(self, faces, rest, style):
        flourish, lying = self.habits.flourish, list(self.tray.dice)
        how = {"style": style}
        if out := self._happens(ROLLS_OUT, "mishap: rolled out"):
            self.scene.throw(*faces[:-1], rest=self.random.uniform(1, 2.5), stray=True, style=style)
            faces, how = faces[-1:], {}
        elif len(faces) > 1 and self._happens(flourish, "dice: one comes late"):
            self.scene.throw(*faces[:-1], style=style)
            faces, how = faces[-1:], {}
        elif lying and self._happens(flourish, "dice: keeper knocked"):
            how["knock"] = self.random.choice(lying), self.random.randint(1, 6)
        elif lying and self._happens(2 * flourish, "dice: keeper nudged"):
            how["brush"] = self.random.choice(lying)
        cocked = self._happens(COCKED, "mishap: cocked")
        shadow = self._happens(self.household.shadows, "hand: shadow stays")
        reach = not shadow and self._happens(flourish, "hand: reaches early")
        spinner = self._happens(flourish, "dice: spinner")
        self.scene.throw(*faces, rest=rest, cocked=cocked, shadow=shadow, reach=reach, spinner=spinner, **how)
        return cocked or out

    def _fidget(self):
        self.judge.throws[-1].tags.add("hand: fidgets")
        self._tags.add("hand: fidgeted before")
        super()._fidget()

    # The screen

    def _check(self, move, mishap):
        self.judge.note_moves(self.truth.moves(), self.tray.time)
        if self._began is not None:
            tags, late = self._tags | self.household.tags, not self._agrees()
            tags.add("throws: later" if len(self.judge.throws) >= NEW_DICE else f"throws: first {NEW_DICE}")
            self.judge.throws.append(Thrown(self._began, self.truth.length, str(move), tags, mishap, late))
            self._tags, self._began = set(), None
        self._glance()

    def _glance(self, reaction=REACTION):
        """Whether they stopped playing to see to the table."""
        table, time = self.scene.table, self.tray.time
        if not self.judge.throws:
            return False
        noticed = self.judge.catches_the_eye(table, time, self.tray.stopped, reaction)
        if stop := noticed or self.judge.overdue(table.game.moves(), time):
            self._attend()
        elif self._agrees() and not table.question:
            self.judge.rule(table, time)  # questions that went away by themselves
        return stop

    def _attend(self):
        """The table has caught up before they touch it, so that no throw is both tapped in and read."""
        scene = self.scene
        # A slow table takes up its last frame only when another comes, so it may need two gaps.
        scene.wait(TO_THE_SCREEN + 2 * self.tray.room.gap)
        for _ in range(12):
            if scene.table.presses.early:
                scene.wait(0.5)
        silent = self.judge.rule(scene.table, self.tray.time)
        # A question that follows a lost throw is about other dice, and has no true answer.
        if not silent and self._answer():
            self.judge.rule_on_answer(scene.table.game.moves())
        if scene.table.question:
            scene.press("hold-bank", pause=0)
        if not self._agrees():
            scene.put_right(self.truth.moves())
        self.judge.pass_over()

    def _answer(self):
        """Answers truly while the table's moves are right so far. Whether any answer was given."""
        script = self.truth.moves()
        for given in range(6):
            table = self.scene.table
            made = table.game.moves()
            due = tuple(script[len(made) :])
            roll = next((move for move in due if move.kind == "roll"), None)
            if not table.question or not roll or made != script[: len(made)]:
                return given > 0
            answers = enumerate(table.question.answers)
            right = [
                at for at, answer in answers if answer.moves and answer.moves == due[: len(answer.moves)]
            ]
            self.scene.do(GiveAnswer(right[0]) if right else SetFaces(self._die_by_die(roll.faces)))
        return True

    def _die_by_die(self, faces):
        """In the order of the dice on the screen, where they tap the picture of the one that is wrong."""
        lying = self.tray.dice or self.tray.thrown
        shown = tuple(
            min(lying, key=lambda die: abs(complex(die.x - seen.x, die.y - seen.y))).face
            for seen in self.scene.table.pending.dice
        )
        return shown if sorted(shown) == sorted(faces) else faces
