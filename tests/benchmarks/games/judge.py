"""What the table made of each throw, held against the players' script. A throw has one verdict at most."""

from collections import Counter, defaultdict
from dataclasses import dataclass

GRACE = 4.0  # seconds after a move, in which the table may yet get it right
TOLD = 1.0  # seconds for which "5 of 6 dice" or a trouble must be shown, for the players to have been told
SILENT = ("wrong", "lost")


@dataclass
class Thrown:
    began: float
    length: int
    """The length of the script once this throw is in it."""
    move: str
    tags: set[str]
    needed: bool
    """Whether the table has good reason to ask about it."""
    late: bool
    verdict: str | None = None
    detail: str = ""


class Judge:
    def __init__(self):
        self.throws, self.script, self._made_at = [], [], []
        self._questions, self._shown, self._refusal = [], [], None
        self._showing = None  # what stands on the screen that is not yet a question, and since when
        self._asked_at = None

    def note_moves(self, moves, time):
        self._made_at += [time] * (len(moves) - len(self.script))
        self.script = moves

    def watch(self, table, events, time):
        """Take what the table says and shows after a frame or a press."""
        for event in events:
            if event.kind == "question":
                self._questions.append((time, event.text))
            elif event.kind == "refused":
                self._refusal = time, event.text
        text = table.camera.tray.trouble or (table.question and table.question.count)
        if self._showing and time - self._showing[0] >= TOLD and self._showing not in self._shown:
            self._shown.append(self._showing)
        if not (self._showing and self._showing[1] == text):
            self._showing = (time, text) if text else None
        self._asked_at = (self._asked_at or time) if table.question and table.asked else None

    def catches_the_eye(self, table, time, stopped, reaction):
        """Whether a question, a count of dice that stays short, or a refused press has been noticed."""
        if self._refusal or (self._asked_at and time - self._asked_at >= reaction):
            return True
        return bool(table.question and self._showing) and time - max(self._showing[0], stopped) >= 2 * TOLD

    def overdue(self, made, time):
        at = self._parting(made)
        return at is not None and (at >= len(self.script) or time - self._made_at[at] >= GRACE)

    def rule(self, table, time):
        """Judge all since the last ruling, before anything is put right. Whether it found a silent fault."""
        questions, shown, refusal = self._questions, self._shown, self._refusal
        self.pass_over()
        if table.question and not table.asked:
            questions.append(self._showing or (time, table.question.message))
        made = table.game.moves()
        at = self._parting(made)
        faulty = None if at is None else self._throw_of(at)
        if at is not None:
            missing, pressed = self._missing(made, at), self._pressed(at)
            told = [said for said in (*questions, *shown) if self._throw_at(said[0]) is faulty]
            if pressed and refusal and refusal[0] >= self._made_at[at] - GRACE:
                questions.append(refusal)
            elif (missing or (pressed and at == len(made))) and told:
                questions.append(told[0])
            else:
                detail = f"the table has [{_listed(made[at:])}] for [{_listed(self.script[at:])}]"
                self._convict(faulty, "lost" if missing or at == len(made) else "wrong", detail)
                # Questions about later throws follow from this fault.
                questions = [said for said in questions if self._throw_at(said[0]).began <= faulty.began]
        elif refusal:
            questions.append(refusal)
        for when, text in questions:
            throw = self._throw_at(when)
            if not throw.verdict:
                throw.verdict = "needed questions" if throw.needed else "needless questions"
                throw.detail = f"{text} (at {when:.1f} s)"
        return faulty is not None and faulty.verdict in SILENT

    def rule_on_answer(self, made):
        """A true answer must not lead to a move that was never made."""
        at = self._parting(made)
        if at is not None and at < len(made) and not self._missing(made, at) and not self._pressed(at):
            detail = (
                f"after an answer, the table has [{_listed(made[at:])}] for [{_listed(self.script[at:])}]"
            )
            self._convict(self._throw_of(at), "wrong", detail)

    def pass_over(self):
        """Forget what the table has said so far."""
        self._questions, self._shown, self._refusal = [], [], None

    def tallies(self):
        """The counts for all throws, under "all", and for those with each tag."""
        tallies = defaultdict(Counter)
        for throw in self.throws:
            counts = ["throws", *filter(None, [throw.verdict or (throw.late and "late")])]
            for tag in ("all", *throw.tags):
                tallies[tag].update(counts)
        return tallies

    def faults(self):
        return [
            f"{throw.verdict} at {throw.began:.1f} s, move {throw.length} ({throw.move}): {throw.detail}"
            f" {{{'; '.join(sorted(throw.tags))}}}"
            for throw in self.throws
            if throw.verdict
        ]

    def _convict(self, throw, verdict, detail):
        if throw.verdict not in SILENT:
            throw.verdict, throw.detail = verdict, detail

    def _parting(self, made):
        """The first place at which the table's moves are not the script's."""
        if made == self.script:
            return None
        pairs = enumerate(zip(made, self.script, strict=False))
        return next((at for at, (one, other) in pairs if one != other), min(len(made), len(self.script)))

    def _missing(self, made, at):
        """Whether the next roll of the script was left out, rather than misread."""
        due, scored = ([move for move in moves[at:] if move.kind == "roll"] for moves in (self.script, made))
        later = iter(due[1:])
        return bool(due) and all(move in later for move in scored) and scored[:1] != due[:1]

    def _pressed(self, at):
        return at < len(self.script) and self.script[at].kind not in ("keep", "roll")

    def _throw_of(self, at):
        return next((throw for throw in self.throws if throw.length > at), self.throws[-1])

    def _throw_at(self, time):
        return next((throw for throw in reversed(self.throws) if throw.began <= time), self.throws[0])


def _listed(moves):
    return ", ".join(map(str, moves))
