"""Typed options from a form's fields, and back. A saved game keeps its options as those fields."""

from collections.abc import Mapping
from functools import cache
from typing import TypeVar

import msgspec
from msgspec import inspect

from webapp.games.reading import read_choice, read_number, read_switch

Shape = TypeVar("Shape", bound=msgspec.Struct)

_LARGEST = 999_999_999  # of a number that names no bound


def read_options(shape: type[Shape], fields: Mapping[str, str]) -> Shape:
    """A field that is missing keeps its default, and one that the shape lacks is ignored."""
    values = {name: _read(fields, name, kind) for name, kind in _kinds(shape).items() if name in fields}
    return shape(**{name: value for name, value in values.items() if value is not None})


def write_options(options: msgspec.Struct) -> dict[str, str]:
    values = msgspec.structs.asdict(options)
    return {name: _write(value) for name, value in values.items() if value is not None}


@cache
def _kinds(shape: type[msgspec.Struct]) -> dict[str, inspect.Type]:
    """Returns each field's type, apart from None."""
    info = inspect.type_info(shape)
    assert isinstance(info, inspect.StructType)
    return {f.name: f.type.types[0] if isinstance(f.type, inspect.UnionType) else f.type for f in info.fields}


def _read(fields: Mapping[str, str], name: str, kind: inspect.Type) -> object:
    if isinstance(kind, inspect.BoolType):
        return read_switch(fields, name)
    if isinstance(kind, inspect.EnumType):
        return kind.cls(read_choice(fields, name, [member.value for member in kind.cls]))
    if isinstance(kind, inspect.IntType):
        return read_number(fields, name, kind.ge or 0, _LARGEST if kind.le is None else kind.le)
    if isinstance(kind, inspect.StrType):
        return fields[name]
    raise TypeError(f"The option {name} must be a bool, an enum, a whole number or text.")


def _write(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)
