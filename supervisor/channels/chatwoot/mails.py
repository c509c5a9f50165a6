"""What Chatwoot has parsed of a mail."""

from contextlib import suppress
from datetime import datetime

from pydantic import BaseModel, Field

ROBOTS = ("mailer-daemon", "postmaster", "noreply", "no-reply", "donotreply", "do-not-reply")


class Part(BaseModel):
    quoted: str | None = None
    """Despite its name, the new text: `reply`, and the message's `content`, still have the history."""


class Mail(BaseModel):
    senders: list[str] | None = Field(None, alias="from")
    subject: str | None = None
    date: str | None = None
    content_type: str | None = None
    in_reply_to: str | None = None
    auto_reply: bool | None = None
    text_content: Part | None = None
    html_content: Part | None = None

    @property
    def mailbox(self) -> str:
        return " ".join(sorted(self.senders or ())).lower()

    @property
    def is_automatic(self) -> bool:
        is_report = (self.content_type or "").lower().startswith("multipart/report")
        return bool(self.auto_reply) or is_report or self.mailbox.partition("@")[0] in ROBOTS

    @property
    def written_at(self) -> float | None:
        with suppress(ValueError, OverflowError):
            return datetime.fromisoformat(self.date or "").timestamp()
        return None

    def new_text(self, whole: str) -> str:
        """A first mail may say all in its subject."""
        parts = [part.quoted for part in (self.text_content, self.html_content) if part and part.quoted is not None]
        text = _unquoted(next(filter(str.strip, parts), "") if parts else whole)
        return text or ("" if self.in_reply_to or whole.strip() else (self.subject or "").strip())


def _unquoted(text: str) -> str:
    """Chatwoot leaves a quotation that has words below it, and the line that introduces one in some languages."""
    kept: list[str] = []
    was_quoting = False
    for line in text.splitlines():
        if not (is_quoted := line.lstrip().startswith(">")):
            kept.append(line)
        elif not was_quoting:
            while kept and not kept[-1].strip():
                kept.pop()
            kept = kept[:-1] if kept and kept[-1].rstrip().endswith(":") else kept
        was_quoting = is_quoted or (was_quoting and not line.strip())
    return "\n".join(kept).strip()
