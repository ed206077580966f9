"""The settings file. Each section is a class below, and each key a field with its default and its rule."""

import difflib
import json
import re
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

import platformdirs

from hardware.camera import CameraSetup

VERSION = 1
MOST_BYTES = 64 * 1024
SERVICE_FILE = Path("/etc/dice-companion/settings.toml")


class SettingsError(Exception):
    """The settings cannot be used. The message names the file, the key and what would be right."""


@dataclass(frozen=True)
class Rule:
    wanted: str
    allows: Callable[[Any], bool]
    blank: str | None = None
    """The word that stands for no value."""
    ends: tuple[float, ...] = ()
    """The least and the most of a number."""

    def nearest(self, value: Any) -> str | None:
        """What was probably meant by a wrong value, as it is written in the file."""
        typed = _shown(value).strip('"').lower()
        if self.ends and (found := re.search(r"-?[0-9]+(\.[0-9]+)?", typed.replace(",", "."))):
            number = float(found[0])
            guesses = (round(number), number, *self.ends)
            return str(min(filter(self.allows, guesses), key=lambda guess: abs(guess - number)))
        words = [f'"{self.blank}"'] if self.blank else ["true", "false"] if self.allows(True) else []
        return next(iter(difflib.get_close_matches(typed, words, cutoff=0.5)), None)


def _number(least: float, most: float, blank: str | None = None, whole: bool = False) -> Rule:
    kinds = (int,) if whole else (int, float)
    wanted = f"a {'whole ' if whole else ''}number from {least} to {most}"
    return Rule(wanted, lambda value: type(value) in kinds and least <= value <= most, blank, (least, most))


def _whole(least: int, most: int, blank: str | None = None) -> Rule:
    return _number(least, most, blank, whole=True)


def _pin(blank: str | None = None) -> Rule:
    return replace(_whole(2, 27, blank), wanted="a GPIO (BCM) number from 2 to 27")


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and value.isprintable() and 0 < len(value.strip()) < 1024


def _is_host(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"[A-Za-z0-9_.:-]{1,253}", value))


def _key(default: Any, rule: Rule) -> Any:
    return field(default=default, metadata={"rule": rule})


@dataclass(frozen=True)
class CameraSettings:
    source: str = _key("auto", Rule('"auto", "pi", "usb:0", "demo", "none" or the path of a clip', _is_text))
    width: int = _key(CameraSetup.width, _whole(320, 2304))
    fps: int = _key(CameraSetup.fps, _whole(10, 30))
    mains_hz: int | None = _key(
        None, Rule("50 or 60", lambda v: type(v) is int and v in (50, 60), "auto", (50, 60))
    )
    brightness: float = _key(CameraSetup.brightness, _number(-3, 3))
    focus_cm: float | None = _key(None, _number(5, 200, "auto"))

    def setup(self, data_dir: Path) -> CameraSetup:
        focus_file = data_dir / "focus.json"
        return CameraSetup(self.width, self.fps, self.mains_hz, self.brightness, self.focus_cm, focus_file)


@dataclass(frozen=True)
class ButtonSettings:
    keep_pin: int = _key(17, _pin())
    bank_pin: int = _key(27, _pin())
    hold_seconds: float = _key(1.0, _number(0.4, 5))
    chip: int | None = _key(None, _whole(0, 999, "auto"))


@dataclass(frozen=True)
class SignalSettings:
    buzzer_pin: int | None = _key(22, _pin("none"))
    led_pin: int | None = _key(23, _pin("none"))


@dataclass(frozen=True)
class ServerSettings:
    host: str = _key("127.0.0.1", Rule('an address such as "127.0.0.1" or "0.0.0.0"', _is_host))
    port: int = _key(8000, _whole(1, 65535))
    names: tuple[str, ...] = _key(
        (),
        Rule(
            'a list of host names, such as ["dice.home"]', lambda v: type(v) is list and all(map(_is_host, v))
        ),
    )


@dataclass(frozen=True)
class StorageSettings:
    data_dir: Path = field(
        default_factory=lambda: platformdirs.user_data_path("dice-companion"),
        metadata={"rule": Rule("the path of a folder, in quotes", _is_text)},
    )
    record: bool = _key(False, Rule("true or false", lambda v: type(v) is bool))
    recording_megabytes: int = _key(500, _whole(10, 1_000_000))


@dataclass(frozen=True)
class Settings:
    camera: CameraSettings = field(default_factory=CameraSettings)
    buttons: ButtonSettings = field(default_factory=ButtonSettings)
    signals: SignalSettings = field(default_factory=SignalSettings)
    server: ServerSettings = field(default_factory=ServerSettings)
    storage: StorageSettings = field(default_factory=StorageSettings)


SECTIONS: dict[str, Any] = {section.name: section.default_factory for section in fields(Settings)}
RULES: dict[str, Rule] = {key.name: key.metadata["rule"] for s in SECTIONS.values() for key in fields(s)}
SECTION_OF = {key.name: name for name, section in SECTIONS.items() for key in fields(section)}


def settings_file() -> Path | None:
    """The user's own settings if there are any, else those of the installed service, if any."""
    own = platformdirs.user_config_path("dice-companion") / "settings.toml"
    return next((path for path in (own, SERVICE_FILE) if path.exists()), None)


def load_settings(path: Path | None = None, **flags: Any) -> Settings:
    """The defaults, then the file, then each flag that is not None. Flags are named as the keys are."""
    path = path or settings_file()
    try:
        values = _values(_document(Path(path)), Path(path).parent) if path else {}
        values |= {key: value for key, value in flags.items() if value is not None}
        if "data_dir" in values:
            values["data_dir"] = Path(values["data_dir"])
        settings = Settings(
            **{
                name: section(**{key: value for key, value in values.items() if SECTION_OF[key] == name})
                for name, section in SECTIONS.items()
            }
        )
        _check_pins(settings)
    except SettingsError as error:
        raise SettingsError(f"{path}: {error}") from None
    return settings


def _document(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise SettingsError(f"larger than {MOST_BYTES // 1024} kB, so it is not a settings file.")
        text = data.decode("utf-8-sig")
        return tomllib.loads(text)
    except OSError as error:
        raise SettingsError(f"cannot be read ({error.strerror}). Check its name and owner.") from None
    except UnicodeDecodeError:
        raise SettingsError("not UTF-8 text. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise SettingsError(
            f'not valid TOML: {error}. Write each key once, as in port = 8000 or source = "pi",'
            " with words in straight quotes."
        ) from None


def _values(document: dict[str, Any], folder: Path) -> dict[str, Any]:
    version = document.pop("version", VERSION)
    if type(version) is not int or version < 1:
        raise SettingsError(f"version is {_shown(version)}. Write version = {VERSION}.")
    if version > VERSION:
        raise SettingsError(
            f"written for a later release (version {_shown(version)}). Upgrade dice-companion to use it."
        )
    values = {}
    for name, section in document.items():
        if not isinstance(section, dict):
            raise _misplaced(name, None)
        if name not in SECTIONS:
            raise SettingsError(f"there is no section [{name}]. The nearest is [{_nearest(name, SECTIONS)}].")
        for key, value in section.items():
            if SECTION_OF.get(key) != name:
                raise _misplaced(key, name)
            values[key] = _value(key, value, folder)
    return values


def _misplaced(key: str, section: str | None) -> SettingsError:
    if key == "version":
        return SettingsError("version is out of place: put it on the first line.")
    if key == "camera":
        return SettingsError("camera is a section, not a key. Choose one with source under [camera].")
    if key in SECTIONS:
        return SettingsError(f"{key} is a section, not a key. Write [{key}] on a line of its own.")
    if key in SECTION_OF:
        return SettingsError(f"{key} is out of place: put it under [{SECTION_OF[key]}].")
    nearest = _nearest(key, SECTION_OF)
    where = f" under [{section}]" if section else ""
    return SettingsError(
        f"there is no key {key}{where}. The nearest is {nearest}, under [{SECTION_OF[nearest]}]."
    )


def _value(key: str, value: Any, folder: Path) -> Any:
    rule = RULES[key]
    if isinstance(value, str) and value.lower() == rule.blank:
        return None
    if not rule.allows(value):
        wanted = f'{rule.wanted}, or "{rule.blank}"' if rule.blank else rule.wanted
        hint = f" The nearest is {nearest}." if (nearest := rule.nearest(value)) else ""
        raise SettingsError(
            f"{key} under [{SECTION_OF[key]}] is {_shown(value)}, but must be {wanted}.{hint}"
        )
    if key == "source":
        return _source(value, folder)
    if key == "data_dir":
        return _path(value, folder)
    return tuple(value) if isinstance(value, list) else value


def _source(value: str, folder: Path) -> str:
    names = ("auto", "pi", "usb:0", "demo", "none")
    if value.lower() in names or re.fullmatch(r"usb:[0-9]{1,3}", value.lower()):
        return value.lower()
    if re.search(r"[/\\.]", value):
        return str(_path(value, folder))
    raise SettingsError(
        f"source under [camera] is {_shown(value)}, which is no camera."
        f' The nearest is "{_nearest(value, names)}"; a folder of frames is written "./name".'
    )


def _path(value: str, folder: Path) -> Path:
    return Path.home() / value[2:] if value.startswith("~/") else folder / value


def _check_pins(settings: Settings) -> None:
    taken: dict[int, str] = {}
    for key, pin in (vars(settings.buttons) | vars(settings.signals)).items():
        if key.endswith("_pin") and pin is not None and taken.setdefault(pin, key) != key:
            raise SettingsError(f"{taken[pin]} and {key} are both GPIO {pin}. Give each a pin of its own.")


def _nearest(word: str, choices: Iterable[str]) -> str:
    return difflib.get_close_matches(word.lower()[:64], list(choices), n=1, cutoff=0)[0]


def _shown(value: Any) -> str:
    try:
        return json.dumps(value, default=str, ensure_ascii=False)[:60]
    except (ValueError, RecursionError):
        return "too large"
