"""Makes the manual's pictures in docs/pictures, from the demo.

uv run python -m tests.benchmarks.pictures
"""

import io
import tempfile
import time
from pathlib import Path

from PIL import Image

from tests.browser.chromium import chromium
from tests.browser.helpers import (
    HOST,
    TABLET,
    Screens,
    address,
    press,
    put_on_table,
    random_game,
    settled,
)
from tests.web.helpers import serving

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
FAMILY = ["Red", "Blue", "Green"]
FILM_WIDTH, FILM_SECONDS = 800, 9


def shot(page):
    return Image.open(io.BytesIO(page.screenshot()))


def save(page, name):
    settled(page)
    page.wait_for_timeout(600)
    shot(page).save(FOLDER / f"{name}.webp", quality=80)


def film(page, client):
    """One throw is read, and banked."""
    frames, banked, began = [], False, time.monotonic()
    while (now := time.monotonic() - began) < FILM_SECONDS:
        frames.append((now, page.screenshot(type="jpeg", quality=90)))
        if not banked and now > FILM_SECONDS - 2 and client.state["table"]["buttons"]["bank"]:
            banked = client.post("buttons/bank")
    assert banked, "the demo's throw did not score"
    images = [Image.open(io.BytesIO(data)) for _, data in frames]
    first, *rest = (it.resize((FILM_WIDTH, FILM_WIDTH * it.height // it.width)) for it in images)
    ends = [at for at, _ in frames[1:]] + [FILM_SECONDS]
    lengths = [max(20, round(1000 * (end - at))) for (at, _), end in zip(frames, ends, strict=True)]
    first.save(FOLDER / "demo.webp", save_all=True, append_images=rest, duration=lengths, quality=60)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), "demo", names=(HOST,)) as table,
        chromium() as browser,
        Screens(browser, table) as screens,
    ):
        client, page = table.client(), screens.open("start", TABLET, reduced_motion="no-preference")
        save(page, "games")
        page.goto(address(table, "setup/farkle"))
        for name in FAMILY:
            page.get_by_label("A new player").fill(name)
            press(page, "Add")
        page.get_by_role("textbox", name="Target").fill("2,000")
        save(page, "setup")
        press(page, "Start Farkle")
        page.locator(".peek img").wait_for()
        page.wait_for_timeout(300)
        film(page, client)
        page.locator(".lit").first.wait_for()
        save(page, "play")
        page.locator(".die-button").first.click()
        save(page, "correct")
        game_id = put_on_table(client, random_game("farkle", FAMILY, 9999, seed=4, target=2000))["game"]["id"]
        page.goto(address(table, f"game/{game_id}"))
        page.locator(".swings").first.wait_for()
        save(page, "review")


if __name__ == "__main__":
    main()
