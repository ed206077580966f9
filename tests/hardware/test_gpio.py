"""Finding the header, with gpiozero's real lgpio factory over a stand-in for lgpio."""

import sys
from unittest.mock import MagicMock

import pytest

from hardware import HardwareError, gpio
from hardware.gpio import NoPinsError, open_pins


@pytest.fixture
def chips(tmp_path, monkeypatch):
    """Makes the chips that it is given, by number and label. One with no label may not be opened."""
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)

    def make(labels):
        def open_chip(number):
            if not labels.get(number):
                raise OSError("can not open gpiochip")
            return number

        lgpio = MagicMock(error=OSError, gpiochip_open=open_chip)
        lgpio.gpio_get_chip_info = lambda number: [0, 54, f"gpiochip{number}", labels[number]]
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()

    yield make
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(
    ("labels", "override", "header"),
    [
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, None, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, None, 4),
        ({10: "gpio-brcmstb@107d508500", 11: None, 15: "pinctrl-rp1"}, None, 15),
        ({0: "pinctrl-rp1", 2: "ftdi-cbus"}, 2, 2),
    ],
)
def test_the_header_is_found_by_its_label(chips, labels, override, header):
    chips(labels)
    with open_pins(override) as pins:
        assert pins.chip == header


@pytest.mark.parametrize("labels", [{}, {0: "INT34C5:00"}])
def test_another_machine_is_told_to_use_the_screen(chips, labels):
    chips(labels)
    with pytest.raises(NoPinsError, match="on the screen"), open_pins():
        pass


@pytest.mark.parametrize(("override", "remedy"), [(None, "group gpio"), (7, "Check chip")])
def test_a_chip_that_cannot_be_opened_is_a_fault_with_a_remedy(chips, override, remedy):
    chips({0: None})
    with pytest.raises(HardwareError, match=remedy) as fault, open_pins(override):
        pass
    assert not isinstance(fault.value, NoPinsError)
