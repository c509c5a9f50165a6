"""The keys that say how an HTTP service is called."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from supervisor.workspace.base import (
    Format,
    Shape,
    Template,
    matching,
)

Header = Annotated[str, matching(r"[A-Za-z0-9_-]+", "is not the name of a header")]
Method = Annotated[Literal["GET", "POST", "PUT", "PATCH", "DELETE"], BeforeValidator(lambda name: str(name).upper())]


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
