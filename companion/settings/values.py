"""What each setting allows, for reading a value and for the message that refuses one."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from companion.base.text import excerpt
from companion.settings.model import Settings

Schema = dict[str, Any]

_NUMBER = re.compile("[0-9]{1,9}|(?P<hex>0x[0-9a-f]{1,8})", re.IGNORECASE)


def known_keys() -> dict[str, tuple[str, ...]]:
    """The keys of each section, as the file spells them. House rules are not known here."""
    return {
        section: tuple(
            field.alias or name
            for name, field in getattr(kind.annotation, "model_fields", {}).items()
        )
        for section, kind in Settings.model_fields.items()
    }


def allowed(section: str, key: str) -> str:
    """Such as "a whole number from 0 to 10"."""
    schema = _setting(section, key)
    if (section, key) == ("display", "address"):
        return f"an I2C address from {schema['minimum']:#04x} to {schema['maximum']:#04x}"
    return _describe(schema)


def unquoted(section: str, key: str, value: object) -> object:
    """A number that was put in quotes, as a number, if this setting takes numbers."""
    if isinstance(value, list):
        return [unquoted(section, key, each) for each in value]
    if isinstance(value, str) and (number := _NUMBER.fullmatch(value.strip())):
        schema = _setting(section, key)
        if schema.get("items", schema).get("type") == "integer":
            return int(number[0], 16 if number["hex"] else 10)
    return value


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
def _schema() -> Schema:
    return Settings.model_json_schema()


def _setting(section: str, key: str) -> Schema:
    return _resolved(_resolved(_schema()["properties"][section])["properties"][key])


def _resolved(schema: Schema) -> Schema:
    for choice in ("anyOf", "allOf"):
        schema = schema.get(choice, [schema])[0]
    found: Schema = _schema()["$defs"].get(schema.get("$ref", "").rpartition("/")[2], schema)
    return found


def _describe(schema: Schema) -> str:
    if "enum" in schema:
        return " or ".join(f'"{word}"' for word in schema["enum"])
    return "".join(_phrases(schema))


def _phrases(schema: Schema) -> Iterator[str]:
    match schema["type"]:
        case "boolean":
            yield "true or false"
        case "integer":
            yield f"a whole number from {schema['minimum']} to {schema['maximum']}"
        case "array":
            yield f"a list of {schema['maxItems']}" if "maxItems" in schema else "a list"
            yield f" in square brackets, each {_describe(schema['items'])}"
        case "object":
            yield f"a table of names, each given {_describe(schema['additionalProperties'])}"
        case _:
            yield "text in quotes"
            if "maxLength" in schema:
                yield f" of {schema['minLength']} to {schema['maxLength']} characters"
