"""All that the scorekeeper says. Code goes by a message's kind and parameters, and people by its text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from string import Formatter
from typing import Any

from companion.rules import Refused
from companion.rules.words import listed, many, many_dice, spaced


class Say(Enum):
    """The kinds of message, each with its wording. `Say.NO_SUCH_MOVE(index=7)` makes one."""

    def __call__(self, **params: Any) -> "Message":
        return Message(self, params)

    AS_GIVEN = "{text}"  # worded by the rules or the store
    STARTED = "{title}. {prompt}"
    TROUBLE = "{why.text}"

    # Refusals
    NO_GAME = "There is no game yet. Start one first."
    GAME_OVER = "The game is over. {outcome} Hold Keep to play again."
    COMPUTERS_TURN = "It is {player}'s turn. The computer is playing it."
    NOT_A_CHOICE = '"{move}" is not one of the choices now.'
    NO_QUESTION = "There is no question to answer."
    NO_SUCH_ANSWER = "The question has {count} answers, counted from 0."
    NOTHING_TO_CHOOSE = "There is nothing to choose now. {prompt}"
    NOTHING_TO_CONFIRM = "There is nothing to confirm now. {prompt}"
    NOTHING_TO_THROW = "There is nothing to throw now. {prompt}"
    NOTHING_TO_UNDO = "Nobody has a move to take back."
    DOUBLE_TAP = "That was pressed twice, and only counts once."
    PRESSED_TOO_SOON = "{button} was pressed too soon, so it did nothing."
    DICE_HIDDEN = "The camera does not look at hidden dice. {prompt}"
    NO_PICTURE = "The camera has no picture. Tap the dice in."
    EMPTY_TRAY = "There are no dice in the tray."
    BAD_PHOTO = "That photo cannot be used: {why}"
    EMPTY_PHOTO = "No dice were found in that photo. Take it from above, close to the dice and in good light."
    READ_TOO_LATE = "The game moved on before the tray was read."
    ANSWER_FIRST = "That throw does not count. Answer the question first."
    THROW_NOT_STORED = "That throw was not scored. {why}"
    REQUEST_ID_USED = "That request id was used for another request. Give each request its own."
    NO_SUCH_SEAT = "This game has no seat {seat}."
    NOT_THE_DEMO = "Only the demo camera throws. Throw your own dice."
    AREA_TOO_SMALL = "That area is too small to throw dice in. Draw it around the whole tray."
    BAD_FACES = "Each die needs a number from 1 to 6."
    SEAT_WOULD_MOVE = "That would put {player} in another seat. Let the extra player leave instead."
    NO_CORRECTION = "There is no correction to take back."
    OTHER_SEATS = "This game has a different number of players."
    NO_ROLL = "There is no roll to correct."
    NO_SUCH_MOVE = "This game has no move number {index}."
    NOTHING_CHANGES = "The later moves would undo that, so nothing would change."
    MOVE_NEEDED = 'Give the move that was really made, such as "roll 1 5 5".'
    COMPUTERS_MOVE = "The computer's moves cannot be corrected."
    CUP_SEEN = (
        "{player}'s dice have been seen, so that round cannot be played again. A die can still be corrected."
    )

    # Announcements
    UNDONE = "Took back {move}. {prompt}"
    THROW_DROPPED = "That throw does not count."
    CHOICE_DROPPED = "Nothing is chosen."
    THROWN_AGAIN = "The dice were thrown again, so only the new throw counts."
    UNREADABLE = "Something landed that could not be read as dice."
    MAY_HAVE_MISSED = "The camera is back. If it missed a throw, tap Read now or hold Keep."
    LATE_DIE = "One more die landed, so that roll has changed."
    SHORT_COUNT = "{count} of {due} dice."

    # Corrections
    SEVERAL = "{messages:spaced}"
    ROLL_CORRECTED = "The roll is now {faces:listed}."
    MOVE_CHANGED = '{player}\'s "{old}" becomes "{new}".'
    MOVE_ADDED = 'Added "{move}" for {player}.'
    MOVE_DELETED = 'Deleted {player}\'s "{move}".'
    MOVES_DROPPED = "That takes back {moves:listed}."
    OTHERS_AFFECTED = "That changes or takes back {count} later moves."
    MOVES_SHIFTED = "{count:moves} went to another player."
    TURN_BANKED = "{player}'s turn now ends by banking {points}."
    TURN_IS_OVER = "{player}'s turn was already over."
    TURN_UNFINISHED = "An earlier turn is not finished. {prompt} Then the later turns go on."
    LATER_TURNS_BACK = "The later turns are back."
    CORRECTION_UNDONE = "Took back the correction."
    NEW_TOTAL = "{player} now has {points}."
    NEW_TURN = "{player}'s turn."
    TURN_POINTS = "{points} this turn."

    # Questions, and why they are asked
    IS_THE_FACE = "Is the marked die a {face}? {why:sentence}"
    IS_IT_OF_THE_THROW = "Was the marked die part of this throw?"
    IS_IT_A_DIE = "Is the marked thing a die? What does it show?"
    UNCLEAR_DICE = "Is the roll {faces:spaced}? {count} dice are hard to read."
    IS_THE_ROLL = "{why} Is the roll {faces:spaced}?"
    WHICH_KEEP = "Which dice did {player} keep?"
    WHICH_TILES = "Which tiles did {player} shut?"
    SAME_ROLL = "More dice landed beside the last roll. Is it all one roll?"
    END_THE_TURN = "{label} for {player}?"
    NO_DIE_LANDED = "{why:sentence} Throw it again, or tap its number."
    SHORT_OR_KEPT = "{count} of {due} dice. {why:sentence} Did {player} keep {faces:spaced}?"
    TOO_FEW = "{count} of {due} dice. {why:sentence} What about the rest?"
    TOO_MANY = "That is {count} dice, but this roll needs {due:dice}. Throw again, or leave one out."
    WHOSE_DICE = "That is {count} dice, but {player} has {due:dice}. Which are {player}'s?"
    NO_ROLL_DUE = "It is not time to roll. {prompt}"
    CANNOT_ALL_BE_KEPT = "The dice left in the tray cannot all be kept."
    IN_DOUBT = "{why:sentence}"
    KEEPER_KNOCKED = "A kept {face} was knocked."
    NOT_ROLLED = "These dice did not roll."
    ONE_NOT_ROLLED = "One of these dice did not roll."
    ROLLED_ON = "A die from the last throw kept rolling."
    LANDED_LATE = "These dice landed late."
    HARD_TO_READ = "These dice are hard to read."
    THROWN_TWICE = "Some dice were thrown twice."
    CORRECTED_SINCE = "The game was corrected."

    # Answers
    IGNORE = "Ignore this throw"
    FACE_IS = "The marked die is a {face}"
    THING_IS = "It is a {face}"
    MISSING_IS = "The missing die is a {face}"
    LEAVE_OUT = "Leave out a {face}"
    NO_DIE = "It is not a die"
    ROLL_IS = "The roll is {faces:spaced}"
    KEPT_AND_ROLLED = "{label}, then rolled {faces:spaced}"
    ONE_ROLL = "One roll of {faces:spaced}"
    NEW_ROLL = "A new roll of {faces:spaced}"
    THESE_DICE = "{faces:spaced}"
    SAME_PLAYER = "It is still {player}'s throw"


@dataclass(frozen=True)
class Message:
    kind: Say
    params: Mapping[str, Any]

    def __str__(self) -> str:
        return " ".join(_Wording().format(self.kind.value, **self.params).split())


class TableRefusal(Refused):
    def __init__(self, message: Message) -> None:
        super().__init__(str(message))
        self.message = message


def message_of(error: Exception) -> Message:
    return error.message if isinstance(error, TableRefusal) else Say.AS_GIVEN(text=str(error))


_FORMATS: dict[str, Callable[[Any], str]] = {
    "": str,
    "spaced": spaced,
    "listed": listed,
    "dice": many_dice,
    "moves": lambda count: many(count, "later move").capitalize(),
    "sentence": lambda reason: f"{reason.text.capitalize()}." if reason else "",
}


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return _FORMATS[format_spec](value)
