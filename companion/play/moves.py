"""What a screen or a computer player can do: moves, choices, answers, corrections and undo."""

from dataclasses import replace

from companion.play import corrections, scoring, throws
from companion.play.choices import selectable
from companion.play.commands import Correct
from companion.play.game_record import Seat, Source
from companion.play.judge import judge
from companion.play.messages import Say, TableRefusal
from companion.play.questions import Question
from companion.play.state import TableState
from companion.rules import Move
from companion.rules.moves import BANK, FACES, SEAT_CHANGES
from companion.rules.words import spaced

MOST_FACES = 1000


def require_a_player(state: TableState) -> None:
    if state.game.over:
        raise TableRefusal(Say.GAME_OVER(outcome=state.game.outcome))
    if state.computers_turn:
        raise TableRefusal(Say.COMPUTERS_TURN(player=state.game.player))


def make(state: TableState, move: Move, source: Source) -> TableState:
    if move.kind == "undo":
        return undo(state)
    if state.computers_turn and source != "computer" and move.kind not in SEAT_CHANGES:
        require_a_player(state)
    if move.kind in SEAT_CHANGES or move.points is not None:
        return scoring.make_move_without_dice(state, move, source)
    game, moves = state.game, [move]
    if state.selected and state.selected.kind in ("keep", "shut") and move.kind in ("roll", "bank"):
        kept = game.play(state.selected)
        if not game.allows(move) or (move == BANK and kept.allows(move)):
            moves.insert(0, state.selected)
    if state.question and move.kind == "roll" and not game.allows(move):
        # The keep that goes with this roll is known from the tray, if it is known at all.
        verdict = judge(game, state.pending.showing(move.faces), state.selected)
        moves = moves if isinstance(verdict, Question) else list(verdict)
    return throws.catch_up(state, lambda it: scoring.make_moves(it, moves, source))


def select(state: TableState, move: Move | None) -> TableState:
    require_a_player(state)
    if move and move not in (choice.move for choice in selectable(state.game)):
        state.game.play(move)  # for the rules to say why not
        raise TableRefusal(Say.NOT_A_CHOICE(move=str(move)))
    return throws.catch_up(state, lambda it: scoring.settle(replace(it, selected=move), it.pending))


def answer(state: TableState, index: int, source: Source) -> TableState:
    if not state.question:
        raise TableRefusal(Say.NO_QUESTION())
    if not 0 <= index < len(state.question.answers):
        raise TableRefusal(Say.NO_SUCH_ANSWER(count=len(state.question.answers)))
    given = state.question.answers[index]
    return throws.catch_up(state, lambda it: scoring.give_answer(it, given, source))


def set_faces(state: TableState, faces: tuple[int, ...]) -> TableState:
    if not 0 < len(faces) <= MOST_FACES or any(face not in FACES for face in faces):
        raise TableRefusal(Say.BAD_FACES())
    if state.question:
        # Naming an unclear face says nothing of a die that may be missing.
        only_faces = state.question.kind == "face" and len(faces) == len(state.pending.dice)
        pending = replace(state.pending.showing(faces), missing=state.pending.missing if only_faces else None)
        return throws.catch_up(state, lambda it: scoring.settle(it, pending))
    if (at := state.playing.latest_roll) is None:
        raise TableRefusal(Say.NO_ROLL())
    return correct(state, Correct("replace", at, f"roll {spaced(faces)}"))


def correct(state: TableState, command: Correct) -> TableState:
    outcome = corrections.correct(state.playing, command)
    unchanged = outcome.record.game.moves() == state.game.moves() and not outcome.record.unfinished
    if unchanged and not state.playing.unfinished:
        if command.action != "replace":
            raise TableRefusal(Say.NOTHING_CHANGES())
        return state
    return scoring.change_record(state, outcome.record, outcome.report())


def undo(state: TableState) -> TableState:
    state = replace(state, presses=replace(state.presses, banked_at=None))
    record, move = corrections.undo(state.playing)
    if move is None:
        return scoring.change_record(state, record, [Say.CORRECTION_UNDONE()])
    undone = Say.UNDONE(move=str(move), prompt=record.game.prompt)
    return scoring.cut(state, record.game.length).say("undo", undone)


def set_seats(state: TableState, seats: tuple[Seat, ...]) -> TableState:
    if len(seats) != len(state.playing.seats):
        raise TableRefusal(Say.OTHER_SEATS())
    seated = replace(state, record=state.playing.with_seats(seats))
    return seated if seated.game is state.game else scoring.settle_again(seated, state.pending, state.phase)
