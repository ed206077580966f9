import gzip
import json
import shutil
import sys
from pathlib import Path

import pytest

from companion.store import StorageError, album
from tests.album.test_album import LOGO, portrait, seen, signed
from tests.reader.pictures import WHITE
from vision.album import Album

SAMPLE = Path(__file__).parents[2] / "fixtures" / "album-version-1.json.gz"
WHOLE = SAMPLE.read_bytes()


def edited(old, new):
    return gzip.compress(gzip.decompress(WHOLE).replace(old, new, 1))


def test_an_album_of_version_1_still_knows_its_logo(tmp_path):
    shutil.copy(SAMPLE, tmp_path / album.NAME)
    restored = Album()
    restored.restore(album.load(tmp_path))
    assert seen(restored, LOGO, portrait(1, 2.0, signed(WHITE))) == (1, True)


def test_an_album_comes_back_as_it_was_and_is_private(tmp_path):
    assert album.load(tmp_path) == ()
    path = Path(shutil.copy(SAMPLE, tmp_path / album.NAME))
    known = album.load(tmp_path)
    album.save(tmp_path, known[1:])
    assert album.load(tmp_path) == known[1:]
    assert list(tmp_path.iterdir()) == [path]
    if sys.platform != "win32":  # where a file has the permissions of its folder
        assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"dice", "damaged"),
        (WHOLE[:-3], "damaged"),
        (WHOLE[:5000] + bytes([WHOLE[5000] ^ 1]) + WHOLE[5001:], "damaged"),
        (gzip.compress(b"[" * 100_000), "damaged"),
        (edited(b'"face": 2', b'"face": 9'), "damaged"),
        (edited(b'"pixels": "', b'"pixels": "AAAA'), "damaged"),
        (gzip.compress(json.dumps({"version": 2}).encode()), "later release"),
    ],
    ids=range(8),
)
def test_an_album_that_is_of_no_use_is_set_aside_with_the_cause(tmp_path, content, cause):
    (tmp_path / album.NAME).write_bytes(content)
    with pytest.raises(StorageError, match=cause):
        album.load(tmp_path)
    assert (tmp_path / album.SET_ASIDE).read_bytes() == content
    assert album.load(tmp_path) == ()
