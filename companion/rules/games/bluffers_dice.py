"""Bluffer's Dice."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.rules import board
from companion.rules.game import Game
from companion.rules.moves import FACES, Faces, Move
from companion.rules.options import number
from companion.rules.records import Choice
from companion.rules.words import Refused, alike, many_dice

WILD = 1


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
    blurb = "Bid on what lies under all the cups, or call the last bid a bluff."
    needs = "Five dice and a cup each"
    rules = (
        "Everyone shakes five dice and hides them under a cup. The opener bids that all the cups hold at "
        "least so many of one face, from 2 to 6. The 1s are wild, and count as any face.",
        "In turn, raise the bid (a higher count, or the same count of a higher face) or challenge it. After "
        "a challenge everyone shows their dice, one player at a time from the first seat.",
        "If there are more than were bid, the challenger loses the difference in dice, and if fewer, the "
        "bidder does. If the bid was exact, everyone but the bidder loses one. The loser opens the next "
        "round, or the bidder after an exact bid.",
        "With no dice you are out. The last player in wins.",
    )
    own_options = (number("dice", "Dice each", "Fewer make a quicker game.", 5, 1, 20),)
    accepts = ("bid", "challenge")
    score_unit = "dice"
    turn_unit = ""

    bid: Bid | None = None
    challenger = 0
    found = 0  # the dice shown so far that count for the bid

    def starting_score(self) -> int:
        return int(self.options["dice"])

    @property
    def secret(self) -> bool:
        return self.purpose == "turn" and not self.over

    @property
    def in_play(self) -> int:
        return sum(self.scores)

    def due(self) -> int:
        return self.scores[self.seat] if self.purpose == "showing" else 0

    def on_move(self, move: Move) -> None:
        if move.kind == "bid":
            self._raise_to(move.count, move.face)
        elif self.bid is None:
            raise Refused(f"There is no bid to challenge. {self.player} opens the bidding.")
        else:
            self.say("keep", f"{self.player} challenges {alike(*self.bid.claim)}.")
            self.end_turn(0, "challenged")
            self.challenger, self.purpose = self.seat, "showing"
            self.give_turn(min(self.still_in))

    def _raise_to(self, count: int, face: int) -> None:
        if face == WILD or face not in FACES:
            raise Refused("A bid names a face from 2 to 6. The 1s are wild.")
        if not 1 <= count <= self.in_play:
            raise Refused(f"A bid's count runs from 1 to the {self.in_play} dice in play.")
        if self.bid and (count, face) <= self.bid.claim:
            raise Refused(f"To beat {alike(*self.bid.claim)}, bid more dice, or as many of a higher face.")
        self.bid = Bid((count, face), self.seat)
        self.say("keep", f"{self.player} bids {alike(count, face)}.")
        self.end_turn(0, f"bid {alike(count, face)}")
        self.give_turn(self.next_after(self.seat))

    def on_roll(self, faces: Faces) -> None:
        assert self.bid
        face = self.bid.claim[1]
        self.hold(tuple(shown for shown in faces if matches((shown,), face)), "aside")
        self.found += matches(faces, face)
        self.end_turn(0, f"showed {alike(matches(faces, face), face)}, counting 1s")
        if later := [seat for seat in self.still_in if seat > self.seat]:
            self.remark(f"That makes {self.found} so far.")
            self.give_turn(min(later))
        else:
            self.remark(f"That makes {alike(self.found, face)} in all, against a bid of {self.bid.claim[0]}.")
            self._settle(self.bid)

    def _settle(self, bid: Bid) -> None:
        surplus = self.found - bid.claim[0]
        opener = self.challenger if surplus > 0 else bid.seat
        losses = (
            {opener: abs(surplus)} if surplus else {seat: 1 for seat in self.still_in if seat != bid.seat}
        )
        chores = []
        for seat, owed in losses.items():
            lost, name = min(owed, self.scores[seat]), self.players[seat]
            self.add_score(seat, -lost, f"{name} loses {many_dice(lost)}")
            chores.append(f"{name}: put {many_dice(lost)} away.")
            if not self.scores[seat]:
                self.put_out(seat, f"{name} is out.")
        self.chore = " ".join(chores) if surplus else f"All but {self.players[bid.seat]}: put one die away."
        self.bid, self.found, self.purpose = None, 0, "turn"
        if len(self.still_in) == 1:
            self.pass_or_crown_the_last()
        else:
            self.round += 1
            self.give_turn(self.next_after(opener) if opener in self.out else opener)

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
            return f"show your {many_dice(self.due())}"
        if self.bid is None:
            return "open the bidding, once all have shaken their cups"
        highest = self.bid.claim == (self.in_play, max(FACES))
        return f"{'challenge' if highest else 'raise or challenge'} {alike(*self.bid.claim)}"

    def board(self) -> list[board.Widget]:
        (count, face), seat = self.bid or ((0, 0), None)
        found = board.figure("Shown so far", self.found, f"{face}s and 1s")
        return [
            board.bid("Standing bid", seat, count, face, self.in_play),
            *([found] if self.purpose == "showing" else []),
            board.tokens("Dice held", "die", self.players, self.scores),
        ]
