"""How fast the rules are: `uv run python -m tests.benchmarks.rules`. Exits 1 if a bound is missed."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from companion.rules import GAMES, Move, read_transcript, write_transcript
from tests.rules.helpers import NAMES, random_move

MOVES = 10_000
WINDOW = 1000


def long_game(rules, rng):
    """As many moves as are wanted, backing out of every win, with options as large as they go."""
    large = {
        option.name: option.most for option in rules.all_options() if option.name in ("rounds", "tokens")
    }
    if not rules(NAMES).rounds and "target" in rules(NAMES).options:
        large["target"] = next(option.most for option in rules.all_options() if option.name == "target")
    game = start = rules(NAMES, large)
    moves = []
    while len(moves) < MOVES:
        taken = [Move("undo")] * min(game.length, 50) if game.over else [random_move(game, rng)]
        for move in taken:
            game = game.play(move)
        moves += taken
    return start, moves[:MOVES]


def microseconds_a_move(game, moves):
    """For each window of moves in turn."""
    means = []
    for at in range(0, len(moves), WINDOW):
        began = time.process_time()
        for move in moves[at : at + WINDOW]:
            game = game.play(move)
        means.append((time.process_time() - began) / WINDOW * 1e6)
    return means, game


def command_seconds(text):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "long.dice")).write_text(text, "utf-8")
        began = time.perf_counter()
        command = [sys.executable, "-c", "from companion.cli import main; main()", "play", "--json", path]
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - began


def main():
    print(f"{'game':<20}  µs a move: first {WINDOW}, last {WINDOW}  transcript of {MOVES}, s  moves standing")
    worst_move, transcripts = 0.0, []
    for name, rules in GAMES.items():
        start, moves = long_game(rules, Random(name))
        means, end = microseconds_a_move(start, moves)
        text = write_transcript(start) + "\n".join(map(str, moves))
        began = time.process_time()
        assert read_transcript(text).game == end
        seconds = time.process_time() - began
        print(f"{name:<20}  {means[0]:21.0f}  {means[-1]:9.0f}  {seconds:22.2f}  {end.length:14}")
        worst_move = max(worst_move, *means)
        transcripts.append((seconds, text))
    command = command_seconds(max(transcripts)[1])
    print(f"Slowest window: {worst_move:.0f} µs a move (bound 1000)")
    print(f"Slowest transcript through `play`, start-up included: {command:.2f} s by the clock (bound 2)")
    return worst_move < 1000 and command < 2


if __name__ == "__main__":
    sys.exit(not main())
