import pytest

from companion.demo import ENOUGH, DemoCamera
from companion.play.choices import selectable
from companion.play.commands import (
    LoadGame,
    MakeMove,
    PressButton,
    SelectChoice,
    ThrowDemoDice,
)
from companion.play.game_record import GameRecord
from companion.play.sides import SPREAD
from companion.play.state import CameraInput, TableState
from companion.play.throws import demo_roll_option
from companion.rules import GAMES, new_game
from hardware.press import Press
from tests.play.keeper import PixelKeeper


class Demo(PixelKeeper):
    def __init__(self, name, seed=1, **options):
        super().__init__()
        self.table, self.camera, self.time = TableState(camera=CameraInput("demo")), DemoCamera(seed), 0
        self.camera.open()
        self.do(LoadGame(GameRecord.new(new_game(name, ["Red", "Blue"], options))))

    @property
    def game(self):
        return self.table.game

    def follow(self, step):
        self.camera.follow(step)
        return super().follow(step)

    def run(self, seconds, until_a_move=True):
        length, end = self.game.length, self.time + seconds
        while self.time < end and not (until_a_move and self.game.length > length):
            frame = self.camera.read()
            self.time = frame.time
            self.watch(frame)
            assert not self.table.asked
        return self.game.length > length

    def move(self):
        """As a player would: roll on once in a turn with the last keep on offer, and otherwise press Bank."""
        game = self.game
        keeps = [choice for choice in selectable(game) if choice.then_roll]
        if not game.choices():
            assert self.run(15)
        elif game.rolls == 1 and demo_roll_option(self.table):
            if keeps:
                self.do(SelectChoice(str(keeps[-1].move)))
            assert not self.do(ThrowDemoDice()).refused
            assert self.run(15)
            assert not keeps or self.game.previous.move == keeps[-1].move
        else:
            assert not self.do(PressButton(Press.BANK, self.game.length)).refused


@pytest.mark.parametrize("name", GAMES)
def test_the_demo_plays_each_game_through_the_tracker_and_the_reader(name):
    demo = Demo(name)
    while sum(move.kind == "roll" for move in demo.game.moves()) < 2:
        demo.move()
    assert {entry.source for entry in demo.table.entries if entry.move.kind == "roll"} == {"demo"}


def test_it_throws_by_itself_at_once_and_then_waits_for_the_choice():
    demo = Demo("combination-station")
    assert demo.run(3)
    assert not demo.run(3)


def test_it_throws_more_dice_than_a_hand_holds_in_parts():
    demo = Demo("aces", dice=12)
    assert demo.run(15)
    assert len(demo.game.move.faces) == 12


def test_the_throw_button_says_why_there_is_nothing_to_throw():
    assert "Only the demo" in PixelKeeper().do(ThrowDemoDice()).refused
    demo = Demo("bluffers-dice")
    assert "make the first bid" in demo.do(ThrowDemoDice()).refused


def test_a_throw_that_was_asked_for_is_made_though_somebody_joins():
    demo = Demo("mexico")
    demo.do(MakeMove("roll 3 4"))
    demo.do(ThrowDemoDice())
    demo.do(MakeMove("join Green"))
    assert demo.run(5)


def test_it_stops_throwing_into_a_game_that_no_roll_can_end():
    demo = Demo("tally")
    for _ in range(ENOUGH):
        demo.do(MakeMove("roll 3 4"))
    assert not demo.run(2.5)
    demo.do(ThrowDemoDice())
    assert demo.run(5)


def test_all_its_throws_come_from_one_side():
    demo = Demo("bunco")
    for _ in range(4):
        demo.move()
    bearings = [sample.bearing for sample in demo.table.habits.sides.samples]
    assert len(bearings) > 2 and max(bearings) - min(bearings) <= 2 * SPREAD
