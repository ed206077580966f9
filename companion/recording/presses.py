"""The presses file: on each line a frame number, then what was pressed."""

import re
from pathlib import Path

from companion.recording import RecordingError
from companion.rules.words import hint, quoted, slug
from hardware.press import Press

MOST_CHARACTERS = 2_000_000

Presses = list[tuple[int, Press]]


def load_presses(path: Path) -> Presses:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return read_presses(file.read(MOST_CHARACTERS + 1))
    except OSError as error:
        raise RecordingError(
            f"{path}: cannot be read ({error.strerror}). Check its name and owner."
        ) from None
    except UnicodeDecodeError:
        raise RecordingError(f"{path}: not UTF-8 text. Save it as plain text in UTF-8.") from None
    except RecordingError as error:
        raise RecordingError(f"{path}, {error}") from None


def read_presses(text: str) -> Presses:
    """In the order of their frames, and of their lines within a frame."""
    if len(text) > MOST_CHARACTERS:
        raise RecordingError(f"line 1: a presses file has at most {MOST_CHARACTERS:,} characters.")
    presses = []
    for number, whole in enumerate(text.split("\n"), 1):
        if not (line := whole.partition("#")[0].strip()):
            continue
        found = re.fullmatch(r"([0-9]{1,9})[\s,:;]++(.+)", line)
        if not found:
            raise RecordingError(
                f'line {number}: {quoted(line)} is not a frame number and a press, such as "120 bank".'
            )
        if (word := slug(found[2])) not in tuple(Press):
            raise RecordingError(f"line {number}: {quoted(found[2])} is not a press. {hint(word, Press)}")
        presses.append((int(found[1]), Press(word)))
    return sorted(presses, key=lambda press: press[0])
