"""A tool's parameters, and checking arguments against them."""

import unicodedata
from datetime import tzinfo
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PositiveInt, PrivateAttr, model_validator

from supervisor.values import items_of
from supervisor.workspace.base import Format, Name, OneOrMore, Regex, Text, readable_languages
from supervisor.workspace.patterns import LimitedPattern
from supervisor.workspace.value_types import FORMS, JSON_TYPES, TypeName, as_type

MOST_ITEMS = 1000
Meanings = Annotated[
    dict[str, Annotated[list[str], OneOrMore, BeforeValidator(lambda phrases: phrases or [])]],
    Field(min_length=1),
    BeforeValidator(lambda value: {str(v): [] for v in value} if isinstance(value, list) else value),
]


class Parameter(Format):
    type: TypeName = "string"
    many: bool = False
    description: str = ""
    required: bool = True
    default: Any = None
    source: Name | None = Field(None, alias="from")
    """The read tool that lists the candidates, or `message` for the customer's words as they are."""
    enum: Meanings | None = None
    """Each value, with phrases that mean it."""
    example: str | None = None
    pattern: Regex | None = None
    find: Annotated[list[Regex], OneOrMore] = Field(default_factory=list)
    minimum: Decimal | None = None
    maximum: Decimal | None = None
    max_length: PositiveInt | None = None
    sensitive: bool = False
    ask: Text | None = None
    _languages: list[str] = PrivateAttr(default_factory=readable_languages)

    @model_validator(mode="after")
    def _keys_go_together(self) -> Self:
        if self.many and self.type == "boolean":
            raise ValueError("a boolean cannot have `many`. For several options, use `enum` with `many`")
        if self.from_message and (self.many or self.type in FORMS):
            other = "many" if self.many else f"type: {self.type}"
            raise ValueError(f"`from: message` gives the whole message as one text, so it cannot have `{other}`")
        idle = ["minimum", "maximum"] if self.type in FORMS else []
        idle += ["pattern", "max_length", "enum"] if self.type == "datetime" else []
        if key := next((key for key in idle if getattr(self, key) is not None), None):
            raise ValueError(f"`{key}` does not limit the type {self.type}. Write a rule under the action's `refuse`")
        return self

    @model_validator(mode="after")
    def _default_fits(self) -> Self:
        if self.default is not None:
            self._must_fit("default", self.default)
        for value in self.enum or ():
            self._must_fit("enum", value)
        return self

    def _must_fit(self, key: str, value: Any) -> None:
        try:
            self.check(value)
        except ValueError as error:
            raise ValueError(f"{value}, under `{key}`, does not fit: {error}") from None

    @property
    def languages(self) -> list[str]:
        """Those in which its value may be printed: the engine's, and its workspace's own."""
        return self._languages

    @property
    def needed(self) -> bool:
        return self.required and self.default is None

    @property
    def from_message(self) -> bool:
        return self.source == "message"

    @property
    def longest(self) -> int:
        return self.max_length or (8000 if self.from_message else 500)

    @property
    def listed_by(self) -> str | None:
        return None if self.from_message else self.source

    def value_named(self, words: str) -> str | None:
        """The enum's value that is these words, or lists them as a phrase."""
        named = ((value, phrase) for value, phrases in (self.enum or {}).items() for phrase in [value, *phrases])
        return next((value for value, phrase in named if phrase.casefold() == words.casefold()), None)

    def check(self, given: Any, zone: tzinfo | None = None) -> Any:
        """The value in its proper type. A ValueError says what is wrong, without repeating the value.

        A datetime is given back in `zone`, and read in it where it has no offset. With no zone it needs one.
        """
        if not self.many:
            return self.check_one(given, zone)
        if not 0 < len(items := items_of(given)) <= MOST_ITEMS:
            raise ValueError(f"must have 1 to {MOST_ITEMS} items")
        distinct = list(dict.fromkeys(self.check_one(item, zone) for item in items))
        if len(distinct) < len(items) and self.type in ("money", "number"):  # dropping one would change their sum
            raise ValueError("must not have the same item twice")
        return distinct

    def check_one(self, given: Any, zone: tzinfo | None = None) -> Any:
        value = as_type(self.type, given, zone)
        if isinstance(value, str):
            value = self._text(value)
        elif isinstance(value, int | float | Decimal):
            if self.minimum is not None and Decimal(str(value)) < self.minimum:
                raise ValueError(f"must be at least {self.minimum}")
            if self.maximum is not None and Decimal(str(value)) > self.maximum:
                raise ValueError(f"must be at most {self.maximum}")
        if self.enum and str(value) not in self.enum:
            raise ValueError(f"must be one of {', '.join(self.enum)}")
        return value

    def _text(self, given: str) -> str:
        # One line with no control characters, so that a value cannot forge lines of a summary.
        text = " ".join(given.split())
        text = text if text.isprintable() else "".join(c for c in text if unicodedata.category(c)[0] != "C")
        if not 0 < len(text) <= self.longest:
            raise ValueError(f"must have 1 to {self.longest} characters")
        if self.pattern and not LimitedPattern(self.pattern).fits(text):
            raise ValueError(f"must match {self.pattern}")
        return text

    def json_schema(self) -> dict[str, Any]:
        notes = [self.description.rstrip(".")] if self.description else []
        notes += [f"Give {FORMS[self.type]}"] if self.type in FORMS else []
        notes += [f"For example: {self.example}"] if self.example else []
        if self.listed_by:
            notes.append(f"If you do not have it yet, call {self.listed_by} to find it")
        elif self.from_message:
            notes.append("Take it from the customer's own words")
        elif self.needed:
            notes.append("Take it from the customer or a tool's result; do not guess")
        schema = JSON_TYPES.get(self.type, {"type": self.type})
        if self.enum:
            schema = schema | {"enum": [self.check_one(value) for value in self.enum]}
        if self.many:
            schema = {"type": "array", "items": schema, "minItems": 1, "maxItems": MOST_ITEMS}
        return schema | {"description": ". ".join(notes)}
