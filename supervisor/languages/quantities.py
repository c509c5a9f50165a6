"""What a language's quantities.yaml holds: how amounts, days, times and numbers are said in it."""

import re
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Self

from babel import Locale, UnknownLocaleError
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator, model_validator

from supervisor.languages.notation import Node, parse

KINDS = ("money", "date", "time", "datetime", "number")
"""Each is a rule. `before_KIND` and `after_KIND` are the words beside one that leave its value open."""
RANGE = re.compile(r"(\d{1,15})-(\d{1,15})")
BUILT_IN = {
    "digits": "a number in digits, with the marks of the message's language",
    "cardinal": "a number in digits, words or both",
    "spelled": "a number that starts with a word",
    "ordinal": "an ordinal in words",
    "decimals": "digits said one by one, as a fraction",
    "month_name": "a month's name, from 1",
    "month_abbreviation": "its short form",
    "weekday_name": "a weekday's name, from 0 for Monday",
    "currency": "a name, code or sign of one currency",
    "unit": "one of `units`",
    "cent": "one of `cents`",
    "word": "any word",
    "start": "the start of a sentence",
    "end": "the end of a clause",
}
SHARED = {
    "iso_date": """
        year:<1900-2199> ~"-" ~month:<0-99> ~"-" ~day:<0-99>
        year:<1900-2199> ~"/" ~month:<0-99> ~"/" ~day:<0-99>
        year:<1900-2199> ~"." month:<0-99> ~"." day:<0-99>""",
    "digital_time": """
        (hour:<00-09> {plain_from=0} | hour:<0-99>) ~":" ~minute:<00-99> [~":" ~<00-59>] {plain_from=10}""",
    "iso_datetime": """
        <iso_date> [~T] <digital_time> [~"." ~<0-999999>] [~Z {utc_hour=0} | ~<iso_offset>] {plain_from=0}""",
    "iso_offset": """("+" | "-" {west}) ~utc_hour:<00-14> ~":" ~utc_minute:<00-59>""",
    "code": """
        <00-09> !~("." | ",") | <000-099> | <0000-0999> | <00000-09999> | <000000-099999> | <0000000-0999999>
        <00000000-09999999> | <000000000-999999999> | <0000000000-999999999999999>""",
    "phone_number": """
        ("+" ~<0-999> ["(" <0-9999> ")"] | "(" <00-9999> ")" | &<00-09> <00-09> !~<word>) <phone_groups>
        <000-999> <000-999> <0000-9999> | <000-999> <0000-9999> <0000-9999> [<0000-9999>] | <0000-9999> <phone_groups>
        (<000-099> | <0000-0999> | <00000-09999>) <00-999999999> [<00-9999>]""",
    "phone_groups": "<00-999999999> <00-999999999> [<00-9999>] [<00-9999>]",
}
"""Rules that hold no word, which every language has."""
FIELDS = {
    *("unclear", "number", "amount", "cents", "currency", "unit", "cent"),
    *("year", "month", "day", "day_or_month", "weekday", "which", "days", "weeks", "months", "years", "last_day"),
    *("count", "step_days", "step_months", "step_minutes", "back"),
    *("hour", "minute", "minutes_to", "earliest", "latest", "plain_from", "midnight", "vague"),
    *("utc_hour", "utc_minute", "west"),
    *("scale", "negative", "percent", "measure"),
}
"""What a rule may set. The modules in understanding/quantities say what each means."""
Currencies = Annotated[list[Annotated[str, StringConstraints(pattern="^[A-Z]{3}$")]], Field(min_length=1)]


class QuantityWords(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    locale: str
    """Babel's, for the names of months, weekdays and currencies, and the decimal mark."""
    numerals: dict[str, int] = {}
    """Those that text2num does not read."""
    multipliers: dict[str, Annotated[int, Field(gt=1)]] = {}
    large_from: int = 1000
    """A multiplier of this size multiplies all that stands before it."""
    number_joiners: list[str] = []
    not_numbers: list[str] = []
    """Words that text2num takes for numbers."""
    spellings: dict[str, str] = {}
    """Letters as they are typed where the keyboard lacks them."""
    units: dict[str, Currencies] = {}
    """Words that several currencies share. The workspace's is meant if it is named like one listed, else the first."""
    cents: dict[str, Currencies] = {}
    currencies: dict[str, str] = {}
    """Names that Babel lacks."""
    not_currencies: list[str] = []
    """Codes that are also words."""
    rules: dict[str, str]
    in_documents: dict[str, dict[str, int | str | list[str]]] = {}
    """What is added to `numerals`, `multipliers`, `units`, `currencies` and `rules` when a document is read."""

    def for_documents(self) -> "QuantityWords":
        own = self.model_dump(exclude={"in_documents"})
        if unknown := [key for key in self.in_documents if not isinstance(own.get(key), dict)]:
            raise ValueError(f"in_documents cannot add to {', '.join(unknown)}")
        return QuantityWords.model_validate(own | {key: own[key] | more for key, more in self.in_documents.items()})

    @field_validator("locale")
    @classmethod
    def _known_to_babel(cls, locale: str) -> str:
        try:
            Locale.parse(locale)
        except UnknownLocaleError as error:
            raise ValueError(str(error)) from None
        return locale

    @cached_property
    def trees(self) -> dict[str, Node]:
        return {name: parse(source) for name, source in (SHARED | self.rules).items()}

    @model_validator(mode="after")
    def _rules_are_sound(self) -> Self:
        uses = {name: set(tree.named("rule")) for name, tree in self.trees.items()}
        for name, tree in self.trees.items():
            if name in BUILT_IN:
                raise ValueError(f"the rule {name} is built in")
            faults = [f"<{use}>" for use in uses[name] - {*uses, *BUILT_IN} if not RANGE.fullmatch(use)]
            faults += [f"{field}:" for field in set(tree.named("field")) - FIELDS]
            faults += [f"@{kind}" for kind in set(tree.named("expected")) - set(KINDS)]
            if faults:
                raise ValueError(f"the rule {name} uses {', '.join(sorted(faults))}, which does not exist")
        try:
            TopologicalSorter(uses).prepare()
        except CycleError as error:
            raise ValueError(f"the rule {error.args[1][0]} uses itself") from None
        if self.in_documents:
            self.for_documents()
        return self
