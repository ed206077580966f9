"""`dice-companion watch`: the throws in footage, with no game."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from hardware.camera import CameraError, Frame
from hardware.camera.footage import Footage, open_footage
from vision.tracking import Tracker
from vision.tray import Throw


@click.command(epilog="Example: dice-companion watch throws.mp4 --json")
@click.argument("footage", metavar="CLIP_OR_FRAME_FOLDER", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each throw.")
def watch(footage: Path, as_json: bool) -> None:
    """List the throws in a clip or a folder of frames.

    Each line gives the frame at which thrown dice were judged to be at rest, and every die then in view.
    Dice that lie there from the first frame are no throw.
    """
    throws = 0
    try:
        with open_footage(footage) as frames:
            for frame, throw in _throws(_with_progress(frames)):
                throws += 1
                _say(_as_json(frame, throw) if as_json else _in_words(frame, throw))
    except CameraError as error:
        raise click.ClickException(str(error)) from None
    if not as_json:
        click.echo(f"{throws or 'No'} throw{'' if throws == 1 else 's'}.")


def _throws(frames: Iterable[Frame]) -> Iterator[tuple[Frame, Throw]]:
    tracker, trouble = Tracker(), None
    for frame in frames:
        tray = tracker.see(frame.image, frame.time)
        if tray.trouble and tray.trouble != trouble:
            _say(f"frame {frame.index}: {tray.trouble}", err=True)
        trouble = tray.trouble
        if tray.throw:
            yield frame, tray.throw


def _with_progress(footage: Footage) -> Iterable[Frame]:
    if not sys.stderr.isatty():
        return footage
    from tqdm import tqdm  # slow to load, so only where it will be seen

    return tqdm(footage, total=footage.length or None, unit="frame", leave=False, delay=0.5)


def _say(line: str, err: bool = False) -> None:
    if sys.stderr.isatty():
        click.echo("\r\x1b[K", nl=False, err=True)  # rubs out the progress bar
    click.echo(line, err=err)


def _as_json(frame: Frame, throw: Throw) -> str:
    return json.dumps({"frame": frame.index, "faces": throw.faces, "sure": throw.reading.sure})


def _in_words(frame: Frame, throw: Throw) -> str:
    faces = " ".join(map(str, throw.faces)) or "no die read"
    line = f"frame {frame.index} ({frame.time:.1f} s): {faces}"
    if throw.new and len(throw.new) < len(throw.dice):
        line += f" (new: {' '.join(map(str, sorted(die.face for die in throw.new)))})"
    doubts = [f"the {die.face}: {die.doubt}" for die in throw.dice if die.doubt]
    doubts += [f"at {doubt.x:.0f}, {doubt.y:.0f}: {doubt.why}" for doubt in throw.doubts]
    return f"{line}; not sure of {'; '.join(doubts)}" if doubts else line
