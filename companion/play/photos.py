"""A player's photo as a throw. Unlike a camera, it tells nothing of what became of the roll before."""

from dataclasses import replace

from companion.play import moves, scoring
from companion.play.commands import TakePhoto
from companion.play.messages import Say, TableRefusal
from companion.play.pending_roll import PendingRoll
from companion.play.state import TableState


def take(state: TableState, photo: TakePhoto) -> TableState:
    """It takes the place of a throw that is in doubt, or adds to a roll that is made in parts."""
    moves.require_a_player(state)
    game, question = state.game, state.question
    if state.secret:
        raise TableRefusal(Say.DICE_HIDDEN(prompt=game.prompt))
    if state.held or (question and not question.about_the_throw):
        raise TableRefusal(Say.ANSWER_FIRST())
    if not photo.throw.new:
        raise TableRefusal(Say.EMPTY_PHOTO())
    goes_on = game.roll_in_parts and question and question.kind == "short"
    so_far = state.pending.dice if goes_on and len(photo.throw.new) < game.dice_due else ()
    return scoring.settle(state, replace(PendingRoll(dice=so_far).adding(photo.throw), photo=photo.size))
