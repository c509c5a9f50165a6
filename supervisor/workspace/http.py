"""The keys that say how an HTTP service is called."""

from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from supervisor.errors import SetupError
from supervisor.workspace.base import (
    Address,
    Expression,
    Format,
    OneOrMore,
    Shape,
    Template,
    expand,
    matching,
    short_for,
)

Header = Annotated[str, matching(r"[A-Za-z0-9_-]+", "is not the name of a header")]
Method = Annotated[Literal["GET", "POST", "PUT", "PATCH", "DELETE"], BeforeValidator(lambda name: str(name).upper())]


class Assertion(Format):
    """A short-lived JWT that names the caller to one receiver."""

    audience: str
    secret: str
    header: Header = "Authorization"


class OAuth(Format):
    """Client credentials, for which the token endpoint gives a bearer token."""

    token_url: Address
    client_id: str = Field(min_length=1)
    client_secret: str = Field(min_length=1, repr=False)
    scope: Annotated[tuple[str, ...], OneOrMore] = ()
    audience: str | None = None
    credentials_in: Literal["header", "body"] = "header"
    allow_http: bool = False

    @model_validator(mode="after")
    def _over_tls(self) -> Self:
        with suppress(SetupError):  # a variable that is not set is reported as such
            url = urlsplit(expand(self.token_url))
            if url.scheme not in ("http", "https") or not url.hostname:
                raise ValueError("`token_url` must start with https:// and a host")
            if url.scheme == "http" and not self.allow_http and not _is_loopback(url.hostname):
                raise ValueError("`token_url` would get the secret in the clear: use https://, or `allow_http: true`")
        return self


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class NextPage(Format):
    """How a page leads to the next. The expressions see `result`, the page's whole answer, and `rows` and `page`."""

    url: str | None = None
    """`link` for the Link header, or a dotted path to an address in the answer."""
    query: dict[str, Expression] = Field(default_factory=dict)
    body: dict[str, Expression] = Field(default_factory=dict, alias="json")
    """By dotted path."""
    condition: Expression | None = Field(None, alias="if")

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if bool(self.url) == bool(self.query or self.body):
            raise ValueError("give `link`, a dotted path to the next page's address, or `query` or `json`")
        if self.url and "{" in self.url:
            raise ValueError("is a dotted path such as links.next, so write it without {{ }}")
        return self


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
    next: Annotated[NextPage, short_for("url")] | None = None
    oauth: OAuth | None = None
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
        if self.oauth and "authorization" in map(str.lower, self.headers):
            raise ValueError("`oauth` sets Authorization, so take that out of `headers`")
        if self.oauth and self.as_user and self.as_user.header.lower() == "authorization":
            raise ValueError("`oauth` sets Authorization, so give `as_user` another `header`")
        if self.next and self.next.body and not isinstance(self.body, dict):
            raise ValueError("`json` under `next` changes the request's `json`, and there is none")
        return self
