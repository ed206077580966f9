"""The settings file. Each section is a class below, and each key a field with its type and its default."""

import difflib
import json
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import unquote, urlsplit

import platformdirs
from msgspec import Meta, Struct, field, structs

from companion.validation import Invalid, checked
from hardware.camera import CameraError, CameraSetup
from hardware.camera.address import parse_address, without_password

VERSION = 1
MOST_BYTES = 64 * 1024
SERVICE_FILE = Path("/etc/dice-companion/settings.toml")
CAMERAS = ("auto", "pi", "usb:0", "phone", "demo", "none")
UNSET = {
    "mains_hz": "auto",
    "focus_cm": "auto",
    "chip": "auto",
    "buzzer_pin": "none",
    "led_pin": "none",
    "broker": "none",
}
"""The word that stands for no value."""


class SettingsError(Exception):
    """The settings cannot be used. The message names the file, the key and what would be right.

    `why` says it without the file's words, to stand beside the field of `key` on the page.
    """

    def __init__(self, message: str, key: str | None = None, why: str | None = None) -> None:
        super().__init__(message)
        self.key, self.why = key, why


def _between(least: float, most: float, what: str = "a whole number") -> Meta:
    return Meta(ge=least, le=most, description=f"{what} from {least} to {most}")


_TEXT, _HOST = r"^(?=.*\S)[^\x00-\x1f]{1,1023}\Z", r"^[A-Za-z0-9_.:-]{1,253}\Z"
Pin = Annotated[int, _between(2, 27, "a GPIO (BCM) number")]
Host = Annotated[str, Meta(pattern=_HOST, description='an address such as "127.0.0.1" or "0.0.0.0"')]
Source = Annotated[
    str, Meta(pattern=_TEXT, description='a camera such as "auto" or "usb:0", an address or a path')
]
Folder = Annotated[str, Meta(pattern=_TEXT, description="the path of a folder, in quotes")]
Broker = Annotated[str, Meta(pattern=_TEXT, description='an address such as "mqtt://192.168.1.5:1883"')]
Login = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{0,1023}\Z", description="text in quotes, on one line")]
TopicName = Annotated[
    str,
    Meta(
        pattern=r"^[A-Za-z0-9_-]{1,40}\Z",
        description='up to 40 letters, digits and hyphens, such as "kitchen"',
    ),
]


class CameraSettings(Struct, frozen=True):
    source: Source = "auto"
    width: Annotated[int, _between(320, 2304)] = CameraSetup.width
    fps: Annotated[int, _between(10, 30)] = CameraSetup.fps
    mains_hz: Literal[50, 60] | None = None
    brightness: Annotated[float, _between(-3, 3, "a number")] = CameraSetup.brightness
    focus_cm: Annotated[float, _between(5, 200, "a number")] | None = None

    def setup(self, data_dir: Path) -> CameraSetup:
        focus_file = data_dir / "focus.json"
        return CameraSetup(self.width, self.fps, self.mains_hz, self.brightness, self.focus_cm, focus_file)


class ButtonSettings(Struct, frozen=True):
    keep_pin: Pin = 17
    bank_pin: Pin = 27
    hold_seconds: Annotated[float, _between(0.4, 5, "a number")] = 1.0
    chip: Annotated[int, _between(0, 999)] | None = None


class SignalSettings(Struct, frozen=True):
    buzzer_pin: Pin | None = 22
    led_pin: Pin | None = 23


class ServerSettings(Struct, frozen=True):
    host: Host = "127.0.0.1"
    port: Annotated[int, _between(1, 65535)] = 8000
    names: Annotated[tuple[Host, ...], Meta(description='a list of host names, such as ["dice.home"]')] = ()


class StorageSettings(Struct, frozen=True):
    data_dir: Folder = field(default_factory=lambda: platformdirs.user_data_dir("dice-companion"))
    record: bool = False
    recording_megabytes: Annotated[int, _between(10, 1_000_000)] = 500

    @property
    def folder(self) -> Path:
        return Path(self.data_dir)


class MqttSettings(Struct, frozen=True):
    broker: Broker | None = None
    username: Login = ""
    password: Login = ""
    name: TopicName = "table"
    home_assistant: bool = True
    allow_buttons: bool = False


class Settings(Struct, frozen=True):
    camera: CameraSettings = CameraSettings()
    buttons: ButtonSettings = ButtonSettings()
    signals: SignalSettings = SignalSettings()
    server: ServerSettings = ServerSettings()
    storage: StorageSettings = field(default_factory=StorageSettings)
    mqtt: MqttSettings = MqttSettings()


SECTIONS: dict[str, Any] = {section.name: section.type for section in structs.fields(Settings)}
SECTION_OF = {key: name for name, section in SECTIONS.items() for key in section.__struct_fields__}


def settings_file() -> Path | None:
    """The user's own settings if there are any, else those of the installed service, if any."""
    return next((path for path in (own_settings_file(), SERVICE_FILE) if path.exists()), None)


def own_settings_file() -> Path:
    return platformdirs.user_config_path("dice-companion") / "settings.toml"


def values_of(settings: Settings) -> dict[str, Any]:
    """Every setting by its key."""
    return {key: getattr(getattr(settings, section), key) for key, section in SECTION_OF.items()}


def values_in(text: str) -> dict[str, Any]:
    """The settings that a file gives, by their keys, unchecked and as they are written."""
    sections = {name: section for name, section in tomllib.loads(text).items() if isinstance(section, dict)}
    return {key: sections[name][key] for key, name in SECTION_OF.items() if key in sections.get(name, ())}


def with_values(values: dict[str, Any]) -> Settings:
    """Checks them as if they were in a file."""
    document = {name: {key: it for key, it in values.items() if SECTION_OF[key] == name} for name in SECTIONS}
    return Settings(**_sections(document, Path()))


def load_settings(path: Path | None = None, **flags: Any) -> Settings:
    """The defaults, then the file, then each flag that is not None. Flags are named as the keys are."""
    path = path or settings_file()
    try:
        sections = _sections(_document(Path(path)) if path else {}, Path(path or ".").parent)
    except SettingsError as error:
        raise SettingsError(f"{path}: {error}") from None
    for key, value in flags.items():
        if value is not None:
            given = {key: str(value) if isinstance(value, Path) else value}
            sections[SECTION_OF[key]] = structs.replace(sections[SECTION_OF[key]], **given)
    return Settings(**sections)


def names_a_host(path: Path | None) -> bool:
    """Whether the file, which has been loaded, says where to listen."""
    path = path or settings_file()
    return bool(path and "host" in _document(path).get("server", {}))


def _document(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise SettingsError(f"larger than {MOST_BYTES // 1024} kB, so it is not a settings file.")
        return tomllib.loads(data.decode("utf-8-sig"))
    except OSError as error:
        remedy = "Run this with sudo." if isinstance(error, PermissionError) else "Check its name and owner."
        raise SettingsError(f"cannot be read ({error.strerror}). {remedy}") from None
    except UnicodeDecodeError:
        raise SettingsError("not UTF-8 text. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise SettingsError(
            f'not valid TOML: {error}. Write each key once, as in port = 8000 or source = "pi",'
            " with words in straight quotes, and a Windows path in single ones."
        ) from None


def _sections(document: dict[str, Any], folder: Path) -> dict[str, Any]:
    version = document.pop("version", VERSION)
    if type(version) is not int or version < 1:
        raise SettingsError(f"version is {_shown(version)}. Write version = {VERSION}.")
    if version > VERSION:
        raise SettingsError(
            f"written for a later release (version {_shown(version)}). Upgrade dice-companion."
        )
    for name, section in document.items():
        if not isinstance(section, dict):
            raise _misplaced(name, None)
        if name not in SECTIONS:
            raise SettingsError(f"there is no section [{name}]. The nearest is [{_nearest(name, SECTIONS)}].")
    sections = {name: _section(name, document.get(name, {}), folder) for name in SECTIONS}
    taken: dict[int, str] = {}
    for key, pin in (structs.asdict(sections["buttons"]) | structs.asdict(sections["signals"])).items():
        if key.endswith("_pin") and pin is not None and taken.setdefault(pin, key) != key:
            own = "Give each a pin of its own."
            both = f"{taken[pin].removesuffix('_pin')} and {key.removesuffix('_pin')}".replace("led", "light")
            message = f"{taken[pin]} and {key} are both GPIO {pin}. {own}"
            raise SettingsError(message, key, f"{both.capitalize()} are both on GPIO {pin}. {own}")
    return sections


def _section(name: str, given: dict[str, Any], folder: Path) -> Struct:
    unset = {
        key: None
        for key, value in given.items()
        if isinstance(value, str) and value.lower() == UNSET.get(key)
    }
    try:
        section: Struct = checked(SECTIONS[name], given | unset)
    except Invalid as error:
        if not error.wanted:
            raise _misplaced(error.key, name) from None
        wanted = f'{error.wanted}, or "{UNSET[error.key]}"' if error.key in UNSET else error.wanted
        shown = "wrong" if error.key == "password" else _shown(given[error.key])
        message = f"{error.key} under [{name}] is {shown}, but must be {wanted}."
        raise SettingsError(message, error.key, f"This must be {error.wanted}.") from None
    if isinstance(section, MqttSettings):
        return _with_login_apart(section)
    paths = {
        key: read(given[key], folder)
        for key, read in (("source", _source), ("data_dir", _path))
        if key in given
    }
    return structs.replace(section, **paths)


def _with_login_apart(mqtt: MqttSettings) -> MqttSettings:
    """The broker's address may hold the login. Taken out, it leaves an address that can be shown."""
    if mqtt.broker is None:
        return mqtt
    try:
        url = urlsplit(mqtt.broker.strip())
        more = url.path.strip("/") or url.query or url.fragment
        host = re.match(_HOST, url.hostname or "") and unquote(url.netloc).isprintable()
        usable = bool(url.scheme in ("mqtt", "mqtts") and host and url.port != 0 and not more)
    except ValueError:
        usable = False
    if not usable:
        raise SettingsError(
            'broker under [mqtt] must be an address such as "mqtt://192.168.1.5:1883", or "none".'
            " Give a login as username and password.",
            "broker",
            "This must be an address such as mqtt://192.168.1.5:1883.",
        )
    username = unquote(url.username or "") or mqtt.username
    password = unquote(url.password or "") or mqtt.password
    if password and not username:
        message = "password under [mqtt] needs a username. Add one, or take it away."
        raise SettingsError(message, "username", "A password needs a user name.")
    broker = f"{url.scheme}://{url.netloc.rpartition('@')[2]}"
    return structs.replace(mqtt, broker=broker, username=username, password=password)


def _misplaced(key: str, section: str | None) -> SettingsError:
    if key == "version":
        return SettingsError("version is out of place: put it on the first line.")
    if key == "camera":
        return SettingsError("camera is a section, not a key. Choose one with source under [camera].")
    if key in SECTIONS:
        return SettingsError(f"{key} is a section, not a key. Write [{key}] on a line of its own.")
    if key in SECTION_OF:
        return SettingsError(f"{key} is out of place: put it under [{SECTION_OF[key]}].")
    nearest, where = _nearest(key, SECTION_OF), f" under [{section}]" if section else ""
    return SettingsError(
        f"there is no key {key}{where}. The nearest is {nearest}, under [{SECTION_OF[nearest]}]."
    )


def _source(value: str, folder: Path) -> str:
    if value.lower() in CAMERAS or re.fullmatch(r"usb:[0-9]{1,3}", value.lower()):
        return value.lower()
    if value.lower().startswith("usb:") and value[4:].strip():
        return f"usb:{value[4:]}"
    if "://" in value or without_password(value) != value:
        try:
            parse_address(value)
        except CameraError as error:
            raise SettingsError(f"source under [camera] cannot be used. {error}") from None
        return value
    if re.search(r"[/\\.]", value):
        return _path(value, folder)
    raise SettingsError(
        f"source under [camera] is {_shown(value)}, which is not a camera."
        f' The nearest is "{_nearest(value, CAMERAS)}"; a folder of frames is written "./name".'
    )


def _path(value: str, folder: Path) -> str:
    return str(Path.home() / value[2:] if value.startswith("~/") else folder / value)


def _nearest(word: str, choices: Iterable[str]) -> str:
    return difflib.get_close_matches(word.lower()[:64], list(choices), n=1, cutoff=0)[0]


def _shown(value: Any) -> str:
    try:
        shown = json.dumps(value, default=str, ensure_ascii=False)
    except (ValueError, RecursionError):
        return "too large"
    return "an address" if re.search(r"://|:.*@", shown) else shown[:60]
