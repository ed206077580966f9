"""`dice-companion read`: the dice in photos."""

import json
import os
import sys
from itertools import count
from pathlib import Path

import click
import cv2
from tqdm import tqdm

from vision.overlay import draw_reading
from vision.photo import SUFFIXES, BadPhoto, open_photo
from vision.reader import Reader
from vision.reading import Image, Reading


@click.command(epilog="Example: dice-companion read throw.jpg photos/ --annotate marked/")
@click.argument("paths", metavar="IMAGE_OR_FOLDER...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each photo.")
@click.option(
    "--annotate",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save a copy of each photo there, with its dice and doubts drawn on it.",
)
def read(paths: tuple[str, ...], as_json: bool, annotate: Path | None) -> None:
    """Read the dice in photos, or in every photo of a folder."""
    reader, refused = Reader(), False
    files = [file for path in paths for file in _photos_in(path) or [path]]
    for file in tqdm(files, unit="photo", disable=None if len(files) > 1 else True, leave=False):
        shown = click.format_filename(file)
        try:
            photo = open_photo(Path(file))
            seen = reader.read(photo.image)
            if annotate:
                _save(draw_reading(photo.image, seen), annotate, Path(file).stem)
        except BadPhoto as error:
            refused = True
            if as_json:
                tqdm.write(json.dumps({"file": file, "error": str(error)}))
            else:
                tqdm.write(f"{shown}: {error}", sys.stderr)
            continue
        reading = photo.at_full_size(seen)
        tqdm.write(
            json.dumps({"file": file, **_fields(reading)}) if as_json else f"{shown}: {_words(reading)}"
        )
    if refused:
        raise SystemExit(1)


def _photos_in(path: str) -> list[str]:
    """Those of a folder. Whatever else is in it is named, so that no photo is passed over in silence."""
    files = [file for file in sorted(Path(path).glob("*")) if not file.name.startswith(".")]
    if others := [click.format_filename(it.name) for it in files if it.suffix.lower() not in SUFFIXES]:
        more = f" and {len(others) - 5} more" if len(others) > 5 else ""
        click.echo(
            f"{click.format_filename(path)}: passed over {', '.join(others[:5])}{more}."
            " If one is a photo, name it by itself.",
            err=True,
        )
    return [f"{path.rstrip('/' + os.sep)}/{it.name}" for it in files if it.suffix.lower() in SUFFIXES]


def _save(picture: Image, folder: Path, stem: str) -> None:
    """Save under the first free name, so that no photo is ever overwritten."""
    names = (folder / (f"{stem}-{number}.jpg" if number > 1 else f"{stem}.jpg") for number in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        next(name for name in names if not name.exists()).write_bytes(
            cv2.imencode(".jpg", picture)[1].tobytes()
        )
    except OSError as error:
        raise BadPhoto(
            f"cannot save in {folder}: {error.strerror}. Give --annotate another folder."
        ) from None


def _fields(reading: Reading) -> dict[str, object]:
    def place(x: float, y: float, size: float) -> dict[str, float]:
        return {"x": round(x, 1), "y": round(y, 1), "size": round(size, 1)}

    dice = [
        {
            "face": die.face,
            **place(die.x, die.y, die.size),
            "confidence": round(die.confidence, 3),
            "doubt": die.doubt and die.doubt.name.lower(),
        }
        for die in reading.dice
    ]
    doubts = [{"doubt": it.why.name.lower(), **place(it.x, it.y, it.size)} for it in reading.doubts]
    return {"sure": reading.sure, "dice": dice, "doubts": doubts}


def _words(reading: Reading) -> str:
    faces = " ".join(map(str, reading.faces)) or "no dice"
    doubts = [
        f"the {die.face} at {die.x:.0f}, {die.y:.0f}: {die.doubt.text}" for die in reading.dice if die.doubt
    ]
    doubts += [
        f"at {it.x:.0f}, {it.y:.0f}: {it.why.text}" if it.size else it.why.text for it in reading.doubts
    ]
    return "\n  ".join([faces if reading.sure else f"{faces} (not sure)", *doubts])
