"""The keys that say how a tool runs."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, model_validator

from supervisor.workspace.base import (
    Address,
    Format,
    Identifier,
    Name,
    OneOrMore,
    Shape,
    Template,
    Text,
    matching,
    short_for,
)

Header = Annotated[str, matching(r"[A-Za-z0-9_-]+", "is not the name of a header")]
Method = Annotated[Literal["GET", "POST", "PUT", "PATCH", "DELETE"], BeforeValidator(lambda name: str(name).upper())]


class Statement(Format):
    run: str
    rows: NonNegativeInt | Literal["any"] = 1
    """How many rows an action's statement must change; else all of it is rolled back."""


Statements = Annotated[list[Annotated[Statement, short_for("run")]], Field(min_length=1), OneOrMore]


class Assertion(Format):
    """A short-lived JWT that names the caller to one receiver."""

    audience: str
    secret: str
    header: Header = "Authorization"


class Http(Format):
    url: Annotated[Template, AfterValidator(str.strip)]
    method: Method = "GET"
    read: bool = False
    """Says that a POST changes nothing, as with a model-serving endpoint."""
    headers: dict[Header, Template] = Field(default_factory=dict)
    query: dict[str, Shape] = Field(default_factory=dict)
    body: Shape = Field(None, alias="json")
    form: dict[str, Shape] | None = None
    rows: str = ""
    """A dotted path to the result inside the response."""
    as_user: Assertion | None = None
    idempotency_header: Header = "Idempotency-Key"

    @model_validator(mode="after")
    def _one_body(self) -> Self:
        if self.body is not None and self.form is not None:
            raise ValueError("give `json` or `form`, not both")
        if self.method == "GET" and (self.body is not None or self.form is not None):
            raise ValueError("a GET has no body: add `method: POST`, or use `query`")
        if self.as_user and self.as_user.header.lower() in map(str.lower, self.headers):
            raise ValueError(f"`headers` has {self.as_user.header}, so give `as_user` another `header`")
        return self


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


class Step(Format):
    tool: Name
    arguments: dict[str, Shape] = Field(default_factory=dict, alias="with")
    name: Identifier | None = Field(None, alias="as")


class Email(Format):
    to: Template
    subject: Text
    body: Text
