"""What each setting allows, for reading a value and for the message that refuses one."""

import re
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect as types

from companion.core.text import excerpt, keyword
from companion.settings.model import Settings

_NUMBER = re.compile("[0-9]{1,9}|(?P<hex>0x[0-9a-f]{1,8})", re.IGNORECASE)
_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


def known_keys() -> dict[str, tuple[str, ...]]:
    """The keys of each section, as the file spells them. House rules are not known here."""
    return {section: tuple(keys) for section, keys in _kinds().items()}


def allowed(section: str, key: str) -> str:
    """Such as "a whole number from 0 to 10"."""
    kind = _kinds()[section][key]
    if (section, key) == ("display", "address") and isinstance(kind, types.IntType):
        return f"an I2C address from {kind.ge:#04x} to {kind.le:#04x}"
    return _describe(kind)


def as_meant(section: str, key: str, value: object) -> object:
    """The value as this setting spells it: "20" as a number, "Off" as false, "I2S" as "i2s"."""
    return _as_meant(_kinds()[section][key], value)


def _as_meant(kind: types.Type, value: object) -> object:
    match kind, value:
        case types.VarTupleType(item_type=each), list(items):
            return [_as_meant(each, item) for item in items]
        case types.IntType(), str(text) if number := _NUMBER.fullmatch(text.strip()):
            return int(number[0], 16 if number["hex"] else 10)
        case types.BoolType(), str(text):
            return _SWITCH.get(keyword(text), text)
        case types.StrType(min_length=int()), str(text):
            return text.strip()
        case _, str(text) if keyword(text) in _choices(kind):
            return keyword(text)
    return value


def fault(section: str, key: str, value: object) -> object | None:
    """The value, or the item of it, that this setting does not allow. None if all is well."""
    try:
        msgspec.convert({section: {key: value}}, Settings)
    except msgspec.ValidationError as error:
        faults: list[object] = [value]
        if isinstance(value, list) and (place := re.search(r"\[(\d+)\]`$", str(error))):
            faults = value[int(place[1]) :]
        elif isinstance(value, dict) and str(error).endswith("]`"):
            faults = [each for each in value.values() if not isinstance(each, str)]
        return faults[0]
    return None


def shown(value: object) -> str:
    """Somebody's value, fit to quote."""
    match value:
        case bool():
            return str(value).lower()
        case str():
            return excerpt(value)
        case list() | tuple():
            return f"a list of {len(value)}"
        case dict():
            return "a table"
    return str(value)


@cache
def _kinds() -> dict[str, dict[str, types.Type]]:
    """The type of each setting, by section and key."""
    sections = _fields(types.type_info(Settings))
    return {section: _fields(kind) for section, kind in sections.items()}


def _fields(kind: types.Type) -> dict[str, types.Type]:
    fields = kind.fields if isinstance(kind, types.StructType) else ()
    return {field.encode_name: _without_none(field.type) for field in fields}


def _without_none(kind: types.Type) -> types.Type:
    """A file cannot say None, but only leave the setting out."""
    return kind.types[0] if isinstance(kind, types.UnionType) else kind


def _choices(kind: types.Type) -> tuple[Any, ...]:
    if isinstance(kind, types.EnumType):
        return tuple(choice.value for choice in kind.cls)
    return kind.values if isinstance(kind, types.LiteralType) else ()


def _describe(kind: types.Type) -> str:
    match kind:
        case types.BoolType():
            return "true or false"
        case types.IntType(ge=least, le=most):
            return f"a whole number from {least} to {most}"
        case types.VarTupleType(item_type=each, max_length=size):
            a_list = f"a list of {size}" if size else "a list"
            return f"{a_list} in square brackets, each {_describe(each)}"
        case types.DictType(value_type=each):
            return f"a table of names, each given {_describe(each)}"
        case types.StrType(min_length=least, max_length=most):
            return f"text in quotes{f' of {least} to {most} characters' if most else ''}"
    return " or ".join(f'"{word}"' for word in _choices(kind))
