"""agents/NAME.yaml"""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, model_validator

from supervisor.templates import in_language
from supervisor.workspace.base import Access, Address, Format, Name, OneOrMore, Text
from supervisor.workspace.http import Assertion, OAuth

HANDOFF, OUT_OF_SCOPE, SMALL_TALK = BUILT_IN = ("handoff", "out_of_scope", "small_talk")
MOST_AT_ONCE = 6
"""Agents that one request is shared among."""


class Remote(Format):
    """An agent behind an OpenAI-compatible endpoint."""

    url: Address
    model: str
    api: Literal["chat", "responses"] = "chat"
    stream: bool = False
    api_key: str | None = None
    oauth: OAuth | None = None
    as_user: Assertion | None = None
    price_input: NonNegativeFloat = 0
    price_output: NonNegativeFloat = 0

    @model_validator(mode="after")
    def _one_authorization(self) -> Self:
        if self.api_key and self.oauth:
            raise ValueError("give `api_key` or `oauth`, not both")
        if (self.api_key or self.oauth) and self.as_user and self.as_user.header.lower() == "authorization":
            key = "oauth" if self.oauth else "api_key"
            raise ValueError(f"`{key}` takes the Authorization header, so give `as_user` another `header`")
        return self


class Agent(Format):
    name: Name
    title: Text | None = None
    description: str = Field(min_length=1)
    access: Access | None = None
    tools: Annotated[list[Name], OneOrMore] = Field(default_factory=list)
    remote: Remote | None = None
    instructions: str = ""
    check_facts: bool = True
    examples: Annotated[list[str], OneOrMore] = Field(default_factory=list)

    @model_validator(mode="after")
    def _tools_or_remote(self) -> Self:
        if self.name in BUILT_IN:
            raise ValueError(f"{self.name} is built in; its examples go in agents/examples/{self.name}.txt")
        if bool(self.tools) == bool(self.remote):
            raise ValueError("an agent needs either `tools` or `remote`")
        if self.remote and not self.access:
            raise ValueError("a remote agent needs `access`")
        if self.remote and self.instructions:
            raise ValueError("a remote agent gets no `instructions`: it has its own")
        return self

    def title_in(self, language: str) -> str:
        return in_language(self.title, language) if self.title else self.name.replace("_", " ")
