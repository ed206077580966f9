import pytest

from companion.demo import DemoCamera
from companion.rules import GAMES, new_game
from companion.scorekeeper import Scorekeeper
from companion.table import Load, Push, Select
from companion.table.choices import ring
from hardware.press import Press


class Demo:
    def __init__(self, name, seed=1, **options):
        self.camera, self.keeper, self.time = DemoCamera(seed), Scorekeeper(source="demo", remember=False), 0
        self.camera.open()
        self.do(Load(new_game(name, ["Red", "Blue"], options)))

    @property
    def game(self):
        return self.keeper.table.game

    def do(self, given):
        assert self.keeper.do(given).refused is None
        self.camera.follow(self.keeper.table)

    def run(self, seconds, until_a_move=True):
        length, end = self.game.length, self.time + seconds
        while self.time < end and not (until_a_move and self.game.length > length):
            frame = self.camera.read()
            self.time = frame.time
            self.camera.follow(self.keeper.see(frame.image, frame.time).table)
            assert not self.keeper.table.asked
        return self.game.length > length

    def move(self):
        """As a player would: roll on once in a turn with the last keep on offer, and otherwise press Bank."""
        game = self.game
        keeps = [choice for choice in ring(game) if choice.then_roll]
        if not game.choices():
            assert self.run(15)
        elif game.rolls == 1 and self.camera.can_throw:
            if keeps:
                self.do(Select(keeps[-1].move))
            assert self.camera.throw() is None
            assert self.run(15)
            assert not keeps or self.game.previous.move == keeps[-1].move
        else:
            self.do(Push(Press.BANK, self.game.length))


@pytest.mark.parametrize("name", GAMES)
def test_the_demo_plays_each_game_through_the_tracker_and_the_reader(name):
    demo = Demo(name)
    while sum(move.kind == "roll" for move in demo.game.moves()) < 2:
        demo.move()
    assert {entry.source for entry in demo.keeper.table.entries if entry.move.kind == "roll"} == {"demo"}


def test_it_throws_by_itself_at_once_and_then_waits_for_the_choice():
    demo = Demo("combination-station")
    assert demo.run(3)
    assert not demo.run(3)


def test_it_throws_more_dice_than_a_hand_holds_in_parts():
    demo = Demo("aces", dice=12)
    assert demo.run(15)
    assert len(demo.game.move.faces) == 12


def test_the_throw_button_says_why_there_is_nothing_to_throw():
    assert "no game" in DemoCamera().throw()
    demo = Demo("bluffers-dice")
    assert not demo.camera.can_throw
    assert "open the bidding" in demo.camera.throw()
