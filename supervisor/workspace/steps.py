"""The steps of a chain."""

from pydantic import Field

from supervisor.workspace.base import (
    Format,
    Identifier,
    Name,
    Shape,
)


class Step(Format):
    tool: Name
    arguments: dict[str, Shape] = Field(default_factory=dict, alias="with")
    name: Identifier | None = Field(None, alias="as")
