"""The types that a parameter can have. Each reads what it is given, or raises a ValueError that does not repeat it."""

import re
from datetime import date, datetime, time, timezone, tzinfo
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

TypeName = Literal["string", "integer", "number", "money", "boolean", "date", "time", "datetime", "email"]
PLAIN_TYPES: dict[str, Any] = {
    "string": str,
    "integer": Annotated[int, Field(gt=-(2**63), lt=2**63)],
    "number": Annotated[float, Field(allow_inf_nan=False)],
    "money": Annotated[Decimal, Field(gt=0, lt=10**13, decimal_places=4)],
    "boolean": bool,
    "date": date,
}
JSON_TYPES: dict[str, dict[str, Any]] = {
    "money": {"type": "number", "exclusiveMinimum": 0},
    "date": {"type": "string", "format": "date"},
    # JSON Schema's own formats for these two demand an offset.
    "time": {"type": "string", "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"},
    "datetime": {"type": "string"},
    "email": {"type": "string", "format": "email"},
}
FORMS = {
    "time": "a time of day as HH:MM, on the 24-hour clock",
    "datetime": "a day and a time as YYYY-MM-DDTHH:MM:SS, in local time or with its offset",
    "email": "one e-mail address, with no name beside it",
}
TIME = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::00)?")
DAY_AND_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d")
# No quotes, commas or brackets, and no `?`, with which an encoded word could hide them.
EMAIL = re.compile(r"[\w#$&'*+/=^{|}~-]+(?:\.[\w#$&'*+/=^{|}~-]+)*@[^\W_][\w-]*(?:\.[^\W_][\w-]*)+")
LONGEST_EMAIL = 254


def as_type(name: TypeName, given: Any, zone: tzinfo | None) -> Any:
    """A time of day stays text, "18:45": in that form it is shown, sent, stored, and compared in a rule."""
    if isinstance(given, bool) and name != "boolean":
        raise ValueError(f"must be of type {name}")
    if name in PLAIN_TYPES:
        try:
            return _adapter(name).validate_python(given)
        except ValidationError as error:
            raise ValueError(error.errors()[0]["msg"]) from None
    text = str(given).strip() if isinstance(given, str | time | datetime) else ""
    if name == "time" and (clock := TIME.fullmatch(text)):
        return f"{clock[1]:0>2}:{clock[2]}"
    if name == "datetime" and DAY_AND_TIME.match(text.upper()):
        return _moment(text.upper(), zone)
    if name == "email" and len(text) <= LONGEST_EMAIL and EMAIL.fullmatch(text):
        return text
    raise ValueError(f"must be {FORMS[name]}")


def _moment(text: str, zone: tzinfo | None) -> datetime:
    try:
        given = datetime.fromisoformat(text)
        moment = given.astimezone(zone or given.tzinfo) if given.tzinfo else given.replace(tzinfo=zone)
    except (ValueError, OverflowError):
        raise ValueError(f"must be {FORMS['datetime']}") from None
    if (offset := moment.utcoffset()) is None:
        raise ValueError("needs its offset, as in 2030-01-31T18:45:00+01:00")
    if not given.tzinfo and offset != moment.replace(fold=1).utcoffset():
        raise ValueError("is skipped or repeated when the clocks change, so it needs its offset")
    # A fixed offset, so that it is the same value once it has been stored.
    return moment.replace(tzinfo=timezone(offset), fold=0)


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(PLAIN_TYPES[name], config={"coerce_numbers_to_str": True})
