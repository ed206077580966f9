"""Checks settings and request bodies with msgspec, and says in plain words what is wrong."""

import json
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from companion.rules.words import listed

Checked = TypeVar("Checked", bound=msgspec.Struct)

_WORDS = {str: "text", int: "a whole number", float: "a number", bool: "true or false", dict: "an object"}


class Invalid(Exception):
    """`wanted` says what the key's value must be. It is None if there is no such key."""

    def __init__(self, key: str, wanted: str | None) -> None:
        self.key, self.wanted = key, wanted


def checked(kind: type[Checked], given: dict[str, Any]) -> Checked:
    fields = {field.name: field for field in msgspec.structs.fields(kind)}
    if unknown := given.keys() - fields.keys():
        raise Invalid(min(unknown), None)
    values = {}
    for key, field in fields.items():
        try:
            if key in given or field.required:
                values[key] = msgspec.convert(given.get(key), field.type)
        except msgspec.ValidationError:
            raise Invalid(key, _in_words(field.type)) from None
    return kind(**values)


def _in_words(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return str(parts[1].description)
    if origin in (Union, UnionType):
        return listed((_in_words(part) for part in parts if part is not NoneType), "or")
    if origin is Literal:
        return listed(map(json.dumps, parts), "or")
    return _WORDS.get(origin or kind) or listed((json.dumps(member) for member in kind), "or")
