"""The parts of Chatwoot's JSON that are read. Its events and its API word some of them differently."""

from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, BeforeValidator, Field

from supervisor.channels.channel import Holder, Sender
from supervisor.channels.chatwoot.mails import Mail

MARK = "supervisor_delivery"
"""In the attributes of each message of ours."""
HOLDERS: dict[str, Holder] = {"pending": "bot", "resolved": "nobody"}
Number = Annotated[int, Field(ge=0, lt=2**63)]


class Identified(BaseModel):
    id: Number


class Contact(BaseModel):
    id: Number | None = None
    identifier: str | None = None
    email: str | None = None
    type: str | None = None


class Meta(BaseModel):
    sender: Contact | None = None
    hmac_verified: bool | None = None


class Answer(BaseModel):
    value: Any = None


class Marked(BaseModel):
    mark: Any = Field(None, alias=MARK)


class Attributes(Marked):
    email: Mail | None = None
    submitted_values: Annotated[list[Answer], BeforeValidator(lambda v: v if isinstance(v, list) else [])] = []
    external_created_at: Any = None
    external_error: Any = None
    external_echo: Any = None
    automation_rule_id: Any = None
    is_unsupported: Any = None


OrEmpty = BeforeValidator(lambda value: value or {})


class Stored(BaseModel):
    """A message, as the API gives it."""

    id: Number
    created_at: int
    content_attributes: Annotated[Marked, OrEmpty] = Marked()


class Conversation(BaseModel):
    id: Number
    status: str
    channel: str | None = None
    can_reply: bool | None = None
    updated_at: float | None = Field(None, allow_inf_nan=False)
    meta: Annotated[Meta, OrEmpty] = Meta()

    @property
    def holder(self) -> Holder:
        return HOLDERS.get(self.status, "person")

    def sender(self, mailbox: str = "") -> Sender | None:
        """The HMAC is of the identifier alone. An address is whatever someone typed, so it can only speak against."""
        if not (contact := self.meta.sender) or contact.id is None:
            return None
        is_theirs = mailbox in ("", (contact.email or "").lower())
        user = contact.identifier if self.meta.hmac_verified and is_theirs else None
        return Sender(contact=str(contact.id), mailbox=mailbox, user=user)


class Shown(Conversation):
    last_non_activity_message: Stored | None = None


class ConversationEvent(Conversation):
    account: Identified | None = None
    messages: list[dict[str, Any]] = []


class MessageEvent(BaseModel):
    event: str
    id: Number
    account: Identified
    conversation: Conversation
    created_at: AwareDatetime
    message_type: str
    private: bool
    content: str | None = None
    content_type: str | None = None
    content_attributes: Annotated[Attributes, OrEmpty] = Attributes()
    additional_attributes: Annotated[dict[str, Any], OrEmpty] = {}
    attachments: list[Any] | None = None
    sender: Contact | None = None
