"""What a turn depended on besides its message and the workspace. A replay needs it."""

from typing import Any

from pydantic import BaseModel, Field, model_serializer


class Circumstances(BaseModel):
    roles: list[str] = Field(default_factory=list)
    claims: dict[str, Any] = Field(default_factory=dict)
    guest: bool = False
    named_agent: str | None = None
    missed_reply: bool = False
    """The message was written before the last reply arrived."""
    masked: bool = False
    """What was read is not what is stored."""

    in_channel: bool = False
    pressed_yes: bool | None = None
    is_draft: bool = False

    has_model: bool = False
    wanted_model: bool = False
    """Whether or not one answered."""
    only_model: bool = False
    lacks_mail: bool = False

    sightings: dict[str, tuple[str, str]] = Field(default_factory=dict)
    """See `runners.sightings`."""

    @model_serializer
    def _without_defaults(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value or (name, value) == ("pressed_yes", False)}
