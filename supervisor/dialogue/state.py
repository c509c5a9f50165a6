"""What a conversation remembers."""

from typing import Any

from pydantic import BaseModel, Field


class Request(BaseModel):
    agent: str
    tool: str | None = None
    text: str
    arguments: dict[str, Any] = Field(default_factory=dict)
    """Those already known, as JSON values."""
    currency: str | None = None
    asked: list[str] = Field(default_factory=list)
    unclear: list[str] = Field(default_factory=list)
    """Optional parameters that the customer spoke of, but not clearly enough."""


class Choice(BaseModel):
    label: str
    value: Any = None


class Question(BaseModel):
    """What the last reply asked: a parameter of `request` or, with no parameter, which tool is meant."""

    request: Request
    parameter: str | None = None
    choices: list[Choice] = Field(default_factory=list)
