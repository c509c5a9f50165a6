"""supervisor.yaml"""

from typing import Annotated, Any
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BeforeValidator, Field, NonNegativeFloat, PlainValidator, PositiveFloat, field_validator

from supervisor.workspace.base import Format, Identifier, Language, Name, OneOrMore, Shape, Text, matching, short_for
from supervisor.workspace.hours import Hours, read_hours
from supervisor.workspace.kinds import McpServer
from supervisor.workspace.sign_in import SignInSpec
from supervisor.workspace.spelling import closest

FORMAT = 1
FileName = Annotated[
    str, matching(r"[\w-][\w.-]*", "is a name in the data folder. For a file elsewhere, write `url: sqlite:///PATH`")
]
SameNames = BeforeValidator(lambda value: {str(name): name for name in value} if isinstance(value, list) else value)


class DatabaseSpec(Format):
    url: str | None = None
    action_url: str | None = None
    file: FileName | None = None
    """A SQLite file in the data folder, used where there is no URL."""
    seed: str | None = None
    """A .sql file, or a .py file with `seed(connection)`."""


class Demo(Format):
    user: str
    messages: list[str] = Field(default_factory=list)


class Job(Format):
    tool: Name
    schedule: str | None = None
    """A cron line in the workspace's time zone. With none, only `supervisor run` runs the job."""
    roles: Annotated[list[str], OneOrMore] = Field(default_factory=list)
    arguments: dict[str, Shape] = Field(default_factory=dict, alias="with")
    unattended: bool = False
    budget_seconds: PositiveFloat | None = None
    budget_usd: NonNegativeFloat | None = None


class Config(Format):
    format: int = Field(ge=1)
    name: str = "Support"
    languages: Annotated[list[Language], OneOrMore] = Field(["en", "ko"], min_length=1)
    currency: Annotated[str, matching("[A-Z]{3}", "must be a code of three capitals, such as USD")] = "USD"
    timezone: str = "UTC"
    hours: Annotated[Hours | None, PlainValidator(read_hours)] = None
    guests: bool = False
    sign_in: Annotated[SignInSpec, short_for("sql")] | None = None
    databases: dict[Name, Annotated[DatabaseSpec, short_for("url")]] = Field(default_factory=dict)
    mcp_servers: dict[Name, McpServer] = Field(default_factory=dict)
    claims: Annotated[dict[Identifier, str], SameNames] = Field(default_factory=dict)
    """The name that tools use, and the claim in the token."""
    values: dict[Identifier, Any] = Field(default_factory=dict)
    replies: dict[str, Text] = Field(default_factory=dict)
    jobs: dict[Name, Job] = Field(default_factory=dict)
    demo: Demo | None = None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        # `localtime` is whatever each replica's machine is set to.
        if name not in (zones := available_timezones() - {"localtime"}):
            by_name = {zone.rpartition("/")[2]: zone for zone in sorted(zones)} | {zone: zone for zone in zones}
            meant = closest(name, by_name)
            advice = f"Did you mean `{by_name[meant]}`?" if meant else "Give an IANA name, such as Europe/Berlin."
            raise ValueError(f"there is no time zone named {name}. {advice}")
        return name

    @field_validator("format")
    @classmethod
    def _known(cls, number: int) -> int:
        if number > FORMAT:
            raise ValueError(f"this release reads format {FORMAT}; upgrade to open format {number}")
        return number
