"""Bluffer's Dice."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.rules import board
from companion.rules.game import Game
from companion.rules.moves import FACES, Faces, Move
from companion.rules.options import choice, number
from companion.rules.records import Choice, Turn
from companion.rules.words import Refused, alike, many_dice

WILD = 1
LOSS_RULES = {
    "difference": (
        "If there are more than the bid, the challenger loses a die for each extra one. If there are fewer, "
        "the bidder loses a die for each one missing. If the bid was exactly right, everyone but the bidder "
        "loses one die.",
        "Whoever lost dice bids first in the next round, or the bidder does if the bid was exactly right.",
    ),
    "one": (
        "If there are at least as many as the bid, the challenger loses one die. If not, the bidder does.",
        "Whoever lost the die bids first in the next round.",
    ),
}


class Bid(NamedTuple):
    claim: tuple[int, int]  # count and face, so that a raise compares as greater
    seat: int


def matches(faces: Faces, face: int) -> int:
    return faces.count(face) + faces.count(WILD)


class BluffersDice(Game):
    name = "bluffers-dice"
    title = "Bluffer's Dice"
    other_names = ("Liar's Dice",)
    family = "Passing and leaving"
    emblem = (1, 3, 3)
    blurb = "Bid on what is under all the cups, or call the last bid a bluff."
    own_options = (
        number("dice", "Dice each", "Fewer dice make a quicker game.", 5, 1, 20),
        choice(
            "loss",
            "The loser loses",
            "How many dice a challenge costs.",
            "difference",
            {"difference": "As many as the bid was out by", "one": "One die"},
        ),
    )
    accepts = ("bid", "challenge")
    score_unit = "dice"
    turn_unit = ""
    last_one_in_wins = True

    bid: Bid | None = None
    challenger = 0
    cups: tuple[Turn, ...] = ()  # the showings since the challenge, kept until the next bid
    verdict = ""  # how the challenge came out, for as long

    @property
    def needs(self) -> str:
        return f"{many_dice(self.starting_score()).capitalize()} and a cup each"

    @property
    def rules(self) -> tuple[str, ...]:
        loss, next_bid = LOSS_RULES[self.options["loss"]]
        return (
            f"Everyone starts with {many_dice(self.starting_score())} under a cup. Shake your cup and peek. "
            "The first player makes a bid, such as “two 4s”. It says that all the cups together hold at "
            "least that many. You may bid on any number from 2 to 6. The 1s are wild, so they always count.",
            "On your turn, raise the bid or challenge it. To raise, bid more dice, or the same count of a "
            "higher number. After a challenge, everyone shows their dice, one player at a time.",
            loss,
            f"{next_bid} With no dice left you are out. The last player in wins.",
        )

    def starting_score(self) -> int:
        return int(self.options["dice"])

    @property
    def secret(self) -> bool:
        return self.purpose == "turn" and not self.over

    @property
    def in_play(self) -> int:
        return sum(self.scores[seat] for seat in self.present)

    @property
    def found(self) -> int:
        """The dice shown so far that count for the bid."""
        return sum(die.state == "aside" for cup in self.cups for die in cup.dice)

    def due(self) -> int:
        return self.scores[self.seat] if self.purpose == "showing" else 0

    def on_move(self, move: Move) -> None:
        if move.kind == "bid":
            self._raise_to(move.count, move.face)
        elif self.bid is None:
            raise Refused(f"There is no bid to challenge yet. {self.player} bids first.")
        else:
            self.say("keep", f"{self.player} challenges {alike(*self.bid.claim)}.")
            self.end_turn(0, "challenged")
            self.challenger, self.purpose = self.seat, "showing"
            self.give_turn(min(self.still_in))

    def _raise_to(self, count: int, face: int) -> None:
        if face == WILD or face not in FACES:
            raise Refused("Bid on a number from 2 to 6. The 1s are wild.")
        if not 1 <= count <= self.in_play:
            raise Refused(f"There are {self.in_play} dice in play, so bid from 1 to {self.in_play} of them.")
        if self.bid and (count, face) <= self.bid.claim:
            raise Refused(f"To beat {alike(*self.bid.claim)}, bid more dice, or as many of a higher number.")
        self.bid, self.cups, self.verdict = Bid((count, face), self.seat), (), ""
        self.say("keep", f"{self.player} bids {alike(count, face)}.")
        self.end_turn(0, f"bid {alike(count, face)}")
        self.give_turn(self.next_after(self.seat))

    def on_roll(self, faces: Faces) -> None:
        assert self.bid
        face = self.bid.claim[1]
        self.hold(tuple(shown for shown in faces if matches((shown,), face)), "aside")
        self.end_turn(0, f"showed {alike(matches(faces, face), face)}, counting 1s")
        assert self.ended
        self.cups += (self.ended,)
        if later := [seat for seat in self.still_in if seat > self.seat]:
            self.remark(f"That makes {self.found} so far.")
            self.give_turn(min(later))
        else:
            self.remark(f"That makes {alike(self.found, face)} in all. {self._who_bid(self.bid)}")
            self._settle(self.bid)

    def _settle(self, bid: Bid) -> None:
        surplus = self.found - bid.claim[0]
        if self.options["loss"] == "one":
            opener = self.challenger if surplus >= 0 else bid.seat
            losses = {opener: 1}
        else:
            opener = self.challenger if surplus > 0 else bid.seat
            others = {seat: 1 for seat in self.still_in if seat != bid.seat}
            losses = {opener: abs(surplus)} if surplus else others
        for seat, owed in losses.items():
            lost, name = min(owed, self.scores[seat]), self.players[seat]
            self.add_score(seat, -lost, f"{name} loses {many_dice(lost)}")
            if not self.scores[seat]:
                self.put_out(seat, f"{name} is out.")
        if len(losses) > 1:
            name = f"Everyone but {self.players[bid.seat]}"
        self.chore = f"{name}: put {many_dice(lost)} away."
        there = f"There {'was' if self.found == 1 else 'were'}{'' if surplus else ' exactly'}"
        count = f"{there} {alike(self.found, bid.claim[1])}, counting 1s."
        self.verdict = f"{self._who_bid(bid)} {count} {name} loses {many_dice(lost)}."
        self._shake_again(opener)

    def _shake_again(self, opener: int) -> None:
        self.bid, self.purpose = None, "turn"
        self.end_if_decided()
        if not self.over:
            self.round += 1
            self.give_turn(opener if self.takes_turns(opener) else self.next_after(opener))

    def check_change(self, move: Move) -> None:
        if self.bid and move.kind == "join":
            raise Refused("A bid stands on the dice that are in play. Join once it has been challenged.")
        if self.bid and move.kind == "skip":
            raise Refused(f"A bid stands, so {self.player} cannot skip. {self.player}: {self.task}.")

    def on_leave(self, seat: int) -> None:
        if not self.bid or seat in self.out:
            super().on_leave(seat)
            return
        self.remark("The bids no longer count, so shake again.")
        self.cups = ()
        self._shake_again(self.seat)

    def _who_bid(self, bid: Bid) -> str:
        return f"{self.players[bid.seat]} bid {alike(*bid.claim)}."

    def offers(self) -> Iterable[Choice]:
        standing = self.bid.claim if self.bid else (0, 0)
        challenge = [Choice(Move("challenge"), f"Challenge {alike(*standing)}")] if self.bid else []
        return challenge + [
            Choice(Move("bid", count=count, face=face), f"Bid {alike(count, face)}")
            for count in range(1, self.in_play + 1)
            for face in FACES
            if face != WILD and (count, face) > standing
        ]

    def instruction(self) -> str:
        if self.purpose == "showing":
            return "show your die" if self.due() == 1 else f"show your {many_dice(self.due())}"
        if self.bid is None:
            return "once all cups are shaken, make the first bid"
        highest = self.bid.claim == (self.in_play, max(FACES))
        return f"{'challenge' if highest else 'raise or challenge'} {alike(*self.bid.claim)}"

    def board(self) -> list[board.Widget]:
        if self.verdict:
            return [board.cups("The challenge", self.verdict, self.players, self.cups)]
        if self.bid and self.purpose == "showing":
            so_far = f"So far: {alike(self.found, self.bid.claim[1])}, counting 1s."
            then = so_far if self.cups else f"{self.players[self.challenger]} challenged."
            return [board.cups("The challenge", f"{self._who_bid(self.bid)} {then}", self.players, self.cups)]
        (count, face), seat = self.bid or ((0, 0), None)
        return [
            board.bid("Bid to beat", seat, count, face, self.in_play),
            board.tokens("Dice held", "die", self.players, self.scores),
        ]
