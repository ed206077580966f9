"""One game as a video, with its presses and all that was said and tapped beside it."""

import cv2

from companion.play.commands import (
    LoadGame,
    PressButton,
)


class Film:
    """Frame n is the picture at n / fps seconds: one that the camera left out is filled by the last."""

    def __init__(self, path):
        self.path, self._video, self._image, self._frames = path, None, None, 0
        self._presses, self._lines = [], []

    def add(self, shot, fps):
        if self._video is None:
            codec = cv2.VideoWriter_fourcc(*("FFV1" if self.path.suffix == ".mkv" else "mp4v"))
            self._video = cv2.VideoWriter(str(self.path), codec, fps, shot.image.shape[1::-1])
            if not self._video.isOpened():
                raise OSError(f"{self.path} cannot be written as a video.")
            self._image = shot.image
        while self._frames < round(shot.time * fps):
            self._write()
        self._image = shot.image
        self._write()

    def note(self, given, events, time, fps):
        frame = round(time * fps)
        if isinstance(given, PressButton):
            self._presses.append(f"{frame} {given.press}")
        done = [] if given is None or isinstance(given, LoadGame) else [f"players: {given}"[:200]]
        for line in (*done, *(f"{event.kind}: {event.text}" for event in events)):
            self._lines.append(f"{frame} ({time:.2f} s) {line}")

    def close(self, truth, faults):
        self._video.release()
        script = [f"move {at}: {move}" for at, move in enumerate(truth.moves(), 1)]
        options = "".join(f" --option {name}={str(it).lower()}" for name, it in truth.house_rules.items())
        head = f"--game {truth.name} --players {','.join(truth.players)}{options}"
        text = head, "", *faults, "", *script, "", *self._lines
        for suffix, lines in ((".presses", self._presses), (".txt", text)):
            self.path.with_suffix(suffix).write_text("".join(f"{line}\n" for line in lines), "utf-8")

    def _write(self):
        self._video.write(self._image)
        self._frames += 1
