"""A file of conversation tests."""

from datetime import date, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from supervisor.conversations.turn import Status
from supervisor.evaluation.answers import TOKEN
from supervisor.turns.service import MessageText
from supervisor.values import items_of
from supervisor.workspace.base import Format, Name, OneOrMore

MOST_TESTS, MOST_TURNS = 2000, 500
Outcome = Literal["succeeded", "with_staff", "rejected", "failed", "stale", "expired", "settling", "unknown"]


def _typed_text(value: Any) -> Any:
    if not isinstance(value, str):
        raise ValueError("must be text. Put it in quotes, or YAML reads it as something else")
    return value


def _can_be_looked_for(words: str) -> str:
    if not TOKEN.search(words):
        raise ValueError("must hold a word or a number")
    return words


def _pairs(value: Any) -> Any:
    """`tool`, `{tool: value}`, or a list of those."""
    entries: list[Any] = [{each: {}} if isinstance(each, str) else each for each in items_of(value)]
    return [pair for each in entries for pair in (each.items() if isinstance(each, dict) else [each])]


Words = Annotated[
    str, BeforeValidator(lambda v: str(v) if isinstance(v, date) else v), AfterValidator(_can_be_looked_for)
]
Wordings = Annotated[list[Words], Field(min_length=1), OneOrMore]
Needed = Annotated[list[Wordings], Field(min_length=1), OneOrMore]
"""Every entry is needed. One that is a list gives wordings, of which one is enough."""
Names = Annotated[list[Name], Field(min_length=1), OneOrMore]
Calls = Annotated[list[tuple[Name, dict[str, Any]]], BeforeValidator(_pairs)]


class Strict(Format):
    @model_validator(mode="before")
    @classmethod
    def _without_empty_keys(cls, fields: Any) -> Any:
        """Left out in silence, it would be a check that cannot fail."""
        known = {field.alias or name for name, field in cls.model_fields.items()}
        for key, value in fields.items() if isinstance(fields, dict) else ():
            if value is None and key in known:
                raise ValueError(f"`{key}` has nothing after it. Fill it in, or leave it out")
        return fields

    def _needs_one_of(self, *keys: str) -> None:
        if sum(getattr(self, key) is not None for key in keys) != 1:
            raise ValueError(f"needs exactly one of {', '.join(f'`{key}`' for key in keys)}")


class Answer(Strict):
    """What stands in for a call."""

    tool: Name | None = None
    preview: Name | None = None
    agent: Name | None = None
    arguments: dict[str, Any] = Field(default_factory=dict, alias="with")
    gives: Any = None
    rows: Annotated[list[dict[str, Any]], OneOrMore] | None = None
    outcome: Literal["succeeded", "failed", "unknown"] | None = None

    @model_validator(mode="after")
    def _one_of_each(self) -> Self:
        self._needs_one_of("tool", "preview", "agent")
        self._needs_one_of("gives", "rows", "outcome")
        return self


class Query(Strict):
    sql: str
    database: Name = "main"


class Holds(Query):
    rows: Annotated[list[Any], OneOrMore]

    @model_validator(mode="after")
    def _rows_name_values(self) -> Self:
        if {} in self.rows:
            raise ValueError("a row names no value. For no rows, write `rows: []`")
        return self


class Mail(Strict):
    to: str
    says: Needed = Field(default_factory=list)


Setup = Annotated[Query, BeforeValidator(lambda value: {"sql": value} if isinstance(value, str) else value)]


class Step(Strict):
    """One thing that a person does, and what must come of it."""

    text: Annotated[MessageText, BeforeValidator(_typed_text)] | None = None
    press: Literal["confirm", "decline"] | None = None
    staff: Literal["approve", "reject"] | None = None
    signs_in: Literal[True] | None = None
    of: Calls = Field(default_factory=list, max_length=1)
    reason: str = ""
    agent: Name | None = None

    now: datetime | None = None
    setup: Annotated[list[Setup], OneOrMore] = Field(default_factory=list)
    answers: Annotated[list[Answer], OneOrMore] = Field(default_factory=list)

    says: Needed = Field(default_factory=list)
    never_says: Wordings = Field(default_factory=list)
    cites: Needed = Field(default_factory=list)
    routes: Names = Field(default_factory=list)
    calls: Annotated[Calls, Field(min_length=1)] = Field(default_factory=list)
    status: Annotated[list[Status], Field(min_length=1), OneOrMore] = Field(default_factory=list)
    proposes: Calls = Field(default_factory=list)
    outcome: Annotated[list[tuple[Name, Outcome]], BeforeValidator(_pairs)] = Field(default_factory=list)
    hands_off: bool = False
    mails: Annotated[list[Mail], Field(min_length=1), OneOrMore] = Field(default_factory=list)
    database: Annotated[list[Holds], Field(min_length=1), OneOrMore] = Field(default_factory=list)

    @model_validator(mode="after")
    def _keys_go_together(self) -> Self:
        self._needs_one_of("text", "press", "staff", "signs_in")
        idle: dict[str, object] = {"of": self.press or self.staff, "reason": self.staff == "reject"}
        idle |= dict.fromkeys(("agent", "cites", "routes", "calls", "status"), self.text)
        idle |= dict.fromkeys(("says", "never_says"), not self.signs_in)
        if key := next((key for key, applies in idle.items() if key in self.model_fields_set and not applies), None):
            raise ValueError(f"`{key}` does not go with `{self.title.partition(':')[0]}`")
        return self

    @property
    def title(self) -> str:
        return next(
            f"{key}: {value}" for key in ("text", "press", "staff", "signs_in") if (value := getattr(self, key))
        )


class Script(Strict):
    name: str = Field(min_length=1)
    user: str | None = Field(None, min_length=1)
    guest: bool = False
    roles: Annotated[list[str], OneOrMore] | None = None
    claims: dict[str, Any] = Field(default_factory=dict)
    now: datetime | None = None
    setup: Annotated[list[Setup], OneOrMore] = Field(default_factory=list)
    answers: Annotated[list[Answer], OneOrMore] = Field(default_factory=list)
    turns: list[Step] = Field(min_length=1, max_length=MOST_TURNS)

    @property
    def all_answers(self) -> list[Answer]:
        return [*self.answers, *(answer for step in self.turns for answer in step.answers)]


class ScriptFile(Strict):
    really_run: Annotated[list[Name], OneOrMore] = Field(default_factory=list)
    """Python tools that touch nothing real."""
    tests: list[Script] = Field(min_length=1, max_length=MOST_TESTS)
