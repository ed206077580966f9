"""`dice-companion export`"""

from pathlib import Path

import click
from tqdm import tqdm

from companion.cli.folder import data_folder, folder_options, refusals
from companion.exchange.exports import FORMATS, SPREADSHEETS, spreadsheet
from companion.rules.words import many
from companion.store import NotFound, StorageError, games, history
from companion.store.database import explained
from companion.store.folder import holds_games, open_beside_a_table


@click.command(epilog="Example: dice-companion export ~/dice-games --format json")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--game",
    "ids",
    type=click.IntRange(1, 2**53),
    multiple=True,
    help="Only this game, by its id. May be repeated.",
)
@click.option("--format", "ending", type=click.Choice(list(FORMATS)), default="dice", show_default=True)
@folder_options
def export(
    folder: Path, ids: tuple[int, ...], ending: str, data_dir: Path | None, settings_path: Path | None
) -> None:
    """Write each game to a file in FOLDER, which must be new or empty. The scorekeeper may be running.

    Without --game, history.csv, turns.csv and players.csv are written too.
    """
    written = 0
    with refusals(), explained(folder):
        data = data_folder(settings_path, data_dir)
        if not holds_games(data):
            raise StorageError(f"{data}: there are no games here. Name their folder with --data-dir.")
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise StorageError(f"{folder} is not empty. Name a new folder, so that nothing is overwritten.")
        with open_beside_a_table(data) as database, database.read() as db:
            wanted = ids or [game["id"] for game in history.page(db, -1)]
            for game_id in tqdm(wanted, unit=" games", disable=None, leave=False):
                try:
                    record = games.load(db, game_id)
                except (NotFound, StorageError) as error:
                    click.echo(error, err=True)
                    continue
                (folder / f"{record.game.name}-{game_id}.{ending}").write_bytes(FORMATS[ending](record))
                written += 1
            for name, rows in () if ids else SPREADSHEETS.items():
                with (folder / f"{name}.csv").open("wb") as file:
                    file.writelines(spreadsheet(rows(db)))
    click.echo(f"Exported {many(written, 'game')} to {folder}")
    if written < len(wanted):
        raise SystemExit(1)
