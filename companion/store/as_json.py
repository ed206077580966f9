"""Dataclasses to JSON's values and back, going by their annotations alone."""

import base64
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")

_annotations = cache(get_type_hints)


def to_json(value: Any) -> Any:
    """An enum goes by its name, since its value may be words for a player, which can change."""
    if is_dataclass(value):
        return {field.name: to_json(getattr(value, field.name)) for field in fields(value)}
    match value:
        case Enum():
            return value.name.lower()
        case tuple() | frozenset():
            return [to_json(each) for each in value]
        case bytes():
            return base64.b64encode(value).decode()
        case np.generic():
            return value.item()
    return value


def from_json(kind: type[T], value: Any) -> T:
    """An absent field takes its default, and an unknown one is passed over. Raises `ValueError`."""
    try:
        return cast(T, _build(kind, value))
    except (KeyError, TypeError, OverflowError) as error:
        raise ValueError("a value is missing or of the wrong kind") from error


def _build(kind: Any, value: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType) and parts[1:] == (NoneType,):
        return None if value is None else _build(parts[0], value)
    if origin is Literal:
        return {part: part for part in parts}[value]
    if origin in (tuple, frozenset) and isinstance(value, list):
        kinds = parts[:1] * len(value) if origin is frozenset or parts[-1] is ... else parts
        return origin(_build(*pair) for pair in zip(kinds, value, strict=True))
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        given = (field.name for field in fields(kind) if field.name in value)
        return kind(**{name: _build(_annotations(kind)[name], value[name]) for name in given})
    if isinstance(kind, type) and issubclass(kind, Enum) and isinstance(value, str):
        return kind[value.upper()]
    if kind is bytes and isinstance(value, str):
        return base64.b64decode(value, validate=True)
    if type(value) is kind or (kind is float and type(value) is int):
        return kind(value)
    raise TypeError(kind)
