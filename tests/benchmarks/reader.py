"""The reader's speed and memory, on renders, beside the common blob recipe."""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from vision.reader import Reader
from vision.simulation import SimulatedTray
from vision.simulation.render.scene import random_scene

LIVE = """
import sys, cv2
from vision.reader import Reader
reader, image = Reader(), cv2.imread(sys.argv[1])
reader.read(image)
for _ in range(200):
    reader.read(image, size=60)
"""
PEAK = "\nprint(next(line for line in open('/proc/self/status') if 'VmHWM' in line).split()[1])"


def blobs(image):
    settings = cv2.SimpleBlobDetector_Params()
    settings.filterByInertia, settings.minInertiaRatio = True, 0.6
    small = cv2.resize(image, (640, 360), interpolation=cv2.INTER_AREA)
    grey = cv2.cvtColor(cv2.medianBlur(small, 7), cv2.COLOR_BGR2GRAY)
    return cv2.SimpleBlobDetector_create(settings).detect(grey)


def tray_of_six(seed):
    tray = SimulatedTray(seed, look="random")
    tray.lay([1, 2, 3, 4, 5, 6])
    return next(tray.wait(0.2)).image


def box_around(dice):
    places = np.array([(die.x, die.y) for die in dice])
    return *(places.min(0) - 60), *(places.max(0) + 60)


def milliseconds(work, images):
    times = []
    for image in images:
        start = time.process_time()
        work(image)
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def child(code, *words):
    """The CPU seconds and peak megabytes of a new Python process."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run([sys.executable, "-c", code + PEAK, *words], capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, int(done.stdout.split()[-1]) / 1024


def main():
    rng, reader = np.random.default_rng(5), Reader()
    scenes = [random_scene(rng, 1280, 720, 60, 6, odd=False) for _ in range(40)]
    images = [scene.image for scene in scenes]
    print("Six dice of about 60 pixels in 1280 x 720, among clutter, median CPU time of 40 renders:")
    print(f"  blob recipe            {milliseconds(blobs, images):5.1f} ms")
    print(f"  any size               {milliseconds(reader.read, images):5.1f} ms")
    print(f"  size known             {milliseconds(lambda image: reader.read(image, 60), images):5.1f} ms")
    live = milliseconds(lambda scene: reader.read(scene.image, 60, box_around(scene.dice)), scenes)
    print(f"  size and box known     {live:5.1f} ms")
    trays = [tray_of_six(seed) for seed in range(40)]
    live = milliseconds(lambda image: reader.read(image, 38), trays)
    print(f"Six dice on a simulated tray in 640 x 480, size known, median of 40: {live:.1f} ms")
    again = milliseconds(
        lambda it: reader.reread(*it), [(tray, reader.read(tray, 38).dice) for tray in trays]
    )
    print(f"  read again close up    {again:5.1f} ms")
    print(f"Loading the networks: {milliseconds(lambda _: Reader(), range(10)):.1f} ms")
    with tempfile.TemporaryDirectory() as folder:
        frame, photo = str(Path(folder, "frame.jpg")), str(Path(folder, "photo.jpg"))
        cv2.imwrite(frame, images[0])
        cv2.imwrite(photo, cv2.resize(images[0][:, :960], (8000, 6000)))
        print(f"Peak memory over 200 live readings: {child(LIVE, frame)[1]:.0f} MB")
        seconds, peak = child("from companion.cli import main\nmain(standalone_mode=False)", "read", photo)
        print(f"`read` of a 48-megapixel JPEG: {seconds:.1f} s of CPU, {peak:.0f} MB")


if __name__ == "__main__":
    main()
