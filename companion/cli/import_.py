"""`dice-companion import`"""

import json
from pathlib import Path
from typing import Any

import click

from companion.cli.folder import data_folder, folder_options, refusals
from companion.cli.own_cards import own_cards
from companion.exchange import imports
from companion.rules import Refused
from companion.rules.games import Cards
from companion.store import AlreadyThere
from companion.store.database import Database
from companion.store.folder import open_beside_a_table


@click.command("import", epilog="Example: dice-companion import friday.dice saturday.json")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="Only show what would be stored.")
@click.option("--again", is_flag=True, help="Store a game even if the same one is there already.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
@folder_options
def import_(
    files: tuple[Path, ...],
    dry_run: bool,
    again: bool,
    as_json: bool,
    data_dir: Path | None,
    settings_path: Path | None,
) -> None:
    """Store the games in these .dice or .json files. The scorekeeper may be running."""
    refused = False
    with (
        refusals(),
        open_beside_a_table(data_folder(settings_path, data_dir)) as database,
    ):
        for path in files:
            line = {"file": str(path)} | _import(
                database, path, own_cards(data_dir, settings_path), dry_run, again
            )
            refused |= "error" in line
            click.echo(
                json.dumps(line) if as_json else _for_people(line), err="error" in line and not as_json
            )
    if refused:
        raise SystemExit(1)


def _import(database: Database, path: Path, cards: Cards, dry_run: bool, again: bool) -> dict[str, Any]:
    try:
        if path.stat().st_size > imports.MOST_BYTES:
            raise Refused(f"Too large for a game, which has at most {imports.MOST_BYTES >> 20} MB.")
        record = imports.read(path.read_text("utf-8"), cards)
        with database.read() if dry_run else database.write() as db:
            return imports.preview(db, record, {}) | {
                "id": None if dry_run else imports.store(db, record, {}, again)
            }
    except OSError as error:
        return {"error": f"Cannot be read ({error.strerror}). Check its name and owner."}
    except UnicodeDecodeError:
        return {"error": "Not UTF-8 text. Save it as plain text in UTF-8."}
    except AlreadyThere as error:
        return {"error": f"{error} To store it a second time, add --again."}
    except Refused as error:
        return {"error": str(error)}


def _for_people(line: dict[str, Any]) -> str:
    if "error" in line:
        return f"{line['file']}: {line['error']}"

    def player(it: dict[str, Any], score: int) -> str:
        kind = f"{it['computer']} computer" if it["computer"] else "known" if it["known"] else "new"
        remark = it["remark"] or "".join(f"Did you mean {name}?" for name in it["close"][:1])
        return f"  {it['name']} ({kind}): {score}{'. ' * bool(remark)}{remark}"

    there = f" It is there already, as game {line['same_as']}." if line["same_as"] else ""
    stored = f"Stored as game {line['id']}." if line["id"] else f"Nothing was stored.{there}"
    heading = f"{line['file']}: {line['title']}, {(line['started'] or 'no date')[:10]}. {line['result']}"
    return "\n".join([heading, *map(player, line["players"], line["scores"]), f"  {stored}"])
