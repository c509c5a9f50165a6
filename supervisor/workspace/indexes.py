"""indexes/NAME/index.yaml"""

from datetime import UTC, tzinfo
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, PositiveFloat, PositiveInt

from supervisor.caller import Access
from supervisor.errors import SetupError
from supervisor.workspace.base import VARIABLE, Address, Format, OneOrMore, expand, matching, short_for
from supervisor.workspace.schedules import Schedule

NEVER = "never"
SitePath = Annotated[str, matching(r"/[^?#*]*", "must be a path that starts with /, such as /help/, with no ?, # or *")]


def _sitemap(address: str) -> str:
    if not VARIABLE.search(address):
        parts = urlsplit(address)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("must be a whole address, such as https://example.com/sitemap.xml")
        if "@" in parts.netloc:
            raise ValueError("must hold no name or password, since customers are shown the site's addresses")
    return address


def _schedule(line: str) -> str:
    return line if line == NEVER else Schedule.read(line, UTC).line


class Site(Format):
    """The pages that a sitemap lists on its own host."""

    sitemap: Annotated[Address, AfterValidator(_sitemap)]
    under: SitePath = "/"
    excepted: Annotated[list[SitePath], OneOrMore] = Field(default_factory=list, alias="except")
    robots: Literal["obey", "ignore"] = "obey"
    max_pages: PositiveInt = 10_000
    max_seconds: PositiveFloat = 1800
    requests_at_once: Annotated[int, Field(ge=1, le=16)] = 4

    @property
    def address(self) -> str:
        try:
            return _sitemap(expand(self.sitemap))
        except ValueError as cause:
            raise SetupError(f"The sitemap {self.sitemap} {cause}.") from None


class IndexSpec(Format):
    access: Access
    description: str = ""
    min_evidence: PositiveFloat | None = None
    """How well a passage must match to be given as the answer. By default it follows the size of the index."""
    sources: Annotated[list[Annotated[Site, short_for("sitemap")]], OneOrMore] = Field(default_factory=list)
    schedule: Annotated[str, AfterValidator(_schedule)] = "0 */6 * * *"
    """When a running server visits the sources again."""

    def schedule_in(self, zone: tzinfo) -> Schedule | None:
        return None if self.schedule == NEVER else Schedule.read(self.schedule, zone)
