"""What takes long to make is made by one of pytest's workers, and read by the others."""

from filelock import FileLock

FOLDER = None
"""Of this run, if it has several workers."""


def made_once(name, make):
    if FOLDER is None:
        return make()
    with FileLock(FOLDER / f"{name}.lock"):
        if not (path := FOLDER / name).exists():
            path.write_bytes(make())
    return path.read_bytes()
