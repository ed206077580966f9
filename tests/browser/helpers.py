"""Chromium for the dashboard's tests and benchmarks, under a host name that is not a secure context."""

import os
import random
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from companion.rules import Move, new_game, write_transcript

HOST = "table.test"
TABLET = {"width": 1024, "height": 698}  # what Safari leaves of a 9.7-inch iPad
UPRIGHT = {"width": 768, "height": 954}
PHONE = {"width": 375, "height": 667}
TELEVISION = {"width": 1920, "height": 1080}
TWELVE = [
    *("Grandma Josephine", "Mia", "Theo", "Zoë", "Uncle Bartholomew", "Kai"),
    *("Priya", "Oskar", "Lu", "Noor", "Dad", "Mum"),
]


@contextmanager
def chromium():
    path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if not path:
        raise FileNotFoundError(
            "The browser tests need Chromium. Install it (sudo apt-get install chromium), "
            "or set CHROMIUM to the path of a Chromium or Chrome."
        )
    with sync_playwright() as playwright:
        arguments = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=path, args=arguments)
        yield browser
        browser.close()


def address(table, screen=""):
    return f"http://{HOST}:{table.port}/#/{screen}"


def shows(page, state):
    """Waits until the page has drawn this state of the table, or a later one."""
    page.evaluate(
        """async (serial) => {
            const { app } = await import("/static/js/app.js");
            const deadline = Date.now() + 30000;
            while (!app.state || app.state.serial < serial) {
                if (Date.now() > deadline) throw new Error("The state never came.");
                await new Promise((resolve) => setTimeout(resolve, 5));
            }
        }""",
        state["serial"],
    )


def random_game(name, players, moves, seed=0, **options):
    """A game after so many seeded moves, or at its end if that comes first."""
    rng = random.Random(seed)
    game = new_game(name, players, options)
    while not game.over and game.length < moves:
        choices = game.choices()
        if game.dice_due and (not choices or rng.random() < 0.6):
            game = game.play(Move.roll([rng.randint(1, 6) for _ in range(game.dice_due)]))
        else:
            game = game.play(rng.choice(choices[:3]).move)
    return game


def put_on_table(client, game):
    stored = client.post("imports", 201, transcript=write_transcript(game))
    return client.post(f"games/{stored['id']}/resume")
