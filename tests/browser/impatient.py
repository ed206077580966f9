"""A player who knows what they mean to play, taps it on a phone with weak Wi-Fi, and will not wait."""

import random
from contextlib import contextmanager
from itertools import cycle, islice

from companion.rules import Move, new_game
from tests.browser.helpers import look_again, settled, shows

TROUBLES = ("quick double tap", "stall", "slow double tap", "lost reply", "second screen")
NOISE = (409, "ERR_EMPTY_RESPONSE", "ERR_CONNECTION_RESET", "ERR_CONNECTION_CLOSED")


@contextmanager
def in_no_time(page):
    """However busy this machine is, the page takes the taps made meanwhile as made at once."""
    page.evaluate("clock.stopped = performance.now() - clock.ahead")
    yield
    page.evaluate("clock.stopped = null")


@contextmanager
def short_waits(page):
    """Meanwhile the page calls a tap slow, and asks again, after a twentieth of the time."""
    page.evaluate("""() => {
        window.usualTimeout = setTimeout;
        window.setTimeout = (act, ms) => usualTimeout(act, ms < 1000 ? ms / 20 : ms);
    }""")
    yield
    page.evaluate("() => { window.setTimeout = usualTimeout; }")


def choose(game, chance):
    """One move, or a keep with the roll after it."""
    choices = [it for it in game.choices() if it.move.kind != "keep" or it.then_roll]
    if game.secret:
        return [chance.choice(choices[: 2 if game.bid else 1]).move]  # the challenge, or the lowest bid
    choice = chance.choice(choices + [None] * (len(choices) // 2 + 1) * bool(game.dice_due))
    if choice and choice.move.kind != "keep":
        return [choice.move]
    roll = Move.roll(chance.choices(range(1, 7), k=choice.then_roll if choice else game.dice_due))
    return [choice.move, roll] if choice else [roll]


def click(page, control):
    control.click(force=True)  # which does not wait two frames for it to hold still
    look_again(page)


def tick(page, faces):
    while (ticked := page.locator(".keep-toggle[aria-pressed=true]")).count():
        click(page, ticked.first)
    for face in set(faces):
        name = f"Keep this {face}"
        while page.get_by_role("button", name=name, pressed=True).count() < faces.count(face):
            click(page, page.get_by_role("button", name=name, pressed=False).first)


def all_but_the_last_tap(page, game, moves):
    """Returns the control that makes the move."""
    last = moves[-1]
    if last.kind == "bank":
        return page.locator(".big.bank")
    if last.kind == "shut":
        *first, tile = (page.get_by_label(f"Tile {number}", exact=True) for number in last.faces)
        for each in first:
            click(page, each)
        return tile
    if last.kind != "roll":
        label = next(choice.label for choice in game.choices() if choice.move == last)
        name = label.rpartition(" for ")[0] if last.kind == "score" else label
        return page.locator(".box.offer, .bidding .button").get_by_text(name, exact=True)
    page.keyboard.type("".join(map(str, last.faces[:-1])))
    return page.get_by_label(f"Tap in a {last.faces[-1]}")


def play(client, wifi, phone, tablet, name, steps, seed=0, **options):
    """Plays with each trouble in turn, and checks the stored moves after every one. Returns the game."""
    chance, game = random.Random(f"{name} {seed}"), new_game(name, ["Red", "Blue"], options)
    client.start(name, **options)
    for trouble in islice(cycle(TROUBLES), steps):
        if game.over:
            break
        moves = choose(game, chance)
        for page in (phone, tablet) if trouble == "second screen" else (phone,):
            shows(page, client.state)
            if moves[-1].kind == "roll":
                tick(page, moves[0].faces if moves[1:] else ())
        shows(phone, client.state)
        control = all_but_the_last_tap(phone, game, moves)
        before = game
        for move in moves:
            game = game.play(move)
        two_rolls = len(moves[-1].faces) == game.dice_due == 1 and game.dice
        box = control.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if trouble.endswith("double tap"):
            with in_no_time(phone):
                phone.touchscreen.tap(*spot)
                if trouble.startswith("slow"):
                    settled(phone)
                if not two_rolls:
                    phone.touchscreen.tap(*spot)
        elif trouble == "stall":
            with wifi.stalled(), short_waits(phone):
                phone.touchscreen.tap(*spot)
                phone.locator(".waiting").wait_for()
                phone.touchscreen.tap(*spot)
        elif trouble == "lost reply":
            wifi.replies_to_lose = 2
            with short_waits(phone):
                phone.touchscreen.tap(*spot)
                settled(phone)
        else:
            with wifi.stalled():
                click(tablet, all_but_the_last_tap(tablet, before, moves))
                phone.touchscreen.tap(*spot)
        look_again(phone)
        assert not wifi.replies_to_lose
        assert client.moves() == list(map(str, game.moves())), (name, trouble, moves)
    return game
