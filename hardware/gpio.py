"""Finds the pins of the 40-pin header."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hardware import HardwareError

DEVICES = Path("/dev")

Pins = Any
"""A gpiozero pin factory."""


class NoPinsError(HardwareError):
    """This machine is no Raspberry Pi, which is no fault."""


@contextlib.contextmanager
def open_pins(chip: int | None = None) -> Iterator[Pins]:
    """The header's pins, or those that gpiozero's own `GPIOZERO_PIN_FACTORY` names."""
    try:
        pins = _named_factory() if "GPIOZERO_PIN_FACTORY" in os.environ else _header(chip)
    except HardwareError:
        raise
    except Exception as error:
        raise HardwareError(
            f"The GPIO pins cannot be opened ({error}). Check chip under [buttons] in the settings."
        ) from error
    with contextlib.closing(pins):
        yield pins


def _named_factory() -> Pins:
    from gpiozero import Device

    Device.ensure_pin_factory()
    return Device.pin_factory


def _header(chip: int | None) -> Pins:
    if not any(DEVICES.glob("gpiochip*")):
        raise NoPinsError("This machine has no GPIO pins, so use the Keep and Bank buttons on the screen.")
    lgpio = _lgpio()
    # gpiozero would fall back in silence to libraries that do not work on a Pi 5.
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=_header_chip(lgpio) if chip is None else chip)


def _lgpio() -> Any:
    with contextlib.ExitStack() as stack:
        # Importing lgpio makes a pipe in the working directory.
        if not os.access(".", os.W_OK):
            stack.enter_context(contextlib.chdir(stack.enter_context(tempfile.TemporaryDirectory())))
        try:
            import lgpio
        except ImportError:
            raise NoPinsError(
                "lgpio is not installed, so use the Keep and Bank buttons on the screen."
                " On a Raspberry Pi, run the installer (docs/tinker/install.md)."
            ) from None
    return lgpio


def _header_chip(lgpio: Any) -> int:
    """The header's number has moved between kernels (0, 4 and 15 are known), but its label has not."""
    refused = False
    for number in sorted(int(path.name.removeprefix("gpiochip")) for path in DEVICES.glob("gpiochip[0-9]*")):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            refused = True
            continue
        label = lgpio.gpio_get_chip_info(handle)[-1]
        lgpio.gpiochip_close(handle)
        if label.startswith("pinctrl-"):
            return number
    if refused:
        raise HardwareError("This user may not open the GPIO pins. Add it to the group gpio.")
    raise NoPinsError(
        "No GPIO chip is labelled as a Raspberry Pi's header, so use the Keep and Bank buttons on the screen,"
        " or set chip under [buttons] in the settings."
    )


@contextlib.contextmanager
def claiming(pin: int, use: str) -> Iterator[None]:
    """Puts a failure to claim a pin into plain words. lgpio's errors share no base with gpiozero's."""
    try:
        yield
    except Exception as error:
        raise HardwareError(
            f"GPIO {pin} cannot be used for {use} ({error}). Stop the program that holds it,"
            " or choose another pin in the settings."
        ) from error
