import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict, replace

import hardware
from companion import settings as module
from companion.settings import SECTION_OF, Settings, SettingsError, load_settings, values_of
from tests.released import RELEASED

SAMPLE = RELEASED / "settings.toml"
INSTALLED = Path(hardware.__file__).parent / "install" / "settings.toml"


@pytest.fixture
def load(tmp_path):
    def load(text, **flags):
        (tmp_path / "settings.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_settings(tmp_path / "settings.toml", **flags)

    return load


def test_a_version_1_file_opens_whole():
    assert values_of(load_settings(SAMPLE)) == asdict(Settings().mqtt) | {
        "source": "usb:2", "width": 960, "fps": 25, "mains_hz": 60, "brightness": -0.5, "focus_cm": 32,
        "keep_pin": 5, "bank_pin": 6, "hold_seconds": 1.5, "chip": 15, "buzzer_pin": 12, "led_pin": None,
        "host": "0.0.0.0", "port": 8080, "names": ("dice.home",),
        "data_dir": str(SAMPLE.parent / "games"), "record": True, "recording_megabytes": 2000,
    }  # fmt: skip


def test_flags_override_the_file_unless_they_were_not_given():
    loaded = load_settings(SAMPLE, port=9000, host=None, record=False, data_dir="here")
    assert (loaded.server.port, loaded.server.host) == (9000, "0.0.0.0")
    assert (loaded.storage.record, loaded.storage.folder) == (False, Path("here"))


def test_the_users_own_file_comes_before_the_services(tmp_path, monkeypatch):
    monkeypatch.setattr(module.platformdirs, "user_config_path", lambda _: tmp_path)
    monkeypatch.setattr(module, "SERVICE_FILE", tmp_path / "absent")
    assert load_settings() == Settings()
    monkeypatch.setattr(module, "SERVICE_FILE", SAMPLE)
    assert load_settings().server.port == 8080
    (tmp_path / "settings.toml").write_text("server.port = 81")
    assert load_settings().server.port == 81


def test_a_file_saved_on_windows_reads_the_same(load):
    text = SAMPLE.read_text()
    assert load("\ufeff" + text.replace("\n", "\r\n").rstrip()) == load(text)


def test_the_installed_file_and_the_docs_show_every_key_with_its_true_default(load):
    text = INSTALLED.read_text()
    installed, usual = load(re.sub(r"^# (\w+ = )", r"\1", text, flags=re.M)), Settings()
    assert installed == replace(
        usual,
        server=replace(usual.server, host="0.0.0.0"),
        storage=replace(usual.storage, data_dir="/var/lib/dice-companion"),
    )
    docs = (Path(__file__).parents[2] / "docs" / "tinker" / "settings.md").read_text()
    assert [key for key in SECTION_OF if f"{key} = " not in text or f"| `{key}` |" not in docs] == []


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("[buttons]\nkeeppin = 4", "no key keeppin under [buttons]. The nearest is keep_pin"),
        ("[Button]", "no section [Button]. The nearest is [buttons]"),
        ("port = 80", "put it under [server]"),
        ("[camera]\nled_pin = 4", "put it under [signals]"),
        ('camera = "pi"', "source under [camera]"),
        ("[server]\nversion = 1", "on the first line"),
        (
            "[server]\nport = 80000",
            "is 80000, but must be a whole number from 1 to 65535",
        ),
        ('[server]\nport = "8080"', 'is "8080", but must be a whole number'),
        ("[server]\nport = true", "is true, but must be a whole number"),
        ("[camera]\nmains_hz = 59", "must be 50 or 60"),
        ('[camera]\nfocus_cm = "atuo"', 'from 5 to 200, or "auto"'),
        ("[camera]\nbrightness = nan", "must be a number from -3 to 3"),
        ('[camera]\nsource = "usb0"', 'The nearest is "usb:0"'),
        ('[buttons]\nkeep_pin = "GPIO5"', "must be a GPIO (BCM) number from 2 to 27"),
        ("[buttons]\nkeep_pin = 22", "keep_pin and buzzer_pin are both GPIO 22"),
        ('[storage]\nrecord = "True"', "must be true or false"),
        ('[server]\nnames = "dice.home"', "must be a list"),
        ('[mqtt]\nbroker = "192.168.1.5"', 'must be an address such as "mqtt://'),
        ('[mqtt]\nbroker = "mqtt://hub:99999"', 'must be an address such as "mqtt://'),
        ('[mqtt]\nname = "a/#"', "up to 40 letters, digits and hyphens"),
        ('[mqtt]\nbroker = "mqtt://hub"\npassword = "x"', "needs a username"),
        ("[camera]\nsource = pi", "line 2"),
        ("version = 2\n[sound]", "a later release (version 2)"),
        ("version = 1".encode("utf-16"), "Save it again as UTF-8"),
        pytest.param("#" * 70_000, "larger than 64 kB", id="large"),
        pytest.param("a = " + "[" * 9000, "not valid TOML", id="deep"),
        pytest.param("[server]\nport = 0x" + "f" * 9000, "must be a whole number", id="huge"),
    ],
)
def test_a_mistake_is_named_with_what_is_right(load, tmp_path, text, says):
    with pytest.raises(SettingsError, match=re.escape(says)) as refusal:
        load(text)
    assert str(refusal.value).startswith(f"{tmp_path / 'settings.toml'}: ")


def test_a_login_in_the_brokers_address_is_taken_out_of_it(load):
    mqtt = load('[mqtt]\nbroker = "mqtts://ann:p%40ss@hub:8883/"').mqtt
    assert (mqtt.broker, mqtt.username, mqtt.password) == ("mqtts://hub:8883", "ann", "p@ss")


@pytest.mark.parametrize(
    "line", ["password = 7531", 'broker = "http://ann:7531@hub"', 'broker = ["a:7531@hub"]']
)
def test_no_refusal_repeats_a_password(load, tmp_path, line):
    with pytest.raises(SettingsError) as refusal:
        load(f"[mqtt]\n{line}")
    assert "7531" not in str(refusal.value).replace(str(tmp_path), "")


def test_a_file_that_is_named_must_exist(tmp_path):
    with pytest.raises(SettingsError, match="No such file"):
        load_settings(tmp_path / "gone.toml")


VALUES = st.sampled_from(
    ["0", "-1", "17", "1e999", "nan", "true", '""', '"auto"', '"~/x"', '"a\\u0000."', "[]", "[[1]]", "{a=1}",
     "1979-05-27", "07:32:00", '"²"', "9" * 400]
)  # fmt: skip
KEYS = st.sampled_from(
    [*(f"{section}.{key}" for key, section in SECTION_OF.items()), "version", "camera", '""']
)
LINES = st.builds("{} = {}".format, KEYS, VALUES) | st.sampled_from(["[camera]", "[[server]]", "[a.b]"])


@settings(derandomize=True, max_examples=250, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(LINES, max_size=3).map("\n".join) | st.binary(max_size=40))
def test_any_file_gives_settings_or_a_message(load, text):
    try:
        assert isinstance(load(text), Settings)
    except SettingsError as refusal:
        assert "settings.toml: " in str(refusal)
