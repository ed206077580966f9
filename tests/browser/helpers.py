"""Screens for the dashboard's tests and benchmarks, under a host name that is not a secure context."""

import random
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from companion.rules import Move, new_game, write_transcript

HOST = "table.test"
TABLET = {"width": 1024, "height": 698}  # what Safari leaves of a 9.7-inch iPad
UPRIGHT = {"width": 768, "height": 954}
PHONE = {"width": 375, "height": 667}
SIDEWAYS = {"width": 844, "height": 340}
TELEVISION = {"width": 1920, "height": 1080}
SIZES = {"phone": PHONE, "sideways": SIDEWAYS, "tablet": TABLET, "upright": UPRIGHT, "television": TELEVISION}
LONG_NAMES = [
    *("Great-Grandmother Wilhelmina M", "Uncle Bartholomew", "Maximiliana Wolstenholme"),
    *("Mia", "Christopher Robin", "Aunt Philippa"),
]
TWELVE = [
    *("Grandma Josephine", "Mia", "Theo", "Zoë", "Uncle Bartholomew", "Kai"),
    *("Priya", "Oskar", "Lu", "Noor", "Dad", "Mum"),
]

# Speech and stamps pass too quickly for a test on a busy machine to catch them. A test may move the clock.
TAKE_NOTES = """
    window.spoken = [];
    speechSynthesis.speak = (words) => window.spoken.push(words.text);
    window.stamps = new Set();
    window.clock = { ahead: 0, stopped: null };
    performance.now = () => (clock.stopped ?? Performance.prototype.now.call(performance)) + clock.ahead;
    new MutationObserver(() => {
        document.querySelectorAll(".stamp b").forEach((stamp) => window.stamps.add(stamp.textContent));
    }).observe(document, { subtree: true, childList: true });
"""

LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8").rstrip(";\n")


def address(table, screen="", port=None):
    return f"http://{HOST}:{port or table.port}/#/{screen}"


class Screens:
    """Opens pages on a table, and gathers the errors in their consoles."""

    def __init__(self, browser, table):
        self.browser, self.table = browser, table
        self.contexts, self.errors, self._expected = [], [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.contexts:
            context.close()

    def new_page(self, size=TABLET, **options):
        context = self.browser.new_context(viewport=size, **{"reduced_motion": "reduce", **options})
        self.contexts.append(context)
        context.add_init_script(TAKE_NOTES)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note)
        return page

    def open(self, screen="play", size=TABLET, port=None, **options):
        page = self.new_page(size, **options)
        page.goto(address(self.table, screen, port))
        page.locator("main h1").wait_for()
        return page

    def expect_failed_requests(self, *causes):
        """Chromium logs each refused or lost request itself, even when the page deals with it."""
        self._expected += map(str, causes)

    def _note(self, message):
        text = message.text
        expected = text.startswith("Failed to load") and any(cause in text for cause in self._expected)
        if message.type == "error" and not expected:
            self.errors.append(f"{text} {message.location['url']}")


def settled(page, and_look_again=False):
    """Waits until every tap has been answered and all that the screen asked for has come."""
    page.evaluate(
        """async (andLookAgain) => {
            const [{ app }, { allHaveCome }] = await Promise.all(
                ["app", "fetched"].map((name) => import(`/static/js/${name}.js`)),
            );
            const deadline = Date.now() + 30000;
            do {
                if (Date.now() > deadline) throw new Error("The page never settled.");
                await new Promise((resolve) => setTimeout(resolve, 2));
            } while (app.sending || !allHaveCome());
            if (andLookAgain) clock.ahead += 2000;
        }""",
        and_look_again,
    )


def look_again(page):
    """Stands for the moment that a person takes between two taps which are not one double tap."""
    settled(page, and_look_again=True)


def press(page, name):
    look_again(page)
    page.get_by_role("button", name=name, exact=True).click()


def tap_in(page, *faces):
    for face in faces:
        press(page, f"Tap in a {face}")


def spoken(page):
    return [text for text in page.evaluate("window.spoken") if text]


def stamps(page):
    return page.evaluate("[...window.stamps]")


def accessibility_faults(page):
    """Everything that axe-core finds, however slight."""
    if page.evaluate("!window.axe"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(
        """async () => {
            const rules = { "target-size": { enabled: true } }; // The one that WCAG 2.2 adds.
            const { violations } = await axe.run({ resultTypes: ["violations"], rules, preload: false });
            return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html.slice(0, 200)]));
        }"""
    )


def layout_faults(page):
    return page.evaluate(LAYOUT_FAULTS)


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


def in_mid_turn(name, players, **options):
    """A game some way in, with dice on the table where the game leaves any there."""
    history = [
        game
        for game in random_game(name, players, 5 * len(players) + 9, 3, **options).history()
        if not game.over
    ]
    return next((game for game in reversed(history) if game.dice), history[-1])


def put_on_table(client, game):
    stored = client.post("imports", 201, transcript=write_transcript(game), again=True)
    return client.post(f"games/{stored['id']}/resume")
