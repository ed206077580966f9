"""Every screen, board, sheet and notice. Each function yields a scene's name once the page shows it."""

from companion.rules import GAMES, new_game
from tests.browser.helpers import (
    LONG_NAMES,
    SIZES,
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


def boards(table, page, players):
    for name, game in positions(players).items():
        put_on_table(table.client(), game)
        catch_up(table.client(), page)
        yield f"{name} for {len(players)}"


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
        live.screens.update(asking={"id": "a", "name": "Android phone 2"})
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


def other_screens(table, page):
    client = table.client()
    put_on_table(client, random_game("treasure-hunter", LONG_NAMES, 9999, rounds=1))
    put_on_table(client, in_mid_turn("treasure-hunter", LONG_NAMES, rounds=2))
    table.client("192.0.2.7").post("join", code=table.live.pairing.new_code(), name="Android phone")
    catch_up(client, page)
    steps = {
        "start": (),
        "setup/farkle": ("Rules",),
        "history": ("Spreadsheets",),
        "game/1": ("Delete",),
        "players": (),
        "players/1": ("Name and colour", "Merge"),
        "fairness": (),
        "camera": (),
        "settings": ("Join another device", "Rename Android phone"),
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
