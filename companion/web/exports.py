"""Games as files for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def spreadsheet(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV with the byte order mark that makes Excel read accents, and with no text that runs as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def turn_rows(record: dict[str, Any]) -> Iterator[Sequence[object]]:
    yield "turn", "round", "player", "moves", "points", "bust", "reason", "total"
    for number, turn in enumerate(record["turns"], 1):
        seat, moves = turn["seat"], " / ".join(move["move"] for move in turn["moves"])
        how = turn["points"], int(turn["bust"]), turn["reason"]
        yield number, turn["round"], record["players"][seat], moves, *how, turn["scores"][seat]


def history_rows(listings: Iterable[dict[str, Any]]) -> Iterator[Sequence[object]]:
    yield "id", "started", "game", "finished", "player", "score", "won"
    for game in listings:
        heading = game["id"], game["started"], game["game"], int(game["over"])
        for name, score in zip(game["players"], game["scores"], strict=True):
            yield *heading, name, score, int(name in game["winners"])
