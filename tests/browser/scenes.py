"""Every screen, board, sheet and notice. Each function yields a scene's name once the page shows it."""

import json

from companion.rules import GAMES, new_game, own_card
from tests.browser.helpers import (
    LAYOUT_FAULTS,
    LONG_NAMES,
    SIZES,
    TWELVE,
    accessibility_faults,
    address,
    in_mid_turn,
    layout_faults,
    press,
    put_on_table,
    random_game,
    settled,
    shows,
)
from tests.web.helpers import until

RICH_RULES = {
    **{"three-busts": 1000, "opening": 50, "multiples": "add", "straight": 1500},
    **{"three-pairs": 1500, "two-triples": 2500, "four-and-pair": 1500},
}
LONG_NOTICE = "The stored games were damaged, and have been mended from the backup of 18 December. " * 3


def at_every_size(page, look):
    """What `look` gives for the page at each size, by the size's name."""
    found = {}
    for name, size in SIZES.items():
        page.set_viewport_size(size)
        page.evaluate("import('/static/js/app.js').then((app) => app.redraw())")  # sooner than the event
        found[name] = look(page)
    return found


def misfits(scenes, page):
    return [(name, *it) for name in scenes for it in at_every_size(page, layout_faults).items() if it[1]]


def barriers(scenes, page):
    return [(name, faults) for name in scenes if (faults := accessibility_faults(page))]


def catch_up(client, page):
    shows(page, client.state)
    settled(page)


def after_a_challenge(players):
    game = new_game("bluffers-dice", players).play("bid 3 4").play("challenge")
    while game.dice_due:
        game = game.play("roll 1 2 4 5 6")
    return game


def after_two_busts(players):
    game = new_game("farkle", players, RICH_RULES)
    for move in ["roll 1 1 1 1 1 2", "bank"] * len(players) + ["roll 2 2 3 3 4 6"] * 2 * len(players):
        game = game.play(move)
    return game.play("roll 1 5 5 2 3 3")


def positions(players):
    games = {name: in_mid_turn(name, players) for name in GAMES}
    games |= {"cups": after_a_challenge(players), "busts": after_two_busts(players)}
    games |= {"a bid": new_game("bluffers-dice", players).play("bid 10 4")}
    return games | {"jokers": in_mid_turn("combination-station", players, jokers=True)}


def longest_card(players):
    boxes = (f'"A long name for box {number}" = {{ alike = [{2 + number % 7}] }}' for number in range(30))
    game = own_card("\n".join(['version = 1\ntitle = "Long"\ndice = 8\nrolls = 3\n[boxes]', *boxes]))
    return game(players).play("roll 1 2 3 4 5 6 6 6")


def largest(players):
    return {
        "twelve tiles": new_game("shut-the-box", players, {"tiles": 12}).play("roll 5 6"),
        "thirty dice": random_game("tally", players, 20, dice=30, points="sum"),
        "thirty boxes": longest_card(players),
    }


def scores_and_seats(table, page):
    client = table.client()
    put_on_table(client, new_game("maxi-yatzy", LONG_NAMES).play("score pair 12").play("adjust Mia 5"))
    catch_up(client, page)
    press(page, "Chance")
    yield "a box's scores"
    page.keyboard.press("Escape")
    press(page, "Score only")
    yield "a card without dice"
    put_on_table(client, new_game("farkle", LONG_NAMES[:5], RICH_RULES).play("points 350").play("leave Mia"))
    catch_up(client, page)
    page.keyboard.type("1250")
    yield "the keypad"
    press(page, "Use dice")
    yield "the way back to the keypad"
    press(page, "Players")
    settled(page)
    yield "changes of seat"
    press(page, f"Points for {LONG_NAMES[0]}")
    yield "points by hand"
    put_on_table(client, random_game("tally", LONG_NAMES[:2], 9, dice=0))
    catch_up(client, page)
    page.keyboard.type("1234566")
    yield "any number of dice"
    page.keyboard.press("Enter")
    press(page, "Sums for each player")
    yield "every player's sums"


def misfitting_boards(client, page, games):
    """The table's states are gathered first, and drawn one after another, so that each size is set once."""
    states = {name: put_on_table(client, game) for name, game in games.items()}
    catch_up(client, page)
    draw_each = f"""async (states) => {{
        const {{ app, change }} = await import("/static/js/app.js");
        const found = [];
        for (const [name, state] of Object.entries(JSON.parse(states))) {{
            await change(app, {{ state }});
            if (document.querySelector(".about b").textContent !== state.game.title) throw new Error(name);
            found.push([name, ({LAYOUT_FAULTS})()]);
        }}
        return found;
    }}"""
    found = at_every_size(page, lambda page: page.evaluate(draw_each, json.dumps(states)))
    return [(name, size, faults) for size, boards in found.items() for name, faults in boards if faults]


def notices(table, page, players):
    """Each banner and note, on the boards that leave least room."""
    client, live = table.client(), table.live
    for name, game in {
        "card": in_mid_turn("combination-station", players),
        "busts": after_two_busts(players),
        "cups": after_a_challenge(players),
    }.items():
        put_on_table(client, game)
        live.screens.set_notice("album", LONG_NOTICE)
        client.post("moves", 422, move="roll 1")
        catch_up(client, page)
        yield f"{name}, a long notice and a refusal"
        live.screens.set_notice("album", None)
        live.screens.update(asking={"id": "a", "name": "Android phone 2", "role": "player"})
        catch_up(client, page)
        yield f"{name}, a device asks"
        live.screens.update(asking=None)
    client.start("pig", [{"name": name, "hints": True} for name in players], target=20)
    client.play("roll 4")
    until(lambda: (client.state["coach"]["hint"] or {}).get("best"))
    catch_up(client, page)
    yield "a hint"
    client.play("roll 1")
    catch_up(client, page)
    yield "a bust"
    put_on_table(client, random_game("aces", players, 9999, dice=1, **{"last-ace": "loses"}))
    catch_up(client, page)
    yield "a shared win"
    put_on_table(client, in_mid_turn("farkle", players))
    catch_up(client, page)
    page.context.set_offline(True)
    page.locator(".adrift").wait_for()
    yield "out of touch"


def beside_a_camera(table, page, players, show, tray):
    client = table.client()
    put_on_table(client, after_two_busts(players))
    catch_up(client, page)
    yield "ready"
    client.post("faces", faces=[1, 5, 5, 2, 3, 4])
    client.play("keep 1", "roll 1 2 3 3 5")
    catch_up(client, page)
    press(page, "Tap in")
    page.get_by_role("button", name="This was misread").wait_for()
    yield "a misread and the pad"
    client.start("combination-station", players)
    client.play("roll 1 2 3 3 5")
    catch_up(client, page)
    yield "a card and the pad"
    client.start("pig", players)
    press(page, "Score only")
    yield "the keypad"
    press(page, "Use dice")
    client.start("combination-station", players)
    show(tray.wait(0.3))
    show(tray.throw([1, 2, 3, 4, 5, 6], rest=1.5))
    assert client.state["table"]["question"]
    catch_up(client, page)
    yield "a question"
    press(page, "Set the dice")
    yield "setting the dice"
    page.goto(address(table, "camera"))
    page.locator(".checks").wait_for()
    yield "the Camera screen"


def standings(table, page):
    client = table.client()
    for players in (TWELVE, LONG_NAMES):
        put_on_table(client, random_game("pig", players, 9999, target=10))
        page.goto(address(table, "play"))
        catch_up(client, page)
        yield f"tonight, after a game of {len(players)}"
    page.locator(".tonight").click()
    press(page, "Dates")
    settled(page)
    yield "a season"
    press(page, "Share")
    yield "sharing"
    page.goto(address(table, "television"))
    catch_up(client, page)
    yield "the television"


def other_screens(table, page):
    client = table.client()
    ended = random_game("treasure-hunter", LONG_NAMES[:5], 12, rounds=1)
    for move in (f"join {LONG_NAMES[5]}", f"leave {LONG_NAMES[0]}", f"adjust {LONG_NAMES[2]} -5", "finish"):
        ended = ended.play(move)
    put_on_table(client, ended)
    put_on_table(client, in_mid_turn("treasure-hunter", LONG_NAMES, rounds=2))
    table.client("192.0.2.7").post("join", code=table.live.pairing.new_code(), name="Android phone")
    for file in ("recordings/0001.dicerec", "replaced-1/games.sqlite"):  # each gets a line under Settings
        (path := table.live.settings.storage.folder / file).parent.mkdir()
        path.touch()
    catch_up(client, page)
    steps = {
        "start": ("Make your own card",),
        "setup/farkle?target=4000&straight=1500&three-ones=300": ("Rules",),
        "card/generala": ("Straight 1-2-3-4-5 or 2-3-4-5-6 or 1-3-4-5-6: 20 points, 5 more if served",),
        "history": ("Spreadsheets",),
        "game/1": ("Delete", "Correct a move", "Put a score right"),
        "players": (),
        "players/1": ("Name and colour", "Merge"),
        "fairness": (),
        "camera": (),
        "settings": (
            "Join another device",
            "Rename Android phone",
            "Change: Smart home",
            "Change: Buttons and buzzer",
        ),
        "play": ("Rules", "Turns", "Hint", f"{client.state['game']['dice'][-1]['face']}. Correct this die"),
    }
    for screen, sheets in steps.items():
        table.live.screens.set_notice("album", "No backup could be made." if screen == "players" else None)
        page.goto(address(table, screen))
        catch_up(client, page)
        yield screen
        for sheet in sheets:
            page.get_by_role("button", name=sheet, exact=True).last.press("Enter")
            page.get_by_role("dialog").wait_for()
            settled(page)
            yield f"{screen}, {sheet}"
            page.keyboard.press("Escape")
