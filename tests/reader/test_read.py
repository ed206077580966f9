"""The `read` command, on files as people save them."""

import json
import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.reader.pictures import PLACES, SIX, shot, six_dice
from vision.reader.network import WEIGHTS

HEIC = Path(__file__).with_name("six_dice.heic")
"""`picture`, stored on its side as iPhones do. pillow-heif wrote it, as no dependency can."""


@pytest.fixture(scope="module")
def picture():
    return PIL.Image.fromarray(shot(six_dice())[..., ::-1].copy())


def run(*words):
    return CliRunner().invoke(main, ["read", *map(str, words)], catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def assert_six(line, scale=1):
    assert line["sure"] and sorted(die["face"] for die in line["dice"]) == SIX
    for die in line["dice"]:
        assert (die["x"] / scale, die["y"] / scale) == pytest.approx(PLACES[die["face"] - 1], abs=3)
        assert die["size"] / scale == pytest.approx(40, rel=0.15)


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("a.png", "RGBA"),
        ("a.jpg", "L"),
        ("a.jpg", "CMYK"),
        ("a.gif", "P"),
        ("a.webp", "RGB"),
        ("kości é 1.JPG", "RGB"),
    ],
)
def test_kinds_of_file(picture, tmp_path, name, mode):
    picture.convert(mode).save(tmp_path / name)
    [line] = lines(run(tmp_path / name, "--json"))
    assert line["file"] == str(tmp_path / name)
    assert_six(line)


def test_sixteen_bits_of_grey(picture, tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), np.asarray(picture.convert("L")).astype(np.uint16) * 257)
    assert_six(*lines(run(tmp_path / "a.png", "--json")))


def test_places_are_those_of_the_upright_full_size_photo(picture, tmp_path):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    picture.rotate(90, expand=True).resize((240 * 17, 320 * 17), PIL.Image.BILINEAR).save(
        tmp_path / "a.jpg", exif=exif
    )
    assert_six(*lines(run(tmp_path / "a.jpg", "--json")), scale=17)


def test_each_bad_file_is_named_and_the_rest_are_read(picture, tmp_path):
    picture.save(tmp_path / "good.jpg")
    picture.save(tmp_path / "good.png")
    jpeg, png = ((tmp_path / name).read_bytes() for name in ("good.jpg", "good.png"))
    header = b"IHDR" + struct.pack(">II", 40_000, 40_000) + png[24:29]
    bad = {
        "the file is empty": b"",
        "not an image": b"roll 1 2 3",
        "cut short": jpeg[: len(jpeg) // 2],
        "cut short or damaged": png[: len(png) // 2],
        "120 megapixels": png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:],
    }
    for cause, content in bad.items():
        (tmp_path / cause).write_bytes(content)
    (tmp_path / "holds no photos").mkdir()
    causes = [*bad, "holds no photos", "no such file"]
    result = run(*(tmp_path / cause for cause in causes), tmp_path / "good.jpg", "--json")
    *refused, good = lines(result)
    assert result.exit_code == 1
    assert all(cause in line["error"] for cause, line in zip(causes, refused, strict=True))
    assert_six(good)


def test_a_folder_is_annotated_without_overwriting_its_photos(picture, tmp_path):
    picture.save(tmp_path / "a.jpg")
    (tmp_path / "notes.txt").write_text("not a photo")
    original = (tmp_path / "a.jpg").read_bytes()
    result = run(tmp_path, "--annotate", tmp_path)
    assert (result.exit_code, result.stdout) == (0, f"{tmp_path}/a.jpg: 1 2 3 4 5 6\n")
    assert (tmp_path / "a.jpg").read_bytes() == original
    marked, plain = (cv2.imread(str(tmp_path / name)) for name in ("a-2.jpg", "a.jpg"))
    assert np.count_nonzero(cv2.absdiff(marked, plain) > 60) > 1000


def test_a_folder_from_a_phone_is_read_and_nothing_in_it_is_passed_over_in_silence(picture, tmp_path):
    (tmp_path / "a.HEIC").write_bytes(HEIC.read_bytes())
    picture.save(tmp_path / "b.avif", speed=10)
    picture.save(tmp_path / "c.jfif")
    picture.save(tmp_path / "d.dng", "TIFF")
    (tmp_path / "e.mov").touch()
    result = run(tmp_path, "--json")
    heic, avif, jfif, raw = lines(result)
    for line in (heic, avif, jfif):
        assert_six(line)
    assert "a raw photo" in raw["error"] and "passed over e.mov" in result.stderr
    assert result.exit_code == 1


def test_half_of_an_heic_or_avif_is_refused(picture, tmp_path):
    (tmp_path / "a.heic").write_bytes(HEIC.read_bytes())
    picture.save(tmp_path / "b.avif", speed=10)
    for file in tmp_path.iterdir():
        file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    assert ["error" in line for line in lines(run(tmp_path, "--json"))] == [True, True]


def test_a_doubt_is_told_to_people_and_programs(picture, tmp_path):
    picture.crop((0, 0, 264, 120)).save(tmp_path / "a.png")
    assert "(not sure)" in run(tmp_path / "a.png").output
    [line] = lines(run(tmp_path / "a.png", "--json"))
    assert not line["sure"] and [die["doubt"] for die in line["dice"]] == [None, None, "cut"]


def test_the_weights_stay_small():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.glob("*.onnx")) < 5_000_000
