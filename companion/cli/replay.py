"""`dice-companion replay`: footage and presses through the same code as live play."""

import json
from collections.abc import Iterator
from pathlib import Path

import click
from tqdm import tqdm

from companion.cli.explain import Annotation, explain_options
from companion.cli.own_cards import cards_option, own_cards
from companion.cli.play import describe
from companion.play.commands import LoadGame
from companion.play.game_record import GameRecord
from companion.recording import RecordingError, is_recording
from companion.recording.camera import RecordingCamera
from companion.recording.file import read_recording
from companion.recording.presses import load_presses
from companion.replay import Item, Replay, with_presses
from companion.rules import Game, Refused, new_game
from companion.rules.words import as_typed, quoted
from hardware import HardwareError
from hardware.camera import Frame
from hardware.camera.footage import open_footage
from vision.tray import Tray


@click.command(epilog="Example: dice-companion replay friday.mp4 --game pig --players Red,Blue")
@click.argument("path", metavar="CLIP_OR_RECORDING")
@click.option("--game", "name", metavar="G", help="The game. A recording knows its own.")
@click.option("--players", metavar="A,B", help="The players' names in seat order, with commas between.")
@click.option(
    "--option",
    "options",
    metavar="K=V",
    multiple=True,
    help="A house rule, such as target=50. May be repeated.",
)
@click.option("--presses", metavar="FILE", help='Presses of the buttons, one a line, such as "120 bank".')
@click.option("--reread", is_flag=True, help="Read a recording's frames again, whatever was seen then.")
@explain_options
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@cards_option
def replay(
    path: str,
    name: str | None,
    players: str | None,
    options: tuple[str, ...],
    presses: str | None,
    reread: bool,
    explain: bool,
    annotate: Path | None,
    as_json: bool,
    data_dir: Path | None,
) -> None:
    """Play a clip, a folder of frames or a recording as the scorekeeper would, as fast as it can.

    A recording plays just as it did live, unless --reread or --presses has its frames read again.
    With --game, only its frames are used, and not its own game, presses, taps and album.
    With --json, --explain prints to standard error.
    """
    if (name is None) != (players is None) or (name is None and (options or not is_recording(path))):
        raise click.UsageError("Give the game and its players, such as --game pig --players Red,Blue.")
    video, fault = Annotation(annotate), None
    decisions: list[tuple[int, str]] = []

    def after_frame(frame: Frame, tray: Tray) -> None:
        video.add(frame, tray)
        decisions.extend((frame.index, f"  {text}") for text in tray.decisions if explain)

    played = Replay(rematches=name is not None, reread=reread or presses is not None, after_frame=after_frame)
    try:
        game = None if name is None or players is None else _set_up(name, players, options, data_dir)
        pressed = load_presses(Path(presses)) if presses else []
        with video:
            played.run(with_presses(_items(path, game), pressed))
    except (Refused, RecordingError, HardwareError) as error:
        fault = as_typed(error)
    if played.state.record is None:
        fault = fault or f"{path}: the recording holds no game. Give --game and --players."
    said = [] if as_json else [(frame, str(each.message)) for frame, each in played.announcements]
    for frame, text in sorted(decisions + said, key=lambda line: line[0]):
        click.echo(f"frame {frame:>5}  {text}", err=as_json)
    (_print_json if as_json else _print_for_people)(path, played, fault)
    if fault:
        raise SystemExit(1)


def _set_up(name: str, players: str, options: tuple[str, ...], data_dir: Path | None) -> Game:
    given: dict[str, str] = {}
    for option in options:
        key, equals, value = map(str.strip, option.partition("="))
        if not equals:
            raise Refused(f'{quoted(option)} is not an option. Write a name, "=" and a value: first=roll.')
        if given.setdefault(key, value) != value:
            raise Refused(f"The option {quoted(key)} has two different values. Take one of them away.")
    return new_game(name, players.removesuffix(",").split(","), given, own_cards(data_dir))


def _items(path: str, game: Game | None) -> Iterator[Item]:
    if game is None:
        yield from tqdm(read_recording(Path(path)), unit=" frames", disable=None, leave=False)
        return
    with RecordingCamera(path) if is_recording(path) else open_footage(path) as camera:
        yield LoadGame(GameRecord.new(game), "restored")
        length = getattr(camera, "length", 0) or None
        yield from tqdm(camera, total=length, unit=" frames", disable=None, leave=False)


def _print_json(path: str, played: Replay, fault: str | None) -> None:
    table = played.state
    line: dict[str, object] = {"file": path}
    if table.record:
        line |= table.game.summary() | {"refused": None, "moves": list(map(str, played.moves))}
        line["question"] = str(table.question.message) if table.question else None
        line["remarks"] = [
            {"frame": frame, "kind": event.kind, "text": str(event.message)}
            for frame, event in played.announcements
            if event.kind in ("question", "notice", "refused")
        ]
        line["as_expected"] = None if played.expected is None else played.moves == played.expected
    click.echo(json.dumps({**line, "error": fault} if fault else line))


def _print_for_people(path: str, played: Replay, fault: str | None) -> None:
    table = played.state
    if table.record:
        click.echo(f"{click.format_filename(path)}: {describe(table.game)}")
    if table.question:
        click.echo(f"  Not answered: {table.question.message}")
    if played.expected is not None and played.moves != played.expected:
        click.echo(f"  The recording expects other moves: {', '.join(map(str, played.expected[-8:]))}")
    if fault:
        click.echo(fault, err=True)
