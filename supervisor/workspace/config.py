"""supervisor.yaml"""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from supervisor.workspace.base import Format, Identifier, Name, Text, short_for
from supervisor.workspace.kinds import McpServer

FORMAT = 1


class DatabaseSpec(Format):
    url: str | None = None
    action_url: str | None = None
    file: str | None = Field(None, pattern=r"^[\w-][\w.-]*$")
    """A SQLite file in the data folder, used where there is no URL."""
    seed: str | None = None
    """A .sql file, or a .py file with `seed(connection)`."""


class Demo(Format):
    user: str
    messages: list[str] = Field(default_factory=list)


class Config(Format):
    format: int = Field(ge=1)
    name: str = "Support"
    languages: list[Literal["en", "ko"]] = Field(["en", "ko"], min_length=1)
    currency: str = Field("USD", pattern=r"^[A-Z]{3}$")
    guests: bool = False
    databases: dict[Name, Annotated[DatabaseSpec, short_for("url")]] = Field(default_factory=dict)
    mcp_servers: dict[Name, McpServer] = Field(default_factory=dict)
    claims: dict[Identifier, str] = Field(default_factory=dict)
    values: dict[Identifier, Any] = Field(default_factory=dict)
    replies: dict[str, Text] = Field(default_factory=dict)
    demo: Demo | None = None

    @field_validator("format")
    @classmethod
    def _known(cls, number: int) -> int:
        if number > FORMAT:
            raise ValueError(f"this release reads format {FORMAT}; upgrade to open format {number}")
        return number
