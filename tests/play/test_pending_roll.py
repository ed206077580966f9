from companion.play.pending_roll import PendingRoll
from vision.reading import Why
from vision.tray import TrackedDie


def test_of_two_dice_read_alike_the_doubtful_one_takes_the_face_that_a_player_gives():
    clear = TrackedDie(2, 50, 50, 40, 0.99, id=1)
    unclear = TrackedDie(2, 150, 50, 40, 0.6, Why.FACE, id=2)
    for faces in ((1, 2), (2, 1)):
        shown = PendingRoll(dice=(clear, unclear)).showing(faces)
        assert {die.id: die.face for die in shown.dice} == {1: 2, 2: 1}


def test_two_misread_dice_each_take_the_face_that_is_likelier_for_it():
    first = TrackedDie(4, 50, 50, 40, 0.6, Why.FACE, (4, 5, 3), id=1)
    second = TrackedDie(2, 150, 50, 40, 0.6, Why.FACE, (2, 3, 5), id=2)
    shown = PendingRoll(dice=(first, second)).showing((3, 5))
    assert {die.id: die.face for die in shown.dice} == {1: 5, 2: 3}
