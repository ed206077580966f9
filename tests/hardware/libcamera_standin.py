"""Enough of libcamera for the real picamera2 to run on: one sensor, which exposes a frame when told to.

It models the sensor's modes, controls that ride on requests, automatic exposure, and a focus motor. It says
nothing of real optics or timing.
"""

import os
import sys
from collections import deque
from dataclasses import dataclass, field
from types import ModuleType, SimpleNamespace
from unittest.mock import MagicMock

import numpy as np

# Each mode: its size, its top speed, and the width and height of the sensor that it sees.
MODES = {
    "ov5647": [((640, 480), 58, (2560, 1920)), ((1296, 972), 43, (2592, 1944)),
               ((1920, 1080), 30, (1928, 1080)), ((2592, 1944), 15, (2592, 1944))],
    "imx219": [((640, 480), 103, (1280, 960)), ((1640, 1232), 41, (3280, 2464)),
               ((1920, 1080), 47, (1920, 1080)), ((3280, 2464), 21, (3280, 2464))],
    "imx708": [((1536, 864), 120, (3072, 1728)), ((2304, 1296), 56, (4608, 2592)),
               ((4608, 2592), 14, (4608, 2592))],
    "imx477": [((1332, 990), 120, (2664, 1980)), ((2028, 1080), 50, (4056, 2160)),
               ((2028, 1520), 40, (4056, 3040)), ((4056, 3040), 10, (4056, 3040))],
}  # fmt: skip
BYTE_ORDER = {"RGB888": (0, 1, 2), "BGR888": (2, 1, 0)}
TRAY = np.array([0.4, 1.0, 1.6])  # Blue, green, red: a red felt.


@dataclass
class Size:
    width: int
    height: int


@dataclass
class Rectangle:
    x: int
    y: int
    width: int
    height: int


class Transform:
    def __init__(self, other=None, hflip=0, vflip=0, transpose=0):
        vars(self).update(vars(other) if other else {"hflip": hflip, "vflip": vflip, "transpose": transpose})

    def __str__(self):
        return "transform"


class ColorSpace:
    YcbcrEncoding = Range = SimpleNamespace(Null=0, Full=1)
    primaries = transferFunction = ycbcrEncoding = range = 0

    def __init__(self, other=None):
        pass

    def __str__(self):
        return "colour space"


ColorSpace.Sycc = ColorSpace.Smpte170m = ColorSpace.Rec709 = ColorSpace.Raw = ColorSpace


@dataclass(frozen=True)
class Id:
    name: str
    type: None = None


class Ids:
    draft = SimpleNamespace(NoiseReductionModeEnum=SimpleNamespace(Fast=1, HighQuality=2, Minimal=3))

    def __getattr__(self, name):
        return Id(name)


class Stream:
    def __init__(self, formats):
        self.stream = self
        self.formats = formats


class Configuration(list):
    sensor_config = None
    at = list.__getitem__

    def validate(self):
        for stream in self:
            stream.stride = -(-stream.size.width * 3 // 256) * 256  # Rows are padded, as on a Pi.
            stream.frame_size = stream.stride * stream.size.height
        return "valid"


@dataclass
class Request:
    cookie: int
    status: str = "pending"
    buffers: dict = field(default_factory=dict)
    controls: dict = field(default_factory=dict)
    metadata: dict = field(default_factory=dict)

    def add_buffer(self, stream, buffer):
        self.buffers[stream] = buffer

    def set_control(self, control, value):
        self.controls[control] = value

    def reuse(self):
        self.controls = {}


class Buffer:
    metadata = SimpleNamespace(status="success")

    def __init__(self, size):
        self.memory = np.zeros(size, np.uint8)

    def __enter__(self):
        return self.memory

    def __exit__(self, *_):
        pass


class Allocator:
    """In place of picamera2's, which needs the Pi's DMA heap."""

    def allocate(self, configuration, _):
        self.all = {s: [Buffer(s.frame_size) for _ in range(s.buffer_count)] for s in configuration}

    def buffers(self, stream):
        return self.all[stream]

    def sync(self, _, buffer, write):
        return buffer

    def acquire(self, buffers):
        pass

    release = acquire


class Sensor:
    def __init__(self, model, usb=False):
        self.model = model
        self.id = "/base/scb/pcie/usb@0,0-1.1" if usb else f"/base/soc/i2c0mux/{model}@1a"
        self.properties = {Id("Model"): model, Id("ColorFilterArrangement"): 0}
        self.mode = MODES[model][-1]
        self.claimed = False
        self.need = 26_000.0
        """The exposure times gain that the room's light calls for."""
        self.sharp_at = 3.6
        """In dioptres; None for a scene with nothing to focus on."""
        self.searches = 0
        self.time = 1000.0
        self.told = {}
        self._queued = deque()
        self._lens, self._scan_left, self._af_state = 1.0, 0, 0

    @property
    def controls(self):
        def span(least, most):
            return SimpleNamespace(min=least, max=most, default=least)

        names = ["AeConstraintMode", "AeFlickerMode", "AeFlickerPeriod", "ColourGains", "ExposureValue"]
        names += ["AfMode", "AfRange", "AfTrigger", "LensPosition"] * (self.model == "imx708")
        return {Id(name): span(0, 32) for name in [*names, "NoiseReductionMode"]} | {
            Id("AnalogueGain"): span(1.0, 16.0),
            Id("ExposureTime"): span(26, 1_000_000),
            Id("FrameDurationLimits"): span(1e6 / self.mode[1], 1e6),
            Id("ScalerCrop"): span(Rectangle(0, 0, 64, 64), Rectangle(0, 0, *self.mode[2])),
        }

    def acquire(self):
        if self.claimed:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        self.claimed = True

    def release(self):
        self.claimed = False

    def generate_configuration(self, roles):
        sizes = [Size(*mode[0]) for mode in MODES[self.model]]
        formats = SimpleNamespace(pixel_formats=["SRGGB10_CSI2P"], sizes=lambda _: sizes)
        return Configuration(Stream(formats) for _ in roles)

    def configure(self, configuration):
        size = configuration.sensor_config.output_size
        self.mode = next(mode for mode in MODES[self.model] if Size(*mode[0]) == size)
        self._main = configuration[0]

    create_request = Request

    def queue_request(self, request):
        self._queued.append(request)

    def start(self, controls):
        self.told = {}
        self._lens = 1.0
        self._obey(controls)

    def stop(self):
        self._queued.clear()

    def _obey(self, controls):
        told = {control.name: value for control, value in controls.items()}
        self.told |= told
        if "LensPosition" in told and self.told.get("AfMode", 0) == 0:
            self._lens = told["LensPosition"]
        if "AfTrigger" in told and self.told.get("AfMode") == 1:
            self.searches += 1
            self._scan_left, self._af_state = 25, 1

    def expose(self):
        request = self._queued.popleft()
        self._obey(request.controls)
        duration = self.told["FrameDurationLimits"][1]
        self.time += duration / 1e6
        self._scan_left -= 1
        if self._scan_left == 0:
            self._lens, self._af_state = (self.sharp_at, 2) if self.sharp_at else (0.2, 3)

        exposure = min(self.need, 23_456)
        gain = min(self.need / exposure, 16)
        if self.told.get("ExposureTimeMode"):
            exposure, gain = self.told["ExposureTime"], self.told["AnalogueGain"]
        self.shot = {"ExposureTime": int(exposure), "AnalogueGain": gain, "ColourGains": (1.9, 1.6)}
        self.shot["SensorTimestamp"] = round(self.time * 1e9)
        if self.model == "imx708":
            self.shot |= {"LensPosition": self._lens, "AfState": self._af_state}
        request.metadata = {Id(name): value for name, value in self.shot.items()}

        colour = np.clip(TRAY * 100 * (exposure * gain / self.need) ** 0.45, 0, 255)
        width = self._main.size.width
        rows = request.buffers[self._main].memory.reshape(-1, self._main.stride)
        rows[:, : width * 3] = np.tile(colour[list(BYTE_ORDER[self._main.pixel_format])], width)
        request.status = "complete"
        MANAGER.finish(request)


class Manager:
    def __init__(self):
        self.cameras = []
        self.event_fd, self._wake = os.pipe()
        self._ready = deque()

    def finish(self, request):
        self._ready.append(request)
        os.write(self._wake, b"!")

    def get_ready_requests(self):
        ready = [self._ready.popleft() for _ in range(len(self._ready))]
        for _ in ready:
            os.read(self.event_fd, 1)
        return ready


MANAGER = Manager()


def install(monkeypatch):
    """Puts the stand-ins in `sys.modules` and returns the real picamera2, freshly imported."""
    libcamera = ModuleType("libcamera")
    vars(libcamera).update(
        _libcamera=libcamera,
        CameraManager=SimpleNamespace(singleton=lambda: MANAGER),
        CameraConfiguration=SimpleNamespace(Status=SimpleNamespace(Invalid="invalid", Adjusted="adjusted")),
        Request=SimpleNamespace(Status=SimpleNamespace(Complete="complete")),
        FrameMetadata=SimpleNamespace(Status=SimpleNamespace(Success="success")),
        SensorConfiguration=SimpleNamespace,
        PixelFormat=str,
        controls=Ids(),
        **{kind.__name__: kind for kind in (Size, Rectangle, Transform, ColorSpace)},
        **{name: MagicMock() for name in ("ControlType", "Orientation", "StreamRole")},
    )
    monkeypatch.setitem(sys.modules, "libcamera", libcamera)
    for unused in ("kms", "av", "prctl", "simplejpeg", "piexif", "pidng", "pidng.camdefs", "pidng.core"):
        monkeypatch.setitem(sys.modules, unused, MagicMock())
    import picamera2

    monkeypatch.setattr(picamera2.picamera2, "DmaAllocator", Allocator)
    return picamera2
