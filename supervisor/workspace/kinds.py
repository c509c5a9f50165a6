"""The keys that say how a tool runs."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, model_validator

from supervisor.workspace.base import (
    Address,
    Format,
    Name,
    OneOrMore,
    Shape,
    Template,
    Text,
    short_for,
)
from supervisor.workspace.http import Header


class Statement(Format):
    run: str
    rows: NonNegativeInt | Literal["any"] = 1
    """How many rows an action's statement must change; else all of it is rolled back."""


Statements = Annotated[list[Annotated[Statement, short_for("run")]], Field(min_length=1), OneOrMore]


class McpServer(Format):
    command: list[str] | None = Field(None, min_length=1)
    env: dict[str, str] = Field(default_factory=dict)
    url: Address | None = None
    headers: dict[Header, str] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _one_transport(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("give either `command` or `url`")
        if (self.command and self.headers) or (self.url and self.env):
            raise ValueError("`env` goes with `command`, and `headers` with `url`")
        return self


class Mcp(Format):
    server: Name
    tool: str | None = None
    read: bool = False
    arguments: dict[str, Shape] | None = Field(None, alias="with")
    """What the server gets, where that is not simply the tool's own arguments."""


class Email(Format):
    to: Template
    subject: Text
    body: Text
