"""The steps of a chain."""

from typing import Self

from pydantic import Field, model_validator

from supervisor.workspace.base import Format, Identifier, Name, Shape, Text


class Step(Format):
    tool: Name = ""
    """Empty for a prompt."""
    arguments: dict[str, Shape] = Field(default_factory=dict, alias="with")
    prompt: Text | None = None
    part_bytes: int = Field(32_000, ge=2_000)
    """The most of a prompt that goes to the model in one call."""
    name: Identifier | None = Field(None, alias="as")

    @model_validator(mode="after")
    def _tool_or_prompt(self) -> Self:
        if bool(self.tool) == bool(self.prompt):
            raise ValueError("a step needs either `tool` or `prompt`")
        if self.prompt and not all(map(str.strip, self.prompt.values())):
            raise ValueError("the prompt is empty")
        if self.prompt and self.arguments:
            raise ValueError("a prompt takes no `with`: its template sees the chain's arguments and earlier steps")
        if self.tool and "part_bytes" in self.model_fields_set:
            raise ValueError("`part_bytes` is for a prompt")
        return self

    @property
    def key(self) -> str:
        """The name under which later steps see its result."""
        return self.name or self.tool or "prompt"
