"""What the screen and the computer players can do: moves, answers, corrections and undo."""

from dataclasses import replace

from companion.rules import Game, Move, Refused
from companion.rules.moves import BANK, FACES
from companion.rules.words import listed
from companion.table import throws
from companion.table.choices import ring
from companion.table.inputs import Load, Play
from companion.table.judge import judge
from companion.table.log import Change, Entry, Event, Source
from companion.table.questions import Question
from companion.table.sides import Sides
from companion.table.standing import Standing

MOST_FACES = 1000


def require_a_player(table: Standing) -> None:
    game = table.playing
    if game.over:
        raise Refused(f"The game is over. {game.outcome} Hold Keep for a rematch.")
    if table.computers_turn:
        raise Refused(f"It is {game.player}'s turn, and the computer plays it.")


def load(table: Standing, load: Load) -> None:
    if len(load.entries) != (load.game.length if load.game else 0):
        raise ValueError("A game is loaded with one entry for each of its moves.")
    table.game, table.entries, table.computers = load.game, load.entries, load.computers
    table.selected = table.scored = table.banked_at = None
    table.early, table.cups, table.sides = (), False, Sides()
    table.forget()


def play(table: Standing, play: Play) -> None:
    game, move = table.playing, play.move
    if move.kind == "undo":
        undo(table)
        return
    if table.computers_turn and play.source != "computer":
        require_a_player(table)
    moves = [move]
    if table.selected and table.selected.kind == "keep" and move.kind in ("roll", "bank"):
        kept = game.play(table.selected)
        if not game.allows(move) or (move == BANK and kept.allows(move)):
            moves.insert(0, table.selected)
    if table.question and move.kind == "roll" and not game.allows(move):
        # The keep that goes with this roll is known from the tray, if it is known at all.
        verdict = judge(game, table.cast.showing(move.faces), table.selected)
        moves = moves if isinstance(verdict, Question) else list(verdict)
    table.make(moves, play.source)
    throws.catch_up(table)


def select(table: Standing, move: Move | None) -> None:
    require_a_player(table)
    if move and move not in (choice.move for choice in ring(table.playing)):
        table.playing.play(move)  # for the rules to say why not
        raise Refused(f'"{move}" is not a choice to highlight.')
    table.selected = move
    table.settle(table.cast)
    throws.catch_up(table)


def choose(table: Standing, index: int, source: Source) -> None:
    if not table.question:
        raise Refused("No question is open.")
    if not 0 <= index < len(table.question.answers):
        raise Refused(f"The question has {len(table.question.answers)} answers, counted from 0.")
    table.give(table.question.answers[index], source)
    throws.catch_up(table)


def undo(table: Standing) -> None:
    """Take back the latest move that a player made, and any of a computer's since."""
    game = table.playing.play(Move("undo"))
    while game.seat in table.computers:
        if game.previous is None:
            raise Refused("There is no move of a player's to take back.")
        game = game.previous
    undone = table.entries[game.length].move
    table.cut(game.length)
    table.banked_at = None
    table.say("undo", f"Took back {undone}. {game.prompt}")


def set_faces(table: Standing, faces: tuple[int, ...]) -> None:
    if not 0 < len(faces) <= MOST_FACES or any(face not in FACES for face in faces):
        raise Refused("Give each die's face, from 1 to 6.")
    if table.question:
        # Naming an unclear face says nothing of a die that may be missing.
        only_faces = table.question.kind == "face" and len(faces) == len(table.cast.dice)
        table.settle(replace(table.cast.showing(faces), missing=table.cast.missing if only_faces else None))
        throws.catch_up(table)
    else:
        _correct(table, faces)


def latest_roll(table: Standing) -> int | None:
    """Its place in the log."""
    places = reversed(range(len(table.entries)))
    return next((at for at in places if table.entries[at].move.kind == "roll"), None)


def _correct(table: Standing, faces: tuple[int, ...]) -> None:
    was, at = table.playing, latest_roll(table)
    if at is None:
        raise Refused("There is no roll to correct.")
    old, *later = table.entries[at:]
    roll = Move.roll(faces)
    if old.source == "computer":
        raise Refused("The computer's own dice are never misread.")
    if roll == old.move:
        return
    scored = table.scored if table.scored and table.scored.after.length == at + 1 else None
    entries = [Entry(roll, old.source, True)]
    if scored:
        scored = scored._replace(cast=scored.cast.showing(faces))
        verdict = judge(scored.before, scored.cast, scored.selected)
        if not isinstance(verdict, Question):  # another number of dice may mean another keep
            at = scored.before.length
            entries = [*(Entry(move, old.source) for move in verdict[:-1]), *entries]
    table.cut(at)
    table.add(entries)
    if scored:
        table.note_roll(scored._replace(after=table.playing))
    for game in was.history()[-1 - len(later) : -1]:
        if table.playing.seat != game.seat or not table.playing.allows(later[0].move):
            break
        table.add([later.pop(0)])
    fell = f" That takes back {listed(entry.move for entry in later)}." if later else ""
    _announce(table, was, f"The roll is now {listed(roll.faces)}.{fell}")


def replace_log(table: Standing, entries: tuple[Entry, ...]) -> None:
    was = table.playing
    if any(entry.move.kind == "undo" for entry in entries):
        raise Refused("A list of the moves that stand holds no undo.")
    if change := Change.between(table.entries, entries, 0):
        table.cut(change.keep)
        table.add(change.add)
        _announce(table, was, "Corrected.")


def _announce(table: Standing, was: Game, what: str) -> None:
    """Say only the change and the new totals."""
    game = table.playing
    totals = zip(game.players, was.scores, game.scores, strict=True)
    words = [what, *(f"{name} now has {new}." for name, old, new in totals if old != new)]
    if game.seat != was.seat and not game.over:
        words.append(f"{game.player}'s turn.")
    elif game.turn_points and game.turn_points != was.turn_points:
        words.append(f"{game.turn_points} this turn.")
    table.events = ()
    table.say("corrected", " ".join(words))
    if game.over and game.outcome != was.outcome:
        table.events += tuple(Event(*event) for event in game.events if event.kind == "win")
