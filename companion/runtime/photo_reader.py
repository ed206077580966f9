"""Reads the dice in a player's photo, which the tracker never sees."""

import io
import threading
import time
from functools import cached_property

from companion.play.commands import TakePhoto
from companion.play.messages import Say, TableRefusal
from companion.runtime.pictures import Pictures
from vision.photo import BadPhoto, open_photo
from vision.reader import Reader
from vision.tray import Throw, TrackedDie


class PhotoReader:
    """Any thread may use it. It reads one photo at a time."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures, self._lock = pictures, threading.Lock()

    @cached_property
    def _reader(self) -> Reader:
        return Reader()

    def read(self, file: bytes) -> TakePhoto:
        with self._lock:
            try:
                image = open_photo(io.BytesIO(file)).image
            except BadPhoto as error:
                raise TableRefusal(Say.BAD_PHOTO(why=str(error))) from None
            reading = self._reader.read(image)
            # The time of day is far above the tracker's times and ids, so these clash with none of them.
            now = time.time()
        dice = (TrackedDie(**vars(die), id=round(now * 1000) + at) for at, die in enumerate(reading.dice))
        throw = Throw(now, tuple(dice), doubts=reading.doubts)
        self._pictures.add(throw, image)
        return TakePhoto(throw, (image.shape[1], image.shape[0]))
