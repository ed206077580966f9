"""What becomes of each command in the manual. One in a `console` block is held to the output shown there."""

RUN = {
    "uv run dice-companion --help": r"Commands:\s+serve",
    "uv run dice-companion serve --camera demo": r'"camera":\{"name":"demo","state":"working"',
    "dice-companion serve --camera demo --record": r'"camera":\{"name":"demo","state":"working"',
    "dice-companion doctor": r"(?s)ok +settings.*ok +storage.*to fix",
    "dice-companion doctor --wait 0 --picture tray.jpg": r"(?s)ok +camera.*tray\.jpg.*to fix",
    "dice-companion owner": r"type \d{4} \d{4} on the device",
    "dice-companion games farkle": r"(?s)Farkle.*target",
    "dice-companion games yatzy --card": r'(?s)title = "Yatzy".*\[boxes\]',
    "dice-companion advise friday.dice --json": r'"best": "roll".*"expected": 446\.57',
    "dice-companion read throw.jpg photos/ --annotate marked/": r"throw\.jpg: 4\nphotos/other\.jpg: 4\n",
    "dice-companion replay fixtures/pig.dicerec": r"(?s)Pig.*wins",
    "dice-companion replay friday.mp4 --game pig --players Red,Blue --option target=50"
    " --presses friday.txt --json": r'"moves": \["roll 4", "bank"\]',
    "dice-companion export games/ --format json": r"Exported one game",
    "dice-companion import friday.dice --dry-run --json": r'"file": "friday\.dice".*"id": null',
    "dice-companion backup dice.sqlite": r"Backed up (1|one) game\b",
    "dice-companion restore dice.sqlite": r"Restored (1|one) game\b",
}
"""A pattern that the output must hold. The output of `serve` is the state that it then gives."""

NOT_RUN = {
    "sudo *": "needs root, and the installed service",
    "git pull": "needs the network",
    "uvx *": "needs the network, and the repository's address",
    ".ci/*": "needs the network",
    "uv run pytest *": "takes minutes, and would run this test again",
    "uv run python -m tests.benchmarks.*": "takes minutes",
    "uv run *python -m vision.train*": "takes minutes or hours",
    "uv run python -m tests.rules.games_page": "writes to the checkout; tests/rules compares its text",
    "uv run python -m tests.play.make_fixtures NAME": "writes to the checkout",
}
"""These are only checked to exist and to take their flags."""
