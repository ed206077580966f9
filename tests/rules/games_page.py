"""Writes docs/play/games.md from the games themselves: `uv run python -m tests.rules.games_page`."""

import textwrap
from pathlib import Path

from companion.cli.games import as_options, heading
from companion.rules import GAMES, MAX_NAME, MAX_PLAYERS
from companion.rules.options import written
from companion.rules.presets import PRESETS

PAGE = Path(__file__).parents[2] / "docs" / "play" / "games.md"
OPENING = f"""\
# The games

<!-- Generated from companion/rules/ by `uv run python -m tests.rules.games_page`. -->

These are the usual rules. Each game's table lists its house rules, which you choose when you start a game.
The Rules sheet on the screen always tells the rules that you are playing by.

- Up to {MAX_PLAYERS} people can play, with names of up to {MAX_NAME} letters.
- A round is one turn each.
- Players who tie share the win, unless the game has a playoff. A playoff changes no score.
- Undo takes back as many moves as you like, even after someone has won.
"""


def section(game):
    rows = ["| House rule | What it does | Choices | Usually |", "| --- | --- | --- | --- |"]
    for option in game.all_options():
        values = "<br>".join(f"{label} (`{value}`)" for value, label in option.choices.items())
        takes = values or option.takes.capitalize()
        rows.append(
            f"| {option.label} (`{option.name}`) | {option.help} | {takes} | `{written(option.default)}` |"
        )
    paragraphs = [f"`{game.name}`. {heading(game)}", *game.describe()["rules"]]
    presets = [it for it in PRESETS if it.game == game.name]
    if presets:
        rows += ["", "| Well-known rule set | Its house rules |", "| --- | --- |"]
        rows += [
            f"| {it.title} | {f'`{as_options(it.options)}`' if it.options else 'The usual'} |"
            for it in presets
        ]
    return [f"### {game.title}", *(textwrap.fill(text, 110) for text in paragraphs), "\n".join(rows)]


def link(game):
    anchor = "".join(letter for letter in game.title.lower() if letter not in ",'").replace(" ", "-")
    return f"[{game.title}](#{anchor})"


def page():
    families = {}
    for game in GAMES.values():
        families.setdefault(game.family, []).append(game)
    contents = [f"| {family} | {' · '.join(map(link, games))} |" for family, games in families.items()]
    blocks = [OPENING.rstrip(), "\n".join(["| Kind | Games |", "| --- | --- |", *contents])]
    for family, games in families.items():
        blocks += [f"## {family}", *(block for game in games for block in section(game))]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
