"""`dice-companion watch`: the throws in footage, with no game."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from companion.cli.explain import Annotation, explain_options
from hardware.camera import CameraError, Frame
from hardware.camera.footage import Footage, open_footage
from vision.tracking import Tracker
from vision.tray import Throw


@click.command(epilog="Example: dice-companion watch throws.mp4 --json")
@click.argument("footage", metavar="CLIP_OR_FRAME_FOLDER", type=click.Path(path_type=Path, readable=False))
@explain_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each throw.")
def watch(footage: Path, explain: bool, annotate: Path | None, as_json: bool) -> None:
    """List the throws in a clip or a folder of frames.

    Each line gives the frame at which thrown dice were judged to be at rest, and every die then in view.
    Dice already there in the first frame do not count. With --json, --explain prints to standard error.
    """
    throws, tracker, trouble = 0, Tracker(), None
    try:
        with Annotation(annotate) as video, open_footage(footage) as frames:
            for frame in _with_progress(frames):
                tray = tracker.update(frame.image, frame.time)
                video.add(frame, tray)
                if not annotate:
                    frames.wanted_from = tracker.next_look
                if tray.trouble and tray.trouble != trouble:
                    _say(f"frame {frame.index}: {tray.trouble.text}", err=True)
                trouble = tray.trouble
                for decision in tray.decisions if explain else ():
                    _say(f"  frame {frame.index}: {decision}", err=as_json)
                if tray.throw:
                    throws += 1
                    _say(_as_json(frame, tray.throw) if as_json else _in_words(frame, tray.throw))
    except CameraError as error:
        raise click.ClickException(str(error)) from None
    if not as_json:
        click.echo(f"{throws or 'No'} throw{'' if throws == 1 else 's'}.")


def _with_progress(footage: Footage) -> Iterator[Frame]:
    if not sys.stderr.isatty():
        yield from footage
        return
    from tqdm import tqdm  # slow to load, so only where it will be seen

    with tqdm(total=footage.length or None, unit="frame", leave=False, delay=0.5) as bar:
        for frame in footage:
            bar.update(frame.index + 1 - bar.n)
            yield frame


def _say(line: str, err: bool = False) -> None:
    if sys.stderr.isatty():
        click.echo("\r\x1b[K", nl=False, err=True)  # rubs out the progress bar
    click.echo(line, err=err)


def _as_json(frame: Frame, throw: Throw) -> str:
    sure = throw.sure and throw.reading.sure  # the line also has the dice that stayed
    return json.dumps({"frame": frame.index, "faces": throw.faces, "sure": sure})


def _in_words(frame: Frame, throw: Throw) -> str:
    faces = " ".join(map(str, throw.faces)) or "no die read"
    line = f"frame {frame.index} ({frame.time:.1f} s): {faces}"
    if throw.new and len(throw.new) < len(throw.dice):
        line += f" (new: {' '.join(map(str, sorted(die.face for die in throw.new)))})"
    doubts = [f"the {die.face}: {die.doubt.text}" for die in throw.dice if die.doubt]
    doubts += [
        f"{f'at {it.x:.0f}, {it.y:.0f}' if it.size else 'it all'}: {it.why.text}" for it in throw.doubts
    ]
    doubts += [f"the count: {throw.missing.text}"] if throw.missing else []
    return f"{line}; not sure of {'; '.join(doubts)}" if doubts else line
