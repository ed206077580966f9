"""Frames as the blocks that changed since the frame before, so that a still tray takes next to no room."""

import struct
import zlib

import cv2
import numpy as np

from vision.reading import Image

BLOCK = 8
"""The side of a block, which is JPEG's own: each can then be moved without touching its neighbours."""
BLOCKS_IN_A_ROW = 64
CHANGE = 7
"""A block has changed when its mean has moved by more than this many levels of 255."""
LINGER = 0.35
"""Seconds for which a changed block is stored again, to catch the last of a shadow or a wobble."""
QUALITY = 90
MOST_PIXELS = 4096 * 2304

_HEAD = struct.Struct("<dHH")  # time, width, height
_LENGTH = struct.Struct("<I")
STILL_LENGTH = _HEAD.size


class Packer:
    def __init__(self, quality: int = QUALITY) -> None:
        sampling = (cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)
        self._jpeg = [cv2.IMWRITE_JPEG_QUALITY, quality, *sampling]
        self._shape: tuple[int, ...] = ()
        self._means: Image = np.zeros(0)
        self._changed_at: Image = np.zeros(0)

    def pack(self, image: Image, time: float) -> bytes:
        height, width = image.shape[:2]
        head = _HEAD.pack(time, width, height)
        if height % BLOCK or width % BLOCK:
            image = cv2.copyMakeBorder(image, 0, -height % BLOCK, 0, -width % BLOCK, cv2.BORDER_REPLICATE)
        mask = self._changes(image, time, (height, width))
        if not mask.any():
            return head
        blocks = _blocks(image)[mask]
        sheet = np.zeros((_rows(len(blocks)) * BLOCK, BLOCKS_IN_A_ROW * BLOCK, 3), np.uint8)
        _blocks(sheet)[np.divmod(np.arange(len(blocks)), BLOCKS_IN_A_ROW)] = blocks
        where = zlib.compress(np.packbits(mask).tobytes())
        return head + _LENGTH.pack(len(where)) + where + cv2.imencode(".jpg", sheet, self._jpeg)[1].tobytes()

    def _changes(self, image: Image, time: float, shape: tuple[int, int]) -> Image:
        # A quarter of each block's pixels is enough to average out the sensor's noise.
        means = cv2.resize(cv2.resize(image, None, fx=0.25, fy=0.25), None, fx=0.5, fy=0.5)
        if shape != self._shape:
            self._shape, self._means = shape, means
            self._changed_at = np.full(means.shape[:2], -np.inf)
            return np.ones(means.shape[:2], bool)
        alike = cv2.inRange(cv2.absdiff(means, self._means), np.zeros(3), np.full(3, float(CHANGE)))
        self._changed_at[cv2.erode(alike, np.ones((3, 3), np.uint8)) == 0] = time
        mask: Image = np.abs(time - self._changed_at) <= LINGER
        self._means[mask] = means[mask]
        return mask


class Unpacker:
    def __init__(self) -> None:
        self._canvas: Image = np.zeros((0, 0, 3), np.uint8)
        self._image = self._canvas

    def unpack(self, packed: bytes) -> tuple[Image, float]:
        """The frame and its time. Raises `ValueError` for anything that a `Packer` could not have made."""
        try:
            time, width, height = _HEAD.unpack_from(packed)
            if not (np.isfinite(time) and 0 < width * height <= MOST_PIXELS):
                raise ValueError("a frame has no proper time or size")
            fresh = self._image.shape[:2] != (height, width)
            if fresh or len(packed) > STILL_LENGTH:
                self._paint(packed[STILL_LENGTH:], width, height, fresh)
        except (struct.error, zlib.error, cv2.error) as error:
            raise ValueError("a frame cannot be decoded") from error
        return self._image, time

    def _paint(self, packed: bytes, width: int, height: int, fresh: bool) -> None:
        grid = (-(-height // BLOCK), -(-width // BLOCK))
        start = _LENGTH.size + _LENGTH.unpack_from(packed)[0]
        bits = zlib.decompressobj().decompress(packed[_LENGTH.size : start], grid[0] * grid[1])
        mask = np.unpackbits(np.frombuffer(bits, np.uint8))[: grid[0] * grid[1]].reshape(grid).astype(bool)
        count = int(mask.sum())
        size = (_rows(count) * BLOCK, BLOCKS_IN_A_ROW * BLOCK)
        # The size is checked before decoding, so that a false one cannot take all the memory.
        stated = packed.find(b"\xff\xc0", start) + 5
        if packed[stated : stated + 4] != struct.pack(">HH", *size) or (fresh and not mask.all()):
            raise ValueError("a frame lacks some of its blocks")
        sheet = cv2.imdecode(np.frombuffer(packed, np.uint8, offset=start), cv2.IMREAD_COLOR)
        if sheet is None or sheet.shape[:2] != size:
            raise ValueError("a frame cannot be decoded")
        # A new array each time, as others may still hold the frame before.
        shape = (grid[0] * BLOCK, grid[1] * BLOCK, 3)
        self._canvas = np.empty(shape, np.uint8) if fresh else self._canvas.copy()
        _blocks(self._canvas)[mask] = _blocks(sheet)[np.divmod(np.arange(count), BLOCKS_IN_A_ROW)]
        self._image = np.ascontiguousarray(self._canvas[:height, :width])


def _blocks(image: Image) -> Image:
    """A view of the picture by row and column of its blocks."""
    height, width = image.shape[:2]
    return image.reshape(height // BLOCK, BLOCK, width // BLOCK, BLOCK * 3).swapaxes(1, 2)


def _rows(blocks: int) -> int:
    return -(-blocks // BLOCKS_IN_A_ROW)
