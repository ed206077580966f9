"""House rules: what a game lets the players choose, and the check of what they chose."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from companion.rules.words import OptionRefused, Refused, hint, listed, quoted, slug

Value = int | bool | str

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE = re.compile(r"[0-9]{1,9}|[0-9]{1,3}([,\s][0-9]{3}){1,2}")


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    help: str
    type: Literal["number", "choice", "flag", "word"]
    default: Value
    least: int = 0
    most: int = 0
    step: int = 1  # what a plus or minus button should add; values in between are allowed
    choices: Mapping[str, str] = field(default_factory=dict)

    @property
    def takes(self) -> str:
        """The values that are allowed, in words."""
        whole = f"a whole number from {self.least} to {self.most}"
        return {
            "number": f"{self.least} or {self.most}" if self.most == self.least + 1 else whole,
            "choice": listed(self.choices or [""], "or"),
            "flag": "true or false",
            "word": f"a word of {self.least} to {self.most} letters",
        }[self.type]

    def read(self, given: object) -> Value:
        """The value that `given` means, whether it was typed or came as JSON."""
        text = str(given).strip() if isinstance(given, int | str) else ""
        if self.type == "number" and _WHOLE.fullmatch(text):
            if self.least <= (value := int(re.sub(r"\D", "", text))) <= self.most:
                return value
        elif self.type == "choice" and slug(text) in self.choices:
            return slug(text)
        elif self.type == "flag" and text.lower() in _FLAGS:
            return _FLAGS[text.lower()]
        elif self.type == "word" and isinstance(given, str):
            letters = text.upper()
            if letters.isalpha() and self.least <= len(letters) <= self.most:
                return letters
        instead = "" if given in ("", None) else f", not {quoted(given)}"
        raise self.refused(f"needs {self.takes}{instead}.")

    def refused(self, why: str) -> OptionRefused:
        """`why` completes a sentence that begins with the label."""
        return OptionRefused(self.name, f"“{self.label}” {why}")

    def describe(self) -> dict[str, Any]:
        bounded = self.type in ("number", "word")
        return {
            "name": self.name,
            "label": self.label,
            "help": self.help,
            "type": self.type,
            "default": self.default,
            "min": self.least if bounded else None,
            "max": self.most if bounded else None,
            "step": self.step if self.type == "number" else None,
            "choices": [{"value": value, "label": label} for value, label in self.choices.items()],
        }


def number(name: str, label: str, help: str, default: int, least: int, most: int, step: int = 1) -> Option:
    return Option(name, label, help, "number", default, least, most, step)


def choice(name: str, label: str, help: str, default: str, choices: Mapping[str, str]) -> Option:
    return Option(name, label, help, "choice", default, choices=choices)


def flag(name: str, label: str, help: str, default: bool = False) -> Option:
    return Option(name, label, help, "flag", default)


def word(name: str, label: str, help: str, default: str, most: int) -> Option:
    return Option(name, label, help, "word", default, 1, most)


def written(value: Value) -> str:
    """A value as a transcript spells it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_option(title: str, offered: Sequence[Option], name: object, given: object) -> tuple[str, Value]:
    """The proper name and value of one option of the game called `title`."""
    by_name = {option.name: option for option in offered}
    key = slug(str(name))
    if key not in by_name:
        raise Refused(f"{title} has no option {quoted(name)}. {hint(key, by_name)}")
    return key, by_name[key].read(given)
