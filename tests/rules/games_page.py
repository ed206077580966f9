"""Writes docs/games.md from the games themselves: `uv run python -m tests.rules.games_page`."""

import textwrap
from pathlib import Path

from companion.cli.games import heading
from companion.rules import GAMES, MAX_NAME, MAX_PLAYERS
from companion.rules.options import written

PAGE = Path(__file__).parents[2] / "docs" / "games.md"
OPENING = f"""\
# The games

<!-- Generated from companion/rules/games/ by `uv run python -m tests.rules.games_page`. -->

`dice-companion games GAME` and the dashboard's help show the same text. Each game's rules are given under
its default options.

- Up to {MAX_PLAYERS} players sit in a fixed order, with names of up to {MAX_NAME} characters. Play passes
  left, to the next seat.
- A round is one turn each, from the starter. Players who tie for the win share it, unless the game has
  a playoff. A playoff picks the winner and changes no score.
- Every game has the option `first`. With `seat` the first seat starts. With `roll` everyone rolls one die
  and the highest starts; those who tie roll again.
- Undo takes back any number of moves, across turns and past the win.
"""


def section(game):
    rows = ["| option | default | takes | meaning |", "| --- | --- | --- | --- |"]
    for option in game.all_options():
        values = "<br>".join(f"`{value}`: {label}" for value, label in option.choices.items())
        meaning = option.label if option.name == "first" else f"{option.label}. {option.help}"
        rows.append(
            f"| `{option.name}` | `{written(option.default)}` | {values or option.takes} | {meaning} |"
        )
    paragraphs = [f"`{game.name}`. {heading(game)}", *game.rules]
    return [f"### {game.title}", *(textwrap.fill(text, 110) for text in paragraphs), "\n".join(rows)]


def link(game):
    anchor = "".join(letter for letter in game.title.lower() if letter not in ",'").replace(" ", "-")
    return f"[{game.title}](#{anchor})"


def page():
    families = {}
    for game in GAMES.values():
        families.setdefault(game.family, []).append(game)
    contents = [f"| {family} | {' · '.join(map(link, games))} |" for family, games in families.items()]
    blocks = [OPENING.rstrip(), "\n".join(["| kind | games |", "| --- | --- |", *contents])]
    for family, games in families.items():
        blocks += [f"## {family}", *(block for game in games for block in section(game))]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
