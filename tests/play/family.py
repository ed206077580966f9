"""Players who play whole games at a tray with their hands and the two buttons. Their script is the truth."""

import random
from collections import Counter
from dataclasses import dataclass

from companion.play.commands import GiveAnswer, SetFaces
from companion.rules import Move

HANDFUL = 10
BANK = Move("bank")


@dataclass(frozen=True)
class Habits:
    rest: tuple[float, float] = (0.6, 1.4)
    """The least and most seconds for which a throw lies before a hand moves."""
    fidget: float = 0.15
    """The share of throws followed by a hovering hand, a shadow, a nudge, a jolt or a change of light."""
    flourish: float = 0.06
    """The share of throws with each of: a spinner, a hand reaching in early, a knock, and a late die."""
    mishap: float = 0.004
    """The share of throws with a cocked die, and of turns whose Bank is forgotten. Both need a question."""
    changes: float = 0.0
    """The share of moves before which somebody joins, leaves or skips."""


class Family:
    """They answer each question truly, and put right whatever the table gets wrong. `tally` counts both."""

    def __init__(self, scene, seed, habits=Habits()):
        self.scene, self.tray, self.habits = scene, scene.tray, habits
        self.truth = scene.table.game
        self.random = random.Random(seed)
        self.tally, self.faults = Counter(), []
        self._turn = {}  # the dice of this turn in the tray that may be kept or thrown, with their faces

    def play(self, most_throws=10**9):
        while not self.truth.over and self.tally["throws"] < most_throws:
            self._move()
            if self.habits.changes and self._chance(self.habits.changes):
                self._change_seats()

    def _change_seats(self):
        name = self.random.choice((*self.truth.players, "Gold"))
        moves = Move("join", name=name), Move("leave", name=name), Move("skip")
        if allowed := [move for move in moves if self.truth.allows(move) and not self.truth.play(move).over]:
            self.scene.tap(str(move := self.random.choice(allowed)))
            self.truth = self.truth.play(move)
            self._check(move, False)

    def _chance(self, share):
        return self.random.random() < share

    def _move(self):
        game = self.truth
        choices = game.choices()
        keeps = [choice for choice in choices if choice.then_roll and choice.move != BANK]
        ways = [choice.move for choice in keeps[:4]] + [None] * (
            bool(game.dice_due) and not game.on_saved_rolls
        )
        stops = [choice.move for choice in choices if choice.move.kind != "keep"]
        if game.secret:
            self._clear()
        on_target = game.target and game.bank and game.scores[game.seat] + game.bank.worth >= game.target
        if stops and (not ways or on_target or self._chance(0.35)):
            self._stop(self.random.choice(stops[:3]), ways)
        else:
            self._roll(self.random.choice(ways))

    def _stop(self, move, ways):
        after = self.truth.play(move)
        forgotten = after.ended and after.dice_due and self._forgets(after, ways)
        forgotten = forgotten and not self.truth.secret  # the camera is off until the challenge
        if not forgotten:
            self._confirm(move)
        self.truth, self._turn = after, {}
        if forgotten:
            self._roll(None, mishap=True)
        else:
            self._check(move, False)

    def _forgets(self, after, ways):
        return self._unmistakable(after, ways) and self._chance(self.habits.mishap)

    def _unmistakable(self, after, ways):
        """Whether the number of dice shows that the next throw is the next player's."""
        return all((self.truth.play(w) if w else self.truth).dice_due != after.dice_due for w in ways)

    def _confirm(self, move):
        while move != BANK and self.scene.view["highlight"] != str(move):
            self._press_keep()
        self.scene.press("bank")

    def _clear(self):
        if self.tray.dice:
            self.scene.scoop()
        self._turn = {}

    def _roll(self, keep, mishap=False):
        before = self.truth
        kept = before.play(keep) if keep else before
        self._gather(before, kept, keep)
        count = self.random.randint(1, 7) if kept.any_number and kept.purpose == "turn" else kept.dice_due
        faces = [self.random.randint(1, 6) for _ in range(count)]
        lying = list(self.tray.dice)
        if kept.purpose == "showing":
            self._show(faces)
        else:
            mishap |= self._throw(faces)
        self.truth = kept.play(Move.roll(faces))
        held = {die: face for die, face in self._turn.items() if die in lying and kept.rechoose}
        self._turn = held | {die: die.face for die in self.tray.dice if die not in lying}
        self.tally["throws"] += 1
        self._check(self.truth.move, mishap)
        if self._chance(self.habits.fidget):
            self._fidget()
            self._check(self.truth.move, False)

    def _show(self, faces):
        self.scene.act(self.tray.place(faces))

    def _gather(self, before, kept, keep):
        """Pick up the dice to throw, in one of the ways that people have of keeping the others."""
        if "shut" in before.accepts and before.rolls:
            self._gather_after_shutting(before, kept, keep)
            return
        loose = Counter(kept.loose)
        again = []
        for die, face in reversed(self._turn.items()):
            if loose[face]:
                loose[face] -= 1
                again.append(die)
        keepers = [die for die in self._turn if die not in again]
        whole = not before.rolls or len(kept.loose) != kept.dice_due or not (keepers or kept.held)
        if whole or before.roll_in_parts:
            if self.tray.dice and (before.purpose != "showing" or len(self.tray.dice) + kept.dice_due > 10):
                self.scene.scoop()
            self._turn = {}
            return
        style = self._way_of_keeping()
        # Dice fetched from out of view cannot be seen, so whoever throws such says what they keep.
        if keep and (style == "scoop" or loose.total()):
            self._select(before, keep)
        if keepers:
            self._put_by(keepers, style)
        if gathered := again + keepers * (style == "scoop"):
            self.scene.act(self.tray.lift(gathered))

    def _gather_after_shutting(self, before, kept, shut):
        """Only a choice of tiles needs a press, and a die that is not due may stay."""
        if shut and before.choices()[1:]:
            self._step_to(shut)
        self.scene.act(self.tray.lift(self.tray.dice[-self.random.choice((kept.dice_due, kept.pool)) :]))

    def _way_of_keeping(self):
        return self.random.choice(("lift", "leave", "slide", "scoop"))

    def _put_by(self, keepers, style):
        if style == "lift":
            self.scene.act(self.tray.lift(keepers))
        elif style == "slide":
            self.scene.act(self.tray.slide(keepers))

    def _select(self, game, keep):
        keeps = [choice.move for choice in game.choices() if choice.move.kind == "keep"]
        of_its_size = [move for move in keeps if len(move.faces) == len(keep.faces)]
        if of_its_size == [keep] or (game.scoop_takes_best and of_its_size[0] == keep):
            return
        self._step_to(keep)

    def _step_to(self, keep):
        while self.scene.table.selected != keep:
            self._press_keep()

    def _press_keep(self):
        self.scene.press("keep", pause=0)
        while self.scene.table.presses.early:
            self.scene.wait(0.1)

    def _throw(self, faces):
        """Whether it was a throw that the table must ask about."""
        while len(faces) > HANDFUL:
            self.scene.throw(*faces[:HANDFUL])
            self.scene.scoop()
            faces = faces[HANDFUL:]
        flourish = self.habits.flourish
        if len(faces) > 1 and self._chance(flourish):
            self.scene.throw(*faces[:-1])
            faces, knock = faces[-1:], None
        else:
            knocked = self.tray.dice and self._chance(flourish)
            knock = (self.random.choice(self.tray.dice), self.random.randint(1, 6)) if knocked else None
        cocked = self._chance(self.habits.mishap)
        how = {"spinner": self._chance(flourish), "reach": self._chance(flourish), "cocked": cocked}
        self.scene.throw(*faces, rest=self.random.uniform(*self.habits.rest), knock=knock, **how)
        return cocked

    def _fidget(self):
        tray = self.tray
        what = self.random.choice(("hover", "shadow", "jolt", "nudge", "light", "bump"))
        if what == "light":
            tray.expose(self.random.uniform(0.75, 1.25))
            self.scene.wait(0.5)
        elif what == "nudge":
            self.scene.act(tray.nudge(self.random.choice(tray.dice)))
        else:
            self.scene.act(getattr(tray, what)())

    def _agrees(self):
        game = self.scene.table.game
        return game.length == self.truth.length and game.moves() == self.truth.moves()

    def _check(self, move, mishap):
        scene = self.scene
        if not self._agrees() and not scene.table.question and scene.table.game.length < self.truth.length:
            scene.wait(1.5)
            if self._agrees() or scene.table.question:
                self._fault("late", move)
        if question := scene.table.question:
            self._fault("needed questions" if mishap else "needless questions", move, question.message)
            self._answer()
        elif not self._agrees():
            made = scene.table.game.moves()
            self._fault(
                "lost" if made == self.truth.moves()[: len(made)] else "wrong", move, scene.moves[-60:]
            )
        if scene.table.question:
            scene.press("hold-bank", pause=0)
        if not self._agrees():
            scene.put_right(self.truth.moves())

    def _answer(self):
        for _ in range(3):
            table = self.scene.table
            due = tuple(self.truth.moves()[len(table.entries) :])
            if not table.question or not due:
                return
            right = [at for at, answer in enumerate(table.question.answers) if answer.moves == due[:1]]
            self.scene.do(GiveAnswer(right[0]) if right else SetFaces(due[-1].faces))

    def _fault(self, kind, move, detail=""):
        self.tally[kind] += 1
        self.faults.append(f"{kind} at {self.tray.time:.1f} s, move {self.truth.length} ({move}): {detail}")
