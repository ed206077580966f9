"""The code that `dice-companion owner` prints. It is a file, so no scorekeeper need be running."""

import secrets
import time
from contextlib import suppress
from pathlib import Path

from companion.store.backups import draft_of

NAME = "owner-code"
CODE_DIGITS = 8
CODE_SECONDS = 600


def random_code() -> str:
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


def make(folder: Path) -> str:
    """It takes the place of any earlier one."""
    digits = random_code()
    with draft_of(folder / NAME) as draft:
        draft.write_bytes(digits.encode())
        draft.chmod(0o644)  # root may write it for the service. Any user of this machine is an owner anyway.
    return digits


def use(folder: Path, digits: str) -> bool:
    """Whether this is the code, which is then used up."""
    with suppress(OSError):
        fresh = abs(time.time() - (path := folder / NAME).stat().st_mtime) < CODE_SECONDS
        if (
            fresh
            and len(digits) == CODE_DIGITS
            and secrets.compare_digest(path.read_bytes(), digits.encode())
        ):
            path.unlink()
            return True
    return False
