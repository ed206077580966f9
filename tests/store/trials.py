"""The trials of the data folder. The tests run a few rounds of each, and `tests.benchmarks.storage` many."""

import http.client
import multiprocessing
import random
import shutil
import sys
import threading
import time
from collections import Counter
from contextlib import closing

from companion.exchange import exports, imports
from companion.rules import new_game, write_transcript
from companion.store import backups, games, history, house_rules, players, statistics, transfer
from companion.store.database import recall
from companion.store.folder import open_folder
from tests.runtime.helpers import Process, Script, any_move
from tests.web.helpers import running


def finished_game(name, chance, players=("Red", "Blue")):
    game = new_game(name, list(players), {"target": 20} if name == "pig" else {})
    while not game.over:
        game = game.play(any_move(game, chance))
    return game


def opened(folder):
    """What a table that starts on this folder holds: its finished games, their figures, and its notice."""
    with open_folder(folder) as database, database.read() as db:
        listed = [game for game in history.page(db, -1) if game["over"] and not game["damaged"]]
        whole = {game["id"]: (game, exports.as_json(games.load(db, game["id"]))) for game in listed}
        assert house_rules.saved(db) is not None and list(exports.history_rows(db))
        figures = [statistics.of_player(db, player["id"]) for player in statistics.totals(db)]
        return whole, figures, recall(db, "notice") or ""


def folders_to_harm(place):
    """A table that stopped cleanly, and one whose plug was pulled before its last games were backed up."""
    chance, clean, pulled = random.Random(0), place / "clean", place / "pulled"
    with running(clean) as table:
        for name in ("pig", "chicago", "horse", "par"):
            table.client().post("imports", 201, transcript=write_transcript(finished_game(name, chance)))
        table.client().post("house-rules", game="pig", options={"target": 50})
    shutil.copytree(clean, place / "running")
    with open_folder(place / "running") as database:
        for number in range(3):
            with database.write() as db:
                imports.store(db, imports.read(write_transcript(finished_game("pig", chance))), {}, True)
            if number == 0:
                database.checkpoint()
        shutil.copytree(place / "running", pulled)
    return clean, pulled


def harm(folder, chance):
    """Flips one bit of a file, cuts one, or deletes one. A bit is chosen among the bytes that are in use."""
    files = [path for path in sorted(folder.rglob("*")) if path.is_file() and path.stat().st_size]
    path = chance.choices(
        files, [4 if path.name in ("games.sqlite", "games.sqlite-wal") else 1 for path in files]
    )[0]
    data, kind = bytearray(path.read_bytes()), chance.choices(["flip", "cut", "delete"], [8, 1, 1])[0]
    at = next((at for at in chance.choices(range(len(data)), k=200) if data[at]), 0)
    data[at] ^= 1 << chance.randrange(8)
    path.unlink()
    if kind != "delete":
        path.write_bytes(data if kind == "flip" else data[:at])
    return f"{kind} {path.name} at {at}"


def damage(place, rounds, seed=0):
    """Counts the outcomes. Every finished game is as it was, or else the notice names it."""
    chance, outcomes, trial = random.Random(seed), Counter(), place / "trial"
    originals = folders_to_harm(place)
    truths = [opened(shutil.copytree(folder, place / f"{folder.name} as it was")) for folder in originals]
    for number in range(rounds):
        (games_before, figures_before, _), original = truths[number % 2], originals[number % 2]
        shutil.rmtree(trial, ignore_errors=True)
        what = harm(shutil.copytree(original, trial), chance)
        try:
            found, figures, notice = opened(trial)
        except Exception as error:
            error.add_note(f"round {number}: {what}")
            raise
        lost = [game_id for game_id, game in games_before.items() if found.get(game_id) != game]
        assert all(f"game {game_id} " in notice.lower() or "players'" in notice for game_id in lost), (
            what,
            lost,
            notice,
        )
        assert figures == figures_before or lost or "players'" in notice, (what, notice)
        assert not any(f"all of finished game {game_id} " in notice for game_id in found), (what, notice)
        with open_folder(trial) as database, database.write() as db:
            imports.store(db, imports.read("game pig\nplayers Red, Newcomer\nroll 3"), {}, True)
            assert "Newcomer" in [player["name"] for player in players.known(db)], what
        outcomes["named what is missing" if lost else "whole, with a notice" if notice else "whole"] += 1
    return outcomes


def _observe(call):
    current = call("state")["game"]["id"]
    names = sorted(player["name"] for player in call("players")["players"])
    return call(f"games/{current}")["moves"], call("games?limit=1")["total"], names


def _next_change(known, chance):
    """A request, and what the table will hold once it has acted on it."""
    moves, total, names = known
    kind = chance.choices(["move", "correction", "import", "merge"], [5, 2, 1, 2])[0]
    if kind == "import":
        return ("imports", {"transcript": "game pig\nplayers Gran, Blue\nroll 3", "again": True}), (
            moves,
            total + 1,
            names,
        )
    if kind == "merge":
        merged = "Granpa" not in names
        request = ("players/1/unmerge", {}) if merged else ("players/1/merge", {"into": 3})
        return request, (moves, total, sorted({*names} ^ {"Granpa"}))
    if kind == "correction":
        roll = chance.choice([move for move in ("roll 2", "roll 3", "roll 4") if move != moves[0]])
        return ("corrections", {"action": "replace", "index": 0, "move": roll}), (
            [roll, *moves[1:]],
            total,
            names,
        )
    move = "bank" if moves[-1] != "bank" else "roll 2"
    return ("moves", {"move": move}), ([*moves, move], total, names)


def kills_in_play(folder, rounds, seed=0):
    """Kills the table amid moves, corrections, imports and merges. Returns the changes that were answered."""
    chance, answered, known, unanswered = random.Random(seed), 0, None, None
    for _ in range(rounds + 1):
        with Process(folder) as table, Script(table.port()) as call:
            if known is None:
                call("games", {"game": "pig", "players": ["Granpa", "Blue"], "options": {"target": 10_000}})
                call("imports", {"transcript": "game pig\nplayers Gran, Blue"})
                call("moves", {"move": "roll 2"})
            found = _observe(call)
            assert known is None or found in (known, unanswered), "a change was lost or doubled"
            assert not call("state")["notices"]
            known, killer = found, threading.Timer(chance.uniform(0, 0.15), table.process.kill)
            killer.start()
            try:
                while True:
                    request, unanswered = _next_change(known, chance)
                    call(*request)
                    known, answered = unanswered, answered + 1
            except (OSError, http.client.HTTPException):
                killer.join()
    return answered


def _back_up_and_restore(folder, saved, started):
    started.send(True)
    while True:
        for backup in saved:
            (copy := folder.with_name("copy.sqlite")).unlink(missing_ok=True)
            transfer.back_up(folder, copy, None)
            transfer.restore(backup, folder)


def kills_in_restores(place, rounds, seed=0):
    """Kills a process that backs up and restores two histories in turn. Counts which one was left."""
    chance, folder, saved, truths, left = random.Random(seed), place / "data", [], [], Counter()
    for original in folders_to_harm(place):
        truths.append(opened(original))
        transfer.back_up(original, backup := place / f"{original.name}.sqlite", None)
        saved.append(backup)
    transfer.restore(saved[0], folder)
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    context.set_forkserver_preload([__name__])
    for _ in range(rounds):
        ours, theirs = context.Pipe()
        with closing(ours), closing(theirs):
            (child := context.Process(target=_back_up_and_restore, args=(folder, saved, theirs))).start()
            ours.recv()
        time.sleep(chance.uniform(0, 0.25))
        child.kill()
        child.join()
        assert child.exitcode < 0, "it ended before it was killed"
        left[truths.index(opened(folder))] += 1
        backups.roll(folder / "games.sqlite")
        if (copy := place / "copy.sqlite").exists():
            assert transfer.restore(copy, place / "check").games in (4, 7)
        for aside in (*folder.glob("replaced-*"), *place.glob("check")):
            shutil.rmtree(aside)
    return left
