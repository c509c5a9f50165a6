"""The keys that say how a tool runs."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, model_validator

from supervisor.workspace.base import Format, Identifier, Name, OneOrMore, Shape, Template, Text, short_for


class Statement(Format):
    run: str
    rows: NonNegativeInt | Literal["any"] = 1
    """How many rows an action's statement must change; else all of it is rolled back."""


Statements = Annotated[list[Annotated[Statement, short_for("run")]], Field(min_length=1), OneOrMore]


class Assertion(Format):
    """A short-lived JWT that names the caller to one receiver."""

    audience: str
    secret: str
    header: str = "Authorization"


class Http(Format):
    url: Template
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"] = "GET"
    headers: dict[str, str] = Field(default_factory=dict)
    query: dict[str, Shape] = Field(default_factory=dict)
    body: Shape = Field(None, alias="json")
    form: dict[str, Shape] | None = None
    rows: str = ""
    """A dotted path to the result inside the response."""
    as_user: Assertion | None = None
    idempotency_header: str = "Idempotency-Key"

    @model_validator(mode="after")
    def _one_body(self) -> Self:
        if self.body is not None and self.form is not None:
            raise ValueError("give `json` or `form`, not both")
        return self


class McpServer(Format):
    command: list[str] | None = Field(None, min_length=1)
    env: dict[str, str] = Field(default_factory=dict)
    url: str | None = None
    headers: dict[str, str] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _one_transport(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("give either `command` or `url`")
        return self


class Mcp(Format):
    server: Name
    tool: str | None = None
    read: bool = False
    arguments: dict[str, Shape] | None = None
    """What the server gets, where that is not simply the tool's own arguments."""


class Step(Format):
    tool: Name
    arguments: dict[str, Shape] = Field(default_factory=dict, alias="with")
    name: Identifier | None = Field(None, alias="as")


class Email(Format):
    to: Template
    subject: Text
    body: Text
